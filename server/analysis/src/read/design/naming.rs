//! Which design document a file is, by its path.

use std::borrow::Cow;

use crate::config::Part;
use crate::model::{Document, Role};
use crate::path;

const PARTS: [(Part, &[&str]); 3] = [
    (
        Part::Architecture,
        &[
            "architecture",
            "architektur",
            "arquitectura",
            "arquitetura",
            "架构",
            "架构设计",
            "系统架构",
            "アーキテクチャ",
        ],
    ),
    (
        Part::Data,
        &[
            "data",
            "database",
            "db",
            "schema",
            "datenmodell",
            "datos",
            "dados",
            "donnees",
            "données",
            "数据结构",
            "数据模型",
            "数据库设计",
        ],
    ),
    (Part::Api, &["api", "apis", "openapi", "endpoints", "schnittstellen", "接口", "接口设计"]),
];
/// These may stand beside a part's word without making the file one on a narrower topic.
const QUALIFIERS: &[&str] = &[
    "design",
    "model",
    "models",
    "structure",
    "structures",
    "schema",
    "spec",
    "specification",
    "reference",
    "contract",
    "contracts",
    "system",
    "software",
    "technical",
    "overview",
    "rest",
    "http",
    "high",
    "level",
    "document",
    "index",
    "readme",
    "spine",
    "de",
    "modelo",
    "modele",
    "modèle",
    "base",
];
const DESIGNS: &[&str] = &[
    "design",
    "stack",
    "tech",
    "technical",
    "structure",
    "sdd",
    "components",
    "entwurf",
    "diseno",
    "diseño",
    "conception",
    "设计",
    "設計",
];
/// These are designs only as the whole name.
const PLANS: &[&str] = &["plan", "implementation-plan", "project", "research"];

fn words(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(
        |it| if it.contains(char::is_uppercase) { it.to_lowercase().into() } else { it.into() },
    )
}

fn part_of(name: &str) -> Option<Part> {
    let own = words(name)
        .filter_map(|word| PARTS.iter().position(|(_, names)| names.contains(&&*word)))
        .min();
    let (part, names) = PARTS[own?];
    words(name).all(|word| names.contains(&&*word) || QUALIFIERS.contains(&&*word)).then_some(part)
}

pub fn part_of_folder(folder: &str) -> Option<Part> {
    part_of(path::file_name(folder))
}

/// The part that the file is the main document for.
pub fn part_named_by(document: &Document) -> Option<Part> {
    let name = path::stem(&document.path);
    let letters = name.trim_matches(|c: char| !c.is_alphabetic());
    let is_index =
        ["index", "readme", "overview"].iter().any(|it| it.eq_ignore_ascii_case(letters));
    let is_real = document.role >= Role::Companion && path::is_markdown(&document.path);
    if is_index { part_of_folder(document.folder()) } else { part_of(name) }.filter(|_| is_real)
}

/// The part that the file is about, also as one of several in a folder.
pub fn part_about(document: &Document) -> Option<Part> {
    let folder = path::file_name(document.folder());
    let name = path::stem(&document.path);
    let first = words(name).next().filter(|it| it != "data").unwrap_or_default();
    part_named_by(document)
        .or_else(|| PARTS.iter().find(|(_, names)| names.contains(&&*first)).map(|(part, _)| *part))
        .or_else(|| (folder == "contracts").then_some(Part::Api))
        .or_else(|| part_of(folder).filter(|&part| part != Part::Data))
        .or_else(|| words(name).any(|it| PARTS[0].1.contains(&&*it)).then_some(Part::Architecture))
}

/// Whether the file says how things are built.
pub fn is_design(document: &Document) -> bool {
    let name = path::stem(&document.path).to_lowercase();
    let is_named = PLANS.contains(&&*name)
        || words(&name).any(|word| DESIGNS.contains(&&*word))
        || DESIGNS.iter().any(|it| !it.is_ascii() && name.contains(it));
    let is_story = document.definitions.first().is_some_and(|it| {
        it.form == crate::model::Form::Page && it.kind == crate::model::Kind::Story
    });
    document.genre == crate::model::Genre::Design
        || !is_story
            && (is_named
                || part_about(document).is_some()
                || path::file_name(document.folder()) == "design")
}

/// Whether a part's document lies where it speaks for the set in `folder`.
pub fn speaks_for(document: &Document, folder: &str) -> bool {
    let own = document.folder();
    let is_conventional = matches!(path::file_name(own), "docs" | "design" | "contracts")
        || part_of_folder(own).is_some();
    own == folder || path::parent(own) == folder && is_conventional
}
