//! Criteria that changed after the commit in the Implemented tag.

use serde_json::{Value, json};

use super::repository::*;
use crate::support::Sandbox;

fn drift(sandbox: &Sandbox) -> Value {
    trace(sandbox, &[])["requirements"][0]["drift"].clone()
}

fn to_21_days() -> Value {
    json!({"removed": ["The due date moves by 14 days"], "added": ["The due date moves by 21 days"]})
}

#[test]
fn shows_what_changed_until_the_requirement_is_tagged_again() {
    let sandbox = library();
    let hash = implement(&sandbox, "REQ-LOAN-001");
    replace(&sandbox, SPEC, "14 days", "21 days");
    assert_eq!(drift(&sandbox), to_21_days());
    commit(&sandbox);
    let text = sandbox.run(&["trace"]).stdout;
    let expected = format!(
        "  gap       its criteria changed after commit {hash}
            - The due date moves by 14 days
            + The due date moves by 21 days\n"
    );
    assert!(text.contains(&expected), "{text}");
    let gate = sandbox.run(&["trace", "--gate"]);
    assert!(gate.status == 0 && gate.stdout.contains("note: its criteria changed"));
    implement(&sandbox, "REQ-LOAN-001");
    assert_eq!(drift(&sandbox), Value::Null);
}

#[test]
fn ticks_layout_and_other_text_are_no_drift() {
    let sandbox = library();
    implement(&sandbox, "REQ-LOAN-001");
    let reordered = "* [x] A held book is refused\n* [x] The due date moves\n  by 14 days";
    let criteria = "- [ ] The due date moves by 14 days\n- [ ] A held book is refused";
    replace(&sandbox, SPEC, criteria, reordered);
    replace(&sandbox, SPEC, "Renew a loan", "Extend a loan");
    replace(&sandbox, SPEC, "3 days", "5 days");
    replace(&sandbox, SPEC, "\n", "\r\n");
    let renew = &trace(&sandbox, &[])["requirements"][0];
    assert_eq!((&renew["drift"], &renew["commit"]["compared"]), (&Value::Null, &json!(true)));
}

#[test]
fn a_tag_is_no_drift_in_a_line_or_a_row() {
    for spec in [
        "# Requirements\n\n- **REQ-1**: A loan lasts 28 days\n- **REQ-2**: A hold lasts 3 days\n",
        "# Requirements\n\n| ID | Requirement | Status |\n|---|---|---|\n| REQ-1 | A loan lasts 28 days | Draft |\n",
        "# Requirements\n\n| ID | Title | Acceptance Criteria |\n|---|---|---|\n| REQ-1 | Lend | It lasts 28 days |\n",
        "# Requirements\n\n### REQ-1: Lend\n\nA loan lasts 28 days.\n",
    ] {
        let sandbox = committed(&[(SPEC, spec)]);
        implement(&sandbox, "REQ-1");
        assert_eq!(drift(&sandbox), Value::Null, "{spec}");
        replace(&sandbox, SPEC, "28 days", "21 days");
        assert!(drift(&sandbox)["added"].to_string().contains("21 days"), "{spec}");
    }
}

#[test]
fn follows_a_moved_spec_in_a_project_below_the_repositorys_top() {
    let sandbox = committed(&[("app/specls.toml", ""), ("app/old.md", REQUIREMENTS)]);
    let hash = commit(&sandbox);
    git(&sandbox, &["mv", "app/old.md", "app/new.md"]);
    let tagged = format!("a loan\n**Status**: ✅ Implemented (commit: {hash})\n");
    replace(&sandbox, "app/new.md", "a loan\n", &tagged);
    replace(&sandbox, "app/new.md", "14 days", "21 days");
    assert_eq!(drift(&sandbox), to_21_days());
}

#[test]
fn a_requirement_written_after_its_commit_is_not_compared() {
    let sandbox = committed(&[("src/loans.py", CODE)]);
    sandbox.write(SPEC, REQUIREMENTS);
    implement(&sandbox, "REQ-LOAN-001");
    assert_eq!(drift(&sandbox), Value::Null);
    assert!(sandbox.run(&["trace"]).stdout.contains("does not have this requirement"));
}
