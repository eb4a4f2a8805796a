//! A finding over its source line.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use specls_analysis::Severity;
use specls_syntax::Span;

use super::findings::Located;
use super::one_line;

/// The renderer shows a part of a long line, but takes its time over all that it is given.
const MAX_BYTES_AROUND: usize = 400;

pub fn render(it: &Located) -> String {
    let (document, finding) = (&it.document, &it.finding);
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let (path, message) = (one_line(&it.path), one_line(&finding.message));
    let title = level.primary_title(&message).id(finding.code);
    let line = document.line_at(finding.span);
    let end = finding.span.end.min(line.end);
    let parts = [
        Span { end: finding.span.start, ..line },
        Span { end, ..finding.span },
        Span { start: end, ..line },
    ];
    let [before, word, after] = parts.map(|span| document.slice(span));
    let start = before.ceil_char_boundary(before.len().saturating_sub(MAX_BYTES_AROUND));
    let head = |text: &str| one_line(&text[..text.floor_char_boundary(MAX_BYTES_AROUND)]);
    let after = if word.len() > MAX_BYTES_AROUND { "" } else { after };
    let (before, word) = (one_line(&before[start..]), head(word));
    let source = format!("{before}{word}{}", head(after));
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + word.len());
    let snippet =
        Snippet::source(&source).line_start(document.line_number(line) as usize).annotation(mark);
    let group = if source.is_empty() {
        title.element(Origin::path(&path))
    } else if start > 0 {
        // The renderer would count the column from the cut.
        let [at, _] = it.range();
        let origin = Origin::path(&path).line(at.line as usize).char_column(at.column as usize);
        title.element(origin).element(snippet)
    } else {
        title.element(snippet.path(&path))
    };
    Renderer::styled().term_width(120).render(&[group]) + "\n\n"
}
