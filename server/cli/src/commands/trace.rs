use std::path::PathBuf;

use clap::ValueEnum;
use specls_analysis::trace::Trace;
use specls_analysis::trace::results::Case;
use specls_project::git::Git;
use specls_project::sources::{SourceReader, Sources};
use specls_project::{history, junit};

use crate::Status;
use crate::failure::Failure;
use crate::output;
use crate::output::trace::{Report, csv, html, text};
use crate::workspace::{self, Selection};

/// Follow each requirement into design, stories, code and tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  specls trace
  specls trace specs/001-renew --gate
  specls trace --junit junit.xml --format html > trace.html")]
pub struct Args {
    /// The file or folder whose requirements to follow [default: the current folder]
    path: Option<PathBuf>,
    /// Fail unless each requirement tagged Implemented has its evidence (Gate C2)
    #[arg(long)]
    gate: bool,
    /// Attach the results of this JUnit report, and class its failures; can be repeated
    #[arg(long, value_name = "FILE")]
    junit: Vec<PathBuf>,
    /// How to print the trace
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Html,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let cases = read_reports(&args.junit)?;
    let mut report = Report::new(&cases, args.gate);
    for selection in workspace::open(args.path.as_slice())? {
        add_project(&mut report, &selection, &cases, args.gate)?;
    }
    if report.requirements.is_empty() {
        return Err(Failure::context(
            "there is nothing to trace here: no file defines a requirement or a story",
            "name the folder with your specs; `specls list requirements` shows what is recognised",
        ));
    }
    match args.format {
        Format::Text => output::print(&text::render(&report)),
        Format::Json => output::print_json(&report.to_json()),
        Format::Csv => output::print_exact(&csv::render(&report)?),
        Format::Html => output::print(&html::render(&report)),
    }
    Ok(if report.has_failed() { Status::Failed } else { Status::Passed })
}

fn read_reports(files: &[PathBuf]) -> Result<Vec<Case>, Failure> {
    let help = "pass the XML file that your test runner wrote, as with `pytest --junitxml=FILE`";
    let reports = files
        .iter()
        .map(|file| junit::read(file).map_err(|error| Failure::parameter(error.to_string(), help)));
    Ok(reports.collect::<Result<Vec<_>, _>>()?.concat())
}

fn add_project(
    report: &mut Report,
    selection: &Selection,
    cases: &[Case],
    gates: bool,
) -> Result<(), Failure> {
    let (project, index) = (&selection.project, selection.project.index());
    let sources = SourceReader::new(project).read(&Sources::default());
    for error in &sources.unreadable {
        output::say("warning", &format!("{error}; the ids in it are not counted"));
    }
    let mut trace = Trace::new(index, &sources.files, |path| selection.holds(path));
    if gates || trace.rows.iter().flat_map(|it| &it.claim).any(|it| !it.hash.is_empty()) {
        let help = "the commits of Implemented tags are looked up with git; run this in a clone";
        let git =
            Git::open(project.root()).map_err(|error| Failure::context(error.to_string(), help))?;
        history::look_up_claims(&git, index, &mut trace.rows)?;
    }
    let attached = trace.attach(index, cases);
    report.add(selection, &trace, &attached);
    Ok(())
}
