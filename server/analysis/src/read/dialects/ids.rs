//! Ids that open a heading, a list item or a paragraph: `### REQ-4: Title`, `- [x] **FR-4**: ...`.

use specls_syntax::Span;
use specls_syntax::markdown::BlockKind;

use crate::model::{Criteria, CriteriaState, Cue, Definition, Document, Form, Id, Kind};
use crate::read::criteria::StandIns;
use crate::read::define::{Opening, kind_of};
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::read::quality;
use crate::words::{Term, is_unspaced};

/// The most blocks that a paragraph can own.
const MAX_PARAGRAPH_BLOCKS: usize = 200;

/// An id at the start of a block, and how it is set off.
struct Start<'a> {
    opening: Opening<'a>,
    sure: bool,
    bold: bool,
    /// It speaks of the id.
    is_about: bool,
    /// It follows the word "Story".
    is_story: bool,
}

pub fn read(page: &Page<'_>, document: &mut Document) {
    let is_text = |&at: &usize| !page.blocks[at].is_row();
    let starts: Vec<Start<'_>> =
        page.with_ids().filter(is_text).filter_map(|at| start(page, at)).collect();
    let places: Vec<(usize, bool)> =
        starts.iter().map(|it| (it.opening.at, it.sure && it.opening.id.head() != "AC")).collect();
    let is_label_after = |at: usize| {
        let next = page.body(at).end;
        page.blocks
            .get(next)
            .is_some_and(|it| it.heading_level() == page.blocks[at].heading_level())
            && page.field(next).is(Term::Criteria)
    };
    let headings =
        || places.iter().filter(|(at, sure)| *sure && page.blocks[*at].heading_level().is_some());
    // One criteria heading after the last of several definitions belongs to them all.
    let owns_next =
        headings().filter(|(at, _)| is_label_after(*at)).count() > 1 || headings().count() == 1;
    for (nth, start) in starts.into_iter().enumerate() {
        let Start { opening, sure, bold, is_about, is_story } = start;
        let (at, block) = (opening.at, &page.blocks[opening.at]);
        let kind = if is_story { Kind::Story } else { kind_of(page, &opening.id) };
        let mut definition = if block.heading_level().is_none() {
            let ends = |(next, is_sure): &&(usize, bool)| {
                *is_sure || !sure && page.blocks[*next].depth == 0
            };
            let next =
                places[nth + 1..].iter().take(MAX_PARAGRAPH_BLOCKS).find(ends).map(|it| it.0);
            let body = if block.is_item() { page.body(at) } else { paragraph_body(page, at, next) };
            let style = u32::from(bold)
                | u32::from(block.is_item()) << 1
                | u32::from(block.has_checkbox()) << 2
                | u32::from(block.depth) << 3;
            Definition {
                style,
                ..opening.with_body(page, (kind, Form::Line), body, StandIns::Items)
            }
        } else if owns_next && is_label_after(at) {
            let body = at + 1..page.body(page.body(at).end).end;
            opening.with_body(page, (kind, Form::Heading), body, StandIns::Sections)
        } else {
            opening.section(page, kind, StandIns::Sections)
        };
        definition.sure = sure;
        definition.cues.set(Cue::About, is_about);
        place(page, at, &mut definition);
        document.definitions.push(definition);
    }
}

/// What the labels and headings above make of a definition.
pub fn place(page: &Page<'_>, at: usize, definition: &mut Definition) {
    let label = label_above(page, at);
    let is_labelled = |term| label.is_some_and(|label| page.field(label).is(term));
    definition.in_recap |= [Term::Related, Term::Dependencies].into_iter().any(is_labelled);
    if let Some(label) = label.filter(|_| definition.form == Form::Line) {
        definition.run = label as u32;
    }
    if !definition.criteria.exist()
        && (is_labelled(Term::Criteria) || page.is_under(at, Term::Criteria))
    {
        let has_text = definition.has_body || definition.form != Form::Heading;
        let text = if definition.has_body { definition.extent } else { definition.title };
        let items = vec![quality::judge(page, text.slice(page.text))];
        if has_text {
            definition.criteria = Criteria {
                state: CriteriaState::Implied,
                label: definition.span,
                items,
                has_stand_in: false,
            };
        }
        definition.style |= 1 << 31;
    }
}

/// The label or lead-in that a list item stands under.
fn label_above(page: &Page<'_>, at: usize) -> Option<usize> {
    let depth = page.blocks[at].depth;
    let holder = (at.saturating_sub(100)..at).rev().find(|&above| page.blocks[above].depth < depth);
    holder.filter(|&above| page.blocks[above].heading_level().is_none())
}

/// A paragraph owns what follows it, up to the next definition, heading or rule.
fn paragraph_body(page: &Page<'_>, at: usize, next: Option<usize>) -> std::ops::Range<usize> {
    let limit = next.unwrap_or(page.blocks.len()).min(at + MAX_PARAGRAPH_BLOCKS);
    let ends =
        |&at: &usize| matches!(page.blocks[at].kind, BlockKind::Heading { .. } | BlockKind::Rule);
    let end = (at + 1..limit).find(ends).unwrap_or(limit);
    // A label over subsections is their heading, and not the last paragraph's.
    let has_subsections = end < page.blocks.len()
        && page.blocks[end].heading_level().is_some()
        && page.parent(end) == page.parent(at);
    let is_label = end > at + 1
        && page.field(end - 1).is(Term::Criteria)
        && page.field(end - 1).value.is_empty();
    at + 1..end - usize::from(has_subsections && is_label && page.parent(at).is_some())
}

