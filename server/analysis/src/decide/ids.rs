//! Whether a cited id that resolves nowhere is a fault.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::thresholds::{FOLLOWED, HIGHEST_START, MANY_IDS};
use super::{Decision, Outcome, Reason};
use crate::finding::Place;
use crate::index::{Def, Index, Resolution};
use crate::model::{Citation, Cue, Document, FaultKind, Form, Genre, Id, Reach, Role};
use crate::path;
use crate::read::conventions::CONVENTIONS;
use crate::read::{cues, design, prefixes};

/// An id whose prefix is in use where it is cited, but not its number.
pub struct Missing<'a> {
    pub citation: &'a Citation,
    /// The nearest definition with that prefix.
    pub neighbour: Def<'a>,
    /// Its definition in a feature that has its own numbering.
    pub other: Option<Def<'a>>,
    pub reason: Reason,
    /// How many ids or lines one finding stands for.
    pub count: usize,
}

impl Missing<'_> {
    pub fn decision(&self) -> Decision {
        let source = self.neighbour.document;
        let evidence = match self.reason {
            Reason::SourceSaysGone => said_absent(source, &self.citation.id),
            _ => self.other.map(Def::place),
        };
        Decision { span: self.citation.span, reason: self.reason, evidence }
    }
}

/// Why none of a document's ids is a claim.
pub fn exemption(document: &Document) -> Option<Reason> {
    (document.role <= Role::Guide).then_some(Reason::ExampleInGuide)
}

/// The reason for a citation that [`missing`] does not list.
pub fn reason_for(document: &Document, citation: &Citation, resolution: Resolution<'_>) -> Reason {
    let cues = document.cues_at(citation.span);
    match resolution {
        Resolution::Found(def) if def.document.path == document.path => Reason::DefinedHere,
        Resolution::Found(_) => Reason::Defined,
        _ if cues.has(Cue::History) => Reason::InHistory,
        _ if cues.has(Cue::InName) => Reason::InName,
        _ if !citation.firm => Reason::InSample,
        _ => exemption(document).unwrap_or(Reason::UnknownPrefix),
    }
}

/// The citation at which a missing `spec.md` is reported, in place of each citation of it.
pub fn of_missing_file<'a>(index: &Index, document: &'a Document) -> Option<&'a Citation> {
    let name = document.needs_file?;
    let first = document.citations.iter().find(|it| it.reach == Reach::Folder && it.firm);
    first.filter(|_| index.lacks_spec(document.folder(), name))
}

/// In the order of the text.
pub fn missing<'a>(index: &'a Index, document: &'a Document) -> Vec<Missing<'a>> {
    let (mut missing, mut resolved) = (Vec::new(), FxHashMap::default());
    // By prefix: how many of its ids are found.
    let mut followed: FxHashMap<&str, usize> = FxHashMap::default();
    for citation in document.citations.iter().filter(|it| it.firm) {
        let resolution = resolved.entry((&citation.id, citation.reach)).or_insert_with(|| {
            let resolution = index.resolve(document, citation);
            if matches!(resolution, Resolution::Found(_)) {
                *followed.entry(citation.id.head()).or_default() += 1;
            }
            resolution
        });
        if let Resolution::Missing { neighbour, out_of_scope: other } = *resolution {
            missing.push(Missing {
                citation,
                neighbour,
                other,
                reason: Reason::NotDefined,
                count: 1,
            });
        }
    }
    let is_design = LazyCell::new(|| design::naming::is_design(document));
    let openers = LazyCell::new(|| cues::line_openers(document));
    for it in &mut missing {
        let followed = followed.get(it.citation.id.head()).copied().unwrap_or(0);
        it.reason = foreign_file(document, it, followed, || *is_design)
            .or_else(|| lookalike(index, document, it))
            .or_else(|| informal(index, it, || openers.contains(&it.citation.id)))
            .or_else(|| explained_on_line(index, document, it))
            .or_else(|| explained_by_source(index, it))
            .or_else(|| in_record(document, followed))
            .unwrap_or(Reason::NotDefined);
    }
    let is_explained =
        |it: &&Missing<'_>| matches!(it.reason, Reason::Aside | Reason::NamesOtherFeature);
    let explained: FxHashSet<&Id> =
        missing.iter().filter(is_explained).map(|it| &it.citation.id).collect();
    for it in missing.iter_mut().filter(|it| it.reason == Reason::NotDefined) {
        if explained.contains(&it.citation.id) {
            it.reason = Reason::ExplainedOnOtherLine;
        }
    }
    merge(document, &mut missing);
    missing
}

