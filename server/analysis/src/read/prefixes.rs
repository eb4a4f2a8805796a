//! What the ids of one prefix are: by convention, by the settings, or as their definitions show.

use rustc_hash::FxHashMap;

use super::conventions::CONVENTIONS;
use super::define;
use super::page::Page;
use crate::model::{Basis, Cue, Definition, Demand, Document, Form, Genre, Id, Kind, Role, Tally};
use crate::path;

pub fn kind_of(page: &Page<'_>, id: &Id) -> Kind {
    let (known, head) = (&*CONVENTIONS, id.head().split('_').next().unwrap_or_default());
    let is_set = |prefix: &String| prefix == head || prefix == id.family();
    if known.requirement_prefixes.contains(head)
        || page.config.settings.id_prefixes.iter().any(is_set)
    {
        Kind::Requirement
    } else if known.story_prefixes.contains(head) {
        Kind::Story
    } else if known.criterion_prefixes.contains(head) {
        Kind::Criterion
    } else {
        Kind::Item
    }
}

/// Whether its prefix is one for requirements or stories in every project.
pub fn is_built_in(id: &Id) -> bool {
    let known = &*CONVENTIONS;
    !id.is_typed() || known.requirement_prefixes.contains(id.head()) || id.head() == "US"
}

pub fn is_non_functional(id: &Id) -> bool {
    id.family().split(['-', '_']).any(|part| CONVENTIONS.non_functional_prefixes.contains(part))
}

/// Whether its prefix may turn out to be the project's own for requirements.
pub fn can_be_learned(definition: &Definition) -> bool {
    let Definition { id, kind, cues, demand, .. } = definition;
    let head = id.head().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_plainly_one = cues.has(Cue::Called) && cues.has(Cue::Shall);
    *kind == Kind::Item
        && *demand != Demand::Never
        && id.is_typed()
        && !id.is_design()
        && (is_plainly_one || !CONVENTIONS.other_prefixes.contains(head))
}

/// What the ids with this tally are, in a file like `document`.
pub fn profile(tally: Tally, document: &Document) -> Option<Kind> {
    let (shall, called) = (tally.mostly(tally.shall), tally.mostly(tally.called));
    let is_requirement = match (document.role, document.genre) {
        (role, genre) if role <= Role::Companion || genre == Genre::Design => return None,
        _ if tally.mostly(tally.called_other) => return None,
        (Role::Spec, _) => shall || called || document.basis == Basis::Setting,
        // A design's invariants and a contract's clauses say "must" as well.
        _ => called && tally.count > 1 || shall && tally.count > 2 && !is_design(document),
    };
    let is_story = tally.mostly(tally.stories) && !called && document.genre != Genre::Main
        || (document.genre, document.basis) == (Genre::Stories, Basis::Setting);
    if is_story {
        return Some(Kind::Story);
    }
    (is_requirement || tally.mostly(tally.with_criteria)).then_some(Kind::Requirement)
}

fn is_design(document: &Document) -> bool {
    document.genre == Genre::Record || super::design::naming::is_design(document)
}

/// Gives the ids of the file's own prefixes their kind.
pub fn learn(page: &Page<'_>, document: &mut Document) {
    let mut tallies: FxHashMap<&str, (Tally, i32)> = FxHashMap::default();
    for it in document.definitions.iter().filter(|it| it.sure && it.kind == Kind::Item) {
        let (tally, learnable) = tallies.entry(it.id.head()).or_default();
        tally.add(Tally::of(it), i32::from(!it.in_recap && it.demand != Demand::Never));
        *learnable += i32::from(can_be_learned(it));
    }
    let learned: FxHashMap<String, (Kind, Tally)> = tallies
        .into_iter()
        .filter(|(_, (tally, learnable))| tally.mostly(*learnable))
        .filter_map(|(head, (tally, _))| {
            Some((head.to_owned(), (profile(tally, document)?, tally)))
        })
        .collect();
    for it in document.definitions.iter_mut().filter(|it| it.kind == Kind::Item) {
        let Some(&(kind, tally)) = learned.get(it.id.head()) else { continue };
        it.kind = kind;
        it.cues.set(Cue::Learned, true);
        if kind == Kind::Story {
            it.demand = if it.form == Form::Page { Demand::Always } else { Demand::WithPeers };
            it.dependencies = define::dependencies(page, page.blocks_of(it.extent));
        } else if it.demand == Demand::Usual && !tally.mostly(tally.with_criteria) {
            let is_quality = it.cues.has(Cue::NonFunctional);
            it.demand = if is_quality { Demand::Targets } else { Demand::UnlessStories };
        }
    }
}

/// The capitals that each id of a family, or with this key, is typed with. There are none where a
/// dialect also makes such ids from words, numbers or a folder's name.
pub fn as_typed(key: &str) -> Option<&str> {
    let (capitals, rest) = key.split_at(key.bytes().take_while(u8::is_ascii_uppercase).count());
    let is_made =
        rest.starts_with(|c: char| c.is_ascii_lowercase()) || matches!(capitals, "" | "US" | "ADR");
    (!is_made).then_some(capitals)
}

/// False only if no id that starts with these capitals can be read from the file.
pub fn may_occur(capitals: &str, path: &str, text: &str) -> bool {
    let opens_id = |at: usize| {
        !text[..at].ends_with(|c: char| c.is_ascii_uppercase())
            && matches!(text.as_bytes()[at + capitals.len()..], [b'0'..=b'9' | b'-' | b'_' | 0x80.., ..] | [b' ', b'0'..=b'9', ..])
    };
    let name = path::file_name(path).get(..capitals.len());
    name.is_some_and(|it| it.eq_ignore_ascii_case(capitals))
        || memchr::memmem::find_iter(text.as_bytes(), capitals).any(opens_id)
}
