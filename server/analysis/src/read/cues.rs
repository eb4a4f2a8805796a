//! The words around an id, as cues.

use rustc_hash::FxHashSet;
use specls_syntax::{Span, table};

use super::field::undecorated;
use super::page::Page;
use crate::model::{Cue, Document, Form, Id, Kind, Role};
use crate::path;
use crate::words::{Term, Terms, Vocabulary, find_word, fold};

/// How much of a definition's start is read for what it says.
const STATEMENT_BYTES: usize = 400;
/// How far around a cited id its line is read.
const CONTEXT_BYTES: usize = 120;

pub fn of_definitions(page: &Page<'_>, document: &mut Document) {
    let is_real = document.role >= Role::Companion || document.basis != crate::model::Basis::Layout;
    for it in document.definitions.iter_mut().filter(|it| is_real && it.kind != Kind::Criterion) {
        let Some(at) =
            page.block_at(it.span.start).filter(|_| it.id.is_typed() || it.kind == Kind::Story)
        else {
            continue;
        };
        let text = Span { start: it.span.start.max(it.extent.start), ..it.extent }.slice(page.text);
        let text = &text[..text.floor_char_boundary(STATEMENT_BYTES)];
        let said = page.words.mentioned(&[Term::Shall, Term::Wish, Term::AsA], text);
        it.cues.set(Cue::Shall, said.has(Term::Shall));
        it.cues.set(Cue::TellsStory, tells_story(said));
        // The nearest heading that names a kind decides. The title names only what is right under it.
        let headings = page.above(at).enumerate().filter(|&(nth, it)| it > 0 || nth == 0);
        let named =
            headings.map(|(_, it)| page.names(it)).find(|it| !it.is_empty()).unwrap_or_default();
        let is_other = named.has(Term::OtherKind) && !named.has(Term::Requirement)
            || page.is_under(at, Term::Criteria) && it.kind == Kind::Item;
        it.cues.set(Cue::CalledOther, is_other && !it.cues.has(Cue::Called));
        it.cues.set(Cue::Called, !is_other && named.has_any(&[Term::Requirement, Term::Functions]));
        it.cues.set(Cue::NonFunctional, named.has(Term::NonFunctional));
        if it.form < Form::Page && is_verdict(page, at, it.span) {
            it.sure = false;
            it.cues.set(Cue::About, true);
        }
    }
}

/// "As a member, I want…"
pub fn tells_story(said: Terms) -> bool {
    said.has(Term::Wish) && said.has(Term::AsA)
}

/// `FR-1 (Ordering): PASS`, `| FR-1 | Covered |`
fn is_verdict(page: &Page<'_>, at: usize, id: Span) -> bool {
    let rest = Span { start: id.end, ..page.blocks[at].span }.slice(page.text);
    let said = match page.blocks[at].is_row() {
        true => table::cells(rest.split_once('|').map_or("", |it| it.1)).next(),
        false => rest.split_once([':', '：', '—']).map(|(_, said)| said),
    };
    said.is_some_and(|said| page.words.opens_with_state(Term::Verdict, undecorated(said)))
}

/// The text before and after `span` on its line, so far as it can bear on it.
fn around(text: &str, span: Span) -> (&str, &str) {
    let (start, end) = (span.start as usize, span.end as usize);
    let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES))..start];
    let after = &text[end..text.floor_char_boundary(end + CONTEXT_BYTES)];
    let line_ends = ['\n', '\r'];
    (before.rsplit(line_ends).next().unwrap_or(""), after.split(line_ends).next().unwrap_or(""))
}

/// Whether no word stands before the id on its line.
pub fn opens_line(document: &Document, span: Span) -> bool {
    let (before, _) = around(document.content(), span);
    !before.contains(char::is_lowercase) && before.len() < CONTEXT_BYTES / 2
}

/// The ids that open a line, in code blocks too.
pub fn line_openers(document: &Document) -> FxHashSet<Id> {
    let starts = specls_syntax::lines(document.content())
        .filter_map(|it| it.split(char::is_lowercase).next());
    starts.flat_map(Id::scan).map(|(id, _)| id).collect()
}

pub fn is_quoted(document: &Document, span: Span) -> bool {
    around(document.content(), span).0.ends_with('`')
}

/// Whether the id itself is said to be an example, gone, or yet to come. A word that belongs to
/// another noun says nothing of it: "Greet a new member (FR-7)".
pub fn is_aside(words: &Vocabulary, text: &str, span: Span) -> bool {
    let (before, after) = around(text, span);
    let is_gap = |c: char| c.is_whitespace() || "、，：".contains(c);
    let is_listed = |word: &&str| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        word.is_empty()
            || Id::at_start(word).is_some()
            || words.terms(word).has_any(&[
                Term::Conjunction,
                Term::Requirement,
                Term::Story,
                Term::Id,
            ])
    };
    // A bracket or a sentence's end cuts an id off from the words before it.
    let lead = before.rsplit(['(', '（', '[', '|', ';', '。']).next().unwrap_or(before);
    let lead = lead.rsplit(". ").next().filter(|_| !lead.contains("e.g. ")).unwrap_or(lead);
    let lead = lead
        .split(is_gap)
        .rev()
        .find(|it| !is_listed(it))
        .map_or("", |last| &lead[..Span::of(lead, last).end as usize]);
    let lead = fold(lead.trim_end_matches(|c: char| !c.is_alphanumeric()));
    let mut governing = words.occurring(&[Term::Aside, Term::Retired], &lead);
    let is_governed = governing.any(|(_, phrase)| {
        lead.strip_suffix(phrase)
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphabetic()))
    });
    let is_skipped = |word: &&str| is_listed(word) || words.terms(word).has(Term::Copula);
    let said = after.split(is_gap).find(|it| !is_skipped(it));
    let said = said.filter(|_| !after.starts_with([')', '）', ']']));
    let said = said.map_or("", |first| undecorated(&after[Span::of(after, first).range().start..]));
    is_governed
        || before.matches("~~").count() % 2 == 1
        || words.strip(Term::Pending, said).is_some()
        || [Term::Retired, Term::Aside].into_iter().any(|it| words.opens_with_state(it, said))
}

/// Whether the line gives another feature's number, as in `FR-4 of 002`.
pub fn has_feature_number(document: &Document, span: Span) -> bool {
    let (before, after) = around(document.content(), span);
    let is_gap = |c: char| c.is_whitespace() || "(`*[#".contains(c);
    let words = before.split(is_gap).chain(after.split(is_gap).skip(1));
    let names = words.map(|word| word.rsplit("specs/").next().unwrap_or(word));
    let mut numbers = names.filter_map(|name| name.split(|c: char| !c.is_ascii_digit()).next());
    numbers.any(|number| is_other_feature(&document.path, number))
}

pub fn is_other_feature(path: &str, number: &str) -> bool {
    matches!(number.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'])
        && !path.contains(&format!("/{number}-"))
}

/// Whether the line names the feature or the spec `other`, or links somewhere.
pub fn names(document: &Document, span: Span, other: &Document) -> bool {
    let is_beside = other.folder() == document.folder();
    let name =
        fold(if is_beside { path::stem(&other.path) } else { path::file_name(other.folder()) });
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let (before, after) = around(document.content(), span);
    [before, after]
        .iter()
        .any(|it| it.contains("](") || !name.is_empty() && find_word(&fold(it), name).is_some())
}
