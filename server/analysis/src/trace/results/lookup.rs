//! Finds the cases of a test, without looking at any other case.

use rustc_hash::FxHashMap;

use super::Case;
use super::origin::{self, Origin, Packages};
use super::titles::{Ending, Titles, plain};
use crate::trace::{Cite, is_source};

/// What a case is matched by.
pub struct Names<'a> {
    pub case: &'a Case,
    /// The modules, classes and function, without parameters and subtests.
    pub segments: Vec<&'a str>,
}

/// A way in which a report may name a test.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Query {
    /// Identifiers that follow each other in the class and the name.
    Path(Vec<String>),
    /// The title, after those of its groups.
    FullTitle(String, Ending),
    /// The case's name, whatever its class.
    Name(String, Ending),
}

/// The cases that answer one query, which may be of many files.
#[derive(Default)]
struct Namesakes<'a> {
    /// Those whose name no other has.
    unique: Vec<usize>,
    by_hint: FxHashMap<&'a str, Vec<usize>>,
}

pub struct Lookup<'a> {
    names: &'a [Names<'a>],
    /// Each case's segments from each of them on. Sorted.
    paths: Vec<(&'a [&'a str], usize)>,
    full_titles: Titles,
    own_names: Titles,
    answers: FxHashMap<Query, Namesakes<'a>>,
}

impl<'a> Names<'a> {
    pub fn of(case: &'a Case) -> Self {
        let name = case.name.split(['[', '(', '/']).next().unwrap_or_default();
        Self { case, segments: segments(&case.class).chain(segments(name)).collect() }
    }
}

pub fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['.', ':', '/', '$', '+']).filter(|it| !it.is_empty())
}

/// Mocha gives the groups as the class. Others give a file there, or the name again.
fn full_title(Case { class, name, .. }: &Case) -> String {
    let is_group = !class.is_empty() && class != name && !is_source(class);
    plain(&if is_group { format!("{class} {name}") } else { name.clone() })
}

impl<'a> Lookup<'a> {
    pub fn new(names: &'a [Names<'a>]) -> Self {
        let tails = |(at, it): (usize, &'a Names<'a>)| {
            (0..it.segments.len()).map(move |from| (&it.segments[from..], at))
        };
        let mut paths: Vec<_> = names.iter().enumerate().flat_map(tails).collect();
        paths.sort_unstable();
        let full_titles = Titles::new(names.iter().map(|it| full_title(it.case)));
        let own_names = Titles::new(names.iter().map(|it| plain(&it.case.name)));
        Self { names, paths, full_titles, own_names, answers: FxHashMap::default() }
    }

    /// The cases of the test at `cite`. Of tests with one name, those that cannot be told apart by
    /// their file are left out.
    pub fn cases_of(&mut self, cite: Cite<'_>, packages: &mut Packages<'_>) -> Vec<usize> {
        let Some(test) = cite.mention.test.as_ref().filter(|it| !it.names.is_empty()) else {
            return Vec::new();
        };
        let mut queries = Vec::new();
        if test.is_titled {
            let title = plain(&test.names.join(" "));
            let ending = if test.is_group { Ending::Members } else { Ending::Nothing };
            queries.extend([Query::FullTitle(title.clone(), ending), Query::Name(title, ending)]);
        } else {
            let alias = cite.mention.alias.as_deref();
            queries.extend(alias.map(|it| Query::Name(plain(it), Ending::Details)));
            queries.push(Query::Path(test.names.clone()));
        }
        let origin = Origin::new(&cite.file.path, test, packages);
        let mut found = queries.into_iter().map(|it| self.own_cases(it, &origin));
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }

    fn own_cases(&mut self, query: Query, origin: &Origin<'_>) -> Vec<usize> {
        if !self.answers.contains_key(&query) {
            self.answers.insert(query.clone(), self.namesakes(&query));
        }
        let Namesakes { unique, by_hint } = &self.answers[&query];
        let is_alias = matches!(query, Query::Name(_, Ending::Details));
        let is_own = |at: usize| origin.holds(&self.names[at], is_alias);
        let hinted = origin.hints().filter_map(|it| by_hint.get(it)).flatten();
        let mut own: Vec<usize> = hinted.copied().filter(|&at| is_own(at) == Some(true)).collect();
        own.extend(unique.iter().filter(|&&at| is_own(at) != Some(false)));
        own.sort_unstable();
        own.dedup();
        own
    }

    fn namesakes(&self, query: &Query) -> Namesakes<'a> {
        let found = match query {
            Query::Path(path) => self.with_path(path),
            Query::FullTitle(title, ending) => self.full_titles.like(title, *ending),
            Query::Name(title, ending) => self.own_names.like(title, *ending),
        };
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        found.iter().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
        let mut namesakes = Namesakes::default();
        for &(name, at) in &found {
            match counts[name] {
                1 => namesakes.unique.push(at),
                _ => origin::hints(&self.names[at])
                    .for_each(|hint| namesakes.by_hint.entry(hint).or_default().push(at)),
            }
        }
        namesakes
    }

    /// A runner adds a segment for each case of a parameterised test, so `path` need not end it.
    fn with_path(&self, path: &[String]) -> Vec<(&str, usize)> {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let from = &self.paths[self.paths.partition_point(|it| it.0 < &path[..])..];
        let found = from.iter().take_while(|it| it.0.starts_with(&path));
        let mut found: Vec<_> = found.map(|&(_, at)| (&*self.names[at].case.name, at)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
