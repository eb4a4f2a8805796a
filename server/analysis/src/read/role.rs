//! What a file is for, by the conventions of its path.

use crate::model::Role;
use crate::path;

const TEMPLATES: &[&str] = &[
    "template",
    "templates",
    "tmpl",
    "fixture",
    "fixtures",
    "testdata",
    "test-data",
    "snapshots",
    "vorlage",
    "vorlagen",
    "模板",
];
const ARCHIVES: &[&str] =
    &["archive", "archived", "archives", "archiv", "backup", "backups", "归档"];
const OLD: &[&str] =
    &["old", "legacy", "deprecated", "obsolete", "milestones", "release-notes", "changelog"];
const CHANGELOGS: &[&str] = &["changelog", "change-log", "changes", "history", "releases", "news"];
const GUIDE_FOLDERS: &[&str] = &[
    "skills",
    "skill",
    "commands",
    "command",
    "agents",
    "agent",
    "prompts",
    "workflows",
    "rules",
    "steering",
    "instructions",
    "chatmodes",
    "bmad",
    "bmad-core",
    "standards",
];
const GUIDES: &[&str] =
    &["skill", "agents", "claude", "gemini", "contributing", "copilot-instructions"];
const SPECS: &[&str] = &[
    "spec",
    "specs",
    "specification",
    "requirement",
    "requirements",
    "prd",
    "srs",
    "frd",
    "brd",
    "anforderungen",
    "lastenheft",
    "pflichtenheft",
    "需求",
    "要件",
    "要求",
];
/// In a name, these outweigh a word for a spec.
const ABOUT_SPECS: &[&str] = &[
    "traceability",
    "matrix",
    "review",
    "checklist",
    "report",
    "audit",
    "summary",
    "analysis",
    "verification",
    "validation",
    "coverage",
    "mapping",
    "retro",
    "retrospective",
    "completion",
    "tasks",
    "plan",
    "research",
    "guide",
    "index",
    "gap",
    "gaps",
];
const COMPANIONS: &[&str] = &[
    "quickstart",
    "kanban",
    "progress",
    "status",
    "notes",
    "log",
    "roadmap",
    "state",
    "context",
    "handoff",
    "uat",
    "estimation",
    "tests",
    "testing",
    "results",
    "todo",
    "proposal",
];
const COMPANION_FOLDERS: &[&str] =
    &["checklists", "plans", "reviews", "reports", "research", "qa", "contracts", "assessments"];
/// The folders in these are named after a feature or a skill, so their names are no conventions.
const HOLDS_NAMES: &[&str] = &["specs", "changes", "skills", "features", "phases"];

pub fn of(path: &str) -> Role {
    let lower = path.to_lowercase().replace('_', "-");
    let stem = path::stem(&lower).trim_matches(['.', '-']);
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphanumeric()).collect();
    let folders = conventional_folders(&lower);
    let ends_in = |name: &str, list: &[&str]| {
        list.contains(&name) || name.rsplit_once('-').is_some_and(|(_, last)| list.contains(&last))
    };
    let in_folder = |list: &[&str]| folders.iter().any(|folder| list.contains(folder));
    let named = |list: &[&str]| {
        let has = |word: &&str| words.contains(word) || !word.is_ascii() && stem.contains(word);
        list.iter().any(has)
    };
    let last_word = words.last().copied().unwrap_or_default();
    // In `story-004-email-template`, the words after the number are a title.
    let is_titled = words.iter().take(3).any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        && (words.len() > 3 || in_folder(&["stories"]));
    let is_blank = matches!(last_word, "template" | "tmpl") || words[0] == "template";

    if folders.iter().any(|folder| ends_in(folder, TEMPLATES))
        || is_blank_skill(&lower)
        || is_blank && !is_titled
    {
        Role::Template
    } else if folders.iter().any(|folder| ends_in(folder, ARCHIVES))
        || in_folder(OLD)
        || CHANGELOGS.contains(&stem)
        || stem.starts_with("changelog")
        || stem.replace('-', "").starts_with("releasenotes")
        || matches!(last_word, "old" | "bak" | "backup" | "archived") && !is_titled
    {
        Role::Archive
    } else if GUIDES.contains(&stem)
        || is_guide(&folders)
        || !named(SPECS)
            && folders.iter().any(|it| ends_in(it, &GUIDE_FOLDERS[..8]))
            && !in_folder(&["specs", "stories"])
    {
        Role::Guide
    } else if folders.last().is_some_and(|folder| COMPANION_FOLDERS.contains(folder))
        || ABOUT_SPECS.contains(&last_word)
        || named(ABOUT_SPECS) && !is_titled
    {
        Role::Companion
    } else if named(SPECS) || folders.last().is_some_and(|it| SPECS[3..].contains(it)) {
        Role::Spec
    } else if named(COMPANIONS) && !is_titled {
        Role::Companion
    } else {
        Role::Other
    }
}

