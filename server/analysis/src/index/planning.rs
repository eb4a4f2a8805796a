//! Which files plan work for which: the tasks that cite an id, a story's sprint file, the changes
//! to a main spec, and the features that share a number.

use std::collections::BTreeSet;

use super::{Affects, Index, Need};
use crate::model::changes::{Entry, Operation, change_folder};
use crate::model::planning::SprintEntry;
use crate::model::{Document, Id};
use crate::path::{self, Path};
use crate::read::planning::story_number;

/// How many folders a story may lie below those that its sprint file tracks.
const MAX_STORY_DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct Plans(BTreeSet<(Key, Path)>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// A task in the file cites this id.
    Cites(Id),
    /// It is the sprint file in this folder.
    SprintIn(String),
    /// It is a sprint file for this other folder.
    SprintFor(String),
    /// It is a sprint file with a story of this number.
    Tracks(String),
    /// It is a delta to this main spec.
    Changes(Path),
    /// It does this to a requirement of that main spec.
    Touches(Path, String, Operation),
    /// It is a plan of the phase with this number.
    PlanOf(String),
    /// It is the spec of the feature with this number in that folder.
    Feature(String, u64),
}

impl Plans {
    pub fn replace(&mut self, old: Option<&Document>, new: Option<&Document>) {
        if let Some(document) = old {
            keys(document)
                .into_iter()
                .for_each(|key| _ = self.0.remove(&(key, document.path.clone())));
        }
        if let Some(document) = new {
            self.0.extend(keys(document).into_iter().map(|key| (key, document.path.clone())));
        }
    }

    fn under(&self, key: Key, folder: &str) -> impl Iterator<Item = &Path> + use<'_> {
        let prefix: Path = if folder.is_empty() { "".into() } else { format!("{folder}/").into() };
        let from = self.0.range((key.clone(), prefix.clone())..);
        from.take_while(move |it| it.0 == key && it.1.starts_with(&*prefix)).map(|(_, path)| path)
    }
}

fn keys(document: &Document) -> Vec<Key> {
    let mut keys = Vec::new();
    keys.extend(feature_of(&document.path).filter(|_| document.alias_of.is_none()));
    let Some(planning) = document.planning().filter(|_| document.is_checked()) else { return keys };
    let cited = planning.cites.iter().filter(|it| it.task.is_some());
    keys.extend(cited.map(|it| Key::Cites(it.id.clone())));
    let plan =
        planning.tasks.first().filter(|it| it.is_plan() && document.path.ends_with("PLAN.md"));
    let phase = plan.and_then(|it| it.id.as_ref()?.number().split_once('-'));
    keys.extend(phase.map(|(phase, _)| Key::PlanOf(phase.to_owned())));
    if let Some(sprint) = &planning.sprint {
        keys.extend(sprint.entries.iter().map(|it| Key::Tracks(it.number.clone())));
        keys.push(Key::SprintIn(document.folder().to_owned()));
        keys.extend(sprint.folders.iter().cloned().map(Key::SprintFor));
    }
    if let Some(file) = planning.openspec.as_ref().filter(|it| it.change.is_some()) {
        keys.push(Key::Changes(file.main.clone()));
        keys.extend(file.entries.iter().map(|it| {
            Key::Touches(file.main.clone(), document.slice(it.name).to_owned(), it.operation)
        }));
    }
    keys
}

/// The number of `specs/004-renew`. A date is none, and `004-2-fees` is a part of feature 4.
pub(crate) fn feature_number(folder: &str) -> Option<u64> {
    let (number, name) = path::file_name(folder).split_once(['-', '_'])?;
    let is_year = number.len() == 4 && number.starts_with("20");
    let is_part = name.split(['-', '_']).next()?.bytes().all(|b| b.is_ascii_digit());
    let is_feature = path::file_name(path::parent(folder)).ends_with("specs")
        || path::file_name(path::parent(folder)) == "features";
    number.parse().ok().filter(|_| is_feature && number.len() <= 4 && !is_year && !is_part)
}

fn feature_of(file: &str) -> Option<Key> {
    let folder = path::parent(file);
    let is_spec = path::file_name(file) == "spec.md"
        || path::file_name(file) == "requirements.md" && folder.contains(".kiro/");
    let number = feature_number(folder).filter(|_| is_spec && change_folder(file).is_none())?;
    Some(Key::Feature(path::parent(folder).to_owned(), number))
}

