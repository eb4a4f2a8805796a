//! Changes on disk reach the findings, for a client that watches no files.

use serde_json::json;

use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, TIDES, skill, story};
use crate::support::{Client, Sandbox};

const UNRESOLVED: &[&str] = &["8 unresolved-skill"];

#[test]
fn a_skill_is_created_broken_deleted_and_created_again() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.visit(STORY, &story("buoys")), UNRESOLVED);
    let file = ".claude/skills/buoys/SKILL.md";
    for _ in 0..2 {
        sandbox.write(file, skill("buoys"));
        client.until_shown(STORY, &[]);
        sandbox.write(file, skill("boyus"));
        client.until_shown(file, &["1 invalid-skill"]);
        sandbox.remove(".claude/skills/buoys");
        client.until_shown(STORY, UNRESOLVED);
        client.until_shown(file, &[]);
    }
}

#[test]
fn unopened_files_follow_a_moved_folder() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("buoys"));
    let mut client = Client::start(&sandbox, json!({}));
    client.until_shown(STORY, UNRESOLVED);
    sandbox.rename("stories", "backlog");
    client.until_shown("backlog/moor.md", UNRESOLVED);
    client.until_shown(STORY, &[]);
    sandbox.write("backlog/moor.md", story("knots"));
    client.until_shown("backlog/moor.md", &[]);
}

#[test]
fn an_unsaved_edit_reaches_unopened_files() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(SPEC, SPEC_TEXT);
    client.edit(SPEC, 1, [2, 10, 2, 11], "2");
    client.until_shown(STORY, &["2 unresolved-id"]);
    client.close(SPEC);
    client.until_shown(STORY, &[]);
}

#[test]
fn only_findings_that_changed_are_sent_again() {
    let sandbox = harbour::project();
    sandbox.write("stories/a.md", story("gone"));
    sandbox.write("stories/z.md", story("buoys"));
    let mut client = Client::start(&sandbox, json!({}));
    client.until_shown("stories/z.md", UNRESOLVED);
    sandbox.write(".claude/skills/buoys/SKILL.md", skill("buoys"));
    client.until_shown("stories/z.md", &[]);
    let sent =
        |path| client.log.iter().filter(|it| it["params"]["uri"] == client.uri(path)).count();
    assert_eq!((sent("stories/a.md"), sent(STORY)), (1, 0));
}

#[test]
fn a_skill_in_the_home_folder_is_noticed() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.visit(STORY, &story("buoys")), UNRESOLVED);
    sandbox.write("../home/.claude/skills/buoys/SKILL.md", skill("buoys"));
    client.until_shown(STORY, &["8 personal-skill"]);
}

#[test]
fn an_open_skill_that_is_deleted_is_gone_and_comes_back_with_its_buffer() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.visit(TIDES, &skill("tidal")), ["1 invalid-skill"]);
    sandbox.remove(TIDES);
    client.until_shown(STORY, UNRESOLVED);
    sandbox.write(TIDES, skill("tides"));
    client.until_shown(STORY, &[]);
    client.until_shown(TIDES, &["1 invalid-skill"]);
}

#[test]
fn a_changed_gitignore_applies() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("gone"));
    let mut client = Client::start(&sandbox, json!({}));
    client.until_shown(STORY, UNRESOLVED);
    sandbox.write(".gitignore", "stories/\n");
    client.until_shown(STORY, &[]);
}

#[test]
fn a_branch_switch_changes_thousands_of_files() {
    let sandbox = harbour::project();
    let switch = |name: &str| {
        let text = format!("## Relevant Skills\n- {name}\n");
        (0..2_000).for_each(|nth| sandbox.write(&format!("notes/{}/{nth}.md", nth % 40), &text));
    };
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tides"));
    let marked = |client: &Client| client.diagnostics.values().filter(|it| !it.is_empty()).count();
    switch("buoys");
    client.until(|client| marked(client) == 2_000);
    switch("knots");
    client.until(|client| marked(client) == 0);
}

#[cfg(unix)]
#[test]
fn a_folder_stays_watched_when_a_symlink_to_it_goes() {
    let sandbox = harbour::project();
    let link = sandbox.root.join(".agents/skills");
    std::fs::create_dir(sandbox.root.join(".agents")).unwrap();
    std::os::unix::fs::symlink("../.claude/skills", &link).unwrap();
    let mut client = Client::start(&sandbox, json!({}));
    assert!(client.visit(STORY, &story(".agents/skills/tides/SKILL.md")).is_empty());
    std::fs::remove_file(link).unwrap();
    client.until_shown(STORY, &["8 stale-skill-path"]);
    for (name, shown) in [("tidal", &["1 invalid-skill"][..]), ("tides", &[])].repeat(3) {
        sandbox.write(TIDES, skill(name));
        client.until_shown(TIDES, shown);
    }
}

#[cfg(unix)]
#[test]
fn a_file_opened_through_a_symlink_is_not_its_own_duplicate() {
    let sandbox = harbour::project();
    std::os::unix::fs::symlink("requirements.md", sandbox.root.join("specs/spec.md")).unwrap();
    let mut client = Client::start(&sandbox, json!({}));
    assert!(client.visit("specs/spec.md", SPEC_TEXT).is_empty());
    assert!(client.visit(SPEC, SPEC_TEXT).is_empty());
}

fn without_watches(sandbox: &Sandbox, capabilities: serde_json::Value) -> Client {
    let mut command = sandbox.command(&["server"]);
    let mut client = Client::spawn(sandbox, command.env("SPECLS_MAX_WATCHES", "0"));
    client.initialize(json!({"rootUri": client.root_uri, "capabilities": capabilities}));
    assert_eq!(client.visit(STORY, &story("buoys")), UNRESOLVED);
    client
}

#[test]
fn with_watches_exhausted_a_save_or_an_open_looks_at_the_disk() {
    let sandbox = harbour::project();
    let mut client = without_watches(&sandbox, json!({}));
    sandbox.write(".claude/skills/buoys/SKILL.md", skill("buoys"));
    client.save(STORY);
    client.until_shown(STORY, &[]);
    sandbox.remove(".claude/skills/buoys");
    client.open(SPEC, SPEC_TEXT);
    client.until_shown(STORY, UNRESOLVED);
    assert_eq!(client.count("client/registerCapability"), 0);
}

#[test]
fn with_watches_exhausted_the_client_is_asked_to_watch() {
    let sandbox = harbour::project();
    let able = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut client = without_watches(&sandbox, able);
    let asked = client.first("client/registerCapability");
    assert_eq!(asked["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    let file = ".claude/skills/buoys/SKILL.md";
    sandbox.write(file, skill("buoys"));
    let changes = json!({"changes": [{"uri": client.uri(file), "type": 1}]});
    client.notify("workspace/didChangeWatchedFiles", changes);
    client.until_shown(STORY, &[]);
}
