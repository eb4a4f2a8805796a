//! Spec sets: one feature, change, capability or one-file spec, with the design that the project
//! states once.
//!
//! No set is stored. A file's set is found from the folders above it, so that costs no more in a
//! larger project.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::filing::{Filing, MAX_DEPTH, Shelves, upwards};
use super::{Affects, Index, Need};
use crate::config::Part;
use crate::model::Document;
use crate::path::{self, Path};
use crate::read::design::layout::{self, ARTIFACTS};
use crate::read::design::naming::{part_named_by, speaks_for};

pub struct SpecSet<'a> {
    /// For a spec that stands alone, its file.
    pub folder: String,
    /// Sorted by path, with the project-wide documents last.
    pub members: Vec<&'a Document>,
}

impl Index {
    fn shelved<'a>(
        &'a self,
        shelves: &'a Shelves,
        key: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        shelves.get(key).into_iter().flatten().map(|path| &*self.documents[path])
    }

    /// For the sources of `folder`, the bases right below it and the designs that speak for it.
    fn filed_at(&self, folder: &str) -> &Filing {
        self.note(folder, || Need::Filed);
        self.note(folder, || Need::File);
        &self.filing
    }

    fn filed_under(&self, folder: &str) -> &Filing {
        self.note(folder, || Need::All);
        &self.filing
    }

    fn only_child(&self, folder: &str) -> Option<&str> {
        let mut children = self.filed_at(folder).children(folder);
        children.next().filter(|_| children.next().is_none())
    }

    fn holds_features(&self, folder: &str) -> bool {
        self.filed_at(folder).children(folder).nth(1).is_some()
    }

    fn has_architecture(&self, folder: &str) -> bool {
        let shared = [folder, path::parent(folder), path::parent(path::parent(folder))];
        shared.into_iter().flat_map(|it| self.shelved(&self.filed_at(it).shared, it)).any(|it| {
            part_named_by(it) == Some(Part::Architecture)
                && speaks_for(it, folder)
                && (it.folder() == folder || path::file_name(it.folder()) != "docs")
        })
    }

    /// `docs/product/prd.md` beside `docs/architecture.md` is one set, while there is no other.
    fn joins_folder_above(&self, base: &str) -> bool {
        let above = path::parent(base);
        let is_feature = || {
            layout::is_for_features(above)
                || path::file_name(base).starts_with(['.', '_'])
                || self.document(base).is_some()
                || self.document(&path::join(base, "spec.md")).is_some()
        };
        !above.is_empty()
            && self.only_child(above) == Some(base)
            && !is_feature()
            && !self.has_architecture(base)
            && self.has_architecture(above)
    }

    /// `stories/` beside `specs/` is part of that set, not a set without a design.
    fn adopter(&self, base: &str) -> Option<&str> {
        let child = self.only_child(base).filter(|it| self.document(it).is_none())?;
        let mut designs = self.shelved(&self.filed_under(base).judged, base);
        (self.filed_at(base).sources(base)?.iter().all(|it| path::parent(it).ends_with("stories"))
            && !designs.any(|it| it.folder() == base && part_named_by(it).is_some())
            && !self.joins_folder_above(child))
        .then_some(child)
    }

    /// The folder of the set that the sources of `base` belong to.
    fn home<'a>(&'a self, base: &'a str) -> &'a str {
        match self.joins_folder_above(base) {
            true => path::parent(base),
            false => self.adopter(base).unwrap_or(base),
        }
    }

    /// The bases whose sources make up the set in `folder`.
    fn bases<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        let above = (!folder.is_empty()).then(|| path::parent(folder));
        let near = [Some(folder), self.only_child(folder), above].into_iter().flatten();
        near.filter(move |it| self.filed_at(it).sources(it).is_some() && self.home(it) == folder)
    }

    /// The folder of the set that has `document` as one of its own.
    pub(crate) fn set_folder<'a>(&'a self, document: &'a Document) -> Option<&'a str> {
        if layout::is_source(document) {
            return Some(self.home(layout::base(document)));
        }
        let artifacts = path::ancestors(&document.path)
            .find(|it| ARTIFACTS.contains(&path::file_name(it)))
            .map(path::parent);
        let mut near = path::ancestors(&document.path).take(MAX_DEPTH + 1).chain(artifacts);
        // What lies among features is none of the set above them.
        let is_among_features =
            |it: &&str| self.holds_features(it) && self.bases(it).next().is_none();
        let found = near.find(|it| self.bases(it).next().is_some() || is_among_features(it));
        found.filter(|it| layout::is_real(document) && !is_among_features(it))
    }

    /// Adds the documents in `folder` and below, but for other sets' folders, which are leapt over.
    fn gather<'a>(&'a self, folder: &str, home: &str, found: &mut Vec<&'a Document>) {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut from = Bound::Included(prefix.clone());
        while let Some((path, document)) = self
            .documents
            .range::<str, _>((from.as_ref().map(String::as_str), Bound::Unbounded))
            .next()
            .filter(|(path, _)| path.starts_with(&prefix))
        {
            let Some(slash) = path[prefix.len()..].find('/') else {
                found.push(document);
                from = Bound::Excluded(path.to_string());
                continue;
            };
            let below = &path[..prefix.len() + slash];
            let is_deep = path::below(below, home).map_or(0, |it| it.matches('/').count())
                >= MAX_DEPTH
                && !below.split('/').any(|it| ARTIFACTS.contains(&it));
            let is_foreign = !ARTIFACTS.contains(&path::file_name(below))
                && (self.bases(below).next().is_some() || self.holds_features(below));
            if !is_deep && !is_foreign {
                self.gather(below, home, found);
            }
            // `0` follows `/`.
            from = Bound::Included(format!("{below}0"));
        }
    }

    fn set<'a>(&'a self, folder: &str) -> SpecSet<'a> {
        self.note(folder, || Need::All);
        let mut members = Vec::new();
        self.gather(folder, folder, &mut members);
        members.retain(|it| !layout::is_source(it) && self.set_folder(it) == Some(folder));
        let sources = self.bases(folder).filter_map(|it| self.filed_at(it).sources(it)).flatten();
        members.extend(sources.map(|path| &*self.documents[path]));
        members.sort_by_key(|it| &it.path);
        let shared =
            upwards(folder).flat_map(|scope| self.shelved(&self.filed_at(scope).shared, scope));
        members.extend(shared.filter(|it| self.set_folder(it) != Some(folder)));
        SpecSet { folder: folder.to_owned(), members }
    }

    /// Whether a design that speaks for `scope` does so for a set that is not its own.
    pub(crate) fn speaks_for_others(&self, document: &Document, scope: &str) -> bool {
        let bases = self.set_folder(document).into_iter().flat_map(|it| self.bases(it));
        let own: usize =
            bases.filter_map(|it| self.filed_at(it).sources(it)).map(BTreeSet::len).sum();
        self.filed_under(scope).count(scope) > own
    }

    /// Whether it belongs to a set, or speaks for one.
    pub(crate) fn is_gated(&self, document: &Document) -> bool {
        self.set_folder(document).is_some()
            || layout::scope(document).is_some_and(|scope| self.filed_under(scope).count(scope) > 0)
    }

    /// The sets below the folder for which `document` states the design once.
    pub(crate) fn sets_served_by<'a>(
        &'a self,
        document: &'a Document,
    ) -> impl Iterator<Item = SpecSet<'a>> {
        let bases =
            layout::scope(document).into_iter().flat_map(|it| self.filed_under(it).bases_below(it));
        bases.map(|base| self.set(self.home(base)))
    }

    /// OpenSpec's living specs whose purpose is still the tool's marker, and those where it is written.
    pub(crate) fn purposes(&self) -> [&BTreeSet<Path>; 2] {
        self.note("", || Need::Named("spec.md"));
        [&self.filing.with_leftover, &self.filing.with_purpose]
    }
}

