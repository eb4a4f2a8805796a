//! Among the places in one file that start with an id, tells definitions from mentions and finds
//! the duplicates.

use rustc_hash::{FxHashMap, FxHashSet};

use super::page::Page;
use super::{criteria, placeholders};
use crate::model::{
    CriteriaState, Definition, Demand, Document, Family, Form, Id, Kind, Quality, Role, extents,
};
use crate::words::{Term, similar_titles};

/// Prefixes that are never requirements, whatever their definitions carry.
const NO_REQUIREMENTS: &[&str] = &[
    "ARCH", "DATA", "API", "ADR", "AD", "UI", "T", "TASK", "TC", "TEST", "UAT", "BUG", "ISSUE",
    "D", "DEC", "Q", "OQ", "RISK", "EPIC", "E", "M", "MS", "P", "PHASE", "WP", "UC", "SC", "ASM",
    "TD",
];

pub fn settle(page: &Page<'_>, document: &mut Document) {
    let mut definitions = std::mem::take(&mut document.definitions);
    definitions.sort_by_key(|definition| definition.extent.start);
    let mut places = FxHashSet::default();
    definitions.retain(|definition| places.insert(definition.span));
    excuse_groups(&mut definitions);
    weigh_recaps(&mut definitions, document.role);
    drop_repeats(page, &mut definitions);
    read_shared_criteria(page, &definitions, document);
    document.definitions = definitions;
    document.definitions.shrink_to_fit();
    index(document);
}

/// A definition that holds others of its prefix is a group, and they carry the criteria.
fn excuse_groups(definitions: &mut [Definition]) {
    for at in 1..definitions.len() {
        let (outer, inner) = (&definitions[at - 1], &definitions[at]);
        let is_member = match inner.form {
            // A table may just as well list related ids.
            Form::Row => {
                inner.id.parent().or(Id::parse(inner.id.family())) == Some(outer.id.clone())
            }
            _ => inner.id.head() == outer.id.head() || inner.kind == Kind::Requirement,
        };
        if is_member
            && inner.sure
            && inner.id.is_typed()
            && outer.id.is_typed()
            && outer.extent.covers(inner.extent)
            && !inner.in_recap
            && outer.kind != Kind::Story
        {
            definitions[at - 1].demand = Demand::Never;
        }
    }
}

/// In a summary, a history or a traceability table, only what is typed like the file's other
/// definitions can be one.
fn weigh_recaps(definitions: &mut Vec<Definition>, role: Role) {
    let plain = || definitions.iter().filter(|it| it.sure && !it.in_recap);
    let styles: FxHashSet<_> =
        plain().map(|it| (it.id.head().to_owned(), it.form, it.style)).collect();
    let heads: FxHashSet<_> = plain().map(|it| it.id.head().to_owned()).collect();
    // A table that mostly repeats the file's ids is about them, whatever its heading says.
    let ids: FxHashSet<Id> = plain().map(|it| it.id.clone()).collect();
    let mut repeats: FxHashMap<u32, i32> = FxHashMap::default();
    for row in definitions.iter().filter(|it| it.form == Form::Row) {
        *repeats.entry(row.run).or_default() += if ids.contains(&row.id) { 1 } else { -1 };
    }
    definitions.retain_mut(|it| {
        if it.sure && (!it.in_recap || it.form >= Form::Page) {
            return true;
        }
        let has_others = heads.contains(it.id.head());
        it.sure &= styles.contains(&(it.id.head().to_owned(), it.form, it.style))
            || !has_others && (role == Role::Spec || it.criteria.state == CriteriaState::Labelled);
        let is_mention = it.form == Form::Row && (it.in_recap || repeats[&it.run] >= 0);
        it.sure || !(has_others && is_mention && it.kind == Kind::Requirement)
    });
}

