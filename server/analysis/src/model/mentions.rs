//! Every place that may name a skill, a subagent or one of a skill's files. Whether it does, and
//! whether that is a fault, is for `decide` to say.

use specls_syntax::Span;

use super::SkillRef;

#[derive(Debug, Default)]
pub struct Mentions {
    /// In the order of the text, and disjoint. The document's `skill_refs` are among them.
    pub all: Vec<Mention>,
    /// Those of the document's `links` that are not written as links, in the order of the text.
    pub paths: Vec<(Span, PathForm)>,
    /// The paths in a manifest.
    pub listed: Vec<Listed>,
    pub declared: Declared,
    /// It instructs an agent, or speaks of skills, so that any word in it may be a skill's name.
    pub is_about_skills: bool,
    /// It has a date in its front matter, or ticks off work that was done.
    pub is_dated: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub reference: SkillRef,
    pub form: Form,
    /// What its label, field or wording says that it is.
    pub of: Option<Sort>,
    /// Mentions with the same number stand side by side: in a list, a column, a field or a line.
    pub list: u32,
    /// It is in backticks or bold, or has a `/` or `@`.
    pub is_marked: bool,
    /// Its list is labelled as one of skills, and it also has a `/`, or is itself called a skill.
    pub is_said_twice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A command too.
    Skill,
    Agent,
}

/// From the surest to the most doubtful, which gives way where two readers meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// Something loads it: a story's skills, an index, an agent's `skills`, `dev_skills`.
    Loaded,
    /// A link or an `@` import.
    Link,
    /// The value of a field that holds nothing else.
    Field,
    /// `Skill("name")`, `subagent_type: name`
    Call,
    /// "the `name` skill", `Agent: name`
    Called,
    /// It opens an item, fills a cell, or is one of several after a label.
    Entry,
    /// `plugin:name`
    Qualified,
    /// A path in prose or in backticks.
    Path,
    /// `/name`, `$name`
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathForm {
    /// `@docs/style.md`
    Import,
    /// `` `references/forms.md` ``
    Quoted,
    /// The same, after `{project-root}/`.
    FromRoot,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub span: Span,
    /// The folder that it starts from.
    pub base: String,
    pub is_skill: bool,
}

/// What a file adds to the catalog, beside its path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Declared {
    /// A skill's `name`.
    pub skill: Option<String>,
    /// A subagent's `name`.
    pub agent: Option<String>,
    /// `disable-model-invocation`
    pub is_manual: bool,
    pub plugins: Vec<DeclaredPlugin>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeclaredPlugin {
    pub name: String,
    pub root: String,
    /// Folders that add to `skills/`, from the project's root.
    pub skills: Vec<String>,
    /// The same for the files and folders of commands and subagents.
    pub others: Vec<String>,
}

/// What the text around a mention says of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cues {
    /// "For example", or an example column.
    pub is_example: bool,
    /// Under a heading such as "Examples".
    pub is_under_example: bool,
    /// "Formerly", an "Old command" column, or a section of history.
    pub is_past: bool,
    pub is_planned: bool,
    /// "When installed", or a web address on its line.
    pub is_external: bool,
    /// Its own line says "if it exists".
    pub is_conditional: bool,
    /// "Save it as", "if their project has".
    pub is_to_be_made: bool,
    /// "Use", "load", "see".
    pub is_directed: bool,
    pub is_fenced: bool,
    /// The fence is in a programming language.
    pub is_source_code: bool,
    /// It follows "e.g." or stands in quotation marks: even a link there shows how to write one.
    pub is_quoting: bool,
}

/// How a word that is spelt like a skill's name is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// `/name`, `@name`, `Skill(name)`, "the name skill"
    Invoked,
    /// After this plugin's name and a colon.
    Qualified(Span),
    /// A part of a path, after this way to it.
    InPath {
        way: Span,
        is_before_skill_file: bool,
    },
    /// Alone in backticks, in bold, in a cell or in a link's text.
    Marked {
        has_company: bool,
    },
    /// In a row or a chain of other names.
    InSeries,
    Bare,
    /// Before a word that it may describe, as in "the code-review process".
    Attributive,
    /// In source code, an address, an option or a file's name.
    Embedded,
}

impl Mention {
    pub fn span(&self) -> Span {
        self.reference.span()
    }
}

impl Mentions {
    pub fn is_empty(&self) -> bool {
        !self.is_about_skills && self.all.is_empty()
    }

    /// The position in `all` of the one that holds `span`.
    pub fn covering(&self, span: Span) -> Option<usize> {
        let at = self.all.partition_point(|it| it.span().start <= span.start).checked_sub(1)?;
        self.all[at].span().covers(span).then_some(at)
    }

    pub fn path_form(&self, span: Span) -> Option<PathForm> {
        self.paths.binary_search_by_key(&span, |it| it.0).ok().map(|at| self.paths[at].1)
    }
}

/// Whether a name has several words, which a word of plain language seldom has.
pub fn is_compound(name: &str) -> bool {
    name.contains(['-', ':'])
}
