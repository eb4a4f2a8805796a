//! Lenses and their commands, inlay hints and semantic tokens.

use serde_json::{Value, json};

use crate::support::harbour::{self, STORY, TIDES, skill, story};
use crate::support::spec_set::{self, ARCHITECTURE, REQUIREMENTS};
use crate::support::{Client, apply_edit};

fn lenses(client: &mut Client, path: &str) -> Vec<Value> {
    let lenses = client.request("textDocument/codeLens", client.document(path));
    lenses.as_array().unwrap().iter().map(|it| it["command"].clone()).collect()
}

#[test]
fn the_gates_lens_runs_it_and_tags() {
    let sandbox = spec_set::project();
    let mut client = Client::start(&sandbox, json!({"workspace": {"applyEdit": true}}));
    client.visit(REQUIREMENTS, &sandbox.read(REQUIREMENTS));
    let found = lenses(&mut client, REQUIREMENTS);
    assert_eq!(found[0]["title"], "Gate C1: passed");
    assert_eq!(client.request("workspace/executeCommand", found[0].clone())["passed"], true);
    client.request("workspace/executeCommand", found[1].clone());
    apply_edit(&client.first("workspace/applyEdit")["params"]["edit"]);
    assert!(sandbox.read(REQUIREMENTS).contains("✅ SPEC Complete ("));
}

#[test]
fn the_gates_lens_follows_another_buffer() {
    let sandbox = spec_set::project();
    let mut client =
        Client::start(&sandbox, json!({"workspace": {"codeLens": {"refreshSupport": true}}}));
    client.visit(REQUIREMENTS, &sandbox.read(REQUIREMENTS));
    client.visit(
        ARCHITECTURE,
        &sandbox.read(ARCHITECTURE).replace("## Tech Stack\n- Go and SQLite 3", ""),
    );
    client.first("workspace/codeLens/refresh");
    let found = lenses(&mut client, REQUIREMENTS);
    assert_eq!((found.len(), &found[0]["title"]), (1, &json!("Gate C1: 1 missing")));
}

#[test]
fn a_skill_counts_its_uses() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(TIDES, &skill("tides"));
    assert_eq!(lenses(&mut client, TIDES)[0]["title"], "1 use");
}

#[test]
fn a_cited_id_has_its_title_and_what_resolves_has_a_colour() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides\n- gone"));
    let mut params = client.document(STORY);
    params["range"] =
        json!({"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}});
    let hints = client.request("textDocument/inlayHint", params);
    assert_eq!(hints[0]["label"], "Book a berth");
    assert_eq!(hints[0]["position"], json!({"line": 2, "character": 23}));
    let tokens = client.request("textDocument/semanticTokens/full", client.document(STORY));
    let (mut line, mut found) = (0, Vec::new());
    for token in tokens["data"].as_array().unwrap().chunks(5) {
        line += token[0].as_u64().unwrap();
        found.push([line, token[1].as_u64().unwrap(), token[2].as_u64().unwrap()]);
    }
    assert!(found.contains(&[2, 16, 7]) && found.last() == Some(&[8, 2, 5]), "{found:?}");
}
