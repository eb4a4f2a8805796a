use serde_json::json;

use crate::support::Sandbox;
use crate::support::harbour::{self, SPEC, SPEC_TEXT, TIDES, skill};

#[test]
fn requirements_have_their_place_criteria_and_status() {
    let sandbox = harbour::project();
    sandbox.write(SPEC, format!("{SPEC_TEXT}\n### REQ-2: Stay afloat\n"));
    sandbox.write("specs/architecture.md", "# Architecture\n\n## ARCH-001: Modules\n");
    sandbox.write("stories/pay.md", "# Story ST-001: Pay\n");
    assert_eq!(
        sandbox.run(&["list", "requirements", "--format", "json"]).json(),
        json!({"version": 1, "requirements": [
            {"id": "REQ-001", "title": "Book a berth", "path": SPEC, "line": 3, "criteria": 1, "status": "Draft"},
            {"id": "REQ-2", "title": "Stay afloat", "path": SPEC, "line": 9, "criteria": 0, "status": null},
        ]})
    );
    sandbox.run(&["list", "requirements"]).assert_prints(&[
        "specs/requirements.md:3  REQ-001  Book a berth  (1 criterion, Draft)\n",
        "2 requirements\n",
    ]);
}

#[test]
fn a_path_with_no_requirements_says_what_was_looked_for() {
    let run = harbour::project().run(&["list", "requirements", "stories"]);
    run.assert_says(0, "no requirement was recognised");
    assert_eq!(run.stdout, "0 requirements\n");
}

#[test]
fn skills_have_their_description_and_scope() {
    let sandbox = Sandbox::new(&[
        (TIDES, &skill("tides")),
        ("../home/.claude/skills/buoys/SKILL.md", &skill("buoys")),
        ("crew/.claude-plugin/plugin.json", r#"{"name": "crew"}"#),
        ("crew/skills/diesel/SKILL.md", &skill("diesel")),
    ]);
    let found = sandbox.run(&["list", "skills", "--format", "json"]).json();
    let scopes = found["skills"].as_array().unwrap().iter().map(|it| [&it["name"], &it["scope"]]);
    assert_eq!(
        scopes.collect::<Vec<_>>(),
        [["buoys", "user"], ["diesel", "plugin"], ["tides", "project"]]
    );
    assert_eq!(
        found["skills"][2],
        json!({"name": "tides", "path": TIDES, "description": "All about tides.", "scope": "project"})
    );
}

#[test]
fn says_where_it_looked_for_skills() {
    let run =
        Sandbox::new(&[("specls.toml", "skill-folders = ['guides']")]).run(&["list", "skills"]);
    run.assert_prints(&[
        "0 skills",
        "Looked in:",
        ".claude/skills",
        "guides",
        "home/.claude/skills",
    ]);
}
