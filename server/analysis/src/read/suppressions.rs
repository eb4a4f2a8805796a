//! `<!-- specls-ignore CODE: reason -->`, `<!-- specls-ignore-file CODE -->` and, in YAML,
//! `# specls-ignore CODE`.

use specls_syntax::{Span, line_around, lines};

use super::page::Page;
use crate::model::{Document, Suppression};

const DIRECTIVE: &str = "specls-ignore";

pub fn in_markdown(page: &Page<'_>, document: &mut Document) {
    for comment in &page.outline.comments {
        let directive = comment.slice(page.text).trim_start_matches("<!--").trim_end_matches("-->");
        let range = || {
            let line = line_around(page.text, comment.start as usize);
            let before = Span { end: comment.start, ..line }.slice(page.text);
            let next = page.block_at(comment.end.saturating_sub(1)).map_or(0, |at| at + 1);
            if before.contains(char::is_alphabetic) || next == page.blocks.len() {
                line
            } else {
                comment.to(block_from(page, next))
            }
        };
        document.suppressions.extend(parse(directive, range, page.text));
    }
    if let Some(found) = page.outline.front_matter.filter(|found| found.closing.is_some()) {
        in_yaml(found.yaml.slice(page.text), document);
    }
}

/// A heading alone; a whole paragraph, list or table from its start; else one item.
fn block_from(page: &Page<'_>, at: usize) -> Span {
    use specls_syntax::markdown::BlockKind::{Item, Line, Row};
    let first = &page.blocks[at];
    let opens_list = at == 0 || page.blocks[at - 1].depth < first.depth;
    let belongs = |&next: &usize| match (first.kind, page.blocks[next].kind) {
        (Row { .. }, Row { header: false }) | (Line { .. }, Line { opens_paragraph: false }) => {
            true
        }
        (Item { .. }, _) if opens_list => page.blocks[next].depth >= first.depth,
        (Item { .. }, _) => page.blocks[next].depth > first.depth,
        _ => false,
    };
    let last = (at + 1..page.blocks.len()).take_while(belongs).last().unwrap_or(at);
    first.span.to(page.blocks[last].span)
}

/// A comment after a value silences its line; one on a line of its own, the next entry.
pub fn in_yaml(yaml: &str, document: &mut Document) {
    let text = document.text.clone();
    // The entry below the last comment, which the next may share.
    let mut entry = Span::default();
    for (at, _) in yaml.match_indices(DIRECTIVE) {
        let line = line_around(yaml, at);
        let Some(before) = yaml[line.start as usize..at].trim_end().strip_suffix('#') else {
            continue;
        };
        let own = Span::of(&text, line.slice(yaml));
        let range = || {
            if !before.trim().is_empty() {
                return own;
            }
            if entry.start < own.end {
                entry = entry_in(&yaml[line.end as usize..], &text);
            }
            if entry.is_empty() { own } else { entry }
        };
        document.suppressions.extend(parse(&yaml[at..line.end as usize], range, &text));
    }
}

/// The first entry of `yaml` with all that is nested in it, or else the end of `text`.
fn entry_in(yaml: &str, text: &str) -> Span {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut below =
        lines(yaml).filter(|it| !it.trim().is_empty() && !it.trim_start().starts_with('#'));
    let Some(first) = below.next() else { return Span::at(text.len()) };
    let last = below.take_while(|line| indent(line) > indent(first)).last();
    Span::of(text, first).to(Span::of(text, last.unwrap_or(first)))
}

fn parse(directive: &str, range: impl FnOnce() -> Span, text: &str) -> Option<Suppression> {
    let rest = directive.trim().strip_prefix(DIRECTIVE)?;
    let (rest, range) = match rest.strip_prefix("-file") {
        Some(rest) => (rest, Span::new(0, text.len())),
        None => (rest, range()),
    };
    let codes = rest.split(':').next()?.split(|c: char| c == ',' || c.is_whitespace());
    Some(Suppression {
        codes: codes.filter(|code| !code.is_empty()).map(Into::into).collect(),
        range,
    })
}
