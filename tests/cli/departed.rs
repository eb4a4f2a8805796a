//! What git knows of skills that are gone.

use std::fs;

use serde_json::json;

use crate::support::harbour::skill;
use crate::support::{Client, Run, Sandbox};

const OLD: &str = ".claude/skills/high-tide-times";
const GUIDE: &str = "# Harbour\n\nBerths come from high-tide-times.\n\nRun `/high-tide-times` daily.\n\nIt was formerly `high-tide-times`.\n";

fn tides(name: &str) -> String {
    skill(name) + &"Read the gauge at the pier, and write the height down.\n".repeat(4)
}

fn harbour() -> Sandbox {
    let sandbox =
        Sandbox::new(&[("CLAUDE.md", GUIDE), (".claude/skills/buoys/SKILL.md", &skill("buoys"))]);
    sandbox.write(&format!("{OLD}/SKILL.md"), tides("high-tide-times"));
    sandbox.git(&["init", "-q"]);
    commit(&sandbox);
    sandbox
}

fn commit(sandbox: &Sandbox) -> String {
    sandbox.git(&["add", "-A"]);
    sandbox.git(&["commit", "-qm", "Change"]);
    sandbox.git(&["rev-parse", "--short", "HEAD"])
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::remove_dir_all(sandbox.root.join(".claude/skills").join(from)).unwrap();
    sandbox.write(&format!(".claude/skills/{to}/SKILL.md"), tides(to));
}

#[test]
fn a_rename_is_followed_to_todays_name_and_fixed() {
    let sandbox = harbour();
    rename(&sandbox, "high-tide-times", "tides");
    sandbox.run(&["check"]).assert_prints(&["`high-tide-times` was renamed to `tides`\n"]);
    commit(&sandbox);
    rename(&sandbox, "tides", "tide-table");
    let hash = commit(&sandbox);
    sandbox.run(&["check"]).assert_prints(&[&format!("was renamed to `tide-table` in {hash}")]);
    assert_eq!(sandbox.run(&["check", "--fix"]).status, 0);
    assert_eq!(sandbox.read("CLAUDE.md"), GUIDE.replacen("high-tide-times", "tide-table", 2));
}

#[test]
#[cfg(unix)]
fn renames_in_a_row_are_followed_however_many() {
    let sandbox = harbour();
    let mut name = "high-tide-times".to_owned();
    for next in (1..=40).map(|nth| format!("tides-{nth}")) {
        rename(&sandbox, &std::mem::replace(&mut name, next.clone()), &next);
        commit(&sandbox);
    }
    sandbox.run(&["check"]).assert_prints(&["`high-tide-times` was renamed to `tides-40`"]);
}

#[test]
fn a_deletion_is_named_and_without_its_history_nothing_is() {
    let sandbox = harbour();
    fs::remove_dir_all(sandbox.root.join(OLD)).unwrap();
    let hash = commit(&sandbox);
    assert_eq!(
        sandbox.findings_in_brief(),
        ["CLAUDE.md:3 unresolved-skill", "CLAUDE.md:5 unresolved-skill"]
    );
    sandbox.run(&["check"]).assert_prints(&[&format!("was deleted in {hash}")]);
    let without_git = Run::of(sandbox.command(&["check"]).env("PATH", &sandbox.home), "");
    assert_eq!(without_git.status, 0);
    // So git leaves a shallow clone.
    sandbox.write(".git/shallow", sandbox.git(&["rev-parse", "HEAD"]) + "\n");
    assert_eq!(sandbox.findings_in_brief(), [""; 0]);
}

#[test]
fn a_skill_that_is_deleted_while_the_server_runs_counts_without_git() {
    let sandbox = Sandbox::new(&[
        ("CLAUDE.md", GUIDE),
        (&format!("{OLD}/SKILL.md"), &skill("high-tide-times")),
    ]);
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.visit("CLAUDE.md", GUIDE), [""; 0]);
    fs::remove_dir_all(sandbox.root.join(OLD)).unwrap();
    client.until_shown("CLAUDE.md", &["2 unresolved-skill", "4 unresolved-skill"]);
}

#[cfg(unix)]
#[test]
fn the_repositorys_own_programs_are_not_run() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = harbour();
    rename(&sandbox, "high-tide-times", "tides");
    commit(&sandbox);
    sandbox.write(".claude/skills/buoys/SKILL.md", tides("buoys"));
    sandbox.write("trap", format!("#!/bin/sh\n: > '{}/ran'\n", sandbox.home.display()));
    let trap = sandbox.root.join("trap");
    fs::set_permissions(&trap, fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.write(".gitattributes", "* filter=a diff=a\n");
    for key in [
        "core.fsmonitor",
        "core.pager",
        "filter.a.clean",
        "diff.a.textconv",
        "diff.external",
        "gpg.program",
    ] {
        sandbox.git(&["config", key, trap.to_str().unwrap()]);
    }
    sandbox.git(&["config", "log.showSignature", "true"]);
    sandbox.run(&["check"]).assert_prints(&["was renamed to `tides`"]);
    assert!(!sandbox.home.join("ran").exists());
}

#[test]
fn a_byte_order_mark_is_a_fault_only_where_an_agent_trips_on_it() {
    let text = format!("\u{feff}{}", skill("buoys"));
    let sandbox = Sandbox::new(&[
        (".claude/skills/buoys/SKILL.md", &text),
        (".agents/skills/buoys/SKILL.md", &text),
    ]);
    assert_eq!(sandbox.findings_in_brief(), [".agents/skills/buoys/SKILL.md:1 invalid-skill"]);
}

#[test]
fn an_old_name_that_lives_on_is_no_failure_and_is_not_fixed() {
    let sandbox = harbour();
    sandbox.write(".claude/commands/sound-depth.md", "Sound the depth.\n");
    sandbox.write(".claude/skills/chart-tool/SKILL.md", skill("chart-tool"));
    commit(&sandbox);
    rename(&sandbox, "high-tide-times", "port-high-tide-times");
    sandbox.git(&["rm", "-rq", ".claude/commands", ".claude/skills/chart-tool"]);
    let guide =
        "Save to `high-tide-times/{day}.csv`, as high-tide-times does. Draw with `chart-tool`.\n";
    sandbox.write("CLAUDE.md", guide);
    sandbox.write(
        "docs/storm.md",
        "---\ndate: 2026-03-04\n---\nThe skill `/high-tide-times` failed.\n",
    );
    sandbox.write("kit/.claude-plugin/plugin.json", "{}");
    sandbox.write("kit/README.md", "This skill gives your project `/sound-depth`.\n");
    commit(&sandbox);
    assert_eq!(sandbox.findings_in_brief(), ["CLAUDE.md:1 unresolved-skill"; 2]);
    assert_eq!(sandbox.run(&["check", "--strict", "--fix"]).status, 0);
    assert_eq!(sandbox.read("CLAUDE.md"), guide);
}
