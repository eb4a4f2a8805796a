//! Names that open a list's items, fill a table's cells, or follow a label. Any list may be one of
//! skills: it is its label, and how many of its entries resolve, that tell.

use specls_syntax::table;

use super::{Found, is_placeholder};
use crate::model::mentions::{Form, Sort};
use crate::read::page::Page;
use crate::words::{Plain, SKILL_WORDS, Term};

const MAX_LABEL_BYTES: usize = 120;
const MAX_NAME_BYTES: usize = 130;

/// A list's number, and the block that stands over it. Few lists need their label read.
#[derive(Clone, Copy)]
struct List<'a> {
    number: u32,
    label: &'a str,
    heading: &'a str,
}

pub fn read(page: &Page<'_>, found: &mut Found) {
    let (mut heading, mut lead) = ("", "");
    // The open lists, each with its last item, from the outermost; and the open table's columns.
    let (mut lists, mut columns): (Vec<(List<'_>, &str)>, Vec<List<'_>>) = Default::default();
    for (at, block) in page.blocks.iter().enumerate() {
        let text = page.text_of(at);
        let mut open = |label, heading| List { number: found.new_list(), label, heading };
        if page.is_header(at) {
            // What stands right over a table is also the label of its first column.
            let follows_list = !std::mem::take(&mut lists).is_empty();
            let over = |column| {
                if column > 0 || follows_list {
                    ""
                } else if lead.is_empty() {
                    heading
                } else {
                    lead
                }
            };
            columns =
                table::cells(text).enumerate().map(|(at, cell)| open(cell, over(at))).collect();
        } else if block.is_row() {
            for (cell, list) in table::cells(text).zip(&columns) {
                entries(page, cell, *list, true, found);
            }
        } else if block.is_item() {
            lists.truncate(usize::from(block.depth));
            if lists.len() < usize::from(block.depth) {
                let list = match lists.last() {
                    Some((_, item)) => open(item, ""),
                    None => open(lead, heading),
                };
                lists.push((list, text));
            }
            let Some((list, item)) = lists.last_mut() else { continue };
            *item = text;
            if !entries(page, text, *list, false, found) {
                after_label(page, text, heading, found);
            }
        } else if block.depth == 0 {
            lists.clear();
            lead = if block.is_line() { text } else { "" };
            heading = if block.heading_level().is_some() { text } else { heading };
            after_label(page, lead, "", found);
        }
    }
}

/// `**Related skills:** a, b`
fn after_label(page: &Page<'_>, text: &str, heading: &str, found: &mut Found) {
    let head = &text[..text.floor_char_boundary(60)];
    let mut marks = memchr::memchr2_iter(b':', "：".as_bytes()[0], head.as_bytes());
    let colon = marks.find_map(|at| Some((&text[..at], text[at..].strip_prefix([':', '：'])?)));
    let Some((label, value)) = colon else { return };
    let closes = |_: &&str| label.matches('*').count() / 2 == 1;
    let value = value.strip_prefix("**").filter(closes).unwrap_or(value);
    if value.starts_with(' ') || !head[label.len()..].starts_with(':') {
        let list = List { number: found.new_list(), label, heading };
        entries(page, value.trim_start(), list, true, found);
    }
}

/// Reads `a, b (note) → c - note`, and tells whether it held a name.
fn entries(page: &Page<'_>, text: &str, list: List<'_>, is_value: bool, found: &mut Found) -> bool {
    let (mut rest, mut is_first) = (text, true);
    while let Some((name, is_marked, after)) = name_at(rest) {
        let note = after.strip_prefix(['(', '（']).and_then(|it| it.split_once([')', '）']));
        let next = note.map_or(after, |(_, it)| it.trim_start());
        let next = [",", "、", "，", "→", "->", "+", "/ ", "or ", "and ", "<br>"]
            .iter()
            .find_map(|it| next.strip_prefix(it));
        let is_set_off = after.is_empty() || after.starts_with(|c| "-–—:：(（.".contains(c));
        // In a cell or after a label, a marked word may as well open a sentence.
        let is_entry = is_set_off || next.is_some() || is_marked && !is_value && is_first;
        if !is_entry || is_placeholder(name) || page.words.terms(name).has(Term::Nothing) {
            break;
        }
        let of = found.label(list.number, || sort_of(list.label).or_else(|| sort_of(list.heading)));
        let mention = found.name(page.span(name), Form::Entry, of);
        (mention.list, mention.is_marked, is_first) = (list.number, is_marked, false);
        let Some(next) = next else { break };
        rest = next.trim_start().trim_start_matches("and ").trim_start_matches("or ");
    }
    !is_first
}

/// The name that `text` starts with, whether it is marked, and the text after it.
pub fn name_at(text: &str) -> Option<(&str, bool, &str)> {
    let text = text.trim_start_matches(|c: char| c == ' ' || !c.is_ascii() && !c.is_alphanumeric());
    let unquoted = text.trim_start_matches(['*', '`']);
    let start = unquoted.strip_prefix(['/', '@', '$']).unwrap_or(unquoted);
    if !start.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return None;
    }
    let (opening, is_slashed) = (&text[..text.len() - unquoted.len()], unquoted.starts_with('/'));
    let in_name = |b: &u8| {
        b.is_ascii_lowercase()
            || b.is_ascii_digit()
            || b"-_:".contains(b)
            || is_slashed && *b == b'.'
    };
    let length = start.bytes().take(MAX_NAME_BYTES).take_while(in_name).count();
    let name = start[..length].trim_end_matches([':', '.']);
    let mut after = &start[name.len()..];
    if is_slashed && opening.contains('`') && after.starts_with(' ') {
        // Its arguments.
        after = &after[after.find('`')?..];
    }
    let is_closed = if opening.is_empty() {
        !after.starts_with(|c: char| c.is_alphanumeric() || "/=({<[*".contains(c))
            && !after.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_alphanumeric))
    } else {
        after.strip_prefix(':').unwrap_or(after).starts_with(['*', '`'])
    };
    let is_word = name.len() > 1
        && name.contains(|c: char| c.is_ascii_lowercase())
        && !name.ends_with(['-', '_']);
    let colon = after.starts_with(":*").then(|| &after[..1]);
    let after = colon.unwrap_or_else(|| after.trim_start_matches(['*', '`']).trim_start());
    (is_closed && is_word).then_some((name, start.len() < text.len(), after))
}

/// What a heading, a column's name or a leading line says that its list holds.
pub fn sort_of(label: &str) -> Option<Sort> {
    let label = label.split(['(', '（']).next().filter(|it| it.len() <= MAX_LABEL_BYTES)?;
    let (plain, words) = (Plain::new(label), &*SKILL_WORDS);
    let own: Vec<&str> = plain.words().filter(|it| it.contains(char::is_alphabetic)).collect();
    let says = |one, many| {
        let is_column =
            matches!(own[..], [it] | [it, "name" | "id"] if crate::words::Phrases::has(one, it));
        is_column
            || plain.ends_with(many)
            || own.len() <= 2 && (plain.has(many) || plain.ends_with(one))
    };
    let (is_skills, is_agents) =
        (says(&words.skill, &words.skills), says(&words.agent, &words.agents));
    is_skills.then_some(Sort::Skill).or(is_agents.then_some(Sort::Agent))
}
