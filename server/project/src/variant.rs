//! A project under an [`Overlay`], and the findings that the real one has beyond it.
//!
//! It shares the documents that do not differ, and writes nothing.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use rayon::prelude::*;
use serde_json::Map;
use specls_analysis::baseline::{self, Checked};
use specls_analysis::index::{Affects, Departure};
use specls_analysis::{Disk, Document, Index, is_worth_reading, path};

use crate::decode::decode;
use crate::overlay::Overlay;
use crate::project::guarded_findings;
use crate::scan::from_bytes;
use crate::{Project, SETTINGS_FILE, settings};

pub struct Variant<'a> {
    project: &'a Project,
    index: Index,
    /// The documents that differ, or that only one of the two has.
    differing: BTreeSet<path::Path>,
    /// The others whose findings may differ; `None` for all of them.
    affected: Option<BTreeSet<path::Path>>,
}

struct OverlaidDisk {
    overlay: Arc<Overlay>,
    under: Arc<dyn Disk>,
}

impl<'a> Variant<'a> {
    pub fn new(project: &'a Project, overlay: Overlay) -> Self {
        let (resettled, overlay) = (under_other_settings(project, &overlay), Arc::new(overlay));
        let real = resettled.as_ref().unwrap_or(project).index();
        let disk = OverlaidDisk { overlay: overlay.clone(), under: real.disk().clone() };
        // The name that the overlay knows a document by, if it replaces it.
        let replaced = |it: &'_ Document| -> Option<path::Path> {
            [Some(&it.path), it.alias_of.as_ref()]
                .into_iter()
                .flatten()
                .find(|name| overlay.replaces(name))
                .cloned()
        };
        // Each has to be read before it can be replaced.
        overlay.contents.keys().for_each(|it| _ = real.document(it));
        let (mut differing, mut wanted) = (BTreeSet::new(), Vec::new());
        let index = real.copy(Arc::new(disk), |document| {
            let Some(name) = replaced(document) else { return true };
            differing.insert(document.path.clone());
            wanted.push((document.path.clone(), name.clone(), document.alias_of.clone()));
            overlay.contents.contains_key(&*name)
        });
        let has_same_files = overlay.exists.iter().all(|(it, &is)| real.exists(it) == is);
        let affected = (has_same_files && resettled.is_none()).then(BTreeSet::new);
        let mut variant = Variant { project, index, differing, affected };
        let gone = overlay.contents.keys().filter(|it| would_be_read(project, real, it));
        wanted.extend(gone.map(|it| (it.as_str().into(), it.as_str().into(), None)));

        let read = |(path, name, alias_of): (path::Path, path::Path, _)| {
            let bytes = overlay.contents.get(&*name)?;
            let mut document = match is_worth_reading(&path) {
                true => from_bytes(path, Ok(bytes.to_vec()), real.config()),
                false => Document::unread(path),
            };
            document.alias_of = alias_of;
            Some(document)
        };
        for document in wanted.into_par_iter().filter_map(read).collect::<Vec<_>>() {
            variant.differing.insert(document.path.clone());
            match (variant.index.insert(document), &mut variant.affected) {
                (Affects::These(more), Some(affected)) => affected.extend(more),
                _ => variant.affected = None,
            }
        }
        variant
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn differing(&self) -> &BTreeSet<path::Path> {
        &self.differing
    }

    /// Whether a document has other text here, or is in only one of the two.
    pub fn differs(&self, path: &str) -> bool {
        self.differing.contains(path)
    }

