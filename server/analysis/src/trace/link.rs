//! Which definition an id in source means. Where that is in doubt, none is credited.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use specls_syntax::{Span, line_around};

use super::source::{Mention, SourceFile};
use crate::index::{Def, Index};
use crate::model::{Document, Id, Kind, Role};
use crate::path;

pub enum Meaning<'a> {
    One(Def<'a>),
    /// It may mean any of these.
    InDoubt(Vec<Def<'a>>),
    Undefined,
}

/// A mention, and the file that holds it.
#[derive(Clone, Copy)]
pub struct Cite<'a> {
    pub file: &'a SourceFile,
    pub mention: &'a Mention,
}

impl<'a> Cite<'a> {
    pub fn all_in(file: &'a SourceFile) -> impl Iterator<Item = Cite<'a>> {
        file.mentions.iter().map(move |mention| Cite { file, mention })
    }

    pub fn typed(self) -> &'a str {
        self.mention.span.slice(&self.file.text)
    }

    pub fn line(self) -> u32 {
        self.file.line_number(self.mention.span)
    }

    /// Whether both stand on one line, or in one test.
    pub fn repeats(self, other: Cite<'_>) -> bool {
        let is_one_test = self.mention.test.as_ref().is_some_and(|it| !it.names.is_empty())
            && self.mention.test == other.mention.test;
        self.file.path == other.file.path && (is_one_test || self.line() == other.line())
    }
}

pub struct Linker<'a> {
    index: &'a Index,
    homes: RefCell<FxHashMap<String, Rc<[&'a Document]>>>,
    candidates: RefCell<FxHashMap<Id, Rc<[Def<'a>]>>>,
}

impl<'a> Linker<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, homes: RefCell::default(), candidates: RefCell::default() }
    }

    pub fn meaning(&self, cite: Cite<'_>) -> Meaning<'a> {
        let candidates = self.candidates(&cite.mention.id);
        let homes = self.homes(cite.mention.id.family());
        let named = if homes.len() > 1 && !candidates.is_empty() {
            named_homes(&homes, cite)
        } else {
            Vec::new()
        };
        let is_named = |def: &&Def<'_>| named.iter().any(|it| it.path == def.document.path);
        let chosen: Vec<Def<'a>> = candidates.iter().filter(is_named).copied().collect();
        // The file follows a spec that has its own numbering and lacks this id.
        let follows_another =
            || named.iter().any(|home| candidates.iter().any(|def| restarts(home, *def)));
        match (&chosen[..], &candidates[..]) {
            (_, []) => Meaning::Undefined,
            ([only], _) => Meaning::One(*only),
            ([_, ..], _) => Meaning::InDoubt(chosen),
            _ if follows_another() => Meaning::InDoubt(candidates.to_vec()),
            _ => nearest(&candidates, &cite.file.path)
                .map_or_else(|| Meaning::InDoubt(candidates.to_vec()), Meaning::One),
        }
    }

    /// The definitions of `id`, or of the id that it is a clause of.
    pub fn candidates(&self, id: &Id) -> Rc<[Def<'a>]> {
        if let Some(known) = self.candidates.borrow().get(id) {
            return known.clone();
        }
        let own = self.sources_of(id);
        let found = match id.parent().filter(|_| own.is_empty()) {
            Some(parent) => self.candidates(&parent),
            None => own.into(),
        };
        self.candidates.borrow_mut().insert(id.clone(), found.clone());
        found
    }

    fn sources_of(&self, id: &Id) -> Vec<Def<'a>> {
        let in_home = |&document: &&'a Document| {
            document.definitions_of(id).map(move |definition| Def { document, definition })
        };
        let mut all: Vec<Def<'a>> = self.homes(id.family()).iter().flat_map(in_home).collect();
        all.retain(|def| def.definition.sure && self.index.source(*def).is(*def));
        let current: Vec<Def<'a>> =
            all.iter().copied().filter(|it| it.document.role >= Role::Other).collect();
        // A plan repeats an id; an archive may hold another feature that code still cites.
        all.retain(|def| match def.document.role {
            Role::Companion => current.is_empty(),
            Role::Archive => !current.iter().any(|it| it.is_titled_like(*def)),
            _ => true,
        });
        all
    }

    /// The documents that define ids of a family.
    fn homes(&self, family: &str) -> Rc<[&'a Document]> {
        let is_home = |it: &&Document| {
            it.family(family).is_some()
                && it.role > Role::Guide
                && it.alias_of.is_none()
                && !self.index.only_mentions(it, family)
        };
        let all = || self.index.documents().map(|it| &**it).filter(is_home).collect();
        self.homes.borrow_mut().entry(family.to_owned()).or_insert_with(all).clone()
    }
}

