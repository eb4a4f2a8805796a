//! A definition's status, and whether it is still meant to be built.

use std::ops::Range;

use specls_syntax::Span;

use super::field::{Field, undecorated};
use super::page::Page;
use crate::model::{Definition, Form, Id, Kind, TagSlot, tag};
use crate::words::Term;

/// A status further down than this is the status of something else.
const MAX_BLOCKS_BEFORE: usize = 40;

pub fn read(page: &Page<'_>, at: usize, body: Range<usize>, definition: &mut Definition) {
    let is_own = |&at: &usize| {
        page.blocks[at].heading_level().is_none()
            || Id::at_start(undecorated(page.text_of(at))).is_none()
    };
    let own = body.clone().take(MAX_BLOCKS_BEFORE).take_while(is_own);
    if let Some(value) = own.clone().find_map(|at| value_at(page, at)) {
        set(page, value, definition);
    } else if definition.form == Form::Line {
        definition.status = trailing_tags(page, definition.title);
    } else if definition.form == Form::Page {
        definition.status = page.front_matter_value(Term::Status).map(|node| node.span);
    }
    if definition.kind == Kind::Criterion {
        return;
    }
    let says_so = |at: usize| {
        let field = page.field(at);
        field.is(Term::Detail)
            && field.value.len() < 40
            && page.words.mentions(Term::Retired, field.value)
            || at == body.start
                && page.words.opens_with_state(Term::Retired, undecorated(page.text_of(at)))
    };
    definition.live = is_live(page, at, definition) && !own.take(8).any(says_so);
}

pub fn set(page: &Page<'_>, value: &str, definition: &mut Definition) {
    let span = page.span(value);
    definition.status = Some(span).filter(|span| !span.is_empty());
    definition.tag_slot = TagSlot::After(span.end);
}

/// By its status, its title and the sections that it stands in.
pub fn is_live(page: &Page<'_>, at: usize, definition: &Definition) -> bool {
    let title = definition.title.slice(page.text);
    let is_struck = page.text_of(at).contains("~~");
    let status = definition.status.map_or("", |span| span.slice(page.text));
    // In a sentence, only a note that is set off can speak of the requirement itself.
    let is_its_state = |term| {
        let notes =
            title.split(['(', '[', '（', '【', '—', '–']).chain(title.rsplit(" - ").take(1));
        let mut notes = notes.skip(1).filter(|note| note.len() < title.len()).map(undecorated);
        notes.any(|note| page.words.opens_with_state(term, note))
            || term == Term::Retired && page.words.terms(title).has(term)
    };
    let said = page.words.mentioned(&[Term::Retired, Term::Later], title);
    let is_retired = is_struck
        || !status.is_empty()
            && (page.words.mentions(Term::Retired, status)
                || page.words.terms(status).has(Term::Later)
                    && !status.eq_ignore_ascii_case("backlog"))
        || [Term::Retired, Term::Later].into_iter().any(|it| said.has(it) && is_its_state(it))
        || page.is_under(at, Term::Retired)
        || page.is_under(at, Term::Later);
    !is_retired
}

/// The status that block `at` gives, also as one of several fields on a line.
fn value_at<'a>(page: &Page<'a>, at: usize) -> Option<&'a str> {
    let (block, field) = (&page.blocks[at], page.field(at));
    if field.is(Term::Status) && block.heading_level().is_some() && field.value.is_empty() {
        let first = page
            .body(at)
            .next()
            .filter(|&at| page.blocks[at].is_line() || page.blocks[at].is_item());
        return first.map(|at| page.text_of(at));
    }
    if field.is(Term::Status) && (block.is_row() || block.heading_level().is_some()) {
        return Some(field.value).filter(|_| !page.is_header(at));
    }
    let text = Some(page.text_of(at)).filter(|_| field.marked)?;
    let parts = text
        .split(['|', '·', '｜'])
        .filter(|it| page.words.may_open(&[Term::Status], undecorated(it.trim())));
    let mut fields = parts.map(|part| Field::parse(part.trim(), false, page.words));
    fields.find(|field| field.is(Term::Status) && field.marked).map(|field| field.value)
}

/// In running text, a tag's words count only after an emoji or before their note.
pub fn trailing_tags(page: &Page<'_>, title: Span) -> Option<Span> {
    tag::trailing(page.words, title.slice(page.text)).map(|tags| page.span(tags))
}
