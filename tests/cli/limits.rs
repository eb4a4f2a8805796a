//! Past each limit comes a clear refusal, and every other file is still checked.
//!
//! Each run has a cap on memory and on processor time, which a loaded machine does not use up.

#![cfg(target_os = "linux")]

use std::fs::File;

use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, TIDES, story};
use crate::support::plugins::CONFIG;
use crate::support::{Run, Sandbox};

/// The findings as `PATH CODE: MESSAGE`, but for the one that shows another file to be checked.
#[track_caller]
fn check_capped(sandbox: &Sandbox) -> Vec<String> {
    sandbox.write("witness.md", "## Relevant Skills\n- gone\n");
    let report = Run::of(&mut sandbox.capped("check --format json"), "").json();
    let line = |it: &serde_json::Value| {
        let [path, code, message] =
            ["path", "code", "message"].map(|key| it[key].as_str().unwrap());
        format!("{path} {code}: {message}")
    };
    let mut found: Vec<String> = report["findings"].as_array().unwrap().iter().map(line).collect();
    assert!(found.pop().unwrap().starts_with("witness.md unresolved-skill"));
    found
}

#[track_caller]
fn findings_with(path: &str, text: &str) -> Vec<String> {
    let sandbox = harbour::project();
    sandbox.write(path, text);
    check_capped(&sandbox)
}

#[track_caller]
fn assert_one(found: &[String], parts: &[&str]) {
    assert!(found.len() == 1 && parts.iter().all(|it| found[0].contains(it)), "{found:#?}");
}

#[test]
fn a_file_of_16_mib_is_read_and_one_byte_more_is_not() {
    let tail = "```\n\n## Relevant Skills\n- lost\n";
    let mut text = format!("```\n{}", format!("{:>1023}\n", "x").repeat(16 << 10));
    text.replace_range(4..4 + 4 + tail.len(), "");
    text += tail;
    assert_eq!(text.len(), 16 << 20);
    assert_one(&findings_with("big.md", &text), &["big.md unresolved-skill"]);
    assert_one(&findings_with("big.md", &(text + "\n")), &["unreadable-file", "16 MiB"]);
}

#[test]
fn a_file_larger_than_memory_is_never_loaded() {
    let sandbox = harbour::project();
    for name in ["huge.md", "data.yaml", ".gitignore"] {
        File::create(sandbox.root.join(name)).unwrap().set_len(4 << 30).unwrap();
    }
    assert_one(&check_capped(&sandbox), &["huge.md unreadable-file", "16 MiB"]);
}

#[test]
fn yaml_nests_64_levels() {
    for (opener, times) in [("- ", 65), ("[", 100_000), ("{a: ", 100_000), ("- ", 100_000)] {
        let deep = format!("\n  {}\n", opener.repeat(times));
        // The parser gives up by itself on brackets that are far deeper.
        let cause = if opener == "- " { "64 levels" } else { "YAML" };
        let found = findings_with(CONFIG, &format!("dev_skills:{deep}"));
        assert_one(&found, &["invalid-config", cause]);
        let found = findings_with(TIDES, &format!("---\nname: tides\nmore:{deep}---\n"));
        assert_one(&found, &["invalid-skill"]);
    }
}

#[test]
fn aliases_expand_to_100_000_values() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let levels: String = (1..30).map(level).collect();
    let bomb = format!("dev_skills:\n  enabled: false\na0: &a0 x\n{levels}");
    assert_one(&findings_with(CONFIG, &bomb), &["invalid-config", "100,000 values"]);
}

#[test]
fn markdown_is_read_on_after_any_nesting() {
    for opener in ["> ", "- ", "1. ", "[", "![", "*a ", "(", "<a ", "`a``", "|"] {
        let text = format!("{SPEC_TEXT}\n{}x\n\n### REQ-002: Leave\n", opener.repeat(50_000));
        assert_one(&findings_with(SPEC, &text), &["`REQ-002` has no acceptance criteria"]);
    }
}

#[test]
fn a_range_of_ids_is_never_counted_through() {
    let ranges = "REQ-001..REQ-999999999999999999999, REQ-001..REQ-999999999";
    let found = findings_with(STORY, &story("tides").replace("REQ-001", ranges));
    assert!(found.iter().any(|it| it.contains("`REQ-999999999`")) && found.len() < 3, "{found:#?}");
    let last = SPEC_TEXT.replace("001", "999").replace("Book a berth", "Pay");
    let many = "\nSee REQ-001..REQ-999.\n".repeat(20_000);
    assert_eq!(findings_with(SPEC, &format!("{SPEC_TEXT}\n{last}\n## Notes\n{many}")), [""; 0]);
}

