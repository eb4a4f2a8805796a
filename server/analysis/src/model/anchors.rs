//! What a link's `#anchor` can point to in one file.
//!
//! Renderers make anchors in different ways, and an agent reads the headings themselves, so an
//! anchor only has to point to one clearly. Both are compared by their letters and digits alone.
//! All of this is made of what the file exports, so a change to its prose alters no link.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use specls_syntax::Span;

use super::Document;

/// A shorter heading is too likely to be part of an anchor by chance.
const MIN_PART: usize = 8;
/// An anchor that has this many bytes in common with a heading points to it.
const ENOUGH_BYTES: usize = 64;
/// Longer bold text is stressed prose, not a label.
const MAX_LABEL_BYTES: usize = 80;

#[derive(Debug, Default)]
pub struct Anchors {
    /// In the order of the text.
    all: Vec<(String, Span)>,
    headings: FxHashMap<String, Span>,
    lengths: FxHashSet<usize>,
    /// Each heading from each of its letters on, sorted. Only an inexact anchor needs them.
    suffixes: OnceLock<Vec<(u32, u32)>>,
    /// Ids, and anchors that are set by hand.
    others: FxHashSet<String>,
    /// The words of the headings and of the bold labels.
    words: FxHashSet<String>,
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.trim_end_matches('s').to_lowercase())
}

/// A heading as it is rendered: `[Linked](url) name` without `url`.
fn shown(heading: &str) -> String {
    let mut parts = heading.split("](");
    let first = parts.next();
    first.into_iter().chain(parts.map(|it| it.split_once(')').map_or(it, |it| it.1))).collect()
}

fn start_of(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len().min(ENOUGH_BYTES)]
}

impl Anchors {
    pub fn of(document: &Document) -> Anchors {
        let mut anchors = Anchors::default();
        for heading in &document.headings {
            let shown = shown(document.slice(heading.span));
            let text = letters(&shown);
            anchors.words.extend(words(&shown));
            anchors.lengths.insert(text.len());
            anchors.headings.entry(text.clone()).or_insert(heading.span);
            anchors.all.push((text, heading.span));
        }
        let ids = document.definitions.iter().map(|it| document.slice(it.span));
        anchors.others = set_by_hand(document.content()).chain(ids).map(letters).collect();
        anchors.words.extend(labels(document.content()).flat_map(words));
        anchors
    }

    /// The heading that has the anchor's words, whatever it is numbered.
    pub fn heading(&self, anchor: &str) -> Option<Span> {
        let wanted = letters(anchor);
        let unnumbered = wanted.trim_matches(|c: char| c.is_ascii_digit());
        let words = if unnumbered.len() > 3 { unnumbered } else { &wanted };
        self.headings.get(&wanted).copied().or_else(|| self.holding(start_of(words)))
    }

    fn holding(&self, part: &[u8]) -> Option<Span> {
        let text =
            |&(heading, at): &(u32, u32)| start_of(&self.all[heading as usize].0[at as usize..]);
        let suffixes = self.suffixes.get_or_init(|| {
            let starts = self.all.iter().zip(0..).flat_map(|((text, _), heading)| {
                text.char_indices().map(move |(at, _)| (heading, at as u32))
            });
            let mut suffixes: Vec<(u32, u32)> = starts.collect();
            suffixes.sort_by_key(text);
            suffixes
        });
        let first = suffixes.get(suffixes.partition_point(|it| text(it) < part))?;
        text(first).starts_with(part).then(|| self.all[first.0 as usize].1)
    }

    /// Whether it names the top, a line or an id, or says more than a heading does.
    pub fn has_other(&self, anchor: &str) -> bool {
        let wanted = letters(anchor);
        let word = wanted.split(|c: char| c.is_ascii_digit()).next();
        let cuts = wanted.char_indices().map(|(at, _)| wanted.split_at(at));
        let parts = cuts.flat_map(|(start, end)| [start, end]);
        let mut parts = parts.filter(|it| it.len() >= MIN_PART && self.lengths.contains(&it.len()));
        matches!(&*wanted, "" | "top" | "readme")
            || matches!(word, Some("l" | "line" | "lines"))
            || self.others.contains(&wanted)
            || parts.any(|part| self.headings.contains_key(part))
    }

    /// Whether headings and labels have all of its words, so that it may describe a passage.
    pub fn has_passage(&self, anchor: &str) -> bool {
        // `ColorTokens` is two words, but `API` is not three.
        let is_camel = anchor.contains(char::is_lowercase) && !anchor.contains(['-', '_', ' ']);
        let spaced = |c: char| (is_camel && c.is_uppercase()).then_some(' ').into_iter().chain([c]);
        let spaced: String = anchor.chars().flat_map(spaced).collect();
        words(&spaced).all(|word| self.words.contains(&word))
    }
}

/// What an anchor can name beside headings and ids.
pub fn explicit_anchors(text: &str) -> impl Iterator<Item = &str> {
    set_by_hand(text).chain(labels(text))
}

/// `<a id="x">`, `<a name="x">` and `{#x}`.
fn set_by_hand(text: &str) -> impl Iterator<Item = &str> {
    [" id=", " name=", "{#"].into_iter().flat_map(move |mark| {
        memchr::memmem::find_iter(text.as_bytes(), mark).map(move |at| {
            let value = text[at + mark.len()..].trim_start_matches(['"', '\'']);
            value.split(['"', '\'', '}', '>', ' ', '\n', '\r', '{']).next().unwrap_or(value)
        })
    })
}

/// Bold text that opens a line, an item or a cell.
fn labels(text: &str) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(text.as_bytes(), "**").filter_map(|at| {
        let before = text[..at].strip_suffix(' ').unwrap_or(&text[..at]);
        let opens = before.ends_with(['\n', '\r', '-', '|', '>']) || before.ends_with("\n*");
        let rest = opens.then(|| &text[at + 2..text.floor_char_boundary(at + MAX_LABEL_BYTES)])?;
        Some(rest.split_once("**")?.0)
    })
}
