//! Folds pulldown-cmark's events into blocks.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{Block, BlockKind, Link, Outline};
use crate::{Span, line_around, lines, table};

/// `prepared` stands for `text[start..]`.
pub fn build(text: &str, start: usize, prepared: &str) -> Outline {
    let outline = Outline { blocks: Vec::with_capacity(text.len() / 48), ..Outline::default() };
    let mut builder = Builder { text, outline, depth: 0, quotes: 0, run: Run::Closed };
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    for (event, range) in Parser::new_ext(prepared, options).into_offset_iter() {
        let from = text.floor_char_boundary(start + range.start);
        builder.event(event, Span::new(from, text.ceil_char_boundary(start + range.end)));
    }
    let mut outline = builder.outline;
    outline.blocks.retain(|block| !is_markup_only(block, text));
    outline
}

/// What the next piece of inline text does to the last block.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    /// Opens a paragraph.
    Closed,
    /// Starts the text of the heading or item that was just pushed.
    Empty,
    /// Extends it.
    Open,
    /// Extends it or starts a line, by what it looks like.
    AfterBreak,
    /// Nothing: the block has its whole span already.
    Fixed,
}

struct Builder<'a> {
    text: &'a str,
    outline: Outline,
    depth: usize,
    quotes: usize,
    run: Run,
}

impl Builder<'_> {
    fn event(&mut self, event: Event<'_>, span: Span) {
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(tag) => self.end(tag, span),
            Event::Rule => self.push(BlockKind::Rule, self.trimmed(span), Run::Closed),
            Event::SoftBreak | Event::HardBreak if self.run == Run::Open => {
                self.run = Run::AfterBreak;
            }
            Event::TaskListMarker(done) => {
                if let Some(Block { kind: BlockKind::Item { checked, .. }, span: text, .. }) =
                    self.outline.blocks.last_mut()
                {
                    *checked = Some(done);
                    *text = Span::at(span.end as usize);
                }
            }
            Event::Code(_) => {
                self.outline.code_spans.push(span);
                self.inline(span);
            }
            Event::InlineHtml(html) if html.starts_with("<!--") => self.outline.comments.push(span),
            Event::Text(_) | Event::InlineHtml(_) => self.inline(span),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, span: Span) {
        match tag {
            Tag::Heading { level, .. } => {
                let text = Span::at(self.trimmed(span).end as usize);
                self.push(BlockKind::Heading { level: level as u8 }, text, Run::Empty);
            }
            Tag::Item => self.item(span),
            Tag::BlockQuote(_) => {
                self.quotes += 1;
                self.run = Run::Closed;
            }
            Tag::List(_) => self.run = Run::Closed,
            Tag::CodeBlock(kind) => {
                let span = self.trimmed(span);
                let closed = kind == CodeBlockKind::Indented || is_closed(span.slice(self.text));
                self.push(BlockKind::Code { closed }, span, Run::Fixed);
            }
            Tag::HtmlBlock => self.html(span),
            Tag::TableHead | Tag::TableRow => {
                // A line right under a table is a row to the parser, but not to its author.
                let kind = if span.slice(self.text).contains('|') {
                    BlockKind::Row { header: tag == Tag::TableHead }
                } else {
                    BlockKind::Line { opens_paragraph: true }
                };
                self.push(kind, self.trimmed(span), Run::Fixed);
            }
            Tag::Link { link_type, dest_url, .. } => {
                if link_type == LinkType::Inline {
                    self.link(span, &dest_url);
                }
                self.inline(Span::at(span.start as usize));
            }
            Tag::Emphasis | Tag::Strong | Tag::Image { .. } => {
                self.inline(Span::at(span.start as usize));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, span: Span) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image => {
                self.inline(Span::at(span.end as usize));
            }
            TagEnd::TableCell => {}
            _ => {
                self.depth -= usize::from(tag == TagEnd::Item);
                self.quotes -= usize::from(matches!(tag, TagEnd::BlockQuote(_)));
                self.run = Run::Closed;
            }
        }
    }

    fn push(&mut self, kind: BlockKind, span: Span, run: Run) {
        let depth = self.depth.min(usize::from(u8::MAX)) as u8;
        self.outline.blocks.push(Block { kind, span, depth, quoted: self.quotes > 0 });
        self.run = run;
    }

    fn trimmed(&self, span: Span) -> Span {
        Span::of(self.text, span.slice(self.text).trim())
    }

    fn item(&mut self, span: Span) {
        let source = span.slice(self.text).trim_start();
        let digits = source.bytes().take_while(u8::is_ascii_digit).count();
        let number = (digits > 0).then(|| Span::of(self.text, &source[..digits]));
        let marker = Span::of(self.text, &source[..source.ceil_char_boundary(digits + 1)]);
        self.depth += 1;
        self.push(
            BlockKind::Item { number, checked: None },
            Span::at(marker.end as usize),
            Run::Empty,
        );
    }

    fn inline(&mut self, span: Span) {
        if let Run::Closed | Run::AfterBreak = self.run
            && self.start_line(span)
        {
            return;
        }
        let Some(block) = self.outline.blocks.last_mut() else { return };
        match self.run {
            Run::Fixed => return,
            Run::Empty => block.span = span,
            _ => block.span = block.span.to(span),
        }
        self.run = Run::Open;
    }

    /// Starts a block at `span`, unless its line is only wrapped from the one above.
    fn start_line(&mut self, span: Span) -> bool {
        let opens_paragraph = self.run == Run::Closed;
        let whole = line_around(self.text, span.start as usize);
        let line = Span { start: span.start, end: whole.end }.slice(self.text);
        let after_row = self.outline.blocks.last().is_some_and(Block::is_row);
        if line.starts_with('|') {
            // A table that the parser refused: half typed, or with too few dashes.
            if table::is_delimiter(line)
                && let Some(Block { kind: BlockKind::Row { header }, .. }) =
                    self.outline.blocks.last_mut()
            {
                *header = true;
            }
            self.push(BlockKind::Row { header: false }, span, Run::Open);
        } else if opens_paragraph || after_row || starts_something_new(line) {
            self.push(BlockKind::Line { opens_paragraph }, span, Run::Open);
            if whole.start == span.start
                && let Some(block) = self.outline.blocks.last_mut()
            {
                // Unindented, it has left the list, whatever lazy continuation says.
                block.depth = 0;
            }
        } else {
            return false;
        }
        true
    }

    fn link(&mut self, span: Span, destination: &str) {
        let source = span.slice(self.text);
        let Some(open) = source.rfind("](") else { return };
        let typed = source[open + 2..].trim_start();
        let target = match typed.strip_prefix('<') {
            Some(rest) => rest.split('>').next().unwrap_or(rest),
            None if typed.starts_with(destination) => &typed[..destination.len()],
            None => typed.split([' ', ')']).next().unwrap_or(typed),
        };
        self.outline.links.push(Link { span, target: Span::of(self.text, target) });
    }

    fn html(&mut self, span: Span) {
        let mut rest = span.slice(self.text).trim();
        if !rest.starts_with("<!--") {
            return self.push(BlockKind::Code { closed: true }, self.trimmed(span), Run::Closed);
        }
        while rest.starts_with("<!--") {
            let (comment, after) = rest.split_at(rest.find("-->").map_or(rest.len(), |at| at + 3));
            self.outline.comments.push(Span::of(self.text, comment));
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            let kind = BlockKind::Line { opens_paragraph: true };
            self.push(kind, Span::of(self.text, rest), Run::Closed);
        }
    }
}

