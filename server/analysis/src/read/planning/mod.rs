//! Planned work: task lists, statuses, sprint files and OpenSpec's changes.

mod changes;
mod cites;
mod loose_ends;
mod repeats;
mod roadmap;
mod sprint;
pub(crate) mod stages;
mod tasks;
mod waits;

use rustc_hash::{FxHashMap, FxHashSet};
use specls_syntax::Span;

pub(crate) use changes::is_proposal;
pub(crate) use sprint::story_number;

use super::define::Opening;
use super::page::Page;
use crate::model::planning::{PHASE, Planning, RepeatKind, TaskItem, Wait, rank};
use crate::model::{Citation, Definition, Demand, Document, Form, Genre, Id, Kind, Reach, Role};
use crate::path;
use crate::words::Vocabulary;

/// What a file plans work with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    TaskList,
    Story,
    Roadmap,
    Plan,
    /// Requirements with a table of the phases that deliver them.
    Traceability,
}

fn source(document: &Document) -> Option<Source> {
    let stem = path::stem(&document.path);
    let is = |word: &str| stem.split(['-', '_', '.']).any(|it| it.eq_ignore_ascii_case(word));
    let is_phased = document.path.contains(".planning/");
    Some(match stem {
        _ if document.role <= Role::Guide => return None,
        _ if document.genre == Genre::Tasks => Source::TaskList,
        "ROADMAP" if is_phased => Source::Roadmap,
        "REQUIREMENTS" if is_phased => Source::Traceability,
        _ if is_phased && stem.ends_with("PLAN") => Source::Plan,
        _ if document.definitions.iter().any(Definition::is_story_file) => Source::Story,
        _ if sprint::story_number(stem).is_some() && !is_phased => Source::Story,
        // A report on tasks goes over them from several sides.
        _ if document.genre == Genre::Record => return None,
        _ if is("tasks") && document.role <= Role::Companion => Source::TaskList,
        _ => return None,
    })
}

/// After the dialects: adds tasks to the definitions, and what they wait for to the citations.
pub fn define(page: &Page<'_>, document: &mut Document) {
    let source = source(document);
    let openspec = changes::read(page.path, page.text);
    if source.is_none() && openspec.is_none() && !changes::is_proposal(page.path) {
        return;
    }
    let mut planning = Planning { openspec, ..Planning::default() };
    match source {
        Some(source @ (Source::TaskList | Source::Story)) => {
            planning.tasks = tasks::read(page, source);
            repeats::read(page, &mut planning);
            sort_by_number(&mut planning);
            for (id, span) in waits::read(page, source, &mut planning) {
                cite(&id, span, document);
            }
        }
        Some(Source::Roadmap) => planning.tasks = roadmap::phases(page),
        Some(Source::Plan) => planning.tasks = vec![roadmap::plan(page)],
        Some(Source::Traceability) | None => {}
    }
    if matches!(source, Some(Source::Roadmap | Source::Plan)) {
        sort_by_number(&mut planning);
        roadmap::loose_ends(page, &mut planning);
    }
    planning.loose_ends.sort_by_key(|it| it.span);
    if source == Some(Source::Story) {
        planning.statuses = stages::of_story(page, document);
    }
    add_definitions(page, &planning, source == Some(Source::Roadmap), document);
    let is_empty = planning.tasks.is_empty() && planning.statuses.is_empty();
    if source != Some(Source::Story) || !is_empty {
        document.planning = Some(Box::new(planning));
    }
}

/// After the citations: which of them are whose.
pub fn link(page: &Page<'_>, document: &mut Document) {
    let Some(mut planning) = document.planning.take() else { return };
    if let Some(source) = source(document) {
        planning.cites = cites::read(page, source, &planning.tasks, &document.citations);
        planning.by_task = (0..planning.cites.len() as u32).collect();
        planning.by_task.sort_by_key(|&at| planning.cites[at as usize].task);
    }
    document.planning = Some(planning);
}

pub fn read_yaml(text: &str, words: &Vocabulary, document: &mut Document) {
    let planning = match path::stem(&document.path) {
        ".openspec" => {
            Planning { change_settings: Some(changes::settings(text)), ..Planning::default() }
        }
        "sprint-status" | "sprint_status" => {
            Planning { sprint: Some(sprint::read(text, words, document)), ..Planning::default() }
        }
        _ => return,
    };
    document.planning = Some(Box::new(planning));
}

fn sort_by_number(planning: &mut Planning) {
    let outermost = planning.tasks.iter_mut().filter(|it| it.parent.is_none());
    (1..).zip(outermost).for_each(|(position, task)| task.position = position);
    let named = (0..).zip(&planning.tasks).filter_map(|(at, it)| Some((rank(it.id.as_ref()?), at)));
    let mut named: Vec<_> = named.collect();
    named.sort();
    named.dedup_by(|later, earlier| later.0 == earlier.0);
    planning.by_number = named.into_iter().map(|(_, at)| at).collect();
}

fn add_definitions(
    page: &Page<'_>,
    planning: &Planning,
    is_roadmap: bool,
    document: &mut Document,
) {
    let ids: FxHashSet<&Id> = planning.tasks.iter().flat_map(|it| &it.id).collect();
    let names: FxHashSet<Span> = planning.repeats.iter().map(|it| it.span).collect();
    // Any other line that starts with a task's id only speaks of the task.
    document
        .definitions
        .retain(|it| it.id.family() == PHASE || !ids.contains(&it.id) && !names.contains(&it.span));
    let phases = document.definitions.iter().enumerate().filter(|(_, it)| it.id.family() == PHASE);
    let phases: FxHashMap<Id, usize> = phases.map(|(at, it)| (it.id.clone(), at)).collect();
    let twice = planning.repeats.iter().filter(|it| it.kind == RepeatKind::OtherWork);
    let firsts: FxHashMap<Span, Span> = twice.map(|it| (it.span, it.first)).collect();
    for task in &planning.tasks {
        let Some(id) = &task.id else { continue };
        let mut dependencies = Vec::new();
        for (id, span) in task.waits.iter().flat_map(Wait::ends) {
            cite(id, span, document);
            dependencies.push(span);
        }
        if let Some(&phase) = phases.get(id) {
            document.definitions[phase].dependencies = dependencies;
        } else if is_roadmap {
            cite(id, task.name, document);
        } else if let Some(definition) = definition(page, id, task) {
            let duplicate_of = firsts.get(&task.name).copied();
            document.definitions.push(Definition { dependencies, duplicate_of, ..definition });
        }
    }
}

/// `decide::planning::tasks` judges these, so they are not firm.
fn cite(id: &Id, span: Span, document: &mut Document) {
    document.citations.push(Citation { id: id.clone(), span, reach: reach(id), firm: false });
}

fn reach(id: &Id) -> Reach {
    match id.family() {
        crate::model::planning::TASK | PHASE => Reach::File,
        _ => Reach::Project,
    }
}

fn definition(page: &Page<'_>, id: &Id, task: &TaskItem) -> Option<Definition> {
    let at = page.block_at(task.name.start).or(page.all().next())?;
    let (typed, rest) = (task.name.slice(page.text), task.title.slice(page.text));
    Some(Definition {
        title: task.title,
        extent: task.extent,
        reach: reach(id),
        demand: Demand::Never,
        live: !task.is_set_aside,
        style: 0,
        run: 0,
        in_recap: false,
        ..Opening { at, id: id.clone(), typed, rest }.bare(page, Kind::Item, Form::Line)
    })
}

#[cfg(test)]
mod tests;
