//! Kiro: `### Requirement 4` over numbered criteria, cited as `_Requirements: 4.1, 5.1-5.3_`.

use specls_syntax::Span;
use specls_syntax::markdown::BlockKind;

use crate::model::{
    Citation, Criteria, CriteriaState, Definition, Demand, Document, Form, Id, Kind, Reach, Role,
};
use crate::path;
use crate::read::citations::numbers_after;
use crate::read::criteria::StandIns;
use crate::read::define::{Opening, leading_number};
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::read::quality;
use crate::words::Term;

const FAMILY: &str = "Requirement";

pub fn read(page: &Page<'_>, document: &mut Document) {
    if matches!(path::file_name(page.path), "tasks.md" | "design.md") {
        return citations(page, document);
    }
    if path::file_name(page.path) == "bugfix.md" {
        return bugfix(page, document);
    }
    for (at, _) in page.headings() {
        let opening = Opening::numbered(page, at, Term::Requirement, FAMILY);
        let Some(opening) = opening.or_else(|| abbreviated(page, at)) else { continue };
        let mut requirement = opening.section(page, Kind::Requirement, StandIns::Steps);
        requirement.reach = Reach::Folder;
        if path::file_name(page.path) == "requirements.md" {
            (requirement.demand, requirement.in_recap) = (Demand::Always, false);
        } else if document.role != Role::Spec {
            // `Requirement 5.1` is a criterion's number, over notes on how it was met.
            requirement.sure =
                !requirement.id.number().contains('.') || criteria_are_labelled(&requirement);
            requirement.demand = Demand::WithPeers;
        }
        document.definitions.extend(criteria(page, at, &requirement));
        document.definitions.push(requirement);
    }
}

/// `### R1: Order a loaf`
fn abbreviated<'a>(page: &Page<'a>, at: usize) -> Option<Opening<'a>> {
    let text = undecorated(page.text_of(at));
    let number =
        leading_number(text.strip_prefix('R')?).filter(|_| page.path.contains(".kiro/"))?;
    let (typed, rest) = text.split_at(1 + number.len());
    Some(Opening { at, id: Id::new(FAMILY, number), typed, rest })
}

/// Each section on a behaviour has clauses with a number of its own: `2.1 WHEN ... SHALL ...`.
fn bugfix(page: &Page<'_>, document: &mut Document) {
    let clause = |at: usize| {
        let (block, text) = (&page.blocks[at], page.text_of(at));
        let typed = leading_number(text.trim_start_matches('*')).filter(|it| it.contains('.'))?;
        let rest = &text[Span::of(text, typed).end as usize..];
        let opening = Opening { at, id: Id::new(FAMILY, typed), typed, rest };
        let clause = Definition {
            reach: Reach::Folder,
            in_recap: false,
            style: 0,
            ..opening.bare(page, Kind::Criterion, Form::Line)
        };
        (block.is_line() || block.is_item()).then_some(clause)
    };
    for (at, _) in page.headings() {
        let own = page.body(at).take_while(|&at| page.blocks[at].heading_level().is_none());
        let clauses: Vec<Definition> = own.filter_map(clause).collect();
        let Some(id) = clauses.first().and_then(|it| it.id.parent()) else { continue };
        let (title, said) = (page.text_of(at), |it: &Definition| it.title.slice(page.text));
        // The first section tells what goes wrong today, and demands nothing.
        let demands = clauses.iter().any(|it| page.words.mentions(Term::Shall, said(it)));
        let kind = if demands { Kind::Requirement } else { Kind::Item };
        let mut section =
            Opening { at, id, typed: title, rest: title }.section(page, kind, StandIns::Steps);
        let items = clauses.iter().map(|it| quality::judge(page, said(it))).collect();
        section.criteria = Criteria {
            state: CriteriaState::Implied,
            label: section.span,
            items,
            has_stand_in: false,
        };
        (section.reach, section.in_recap, section.live) = (Reach::Folder, false, true);
        document.definitions.push(section);
        document.definitions.extend(clauses);
    }
}

/// Each numbered criterion, under the number that is typed before it.
fn criteria(page: &Page<'_>, heading: usize, requirement: &Definition) -> Vec<Definition> {
    let own = requirement.id.number();
    let mut found = Vec::new();
    let mut run = heading;
    for at in page.body(heading).filter(|&at| {
        page.blocks[at].span.start > requirement.criteria.label.start
            || !criteria_are_labelled(requirement)
    }) {
        let (block, text) = (&page.blocks[at], page.text_of(at));
        let (typed, rest) = match block.kind {
            BlockKind::Item { number: Some(number), .. } if block.depth == 1 => {
                (number.slice(page.text), text)
            }
            _ => match leading_number(text.trim_start_matches('*'))
                .filter(|it| it.starts_with(&format!("{own}.")) && !block.is_code())
            {
                Some(typed) => (typed, text),
                None => {
                    run = if block.depth == 0 { at } else { run };
                    continue;
                }
            },
        };
        let id = Id::new(
            FAMILY,
            &if typed.contains('.') { typed.to_owned() } else { format!("{own}.{typed}") },
        );
        let criterion = Opening { at, id, typed, rest }.bare(page, Kind::Criterion, Form::Line);
        found.push(Definition {
            reach: Reach::Folder,
            run: run as u32,
            in_recap: false,
            ..criterion
        });
    }
    super::bmad::count_up_lazy_numbers(&mut found);
    found
}

fn criteria_are_labelled(requirement: &Definition) -> bool {
    requirement.criteria.state == CriteriaState::Labelled
}

fn citations(page: &Page<'_>, document: &mut Document) {
    for at in page
        .all()
        .filter(|&at| !page.blocks[at].is_code() && page.blocks[at].heading_level().is_none())
    {
        let text = page.text_of(at);
        // The word opens a line or an emphasis, or follows a colon; elsewhere it is prose.
        let starts = text
            .match_indices(['_', '*', ':', '：', '('])
            .map(|(at, mark)| &text[at + mark.len()..]);
        for start in starts.map(str::trim_start).chain([undecorated(text)]) {
            let Some(after) = page.words.strip(Term::Requirement, start) else { continue };
            let list = after.trim_start_matches([':', '：', '*', ' ']);
            for typed in numbers_after(if page.path.contains(".kiro/") { "R" } else { "" }, list) {
                let (id, span) = (Id::new(FAMILY, typed.trim_start_matches('R')), page.span(typed));
                let firm = page.is_prose(span) && !page.in_code_span(span);
                document.citations.push(Citation { id, span, reach: Reach::Folder, firm });
                if page.path.contains(".kiro/") && firm {
                    document.needs_file = Some("requirements.md");
                }
            }
        }
    }
}
