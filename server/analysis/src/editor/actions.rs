//! Fixes that any finding has. Those of a rule are in the rule's file.

use specls_syntax::{Span, front_matter, line_end_of};

use crate::finding::{Edit, Finding, Fix};
use crate::model::Document;
use crate::path;

/// A comment that silences one finding, placed where it changes nothing that is rendered.
pub fn suppression(document: &Document, finding: &Finding) -> Option<Fix> {
    let (code, text) = (finding.code, &*document.text);
    let (line, end) = (document.line_at(finding.span), line_end_of(text));
    let source = document.slice(line);
    let in_front_matter = front_matter::find(text)
        .is_some_and(|it| it.closing.is_some() && it.yaml.covers(finding.span));
    let edit = if text.is_empty() {
        return None;
    } else if path::is_yaml(&document.path) || in_front_matter {
        let indent = &source[..source.len() - source.trim_start().len()];
        Edit::insert(line.start, format!("{indent}# specls-ignore {code}{end}"))
    } else if source.starts_with('#') || source.starts_with(['`', '~']) && code == "unclosed-fence"
    {
        Edit::insert(line.start, format!("<!-- specls-ignore {code} -->{end}"))
    } else {
        // On a line of its own, a comment would cut a table, a list or a paragraph in two.
        let content = source.trim_end().trim_end_matches('|').trim_end();
        let at = document.span_of(content).to(finding.span).end.min(line.end);
        Edit::new(Span::at(at as usize), format!(" <!-- specls-ignore {code} -->"))
    };
    Some(Fix {
        title: format!("Suppress `{code}` here"),
        edits: vec![edit],
        creates: None,
        safe: false,
    })
}
