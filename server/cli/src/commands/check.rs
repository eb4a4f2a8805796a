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
use crate::output::recognised::Tally;
use crate::revision::Earlier;
use crate::workspace::{self, Selection};
use crate::{frugal, output};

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
    /// Apply the fixes that are certain: a stale path with one new home, or a renamed skill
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
    let counts = args.format == Format::Text;
    if !args.diff && !args.fix && args.write_baseline.is_none() && args.since.is_none() {
        let ask = |it: &Selection| (report(std::slice::from_ref(it)), Tally::of(it, counts));
        let (reports, tallies): (_, Vec<_>) =
            frugal::answers(wanted, with_baseline, ask)?.into_iter().unzip();
        let tally = tallies.into_iter().fold(Tally::default(), Tally::and);
        return Ok(print(&Report::joined(reports), &tally, args));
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
        Tally::of_all(&selections, false).note().inspect(|note| output::say("note", note));
        return fixed.and(baseline::write(&selections, file));
    }
    let report = report_on(&selections, args.since.as_deref())?;
    let status = print(&report, &Tally::of_all(&selections, counts), args);
    // The process is about to end, which frees it all at once.
    std::mem::forget(selections);
    fixed.map(|()| status)
}

fn print(report: &Report, tally: &Tally, args: &Args) -> Status {
    tally.note().inspect(|note| output::say("note", note));
    report.print(args.format);
    if args.format == Format::Text {
        output::print(&tally.line());
    }
    if report.has_failed(args.strict) { Status::Failed } else { Status::Passed }
}

/// As text, it has a line for each finding.
pub fn answer(
    selections: &mut [Selection],
    since: Option<&str>,
    format: crate::args::Format,
) -> Result<Answer, Failure> {
    baseline::load(selections, None)?;
    let report = report_on(selections, since)?;
    let tally = Tally::of_all(selections, true);
    let answer = Answer::new(format, || report.to_lines() + &tally.line(), || report.to_json());
    let answer = tally.note().into_iter().fold(answer, |it, line| it.remark("note", line));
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
