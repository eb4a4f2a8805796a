//! `specls.toml`, as written and as compiled. The doc comments here are the JSON Schema's text.

use std::borrow::Cow;
use std::collections::BTreeMap;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, json};

use crate::finding::Severity;
use crate::rules::{self, Rule};
use crate::spelling::did_you_mean;
use crate::words::{Term, Vocabulary};

/// Settings for specls. None is needed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Files and folders that are not read, as globs from the project root.
    pub exclude: Vec<String>,
    /// More folders that hold skills: from the project root, absolute, or starting with `~/`.
    pub skill_folders: Vec<String>,
    /// Prefixes whose ids are requirements, beside REQ, FR, NFR and those that are learned.
    pub id_prefixes: Vec<String>,
    /// When the editor shows that something is incomplete.
    pub completeness: Completeness,
    /// A file of known findings, from the project root. They are not reported.
    pub baseline: Option<String>,
    /// More labels and vague words.
    pub words: Words,
    /// A level for each rule, by its code.
    #[schemars(with = "Levels")]
    pub rules: BTreeMap<String, Level>,
    /// Levels for some paths only. A later entry wins.
    pub overrides: Vec<Override>,
    /// Gate C1.
    pub gate: Gate,
    /// The texts that `specls resolve` prints.
    pub resolve: Resolve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Completeness {
    /// When a file is opened or saved.
    #[default]
    OnSave,
    /// With each keystroke.
    OnType,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Words {
    /// Labels over acceptance criteria.
    pub criteria: Vec<String>,
    /// Labels over a story's skills.
    pub skills: Vec<String>,
    /// Labels of a status.
    pub status: Vec<String>,
    /// Labels over a story's dependencies.
    pub dependencies: Vec<String>,
    /// Statuses that need no criteria.
    pub retired: Vec<String>,
    /// Quality words that give nothing to test.
    pub vague: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Off,
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// Globs from the project root.
    pub paths: Vec<String>,
    /// A level for each rule, by its code.
    #[schemars(with = "Levels")]
    pub rules: BTreeMap<String, Level>,
}

/// Stands for a table of levels in the schema, so that editors complete the codes.
struct Levels;

impl JsonSchema for Levels {
    fn schema_name() -> Cow<'static, str> {
        "Levels".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let level = generator.subschema_for::<Level>();
        let property = |rule: &Rule| {
            let default = rule.severity.name();
            let schema =
                json!({"description": rule.summary(), "default": default, "allOf": [level]});
            (rule.code.to_owned(), schema)
        };
        let properties = Map::from_iter(rules::RULES.map(property));
        json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gate {
    /// The parts that are judged.
    #[schemars(length(min = 1))]
    pub parts: Vec<Part>,
}

impl Default for Gate {
    fn default() -> Self {
        Self { parts: Part::ALL.to_vec() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Requirements,
    Architecture,
    Data,
    Api,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Requirements, Part::Architecture, Part::Data, Part::Api];

    pub fn name(self) -> &'static str {
        match self {
            Part::Requirements => "Requirements",
            Part::Architecture => "Architecture",
            Part::Data => "Data",
            Part::Api => "API",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Resolve {
    /// One skill's line, with `{name}`, `{path}` and `{reason}`.
    pub line: Option<String>,
    /// One added reviewer's line, with `{name}`, `{path}` and `{focus}`.
    pub reviewer_line: Option<String>,
    /// Implementation.
    pub stage_2: StageTexts,
    /// Validation.
    pub stage_3: StageTexts,
    /// Quality review.
    pub stage_4: StageTexts,
    /// Documentation.
    pub stage_5: StageTexts,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StageTexts {
    /// The text above the skills.
    pub preamble: Option<String>,
    /// The text when no skill applies.
    pub fallback: Option<String>,
}

/// Settings that have been checked, in the form that readers and rules use.
#[derive(Debug)]
pub struct Config {
    pub settings: Settings,
    pub(crate) words: Vocabulary,
    exclude: GlobSet,
    overrides: Vec<GlobSet>,
}

impl Default for Config {
    fn default() -> Self {
        let (exclude, overrides) = (GlobSet::empty(), Vec::new());
        Self { settings: Settings::default(), words: Vocabulary::built_in(), exclude, overrides }
    }
}

impl Config {
    /// The error names the setting at fault.
    pub fn new(mut settings: Settings) -> Result<Self, String> {
        let levels = settings.overrides.iter().map(|entry| &entry.rules).chain([&settings.rules]);
        if let Some(code) = levels.flat_map(BTreeMap::keys).find(|code| rules::find(code).is_none())
        {
            return Err(format!("in `rules`: {}", rules::unknown(code)));
        }
        if settings.gate.parts.is_empty() {
            return Err("`gate.parts` is empty, so the gate could never fail".to_owned());
        }
        for prefix in &mut settings.id_prefixes {
            *prefix = prefix.trim_end_matches('-').to_ascii_uppercase();
            if crate::model::Id::parse(&format!("{prefix}-1")).is_none() {
                return Err(format!("in `id-prefixes`: `{prefix}` is not a prefix such as `LOAN`"));
            }
        }
        let mut words = Vocabulary::built_in();
        let Words { criteria, skills, status, dependencies, retired, vague } = &settings.words;
        words.extend(Term::Criteria, criteria);
        words.extend(Term::Skills, skills);
        words.extend(Term::Status, status);
        words.extend(Term::Dependencies, dependencies);
        words.extend(Term::Retired, retired);
        words.extend(Term::Vague, vague);
        let exclude = globs("exclude", &settings.exclude)?;
        let overrides = settings.overrides.iter().map(|entry| globs("overrides", &entry.paths));
        Ok(Self { overrides: overrides.collect::<Result<_, _>>()?, settings, words, exclude })
    }

    pub fn excludes(&self, path: &str) -> bool {
        self.exclude.is_match(path)
    }

    /// `None` when the rule is off for `path`.
    pub(crate) fn severity(&self, rule: &Rule, path: &str) -> Option<Severity> {
        let overrides = self.settings.overrides.iter().zip(&self.overrides).rev();
        let levels = overrides.filter(|(_, paths)| paths.is_match(path)).map(|(it, _)| &it.rules);
        match levels.chain([&self.settings.rules]).find_map(|levels| levels.get(rule.code)) {
            None => Some(rule.severity),
            Some(Level::Off) => None,
            Some(Level::Info) => Some(Severity::Info),
            Some(Level::Warning) => Some(Severity::Warning),
            Some(Level::Error) => Some(Severity::Error),
        }
    }
}

/// As in `.gitignore`, a folder stands for all below it, and a bare name matches at any depth.
fn globs(setting: &str, patterns: &[String]) -> Result<GlobSet, String> {
    let fault = |error: globset::Error| format!("in `{setting}`: {error}");
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.replace('\\', "/");
        let pattern = pattern.trim_end_matches('/');
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        for below in ["", "/**"] {
            let glob = format!("{anywhere}{pattern}{below}");
            set.add(GlobBuilder::new(&glob).literal_separator(true).build().map_err(fault)?);
        }
    }
    set.build().map_err(fault)
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a did-you-mean.
pub fn explain_serde_error(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| message.starts_with("unknown "));
    match unknown.and_then(|word| Some((word, did_you_mean(word, quoted)?))) {
        Some((word, known)) if message.starts_with("unknown field") => {
            format!("unknown key `{word}`; did you mean `{known}`?")
        }
        Some((word, known)) => format!("unknown value `{word}`; did you mean `{known}`?"),
        None => message.replace("unknown field", "unknown key").replace("variant", "value"),
    }
}
