//! Notices changes on disk, for editors that report none, within a bounded number of watches.

mod interest;
pub(crate) mod probes;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::{canonical, is_too_wide};
use interest::Interest;

/// Half of the smallest default limit on Linux, which all of a user's programs share.
const MAX_WATCHES: usize = 4_096;

pub struct Watcher {
    inner: Option<RecommendedWatcher>,
    interest: Arc<Mutex<Interest>>,
    /// The folders that scans list, those that must not go unwatched first.
    listed: Vec<PathBuf>,
    /// The nearest folders that exist above what is sought.
    beside: BTreeSet<PathBuf>,
    watched: BTreeMap<PathBuf, RecursiveMode>,
    /// Windows cannot rename a folder with a watch below it, and macOS starts all watches anew
    /// for each one that is added. Both watch a tree at the cost of one folder.
    by_tree: bool,
    limit: usize,
    is_complete: bool,
}

impl Watcher {
    /// `changed` is called on another thread, with the files that are known to have changed.
    /// `SPECLS_MAX_WATCHES` replaces the bound.
    pub fn new(changed: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let interest = Arc::<Mutex<Interest>>::default();
        let shared = interest.clone();
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => changed(Vec::new()),
            Ok(event) => {
                let files = lock(&shared).select(event);
                if !files.is_empty() {
                    changed(files);
                }
            }
            Err(error) => tracing::warn!("watching files failed: {error}"),
        });
        let limit = std::env::var("SPECLS_MAX_WATCHES").ok().and_then(|it| it.parse().ok());
        let inner =
            inner.inspect_err(|error| tracing::warn!("files cannot be watched: {error}")).ok();
        Self {
            inner,
            interest,
            listed: Vec::new(),
            beside: BTreeSet::new(),
            watched: BTreeMap::new(),
            by_tree: cfg!(any(windows, target_os = "macos")),
            limit: limit.unwrap_or(MAX_WATCHES),
            is_complete: true,
        }
    }

    /// Watches just these folders, those of skills first. Returns those that are new.
    pub fn watch(&mut self, mut folders: Vec<PathBuf>) -> Vec<PathBuf> {
        folders.sort_by_cached_key(|it| {
            (!it.iter().any(|part| part == "skills"), it.iter().count(), it.clone())
        });
        folders.dedup();
        let mut interest = lock(&self.interest);
        let old = std::mem::replace(&mut interest.listed, folders.iter().cloned().collect());
        let sought = interest.sought.iter().flatten();
        let above: HashSet<PathBuf> = sought.filter_map(|it| Some(it.parent()?.into())).collect();
        let unlisted: Vec<_> =
            above.into_iter().filter(|it| !interest.listed.contains(it)).collect();
        drop(interest);
        self.beside = unlisted.iter().filter_map(|it| nearest_folder(it)).collect();
        self.listed = folders;
        let mut new = self.renew();
        // In a tree, what happened in a folder before it was listed was passed over.
        new.extend(self.listed.iter().filter(|it| self.by_tree && !old.contains(*it)).cloned());
        new
    }

    /// Also reports these files, wherever they lie; and from now on, of the others only what a
    /// scan reads.
    pub fn seek(&mut self, files: Vec<PathBuf>) {
        let mut interest = lock(&self.interest);
        let sought = interest.sought.get_or_insert_default();
        let new: Vec<PathBuf> = files.into_iter().filter(|it| sought.insert(it.clone())).collect();
        let above: HashSet<&Path> = new.iter().filter_map(|it| it.parent()).collect();
        let unlisted: Vec<_> =
            above.into_iter().filter(|it| !interest.listed.contains(*it)).collect();
        drop(interest);
        let known = self.beside.len();
        self.beside.extend(unlisted.into_iter().filter_map(nearest_folder));
        if self.beside.len() > known {
            self.renew();
        }
    }

    /// Begins and ends watches as the folders call for. Returns those that it began.
    fn renew(&mut self) -> Vec<PathBuf> {
        let mut wanted = self.wanted();
        self.is_complete = wanted.len() <= self.limit && self.inner.is_some();
        wanted.truncate(self.limit);
        let Some(inner) = &mut self.inner else { return Vec::new() };
        let kept: HashSet<_> = wanted.iter().map(|(folder, mode)| (folder, mode)).collect();
        self.watched.retain(|folder, mode| {
            let is_kept = kept.contains(&(folder, mode));
            if !is_kept {
                // The watch of a deleted folder has ended by itself.
                let _ = inner.unwatch(folder);
            }
            is_kept
        });
        if self.by_tree {
            let real = wanted.iter().filter_map(|(it, _)| Some((canonical(it).ok()?, it.clone())));
            let mut spellings: Vec<_> = real.filter(|(real, given)| real != given).collect();
            spellings.sort_by(|a, b| b.cmp(a));
            lock(&self.interest).spellings = spellings;
        }
        let mut new = Vec::new();
        for (folder, mode) in wanted {
            if self.watched.contains_key(&folder) {
                continue;
            }
            match inner.watch(&folder, mode) {
                Ok(()) => {
                    self.watched.insert(folder.clone(), mode);
                    new.push(folder);
                }
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    self.is_complete = false;
                    break;
                }
                Err(_) => {}
            }
        }
        new
    }

    fn wanted(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let mut trees: HashSet<&Path> = HashSet::new();
        let mut listed: Vec<&PathBuf> = self.listed.iter().collect();
        if self.by_tree {
            listed.sort();
        }
        let known: HashSet<&Path> = self.listed.iter().map(PathBuf::as_path).collect();
        let mut wanted = Vec::new();
        let mut seen = HashSet::new();
        // Two names of one folder would share a watch, and ending either would end both.
        let has_own_name = |it: &&PathBuf| {
            let top = it.ancestors().skip(1).find(|it| known.contains(it));
            top.is_none_or(|top| !it.ancestors().take_while(|it| *it != top).any(Path::is_symlink))
        };
        let beside = self.beside.iter().filter(has_own_name).map(|it| (it, false));
        for (folder, is_listed) in listed.into_iter().map(|it| (it, true)).chain(beside) {
            if !seen.insert(folder)
                || self.by_tree && folder.ancestors().any(|it| trees.contains(it))
            {
                continue;
            }
            let is_tree = self.by_tree && is_listed && !is_too_wide(folder);
            trees.extend(is_tree.then_some(folder.as_path()));
            let mode = if is_tree { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            wanted.push((folder.clone(), mode));
        }
        wanted
    }

    /// A folder that was deleted or moved needs a new watch, even under its old name.
    pub fn forget(&mut self, path: &Path) {
        let Some(inner) = &mut self.inner else { return };
        let below = self.watched.range(path.to_owned()..).map(|(folder, _)| folder.clone());
        for folder in below.take_while(|it| it.starts_with(path)).collect::<Vec<_>>() {
            self.watched.remove(&folder);
            let _ = inner.unwatch(&folder);
        }
    }

    /// Whether every folder is watched. If not, changes are seen only by scanning again.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

fn lock(interest: &Mutex<Interest>) -> MutexGuard<'_, Interest> {
    interest.lock().unwrap_or_else(PoisonError::into_inner)
}

fn nearest_folder(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|it| it.is_dir()).map(Path::to_owned)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_tree_takes_one_watch_and_reports_only_its_listed_folders() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("project");
        ["specs/a", "target"].iter().for_each(|it| fs::create_dir_all(root.join(it)).unwrap());
        let (sender, changes) = mpsc::channel();
        let mut watcher = Watcher::new(move |files| drop(sender.send(files)));
        watcher.by_tree = true;
        watcher.watch(vec![root.join("specs/a"), root.join("specs"), root.clone()]);
        watcher.seek(vec![root.join("target/report.html")]);
        assert_eq!(watcher.watched.keys().collect::<Vec<_>>(), [&root]);
        // As the server's next scan does. Wine watches only the folders that are opened.
        ["specs", "specs/a", "target"].iter().for_each(|it| drop(fs::read_dir(root.join(it))));
        let [ignored, spec] = ["target/notes.md", "specs/a/spec.md"].map(|it| root.join(it));
        [&ignored, &spec].iter().for_each(|it| fs::write(it, "").unwrap());
        let reported =
            std::iter::repeat_with(|| changes.recv_timeout(Duration::from_secs(60)).unwrap());
        assert!(reported.flatten().take_while(|it| *it != spec).all(|it| it != ignored));
    }
}
