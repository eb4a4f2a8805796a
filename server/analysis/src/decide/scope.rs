//! Resolves a cited id: in its file, then its feature's folder, then the project.

use crate::index::{Def, Index, Resolution, Table, shape};
use crate::model::{Citation, Document, Genre, Id, Kind, Reach, Role};
use crate::path;

impl Index {
    pub fn resolve<'a>(&'a self, document: &'a Document, citation: &Citation) -> Resolution<'a> {
        self.resolve_id(document, &citation.id, citation.reach)
    }

    pub fn resolve_id<'a>(
        &'a self,
        document: &'a Document,
        id: &Id,
        reach: Reach,
    ) -> Resolution<'a> {
        let family = id.family();
        let defines =
            |def: &Def<'_>| def.definition.sure && !self.only_mentions(def.document, family);
        let own = Def::first(document, id);
        if let Some(own) = own.filter(defines) {
            return Resolution::Found(own);
        }
        let is_own = own.is_some() || document.family(family).is_some();
        if !is_own && !self.may_be_posted(Table::Shapes, &shape(family)) {
            return Resolution::Unknown;
        }
        let folders = path::ancestors(&document.path).take(match reach {
            Reach::File => 0,
            Reach::Folder => 1,
            Reach::Project => usize::MAX,
        });
        let mut neighbour = Def::lowest(document, family).filter(defines);
        // The one file whose numbering the document follows, if there is just one.
        let mut source = neighbour;
        let (mut out_of_scope, mut unsure) = (None, Vec::from_iter(own));
        for folder in folders.clone() {
            let is_known = |def: &Def<'_>| {
                def.is_visible_from(document)
                    && (reach != Reach::Folder || def.document.folder() == folder)
            };
            if neighbour.is_none() {
                let all = self.posted(Table::Families, family, folder);
                let mut all =
                    all.filter_map(|it| Def::lowest(it, family)).filter(defines).filter(is_known);
                neighbour = all.next();
                source =
                    neighbour.filter(|it| it.document.folder() == folder && all.next().is_none());
            }
            for def in self.definitions_under(id, folder).filter(is_known) {
                if source.is_some_and(|source| restarts(source, def)) {
                    out_of_scope.get_or_insert(def);
                } else if defines(&def) {
                    return Resolution::Found(def);
                } else {
                    unsure.push(def);
                }
            }
        }
        let of_same_shape = |folder| {
            let lowest = |it: &'a Document| {
                let from = it.families.partition_point(|it| *it.name < *id.head());
                let alike = it.families[from..].iter().find(|it| shape(&it.name) == shape(family));
                Def::lowest(it, &alike?.name)
            };
            let all = self.posted(Table::Shapes, &shape(family), folder);
            all.filter_map(lowest).find(|def| defines(def) && def.is_visible_from(document))
        };
        let alike = || folders.filter(|_| family.contains('-')).find_map(of_same_shape);
        let Some(neighbour) = neighbour.or_else(alike) else {
            let found =
                unsure.first().filter(|_| is_own || self.is_posted(Table::Shapes, &shape(family)));
            return found.map_or(Resolution::Unknown, |def| Resolution::Found(*def));
        };
        if let Some(def) = unsure.into_iter().find(|&def| may_define(self, def, neighbour)) {
            return Resolution::Found(def);
        }
        let is_group = |id: &Id, at: Def<'_>| {
            self.posted(Table::Groups, id.key(), at.document.folder()).next().is_some()
        };
        if is_group(id, neighbour) {
            return Resolution::Unknown;
        }
        // `FR-4a` and `FR-4.1` may be clauses of `FR-4` that have no definition of their own.
        if let Some(parent) = id.parent()
            && let Resolution::Found(def) = self.resolve_id(document, &parent, reach)
            && (!is_group(&parent, def)
                || id.number().ends_with(char::is_alphabetic)
                || id.number().matches('.').count() > 1)
        {
            return Resolution::Found(def);
        }
        Resolution::Missing { neighbour, out_of_scope }
    }
}

/// Whether a doubtful place counts, where `neighbour` is a sure one of its family. A feature's
/// requirements have one source. Others may be added by an epic or a review, and any other id may be
/// defined in passing.
fn may_define(index: &Index, def: Def<'_>, neighbour: Def<'_>) -> bool {
    let in_feature = index.is_feature(neighbour.document.folder());
    let is_strict = index.kind(neighbour) == Some(Kind::Requirement)
        || neighbour.document.role == Role::Spec && in_feature;
    !is_strict
        || def.is_stated() && !in_feature
        || matches!(def.document.role, Role::Spec | Role::Archive)
        || def.document.path == neighbour.document.path
}

/// Whether `other` stands in a sibling file or folder that starts the numbering of `source` again.
fn restarts(source: Def<'_>, other: Def<'_>) -> bool {
    let (ours, theirs) = (source.document, other.document);
    let depth = |it: &Document| it.path.matches('/').count();
    // The main document beside it speaks for the whole folder.
    let is_main =
        theirs.folder() == ours.folder() && matches!(theirs.genre, Genre::Main | Genre::Feature);
    let is_sibling = !is_main
        && ours.path != theirs.path
        && depth(ours) == depth(theirs)
        && ours.role == theirs.role;
    let again = || Def::first(theirs, &source.definition.id).filter(|it| it.definition.sure);
    is_sibling
        && again().is_some_and(|it| ours.genre == Genre::Feature || !it.is_titled_like(source))
}
