//! The documents of one project, and what can be looked up across them.
//!
//! The tables hold paths, never positions, so an edit that leaves a file's summary as it was only
//! swaps that file's document.

mod anchors;
mod catalog;
mod catalog_parts;
mod def;
mod departures;
mod design;
mod filing;
mod links;
mod parts;
mod planning;
mod postings;
mod requirements;
pub(crate) mod rings;
pub(crate) mod sets;
pub(crate) mod skill_habits;
mod skill_names;
mod skill_paths;
mod skills;
#[cfg(test)]
mod tests;
mod units;
mod unread;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::{Arc, OnceLock};

pub use catalog::{AGENT_FOLDERS, Catalog, Scope, Skill, USER_FOLDERS};
pub use def::{Def, Resolution};
pub use departures::Departure;
pub use links::LinkTarget;
pub use requirements::{Coverage, Requirement};
pub use skills::{Lookup, Missing};
pub(crate) use unread::Need;
#[doc(hidden)]
pub use unread::{Needed, Unopened};

use crate::config::Config;
use crate::model::Document;
use crate::path::{self, Path};
use filing::Filing;
use postings::Tables;
pub(crate) use postings::{Table, shape};

/// What the analysis may ask about files that are not documents. Paths are as in [`crate::path`].
pub trait Disk: Send + Sync {
    fn exists(&self, path: &str) -> bool;
    fn is_symlink(&self, path: &str) -> bool;
    /// The text of a file inside the project.
    fn read(&self, path: &str) -> Option<String>;
    /// The user's home folder.
    fn home(&self) -> Option<&str>;
    /// The skills, subagents and commands that are gone or renamed, the latest first.
    fn departures(&self) -> Vec<Departure> {
        Vec::new()
    }
    /// Whether a file inside the project starts with a byte order mark.
    fn has_bom(&self, _path: &str) -> bool {
        false
    }
}

/// Which other files' findings a change can have altered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Affects {
    These(Vec<Path>),
    All,
}

pub struct Index {
    config: Arc<Config>,
    disk: Arc<dyn Disk>,
    documents: BTreeMap<Path, Arc<Document>>,
    tables: Tables,
    units: units::Units,
    /// The files that the catalog is built from.
    catalog_files: BTreeMap<Path, Arc<Document>>,
    /// The files with a `dev_skills` section.
    configurations: BTreeSet<Path>,
    catalog: OnceLock<Arc<Catalog>>,
    departures: departures::Departures,
    rings: rings::Rings,
    plans: planning::Plans,
    parts: parts::Parts,
    filing: Filing,
    unread: Option<Arc<unread::Unread>>,
}

impl Index {
    pub fn new(config: Arc<Config>, disk: Arc<dyn Disk>) -> Self {
        Self {
            config,
            disk,
            documents: BTreeMap::new(),
            tables: Tables::default(),
            units: units::Units::default(),
            catalog_files: BTreeMap::new(),
            configurations: BTreeSet::new(),
            catalog: OnceLock::new(),
            departures: departures::Departures::default(),
            rings: rings::Rings::default(),
            plans: planning::Plans::default(),
            parts: parts::Parts::default(),
            filing: Filing::default(),
            unread: None,
        }
    }

    /// An index on another disk, with those of the documents that are kept.
    #[doc(hidden)]
    pub fn copy(&self, disk: Arc<dyn Disk>, mut keep: impl FnMut(&Document) -> bool) -> Index {
        let mut copy = Index {
            catalog_files: self.catalog_files.clone(),
            catalog: self.catalog.clone(),
            unread: self.unread.clone(),
            ..Index::new(self.config.clone(), disk)
        };
        for document in self.documents.values() {
            if keep(document) {
                copy.insert_shared(document.clone());
            } else if copy.catalog_files.remove(&document.path).is_some() {
                copy.catalog.take();
            }
        }
        copy
    }

    pub fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub fn disk(&self) -> &Arc<dyn Disk> {
        &self.disk
    }

    pub fn document(&self, path: &str) -> Option<&Arc<Document>> {
        let found = self.documents.get(path);
        if found.is_none() && self.unread.is_some() && self.is_listed(path) {
            self.note(path, || Need::File);
        }
        found
    }

