//! An index of which only some files have been read, for an answer about a few of them.
//!
//! Every look-up notes which files could change its result. The answer holds once none of those is
//! unread, so its caller reads them and asks again. A look-up that notes too much only costs time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Index, catalog};
use crate::config::Config;
use crate::model::{Basis, Document, Id, Role};
use crate::path::{self, Path};
use crate::read::design::layout;
use crate::read::{prefixes, role};

pub(super) struct Unread {
    /// All files of the project, read or not. Sorted.
    paths: Vec<Path>,
    /// By file or folder, each with whether it is met.
    needs: Mutex<FxHashMap<(Path, Need), bool>>,
}

/// Which files at or below a path a look-up turns on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    /// All that there are, whatever else turns out to be needed.
    Project,
    File,
    /// Those right in the folder.
    Beside,
    /// Those that may found a set in the folder or right below it, or state its design.
    Filed,
    Named(&'static str),
    /// Those that may have an id which starts with these capitals.
    Ids(SmolStr),
    All,
}

/// A file that is left unread.
pub struct Unopened {
    path: Path,
    /// As much of it as the catalog takes.
    head: Option<Document>,
}

/// A file that an answer may turn on.
pub struct Needed {
    path: Path,
    /// Unless this is empty, only if it may have an id that starts in one of these ways.
    prefixes: Vec<SmolStr>,
}

impl Unopened {
    /// `None` for a file that is better read now: any answer may turn on it, or it `is_asked_about`
    /// and is more than a template.
    pub fn new(
        path: Path,
        is_asked_about: bool,
        config: &Config,
        text: impl FnOnce() -> Option<String>,
    ) -> Option<Self> {
        let is_template = || path::is_skill_file(&path) && role::is_template(&path);
        if is_asked_about && !is_template() || !path::is_markdown(&path) || path::is_outside(&path)
        {
            return None;
        } else if !catalog::is_source(&path) {
            return Some(Unopened { path, head: None });
        }
        // Of any other, the content may change what the catalog makes of it.
        let head = match role::of(&path, config) {
            (Role::Template, _, Basis::Layout) if !path::is_skill_file(&path) => {
                Document::unread(path.clone())
            }
            (Role::Template, _, Basis::Layout) | (Role::Guide, ..) => {
                let text = text()?;
                let end = specls_syntax::front_matter::find(&text)
                    .map_or(0, |it| it.closing.map_or(text.len(), |it| it.end as usize));
                Document::read(path.clone(), text[..end].into(), config)
            }
            _ => return None,
        };
        Some(Unopened { path, head: Some(head) })
    }
}

impl Needed {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it has to be read. `text` is called where that tells, and gives `None` if it cannot.
    pub fn counts(&self, config: &Config, text: impl FnOnce() -> Option<String>) -> bool {
        let path = &*self.path;
        let has_ids =
            |text: String| self.prefixes.iter().any(|it| prefixes::may_occur(it, path, &text));
        let is_example =
            || matches!(role::of(path, config), (Role::Template | Role::Guide, _, Basis::Layout));
        self.prefixes.is_empty() || text().is_none_or(has_ids) && !is_example()
    }
}

impl Need {
    /// For the files that define or cite an id, or any id of a family.
    pub fn of_ids(key: &str) -> Need {
        prefixes::as_typed(key).map_or(Need::All, |it| Need::Ids(it.into()))
    }

    pub fn of_id(id: &Id) -> Need {
        Need::of_ids(id.key())
    }

    fn takes(&self, place: &str, file: &str) -> bool {
        match self {
            Need::Beside => path::parent(file) == place,
            Need::Filed => layout::may_be_filed_at(file, place),
            Need::Named(name) => path::file_name(file) == *name,
            Need::Project | Need::File | Need::Ids(_) | Need::All => true,
        }
    }
}