/// The file as a whole may speak of another project's or another list's ids.
fn foreign_file(
    document: &Document,
    it: &Missing<'_>,
    followed: usize,
    is_design: impl Fn() -> bool,
) -> Option<Reason> {
    let source = it.neighbour.document;
    let is_spec_work = document.role != Role::Other
        || document.genre != Genre::Plain
        || source.genre == Genre::Feature && path::is_under(&document.path, source.folder())
        || !document.families.is_empty()
        || !document.skill_sections.is_empty()
        || followed >= FOLLOWED
        || is_design();
    let follows_source = prefixes::is_built_in(&it.citation.id)
        || followed > 0
        || source.role == Role::Spec
        || source.folder() == document.folder();
    match (is_spec_work, follows_source) {
        (false, _) => Some(Reason::OrdinaryPage),
        (_, false) => Some(Reason::OtherSource),
        _ => None,
    }
}

/// A record may cite what has gone since. It is worth a hint where its other ids still hold.
fn in_record(document: &Document, followed: usize) -> Option<Reason> {
    let is_source =
        document.role == Role::Spec || document.role == Role::Other && document.is_spec();
    let reason = if followed >= FOLLOWED { Reason::StaleInRecord } else { Reason::InRecord };
    (document.genre == Genre::Record && !is_source).then_some(reason)
}

/// `P1`, `Q3` and `PROJ-4711` are too often something else: a priority, a quarter, a ticket.
fn lookalike(index: &Index, document: &Document, it: &Missing<'_>) -> Option<Reason> {
    let (id, first, source) = (&it.citation.id, it.neighbour.definition, it.neighbour.document);
    if !id.is_typed() {
        return None;
    }
    let (typed, is_requirement) =
        (document.slice(it.citation.span), index.kind(it.neighbour).is_some());
    let has_hyphen = |text: &str| {
        text.contains(['-', '\u{2010}', '\u{2011}'])
            || text.starts_with(|c: char| c.is_ascii_digit())
    };
    let depth = |id: &Id| id.number().matches('.').count();
    let is_spelled_alike =
        has_hyphen(typed) == has_hyphen(it.neighbour.name()) || id.head() == "US";
    if !is_spelled_alike || depth(id) != depth(&first.id) || id.ordinal() == 0 {
        return Some(Reason::SpelledOtherwise);
    }
    if source.role <= if is_requirement { Role::Companion } else { Role::Archive } {
        return Some(Reason::NoSource);
    }
    // An unknown middle word, as in `REQ-LAON-1`, is a slip only right where the others are used.
    let is_known = prefixes::is_built_in(id);
    let is_beside = source.folder() == document.folder() || document.is_spec();
    let may_be_slip = (is_known || id.is_design())
        && is_beside
        && id.family().ends_with(char::is_alphabetic)
        && !cues::is_quoted(document, it.citation.span);
    if id.family() != first.id.family() && !may_be_slip {
        return Some(Reason::UnknownPrefix);
    }
    let numbering = index.numbering(source.folder(), first.id.family())?;
    let is_self_numbered = (numbering.lowest() <= HIGHEST_START || numbering.lowest() % 100 <= 1)
        && !CONVENTIONS.standards.contains(id.head());
    // Designs, decisions and files of their own have a folder; notes are numbered anew in each.
    let is_filed = id.is_design() || id.head() == "ADR" || first.form == Form::Page;
    let home = if is_filed { path::parent(source.folder()) } else { source.folder() };
    let is_near = path::is_under(&document.path, home) || source.role == Role::Spec;
    let is_word = id.head().matches(char::is_alphabetic).count() > 1;
    let is_formal = match is_requirement {
        true => {
            is_word
                || has_hyphen(typed)
                || it.neighbour.name().contains('0')
                || source.path == document.path
        }
        false => {
            is_word && has_hyphen(typed) && is_near && (numbering.tally.count > 1 || id.is_design())
        }
    };
    (!(is_known || is_formal && is_self_numbered)).then_some(Reason::MayBeNoId)
}

