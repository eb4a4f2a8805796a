//! The ids that `FR-001..005`, `FR-001 through FR-005` and `FR-001/002` cite without spelling them.

use specls_syntax::Span;

use super::spelling::{Found, Spelling};
use crate::model::Id;
use crate::read::ranges::{MAX_IN_RANGES, MAX_RANGE, RANGE_MARKS, short_ends};

/// `spelled` is in order, and so is the result. With it come the ranges that are past a limit.
pub fn with_implied(text: &str, spelled: Vec<Found>) -> (Vec<Found>, Vec<Span>) {
    let (mut all, mut too_long, mut room) = (Vec::<Found>::new(), Vec::new(), MAX_IN_RANGES as u64);
    for (id, span, spelling) in spelled {
        let short = |end| (Id::new(id.family(), end), Span::of(text, end), Spelling::Implied);
        let ends: Vec<Found> =
            short_ends(span.slice(text), &text[span.end as usize..]).map(short).collect();
        for end in [(id, span, spelling)].into_iter().chain(ends) {
            if let Some(start) = all.last()
                && let Some((stem, numbers)) = between(text, start, &end)
            {
                let count = numbers.end.saturating_sub(numbers.start);
                if count > room.min(MAX_RANGE) {
                    too_long.push(start.1.to(end.1));
                } else {
                    room -= count;
                    // Each stands at the range's end.
                    let id = |number| Id::new(end.0.family(), &format!("{stem}{number}"));
                    all.extend(numbers.map(|it| (id(it), end.1, Spelling::Implied)));
                }
            }
            all.push(end);
        }
    }
    (all, too_long)
}

/// If the two are a range: the `2.` of `2.1..2.5`, and the numbers inside.
fn between<'a>(
    text: &str,
    (first, from, _): &Found,
    (last, to, _): &'a Found,
) -> Option<(&'a str, std::ops::Range<u64>)> {
    let mark = text.get(from.end as usize..to.start as usize)?;
    let is_range =
        mark == "-" || mark == " through " || RANGE_MARKS.contains(&mark.trim_matches(' '));
    if !is_range || first.family() != last.family() {
        return None;
    }
    let stem = first.number().trim_end_matches(|c: char| c.is_ascii_digit());
    let start: u64 = first.number()[stem.len()..].parse().ok()?;
    let rest = last.number().strip_prefix(stem)?;
    let end = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some((&last.number()[..stem.len()], start.saturating_add(1)..end))
}
