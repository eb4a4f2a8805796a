//! A section that gives its id in a field: `## Renew a loan` over `**ID**: REQ-4`.

use crate::model::{Criteria, CriteriaState, Definition, Document, Form, Id, Kind};
use crate::read::criteria::StandIns;
use crate::read::define::{Opening, kind_of};
use crate::read::field::{Field, undecorated};
use crate::read::page::Page;
use crate::read::quality;
use crate::words::Term;

pub fn read(page: &Page<'_>, document: &mut Document) {
    let mut last_heading = None;
    for at in page.with_ids().filter(|&at| page.field(at).terms.has_any(&[Term::Id, Term::StoryId]))
    {
        let Some((id, typed)) = Id::at_start(undecorated(page.field(at).value)) else { continue };
        if let Some(record) = record(page, Opening { at, id: id.clone(), typed, rest: &typed[..0] })
        {
            document.definitions.push(record);
            continue;
        }
        let Some(heading) = page.parent(at) else { continue };
        let rest = page.text_of(heading);
        if Id::at_start(undecorated(rest)).is_some_and(|(other, _)| other == id) {
            continue;
        }
        let kind = if page.field(at).is(Term::StoryId) { Kind::Story } else { kind_of(page, &id) };
        let opening = Opening { at: heading, id, typed, rest };
        // A heading over several ids is the title of none.
        let is_first = last_heading.replace(heading) != Some(heading);
        let definition = match is_first && heading > 0 {
            true => opening.with_body(
                page,
                (kind, Form::Heading),
                page.body(heading),
                StandIns::Sections,
            ),
            false => {
                Definition { sure: false, ..Opening { at, ..opening }.bare(page, kind, Form::Line) }
            }
        };
        document.definitions.push(definition);
    }
}

/// A list item typed like YAML: `- id: CAP-1`, and below it `intent:` and `success:`.
fn record<'a>(page: &Page<'a>, opening: Opening<'a>) -> Option<Definition> {
    let at = Some(opening.at).filter(|&at| page.blocks[at].is_item())?;
    let extent = page.extent(at, &page.body(at));
    let lines = specls_syntax::lines(extent.slice(page.text)).skip(1);
    let fields = lines.map(|line| Field::parse(line, false, page.words));
    let fields: Vec<Field<'a>> = fields.filter(|it| it.marked && !it.value.is_empty()).collect();
    let outcome = fields.iter().find(|it| it.is(Term::Outcome))?;
    let (label, items) = (page.span(outcome.label), vec![quality::judge(page, outcome.value)]);
    let criteria = Criteria { state: CriteriaState::Labelled, label, items, has_stand_in: false };
    let bare =
        Opening { rest: fields[0].value, ..opening }.bare(page, Kind::Requirement, Form::Line);
    Some(Definition { extent, criteria, ..bare })
}
