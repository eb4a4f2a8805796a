//! The YAML block at the top of a Markdown file. It is cut here because pulldown-cmark's own
//! metadata option also swallows text between two rules in the middle of a file.

use crate::{Span, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrontMatter {
    /// The opening `---`.
    pub opening: Span,
    /// The text between the dashes; up to the end of the file when it is not closed.
    pub yaml: Span,
    /// The closing `---`, which must be unindented.
    pub closing: Option<Span>,
}

pub fn find(text: &str) -> Option<FrontMatter> {
    let mut lines = lines(text.trim_start_matches('\u{feff}'));
    let opening = Span::of(text, lines.next().filter(|line| line.trim_end() == "---")?);
    let closing = lines.find(|line| line.trim_end() == "---").map(|line| Span::of(text, line));
    let end = closing.map_or(text.len(), |closing| closing.start as usize);
    Some(FrontMatter { opening, yaml: Span::new(opening.end as usize, end), closing })
}

impl FrontMatter {
    /// Where the Markdown starts. A file may also just open with a rule: then no key follows it.
    pub fn body_start(&self, text: &str) -> Option<usize> {
        let first = lines(self.yaml.slice(text))
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'));
        let has_key = first.is_none_or(|line| {
            line.split_once(':').is_some_and(|(key, _)| !key.starts_with(['*', '-', '>', '|']))
        });
        self.closing.filter(|_| has_key).map(|closing| closing.end as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unindented_rule_closes() {
        let text = "\u{feff}---\r\na: |\r\n  ---\r\n---\r\nbody";
        assert_eq!(find(text).unwrap().yaml.slice(text), "\r\na: |\r\n  ---\r\n");
    }

    #[test]
    fn a_leading_rule_is_markdown() {
        let text = "---\n### Title\nSome words.\n---\n";
        assert_eq!(find(text).unwrap().body_start(text), None);
    }
}
