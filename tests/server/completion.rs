use serde_json::{Value, json};

use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY};
use crate::support::plugins::{self, CONFIG, SUMMARY};
use crate::support::{Client, with_edits};

/// What is offered at the end of `text`.
fn offered(client: &mut Client, path: &str, text: &str) -> Vec<Value> {
    client.visit(path, text);
    let (line, last) = text.split('\n').enumerate().last().unwrap();
    let at = client.at(path, line as u32, last.encode_utf16().count() as u32);
    client.request("textDocument/completion", at)["items"].as_array().unwrap().clone()
}

fn labels(items: &[Value]) -> Vec<&str> {
    let mut labels: Vec<&str> = items.iter().map(|it| it["label"].as_str().unwrap()).collect();
    labels.sort_unstable();
    labels
}

fn accept(text: &str, items: &[Value], label: &str) -> String {
    with_edits(text, &[items.iter().find(|it| it["label"] == label).unwrap()["textEdit"].clone()])
}

#[test]
fn offers_skills_with_their_descriptions() {
    let sandbox = harbour::project();
    let text = "**Relevant Skills:** knots (😀), ti";
    let items = offered(&mut Client::start(&sandbox, json!({})), STORY, text);
    assert_eq!(labels(&items), ["knots", "tides"]);
    assert!(items.iter().any(|it| it["detail"] == "All about tides."));
    assert_eq!(accept(text, &items, "tides"), "**Relevant Skills:** knots (😀), tides");
}

#[test]
fn offers_paths() {
    let sandbox = harbour::project();
    let text = "## Relevant Skills\n- .claude/sk";
    let items = offered(&mut Client::start(&sandbox, json!({})), STORY, text);
    assert_eq!(labels(&items), [".claude/skills/knots/SKILL.md", harbour::TIDES]);
}

#[test]
fn one_completion_fills_name_and_path_of_a_half_typed_row() {
    let sandbox = harbour::project();
    let text = "## Relevant Skills\n\n| Skill | Path |\n|---|---|\n| ti";
    let items = offered(&mut Client::start(&sandbox, json!({})), STORY, text);
    assert!(accept(text, &items, "tides").ends_with("\n| tides | .claude/skills/tides/SKILL.md |"));
}

#[test]
fn offers_ids_with_their_titles() {
    let sandbox = harbour::project();
    let items = offered(&mut Client::start(&sandbox, json!({})), STORY, "**Implements**: REQ-");
    assert_eq!(labels(&items), ["REQ-001"]);
    assert_eq!(items[0]["detail"], "Book a berth");
}

#[test]
fn works_in_yaml_that_does_not_parse_yet() {
    let sandbox = plugins::project();
    let mut client = Client::start(&sandbox, json!({}));
    let items = offered(&mut client, SUMMARY, "---\ndetected_domains: [hull, ");
    assert_eq!(labels(&items), ["deck", "engine", "hull"]);
    let text = "dev_skills:\n  plugin_path: crew\n  domain_mapping:\n    hull: { skills: [\"we";
    assert!(labels(&offered(&mut client, CONFIG, text)).contains(&"welding"));
}

#[test]
fn a_new_requirement_is_a_snippet_for_clients_that_take_one() {
    let sandbox = harbour::project();
    let text = format!("{SPEC_TEXT}\n### ");
    let able =
        json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}});
    let items = offered(&mut Client::start(&sandbox, able), SPEC, &text);
    assert!(accept(&text, &items, "### REQ-002").contains("### REQ-002: ${1:Title}\n"));
    let items = offered(&mut Client::start(&sandbox, json!({})), SPEC, &text);
    assert!(items.iter().all(|it| it.get("insertTextFormat").is_none()));
}

#[test]
fn prose_is_left_to_other_servers() {
    let sandbox = harbour::project();
    assert!(offered(&mut Client::start(&sandbox, json!({})), "README.md", "The ti").is_empty());
}
