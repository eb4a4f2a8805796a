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
