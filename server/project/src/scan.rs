//! One pass over the disk: what is new or changed is read, and the rest only seen.

use std::collections::hash_map::Entry;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use rustc_hash::{FxHashMap, FxHashSet};
use specls_analysis::index::Unopened;
use specls_analysis::{Config, Document, path};

use crate::decode::{decode, is_text};
use crate::disk::{read_bytes, read_known, read_text};
use crate::walk::{Found, MAX_ENTRIES, Mode, Walker};
use crate::{Error, is_too_wide, slashed, user};

/// Tells whether a file has changed since it was read.
pub type Stamp = Option<(u64, SystemTime)>;
pub type Stamps = FxHashMap<path::Path, Stamp>;

/// All that a scan needs, so that it can run on another thread.
pub struct Scanner {
    pub(crate) root: PathBuf,
    pub(crate) config: Arc<Config>,
    pub(crate) include: Vec<String>,
    pub(crate) known: Arc<Stamps>,
    /// Files to read whatever their stamp: two writes can fall within one tick of the clock.
    pub(crate) touched: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Scan {
    pub(crate) stamps: Stamps,
    pub(crate) changed: Vec<Document>,
    pub(crate) unopened: Vec<Unopened>,
    /// Every folder that was listed.
    pub folders: Vec<PathBuf>,
    /// Folders below the root that are projects of their own.
    pub nested: Vec<PathBuf>,
    /// It stopped at the limit of files and folders.
    pub is_cut_short: bool,
}

impl Scan {
    /// The files that are new or have changed.
    pub fn changed(&self) -> &[Document] {
        &self.changed
    }

    /// A folder of skills may lie in the project too, and so be walked twice.
    fn add(&mut self, path: path::Path, stamp: Stamp, document: Option<Document>) {
        if let Entry::Vacant(entry) = self.stamps.entry(path) {
            entry.insert(stamp);
            self.changed.extend(document);
        }
    }
}

impl Scanner {
    /// `progress` counts the files seen.
    pub fn scan(&self, progress: &AtomicUsize) -> Scan {
        self.walk(progress, |_, _| None, |_| {})
    }

    /// Leaves unopened what it can, but for the included paths.
    pub(crate) fn scan_for_included(
        &self,
        progress: &AtomicUsize,
        take_in: impl Fn(&mut Document) + Sync,
    ) -> Scan {
        let included: FxHashSet<&str> = self.include.iter().map(String::as_str).collect();
        let leave = |file: &Path, path: &path::Path| {
            let is_included =
                path::ancestors(path).chain([&**path]).any(|it| included.contains(it));
            let unopened =
                || Unopened::new(path.clone(), is_included, &self.config, || read_text(file).ok());
            // A panic happens again when the file is read, and is reported then.
            catch_unwind(AssertUnwindSafe(unopened)).ok()?
        };
        self.walk(progress, leave, take_in)
    }

    fn walk(
        &self,
        progress: &AtomicUsize,
        leave: impl Fn(&Path, &path::Path) -> Option<Unopened> + Sync,
        take_in: impl Fn(&mut Document) + Sync,
    ) -> Scan {
        let scan = Mutex::new(Scan::default());
        let scan_now = || scan.lock().unwrap_or_else(PoisonError::into_inner);
        let visit = |found| match found {
            Found::Folder(folder) => scan_now().folders.push(folder),
            Found::Project(root) => scan_now().nested.push(root),
            Found::Unreadable { path, cause } => {
                let document = Document::unreadable(path.into(), &cause);
                scan_now().add(document.path.clone(), None, Some(document));
            }
            Found::File { file, path, alias_of } => {
                progress.fetch_add(1, Ordering::Relaxed);
                let path = path::Path::from(path);
                if let Some(unopened) = alias_of.is_none().then(|| leave(&file, &path)).flatten() {
                    return scan_now().unopened.push(unopened);
                }
                let (stamp, mut document) = self.file(&file, path.clone(), alias_of);
                document.iter_mut().for_each(&take_in);
                scan_now().add(path, stamp, document);
            }
        };
        let (entries, foreign_entries) = Default::default();
        let walker = Walker {
            root: &self.root,
            config: &self.config,
            include: &self.include,
            entries,
            foreign_entries,
            visit: &visit,
        };
        walker.walk(
            &self.root,
            "",
            if is_too_wide(&self.root) { Mode::Shallow } else { Mode::Project },
        );
        for (folder, path) in self.outside_folders() {
            walker.walk(&folder, &path, Mode::Foreign);
        }
        let mut scan = std::mem::take(&mut *scan_now());
        scan.is_cut_short = walker.entries.into_inner() > MAX_ENTRIES;
        scan.folders.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        scan.nested.sort_unstable();
        scan
    }