/// The requirement or story that a criterion belongs to; any other definition stands for itself.
pub fn owner(def: Def<'_>) -> Def<'_> {
    let is_criterion = def.definition.kind == Kind::Criterion;
    let mut around = enclosing(def.document, def.definition.span).filter(|_| is_criterion);
    around.find(|it| it.definition.kind != Kind::Criterion).unwrap_or(def)
}

/// The definitions that hold `span`, from the innermost.
pub fn enclosing(document: &Document, span: Span) -> impl Iterator<Item = Def<'_>> {
    let before = document.definitions.partition_point(|it| it.extent.start <= span.start);
    let around = document.definitions[..before]
        .iter()
        .rev()
        .filter(move |it| it.sure && it.extent.covers(span));
    around.map(move |definition| Def { document, definition })
}

/// Whether `home` numbers the family of `def` anew.
fn restarts(home: &Document, def: Def<'_>) -> bool {
    let first =
        home.family(def.definition.id.family()).map(|it| &home.definitions[it.first as usize]);
    home.role >= Role::Other
        && first.is_some_and(|it| def.document.definitions_of(&it.id).next().is_some())
}

/// The specs that are named right before the id, else on its line, else anywhere in the file.
fn named_homes<'a>(homes: &[&'a Document], cite: Cite<'_>) -> Vec<&'a Document> {
    let (file, span) = (cite.file, cite.mention.span);
    let line = line_around(&file.text, span.start as usize);
    let before = Span { end: span.start, ..line }.slice(&file.text);
    let qualifier = before.strip_suffix('/').and_then(|it| it.rsplit(|c| !is_in_name(c)).next());
    let in_file =
        |home: &Document| is_named_in(home, &file.comments) || is_named_in(home, &file.path);
    let ways: [&dyn Fn(&Document) -> bool; 3] = [
        &|home| {
            qualifier.is_some_and(|it| {
                feature(home) == it || feature(home).split('-').next() == Some(it)
            })
        },
        &|home| is_named_in(home, line.slice(&file.text)),
        &in_file,
    ];
    let named =
        ways.iter().map(|way| homes.iter().copied().filter(|it| way(it)).collect::<Vec<_>>());
    named.into_iter().find(|it| !it.is_empty()).unwrap_or_default()
}

/// What a spec is called: its file's name, or its folder's when that says only what it is.
fn feature(home: &Document) -> &str {
    let stem = path::stem(&home.path);
    let bare = stem.trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_generic =
        ["spec", "specification", "requirements", "prd", "readme", "index"].contains(&&*bare);
    if is_generic { path::file_name(home.folder()) } else { stem }
}

/// A name of one plain word could be prose, so it counts only as a path or after `Feature:`.
fn is_named_in(home: &Document, text: &str) -> bool {
    let name = feature(home);
    let is_named_at = |(at, _)| {
        let (before, after): (&str, &str) = (&text[..at], &text[at + name.len()..]);
        let is_marked = name.contains(['-', '_'])
            || before.ends_with("specs/")
            || before.ends_with("Feature: ")
            || after.starts_with(".md")
            || after
                .strip_prefix('/')
                .is_some_and(|it| it.starts_with(path::file_name(&home.path)));
        is_marked && !before.ends_with(is_in_name) && !after.starts_with(is_in_name)
    };
    !name.is_empty() && text.match_indices(name).any(is_named_at)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// The only definition in the smallest folder around `file` that has any.
fn nearest<'a>(candidates: &[Def<'a>], file: &str) -> Option<Def<'a>> {
    let under =
        |folder| candidates.iter().filter(move |it| path::is_under(&it.document.path, folder));
    let mut found = path::ancestors(file).map(under).find(|it| it.clone().next().is_some())?;
    found.next().copied().filter(|_| found.next().is_none())
}