impl Unread {
    fn needs(&self) -> MutexGuard<'_, FxHashMap<(Path, Need), bool>> {
        self.needs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, path: &str) -> &[Path] {
        self.paths.binary_search_by(|it| (**it).cmp(path)).map_or(&[], |at| &self.paths[at..=at])
    }

    fn under(&self, folder: &str) -> &[Path] {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from = &self.paths[self.paths.partition_point(|it| **it < *prefix)..];
        &from[..from.partition_point(|it| it.starts_with(&prefix))]
    }

    /// The next needs to meet. A look-up that finds nothing goes on to the folders above, perhaps
    /// only because the nearer files are unread. So the deepest folders come first.
    fn take_next(&self) -> Vec<(Path, Need)> {
        let mut needs = self.needs();
        let depth = |(place, need): &(Path, Need)| match need {
            Need::Project | Need::File | Need::Beside => None,
            _ => Some(path::ancestors(place).count() + usize::from(!place.is_empty())),
        };
        let open = || needs.iter().filter(|(_, is_met)| !**is_met).map(|(it, _)| it);
        let deepest = open().filter_map(depth).max();
        let next: Vec<_> =
            open().filter(|it| depth(it).is_none_or(|it| Some(it) == deepest)).cloned().collect();
        needs.extend(next.iter().map(|it| (it.clone(), true)));
        next
    }
}

impl Index {
    /// Adds files by their names alone, once all others are in. From then on no answer holds until
    /// [`Self::take_needed`] has nothing that counts, and the only edit is [`Self::insert_needed`].
    #[doc(hidden)]
    pub fn leave_unread(&mut self, files: Vec<Unopened>) {
        let mut paths = Vec::new();
        for Unopened { path, head } in files {
            match head {
                // No finding turns on the rest of a template, and a link's anchor reads it again.
                Some(head) if head.role == Role::Template => {
                    _ = self.insert(Document { text: Arc::default(), ..head })
                }
                head => {
                    self.catalog_files.extend(head.map(|it| (path.clone(), Arc::new(it))));
                    paths.push(path);
                }
            }
        }
        if paths.is_empty() {
            return;
        }
        paths.extend(self.documents.keys().cloned());
        paths.sort_unstable();
        paths.dedup();
        self.catalog.take();
        self.unread = Some(Arc::new(Unread { paths, needs: Mutex::default() }));
    }

    /// The next unread files that the look-ups so far may turn on, or `None` if there are no more.
    /// Once one of them has been inserted, the question is to be asked again.
    #[doc(hidden)]
    pub fn take_needed(&self) -> Option<Vec<Needed>> {
        let unread = self.unread.as_ref()?;
        let next = Some(unread.take_next()).filter(|it| !it.is_empty())?;
        let mut needed: FxHashMap<&Path, Vec<SmolStr>> = FxHashMap::default();
        for (place, need) in &next {
            let files = if *need == Need::File { unread.find(place) } else { unread.under(place) };
            let files = files
                .iter()
                .filter(|it| need.takes(place, it) && !self.documents.contains_key(*it));
            for file in files {
                match (need, needed.get_mut(file)) {
                    (Need::Ids(prefix), None) => _ = needed.insert(file, vec![prefix.clone()]),
                    (Need::Ids(prefix), Some(known)) => {
                        known.extend((!known.is_empty()).then(|| prefix.clone()))
                    }
                    _ => _ = needed.insert(file, Vec::new()),
                }
            }
        }
        let needed = needed.into_iter();
        Some(needed.map(|(path, prefixes)| Needed { path: path.clone(), prefixes }).collect())
    }

    /// Inserts files that were needed. What else the question seemed to need, it will tell again.
    #[doc(hidden)]
    pub fn insert_needed(&mut self, documents: Vec<Document>) {
        documents.into_iter().for_each(|it| drop(self.insert(it)));
        self.unread.take_if(|it| it.paths.len() == self.documents.len());
        self.unread.iter().for_each(|it| it.needs().retain(|_, is_met| *is_met));
    }

    /// `need` is called only in an index with unread files.
    pub(crate) fn note(&self, place: &str, need: impl FnOnce() -> Need) {
        if let Some(unread) = &self.unread {
            unread.needs().entry((place.into(), need())).or_insert(false);
        }
    }

    pub(super) fn is_listed(&self, path: &str) -> bool {
        self.unread
            .as_ref()
            .map_or_else(|| self.documents.contains_key(path), |it| !it.find(path).is_empty())
    }

    /// The paths of the documents under a folder, in order. None has to be read for this.
    pub(crate) fn paths_under<'a>(
        &'a self,
        folder: &str,
    ) -> impl Iterator<Item = &'a Path> + use<'a> {
        let listed = self.unread.as_ref().map(|it| it.under(folder));
        let read = listed.is_none().then(|| self.read_under(folder).map(|it| &it.path));
        listed.into_iter().flatten().chain(read.into_iter().flatten())
    }
}
