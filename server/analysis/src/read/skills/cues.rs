//! What the text around a name says of it. Few documents have a name in doubt, so this is read when
//! it is asked for.

use std::cell::OnceCell;

use specls_syntax::markdown::{self, fence_language};
use specls_syntax::{Span, line_around, table};

use crate::config::Config;
use crate::model::Document;
use crate::model::mentions::Cues;
use crate::path;
use crate::read::page::Page;
use crate::words::{Plain, SKILL_WORDS};

/// How much text on either side of a name can speak of it.
const REACH_BYTES: usize = 240;
/// The same, in words, for a remark after it.
const NEAR_WORDS: usize = 4;

const FILLERS: [&str; 8] = ["the", "a", "an", "to", "with", "also", "in", "at"];
/// A fence in any other language holds source code.
const PROSE_FENCES: [&str; 8] =
    ["", "text", "txt", "plaintext", "md", "markdown", "mermaid", "yaml"];

/// Lends a function from a place to its cues. The document is parsed at its first call.
pub fn on_demand<T>(
    document: &Document,
    config: &Config,
    ask: impl FnOnce(&dyn Fn(Span) -> Cues) -> T,
) -> T {
    let (path, text) = (&*document.path, document.content());
    let outline = OnceCell::new();
    let page = OnceCell::new();
    let surroundings = OnceCell::new();
    ask(&|span| {
        if !path::is_markdown(path) {
            return Cues::default();
        }
        let outline = outline.get_or_init(|| markdown::parse(text));
        let page = page.get_or_init(|| Page::new(path, text, outline, config));
        surroundings.get_or_init(|| Surroundings::new(page)).cues(span)
    })
}

struct Surroundings<'p, 'a> {
    page: &'p Page<'a>,
    /// By block: the line or item that leads into it, and its table's header.
    over: Vec<(Option<usize>, Option<usize>)>,
}

impl<'p, 'a> Surroundings<'p, 'a> {
    fn new(page: &'p Page<'a>) -> Self {
        let (mut leads, mut header): (Vec<Option<usize>>, _) = (vec![None], None);
        let over = page.blocks.iter().enumerate().map(|(at, block)| {
            header = if page.is_header(at) { Some(at) } else { header.filter(|_| block.is_row()) };
            let depth = usize::from(block.depth).saturating_sub(usize::from(block.is_item()));
            let lead = leads.get(depth).copied().flatten().filter(|_| !block.is_line());
            if block.is_item() {
                leads.resize(depth + 1, None);
                leads.push(Some(at));
            } else if block.depth == 0 && !block.is_row() {
                leads = vec![block.is_line().then_some(at)];
            }
            (lead.filter(|_| block.heading_level().is_none()), header)
        });
        Self { page, over: over.collect() }
    }

    /// The block that holds `span`, unless it is in the front matter or a comment.
    fn block(&self, span: Span) -> Option<usize> {
        self.page.block_at(span.start).filter(|&at| self.page.blocks[at].span.covers(span))
    }

