//! The work that is planned: stories and tasks, what each waits for, and an agent's brief.

mod board;
mod brief;
mod find;
mod phases;
mod progress;
mod sections;
mod story;
mod task;

use specls_syntax::Span;

pub use board::{Board, Entry};
pub use brief::{Brief, Excerpt, Outline, Places, Reading};
pub use find::{Subject, nearest, subjects_at, subjects_named};
pub(crate) use story::{Story, stories};
pub(crate) use task::tasks;
pub use task::{Task, tasks_of};

use crate::index::{Def, Index};
use crate::model::{Document, Id, Kind};

/// A story, a task or a run of tasks that another waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Awaited {
    pub id: String,
    /// One that is not there never is.
    pub is_done: bool,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A definition's id, as `list` prints it and `show` takes it.
fn id_of(def: Def<'_>) -> String {
    let (id, name) = (&def.definition.id, def.name());
    match id.family() {
        "Story" => id.number().to_owned(),
        "US" if name.contains(' ') => format!("US{}", id.number()),
        "Criterion" => format!("AC {}", id.number()),
        "Requirement" if def.definition.kind == Kind::Criterion => id.number().to_owned(),
        _ => one_line(name),
    }
}

/// Whether `id` is that of a task, a plan or a phase in `document`.
fn is_task(document: &Document, id: &Id) -> bool {
    document.planning().is_some_and(|it| it.find(id).is_some())
}

/// All but its own tasks that a part of a document cites, also inside a range, and where it does.
fn cited_in<'a>(index: &'a Index, document: &'a Document, extent: Span) -> Vec<(Def<'a>, Span)> {
    let start = document.citations.partition_point(|it| it.span.start < extent.start);
    let citations = document.citations[start..].iter().take_while(|it| it.span.end <= extent.end);
    let citations = citations.filter(|it| !is_task(document, &it.id));
    let named: Vec<_> = citations.map(|it| (it.id.clone(), it.span)).collect();
    let in_ranges = crate::read::ranges::in_ranges(document.content(), &named);
    let all = named.iter().chain(&in_ranges);
    all.filter_map(|(id, span)| Some((index.cited_by(document, id)?, *span))).collect()
}

/// Whether it is a requirement, a story or a criterion, and no task or design item.
fn is_demand(index: &Index, def: Def<'_>) -> bool {
    def.definition.kind == Kind::Criterion || index.kind(def).is_some()
}

/// By path, then in the order of the text, each once.
fn put_in_order(defs: &mut Vec<Def<'_>>) {
    defs.sort_by_key(|it| (&it.document.path, it.definition.span));
    defs.dedup_by(|a, b| a.is(*b));
}
