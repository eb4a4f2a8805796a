//! Visits the files of a project, in parallel.
//!
//! The `ignore` crate's matcher is used, but not its walker: that never shows what it ignores,
//! and skill folders count even then.

use std::borrow::Cow;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;
use specls_analysis::index::AGENT_FOLDERS;
use specls_analysis::{Config, path};

use crate::{Error, SETTINGS_FILE, read_text, slashed};

/// A walk stops after this many files and folders, and at this depth.
pub const MAX_ENTRIES: usize = 2_000_000;
const MAX_DEPTH: usize = 64;
/// The same below a symlink or outside the project, where only skills are of interest.
const MAX_FOREIGN_DEPTH: usize = 5;
const MAX_FOREIGN_ENTRIES: usize = 100_000;
/// Other people's files and other checkouts, whether ignored or not.
pub const SKIPPED: [&str; 7] =
    [".git", "node_modules", ".venv", "site-packages", "__pycache__", ".worktrees", ".tox"];

pub enum Found {
    File {
        file: PathBuf,
        path: String,
        alias_of: Option<String>,
    },
    Folder(PathBuf),
    /// A folder with a `specls.toml` of its own.
    Project(PathBuf),
    /// A folder that cannot be listed or lies too deep, or a name that is not UTF-8.
    Unreadable {
        path: String,
        cause: String,
    },
}

pub struct Walker<'a> {
    pub root: &'a Path,
    pub config: &'a Config,
    /// Paths that count even when they are ignored.
    pub include: &'a [String],
    pub entries: AtomicUsize,
    pub foreign_entries: AtomicUsize,
    pub visit: &'a (dyn Fn(Found) + Sync),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// All that is not ignored.
    Project,
    /// Only the files here, and agents' folders: the root is the user's home.
    Shallow,
    /// Only the skills and commands of an ignored agent's folder.
    Agent,
    /// Only the way to an included path.
    Passing,
    /// Below a symlink, or outside the project.
    Foreign,
}

#[derive(Clone, Copy)]
struct Folder<'a> {
    file: &'a Path,
    path: &'a str,
    mode: Mode,
    depth_left: usize,
    ignores: Option<&'a Ignores<'a>>,
    /// Where this folder really is, when a symlink within the project led here.
    alias_of: Option<&'a str>,
    /// The real folders of the symlinks that led here.
    left: &'a [PathBuf],
}

/// The `.gitignore` files from a folder up.
struct Ignores<'a> {
    own: Gitignore,
    above: Option<&'a Ignores<'a>>,
}

impl<'a> Ignores<'a> {
    fn read(folder: &Path, names: &[&str], above: Option<&'a Ignores<'a>>) -> Option<Self> {
        let mut builder = GitignoreBuilder::new(folder);
        for text in names.iter().filter_map(|name| read_text(&folder.join(name)).ok()) {
            // git skips a bad pattern too.
            specls_syntax::lines(&text).for_each(|line| drop(builder.add_line(None, line)));
        }
        Some(Ignores { own: builder.build().ok()?, above })
    }

    fn ignore(&self, file: &Path, is_folder: bool) -> bool {
        let mut matches = std::iter::successors(Some(self), |it| it.above)
            .map(|it| it.own.matched(file, is_folder));
        matches.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }
}

