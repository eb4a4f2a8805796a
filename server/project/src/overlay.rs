//! How a project's files differ in another state: at a commit, or before an edit.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use specls_analysis::{is_document, path};

use crate::git::{CommitId, Difference, Git};
use crate::{Error, SETTINGS_FILE};

/// Paths start at the project's root.
#[derive(Clone, Default)]
pub struct Overlay {
    /// Whether a file or folder is there, where the disk may say otherwise.
    pub(crate) exists: FxHashMap<String, bool>,
    /// Of documents and the settings only.
    pub(crate) contents: BTreeMap<String, Arc<[u8]>>,
}

impl Overlay {
    /// Takes the work tree back to a commit. What git ignores, and other repositories inside this
    /// one, stay as they are.
    pub fn back_to(git: &Git, commit: &CommitId) -> Result<Overlay, Error> {
        let mut files = git.differences(commit)?;
        files.extend(git.new_files(false)?);
        Overlay::read(git, commit, &files, |_| true)
    }

    /// Lays over the work tree what a branch has gained between two commits, but for the settings
    /// and the files for which `is_ours` holds.
    pub fn gains(
        git: &Git,
        (fork, tip): (&CommitId, &CommitId),
        is_ours: impl Fn(&str) -> bool,
    ) -> Result<Overlay, Error> {
        let is_theirs = |it: &str| is_document(it) && !is_ours(&path::relative_to(it, &git.prefix));
        Overlay::read(git, tip, &git.differences_to(tip, Some(fork))?, is_theirs)
    }

    /// Undoes the differences from a commit, in the `wanted` files.
    fn read(
        git: &Git,
        commit: &CommitId,
        differences: &[Difference],
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Overlay, Error> {
        let from_root = |it: &str| path::relative_to(it, &git.prefix);
        let is_wanted =
            |it: &&str| wanted(it) && !it.contains('\n') && !git.top.join(it).join(".git").exists();
        let new = differences.iter().filter(|it| it.was.as_ref() != Some(&it.path));
        let absent: Vec<&str> = new.map(|it| &*it.path).filter(is_wanted).collect();
        let present = differences.iter().filter_map(|it| it.was.as_deref()).filter(is_wanted);
        let mut overlay = Overlay::default();
        let mut folders: Vec<&str> = absent.iter().flat_map(|it| path::ancestors(it)).collect();
        folders.sort_unstable();
        folders.dedup();
        let (read, others): (Vec<&str>, Vec<&str>) =
            present.partition(|it| is_document(it) || path::file_name(it) == SETTINGS_FILE);
        let mut objects = git.objects_at(commit, &[&folders[..], &read].concat())?.into_iter();
        overlay.exists.extend(absent.into_iter().map(|it| (from_root(it), false)));
        for (folder, object) in folders.into_iter().zip(&mut objects) {
            overlay.exists.insert(from_root(folder), object.is_some());
        }
        for (file, object) in read.into_iter().zip(objects) {
            overlay.set(&from_root(file), Some(object.ok_or_else(|| git.lacks_files(commit))?));
        }
        // Only whether these exist matters, so edits to code leave the overlay empty.
        let gone = others.into_iter().filter(|file| !git.top.join(file).exists());
        gone.for_each(|file| overlay.add_name(&from_root(file)));
        Ok(overlay)
    }

    /// Takes just these files back to a commit.
    pub fn restore(&mut self, git: &Git, commit: &CommitId, files: &[&str]) -> Result<(), Error> {
        let from_top: Vec<String> = files.iter().map(|it| path::join(&git.prefix, it)).collect();
        let objects = git.objects_at(commit, &Vec::from_iter(from_top.iter().map(|it| &**it)))?;
        for (file, object) in files.iter().zip(objects) {
            match object {
                Some(_) if !is_document(file) => self.add_name(file),
                object => self.set(file, object),
            }
        }
        Ok(())
    }

    /// Gives a document other content, or with `None` takes a file away.
    pub fn set(&mut self, file: &str, content: Option<Vec<u8>>) {
        match content {
            Some(content) => {
                self.add_name(file);
                self.contents.insert(file.to_owned(), content.into());
            }
            None => _ = self.exists.insert(file.to_owned(), false),
        }
    }

    fn add_name(&mut self, file: &str) {
        self.exists.extend(path::ancestors(file).chain([file]).map(|it| (it.to_owned(), true)));
    }

    /// The same for the project in a folder below the root.
    pub fn seen_from(&self, folder: &str) -> Overlay {
        let moved = |it: &String| path::relative_to(it, folder);
        Overlay {
            exists: self.exists.iter().map(|(it, &is)| (moved(it), is)).collect(),
            contents: self.contents.iter().map(|(it, bytes)| (moved(it), bytes.clone())).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.exists.is_empty()
    }

    /// Whether a file has other content, or is missing.
    pub(crate) fn replaces(&self, file: &str) -> bool {
        self.contents.contains_key(file) || self.exists.get(file) == Some(&false)
    }
}
