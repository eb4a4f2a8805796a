//! Ids in source, in references, rename and code lenses.

use serde_json::{Value, json};

use super::repository::*;
use crate::support::{Client, Sandbox, apply_edit};

fn start(sandbox: &Sandbox, path: &str, capabilities: Value) -> Client {
    let mut client = Client::start(sandbox, capabilities);
    client.visit(path, &sandbox.read(path));
    client
}

/// Each as `PATH:LINE:COLUMN`, counted from 0.
fn references(client: &mut Client, path: &str, line: u32, column: u32) -> Vec<String> {
    let mut params = client.at(path, line, column);
    params["context"] = json!({"includeDeclaration": false});
    let found = client.request("textDocument/references", params);
    let place = |it: &Value| {
        let (path, start) = (it["uri"].as_str().unwrap(), &it["range"]["start"]);
        format!("{}:{}:{}", &path[client.root_uri.len() + 1..], start["line"], start["character"])
    };
    found.as_array().unwrap().iter().map(place).collect()
}

fn rename(client: &mut Client, path: &str, line: u32, column: u32, new: &str) {
    let mut params = client.at(path, line, column);
    params["newName"] = json!(new);
    apply_edit(&client.request("textDocument/rename", params));
}

/// Those on requirements, each as `LINE TITLE`.
fn lenses(client: &mut Client, path: &str) -> Vec<String> {
    let lenses = client.request("textDocument/codeLens", client.document(path));
    let brief = |it: &Value| {
        format!("{} {}", it["range"]["start"]["line"], it["command"]["title"].as_str().unwrap())
    };
    lenses
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["command"]["command"] == "")
        .map(brief)
        .collect()
}

#[test]
fn references_include_the_source_as_it_is_now() {
    let sandbox = library();
    let mut client = start(&sandbox, SPEC, json!({}));
    assert_eq!(
        references(&mut client, SPEC, 2, 6),
        ["src/loans.py:0:2", "tests/test_loans.py:0:9"]
    );
    sandbox.write("src/loans.py", "\r\n# 📚 REQ-LOAN-001\r\n");
    std::fs::remove_file(sandbox.root.join("tests/test_loans.py")).unwrap();
    assert_eq!(references(&mut client, SPEC, 2, 6), ["src/loans.py:1:5"]);
}

#[test]
fn rename_respells_comments_and_names_and_leaves_data() {
    let versioned = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    for capabilities in [json!({}), versioned] {
        let sandbox = library();
        sandbox.write("src/a.go", "// REQ-LOAN-001, REQ-LOAN-002\nvar id = \"REQ-LOAN-001\"\n");
        rename(&mut start(&sandbox, SPEC, capabilities), SPEC, 2, 6, "REQ-DUE-007");
        assert!(sandbox.read(SPEC).contains("### REQ-DUE-007: Renew"));
        assert_eq!(sandbox.read("src/loans.py"), CODE.replace("LOAN-001", "DUE-007"));
        assert_eq!(sandbox.read("tests/test_loans.py"), TEST.replace("loan_001", "due_007"));
        assert_eq!(
            sandbox.read("src/a.go"),
            "// REQ-DUE-007, REQ-LOAN-002\nvar id = \"REQ-LOAN-001\"\n"
        );
    }
}

#[test]
fn renumbering_a_requirement_renumbers_its_cited_criteria() {
    let spec = ".kiro/specs/holds/requirements.md";
    let text =
        "### Requirement 1\n\n#### Acceptance Criteria\n\n1. It SHALL wait\n2. It SHALL end\n";
    let sandbox = committed(&[(spec, text), ("a.ts", "// Requirements: 1.1, 1.2, 11.1\n")]);
    rename(&mut start(&sandbox, spec, json!({})), spec, 0, 16, "3");
    assert_eq!(sandbox.read("a.ts"), "// Requirements: 3.1, 3.2, 11.1\n");
}

#[test]
fn a_citation_in_doubt_is_shown_but_not_renamed() {
    let (spec, code) = ("specs/001-renew/spec.md", "# FR-001\ndef log(): pass\n");
    let sandbox = committed(&[
        (spec, "# Renew\n\n## Requirements\n\n- **FR-001**: It MUST log each renewal\n"),
        ("specs/002-hold/spec.md", "# Hold\n\n## Requirements\n\n- **FR-001**: It MUST mail\n"),
        ("src/log.py", code),
    ]);
    let mut client = start(&sandbox, spec, json!({}));
    assert_eq!(references(&mut client, spec, 4, 6), ["src/log.py:0:2"]);
    assert_eq!(lenses(&mut client, spec), ["4 0 in code, 0 tests, 1 in doubt"]);
    rename(&mut client, spec, 4, 6, "FR-009");
    assert_eq!(sandbox.read("src/log.py"), code);
    assert!(client.first("window/showMessage").to_string().contains("left alone: 1"));
}

#[test]
fn lenses_count_code_and_tests_and_follow_the_disk() {
    let sandbox = library();
    let refreshes = json!({"workspace": {"codeLens": {"refreshSupport": true}}});
    let mut client = start(&sandbox, SPEC, refreshes);
    assert_eq!(lenses(&mut client, SPEC), ["2 1 in code, 1 test", "8 0 in code, 0 tests"]);
    sandbox.write("src/loans.py", format!("{CODE}# REQ-LOAN-002\n"));
    loop {
        let seen = client.count("workspace/codeLens/refresh");
        if lenses(&mut client, SPEC)[1] == "8 1 in code, 0 tests" {
            break;
        }
        client.until(|it| it.count("workspace/codeLens/refresh") > seen);
    }
}

#[test]
fn a_project_whose_source_cites_nothing_has_no_counts() {
    let sandbox = committed(&[(SPEC, REQUIREMENTS), ("src/loans.py", "def renew(): pass\n")]);
    assert_eq!(lenses(&mut start(&sandbox, SPEC, json!({})), SPEC), [""; 0]);
}
