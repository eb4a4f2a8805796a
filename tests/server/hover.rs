use serde_json::json;

use crate::support::harbour::{self, STORY, TIDES, story};
use crate::support::plugins::{self, SUMMARY};
use crate::support::{Client, Sandbox};

fn hover(sandbox: &Sandbox, path: &str, text: &str, line: u32, column: u32) -> String {
    let able = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    let mut client = Client::start(sandbox, able);
    client.visit(path, text);
    let found = client.request("textDocument/hover", client.at(path, line, column));
    found["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_skill_has_its_description_place_and_size() {
    assert_eq!(
        hover(&harbour::project(), STORY, &story("tides"), 8, 3),
        format!("**tides**\n\nAll about tides.\n\n{TIDES}, about 20 tokens")
    );
}

#[test]
fn a_requirement_has_its_title_status_and_criteria() {
    let text = hover(&harbour::project(), STORY, &story("tides"), 2, 17);
    for part in ["**REQ-001: Book a berth**", "Status: Draft", "- A booking holds the berth"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn detected_domains_show_what_each_stage_gets_and_drops() {
    let summary = "---\ndetected_domains: [deck, hull, engine]\n---\n";
    let text = hover(&plugins::project(), SUMMARY, summary, 1, 3);
    assert!(
        text.contains("safety, varnish, welding; diesel is dropped (over the cap of 2)"),
        "{text}"
    );
}

#[test]
fn text_from_files_stays_text() {
    let sandbox = harbour::project();
    let description =
        r#""[run](command:x) ![i](a.png) <img src=a> https://a.invalid $(zap) \e[2J""#;
    sandbox.write(TIDES, format!("---\nname: tides\ndescription: {description}\n---\n"));
    let text = hover(&sandbox, STORY, &story("tides"), 8, 3);
    let escaped =
        r"\[run\](command:x) !\[i\](a.png) \<img src=a\> https\://a.invalid \$(zap)  \[2J";
    assert!(text.contains(escaped), "{text}");
}

#[cfg(unix)]
#[test]
fn no_path_and_no_symlink_shows_an_unrelated_file() {
    let sandbox = harbour::project();
    sandbox.write("../home/diary.md", "---\nname: diary\ndescription: PRIVATE\n---\n# PRIVATE\n");
    let diary = sandbox.home.join("diary.md");
    sandbox.remove(TIDES);
    std::os::unix::fs::symlink(&diary, sandbox.root.join(TIDES)).unwrap();
    for path in ["tides", TIDES, "~/diary.md", "../home/diary.md", diary.to_str().unwrap()] {
        assert!(!hover(&sandbox, STORY, &story(path), 8, 4).contains("PRIVATE"), "{path}");
    }
    assert!(!sandbox.run(&["list", "skills"]).stdout.contains("PRIVATE"));
}
