//! A YAML tree with spans. This is the only module that knows the parser.

mod builder;
mod cursor;

pub use cursor::keys_at;

use crate::{Span, line_around};

/// How often a broken text is parsed again in search of the line at fault.
const MAX_RETRIES: usize = 24;
/// A longer text keeps the tree up to its error, and is not parsed again.
const MAX_RETRIED_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// A quoted scalar's span leaves its quotes out.
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Debug)]
pub struct Error {
    /// The line at fault.
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Yaml {
    /// The first document, without the lines that could not be read.
    pub root: Node,
    /// The first error.
    pub error: Option<Error>,
}

impl Node {
    pub fn entries(&self) -> &[(Node, Node)] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn entry(&self, key: &str) -> Option<&(Node, Node)> {
        self.entries().iter().find(|(name, _)| name.as_str() == Some(key))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|(_, value)| value)
    }
}

/// Parses `span` of `text`. The parser stops at an error, often lines after its cause, so this
/// looks for the line without which the parser gets further, and reads on without it.
pub fn parse(text: &str, span: Span) -> Yaml {
    let base = span.start as usize;
    let mut source = span.slice(text).to_owned();
    let (mut root, mut stop) = builder::build(&source, base);
    let Some(first) = stop.clone() else { return Yaml { root, error: None } };
    let mut culprit = None;
    let mut retries = if source.len() <= MAX_RETRIED_BYTES { MAX_RETRIES } else { 0 };
    while let Some(failed_at) = stop.as_ref().filter(|stop| stop.broken).map(|stop| stop.offset) {
        let better = lines_up_from(&source, failed_at).find_map(|line| {
            retries = retries.checked_sub(1)?;
            let mut without = source.clone();
            without.replace_range(line.range(), &" ".repeat(line.len()));
            let (tree, next) = builder::build(&without, base);
            let passed = line_around(&source, failed_at).end as usize;
            // An error on the very next line is the same fault, seen from there.
            let gets_further = next.as_ref().is_none_or(|next| {
                !next.broken || source.get(passed..next.offset).is_some_and(has_whole_line)
            });
            gets_further.then_some((line, without, tree, next))
        });
        let Some((line, without, tree, next)) = better else { break };
        culprit.get_or_insert(line);
        (source, root, stop) = (without, tree, next);
    }
    let source = span.slice(text);
    let line = culprit.or_else(|| lines_up_from(source, first.offset).next()).unwrap_or_default();
    let error = Error { span: Span::of(text, line.slice(source).trim()), message: first.message };
    Yaml { root, error: Some(error) }
}

fn has_whole_line(text: &str) -> bool {
    text.trim_start().contains(['\n', '\r'])
}

/// The lines with text, from the one at `offset` upwards.
fn lines_up_from(text: &str, offset: usize) -> impl Iterator<Item = Span> {
    let above = |line: &Span| Some(line_around(text, (line.start as usize).checked_sub(1)?));
    std::iter::successors(Some(line_around(text, offset)), above).filter(|line| {
        let line = line.slice(text).trim();
        !line.is_empty() && !line.starts_with('#')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Yaml {
        parse(text, Span::new(0, text.len()))
    }

    #[test]
    fn spans_are_bytes_without_quotes() {
        let text = "# Größe 😀\na: [\"技能\", b]";
        let root = read(text).root;
        let items = root.get("a").unwrap().items();
        assert_eq!([items[0].span.slice(text), items[1].span.slice(text)], ["技能", "b"]);
    }

    #[test]
    fn reads_on_after_a_broken_line() {
        for broken in ["b: [x, y", "b: \"x", "b: x: y", "\tb: x"] {
            let text = format!("a:\n  k: 1\n{broken}\nc: 3\nd: 4\n");
            let yaml = read(&text);
            let error = yaml.error.unwrap();
            assert_eq!(error.span.slice(&text), broken.trim(), "{}", error.message);
            assert_eq!(yaml.root.get("c").and_then(Node::as_str), Some("3"), "{broken}");
        }
    }

    #[test]
    fn a_repeated_key_is_an_error() {
        let yaml = read("a: 1\nb: 2\na: 3\n");
        assert_eq!(yaml.error.unwrap().message, "the key `a` is given twice");
    }

    #[test]
    fn follows_aliases_and_merges() {
        let root = read("a: &x {k: 1}\nb:\n  <<: *x\n").root;
        assert_eq!(root.get("b").unwrap().get("k").and_then(Node::as_str), Some("1"));
    }

    #[test]
    fn refuses_an_alias_bomb() {
        let mut text = "a0: &a0 [x, x]\n".to_owned();
        for n in 1..60 {
            text += &format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1);
        }
        assert!(read(&text).error.unwrap().message.contains("aliases"));
    }

    #[test]
    fn refuses_deep_nesting() {
        assert!(read(&"[".repeat(100_000)).error.is_some());
        assert!(read(&"- ".repeat(100_000)).error.is_some());
    }
}
