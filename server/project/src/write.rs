//! Safe writes: atomic, inside the project, and with every other byte as it was.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use specls_analysis::{Document, Edit};

use crate::decode::decode;
use crate::disk::{is_inside, read_bytes};
use crate::{Error, Project};

/// An edit of one file that is known to be possible.
pub struct Change {
    file: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Change {
    /// Refuses a file that is no longer what `document` was read from.
    pub fn prepare(
        project: &Project,
        document: &Document,
        mut edits: Vec<Edit>,
    ) -> Result<Change, Error> {
        let file = project.file_of(&document.path);
        let refuse = |why: &str| Error::new(&file, format!("{why}; it was not changed"));
        if !is_inside(&file, project.root()) {
            return Err(refuse("it lies outside the project, or is gone"));
        }
        if fs::metadata(&file).is_ok_and(|it| it.permissions().readonly()) {
            return Err(refuse("it is read-only"));
        }
        let old = read_bytes(&file)?;
        let (text, format) = decode(old.clone()).map_err(refuse)?;
        if text != *document.text {
            return Err(refuse("it changed while specls was running"));
        }
        if format.encode(&text).as_ref() != Some(&old) {
            return Err(refuse(&format!(
                "it has bytes that are not {}, and they would be lost",
                format.name()
            )));
        }
        // A tag is known by its words, so an older encoding can do without the emoji.
        for edit in edits.iter_mut().filter(|edit| format.encode(&edit.text).is_none()) {
            edit.text = edit.text.replace("✅ ", "");
        }
        let new = format.encode(&Edit::apply(&text, edits));
        let new = new.ok_or_else(|| {
            refuse(&format!("the new text cannot be written in {}", format.name()))
        })?;
        Ok(Change { file, old, new })
    }

    pub fn commit(self) -> Result<(), Error> {
        replace(&self.file, &self.new, Some(&self.old))
    }
}

/// Writes a whole file, which need not exist yet.
pub fn write_file(file: &Path, text: &str) -> Result<(), Error> {
    replace(file, text.as_bytes(), None)
}

/// Writes beside the target and renames, so that a reader sees the old file or the new.
fn replace(file: &Path, bytes: &[u8], expected: Option<&[u8]>) -> Result<(), Error> {
    let fault = |error: std::io::Error| Error::io(file, &error);
    // A symlink stays one; its target is replaced.
    let target = fs::canonicalize(file).or_else(|_| std::path::absolute(file)).map_err(fault)?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|it| !it.is_file()) {
        return Err(Error::new(file, "it is not a regular file"));
    }
    let folder = target
        .parent()
        .filter(|it| it.is_dir())
        .ok_or_else(|| Error::new(file, "its folder does not exist"))?;
    let mut new = tempfile::Builder::new()
        .prefix(".specls-")
        .make_in(folder, |path| fs::File::create_new(path))
        .map_err(fault)?;
    new.write_all(bytes).map_err(fault)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else's files stay theirs anyway.
            let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions()).map_err(fault)?;
    }
    new.as_file().sync_all().map_err(fault)?;
    if expected.is_some_and(|expected| !read_bytes(&target).is_ok_and(|now| now == expected)) {
        return Err(Error::new(file, "it changed while specls was running; it was not changed"));
    }
    new.persist(&target).map(drop).map_err(|error| fault(error.error))
}

#[cfg(test)]
mod tests {
    use specls_analysis::Config;

    use super::*;

    fn prepare(root: &Path, known: &str) -> Result<Change, Error> {
        let project = Project::with_config(root, Config::default());
        let document = Document::read("a.md".into(), known.into(), &Config::default());
        Change::prepare(&project, &document, vec![Edit::insert(0, "✅ Fixed ")])
    }

    #[test]
    fn keeps_the_encoding_and_does_without_an_emoji_that_it_lacks() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a.md"), b"Geb\xfchr\r\n").unwrap();
        prepare(root.path(), "Gebühr\r\n").unwrap().commit().unwrap();
        assert_eq!(fs::read(root.path().join("a.md")).unwrap(), b"Fixed Geb\xfchr\r\n");
    }

    #[test]
    fn refuses_a_file_that_changed_meanwhile() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("a.md");
        fs::write(&file, "old").unwrap();
        let change = prepare(root.path(), "old").unwrap();
        fs::write(&file, "new").unwrap();
        assert!(change.commit().unwrap_err().message.contains("changed while"));
        assert!(prepare(root.path(), "old").is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn keeps_symlinks_and_permissions_and_stays_in_the_project() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let outer = tempfile::tempdir().unwrap();
        let (root, target) = (outer.path().join("inner"), outer.path().join("real.md"));
        fs::create_dir(&root).unwrap();
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o750)).unwrap();
        symlink(&target, root.join("a.md")).unwrap();
        assert!(prepare(&root, "old").is_err());

        symlink(&target, outer.path().join("a.md")).unwrap();
        prepare(outer.path(), "old").unwrap().commit().unwrap();
        assert!(outer.path().join("a.md").is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "✅ Fixed old");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o750);
    }
}