/// Whether a line inside a paragraph is a field, a label or a marked line, not a wrapped one.
fn starts_something_new(line: &str) -> bool {
    let Some(first) = line.chars().next() else { return false };
    if line.starts_with("**") || line.starts_with("__") || first == '<' {
        return true;
    }
    if !first.is_alphanumeric() {
        return first == '_' || !first.is_ascii() && !"“„‘«（「—–".contains(first);
    }
    let head = &line[..line.floor_char_boundary(48)];
    let (label, is_field) = match head.split_once([':', '：']) {
        Some((label, _)) => (label, true),
        None => (line, false),
    };
    let is_clause = label.split_once(' ').is_some_and(|(number, _)| {
        number.contains('.') && number.bytes().all(|b| b.is_ascii_digit() || b == b'.')
    });
    let is_short = label.len() <= 48 && label.split_whitespace().count() <= 3;
    is_clause || !first.is_lowercase() && is_short && (is_field || !label.ends_with(['.', '。']))
}

fn is_closed(code: &str) -> bool {
    let Some(mark) = code.chars().next() else { return true };
    let length = code.chars().take_while(|&c| c == mark).count();
    let last = code.rsplit(['\n', '\r']).next().unwrap_or(code);
    let fence = last.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
    lines(code).nth(1).is_some() && fence.len() >= length && fence.chars().all(|c| c == mark)
}

/// A delimiter row, or a line that is a single tag.
fn is_markup_only(block: &Block, text: &str) -> bool {
    let source = block.span.slice(text);
    match block.kind {
        BlockKind::Row { .. } => source.contains("--") && table::is_delimiter(source),
        BlockKind::Line { .. } => {
            source.starts_with('<') && source.find('>') == Some(source.len() - 1)
        }
        _ => false,
    }
}