fn start<'a>(page: &Page<'a>, at: usize) -> Option<Start<'a>> {
    let (block, text) = (&page.blocks[at], page.text_of(at));
    let is_heading = block.heading_level().is_some();
    // A tag may come first: `[P1] US1: Order a loaf`.
    let tagged = text.trim_start_matches('*').strip_prefix('[').and_then(|it| it.split_once("] "));
    let tagged = tagged.filter(|(tag, rest)| {
        Id::parse(tag).is_none_or(|id| id.head() == "P")
            && Id::at_start(undecorated(rest)).is_some()
    });
    let text = tagged.map_or(text, |(_, rest)| rest);
    let mut word = undecorated(text);
    let mut is_story = false;
    if is_heading {
        let story = page.words.strip(Term::Story, word);
        is_story = story.is_some();
        let after = story.or_else(|| page.words.strip(Term::Requirement, word));
        word =
            after.map_or(word, |after| after.trim_start_matches([' ', ':', '：', '[', '\u{a0}']));
    }
    let Some((id, typed)) = Id::at_start(word) else {
        return is_heading.then(|| trailing(page, at)).flatten();
    };
    let (id, typed) = id.with_suffix(word, typed);
    let (before, rest) = (&text[..Span::of(text, word).start as usize], &word[typed.len()..]);
    let bold = before.contains("**") || before.contains("__");
    let next = rest.trim_start_matches(|c: char| c.is_whitespace() || "*_`~]】".contains(c));
    let lists_more =
        next.strip_prefix(|c: char| ",/&+–—-…~、.".contains(c)).is_some_and(|after_mark| {
            let more = after_mark.trim_start_matches(['.', ' ', '*', '`']);
            Id::at_start(more).is_some_and(|(other, _)| other.head() == id.head())
                || !rest.starts_with(' ')
                    && more.starts_with(|c: char| c.is_ascii_digit())
                    && !after_mark.starts_with(' ')
        });
    if lists_more || before.contains('(') && !is_heading || rest.starts_with(['\'', '’', ',']) {
        return None;
    }
    let is_separated = next.starts_with([':', '：', '—', '–', '|', '·'])
        || next.starts_with("- ")
        || rest.starts_with(". ");
    let opens_title = rest.starts_with("** `")
        || next.starts_with(|c: char| {
            // A Japanese particle goes on with the sentence that the id began.
            let is_lowercase = c.is_lowercase() || ('ぁ'..='ん').contains(&c);
            !is_lowercase && (!is_unspaced(c) || next.len() < rest.len())
        });
    let is_wrapped =
        block.kind == BlockKind::Line { opens_paragraph: false } && !bold && !is_separated;
    // `[REQ-1](page.md)` points elsewhere, and `API-1-MCP` is another id.
    let is_link = before.contains('[')
        && rest.split_once(']').is_some_and(|(_, it)| it.starts_with('('))
        || rest
            .strip_prefix('-')
            .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_alphabetic()));
    // `FR-4(b)` is a clause, and `FR-4 (2 s) is missed` a sentence about it.
    let is_clause = matches!(rest.as_bytes(), [b'(', _, b')', ..]);
    let past_note = next.strip_prefix('(').and_then(|it| it.split_once(") ")).map(|it| it.1);
    let is_label = || page.words.terms(next).has_any(&[Term::Criteria, Term::Done]);
    let is_about = is_link
        || is_clause
        || !is_heading && past_note.is_some_and(|it| it.starts_with(char::is_lowercase))
        || is_heading && !is_separated && !next.contains(':') && is_label();
    let is_marked =
        is_heading || bold || block.has_checkbox() || block.quoted || before.contains('[');
    let sure = !is_about && (is_separated || is_marked && (opens_title || next.is_empty()));
    let is_candidate = !is_wrapped && (sure || is_marked || opens_title || next.is_empty());
    is_candidate.then_some(Start {
        opening: Opening { at, id, typed, rest },
        sure,
        bold,
        is_about,
        is_story,
    })
}

/// `### Renew a loan (REQ-4)` and `## Card: RF01` may define the id or be about it.
fn trailing<'a>(page: &Page<'a>, at: usize) -> Option<Start<'a>> {
    let text = page.text_of(at);
    let mut ids = Id::scan(text).filter(|(id, _)| id.head() != "P");
    let (id, typed) = ids.next().filter(|_| ids.next().is_none())?;
    let (title, after) = text.split_at(Span::of(text, typed).range().start);
    let title = title.trim_end_matches([' ', '*', '`']);
    let is_set_off = title.ends_with(['(', '[', '（', ':', '：', '-', '–', '—'])
        || after[typed.len()..].starts_with([':', '：']);
    let rest = title.trim_end_matches(|c: char| !c.is_alphanumeric());
    let opening = Opening { at, id, typed, rest: undecorated(rest) };
    is_set_off.then_some(Start {
        opening,
        sure: false,
        bold: false,
        is_about: false,
        is_story: false,
    })
}
