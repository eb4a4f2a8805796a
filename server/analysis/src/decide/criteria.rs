//! The requirements and stories that a document is the source of, where their criteria are, and
//! how a lack of them is reported.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::sources::{best_of, twins};
use super::thresholds::{HABIT, STRAY_LABELS};
use super::{Decision, Reason};
use crate::finding::Place;
use crate::index::{Coverage, Def, Index, Requirement, Resolution, Table};
use crate::model::{
    CriteriaState, Cue, Demand, Document, FaultKind, Form, Genre, Kind, Reach, Role,
};
use crate::path;
use crate::words::Language;

/// Counts over the live definitions that are typed alike.
#[derive(Clone, Copy, Default)]
struct Peers {
    all: i32,
    labelled: i32,
    /// Labelled, beside something that could have served.
    labelled_anyway: i32,
    covered: i32,
}

impl Index {
    /// What `document` is the source of, in the order of the text.
    pub fn requirements<'a>(&'a self, document: &'a Document) -> Vec<Requirement<'a>> {
        requirements(self, document).0
    }

    /// The requirements and stories of the whole project, by path.
    pub fn all_requirements(&self) -> impl Iterator<Item = Requirement<'_>> {
        let sources = self.documents().filter(|it| it.is_checked() && !it.definitions.is_empty());
        sources.flat_map(|document| self.requirements(document))
    }
}

/// The requirements, and for each the reason for its coverage.
pub fn requirements<'a>(
    index: &'a Index,
    document: &'a Document,
) -> (Vec<Requirement<'a>>, Vec<Reason>) {
    let mut kinds: FxHashMap<(&str, Kind), Option<Kind>> = FxHashMap::default();
    let mut peers: FxHashMap<(&str, Form), Peers> = FxHashMap::default();
    let (mut found, mut reasons) = (Vec::new(), Vec::new());
    for definition in
        document.definitions.iter().filter(|it| it.sure && document.role > Role::Guide)
    {
        let (def, family) = (Def { document, definition }, definition.id.family());
        let kind = || index.kind(def).filter(|_| !index.only_mentions(document, family));
        let Some(kind) = *kinds.entry((family, definition.kind)).or_insert_with(kind) else {
            continue;
        };
        let twins = twins(index, def);
        let (coverage, reason) = coverage(index, def, kind, &twins);
        if definition.live && definition.demand != Demand::Never {
            let tally = peers.entry((definition.id.head(), definition.form)).or_default();
            let is_labelled = definition.criteria.state == CriteriaState::Labelled;
            // A twin with another title may share its number by chance.
            let is_borrowed = matches!(coverage, Coverage::Elsewhere(_))
                && twins.iter().any(|it| it.definition.criteria.exist() && !it.is_titled_like(def));
            tally.all += 1;
            tally.labelled += i32::from(is_labelled);
            tally.labelled_anyway += i32::from(is_labelled && definition.criteria.has_stand_in);
            tally.covered += i32::from(coverage != Coverage::Missing && !is_borrowed);
        }
        if best_of(def, &twins).is(def) {
            found.push(Requirement { def, kind, coverage, peers_have_criteria: false });
            reasons.push(reason);
        }
    }
    let stories = LazyCell::new(|| stories_for(index, document));
    for (it, reason) in found.iter_mut().zip(&mut reasons) {
        let tally = peers.get(&(it.def.definition.id.head(), it.def.definition.form));
        let tally = with_other_pages(index, it.def, tally.copied().unwrap_or_default());
        if let Some(changed) = weigh_against_peers(it, tally, || (*stories).clone()) {
            (it.coverage, *reason) = changed;
        }
    }
    (found, reasons)
}