/// Keeps the best place for each id, and those that are typed just like it.
fn drop_repeats(page: &Page<'_>, definitions: &mut Vec<Definition>) {
    let weight = |it: &Definition| {
        (it.sure, !it.in_recap, it.form >= Form::Page, it.criteria.exist(), it.form)
    };
    let mut best: FxHashMap<Id, usize> = FxHashMap::default();
    for (at, definition) in definitions.iter().enumerate() {
        let known = best.entry(definition.id.clone()).or_insert(at);
        let first = &definitions[*known];
        if !is_typed_alike(first, definition) && weight(definition) > weight(first) {
            *known = at;
        }
    }
    if best.len() == definitions.len() {
        return;
    }
    let restarts = restarts(definitions, &best);
    let mut last_in_run: FxHashMap<(u32, Id), usize> = FxHashMap::default();
    let mut keep = vec![true; definitions.len()];
    for at in 0..definitions.len() {
        let (it, winner) = (&definitions[at], best[&definitions[at].id]);
        let first = &definitions[winner];
        let in_same_run =
            last_in_run.insert((it.run, it.id.clone()), at).map(|at| &definitions[at]);
        if at == winner {
            continue;
        }
        if !is_typed_alike(first, it) || at < winner {
            keep[at] = false;
            if it.criteria.state > first.criteria.state.max(CriteriaState::Checklist) {
                definitions[winner].criteria = it.criteria.clone();
            }
            continue;
        }
        let restarted =
            it.id.family() != "Name" && restarts.contains(&(it.run, it.id.family().to_owned()));
        let earlier = in_same_run.filter(|earlier| is_typed_alike(earlier, it)).unwrap_or(first);
        let is_same = similar_titles(earlier.title.slice(page.text), it.title.slice(page.text));
        if clashes(page, earlier, it, restarted, is_same) {
            definitions[at].duplicate_of = Some(earlier.span);
        } else if is_same && it.id.is_typed() && it.criteria.state <= first.criteria.state {
            keep[at] = false;
        }
    }
    let mut keep = keep.into_iter();
    definitions.retain(|_| keep.next().unwrap_or(true));
}

fn is_typed_alike(a: &Definition, b: &Definition) -> bool {
    (a.form, a.style, a.sure, a.in_recap) == (b.form, b.style, b.sure, b.in_recap)
}

fn clashes(
    page: &Page<'_>,
    earlier: &Definition,
    it: &Definition,
    restarted: bool,
    is_same: bool,
) -> bool {
    let same_run = earlier.run == it.run;
    let is_formal = it.kind == Kind::Requirement
        || it.kind == Kind::Story
        || !it.id.is_typed()
        || it.span.slice(page.text).contains('-') && it.id.head().len() > 1;
    it.sure
        && it.live == earlier.live
        && is_formal
        && !restarted
        && (same_run
            || !it.in_recap && it.kind != Kind::Criterion && (it.form == Form::Heading || !is_same))
        && !page.words.mentions(Term::Continued, it.title.slice(page.text))
}

/// The runs that go through a family's ids again: a second list about the same ids, or a section
/// with a numbering of its own.
fn restarts(definitions: &[Definition], best: &FxHashMap<Id, usize>) -> FxHashSet<(u32, String)> {
    #[derive(Default)]
    struct Tally {
        all: usize,
        repeated: usize,
        repeats_first: bool,
        is_requirement: bool,
    }
    let mut runs: FxHashMap<(u32, &str), Tally> = FxHashMap::default();
    for (at, it) in definitions.iter().enumerate() {
        let tally = runs.entry((it.run, it.id.family())).or_default();
        let is_repeat = best[&it.id] != at;
        tally.all += 1;
        tally.repeated += usize::from(is_repeat);
        tally.repeats_first |= is_repeat && it.id.number() == "1";
        tally.is_requirement = it.kind == Kind::Requirement;
    }
    let is_restart = |it: &Tally| {
        it.repeated >= 3 && it.repeated * 3 >= it.all
            || it.repeats_first && (it.repeated >= 2 || it.all == 1 && !it.is_requirement)
    };
    runs.into_iter()
        .filter(|(_, tally)| is_restart(tally))
        .map(|((run, family), _)| (run, family.to_owned()))
        .collect()
}

