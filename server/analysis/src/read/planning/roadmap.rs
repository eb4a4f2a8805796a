//! `.planning/`: the phases of `ROADMAP.md`, and the plans that carry them out. A plan is a task:
//! `- [ ] 02-01: Title` in the roadmap, and `02-01-PLAN.md` once it is written.

use rustc_hash::FxHashMap;
use specls_syntax::yaml::Node;
use specls_syntax::{Span, table};

use super::waits::{joins, numbers};
use super::{stages, tasks};
use crate::model::Id;
use crate::model::planning::{LooseEnd, PHASE, PLAN, Planning, TaskItem, TaskState, Usage, Wait};
use crate::path;
use crate::read::define::leading_number;
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::read::ranges::is_range;
use crate::words::Term;

pub fn phases(page: &Page<'_>) -> Vec<TaskItem> {
    let ticks = ticks(page);
    let mut found: Vec<TaskItem> = Vec::new();
    let mut phase: Option<u32> = None;
    for at in page.all() {
        let extent = || page.extent(at, &page.body(at));
        phase = phase.filter(|&it| found[it as usize].extent.covers(page.blocks[at].span));
        if let Some((id, typed, rest)) =
            page.blocks[at].heading_level().and_then(|_| phase_name(page.text_of(at)))
        {
            let note = rest.rsplit_once(['(', '[', '—']).map_or(&rest[..0], |(_, note)| note);
            let is_done = page.text_of(at).contains('✅')
                || stages::read(page.words, page.text, note).is_done()
                || ticks.get(&id) == Some(&true);
            phase = Some(found.len() as u32);
            found.push(TaskItem {
                id: Some(id),
                name: page.span(typed),
                title: page.span(tasks::title(rest)),
                extent: extent(),
                state: if is_done { TaskState::Done } else { TaskState::Open },
                is_set_aside: page.is_under(at, Term::Later) || page.is_under(at, Term::Retired),
                ..TaskItem::default()
            });
        } else if let Some(line) = tasks::line(page, at)
            && let Some(state) = line.state
            && let Some((id, typed)) =
                plan_name(line.text.trim_start_matches(['*', '`', '[']), None)
        {
            let rest = &line.text[Span::of(line.text, typed).end as usize..];
            let title = page.span(tasks::title(rest.split_once(' ').map_or(rest, |it| it.1)));
            let (id, name, mark, extent) = (Some(id), page.span(typed), line.mark, extent());
            let task = TaskItem { id, name, title, extent, mark, state, ..TaskItem::default() };
            found.push(TaskItem { parent: phase, ..task });
        } else if let Some(phase) = phase.filter(|_| page.field(at).is(Term::Dependencies)) {
            found[phase as usize].waits.extend(awaited_phases(page, page.field(at).value));
        }
    }
    found
}

fn phase_name(text: &str) -> Option<(Id, &str, &str)> {
    let text = undecorated(text);
    let number = leading_number(text.strip_prefix("Phase ")?)?;
    let (typed, rest) = text.split_at("Phase ".len() + number.len());
    Some((Id::new(PHASE, number), typed, rest))
}

/// Whether each phase is done, by the checklist and the table of progress.
fn ticks(page: &Page<'_>) -> FxHashMap<Id, bool> {
    let mut ticks: FxHashMap<Id, bool> = FxHashMap::default();
    for at in page.all() {
        let in_list = tasks::line(page, at)
            .and_then(|it| Some((phase_name(it.text)?.0, it.state? == TaskState::Done)));
        let in_table = || {
            let mut cells = table::cells(page.text_of(at));
            let first = cells.next().filter(|_| page.blocks[at].is_row())?.trim_start_matches('*');
            let number = leading_number(first.strip_prefix("Phase ").unwrap_or(first))?;
            let is_done = cells.any(|it| page.words.terms(it).has(Term::StageDone));
            Some((Id::new(PHASE, number), is_done))
        };
        if let Some((id, is_done)) = in_list.or_else(in_table) {
            *ticks.entry(id).or_default() |= is_done;
        }
    }
    ticks
}