/// Where the criteria are, whatever the neighbours do.
fn coverage(index: &Index, def: Def<'_>, kind: Kind, twins: &[Def<'_>]) -> (Coverage, Reason) {
    let definition = def.definition;
    if definition.criteria.exist() && definition.live {
        return (Coverage::Own, Reason::HasCriteria);
    }
    if !definition.live
        || twins.iter().any(|it| !it.definition.live && it.document.role > Role::Archive)
    {
        return (Coverage::Exempt, Reason::NotLive);
    }
    if definition.demand == Demand::Never {
        return (Coverage::Exempt, Reason::NeedsNoCriteria);
    }
    // A story's file is handed over alone, so only another such file can stand in for it.
    let is_story_file = kind == Kind::Story && definition.form == Form::Page;
    let has_them = |it: &&Def<'_>| {
        let criteria = &it.definition.criteria;
        // What a plan lists under an id is work to do, unless it is called a test of it.
        let is_test = definition.demand != Demand::Always
            && criteria.state >= CriteriaState::Served
            && (criteria.state != CriteriaState::Implied || !criteria.has_stand_in);
        let is_source = it.definition.sure && it.document.role > Role::Companion;
        (is_source && criteria.exist() || is_test && it.document.role > Role::Archive)
            && (!is_story_file || it.definition.form == Form::Page)
    };
    if let Some(twin) = twins.iter().find(has_them) {
        return (Coverage::Elsewhere(twin.place()), Reason::CriteriaAtTwin);
    }
    if definition.criteria.state == CriteriaState::Empty {
        return (Coverage::Missing, Reason::EmptyCriteria);
    }
    let may_be_cited = kind != Kind::Story || definition.demand != Demand::Always;
    match may_be_cited.then(|| cover(index, def)).flatten() {
        Some(place) => (Coverage::Elsewhere(place), Reason::CitedByCriteria),
        None => (Coverage::Missing, Reason::NoCriteria),
    }
}

/// A criterion elsewhere that cites the definition.
fn cover(index: &Index, def: Def<'_>) -> Option<Place> {
    let id = &def.definition.id;
    let levels = if def.definition.reach == Reach::Project { 3 } else { 1 };
    let folders = path::ancestors(&def.document.path).take(levels);
    folders.flat_map(|folder| index.posted(Table::Covers, id.key(), folder)).find_map(|document| {
        let (_, span) =
            document.covers[document.covers.binary_search_by(|it| it.0.cmp(id)).ok()?];
        let means_it = match index.resolve_id(document, id, Reach::Project) {
            Resolution::Found(found) => found.is(def) || index.source(found).is(def),
            _ => false,
        };
        means_it.then(|| Place { path: document.path.clone(), span })
    })
}

/// A story of the document's feature.
fn stories_for(index: &Index, document: &Document) -> Option<Place> {
    let levels = if document.genre == Genre::Feature { 1 } else { 3 };
    let folders = path::ancestors(&document.path).take(levels);
    let file = folders.flat_map(|folder| index.posted(Table::Stories, "", folder)).next()?;
    let story =
        file.definitions.iter().find(|it| matches!(it.kind, Kind::Story | Kind::Criterion))?;
    Some(Place { path: file.path.clone(), span: story.span })
}

/// The peers of a file of its own are the files beside it.
fn with_other_pages(index: &Index, def: Def<'_>, mut peers: Peers) -> Peers {
    let Def { document, definition } = def;
    if definition.form == Form::Page
        && definition.criteria.state != CriteriaState::Labelled
        && let Some(beside) = index.numbering(document.folder(), definition.id.family())
    {
        peers.all += beside.tally.count;
        peers.labelled += beside.tally.with_criteria;
    }
    peers
}

