//! Checkpoint 4.
//!
//! Each fixture is a project with the report of its tests, from pytest 9.2, cargo-nextest 0.9.143,
//! Jest 30.5 with jest-junit 17 and `reportTestSuiteErrors`, Mocha 10, Node.js 20, or Go 1.19 with
//! gotestsum. Time stamps and the runner's own stack frames are cut, and the project's folder is
//! `/library`. Gradle's reports are written after its format, and not by it.

use std::path::Path;

use serde_json::Value;

use super::repository::*;
use crate::support::{Sandbox, repository};

const JUNIT: [&str; 2] = ["--junit", "junit.xml"];

fn copy(folder: &Path, prefix: &str, sandbox: &Sandbox) {
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().display());
        match std::fs::read(entry.path()) {
            Ok(bytes) => sandbox.write(&path, bytes),
            Err(_) => copy(&entry.path(), &format!("{path}/"), sandbox),
        }
    }
}

fn project(runner: &str) -> Sandbox {
    let sandbox = committed(&[(SPEC, REQUIREMENTS)]);
    copy(&repository().join("tests/trace/fixtures").join(runner), "", &sandbox);
    sandbox
}

/// Each requirement's results, and then each failure's class.
fn outline(report: &Value) -> String {
    let mut lines = Vec::new();
    for it in report["requirements"].as_array().unwrap() {
        let results = each(&it["results"], "outcome").into_iter().zip(each(&it["results"], "test"));
        let id = it["id"].as_str().unwrap();
        lines.extend(results.map(|(outcome, test)| format!("{id} {outcome} {test}\n")));
    }
    let failures =
        each(&report["failures"], "class").into_iter().zip(each(&report["failures"], "test"));
    lines.extend(failures.map(|(class, test)| format!("{class} {test}\n")));
    lines.concat()
}

#[test]
fn reads_pytest() {
    assert_eq!(
        outline(&trace(&project("pytest"), &JUNIT)),
        "\
REQ-LOAN-001 failed tests.e2e.test_renewal::test_a_member_renews
REQ-LOAN-001 failed tests.unit.test_loans::test_req_loan_001_moves_the_due_date
REQ-LOAN-002 failed tests.integration.test_desk::test_holds_for_a_member
REQ-LOAN-002 passed tests.unit.test_loans.TestHolds::test_waits[1]
REQ-LOAN-002 passed tests.unit.test_loans.TestHolds::test_waits[2]
REQ-LOAN-002 skipped tests.unit.test_loans.TestHolds::test_expires
environment tests.integration.test_mail
spec-conflict tests.e2e.test_renewal::test_a_member_renews
contract-mismatch tests.integration.test_desk::test_holds_for_a_member
environment tests.integration.test_desk::test_stores_the_hold
unknown tests.integration.test_desk::test_counts_holds
code-bug tests.unit.test_loans::test_req_loan_001_moves_the_due_date
code-bug tests.unit.test_loans::test_message
"
    );
}

#[test]
fn reads_nextest() {
    assert_eq!(
        outline(&trace(&project("nextest"), &JUNIT)),
        "\
REQ-LOAN-001 failed library::tests::req_loan_001_moves_the_due_date
REQ-LOAN-001 failed library::e2e::a_member_renews
REQ-LOAN-002 passed library::tests::waits
REQ-LOAN-002 failed library::desk::holds_for_a_member
code-bug library::tests::req_loan_001_moves_the_due_date
unknown library::desk::counts_holds
contract-mismatch library::desk::holds_for_a_member
environment library::desk::stores_the_hold
spec-conflict library::e2e::a_member_renews
"
    );
}

#[test]
fn reads_jest() {
    let mut lines: Vec<_> =
        outline(&trace(&project("jest"), &JUNIT)).lines().map(String::from).collect();
    lines.sort();
    assert_eq!(
        lines,
        [
            "REQ-LOAN-001 failed REQ-LOAN-001 a member renews",
            "REQ-LOAN-001 failed renew moves the due date",
            "REQ-LOAN-002 failed holds for a member",
            "REQ-LOAN-002 passed renew waits 1 days",
            "REQ-LOAN-002 passed renew waits 2 days",
            "REQ-LOAN-002 skipped renew REQ-LOAN-002 expires",
            "code-bug renew moves the due date",
            "contract-mismatch holds for a member",
            "environment Test suite failed to run::tests/integration/mail.test.js",
            "environment stores the hold",
            "spec-conflict REQ-LOAN-001 a member renews",
        ]
    );
}