/// `Phase 1, Phase 3 (the store)`, `Phases 1-4`; but not `Nothing (unlike Phase 2)`.
fn awaited_phases(page: &Page<'_>, value: &str) -> Vec<Wait> {
    let mut waits: Vec<Wait> = Vec::new();
    let mut end = 0;
    for number in numbers(value) {
        let within = Span::of(value, number).range();
        let gap = value[end..within.start].trim_end();
        let gap = gap.strip_suffix("Phases").or(gap.strip_suffix("Phase")).unwrap_or(gap);
        let (id, span) = (Id::new(PHASE, number), page.span(number));
        match waits.last_mut() {
            Some(last) if is_range(gap) => last.through = Some((id, span)),
            _ if joins(page, gap) => waits.push(Wait { id, span, through: None }),
            _ => continue,
        }
        end = within.end;
    }
    waits
}

/// `02-01` or `2.1-03`, at the start of a text. Within a phase, its number may be left out.
fn plan_name<'a>(text: &'a str, phase: Option<&str>) -> Option<(Id, &'a str)> {
    let first = leading_number(text)?;
    let second = text[first.len()..].strip_prefix('-').and_then(leading_number);
    let (phase, plan) = second.map(|it| (first, it)).or(phase.map(|it| (it, first)))?;
    let number = format!("{phase}-{}", Id::new(PLAN, plan).number());
    let typed = &text[..Span::of(text, plan).end as usize];
    (phase.len() < 4 || phase.contains('.')).then(|| (Id::new(PLAN, &number), typed))
}

pub fn plan(page: &Page<'_>) -> TaskItem {
    let phase = leading_number(path::file_name(path::parent(page.path)));
    let id = plan_name(path::stem(page.path), phase).map(|(id, _)| id);
    let root = &page.front_matter().root;
    let wait = |node: &Node| {
        let (id, typed) = plan_name(node.span.slice(page.text), phase)?;
        Some(Wait { id, span: page.span(typed), through: None })
    };
    let objective =
        page.find("<objective>").next().map(|at| &page.text[at + "<objective>".len()..]);
    let objective = objective.and_then(|it| specls_syntax::lines(it.trim_start()).next());
    let heading = page.headings().next().map(|(at, _)| page.text_of(at));
    let title = objective.map(|it| it.split("</").next().unwrap_or(it)).or(heading);
    TaskItem {
        id,
        name: root.get("plan").map_or(Span::at(0), |it| it.span),
        title: title.map_or(Span::at(0), |it| page.span(it.trim())),
        extent: Span::new(0, page.text.len()),
        waits: entries(root.get("depends_on")).filter_map(wait).collect(),
        ..TaskItem::default()
    }
}

fn entries(node: Option<&Node>) -> impl Iterator<Item = &Node> {
    let all = node.into_iter().flat_map(|it| std::iter::once(it).chain(it.items()));
    all.filter(|it| it.as_str().is_some())
}

/// The entries of a plan's `requirements`.
pub fn listed(page: &Page<'_>) -> Vec<Span> {
    entries(page.front_matter().root.get("requirements")).map(|it| it.span).collect()
}

/// The plans that a plan waits for, and the requirements that a plan or an open phase lists.
pub fn loose_ends(page: &Page<'_>, planning: &mut Planning) {
    let end =
        |id, span, usage| LooseEnd { id, span, usage, is_foreign: false, is_explained: false };
    for task in planning.tasks.iter().filter(|it| it.is_plan()) {
        let waits = task.waits.iter().map(|it| end(it.id.clone(), it.span, Usage::Dependency));
        planning.loose_ends.extend(waits);
    }
    let owners = super::cites::Owners::new(&planning.tasks);
    let fields = page.all().filter(|&at| page.field(at).is(Term::Requirement));
    for list in fields.map(|at| page.span(page.field(at).value)).chain(listed(page)) {
        let Some(task) = owners.at(list.start) else { continue };
        let is_explained = planning.tasks[task as usize].state == TaskState::Done;
        for entry in list.slice(page.text).split(',').map(undecorated_entry) {
            let Some(id) = Id::parse(entry).filter(|_| entry.contains('-')) else { continue };
            let end = end(id, page.span(entry), Usage::Requirement);
            planning.loose_ends.push(LooseEnd { is_explained, ..end });
        }
    }
}

fn undecorated_entry(entry: &str) -> &str {
    entry.trim_matches(|c: char| !c.is_alphanumeric())
}
