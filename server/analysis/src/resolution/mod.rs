//! Which skills an agent is handed: for a stage of a plugin's workflow, or for a story.

mod stage;
mod story;
mod texts;

pub use stage::{Choice, Dropped, Selection, Stage, select};
pub use story::{HandOff, hand_off};
pub use texts::stage_text;

use crate::index::Index;
use crate::model::{Document, Word};
use crate::path;

/// Each domain that a `dev_skills` in the project maps, with its file.
pub fn known_domains(index: &Index) -> impl Iterator<Item = (&Document, &Word)> {
    index.configurations().flat_map(|file| {
        file.dev_skills.iter().flat_map(|it| it.domains()).map(move |domain| (file, domain))
    })
}

/// The configuration that a summary is resolved with, unless that is in doubt: the project's only
/// one, or the only one in the nearest folder that has any.
pub fn configuration_for<'a>(index: &'a Index, summary: &Document) -> Option<&'a Document> {
    let under = |folder| {
        let mut files = index.configurations().filter(move |it| path::is_under(&it.path, folder));
        files.next().map(|first| Some(first).filter(|_| files.next().is_none()))
    };
    path::ancestors(&summary.path).find_map(under)?
}

/// Where a skill of the sibling plugin has its SKILL.md.
pub fn skill_file(index: &Index, configuration: &Document, name: &str) -> Option<String> {
    Some(path::join(&index.sibling_plugin(configuration)?, &format!("skills/{name}/SKILL.md")))
}

#[cfg(test)]
mod tests;
