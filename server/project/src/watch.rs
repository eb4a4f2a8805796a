//! Notices changes on disk, for editors that report none, within a bounded number of watches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::{SETTINGS_FILE, slashed};

/// Half of the smallest default limit on Linux, which all of a user's programs share.
const MAX_WATCHES: usize = 4_096;

pub struct Watcher {
    inner: Option<RecommendedWatcher>,
    watched: HashSet<PathBuf>,
    limit: usize,
    is_complete: bool,
}

impl Watcher {
    /// `changed` is called on another thread, with the files that are known to have changed.
    /// `SPECLS_MAX_WATCHES` replaces the bound.
    pub fn new(changed: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => changed(Vec::new()),
            Ok(event) if matters(&event) => changed(event.paths),
            Ok(_) => {}
            Err(error) => tracing::warn!("watching files failed: {error}"),
        });
        let limit = std::env::var("SPECLS_MAX_WATCHES").ok().and_then(|it| it.parse().ok());
        let inner =
            inner.inspect_err(|error| tracing::warn!("files cannot be watched: {error}")).ok();
        Self {
            inner,
            watched: HashSet::new(),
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
        self.is_complete = folders.len() <= self.limit && self.inner.is_some();
        folders.truncate(self.limit);
        let Some(inner) = &mut self.inner else { return Vec::new() };
        let wanted: HashSet<&PathBuf> = folders.iter().collect();
        for gone in self.watched.extract_if(|folder| !wanted.contains(folder)) {
            // The watch of a deleted folder has ended by itself.
            let _ = inner.unwatch(&gone);
        }
        let mut new = Vec::new();
        for folder in folders {
            if self.watched.contains(&folder) {
                continue;
            }
            match inner.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => new.push(folder),
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    self.is_complete = false;
                    break;
                }
                Err(_) => {}
            }
        }
        self.watched.extend(new.iter().cloned());
        new
    }

    /// A folder that was deleted or moved needs a new watch, even under its old name.
    pub fn forget(&mut self, path: &Path) {
        if let Some(inner) = self.inner.as_mut().filter(|_| self.watched.contains(path)) {
            self.watched
                .extract_if(|folder| folder.starts_with(path))
                .for_each(|it| drop(inner.unwatch(&it)));
        }
    }

    /// Whether every folder is watched. If not, changes are seen only by scanning again.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

/// Any file may be a link's target, but only the content of a few is read.
fn matters(event: &Event) -> bool {
    let is_read = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        specls_analysis::is_document(&slashed(file))
            || name == SETTINGS_FILE
            || name == ".gitignore"
            || name.contains("baseline")
            || name.ends_with(".jsonl")
    };
    // Editors come and go with swap and backup files.
    let is_scratch = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(['~', '#'])
            || [".swp", ".swx", ".tmp", ".lock", ".log"].iter().any(|end| name.ends_with(end))
    };
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_) | ModifyKind::Any) => {
            event.paths.iter().any(is_read)
        }
        _ => !event.paths.iter().all(is_scratch),
    }
}
