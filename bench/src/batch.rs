//! Times whole commands.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const SPECLS: &[&str] = &["specls", "check"];

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// Of all threads. Unlike the time, it hardly depends on what else the machine is doing.
    pub cpu: Duration,
    /// The peak, in bytes.
    pub memory: u64,
}

/// The median cost of each command. They take turns, so that a busy moment hits them alike, and
/// the first turn only warms the disk's cache.
pub fn measure(folder: &Path, commands: &[&[&str]], turns: usize) -> Result<Vec<Cost>> {
    let mut all = vec![Vec::new(); commands.len()];
    for turn in 0..=turns {
        for (command, costs) in commands.iter().zip(&mut all) {
            costs.extend(Some(once(folder, command)?).filter(|_| turn > 0));
        }
    }
    all.iter_mut().for_each(|costs| costs.sort_by_key(|cost| cost.time));
    Ok(all.iter().map(|costs| costs[turns / 2]).collect())
}

/// A command that has not seen what it is measured on would be quick for the wrong reason.
pub fn must_show(folder: &Path, words: &[&str], wanted: &str) -> Result<()> {
    let output = command(folder, words)?.output()?;
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    let last = printed.lines().last().unwrap_or_default();
    ensure!(printed.contains(wanted), "`{}` printed no `{wanted}`, but: {last}", words.join(" "));
    Ok(())
}

/// As in a shell, the words may end with `<` and a file.
fn command(folder: &Path, words: &[&str]) -> Result<Command> {
    let mut command = Command::new(words[0]);
    match words {
        [_, args @ .., "<", input] => command.args(args).stdin(File::open(folder.join(input))?),
        _ => command.args(&words[1..]),
    };
    command.current_dir(folder);
    Ok(command)
}

pub fn once(folder: &Path, words: &[&str]) -> Result<Cost> {
    let mut command = command(folder, words)?;
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let started = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot run {}", words[0]))?.wait4()?;
    let time = started.elapsed();
    // Each of them exits with 1 for findings. Anything else has not done the work.
    ensure!(matches!(ended.status.code(), Some(0 | 1)), "{}: {}", words.join(" "), ended.status);
    Ok(Cost { time, cpu: ended.rusage.utime + ended.rusage.stime, memory: ended.rusage.maxrss })
}