impl Walker<'_> {
    pub fn walk(&self, file: &Path, path: &str, mode: Mode) {
        let depth_left = if mode == Mode::Foreign { MAX_FOREIGN_DEPTH } else { MAX_DEPTH };
        let repository =
            file.ancestors().find(|it| it.join(".git").exists()).filter(|_| mode == Mode::Project);
        let names: &[&str] = if repository == Some(file) {
            &[".git/info/exclude"]
        } else {
            &[".git/info/exclude", ".gitignore"]
        };
        let ignores = repository.and_then(|repository| Ignores::read(repository, names, None));
        self.folder(Folder {
            file,
            path,
            mode,
            depth_left,
            ignores: ignores.as_ref(),
            alias_of: None,
            left: &[],
        })
    }

    fn folder(&self, folder: Folder<'_>) {
        let entries: Vec<DirEntry> = match fs::read_dir(folder.file) {
            Ok(entries) => entries.flatten().collect(),
            Err(error)
                if folder.mode == Mode::Project && error.kind() != std::io::ErrorKind::NotFound =>
            {
                let cause = format!(
                    "it is a folder that cannot be listed ({})",
                    Error::io(folder.file, &error).message
                );
                return (self.visit)(Found::Unreadable { path: folder.path.to_owned(), cause });
            }
            Err(_) => return,
        };
        let (count, limit) = if folder.mode == Mode::Foreign {
            (&self.foreign_entries, MAX_FOREIGN_ENTRIES)
        } else {
            (&self.entries, MAX_ENTRIES)
        };
        let before = count.fetch_add(entries.len(), Ordering::Relaxed);
        if before > limit {
            return;
        } else if before + entries.len() > limit && folder.mode == Mode::Foreign {
            tracing::warn!(
                "skill folders that are ignored, symlinked or outside the project hold more than 100,000 entries; skills after `{}` are not found",
                folder.path.escape_debug()
            );
        }
        let has = |name: &str| entries.iter().any(|entry| entry.file_name() == name);
        if folder.mode == Mode::Project && folder.file != self.root && has(SETTINGS_FILE) {
            return (self.visit)(Found::Project(folder.file.to_owned()));
        }
        let own = (folder.mode == Mode::Project && has(".gitignore"))
            .then(|| Ignores::read(folder.file, &[".gitignore"], folder.ignores))
            .flatten();
        let folder = Folder { ignores: own.as_ref().or(folder.ignores), ..folder };
        entries.par_iter().for_each(|entry| self.entry(folder, entry));
        // Two names of one folder would share a watch, and ending either would end both.
        let real = folder.alias_of.map_or_else(|| folder.file.to_owned(), |it| self.root.join(it));
        (self.visit)(Found::Folder(real));
    }

    fn entry(&self, folder: Folder<'_>, entry: &DirEntry) {
        let (os_name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { return };
        let name = os_name.to_string_lossy();
        let child = |parent: &str| {
            if parent.is_empty() { name.to_string() } else { format!("{parent}/{name}") }
        };
        let path = child(folder.path);
        if !kind.is_dir() && !kind.is_symlink() && !specls_analysis::is_document(&path)
            || SKIPPED.contains(&&*name)
        {
            return;
        }
        let file = entry.path();
        let is_folder = kind.is_dir() || kind.is_symlink() && file.is_dir();
        let Some(mut mode) = self.mode_of(folder, &file, &path, is_folder) else {
            return;
        };
        let mut alias_of = folder.alias_of.map(child);
        let mut left = Cow::Borrowed(folder.left);
        if kind.is_symlink() {
            let (Ok(target), Ok(root)) = (fs::canonicalize(&file), fs::canonicalize(self.root))
            else {
                return;
            };
            left.to_mut().extend(fs::canonicalize(folder.file));
            let is_loop = left.iter().any(|it| it.starts_with(&target));
            // Any other link is a second name for a file that is read anyway, or leads astray.
            if is_loop
                || !holds_skills(&path)
                    && !AGENT_FOLDERS.contains(&&*name)
                    && folder.mode != Mode::Foreign
            {
                return;
            }
            alias_of = Some(target.strip_prefix(root).map_or_else(|_| slashed(&target), slashed));
            mode = if AGENT_FOLDERS.contains(&&*name) { Mode::Agent } else { Mode::Foreign };
        }
        if is_folder {
            let depth_left = if mode == Mode::Foreign {
                folder.depth_left.min(MAX_FOREIGN_DEPTH)
            } else {
                folder.depth_left
            };
            let Some(depth_left) = depth_left.checked_sub(1) else {
                let cause = format!("it lies more than {MAX_DEPTH} folders deep");
                let found = (mode == Mode::Project).then_some(Found::Unreadable { path, cause });
                return found.into_iter().for_each(self.visit);
            };
            return self.folder(Folder {
                file: &file,
                path: &path,
                mode,
                depth_left,
                ignores: folder.ignores,
                alias_of: alias_of.as_deref(),
                left: &left,
            });
        }
        let found = match file.strip_prefix(self.root).unwrap_or(&file).to_str() {
            _ if !specls_analysis::is_document(&path) => return,
            Some(_) => Found::File { file, path, alias_of },
            None => Found::Unreadable { path, cause: "its name is not UTF-8".to_owned() },
        };
        (self.visit)(found);
    }

    /// How to go on at an entry, if at all.
    fn mode_of(
        &self,
        folder: Folder<'_>,
        file: &Path,
        path: &str,
        is_folder: bool,
    ) -> Option<Mode> {
        let name = path::file_name(path);
        if folder.mode == Mode::Foreign {
            return Some(Mode::Foreign);
        }
        if self.config.excludes(path) && !holds_skills(path) && !AGENT_FOLDERS.contains(&name)
            || name == "worktrees" && path::file_name(folder.path) == ".claude"
        {
            return None;
        }
        let is_ignored = || folder.ignores.is_some_and(|it| it.ignore(file, is_folder));
        match folder.mode {
            Mode::Project if !is_ignored() => Some(Mode::Project),
            Mode::Shallow if !is_folder => Some(Mode::Shallow),
            _ if self.include.iter().any(|it| it == path) => Some(Mode::Project),
            Mode::Agent if AGENT_FOLDERS.contains(&name) => None,
            _ if is_folder && AGENT_FOLDERS.contains(&name) => Some(Mode::Agent),
            Mode::Agent if matches!(name, "skills" | "commands") => Some(Mode::Foreign),
            Mode::Project
                if name == "skills"
                    || holds_skills(path)
                        && (name == "SKILL.md"
                            || file.join("SKILL.md").exists()
                            || in_agent_skills(path)) =>
            {
                Some(Mode::Foreign)
            }
            _ if self.include.iter().any(|it| path::is_under(it, path)) => Some(Mode::Passing),
            _ => None,
        }
    }
}

pub fn holds_skills(path: &str) -> bool {
    path.split('/').any(|part| matches!(part, "skills" | "commands"))
}

fn in_agent_skills(path: &str) -> bool {
    path::ancestors(path).any(|it| {
        path::file_name(it) == "skills"
            && AGENT_FOLDERS.contains(&path::file_name(path::parent(it)))
    })
}
