//! Nothing that a client sends ends the server.

use serde_json::{Value, json};

use crate::support::Client;
use crate::support::harbour::{self, STORY, story};

fn frame(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[track_caller]
fn assert_alive(client: &mut Client) {
    assert!(client.request("textDocument/hover", client.at(STORY, 8, 3)).is_object());
}

#[test]
fn a_malformed_frame_gets_an_error_and_the_server_goes_on() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    for (bad, code) in [
        (frame("{not json"), -32700),
        (frame(""), -32700),
        (frame(&"[".repeat(100_000)), -32700),
        ("Content-Length: many\r\n\r\n{}".to_owned(), -32700),
        ("Content-Type: text\r\n\r\n{}".to_owned(), -32700),
        ("Content-Length: 2\r\n\r\n{\"a\": 1}".to_owned(), -32700),
        ("Content-Length: 999999999999\r\n\r\n".to_owned(), -32700),
        (frame("[]"), -32600),
        (frame("7"), -32600),
        (frame(r#"{"jsonrpc": "2.0", "id": 90, "method": 5}"#), -32600),
        (frame(r#"{"jsonrpc": "2.0", "id": 91, "method": "no/such"}"#), -32601),
        (frame(r#"{"jsonrpc": "2.0", "id": 92, "method": "$/such"}"#), -32601),
        (
            frame(r#"{"jsonrpc": "2.0", "id": 93, "method": "textDocument/hover", "params": {}}"#),
            -32602,
        ),
    ] {
        client.write(bad.as_bytes());
        let response = client.wait_for(|it| it.get("error").is_some());
        assert_eq!(response["error"]["code"], code, "{:.80}", bad);
        assert_alive(&mut client);
    }
}

#[test]
fn a_message_past_the_limit_is_refused_and_skipped() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    client.write(frame(&" ".repeat((64 << 20) + 1)).as_bytes());
    let response = client.wait_for(|it| it.get("error").is_some());
    assert!(response["error"]["message"].as_str().unwrap().contains("64 MiB"));
    assert_alive(&mut client);
}

#[test]
fn messages_about_nothing_are_passed_over() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    client.send(&json!({"jsonrpc": "2.0", "id": 4711, "result": null}));
    client.send(&json!({"jsonrpc": "2.0", "id": null, "error": {"code": 1, "message": "?"}}));
    client.notify("$/cancelRequest", json!({"id": 4711}));
    client.notify("no/such", json!([]));
    client.notify("textDocument/didOpen", json!({"textDocument": 1}));
    client.edit("never-opened.md", 1, [0, 0, 0, 0], "x");
    client.save("never-opened.md");
    client.close("never-opened.md");
    assert_alive(&mut client);
    assert!(client.log.iter().all(|it| it.get("error").is_none()));
}

#[test]
fn a_frame_may_come_byte_by_byte() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let body = r#"{"jsonrpc": "2.0", "id": "Größe", "method": "shutdown"}"#;
    frame(body).bytes().for_each(|byte| client.write(&[byte]));
    assert_eq!(client.wait_for(|it| it["id"] == "Größe").get("result"), Some(&Value::Null));
}

#[test]
fn half_a_surrogate_pair_keeps_its_width() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let item = json!({"uri": client.uri(STORY), "languageId": "", "version": 0, "text": story("tides (HALF), gone")});
    let open = json!({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}});
    client.write(frame(&open.to_string().replace("HALF", r"\ud83d")).as_bytes());
    client.edit(STORY, 1, [8, 2, 8, 13], "");
    let found = client.published(STORY, 1);
    assert!(found[0]["message"].as_str().unwrap().contains("`gone`"), "{found:?}");
}

#[test]
fn a_document_needs_neither_language_nor_version() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let item = json!({"uri": client.uri(STORY), "text": story("tids")});
    client.notify("textDocument/didOpen", json!({"textDocument": item}));
    client.until_shown(STORY, &["8 unresolved-skill"]);
    let document = json!({"uri": client.uri(STORY), "version": null});
    let params = json!({"textDocument": document, "contentChanges": [{"text": story("tides")}]});
    client.notify("textDocument/didChange", params);
    client.until_shown(STORY, &[]);
}

#[test]
fn a_cancelled_request_gets_one_answer() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    // The long document keeps the engine busy while the cancellations arrive.
    client.open("specs/long.md", &harbour::SPEC_TEXT.repeat(1_000));
    let pair = |id: u32| {
        let request = json!({"jsonrpc": "2.0", "id": id, "method": "workspace/symbol", "params": {"query": "none"}});
        let cancel = json!({"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": id}});
        frame(&request.to_string()) + &frame(&cancel.to_string())
    };
    client.write((100..200).map(pair).collect::<String>().as_bytes());
    let answers = |client: &Client| -> Vec<Value> {
        client.log.iter().filter(|it| it["id"].as_u64() >= Some(100)).cloned().collect()
    };
    client.until(|client| answers(client).len() >= 100);
    assert_alive(&mut client);
    assert_eq!(answers(&client).len(), 100);
    assert!(answers(&client).iter().any(|it| it["error"]["code"] == -32800));
}
