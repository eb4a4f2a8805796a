//! Which files define, group or cover an id. Paths are sorted, so those under a folder are a range.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Def, Index, Need};
use crate::model::{Document, Form, Genre, Id, Kind, Reach, Role};
use crate::path::Path;

/// How many files of one [`Class`] a look-up visits, so that none grows with the project.
const MAX_ALIKE: usize = 32;

#[derive(Default)]
pub struct Tables([FxHashMap<SmolStr, Posting>; Table::Definers as usize + 1]);

type Posting = Vec<(Class, BTreeSet<Path>)>;

/// Files that a look-up can take for one another, the likeliest source first. However many notes
/// list an id, they are of another class than its definition, and cannot hide it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    weight: Reverse<(bool, Role, u8)>,
    is_stated: Reverse<bool>,
    is_local: bool,
    depth: u8,
}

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
    /// By family: the files where one of its stories waits for anything but a lower number of it,
    /// or is waited for so. A cycle needs such a step.
    Leaps,
    /// By id: the files whose criteria stand for it.
    Covers,
    /// By family: the roadmaps that list it.
    Roadmaps,
    /// Under the empty key: the files whose stories or criteria serve a whole feature.
    Stories,
    /// Under the empty key: the specs, whether or not they define anything.
    Specs,
    /// Under the empty key: the files that define anything. It stays last, to count the tables.
    Definers,
}

/// `REQ-AUTH` and `REQ-LOAN` have one shape, and `REQ` another.
pub fn shape(family: &str) -> SmolStr {
    let head = family.bytes().take_while(|&byte| byte != b'-').count();
    family[..head].chars().chain(family[head..].chars().filter(|&c| c == '-')).collect()
}

impl Tables {
    pub fn add(&mut self, document: &Document) {
        keys(document, |table, key, class| {
            let posting =
                self.0[table as usize].entry(key).or_insert_with(|| Vec::with_capacity(1));
            let at = posting.binary_search_by_key(&class, |it| it.0);
            let at = at.inspect_err(|&at| posting.insert(at, (class, BTreeSet::new())));
            posting[at.unwrap_or_else(|at| at)].1.insert(document.path.clone());
        });
    }

    pub fn remove(&mut self, document: &Document) {
        keys(document, |table, key, _| {
            let table = &mut self.0[table as usize];
            let Some(posting) = table.get_mut(&key) else { return };
            posting.retain_mut(|(_, paths)| !(paths.remove(&document.path) && paths.is_empty()));
            if posting.is_empty() {
                table.remove(&key);
            }
        });
    }

    pub fn under<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = &'a Path> + use<'a> {
        self.by_class(table, key, folder).flatten()
    }

    fn by_class<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = impl Iterator<Item = &'a Path> + use<'a>> + use<'a> {
        let posting = self.0[table as usize].get(key).map_or(&[][..], Vec::as_slice);
        let is_whole = folder.is_empty() || posting.is_empty();
        // `0` follows `/`.
        let ends = (!is_whole).then(|| [[folder, "/"].concat(), [folder, "0"].concat()]);
        posting.iter().map(move |(_, paths)| match &ends {
            Some([from, to]) => {
                paths.range::<str, _>((Bound::Included(&**from), Bound::Excluded(&**to)))
            }
            None => paths.range::<str, _>(..),
        })
    }
}

impl Index {
    pub(crate) fn is_posted(&self, table: Table, key: &str) -> bool {
        let is_posted = self.tables.0[table as usize].contains_key(key);
        if !is_posted {
            self.note("", || Need::of_ids(key));
        }
        is_posted
    }

    /// The same to spare work, where it need not be exact.
    pub(crate) fn may_be_posted(&self, table: Table, key: &str) -> bool {
        self.unread.is_some() || self.is_posted(table, key)
    }

