//! Finds and reads a project's source files, for the features that need the ids in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use specls_analysis::Config;
use specls_analysis::trace::{Prefixes, SourceFile, is_source};

use crate::disk::read_bytes;
use crate::scan::Stamp;
use crate::{Error, Project, SETTINGS_FILE, is_too_wide, read_text, slashed};

/// Other people's code, and data for tests, whether ignored or not.
const SKIPPED: [&str; 7] = [
    "node_modules",
    "site-packages",
    "vendor",
    "third_party",
    "fixtures",
    "__fixtures__",
    "testdata",
];

/// All that reading needs, so that it can run on another thread.
pub struct SourceReader {
    root: PathBuf,
    config: Arc<Config>,
    prefixes: Prefixes,
}

#[derive(Default)]
pub struct Sources {
    /// Those that cite an id, sorted by path.
    pub files: Vec<Arc<SourceFile>>,
    pub unreadable: Vec<Error>,
    prefixes: Prefixes,
    stamps: FxHashMap<String, Stamp>,
}

type Read = Result<Option<Arc<SourceFile>>, Error>;

impl SourceReader {
    pub fn new(project: &Project) -> Self {
        let index = project.index();
        Self {
            root: project.root().to_owned(),
            config: index.config().clone(),
            prefixes: Prefixes::of(index),
        }
    }

    /// Files that have not changed since `known` are taken from there.
    pub fn read(self, known: &Sources) -> Sources {
        let mut sources = Sources::default();
        let paths =
            if self.prefixes.is_empty() { Vec::new() } else { self.paths(&mut sources.unreadable) };
        let read: Vec<_> = paths.par_iter().map(|path| self.file(path, known)).collect();
        for (path, (stamp, file)) in paths.into_iter().zip(read) {
            match file {
                Ok(file) => {
                    sources.files.extend(file);
                    sources.stamps.insert(path, stamp);
                }
                Err(error) => sources.unreadable.push(error),
            }
        }
        Sources { prefixes: self.prefixes, ..sources }
    }

    /// Sorted. Hidden and ignored files, symlinks and nested projects are left out.
    fn paths(&self, unreadable: &mut Vec<Error>) -> Vec<String> {
        let (root, config) = (self.root.clone(), self.config.clone());
        let is_wanted = move |entry: &DirEntry| {
            let is_foreign = || {
                SKIPPED.iter().any(|it| entry.file_name() == *it)
                    || entry.path().join(SETTINGS_FILE).exists()
            };
            let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
            !(config.excludes(&from_root(entry, &root)) || is_folder && is_foreign())
        };
        let mut walk = WalkBuilder::new(&self.root);
        walk.ignore(false)
            .git_global(false)
            .require_git(false)
            .parents(!self.root.join(".git").exists());
        walk.max_depth(is_too_wide(&self.root).then_some(1)).filter_entry(is_wanted);
        let mut paths = Vec::new();
        for entry in walk.build() {
            match entry {
                Ok(it) if it.file_type().is_some_and(|it| it.is_file()) => {
                    paths.extend(Some(from_root(&it, &self.root)).filter(|it| is_source(it)));
                }
                Err(error) if error.is_io() => {
                    unreadable.push(Error::new(&self.root, error.to_string()))
                }
                _ => {}
            }
        }
        paths.sort();
        paths
    }

    fn file(&self, path: &str, known: &Sources) -> (Stamp, Read) {
        let file = self.root.join(path);
        let stamp = file.metadata().ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
        if known.stamps.get(path) == Some(&stamp) && known.prefixes == self.prefixes {
            let at = known.files.binary_search_by(|it| (*it.path).cmp(path));
            return (stamp, Ok(at.ok().map(|at| known.files[at].clone())));
        }
        let parse = |text| {
            std::panic::catch_unwind(|| {
                SourceFile::read(path.into(), text, &self.prefixes).map(Arc::new)
            })
            .map_err(|_| Error::new(&file, "specls failed on it, which is a bug in specls"))
        };
        // A string in source may hold a zero byte, which no document does.
        let with_zeros = |error| String::from_utf8(read_bytes(&file)?).map_err(|_| error);
        (stamp, read_text(&file).or_else(with_zeros).and_then(parse))
    }
}

impl Sources {
    /// Whether both hold the same readings of the same files.
    pub fn is_same_as(&self, other: &Sources) -> bool {
        self.files.iter().map(Arc::as_ptr).eq(other.files.iter().map(Arc::as_ptr))
    }
}

fn from_root(entry: &DirEntry, root: &Path) -> String {
    slashed(entry.path().strip_prefix(root).unwrap_or(entry.path()))
}