    /// The folders of the settings and of the user, with the paths that the analysis knows them by.
    fn outside_folders(&self) -> Vec<(PathBuf, String)> {
        let extra = self.config.settings.skill_folders.iter().filter_map(|folder| {
            match folder.strip_prefix("~/") {
                Some(rest) => Some(path::join(&slashed(&user::home()?), rest)),
                None => Some(path::join(if folder.starts_with('/') { "/" } else { "" }, folder)),
            }
        });
        let own = user::all_folders(&self.root)
            .into_iter()
            .filter(|it| !it.starts_with(&self.root))
            .map(|it| slashed(&it));
        extra
            .chain(own)
            .filter(|it| !it.is_empty())
            .map(|path| (self.root.join(&path), path))
            .collect()
    }

    fn file(
        &self,
        file: &Path,
        path: path::Path,
        alias_of: Option<String>,
    ) -> (Stamp, Option<Document>) {
        // Of what lies outside the project, only what names a skill is read.
        let is_outside =
            path::is_outside(&path) || alias_of.as_deref().is_some_and(path::is_outside);
        let names_skill = |path: &str| path::is_skill_file(path) || path.ends_with("plugin.json");
        // A stranger's symlink must not pass off any file of the user's as a SKILL.md.
        let is_what_it_claims = path::is_absolute(&path)
            || alias_of.as_deref().is_none_or(|real| real.ends_with(path::file_name(&path)));
        let is_wanted = match is_outside {
            true => names_skill(&path) && is_what_it_claims,
            false => self.config.is_worth_reading(&path),
        };
        let metadata = is_wanted.then(|| fs::metadata(file));
        let stamp = metadata
            .as_ref()
            .and_then(|it| it.as_ref().ok())
            .and_then(|it| Some((it.len(), it.modified().ok()?)));
        if self.known.get(&path) == Some(&stamp) && !self.touched.iter().any(|it| it == file) {
            return (stamp, None);
        }
        let mut document = match metadata {
            Some(metadata) => {
                let bytes = metadata
                    .map_err(|error| Error::io(file, &error))
                    .and_then(|it| read_known(file, &it));
                from_bytes(path.clone(), bytes, &self.config)
            }
            None => Document::unread(path.clone()),
        };
        document.alias_of = alias_of.map(Into::into);
        (stamp, Some(document))
    }

    /// A file that was left unopened.
    pub(crate) fn read(&self, file: &Path, path: path::Path) -> Document {
        match self.config.is_worth_reading(&path) {
            true => from_bytes(path, read_bytes(file), &self.config),
            false => Document::unread(path),
        }
    }
}

pub(crate) fn from_bytes(
    path: path::Path,
    bytes: Result<Vec<u8>, Error>,
    config: &Config,
) -> Document {
    match bytes
        .map_err(|error| error.message)
        .and_then(|bytes| decode(bytes).map_err(str::to_owned))
    {
        Ok((text, _)) => {
            let document = from_text(path, text.into(), config);
            if document.is_ordinary() { document.without_text() } else { document }
        }
        Err(cause) => refused(path, &cause),
    }
}

fn refused(path: path::Path, cause: &str) -> Document {
    // YAML is read only on the chance that it configures skills.
    if path::is_yaml(&path) && !path.contains("config/") {
        return Document::unread(path);
    }
    Document::unreadable(path, cause)
}

pub fn from_text(path: path::Path, text: Arc<str>, config: &Config) -> Document {
    if text.len() as u64 > crate::MAX_FILE_BYTES {
        return refused(path, "it is larger than 16 MiB");
    }
    guarded(path, |path| Document::read(path, text, config))
}

/// An open buffer is refused for what its file would be.
pub(crate) fn from_buffer(path: path::Path, text: Arc<str>, config: &Config) -> Document {
    if is_text(text.as_bytes()) {
        from_text(path, text, config)
    } else {
        refused(path, "it is not text")
    }
}

/// A panic in a reader costs one file.
fn guarded(path: path::Path, read: impl FnOnce(path::Path) -> Document) -> Document {
    catch_unwind(AssertUnwindSafe(|| read(path.clone()))).unwrap_or_else(|_| {
        Document::unreadable(path, "specls failed on it, which is a bug in specls")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_reader_is_a_finding_of_that_file() {
        let document = guarded("a.md".into(), |_| panic!("a bug"));
        assert!(document.faults[0].message.contains("a bug in specls"));
    }
}
