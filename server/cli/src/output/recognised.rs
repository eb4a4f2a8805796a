//! What `check` had before it, so that "no faults" never hides that it read nothing.

use rayon::prelude::*;
use specls_analysis::index::Lookup;
use specls_analysis::model::Role;
use specls_analysis::why::{Recognised, recognised};
use specls_analysis::{Document, Index};

use crate::output::count;
use crate::workspace::Selection;

const NOTHING: &str = "no spec, story or skill was recognised here; specls looked for requirement ids such as REQ-001, stories with an id or `Relevant Skills`, Spec Kit, Kiro, OpenSpec, BMAD and .planning documents, and SKILL.md files";

#[derive(Default)]
pub struct Tally {
    requirements: usize,
    stories: usize,
    skills: usize,
    /// The likely specs that yielded nothing.
    barren: Vec<String>,
    has_subject: bool,
}

impl Tally {
    /// Without `counts` it is good only for the note, and much cheaper.
    pub fn of(selection: &Selection, counts: bool) -> Tally {
        let index = selection.project.index();
        let checked: Vec<&Document> =
            selection.documents().filter(|it| it.is_checked()).map(|it| &**it).collect();
        let tally = |document: &&Document| {
            let found = if counts || !document.is_spec() {
                recognised(index, document)
            } else {
                Recognised::default()
            };
            let barren = Vec::from_iter(found.is_barren.then(|| selection.show(&document.path)));
            Tally {
                requirements: found.requirements,
                stories: found.stories,
                skills: found.skills,
                barren,
                has_subject: false,
            }
        };
        let is_subject = |it: &&Document| {
            it.definitions.iter().any(|it| it.sure) && (it.is_spec() || it.role != Role::Other)
                || uses_skills(index, it)
        };
        Tally {
            has_subject: checked.iter().any(is_subject),
            ..checked.par_iter().map(tally).reduce(Tally::default, Tally::and)
        }
    }

    pub fn of_all(selections: &[Selection], counts: bool) -> Tally {
        selections.iter().map(|it| Tally::of(it, counts)).fold(Tally::default(), Tally::and)
    }

    pub fn and(mut self, other: Tally) -> Tally {
        self.requirements += other.requirements;
        self.stories += other.stories;
        self.skills += other.skills;
        self.barren.extend(other.barren);
        self.has_subject |= other.has_subject;
        self
    }

    pub fn line(&self) -> String {
        format!(
            "Recognised {}, {} {} and {}.\n",
            count(self.requirements, "requirement"),
            self.stories,
            if self.stories == 1 { "story" } else { "stories" },
            count(self.skills, "skill"),
        )
    }

    /// For standard error: the likely specs that yielded nothing, or that nothing did.
    pub fn note(&self) -> Option<String> {
        let Some((first, others)) = self.barren.split_first() else {
            return (!self.has_subject).then(|| NOTHING.to_owned());
        };
        let which = match others.len() {
            0 => ", which looks like a spec".to_owned(),
            more => format!(" and {}, which look like specs", count(more, "other file")),
        };
        Some(format!(
            "no requirement was recognised in {first}{which}; `specls why {first}` says how it was read"
        ))
    }
}

fn uses_skills(index: &Index, it: &Document) -> bool {
    it.skill.is_some()
        || it.dev_skills.is_some()
        || it.domains.is_some()
        || !it.skill_sections.is_empty()
        || it.needs_file.is_some()
        || it
            .skill_refs
            .iter()
            .any(|reference| !matches!(index.look_up(it, reference), Lookup::Unknown))
}
