//! What a file is for: by the `[roles]` setting, then a known layout, then its own content, and by
//! its name last.

use std::cell::LazyCell;

use super::conventions::{CONVENTIONS, Words};
use super::page::Page;
use super::prefixes;
use crate::config::Config;
use crate::model::{Basis, CriteriaState, Cue, Definition, Document, Form, Genre, Kind, Role};
use crate::path;
use crate::words::Term;

/// A path in lower case, with `-` for `_`.
struct Name<'a> {
    path: &'a str,
    stem: &'a str,
    words: Vec<&'a str>,
    /// Without those that are named after a feature or a skill.
    folders: Vec<&'a str>,
}

impl<'a> Name<'a> {
    fn new(path: &'a str) -> Self {
        let (known, stem) = (&*CONVENTIONS, path::stem(path).trim_matches(['.', '-']));
        let mut above = "";
        let folders = path::parent(path).split('/').map(|name| name.trim_matches(['.', '-']));
        let is_convention = |name: &&'a str| {
            !known.holds_names.contains(std::mem::replace(&mut above, *name))
                || known.never_names.contains(*name)
        };
        let words = stem.split(|c: char| !c.is_alphanumeric()).collect();
        Name { path, stem, words, folders: folders.filter(is_convention).collect() }
    }

    /// Where the last of these words stands in the name.
    fn last(&self, words: &Words) -> Option<usize> {
        let is_unspaced = |word: &String| !word.is_ascii() && self.stem.contains(word);
        let unspaced = || (!self.stem.is_ascii() && words.iter().any(is_unspaced)).then_some(0);
        self.words.iter().rposition(|word| words.contains(*word)).or_else(unspaced)
    }

    fn spec_word(&self) -> Option<usize> {
        self.last(&CONVENTIONS.specs).max(self.last(&CONVENTIONS.requirements))
    }

    fn is_in(&self, folders: &Words) -> bool {
        self.folders.iter().any(|folder| folders.contains(*folder))
    }

    /// In `story-templates`, for `templates`.
    fn is_in_kind_of(&self, folders: &Words) -> bool {
        self.folders.iter().filter_map(|it| it.rsplit_once('-')).any(|it| folders.contains(it.1))
    }

    fn is_right_in(&self, folders: &Words) -> bool {
        self.folders.last().is_some_and(|folder| folders.contains(*folder))
    }

    /// In `story-004-email-template`, the words after the number are a title.
    fn is_titled(&self) -> bool {
        let number = self.words.iter().position(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        let is_prefix = self.words[0].len() <= 4 || ["story", "feature"].contains(&self.words[0]);
        number.is_some_and(|at| at == 0 || at < 3 && is_prefix)
            && (self.words.len() > 3 || self.folders.contains(&"stories"))
    }

    fn is_dated(&self) -> bool {
        let is_date = |digits: &str| digits.len() == 8 && digits.starts_with("20");
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        self.words.iter().any(|word| is_number(word) && is_date(word))
            || self.words.windows(3).any(|it| it.iter().all(is_number) && is_date(&it.concat()))
    }

    fn template(&self) -> Option<Basis> {
        let known = &*CONVENTIONS;
        let skill = self.path.split("skills/").nth(1).and_then(|rest| rest.split_once('/'));
        let is_blank = |word: &&str| known.blanks.contains(*word);
        let ends_blank = self.words.last().is_some_and(is_blank) && !self.is_titled();
        let names_document = self.spec_word().or(self.last(&known.documents)).is_some()
            || self.last(&known.about_specs).or(self.last(&known.records)).is_some();
        if self.is_in(&known.template_folders)
            || skill.is_some_and(|(skill, _)| known.blank_skills.contains(skill))
            || ends_blank && (names_document || self.words.len() == 1)
            || is_blank(&self.words[0]) && names_document && self.words.len() == 2
        {
            return Some(Basis::Layout);
        }
        let opens_blank = is_blank(&self.words[0]) && !self.is_titled();
        (ends_blank || opens_blank || self.is_in_kind_of(&known.template_folders))
            .then_some(Basis::Name)
    }

    fn is_archive(&self) -> bool {
        let known = &*CONVENTIONS;
        let is_old = |word: &&str| matches!(*word, "old" | "bak" | "backup" | "archived");
        self.is_in(&known.archive_folders)
            || self.is_in_kind_of(&known.archive_folders)
            || self.is_in(&known.old_folders)
            || known.changelogs.contains(self.stem)
            || self.stem.starts_with("changelog")
            || self.stem.replace('-', "").starts_with("releasenotes")
            || self.words.last().is_some_and(is_old) && !self.is_titled()
    }

    fn guide(&self) -> Option<Basis> {
        let known = &*CONVENTIONS;
        let is_guides = |it: &&str| {
            let last_word = it.rsplit('-').next().unwrap_or(it);
            known.guide_folders.contains(last_word)
                || it.starts_with("bmad") && *it != "bmad-output"
        };
        // Specs may be kept under an agent's folder, as in `.agents/specs`.
        let holds_specs = |it: &&str| matches!(*it, "specs" | "stories" | "requirements");
        let specs = self.folders.iter().rposition(holds_specs);
        let is_inside =
            self.folders.iter().rposition(is_guides) > specs || self.folders.contains(&"skills");
        let is_a_tools = self.is_in(&known.tool_folders)
            || self.path.starts_with('.')
            || self.path.contains("/.");
        if known.guides.contains(self.stem) || is_inside && is_a_tools {
            return Some(Basis::Layout);
        }
        is_inside.then_some(Basis::Name)
    }

    /// By the words of its name, and the folder that it lies in.
    fn named(&self) -> (Role, Genre) {
        let known = &*CONVENTIONS;
        let (spec, is_titled) = (self.spec_word(), self.is_titled());
        let says = |words| self.last(words).filter(|&at| !is_titled || at + 1 == self.words.len());
        let (about, record) = (says(&known.about_specs), says(&known.records));
        let is_main = self.words.len() == 1 && spec.is_some();
        let in_records =
            self.is_in(&known.record_folders) || self.is_in_kind_of(&known.record_folders);
        let is_record = record > about
            || about.is_none() && self.last(&known.minor_records).is_some()
            || self.is_dated()
            || in_records
            || self.is_in(&known.decision_folders);
        let genre = match self.stem {
            "tasks" => Genre::Tasks,
            _ if self.stem.ends_with("roadmap") => Genre::Roadmap,
            // A feature's checklists are kept up with its spec.
            _ if is_record && !self.folders.contains(&"checklists") => Genre::Record,
            _ => Genre::Plain,
        };
        let is_filed_as_companion = match self.folders.contains(&"checklists") {
            false if is_main => false,
            _ => self.is_right_in(&known.companion_folders) || self.is_in(&known.record_folders),
        };
        let is_test = self.is_in(&known.test_folders) && !self.folders.contains(&"stories");
        let is_minor = self.last(&known.companions).or(self.last(&known.minor_records)).is_some();
        if is_filed_as_companion || about.max(record) > spec || is_test && spec.is_none() {
            (Role::Companion, genre)
        } else if self.stem == "spec" {
            (Role::Spec, Genre::Feature)
        } else if spec.is_some() || self.is_right_in(&known.requirements) {
            (Role::Spec, if is_main { Genre::Main } else { Genre::Plain })
        } else if is_minor && !is_titled {
            (Role::Companion, genre)
        } else if path::parent(self.path).ends_with("stories") || self.stem.ends_with("stories") {
            (Role::Other, Genre::Stories)
        } else {
            (Role::Other, genre)
        }
    }
}

