//! Which markers and blanks stand for content that an agent would have to guess.

use specls_syntax::Span;

use super::thresholds::LEFTOVER_SLIPS;
use super::{Decision, Reason};
use crate::index::{Index, Requirement};
use crate::model::{Document, Quality};
use crate::read::design::layout;

/// Those of a document whose requirements are `requirements`.
pub(crate) fn in_document(
    index: &Index,
    document: &Document,
    requirements: &[Requirement<'_>],
) -> Vec<Decision> {
    let live = requirements.iter().map(|it| it.def.definition).filter(|it| it.live);
    let is_spec = !requirements.is_empty() || layout::must_be_spec(document);
    let shared = document.shared_items.iter().filter(|_| is_spec);
    let in_criteria = live.flat_map(|it| &it.criteria.items).chain(shared);
    let mut open: Vec<Span> = in_criteria
        .filter_map(|it| match it.quality {
            Quality::Placeholder(span) => Some(span),
            _ => None,
        })
        .chain(document.placeholders.iter().copied())
        .collect();
    open.sort();
    open.dedup_by_key(|it| document.line_number(*it));
    let is_used = open.is_empty() || index.is_gated(document);
    let reason = if is_used { Reason::LeftOpen } else { Reason::DesignOfNoSpec };
    let excused = document.wording.excused.iter().filter(|it| !it.within_any(&open));
    let excused = excused.map(|&span| Decision::new(span, Reason::MayStayOpen));
    open.iter().map(|&span| Decision::new(span, reason)).chain(excused).collect()
}

/// The marker that OpenSpec left for a purpose, with the number of specs that have one.
pub(crate) fn leftover(index: &Index, document: &Document) -> Option<(Decision, usize)> {
    let (span, [left, written]) = (document.wording.leftover?, index.purposes());
    let count = left.len();
    let reason = if count <= LEFTOVER_SLIPS && count <= written.len() {
        Reason::PurposeForgotten
    } else if left.first() == Some(&document.path) {
        Reason::PurposeLeftToTool
    } else {
        Reason::PurposeReportedElsewhere
    };
    Some((Decision::new(span, reason), count))
}

/// A template's prompt as a message quotes it: on one line, and not too long.
pub(crate) fn shortened(marker: &str) -> String {
    let line = specls_syntax::lines(marker).next().unwrap_or(marker);
    let start = &line[..line.floor_char_boundary(40)];
    format!("{start}{}", if start.len() < marker.len() { "…" } else { "" })
}
