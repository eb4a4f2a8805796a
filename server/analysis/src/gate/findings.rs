//! The gaps that lie in one document, which `check` and the editor report there.

use super::methods::{Case, Detail, Link};
use super::{Check, Outcome, parts, requirements, set_of};
use crate::config::Part;
use crate::decide::Reason;
use crate::decide::thresholds::SERVED_SETS;
use crate::index::Index;
use crate::model::Document;
use crate::path;
use crate::read::design::layout;
use crate::read::design::naming::{part_about, part_named_by, speaks_for};

/// What a judged `document` lacks of `part`, and how sure it is that this is the document for it.
pub(crate) fn gaps_of(
    index: &Index,
    document: &Document,
    part: Part,
) -> Option<(Vec<Check>, Reason)> {
    let is_wanted = index.config().settings.gate.parts.contains(&part);
    if !is_wanted || !can_lack(document, part) {
        return None;
    }
    let own_gaps = |case: &Case<'_>| {
        let is_gap = |it: &Check| {
            it.outcome == Outcome::Missing
                && it.at.as_ref().is_some_and(|(path, _)| *path == document.path)
        };
        let mut checks = match part {
            Part::Requirements => requirements::unreported(case),
            _ => parts::judge(case, part),
        };
        checks.retain(is_gap);
        (!checks.is_empty()).then_some(checks)
    };
    let Some(set) = set_of(index, &document.path) else {
        // What the project states once is judged by itself, so no edit to a feature changes this.
        let gaps = index.sets_served_by(document).take(SERVED_SETS).find_map(|set| {
            let case = Case::new(index, &set);
            own_gaps(&Case { own: &[], ..case }).filter(|_| part != Part::Requirements)
        });
        return gaps.map(|gaps| (gaps, Reason::GapOfItsSet));
    };
    let case = Case::new(index, &set);
    // What the data needs turns on a database that another file may name.
    let is_alone_enough = matches!(part, Part::Architecture | Part::Api)
        && own_gaps(&Case { own: &[document], shared: &[], ..case }).is_none();
    let gaps = if is_alone_enough { None } else { own_gaps(&case) }?;
    // A document about a library's API, or about data in general, promises no formats.
    let is_its_document = part_named_by(document) == Some(part)
        && speaks_for(document, &set.folder)
        && (part != Part::Api || !index.design(document).interfaces.is_empty());
    let follows_template = part == Part::Architecture
        && case.design.detail != Detail::Full
        && case.demands(part).any(|it| index.design(document).is_sure_of(it.topic));
    let is_begun = gaps.iter().any(|it| it.is_begun)
        || case.method.link == Some(Link::Stories) && part == Part::Requirements;
    let is_sure = is_its_document || follows_template || is_begun;
    Some((gaps, if is_sure { Reason::GapInItsDocument } else { Reason::GapOfItsSet }))
}

/// Spares most files the search for their set.
fn can_lack(document: &Document, part: Part) -> bool {
    let name = path::file_name(&document.path);
    match (part, part_about(document)) {
        (Part::Requirements, _) => {
            matches!(name, "proposal.md" | "bugfix.md" | "prd.md" | "PRD.md" | "ROADMAP.md")
                || layout::must_be_spec(document)
                    && !(document.is_spec()
                        && document.definitions.iter().any(|it| it.live && it.criteria.exist()))
        }
        (_, Some(about)) => about == part || document.wording.has_design,
        _ => {
            document.wording.has_design
                || part == Part::Architecture && layout::is_filled_in(document)
        }
    }
}
