use std::path::PathBuf;

use clap::ValueEnum;
use specls_analysis::trace::Trace;
use specls_analysis::trace::results::{Case, Traced, attach_to_all};
use specls_project::git::Git;
use specls_project::sources::{SourceReader, Sources};
use specls_project::{history, junit};

use crate::Status;
use crate::failure::Failure;
use crate::output;
use crate::output::answer::Answer;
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
    /// Attach the results of this JUnit report or folder of reports, and class the failures; can be repeated
    #[arg(long, value_name = "PATH")]
    junit: Vec<PathBuf>,
    /// How to print the trace
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Where a place on the HTML page leads, with {path} and {line} filled in
    #[arg(long, value_name = "URL", default_value = "{path}#L{line}", value_parser = address)]
    link: String,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Html,
}

fn address(typed: &str) -> Result<String, &'static str> {
    let help =
        "it has no {path}; for example: https://github.com/OWNER/NAME/blob/main/{path}#L{line}";
    if typed.contains("{path}") { Ok(typed.to_owned()) } else { Err(help) }
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let cases = read_reports(&args.junit)?;
    let report = report(&workspace::open(args.path.as_slice())?, &cases, args.gate)?;
    report.warnings.iter().for_each(|it| output::say("warning", it));
    match args.format {
        Format::Text => output::print(&text::render(&report)),
        Format::Json => output::print_json(&report.to_json()),
        Format::Csv => output::print_exact(&csv::render(&report)?),
        Format::Html => output::print(&html::render(&report, &args.link)),
    }
    Ok(if report.has_failed() { Status::Failed } else { Status::Passed })
}

/// The trace without test results, for a caller that prints nothing.
pub fn answer(
    selections: &[Selection],
    gate: bool,
    format: crate::args::Format,
) -> Result<Answer, Failure> {
    let report = report(selections, &[], gate)?;
    let answer = Answer::new(format, || text::render(&report), || report.to_json());
    let answer = answer.failing(report.has_failed());
    Ok(report.warnings.iter().fold(answer, |answer, it| answer.remark("warning", it)))
}

fn report(selections: &[Selection], cases: &[Case], gates: bool) -> Result<Report, Failure> {
    let read = |it: &Selection| SourceReader::new(&it.project).read(&Sources::default());
    let sources: Vec<_> = selections.iter().map(read).collect();
    let projects = || selections.iter().zip(&sources);
    let traces = projects().map(|(selection, sources)| trace(selection, sources, gates));
    let mut traces = traces.collect::<Result<Vec<_>, _>>()?;
    let traced = selections.iter().zip(&mut traces).map(|(Selection { project, .. }, trace)| {
        let name = project.root().file_name().and_then(|it| it.to_str()).unwrap_or_default();
        Traced { trace, index: project.index(), name }
    });
    let attached = attach_to_all(&mut Vec::from_iter(traced), cases);
    let mut report = Report::new(selections, &traces, &attached, gates);
    report
        .warnings
        .extend(projects().flat_map(|(selection, sources)| warnings(selection, sources)));
    if report.requirements.is_empty() {
        return Err(Failure::context(
            "there is nothing to trace here: no file defines a requirement or a story",
            "name the folder with your specs; `specls list requirements` shows what is recognised",
        ));
    }
    report.requirements.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(report)
}

fn read_reports(files: &[PathBuf]) -> Result<Vec<Case>, Failure> {
    let help = "pass the XML file or the folder that your test runner wrote, as with `pytest --junitxml=FILE`";
    let reports = files
        .iter()
        .map(|file| junit::read(file).map_err(|error| Failure::parameter(error.to_string(), help)));
    Ok(reports.collect::<Result<Vec<_>, _>>()?.concat())
}

fn warnings(selection: &Selection, sources: &Sources) -> impl Iterator<Item = String> {
    let unread = sources.unreadable.iter().map(|it| format!("{it}; the ids in it are not counted"));
    unread.chain(sources.files.iter().filter_map(|file| {
        let range = *file.long_ranges().first()?;
        Some(format!(
            "{}:{}: only the ends of `{}` are counted; a range may hold 1,000 ids, and a file's ranges 100,000",
            selection.show(&file.path),
            file.line_number(range),
            range.slice(&file.text)
        ))
    }))
}

fn trace<'a>(
    selection: &'a Selection,
    sources: &'a Sources,
    gates: bool,
) -> Result<Trace<'a>, Failure> {
    let (project, index) = (&selection.project, selection.project.index());
    let mut trace = Trace::new(index, &sources.files, |path| selection.holds(path));
    if gates || trace.rows.iter().flat_map(|it| &it.claim).any(|it| !it.hash.is_empty()) {
        let help = "the commits of Implemented tags are looked up with git; run this in a clone";
        let git =
            Git::open(project.root()).map_err(|error| Failure::context(error.to_string(), help))?;
        history::look_up_claims(&git, index, &mut trace.rows)?;
    }
    Ok(trace)
}
