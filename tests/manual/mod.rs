//! The manual is true: its commands run, its links lead somewhere, and its generated pages are
//! current. `SPECLS_BLESS=1 cargo test manual` rewrites those pages and the commands' output.

#[cfg(unix)]
mod commands;
mod generated;
mod links;

use std::fs;

use crate::support::repository;

/// Each page's path from the repository's root, with its text.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(repository().join("docs")).unwrap().map(|it| it.unwrap().file_name());
    let docs =
        names.map(|name| format!("docs/{}", name.display())).filter(|it| it.ends_with(".md"));
    let paths = docs.chain(["README.md".to_owned(), "CONTRIBUTING.md".to_owned()]);
    paths.map(|path| (path.clone(), read(&path))).collect()
}

/// Nothing for a missing file. A checkout on Windows may have other line ends.
fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_default().replace("\r\n", "\n")
}

/// Fails unless the file has this text, or gives it the text when asked to.
#[track_caller]
fn expect_file(path: &str, wanted: &str) {
    let found = read(path);
    if found == wanted {
        return;
    }
    if std::env::var_os("SPECLS_BLESS").is_some() {
        // Renamed into place, since other tests are reading the pages.
        let new = repository().join(format!("{path}.new"));
        fs::write(&new, wanted).unwrap();
        return fs::rename(new, repository().join(path)).unwrap();
    }
    let diff = similar::TextDiff::from_lines(found.as_str(), wanted);
    panic!(
        "{path} is stale; `SPECLS_BLESS=1 cargo test manual` rewrites it:\n{}",
        diff.unified_diff()
    );
}
