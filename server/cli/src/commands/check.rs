use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rayon::prelude::*;
use specls_analysis::{Document, Finding, path};
use specls_project::variant::Variant;

use super::{baseline, fix};
use crate::Status;
use crate::failure::Failure;
use crate::output::answer::Answer;
use crate::output::findings::{Format, Located, Report};
use crate::output::{self, recognised};
use crate::revision::Earlier;
use crate::workspace::{self, Selection};

/// Report dead skill references and incomplete requirements
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  specls check stories/renew.md          Report on one file
  specls check --since main              Report only what this branch brings
  specls check --diff                    See what --fix would change
  specls check --write-baseline known.jsonl
  specls check --baseline known.jsonl    Fail only on new faults")]
pub struct Args {
    /// Files and folders to report on [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Report only the findings that are new since this branch, tag or commit
    #[arg(long, value_name = "REF", conflicts_with_all = ["fix", "diff", "write_baseline"])]
    since: Option<String>,
    /// Apply the fixes that are certain: a stale path with exactly one new home
    #[arg(long)]
    fix: bool,
    /// Print those fixes as a patch instead of applying them; fails if there are any
    #[arg(long, conflicts_with_all = ["format", "write_baseline"])]
    diff: bool,
    /// Leave out the findings that this file knows
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record all of today's findings in this file
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let wanted = workspace::by_root(&args.paths, &workspace::current_folder()?)?;
    let with_baseline =
        |selections: &mut [Selection]| baseline::load(selections, args.baseline.as_deref());
    if !args.diff && !args.fix && args.write_baseline.is_none() && args.since.is_none() {
        let shown =
            workspace::answer(wanted, with_baseline, |it| Shown::new(it, report(it), args))?;
        return Ok(shown.print(args));
    }
    let mut selections = workspace::select(wanted, workspace::load)?;
    if args.diff {
        return Ok(fix::preview(&selections));
    }
    if args.write_baseline.is_none() {
        with_baseline(&mut selections)?;
    }
    let fixed = selections.iter_mut().filter(|_| args.fix).try_for_each(fix::apply);
    if let Some(file) = &args.write_baseline {
        recognised::note(&selections).inspect(|note| output::say("note", note));
        return fixed.and(baseline::write(&selections, file));
    }
    let status =
        Shown::new(&selections, report_on(&selections, args.since.as_deref())?, args).print(args);
    // The process is about to end, which frees it all at once.
    std::mem::forget(selections);
    fixed.map(|()| status)
}

/// All that a run prints.
struct Shown {
    note: Option<String>,
    report: Report,
    last_line: Option<String>,
}

impl Shown {
    fn new(selections: &[Selection], report: Report, args: &Args) -> Self {
        let last_line = (args.format == Format::Text).then(|| recognised::line(selections));
        Self { note: recognised::note(selections), report, last_line }
    }

    fn print(&self, args: &Args) -> Status {
        self.note.iter().for_each(|note| output::say("note", note));
        self.report.print(args.format);
        self.last_line.iter().for_each(|line| output::print(line));
        if self.report.has_failed(args.strict) { Status::Failed } else { Status::Passed }
    }
}

/// As text, it has a line for each finding.
pub fn answer(
    selections: &mut [Selection],
    since: Option<&str>,
    format: crate::args::Format,
) -> Result<Answer, Failure> {
    baseline::load(selections, None)?;
    let report = report_on(selections, since)?;
    let answer = Answer::new(
        format,
        || report.to_lines() + &recognised::line(selections),
        || report.to_json(),
    );
    let answer =
        recognised::note(selections).into_iter().fold(answer, |it, line| it.remark("note", line));
    Ok(answer.failing(report.has_failed(false)))
}

fn report_on(selections: &[Selection], since: Option<&str>) -> Result<Report, Failure> {
    match since {
        Some(name) => report_since(selections, &mut Earlier::new(name)),
        None => Ok(report(selections)),
    }
}

/// Each selected document that has findings, with them all, also those that a baseline knows.
pub fn findings(selection: &Selection) -> Vec<(&Arc<Document>, Vec<Finding>)> {
    let documents: Vec<_> = selection.documents().collect();
    output::progress::during("Checking", |count| {
        let all = documents.into_par_iter().map(|it| (it, selection.project.all_findings(it)));
        let all = all.inspect(|_| _ = count.fetch_add(1, Ordering::Relaxed));
        all.filter(|(_, findings)| !findings.is_empty()).collect()
    })
}

/// All findings that no baseline knows.
pub fn report(selections: &[Selection]) -> Report {
    let (mut located, mut known) = (Vec::new(), 0);
    for selection in selections {
        let mut found = findings(selection);
        if let Some(baseline) = &selection.project.baseline {
            for (document, findings) in &mut found {
                let all = findings.len();
                baseline.subtract(document, findings);
                known += all - findings.len();
            }
        }
        located.extend(Located::all(selection, found));
    }
    Report { known, ..Report::new(located, files(selections)) }
}

/// Only those that the earlier state lacks.
pub fn report_since(selections: &[Selection], earlier: &mut Earlier) -> Result<Report, Failure> {
    let mut located = Vec::new();
    for selection in selections {
        let overlay = earlier.overlay(selection.project.root())?;
        if !overlay.is_empty() {
            let then = Variant::new(&selection.project, overlay);
            located.extend(Located::all(selection, then.new_findings(|it| selection.holds(it))));
        }
    }
    Ok(Report { since: Some(earlier.name.to_owned()), ..Report::new(located, files(selections)) })
}

fn files(selections: &[Selection]) -> usize {
    let documents = selections.iter().flat_map(Selection::documents);
    documents.filter(|it| path::is_markdown(&it.path) || !it.skill_refs.is_empty()).count()
}
