//! What tasks wait for: `(depends on T002, T004–T006)`, `_Depends: 1.1_`, `T001 blocks T002`.

use rustc_hash::FxHashSet;
use specls_syntax::Span;

use super::Source;
use super::loose_ends::{self, is_foreign};
use crate::model::Id;
use crate::model::planning::{Planning, TASK, Wait};
use crate::read::define::leading_number;
use crate::read::page::Page;
use crate::read::ranges::{is_range, short_ends};
use crate::words::{Term, fold, is_unspaced};

/// How far around an id the words about it are looked for.
pub(super) const CONTEXT_BYTES: usize = 60;
/// How many dependencies a file's ranges can stand for. Beyond that, only a range's first task waits.
const MAX_WAITS_OF_RANGES: usize = 100_000;

/// Tasks that are named together, and what the words before them make of them.
pub(super) struct Group {
    pub members: Vec<Wait>,
    pub span: Span,
    /// The word "task" stands before it.
    is_called: bool,
    link: Option<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    /// `Awaits`, `After` or `Precedes`.
    term: Term,
    /// It opens a clause, or is a label.
    is_plain: bool,
    /// Nothing stands between it and the group before, which is then what it speaks of.
    has_subject: bool,
}

/// Gives the places where a task is named by its bare number.
pub(super) fn read(page: &Page<'_>, source: Source, planning: &mut Planning) -> Vec<(Id, Span)> {
    let ids = planning.tasks.iter().flat_map(|it| &it.id);
    let families: FxHashSet<String> = ids.map(|it| it.family().to_owned()).collect();
    let mut explained: FxHashSet<Id> = FxHashSet::default();
    let (mut numbers, mut budget) = (Vec::new(), MAX_WAITS_OF_RANGES);
    let owners = super::cites::Owners::new(&planning.tasks);
    for at in page.all().filter(|&at| !families.is_empty() && !page.blocks[at].is_code()) {
        let owner = owners.at(page.blocks[at].span.end.saturating_sub(1));
        if owner.is_none() && source == Source::Story {
            continue;
        }
        let groups = groups(page, at, &families, source == Source::TaskList);
        let mut is_dependency = vec![false; groups.len()];
        for (nth, group) in groups.iter().enumerate() {
            let Some(link) = group.link.filter(|_| !is_foreign(page, group.span)) else { continue };
            let subjects = match owner {
                _ if link.has_subject => groups[nth - 1].members.clone(),
                Some(task) if link.is_plain || link.term != Term::Precedes => {
                    let task = &planning.tasks[task as usize];
                    let own = |id| Wait { id, span: task.name, through: None };
                    task.id.clone().map(own).into_iter().collect()
                }
                _ => Vec::new(),
            };
            is_dependency[nth] = true;
            is_dependency[nth - usize::from(link.has_subject)] = true;
            match link.term {
                Term::Precedes => add(planning, &group.members, &subjects, link, &mut budget),
                _ if link.has_subject || owner.is_none() => {
                    add(planning, &subjects, &group.members, link, &mut budget)
                }
                _ => owner.into_iter().for_each(|it| add_to(planning, it, &group.members, link)),
            }
        }
        for (group, is_dependency) in groups.iter().zip(is_dependency) {
            let named = group.members.iter().flat_map(Wait::ends);
            let is_meant = (is_dependency || group.is_called) && !is_foreign(page, group.span);
            let bare = named
                .filter(|(id, _)| is_meant && id.family() == TASK && planning.find(id).is_some());
            numbers.extend(bare.map(|(id, span)| (id.clone(), span)));
            loose_ends::note(page, at, group, is_dependency, planning, &mut explained);
        }
    }
    if !planning.loose_ends.is_empty() {
        explained.extend(loose_ends::opening_in_code(page));
    }
    planning.loose_ends.iter_mut().for_each(|it| it.is_explained = explained.contains(&it.id));
    numbers
}

fn add(
    planning: &mut Planning,
    waiting: &[Wait],
    awaited: &[Wait],
    link: Link,
    budget: &mut usize,
) {
    for it in waiting {
        let last = it.through.as_ref().map_or(&it.id, |(id, _)| id);
        let tasks = planning.between(&it.id, last);
        let tasks = tasks[..tasks.len().min(1 + *budget / awaited.len().max(1))].to_vec();
        *budget -= tasks.len().saturating_sub(1) * awaited.len();
        for task in tasks {
            add_to(planning, task, awaited, link);
        }
    }
}

fn add_to(planning: &mut Planning, task: u32, awaited: &[Wait], link: Link) {
    for wait in awaited {
        let other = planning.find(&wait.id);
        // "It passes after T012" is no order of work, and "T001–T020 need T005" leaves T005 out.
        let is_meant = match other {
            Some(other) if other == task => link.is_plain && !link.has_subject,
            Some(other) if other > task => link.is_plain || link.term == Term::Awaits,
            Some(_) => true,
            None => link.is_plain || link.term == Term::Awaits,
        };
        planning.tasks[task as usize].waits.extend(is_meant.then(|| wait.clone()));
    }
}

