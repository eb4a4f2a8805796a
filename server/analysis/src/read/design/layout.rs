//! Where methods keep their files: which set a spec founds, and which sets a design speaks for.
//! All of it follows from one document; the index adds what lies near.

use super::naming::{part_about, part_named_by, part_of_folder};
use crate::config::Part;
use crate::model::{Document, Genre, Role};
use crate::path;
use crate::read::role;

/// Folders that hold one kind of a set's documents, not a set.
const SUBFOLDERS: [&str; 7] =
    ["requirements", "requirement", "reqs", "stories", "user-stories", "prd", "epics"];
/// All that lies in these belongs to the set above them, however deep.
pub const ARTIFACTS: [&str; 3] =
    ["planning-artifacts", "implementation-artifacts", "sprint-artifacts"];
/// A design in one of these speaks for the folder above it.
const SHARED_FOLDERS: [&str; 8] =
    ["docs", "doc", "documentation", "design", "product", "steering", ".kiro", "technical"];
/// Besides a part's own document, these state a design once for all features.
const SHARED_NAMES: [&str; 12] = [
    "tech",
    "stack",
    "tech-stack",
    "techstack",
    "technology-stack",
    "structure",
    "source-tree",
    "design",
    "system-design",
    "technical-design",
    "software-design",
    "sdd",
];
/// What a method asks of a set beside its spec.
const METHOD_FILES: [&str; 4] = ["plan.md", "design.md", "proposal.md", "bugfix.md"];
/// Where a method keeps requirements whose criteria are elsewhere, and those criteria.
const PLANNING_FILES: [&str; 3] = ["prd.md", "PRD.md", "ROADMAP.md"];
/// A folder has one spec of such a name at most.
const MAIN_NAMES: [&str; 4] = ["spec", "specification", "requirements", "prd"];

fn ancestor_named<'a>(path: &'a str, names: &[&str]) -> Option<&'a str> {
    path::ancestors(path).find(|folder| names.contains(&path::file_name(folder)))
}

/// The folder of the OpenSpec change that holds `path`.
pub fn change_of(path: &str) -> Option<&str> {
    path::ancestors(path).find(|it| {
        let changes = path::parent(it);
        path::file_name(changes) == "changes"
            && path::file_name(path::parent(changes)) == "openspec"
    })
}

/// Whether it is one of OpenSpec's living specs.
pub fn is_capability(path: &str) -> bool {
    let is_specs = |it: &str| {
        path::file_name(it) == "specs" && path::file_name(path::parent(it)) == "openspec"
    };
    path::file_name(path) == "spec.md" && path::ancestors(path).any(is_specs)
}

/// BMAD's spec for one small change, which is a set of its own.
pub fn stands_alone(path: &str) -> bool {
    let name = path::file_name(path);
    (name.starts_with("spec-") || name.starts_with("tech-spec-"))
        && path::is_markdown(path)
        && ARTIFACTS[1..].contains(&path::file_name(path::parent(path)))
}

/// Whether each folder in it is a feature.
pub fn is_for_features(folder: &str) -> bool {
    matches!(path::file_name(folder), "specs" | "features" | "changes")
}