#[test]
fn a_title_is_found_inside_its_groups_with_mocha_and_node() {
    for (runner, report) in
        [("mocha", "junit.xml"), ("mocha", "mocha-junit-reporter.xml"), ("node", "junit.xml")]
    {
        let mut expected = "\
REQ-LOAN-001 failed loans renew moves the due date
REQ-LOAN-002 passed loans hold waits
REQ-LOAN-002 skipped loans hold expires
code-bug loans renew moves the due date
code-bug fines waits
"
        .to_owned();
        if report != "junit.xml" {
            expected = expected.replace("REQ-LOAN-002 skipped loans hold expires\n", "");
        }
        let found = outline(&trace(&project(runner), &["--junit", report]));
        assert_eq!(found.replace("::", " "), expected, "{runner} {report}");
    }
}

#[test]
fn a_go_test_is_told_by_its_package_and_a_subtest_by_its_title() {
    let (sandbox, expected) = (
        project("go"),
        "\
REQ-LOAN-001 passed example.org/library/loans::TestDays/by_two_weeks
REQ-LOAN-001 passed example.org/library/loans::TestDays
REQ-LOAN-002 failed example.org/library/holds::TestDays
REQ-LOAN-002 skipped example.org/library/holds::TestQueue/is_fair
code-bug example.org/library/holds::TestDays
",
    );
    sandbox.write("old/loans/loans_test.go", "// REQ-LOAN-002\nfunc TestDays(t *testing.T) {}\n");
    let report = trace(&sandbox, &JUNIT);
    assert_eq!(outline(&report), expected);
    assert_eq!(each(&report["failures"], "message"), ["holds_test.go:7: it waits for 2 days"]);
    std::fs::remove_file(sandbox.root.join("go.mod")).unwrap();
    assert_eq!(outline(&trace(&sandbox, &JUNIT)), expected);
}

