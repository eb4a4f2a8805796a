//! Task ids that come up again: for other work, in a closing checklist, or in a new numbering.

use rustc_hash::FxHashMap;

use crate::model::Id;
use crate::model::planning::{Planning, Repeat, RepeatKind, TASK, TaskItem};
use crate::read::page::Page;
use crate::words::{Term, fold, similar_titles};

/// Notes each repeat. What only goes over a task again is no task, and a task in a second
/// numbering has no id.
pub fn read(page: &Page<'_>, planning: &mut Planning) {
    let tasks = &planning.tasks;
    let lists = lists(page, tasks);
    let mut firsts: FxHashMap<&Id, usize> = FxHashMap::default();
    let mut kinds = vec![None; tasks.len()];
    let mut has_restarted = false;
    let named: Vec<_> =
        (0..).zip(tasks).filter_map(|(at, it)| Some((at, it.id.as_ref()?))).collect();
    for list in named.chunk_by(|a, b| lists[a.0] == lists[b.0]) {
        let earlier: Vec<_> = list.iter().map(|(_, id)| firsts.get(id).copied()).collect();
        let title = |at: usize| tasks[at].title.slice(page.text);
        let pairs = || list.iter().zip(&earlier).filter_map(|(it, first)| Some((it.0, (*first)?)));
        let (repeated, lead) = (pairs().count(), lists[list[0].0]);
        let alike = pairs().filter(|&(a, b)| similar_titles(title(a), title(b))).count();
        let is_recap = repeated == list.len() && alike * 2 > repeated
            || repeated * 2 > list.len() && lead.is_some_and(|it| is_closing(page, it));
        has_restarted |= !is_recap && repeated > 0 && restarts(page, lead, list[0].1, repeated);
        for (&(at, id), earlier) in list.iter().zip(earlier) {
            let first = *firsts.entry(id).or_insert(at);
            let kind = match earlier {
                _ if first == at => continue,
                Some(_) if is_recap || fold(title(at)) == fold(title(first)) => RepeatKind::Recap,
                Some(_) if has_restarted && id.family() == TASK => RepeatKind::NewNumbering,
                // Each task may count its own steps from 1.
                None if !id.number().contains('.')
                    && id.family() == TASK
                    && tasks[at].parent != tasks[first].parent =>
                {
                    RepeatKind::NewNumbering
                }
                _ => RepeatKind::OtherWork,
            };
            kinds[at] = Some(kind);
            planning.repeats.push(Repeat { span: tasks[at].name, first: tasks[first].name, kind });
        }
    }
    let mut places: Vec<Option<u32>> = Vec::with_capacity(kinds.len());
    for (mut task, kind) in std::mem::take(&mut planning.tasks).into_iter().zip(kinds) {
        let parent = task.parent.map(|it| places[it as usize]);
        let is_kept = kind != Some(RepeatKind::Recap) && parent != Some(None);
        places.push(is_kept.then_some(planning.tasks.len() as u32));
        task.id = task.id.filter(|_| kind != Some(RepeatKind::NewNumbering));
        task.parent = parent.flatten();
        planning.tasks.extend(is_kept.then_some(task));
    }
}

/// For each task, the heading or the line that its list stands under.
fn lists(page: &Page<'_>, tasks: &[TaskItem]) -> Vec<Option<usize>> {
    let (mut next, mut lead) = (0, None);
    let list = |task: &TaskItem| {
        let at = page.block_at(task.extent.start)?;
        if page.blocks[at].heading_level().is_some() {
            return page.parent(at);
        }
        let opens = |it: &usize| page.blocks[*it].depth == 0 && !page.blocks[*it].is_code();
        lead = (next..at).rev().find(opens).or(lead);
        next = at;
        lead
    };
    tasks.iter().map(list).collect()
}

fn is_closing(page: &Page<'_>, lead: usize) -> bool {
    let below_title = page.above(lead).filter(|&it| page.blocks[it].heading_level() > Some(1));
    [lead]
        .into_iter()
        .chain(below_title)
        .any(|it| page.words.mentions(Term::Closing, page.text_of(it)))
}

/// Whether a list with `repeated` known numbers starts counting again. Under `## 2. Display`, a
/// task `1.1` does not: it has the wrong number.
fn restarts(page: &Page<'_>, lead: Option<usize>, first: &Id, repeated: usize) -> bool {
    let group = lead.and_then(|it| crate::read::define::leading_number(page.text_of(it)));
    first.family() == TASK
        && (first.number() == "1"
            || matches!(first.number(), "1.0" | "1.1")
                && group.map_or(repeated > 1, |group| group == "1"))
}
