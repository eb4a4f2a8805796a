//! A Markdown file as a flat list of blocks.
//!
//! Blocks point into the source instead of holding rendered text: authors mean `**Label:**text`
//! as a label although it is not bold, and cite list items by the numbers they typed.

mod builder;
mod examples;
mod prepare;

use crate::Span;
use crate::front_matter::{self, FrontMatter};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub front_matter: Option<FrontMatter>,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    /// Inline code, with its backticks.
    pub code_spans: Vec<Span>,
    /// HTML comments, with their brackets.
    pub comments: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    /// The text without list, quote and heading markers. A code block includes its fences.
    pub span: Span,
    /// How many list items hold the block. An item holds itself.
    pub depth: u8,
    pub quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Heading {
        level: u8,
    },
    /// A paragraph, or from a line in it that starts something new, such as `**Status**: Draft`.
    Line {
        opens_paragraph: bool,
    },
    /// The first line of a list item, with the lines wrapped from it.
    Item {
        number: Option<Span>,
        checked: Option<bool>,
    },
    Row {
        header: bool,
    },
    /// Fenced or indented.
    Code {
        closed: bool,
    },
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub span: Span,
    /// The destination as typed.
    pub target: Span,
}

impl Block {
    pub fn heading_level(&self) -> Option<u8> {
        match self.kind {
            BlockKind::Heading { level } => Some(level),
            _ => None,
        }
    }

    pub fn is_item(&self) -> bool {
        matches!(self.kind, BlockKind::Item { .. })
    }

    pub fn is_line(&self) -> bool {
        matches!(self.kind, BlockKind::Line { .. })
    }

    pub fn is_row(&self) -> bool {
        matches!(self.kind, BlockKind::Row { .. })
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, BlockKind::Code { .. })
    }

    pub fn has_checkbox(&self) -> bool {
        matches!(self.kind, BlockKind::Item { checked: Some(_), .. })
    }
}

pub fn parse(text: &str) -> Outline {
    let front_matter = front_matter::find(text);
    let bom = text.len() - text.trim_start_matches('\u{feff}').len();
    let start = front_matter.and_then(|found| found.body_start(text)).unwrap_or(bom);
    Outline { front_matter, ..builder::build(text, start, &prepare::prepare(&text[start..])) }
}

/// The language named after a code block's opening fence.
pub fn fence_language(code: &str) -> &str {
    let first = crate::lines(code).next().unwrap_or(code).trim();
    let info = first.trim_start_matches(['`', '~']);
    if info.len() == first.len() { "" } else { info.split_whitespace().next().unwrap_or("") }
}

#[cfg(test)]
mod tests;
