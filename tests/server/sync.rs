//! Open buffers: edits, positions and URIs.

use serde_json::json;

use crate::support::Client;
use crate::support::harbour::{self, STORY, story};

#[test]
fn a_reference_is_checked_as_it_is_typed() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    assert!(client.visit(STORY, &story("tides")).is_empty());
    client.edit(STORY, 1, [8, 5, 8, 6], "");
    let found = client.published(STORY, 1);
    let range = json!({"start": {"line": 8, "character": 2}, "end": {"line": 8, "character": 6}});
    assert_eq!(found.len(), 1);
    assert_eq!((&found[0]["range"], &found[0]["severity"]), (&range, &json!(1)));
    assert_eq!(found[0]["source"], "specls");
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `tides`?"));
    client.edit(STORY, 2, [8, 5, 8, 5], "e");
    assert!(client.published(STORY, 2).is_empty());
}

#[test]
fn closing_goes_back_to_the_disk() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.visit(STORY, &story("tids")), ["8 unresolved-skill"]);
    assert_eq!(client.visit("stories/unsaved.md", &story("tids")), ["8 unresolved-skill"]);
    for path in [STORY, "stories/unsaved.md"] {
        client.close(path);
        client.until_shown(path, &[]);
    }
}

#[test]
fn positions_are_in_the_first_encoding_that_the_client_offers() {
    let sandbox = harbour::project();
    for (offered, column) in [
        (json!(["utf-8", "utf-16"]), 37),
        (json!(["utf-32"]), 33),
        (json!(["ebcdic", "utf-16"]), 34),
        (json!(null), 34),
    ] {
        let mut client =
            Client::start(&sandbox, json!({"general": {"positionEncodings": offered}}));
        client.open(STORY, "**Relevant Skills:** knots (ö😀), tids\n");
        assert_eq!(client.published(STORY, 0)[0]["range"]["start"]["character"], column);
        client.edit(STORY, 1, [0, column + 3, 0, column + 3], "e");
        assert!(client.published(STORY, 1).is_empty());
    }
}

#[test]
fn lines_end_where_editors_end_them() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let text = "a\u{c}b\u{2028}c\u{85}d\r\r\n## Relevant Skills\r- tids\n";
    assert_eq!(client.visit("notes.md", text), ["3 unresolved-skill"]);
    client.edit("notes.md", 1, [3, 5, 3, 5], "e");
    assert!(client.shown_at("notes.md", 1).is_empty());
}

#[test]
fn positions_past_the_end_are_clamped() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tide"));
    client.edit(STORY, 1, [8, 500, 8, u32::MAX], "s");
    client.edit(STORY, 2, [u32::MAX, 0, 70, 9], "- gone");
    assert_eq!(client.shown_at(STORY, 2), ["9 unresolved-skill"]);
    let mut params = client.at(STORY, 8, 0);
    params["position"]["character"] = json!(9_007_199_254_740_991_u64);
    assert!(client.request("textDocument/hover", params).is_object());
}

#[test]
fn thousands_of_edits_are_applied_in_order() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let head = "### REQ-001: ";
    client.open("specs/typed.md", head);
    let title: String = (0..2_000).map(|nth| char::from(b'a' + (nth % 23) as u8)).collect();
    for (nth, letter) in title.char_indices() {
        let column = (head.len() + nth) as u32;
        client.edit("specs/typed.md", nth as i32 + 1, [0, column, 0, column], &letter.to_string());
    }
    client.published("specs/typed.md", 2_000);
    let overview = client.request("specls/overview", json!({}));
    assert!(overview["requirements"].as_array().unwrap().iter().any(|it| it["title"] == title));
}

#[test]
fn a_request_sees_the_edit_before_it() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    for (version, name) in (1..50).zip(["knots", "tides"].into_iter().cycle()) {
        client.edit(STORY, version, [8, 2, 8, 7], name);
        let found = client.request("textDocument/definition", client.at(STORY, 8, 3));
        assert_eq!(found["uri"], client.uri(&format!(".claude/skills/{name}/SKILL.md")));
    }
}

#[test]
fn findings_come_back_under_the_clients_own_spelling() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    for path in
        ["my stories/a.md", "故事/b.md", "[new]/c.md", "100%/d.md", "%c3%b6/%65.md", "c#/f?.md"]
    {
        assert_eq!(client.visit(path, &story("tids")), ["8 unresolved-skill"], "{path}");
    }
}

#[test]
fn two_spellings_of_a_file_show_its_findings_once() {
    let sandbox = harbour::project();
    sandbox.write("stories/a+b.md", story("tids"));
    let mut client = Client::start(&sandbox, json!({}));
    client.until_shown("stories/a%2Bb.md", &["8 unresolved-skill"]);
    assert_eq!(client.visit("stories/a+b.md", &story("tids")), ["8 unresolved-skill"]);
    assert!(client.shown("stories/a%2Bb.md").is_empty());
    client.edit("stories/a%2bb.md", 1, [8, 5, 8, 5], "e");
    assert!(client.shown_at("stories/a+b.md", 1).is_empty());
}

#[test]
fn a_buffer_of_another_scheme_overlays_nothing() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let old_version = client.uri(harbour::SPEC).replace("file://", "git:");
    for uri in [&old_version, "untitled:Untitled-1.md"] {
        let item =
            json!({"uri": uri, "languageId": "markdown", "version": 0, "text": story("gone")});
        client.notify("textDocument/didOpen", json!({"textDocument": item}));
    }
    assert!(client.visit(STORY, &story("tides")).is_empty());
    let found = client.request("textDocument/definition", client.at(STORY, 2, 18));
    assert_eq!(found["uri"], client.uri(harbour::SPEC));
    assert_eq!(client.diagnostics.len(), 1);
}

#[test]
fn a_file_is_classified_by_its_path_and_not_its_language() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    let agent = "---\nname: pilot\ndescription: Steers.\nskills: tids\n---\n";
    for (path, language, text) in [
        ("src/main.rs", "markdown", &*story("gone")),
        (harbour::TIDES, "skill", "---\nname: tidal\n---\n"),
        (".claude/agents/pilot.md", "chatagent", agent),
    ] {
        let item =
            json!({"uri": client.uri(path), "languageId": language, "version": 0, "text": text});
        client.notify("textDocument/didOpen", json!({"textDocument": item}));
    }
    client.until_shown(".claude/agents/pilot.md", &["3 unresolved-skill"]);
    client.until_shown(harbour::TIDES, &["1 invalid-skill"]);
    assert!(client.shown("src/main.rs").is_empty());
}
