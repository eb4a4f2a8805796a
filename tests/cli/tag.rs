use serde_json::json;

use crate::support::harbour::{self, SPEC, SPEC_TEXT};

#[test]
fn tags_follow_each_other_and_a_repeat_changes_nothing() {
    let sandbox = harbour::project();
    let implemented = ["tag", "REQ-001", "implemented", "--commit", "0fa3c21", "--format", "json"];
    let answer = sandbox.run(&implemented).json();
    assert_eq!(answer["status"], "success");
    assert_eq!(
        answer["result"]["labels_updated"],
        json!(["REQ-001: ✅ Implemented (commit: 0fa3c21)"])
    );
    assert_eq!(sandbox.run(&implemented).json()["result"]["changed"], false);
    let run = sandbox.run(&["tag", "REQ-001", "fixed"]);
    assert_eq!(run.stdout, "specs/requirements.md:3: REQ-001: ✅ Fixed\n");
    let status = "Draft ✅ Implemented (commit: 0fa3c21) ✅ Fixed";
    assert_eq!(sandbox.read(SPEC), SPEC_TEXT.replace("Draft", status));
    assert_eq!(sandbox.findings_in_brief(), [""; 0]);
}

#[test]
fn a_wrong_id_or_commit_changes_nothing() {
    let sandbox = harbour::project();
    for (args, cause) in [
        (&["tag", "REQ-002", "fixed"][..], "did you mean `REQ-001`?"),
        (&["tag", "REQ-001", "implemented"], "needs `--commit`"),
        (&["tag", "REQ-001", "implemented", "--commit", "HEAD"], "not a commit's hash"),
        (&["tag", "REQ-001", "fixed", "--commit", "0fa3c21"], "takes no `--commit`"),
        (&["tag", "REQ-001", "done"], "implemented"),
    ] {
        sandbox.run(args).assert_says(2, cause);
    }
    assert_eq!(sandbox.read(SPEC), SPEC_TEXT);
}

#[test]
fn an_id_that_features_share_needs_a_path() {
    let sandbox = harbour::project();
    let other = "fees/requirements.md";
    sandbox.write(other, SPEC_TEXT.replace("Book a berth", "Pay the fee"));
    sandbox.run(&["tag", "REQ-001", "fixed"]).assert_says(2, "is defined 2 times");
    assert_eq!(sandbox.run(&["tag", "REQ-001", "fixed", "--path", "fees"]).status, 0);
    assert!(sandbox.read(other).contains("Fixed") && sandbox.read(SPEC) == SPEC_TEXT);
}