/// `skills/_example/`, `skills/skill-template/`. The path is in lower case, with `-` for `_`.
fn is_blank_skill(path: &str) -> bool {
    let name = path.split("skills/").nth(1).and_then(|rest| rest.split_once('/'));
    name.is_some_and(|(name, _)| {
        matches!(name, "-example" | "-template" | "template" | "skill-template" | "template-skill")
    })
}

/// Whether the file records how things stood on one day. Its ids may well be gone by now.
pub fn is_record(path: &str) -> bool {
    const RECORDS: &[&str] = &[
        "review",
        "reviews",
        "report",
        "reports",
        "audit",
        "retro",
        "retrospective",
        "summary",
        "verification",
        "validation",
        "analysis",
        "log",
        "notes",
        "context",
        "progress",
        "handoff",
        "results",
        "completion",
        "proposal",
        "assessments",
        "checklist",
        "checklists",
    ];
    let stem = path::stem(path).to_lowercase();
    let is_date = |part: &[u8]| {
        matches!(part, [b'2', b'0', _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', _])
    };
    let folder = path::file_name(path::parent(path));
    let words = stem
        .split(|c: char| !c.is_alphanumeric())
        .chain(folder.rsplit('-').take(1).filter(|it| it.ends_with('s')));
    stem.as_bytes().windows(10).any(is_date)
        || words.into_iter().any(|word| RECORDS.contains(&word))
}

fn conventional_folders<'a>(path: &'a str) -> Vec<&'a str> {
    let mut above = "";
    let names = path::parent(path).split('/').map(|name| name.trim_matches(['.', '-']));
    let is_convention = |name: &&'a str| {
        let is_name = HOLDS_NAMES.contains(&above)
            && !["archive", "archived", "plans", "stories", "steering"].contains(name);
        above = name;
        !is_name
    };
    names.filter(is_convention).collect()
}

/// Specs may be kept under an agent's folder, as in `.agents/specs`.
fn is_guide(folders: &[&str]) -> bool {
    let last = |list: &[&str]| folders.iter().rposition(|folder| list.contains(folder));
    let specs =
        last(&["specs", "stories", "requirements"]).filter(|_| !folders.contains(&"skills"));
    last(GUIDE_FOLDERS) > specs
}

/// `# Feature Specification: [FEATURE NAME]`, `# Story {{number}}`
pub fn is_template_title(title: &str) -> bool {
    let is_blank = |open, close| {
        let inner = title.split_once(open).and_then(|(_, rest)| rest.split_once(close));
        inner.is_some_and(|(inner, after)| {
            let inner = inner.to_lowercase();
            !after.starts_with('(') && ["name", "title"].iter().any(|it| inner.ends_with(it))
        })
    };
    title.contains("{{") || is_blank('[', ']') || is_blank('{', '}') || is_blank('<', '>')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_the_conventions() {
        for (path, role) in [
            ("SPEC/01-REQUIREMENTS.md", Role::Spec),
            ("specs/004-email-templates/spec.md", Role::Spec),
            ("openspec/specs/commands/spec.md", Role::Spec),
            ("specs/004-a/checklists/requirements.md", Role::Companion),
            ("docs/requirements/traceability-matrix.md", Role::Companion),
            ("stories/story-004-email-template.md", Role::Other),
            ("docs/story-template.md", Role::Template),
            ("tests/__fixtures__/spec.md", Role::Template),
            ("openspec/changes/archive/a/spec.md", Role::Archive),
            ("RELEASE-NOTES.md", Role::Archive),
            (".claude/skills/archive-mail/SKILL.md", Role::Guide),
            (".agents/specs/loans/requirements.md", Role::Spec),
        ] {
            assert_eq!(of(path), role, "{path}");
        }
    }
}