fn groups(page: &Page<'_>, at: usize, families: &FxHashSet<String>, bare: bool) -> Vec<Group> {
    let text = page.text_of(at);
    let typed = Id::scan(text).filter(|(id, _)| families.contains(id.family()));
    let mut named: Vec<(Id, &str)> = Vec::new();
    for (id, typed) in typed {
        let after = &text[Span::of(text, typed).end as usize..];
        named.extend(short_ends(typed, after).map(|end| (Id::new(id.family(), end), end)));
        named.push((id, typed));
    }
    if families.contains(TASK) {
        named.extend(numbers(text).map(|it| (Id::new(TASK, it), it)));
    }
    named.sort_by_key(|(_, typed)| typed.as_ptr());
    let mut groups: Vec<Group> = Vec::new();
    for (id, typed) in named {
        let span = page.span(typed);
        let from = groups.last().map_or(page.blocks[at].span.start, |it| it.span.end);
        if span.start < from || span.within_any(&page.outline.comments) {
            continue;
        }
        let gap = Span { start: from, end: span.start }.slice(page.text);
        if let Some(group) = groups.last_mut().filter(|_| joins(page, gap)) {
            group.span.end = span.end;
            match group.members.last_mut().filter(|it| is_range(gap) && it.through.is_none()) {
                Some(last) => last.through = Some((id, span)),
                None => group.members.push(Wait { id, span, through: None }),
            }
            continue;
        }
        let is_called = strip_end(page, &folded_end(gap), Term::TaskWord).is_some();
        let mut link = link(page, gap, !groups.is_empty());
        if id.family() == TASK {
            // In "needs 2 workers" and "Phase 2", the number is no task's.
            let after = text[Span::of(text, typed).end as usize..].trim_start();
            let counts = after.starts_with(char::is_alphabetic) && !typed.contains('.');
            let is_after_label = link.is_some_and(|it| it.term == Term::Awaits && !counts);
            let opens = groups.is_empty() && !gap.contains(char::is_alphanumeric);
            if !(is_called || bare && (is_after_label || opens)) {
                continue;
            }
        }
        if let Some(link) = link.as_mut().filter(|it| it.has_subject) {
            link.has_subject = split_subject(&mut groups);
        }
        groups.push(Group {
            members: vec![Wait { id, span, through: None }],
            span,
            is_called,
            link,
        });
    }
    groups
}

/// In "T5 needs T3, T6 needs T5", T6 starts a new statement. In "needs T3 (blocks T9)", the
/// statement goes on, and there is no new subject.
fn split_subject(groups: &mut Vec<Group>) -> bool {
    let Some(group) = groups.last_mut().filter(|it| it.link.is_some()) else { return true };
    let has_several = group.members.len() > 1;
    let last = group.members.pop_if(|_| has_several);
    groups.extend(last.map(|it| Group {
        span: it.span,
        members: vec![it],
        is_called: true,
        link: None,
    }));
    has_several
}

/// The numbers in a text that are words of their own.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at);
    let is_inside = |c: char| c.is_ascii_alphanumeric() || c == '.';
    starts
        .filter(move |&at| !text[..at].ends_with(is_inside))
        .filter_map(|at| leading_number(&text[at..]))
}

/// Whether only a comma, a note in brackets or the like stands between two ids.
pub fn joins(page: &Page<'_>, gap: &str) -> bool {
    let note = gap.trim_start().strip_prefix(['(', '（']).and_then(|it| it.split_once([')', '）']));
    let rest = note.map_or(gap, |(_, rest)| rest);
    let word = rest.trim_matches(|c: char| c.is_whitespace() || ",，、/&+*`".contains(c));
    let word = word.strip_prefix("and").or(word.strip_prefix("und")).unwrap_or(word).trim_start();
    is_range(gap) || word.is_empty() || page.words.terms(word).has(Term::TaskWord)
}

fn folded_end(text: &str) -> String {
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(CONTEXT_BYTES))..];
    fold(&end.trim_end_matches(|c: char| !c.is_alphanumeric()).replace('_', "; "))
}

/// The text before the longest phrase for `term` that it ends with.
fn strip_end<'a>(page: &Page<'_>, folded: &'a str, term: Term) -> Option<&'a str> {
    let is_whole = |rest: &&str| !rest.ends_with(|c: char| c.is_alphanumeric() && !is_unspaced(c));
    let rests = page.words.phrases(term).filter_map(|it| folded.strip_suffix(it));
    rests.filter(is_whole).min_by_key(|it| it.len())
}

fn link(page: &Page<'_>, gap: &str, follows_group: bool) -> Option<Link> {
    let folded = folded_end(gap);
    let words = strip_end(page, &folded, Term::TaskWord).unwrap_or(&folded);
    let words = words.trim_end_matches(|c: char| !c.is_alphanumeric());
    let tail = &gap[gap.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    let is_label = tail.contains([':', '：']) || folded[words.len()..].contains([':', '：']);
    let terms = [Term::Awaits, Term::After, Term::Precedes].into_iter();
    let (term, before) = terms
        .filter_map(|term| Some((term, strip_end(page, words, term)?)))
        .min_by_key(|(_, before)| before.len())
        .or_else(|| {
            Some((Term::Awaits, strip_end(page, words, Term::Dependencies).filter(|_| is_label)?))
        })?;
    let clause = before.rsplit(|c: char| !c.is_alphanumeric() && !" '".contains(c)).next()?.trim();
    let is_denied = clause.rsplit(' ').take(2).any(|word| {
        word.ends_with("n't") || page.words.meaning(word).has_any(&[Term::Negation, Term::Nothing])
    });
    let is_bare = gap.len() <= CONTEXT_BYTES && !before.contains(char::is_alphanumeric);
    let has_subject = follows_group && is_bare && !before.contains(['(', ';', '.', ',', '（', '|']);
    let term = if is_label && term == Term::After { Term::Awaits } else { term };
    (!is_denied && !tail.contains(['.', ';', ')', '|'])).then_some(Link {
        term,
        is_plain: clause.is_empty() || is_label,
        has_subject,
    })
}
