//! What each folder holds, as counts. A changed file's old counts are taken away and its new ones
//! added, so no edit costs more in a larger project.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Index, Need};
use crate::model::{Document, Genre, Role, Tally};
use crate::path;

#[derive(Default)]
pub struct Units(FxHashMap<Box<str>, Unit>);

/// The files that lie directly in one folder.
#[derive(Default)]
struct Unit {
    files: i32,
    feature_specs: i32,
    main_specs: i32,
    task_lists: i32,
    families: FxHashMap<SmolStr, Numbering>,
}

/// The ids of one family in one unit.
#[derive(Default)]
pub struct Numbering {
    pub tally: Tally,
    /// How many specs define some of them.
    pub specs: i32,
    /// How often each number is a file's lowest or highest.
    ends: BTreeMap<u64, i32>,
}

impl Numbering {
    pub fn lowest(&self) -> u64 {
        self.ends.keys().next().copied().unwrap_or(0)
    }

    fn highest(&self) -> u64 {
        self.ends.keys().next_back().copied().unwrap_or(0)
    }
}

impl Units {
    /// Adds a document, or with a `sign` of -1 takes it away.
    pub fn count(&mut self, document: &Document, sign: i32) {
        let is_founder = matches!(document.genre, Genre::Feature | Genre::Main | Genre::Tasks);
        let is_real = document.role > Role::Guide && document.alias_of.is_none();
        if !is_real || !is_founder && document.families.is_empty() {
            return;
        }
        let unit = self.0.entry(document.folder().into()).or_default();
        let of = |genre| sign * i32::from(document.genre == genre);
        unit.files += sign;
        unit.feature_specs += of(Genre::Feature);
        unit.main_specs += of(Genre::Main);
        unit.task_lists += of(Genre::Tasks);
        for family in &document.families {
            let numbering = unit.families.entry(family.name.clone()).or_default();
            numbering.tally.add(family.tally, sign);
            numbering.specs += sign * i32::from(document.role == Role::Spec);
            for end in [family.first, family.last] {
                let end = document.definitions[end as usize].id.ordinal();
                *numbering.ends.entry(end).or_default() += sign;
                if numbering.ends[&end] == 0 {
                    numbering.ends.remove(&end);
                }
            }
            if numbering.ends.is_empty() {
                unit.families.remove(&family.name);
            }
        }
        if unit.files == 0 {
            self.0.remove(document.folder());
        }
    }
}

impl Index {
    fn unit(&self, folder: &str) -> Option<&Unit> {
        self.note(folder, || Need::Beside);
        self.units.0.get(folder)
    }
    pub(crate) fn numbering(&self, folder: &str, family: &str) -> Option<&Numbering> {
        self.unit(folder)?.families.get(family)
    }

    /// A folder about one feature: all in it follows its spec.
    pub(crate) fn is_feature(&self, folder: &str) -> bool {
        let unit = (!folder.is_empty()).then(|| self.unit(folder)).flatten();
        unit.is_some_and(|it| it.feature_specs > 0 || it.main_specs > 0 && it.task_lists > 0)
    }

    /// Whether the folder is where a method keeps a feature, and `name` is missing from it.
    pub(crate) fn lacks_spec(&self, folder: &str, name: &str) -> bool {
        path::file_name(path::parent(folder)) == "specs"
            && self.posted(super::Table::Specs, "", folder).next().is_none()
            && !self.exists(&path::join(folder, name))
    }

    /// One past the highest number of a family among the files that share the document's folder.
    pub fn next_ordinal(&self, document: &Document, family: &str) -> u64 {
        let own = document.family(family).map(|it| &document.definitions[it.last as usize]);
        let others = self.numbering(document.folder(), family).map(Numbering::highest);
        own.map(|it| it.id.ordinal()).max(others).unwrap_or(0).saturating_add(1)
    }
}
