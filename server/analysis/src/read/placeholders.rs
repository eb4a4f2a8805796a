//! `TBD`, `[NEEDS CLARIFICATION]` and a template's text, where a spec's or a design's content should
//! stand.

use std::sync::LazyLock;

use specls_syntax::markdown::{Block, BlockKind};
use specls_syntax::{Span, line_around, table};

use super::blanks;
use super::design::layout;
use super::field::undecorated;
use super::page::Page;
use crate::model::{Definition, Document, Form, Kind, Role, extents};
use crate::words::Term;

/// Those of several words match in any case.
const MARKERS: [&str; 25] = [
    "TBD",
    "TODO",
    "TBC",
    "TBA",
    "FIXME",
    "tbd",
    "to be defined",
    "to be determined",
    "to be decided",
    "to be written",
    "to be filled in",
    "to be added",
    "noch offen",
    "noch zu klären",
    "por definir",
    "por determinar",
    "pendiente de definir",
    "a definir",
    "a ser definido",
    "À définir",
    "à définir",
    "À compléter",
    "待定",
    "待补充",
    "未定",
];
pub const CLARIFICATION: &str = "NEEDS CLARIFICATION";
/// What `openspec archive` writes under Purpose.
const LEFTOVER: &str = "TBD - created by archiving";
/// The labels of fields that a design has to settle.
const DECISIONS: [Term; 9] = [
    Term::Stack,
    Term::StackHint,
    Term::Modules,
    Term::Flow,
    Term::DataSection,
    Term::Indexes,
    Term::Request,
    Term::Response,
    Term::Errors,
];

/// Every block is asked whether it is a marker, and hardly any opens like one.
static OPENINGS: LazyLock<[u32; MARKERS.len()]> = LazyLock::new(|| MARKERS.map(opening));

fn opening(text: &str) -> u32 {
    match *text.as_bytes() {
        [a, b, c, ..] => u32::from_le_bytes([a, b, c, 0]) | 0x20_2020,
        _ => 0,
    }
}

/// The marker, when `text` is nothing but one and perhaps a note on it.
pub fn marker(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['*', '_', '[', '(', '<', ' ']);
    if !OPENINGS.contains(&opening(text)) {
        return None;
    }
    let opens = |marker: &&&str| {
        let start = text.get(..marker.len()).unwrap_or_default();
        start == **marker || start.eq_ignore_ascii_case(marker) && marker.contains(' ')
    };
    let (marker, rest) = text.split_at(MARKERS.iter().find(opens)?.len());
    let rest = rest.trim_start_matches(['*', '_', ']', ')', '>']);
    let note = rest.trim_start();
    let is_note = note.starts_with([':', '：', '(', '（', '—', '–', '.', '。', ',', '，'])
        && !note.starts_with(".md")
        || rest.starts_with(" -");
    (note.is_empty() || is_note).then_some(marker)
}

/// Those in criteria are read with the criteria.
pub fn read(page: &Page<'_>, document: &mut Document) {
    let parts = [Term::Architecture, Term::DataSection, Term::ApiSection, Term::Stack, Term::Flow];
    document.wording.has_design = document.role >= Role::Companion
        && page.headings().any(|(at, _)| page.field(at).terms.has_any(&parts));
    let is_source = layout::is_source(document);
    if !is_source && !layout::is_filled_in(document) {
        return;
    }
    let is_requirement = |it: &&Definition| {
        it.live && it.sure && document.family(it.id.family()).is_some_and(|it| it.is_requirement)
    };
    let live: Vec<&Definition> = document.definitions.iter().filter(is_requirement).collect();
    let (mut found, mut excused) = (questions(page, &extents(live.iter().copied())), Vec::new());
    found.extend(
        live.iter().filter_map(|it| marker(it.title.slice(page.text))).map(|it| page.span(it)),
    );
    // A story's later sections are filled in while it is built.
    let story = live.iter().find(|it| it.kind == Kind::Story && it.form == Form::Page);
    for at in page.all() {
        let blank = blanks::in_block(page, at);
        let Some(text) = blank.or_else(|| marker_in(page, at)) else { continue };
        let is_content = match story {
            Some(story) => {
                let is_criterion = |it: &crate::model::Criterion| it.span.covers(page.span(text));
                blank.is_some() && story.criteria.items.iter().any(is_criterion)
            }
            None if blank.is_some() => !is_metadata(page, at),
            None => replaces_content(page, at, &live) || is_undecided(page, at),
        };
        let list = if is_content && !may_wait(page, at) { &mut found } else { &mut excused };
        list.push(page.span(text));
    }
    let retired = extents(document.definitions.iter().filter(|it| !it.live));
    found.retain(|span| !span.within_any(&retired));
    found.sort();
    found.dedup_by(|later, earlier| later.start < earlier.end);
    let leftover = found.iter().position(|it| page.text[it.start as usize..].starts_with(LEFTOVER));
    let leftover = leftover.filter(|_| layout::is_capability(page.path)).map(|at| found.remove(at));
    (document.wording.leftover, document.wording.excused) = (leftover, excused);
    document.placeholders = found;
}

