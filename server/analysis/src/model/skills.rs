//! Facts about skills: their headers, references to them, and the configuration that picks them.

use specls_syntax::Span;

#[derive(Clone, Debug, Default)]
pub struct SkillHeader {
    pub name: Option<Span>,
    pub description: String,
}

/// `.claude-plugin/plugin.json`
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub name: Option<String>,
    /// Folders that add to `skills/`, from the plugin's root.
    pub skills: Vec<String>,
}

/// A name, a path, or a table row with both.
#[derive(Clone, Copy, Debug)]
pub struct SkillRef {
    pub name: Option<Span>,
    pub path: Option<Span>,
    pub origin: Origin,
    /// In an index, the trigger keywords.
    pub keywords: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Story,
    /// A row of `skill-index.md`.
    Index,
    Agent,
    DevSkills,
    /// Other YAML under a plugin's `config/`.
    PluginConfig,
    /// A link or an `@` import.
    Link,
    /// `plugin:name`
    Qualified,
    /// It may not be a reference at all: only a near miss of a real skill is reported.
    Prose,
}

impl SkillRef {
    pub fn named(name: Span, origin: Origin) -> Self {
        Self { name: Some(name), path: None, origin, keywords: None }
    }

    pub fn at_path(path: Span, origin: Origin) -> Self {
        Self { name: None, path: Some(path), origin, keywords: None }
    }

    /// What gets loaded: the path, or else the name.
    pub fn span(&self) -> Span {
        self.path.or(self.name).unwrap_or_default()
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> + use<> {
        self.name.into_iter().chain(self.path)
    }
}

/// A YAML scalar.
#[derive(Clone, Debug, Default)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// The `dev_skills` section of a plugin's configuration.
#[derive(Clone, Debug, Default)]
pub struct DevSkills {
    pub enabled: bool,
    pub max_skills: usize,
    pub max_reviewers: Option<usize>,
    pub plugin_path: Option<Word>,
    /// `always_include` and `domain_mapping`.
    pub implementation: Picks,
    pub validation: Picks,
    pub documentation: Picks,
    /// `conditional_review`
    pub review: Vec<Pick>,
}

#[derive(Clone, Debug, Default)]
pub struct Picks {
    pub always: Vec<Pick>,
    pub conditional: Vec<Pick>,
}

/// Skills, and the domains that call for them.
#[derive(Clone, Debug, Default)]
pub struct Pick {
    pub domains: Vec<Word>,
    pub skills: Vec<Word>,
    /// The `reason`, or a reviewer's `focus`.
    pub note: Option<String>,
}

impl DevSkills {
    /// Those of `domain_mapping` come first.
    pub fn picks(&self) -> impl Iterator<Item = &Pick> {
        let stages = [&self.implementation, &self.validation, &self.documentation];
        stages
            .into_iter()
            .flat_map(|it| it.conditional.iter().chain(&it.always))
            .chain(&self.review)
    }

    pub fn domains(&self) -> impl Iterator<Item = &Word> {
        self.picks().flat_map(|pick| &pick.domains)
    }
}

/// `detected_domains` in a stage summary's front matter.
#[derive(Clone, Debug)]
pub struct Domains {
    pub key: Span,
    /// The key with its value.
    pub entry: Span,
    pub values: Vec<Word>,
    /// The key that it is wrongly nested under.
    pub nested_under: Option<String>,
}
