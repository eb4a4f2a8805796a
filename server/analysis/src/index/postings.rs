//! Which files define, group or cover an id. Paths are sorted, so those under a folder are a range.

use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use crate::model::{Document, Form, Id, Kind, Role};
use crate::path::{self, Path};

#[derive(Default)]
pub struct Tables(FxHashMap<(Table, SmolStr), BTreeSet<Path>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    /// By id: the files with a definition, sure or not.
    Definitions,
    /// By id: the files that define ids below it, as `FR-4.1` and `FR-4-001` are below `FR-4`.
    Groups,
    /// By family: the files with a sure definition.
    Families,
    /// The same, by [`shape`].
    Shapes,
    /// By [`in_folder`]: the specs that define a family right in a folder.
    Sources,
    /// By id: the files whose criteria stand for it.
    Covers,
    /// By family: the roadmaps that list it.
    Roadmaps,
    /// Under the empty key: the files that define stories with a place for criteria.
    Stories,
    /// Under the empty key: the files that define anything.
    Definers,
}

/// `REQ-AUTH` and `REQ-LOAN` have one shape, and `REQ` another.
pub fn shape(family: &str) -> SmolStr {
    format_smolstr!(
        "{}/{}",
        family.split('-').next().unwrap_or(family),
        family.matches('-').count()
    )
}

pub fn in_folder(folder: &str, family: &str) -> SmolStr {
    format_smolstr!("{family}/{folder}")
}

impl Tables {
    pub fn add(&mut self, document: &Document) {
        keys(document, |key| self.0.entry(key).or_default().extend([document.path.clone()]));
    }

    pub fn remove(&mut self, document: &Document) {
        keys(document, |key| {
            if let Some(paths) = self.0.get_mut(&key)
                && paths.remove(&document.path)
                && paths.is_empty()
            {
                self.0.remove(&key);
            }
        });
    }

    pub fn has(&self, table: Table, key: &str) -> bool {
        self.0.contains_key(&(table, key.into()))
    }

    pub fn under<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = &'a Path> + use<'a> {
        let prefix =
            if folder.is_empty() { SmolStr::default() } else { format_smolstr!("{folder}/") };
        let paths = self.0.get(&(table, key.into()));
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
    }
    let mut stories = document.definitions.iter().filter(|it| it.kind == Kind::Story && it.sure);
    if stories.any(|it| it.form >= Form::Page || it.criteria.exist()) {
        each((Table::Stories, SmolStr::default()));
    }
    if !document.families.is_empty() {
        each((Table::Definers, SmolStr::default()));
    }
    for family in &document.families {
        each((Table::Families, family.name.clone()));
        each((Table::Shapes, shape(&family.name)));
        if document.role == Role::Spec {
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
