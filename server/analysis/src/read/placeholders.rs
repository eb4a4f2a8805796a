//! `TBD`, `TODO` and `[NEEDS CLARIFICATION]`, where a spec's content should stand.

use specls_syntax::markdown::{Block, BlockKind};

use super::page::Page;
use crate::model::{Document, Form, Kind, Role};
use crate::words::Term;

const MARKERS: [&str; 7] = ["TBD", "TODO", "TBC", "tbd", "To be defined", "待定", "未定"];
pub const CLARIFICATION: &str = "NEEDS CLARIFICATION";

/// The marker, when `text` is nothing but one and perhaps a note on it.
pub fn marker(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['*', '_', '[', '(', '<', ' ']);
    let (marker, rest) = text.split_at(MARKERS.iter().find(|it| text.starts_with(**it))?.len());
    let rest = rest.trim_start_matches(['*', '_', ']', ')', '>']);
    let note = rest.trim_start();
    let is_note = note.starts_with([':', '：', '(', '（', '—', '–', '.', '。', ',', '，'])
        && !note.starts_with(".md")
        || rest.starts_with(" -");
    (note.is_empty() || is_note).then_some(marker)
}

/// Those in criteria are read with the criteria.
pub fn read(page: &Page<'_>, document: &mut Document) {
    if !document.is_spec() || document.role < Role::Other {
        return;
    }
    let mut found = Vec::new();
    for at in page.find(CLARIFICATION) {
        let span = page.span(&page.text[at..at + CLARIFICATION.len()]);
        let (before, after) = (&page.text[..at], &page.text[span.end as usize..]);
        let line = specls_syntax::line_around(page.text, at).slice(page.text);
        // Checklists speak of the markers: "No [NEEDS CLARIFICATION] markers remain".
        let is_open = after.starts_with(':')
            || after.starts_with(']')
                && line.trim_end_matches([' ', '*', '.', '|']).ends_with("CLARIFICATION]");
        let is_rule = page.block_at(span.start).is_some_and(|at| {
            page.blocks[at].has_checkbox()
                && !document.definitions.iter().take(2_000).any(|it| it.extent.covers(span))
        });
        if before.ends_with('[')
            && is_open
            && !is_rule
            && page.is_prose(span)
            && !page.in_code_span(span)
            && !after.starts_with(": specific question")
        {
            found.push(span);
        }
    }
    let is_requirement =
        |id: &crate::model::Id| document.family(id.family()).is_some_and(|it| it.is_requirement);
    let live =
        || document.definitions.iter().filter(|it| it.live && it.sure && is_requirement(&it.id));
    found.extend(live().filter_map(|it| marker(it.title.slice(page.text))).map(|it| page.span(it)));
    let retired: Vec<_> =
        document.definitions.iter().filter(|it| !it.live).map(|it| it.extent).collect();
    // A story's later sections are filled in while it is built.
    if !live().any(|it| it.kind == Kind::Story && it.form == Form::Page) {
        for at in page.all().filter(|&at| page.blocks[at].is_line() || page.blocks[at].is_item()) {
            let Some(marker) = marker(page.text_of(at)).or_else(|| described(page, at)) else {
                continue;
            };
            let is_content = page.parent(at).is_some_and(|heading| {
                let ends_section =
                    |next: &Block| next.heading_level().is_some() || next.kind == BlockKind::Rule;
                let is_alone =
                    heading + 1 == at && page.blocks.get(at + 1).is_none_or(ends_section);
                let opens_definition =
                    live().take(2_000).any(|it| it.extent.start == page.blocks[heading].span.start);
                (is_alone || opens_definition && page.blocks[at].is_line())
                    && !page.field(heading).terms.has_any(&[
                        Term::Status,
                        Term::Detail,
                        Term::Related,
                        Term::Dependencies,
                    ])
            });
            let is_later = page.is_under(at, Term::Later)
                || page.is_under(at, Term::Retired)
                || page.is_under(at, Term::Recap);
            if is_content && !is_later {
                found.push(page.span(marker));
            }
        }
    }
    found.retain(|span| !span.within_any(&retired));
    document.placeholders = found;
}

/// `**Description**: TBD`
fn described<'a>(page: &Page<'a>, at: usize) -> Option<&'a str> {
    let text = page.text_of(at);
    let field = (text.contains("TBD") || text.contains("TODO")).then(|| page.field(at))?;
    marker(field.value).filter(|_| field.is(Term::Title))
}