/// A note or a task is defined wherever it opens a line, in whatever form. And a plan that lists
/// notes may list only those that it needs.
fn informal(index: &Index, it: &Missing<'_>, opens_a_line: impl Fn() -> bool) -> Option<Reason> {
    let source = it.neighbour.document;
    let is_note = !prefixes::is_built_in(&it.citation.id) && index.kind(it.neighbour).is_none();
    let is_excerpt = source.role == Role::Companion && source.genre != Genre::Tasks;
    (is_note && (is_excerpt || opens_a_line())).then_some(Reason::InformalNote)
}

fn explained_on_line(index: &Index, document: &Document, it: &Missing<'_>) -> Option<Reason> {
    let (Citation { id, span, .. }, source) = (it.citation, it.neighbour.document);
    if id.is_typed() && cues::is_aside(&index.config().words, document.content(), *span) {
        return Some(Reason::Aside);
    }
    let names_other = it.other.is_some_and(|other| cues::names(document, *span, other.document));
    if names_other || cues::has_feature_number(document, *span) {
        return Some(Reason::NamesOtherFeature);
    }
    // Prose looks back at what earlier features settled. A task is built from its own feature's.
    let is_prose = document.genre != Genre::Tasks && !cues::opens_line(document, *span);
    let highest = &source.definitions[source.family(id.family())?.last as usize].id;
    let looks_back =
        it.other.is_some() && source.genre == Genre::Feature && id.ordinal() > highest.ordinal();
    (is_prose && looks_back).then_some(Reason::MayBeOtherFeatures)
}

/// The source may explain a gap in its numbering, or have lost the id to an open fence.
fn explained_by_source(index: &Index, it: &Missing<'_>) -> Option<Reason> {
    let (id, source) = (&it.citation.id, it.neighbour.document);
    if source.faults.iter().any(|it| it.kind == FaultKind::Fence) {
        Some(Reason::HiddenByFence)
    } else if source.implied.binary_search(id).is_ok() {
        Some(Reason::Implied)
    } else if said_absent(source, id).is_some() {
        Some(Reason::SourceSaysGone)
    } else {
        (it.other.is_none() && index.is_crowded(id)).then_some(Reason::TooManyPlaces)
    }
}

fn said_absent(source: &Document, id: &Id) -> Option<Place> {
    let at = source.absent.binary_search_by(|it| it.0.cmp(id)).ok()?;
    Some(Place { path: source.path.clone(), span: source.absent[at].1 })
}

/// Leaves one finding for each cause.
fn merge(document: &Document, missing: &mut [Missing<'_>]) {
    let is_told = |it: &&mut Missing<'_>| it.reason.outcome() != Outcome::Quiet;
    let mut lines: FxHashMap<&Id, (usize, u32)> = FxHashMap::default();
    for it in missing.iter_mut().filter(is_told) {
        let line = document.line_number(it.citation.span);
        let (count, last) = lines.entry(&it.citation.id).or_default();
        // A mere likelihood is told once.
        if std::mem::replace(last, line) == line || *count > 0 && it.reason != Reason::NotDefined {
            it.reason = Reason::CountedWithFirst;
        } else {
            *count += 1;
        }
    }
    // By family: how many of its ids are missing, and how many are cited.
    let mut families: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    let cited = document.citations.iter().map(|it| &it.id).filter(|_| lines.len() >= MANY_IDS);
    for id in cited.collect::<FxHashSet<_>>() {
        let (lost, all) = families.entry(id.family()).or_default();
        (*lost, *all) = (*lost + usize::from(lines.contains_key(id)), *all + 1);
    }
    families.retain(|_, &mut (lost, all)| lost >= MANY_IDS && lost * 3 >= all);
    let mut told = FxHashSet::default();
    for it in missing.iter_mut().filter(is_told) {
        let id = &it.citation.id;
        let (key, count, reason) = match families.get(id.family()) {
            Some(_) if document.definitions_of(id).any(|it| it.form == Form::Line) => {
                (id.family(), 0, Reason::OwnNumbering)
            }
            Some(_) if it.reason == Reason::StaleInRecord => (id.family(), 0, Reason::InRecord),
            Some(&(lost, _)) if it.reason == Reason::NotDefined => {
                (id.family(), lost, Reason::SourceIsLost)
            }
            _ if lines[id].0 >= MANY_IDS => (&**id.key(), lines[id].0, it.reason),
            _ => continue,
        };
        it.count = count;
        it.reason = if told.insert(key) || count == 0 { reason } else { Reason::CountedWithFirst };
    }
}
