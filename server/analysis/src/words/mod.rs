//! What authors call things, by language. The phrases are data: a new language is one more TOML
//! file in this folder and a row in `language.rs`.

pub mod clarity;
mod dictionary;
mod key;
mod language;
mod similar;
mod skills;
mod state;
mod text;
mod vocabulary;

use serde::Deserialize;

pub use language::Language;
pub use similar::similar_titles;
pub use skills::{Phrases, Plain, SKILL_WORDS};
pub use text::{find_word, fold, is_unspaced};
pub use vocabulary::Vocabulary;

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
    /// A whole heading over requirements that does not use the word.
    Functions,
    /// In the heading over qualities and constraints.
    NonFunctional,
    /// In the heading over things with ids that are no requirements.
    OtherKind,
    /// Makes a sentence a demand.
    Shall,
    /// The two halves of "As a member, I want".
    AsA,
    Wish,
    /// A label like `Done`, over results that are judged as criteria are.
    Outcome,
    /// What a review says of a requirement.
    Verdict,
    /// A word that names no subject, as in "deferred items".
    General,
    /// Opens the rest of a state, as in "deferred to v2".
    Preposition,
    Conjunction,
    /// Stands between an id and what is said of it.
    Copula,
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
    /// A quality word from the settings. The built-in ones are in `clarity`.
    Vague,
    /// May stand between the ids of a list.
    Filler,
    /// So frequent that it tells a text's language.
    Common,
    // Planned work.
    /// In the heading over a story's tasks.
    TaskList,
    /// Stands before a task's number.
    TaskWord,
    Stories,
    /// Before what a task waits for: surely so, and perhaps so.
    Awaits,
    After,
    /// Before what waits for a task.
    Precedes,
    /// In the heading of a list that goes over tasks again.
    Closing,
    Optional,
    /// Says that a task is not to be done here.
    SetAside,
    /// Follows such a word in a note, and not in a task's own wording.
    NoteGoesOn,
    /// In the heading over a reviewer's boxes.
    Suggestions,
    /// Near a task that is not claimed to exist.
    Gone,
    /// The stages that a status can name.
    StageBacklog,
    StageReady,
    StageStarted,
    StageBlocked,
    StageReview,
    StageDone,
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
    /// Says that an interface is there already.
    Existing,
    /// A bugfix's four sections.
    Expected,
    Preserved,
    Cause,
    Remedy,
    /// Over the reason for a change.
    Motive,
    NewCapabilities,
    /// A word that would fit any project's design.
    Boilerplate,
    /// In brackets, it tells a template's prompt.
    Blank,
    /// In the heading of a section that may stay unfilled.
    Spare,
    /// Says that a question is no longer open.
    Answered,
}

/// The meanings of one phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms(u128);

impl Terms {
    pub fn of(terms: &[Term]) -> Terms {
        terms.iter().copied().fold(Terms::default(), Terms::with)
    }

    fn and(self, other: Terms) -> Terms {
        Terms(self.0 & other.0)
    }

    fn or(self, other: Terms) -> Terms {
        Terms(self.0 | other.0)
    }
    pub fn has(self, term: Term) -> bool {
        self.0 & 1 << term as u64 != 0
    }

    pub fn has_any(self, terms: &[Term]) -> bool {
        !self.and(Terms::of(terms)).is_empty()
    }

    pub fn with(self, term: Term) -> Terms {
        Terms(self.0 | 1 << term as u64)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
