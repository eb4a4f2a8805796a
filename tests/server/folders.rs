//! No workspace folder, several, nested ones, and the home folder.

use serde_json::{Value, json};

use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, skill, story};
use crate::support::{Client, Sandbox, uri_of};

const UNRESOLVED: &[&str] = &["8 unresolved-skill"];

fn start(sandbox: &Sandbox, mut params: Value) -> Client {
    let mut client = Client::spawn(sandbox, &mut sandbox.command(&["server"]));
    params["capabilities"] = json!({});
    client.initialize(params);
    client
}

fn folder(path: &std::path::Path) -> Value {
    json!({"uri": uri_of(path), "name": "folder"})
}

#[test]
fn with_no_root_an_open_file_finds_its_project() {
    let sandbox = harbour::project();
    let mut client = start(&sandbox, json!({"rootUri": null}));
    assert!(client.visit(STORY, &story("tides")).is_empty());
    client.edit(STORY, 1, [8, 2, 8, 3], "");
    assert_eq!(client.shown_at(STORY, 1), UNRESOLVED);
    client.close(STORY);
    client.until_shown(STORY, &[]);
}

#[test]
fn an_old_client_names_its_root_by_path() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("gone"));
    start(&sandbox, json!({"rootPath": sandbox.root})).until_shown(STORY, UNRESOLVED);
}

#[test]
fn each_folder_is_a_project_and_folders_come_and_go() {
    let (first, second) = (harbour::project(), Sandbox::new(&[(STORY, &story("tides"))]));
    first.write("stories/a.md", story("gone"));
    let other = uri_of(&second.root.join(STORY));
    let marks = |client: &Client| client.diagnostics.get(&other).map(Vec::len);
    let folders = [folder(&first.root), folder(&second.root)];
    let mut client = start(&first, json!({"workspaceFolders": folders}));
    client.until_shown("stories/a.md", UNRESOLVED);
    client.until(|client| marks(client) == Some(1));
    let method = "workspace/didChangeWorkspaceFolders";
    client.notify(method, json!({"event": {"added": [], "removed": [folders[1]]}}));
    client.until(|client| marks(client) == Some(0));
    client.notify(method, json!({"event": {"added": [folders[1]], "removed": []}}));
    client.until(|client| marks(client) == Some(1));
    assert!(client.shown(STORY).is_empty());
}

#[test]
fn a_subfolder_sees_the_skills_of_its_repository() {
    let sandbox = harbour::project();
    sandbox.write("backlog/a.md", story("gone"));
    sandbox.write("stories/z.md", story("gone"));
    let folders = [folder(&sandbox.root.join("stories"))];
    let mut client = start(&sandbox, json!({"workspaceFolders": folders}));
    client.until_shown("stories/z.md", UNRESOLVED);
    assert_eq!(client.diagnostics.len(), 1);
}

#[test]
fn a_folder_that_gets_settings_of_its_own_leaves_the_project() {
    let sandbox = harbour::project();
    sandbox.write("requirements.md", SPEC_TEXT.replace("001", "002"));
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(SPEC, SPEC_TEXT);
    sandbox.write("specs/specls.toml", "");
    client.until_shown(STORY, &["2 unresolved-id"]);
    sandbox.remove("specs/specls.toml");
    client.until_shown(STORY, &[]);
}

#[test]
fn the_home_folder_is_not_searched_but_a_project_in_it_works() {
    let sandbox = Sandbox::new(&[
        ("../home/archive/old.md", &story("gone")),
        ("../home/z.md", &story("gone")),
        ("../home/work/.claude/skills/tides/SKILL.md", &skill("tides")),
    ]);
    let mut client = start(&sandbox, json!({"workspaceFolders": [folder(&sandbox.home)]}));
    client.root_uri = uri_of(&sandbox.home);
    assert!(client.visit("work/stories/a.md", &story("tides")).is_empty());
    assert_eq!(client.visit("z.md", &story("gone")), UNRESOLVED);
    let overview = client.request("specls/overview", json!({}));
    assert!(!overview.to_string().contains("archive") && client.shown("archive/old.md").is_empty());
}

#[test]
fn a_root_that_does_not_exist_does_no_harm() {
    let sandbox = harbour::project();
    let folders = [folder(&sandbox.home.join("gone"))];
    let mut client = start(&sandbox, json!({"workspaceFolders": folders}));
    assert_eq!(client.visit(STORY, &story("gone")), UNRESOLVED);
}

#[cfg(unix)]
#[test]
fn a_root_behind_a_symlink_keeps_its_spelling() {
    let sandbox = harbour::project();
    let link = sandbox.home.join("link");
    std::os::unix::fs::symlink(&sandbox.root, &link).unwrap();
    let mut client = start(&sandbox, json!({"workspaceFolders": [folder(&link)]}));
    client.root_uri = uri_of(&link);
    assert_eq!(client.visit(STORY, &story("buoys")), UNRESOLVED);
    sandbox.write(".claude/skills/buoys/SKILL.md", skill("buoys"));
    client.until_shown(STORY, &[]);
    let found = client.request("textDocument/definition", client.at(STORY, 8, 3));
    assert_eq!(found["uri"], client.uri(".claude/skills/buoys/SKILL.md"));
}

#[test]
fn nothing_is_unresolved_before_the_first_scan_ends() {
    let sandbox = harbour::project();
    (0..300).for_each(|nth| sandbox.write(&format!("notes/{nth}.md"), "# Note\n"));
    let mut client = Client::start(&sandbox, json!({}));
    assert!(client.visit(STORY, &story("tides")).is_empty());
}
