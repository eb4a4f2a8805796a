//! Each shape of project at a size and at ten times that size. Linear is a ratio of ten or less.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{batch, header, megabytes, millis, scratch_folder, shapes};

struct Case {
    name: &'static str,
    /// The larger one.
    size: usize,
    generate: fn(&Path, usize) -> Result<()>,
    command: &'static [&'static str],
    /// What the command prints if it has seen the shape, with the size in place of `{}`.
    shows: &'static str,
}

const fn case(
    size: usize,
    name: &'static str,
    generate: fn(&Path, usize) -> Result<()>,
    command: &'static [&'static str],
    shows: &'static str,
) -> Case {
    Case { name, size, generate, command, shows }
}

const CHECK: &[&str] = batch::SPECLS;
const TRACE: &[&str] = &["specls", "trace"];
const JUNIT: &[&str] = &["specls", "trace", "--junit", "junit.xml"];
const TASKS: &[&str] = &["specls", "list", "tasks"];

#[rustfmt::skip]
const CASES: &[Case] = &[
    case(10_000, "requirements in one document", shapes::long_document, CHECK, "missing-criteria"),
    case(5_000, "skills, each misspelled once", shapes::misspelled_skills, CHECK, "{} errors"),
    case(5_000, "undefined ids in one file", shapes::undefined_ids_in_a_file, CHECK, "unresolved-id"),
    case(5_000, "undefined ids on one line", shapes::undefined_ids_on_a_line, CHECK, "unresolved-id"),
    case(20_000, "inexact anchors, and headings", shapes::inexact_anchors, CHECK, "broken-link"),
    case(5_000, "stories in a ring", shapes::ring_of_stories, CHECK, "dependency-cycle"),
    case(10_000, "tasks in a ring", shapes::ring_of_tasks, CHECK, "dependency-cycle"),
    case(10_000, "tasks in a chain", shapes::chain_of_tasks, CHECK, "in 2 files"),
    case(10_000, "tasks in a chain", shapes::chain_of_tasks, TASKS, "T00100"),
    case(2_000, "requirements that a change modifies", shapes::modified_requirements, CHECK, "invalid-delta"),
    case(2_000, "stories in a sprint file", shapes::sprint, CHECK, "status-drift"),
    case(500, "features with an `FR-001`, cited ten times each", shapes::cited_features, TRACE, "may mean"),
    case(10_000, "JUnit cases, and citations", shapes::reported_tests, JUNIT, "{} attached"),
    case(10_000, "JUnit cases, with titles that start with `%s`", shapes::tables_of_tests, JUNIT, "{} attached"),
    case(6_000, "JUnit cases, in a nested project for each 20", shapes::reported_projects, JUNIT, "{} attached"),
    case(10_000, "citations in one function", shapes::citations_in_a_function, TRACE, "{} cited by code"),
];

/// Runs the cases with `word` in their name.
pub fn run(word: &str, is_quick: bool) -> Result<()> {
    let (shrink, runs) = if is_quick { (10, 1) } else { (1, 5) };
    header(&["Generated project", "Command", "CPU for a tenth", "CPU", "Ratio", "Peak memory"]);
    for case in CASES.iter().filter(|it| it.name.contains(word)) {
        let size = case.size / shrink;
        let measure =
            |size| measure(case, size, runs).with_context(|| format!("{size} {}", case.name));
        let (small, large) = (measure(size / 10)?, measure(size)?);
        let (command, ratio) = (case.command[1..].join(" "), large.cpu.div_duration_f64(small.cpu));
        let (times, memory) = ([small.cpu, large.cpu].map(millis), megabytes(large.memory));
        let name = format!("{size} {}", case.name);
        println!("| {name} | `{command}` | {} | {ratio:.1} | {memory} |", times.join(" | "));
    }
    Ok(())
}

fn measure(case: &Case, size: usize, runs: u8) -> Result<batch::Cost> {
    let root = scratch_folder()?;
    (case.generate)(root.path(), size)?;
    batch::must_show(root.path(), case.command, &case.shows.replace("{}", &size.to_string()))?;
    let costs = (0..runs).map(|_| batch::once(root.path(), case.command));
    let mut costs = costs.collect::<Result<Vec<_>>>()?;
    costs.sort_by_key(|it| it.cpu);
    Ok(costs[costs.len() / 2])
}