/// What the habit of its document changes about a coverage.
fn weigh_against_peers(
    it: &mut Requirement<'_>,
    peers: Peers,
    stories: impl Fn() -> Option<Place>,
) -> Option<(Coverage, Reason)> {
    let Def { document, definition } = it.def;
    let (state, demand) = (definition.criteria.state, definition.demand);
    let mostly_labelled = peers.labelled > 0 && peers.labelled * 2 >= peers.all;
    let often_labelled = peers.labelled > 0 && peers.labelled * STRAY_LABELS >= peers.all;
    it.peers_have_criteria = mostly_labelled
        || peers.covered * 2 >= peers.all && peers.covered > 0
        || often_labelled && definition.form == Form::Heading;
    let is_unlike_peers = it.coverage == Coverage::Own && mostly_labelled;
    if is_unlike_peers && state == CriteriaState::Checklist {
        return Some((Coverage::Unlabelled, Reason::BareChecklist));
    }
    // What the neighbours have beside their criteria cannot stand in for criteria.
    let is_no_stand_in = is_unlike_peers
        && (state == CriteriaState::Served
            || state == CriteriaState::Implied
                && definition.criteria.has_stand_in
                && document.shared_criteria.is_none())
        && it.kind != Kind::Story
        && peers.labelled_anyway * 2 > peers.labelled;
    if !is_no_stand_in && it.coverage != Coverage::Missing || state == CriteriaState::Empty {
        return None;
    }
    let states_targets = definition.has_body
        || definition.form < Form::Page
        || it.def.title().contains(char::is_numeric);
    let is_fixed_place =
        it.kind == Kind::Story && demand == Demand::Always || !definition.id.is_typed();
    let may_share = !often_labelled || definition.form < Form::Page && !mostly_labelled;
    let may_use_stories =
        matches!(demand, Demand::UnlessStories | Demand::Targets) && !mostly_labelled;
    Some(if demand == Demand::Targets && states_targets {
        (Coverage::Exempt, Reason::StatesTarget)
    } else if let Some(span) = document.shared_criteria.filter(|_| may_share && !is_fixed_place) {
        (Coverage::Elsewhere(Place { path: document.path.clone(), span }), Reason::SharedCriteria)
    } else if let Some(story) = may_use_stories.then(stories).flatten() {
        (Coverage::Elsewhere(story), Reason::CriteriaInStories)
    } else if demand == Demand::WithPeers && !mostly_labelled && !it.peers_have_criteria {
        (Coverage::Exempt, Reason::PeersHaveNone)
    } else {
        (Coverage::Missing, Reason::NoCriteria)
    })
}

/// A decision for each requirement, and how many of them share one finding.
pub fn judge(
    document: &Document,
    all: &[Requirement<'_>],
    reasons: &[Reason],
) -> (Vec<Decision>, usize) {
    let fence = document.faults.iter().find(|it| it.kind == FaultKind::Fence).map(|it| it.span);
    // In a language without a word list, only the neighbours show that a label would be seen.
    let is_readable = LazyCell::new(|| Language::is_known(document.content()));
    let excuse = |it: &Requirement<'_>| match fence {
        Some(fence) if it.def.definition.extent.covers(fence) => Some(Reason::HiddenByFence),
        _ => (!it.peers_have_criteria && !*is_readable).then_some(Reason::UnknownLanguage),
    };
    let lacks = |it: &&Requirement<'_>| it.coverage == Coverage::Missing && excuse(it).is_none();
    let is_habit = all.iter().filter(lacks).filter(|it| !it.peers_have_criteria).count() >= HABIT;
    let has_own = all.iter().any(|it| {
        !matches!(it.def.definition.criteria.state, CriteriaState::Absent | CriteriaState::Implied)
    });
    let is_cited = reasons.contains(&Reason::CitedByCriteria);
    let mut shared = 0;
    let decisions = all.iter().zip(reasons).map(|(it, &reason)| {
        let definition = it.def.definition;
        let is_own_fault = it.peers_have_criteria
            || definition.demand == Demand::Always && !is_habit
            || reason == Reason::EmptyCriteria;
        let is_learned = definition.cues.has(Cue::Learned) || definition.kind == Kind::Item;
        let reason = match &it.coverage {
            Coverage::Elsewhere(place) => {
                return Decision::new(definition.span, reason).with_evidence(place.clone());
            }
            Coverage::Missing if !lacks(&it) => excuse(it).unwrap_or(reason),
            Coverage::Missing if is_own_fault && is_learned && is_cited && !has_own => {
                Reason::NotCitedByCriteria
            }
            Coverage::Missing if !is_own_fault => {
                shared += 1;
                match shared {
                    1 if is_learned => Reason::MethodMayHaveNone,
                    1 => Reason::NoneHasCriteria,
                    _ => Reason::CountedWithFirst,
                }
            }
            _ => reason,
        };
        Decision::new(definition.span, reason)
    });
    (decisions.collect(), shared)
}
