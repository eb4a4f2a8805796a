//! The facts of one file. Every dialect is read into these, and rules see nothing else.

mod anchors;
pub(crate) mod changes;
mod cue;
mod definition;
mod design;
mod family;
mod id;
pub(crate) mod mentions;
pub(crate) mod planning;
mod role;
mod shed;
mod skills;
pub(crate) mod softness;
mod summary;
pub mod tag;
pub(crate) mod wording;

use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;
use specls_syntax::{Encoding, LineIndex, Position, Span, line_around};

pub(crate) use anchors::{Anchors, explicit_anchors};
pub(crate) use cue::{Cue, Cues};
pub use definition::*;
pub(crate) use design::*;
pub(crate) use family::{Family, Tally};
pub use id::Id;
pub use role::Role;
pub(crate) use role::{Basis, Genre};
pub use skills::*;

use crate::path::{self, Path};

#[derive(Debug, Default)]
pub struct Document {
    pub path: Path,
    /// Empty for a file that was not worth reading.
    pub text: Arc<str>,
    pub role: Role,
    /// Where a symlink leads, when that is in the project too. Findings go to the target.
    pub alias_of: Option<Path>,
    pub headings: Vec<Heading>,
    /// In the order of the text.
    pub definitions: Vec<Definition>,
    /// Everything that looks like an id, the defining ones too, in the order of the text.
    pub citations: Vec<Citation>,
    /// Ids that criteria in this file stand for, sorted by id.
    pub covers: Vec<(Id, Span)>,
    /// A section of criteria that belongs to no one definition.
    pub shared_criteria: Option<Span>,
    /// The criteria in such sections that are vague, placeholders or in doubt.
    pub shared_items: Vec<Criterion>,
    /// The file beside this one that defines what it cites by bare numbers.
    pub needs_file: Option<&'static str>,
    /// The folder that the gate judges this file with, where the dialect fixes one.
    pub spec_set: Option<Path>,
    pub skill_refs: Vec<SkillRef>,
    /// A story's skills sections, from the end of the label.
    pub skill_sections: Vec<Span>,
    pub skill: Option<SkillHeader>,
    pub plugin: Option<Box<Manifest>>,
    pub dev_skills: Option<Box<DevSkills>>,
    pub domains: Option<Domains>,
    pub links: Vec<Link>,
    /// `TBD` and its like, where content should stand.
    pub placeholders: Vec<Span>,
    pub faults: Vec<Fault>,
    pub suppressions: Vec<Suppression>,
    pub(crate) genre: Genre,
    pub(crate) basis: Basis,
    /// Where an id stands that is no plain claim, in the order of the text.
    pub(crate) cues: Vec<(Span, Cues)>,
    /// Ids of its own families that it says are gone or yet to come. Sorted.
    pub(crate) absent: Vec<(Id, Span)>,
    /// Ids that it stands for without defining each, as `| FR-2..5 |` does. Sorted.
    pub(crate) implied: Vec<Id>,
    /// Indices into `definitions`, sorted by id.
    pub(crate) by_id: Vec<u32>,
    /// Sorted by name.
    pub(crate) families: Vec<Family>,
    pub(crate) planning: Option<Box<planning::Planning>>,
    pub(crate) mentions: mentions::Mentions,
    pub(crate) wording: wording::Wording,
    /// The soft words in its criteria, in the order of the text.
    pub(crate) soft: Vec<softness::Softness>,
    pub(crate) shed: Option<Box<shed::Shed>>,
    pub(crate) lines: OnceLock<LineIndex>,
    pub(crate) design: OnceLock<Box<Design>>,
    pub(crate) anchors: OnceLock<Box<Anchors>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub level: u8,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The path with its `#anchor`, as typed.
    pub target: Span,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Markdown,
    /// A bare path, which may start at any folder above the file.
    Source,
    /// `$CLAUDE_PLUGIN_ROOT/...`
    PluginRoot,
}

/// Something that a reader could tell is wrong without looking at any other file.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Span,
    pub message: String,
    /// A title, and the text that mends a span.
    pub fix: Option<(&'static str, Span, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Skill,
    Config,
    Fence,
    Unreadable,
}

impl Fault {
    pub fn new(kind: FaultKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), fix: None }
    }
}

#[derive(Clone, Debug)]
pub struct Suppression {
    /// Empty for every rule.
    pub codes: Vec<SmolStr>,
    /// Findings that start here are silenced.
    pub range: Span,
}

impl Document {
    pub fn slice(&self, span: Span) -> &str {
        span.slice(self.content())
    }

    pub fn span_of(&self, part: &str) -> Span {
        Span::of(self.content(), part)
    }

    pub fn folder(&self) -> &str {
        path::parent(&self.path)
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.content()))
    }

    /// The line of a span as people count it, from 1.
    pub fn line_number(&self, span: Span) -> u32 {
        self.lines().line(span.start) + 1
    }

    pub fn position(&self, offset: u32, encoding: Encoding) -> Position {
        self.lines().position(self.content(), offset, encoding)
    }

    /// The line on which `span` starts.
    pub fn line_at(&self, span: Span) -> Span {
        line_around(self.content(), span.start as usize)
    }

    /// What stands before `span` on its line.
    pub fn before(&self, span: Span) -> &str {
        self.slice(Span { end: span.start, ..self.line_at(span) })
    }

    /// The first heading, or else the first line.
    pub fn title(&self) -> Span {
        self.headings.first().map_or_else(|| self.line_at(Span::at(0)), |heading| heading.span)
    }

    /// Whether it gets findings at all.
    pub fn is_checked(&self) -> bool {
        !matches!(self.role, Role::Template | Role::Archive)
            && self.genre != Genre::Notes
            && self.alias_of.is_none()
            && !path::is_outside(&self.path)
    }

    pub fn is_unreadable(&self) -> bool {
        self.faults.first().is_some_and(|it| it.kind == FaultKind::Unreadable)
    }

    /// Whether it defines a requirement or a story.
    pub fn is_spec(&self) -> bool {
        self.role > Role::Guide && self.families.iter().any(|family| family.is_requirement)
    }

    /// The definitions of `id`, in the order of the text.
    pub fn definitions_of(&self, id: &Id) -> impl Iterator<Item = &Definition> {
        let definition = |at: &u32| &self.definitions[*at as usize];
        let start = self.by_id.partition_point(|at| definition(at).id < *id);
        self.by_id[start..].iter().map(definition).take_while(move |found| found.id == *id)
    }

    pub(crate) fn citation_at(&self, span: Span) -> Option<&Citation> {
        let at = self.citations.binary_search_by_key(&span.start, |it| it.span.start);
        self.citations.get(at.ok()?)
    }

    pub(crate) fn cues_at(&self, span: Span) -> Cues {
        let at = self.cues.binary_search_by_key(&span.start, |(it, _)| it.start);
        at.map_or_else(|_| Cues::default(), |at| self.cues[at].1)
    }

    pub(crate) fn family(&self, name: &str) -> Option<&Family> {
        let at = self.families.binary_search_by(|family| family.name.as_str().cmp(name));
        self.families.get(at.ok()?)
    }

    /// The `name` in a SKILL.md's front matter.
    pub(crate) fn skill_name(&self) -> Option<&str> {
        self.mentions.declared.skill.as_deref()
    }
}
