//! Resolves a cited id: in its file, then its feature's folder, then the project.

use specls_syntax::Span;

use super::Index;
use super::postings::{Table, in_folder, shape};
use crate::finding::Place;
use crate::model::{Citation, Definition, Document, Form, Id, Reach, Role};
use crate::path;
use crate::words::similar_titles;

/// How many files are looked at in one folder, so that no look-up grows with the project.
pub(super) const MAX_CANDIDATES: usize = 32;

/// A definition, and the document that holds it.
#[derive(Clone, Copy)]
pub struct Def<'a> {
    pub document: &'a Document,
    pub definition: &'a Definition,
}

#[derive(Clone, Copy)]
pub enum Resolution<'a> {
    Found(Def<'a>),
    /// The prefix is in use here, but not this id.
    Missing {
        /// The nearest definition with that prefix.
        neighbour: Def<'a>,
        /// A definition in a feature that has its own numbering.
        out_of_scope: Option<Def<'a>>,
    },
    /// It may not be an id at all.
    Unknown,
}

impl<'a> Def<'a> {
    pub fn slice(self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    /// The id as its definition spells it.
    pub fn name(self) -> &'a str {
        let typed = self.slice(self.definition.span);
        // An id from the file's name is marked on the title.
        let is_title =
            self.definition.id.is_typed() && self.definition.span == self.definition.title;
        let stem = path::stem(&self.document.path);
        let in_name = || {
            stem.split_inclusive(['-', '_']).scan(0, |end, part| {
                *end += part.len();
                Some(stem[..*end].trim_end_matches(['-', '_']))
            })
        };
        let named = || {
            in_name()
                .find(|name| Id::parse(&name.to_uppercase()).as_ref() == Some(&self.definition.id))
        };
        if is_title { named().unwrap_or(self.definition.id.key()) } else { typed }
    }

    /// The name, and for a bare number also what it numbers.
    pub fn label(self) -> String {
        match self.name() {
            name if name.starts_with(|c: char| c.is_ascii_digit())
                && self.definition.kind == crate::model::Kind::Criterion =>
            {
                format!("criterion {}", self.definition.id.number())
            }
            name => name.to_owned(),
        }
    }

    /// On one line.
    pub fn title(self) -> String {
        self.slice(self.definition.title).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn place(self) -> Place {
        Place { path: self.document.path.clone(), span: self.definition.span }
    }

    pub fn is(self, other: Def<'_>) -> bool {
        std::ptr::eq(self.definition, other.definition)
    }

    pub(crate) fn is_titled_like(self, other: Def<'_>) -> bool {
        similar_titles(self.slice(self.definition.title), other.slice(other.definition.title))
    }

    /// Whether it says what the id stands for, and not just where it is dealt with.
    fn is_stated(self) -> bool {
        let Definition { form, has_body, title, .. } = *self.definition;
        form == Form::Heading && has_body && self.definition.sure
            || form == Form::Line && title.len() >= 30 && self.document.role > Role::Companion
    }

    fn is_visible_from(self, document: &Document) -> bool {
        match self.definition.reach {
            Reach::File => self.document.path == document.path,
            Reach::Folder => path::is_under(&document.path, self.document.folder()),
            Reach::Project => true,
        }
    }

    /// Greater for the more likely source of an id.
    pub(super) fn weight(self) -> (bool, Role, u8) {
        let is_story_file =
            self.definition.form == Form::Page && self.definition.kind == crate::model::Kind::Story;
        let role = if is_story_file && self.document.role == Role::Other {
            Role::Spec
        } else {
            self.document.role
        };
        (
            self.definition.sure,
            role,
            if is_story_file { u8::MAX } else { self.definition.form as u8 },
        )
    }
}

impl Index {
    pub(super) fn posted<'a>(
        &'a self,
        table: Table,
        key: &str,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.tables
            .under(table, key, folder)
            .take(MAX_CANDIDATES)
            .map(|path| &*self.documents[path])
    }

