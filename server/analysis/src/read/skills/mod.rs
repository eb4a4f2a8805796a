//! Readers for skills and for every place that refers to one.

mod agent;
pub mod config;
mod dev_skills;
mod header;
pub mod manifest;
mod prose;
pub mod story;
mod summary;

use super::page::Page;
use crate::model::Document;
use crate::path;

pub use agent::is_agent_file;
pub use header::name_fault;

pub fn read(page: &Page<'_>, document: &mut Document) {
    if path::is_skill_file(page.path) {
        header::read(page, document);
    }
    agent::read(page, document);
    summary::read(page, document);
    story::read(page, document);
    prose::read(page, document);
    document.skill_refs.sort_by_key(|reference| reference.span());
}

/// Whether `text` is shaped like a skill's name, `plugin:name` or `skill/page`.
pub fn is_name(text: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || "-_.:/".contains(c);
    text.starts_with(char::is_alphanumeric) && text.chars().all(is_part) && !is_placeholder(text)
}

/// Names that stand for any skill in instructions and examples.
pub fn is_placeholder(text: &str) -> bool {
    text.split(['/', '\\', ':']).any(|part| {
        let part = part.trim_end_matches(".md");
        let words: Vec<&str> = part.split(['-', '_']).collect();
        matches!(part, "name" | "foo" | "bar" | "x" | "xxx" | "example")
            || matches!(
                words[..],
                ["my" | "your" | "some" | "other" | "another" | "example" | "new", .., "skill"]
            )
            || matches!(
                words[..],
                [.., "skill" | "agent" | "command", "name" | "a" | "b" | "1" | "2"]
            )
    })
}
