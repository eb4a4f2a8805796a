//! Settings apply without a restart, and the server never waits for the client.

use serde_json::{Value, json};

use crate::support::Client;
use crate::support::harbour::{self, STORY, story};

fn until_severity(client: &mut Client, severity: u8) {
    let uri = client.uri(STORY);
    client.until(|client| {
        client
            .diagnostics
            .get(&uri)
            .and_then(|it| it.first())
            .is_some_and(|it| it["severity"] == severity)
    });
}

fn level(level: &str) -> Value {
    json!({"rules": {"unresolved-skill": level}})
}

#[test]
fn the_editors_settings_apply_and_the_file_wins() {
    let sandbox = harbour::project();
    let mut client = Client::spawn(&sandbox, &mut sandbox.command(&["server"]));
    client.initialize(json!({"rootUri": client.root_uri, "initializationOptions": level("info")}));
    client.open(STORY, &story("gone"));
    assert_eq!(client.published(STORY, 0)[0]["severity"], 3);
    let settings = json!({"settings": {"specls": level("warning"), "yaml": {"x": 1}}});
    client.notify("workspace/didChangeConfiguration", settings);
    until_severity(&mut client, 2);
    sandbox.write("specls.toml", "rules.unresolved-skill = 'error'");
    until_severity(&mut client, 1);
}

#[test]
fn settings_are_pulled_from_a_client_that_offers_them() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({"workspace": {"configuration": true}}));
    client.open(STORY, &story("gone"));
    let asked = client.first("workspace/configuration");
    client.send(&json!({"jsonrpc": "2.0", "id": asked["id"], "result": [level("info")]}));
    until_severity(&mut client, 3);
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    let asked = client.wait_for(|it| it["method"] == "workspace/configuration");
    client.send(&json!({"jsonrpc": "2.0", "id": asked["id"], "result": [level("warning")]}));
    until_severity(&mut client, 2);
}

#[test]
fn broken_settings_are_named_and_the_last_good_ones_stay() {
    let sandbox = harbour::project();
    sandbox.write("specls.toml", "rules.unresolved-skill = 'info'");
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("gone"));
    // By a rename, since a file that is being written is empty for a moment, and so valid.
    sandbox.write("new.tmp", "exclud = []");
    sandbox.rename("new.tmp", "specls.toml");
    let said = client.first("window/showMessage");
    assert!(said["params"]["message"].as_str().unwrap().contains("did you mean `exclude`?"));
    client.edit(STORY, 1, [8, 2, 8, 2], "x");
    assert_eq!(client.published(STORY, 1)[0]["severity"], 3);
}

#[test]
fn broken_settings_of_the_editor_are_named_and_passed_over() {
    let sandbox = harbour::project();
    let mut client = Client::spawn(&sandbox, &mut sandbox.command(&["server"]));
    client.initialize(json!({"rootUri": client.root_uri, "initializationOptions": level("loud")}));
    assert_eq!(client.visit(STORY, &story("gone")), ["8 unresolved-skill"]);
    assert!(client.first("window/showMessage").to_string().contains("loud"));
}

#[test]
fn it_works_whatever_the_client_answers() {
    let sandbox = harbour::project();
    let able = json!({
        "window": {"workDoneProgress": true},
        "workspace": {"configuration": true, "didChangeWatchedFiles": {"dynamicRegistration": true}},
    });
    let refusal = json!({"error": {"code": -32601, "message": "no"}});
    for answer in [None, Some(refusal), Some(json!({"result": null})), Some(json!({"result": 7}))] {
        let mut command = sandbox.command(&["server"]);
        let mut client = Client::spawn(&sandbox, command.env("SPECLS_MAX_WATCHES", "1"));
        client.initialize(json!({"rootUri": client.root_uri, "capabilities": able}));
        for method in [
            "window/workDoneProgress/create",
            "workspace/configuration",
            "client/registerCapability",
        ] {
            let id = client.first(method)["id"].clone();
            if let Some(mut answer) = answer.clone() {
                (answer["jsonrpc"], answer["id"]) = (json!("2.0"), id);
                client.send(&answer);
            }
        }
        assert_eq!(client.visit(STORY, &story("gone")), ["8 unresolved-skill"]);
        client.request("shutdown", Value::Null);
        client.notify("exit", Value::Null);
        assert!(client.ended().success());
    }
}

#[test]
fn a_client_that_advertises_nothing_gets_only_plain_findings() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.open(harbour::SPEC, &harbour::SPEC_TEXT.repeat(2));
    let found = client.published(harbour::SPEC, 0);
    assert!(found[0].get("relatedInformation").or(found[0].get("codeDescription")).is_none());
    sandbox.write(STORY, story("gone"));
    client.until_shown(STORY, &["8 unresolved-skill"]);
    let methods = client.log.iter().filter(|it| it.get("method").is_some()).count();
    assert_eq!(methods, client.count("textDocument/publishDiagnostics"));
}

#[test]
fn loading_shows_progress_that_ends() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({"window": {"workDoneProgress": true}}));
    let asked = client.first("window/workDoneProgress/create");
    client.send(&json!({"jsonrpc": "2.0", "id": asked["id"], "result": null}));
    for kind in ["begin", "end"] {
        let progress = client.wait_for(|it| it["method"] == "$/progress");
        assert_eq!(progress["params"]["token"], asked["params"]["token"]);
        assert_eq!(progress["params"]["value"]["kind"], kind);
    }
}

#[test]
fn a_change_of_roles_reads_the_files_again() {
    let sandbox = harbour::project();
    sandbox.write(harbour::SPEC, "### REQ-001: Book\n");
    let mut client = Client::start(&sandbox, json!({}));
    client.until_shown(harbour::SPEC, &["0 missing-criteria"]);
    sandbox.write("specls.toml", "[roles]\nnotes = ['specs/**']");
    client.until_shown(harbour::SPEC, &[]);
}
