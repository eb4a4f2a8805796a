//! Attaches the cases of a test report to the requirements that their tests cite.

mod lookup;
mod named;
mod origin;
mod titles;

use rustc_hash::FxHashSet;

use super::Trace;
use super::link::Cite;
use crate::index::Index;
use lookup::{Lookup, Names};
use origin::Packages;

/// One test's result, as a report gives it.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// The module, class or binary.
    pub class: String,
    /// Few runners give it.
    pub file: String,
    pub outcome: Outcome,
    /// A failure's message, and then its text.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    Skipped,
}

/// A case, and what was found of it in the project.
pub struct Attached<'a> {
    pub case: &'a Case,
    /// Indices of the trace's rows.
    pub rows: Vec<usize>,
    pub test: Option<Cite<'a>>,
}

/// One of the projects that a report may be about.
#[doc(hidden)]
pub struct Traced<'t, 'a> {
    pub trace: &'t mut Trace<'a>,
    pub index: &'a Index,
    /// The name of its folder.
    pub name: &'t str,
}

/// A case that belongs to a row of a project.
struct Hit<'a> {
    project: usize,
    row: usize,
    test: Option<Cite<'a>>,
}

impl Case {
    /// The name with its class, unless that only repeats it.
    pub fn full_name(&self) -> String {
        match self.class.is_empty() || self.name.contains(&self.class) {
            true => self.name.clone(),
            false => format!("{}::{}", self.class, self.name),
        }
    }
}

impl<'a> Trace<'a> {
    /// Fills in the results of the rows.
    pub fn attach(&mut self, index: &'a Index, cases: &'a [Case]) -> Vec<Attached<'a>> {
        let attached = attach_to_all(&mut [Traced { trace: self, index, name: "" }], cases);
        attached.into_iter().map(|(_, it)| it).collect()
    }
}

/// Fills in the results of all rows, and gives each case as the first project that has it sees it.
#[doc(hidden)]
pub fn attach_to_all<'a>(
    projects: &mut [Traced<'_, 'a>],
    cases: &'a [Case],
) -> Vec<(usize, Attached<'a>)> {
    if cases.is_empty() {
        return Vec::new();
    }
    let mut hits = by_test(projects, cases);
    for (at, (project, row)) in named::rows(projects, cases) {
        hits[at].push(Hit { project, row, test: None });
    }
    let (mut reported, key) = (FxHashSet::default(), |it: Cite<'_>| std::ptr::from_ref(it.mention));
    let attach = |(case, mut hits): (&'a Case, Vec<Hit<'a>>)| {
        keep_named_project(&mut hits, projects, case);
        reported.extend(hits.iter().filter_map(|it| it.test).map(key));
        hits.sort_by_key(|it| (it.project, it.row));
        let first = hits.first().map_or(0, |it| it.project);
        let test = hits.iter().rev().filter(|it| it.project == first).find_map(|it| it.test);
        hits.dedup_by_key(|it| (it.project, it.row));
        hits.iter().for_each(|it| projects[it.project].trace.rows[it.row].results.push(case));
        let rows = hits.iter().filter(|it| it.project == first).map(|it| it.row).collect();
        (first, Attached { case, rows, test })
    };
    let attached = cases.iter().zip(hits).map(attach).collect();
    for row in projects.iter_mut().flat_map(|it| &mut it.trace.rows) {
        let tests = row.citations.tests().into_iter();
        let unreported = tests.filter(|&it| !it.is_skipped() && !reported.contains(&key(it)));
        row.unreported_tests = Some(unreported.count());
    }
    attached
}

/// Of nested projects with the same tests, the report may name one.
fn keep_named_project(hits: &mut Vec<Hit<'_>>, projects: &[Traced<'_, '_>], case: &Case) {
    if hits.iter().any(|it| it.project != hits[0].project) {
        let depth = |it: &Hit<'_>| origin::depth_of(projects[it.project].name, case);
        let deepest = hits.iter().map(depth).max().flatten();
        hits.retain(|it| depth(it) == deepest);
    }
}

/// For each case, the rows that its test cites.
fn by_test<'a>(projects: &[Traced<'_, 'a>], cases: &[Case]) -> Vec<Vec<Hit<'a>>> {
    let names: Vec<_> = cases.iter().map(Names::of).collect();
    let mut lookup = Lookup::new(&names);
    let mut hits: Vec<_> = cases.iter().map(|_| Vec::new()).collect();
    for (project, Traced { trace, index, .. }) in projects.iter().enumerate() {
        let mut packages = Packages::new(index);
        for (row, it) in trace.rows.iter().enumerate() {
            for cite in it.citations.tests() {
                for at in lookup.cases_of(cite, &mut packages) {
                    hits[at].push(Hit { project, row, test: Some(cite) });
                }
            }
        }
    }
    hits
}
