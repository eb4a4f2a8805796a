//! What authors call things, by language. The phrases are data: a new language is one more TOML
//! file in this folder and a row in `language.rs`.

mod language;
mod similar;
mod vague;

use rustc_hash::FxHashMap;
use serde::Deserialize;

pub use language::Language;
pub use similar::similar_titles;

/// A meaning that phrases can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Term {
    /// The label over acceptance criteria.
    Criteria,
    /// Opens such a label, whatever follows.
    CriteriaStem,
    /// A label whose content serves as criteria, without being judged as such.
    Done,
    Scenario,
    /// Opens a step of a scenario.
    Step,
    /// Over a checklist of work to do, which is no criteria.
    Tasks,
    Status,
    Dependencies,
    /// The label over a story's skills.
    Skills,
    StoryId,
    Id,
    Story,
    Requirement,
    /// A field that is neither content nor criteria.
    Detail,
    /// A column that says what an id stands for.
    Title,
    /// A label over ids that are cited, not defined.
    Related,
    /// In the heading of a section that repeats ids.
    Recap,
    /// In the heading of a section about the past, whose ids may be gone.
    History,
    /// A status that needs no criteria.
    Retired,
    /// In the heading of a section of deferred requirements.
    Later,
    /// Near an id that the author does not claim to exist.
    Aside,
    /// After an id whose definition is yet to be written.
    Pending,
    /// In a heading that repeats an id on purpose.
    Continued,
    /// Stands for no entry.
    Nothing,
    Example,
    SkillColumn,
    PathColumn,
    KeywordsColumn,
    Implemented,
    Negation,
    /// A quality word.
    Vague,
    /// Joins a subject to a quality word.
    Linking,
    Filler,
    /// So frequent that it tells a text's language.
    Common,
    // Evidence for the gate.
    /// The headings that open a part in a file that holds several.
    Architecture,
    DataSection,
    ApiSection,
    /// Says that a part does not apply.
    Waiver,
    /// The name of a language, framework or store.
    Technology,
    Modules,
    Stack,
    Flow,
    /// The same three, in words that mean so only in a design.
    ModulesHint,
    StackHint,
    FlowHint,
    Entity,
    Entities,
    Relationships,
    Indexes,
    Database,
    Request,
    Response,
    Errors,
    Conventions,
}

/// The meanings of one phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms(u64);

impl Terms {
    pub fn has(self, term: Term) -> bool {
        self.0 & 1 << term as u64 != 0
    }

    pub fn has_any(self, terms: &[Term]) -> bool {
        terms.iter().any(|&term| self.has(term))
    }

    pub fn with(self, term: Term) -> Terms {
        Terms(self.0 | 1 << term as u64)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Debug, Default)]
pub struct Vocabulary {
    meanings: FxHashMap<String, Terms>,
    phrases: FxHashMap<Term, Vec<String>>,
}

impl Vocabulary {
    pub fn built_in() -> Self {
        let mut words = Self::default();
        for (term, phrases) in language::LANGUAGES.iter().flat_map(|language| &language.0) {
            words.extend(*term, phrases);
        }
        words
    }

    pub fn extend(&mut self, term: Term, phrases: &[String]) {
        for phrase in phrases.iter().map(|phrase| fold(phrase)).filter(|phrase| !phrase.is_empty())
        {
            let terms = self.meanings.entry(phrase.clone()).or_default();
            *terms = terms.with(term);
            self.phrases.entry(term).or_default().push(phrase);
        }
    }

    /// What `text` means as a whole, whatever its case and decoration.
    pub fn terms(&self, text: &str) -> Terms {
        if text.len() > 80 {
            return Terms::default();
        }
        self.of_folded(&fold(text.trim_matches(|c: char| !c.is_alphanumeric())))
    }

    pub fn of_folded(&self, folded: &str) -> Terms {
        self.meanings.get(folded).copied().unwrap_or_default()
    }

    pub fn phrases(&self, term: Term) -> impl Iterator<Item = &str> {
        self.phrases.get(&term).into_iter().flatten().map(String::as_str)
    }

    /// Whether a phrase for `term` occurs in `text`, as whole words.
    pub fn mentions(&self, term: Term, text: &str) -> bool {
        self.mentions_folded(term, &fold(text))
    }

    pub fn mentions_folded(&self, term: Term, folded: &str) -> bool {
        self.phrases(term).any(|phrase| find_word(folded, phrase).is_some())
    }

    /// The rest of `text` after a leading phrase for `term`.
    pub fn strip<'a>(&self, term: Term, text: &'a str) -> Option<&'a str> {
        let first = text.chars().next()?.to_ascii_lowercase();
        self.phrases(term).filter(|phrase| phrase.starts_with(first)).find_map(|phrase| {
            let mut rest = text.chars();
            let same = |a: char, b: char| a == b.to_ascii_lowercase() || a == ' ' && is_gap(b);
            let matches = phrase.chars().all(|a| rest.next().is_some_and(|b| same(a, b)));
            let goes_on = phrase.is_ascii() && rest.as_str().starts_with(char::is_alphabetic);
            (matches && !goes_on).then_some(rest.as_str())
        })
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}' | '\u{2011}')
}

/// Lower case, with one space for each run of white space, hyphens and underscores.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase());
        } else if !is_gap(c) {
            folded.extend(if c == '’' { '\'' } else { c }.to_lowercase());
        } else if !folded.is_empty() && !folded.ends_with(' ') {
            folded.push(' ');
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// Whether `c` belongs to a script that is written without spaces.
pub fn is_unspaced(c: char) -> bool {
    c >= '\u{2e80}' && c.is_alphabetic()
}

/// Where `phrase` stands in `text` as whole words.
pub fn find_word(text: &str, phrase: &str) -> Option<usize> {
    if !text.contains(phrase) {
        return None;
    }
    let joins = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    text.match_indices(phrase).map(|(at, _)| at).find(|&at| {
        !(phrase.starts_with(joins) && text[..at].ends_with(joins)
            || phrase.ends_with(joins) && text[at + phrase.len()..].starts_with(joins))
    })
}
