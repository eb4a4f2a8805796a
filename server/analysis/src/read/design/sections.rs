//! The sections that a method asks for by name.

use super::content::Content;
use crate::model::Design;
use crate::read::field::undecorated;
use crate::words::Term;

const SECTIONS: [Term; 6] =
    [Term::Architecture, Term::Expected, Term::Preserved, Term::Cause, Term::Remedy, Term::Motive];

pub fn read(content: Content<'_, '_>, design: &mut Design) {
    let page = content.page;
    for (at, level) in page.headings().filter(|&(at, level)| at > 0 || level > 1) {
        let heading = page.text_of(at);
        let said = page.words.mentioned(&SECTIONS, heading);
        for term in SECTIONS.into_iter().filter(|&it| said.has(it)) {
            if content.fills(at, term) {
                design.note(term, content.line(at));
            } else if level <= 2 || page.field(at).is(term) {
                design.note_hollow(term, content.line(at));
            }
        }
        if page.words.mentions(Term::NewCapabilities, heading) {
            let items =
                page.body(at).filter(|&at| page.blocks[at].depth == 1 && page.blocks[at].is_item());
            let names =
                items.filter_map(|at| Some((capability(page.text_of(at))?, content.line(at))));
            design.capabilities.extend(names);
        }
    }
    let shows_structure = |at: usize| page.text_of(at).contains("```mermaid");
    if let Some(at) = page.all().find(|&at| page.blocks[at].is_code() && shows_structure(at)) {
        design.hint(Term::Architecture, content.line(at));
    }
}

/// The name in `` `standing-orders`: orders that repeat ``. `None` or a sentence has none.
fn capability(item: &str) -> Option<String> {
    let start = undecorated(item);
    let is_part = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_/".contains(c);
    let (name, rest) = start.split_at(start.find(|c| !is_part(c)).unwrap_or(start.len()));
    let is_set_off =
        rest.starts_with(['`', '*', ':', '：']) || rest.is_empty() && name.contains('-');
    let is_name = !matches!(name, "" | "none" | "n/a") && !item.contains(&format!("<{name}"));
    (is_set_off && is_name).then(|| name.to_owned())
}