    /// The first definition of `id` in each file under `folder`.
    pub(crate) fn definitions_under<'a>(
        &'a self,
        id: &'a Id,
        folder: &str,
    ) -> impl Iterator<Item = Def<'a>> + use<'a> {
        self.posted(Table::Definitions, id.key(), folder)
            .filter_map(move |document| first(document, id))
    }

    /// Whether a spec beside the document defines this family, so that the document only
    /// mentions it.
    pub(crate) fn only_mentions(&self, document: &Document, family: &str) -> bool {
        if !self.tables.has(Table::Sources, family) {
            return false;
        }
        let folder = document.folder();
        let has_source = |folder| self.tables.has(Table::Sources, &in_folder(folder, family));
        match document.role {
            Role::Companion => {
                let set = document.spec_set.as_deref().filter(|set| set.ends_with(".planning"));
                has_source(folder)
                    || is_feature(self, path::parent(folder)) && has_source(path::parent(folder))
                    || set.is_some_and(has_source)
            }
            Role::Other => has_source(folder) && is_feature(self, folder),
            _ => false,
        }
    }

    pub fn resolve<'a>(&'a self, document: &'a Document, citation: &Citation) -> Resolution<'a> {
        self.resolve_id(document, &citation.id, citation.reach)
    }

    pub fn resolve_id<'a>(
        &'a self,
        document: &'a Document,
        id: &Id,
        reach: Reach,
    ) -> Resolution<'a> {
        let defines =
            |def: &Def<'_>| def.definition.sure && !self.only_mentions(def.document, id.family());
        let own = first(document, id);
        if let Some(own) = own.filter(defines) {
            return Resolution::Found(own);
        }
        if own.is_none()
            && !self.tables.has(Table::Shapes, &shape(id.family()))
            && document.family(id.family()).is_none()
        {
            return Resolution::Unknown;
        }
        let folders = || {
            path::ancestors(&document.path).take(match reach {
                Reach::File => 0,
                Reach::Folder => 1,
                Reach::Project => usize::MAX,
            })
        };
        let mut neighbour = lowest(document, id.family()).filter(defines);
        // The one file whose numbering the document follows, if there is just one.
        let mut source = neighbour;
        let (mut out_of_scope, mut unsure) = (None, own.into_iter().collect::<Vec<_>>());
        for folder in folders() {
            let is_known = |def: &Def<'_>| {
                def.is_visible_from(document)
                    && (reach != Reach::Folder || def.document.folder() == folder)
            };
            if neighbour.is_none() {
                let all = self
                    .posted(Table::Families, id.family(), folder)
                    .filter_map(|it| lowest(it, id.family()));
                let all: Vec<_> = all.filter(defines).filter(is_known).collect();
                neighbour = all.iter().rev().copied().max_by_key(|def| def.weight());
                source = neighbour.filter(|def| all.len() == 1 && def.document.folder() == folder);
            }
            let mut best: Option<Def<'a>> = None;
            for def in self
                .posted(Table::Definitions, id.key(), folder)
                .filter_map(|it| first(it, id))
                .filter(is_known)
            {
                if source.is_some_and(|source| restarts(source, def)) {
                    out_of_scope.get_or_insert(def);
                } else if !defines(&def) {
                    unsure.push(def);
                } else if best.is_none_or(|best| def.weight() > best.weight()) {
                    best = Some(def);
                }
            }
            if let Some(best) = best {
                return Resolution::Found(best);
            }
        }
        let of_same_shape = |folder| {
            let family = |it: &'a Document| {
                it.families
                    .iter()
                    .take(MAX_CANDIDATES)
                    .find(|it| shape(&it.name) == shape(id.family()))
            };
            let all = self.posted(Table::Shapes, &shape(id.family()), folder);
            all.filter_map(|it| lowest(it, &family(it)?.name))
                .find(|def| defines(def) && def.is_visible_from(document))
        };
        let Some(neighbour) = neighbour
            .or_else(|| folders().filter(|_| id.family().contains('-')).find_map(of_same_shape))
        else {
            return unsure.first().map_or(Resolution::Unknown, |def| Resolution::Found(*def));
        };
        // A feature's requirements have one source. Others may be added by an epic or a review, and
        // any other id may be defined in passing.
        let is_strict = self.kind(neighbour) == Some(crate::model::Kind::Requirement)
            || neighbour.document.role == Role::Spec
                && is_feature(self, neighbour.document.folder());
        if let Some(def) = unsure.into_iter().find(|def| {
            !is_strict
                || def.is_stated() && !is_feature(self, neighbour.document.folder())
                || matches!(def.document.role, Role::Spec | Role::Archive)
                || def.document.path == neighbour.document.path
        }) {
            return Resolution::Found(def);
        }
        let is_group =
            |id: &Id, folder| self.tables.under(Table::Groups, id.key(), folder).next().is_some();
        if is_group(id, neighbour.document.folder()) {
            return Resolution::Unknown;
        }
        // `FR-4a` and `FR-4.1` may be clauses of `FR-4` that have no definition of their own.
        if let Some(parent) = id.parent()
            && let Resolution::Found(def) = self.resolve_id(document, &parent, reach)
            && (!is_group(&parent, def.document.folder())
                || id.number().ends_with(char::is_alphabetic)
                || id.number().matches('.').count() > 1)
        {
            return Resolution::Found(def);
        }
        Resolution::Missing { neighbour, out_of_scope }
    }
}