    /// The first few files of each class under `folder`.
    pub(crate) fn posted<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.note(folder, || Need::of_ids(key));
        let paths = self.tables.by_class(table, key, folder).flat_map(|it| it.take(MAX_ALIKE));
        paths.map(|path| &*self.documents[path])
    }

    /// Whether [`Self::posted`] leaves out a file that anyone could cite for this id.
    pub(crate) fn is_crowded(&self, id: &Id) -> bool {
        self.note("", || Need::of_id(id));
        let posting = self.tables.0[Table::Definitions as usize].get(id.key());
        posting
            .into_iter()
            .flatten()
            .any(|(class, paths)| !class.is_local && paths.len() > MAX_ALIKE)
    }

    /// The first definition of `id` in each of those files.
    pub(crate) fn definitions_under<'a, 'id>(
        &'a self,
        id: &'id Id,
        folder: &str,
    ) -> impl Iterator<Item = Def<'a>> + use<'a, 'id> {
        self.posted(Table::Definitions, id.key(), folder).filter_map(|it| Def::first(it, id))
    }

    /// False when its stories wait only for lower numbers, which is the rule.
    pub(crate) fn may_have_cycle(&self, family: &str) -> bool {
        self.may_be_posted(Table::Leaps, family)
    }

    /// The files under `folder` that define anything.
    pub(crate) fn definers<'a>(
        &'a self,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.note(folder, || Need::All);
        self.tables.under(Table::Definers, "", folder).map(|file| &*self.documents[file])
    }
}

fn keys(document: &Document, mut post: impl FnMut(Table, SmolStr, Class)) {
    if document.role <= Role::Guide || document.alias_of.is_some() {
        return;
    }
    let depth = document.path.bytes().filter(|&byte| byte == b'/').count() as u8;
    let class_of = |def: Def<'_>| Class {
        weight: Reverse(def.weight()),
        is_stated: Reverse(def.is_stated()),
        is_local: def.definition.reach != Reach::Project,
        depth,
    };
    let (weight, is_stated) = (Reverse((true, document.role, 0)), Reverse(false));
    let plain = Class { weight, is_stated, is_local: false, depth };
    let by_id = document.by_id.iter().map(|&at| &document.definitions[at as usize]);
    let mut last = None;
    for definition in by_id.filter(|it| last.replace(&it.id) != Some(&it.id)) {
        post(
            Table::Definitions,
            definition.id.key().clone(),
            class_of(Def { document, definition }),
        );
        if let Some(parent) = definition.id.parent() {
            post(Table::Groups, parent.key().clone(), plain);
        }
    }
    for it in &document.definitions {
        for awaited in it.dependencies.iter().filter_map(|&span| document.citation_at(span)) {
            let (from, to) = (&it.id, &awaited.id);
            if from.family() != to.family() || from.ordinal() <= to.ordinal() {
                post(Table::Leaps, from.family().into(), plain);
                post(Table::Leaps, to.family().into(), plain);
            }
        }
    }
    let mut stories = document.definitions.iter().filter(|it| it.kind == Kind::Story && it.sure);
    // Criteria that name no requirement stand for all, as stories do.
    let is_criteria = document.role == Role::Spec
        && document.covers.is_empty()
        && document.shared_criteria.is_some()
        && document.family("AC").is_some();
    let has_stories = is_criteria || stories.any(|it| it.form >= Form::Page || it.criteria.exist());
    let whole = [
        (Table::Stories, has_stories),
        (Table::Specs, document.role == Role::Spec),
        (Table::Definers, !document.families.is_empty()),
    ];
    for (table, _) in whole.into_iter().filter(|it| it.1) {
        post(table, SmolStr::default(), plain);
    }
    for family in &document.families {
        let class = Def::lowest(document, &family.name).map_or(plain, class_of);
        post(Table::Families, family.name.clone(), class);
        post(Table::Shapes, shape(&family.name), class);
        if let Some(group) = Id::parse(&family.name) {
            post(Table::Groups, group.key().clone(), plain);
        }
    }
    for (id, _) in &document.covers {
        post(Table::Covers, id.key().clone(), plain);
        if document.genre == Genre::Roadmap {
            post(Table::Roadmaps, id.family().into(), plain);
        }
    }
}
