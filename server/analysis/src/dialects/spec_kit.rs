//! Spec Kit: `### User Story 1 - Title` in a feature's `spec.md`, cited by its tasks as `[US1]`.

use crate::model::{Citation, Demand, Document, Id, Kind, Reach};
use crate::path;
use crate::read::criteria::StandIns;
use crate::read::define::Opening;
use crate::read::page::Page;
use crate::words::Term;

pub fn read(page: &Page<'_>, document: &mut Document) {
    match path::file_name(page.path) {
        "spec.md" => stories(page, document),
        "tasks.md" => labels(page, document),
        _ => {}
    }
}

fn stories(page: &Page<'_>, document: &mut Document) {
    for (at, _) in page.headings() {
        let Some(opening) = Opening::numbered(page, at, Term::Story, "US") else { continue };
        let mut story = opening.section(page, Kind::Story, StandIns::Steps);
        (story.reach, story.demand, story.in_recap) = (Reach::Folder, Demand::Always, false);
        document.definitions.push(story);
    }
}

fn labels(page: &Page<'_>, document: &mut Document) {
    for (at, _) in page.text.match_indices("[US") {
        let Some((id, typed)) = Id::at_start(&page.text[at + 1..]) else { continue };
        let span = page.span(typed);
        if page.is_prose(span) && !page.in_code_span(span) && !typed.contains('-') {
            document.citations.push(Citation { id, span, reach: Reach::Folder, firm: true });
            document.needs_file = Some("spec.md");
        }
    }
}
