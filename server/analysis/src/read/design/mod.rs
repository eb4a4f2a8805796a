//! Reads a Markdown file's [`Design`]. Evidence is content: a heading over nothing, or over
//! `TBD`, is none, and an explicit `N/A` is.

mod api;
mod architecture;
mod content;
mod data;
pub mod layout;
pub mod naming;
mod openapi;
mod sections;

use crate::config::{Config, Part};
use crate::model::Design;
use crate::model::{Document, Id, Kind, extents};
use crate::path;
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::words::Term;
use content::Content;
use naming::{is_design, part_about};

pub fn of(document: &Document, config: &Config) -> Design {
    if !path::is_markdown(&document.path) {
        return openapi::read(document);
    }
    let outline = specls_syntax::markdown::parse(document.content());
    read(&Page::new(&document.path, document.content(), &outline, config), document)
}

fn read(page: &Page<'_>, document: &Document) -> Design {
    let (content, mut design) = (Content { page, document }, Design::default());
    let whole = part_about(document);
    if let Some(part) = whole {
        open(content, part, document.line_number(document.title()), page.all(), &mut design);
    }
    sections::read(content, &mut design);
    // What a requirement or a story says is not the design.
    let specified = document
        .definitions
        .iter()
        .filter(|it| it.sure && matches!(it.kind, Kind::Requirement | Kind::Story));
    let specified = extents(specified);
    let is_design = is_design(document);
    let mut parts = vec![whole; page.blocks.len()];
    for at in page.all().filter(|&at| !page.blocks[at].span.within_any(&specified)) {
        if let Some(part) = section_part(content, at).filter(|&part| parts[at] != Some(part)) {
            parts[at..page.body(at).end].fill(Some(part));
            open(content, part, content.line(at), page.body(at), &mut design);
        }
        architecture::named(content, at, &mut design);
        match parts[at] {
            Some(Part::Data) => data::read(content, at, &mut design),
            Some(Part::Api) => api::read(content, at, &mut design),
            part if is_design || part.is_some() => architecture::shown(content, at, &mut design),
            _ => {}
        }
    }
    design
}

fn open(
    content: Content<'_, '_>,
    part: Part,
    line: u32,
    body: std::ops::Range<usize>,
    design: &mut Design,
) {
    design.sections.push((part, line));
    let has_detail = body.clone().any(|at| content.is_listing(at));
    // A long architecture may call one of its topics not applicable, but hardly itself.
    if !has_detail && (part != Part::Architecture || body.len() <= 2) {
        design.waivers.extend(content.says_none(body).map(|at| (part, content.line(at))));
    }
}

/// The part that the heading at `at` opens a section on.
fn section_part(content: Content<'_, '_>, at: usize) -> Option<Part> {
    let text = content.is_heading(at).then(|| undecorated(content.page.text_of(at)))?;
    let id = Id::at_start(text).map(|(id, _)| id);
    let marks = [
        (Part::Architecture, "ARCH", Term::Architecture),
        (Part::Data, "DATA", Term::DataSection),
        (Part::Api, "API", Term::ApiSection),
    ];
    let opens = |&(_, head, term): &(Part, &str, Term)| {
        id.as_ref().is_some_and(|id| id.head() == head) || content.page.field(at).is(term)
    };
    marks.into_iter().find(opens).map(|(part, ..)| part)
}
