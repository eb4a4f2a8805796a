//! Among the places in one file that start with an id, tells the definitions from the mentions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::page::Page;
use super::{criteria, placeholders, prefixes, repeats};
use crate::model::{
    Basis, CriteriaState, Criterion, Cue, Definition, Demand, Document, Family, Form, Genre, Id,
    Kind, Role, Tally, extents,
};
use crate::words::Term;

pub fn settle(page: &Page<'_>, document: &mut Document) {
    if document.definitions.is_empty() {
        // A spec without ids may still have criteria as a whole.
        if super::design::layout::must_be_spec(document) {
            read_shared_criteria(page, &[], document);
        }
        return;
    }
    document.definitions.sort_by_key(|definition| definition.extent.start);
    let mut places = FxHashSet::default();
    document.definitions.retain(|definition| places.insert(definition.span));
    reclaim_subjects(page, document);
    trust_runs(document);
    excuse_groups(&mut document.definitions);
    prefixes::learn(page, document);
    let mut definitions = std::mem::take(&mut document.definitions);
    if document.basis == Basis::Setting && document.role < Role::Spec {
        let is_own = |it: &Definition| {
            it.kind != Kind::Requirement
                && (it.kind != Kind::Story || document.genre == Genre::Stories)
        };
        definitions.iter_mut().for_each(|it| it.sure &= is_own(it));
    }
    weigh_recaps(&mut definitions, document.role);
    document.implied = repeats::settle(page, &mut definitions);
    read_shared_criteria(page, &definitions, document);

    document.definitions = definitions;
    index(document);
}

/// A heading such as "Order history" or "Tax compliance" names a subject, and no summary, when the ids
/// under it are new and are stated as the file's others are.
fn reclaim_subjects(page: &Page<'_>, document: &mut Document) {
    let definitions = &mut document.definitions;
    if document.role < Role::Other || !definitions.iter().any(|it| it.in_recap) {
        return;
    }
    let plain = || definitions.iter().filter(|it| it.sure && !it.in_recap);
    let ids: FxHashSet<&Id> = plain().map(|it| &it.id).collect();
    let styles: FxHashSet<_> = plain().map(|it| (it.form, it.style)).collect();
    let is_spec = document.role == Role::Spec;
    let is_under = |it: &Definition, term| {
        let mut above = page.block_at(it.span.start).into_iter().flat_map(|at| page.above(at));
        above.any(|at| page.opens(at, Term::Recap) && page.words.mentions(term, page.text_of(at)))
    };
    let mut votes: FxHashMap<u32, i32> = FxHashMap::default();
    for it in definitions.iter().filter(|it| it.in_recap && is_under(it, Term::Recap)) {
        let is_stated = styles.contains(&(it.form, it.style))
            && (it.form != Form::Line || is_spec && !is_under(it, Term::Related))
            || it.cues.has(Cue::Shall)
            || it.cues.has(Cue::TellsStory)
            || it.criteria.state == CriteriaState::Labelled;
        let is_new = it.sure && is_stated && !ids.contains(&it.id);
        *votes.entry(it.run).or_default() += if is_new { 1 } else { -2 };
    }
    definitions
        .iter_mut()
        .for_each(|it| it.in_recap &= votes.get(&it.run).is_none_or(|&it| it < 2));
}

