//! The commit in an Implemented tag, and how the criteria have drifted since.

use super::wording;
use crate::gate::tagging::tags_of;
use crate::index::{Coverage, Def, Index, Requirement};
use crate::model::Document;
use crate::model::tag::State;

/// What the last Implemented tag claims.
#[derive(Clone)]
pub struct Claim<'a> {
    /// Empty when the tag names none.
    pub hash: &'a str,
    pub commit: Commit,
    pub drift: Drift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    Found,
    Missing,
    /// The clone is shallow, and lacks it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drift {
    None,
    Changed {
        removed: Vec<String>,
        added: Vec<String>,
    },
    /// The commit, or the requirement in it, is not there to compare with.
    Unknown,
}

impl<'a> Claim<'a> {
    /// Nothing is known of it until git has been asked.
    pub fn of(index: &Index, def: Def<'a>) -> Option<Self> {
        let tag = tags_of(index, def).into_iter().rfind(|it| it.state == State::Implemented)?;
        let hash = tag.commit().unwrap_or_default();
        Some(Claim { hash, commit: Commit::Missing, drift: Drift::Unknown })
    }
}

/// The definition that holds a requirement's criteria: its own, or its repetition in another file.
pub fn criteria_holder<'a>(index: &'a Index, requirement: &Requirement<'a>) -> Def<'a> {
    let elsewhere = || {
        let Coverage::Elsewhere(place) = &requirement.coverage else { return None };
        let document = index.document(&place.path)?;
        let mut same = document.definitions_of(&requirement.def.definition.id);
        Some(Def { document, definition: same.find(|it| it.span == place.span)? })
    };
    elsewhere().unwrap_or(requirement.def)
}

/// `then` is the document of `now`, as it was at the commit.
pub fn drift(now: Def<'_>, then: &Document) -> Drift {
    // A summary in the same file may repeat it.
    let same = then.definitions_of(&now.definition.id);
    let Some(definition) = same.max_by_key(|it| (it.sure, it.criteria.exist(), it.form)) else {
        return Drift::Unknown;
    };
    let (old, new) =
        (wording::criteria(Def { document: then, definition }), wording::criteria(now));
    // Only the line breaks have moved.
    if old.join(" ") == new.join(" ") {
        return Drift::None;
    }
    let only_in = |one: &[String], other: &[String]| -> Vec<String> {
        one.iter().filter(|it| !other.contains(it)).cloned().collect()
    };
    match (only_in(&old, &new), only_in(&new, &old)) {
        (removed, added) if removed.is_empty() && added.is_empty() => Drift::None,
        (removed, added) => Drift::Changed { removed, added },
    }
}
