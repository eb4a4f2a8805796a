//! A finding over its source line.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use specls_analysis::Severity;
use specls_syntax::Span;

use super::findings::Located;
use super::one_line;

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
    let [before, word, after] = parts.map(|span| one_line(document.slice(span)));
    let source = format!("{before}{word}{after}");
    let group = if source.is_empty() {
        title.element(Origin::path(&path))
    } else {
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + word.len());
        title.element(
            Snippet::source(&source)
                .line_start(document.line_number(line) as usize)
                .path(&path)
                .annotation(mark),
        )
    };
    Renderer::styled().term_width(120).render(&[group]) + "\n\n"
}
