//! The requirements, stories and criteria that each task cites.

use rustc_hash::{FxHashMap, FxHashSet};
use specls_syntax::Span;

use super::Source;
use crate::model::planning::{Cite, PHASE, PLAN, TaskItem};
use crate::model::{Citation, Id};
use crate::read::citations::number_list;
use crate::read::page::Page;
use crate::read::ranges::in_ranges;
use crate::words::Term;

/// Tells the innermost task at an offset. A step counts as its task.
pub struct Owners(Vec<(Span, Option<u32>, bool)>);

impl Owners {
    pub fn new(tasks: &[TaskItem]) -> Self {
        Self(tasks.iter().map(|it| (it.extent, it.parent, it.is_step())).collect())
    }

    pub fn at(&self, offset: u32) -> Option<u32> {
        let last = self.0.partition_point(|it| it.0.start <= offset).checked_sub(1)?;
        let mut outwards = std::iter::successors(Some(last as u32), |&at| self.0[at as usize].1);
        outwards.find(|&at| offset < self.0[at as usize].0.end && !self.0[at as usize].2)
    }
}

pub(super) fn read(
    page: &Page<'_>,
    source: Source,
    tasks: &[TaskItem],
    citations: &[Citation],
) -> Vec<Cite> {
    let own: FxHashSet<&str> = tasks.iter().flat_map(|it| &it.id).map(Id::family).collect();
    let is_task = |id: &Id| own.contains(id.family()) || [PLAN, PHASE].contains(&id.family());
    let others = citations.iter().filter(|it| !is_task(&it.id));
    let mut named: Vec<(Id, Span)> = others.map(|it| (it.id.clone(), it.span)).collect();
    named.extend(if source == Source::TaskList { in_words(page) } else { Vec::new() });
    named.sort_by_key(|(_, span)| *span);
    named.dedup_by_key(|(_, span)| span.end);
    // `AC2` may be a criterion's id, or the second in a numbered list.
    let numbered = if source == Source::Story { criteria(page) } else { Vec::new() };
    let in_ranges = [&named, &numbered].map(|it| in_ranges(page.text, it)).concat();
    named.extend(numbered);

    let owners = Owners::new(tasks);
    let listed = if source == Source::Plan { super::roadmap::listed(page) } else { Vec::new() };
    let mut by_heading: FxHashMap<usize, Vec<(Id, Span)>> = FxHashMap::default();
    let mut cites = Vec::new();
    for (id, span) in named.into_iter().chain(in_ranges) {
        let (task, block) = (owners.at(span.start), page.block_at(span.start));
        let is_claim = match source {
            Source::Story => task.is_some(),
            Source::Plan => span.within_any(&listed),
            Source::Traceability => block.is_some_and(|at| page.blocks[at].is_row()),
            Source::TaskList | Source::Roadmap => true,
        };
        let heading = block.filter(|&at| page.blocks[at].heading_level() > Some(1));
        if let Some(heading) = heading.filter(|_| task.is_none() && source == Source::TaskList) {
            by_heading.entry(heading).or_default().push((id.clone(), span));
        }
        cites.extend(is_claim.then_some(Cite { id, task, is_partial: false, span }));
    }
    for (at, task) in (0..).zip(tasks).filter(|(_, it)| !by_heading.is_empty() && !it.is_step()) {
        let above = page.block_at(task.extent.start).into_iter().flat_map(|it| page.above(it));
        for (id, span) in above.filter_map(|it| by_heading.get(&it)).flatten().cloned() {
            cites.push(Cite { id, task: Some(at), is_partial: false, span });
        }
    }
    let wholes = cites.iter().flat_map(|it| {
        let above = std::iter::successors(it.id.parent(), Id::parent);
        above.map(|id| Cite { id, is_partial: true, ..*it })
    });
    cites.extend(wholes.collect::<Vec<_>>());
    cites.sort();
    cites.dedup_by(|later, earlier| (&later.id, later.task) == (&earlier.id, earlier.task));
    cites
}

/// `User Story 2`, `Requirement 3` and `Req 3.1`, in a heading or a sentence.
fn in_words(page: &Page<'_>) -> Vec<(Id, Span)> {
    let mut found = Vec::new();
    for text in page.all().filter(|&at| !page.blocks[at].is_code()).map(|at| page.text_of(at)) {
        let is_gap = |c: char| !c.is_alphanumeric();
        let starts = text.split(is_gap).filter(|word| !word.is_empty());
        for start in starts.map(|word| &text[Span::of(text, word).start as usize..]) {
            let story = page.words.strip(Term::Story, start).map(|it| ("US", it));
            let story = story.or_else(|| Some(("US", page.words.strip(Term::Stories, start)?)));
            let short = || start.strip_prefix("Req").map(|it| it.trim_start_matches(['s', '.']));
            let requirement = || page.words.strip(Term::Requirement, start).or_else(short);
            let Some((family, rest)) = story.or_else(|| Some(("Requirement", requirement()?)))
            else {
                continue;
            };
            // In `User Story 1 - 2FA`, the dash opens a title.
            let rest = rest.trim_start_matches([':', '：', '*', ' ']);
            let numbers = number_list(rest).take_while(|it| {
                family != "US" || !rest[..Span::of(rest, it).start as usize].ends_with(" - ")
            });
            found.extend(numbers.map(|it| (Id::new(family, it), page.span(it))));
        }
    }
    found
}

/// A story's own criteria in any spelling: `AC: #1, #3`, `AC1`, `ACs 2-4`.
fn criteria(page: &Page<'_>) -> Vec<(Id, Span)> {
    let lists = page.find("AC").filter(|&at| !page.text[..at].ends_with(char::is_alphabetic));
    let lists = lists.map(|at| page.text[at + "AC".len()..].trim_start_matches(['s', ':']));
    let numbers =
        lists.flat_map(|it| number_list(&it[..it.find(['\n', '\r']).unwrap_or(it.len())]));
    numbers.map(|it| (Id::new("Criterion", it), page.span(it))).collect()
}
