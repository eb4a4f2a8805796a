//! The requirements and stories that a document is the source of, and where their criteria are.

use rustc_hash::FxHashMap;

use super::postings::Table;
use super::{Def, Index};
use crate::finding::Place;
use crate::model::{CriteriaState, Demand, Document, Form, Kind, Quality, Reach, Role};
use crate::path;
use crate::read::settle::can_be_learned;

pub struct Requirement<'a> {
    pub def: Def<'a>,
    /// `Requirement` or `Story`.
    pub kind: Kind,
    pub coverage: Coverage,
    /// Whether those typed like it in its document have criteria.
    pub peers_have_criteria: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Coverage {
    Own,
    /// A bare checklist, where its neighbours label their criteria.
    Unlabelled,
    Elsewhere(Place),
    /// It needs none: it is retired, a group, or states its targets.
    Exempt,
    Missing,
}

/// Counts over the live definitions that are typed alike.
#[derive(Clone, Copy, Default)]
struct Peers {
    all: usize,
    labelled: usize,
    /// Labelled, beside something that could have served.
    labelled_anyway: usize,
    covered: usize,
}

impl Requirement<'_> {
    /// Whether it has a criterion that is neither vague nor a placeholder, or needs none.
    pub fn is_testable(&self) -> bool {
        let items = &self.def.definition.criteria.items;
        match self.coverage {
            Coverage::Missing => false,
            Coverage::Own | Coverage::Unlabelled => {
                items.iter().any(|it| it.quality == Quality::Testable)
            }
            Coverage::Elsewhere(_) | Coverage::Exempt => true,
        }
    }

    /// The criteria that it has itself, or 1 for those kept elsewhere.
    pub fn criteria_count(&self) -> usize {
        match self.coverage {
            Coverage::Missing => 0,
            Coverage::Elsewhere(_) => 1,
            _ => self.def.definition.criteria.count(),
        }
    }
}

impl Index {
    /// `Requirement` or `Story`, with the project's own prefixes learned.
    pub fn kind(&self, def: Def<'_>) -> Option<Kind> {
        let Def { document, definition } = def;
        if matches!(definition.kind, Kind::Requirement | Kind::Story) {
            return Some(definition.kind);
        }
        if !can_be_learned(definition) || document.role < Role::Other {
            return None;
        }
        let name = definition.id.family();
        let among_files = || {
            let files = self
                .posted(Table::Families, name, document.folder())
                .filter_map(|it| it.family(name));
            let (all, with) =
                files.fold((0, 0), |(all, with), it| (all + it.count, with + it.with_criteria));
            with * 2 > all
        };
        let in_roadmap = || self.posted(Table::Roadmaps, name, document.folder()).next().is_some();
        let is_learned = document.family(name)?.is_requirement
            || definition.form == Form::Page && among_files()
            || document.role == Role::Spec && in_roadmap();
        is_learned.then_some(Kind::Requirement)
    }