/// The sections of criteria that belong to no one definition.
fn read_shared_criteria(page: &Page<'_>, definitions: &[Definition], document: &mut Document) {
    if definitions.is_empty() {
        return;
    }
    let owners = definitions
        .iter()
        .filter(|it| {
            it.kind != Kind::Story && it.form != Form::Page || it.kind == Kind::Requirement
        })
        // Those of a module or a group stand for what it holds.
        .filter(|it| it.demand != Demand::Never || it.kind == Kind::Criterion);
    let owned = extents(owners);
    let labels =
        page.all().filter(|&at| page.field(at).is(Term::Criteria) && !page.blocks[at].is_row());
    let free = labels.filter(|&at| !page.blocks[at].span.within_any(&owned));
    let has_content = |&at: &usize| {
        let value = page.field(at).value;
        criteria::body_end(page, at, page.blocks.len()) > at + 1
            || !value.is_empty() && placeholders::marker(value).is_none()
    };
    let mut end = 0;
    for at in free {
        if document.shared_criteria.is_none() && has_content(&at) {
            document.shared_criteria = Some(page.blocks[at].span);
        }
        if at >= end && !page.is_under(at, Term::Later) && !page.is_under(at, Term::Retired) {
            end = criteria::body_end(page, at, page.blocks.len());
            document.shared_items.extend(criteria::under_label(page, at, end));
        }
    }
    // A story's own, and those of what is retired, are not shared.
    let unshared = extents(definitions.iter().filter(|it| it.kind == Kind::Story || !it.live));
    document
        .shared_items
        .retain(|it| it.quality != Quality::Testable && !it.span.within_any(&unshared));
}

/// Sorts the look-up tables, and learns which prefixes are requirements.
fn index(document: &mut Document) {
    let definitions = &document.definitions;
    let mut by_id: Vec<u32> = (0..definitions.len() as u32).collect();
    by_id.sort_by_key(|&at| &definitions[at as usize].id);
    let mut families: FxHashMap<&str, Family> = FxHashMap::default();
    let mut heads: FxHashMap<&str, (u32, u32)> = FxHashMap::default();
    for (at, it) in (0..).zip(definitions).filter(|(_, it)| it.sure) {
        let family = families.entry(it.id.family()).or_insert_with(|| Family {
            name: it.id.family().into(),
            first: at,
            last: at,
            count: 0,
            with_criteria: 0,
            is_requirement: false,
        });
        let ordinal = |at: u32| definitions[at as usize].id.ordinal();
        family.first = if ordinal(at) < ordinal(family.first) { at } else { family.first };
        family.last = if ordinal(at) > ordinal(family.last) { at } else { family.last };
        let carries = u32::from(it.criteria.state == CriteriaState::Labelled);
        family.count += 1;
        family.with_criteria += carries;
        family.is_requirement |= matches!(it.kind, Kind::Requirement | Kind::Story);
        let head = heads.entry(it.id.head()).or_default();
        *head = (head.0 + 1, head.1 + carries);
    }
    for family in families.values_mut() {
        let first = &definitions[family.first as usize];
        let (count, with_criteria) = heads[first.id.head()];
        family.is_requirement |=
            can_be_learned(first) && with_criteria * 2 >= count && document.role > Role::Companion;
    }
    let mut families: Vec<Family> = families.into_values().collect();
    families.sort_by(|a, b| a.name.cmp(&b.name));
    (document.by_id, document.families) = (by_id, families);
}

/// Whether the definition's prefix may turn out to be the project's own for requirements.
pub fn can_be_learned(definition: &Definition) -> bool {
    let head = definition.id.head().trim_end_matches(|c: char| c.is_ascii_digit());
    definition.kind == Kind::Item && definition.id.is_typed() && !NO_REQUIREMENTS.contains(&head)
}
