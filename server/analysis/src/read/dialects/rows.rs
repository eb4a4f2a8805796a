//! Table rows that start with an id, with their criteria in a column.

use std::hash::BuildHasher;

use specls_syntax::table;

use crate::model::{
    Criteria, CriteriaState, Cue, Definition, Document, Form, Id, Kind, Role, TagSlot,
};
use crate::read::define::{Opening, kind_of};
use crate::read::field::{Field, undecorated};
use crate::read::page::Page;
use crate::read::{quality, status};
use crate::words::Term;

#[derive(Default)]
struct Header {
    at: usize,
    id: usize,
    title: Option<usize>,
    /// The header of the ids or of the titles says "requirement".
    says_requirement: bool,
    /// Under any header, sentences beside a requirement's id state it.
    sentences: Option<usize>,
    criteria: Option<usize>,
    stand_in: Option<usize>,
    status: Option<usize>,
    style: u32,
}

pub fn read(page: &Page<'_>, document: &mut Document) {
    let mut header_at = None;
    let (mut header, mut with_ids) = (None, page.with_ids().peekable());
    for at in page.all().filter(|&at| page.blocks[at].is_row()) {
        while with_ids.next_if(|&it| it < at).is_some() {}
        if page.is_header(at) {
            (header_at, header) = (Some(at), None);
        } else if let Some(header_at) = header_at
            && with_ids.peek() == Some(&at)
            && table::cells(page.text_of(at))
                .take(2)
                .any(|cell| Id::at_start(undecorated(cell)).is_some())
        {
            document.definitions.extend(row(
                page,
                at,
                header.get_or_insert_with(|| read_header(page, header_at)),
                document.role,
            ));
        }
    }
}

fn read_header(page: &Page<'_>, at: usize) -> Header {
    let cells: Vec<&str> = table::cells(page.text_of(at)).collect();
    let terms: Vec<_> =
        cells.iter().map(|cell| Field::parse(cell, true, page.words).terms).collect();
    let is_id = |at: usize| terms.get(at).is_some_and(|it| it.has(Term::Id));
    // The ids follow a first column that only counts or groups the rows.
    let first_row = page.blocks.get(at + 1).map_or("", |row| row.span.slice(page.text));
    let mut first_row = table::cells(first_row).map(|cell| Id::at_start(undecorated(cell)));
    let is_second =
        first_row.next().is_some_and(|it| it.is_none()) && first_row.next().flatten().is_some();
    let id = usize::from(
        !is_id(0)
            && (is_id(1)
                || is_second && page.words.mentions(Term::Id, cells.get(1).unwrap_or(&""))),
    );
    let find = |term| (id + 1..terms.len()).find(|&column| terms[column].has(term));
    let names_id = cells.get(id).is_some_and(|cell| page.words.mentions(Term::Id, cell));
    let says =
        |term, column: &usize| cells.get(*column).is_some_and(|it| page.words.mentions(term, it));
    let title =
        find(Term::Title).or_else(|| (id + 1..cells.len()).find(|it| says(Term::Title, it)));
    Header {
        at,
        id,
        title,
        says_requirement: title.iter().chain([&id]).any(|it| says(Term::Requirement, it)),
        sentences: names_id.then(|| sentence_column(page, at, id)).flatten(),
        criteria: find(Term::Criteria),
        stand_in: find(Term::Done),
        status: find(Term::Status),
        style: rustc_hash::FxBuildHasher.hash_one(&cells) as u32 >> 1,
    }
}

/// The column after the ids with the longest cell, if that is as long as a sentence.
fn sentence_column(page: &Page<'_>, header: usize, ids: usize) -> Option<usize> {
    let rows = (header + 1..page.blocks.len())
        .take_while(|&at| page.blocks[at].is_row() && !page.is_header(at));
    let lengths =
        rows.take(50).flat_map(|at| table::cells(page.text_of(at)).map(str::len).enumerate());
    let long = lengths.filter(|&(column, length)| column > ids && length >= 50);
    long.max_by_key(|it| it.1).map(|(column, _)| column)
}

fn row(page: &Page<'_>, at: usize, header: &Header, role: Role) -> Option<Definition> {
    let cells: Vec<&str> = table::cells(page.text_of(at)).collect();
    let cell = |column: Option<usize>| cells.get(column?).copied();
    let first = undecorated(cells.get(header.id)?);
    let (id, typed) = Id::at_start(first)?;
    let (id, typed) = id.with_suffix(first, typed);
    let after = first[typed.len()..].trim_start_matches(['*', '`', '~', '_']);
    if Id::scan(after).any(|(other, _)| other.head() == id.head())
        || after.starts_with(['.', '–', '/', '~'])
    {
        return None;
    }
    let is_bold = cells[header.id].starts_with("**");
    let kind = kind_of(page, &id);
    let sentence =
        cell(header.sentences).filter(|_| kind == Kind::Requirement && role == Role::Spec);
    let title = cell(header.title).or(sentence);
    let own_title = Some(after).filter(|it| it.contains(char::is_alphabetic));
    let rest = title.or(own_title).or(cell(Some(header.id + 1))).unwrap_or(after);
    let mut definition = Opening { at, id, typed, rest }.bare(page, kind, Form::Row);
    definition.sure = header.criteria.is_some()
        || (title.is_some() || is_bold && cells.len() > 2) && after.is_empty();
    // A column of requirements may also hold their ids, beside the tests for them.
    let is_worded = rest.contains(|c: char| c.is_alphabetic() && !c.is_ascii_uppercase());
    definition.cues.set(Cue::Called, header.says_requirement && title.is_some() && is_worded);
    definition.cues.set(Cue::About, !is_worded || cells[header.id].contains("]("));
    definition.has_body = cells.len() > header.id + 1;
    (definition.style, definition.run) = (header.style, header.at as u32);
    let last = page.span(cells.last()?);
    definition.tag_slot = TagSlot::After(last.end);
    match cell(header.status) {
        Some(value) => status::set(page, value, &mut definition),
        None => definition.status = status::trailing_tags(page, last),
    }
    let is_retired = |cell: &&str| {
        page.words.terms(cell).has_any(&[Term::Retired, Term::Later])
            && !cell.eq_ignore_ascii_case("backlog")
    };
    definition.live = status::is_live(page, at, &definition) && !cells.iter().any(is_retired);
    if let Some(column) = header.criteria.or(header.stand_in) {
        let mut text = cell(Some(column)).unwrap_or(&typed[..0]);
        if let Some(tags) = definition.status.filter(|tags| page.span(text).covers(*tags)) {
            text = text[..(tags.start - page.span(text).start) as usize].trim_end();
        }
        let parts =
            text.split("<br").map(|part| part.trim_start_matches(['/', '>', ' ']).trim_end());
        let filled = parts.filter(|part| part.contains(char::is_alphanumeric));
        let items: Vec<_> = filled.map(|part| quality::judge(page, part)).collect();
        let state = match (header.criteria, items.is_empty()) {
            (Some(_), true) => CriteriaState::Empty,
            (Some(_), false) => CriteriaState::Labelled,
            (None, true) => CriteriaState::Absent,
            (None, false) => CriteriaState::Served,
        };
        definition.criteria =
            Criteria { state, label: page.span(text), items, has_stand_in: false };
    }
    super::ids::place(page, at, &mut definition);
    Some(definition)
}
