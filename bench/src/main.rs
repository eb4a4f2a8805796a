//! Measures specls beside its peers, which must all be on `PATH`. `bench/run` sees to that.

mod batch;
mod client;
mod editing;
mod floor;
mod growth;
mod projects;
mod serving;
mod shapes;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use serde_json::json;

#[derive(Parser)]
struct Args {
    /// The project to measure on, which is only read [default: a generated one]
    folder: Option<PathBuf>,
    /// Run only these parts
    #[arg(long, value_delimiter = ',', default_value = "check,editing,copies,extremes,server")]
    only: Vec<Part>,
    /// Of the last two parts, run only the cases with these words in their name
    #[arg(long, default_value = "", hide_default_value = true)]
    case: String,
    /// Run those cases at a tenth of their size, to see that they work
    #[arg(long)]
    quick: bool,
    /// Do nothing but the floor's work on the current folder
    #[arg(long, hide = true)]
    floor: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Check,
    Editing,
    Copies,
    Extremes,
    Server,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.floor {
        floor::run();
        return Ok(());
    }
    let scratch = scratch_folder()?;
    let project = scratch.path().join("project");
    match &args.folder {
        Some(folder) => projects::copy(folder, &project)
            .with_context(|| format!("cannot copy {}", folder.display()))?,
        None => projects::typical(&project)?,
    }
    // Marksman reads only a folder that is marked as a project.
    std::fs::create_dir_all(project.join(".git"))?;
    let story = projects::median_story(&project)?;
    println!("{} threads; editing {}", std::thread::available_parallelism()?, story.display());
    for part in args.only {
        match part {
            Part::Check => check(&project)?,
            Part::Editing => editing(&project, &story)?,
            Part::Copies => copies(&project, &story)?,
            Part::Extremes => growth::run(&args.case, args.quick)?,
            Part::Server => serving::run(&args.case, args.quick)?,
        }
    }
    Ok(())
}

fn check(project: &Path) -> Result<()> {
    header(&["Whole project", "Median", "Against specls", "Peak memory"]);
    let commands: [(&str, &[&str]); 4] = [
        ("specls", batch::SPECLS),
        ("floor", &["specls-bench", "--floor"]),
        ("agnix", &["agnix", "."]),
        ("rumdl", &["rumdl", "check", "--no-cache", "."]),
    ];
    let costs = batch::measure(project, &commands.map(|(_, command)| command), 15)?;
    for ((name, _), cost) in commands.iter().zip(&costs) {
        let ratio = cost.time.div_duration_f64(costs[0].time);
        println!("| {name} | {} | {ratio:.2}× | {} |", millis(cost.time), megabytes(cost.memory));
    }
    Ok(())
}

fn editing(project: &Path, story: &Path) -> Result<()> {
    let columns = ["Keystroke", "95th percentile", "In a heading", "Completion", "Peak memory"];
    header(&[&["Server", "First findings"][..], &columns, &["Idle CPU"]].concat());
    for server in editing::SERVERS {
        let it = editing::measure(server, project, story).context(server.name)?;
        let times = [it.start, it.keystroke, it.slow_keystroke, it.in_heading, it.completion];
        let (times, memory) = (times.map(millis).join(" | "), megabytes(it.memory));
        println!("| {} | {times} | {memory} | {} |", server.name, millis(it.idle));
    }
    Ok(())
}

fn copies(project: &Path, story: &Path) -> Result<()> {
    header(&[
        "Copies",
        "`check`",
        "Peak memory",
        "`check FILE`",
        "Hook",
        "Hook, new heading",
        "Keystroke",
        "In a heading",
    ]);
    let root = scratch_folder()?;
    let mut made = 0;
    for count in [1, 10, 100] {
        for nth in made..count {
            projects::copy(project, &root.path().join(format!("copy-{nth}")))?;
        }
        made = count;
        let story = Path::new("copy-0").join(story);
        let one_file = ["specls", "check", &story.to_string_lossy()];
        write_edits(root.path(), &story)?;
        let hooks = ["prose.json", "heading.json"].map(|event| ["specls", "hook", "<", event]);
        let costs = batch::measure(
            root.path(),
            &[batch::SPECLS, &one_file, &hooks[0], &hooks[1]],
            if count < 100 { 5 } else { 1 },
        )?;
        let it = editing::measure(&editing::SERVERS[0], root.path(), &story)?;
        let (time, memory) = (millis(costs[0].time), megabytes(costs[0].memory));
        let others = [costs[1].time, costs[2].time, costs[3].time, it.keystroke, it.in_heading]
            .map(millis)
            .join(" | ");
        println!("| {count} | {time} | {memory} | {others} |");
    }
    Ok(())
}

/// The events of an agent that has ended the story with a sentence, or with a heading over it. Other
/// files can link to a heading, so the hook then checks them all.
fn write_edits(root: &Path, story: &Path) -> Result<()> {
    const ENDING: [&str; 2] = ["## Afterthought\n\n", "It was written last.\n"];
    let text = std::fs::read_to_string(root.join(story))?;
    if !text.ends_with(ENDING[1]) {
        std::fs::write(root.join(story), text + "\n\n" + &ENDING.concat())?;
    }
    for (file, new) in [("prose.json", ENDING[1].to_owned()), ("heading.json", ENDING.concat())] {
        let edit = json!({"file_path": story, "old_string": "It was open.\n", "new_string": new});
        std::fs::write(
            root.join(file),
            json!({"tool_name": "Edit", "tool_input": edit}).to_string(),
        )?;
    }
    Ok(())
}

/// Not a hidden one, which the peers would pass over.
fn scratch_folder() -> Result<tempfile::TempDir> {
    let folder = tempfile::TempDir::with_prefix("specls-bench-")?;
    // It is one project, wherever a command starts in it.
    std::fs::create_dir(folder.path().join(".git"))?;
    Ok(folder)
}

fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn millis(time: Duration) -> String {
    let value = time.as_secs_f64() * 1e3;
    format!("{value:.decimals$} ms", decimals = if value < 10.0 { 2 } else { 0 })
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort();
    times[times.len() * percent / 100]
}