    /// The other files' definitions of the same thing, from the nearest folder that has a fuller one.
    fn twins<'a>(&'a self, def: Def<'a>) -> Vec<Def<'a>> {
        let Def { document, definition } = def;
        let levels = match (definition.reach, document.role) {
            (Reach::File, _) => 0,
            (Reach::Folder, _) => 1,
            _ if path::file_name(&document.path) == "spec.md" => 1,
            (_, Role::Spec) => 2,
            _ => 4,
        };
        let is_twin = |other: &Def<'_>| {
            let is_summary = |weak: Def<'_>, strong: Def<'_>| {
                weak.weight() < strong.weight()
                    && (weak.document.role == Role::Companion
                        || weak.definition.form < Form::Page && !weak.definition.criteria.exist())
                    && (weak.document.role != Role::Spec || weak.definition.form == Form::Row)
            };
            // A second file for one story may be a report on it.
            let is_about = definition.form == Form::Page
                && other.definition.form == Form::Page
                && path::is_under(&other.document.path, document.folder())
                && other.definition.criteria.exist() != definition.criteria.exist();
            is_about
                || is_summary(def, *other)
                || is_summary(*other, def)
                || def.is_titled_like(*other)
        };
        let mut twins = Vec::new();
        for folder in path::ancestors(&document.path).take(levels) {
            let others = self
                .definitions_under(&definition.id, folder)
                .filter(|it| it.document.path != document.path);
            twins = others.filter(is_twin).collect();
            if twins.iter().any(|it| it.weight() > def.weight() || it.definition.criteria.exist()) {
                break;
            }
        }
        twins
    }

    /// The definition that `def` repeats, or `def` itself.
    pub fn source<'a>(&'a self, def: Def<'a>) -> Def<'a> {
        best_of(def, &self.twins(def))
    }

    /// What `document` is the source of, in the order of the text.
    pub fn requirements<'a>(&'a self, document: &'a Document) -> Vec<Requirement<'a>> {
        let mut kinds: FxHashMap<(&str, Kind), Option<Kind>> = FxHashMap::default();
        let mut found = Vec::new();
        let mut peers: FxHashMap<(&str, Form), Peers> = FxHashMap::default();
        for definition in
            document.definitions.iter().filter(|it| it.sure && document.role > Role::Guide)
        {
            let (def, family) = (Def { document, definition }, definition.id.family());
            let kind = || self.kind(def).filter(|_| !self.only_mentions(document, family));
            let Some(kind) = *kinds.entry((family, definition.kind)).or_insert_with(kind) else {
                continue;
            };
            let twins = self.twins(def);
            let coverage = self.coverage(def, kind, &twins);
            if definition.live && definition.demand != Demand::Never {
                let tally = peers.entry((definition.id.head(), definition.form)).or_default();
                let is_labelled = definition.criteria.state == CriteriaState::Labelled;
                tally.all += 1;
                tally.labelled += usize::from(is_labelled);
                tally.labelled_anyway +=
                    usize::from(is_labelled && definition.criteria.has_stand_in);
                // A twin with another title may share its number by chance.
                let is_borrowed = matches!(coverage, Coverage::Elsewhere(_))
                    && twins
                        .iter()
                        .any(|it| it.definition.criteria.exist() && !it.is_titled_like(def));
                tally.covered += usize::from(coverage != Coverage::Missing && !is_borrowed);
            }
            if best_of(def, &twins).is(def) {
                found.push(Requirement { def, kind, coverage, peers_have_criteria: false });
            }
        }
        let stories = std::cell::LazyCell::new(|| self.stories_for(document));
        for it in &mut found {
            let tally = peers.get(&(it.def.definition.id.head(), it.def.definition.form));
            self.weigh_against_peers(it, tally.copied().unwrap_or_default(), || (*stories).clone());
        }
        found
    }

    /// The requirements and stories of the whole project, by path.
    pub fn all_requirements(&self) -> impl Iterator<Item = Requirement<'_>> {
        let sources = self.documents().filter(|it| it.is_checked() && !it.definitions.is_empty());
        sources.flat_map(|document| self.requirements(document))
    }

    /// Where the criteria are, whatever the neighbours do.
    fn coverage(&self, def: Def<'_>, kind: Kind, twins: &[Def<'_>]) -> Coverage {
        let definition = def.definition;
        if definition.criteria.exist() && definition.live {
            return Coverage::Own;
        }
        if !definition.live
            || definition.demand == Demand::Never
            || twins.iter().any(|it| !it.definition.live && it.document.role > Role::Archive)
        {
            return Coverage::Exempt;
        }
        // A story's file is handed over alone, so only another such file can stand in for it.
        let is_story_file = kind == Kind::Story && definition.form == Form::Page;
        let has_them = |it: &&Def<'_>| {
            it.definition.criteria.exist()
                && it.document.role > Role::Archive
                && (!is_story_file || it.definition.form == Form::Page)
        };
        if let Some(twin) = twins.iter().find(has_them) {
            return Coverage::Elsewhere(twin.place());
        }
        let is_empty = definition.criteria.state == CriteriaState::Empty;
        let cited = || {
            self.cover(def).filter(|_| {
                !is_empty && (kind != Kind::Story || definition.demand != Demand::Always)
            })
        };
        cited().map_or(Coverage::Missing, Coverage::Elsewhere)
    }

    /// A criterion elsewhere that cites the definition.
    fn cover(&self, def: Def<'_>) -> Option<Place> {
        let id = &def.definition.id;
        let levels = if def.definition.reach == Reach::Project { 3 } else { 1 };
        let folders = path::ancestors(&def.document.path).take(levels);
        folders.flat_map(|folder| self.posted(Table::Covers, id.key(), folder)).find_map(
            |document| {
                let (_, span) = &document.covers
                    [document.covers.binary_search_by(|(it, _)| it.cmp(id)).ok()?];
                let means_it = match self.resolve_id(document, id, Reach::Project) {
                    super::Resolution::Found(found) => found.is(def) || self.source(found).is(def),
                    _ => false,
                };
                means_it.then(|| Place { path: document.path.clone(), span: *span })
            },
        )
    }

    /// A story of the document's feature.
    fn stories_for(&self, document: &Document) -> Option<Place> {
        let levels = if path::file_name(&document.path) == "spec.md" { 1 } else { 3 };
        let folders = path::ancestors(&document.path).take(levels);
        let file = folders.flat_map(|folder| self.posted(Table::Stories, "", folder)).next()?;
        let story =
            file.definitions.iter().find(|it| matches!(it.kind, Kind::Story | Kind::Criterion))?;
        Some(Place { path: file.path.clone(), span: story.span })
    }

    fn weigh_against_peers(
        &self,
        it: &mut Requirement<'_>,
        mut peers: Peers,
        stories: impl Fn() -> Option<Place>,
    ) {
        let Def { document, definition } = it.def;
        if definition.form == Form::Page && definition.criteria.state != CriteriaState::Labelled {
            let family = definition.id.family();
            for other in self
                .posted(Table::Families, family, document.folder())
                .filter_map(|it| it.family(family))
            {
                peers.all += other.count as usize;
                peers.labelled += other.with_criteria as usize;
            }
        }
        let mostly_labelled = peers.labelled > 0 && peers.labelled * 2 >= peers.all;
        // Among dozens, a label or two set no example.
        let often_labelled = peers.labelled > 0 && peers.labelled * 8 >= peers.all;
        it.peers_have_criteria = mostly_labelled
            || peers.covered * 2 >= peers.all && peers.covered > 0
            || often_labelled && definition.form == Form::Heading;
        let is_own = it.coverage == Coverage::Own;
        match definition.criteria.state {
            CriteriaState::Checklist if is_own && mostly_labelled => {
                it.coverage = Coverage::Unlabelled
            }
            // What the neighbours have beside their criteria cannot stand in for criteria.
            CriteriaState::Served
                if is_own
                    && it.kind != Kind::Story
                    && mostly_labelled
                    && peers.labelled_anyway * 2 > peers.labelled =>
            {
                it.coverage = Coverage::Missing;
            }
            _ => {}
        }
        if it.coverage != Coverage::Missing || definition.criteria.state == CriteriaState::Empty {
            return;
        }
        let states_targets = definition.has_body
            || definition.form < Form::Page
            || it.def.title().contains(char::is_numeric);
        let shared = document
            .shared_criteria
            .filter(|_| !often_labelled || definition.form < Form::Page && !mostly_labelled);
        let is_fixed_place = it.kind == Kind::Story && definition.demand == Demand::Always
            || !definition.id.is_typed();
        if definition.demand == Demand::Targets && states_targets {
            it.coverage = Coverage::Exempt;
        } else if let Some(span) = shared.filter(|_| !is_fixed_place) {
            it.coverage = Coverage::Elsewhere(Place { path: document.path.clone(), span });
        } else if matches!(definition.demand, Demand::UnlessStories | Demand::Targets)
            && !mostly_labelled
        {
            it.coverage = stories().map_or(Coverage::Missing, Coverage::Elsewhere);
        } else if definition.demand == Demand::WithPeers && !mostly_labelled {
            it.coverage = Coverage::Exempt;
        }
    }
}

/// Among equals, a shard yields to the document that it was cut from.
fn best_of<'a>(def: Def<'a>, twins: &[Def<'a>]) -> Def<'a> {
    let outweighs = |other: &Def<'_>, best: Def<'_>| {
        let whole = other.document.path.rsplit_once('.').map_or("", |(whole, _)| whole);
        other.weight() > best.weight()
            || other.weight() == best.weight() && path::is_under(&best.document.path, whole)
    };
    twins.iter().fold(def, |best, other| if outweighs(other, best) { *other } else { best })
}