/// A folder about one feature: all in it follows its spec.
fn is_feature(index: &Index, folder: &str) -> bool {
    let has = |name| index.document(&path::join(folder, name)).is_some();
    !folder.is_empty() && (has("spec.md") || has("requirements.md") && has("tasks.md"))
}

fn first<'a>(document: &'a Document, id: &Id) -> Option<Def<'a>> {
    Some(Def { document, definition: document.definitions_of(id).next()? })
}

/// The definition with the lowest number in a family.
fn lowest<'a>(document: &'a Document, family: &str) -> Option<Def<'a>> {
    Some(Def {
        document,
        definition: &document.definitions[document.family(family)?.first as usize],
    })
}

/// Whether `other` stands in a sibling file or folder that starts the numbering of `source` again.
fn restarts(source: Def<'_>, other: Def<'_>) -> bool {
    let depth = |def: Def<'_>| def.document.path.matches('/').count();
    let again = first(other.document, &source.definition.id).filter(|again| again.definition.sure);
    // The main document beside it speaks for the whole folder.
    let name = path::stem(&other.document.path).to_lowercase();
    let is_main = other.document.folder() == source.document.folder()
        && ["prd", "requirements", "srs", "spec"].contains(&&*name);
    let is_sibling = !is_main
        && source.document.path != other.document.path
        && depth(source) == depth(other)
        && source.document.role == other.document.role;
    is_sibling
        && again.is_some_and(|again| {
            !again.is_titled_like(source) || path::file_name(&source.document.path) == "spec.md"
        })
}

impl Index {
    /// False when its stories wait only for lower numbers, which is the rule.
    pub(crate) fn may_have_cycle(&self, family: &str) -> bool {
        self.tables.has(Table::Leaps, family)
    }

    /// The files under `folder` that define anything.
    pub(crate) fn definers<'a>(
        &'a self,
        folder: &str,
    ) -> impl Iterator<Item = &'a Document> + use<'a> {
        self.tables.under(Table::Definers, "", folder).map(|file| &*self.documents[file])
    }

    /// The lowest number and the count of a definition's family, among the files in its folder.
    pub(crate) fn extent_of_family(&self, def: Def<'_>) -> (u64, u32) {
        let name = def.definition.id.family();
        let files = self
            .posted(Table::Families, name, def.document.folder())
            .filter(|it| it.path != def.document.path);
        let each = files.chain([def.document]).filter_map(|it| {
            Some((lowest(it, name)?.definition.id.ordinal(), it.family(name)?.count))
        });
        each.fold((u64::MAX, 0), |(lowest, all), (first, count)| (lowest.min(first), all + count))
    }

    /// One past the highest number of a family among the files that share the document's folder.
    pub fn next_ordinal(&self, document: &Document, family: &str) -> u64 {
        let highest =
            |it: &Document| Some(it.definitions[it.family(family)?.last as usize].id.ordinal());
        let files = self.tables.under(Table::Families, family, document.folder()).take(2_000);
        let siblings = files
            .filter(|file| path::parent(file) == document.folder())
            .map(|file| &*self.documents[file]);
        siblings.chain([document]).filter_map(highest).max().unwrap_or(0).saturating_add(1)
    }
}