#[test]
fn a_folder_of_gradles_reports_is_matched_by_display_names() {
    let sandbox = project("gradle");
    sandbox.write("build/jacoco.xml", r#"<!DOCTYPE report SYSTEM "report.dtd"><report/>"#);
    sandbox.write("build/TEST-Empty.xml", "<testsuite/>");
    assert_eq!(
        outline(&trace(&sandbox, &["--junit", "build"])),
        r#"REQ-LOAN-001 failed org.library.LoanTest::A renewal moves the "due" date (by 14 days)
REQ-LOAN-002 passed org.library.LoanTest$Held::It waits
REQ-LOAN-002 passed org.library.LoanTest$Held::for 1 days
REQ-LOAN-002 passed org.library.LoanTest$Held::for 2 days
code-bug org.library.LoanTest::A renewal moves the "due" date (by 14 days)
"#
    );
    assert_refused(&sandbox.run(&["trace", "--junit", "src"]), "src: no .xml file in this folder");
    sandbox.write("build/TEST-Cut.xml", "<testsuite><testcase name=");
    assert_refused(&sandbox.run(&["trace", "--junit", "build"]), "TEST-Cut.xml: it is not a JUnit");
}

#[test]
fn the_report_decides_whether_a_test_was_skipped() {
    let sandbox = library();
    implement(&sandbox, "REQ-LOAN-001");
    let gaps = |source: &str, inside: &str| {
        sandbox.write("tests/test_loans.py", source);
        let case = r#"<testcase classname="tests.test_loans" name="test_req_loan_001_moves">"#;
        sandbox.write("junit.xml", format!("<testsuite>{case}{inside}</testcase></testsuite>"));
        let run = sandbox.run(&["trace", "--gate", "--junit", "junit.xml", "--format", "json"]);
        (run.status, each(&run.json()["requirements"][0]["gaps"], "code").join(" "))
    };
    assert_eq!(gaps(TEST, "<skipped/>"), (1, "skipped-tests".to_owned()));
    assert_eq!(gaps(&format!("@pytest.mark.skip\n{TEST}"), ""), (0, String::new()));
    let with_another = format!("{TEST}\ndef test_req_loan_001_refuses(): pass\n");
    assert_eq!(gaps(&with_another, "<skipped/>"), (0, String::new()));
}

#[test]
fn a_failure_has_its_evidence_and_next_step_and_fails_the_run() {
    let run = project("pytest").run(&["trace", "--junit", "junit.xml"]);
    let expected = "
contract-mismatch: tests.integration.test_desk::test_holds_for_a_member
  error     TypeError: hold() got an unexpected keyword argument 'member'
  cites     REQ-LOAN-002
  evidence  `tests/integration/test_desk.py` holds integration tests; the error says `unexpected keyword argument`
  next      make the code match the interface
";
    assert!(run.stdout.contains(expected), "{}", run.stdout);
    assert_eq!(run.status, 1);
}

#[test]
fn reports_add_up_and_a_namesake_in_another_module_is_not_attached() {
    let sandbox = library();
    implement(&sandbox, "REQ-LOAN-001");
    sandbox
        .write("tests/test_loans.py", "# REQ-LOAN-001\ndef test_moves():\n    assert renew(0)\n");
    let report = |class: &str, inside: &str| {
        format!(
            r#"<testsuite><testcase classname="{class}" name="test_moves">{inside}</testcase></testsuite>"#
        )
    };
    sandbox.write("junit.xml", report("tests.test_loans", ""));
    sandbox.write(
        "more.xml",
        report("tests.test_shelves", "<failure>\u{1b}[31mno\u{1b}[0m</failure>"),
    );
    assert_eq!(sandbox.run(&["trace", "--gate", "--junit", "junit.xml"]).status, 0);
    let both = trace(&sandbox, &["--gate", "--junit", "junit.xml", "--junit", "more.xml"]);
    assert_eq!(
        outline(&both),
        "REQ-LOAN-001 passed tests.test_loans::test_moves\ncode-bug tests.test_shelves::test_moves\n"
    );
    assert_eq!(both["gate"]["passed"], true);
    sandbox.write("junit.xml", report("tests.test_loans", "<failure/>"));
    let failed = trace(&sandbox, &["--gate", "--junit", "junit.xml"]);
    assert_eq!(each(&failed["failures"], "class"), ["unknown"]);
    assert_eq!(failed["gate"]["passed"], false);
}

#[test]
fn a_broken_report_is_named_with_its_cause() {
    let sandbox = library();
    assert_refused(&sandbox.run(&["trace", "--junit", "junit.xml"]), "junit.xml: ");
    for (text, cause) in [
        ("", "junit.xml: it is not a JUnit report"),
        ("<testsuites><testsuite><testcase name=", "junit.xml: it is not a JUnit report"),
        ("<coverage/>", "its root is <coverage>"),
        ("<testsuites/>", "holds no test case"),
    ] {
        sandbox.write("junit.xml", text);
        assert_refused(&sandbox.run(&["trace", "--junit", "junit.xml"]), cause);
    }
}

#[test]
fn nested_projects_with_the_same_tests_and_ids_keep_their_own_results() {
    let sandbox = committed(&[("specls.toml", "")]);
    for project in ["desk", "shelf"] {
        sandbox.write(&format!("{project}/specls.toml"), "");
        sandbox.write(&format!("{project}/{SPEC}"), REQUIREMENTS);
        sandbox.write(&format!("{project}/tests/test_loans.py"), TEST);
    }
    sandbox.write(
        "junit.xml",
        r#"<testsuite>
<testcase classname="desk.tests.test_loans" name="test_req_loan_001_moves"/>
<testcase classname="shelf.tests.test_loans" name="test_req_loan_001_moves"><failure/></testcase>
<testcase classname="other" name="REQ-LOAN-002 is in both"/>
</testsuite>"#,
    );
    let report = trace(&sandbox, &JUNIT);
    let results = |it: &Value| each(&it["results"], "outcome").join(" ");
    let results: Vec<_> = report["requirements"].as_array().unwrap().iter().map(results).collect();
    assert_eq!(results[..1], ["passed"]);
    assert_eq!(
        results.iter().filter(|it| !it.is_empty()).collect::<Vec<_>>(),
        ["passed", "failed"]
    );
    assert_eq!(each(&report["failures"][0]["requirements"], "path"), [format!("shelf/{SPEC}")]);
}