fn is_main(document: &Document) -> bool {
    let name = path::stem(&document.path).trim_start_matches(|c: char| !c.is_alphabetic());
    MAIN_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether it is a set of its own: BMAD's, or a file among features with its design inside.
fn is_whole_set(document: &Document) -> bool {
    stands_alone(&document.path)
        || document.wording.has_design
            && document.role >= Role::Other
            && is_for_features(document.folder())
            && !is_main(document)
            && part_about(document).is_none()
}

/// Whether its place makes it a spec, even while it defines nothing or cannot be read.
pub fn must_be_spec(document: &Document) -> bool {
    let (path, folder) = (&*document.path, document.folder());
    let holder = path::parent(folder);
    let in_specs = path::file_name(holder) == "specs";
    let by_name = match path::file_name(path) {
        "proposal.md" => change_of(path) == Some(folder),
        "spec.md" | "SPEC.md" => in_specs && document.role == Role::Spec,
        "requirements.md" | "bugfix.md" => {
            in_specs && path::file_name(path::parent(holder)) == ".kiro"
        }
        _ => stands_alone(path),
    };
    by_name
        || document.is_unreadable() && !path::is_yaml(path)
        || document.wording.is_template && document.role == Role::Spec
}

/// Whether the gate looks at it at all. A folder that cannot be listed is judged by the spec that
/// it may hold, since a feature can have any name.
pub fn is_real(document: &Document) -> bool {
    let is_folder = document.is_unreadable() && !crate::read::is_document(&document.path);
    match is_folder {
        true => role::of_path(&path::join(&document.path, "spec.md")).0 > Role::Archive,
        false => document.is_checked() && document.role > Role::Guide,
    }
}

/// Whether a set starts from it.
pub fn is_source(document: &Document) -> bool {
    is_real(document)
        && (document.is_spec() && document.role >= Role::Other || must_be_spec(document))
}

/// The set that a source founds, as far as its path tells.
pub fn base(document: &Document) -> &str {
    let path = &*document.path;
    if is_whole_set(document) {
        return path;
    }
    if document.is_unreadable() && !crate::read::is_document(path) {
        let is_part = ["specs", "contracts", "checklists"].contains(&path::file_name(path));
        return change_of(path).unwrap_or_else(|| {
            let is_subfolder = is_subfolder(path) || ARTIFACTS.contains(&path::file_name(path));
            if is_part || is_subfolder { path::parent(path) } else { path }
        });
    }
    base_by_path(path)
}

fn base_by_path(path: &str) -> &str {
    let is_planning = path::file_name(path) != "REQUIREMENTS.md";
    change_of(path)
        .or_else(|| ancestor_named(path, &[".planning"]).filter(|_| is_planning))
        .or_else(|| ancestor_named(path, &ARTIFACTS).map(path::parent))
        .or_else(|| path::ancestors(path).find(|it| is_capability(path) || !is_subfolder(it)))
        .unwrap_or("")
}

fn is_subfolder(folder: &str) -> bool {
    SUBFOLDERS.iter().any(|it| it.eq_ignore_ascii_case(path::file_name(folder)))
}

/// Whether it is a plan, a design or a proposal in a feature's folder.
pub fn is_method_file(path: &str) -> bool {
    METHOD_FILES.contains(&path::file_name(path))
        && is_for_features(path::parent(path::parent(path)))
}

/// Whether it is a design that has to be filled in, where a set is built from it.
pub fn is_filled_in(document: &Document) -> bool {
    let name = path::file_name(&document.path);
    let is_study = path::file_name(document.folder()) == "research";
    is_real(document)
        && !is_study
        && (METHOD_FILES.contains(&name)
            || part_about(document).is_some()
            || document.genre == Genre::Design)
}

/// Whether a gap of its set can be a finding in it. No other file is blamed for one.
pub fn is_judged(document: &Document) -> bool {
    is_filled_in(document)
        || PLANNING_FILES.contains(&path::file_name(&document.path))
        || must_be_spec(document)
        || document.wording.has_design && (is_main(document) || is_whole_set(document))
}

/// Whether the gate needs more of it than its name.
pub fn is_needed(document: &Document) -> bool {
    is_judged(document) || !document.placeholders.is_empty()
}

/// The folder for whose sets it states the design once, if it does.
pub fn scope(document: &Document) -> Option<&str> {
    let (folder, stem) = (document.folder(), path::stem(&document.path));
    let in_steering = path::file_name(folder) == "steering";
    if !document.is_checked() || document.role == Role::Guide && !in_steering {
        return None;
    }
    if path::file_name(folder) == "openspec" {
        return matches!(stem, "project" | "config").then_some(folder);
    }
    let name = stem.trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_shard = part_about(document) == Some(Part::Architecture)
        && part_of_folder(folder) == Some(Part::Architecture);
    let is_shared = SHARED_NAMES.contains(&&*name.replace('_', "-"))
        || part_named_by(document).is_some()
        || in_steering && name == "architecture"
        || is_shard
        || document.genre == Genre::Design;
    (is_shared && path::is_markdown(&document.path)).then(|| scope_by_path(&document.path))?
}

fn scope_by_path(path: &str) -> Option<&str> {
    // `specs/api` is a feature of that name.
    let is_convention = |it: &str| {
        path::file_name(path::parent(it)) != "specs"
            && (SHARED_FOLDERS.contains(&path::file_name(it)) || part_of_folder(it).is_some())
    };
    path::ancestors(path).find(|it| !is_convention(it))
}

/// Whether a file below `folder`, whatever it holds, may have it or a folder in it for its base, or
/// speak for it.
pub fn may_be_filed_at(path: &str, folder: &str) -> bool {
    let base = base_by_path(path);
    [path::parent(path), base, path::parent(base)].contains(&folder)
        || scope_by_path(path) == Some(folder)
}
