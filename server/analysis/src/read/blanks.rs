//! A template's own text, where the author's should stand: `[initial state]`, `{{action}}`,
//! `{pinned version}`, or a step that holds only a comment.

use specls_syntax::{Span, line_around, table};

use super::field::undecorated;
use super::page::Page;
use crate::words::{Term, Vocabulary, fold};

const BRACKETS: [(&str, &str); 5] =
    [("{{", "}}"), ("[", "]"), ("{", "}"), ("<!--", "-->"), ("<", ">")];
/// Spec Kit's mark on each of the source layouts that it offers.
const UNUSED_OPTION: &str = "[REMOVE IF UNUSED]";
/// BMAD's prompts, which have no brackets.
const PROMPTS: [&str; 4] =
    ["ONE_TO_TWO_SENTENCES", "INVARIANT_RULES", "ROLE_OR_RELEVANCE", "then EXPECTED_RESULT"];
const MAX_BYTES: usize = 240;

/// The first blank of a block.
pub fn in_block<'a>(page: &Page<'a>, at: usize) -> Option<&'a str> {
    let (block, text) = (&page.blocks[at], page.text_of(at));
    let find = |phrase: &str| {
        let at = text.contains(phrase).then(|| text.find(phrase))??;
        Some(&text[at..at + phrase.len()])
    };
    if block.is_code() {
        return text.contains('[').then(|| find(UNUSED_OPTION)).flatten();
    }
    let is_text = |blank: &&str| !page.in_code_span(page.span(blank));
    let follows_capital = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_uppercase());
    if memchr::memchr_iter(b'_', text.as_bytes()).any(follows_capital)
        && let Some(prompt) = PROMPTS.into_iter().find_map(find).filter(is_text)
    {
        return Some(prompt);
    }
    if text.len() <= 16 {
        return empty_step(page, at).or_else(|| whole(page.words, text));
    }
    memchr::memchr3(b'[', b'{', b'<', text.as_bytes())?;
    let filling = |slot: &'a str| whole(page.words, slot);
    let alone = if block.is_row() {
        let mut cells = table::cells(text).filter(|it| !it.is_empty()).map(filling);
        cells.next().flatten().filter(|_| cells.all(|it| it.is_some()))
    } else {
        let field = page.field(at);

        let value = field.marked.then_some(field.value);
        value.into_iter().chain([text]).find_map(filling)
    };
    alone.or_else(|| amid(page, text)).filter(is_text)
}

/// `- **THEN** <!-- outcome -->`. A block's text ends before a comment.
fn empty_step<'a>(page: &Page<'a>, at: usize) -> Option<&'a str> {
    let (block, field) = (&page.blocks[at], page.field(at));
    if !field.marked || !field.is(Term::Step) || !field.value.is_empty() {
        return None;
    }
    let goes_on = page
        .blocks
        .get(at + 1)
        .is_some_and(|next| next.heading_level().is_none() && !page.field(at + 1).is(Term::Step));
    let line = line_around(page.text, block.span.start as usize);
    let rest = Span { start: block.span.end, ..line }.slice(page.text);
    (!goes_on).then(|| whole(page.words, rest).unwrap_or(field.label))
}

/// The blank that is all of `text`.
pub fn whole<'a>(words: &Vocabulary, text: &'a str) -> Option<&'a str> {
    let text = text.trim_matches(['*', '_', ' ', ',', '.']);
    let (open, close) = BRACKETS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let inner = text.strip_prefix(open)?.strip_suffix(close).filter(|it| !it.contains(close))?;
    let is_words = || inner.chars().all(|c| c.is_alphabetic() || " /-".contains(c));
    let is_blank = match open {
        "{{" | "<!--" => true,
        "{" if is_words() && inner.contains(' ') && inner == inner.trim() => true,
        // A tag, a shape in JSON, or a remark such as `[Source: prd.md]`.
        _ if inner.contains("=\"") || inner.contains("\":") || is_remark(inner) => false,
        "[" => words.mentions(Term::Blank, inner),
        _ => inner.contains(' ') && inner == inner.trim() && words.mentions(Term::Blank, inner),
    };
    is_blank.then_some(text)
}

fn is_remark(inner: &str) -> bool {
    inner.split_once(':').is_some_and(|(label, _)| label.split(' ').count() <= 2)
}

/// In a sentence, brackets also stand for a value in a message. So it takes a template's whole
/// phrase, outside quotes.
fn amid<'a>(page: &Page<'a>, text: &'a str) -> Option<&'a str> {
    let mut quotes = 0;
    text.match_indices(['[', '"', '“', '”']).find_map(|(start, mark)| {
        quotes += usize::from(mark != "[");
        let rest = Some(&text[start..]).filter(|_| mark == "[" && quotes % 2 == 0)?;
        let end = rest[..rest.floor_char_boundary(MAX_BYTES)].find(']')? + 1;
        let (blank, span) = (&rest[..end], page.span(&rest[..end]));
        let inner = fold(undecorated(&blank[..end - 1]));
        let mut cues = page.words.occurring(&[Term::Blank], &inner);
        let is_prompt = cues.any(|(_, cue)| {
            cue.contains([' ', '.']) && (inner == cue || cue == "e.g" && inner.contains("e.g.,"))
        });
        let is_link = rest[end..].starts_with(['(', '[']);
        (is_prompt && !is_link && !is_remark(&inner) && is_read(page, span)).then_some(blank)
    })
}

fn is_read(page: &Page<'_>, span: Span) -> bool {
    page.is_prose(span) && !page.in_code_span(span)
}
