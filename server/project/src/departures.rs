//! What git knows of skills, subagents and commands that are gone or renamed.

use std::path::Path;

use specls_analysis::index::Departure;
use specls_analysis::path;
use specls_syntax::lines;

use crate::disk::is_inside;
use crate::git::Git;
use crate::{Error, read_text};

/// How far back git looks.
const MAX_COMMITS: usize = 5_000;
/// Only the names of these files are listed, and no program that the repository names is run.
const LISTING: [&str; 8] = [
    "--name-status",
    "-z",
    "--find-renames",
    "--diff-filter=DR",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--ignore-submodules=all",
];
const FILES: [&str; 3] = ["SKILL.md", "agents/**/*.md", "commands/**/*.md"];

/// The latest first. Without git or a history there are none.
pub fn find(root: &Path) -> Vec<Departure> {
    let is_tracked = root.ancestors().any(|it| it.join(".git").exists());
    let Some(git) = (is_tracked && !has_own_git(root)).then(|| Git::open(root).ok()).flatten()
    else {
        return Vec::new();
    };
    let mut found = uncommitted(&git).unwrap_or_default();
    found.extend(committed(&git).unwrap_or_default());
    let in_project = |it: Departure| {
        let to = it.to.as_deref().and_then(|to| path::below(to, &git.prefix));
        Some(Departure::new(path::below(&it.from, &git.prefix)?, to, it.commit.as_deref()))
    };
    found.into_iter().filter_map(in_project).collect()
}

/// Whether `git` would be a program of the project's, as with `./bin` on the `PATH`. Nobody asked
/// for history here, so that is not run.
fn has_own_git(root: &Path) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let programs = std::env::split_paths(&folders)
        .map(|it| it.join("git").with_extension(std::env::consts::EXE_EXTENSION));
    programs
        .into_iter()
        .find(|it| it.is_file())
        .and_then(|it| Some(is_inside(std::path::absolute(it).ok()?.parent()?, root)))
        .unwrap_or(false)
}

/// Runs a command on the files that define skills, subagents and commands.
fn ask(git: &Git, args: &[&str]) -> Result<String, Error> {
    let patterns = FILES.map(|files| format!(":(glob)**/{files}"));
    let patterns = patterns.iter().map(String::as_str);
    git.text(&args.iter().copied().chain(["--"]).chain(patterns).collect::<Vec<_>>())
}

fn committed(git: &Git) -> Result<Vec<Departure>, Error> {
    // A limit on `log` itself would count the commits that it shows, not those that it visits.
    let skip = format!("--skip={MAX_COMMITS}");
    let oldest = git.text(&["rev-list", "--max-count=1", &skip, "HEAD", "--"])?;
    if !oldest.trim().is_empty() {
        tracing::info!("only the last 5,000 commits are read for skills that are gone");
    }
    let range = oldest.lines().next().map_or_else(|| "HEAD".to_owned(), |it| format!("{it}..HEAD"));
    let log = ["log", "--no-show-signature", "--no-merges", "--full-history", "--format=@%h"];
    Ok(parse(&ask(git, &[&log[..], &LISTING, &[&range]].concat())?))
}

/// A skill that was moved without git is a deleted file, and a new one with the same body.
fn uncommitted(git: &Git) -> Result<Vec<Departure>, Error> {
    let mut found = parse(&ask(git, &[&["diff"], &LISTING[..], &["HEAD"]].concat())?);
    let is_deleted = |it: &Departure| it.to.is_none() && path::is_skill_file(&it.from);
    if !found.iter().any(is_deleted) {
        return Ok(found);
    }
    let new = ask(git, &["ls-files", "-z", "--others", "--exclude-standard"])?;
    let new = new.split('\0').filter(|file| path::is_skill_file(file));
    let new: Vec<(&str, String)> =
        new.filter_map(|file| Some((file, read_text(&git.top.join(file)).ok()?))).collect();
    let Some(head) = git.commit("HEAD")?.filter(|_| !new.is_empty()) else { return Ok(found) };
    for deleted in found.iter_mut().filter(|it| is_deleted(it)) {
        let old = git.text_at(&head, &deleted.from)?.unwrap_or_default();
        let name = path::file_name(path::parent(&deleted.from));
        let mut same = new.iter().filter(|(_, text)| is_renamed(&old, text, name));
        if let (Some((file, _)), None) = (same.next(), same.next()) {
            deleted.to = Some((*file).to_owned());
        }
    }
    Ok(found)
}

/// Whether two texts differ only in their titles and in lines that had the old name, and are more
/// than those.
fn is_renamed(old: &str, new: &str, name: &str) -> bool {
    let pairs = || lines(old).zip(lines(new));
    let names_it =
        |line: &str| line.contains(name) || line.starts_with("name:") || line.starts_with("# ");
    lines(old).count() == lines(new).count()
        && pairs().all(|(old, new)| old == new || names_it(old))
        && pairs().any(|(old, new)| old == new && old.contains(char::is_alphabetic))
}

/// Reads `@HASH`, `D FROM` and `R087 FROM TO`, with a NUL after each field.
fn parse(listing: &str) -> Vec<Departure> {
    let (mut fields, mut commit, mut found) = (listing.split('\0'), None, Vec::new());
    while let Some(status) = fields.next().map(str::trim) {
        if let Some(hash) = status.strip_prefix('@') {
            commit = Some(hash);
        } else if status.starts_with(['D', 'R'])
            && let Some(from) = fields.next()
        {
            let to = status.starts_with('R').then(|| fields.next()).flatten();
            found.push(Departure::new(from, to, commit));
        }
    }
    found
}