impl<'a> SpecSet<'a> {
    /// The members without the project-wide documents, and those.
    pub(crate) fn own_and_shared(&self, index: &Index) -> (&[&'a Document], &[&'a Document]) {
        let is_own = |it: &&Document| index.set_folder(it) == Some(&self.folder);
        self.members.split_at(self.members.partition_point(is_own))
    }
}

/// The set that a file belongs to.
pub fn set_of<'a>(index: &'a Index, path: &str) -> Option<SpecSet<'a>> {
    Some(index.set(index.set_folder(index.document(path)?)?))
}

/// The sets that the sources under a folder found.
pub(crate) fn founded_under<'a>(
    index: &'a Index,
    folder: &str,
) -> impl Iterator<Item = SpecSet<'a>> + use<'a> {
    let sources = index.documents_under(folder).filter(|it| layout::is_source(it));
    let bases: BTreeSet<&str> = sources.map(|it| layout::base(it)).collect();
    let folders: BTreeSet<&str> = bases.into_iter().map(|base| index.home(base)).collect();
    folders.into_iter().map(|folder| index.set(folder))
}

/// The files whose gaps can open or close with an edit that leaves a document's exports alone.
pub(crate) fn judged_with(index: &Index, document: &Document) -> Affects {
    let own = index.set_folder(document);
    if layout::scope(document).is_some_and(|scope| index.speaks_for_others(document, scope)) {
        return Affects::All;
    }
    let folders = own.into_iter().flat_map(|it| index.bases(it).chain([it]));
    let judged =
        folders.flat_map(|folder| index.shelved(&index.filed_under(folder).judged, folder));
    let others = judged.filter(|it| it.path != document.path && index.set_folder(it) == own);
    let others: BTreeSet<_> = others.map(|it| it.path.clone()).collect();
    Affects::These(others.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Project;

    const SPEC: &str = "### REQ-1: Renew\n";

    fn sets(files: &[&str]) -> Vec<String> {
        let text = |name: &str| match name.contains("stor") {
            true => "# Renew\n> Story ID: LN-1\n",
            false if name.starts_with("app") => "### REQ-2: Pay\n",
            false if name.contains("req") || name.contains("spec.md") => SPEC,
            false => "# Notes\n",
        };
        let fixture: String = files.iter().map(|it| format!("//- {it}\n{}", text(it))).collect();
        let project = Project::new(&fixture);
        let spell = |set: SpecSet<'_>| {
            let names: Vec<&str> = set.members.iter().map(|it| &*it.path).collect();
            format!("{}: {}", set.folder, names.join(" "))
        };
        founded_under(&project.index, "").map(spell).collect()
    }

    #[test]
    fn features_share_the_design_that_is_stated_once() {
        assert_eq!(
            sets(&["docs/architecture/overview.md", "docs/a/req.md", "docs/b/req.md", "tech.md"]),
            [
                "docs/a: docs/a/req.md docs/architecture/overview.md tech.md",
                "docs/b: docs/b/req.md docs/architecture/overview.md tech.md"
            ]
        );
        assert_eq!(
            sets(&["specs/a/spec.md", "specs/a/architecture.md", "specs/b/spec.md"])[1],
            "specs/b: specs/b/spec.md"
        );
    }

    #[test]
    fn a_lone_spec_joins_the_design_above_it() {
        assert_eq!(
            sets(&["docs/architecture.md", "docs/api.md", "docs/product/req.md"]),
            ["docs: docs/api.md docs/architecture.md docs/product/req.md"]
        );
    }

    #[test]
    fn stories_belong_to_the_only_set_beside_them() {
        let files = ["stories/a.md", "specs/req.md"];
        assert_eq!(sets(&files), ["specs: specs/req.md stories/a.md"]);
        assert_eq!(sets(&[&files[..], &["app/spec.md"]].concat()).len(), 3);
        assert_eq!(sets(&[&files[..], &["architecture.md"]].concat()).len(), 2);
    }

    #[test]
    fn follows_files_as_they_come_and_go() {
        let mut index = Project::new("//- a/notes.md\n# Notes\n//- a/plan.md\n# Plan").index;
        let folder = |index: &Index| set_of(index, "a/plan.md").map(|it| it.folder);
        assert_eq!(folder(&index), None);
        index.insert(Document::read("a/req.md".into(), SPEC.into(), &index.config().clone()));
        assert_eq!(folder(&index).as_deref(), Some("a"));
        index.remove("a/req.md");
        assert_eq!(folder(&index), None);
        assert_eq!(index.filing.count(""), 0);
    }
}