fn questions(page: &Page<'_>, requirements: &[Span]) -> Vec<Span> {
    let spans = page.find(CLARIFICATION).map(|at| Span::new(at, at + CLARIFICATION.len()));
    let is_open = |span: &Span| {
        let Some(at) = page.block_at(span.start) else { return false };
        let line = line_around(page.text, span.start as usize);
        let before = Span { end: span.start, ..line }.slice(page.text);
        let after = Span { start: span.end, ..line }.slice(page.text);
        let is_asked = if before.ends_with('[') {
            // Checklists speak of the markers: "No [NEEDS CLARIFICATION] markers remain".
            after.starts_with(':') && !after.starts_with(": specific question")
                || after.trim_end_matches([' ', '*', '.', '|']) == "]"
        } else {
            let field = page.field(at);
            field.marked
                && page.span(field.value).covers(*span)
                && is_undecided(page, at)
                && !page.words.mentions(Term::Answered, field.value)
        };
        let is_rule = page.blocks[at].has_checkbox() && !span.within_any(requirements);
        is_asked && !is_rule && page.is_prose(*span) && !page.in_code_span(*span)
    };
    spans.filter(is_open).collect()
}

/// A marker that is a whole block, a field's value or a cell.
fn marker_in<'a>(page: &Page<'a>, at: usize) -> Option<&'a str> {
    let text = page.text_of(at);
    match page.blocks[at].kind {
        BlockKind::Row { header: false } => table::cells(text).skip(1).take(1).find_map(marker),
        BlockKind::Line { .. } | BlockKind::Item { .. } => marker(text).or_else(|| {
            let head = &text.as_bytes()[..text.len().min(120)];
            let value = memchr::memchr2(b':', 0xEF, head).map(|_| page.field(at).value)?;
            marker(value)
        }),
        _ => None,
    }
}

/// Whether the block is all of its section, or a requirement's statement.
fn replaces_content(page: &Page<'_>, at: usize, live: &[&Definition]) -> bool {
    let Some(heading) = page.parent(at) else { return false };
    let ends_section =
        |next: &Block| next.heading_level().is_some() || next.kind == BlockKind::Rule;
    let is_alone = heading + 1 == at && page.blocks.get(at + 1).is_none_or(ends_section);
    let start = page.blocks[heading].span.start;
    let is_statement = page.blocks[at].is_line()
        && live.binary_search_by_key(&start, |it| it.extent.start).is_ok();
    let is_aside = [Term::Status, Term::Detail, Term::Related, Term::Dependencies];
    (is_alone || is_statement)
        && (marker(page.text_of(at)).is_some() || page.field(at).is(Term::Title))
        && !page.field(heading).terms.has_any(&is_aside)
}

/// Whether the block is one of the design's decisions, by its label or as a part of the stack.
fn is_undecided(page: &Page<'_>, at: usize) -> bool {
    let is_stack = |heading| {
        page.field(heading).is(Term::StackHint)
            || heading > 0 && page.words.mentions(Term::Stack, page.text_of(heading))
    };
    let terms = page.field(at).terms;
    terms.has_any(&DECISIONS) || page.above(at).any(is_stack) && !terms.has(Term::Detail)
}

/// A date, a branch or an owner: a field before the first section, or one that is no content.
fn is_metadata(page: &Page<'_>, at: usize) -> bool {
    let field = page.field(at);
    let is_opening =
        page.parent(at) == Some(0) && page.headings().nth(1).is_some_and(|it| it.0 > at);
    field.marked
        && page.blocks[at].heading_level().is_none()
        && (is_opening && !field.terms.has_any(&DECISIONS)
            || field.terms.has_any(&[Term::Status, Term::Related]))
}

/// Whether the block lies in a section that need not be filled before the work starts.
fn may_wait(page: &Page<'_>, at: usize) -> bool {
    let is_spare = |heading: usize| {
        heading > 0 && page.words.mentions(Term::Spare, undecorated(page.text_of(heading)))
    };
    [Term::Later, Term::Retired, Term::History].into_iter().any(|term| page.is_under(at, term))
        || page.parent(at).is_some_and(|it| page.opens(it, Term::Recap))
        || page.above(at).any(is_spare)
}
