//! The ids that a task list names and does not have, with what the words around them say.

use rustc_hash::FxHashSet;
use specls_syntax::Span;

use super::waits::{CONTEXT_BYTES, Group};
use crate::model::Id;
use crate::model::planning::{LooseEnd, Planning, Usage};
use crate::read::page::Page;
use crate::words::Term;

/// The ids that open a line of a code block, where tasks may be kept in a form of their own.
pub fn opening_in_code(page: &Page<'_>) -> Vec<Id> {
    let code = page.all().filter(|&at| page.blocks[at].is_code());
    let lines = code.flat_map(|at| specls_syntax::lines(page.text_of(at)));
    let starts = lines.map(|it| it.trim_start_matches(|c: char| !c.is_alphabetic() || c == 'x'));
    starts.filter_map(|it| Some(Id::at_start(it)?.0)).collect()
}

fn around<'a>(page: &Page<'a>, span: Span) -> (&'a str, &'a str) {
    let block = page.block_at(span.start).map_or(span, |at| page.blocks[at].span);
    let from = (span.start as usize).saturating_sub(CONTEXT_BYTES).max(block.start as usize);
    let to = (span.end as usize + CONTEXT_BYTES).min(block.end as usize);
    let before = Span::new(page.text.ceil_char_boundary(from), span.start as usize);
    let after = Span::new(span.end as usize, page.text.floor_char_boundary(to));
    (before.slice(page.text), after.slice(page.text))
}

/// `feature 002's T020`, `002/T020`, `T020 of 002-stamps`
pub fn is_foreign(page: &Page<'_>, span: Span) -> bool {
    let (before, after) = around(page, span);
    let after =
        [" of ", " from ", " in "].iter().find_map(|it| after.strip_prefix(it)).unwrap_or("");
    let near = before.split_whitespace().rev().take(2).chain(after.split_whitespace().take(2));
    near.flat_map(|word| word.split('/')).any(|word| {
        let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        let number = &word[..word.bytes().take_while(u8::is_ascii_digit).count()];
        word.ends_with("'s")
            || word.ends_with("’s")
            || number.len() == 3 && !page.path.contains(&format!("/{number}-"))
    })
}

pub(super) fn note(
    page: &Page<'_>,
    at: usize,
    group: &Group,
    is_dependency: bool,
    planning: &mut Planning,
    explained: &mut FxHashSet<Id>,
) {
    for wait in &group.members {
        for (id, span) in wait.ends() {
            if planning.find(id).is_some() || !is_dependency && !id.is_typed() {
                continue;
            }
            let (before, after) = around(page, group.span);
            let is_near = before.len() as u32 == group.span.start - page.blocks[at].span.start;
            let opens_line = is_near && !before.contains(char::is_alphabetic);
            let is_boxed =
                before.trim_end_matches([' ', '*']).ends_with(']') && before.contains("- [");
            let near = [before, after].join(" ");
            let says_so = !page.words.mentioned(&[Term::Retired, Term::Gone], &near).is_empty();
            if !is_dependency && (opens_line || is_boxed || says_so || before.contains("~~")) {
                explained.insert(id.clone());
                if let Some((last, _)) = wait.through.as_ref().filter(|_| wait.id == *id) {
                    let between = crate::read::ranges::between(id, last);
                    explained.extend(between);
                }
            }
            let usage = match wait.through {
                _ if is_dependency => Usage::Dependency,
                Some(_) => Usage::RangeEnd,
                None => Usage::Mention,
            };
            let is_foreign = is_foreign(page, group.span);
            let end = LooseEnd { id: id.clone(), span, usage, is_foreign, is_explained: false };
            planning.loose_ends.push(end);
        }
    }
}
