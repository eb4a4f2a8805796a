//! From paths on the command line to loaded projects, and back to paths for people.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use specls_analysis::{Document, path};
use specls_project::{
    Error, Options, Project, SETTINGS_FILE, Scan, canonical, find_root, is_too_wide, slashed,
};

use crate::failure::Failure;
use crate::output;

/// Paths, by the root that they start at.
pub type Wanted = BTreeMap<PathBuf, Vec<String>>;

/// A whole project, and the part of it that was asked about.
pub struct Selection {
    pub project: Project,
    /// Files and folders, from the root.
    pub paths: Vec<String>,
    here: String,
}

impl Selection {
    pub fn holds(&self, file: &str) -> bool {
        !path::is_outside(file)
            && self.paths.iter().any(|it| it == file || path::is_under(file, it))
    }

    pub fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        let index = self.project.index();
        let at =
            |path: &String| index.document(path).into_iter().chain(index.documents_under(path));
        let mut all: Vec<_> =
            self.paths.iter().flat_map(at).filter(|it| !path::is_outside(&it.path)).collect();
        all.sort_by_key(|it| &it.path);
        all.dedup_by_key(|it| &it.path);
        all.into_iter()
    }

    /// A path of the project, from the current folder.
    pub fn show(&self, file: &str) -> String {
        match path::relative_to(&slashed(&self.project.file_of(file)), &self.here) {
            _ if path::is_absolute(file) => file.to_owned(),
            shown if shown.is_empty() => ".".to_owned(),
            shown => shown,
        }
    }

    /// Reads what has changed since the project was loaded.
    pub fn rescan(&mut self, touched: Vec<PathBuf>) {
        let mut scan = self.project.scanner(touched).scan(&AtomicUsize::new(0));
        self.project.apply(&mut scan, |_| false);
    }
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    std::env::current_dir()
        .and_then(|it| canonical(&it))
        .map_err(|error| Error::io(Path::new("."), &error).into())
}

/// A path that exists, made absolute.
pub fn existing(typed: &Path) -> Result<PathBuf, Failure> {
    canonical(typed).map_err(|error| {
        Failure::parameter(
            Error::io(typed, &error).to_string(),
            "check the path, and the folder that you are in",
        )
    })
}

/// A path that need not exist, with symlinks followed; before it, as much of it as does exist.
pub fn locate(file: &Path) -> (PathBuf, PathBuf) {
    let real = |known: &Path| Some((existing(known).ok()?, file.strip_prefix(known).ok()?));
    let (known, rest) = file.ancestors().find_map(real).unwrap_or((PathBuf::new(), file));
    (known.clone(), known.components().chain(rest.components()).collect())
}

/// Makes `folder` the current one, from which paths are read and shown.
pub fn enter(folder: &Path) -> Result<(), Failure> {
    std::env::set_current_dir(existing(folder)?).map_err(|error| Error::io(folder, &error).into())
}

/// The projects that hold `paths`, with those nested below them; for no paths, the current folder.
pub fn open(paths: &[PathBuf]) -> Result<Vec<Selection>, Failure> {
    open_from(paths, &current_folder()?)
}

/// The same, with `fallback` as the root of a project that has no marker.
pub fn open_from(paths: &[PathBuf], fallback: &Path) -> Result<Vec<Selection>, Failure> {
    select(by_root(paths, fallback)?, load)
}

/// The same for paths from a known root. Its project comes first.
pub fn open_root(root: &Path, paths: Vec<String>) -> Result<Vec<Selection>, Failure> {
    select([(root.to_owned(), paths)].into(), load)
}

/// The project that holds one path.
pub fn open_one(path: &Path) -> Result<Selection, Failure> {
    Ok(open(&[path.to_owned()])?.swap_remove(0))
}

/// Each path from the root of its project.
pub fn by_root(paths: &[PathBuf], fallback: &Path) -> Result<Wanted, Failure> {
    let mut wanted = Wanted::new();
    for typed in
        paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new(".")))
    {
        let mut file = existing(typed)?;
        if file.ends_with(SETTINGS_FILE) {
            file.pop();
        }
        if !file.is_dir() && !specls_analysis::is_document(&slashed(&file)) {
            return Err(Failure::parameter(
                format!("{}: it is neither Markdown nor YAML", typed.display()),
                "name a .md file, a .yaml file or a folder",
            ));
        }
        let root = find_root(&file, Some(fallback));
        wanted
            .entry(root.clone())
            .or_default()
            .push(file.strip_prefix(&root).map(slashed).unwrap_or_default());
    }
    Ok(wanted)
}

/// Reads a project from the disk. `paths` count even if they are ignored.
pub fn load(root: &Path, paths: &[String]) -> Result<(Project, Scan), Failure> {
    let mut project =
        Project::open(root, &Options { include: paths.to_vec(), ..Options::default() })?;
    let mut scan =
        output::progress::during("Reading", |count| project.scanner(Vec::new()).scan(count));
    project.apply(&mut scan, |_| false);
    Ok((project, scan))
}

/// The wanted projects and those nested below their paths, each as `load` gives it.
pub fn select(
    mut wanted: Wanted,
    mut load: impl FnMut(&Path, &[String]) -> Result<(Project, Scan), Failure>,
) -> Result<Vec<Selection>, Failure> {
    let here = current_folder()?;
    let mut selections = Vec::new();
    while let Some((root, paths)) = wanted.pop_first() {
        let (project, scan) = load(&root, &paths)?;
        if is_too_wide(&root) && paths.contains(&String::new()) {
            output::say(
                "warning",
                "this is your home folder or above it, so its subfolders are not read; name the project's folder",
            );
        }
        if scan.is_cut_short {
            return Err(Failure::context(
                format!("{} holds more than 2,000,000 files and folders", root.display()),
                "name a smaller folder, or `exclude` some in specls.toml",
            ));
        }
        let selection = Selection { project, paths, here: slashed(&here) };
        for nested in scan
            .nested
            .into_iter()
            .filter(|it| selection.project.path_of(it).is_some_and(|it| selection.holds(&it)))
        {
            wanted.entry(nested).or_default().push(String::new());
        }
        selections.push(selection);
    }
    Ok(selections)
}
