//! Reads no more of a project than the answer about a few of its files turns on.

use std::sync::atomic::AtomicUsize;

use rayon::prelude::*;
use specls_analysis::index::Needed;

use crate::{Project, Scan, read_text};

impl Project {
    /// In place of a first scan: lists all files, and reads only those that were included
    /// and those that any answer needs. No answer holds until [`Self::read_needed`] is false after it.
    #[doc(hidden)]
    pub fn list(&mut self, progress: &AtomicUsize) -> Scan {
        let mut scan =
            self.scanner(Vec::new()).scan_for_included(progress, |it| self.shedding.take_in(it));
        self.apply(&mut scan, |_| false);
        self.index.leave_unread(std::mem::take(&mut scan.unopened));
        scan
    }

    /// Reads files that the questions since the last call needed. False if they lacked none.
    #[doc(hidden)]
    pub fn read_needed(&mut self) -> bool {
        let (scanner, config) = (self.scanner(Vec::new()), self.index.config().clone());
        while let Some(needed) = self.index.take_needed() {
            let read = |it: Needed| {
                let file = self.root().join(&**it.path());
                it.counts(&config, || read_text(&file).ok())
                    .then(|| scanner.read(&file, it.path().clone()))
            };
            let documents: Vec<_> = needed.into_par_iter().filter_map(read).collect();
            if !documents.is_empty() {
                self.index.insert_needed(documents);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Options;

    #[test]
    fn a_file_is_read_only_if_the_answer_may_turn_on_it() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("a/b/plan.md", "It builds REQ-1 and REQ-9.\n"),
            ("far/away/other.md", "### FR-1: Moor\n"),
            ("specs/loans/requirements.md", "### REQ-1: Renew\n\n### REQ-2: Hold\n"),
        ];
        for (path, text) in files {
            let file = folder.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let options = Options { include: vec![files[0].0.to_owned()], ..Options::default() };
        let mut project = Project::open(folder.path(), &options).unwrap();
        project.list(&AtomicUsize::new(0));
        let found = |it: &Project| it.findings(it.index.document(files[0].0).unwrap());
        let mut findings = found(&project);
        while project.read_needed() {
            findings = found(&project);
        }
        assert!(matches!(&findings[..], [only] if only.message.contains("REQ-9")), "{findings:?}");
        let read: Vec<&str> = project.index.documents().map(|it| &*it.path).collect();
        assert_eq!(read, [files[0].0, files[2].0]);
    }
}
