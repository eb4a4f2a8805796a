//! `--write-baseline`, `--baseline` and the setting.

use serde_json::json;

use super::{MISSPELLED, SKILL, VAGUE};
use crate::support::{Client, Sandbox};

const FILE: &str = "known.jsonl";
const WRITE: [&str; 3] = ["check", "--write-baseline", FILE];
/// Written by version 0.1.0. It must keep opening.
const STORED: &str = r#"{"specls-baseline":1}
{"path":"a.md","code":"unresolved-skill","text":"loan-ruls"}
{"path":"b.md","code":"vague-criteria","in":"REQ-1","text":"fast"}
"#;

fn with_old_faults() -> Sandbox {
    Sandbox::new(&[SKILL, ("b.md", VAGUE), ("a.md", MISSPELLED), (FILE, STORED)])
}

/// The `path:line` of each finding.
#[track_caller]
fn places(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let report = sandbox.run(&[&["check", "--format", "json"], args].concat()).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|it| format!("{}:{}", it["path"].as_str().unwrap(), it["line"])).collect()
}

#[test]
fn is_sorted_and_names_no_line() {
    let sandbox = Sandbox::new(&[SKILL, ("b.md", VAGUE), ("a.md", MISSPELLED)]);
    assert_eq!(sandbox.run(&WRITE).status, 0);
    assert_eq!(sandbox.read(FILE), STORED);
}

#[test]
fn only_new_faults_fail() {
    let sandbox = with_old_faults();
    sandbox.write("a.md", format!("# Renew\n\n{MISSPELLED}"));
    assert_eq!(sandbox.run(&["check", "--strict", "--baseline", FILE]).status, 0);
    sandbox.write("a.md", format!("{MISSPELLED}- loan-ruls\n"));
    sandbox.write("c.md", MISSPELLED);
    assert_eq!(places(&sandbox, &["--baseline", FILE]), ["a.md:4", "c.md:3"]);
}

#[test]
fn the_setting_serves_the_command_line_and_the_editor() {
    let sandbox = with_old_faults();
    sandbox.write("specls.toml", "baseline = 'known.jsonl'");
    let text = format!("{MISSPELLED}- fines\n");
    sandbox.write("a.md", &text);
    assert_eq!(places(&sandbox, &[]), ["a.md:4"]);

    let mut client = Client::start(&sandbox, json!({}));
    client.open("a.md", &text);
    let uri = client.uri("a.md");
    let shown = client
        .wait_for(|it| it["params"]["uri"] == uri && it["params"]["diagnostics"][0].is_object());
    let shown = shown["params"]["diagnostics"].as_array().unwrap();
    assert_eq!(shown.iter().map(|it| &it["range"]["start"]["line"]).collect::<Vec<_>>(), [3]);
}

#[test]
fn rewriting_drops_what_is_mended_but_only_under_the_named_paths() {
    let sandbox = with_old_faults();
    sandbox.write("specls.toml", "baseline = 'known.jsonl'");
    sandbox.write("a.md", "");
    sandbox.run(&["check", "b.md", "--write-baseline", FILE]);
    assert_eq!(sandbox.read(FILE), STORED);
    sandbox.run(&WRITE);
    assert!(!sandbox.read(FILE).contains("a.md") && sandbox.read(FILE).contains("b.md"));
}

#[test]
fn a_merge_conflict_is_named_and_rewriting_mends_it() {
    let sandbox = with_old_faults();
    sandbox.write(FILE, format!("{STORED}<<<<<<< HEAD\n=======\n>>>>>>> main\n"));
    let run = sandbox.run(&["check", "--baseline", FILE]);
    assert!(run.status == 2 && run.stderr.contains("line 4 is a merge conflict"), "{}", run.stderr);
    assert_eq!(sandbox.run(&["check", "a.md", "--write-baseline", FILE]).status, 2);
    sandbox.run(&WRITE);
    assert_eq!(sandbox.read(FILE), STORED);
}

#[test]
fn never_overwrites_another_file_or_a_newer_format() {
    for text in [MISSPELLED, "{\"specls-baseline\":2}\n"] {
        let sandbox = Sandbox::new(&[SKILL, (FILE, text)]);
        assert_eq!((sandbox.run(&WRITE).status, sandbox.read(FILE).as_str()), (2, text));
    }
}

#[test]
fn a_personal_skill_is_known_where_it_is_not_installed() {
    let sandbox = Sandbox::new(&[("a.md", "**Relevant Skills:** loan-rules\n")]);
    sandbox.write(&format!("../home/{}", SKILL.0), SKILL.1);
    sandbox.run(&WRITE);
    std::fs::remove_dir_all(sandbox.home.join(".claude")).unwrap();
    assert_eq!(sandbox.run(&["check"]).status, 1);
    assert_eq!(sandbox.run(&["check", "--baseline", FILE]).status, 0);
}

#[test]
fn nested_projects_do_not_share_entries() {
    let sandbox =
        Sandbox::new(&[("app/specls.toml", ""), ("app/a.md", MISSPELLED), ("b.md", VAGUE)]);
    assert!(sandbox.run(&WRITE).stderr.contains("app is a project of its own"));
    let whole = sandbox.read(FILE);
    sandbox.run(&["check", "app", "--write-baseline", FILE]);
    assert_eq!(sandbox.read(FILE), whole);
    sandbox.write("a.md", MISSPELLED);
    assert_eq!(places(&sandbox, &["--baseline", FILE]), ["a.md:3"]);
    assert_eq!(places(&sandbox, &["app", "--baseline", FILE]), [""; 0]);
}

#[test]
fn a_file_outside_the_project_has_the_same_paths() {
    let sandbox = with_old_faults();
    sandbox.run(&["check", "--write-baseline", "../known.jsonl"]);
    assert_eq!(sandbox.read("../known.jsonl"), STORED);
}
