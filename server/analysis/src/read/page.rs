//! A parsed Markdown file as the readers walk it. Blocks are named by their index.

use std::cell::OnceCell;
use std::ops::Range;

use specls_syntax::Span;
use specls_syntax::markdown::{Block, Outline};
use specls_syntax::yaml::{self, Node, Yaml};

use super::field::{Field, undecorated};
use crate::config::Config;
use crate::model::Id;
use crate::words::{Term, Terms, Vocabulary};

pub struct Page<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub outline: &'a Outline,
    pub blocks: &'a [Block],
    pub config: &'a Config,
    pub words: &'a Vocabulary,
    places: Vec<Place<'a>>,
    front_matter: OnceCell<Yaml>,
    examples: OnceCell<Vec<Span>>,
    with_ids: OnceCell<Vec<usize>>,
}

/// What is known of a block beyond its text.
#[derive(Default)]
struct Place<'a> {
    /// The nearest heading above; for a heading, the nearest higher one.
    parent: Option<u32>,
    /// For a heading, the block after its section.
    section_end: u32,
    field: OnceCell<Field<'a>>,
    topic: OnceCell<Terms>,
    names: OnceCell<Terms>,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a str, text: &'a str, outline: &'a Outline, config: &'a Config) -> Self {
        let blocks = &outline.blocks[..];
        let mut places: Vec<Place<'a>> = Vec::with_capacity(blocks.len());
        let mut open: Vec<(u8, u32)> = Vec::new();
        for (at, block) in blocks.iter().enumerate() {
            let level = block.heading_level();
            while let Some((_, closed)) = open.pop_if(|top| level.is_some_and(|it| it <= top.0)) {
                places[closed as usize].section_end = at as u32;
            }
            let (parent, section_end) = (open.last().map(|top| top.1), blocks.len() as u32);
            places.push(Place { parent, section_end, ..Place::default() });
            open.extend(level.map(|level| (level, at as u32)));
        }
        let words = &config.words;
        let (front_matter, examples, with_ids) = Default::default();
        Self {
            path,
            text,
            outline,
            blocks,
            config,
            words,
            places,
            front_matter,
            examples,
            with_ids,
        }
    }

    pub fn span(&self, part: &str) -> Span {
        Span::of(self.text, part)
    }

    /// Where `needle` starts, anywhere in the file.
    pub fn find(&self, needle: &'static str) -> impl Iterator<Item = usize> + use<'a> {
        memchr::memmem::find_iter(self.text.as_bytes(), needle)
    }

    pub fn text_of(&self, at: usize) -> &'a str {
        self.blocks[at].span.slice(self.text)
    }

    pub fn field(&self, at: usize) -> &Field<'a> {
        let read = || Field::of_block(&self.blocks[at], self.text_of(at), self.words);
        self.places[at].field.get_or_init(read)
    }

    /// The few blocks of text that hold something like an id.
    pub fn with_ids(&self) -> impl Iterator<Item = usize> {
        let has_id =
            |&at: &usize| !self.blocks[at].is_code() && Id::scan(self.text_of(at)).next().is_some();
        self.with_ids.get_or_init(|| self.all().filter(has_id).collect()).iter().copied()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    /// Each heading with its level.
    pub fn headings(&self) -> impl Iterator<Item = (usize, u8)> + use<'a> {
        self.blocks.iter().enumerate().filter_map(|(at, block)| Some((at, block.heading_level()?)))
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        self.places[at].parent.map(|parent| parent as usize)
    }

    /// The headings over a block, the nearest first.
    pub fn above(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(at), |&heading| self.parent(heading))
    }

    /// What follows a heading in its section, or what is nested in a list item.
    pub fn body(&self, at: usize) -> Range<usize> {
        let block = &self.blocks[at];
        if block.heading_level().is_some() {
            return at + 1..self.places[at].section_end as usize;
        }
        let is_nested = |next: &&Block| {
            block.is_item()
                && next.depth >= block.depth + u8::from(next.is_item() && block.depth < u8::MAX)
        };
        at + 1..at + 1 + self.blocks[at + 1..].iter().take_while(is_nested).count()
    }

    /// From the start of block `at` to the end of `body`.
    pub fn extent(&self, at: usize, body: &Range<usize>) -> Span {
        self.blocks[at].span.to(self.blocks[body.end.max(at + 1) - 1].span)
    }

    /// The block that holds an offset, or the last one before it.
    pub fn block_at(&self, offset: u32) -> Option<usize> {
        self.blocks.partition_point(|block| block.span.start <= offset).checked_sub(1)
    }

    /// Whether a heading over the block marks its section as `Recap`, `Retired`, `Later`, `Tasks`
    /// or `Criteria`. The file's title and headings that define an id mark nothing.
    pub fn is_under(&self, at: usize, term: Term) -> bool {
        self.above(at).any(|heading| self.topic(heading).has(term))
    }

    /// The same, for the heading itself.
    pub fn opens(&self, heading: usize, term: Term) -> bool {
        self.topic(heading).has(term)
    }

    fn topic(&self, heading: usize) -> Terms {
        *self.places[heading].topic.get_or_init(|| {
            let text = undecorated(self.text_of(heading));
            let own = self.field(heading).terms.has(Term::Criteria);
            let terms = if own { Terms::default().with(Term::Criteria) } else { Terms::default() };
            let named = [Term::Story, Term::Requirement, Term::Scenario]
                .into_iter()
                .find_map(|it| self.words.strip(it, text));
            let is_numbered = named.is_some_and(|rest| {
                rest.trim_start().starts_with(|c: char| c == ':' || c.is_ascii_digit())
            });
            if heading == 0 || is_numbered || Id::at_start(text).is_some() {
                return terms;
            }

            let marks = [Term::Recap, Term::History, Term::Retired, Term::Later, Term::Tasks];
            let is_meant = |term: &Term| {
                !matches!(term, Term::Retired | Term::Later) || self.words.is_state(*term, text)
            };
            let said = self.words.mentioned(&marks, text);
            marks.into_iter().filter(|&it| said.has(it)).filter(is_meant).fold(terms, Terms::with)
        })
    }

    /// The kinds of things that a heading says its section holds.
    pub fn names(&self, heading: usize) -> Terms {
        *self.places[heading].names.get_or_init(|| {
            let text = undecorated(self.text_of(heading));
            if Id::at_start(text).is_some() {
                return Terms::default();
            }
            let kinds = [Term::Requirement, Term::NonFunctional, Term::OtherKind];
            let whole = self.field(heading).terms.has(Term::Functions).then_some(Term::Functions);
            whole.into_iter().fold(self.words.mentioned(&kinds, text), Terms::with)
        })
    }

    /// The blocks of an extent, after its first.
    pub fn blocks_of(&self, extent: Span) -> Range<usize> {
        let after = |offset| self.block_at(offset).map_or(0, |at| at + 1);
        after(extent.start)..after(extent.end.saturating_sub(1)).max(after(extent.start))
    }

    pub fn front_matter(&self) -> &Yaml {
        self.front_matter.get_or_init(|| {
            // While the closing dashes are yet to be typed, the YAML ends at the first empty line.
            let span = self.outline.front_matter.map(|found| match found.closing {
                Some(_) => found.yaml,
                None => {
                    let lines = specls_syntax::lines(found.yaml.slice(self.text)).skip(1);
                    let last = lines.take_while(|line| !line.trim().is_empty()).last();
                    last.map_or(found.yaml, |last| Span { end: self.span(last).end, ..found.yaml })
                }
            });
            span.map(|span| yaml::parse(self.text, span)).unwrap_or_default()
        })
    }

    /// Whether the front matter has this text. Parsing it is not free.
    pub fn front_matter_has(&self, text: &str) -> bool {
        self.outline.front_matter.is_some_and(|found| found.yaml.slice(self.text).contains(text))
    }

    /// A front matter value, by what its key means.
    pub fn front_matter_value(&self, term: Term) -> Option<&Node> {
        let means = |key: &Node| key.as_str().is_some_and(|key| self.words.terms(key).has(term));
        self.front_matter()
            .root
            .entries()
            .iter()
            .find(|(key, _)| means(key))
            .map(|(_, value)| value)
    }

    pub fn in_code_span(&self, span: Span) -> bool {
        span.within_any(&self.outline.code_spans)
    }

    /// Whether the span is in text that is read: not in a code block, a comment or front matter.
    pub fn is_prose(&self, span: Span) -> bool {
        let block = self.block_at(span.start).map(|at| &self.blocks[at]);
        block.is_some_and(|block| !block.is_code() && block.span.covers(span))
            && !span.within_any(&self.outline.comments)
    }

    /// Whether the span is in a table's example column.
    pub fn in_example(&self, span: Span) -> bool {
        span.within_any(self.examples.get_or_init(|| self.example_cells()))
    }

    fn example_cells(&self) -> Vec<Span> {
        let (mut cells, mut columns) = (Vec::new(), Vec::new());
        for at in self.all().filter(|&at| self.blocks[at].is_row()) {
            let row = specls_syntax::table::cells(self.text_of(at));
            if self.is_header(at) {
                let is_example = |cell| {
                    self.words.terms(cell).has(Term::Example)
                        || self.words.strip(Term::Example, cell).is_some()
                };
                columns = row.map(is_example).collect();
            } else if columns.contains(&true) {
                cells.extend(
                    row.zip(&columns).filter(|(_, is)| **is).map(|(cell, _)| self.span(cell)),
                );
            }
        }
        cells
    }

    pub fn is_header(&self, at: usize) -> bool {
        self.blocks[at].kind == specls_syntax::markdown::BlockKind::Row { header: true }
    }
}
