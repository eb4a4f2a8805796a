//! A project: the files under one root, overlaid by open buffers, as an index.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value};
use specls_analysis::baseline::Baseline;
use specls_analysis::index::Affects;
use specls_analysis::{Config, Document, Finding, Index, path, rules};

use crate::disk::{RealDisk, is_inside};
use crate::scan::{self, Scan, Scanner, Stamps};
use crate::shedding::Shedding;
use crate::{Error, settings, slashed};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Settings under those of `specls.toml`.
    pub from_editor: Map<String, Value>,
    /// Paths from the root that count even when they are ignored.
    pub include: Vec<String>,
}

pub struct Project {
    root: PathBuf,
    pub(crate) index: Index,
    include: Vec<String>,
    stamps: Arc<Stamps>,
    pub(crate) probes: Arc<crate::watch::probes::Probes>,
    pub(crate) shedding: Arc<Shedding>,
    pub baseline: Option<Baseline>,
}

impl Project {
    /// Reads the settings. The project has no files until a scan is applied.
    pub fn open(root: &Path, options: &Options) -> Result<Project, Error> {
        let project = Project::with_config(root, settings::load(root, &options.from_editor)?);
        Ok(Project { include: options.include.clone(), ..project })
    }

    pub fn with_config(root: &Path, config: Config) -> Project {
        let disk = RealDisk::new(root);
        let probes = disk.probes.clone();
        let index = Index::new(Arc::new(config), Arc::new(disk));
        Project {
            root: root.to_owned(),
            index,
            include: Vec::new(),
            stamps: Arc::default(),
            probes,
            shedding: Arc::new(Shedding::new(root.to_owned())),
            baseline: None,
        }
    }

    /// Reads the baseline that the settings name.
    pub fn load_baseline(&mut self) -> Result<(), Error> {
        self.baseline = None;
        let file = self.index.config().settings.baseline.as_ref().map(|it| self.root.join(it));
        self.baseline = file.as_deref().map(settings::load_baseline).transpose()?;
        Ok(())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The path that the analysis knows a file by, if it is under the root.
    pub fn path_of(&self, file: &Path) -> Option<String> {
        file.strip_prefix(&self.root).ok().map(slashed)
    }

    pub fn file_of(&self, path: &str) -> PathBuf {
        if path::is_absolute(path) {
            return path.into();
        }
        // The root stays a path, since its name need not be UTF-8.
        let mut file = self.root.clone();
        for part in Path::new(path).components() {
            match part {
                Component::ParentDir => _ = file.pop(),
                part => file.push(part),
            }
        }
        file
    }

    /// Whether a write to `path`, which need not exist, would land inside the project.
    pub fn may_write(&self, path: &str) -> bool {
        let file = self.file_of(path);
        let known = file.ancestors().find(|it| it.symlink_metadata().is_ok());
        !path::is_outside(path)
            && known.is_some_and(|it| is_inside(it, &self.root) || !self.root.exists())
    }

    pub fn scanner(&self, touched: Vec<PathBuf>) -> Scanner {
        let (root, config) = (self.root.clone(), self.index.config().clone());
        Scanner { root, config, include: self.include.clone(), known: self.stamps.clone(), touched }
    }

    /// Takes in a scan; the buffers of its changed files are then to be laid over them again. An
    /// open file outlives its deletion, except for a SKILL.md, since agents read the disk.
    pub fn apply(&mut self, scan: &mut Scan, is_open: impl Fn(&str) -> bool) {
        let old = std::mem::replace(&mut self.stamps, Arc::new(std::mem::take(&mut scan.stamps)));
        for path in old.keys().filter(|path| !self.stamps.contains_key(*path)) {
            if !is_open(path) || path::is_skill_file(path) {
                self.index.remove(path);
            }
        }
        while let Some(document) = scan.changed.pop() {
            self.index.insert(document);
            // Or else each document would take its room twice.
            if scan.changed.len().is_multiple_of(4_096) {
                scan.changed.shrink_to_fit();
            }
        }
    }

    /// Overlays a file with the text of its buffer.
    pub fn set_text(&mut self, path: &str, text: Arc<str>) -> Affects {
        let mut document = scan::from_buffer(path.into(), text, self.index.config());
        document.alias_of = match self.index.document(path) {
            Some(old) => old.alias_of.clone(),
            None => self.real_path(path).filter(|real| real != path).map(Into::into),
        };
        self.index.insert(document)
    }

    /// Where in the project a file is, with symlinks followed.
    fn real_path(&self, path: &str) -> Option<String> {
        let file = self.file_of(path).canonicalize().ok()?;
        file.strip_prefix(self.root.canonicalize().ok()?).ok().map(slashed)
    }

    /// Goes back from a buffer to the file on disk.
    pub fn revert(&mut self, path: &str) -> Affects {
        let file = self.file_of(path);
        if !self.stamps.contains_key(path) || !file.exists() {
            self.index.remove(path);
            return Affects::All;
        }
        let mut document = self.scanner(Vec::new()).read(&file, path.into());
        document.alias_of = self.index.document(path).and_then(|old| old.alias_of.clone());
        self.index.insert(document)
    }

    /// All findings of a document. A panic in a rule costs one file.
    pub fn all_findings(&self, document: &Document) -> Vec<Finding> {
        guarded_findings(&self.index, document)
    }

    /// Those that are not in the baseline.
    pub fn findings(&self, document: &Document) -> Vec<Finding> {
        let mut findings = self.all_findings(document);
        if let Some(baseline) = &self.baseline {
            baseline.subtract(document, &mut findings);
        }
        findings
    }
}

pub(crate) fn guarded_findings(index: &Index, document: &Document) -> Vec<Finding> {
    catch_unwind(AssertUnwindSafe(|| rules::check(index, document))).unwrap_or_else(|_| {
        let cause = "specls failed on it, which is a bug in specls";
        rules::check(index, &Document::unreadable(document.path.clone(), cause))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct FailingDisk;

    impl specls_analysis::Disk for FailingDisk {
        fn exists(&self, path: &str) -> bool {
            assert!(!path.contains("trap"), "a bug");
            false
        }
        fn is_symlink(&self, _: &str) -> bool {
            false
        }
        fn read(&self, _: &str) -> Option<String> {
            None
        }
        fn home(&self) -> Option<&str> {
            None
        }
    }

    #[test]
    fn a_panic_in_a_rule_costs_one_file() {
        let index = Index::new(Arc::default(), Arc::new(FailingDisk));
        let mut project =
            Project { index, ..Project::with_config("/none".as_ref(), Config::default()) };
        for (skill, code) in [("trap", "unreadable-file"), ("gone", "unresolved-skill")] {
            let text = format!("## Relevant Skills\n- skills/{skill}/SKILL.md\n");
            project.set_text("a.md", text.into());
            assert_eq!(project.findings(project.index.document("a.md").unwrap())[0].code, code);
        }
    }
}
