//! Checkpoint 2.

use serde_json::{Value, json};

use super::repository::*;
use crate::support::Sandbox;

fn impact(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let run = sandbox.run(&[&["impact", "--format", "json"], flags].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.json()
}

fn verdict(sandbox: &Sandbox) -> String {
    sandbox.run(&["impact"]).stdout.lines().next().unwrap().to_owned()
}

#[test]
fn a_small_change_is_simple_and_names_what_its_code_cites() {
    let sandbox = library();
    assert_eq!(verdict(&sandbox), "simple: nothing changed");
    replace(&sandbox, "src/loans.py", "14", "21");
    sandbox.write("src/new.py", "");
    let answer = impact(&sandbox, &[]);
    assert_eq!((&answer["status"], &answer["needs_review"]), (&json!("success"), &Value::Null));
    let result = &answer["result"];
    assert_eq!((&result["impact"], &result["rerun_gate"]), (&json!("simple"), &json!(false)));
    assert_eq!(result["files"], json!(["src/loans.py", "src/new.py"]));
    let cited = json!([{"id": "REQ-LOAN-001", "path": SPEC, "line": 3, "change": "cited"}]);
    assert_eq!(result["requirements"], cited);
}

#[test]
fn three_files_are_complex_unless_all_are_documentation_or_configuration() {
    let mixed = "complex: 3 files changed, neither all documentation nor all configuration";
    for (files, expected) in [
        (["a.py", "b.py", "c.py"], mixed),
        (["a.md", "b.md", "c.yaml"], mixed),
        (["a.md", "docs/b.rst", "docs/café c.md"], "simple: only documentation changed"),
        (["a.toml", "b.yaml", ".editorconfig"], "simple: only configuration changed"),
    ] {
        let sandbox = library();
        files.iter().for_each(|file| sandbox.write(file, "text\n"));
        assert_eq!(verdict(&sandbox), expected);
    }
}

#[test]
fn staged_and_deleted_files_count_and_ignored_ones_do_not() {
    let sandbox = committed(&[(".gitignore", "*.log\n"), ("a.py", "a"), ("b.py", "b")]);
    sandbox.write("a.py", "changed");
    git(&sandbox, &["add", "a.py"]);
    std::fs::remove_file(sandbox.root.join("b.py")).unwrap();
    sandbox.write("run.log", "");
    assert_eq!(impact(&sandbox, &[])["result"]["files"], json!(["a.py", "b.py"]));
}

#[test]
fn a_changed_requirement_needs_review_and_the_gate() {
    let sandbox = library();
    replace(&sandbox, SPEC, "14 days", "21 days");
    replace(&sandbox, SPEC, "REQ-LOAN-002", "REQ-LOAN-003");
    let answer = impact(&sandbox, &[]);
    assert_eq!(answer["status"], "needs_review");
    assert_eq!(answer["needs_review"]["review_point"], 2);
    assert_eq!(answer["result"]["rerun_gate"], true);
    let touched = &answer["result"]["requirements"];
    assert_eq!(each(touched, "id"), ["REQ-LOAN-001", "REQ-LOAN-002", "REQ-LOAN-003"]);
    assert_eq!(each(touched, "change"), ["changed", "removed", "added"]);
}

#[test]
fn tagging_ticking_and_moving_change_no_requirement() {
    let sandbox = library();
    sandbox.run(&["tag", "REQ-LOAN-001", "implemented", "--commit", "1a2b3c4"]);
    replace(&sandbox, SPEC, "[ ]", "[x]");
    replace(&sandbox, SPEC, "# Library\n", "# Library\n\nFor a town.\n");
    assert_eq!(impact(&sandbox, &[])["result"]["rerun_gate"], false);
    std::fs::rename(sandbox.root.join(SPEC), sandbox.root.join("specs/loans.md")).unwrap();
    assert_eq!(verdict(&sandbox), "simple: only documentation changed");
}

#[test]
fn a_changed_architecture_item_is_complex() {
    let design = "specs/architecture.md";
    let sandbox = committed(&[(design, "# Design\n\n### ARCH-001: Storage\n\nOne SQLite file.\n")]);
    replace(&sandbox, design, "SQLite", "JSON");
    assert_eq!(verdict(&sandbox), "complex: an architecture item changed: ARCH-001");
    assert_eq!(impact(&sandbox, &[])["result"]["rerun_gate"], true);
}

#[test]
fn a_change_in_two_projects_is_complex() {
    let sandbox =
        committed(&[("package.json", "{}"), ("api/go.mod", ""), ("web/package.json", "{}")]);
    sandbox.write("api/main.go", "");
    sandbox.write("README.md", "");
    assert!(verdict(&sandbox).starts_with("simple"));
    commit(&sandbox);
    sandbox.write("api/main.go", "package main\n");
    sandbox.write("web/app.js", "");
    assert_eq!(verdict(&sandbox), "complex: it spans 2 projects: api, web");
}

#[test]
fn since_a_branch_leaves_out_what_that_branch_gained() {
    let sandbox = library();
    git(&sandbox, &["branch", "topic"]);
    replace(&sandbox, SPEC, "14 days", "21 days");
    commit(&sandbox);
    git(&sandbox, &["switch", "topic"]);
    sandbox.write("committed.py", "");
    commit(&sandbox);
    sandbox.write("new.py", "");
    let result = &impact(&sandbox, &["--since", "main"])["result"];
    assert_eq!(result["files"], json!(["committed.py", "new.py"]));
    assert_eq!(result["impact"], "simple");
}

#[test]
fn before_the_first_commit_everything_is_new() {
    let sandbox = Sandbox::new(&[(SPEC, REQUIREMENTS)]);
    git(&sandbox, &["init"]);
    git(&sandbox, &["add", "--all"]);
    assert_eq!(each(&impact(&sandbox, &[])["result"]["requirements"], "change"), ["added"; 2]);
}

#[test]
fn an_unknown_ref_is_named() {
    let sandbox = library();
    let run = sandbox.run(&["impact", "--since", "mian", "--format", "json"]);
    assert_refused(&run, "git knows no commit `mian`");
    assert_eq!(run.json()["error_type"], "parameter");
    assert_refused(&sandbox.run(&["impact", "--since=--all"]), "git knows no commit `--all`");
}

#[cfg(unix)]
#[test]
fn programs_that_the_repository_configures_are_not_run() {
    let sandbox = library();
    sandbox.write(".gitattributes", "*.py filter=mark diff=mark\n");
    for key in ["core.fsmonitor", "filter.mark.clean", "diff.mark.textconv", "diff.external"] {
        git(&sandbox, &["config", key, "touch ran; cat"]);
    }
    replace(&sandbox, "src/loans.py", "14", "21");
    assert_eq!(impact(&sandbox, &[])["result"]["files"], json!([".gitattributes", "src/loans.py"]));
    assert!(!sandbox.root.join("ran").exists());
}