fn with_name<T>(path: &str, read: impl FnOnce(&Name<'_>) -> T) -> T {
    read(&Name::new(&path.to_lowercase().replace('_', "-")))
}

/// Whether its place makes it a template, whatever it holds.
pub fn is_template(path: &str) -> bool {
    with_name(path, |name| name.template() == Some(Basis::Layout))
}

/// As far as the path alone tells.
pub fn of_path(path: &str) -> (Role, Genre, Basis) {
    with_name(path, |name| {
        let in_feature = path::file_name(path::parent(path::parent(name.path))) == "specs";
        let template = name.template();
        if template == Some(Basis::Layout) {
            (Role::Template, Genre::Plain, Basis::Layout)
        } else if name.is_archive() {
            (Role::Archive, Genre::Plain, Basis::Layout)
        } else if let Some(basis) = template {
            (Role::Template, Genre::Plain, basis)
        } else if let Some(basis) = name.guide() {
            (Role::Guide, Genre::Plain, basis)
        } else if in_feature && matches!(name.stem, "spec" | "requirements" | "bugfix") {
            let genre = if name.stem == "spec" { Genre::Feature } else { Genre::Main };
            (Role::Spec, genre, Basis::Layout)
        } else {
            let (role, genre) = name.named();
            let is_fixed = matches!(genre, Genre::Tasks | Genre::Roadmap)
                || in_feature && matches!(name.stem, "plan" | "research" | "quickstart")
                || name.folders.contains(&"checklists")
                || role == Role::Companion && name.folders.contains(&"planning");
            let basis = if is_fixed { Basis::Layout } else { Basis::Name };
            (
                role,
                genre,
                if role == Role::Other && genre == Genre::Plain { Basis::Nothing } else { basis },
            )
        }
    })
}

pub fn of(path: &str, config: &Config) -> (Role, Genre, Basis) {
    match config.role_of(path) {
        Some((role, genre)) => (role, genre, Basis::Setting),
        None => of_path(path),
    }
}

/// Lets what the file states overrule what its name suggested.
pub fn by_content(page: &Page<'_>, document: &mut Document) {
    let title = document.slice(document.title());
    if document.basis == Basis::Setting {
        return;
    } else if document.role > Role::Guide && has_blank(title) {
        // Where a spec should be, the template is a fault and no example.
        document.wording.is_template =
            document.role == Role::Spec || super::design::layout::is_method_file(page.path);
        if !document.wording.is_template {
            (document.role, document.basis) = (Role::Template, Basis::Content);
        }
        return;
    } else if document.basis == Basis::Layout || document.role == Role::Spec {
        return;
    }
    let is_stated = |it: &&Definition| {
        let has_tasks =
            || it.criteria.exist() && page.headings().any(|(at, _)| page.opens(at, Term::Tasks));
        let is_story = it.kind == Kind::Story
            && (it.cues.has(Cue::TellsStory) || it.form == Form::Page && has_tasks());
        let is_requirement = it.kind == Kind::Requirement || prefixes::can_be_learned(it);
        let is_stated = it.criteria.state == CriteriaState::Labelled
            || it.cues.has(Cue::Shall) && it.cues.has(Cue::Called) && it.form != Form::Row;
        it.sure && !it.in_recap && (is_story || is_requirement && is_stated)
    };
    let stated: Vec<&Definition> = document.definitions.iter().filter(is_stated).collect();
    let named = LazyCell::new(|| with_name(page.path, |name| name.named()));
    let is_titled_spec = document.role == Role::Other
        && document.genre != Genre::Record
        && !document.definitions.iter().any(|it| it.form == Form::Page)
        && page.words.mentions(Term::Requirement, title)
        && !page.words.mentions(Term::Recap, title);
    let is_spec = match document.role {
        _ if stated.iter().any(|it| has_blank(document.slice(it.title))) => false,
        Role::Other => is_titled_spec && !document.definitions.is_empty(),
        // A test plan has a row with criteria for each test.
        Role::Companion => stated.iter().any(|it| it.kind != Kind::Item && it.form != Form::Row),
        // Instructions show requirements as examples, and have front matter to be found by.
        _ if stated.is_empty() => false,
        _ if named.0 == Role::Spec => true,
        _ => stated.len() > 1 && !page.front_matter_has("description:"),
    };
    if is_spec {
        let is_named = named.0 == Role::Spec || is_titled_spec;
        (document.role, document.basis) =
            (if is_named { Role::Spec } else { Role::Other }, Basis::Content);
        document.genre = if document.role == Role::Spec { named.1 } else { document.genre };
    }
}

/// `# Feature Specification: [FEATURE NAME]`, `# Story {{number}}`
fn has_blank(title: &str) -> bool {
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
    use crate::testing::Project;

    #[test]
    fn knows_the_conventions() {
        for (path, role) in [
            ("SPEC/01-REQUIREMENTS.md", Role::Spec),
            ("specs/004-email-templates/spec.md", Role::Spec),
            ("openspec/specs/commands/spec.md", Role::Spec),
            ("specs/004-a/checklists/requirements.md", Role::Companion),
            ("docs/requirements/traceability-matrix.md", Role::Companion),
            ("specs/audit-requirements.md", Role::Spec),
            ("specs/requirements-audit.md", Role::Companion),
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
            assert_eq!(of_path(path).0, role, "{path}");
        }
    }

    #[test]
    fn content_outranks_a_name_but_not_a_layout() {
        let role = |path: &str, title: &str| {
            let stated =
                format!("### REQ-1: {title}\nAcceptance: 14 days\n### REQ-2: B\nAcceptance: 7");
            Project::new(&format!("//- {path}\n# Desk\n{stated}")).document(path).role
        };
        assert_eq!(role("docs/rules/requirements.md", "Renew"), Role::Spec);
        assert_eq!(role("docs/letter-templates/requirements.md", "Renew"), Role::Spec);
        assert_eq!(role("docs/letter-templates/requirements.md", "[Title]"), Role::Template);
        assert_eq!(role("docs/payment-plan.md", "Renew"), Role::Other);
        assert_eq!(role(".claude/rules/requirements.md", "Renew"), Role::Guide);
        assert_eq!(role("specs/001-desk/plan.md", "Renew"), Role::Companion);
    }
}
