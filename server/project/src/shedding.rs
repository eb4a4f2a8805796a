//! In a very large project, a check keeps the facts of each file, and reads its text again while that
//! is needed.

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;
use specls_analysis::{Document, path};

use crate::{Error, Project, read_text};

/// Up to here, memory is cheaper than the time of a second reading.
const KEPT_BYTES: usize = 12 << 20;

pub(crate) struct Shedding {
    root: PathBuf,
    bytes: AtomicUsize,
    /// Each file with whether it was still the same.
    reloaded: Mutex<Vec<(path::Path, bool)>>,
}

impl Shedding {
    pub fn new(root: PathBuf) -> Self {
        Self { root, bytes: AtomicUsize::new(0), reloaded: Mutex::default() }
    }

    fn reloaded(&self) -> MutexGuard<'_, Vec<(path::Path, bool)>> {
        self.reloaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the text of a document that was just read, once enough text is kept.
    pub fn take_in(self: &Arc<Self>, document: &mut Document) {
        let length = document.text.len();
        if length == 0 || self.bytes.fetch_add(length, Ordering::Relaxed) < KEPT_BYTES {
            return;
        }
        let (own, path, hash) =
            (self.clone(), document.path.clone(), FxBuildHasher.hash_one(&*document.text));
        document.shed_text(move || {
            let text = read_text(&own.root.join(&*path))
                .ok()
                .filter(|it| FxBuildHasher.hash_one(&**it) == hash);
            own.reloaded().push((path.clone(), text.is_some()));
            // Every span still fits, and the answer is refused.
            text.unwrap_or_else(|| " ".repeat(length))
        });
    }
}

impl Project {
    /// To be called after each answer of a project that was [listed](Self::list). It fails if that
    /// answer does not hold, since a file changed under it.
    #[doc(hidden)]
    pub fn shed_texts(&mut self) -> Result<(), Error> {
        for (path, is_same) in std::mem::take(&mut *self.shedding.reloaded()) {
            if !is_same {
                return Err(Error::new(
                    &self.file_of(&path),
                    "it changed while it was being checked; run the command again",
                ));
            }
            self.index.shed_again(&path);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Options;

    #[test]
    fn a_text_that_was_let_go_gives_the_same_findings_or_a_refusal() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("spec.md");
        fs::write(&file, "### REQ-1: Search\n\nAcceptance Criteria:\n- It is fast\n").unwrap();
        let options = Options { include: vec![String::new()], ..Options::default() };
        let [kept, mut shed] = [0, KEPT_BYTES].map(|bytes| {
            let mut project = Project::open(folder.path(), &options).unwrap();
            project.shedding.bytes.store(bytes, Ordering::Relaxed);
            project.list(&AtomicUsize::new(0));
            project
        });
        let found =
            |it: &Project| format!("{:?}", it.findings(it.index.document("spec.md").unwrap()));
        assert!(shed.index.document("spec.md").unwrap().text.is_empty());
        assert!(found(&kept).contains("`fast`"));
        assert_eq!(found(&shed), found(&kept));
        shed.shed_texts().unwrap();

        fs::write(&file, "### REQ-1: Search\n\nAcceptance Criteria:\n- It is slow\n").unwrap();
        found(&shed);
        assert!(shed.shed_texts().unwrap_err().message.contains("changed"));
    }
}