#[test]
fn a_file_has_10_000_findings_and_one_that_counts_the_rest() {
    let found = findings_with(STORY, &(story("tides") + &"- lost\n".repeat(30_000)));
    assert_eq!(found.len(), 10_001);
    assert!(found[10_000].contains("unreadable-file: 20000 more findings"));
}

#[test]
fn many_findings_on_one_line_are_printed_in_brief() {
    let sandbox = harbour::project();
    sandbox.write(
        STORY,
        format!(
            "**Relevant Skills:** {}tides\n",
            "lost-at-sea, ".repeat(1_000) + &" ".repeat(1 << 20)
        ),
    );
    let run = Run::of(&mut sandbox.capped("check"), "");
    run.assert_prints(&["moor.md:1:22\n", "moor.md:1:13009\n", "^^^^^^^^^^^\n", "1000 errors"]);
    assert!(run.stdout.len() < 1_000 * 600);
}

#[test]
fn folders_nest_64_levels() {
    let sandbox = harbour::project();
    sandbox.write(&("a/".repeat(64) + "near.md"), "## Relevant Skills\n- lost\n");
    sandbox.write(&("a/".repeat(200) + "far.md"), "## Relevant Skills\n- lost\n");
    let found = check_capped(&sandbox);
    assert_one(&found[..1], &["unreadable-file", "64 folders"]);
    assert_one(&found[1..], &["near.md unresolved-skill"]);
}

#[test]
fn symlinks_that_lead_to_each_other_come_to_an_end() {
    let sandbox = harbour::project();
    for (from, to) in [("a", "b"), ("b", "a")] {
        sandbox.write(&format!("{from}/skills/notes.txt"), "");
        let agents =
            [".claude", ".agents", ".github"].map(|name| (name.to_owned(), format!("../{to}")));
        let skills = (0..30).map(|nth| (format!("skills/{nth}"), format!("../../{to}/skills")));
        for (link, target) in agents.into_iter().chain(skills) {
            std::os::unix::fs::symlink(target, sandbox.root.join(from).join(link)).unwrap();
        }
    }
    assert_eq!(check_capped(&sandbox), [""; 0]);
}

#[test]
fn deep_settings_are_refused() {
    let sandbox = harbour::project();
    for text in ["exclude = ".to_owned() + &"[".repeat(100_000), "a.".repeat(100_000) + "a = 1"] {
        sandbox.write("specls.toml", text);
        let run = Run::of(&mut sandbox.capped("check"), "");
        run.assert_says(2, "specls.toml");
        assert!(run.stderr.len() < 500, "{} bytes", run.stderr.len());
    }
}

#[test]
fn no_pattern_overwhelms_the_matcher() {
    let nested = "{a,".repeat(50_000) + &"}".repeat(50_000);
    assert_eq!(
        findings_with(".gitignore", &format!("{nested}\n{}\n", "*a".repeat(50_000))),
        [""; 0]
    );
    let sandbox = harbour::project();
    sandbox.write("specls.toml", format!("exclude = ['{nested}']"));
    Run::of(&mut sandbox.capped("check"), "").assert_says(2, "`exclude`");
}

#[test]
fn a_comment_covers_an_entry_of_any_length() {
    let skills: String = (0..600).map(|nth| format!("  - gone-{nth}\n")).collect();
    let agent = |comment: &str| format!("---\nname: pilot\n{comment}skills:\n{skills}---\n");
    assert_eq!(findings_with(".claude/agents/pilot.md", &agent("")).len(), 600);
    let comments = "# specls-ignore unresolved-skill\n".repeat(3);
    assert_eq!(findings_with(".claude/agents/pilot.md", &agent(&comments)), [""; 0]);
}

#[test]
fn a_plugin_may_have_any_number_of_pages() {
    let sandbox = Sandbox::new(&[
        ("port/.claude-plugin/plugin.json", r#"{"name": "port"}"#),
        ("port/commands/moor.md", "Run `/port:zero-hour`, and then `/port:undock`.\n"),
        ("port/pages/zero-hour.md", ""),
    ]);
    (0..2_100).for_each(|nth| sandbox.write(&format!("port/pages/{nth}.md"), ""));
    assert_one(&check_capped(&sandbox), &["`undock`"]);
}

#[test]
fn a_project_is_counted_whole_although_it_is_checked_in_batches() {
    let sandbox = Sandbox::new(&[]);
    for nth in 1..=2_100 {
        let criterion = if nth % 1_000 == 1 { "It is fast" } else { "It gives 409" };
        sandbox.write(
            &format!("reqs/REQ-{nth:04}.md"),
            format!("# REQ-{nth}: Berth {nth}\n\nAcceptance Criteria:\n- {criterion}\n"),
        );
    }
    sandbox.run(&["check"]).assert_prints(&[
        "REQ-0001.md",
        "REQ-1001.md",
        "REQ-2001.md",
        "3 warnings in 2100 files",
        "Recognised 2100 requirements",
    ]);
}