    /// Sorted by path.
    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.note("", || Need::Project);
        self.documents.values()
    }

    /// The next path in order, for going through the project in slices.
    pub fn path_after(&self, last: Option<&str>) -> Option<&Path> {
        let from = last.map_or(Bound::Unbounded, Bound::Excluded);
        self.documents.range::<str, _>((from, Bound::Unbounded)).next().map(|(path, _)| path)
    }

    pub fn documents_under<'a>(
        &'a self,
        folder: &str,
    ) -> impl Iterator<Item = &'a Arc<Document>> + use<'a> {
        self.note(folder, || Need::All);
        self.read_under(folder)
    }

    fn read_under<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a Arc<Document>> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from = self.documents.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
        from.take_while(move |(path, _)| path.starts_with(&prefix)).map(|(_, document)| document)
    }

    /// A document with its text, which is read now if it was not worth keeping.
    pub fn with_text(&self, path: &str) -> Option<Arc<Document>> {
        let is_whole = |it: &&Arc<Document>| !it.content().is_empty() || it.is_unreadable();
        let kept = self.document(path).filter(is_whole).cloned();
        kept.or_else(|| {
            Some(Arc::new(Document::read(path.into(), self.disk.read(path)?.into(), &self.config)))
        })
    }

    /// Reads something off a document, which is loaded for this if only its name was kept.
    pub(crate) fn with_whole<T>(
        &self,
        document: &Document,
        read: impl FnOnce(&Document) -> T,
    ) -> T {
        let loaded =
            document.content().is_empty().then(|| self.with_text(&document.path)).flatten();
        read(loaded.as_deref().unwrap_or(document))
    }

    pub fn exists(&self, path: &str) -> bool {
        self.is_listed(path) || self.disk.exists(path)
    }

    pub(crate) fn is_symlink(&self, path: &str) -> bool {
        self.disk.is_symlink(path)
    }

    pub fn catalog(&self) -> &Catalog {
        let files = self.catalog_files.values().map(|it| &**it);
        self.catalog.get_or_init(|| Arc::new(Catalog::new(files, &self.config, self.disk.home())))
    }

    /// The files with a `dev_skills` section.
    pub fn configurations(&self) -> impl Iterator<Item = &Document> {
        self.configurations.iter().map(|path| &*self.documents[path]).filter(|it| it.is_checked())
    }

    /// Adds a document, or replaces the one at its path.
    pub fn insert(&mut self, document: Document) -> Affects {
        self.insert_shared(Arc::new(document))
    }

    /// The same for a document that another index with these settings holds too.
    pub fn insert_shared(&mut self, new: Arc<Document>) -> Affects {
        let path = new.path.clone();
        let old = self.documents.insert(path.clone(), new.clone());
        if old.is_none() && self.unread.is_none() {
            self.parts = parts::Parts::default();
        }
        let is_refiled = self.filing.replace(old.as_deref(), &new);
        if !is_refiled && old.as_ref().is_some_and(|old| old.summary() == new.summary()) {
            return self.with_deltas_to(&path, sets::judged_with(self, &new));
        }
        if let Some(old) = &old {
            self.tables.remove(old);
            self.units.count(old, -1);
        }
        self.tables.add(&new);
        self.units.count(&new, 1);
        self.review_rings(old.as_deref(), Some(&new));
        self.plans.replace(old.as_deref(), Some(&new));
        if new.dev_skills.is_some() {
            self.configurations.insert(path.clone());
        } else {
            self.configurations.remove(&path);
        }
        let is_renamed = |old: Arc<Document>| {
            (old.role, &old.alias_of) != (new.role, &new.alias_of)
                || old.mentions.declared != new.mentions.declared
                || old.plugin.is_some() != new.plugin.is_some()
        };
        if catalog::is_source(&path)
            && self.catalog_files.insert(path, new.clone()).is_none_or(is_renamed)
        {
            self.catalog.take();
        }
        Affects::All
    }

    /// Lets go of a text that was reloaded, unless its document is in use elsewhere.
    #[doc(hidden)]
    pub fn shed_again(&mut self, path: &str) {
        let Some(document) = self.documents.get_mut(path) else { return };
        let listed = self.catalog_files.remove_entry(path).map(|(path, _)| path);
        Arc::get_mut(document).into_iter().for_each(Document::shed_again);
        self.catalog_files.extend(listed.map(|it| (it, document.clone())));
    }

    pub fn remove(&mut self, path: &str) {
        let Some(old) = self.documents.remove(path) else { return };
        self.tables.remove(&old);
        self.units.count(&old, -1);
        self.review_rings(Some(&old), None);
        self.plans.replace(Some(&old), None);
        self.configurations.remove(path);
        self.parts = parts::Parts::default();
        if self.catalog_files.remove(path).is_some() {
            self.departures.add(path);
            self.catalog.take();
        }
        self.filing.remove(&old);
    }

    /// `~/x` as an absolute path, and any other path from `folder`.
    pub(crate) fn locate(&self, folder: &str, typed: &str) -> Option<String> {
        match typed.strip_prefix("~/").or(typed.strip_prefix("~\\")) {
            Some(rest) => Some(path::join(self.disk.home()?, rest)),
            None => Some(path::join(folder, typed)),
        }
    }
}
