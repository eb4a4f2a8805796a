//! Stories and requirements without ids: sections that each tell a story, or carry criteria.

use rustc_hash::FxHashMap;

use crate::model::{
    Basis, CriteriaState, Cue, Definition, Demand, Document, Genre, Id, Kind, Reach, Role,
};
use crate::read::criteria::{self, StandIns};
use crate::read::cues::tells_story;
use crate::read::define::Opening;
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::words::{Term, fold};

const FAMILY: &str = "Section";

pub fn read(page: &Page<'_>, document: &mut Document) {
    let is_source = document.role == Role::Spec || document.genre == Genre::Stories;
    let has_ids = |it: &Definition| it.sure && (it.kind != Kind::Item || it.criteria.exist());
    if !is_source || document.definitions.iter().any(|it| it.kind != Kind::Criterion && has_ids(it))
    {
        return;
    }
    let mut levels: FxHashMap<u8, Vec<Definition>> = FxHashMap::default();
    for (at, level) in page.headings().filter(|&(at, _)| !criteria::is_label(page, at)) {
        levels.entry(level).or_default().extend(section(page, at));
    }
    // The level with the most of them is theirs, and what stands above them only groups them.
    let Some((_, mut found)) = levels.into_iter().max_by_key(|(level, it)| (it.len(), *level))
    else {
        return;
    };
    let labelled = found.iter().filter(|it| it.criteria.state == CriteriaState::Labelled).count();
    let is_said = document.basis == Basis::Setting;
    let is_lone_story =
        document.genre == Genre::Stories && found.iter().all(|it| it.kind == Kind::Story);
    if labelled > 1 || is_said || is_lone_story && (labelled > 0 || found.len() > 1) {
        let uses_criteria = labelled * 2 >= found.len();
        found
            .retain(|it| it.kind == Kind::Story || it.criteria.exist() || uses_criteria || is_said);
        document.definitions.extend(found);
    }
}

fn section(page: &Page<'_>, at: usize) -> Option<Definition> {
    let (title, body) = (undecorated(page.text_of(at)), page.body(at));
    // Its own words come before any criteria, and before any section but one labelled "Story".
    let is_own = |&at: &usize| {
        let is_section =
            page.blocks[at].heading_level().is_some() && !page.field(at).is(Term::Story);
        !is_section && !criteria::is_label(page, at)
    };
    let own = body.clone().take_while(is_own).take(6).filter(|&at| !page.blocks[at].is_code());
    let own: Vec<&str> = [title].into_iter().chain(own.map(|at| page.text_of(at))).collect();
    let said = page.words.mentioned(&[Term::Shall, Term::Wish, Term::AsA], &own.join(" "));
    let has_label =
        body.clone().any(|it| page.parent(it) == Some(at) && page.field(it).is(Term::Criteria));
    let is_story = tells_story(said);
    let is_demand = said.has(Term::Shall)
        && page.above(at).any(|it| it > 0 && page.names(it).has(Term::Requirement))
        && !page.above(at).any(|it| page.names(it).has(Term::NonFunctional));
    if title.is_empty() || !is_story && (at == 0 || !has_label && !is_demand) {
        return None;
    }
    // Each group may have a section of this title.
    let group = page.parent(at).map_or("", |it| page.text_of(it));
    let opening = Opening {
        at,
        id: Id::new(FAMILY, &format!("'{}", fold(&format!("{group}/{title}")))),
        typed: title,
        rest: title,
    };
    let kind = if is_story { Kind::Story } else { Kind::Requirement };
    let mut section = opening.section(page, kind, StandIns::Sections);
    (section.reach, section.in_recap, section.demand) = (Reach::File, false, Demand::WithPeers);
    section.cues.set(Cue::Learned, true);
    Some(section)
}
