//! One file's text in, its [`Document`] out. A reader never looks at another file.

mod blanks;
pub(crate) mod citations;
pub(crate) mod conventions;
pub(crate) mod criteria;
pub(crate) mod cues;
pub(crate) mod define;
pub(crate) mod design;
mod dialects;
mod fences;
pub(crate) mod field;
pub(crate) mod links;
pub(crate) mod page;
pub(crate) mod placeholders;
pub(crate) mod planning;
pub(crate) mod prefixes;
pub(crate) mod quality;
pub(crate) mod ranges;
mod repeats;
pub(crate) mod role;
mod settle;
pub(crate) mod skills;
pub(crate) mod status;
mod suppressions;

use std::sync::Arc;

use specls_syntax::{Span, markdown};

use crate::config::Config;
use crate::model::{Document, Fault, FaultKind, Heading, Role};
use crate::path::{self, Path};
use page::Page;

/// Whether a file of this name can be a document at all.
pub fn is_document(path: &str) -> bool {
    path::is_markdown(path)
        || path::is_yaml(path) && !path::stem(path).ends_with("lock")
        || skills::manifest::is_manifest(path)
}

/// Whether a file must be read although nobody has opened it. Its name is known either way.
pub fn is_worth_reading(path: &str) -> bool {
    path::is_skill_file(path) || !role::is_template(path)
}

impl Config {
    /// As [`is_worth_reading`], with the `[roles]` setting.
    pub fn is_worth_reading(&self, path: &str) -> bool {
        is_worth_reading(path) || self.role_of(path).is_some()
    }
}

impl Document {
    pub fn read(path: Path, text: Arc<str>, config: &Config) -> Document {
        let (role, genre, basis) = role::of(&path, config);
        let mut document =
            Document { path: path.clone(), role, genre, basis, ..Document::default() };
        document.text = text.clone();
        if path::is_markdown(&path) {
            read_markdown(&Page::new(&path, &text, &markdown::parse(&text), config), &mut document);
        } else if path::is_yaml(&path) {
            skills::config::read(&text, &mut document);
            planning::read_yaml(&text, &config.words, &mut document);
            suppressions::in_yaml(&text, &mut document);
        } else {
            skills::manifest::read(&text, &mut document);
        }
        document
    }

    /// A file of which only the name is known.
    pub fn unread(path: Path) -> Document {
        let (role, genre, basis) = role::of_path(&path);
        Document { path, role, genre, basis, ..Document::default() }
    }

    pub fn unreadable(path: Path, cause: &str) -> Document {
        let message = format!("this file was not checked: {cause}");
        let faults = vec![Fault::new(FaultKind::Unreadable, Span::default(), message)];
        Document { faults, ..Document::unread(path) }
    }

    /// The name and role alone, to save memory. The text is read again if a link asks for it.
    pub fn without_text(self) -> Document {
        let Document { path, role, genre, basis, .. } = self;
        Document { path, role, genre, basis, ..Document::default() }
    }

    /// Whether nothing would be lost by forgetting all but its name.
    pub fn is_ordinary(&self) -> bool {
        self.citations.is_empty()
            && self.definitions.is_empty()
            && self.mentions.is_empty()
            && self.skill_sections.is_empty()
            && self.links.is_empty()
            && self.faults.is_empty()
            && self.skill.is_none()
            && self.plugin.is_none()
            && self.dev_skills.is_none()
            && self.domains.is_none()
            && self.planning.is_none()
            && self.role != Role::Spec
            && !design::layout::is_needed(self)
    }
}

fn read_markdown(page: &Page<'_>, document: &mut Document) {
    let heading = |(at, level): (usize, u8)| Heading { level, span: page.blocks[at].span };
    document.headings = page.headings().map(heading).collect();

    dialects::read(page, document);
    planning::define(page, document);
    cues::of_definitions(page, document);
    role::by_content(page, document);
    settle::settle(page, document);
    citations::read(page, document);
    planning::link(page, document);
    quality::read(page, document);
    placeholders::read(page, document);
    fences::read(page, document);
    links::read(page, document);
    skills::read(page, document);
    suppressions::in_markdown(page, document);
    compact(document);
}

/// The facts of every file stay in memory.
fn compact(document: &mut Document) {
    document.headings.shrink_to_fit();
    document.definitions.shrink_to_fit();
    document.definitions.iter_mut().for_each(|it| it.criteria.items.shrink_to_fit());
    document.families.shrink_to_fit();
    document.citations.shrink_to_fit();
    document.cues.shrink_to_fit();
    document.covers.shrink_to_fit();
    document.shared_items.shrink_to_fit();
    document.soft.shrink_to_fit();
    document.links.shrink_to_fit();
    document.skill_refs.shrink_to_fit();
    document.mentions.all.shrink_to_fit();
    document.mentions.paths.shrink_to_fit();
    document.planning.iter_mut().for_each(|it| it.tasks.shrink_to_fit());
}
