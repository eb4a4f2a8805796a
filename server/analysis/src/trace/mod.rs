//! Follows each requirement into design, stories, code and tests.
//!
//! Source files, history and test reports are handed in; nothing else in the analysis needs them.

pub mod diagnosis;
pub mod editor;
mod gaps;
pub mod history;
pub mod impact;
mod link;
mod related;
pub mod results;
mod source;
mod wording;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use gaps::{Gap, Verdict};
pub use link::Cite;
pub use related::Related;
pub use source::{Mention, Prefixes, SourceFile, Test, is_source};

use crate::index::{Def, Index, Requirement};
use crate::model::{Definition, Kind};
use history::Claim;
use link::{Linker, Meaning, owner};
use results::Case;
use source::spelling::Spelling;

pub struct Trace<'a> {
    /// By path, then in the order of the text.
    pub rows: Vec<Row<'a>>,
    /// The citations that are credited to nothing, each with the definitions that it may mean.
    pub strays: Vec<(Cite<'a>, Vec<Def<'a>>)>,
    positions: FxHashMap<*const Definition, usize>,
}

pub struct Row<'a> {
    pub requirement: Requirement<'a>,
    pub related: Vec<Related<'a>>,
    pub citations: Citations<'a>,
    pub claim: Option<Claim<'a>>,
    pub results: Vec<&'a Case>,
    /// A missing link is a gap only in a spec where at least half have such links.
    peers_have_design: bool,
    peers_have_stories: bool,
}

/// By path, then in the order of the text.
#[derive(Clone, Default)]
pub struct Citations<'a> {
    pub sure: Vec<Cite<'a>>,
    /// These may mean another definition of the id.
    pub in_doubt: Vec<Cite<'a>>,
}

impl<'a> Citations<'a> {
    /// One for each line.
    pub fn code(&self) -> Vec<Cite<'a>> {
        self.distinct(false)
    }

    /// One for each test. A comment between tests stands for one only in a file with no other.
    pub fn tests(&self) -> Vec<Cite<'a>> {
        let is_named =
            |it: &Cite<'_>| it.mention.test.as_ref().is_some_and(|it| !it.names.is_empty());
        let mut tests = Vec::new();
        for in_file in self.distinct(true).chunk_by(|a, b| a.file.path == b.file.path) {
            let before = tests.len();
            tests.extend(in_file.iter().copied().filter(is_named));
            if tests.len() == before {
                tests.push(in_file[0]);
            }
        }
        tests
    }

    fn distinct(&self, in_tests: bool) -> Vec<Cite<'a>> {
        let mut all: Vec<_> =
            self.sure.iter().copied().filter(|it| it.mention.test.is_some() == in_tests).collect();
        all.dedup_by(|later, earlier| later.repeats(*earlier));
        all
    }
}

impl<'a> Trace<'a> {
    /// The requirements of the documents that are `wanted`. `files` are sorted by path.
    pub fn new(
        index: &'a Index,
        files: &'a [Arc<SourceFile>],
        wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let rows = rows(index, wanted);
        let key =
            |(at, row): (usize, &Row<'_>)| (std::ptr::from_ref(row.requirement.def.definition), at);
        let positions = rows.iter().enumerate().map(key).collect();
        let mut trace = Trace { rows, strays: Vec::new(), positions };
        trace.add_related(index);
        trace.add_citations(index, files);
        trace
    }

    fn position(&self, def: Def<'_>) -> Option<usize> {
        self.positions.get(&std::ptr::from_ref(def.definition)).copied()
    }

    fn add_related(&mut self, index: &'a Index) {
        for (def, related) in related::links(index) {
            if let Some(at) = self.position(def) {
                self.rows[at].related.push(related);
            }
        }
        let same_spec = |a: &Row<'_>, b: &Row<'_>| {
            a.requirement.def.document.path == b.requirement.def.document.path
        };
        for peers in self.rows.chunk_by_mut(same_spec) {
            let [design, stories] = [false, true].map(|is_story| {
                let has = |row: &&Row<'_>| row.related.iter().any(|it| it.is_story == is_story);
                peers.iter().filter(has).count() * 2 >= peers.len()
            });
            for row in peers {
                row.related.sort_by_key(|it| (&*it.document.path, it.span));
                row.related.dedup_by_key(|it| (&*it.document.path, it.span));
                (row.peers_have_design, row.peers_have_stories) = (design, stories);
            }
        }
    }

    fn add_citations(&mut self, index: &'a Index, files: &'a [Arc<SourceFile>]) {
        let linker = Linker::new(index);
        let families: FxHashSet<&str> =
            self.rows.iter().map(|it| it.requirement.def.definition.id.family()).collect();
        // A name may shorten an id, and what the index takes for a mention may be a definition.
        let is_dead = |it: &Mention| {
            matches!(it.spelling, Spelling::Typed | Spelling::Number)
                && families.contains(it.id.family())
                && index
                    .documents()
                    .all(|document| document.definitions_of(&it.id).next().is_none())
        };
        for cite in files.iter().flat_map(|it| Cite::all_in(it)) {
            match linker.meaning(cite) {
                Meaning::One(def) => {
                    if let Some(at) = self.position(owner(def)) {
                        self.rows[at].citations.sure.push(cite);
                    }
                }
                Meaning::InDoubt(defs) => {
                    let rows: Vec<usize> =
                        defs.iter().filter_map(|it| self.position(owner(*it))).collect();
                    rows.iter().for_each(|&at| self.rows[at].citations.in_doubt.push(cite));
                    let is_listed = !rows.is_empty() && cite.mention.spelling != Spelling::Implied;
                    self.strays.extend(is_listed.then_some((cite, defs)));
                }
                Meaning::Undefined if is_dead(cite.mention) => self.strays.push((cite, Vec::new())),
                Meaning::Undefined => {}
            }
        }
    }
}

/// A story is a row when it is tagged Implemented, or when there are only stories.
fn rows<'a>(index: &'a Index, wanted: impl Fn(&str) -> bool) -> Vec<Row<'a>> {
    let all = index.all_requirements().filter(|it| wanted(&it.def.document.path));
    let row = |requirement: Requirement<'a>| Row {
        claim: Claim::of(index, requirement.def),
        requirement,
        related: Vec::new(),
        citations: Citations::default(),
        results: Vec::new(),
        peers_have_design: false,
        peers_have_stories: false,
    };
    let mut rows: Vec<Row<'a>> = all.map(row).collect();
    if rows.iter().any(|it| it.requirement.kind == Kind::Requirement) {
        rows.retain(|it| it.requirement.kind == Kind::Requirement || it.claim.is_some());
    }
    rows
}

/// A requirement that has only a name cannot.
pub fn can_be_cited(def: Def<'_>) -> bool {
    source::spelling::can_be_cited(&def.definition.id)
}
