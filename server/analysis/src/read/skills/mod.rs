//! Readers for skills and for every place that refers to one.

mod agent;
mod calls;
pub mod config;
pub mod cues;
mod dev_skills;
pub mod fields;
mod found;
mod header;
pub mod lists;
pub mod manifest;
pub mod namings;
mod paths;
mod prose;
pub mod story;
mod summary;

use specls_syntax::markdown::{Block, BlockKind};

use super::page::Page;
use crate::model::{Document, Role};
use crate::path;
use crate::words::{Term, Vocabulary};
use found::Found;

pub use agent::is_agent_file;
pub use header::name_fault;

/// A file that has none of these, and instructs no agent, names skills only in the plainest ways.
const SUBJECTS: [&str; 8] =
    ["kill", "KILL", "agent", "Agent", "技能", "スキル", "스킬", "references/"];

pub fn read(page: &Page<'_>, document: &mut Document) {
    if path::is_skill_file(page.path) {
        header::read(page, document);
    }
    agent::read(page, document);
    summary::read(page, document);
    story::read(page, document);
    prose::read(page, document);
    document.skill_refs.sort_by_key(|reference| reference.span());
    let mut found = Found::of(document);
    document.mentions.is_about_skills = document.role == Role::Guide
        || document.role > Role::Archive
            && SUBJECTS.iter().any(|it| page.find(it).next().is_some());
    if document.mentions.is_about_skills {
        if document.skill.is_some() || document.role == Role::Guide {
            fields::read(page, &mut found);
        }
        document.mentions.is_dated = is_dated(page);
        calls::read(page, &mut found);
        lists::read(page, &mut found);
        paths::read(page, document, &mut found);
    }
    document.mentions.all = found.finish();
}

fn is_dated(page: &Page<'_>) -> bool {
    let is_ticked = |it: &&Block| matches!(it.kind, BlockKind::Item { checked: Some(true), .. });
    ["\ndate:", "\ncreated:"].iter().any(|key| page.front_matter_has(key))
        || page.blocks.iter().filter(is_ticked).nth(2).is_some()
}

/// Whether `text` is shaped like a skill's name, `plugin:name` or `skill/page`.
pub fn is_name(text: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || "-_.:/".contains(c);
    text.starts_with(char::is_alphanumeric) && text.chars().all(is_part) && !is_placeholder(text)
}

/// Why references to a skill of this name would not be read as such.
pub fn unusable_name(name: &str, words: &Vocabulary) -> Option<&'static str> {
    let is_yaml_value = matches!(name, "true" | "false" | "null" | "all" | "auto")
        || name.chars().all(|c| c.is_ascii_digit());
    name_fault(name).or(match () {
        () if is_placeholder(name) => Some("it reads as a blank in an example"),
        () if words.terms(name).has(Term::Nothing) => Some("it reads as \"no skill\""),
        () if is_yaml_value => Some("in YAML it reads as a value, not as a name"),
        () => None,
    })
}

/// Names that stand for any skill in instructions and examples.
pub fn is_placeholder(text: &str) -> bool {
    text.split(['/', '\\', ':']).any(|part| {
        let part = part.strip_suffix(".md").unwrap_or(part);
        let mut words = part.split(['-', '_']);
        let Some((last, before)) = words.next_back().zip(words.next_back()) else {
            return matches!(part, "command" | "skill" | "agent" | "plugin") && text.contains(':')
                || matches!(part, "name" | "foo" | "bar" | "x" | "xxx" | "example");
        };
        matches!(
            (words.next().unwrap_or(before), last),
            ("my" | "your" | "some" | "other" | "another" | "example" | "new", "skill")
        ) || matches!(
            (before, last),
            ("skill" | "agent" | "command", "name" | "a" | "b" | "1" | "2")
        )
    })
}
