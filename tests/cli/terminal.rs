//! What differs on a terminal, which util-linux's `script` provides.

#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use crate::support::harbour::{self, STORY, story};
use crate::support::{Run, Sandbox};

fn on_terminal(sandbox: &Sandbox, args: &str) -> String {
    let script = format!("RAYON_NUM_THREADS=1 TERM=xterm script -qec 'specls {args}' /dev/null");
    Run::of(&mut sandbox.shell(&script), "").stdout
}

/// The project doubles until it takes long enough, so the machine's speed does not matter.
#[test]
fn progress_shows_after_a_second_and_is_wiped() {
    let sandbox = harbour::project();
    for doubling in 0..12 {
        harbour::double(&sandbox, doubling);
        let began = Instant::now();
        let shown = on_terminal(&sandbox, "check");
        if let Some((_, last)) = shown.rsplit_once(" files\r ") {
            assert!(began.elapsed() >= Duration::from_secs(1));
            assert!(last.trim_start().starts_with("No faults"), "{shown:?}");
            return assert_eq!(sandbox.run(&["check"]).stderr, "");
        }
    }
    panic!("no progress was shown");
}

#[test]
fn findings_have_colour_and_a_patch_has_no_control_characters() {
    let sandbox = harbour::project();
    sandbox.write(STORY, story("old/skills/tides/SKILL.md (\x1b[2J)"));
    let shown = on_terminal(&sandbox, "check");
    assert!(shown.contains("\x1b[0m") && !shown.contains("\x1b[2J"), "{shown:?}");
    let shown = on_terminal(&sandbox, "check --diff");
    assert!(shown.contains("+- .claude/skills") && !shown.contains('\x1b'), "{shown:?}");
}
