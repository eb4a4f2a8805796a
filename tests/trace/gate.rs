//! Gate C2.

use serde_json::json;

use super::repository::*;
use crate::support::{Run, Sandbox};

/// The exit status, and the gaps of the first requirement.
fn gate(sandbox: &Sandbox) -> (i32, String) {
    let run = sandbox.run(&["trace", "--gate", "--format", "json"]);
    (run.status, each(&run.json()["requirements"][0]["gaps"], "code").join(" "))
}

fn implemented() -> Sandbox {
    let sandbox = library();
    implement(&sandbox, "REQ-LOAN-001");
    sandbox
}

#[test]
fn passes_with_evidence_and_judges_only_what_is_tagged() {
    let run = implemented().run(&["trace", "--gate"]);
    assert_eq!(run.status, 0);
    assert_eq!(
        run.stdout,
        "\
[x] specs/requirements.md:3  REQ-LOAN-001  Renew a loan

2 requirements: 1 cited by code, 1 by tests, 1 with gaps.
Gate C2 passed: of 1 tagged Implemented, 1 passed, 0 failed, 0 unknown.
"
    );
    assert!(library().run(&["trace", "--gate"]).stdout.contains("checked nothing"));
}

#[test]
fn fails_for_each_missing_piece() {
    let skipped = format!("@pytest.mark.skip\n{TEST}");
    for (path, text, gap) in [
        ("src/loans.py", "def renew(due):\n    return due + 14\n", "no-code"),
        ("tests/test_loans.py", "", "no-test"),
        ("tests/test_loans.py", &skipped, "skipped-tests"),
        (
            "src/loans.py",
            "# REQ-LOAN-001\ndef renew(due):\n    raise NotImplementedError\n",
            "placeholder",
        ),
        ("src/due.rs", "/// REQ-LOAN-001\npub fn due() {\n    todo!()\n}\n", "placeholder"),
        (
            "src/due.ts",
            "// REQ-LOAN-001\nfunction due() {\n  // TODO: holidays\n}\n",
            "placeholder",
        ),
    ] {
        let sandbox = implemented();
        sandbox.write(path, text);
        assert_eq!(gate(&sandbox), (1, gap.to_owned()), "{text}");
        assert_eq!(sandbox.run(&["trace"]).status, 0);
    }
}

#[test]
fn a_placeholder_counts_only_in_the_code_that_cites() {
    let sandbox = implemented();
    sandbox
        .write("src/loans.py", format!("{CODE}\n\ndef fine():\n    raise NotImplementedError\n"));
    assert_eq!(gate(&sandbox), (0, String::new()));
    replace(&sandbox, "src/loans.py", "+ 14", "+ 14  # TODO");
    let run = sandbox.run(&["trace", "--gate"]);
    assert!(run.stdout.contains("its code holds `TODO` at src/loans.py:3"), "{}", run.stdout);
}

#[test]
fn the_tag_must_name_a_commit_by_its_hash() {
    for (note, gap) in [
        (" (commit: 1a2b3c4)", "missing-commit"),
        (" (commit: main)", "missing-commit"),
        ("", "no-commit"),
    ] {
        let sandbox = library();
        replace(&sandbox, SPEC, "a loan\n", &format!("a loan\n**Status**: ✅ Implemented{note}\n"));
        assert_eq!(gate(&sandbox), (1, gap.to_owned()), "{note}");
    }
}

#[test]
fn a_shallow_clone_leaves_the_commit_unknown() {
    let sandbox = implemented();
    git(&sandbox, &["clone", "--no-local", "--depth=1", ".", "../shallow"]);
    let mut command = sandbox.command(&["trace", "--gate", "--format", "json"]);
    let run = Run::of(command.current_dir(sandbox.root.join("../shallow")), "");
    assert_eq!(run.status, 0);
    assert_eq!(
        run.json()["gate"],
        json!({"passed": true, "checked": 1, "failed": 0, "unknown": 1})
    );
    assert_eq!(run.json()["requirements"][0]["commit"]["state"], "unknown");
}

#[test]
fn git_is_needed_for_the_gate_and_for_tags() {
    let sandbox = Sandbox::new(&[(SPEC, REQUIREMENTS)]);
    std::fs::remove_dir(sandbox.root.join(".git")).unwrap();
    let run = |args: &[&str]| {
        let above = sandbox.root.parent().unwrap();
        Run::of(sandbox.command(args).env("GIT_CEILING_DIRECTORIES", above), "")
    };
    assert_eq!(run(&["trace"]).status, 0);
    assert_refused(&run(&["trace", "--gate"]), "not a git repository");
    assert_refused(&run(&["impact"]), "not a git repository");
    run(&["tag", "REQ-LOAN-001", "implemented", "--commit", "1a2b3c4"]);
    assert_refused(&run(&["trace"]), "not a git repository");
}
