//! Folds the parser's events into a tree, within bounds.

use std::collections::{HashMap, HashSet};

use granit_parser::{Event, Parser, ScanError};

use super::{Node, Value};
use crate::{Span, line_around, lines};

const MAX_DEPTH: usize = 64;
/// What anchors and aliases may copy in all: one for a node, and one for each 32 bytes of text.
const MAX_COPIED: usize = 100_000;

/// Why the text is not good YAML.
#[derive(Clone)]
pub struct Stop {
    /// In the source, not in the whole text.
    pub offset: usize,
    pub message: String,
    /// A syntax error, as opposed to a limit or a repeated key.
    pub broken: bool,
}

struct Open {
    start: usize,
    anchor: usize,
    is_map: bool,
    children: Vec<Node>,
}

#[derive(Default)]
struct Builder {
    base: usize,
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    copied: usize,
    root: Option<Node>,
    repeated: Option<Stop>,
}

/// The tree of `source`, whose spans start at `base`, up to the first error.
pub fn build(source: &str, base: usize) -> (Node, Option<Stop>) {
    let mut builder = Builder { base, ..Builder::default() };
    let stop = builder.read(source).err();
    while !builder.open.is_empty() {
        builder.close(source.len());
    }
    (builder.root.unwrap_or_default(), stop.or(builder.repeated))
}

impl Builder {
    fn read(&mut self, source: &str) -> Result<(), Stop> {
        for next in Parser::new_from_str(source) {
            let (event, span) = next.map_err(|error| syntax_error(source, &error))?;
            let range = span.byte_range().unwrap_or_default();
            let limit = |message: &str| Stop {
                offset: range.start,
                message: message.to_owned(),
                broken: false,
            };
            match event {
                Event::Scalar { value, style, anchor_id, .. } => {
                    let typed = source.get(range.clone()).unwrap_or(&source[..0]);
                    let quoted = style.is_single_quoted() || style.is_double_quoted();
                    let inner = if quoted { unquote(typed) } else { typed.trim_end() };
                    let inner = Span::of(source, inner).range();
                    let plain = style.is_plain();
                    let value = match &*value {
                        "" | "~" | "null" if plain => Value::Null,
                        text => Value::Scalar { text: text.to_owned(), plain },
                    };
                    self.add(Node { span: self.span(inner.start, inner.end), value }, anchor_id);
                }
                Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                    let is_map = matches!(event, Event::MappingStart { .. });
                    let children = Vec::new();
                    self.open.push(Open {
                        start: range.start,
                        anchor: anchor_id,
                        is_map,
                        children,
                    });
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(range.end),
                Event::Alias { anchor_id, .. } => {
                    let node = self.anchors.get(&anchor_id).cloned().unwrap_or_default();
                    if self.open.len() + depth(&node) > MAX_DEPTH {
                        return Err(limit("aliases nest deeper than 64 levels"));
                    }
                    self.copied += size(&node);
                    self.add(node, 0);
                }
                _ => {}
            }
            if self.open.len() > MAX_DEPTH {
                return Err(limit("it nests deeper than 64 levels"));
            }
            if self.copied > MAX_COPIED {
                return Err(limit("aliases expand to more than 100,000 values"));
            }
        }
        Ok(())
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.base + start, self.base + end)
    }

    fn add(&mut self, node: Node, anchor: usize) {
        if anchor != 0 && self.copied <= MAX_COPIED {
            self.copied += size(&node);
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => drop(self.root.get_or_insert(node)),
        }
    }

    fn close(&mut self, end: usize) {
        let Some(open) = self.open.pop() else { return };
        let value = if open.is_map { self.map(open.children) } else { Value::List(open.children) };
        self.add(Node { span: self.span(open.start, end), value }, open.anchor);
    }

    fn map(&mut self, children: Vec<Node>) -> Value {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        let mut children = children.into_iter();
        while let Some(key) = children.next() {
            let value = children.next().unwrap_or(Node { span: key.span, value: Value::Null });
            match key.as_str() {
                Some("<<") => {
                    let sources = std::iter::once(&value).chain(value.items());
                    merged.extend(sources.flat_map(Node::entries).cloned());
                    continue;
                }
                Some(name) if !seen.insert(name.to_owned()) => {
                    self.repeated.get_or_insert_with(|| Stop {
                        offset: (key.span.start as usize).saturating_sub(self.base),
                        message: format!("the key `{name}` is given twice"),
                        broken: false,
                    });
                }
                _ => {}
            }
            entries.push((key, value));
        }
        merged.retain(|(key, _)| key.as_str().is_some_and(|name| seen.insert(name.to_owned())));
        entries.extend(merged);
        Value::Map(entries)
    }
}

fn syntax_error(source: &str, error: &ScanError) -> Stop {
    let offset = source.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    // For a tab, the parser points at the value before it.
    let tabbed = lines(&source[line_around(source, offset).start as usize..])
        .filter(|line| !line.trim().is_empty())
        .take(2)
        .find(|line| line.trim_start_matches(' ').starts_with('\t'));
    match tabbed {
        Some(line) => Stop {
            offset: Span::of(source, line).start as usize,
            message: "it is indented with a tab, and YAML allows only spaces".to_owned(),
            broken: true,
        },
        None => Stop { offset, message: error.info(), broken: true },
    }
}

fn unquote(typed: &str) -> &str {
    let Some(quote) = typed.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return typed;
    };
    let inner = &typed[1..];
    inner.rfind(quote).map_or(inner, |end| &inner[..end])
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    node.items().iter().chain(node.entries().iter().flat_map(|(key, value)| [key, value]))
}

fn size(node: &Node) -> usize {
    1 + node.as_str().map_or(0, |text| text.len() / 32) + children(node).map(size).sum::<usize>()
}

fn depth(node: &Node) -> usize {
    1 + children(node).map(depth).max().unwrap_or(0)
}
