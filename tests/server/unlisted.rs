//! Changes on disk outside what a scan lists.

use std::fs;

use serde_json::json;

use crate::support::Client;
use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, TIDES, skill, story};

#[test]
fn a_links_target_comes_and_goes_in_an_ignored_folder() {
    let sandbox = harbour::project();
    sandbox.write(".gitignore", "build/\n");
    sandbox.write("build/other.txt", "");
    sandbox.write(SPEC, format!("{SPEC_TEXT}\nSee [the chart](../build/charts/berths.md).\n"));
    let mut client = Client::start(&sandbox, json!({}));
    for gone in ["build/charts", "build"] {
        client.until_shown(SPEC, &["8 broken-link"]);
        sandbox.write("build/charts/berths.md", "");
        client.until_shown(SPEC, &[]);
        sandbox.remove(gone);
    }
}

#[test]
fn a_baseline_of_any_name_is_edited_in_place() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("buoys"));
    sandbox.write(".gitignore", "ci/\n");
    sandbox.write("ci/known.txt", "");
    assert_eq!(sandbox.run(&["check", "--write-baseline", "full.txt"]).status, 0);
    let full = sandbox.read("full.txt");
    let empty: String =
        full.lines().filter(|it| !it.contains("buoys")).flat_map(|it| [it, "\n"]).collect();
    sandbox.write("ci/known.txt", &empty);
    sandbox.write("specls.toml", "baseline = 'ci/known.txt'");
    let mut client = Client::start(&sandbox, json!({}));
    for _ in 0..2 {
        client.until_shown(STORY, &["8 unresolved-skill"]);
        sandbox.write("ci/known.txt", &full);
        client.until_shown(STORY, &[]);
        sandbox.write("ci/known.txt", &empty);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows does not delete the folder that a program runs in")]
fn a_root_is_deleted_and_made_again() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("buoys"));
    let mut client = Client::start(&sandbox, json!({}));
    for _ in 0..2 {
        client.until_shown(STORY, &["8 unresolved-skill"]);
        fs::remove_dir_all(&sandbox.root).unwrap();
        client.until_shown(STORY, &[]);
        for (path, text) in
            [(TIDES, skill("tides")), (SPEC, SPEC_TEXT.into()), (STORY, story("buoys"))]
        {
            sandbox.write(path, text);
        }
    }
}

#[test]
fn a_build_starts_no_scan() {
    let sandbox = harbour::project();
    sandbox.write("src/a.c", "");
    let mut client = Client::start(&sandbox, json!({"experimental": {"speclsOverview": true}}));
    client.first("specls/didAnalyze");
    for nth in 0..5 {
        sandbox.write(&format!("src/{nth}.o"), "");
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    client.request("workspace/symbol", json!({"query": "none"}));
    assert_eq!(client.count("specls/didAnalyze"), 1);
}
