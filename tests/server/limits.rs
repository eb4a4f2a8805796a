//! Text at and past the limits, in an open buffer.

use serde_json::json;

use crate::support::Client;
use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, story};

#[test]
fn a_buffer_past_16_mib_is_refused_until_it_shrinks() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let text = story("tids") + &format!("{:>1023}\n", "x").repeat(16 << 10);
    assert_eq!(client.visit(STORY, &text), ["0 unreadable-file"]);
    assert!(client.visit(SPEC, SPEC_TEXT).is_empty());
    client.edit(STORY, 1, [9, 0, u32::MAX, 0], "");
    assert_eq!(client.shown_at(STORY, 1), ["8 unresolved-skill"]);
}

/// A stack overflow would end the process, and a client may refuse JSON that nests deeply.
#[test]
fn no_nesting_overflows_the_stack() {
    let sandbox = harbour::project();
    let able = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let mut client = Client::start(&sandbox, json!({"textDocument": able}));
    let item = |nth: usize| format!("{}- **REQ-{nth}**: Moor\n", "  ".repeat(nth));
    for (path, text) in [
        (SPEC, "> - ".repeat(50_000) + "REQ-001: Moor"),
        (SPEC, (0..300).map(item).collect()),
        (harbour::TIDES, format!("---\nskills: {}", "[".repeat(100_000))),
        ("config/a.yaml", format!("dev_skills:\n  {}", "- ".repeat(100_000))),
    ] {
        client.visit(path, &text);
        for method in ["completion", "hover", "documentSymbol", "codeLens", "semanticTokens/full"] {
            let at = client.at(path, text.lines().count() as u32 - 1, u32::MAX);
            let response = client.call(&format!("textDocument/{method}"), at);
            assert!(response.get("result").is_some(), "{method}: {response}");
        }
    }
}

/// The project doubles until it takes long enough, so the machine's speed does not matter.
#[test]
fn a_long_scan_holds_up_no_request() {
    let sandbox = harbour::project();
    for doubling in 0..12 {
        harbour::double(&sandbox, doubling);
        let mut command = sandbox.command(&["server"]);
        let mut client = Client::spawn(&sandbox, command.env("RAYON_NUM_THREADS", "1"));
        client.initialize(json!({"rootUri": client.root_uri}));
        client.open(SPEC, SPEC_TEXT);
        let symbols = client.request("textDocument/documentSymbol", client.document(SPEC));
        assert_eq!(symbols[0]["name"], "REQ-001: Book a berth");
        let mut params = client.at(SPEC, 2, 5);
        params["newName"] = json!("REQ-7000");
        if client.call("textDocument/rename", params).to_string().contains("still being read") {
            return;
        }
    }
    panic!("each answer waited for the scan");
}