    fn cues(&self, span: Span) -> Cues {
        let (page, words) = (self.page, &*SKILL_WORDS);
        let block = self.block(span);
        let is_fenced = block.is_some_and(|at| page.blocks[at].is_code());
        let is_row = block.is_some_and(|at| page.blocks[at].is_row());
        let near = page.text.floor_char_boundary((span.start as usize).saturating_sub(REACH_BYTES))
            ..page.text.floor_char_boundary(span.end as usize + REACH_BYTES);
        let near = &page.text[near];
        let within = match block.filter(|_| !is_fenced) {
            Some(at) => page.blocks[at].span,
            None => page
                .span(line_around(near, (span.start - page.span(near).start) as usize).slice(near)),
        };
        let within = Span {
            start: within.start.max(page.span(near).start),
            end: within.end.min(page.span(near).end),
        };
        let (before, after) =
            (Span { end: span.start, ..within }, Span { start: span.end, ..within });
        let (before, after) = (before.slice(page.text), after.slice(page.text));
        let before = before.trim_end_matches("{project-root}/");
        let sentence = last_sentence(before.rsplit('|').next().unwrap_or(before));
        let (lead, header) = block.map_or((None, None), |at| self.over[at]);
        let column = block.zip(header).and_then(|(at, header)| {
            let row = Span { end: span.end, ..page.blocks[at].span }.slice(page.text);
            table::cells(page.text_of(header)).nth(table::cells(row).count().checked_sub(1)?)
        });
        let lead = lead.map_or("", |at| last_sentence(page.text_of(at).trim_end_matches('.')));
        let lead = lead.rsplit(';').next().unwrap_or(lead);
        let said = Plain::new(&[sentence, column.unwrap_or(""), lead].join(" | "));
        let is_short = |cell: &&str| cell.split_whitespace().count() <= NEAR_WORDS;
        let cells =
            before.split('|').chain(after.split('|').skip(1)).filter(|_| is_row).filter(is_short);
        let remarks =
            after.split(['(', '（']).skip(1).filter_map(|it| Some(it.split_once([')', '）'])?.0));
        let next = after
            .split(['|', '\n'])
            .next()
            .unwrap_or(after)
            .trim_start_matches(['`', '*', ')', ' ', '/']);
        // More words after a dash, or the rest of a sentence, are about what the skill does.
        let is_remark =
            next.starts_with(['-', '–', '—', ':']) && next.split_whitespace().count() <= NEAR_WORDS
                || next.split_whitespace().take(2).any(|it| {
                    matches!(it, "is" | "are" | "was" | "were" | "has" | "have" | "will")
                });
        let next = next.split_whitespace().take(if is_remark { NEAR_WORDS + 1 } else { 0 });
        let remarked = Plain::new(&cells.chain(remarks).chain(next).collect::<Vec<_>>().join(" "));
        let line = Plain::new(within.slice(page.text));
        let headings = block.into_iter().flat_map(|at| page.above(at)).filter(|&at| at > 0);
        let headings: Vec<&str> = headings.map(|at| page.text_of(at)).collect();
        let over = Plain::new(&headings.join(" | "));
        let verbs = Plain::new(sentence);
        let verbs: Vec<&str> =
            verbs.words().rev().filter(|it| !FILLERS.contains(it)).take(2).collect();
        let is_sample = block.is_some_and(|at| is_fenced && shows_a_file(page.text_of(at)));
        Cues {
            is_example: said.has(&words.example) || is_sample || page.in_example(span),
            is_under_example: over
                .words()
                .any(|it| it.starts_with("example") || it.starts_with("sample")),
            is_past: said.has(&words.past)
                || remarked.has(&words.past)
                || before.ends_with("~~")
                || before.ends_with("~~`")
                || over.has(&words.history)
                || headings.iter().any(|it| is_version(it)),
            is_planned: [&said, &remarked, &over].iter().any(|it| it.has(&words.planned)),
            is_external: [&said, &remarked, &over].iter().any(|it| it.has(&words.external))
                || line.has(&words.conditional)
                || Plain::new(lead).has(&words.conditional)
                || within.slice(page.text).contains("://"),
            is_conditional: line.has(&words.conditional),
            is_to_be_made: said.has(&words.to_be_made),
            is_directed: Plain::new(&verbs.join(" ")).has(&words.directing),
            is_fenced,
            is_source_code: block.is_some_and(|at| {
                is_fenced && !PROSE_FENCES.contains(&fence_language(page.text_of(at)))
            }),
            is_quoting: sentence.matches('"').count() % 2 == 1
                || verbs.iter().any(|it| matches!(*it, "e.g" | "bad" | "good")),
        }
    }
}

fn last_sentence(text: &str) -> &str {
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(REACH_BYTES))..];
    let is_end = |&(at, mark): &(usize, &str)| {
        mark == "。"
            || text[at + 1..].starts_with([' ', '\n', '\r']) && !text[..at].ends_with("e.g")
    };
    let end = text.rmatch_indices(['.', '!', '?', '。']).find(is_end);
    end.map_or(text, |(at, mark)| &text[at + mark.len()..])
}

/// A fence with front matter in it shows what a file could look like.
fn shows_a_file(code: &str) -> bool {
    specls_syntax::lines(code).take(3).any(|line| line.trim() == "---")
}

/// `v1.2.0`, `[2.1] - 2026-03-04`. A section's number, as in `2.1 Usage`, has a title after it.
fn is_version(heading: &str) -> bool {
    let heading = heading.trim_start_matches("Version ");
    let first = heading.split(' ').next().unwrap_or(heading);
    let number = first.trim_matches(['v', '[', ']', ':']);
    number.contains('.')
        && number.bytes().all(|b| b.is_ascii_digit() || b == b'.')
        && (first.starts_with(['v', '[']) || !heading[first.len()..].contains(char::is_alphabetic))
}
