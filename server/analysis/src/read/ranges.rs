//! Ranges of ids, such as `FR-001..005` and `AC 1 through 4`.

use specls_syntax::Span;

use crate::model::{Citation, Id};

/// The most ids that one range can cover.
pub const MAX_RANGE: u64 = 1_000;
/// The most that all of a file's ranges can.
pub const MAX_IN_RANGES: usize = 100_000;
pub const RANGE_MARKS: [&str; 8] = ["...", "..", "…", "–", "—", "~", "〜", "～"];

pub fn is_range(gap: &str) -> bool {
    let gap = gap.trim_matches([' ', '`', '*']);
    RANGE_MARKS.contains(&gap) || ["-", "to", "through", "bis", "至"].contains(&gap)
}

/// The bare numbers in `FR-001..005` and `FR-001/002/004`.
pub fn short_ends<'a>(typed: &str, mut after: &'a str) -> impl Iterator<Item = &'a str> {
    let width = typed.bytes().rev().take_while(u8::is_ascii_digit).count();
    let is_plain = !typed.contains('.');
    std::iter::from_fn(move || {
        let rest = RANGE_MARKS.iter().chain(&["/"]).find_map(|mark| after.strip_prefix(mark))?;
        let (number, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let is_whole = !rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '%');
        let fits = number.len() == width || after.starts_with("..") && number.len() > width;
        after = rest;
        Some(number).filter(|_| width > 0 && is_plain && fits && is_whole)
    })
}

/// The ids inside a range. `1.2-3.2` takes in all of 1 and 2, since the file does not say where
/// 1 ends.
pub fn between(from: &Id, to: &Id) -> Vec<Id> {
    let split = |id: &Id| match id.number().rsplit_once('.') {
        Some((group, last)) => (group.to_owned(), last.parse().unwrap_or(0)),
        None => (String::new(), id.ordinal()),
    };
    let ((first_group, first), (last_group, last)) = (split(from), split(to));
    let count = |group: &str, numbers: std::ops::Range<u64>| {
        let fits = numbers.end.saturating_sub(numbers.start) <= MAX_RANGE;
        let dot = if group.is_empty() { "" } else { "." };
        let numbers = if fits && from.family() == to.family() { numbers } else { 0..0 };
        numbers.map(|n| Id::new(from.family(), &format!("{group}{dot}{n}"))).collect::<Vec<_>>()
    };
    match first_group == last_group {
        true => count(&first_group, first.saturating_add(1)..last),
        false => [count("", from.ordinal()..to.ordinal()), count(&last_group, 1..last)].concat(),
    }
}

/// The ids inside, if the two ids in `text` are a range and the `known` ones leave room for it.
pub fn inside(text: &str, from: (&Id, Span), to: (&Id, Span), known: usize) -> Vec<Id> {
    let fits = known < MAX_IN_RANGES && are_ends(text, from.1, to.1);
    if fits { between(from.0, to.0) } else { Vec::new() }
}

/// The ids that the ranges among `named` leave unsaid, each at the end of its range.
pub fn in_ranges(text: &str, named: &[(Id, Span)]) -> Vec<(Id, Span)> {
    let mut all = Vec::new();
    for ((first, from), (last, to)) in named.iter().zip(named.iter().skip(1)) {
        let inside = inside(text, (first, *from), (last, *to), all.len());
        all.extend(inside.into_iter().map(|it| (it, *to)));
    }
    all
}

/// The last end of each range among the citations that is past a limit.
pub fn too_long(text: &str, citations: &[Citation]) -> Vec<Span> {
    let (mut known, mut ends) = (0, Vec::new());
    for (from, to) in citations.iter().zip(citations.iter().skip(1)) {
        let found = inside(text, (&from.id, from.span), (&to.id, to.span), known).len();
        let has_inside = from.id.family() == to.id.family()
            && to.id.ordinal().saturating_sub(from.id.ordinal()) > 1
            && are_ends(text, from.span, to.span);
        ends.extend((has_inside && found == 0).then_some(to.span));
        known += found;
    }
    ends
}

fn are_ends(text: &str, from: Span, to: Span) -> bool {
    let gap = text.get(from.end as usize..to.start as usize);
    gap.is_some_and(|it| is_range(it.trim_end_matches(['#', ' ']).trim_end_matches("AC")))
}
