//! Attaches the cases of a test report to the requirements that their tests cite.

use rustc_hash::FxHashMap;

use super::Trace;
use super::link::{Cite, Linker, owner};
use super::source::{Prefixes, Test};
use crate::index::Index;
use crate::path;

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

impl Case {
    /// The name with its class, unless that only repeats it.
    pub fn full_name(&self) -> String {
        match self.class.is_empty() || self.name.contains(&self.class) {
            true => self.name.clone(),
            false => format!("{}::{}", self.class, self.name),
        }
    }

    /// The modules, classes and function, without parameters and subtests.
    fn segments(&self) -> Vec<&str> {
        let name = self.name.split(['[', '(', '/']).next().unwrap_or_default();
        [&*self.class, name]
            .into_iter()
            .flat_map(|it| it.split(['.', ':', '/', '$']))
            .filter(|it| !it.is_empty())
            .collect()
    }

    /// The title, with those of its groups.
    fn title(&self) -> String {
        self.name.replace(" > ", " ").replace(" › ", " ")
    }
}

/// What a report is matched by, worked out once for each case.
struct Names<'a> {
    case: &'a Case,
    segments: Vec<&'a str>,
    title: String,
}

impl<'a> Trace<'a> {
    /// Fills in the results of the rows.
    pub fn attach(&mut self, index: &'a Index, cases: &'a [Case]) -> Vec<Attached<'a>> {
        let names: Vec<_> = cases
            .iter()
            .map(|case| Names { case, segments: case.segments(), title: case.title() })
            .collect();
        let mut attached: Vec<_> =
            cases.iter().map(|case| Attached { case, rows: Vec::new(), test: None }).collect();
        for (at, row) in self.rows.iter().enumerate() {
            for cite in row.citations.tests() {
                for found in cases_of(cite, &names) {
                    attached[found].rows.push(at);
                    attached[found].test = Some(cite);
                }
            }
        }
        self.attach_by_id(index, &mut attached);
        for it in &mut attached {
            it.rows.sort_unstable();
            it.rows.dedup();
            it.rows.iter().for_each(|&at| self.rows[at].results.push(it.case));
        }
        attached
    }

    /// An id in a case's own name counts when only one requirement has it.
    fn attach_by_id(&self, index: &'a Index, attached: &mut [Attached<'a>]) {
        let (prefixes, linker) = (Prefixes::of(index), Linker::new(index));
        for it in attached {
            let name = it.case.full_name();
            for (id, ..) in prefixes.find(name.split('[').next().unwrap_or_default()) {
                if let [only] = linker.candidates(&id)[..] {
                    it.rows.extend(self.position(owner(only)));
                }
            }
        }
    }
}

/// The cases of the test at `cite`. Of tests with one name, those that cannot be told apart by
/// their file are left out.
fn cases_of(cite: Cite<'_>, all: &[Names<'_>]) -> Vec<usize> {
    let Some(test) = cite.mention.test.as_ref().filter(|it| !it.names.is_empty()) else {
        return Vec::new();
    };
    let title = test.names.join(" ");
    let named: Vec<usize> = (0..all.len()).filter(|&at| is_named(test, &title, &all[at])).collect();
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    named.iter().for_each(|&at| *namesakes.entry(&all[at].case.name).or_default() += 1);
    let is_own = |&at: &usize| {
        is_in(&cite.file.path, &all[at]).unwrap_or(namesakes[&*all[at].case.name] == 1)
    };
    named.iter().copied().filter(is_own).collect()
}

fn is_named(test: &Test, title: &str, names: &Names<'_>) -> bool {
    if test.is_titled {
        return fits(&names.title, title, test.is_group);
    }
    // A runner adds a segment for each case of a parameterised test.
    names.segments.windows(test.names.len()).any(|it| it.iter().eq(&test.names))
}

/// Whether a reported title is `written`, with any value for each `%s` or `$name` of a table's.
fn fits(reported: &str, written: &str, is_group: bool) -> bool {
    let mut parts = written.split(['%', '$']);
    let start = parts.next().and_then(|it| reported.strip_prefix(it));
    let is_in_slot = |c: char| c.is_alphanumeric() || "#{}._".contains(c);
    let fixed: Vec<&str> = parts.map(|it| it.trim_start_matches(is_in_slot)).collect();
    let Some(rest) = start else { return false };
    let Some((last, inner)) = fixed.split_last() else {
        return if is_group { rest.starts_with(' ') } else { rest.is_empty() };
    };
    // A title that is all values would fit every test.
    let has_words =
        rest.len() < reported.len() || fixed.iter().any(|it| it.contains(char::is_alphanumeric));
    let rest = inner.iter().try_fold(rest, |rest, part| Some(rest.split_once(part)?.1));
    has_words
        && rest.is_some_and(|it| if is_group { it.contains(last) } else { it.ends_with(last) })
}

/// Whether the case is of `file`, if the report tells.
fn is_in(file: &str, names: &Names<'_>) -> Option<bool> {
    let (case, stem) = (names.case, path::stem(file));
    if let Some(given) =
        [&case.file, &case.class].into_iter().find(|it| it.contains('/') && super::is_source(it))
    {
        return Some(file.ends_with(given.trim_start_matches("./")) || given.ends_with(file));
    }
    let at = names.segments.iter().position(|it| *it == stem);
    if path::has_extension(file, &["py"]) {
        let folders = path::parent(file).rsplit('/');
        return Some(at.is_some_and(|at| {
            names.segments[..at].iter().rev().zip(folders).all(|(a, b)| *a == b || b.is_empty())
        }));
    }
    if path::has_extension(file, &["rs"]) && !["lib", "main", "mod"].contains(&stem) && at.is_none()
    {
        return Some(false);
    }
    let is_in_folder =
        || path::parent(file).split('/').any(|it| names.segments.first() == Some(&it));
    (case.output.contains(file) || at.is_some() && is_in_folder()).then_some(true)
}
