//! `specls.toml` on the command line.

use crate::support::harbour::{self, STORY, skill, story};

#[test]
fn a_broken_file_stops_each_command_and_names_the_fault() {
    let sandbox = harbour::project();
    for (text, cause) in [
        ("\nexclued = []", "specls.toml:2: unknown key `exclued`; did you mean `exclude`?"),
        ("exclude = [", "specls.toml:1: "),
        ("exclude = 7", "in `exclude = 7`"),
        ("rules.placeholder = 'loud'", "`loud`"),
        ("rules.unresolved-skil = 'off'", "did you mean `unresolved-skill`?"),
        ("\0\u{1}\u{2}\0", "specls.toml: it is not text"),
    ] {
        sandbox.write("specls.toml", text);
        for args in [&["check"][..], &["list", "skills"], &["gate"], &["resolve", STORY]] {
            let run = sandbox.run(args);
            run.assert_says(2, cause);
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn an_envelope_carries_the_fault_too() {
    let sandbox = harbour::project();
    sandbox.write("specls.toml", "exclued = []");
    let answer = sandbox.run(&["gate", "--format", "json"]).json();
    assert_eq!(answer["status"], "error");
    assert!(answer["error_message"].as_str().unwrap().contains("`exclued`"));
}

#[test]
fn each_way_to_settle_a_finding_works() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("buoys"));
    sandbox.write("../shared/buoys/SKILL.md", skill("buoys"));
    assert_eq!(sandbox.findings_in_brief(), [format!("{STORY}:9 unresolved-skill")]);
    for text in [
        "exclude = ['stories']",
        "skill-folders = ['../shared']",
        "[rules]\nunresolved-skill = 'off'",
    ] {
        sandbox.write("specls.toml", text);
        assert_eq!(sandbox.findings_in_brief(), [""; 0], "{text}");
    }
}
