//! Completion. It goes by the text around the cursor, since what is half typed does not parse.

mod ids;
mod skills;

use specls_syntax::{Span, front_matter, line_around, yaml};

use crate::index::Index;
use crate::model::Document;
use crate::path;
use crate::read::skills::config::in_config_folder;
use crate::read::skills::is_agent_file;
use crate::resolution::known_domains;

const MAX_ITEMS: usize = 200;

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// Plain text: a description or a title.
    pub detail: String,
    /// Where it is defined.
    pub source: String,
    /// What it replaces. It holds the cursor, and lies on one line.
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Skill,
    Path,
    Id,
    Domain,
    /// Its text has `${1:name}` stops.
    Snippet,
}

#[derive(Debug, Default)]
pub struct Completions {
    pub items: Vec<Completion>,
    /// There are more; ask again after the next key.
    pub is_incomplete: bool,
}

/// The word at the cursor.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    index: &'a Index,
    document: &'a Document,
    word: Span,
    /// The part of the word before the cursor.
    typed: &'a str,
    /// The line before the word.
    before: &'a str,
}

impl<'a> Cursor<'a> {
    fn item(&self, kind: CompletionKind, label: &str, detail: &str, source: &str) -> Completion {
        let detail = super::hover::one_line(detail, 300);
        Completion {
            label: label.to_owned(),
            kind,
            detail,
            source: source.to_owned(),
            span: self.word,
            text: label.to_owned(),
        }
    }

    /// The same, after the first `length` bytes of the word.
    fn skip(self, length: usize) -> Cursor<'a> {
        let word = Span { start: self.word.start + length as u32, ..self.word };
        Cursor { word, typed: &self.typed[length..], ..self }
    }

    /// Whether the typed letters occur in `label`, in order.
    fn fits(&self, label: &str) -> bool {
        let mut rest = label.chars();
        self.typed.chars().all(|typed| rest.any(|c| c.eq_ignore_ascii_case(&typed)))
    }
}

pub fn complete(index: &Index, document: &Document, offset: usize) -> Completions {
    let text = &*document.text;
    let offset = text.floor_char_boundary(offset);
    let line = line_around(text, offset);
    let (before, after) =
        (&text[line.start as usize..offset], &text[offset..(line.end as usize).max(offset)]);
    let in_word =
        |c: char| c.is_alphanumeric() && !crate::words::is_unspaced(c) || "-_./\\:$~".contains(c);
    let mut typed = &before[before.trim_end_matches(in_word).len()..];
    if typed.len() < before.len() && before[..before.len() - typed.len()].ends_with(['*', '_']) {
        typed = typed.trim_start_matches(':');
    }
    let rest = after[..after.len() - after.trim_start_matches(in_word).len()]
        .trim_end_matches(['.', ':', '_']);
    let word = Span::new(offset - typed.len(), offset + rest.len());
    let cursor =
        Cursor { index, document, word, typed, before: &before[..before.len() - typed.len()] };

    let front_matter = front_matter::find(text).filter(|it| {
        it.yaml.touches(offset) && (it.closing.is_some() || !text[..offset].contains("\n\n"))
    });
    let mut items = if path::is_yaml(&document.path) {
        in_yaml(cursor, &text[..offset])
    } else if let Some(found) = front_matter {
        in_yaml(cursor, &text[found.yaml.start as usize..offset])
    } else if document.skill_sections.iter().any(|it| it.touches(offset))
        && !cursor.before.starts_with('#')
    {
        skills::in_section(cursor)
    } else {
        skills::in_prose(cursor).unwrap_or_else(|| ids::complete(cursor))
    };
    let is_incomplete = items.len() > MAX_ITEMS;
    if is_incomplete {
        items.retain(|it| {
            Cursor { typed: text.get(it.span.start as usize..offset).unwrap_or(""), ..cursor }
                .fits(&it.label)
        });
        items.sort_by_key(|it| !it.label.starts_with(typed));
        items.truncate(MAX_ITEMS);
    }
    Completions { items, is_incomplete }
}

fn in_yaml(cursor: Cursor<'_>, before: &str) -> Vec<Completion> {
    let Some(keys) =
        yaml::keys_at(before).filter(|_| cursor.typed != "-" && !cursor.typed.ends_with(':'))
    else {
        return Vec::new();
    };
    let path = &*cursor.document.path;
    match keys[..] {
        [.., "detected_domains"] | ["dev_skills", .., "domains"] => domains(cursor),
        [
            "dev_skills",
            ..,
            "skill" | "skills" | "always" | "always_include" | "validation_skills",
        ]
        | ["dev_skills", "domain_mapping", _]
        | ["dev_skills", _, "conditional", _] => skills::of_sibling(cursor),
        ["skills"] if is_agent_file(path) => skills::names(cursor),
        [.., "skill" | "skills"] if path::is_yaml(path) && in_config_folder(path) => {
            skills::names_or_paths(cursor)
        }
        _ if path::is_markdown(path) && !cursor.typed.is_empty() => ids::complete(cursor),
        _ => Vec::new(),
    }
}

fn domains(cursor: Cursor<'_>) -> Vec<Completion> {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_being_typed =
        |file: &Document, span: Span| file.path == cursor.document.path && span.meets(cursor.word);
    let known = known_domains(cursor.index)
        .filter(|(file, it)| !is_being_typed(file, it.span) && seen.insert(&it.text));
    let item = |(file, domain): (&Document, &crate::model::Word)| {
        let picks = file
            .dev_skills
            .iter()
            .flat_map(|it| &it.implementation.conditional)
            .filter(|it| it.domains.iter().any(|it| it.text == domain.text));
        let skills: Vec<&str> = picks.flat_map(|it| &it.skills).map(|it| &*it.text).collect();
        cursor.item(CompletionKind::Domain, &domain.text, &skills.join(", "), &file.path)
    };
    known.map(item).collect()
}