    /// The findings of the `wanted` documents that the project has, and that neither this variant
    /// nor the baseline does.
    pub fn new_findings(&self, wanted: impl Fn(&str) -> bool) -> Checked<'a> {
        self.beyond(self.project.index(), &self.index, wanted)
    }

    /// The other way round: those that only this variant has.
    pub fn own_findings(&self) -> Checked<'_> {
        self.beyond(&self.index, self.project.index(), |_| true)
    }

    fn beyond<'i>(
        &self,
        one: &'i Index,
        other: &Index,
        wanted: impl Fn(&str) -> bool,
    ) -> Checked<'i> {
        // A fault that has left one file may be the one that has come to another.
        let is_relevant = |it: &&Arc<Document>| self.differs(&it.path) || wanted(&it.path);
        let found = match &self.affected {
            Some(affected) => check(
                one,
                affected
                    .union(&self.differing)
                    .filter_map(|it| one.document(it))
                    .filter(is_relevant),
            ),
            None => check(one, one.documents().filter(is_relevant)),
        };
        if !found.iter().any(|(it, _)| wanted(&it.path)) {
            return Vec::new();
        }
        let paths = BTreeSet::from_iter(found.iter().map(|it| &it.0.path).chain(&self.differing));
        let known = check(other, paths.into_iter().filter_map(|path| other.document(path)));
        let mut new =
            baseline::new_findings((other, &known), (one, found), self.project.baseline.as_ref());
        new.retain(|(it, _)| wanted(&it.path));
        new
    }
}

/// Those of the documents that have findings.
fn check<'i>(index: &Index, documents: impl Iterator<Item = &'i Arc<Document>>) -> Checked<'i> {
    let all = Vec::from_iter(documents).into_par_iter().map(|it| (it, guarded_findings(index, it)));
    all.filter(|(_, findings)| !findings.is_empty()).collect()
}

/// The project read again, if the overlay has other settings and they are sound.
fn under_other_settings(project: &Project, overlay: &Overlay) -> Option<Project> {
    if !overlay.replaces(SETTINGS_FILE) {
        return None;
    }
    let bytes = overlay.contents.get(SETTINGS_FILE).map(|it| it.to_vec()).unwrap_or_default();
    let config = settings::parse(SETTINGS_FILE.as_ref(), &decode(bytes).ok()?.0, &Map::new()).ok();
    let config = config.filter(|it| it != &**project.index().config())?;
    let mut other = Project::with_config(project.root(), config);
    let mut scan = other.scanner(Vec::new()).scan(&AtomicUsize::new(0));
    other.apply(&mut scan, |_| false);
    Some(other)
}

/// Whether a scan would take in a file that is not on the disk.
fn would_be_read(project: &Project, index: &Index, file: &str) -> bool {
    let (config, is_skill) = (index.config(), path::is_skill_file(file));
    let is_in_reach = if path::is_outside(file) {
        let mut folders = config.settings.skill_folders.iter();
        is_skill && folders.any(|it| path::is_under(file, &path::join("", it)))
    } else {
        let is_project = |it: &str| project.file_of(it).join(SETTINGS_FILE).exists();
        (is_skill || !config.excludes(file))
            && !path::ancestors(file).any(|it| !it.is_empty() && is_project(it))
    };
    is_in_reach && specls_analysis::is_document(file) && !index.exists(file)
}

impl Disk for OverlaidDisk {
    fn exists(&self, path: &str) -> bool {
        let known = self.overlay.exists.get(path.trim_end_matches('/'));
        known.copied().unwrap_or_else(|| self.under.exists(path))
    }

    fn is_symlink(&self, path: &str) -> bool {
        self.under.is_symlink(path)
    }

    fn read(&self, path: &str) -> Option<String> {
        if !self.overlay.replaces(path) {
            return self.under.read(path);
        }
        Some(decode(self.overlay.contents.get(path)?.to_vec()).ok()?.0)
    }

    fn home(&self) -> Option<&str> {
        self.under.home()
    }

    fn departures(&self) -> Vec<Departure> {
        // What has gone only since then was still there.
        let mut all = self.under.departures();
        all.retain(|it| self.overlay.exists.get(&it.from) != Some(&true));
        all
    }

    fn has_bom(&self, path: &str) -> bool {
        match self.overlay.contents.get(path) {
            Some(bytes) => bytes.starts_with("\u{feff}".as_bytes()),
            None => self.under.has_bom(path),
        }
    }
}
