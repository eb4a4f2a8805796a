//! `specls hook`, and the Claude Code plugin that calls it.

use serde_json::{Value, json};

use super::{MISSPELLED, SKILL, VAGUE};
use crate::support::{Run, Sandbox, repository};

fn event(sandbox: &Sandbox, path: &str) -> String {
    let event = json!({
        "hook_event_name": "PostToolUse", "tool_name": "Write", "cwd": sandbox.root,
        "tool_input": {"file_path": sandbox.root.join(path), "content": ""}, "tool_response": {},
    });
    event.to_string()
}

fn edit(sandbox: &Sandbox, path: &str) -> Run {
    Run::of(&mut sandbox.command(&["hook"]), &event(sandbox, path))
}

fn context(run: &Run) -> String {
    run.json()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
}

#[test]
fn tells_of_the_edited_file_alone() {
    let sandbox = Sandbox::new(&[SKILL, ("a.md", MISSPELLED), ("b.md", VAGUE)]);
    let run = edit(&sandbox, "a.md");
    let text = "specls found 1 fault in the file that you just edited:\n\
        a.md:3:3: error[unresolved-skill]: no skill named `loan-ruls`; did you mean `loan-rules`?\n";
    let answer =
        json!({"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": text}});
    assert_eq!((run.status, run.json()), (0, answer));
}

#[test]
fn is_silent_on_clean_unrelated_excluded_and_known_files() {
    let sandbox = Sandbox::new(&[SKILL, ("old.md", MISSPELLED)]);
    sandbox.run(&["check", "--write-baseline", "known.jsonl"]);
    sandbox.write("specls.toml", "exclude = ['vendor']\nbaseline = 'known.jsonl'");
    for path in ["vendor/a.md", "main.rs", "new.md"] {
        sandbox.write(path, MISSPELLED);
    }
    for path in [SKILL.0, "old.md", "vendor/a.md", "main.rs", "gone.md"] {
        let run = edit(&sandbox, path);
        assert_eq!((run.status, run.stdout + &run.stderr), (0, String::new()), "{path}");
    }
    assert!(context(&edit(&sandbox, "new.md")).contains("loan-ruls"));
}

#[test]
fn its_own_failure_never_blocks_the_agent() {
    let sandbox = Sandbox::new(&[("a.md", MISSPELLED), ("specls.toml", "exclud = []")]);
    for input in ["", "{", "[]", r#"{"tool_input": {"file_path": 1}}"#, &event(&sandbox, "a.md")] {
        let run = Run::of(&mut sandbox.command(&["hook"]), input);
        assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{input}");
    }
    assert!(edit(&sandbox, "a.md").stderr.contains("did you mean `exclude`?"));
}

#[test]
fn a_long_answer_has_errors_first_and_fits_what_the_agent_is_shown() {
    let text = format!("{VAGUE}{}\n{MISSPELLED}", "- Search is fast\n".repeat(500));
    let run = edit(&Sandbox::new(&[SKILL, ("a.md", &text)]), "a.md");
    let context = context(&run);
    let lines: Vec<_> = context.lines().collect();
    assert!(run.stdout.len() < 10_000);
    assert!(lines[1].contains("unresolved-skill"), "{}", lines[1]);
    let rest = format!("and {} more;", 502 - (lines.len() - 2));
    assert!(lines.last().unwrap().starts_with(&rest), "{context}");
}

#[test]
fn the_marketplace_leads_to_a_plugin_that_runs_the_hook() {
    let read = |path: &str| -> Value {
        serde_json::from_slice(&std::fs::read(repository().join(path)).unwrap()).unwrap()
    };
    let entry = &read(".claude-plugin/marketplace.json")["plugins"][0];
    let folder = entry["source"].as_str().unwrap();
    let manifest = read(&format!("{folder}/.claude-plugin/plugin.json"));
    assert_eq!(manifest["name"], entry["name"]);
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));

    let hook = &read(&format!("{folder}/hooks/hooks.json"))["hooks"]["PostToolUse"][0]["hooks"][0];
    let command = hook["command"].as_str().unwrap().strip_prefix("specls ").unwrap();
    let sandbox = Sandbox::new(&[SKILL, ("a.md", MISSPELLED)]);
    let run = Run::of(&mut sandbox.command(&[command]), &event(&sandbox, "a.md"));
    assert!(context(&run).contains("loan-ruls"));
}
