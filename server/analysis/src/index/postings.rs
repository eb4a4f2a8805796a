//! Which files define, group or cover an id. Paths are sorted, so those under a folder are a range.

use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::model::{Document, Form, Id, Kind, Role};
use crate::path::{self, Path};

#[derive(Default)]
pub struct Tables([FxHashMap<SmolStr, BTreeSet<Path>>; Table::Definers as usize + 1]);

#[derive(Clone, Copy)]
pub enum Table {
    /// By id: the files with a definition, sure or not.
    Definitions,
    /// By id: the files that define ids below it, as `FR-4.1` and `FR-4-001` are below `FR-4`.
    Groups,
    /// By family: the files with a sure definition.
    Families,
    /// The same, by [`shape`].
    Shapes,
    /// By [`in_folder`], and by family alone: the specs that define a family.
    Sources,
    /// By family: the files where one of its stories waits for anything but a lower number of it,
    /// or is waited for so. A cycle needs such a step.
    Leaps,
    /// By id: the files whose criteria stand for it.
    Covers,
    /// By family: the roadmaps that list it.
    Roadmaps,
    /// Under the empty key: the files whose stories or criteria serve a whole feature.
    Stories,
    /// Under the empty key: the files that define anything. It stays last, to count the tables.
    Definers,
}

/// `REQ-AUTH` and `REQ-LOAN` have one shape, and `REQ` another.
pub fn shape(family: &str) -> SmolStr {
    let head = family.bytes().take_while(|&byte| byte != b'-').count();
    family[..head].chars().chain(family[head..].chars().filter(|&c| c == '-')).collect()
}

pub fn in_folder(folder: &str, family: &str) -> SmolStr {
    [family, "/", folder].concat().into()
}

impl Tables {
    pub fn add(&mut self, document: &Document) {
        keys(document, |(table, key)| {
            self.0[table as usize].entry(key).or_default().insert(document.path.clone());
        });
    }

    pub fn remove(&mut self, document: &Document) {
        keys(document, |(table, key)| {
            let table = &mut self.0[table as usize];
            if let Some(paths) = table.get_mut(&key)
                && paths.remove(&document.path)
                && paths.is_empty()
            {
                table.remove(&key);
            }
        });
    }

    pub fn has(&self, table: Table, key: &str) -> bool {
        self.0[table as usize].contains_key(key)
    }

    pub fn under<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = &'a Path> + use<'a> {
        let paths = self.0[table as usize].get(key);
        let prefix = if folder.is_empty() || paths.is_none() {
            String::new()
        } else {
            [folder, "/"].concat()
        };
        let from =
            paths.map(|it| it.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded)));
        from.into_iter().flatten().take_while(move |path| path.starts_with(&*prefix))
    }
}

fn keys(document: &Document, mut each: impl FnMut((Table, SmolStr))) {
    if document.role <= Role::Guide || document.alias_of.is_some() {
        return;
    }
    for definition in &document.definitions {
        each((Table::Definitions, definition.id.key().clone()));
        if let Some(parent) = definition.id.parent() {
            each((Table::Groups, parent.key().clone()));
        }
        for awaited in definition.dependencies.iter().filter_map(|&span| document.citation_at(span))
        {
            let (from, to) = (&definition.id, &awaited.id);
            if from.family() != to.family() || from.ordinal() <= to.ordinal() {
                each((Table::Leaps, from.family().into()));
                each((Table::Leaps, to.family().into()));
            }
        }
    }
    let mut stories = document.definitions.iter().filter(|it| it.kind == Kind::Story && it.sure);
    // Criteria that name no requirement stand for all, as stories do.
    let is_criteria = document.role == Role::Spec
        && document.covers.is_empty()
        && document.shared_criteria.is_some()
        && document.family("AC").is_some();
    if is_criteria || stories.any(|it| it.form >= Form::Page || it.criteria.exist()) {
        each((Table::Stories, SmolStr::default()));
    }
    if !document.families.is_empty() {
        each((Table::Definers, SmolStr::default()));
    }
    for family in &document.families {
        each((Table::Families, family.name.clone()));
        each((Table::Shapes, shape(&family.name)));
        if document.role == Role::Spec {
            each((Table::Sources, family.name.clone()));
            each((Table::Sources, in_folder(document.folder(), &family.name)));
        }
        if let Some(group) = Id::parse(&family.name) {
            each((Table::Groups, group.key().clone()));
        }
    }
    let is_roadmap = !document.covers.is_empty()
        && path::stem(&document.path).to_lowercase().ends_with("roadmap");
    for (id, _) in &document.covers {
        each((Table::Covers, id.key().clone()));
        if is_roadmap {
            each((Table::Roadmaps, id.family().into()));
        }
    }
}