/// One place in an unknown shape may be a mention. Several in one shape, each with an id that the
/// file defines nowhere else and under a heading for requirements, are how the file defines them.
fn trust_runs(document: &mut Document) {
    let definitions = &mut document.definitions;
    if document.role < Role::Other || definitions.iter().all(|it| it.sure) {
        return;
    }
    let stated: FxHashSet<Id> =
        definitions.iter().filter(|it| it.sure && !it.in_recap).map(|it| it.id.clone()).collect();
    let is_doubtful = |it: &Definition| !it.sure && !it.in_recap && it.id.is_typed();
    let shape = |it: &Definition| (it.id.head().to_owned(), it.form, it.style);
    let mut runs: FxHashMap<_, (Tally, i32)> = FxHashMap::default();
    for it in definitions.iter().filter(|it| is_doubtful(it)) {
        let (tally, new) = runs.entry(shape(it)).or_default();
        tally.add(Tally::of(it), 1);
        *new +=
            i32::from(!stated.contains(&it.id) && !it.cues.has(Cue::About) && !it.title.is_empty());
    }
    let is_spec = document.role == Role::Spec;
    runs.retain(|_, &mut (tally, new)| {
        let is_stated =
            [tally.shall, tally.with_criteria, tally.stories].iter().any(|&it| tally.mostly(it));
        new > 1 && new * 3 > tally.count * 2 && is_spec && (is_stated || tally.mostly(tally.called))
    });
    for it in definitions.iter_mut().filter(|it| is_doubtful(it) && !it.cues.has(Cue::About)) {
        it.sure = runs.contains_key(&shape(it));
    }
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
    let is_stated = |it: &&Definition| matches!(it.kind, Kind::Requirement | Kind::Story);
    let stated: FxHashSet<_> =
        plain().filter(is_stated).map(|it| it.id.head().to_owned()).collect();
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
        it.sure || !(is_mention && stated.contains(it.id.head()))
    });
}

/// The sections of criteria that belong to no one definition.
fn read_shared_criteria(page: &Page<'_>, definitions: &[Definition], document: &mut Document) {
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
    // A list whose entries name their requirements stands for those alone.
    let stated: FxHashSet<&Id> =
        definitions.iter().filter(|it| it.kind == Kind::Requirement).map(|it| &it.id).collect();
    let cites_its_own = |at: usize| {
        let items =
            criteria::under_label(page, at, criteria::body_end(page, at, page.blocks.len()));
        let cites =
            |it: &Criterion| Id::scan(it.span.slice(page.text)).any(|(id, _)| stated.contains(&id));
        let votes = items.iter().filter(|it| it.counts).map(|it| if cites(it) { 1 } else { -1 });
        votes.sum::<i32>() > 0
    };
    let mut end = 0;
    for at in free {
        if document.shared_criteria.is_none() && has_content(&at) && !cites_its_own(at) {
            document.shared_criteria = Some(page.blocks[at].span);
        }
        if at >= end && !page.is_under(at, Term::Later) && !page.is_under(at, Term::Retired) {
            end = criteria::body_end(page, at, page.blocks.len());
            document.shared_items.extend(criteria::under_label(page, at, end));
        }
    }
    // A story's own, and those of what is retired, are not shared.
    let unshared = extents(definitions.iter().filter(|it| it.kind == Kind::Story || !it.live));
    document.shared_items.retain(|it| !it.span.within_any(&unshared));
}

/// Sorts the look-up tables, and tallies the families.
fn index(document: &mut Document) {
    let definitions = &document.definitions;
    let mut by_id: Vec<u32> = (0..definitions.len() as u32).collect();
    by_id.sort_by_key(|&at| &definitions[at as usize].id);
    let mut families: FxHashMap<&str, Family> = FxHashMap::default();
    for (at, it) in (0..).zip(definitions).filter(|(_, it)| it.sure) {
        let family = families.entry(it.id.family()).or_insert_with(|| Family {
            name: it.id.family().into(),
            first: at,
            last: at,
            tally: Tally::default(),
            is_requirement: false,
        });
        let ordinal = |at: u32| definitions[at as usize].id.ordinal();
        family.first = if ordinal(at) < ordinal(family.first) { at } else { family.first };
        family.last = if ordinal(at) > ordinal(family.last) { at } else { family.last };
        family.tally.add(Tally::of(it), 1);
        family.is_requirement |= matches!(it.kind, Kind::Requirement | Kind::Story);
    }
    let mut families: Vec<Family> = families.into_values().collect();
    families.sort_by(|a, b| a.name.cmp(&b.name));

    (document.by_id, document.families) = (by_id, families);
}
