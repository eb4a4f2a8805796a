use std::path::{Path, PathBuf};

use crate::user::home;

pub const SETTINGS_FILE: &str = "specls.toml";

/// The nearest folder at or above `path` with `specls.toml`, else with `.git`, else `fallback`
/// when it holds `path`, else the path's own folder.
pub fn find_root(path: &Path, fallback: Option<&Path>) -> PathBuf {
    let own = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let with = |marker: &str| own.ancestors().find(|folder| folder.join(marker).exists());
    // Dotfiles kept in git do not make the whole home folder one project.
    let others = with(".git").into_iter().chain(fallback.filter(|folder| own.starts_with(folder)));
    with(SETTINGS_FILE).or(others.into_iter().find(|it| !is_too_wide(it))).unwrap_or(own).to_owned()
}

/// The home folder or one above it. Only its own files and skills are read.
pub fn is_too_wide(folder: &Path) -> bool {
    let holds_home = home().is_some_and(|home| home.starts_with(folder));
    (holds_home || folder.parent().is_none()) && !folder.join(SETTINGS_FILE).exists()
}
