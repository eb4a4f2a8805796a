//! `specls resolve`, for a stage and for a story.

use std::fs;

use serde_json::json;

use crate::support::harbour::{self, STORY, TIDES, story};
use crate::support::plugins::{self, CONFIG, CONFIG_TEXT, SUMMARY};
use crate::support::{Run, Sandbox};

const FALLBACK: &str = "No domain-specific skills available — proceed with standard implementation patterns from the codebase.\n";

fn stage(sandbox: &Sandbox, stage: &str, args: &[&str]) -> Run {
    sandbox.run(&[&["resolve", "--plugin-root", "plugins/yard", "--stage", stage], args].concat())
}

fn names(run: &Run) -> Vec<&str> {
    run.stdout.split("**").skip(1).step_by(2).collect()
}

#[test]
fn base_skills_come_first_and_the_cap_goes_by_the_order_of_the_domains() {
    let sandbox = plugins::project();
    sandbox
        .write(SUMMARY, "---\nflags:\n  halt: null\ndetected_domains: [deck, hull, engine]\n---\n");
    let run = stage(&sandbox, "2", &["--summary", SUMMARY]);
    let (preamble, lines) = run.stdout.split_once("\n\n").unwrap();
    assert!(preamble.starts_with("The following dev-skills are relevant to this implementation"));
    assert_eq!(
        lines,
        "- **safety**: `plugins/crew/skills/safety/SKILL.md` — Life jackets\n\
         - **varnish**: `plugins/crew/skills/varnish/SKILL.md` — deck\n\
         - **welding**: `plugins/crew/skills/welding/SKILL.md` — hull\n"
    );
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn a_missing_skill_warns_and_gives_its_place_to_no_other() {
    let sandbox = plugins::project();
    fs::remove_dir_all(sandbox.root.join("plugins/crew/skills/varnish")).unwrap();
    let run = stage(&sandbox, "2", &["--domains", "deck, hull,engine", "--format", "json"]);
    run.assert_says(0, "Skill varnish not found at expected path");
    assert_eq!(names(&run), ["safety", "welding"]);
    let dropped = run.json()["result"]["dropped"].as_array().unwrap().clone();
    assert!(dropped.contains(&json!({"name": "varnish", "why": "not_found"})));
    assert!(dropped.contains(&json!({"name": "diesel", "why": "over_cap"})));
}

#[test]
fn domains_that_are_nested_or_absent_give_the_fallback_and_a_warning() {
    let sandbox = plugins::project();
    for text in ["---\nflags:\n  detected_domains: [hull]\n---\n", "# Summary\n"] {
        sandbox.write(SUMMARY, text);
        let run = stage(&sandbox, "2", &["--summary", SUMMARY]);
        run.assert_says(0, "`detected_domains`");
        assert_eq!(run.stdout, FALLBACK);
    }
}

#[test]
fn a_disabled_configuration_gives_the_fallback() {
    let sandbox = plugins::project();
    sandbox.write(CONFIG, CONFIG_TEXT.replace("enabled: true", "enabled: false"));
    assert_eq!(stage(&sandbox, "2", &["--domains", "hull"]).stdout, FALLBACK);
}

#[test]
fn each_stage_has_its_own_skills() {
    let sandbox = plugins::project();
    let review = stage(&sandbox, "4", &["--domains", "deck"]);
    assert_eq!(names(&review), ["safety", "varnish", "surveys"]);
    review.assert_prints(&["additional reviewer for slippery planks"]);
    let documentation = stage(&sandbox, "5", &["--domains", "engine"]);
    assert_eq!(names(&documentation), ["charts", "diesel"]);
    documentation.assert_prints(&["Mermaid"]);
    stage(&sandbox, "3", &["--domains", "hull"]).assert_prints(&["No validation skills available"]);
}

#[test]
fn an_unknown_domain_is_a_warning_and_a_finding() {
    let sandbox = plugins::project();
    stage(&sandbox, "2", &["--domains", "engin"]).assert_says(0, "did you mean `engine`?");
    sandbox.write(SUMMARY, "---\nstage: \"1\"\ndetected_domains: [hull, engin]\n---\n");
    let other = SUMMARY.replace("dock", "slip");
    sandbox.write(&other, "---\nstage: \"1\"\nflags:\n  detected_domains: [hull]\n---\n");
    assert_eq!(
        sandbox.findings_in_brief(),
        [format!("{SUMMARY}:3 unknown-domain"), format!("{other}:4 misplaced-domains")]
    );
}

#[test]
fn the_plugin_is_that_of_the_environment_or_else_the_nearest() {
    let sandbox = plugins::project();
    let command = || sandbox.command(&["resolve", "--stage", "2", "--domains", "engine"]);
    Run::of(&mut command(), "").assert_says(2, "pass `--plugin-root DIR`");
    let run = Run::of(command().env("CLAUDE_PLUGIN_ROOT", sandbox.root.join("plugins/yard")), "");
    assert_eq!(names(&run), ["safety", "diesel"]);
    Run::of(command().current_dir(sandbox.root.join("plugins/yard/config")), "")
        .assert_prints(&["`../../crew/skills/diesel/SKILL.md`"]);
}

#[test]
fn wrong_flags_and_a_broken_configuration_are_status_2() {
    let sandbox = plugins::project();
    stage(&sandbox, "2", &[]).assert_says(2, "pass `--summary FILE` or `--domains a,b`");
    stage(&sandbox, "6", &["--domains", "hull"]).assert_says(2, "--stage");
    stage(&sandbox, "2", &["--summary", "gone.md"]).assert_says(2, "gone.md");
    sandbox.write(CONFIG, CONFIG_TEXT.replace("[diesel] }", "[diesel }"));
    let run = stage(&sandbox, "2", &["--domains", "hull", "--format", "json"]);
    run.assert_says(2, &format!("{CONFIG}:10: "));
    assert_eq!(run.json()["status"], "error");
}

#[test]
fn a_story_hands_over_paths_in_its_order_and_no_content() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("tides\n- knots\n- tides"));
    let run = sandbox.run(&["resolve", STORY]);
    let paths = format!("**Skills:**\n- {TIDES}\n- .claude/skills/knots/SKILL.md\n\n");
    run.assert_prints(&[&paths, "Load each skill file listed above completely"]);
    assert!(run.status == 0 && !run.stdout.contains("Guide") && !run.stdout.contains("All about"));
}

#[test]
fn a_storys_unresolved_skill_is_left_out_and_fails() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("knts\n- tides"));
    let run = sandbox.run(&["resolve", STORY, "--format", "json"]);
    run.assert_says(1, "did you mean `knots`?");
    assert_eq!(run.json()["status"], "needs_review");
    assert_eq!(run.json()["result"]["paths"], json!([TIDES]));
}

#[test]
fn a_story_that_names_no_skill_gets_those_of_the_index_or_none() {
    let sandbox = harbour::project();
    sandbox.write(STORY, "# Wait for the flood\n");
    let paths = || {
        let run = sandbox.run(&["resolve", STORY, "--format", "json"]);
        (run.status, run.json()["result"]["paths"].clone())
    };
    assert_eq!(paths(), (0, json!([])));
    let index = format!(
        "| Skill | Path | Trigger Keywords |\n|---|---|---|\n| tides | {TIDES} | ebb, flood |\n"
    );
    sandbox.write("skill-index.md", index);
    assert_eq!(paths(), (0, json!([TIDES])));
}
