//! A long day, and an idle one, as Linux accounts for them.

#![cfg(target_os = "linux")]

use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::support::Client;
use crate::support::harbour::{self, SPEC, SPEC_TEXT, STORY, story};

fn number_in(status: &str, key: &str) -> u64 {
    let line = status.lines().find_map(|line| line.strip_prefix(key));
    line.map_or(0, |line| line.split_whitespace().next().unwrap().parse().unwrap())
}

#[test]
fn a_hundred_thousand_edits_leave_memory_flat() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("s000000"));
    client
        .visit(SPEC, &format!("{SPEC_TEXT}\n### REQ-900000: Pay\nAcceptance: it costs 3 euros\n"));
    // Each edit makes a name or an id that was never seen before.
    let mut heap_after = |versions: std::ops::RangeInclusive<i32>| {
        for version in versions {
            match version % 2 {
                0 => client.edit(STORY, version, [8, 3, 8, 9], &format!("{version:06}")),
                _ => client.edit(SPEC, version, [8, 9, 8, 14], &format!("{version:05}")),
            }
            if version % 50 == 0 {
                assert_eq!(client.shown_at(STORY, version), ["8 unresolved-skill"]);
                client.log.clear();
            }
        }
        let status = fs::read_to_string(format!("/proc/{}/status", client.child.id())).unwrap();
        number_in(&status, "RssAnon:")
    };
    let (early, late) = (heap_after(1..=10_000), heap_after(10_001..=100_000));
    eprintln!("{early} kB after 10,000 edits, {late} kB after 100,000");
    // 12 bytes lost with each edit would show.
    assert!(early > 0 && late < early + 1_024, "{early} kB grew to {late} kB");
}

#[test]
fn an_idle_server_never_wakes() {
    let sandbox = harbour::project();
    let mut client = Client::start(&sandbox, json!({}));
    client.visit(STORY, &story("tids"));
    let switches = || -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", client.child.id())).unwrap().flatten();
        let statuses = threads.filter_map(|it| fs::read_to_string(it.path().join("status")).ok());
        let is_busy = |status: &str| !status.contains("State:\tS");
        statuses
            .map(
                |it| {
                    if is_busy(&it) { u64::MAX } else { number_in(&it, "voluntary_ctxt_switches:") }
                },
            )
            .fold(0, u64::saturating_add)
    };
    // It settles sooner or later; a server that polls or spins never does.
    let is_asleep = |_| {
        let before = switches();
        std::thread::sleep(Duration::from_millis(1_100));
        before < u64::MAX && switches() == before
    };
    assert!((0..60).any(is_asleep));
}
