//! Resolves a link to a file or a heading.

use std::borrow::Cow;

use specls_syntax::Span;

use super::Index;
use crate::model::{Document, Link, LinkKind};
use crate::path;
use crate::read::links::explicit_anchors;

#[derive(Clone, Debug)]
pub enum LinkTarget {
    /// With the heading, when the anchor names one.
    Found(String, Option<Span>),
    NoFile(String),
    NoHeading(String),
    /// Outside the project.
    Unknown,
}

pub(super) fn decode(target: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(target).decode_utf8().unwrap_or(Cow::Borrowed(target))
}

impl Index {
    pub fn follow(&self, document: &Document, link: &Link) -> LinkTarget {
        let typed = document.slice(link.target);
        let (file, anchor) = typed.split_once('#').unwrap_or((typed, ""));
        let file = decode(file.split('?').next().unwrap_or(file));
        // `spec.md:12` names a line.
        let file = file.split_once(".md:").map_or(&*file, |(stem, _)| &file[..stem.len() + 3]);
        if file.is_empty() {
            return find_anchor(document, &decode(anchor), link.kind);
        }
        let (bases, rest) = self.starting_points(document, file);
        let docs = bases
            .iter()
            .filter(|_| link.kind == LinkKind::Source)
            .map(|base| path::join(base, "docs"));
        let bases = bases.iter().map(|base| (*base).to_owned()).chain(docs);
        let candidates: Vec<String> = bases.filter_map(|base| self.locate(&base, rest)).collect();
        let Some(found) =
            candidates.iter().find(|file| !path::is_outside(file) && self.exists(file))
        else {
            return match candidates.into_iter().next() {
                Some(file) if !path::is_outside(&file) => LinkTarget::NoFile(file),
                _ => LinkTarget::Unknown,
            };
        };
        let target = (!anchor.is_empty() && path::is_markdown(found))
            .then(|| self.with_text(found))
            .flatten()
            .filter(|it| !it.is_unreadable());
        target.map_or_else(
            || LinkTarget::Found(found.clone(), None),
            |it| find_anchor(&it, &decode(anchor), link.kind),
        )
    }
}

/// Renderers make anchors in different ways, and an agent reads the headings themselves, so an
/// anchor only has to point to one clearly.
fn find_anchor(document: &Document, anchor: &str, kind: LinkKind) -> LinkTarget {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let wanted = letters(anchor);
    let words = Some(wanted.trim_matches(|c: char| c.is_ascii_digit()))
        .filter(|it| it.len() > 3)
        .unwrap_or(&wanted);
    let headings =
        || document.headings.iter().map(|it| (it.span, letters(document.slice(it.span))));
    let is_line = matches!(
        wanted
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .split(|c: char| c.is_ascii_digit())
            .next(),
        Some("l" | "line" | "lines")
    );
    let heading = headings()
        .find(|(_, text)| *text == wanted)
        .or_else(|| headings().find(|(_, text)| text.contains(words)));
    // Nobody clicks on a source, so its anchor may name a label or a passage, as may one that is no slug.
    let names_passage = || {
        let text = document.text.to_lowercase();
        (kind == LinkKind::Source || anchor.contains(char::is_uppercase))
            && anchor.to_lowercase().split(['-', '_']).all(|word| text.contains(word))
    };
    let is_known = || {
        matches!(&*wanted, "" | "top" | "readme")
            || is_line
            || names_passage()
            || explicit_anchors(&document.text).any(|name| letters(name) == wanted)
            || document.citations.iter().any(|it| letters(document.slice(it.span)) == wanted)
            || headings().any(|(_, text)| text.len() >= 8 && wanted.contains(&text))
    };
    match heading {
        None if !is_known() => LinkTarget::NoHeading(document.path.to_string()),
        _ => LinkTarget::Found(document.path.to_string(), heading.map(|(span, _)| span)),
    }
}
