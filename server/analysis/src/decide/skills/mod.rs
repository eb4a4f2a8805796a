//! Whether a name or a path that leads nowhere is a dead reference.
//!
//! The evidence, from the strongest: the project once had a skill of that name; something loads it;
//! the names beside it resolve; the sentence tells an agent to use it. What the text around it says
//! (an example, the past, a plan) outweighs all but the first two.

mod links;
mod listed;
mod names;
pub mod naming;
mod tally;
pub mod words;

use specls_syntax::Span;

use super::{Decision, Outcome, Reason};
use crate::finding::Place;
use crate::index::{Departure, Index, Missing, Skill};
use crate::model::mentions::{Cues, Sort};
use crate::model::{Document, Genre, Role};
use crate::path;
use crate::read::skills::cues::on_demand;

const OUTPUT_FOLDERS: [&str; 5] = ["assets", "examples", "example", "samples", "templates"];

/// A decision, with what its message and its fixes need.
pub struct Judged<'a> {
    pub decision: Decision,
    pub subject: Subject<'a>,
}

pub enum Subject<'a> {
    /// A name or path of which no more is to be said than the reason.
    Name(Sort),
    Missing {
        missing: Missing,
        sort: Sort,
        is_path: bool,
    },
    /// The project had it. `word` is the old name.
    Departed {
        departure: &'a Departure,
        word: Span,
        is_certain: bool,
    },
    Moved {
        skill: &'a Skill,
        path: String,
        is_certain: bool,
    },
    /// A subagent's `skills` names this file, which cannot be loaded so.
    Unloadable(String),
    /// A link, and where its file would be.
    File(Option<String>),
    /// The file that lacks a heading.
    Heading(String),
    /// The first of so many links into a folder that is not there.
    Folder(String, usize),
}

/// One document under judgement.
#[derive(Clone, Copy)]
struct Case<'a, 'c> {
    index: &'a Index,
    document: &'a Document,
    /// The skill that it is a page of.
    own: Option<&'a Skill>,
    /// It records or plans, so the names in it need not be today's.
    is_record: bool,
    cues: &'c dyn Fn(Span) -> Cues,
}

impl Case<'_, '_> {
    /// Whether an agent acts on it.
    fn instructs(&self) -> bool {
        self.document.role == Role::Guide || self.own.is_some()
    }

    /// Whether the page is one that its skill shows, or puts into the user's project.
    fn is_sample_page(&self) -> bool {
        let below = self.own.and_then(|it| path::below(self.document.folder(), it.folder()));
        below.is_some_and(|it| it.split('/').any(|it| OUTPUT_FOLDERS.contains(&it)))
            || self.own.is_some()
                && ["example-", "sample-"]
                    .iter()
                    .any(|it| path::file_name(&self.document.path).starts_with(it))
    }
}

impl<'a> Judged<'a> {
    fn new(span: Span, reason: Reason, subject: Subject<'a>) -> Self {
        Self { decision: Decision::new(span, reason), subject }
    }

    fn found(span: Span, file: &str, subject: Subject<'a>) -> Self {
        let evidence = Place { path: file.into(), span: Span::default() };
        Self {
            decision: Decision::new(span, Reason::LeadsSomewhere).with_evidence(evidence),
            subject,
        }
    }

    fn is_quiet(&self) -> bool {
        self.decision.reason.outcome() == Outcome::Quiet
    }
}

/// A decision for each mention, link and departed name.
pub fn judge<'a>(index: &'a Index, document: &'a Document) -> Vec<Judged<'a>> {
    if document.mentions.is_empty() && document.links.is_empty() {
        return Vec::new();
    }
    with_case(index, document, |case| {
        let mut judged = names::judge(case);
        judged.extend(listed::judge(case));
        let departed = words::departed(case, &judged);
        judged.extend(links::judge(case));
        // That a name was changed says more than that its path is dead, or in doubt.
        let told: Vec<Span> =
            departed.iter().filter(|it| !it.is_quiet()).map(|it| it.decision.span).collect();
        judged.retain(|it| {
            let next = told.get(told.partition_point(|word| word.start < it.decision.span.start));
            !next.is_some_and(|word| it.decision.span.covers(*word))
        });
        judged.extend(departed);
        judged
    })
}

fn with_case<'a, T>(
    index: &'a Index,
    document: &'a Document,
    decide: impl FnOnce(Case<'a, '_>) -> T,
) -> T {
    let own = own_skill(index, document);
    let is_record = document.role == Role::Archive
        || if own.is_some() {
            is_log(document)
        } else {
            is_record(document) && !introduces_plugin(index, document)
        };
    on_demand(document, index.config(), |cues| {
        decide(Case { index, document, own, is_record, cues })
    })
}

/// A SKILL.md at the root has only its usual folders for pages.
fn own_skill<'a>(index: &'a Index, document: &Document) -> Option<&'a Skill> {
    let is_page = ["references/", "reference/"].iter().any(|it| document.path.starts_with(it));
    index
        .catalog()
        .holding(&document.path)
        .or_else(|| index.catalog().holding("SKILL.md").filter(|_| is_page))
}

/// A subagent, a command or a README may have a date, and is still meant for today.
fn is_dated(document: &Document) -> bool {
    let is_loaded =
        document.path.split('/').any(|it| matches!(it, "agents" | "commands" | "rules"));
    document.mentions.is_dated && !is_loaded && !is_front_page(document)
}

fn is_front_page(document: &Document) -> bool {
    ["README", "CLAUDE", "AGENTS", "GEMINI"]
        .iter()
        .any(|it| path::file_name(&document.path).starts_with(it))
}

/// Its folder is named for the plugin, so that `code-analysis/README.md` is no analysis.
fn introduces_plugin(index: &Index, document: &Document) -> bool {
    is_front_page(document)
        && index.catalog().plugin_of(&document.path).is_some_and(|it| it.root == document.folder())
}

/// Among a skill's pages, `CREATION-LOG.md` tells how it came to be.
fn is_log(document: &Document) -> bool {
    path::stem(&document.path).rsplit(['-', '_']).next().is_some_and(|it| it == "LOG")
}

fn is_record(document: &Document) -> bool {
    let is_plan = |part: &str| {
        [
            "plan",
            "plans",
            "planning",
            ".planning",
            "tasks",
            "specs",
            "stories",
            "research",
            "brainstorms",
            "tests",
        ]
        .iter()
        .any(|it| part.eq_ignore_ascii_case(it))
    };
    let words = path::stem(&document.path).split(['-', '_']);
    is_dated(document)
        || document.folder().split('/').any(|it| matches!(it, "adr" | "adrs" | "decisions"))
        || document.role != Role::Guide
            && (document.role == Role::Spec
                || document.is_spec()
                || matches!(
                    document.genre,
                    Genre::Record | Genre::Tasks | Genre::Roadmap | Genre::Stories
                )
                || document.folder().split('/').chain(words).any(is_plan))
}

/// What the text around a dead name or path says in its defence.
fn excuse(cues: Cues) -> Option<Reason> {
    match cues {
        Cues { is_past: true, .. } => Some(Reason::SpeaksOfThePast),
        Cues { is_example: true, .. } => Some(Reason::ShownAsSample),
        Cues { is_planned: true, .. } => Some(Reason::SkillPlanned),
        Cues { is_external: true, .. } => Some(Reason::SaidToBeExternal),
        _ => None,
    }
}
