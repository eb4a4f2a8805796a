//! What a file is for, by the conventions of its path.

use crate::model::Role;
use crate::path;

type Words = &'static [&'static str];

const TEMPLATES: Words = &[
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
const BLANK_SKILLS: Words =
    &["-example", "-template", "template", "skill-template", "template-skill"];
const ARCHIVES: Words = &["archive", "archived", "archives", "archiv", "backup", "backups", "归档"];
const OLD: Words = &[
    "old",
    "legacy",
    "deprecated",
    "obsolete",
    "retired",
    "superseded",
    "milestones",
    "release-notes",
    "changelog",
];
const CHANGELOGS: Words = &["changelog", "change-log", "changes", "history", "releases", "news"];
/// These also count as the last word of a folder's name.
const AGENT_FOLDERS: Words =
    &["skills", "skill", "commands", "command", "agents", "agent", "prompts", "workflows"];
const GUIDE_FOLDERS: Words =
    &["rules", "steering", "instructions", "chatmodes", "bmad", "bmad-core", "standards"];
const GUIDES: Words =
    &["skill", "agents", "claude", "gemini", "contributing", "copilot-instructions"];
const SPECS: Words = &["spec", "specs", "specification"];
/// Unlike those above, these also make specs of all files in a folder of that name.
const REQUIREMENTS: Words = &[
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
const ABOUT_SPECS: Words = &[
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
    "plans",
    "research",
    "guide",
    "index",
    "gap",
    "gaps",
];
const COMPANIONS: Words = &[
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
    "implementation",
    "implemented",
    "complete",
    "completed",
    "checkpoint",
    "issues",
];
const COMPANION_FOLDERS: Words = &["plans", "research", "qa", "contracts"];
const RECORDS: Words = &[
    "review",
    "report",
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
    "analyze",
    "checklist",
    "learnings",
    "lessons",
];
const RECORD_FOLDERS: Words = &[
    "checklists",
    "reviews",
    "reports",
    "audit",
    "audits",
    "analysis",
    "assessments",
    "retros",
    "retrospectives",
    "logs",
    "notes",
    "journal",
    "sessions",
    "handoffs",
    "history",
    "learning",
    "learnings",
    "inbox",
];
const TEST_FOLDERS: Words = &["test", "tests", "testing", "e2e"];
const DECISION_FOLDERS: Words = &["adr", "adrs", "decisions"];
/// The folders in these are named after a feature or a skill, so their names are no conventions.
const HOLDS_NAMES: Words = &["specs", "changes", "skills", "features", "phases"];
const NEVER_NAMES: Words = &["archive", "archived", "plans", "stories", "steering"];

/// A path in lower case, with `-` for `_`.
struct Name<'a> {
    stem: &'a str,
    words: Vec<&'a str>,
    folders: Vec<&'a str>,
}

impl<'a> Name<'a> {
    fn new(path: &'a str) -> Self {
        let stem = path::stem(path).trim_matches(['.', '-']);
        let mut above = "";
        let folders = path::parent(path).split('/').map(|name| name.trim_matches(['.', '-']));
        let is_convention = |name: &&'a str| {
            !HOLDS_NAMES.contains(&std::mem::replace(&mut above, name))
                || NEVER_NAMES.contains(name)
        };
        let words = stem.split(|c: char| !c.is_alphanumeric()).collect();
        Name { stem, words, folders: folders.filter(is_convention).collect() }
    }

    fn says(&self, words: Words) -> bool {
        let is_unspaced = |word: &&str| !word.is_ascii() && self.stem.contains(word);
        self.words.iter().any(|word| words.contains(word))
            || !self.stem.is_ascii() && words.iter().any(is_unspaced)
    }

    fn ends_in(&self, words: Words) -> bool {
        self.words.last().is_some_and(|word| words.contains(word))
    }

    fn is_in(&self, folders: Words) -> bool {
        self.folders.iter().any(|folder| folders.contains(folder))
    }

    /// In `templates` or in `story-templates`.
    fn is_in_kind_of(&self, folders: Words) -> bool {
        let last_words = self.folders.iter().filter_map(|it| it.rsplit_once('-'));
        self.is_in(folders) || last_words.into_iter().any(|(_, last)| folders.contains(&last))
    }

    fn is_right_in(&self, folders: Words) -> bool {
        self.folders.last().is_some_and(|folder| folders.contains(folder))
    }

    /// In `story-004-email-template`, the words after the number are a title.
    fn is_titled(&self) -> bool {
        let number = self.words.iter().position(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        let is_prefix = self.words[0].len() <= 4 || ["story", "feature"].contains(&self.words[0]);
        number.is_some_and(|at| at == 0 || at < 3 && is_prefix)
            && (self.words.len() > 3 || self.is_in(&["stories"]))
    }

    fn is_template(&self) -> bool {
        let is_blank = self.ends_in(&["template", "tmpl"]) || self.words[0] == "template";
        self.is_in_kind_of(TEMPLATES) || is_blank && !self.is_titled()
    }

    fn is_archive(&self) -> bool {
        self.is_in_kind_of(ARCHIVES)
            || self.is_in(OLD)
            || CHANGELOGS.contains(&self.stem)
            || self.stem.starts_with("changelog")
            || self.stem.replace('-', "").starts_with("releasenotes")
            || self.ends_in(&["old", "bak", "backup", "archived"]) && !self.is_titled()
    }

    fn is_guide(&self) -> bool {
        let last = |words: Words| self.folders.iter().rposition(|folder| words.contains(folder));
        // Specs may be kept under an agent's folder, as in `.agents/specs`.
        let specs =
            last(&["specs", "stories", "requirements"]).filter(|_| !self.is_in(&["skills"]));
        GUIDES.contains(&self.stem)
            || last(AGENT_FOLDERS).max(last(GUIDE_FOLDERS)) > specs
            || self.is_in_kind_of(AGENT_FOLDERS)
                && !self.says_spec()
                && !self.is_in(&["specs", "stories"])
    }

    fn is_about_specs(&self) -> bool {
        // `modules/reports/requirements.md` is about a feature of that name.
        let is_feature = REQUIREMENTS.contains(&self.stem) && !self.is_in(&["checklists"]);
        (self.is_right_in(COMPANION_FOLDERS) || self.is_in(RECORD_FOLDERS)) && !is_feature
            || self.is_in(TEST_FOLDERS) && !self.says_spec() && !self.is_in(&["stories"])
            || self.ends_in(ABOUT_SPECS)
            || self.says(ABOUT_SPECS) && !self.is_titled()
    }

    fn says_spec(&self) -> bool {
        self.says(SPECS) || self.says(REQUIREMENTS)
    }
}

fn plain(path: &str) -> String {
    path.to_lowercase().replace('_', "-")
}

pub fn of(path: &str) -> Role {
    let path = plain(path);
    let name = Name::new(&path);
    let skill = path.split("skills/").nth(1).and_then(|rest| rest.split_once('/'));
    if name.is_template() || skill.is_some_and(|(skill, _)| BLANK_SKILLS.contains(&skill)) {
        Role::Template
    } else if name.is_archive() {
        Role::Archive
    } else if name.is_guide() {
        Role::Guide
    } else if name.is_about_specs() {
        Role::Companion
    } else if name.says_spec() || name.is_right_in(REQUIREMENTS) {
        Role::Spec
    } else if name.says(COMPANIONS) && !name.is_titled() {
        Role::Companion
    } else {
        Role::Other
    }
}

/// Whether the file records how things stood on one day. Its ids may well be gone by now.
pub fn is_record(path: &str) -> bool {
    let path = plain(path);
    let name = Name::new(&path);
    let is_date = |it: &[u8]| {
        matches!(
            it,
            [b'2', b'0', _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', ..]
                | [
                    b'2',
                    b'0',
                    b'2'..=b'9',
                    _,
                    b'0' | b'1',
                    b'0'..=b'9',
                    b'0'..=b'3',
                    b'0'..=b'9',
                    ..
                ]
        )
    };
    (0..name.stem.len()).any(|at| is_date(&name.stem.as_bytes()[at..]))
        || name.says(RECORDS)
        || name.is_in_kind_of(RECORD_FOLDERS)
        || name.is_in(DECISION_FOLDERS)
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
            ("docs/reports/2027/req-4-renewal-limits.md", Role::Companion),
            ("modules/reports/requirements.md", Role::Spec),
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
