//! The ids that `FR-001..005`, `FR-001 through FR-005` and `FR-001/002` cite without spelling them.

use specls_syntax::Span;

use super::spelling::{Found, Spelling};
use crate::model::Id;
use crate::read::citations::{RANGE_MARKS, short_ends};

/// A longer range is a remark on a whole spec.
const MAX_RANGE: u64 = 100;

/// `spelled` is in order, and so is the result.
pub fn with_implied(text: &str, spelled: Vec<Found>) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    for (id, span, spelling) in spelled {
        let short = |end| (Id::new(id.family(), end), Span::of(text, end), Spelling::Implied);
        let ends: Vec<Found> =
            short_ends(span.slice(text), &text[span.end as usize..]).map(short).collect();
        for found in [(id, span, spelling)].into_iter().chain(ends) {
            let inside = all.last().map(|last| between(text, last, &found));
            all.extend(inside.into_iter().flatten().chain([found]));
        }
    }
    all
}

/// Each stands at the range's end.
fn between(text: &str, (first, from, _): &Found, (last, to, _): &Found) -> Vec<Found> {
    let mark = text.get(from.end as usize..to.start as usize).unwrap_or_default();
    let is_range =
        mark == "-" || mark == " through " || RANGE_MARKS.contains(&mark.trim_matches(' '));
    let is_plain = first.family() == last.family() && first.parent().is_none();
    if !is_range || !is_plain || last.ordinal().saturating_sub(first.ordinal()) > MAX_RANGE {
        return Vec::new();
    }
    let implied =
        |number: u64| (Id::new(first.family(), &number.to_string()), *to, Spelling::Implied);
    (first.ordinal().saturating_add(1)..last.ordinal()).map(implied).collect()
}
