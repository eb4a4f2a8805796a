use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use specls_analysis::Severity;

use super::{baseline, check};
use crate::Status;
use crate::failure::Failure;
use crate::output::{self, count};
use crate::workspace;

/// An event holds the whole text that was written, twice over.
const MAX_EVENT_BYTES: u64 = 64 << 20;
/// An agent is shown no more than 10,000 characters, with the JSON around them.
const MAX_ANSWER_BYTES: usize = 9_000;

/// Tell a coding agent of the faults in the file that it has just edited
#[derive(clap::Args)]
#[command(after_help = "\
Reads the edit event from standard input. It prints nothing for a clean or unrelated file, and
always exits with 0.

Example:
  echo '{\"tool_input\": {\"file_path\": \"stories/renew.md\"}}' | specls hook")]
pub struct Args {}

/// Its own failure never blocks the agent.
pub fn run(_: &Args) -> Status {
    if let Ok(Err(failure)) = std::panic::catch_unwind(answer) {
        output::say("specls hook", &failure.message);
    }
    Status::Passed
}

fn answer() -> Result<(), Failure> {
    let event: Value = serde_json::from_reader(std::io::stdin().lock().take(MAX_EVENT_BYTES))
        .map_err(|error| Failure::parameter(format!("the event is not JSON: {error}"), ""))?;
    let Some(typed) = event["tool_input"]["file_path"].as_str() else { return Ok(()) };
    let folder = event["cwd"]
        .as_str()
        .map_or_else(workspace::current_folder, |it| workspace::existing(Path::new(it)))?;
    let file: PathBuf = folder.join(typed);
    if !specls_analysis::is_document(&specls_project::slashed(&file)) || !file.is_file() {
        return Ok(());
    }
    let mut selections = workspace::open_from(&[file], &folder)?;
    baseline::load(&mut selections, None)?;
    let mut findings = check::report(&selections).findings;
    findings.retain(|it| it.finding.severity != Severity::Info);
    if findings.is_empty() {
        return Ok(());
    }
    findings.sort_by_key(|it| it.finding.severity);
    let mut text = format!(
        "specls found {} in the file that you just edited:\n",
        count(findings.len(), "fault")
    );
    for (shown, finding) in findings.iter().enumerate() {
        if json!(text.clone() + &finding.to_line()).to_string().len() > MAX_ANSWER_BYTES {
            text += &format!(
                "and {} more; `specls check` on the file lists them all\n",
                findings.len() - shown
            );
            break;
        }
        text += &finding.to_line();
    }
    let name = event["hook_event_name"].as_str().unwrap_or("PostToolUse");
    output::print_json(
        &json!({"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}),
    );
    Ok(())
}