impl Index {
    fn planners<'a>(
        &'a self,
        key: Key,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        match &key {
            Key::Cites(id) => self.note(folder, || Need::of_id(id)),
            Key::PlanOf(_) => self.note(folder, || Need::All),
            Key::Changes(main) | Key::Touches(main, ..) => {
                let roots = path::ancestors(main).filter(|it| path::file_name(it) == "openspec");
                roots.last().into_iter().for_each(|root| self.note(root, || Need::All));
            }
            Key::Feature(features, _) => ["spec.md", "requirements.md"]
                .into_iter()
                .for_each(|name| self.note(features, || Need::Named(name))),
            // YAML is never left unread.
            Key::SprintIn(_) | Key::SprintFor(_) | Key::Tracks(_) => {}
        }
        self.plans.under(key, folder).filter_map(|it| self.document(it)).map(|it| &**it)
    }

    /// The first spec with the number of this one's feature, and the highest number beside it.
    pub(crate) fn first_with_number(&self, spec: &Document) -> Option<(&Document, u64)> {
        let key = feature_of(&spec.path)?;
        let end = Key::Feature(path::parent(spec.folder()).to_owned(), u64::MAX);
        let (Key::Feature(_, highest), _) = self.plans.0.range(..(end, "".into())).next_back()?
        else {
            return None;
        };
        Some((self.planners(key, "").next()?, *highest))
    }

    /// What the nearest sprint file says of the story in `document`, whose number may be known.
    pub(crate) fn sprint_entry<'a>(
        &'a self,
        document: &Document,
        number: Option<&str>,
    ) -> Option<(&'a Document, &'a SprintEntry)> {
        let stem = path::stem(&document.path);
        let number = story_number(stem).or(number.map(str::to_owned))?;
        let sprint =
            path::ancestors(&document.path).take(MAX_STORY_DEPTH + 1).find_map(|folder| {
                let keys = [Key::SprintIn(folder.to_owned()), Key::SprintFor(folder.to_owned())];
                keys.into_iter().find_map(|key| self.planners(key, "").next())
            })?;
        let entries = sprint.planning()?.sprint.as_ref()?.numbered(&number);
        let is_named = |it: &&SprintEntry| sprint.slice(it.key).eq_ignore_ascii_case(stem);
        // Beside the file that a key names, another with its number is a report on the story.
        let has_file = |it: &SprintEntry| {
            let name = format!("{}.md", sprint.slice(it.key));
            [document.folder(), sprint.folder()]
                .iter()
                .any(|folder| self.document(&path::join(folder, &name)).is_some())
        };
        let only = entries.first().filter(|it| entries.len() == 1 && !has_file(it));
        Some((sprint, entries.iter().find(is_named).or(only)?))
    }

    /// The same for a story that has no file, such as one in a list of epics beside the sprint's.
    pub(crate) fn sprint_entry_near<'a>(
        &'a self,
        document: &Document,
        number: &str,
    ) -> Option<(&'a Document, &'a SprintEntry)> {
        let mut folders = path::ancestors(&document.path).take(MAX_STORY_DEPTH + 1);
        let sprint =
            folders.find_map(|it| self.planners(Key::Tracks(number.to_owned()), it).next())?;
        Some((sprint, sprint.planning()?.sprint.as_ref()?.numbered(number).first()?))
    }

    /// The file of that name in the document's folder, or in the nearest one above.
    pub(crate) fn file_above<'a>(
        &'a self,
        document: &Document,
        name: &str,
    ) -> Option<&'a Document> {
        path::ancestors(&document.path)
            .find_map(|it| self.document(&path::join(it, name)))
            .map(|it| &**it)
    }

    pub(crate) fn plans_of_phase<'a>(
        &'a self,
        roadmap: &Document,
        phase: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.planners(Key::PlanOf(phase.to_owned()), roadmap.folder())
    }

    /// The deltas of the open changes to a main spec.
    pub(crate) fn deltas_to<'a>(
        &'a self,
        main: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.planners(Key::Changes(main.into()), "")
    }

    /// A delta is held against every word of its main spec, which no summary holds.
    pub(super) fn with_deltas_to(&self, main: &str, mut affects: Affects) -> Affects {
        if let Affects::These(files) = &mut affects {
            files.extend(self.deltas_to(main).map(|it| it.path.clone()));
        }
        affects
    }

    /// The deltas that do `operation` to one of a main spec's requirements.
    pub(crate) fn deltas_that<'a>(
        &'a self,
        operation: Operation,
        main: &Path,
        name: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.planners(Key::Touches(main.clone(), name.to_owned(), operation), "")
    }

    /// The requirement of the main spec that an entry of a delta applies to.
    pub(crate) fn delta_target<'a>(
        &'a self,
        delta: &Document,
        entry: &Entry,
    ) -> Option<(&'a Document, &'a Entry)> {
        let file = delta.openspec().filter(|it| it.change.is_some())?;
        let main = self.document(&file.main)?;
        let name = delta.slice(entry.name);
        let renamed = delta.renames().find(|(_, to)| delta.slice(to.name) == name);
        let former = renamed.map(|(from, _)| delta.slice(from.name));
        let found =
            former.into_iter().chain([name]).find_map(|it| main.entries_named(it).next())?;
        Some((main, found))
    }

    /// The files under `folder` in which a task cites `id`.
    pub(crate) fn citers<'a>(
        &'a self,
        id: &Id,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.planners(Key::Cites(id.clone()), folder)
    }
}
