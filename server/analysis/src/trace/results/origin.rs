//! Whether a case in a report is of the file that holds a test. Few reports say so outright.

use rustc_hash::FxHashMap;

use super::Case;
use super::lookup::{Names, segments};
use crate::index::Index;
use crate::path;
use crate::trace::{Test, is_source};

/// Where a test stands.
pub struct Origin<'a> {
    file: &'a str,
    /// The classes and modules around it.
    groups: &'a [String],
    /// In Go, the path that imports its package, or without a `go.mod` its folder.
    package: Option<String>,
}

/// The module that each folder's `go.mod` declares, if it has one.
pub struct Packages<'a> {
    index: &'a Index,
    modules: FxHashMap<String, Option<String>>,
}

impl<'a> Packages<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, modules: FxHashMap::default() }
    }

    fn of(&mut self, file: &str) -> String {
        let module_in = |folder: &str| {
            let manifest = self.index.with_text(&path::join(folder, "go.mod"))?;
            let line = manifest.text.lines().find_map(|it| it.trim().strip_prefix("module"))?;
            Some(line.split_whitespace().next()?.trim_matches('"').to_owned())
        };
        let imported = path::ancestors(file).find_map(|folder| {
            let module = self.modules.entry(folder.to_owned()).or_insert_with(|| module_in(folder));
            Some(path::join(module.as_ref()?, path::parent(path::below(file, folder)?)))
        });
        imported.unwrap_or_else(|| path::parent(file).to_owned())
    }
}

impl<'a> Origin<'a> {
    pub fn new(file: &'a str, test: &'a Test, packages: &mut Packages<'_>) -> Self {
        let groups = test.names.split_last().map_or(&[][..], |it| it.1);
        let package = path::has_extension(file, &["go"]).then(|| packages.of(file));
        Self { file, groups, package }
    }

    /// Each case that is surely of it has one of these among its own [`hints`].
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        let place = self.package.as_deref().map_or(path::stem(self.file), path::file_name);
        self.groups.first().map(String::as_str).into_iter().chain([place])
    }

    /// `None` if the report does not tell. A case that was found `by_alias` must show its class.
    pub fn holds(&self, names: &Names<'_>, by_alias: bool) -> Option<bool> {
        let (file, case) = (self.file, names.case);
        if let Some(package) = &self.package {
            let is_told =
                !package.is_empty() && !["", "command-line-arguments"].contains(&&*case.class);
            return is_told.then(|| is_same_end(package, &case.class));
        }
        if let Some(given) = given_file(names) {
            // A runner may have seen what the file was compiled to.
            let is_compiled = path::stem(given) == path::stem(file)
                && path::file_name(given) != path::file_name(file);
            return (!is_compiled).then(|| is_same_end(file, given.trim_start_matches("./")));
        }
        if by_alias {
            let inner = segments(&case.class).rev().take(self.groups.len());
            let is_own = inner.eq(self.groups.iter().rev());
            // The class may have a display name too.
            if !is_own {
                return case.class.contains(['.', '$', '+']).then_some(false);
            }
        }
        self.holds_by_modules(names)
    }

    fn holds_by_modules(&self, names: &Names<'_>) -> Option<bool> {
        let (file, stem) = (self.file, path::stem(self.file));
        let at = names.segments.iter().position(|it| *it == stem);
        if path::has_extension(file, &["py"]) {
            let folders = path::parent(file).rsplit('/');
            return Some(at.is_some_and(|at| {
                names.segments[..at].iter().rev().zip(folders).all(|(a, b)| *a == b || b.is_empty())
            }));
        }
        let is_module =
            path::has_extension(file, &["rs"]) && !["lib", "main", "mod"].contains(&stem);
        if is_module && at.is_none() {
            return Some(false);
        }
        let is_in_folder =
            || path::parent(file).split('/').any(|it| names.segments.first() == Some(&it));
        (names.case.output.contains(file) || at.is_some() && is_in_folder()).then_some(true)
    }
}

/// The words of a case that may be the name of its file, its class or its package.
pub fn hints<'a>(names: &'a Names<'a>) -> impl Iterator<Item = &'a str> {
    let in_output = names.case.output.split(|c: char| c.is_whitespace() || ":()'\"".contains(c));
    let files = in_output.filter(|it| is_source(it)).chain(given_file(names)).map(path::stem);
    names.segments.iter().copied().chain(files).chain([path::file_name(&names.case.class)])
}

/// How deep in a case's file or class a folder of this name stands.
pub fn depth_of(folder: &str, case: &Case) -> Option<usize> {
    let name: Vec<_> = segments(folder).collect();
    let place: Vec<_> = segments(&case.file).chain(segments(&case.class)).collect();
    place.windows(name.len().max(1)).rposition(|it| it == name)
}

fn given_file<'a>(names: &Names<'a>) -> Option<&'a str> {
    let given = [&*names.case.file, &names.case.class];
    given.into_iter().find(|it| it.contains('/') && is_source(it))
}

/// Whether one path is the other, seen from further up.
fn is_same_end(a: &str, b: &str) -> bool {
    a.rsplit('/').zip(b.rsplit('/')).all(|(a, b)| a == b)
}
