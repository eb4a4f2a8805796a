//! Which of the places that open with an id is its source, and what kind of thing it defines.

use super::Reason;
use super::thresholds::NEIGHBOURS;
use crate::index::{Def, Index, Table};
use crate::model::{CriteriaState, Cue, Document, Form, Genre, Kind, Reach, Role};
use crate::path;
use crate::read::prefixes;

impl Index {
    /// `Requirement` or `Story`, with the project's own prefixes learned.
    pub fn kind(&self, def: Def<'_>) -> Option<Kind> {
        let Def { document, definition } = def;
        if matches!(definition.kind, Kind::Requirement | Kind::Story) {
            return Some(definition.kind);
        }
        if !prefixes::can_be_learned(definition) || document.role < Role::Other {
            return None;
        }
        let (folder, family) = (document.folder(), definition.id.family());
        let in_roadmap = || self.posted(Table::Roadmaps, family, folder).next().is_some();
        if document.role == Role::Spec && in_roadmap() {
            return Some(Kind::Requirement);
        }
        // A file of its own shows too little, so its neighbours count too.
        let numbering = self.numbering(folder, family).filter(|_| definition.form == Form::Page)?;
        prefixes::profile(numbering.tally, document)
    }

    /// Whether a spec beside the document defines this family, so that the document only
    /// mentions it.
    pub(crate) fn only_mentions(&self, document: &Document, family: &str) -> bool {
        let folder = document.folder();
        let has_source = |folder| self.numbering(folder, family).is_some_and(|it| it.specs > 0);
        match document.role {
            Role::Companion => {
                let set = document.spec_set.as_deref().filter(|set| set.ends_with(".planning"));
                has_source(folder)
                    || has_source(path::parent(folder)) && self.is_feature(path::parent(folder))
                    || set.is_some_and(has_source)
            }
            Role::Other => has_source(folder) && self.is_feature(folder),
            _ => false,
        }
    }

    /// The definition that `def` repeats, or `def` itself.
    pub fn source<'a>(&'a self, def: Def<'a>) -> Def<'a> {
        best_of(def, &twins(self, def))
    }
}

/// Why a place that opens with an id is read as it is, where that is not plain.
pub fn reason_for(index: &Index, def: Def<'_>, source: Def<'_>) -> Option<Reason> {
    let Def { document, definition } = def;
    let has = |cue| definition.cues.has(cue);
    Some(match index.kind(def) {
        _ if document.role <= Role::Guide => Reason::ExampleInGuide,
        _ if !definition.sure && (has(Cue::About) || definition.in_recap) => Reason::SpeaksOfId,
        _ if !source.is(def) || index.only_mentions(document, definition.id.family()) => {
            Reason::OnlyMentions
        }
        _ if !definition.sure => Reason::UnknownShape,
        Some(_) if !definition.id.is_typed() => return None,
        Some(kind) if has(Cue::Learned) || kind != definition.kind => Reason::PrefixLearned,
        None if definition.kind == Kind::Item && definition.id.is_typed() => Reason::OtherPrefix,
        _ => return None,
    })
}

/// The other files' definitions of the same thing, from the nearest folder that has a fuller one.
pub fn twins<'a>(index: &'a Index, def: Def<'a>) -> Vec<Def<'a>> {
    let Def { document, definition } = def;
    let levels = match (definition.reach, document.genre, document.role) {
        (Reach::File, ..) => 0,
        (Reach::Folder, ..) | (_, Genre::Feature, _) => 1,
        (.., Role::Spec) => 2,
        _ => 4,
    };
    let is_twin = |other: &Def<'_>| {
        // A second file for one story may be a report on it.
        let is_about = definition.form == Form::Page
            && other.definition.form == Form::Page
            && path::is_under(&other.document.path, document.folder())
            && other.definition.criteria.exist() != definition.criteria.exist();
        is_about
            || sums_up(def, *other)
            || sums_up(*other, def)
            || def.is_titled_like(*other)
            || goes_through(def, *other)
    };
    let mut twins = Vec::new();
    for folder in path::ancestors(&document.path).take(levels) {
        let all = index.definitions_under(&definition.id, folder);
        twins = all.filter(|it| it.document.path != document.path).filter(is_twin).collect();
        if twins.iter().any(|it| it.weight() > def.weight() || it.definition.criteria.exist()) {
            break;
        }
    }
    twins
}

/// Whether `bare` stands among repeats of the ids in the file of `full`, and so is one too, in other
/// words.
fn goes_through(bare: Def<'_>, full: Def<'_>) -> bool {
    if bare.definition.criteria.exist() || !full.definition.criteria.exist() {
        return false;
    }
    let (document, own) = (bare.document, bare.definition);
    let at = document.definitions.partition_point(|it| it.span.start < own.span.start);
    let near =
        document.definitions[at.saturating_sub(NEIGHBOURS)..].iter().take(NEIGHBOURS * 2 + 1);
    let repeats =
        near.filter(|it| it.id != own.id && it.id.family() == own.id.family()).map(|definition| {
            let stated =
                Def::first(full.document, &definition.id).filter(|_| !definition.criteria.exist());
            stated.is_some_and(|it| it.is_titled_like(Def { document, definition }))
        });
    let (yes, all) = repeats.fold((0, 0), |(yes, all), it| (yes + usize::from(it), all + 1));
    yes >= 2 && yes * 2 > all
}

/// Whether `weak` only lists what `strong` states, in whatever words.
fn sums_up(weak: Def<'_>, strong: Def<'_>) -> bool {
    let (role, form, criteria) =
        (weak.document.role, weak.definition.form, &weak.definition.criteria);
    let is_bare = !criteria.exist() || form == Form::Row && criteria.state == CriteriaState::Served;
    weak.weight() < strong.weight()
        && (role == Role::Companion || form < Form::Page && is_bare)
        && (role != Role::Spec || form == Form::Row)
}

/// Among equals, a shard yields to the document that it was cut from.
pub fn best_of<'a>(def: Def<'a>, twins: &[Def<'a>]) -> Def<'a> {
    let outweighs = |other: &Def<'_>, best: Def<'_>| {
        let whole = other.document.path.rsplit_once('.').map_or("", |(whole, _)| whole);
        other.weight() > best.weight()
            || other.weight() == best.weight() && path::is_under(&best.document.path, whole)
    };
    twins.iter().fold(def, |best, other| if outweighs(other, best) { *other } else { best })
}
