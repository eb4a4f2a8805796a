//! An id: its definition, and every citation in its scope.

use specls_syntax::Span;

use super::Renaming;
use crate::editor::navigation::references;
use crate::editor::symbol::Symbol;
use crate::index::{Def, Index, LinkTarget, Resolution};
use crate::model::{Document, Form, Id, Kind};
use crate::path;
use crate::read::define::leading_number;

/// What the author would retype: the id, the name, or for `Requirement 4` the number.
pub fn current_name(def: Def<'_>) -> &str {
    let is_whole =
        def.definition.id.family() == "Name" || Id::parse(&def.name().to_uppercase()).is_some();
    if is_whole { def.name() } else { def.definition.id.number() }
}

pub fn rename(index: &Index, def: Def<'_>, new: &str) -> Result<Renaming, String> {
    let old = &def.definition.id;
    if old.family() == "Name" {
        return rename_by_name(index, def, new);
    }
    let is_numbered = current_name(def) == old.number();
    let number = new.rsplit(' ').next().and_then(|it| {
        leading_number(it.trim_start_matches("US")).filter(|number| it.ends_with(number))
    });
    let id = match number.filter(|_| is_numbered) {
        Some(number) if number.matches('.').count() == old.number().matches('.').count() => {
            Id::new(old.family(), number)
        }
        _ if is_numbered => return Err(format!("`{new}` is not a number like `{}`", old.number())),
        _ => Id::parse(new).ok_or_else(|| format!("`{new}` is not an id like `{}`", def.name()))?,
    };
    if is_numbered && def.definition.kind == Kind::Criterion && id.parent() != old.parent() {
        return Err(
            "a criterion keeps the number of its requirement; move its text instead".to_owned()
        );
    }
    let mut renaming = Renaming::default();
    let children = def
        .document
        .definitions
        .iter()
        .filter(|it| is_numbered && it.id.parent().as_ref() == Some(old));
    let all = std::iter::once(def).chain(children.map(|definition| Def { definition, ..def }));
    for place in all.flat_map(|def| references(index, &Symbol::Id(def))).map(|it| it.place) {
        let Some(document) = index.document(&place.path) else { continue };
        if let Resolution::Found(rival) = index.resolve_id(document, &id, def.definition.reach)
            && rival.definition.id == id
            && id != *old
        {
            return Err(format!("`{new}` is already defined in `{}`", rival.document.path));
        }
        let is_child = document.path == def.document.path
            && is_numbered
            && def.definition.extent.covers(place.span)
            && place.span != def.definition.span;
        let typed = document.slice(place.span);
        let in_link = document.links.iter().any(|it| it.target.covers(place.span));
        if let Some(text) = respell(typed, old, &id, (!is_numbered).then_some(new))
            .filter(|_| !in_link && (!is_child || typed.contains('.')))
        {
            renaming.edit(document, place.span, text);
        }
    }
    if !is_numbered {
        follow_with_links(index, def, new, &mut renaming)?;
    }
    Ok(renaming)
}

/// One occurrence under the new id. `spelled` is that id as the author typed it.
fn respell(typed: &str, old: &Id, new: &Id, spelled: Option<&str>) -> Option<String> {
    let start = typed
        .trim_end_matches(|c: char| c.is_ascii_lowercase())
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
        .len();
    let (lead, number) = typed.split_at(start);
    let number = Id::new(old.family(), number);
    // The `a` of `FR-4a`, and the `.1` of `4.1`.
    let Some(tail) = number.number().strip_prefix(old.number()) else {
        // A criterion is typed with its own number alone.
        return new
            .number()
            .rsplit('.')
            .next()
            .filter(|_| spelled.is_none() && lead.is_empty())
            .map(str::to_owned);
    };
    Some(match spelled {
        Some(_) if Id::parse(typed).is_none() && !lead.is_empty() => return None,
        Some(spelled) if lead.is_empty() && old.family() == new.family() => {
            format!("{}{tail}", spelled.rsplit(|c: char| !c.is_ascii_digit()).next()?)
        }
        Some(spelled) => format!("{spelled}{tail}"),
        None => format!("{lead}{}{tail}", new.number()),
    })
}

/// A file named after the id moves, and links to it or to its heading follow.
fn follow_with_links(
    index: &Index,
    def: Def<'_>,
    new: &str,
    renaming: &mut Renaming,
) -> Result<(), String> {
    let (old, file) = (def.name().to_ascii_lowercase(), &*def.document.path);
    let find = |text: &'_ str| {
        let at = text
            .to_ascii_lowercase()
            .find(&old)
            .filter(|at| !text[at + old.len()..].starts_with(|c: char| c.is_ascii_digit()))?;
        let is_lower = text[at..at + old.len()] == old;
        Some((at..at + old.len(), if is_lower { new.to_lowercase() } else { new.to_owned() }))
    };
    let in_name = find(path::file_name(file)).filter(|_| def.definition.form == Form::Page);
    if let Some((range, text)) = &in_name {
        let mut name = path::file_name(file).to_owned();
        name.replace_range(range.clone(), text);
        let to = path::join(path::parent(file), &name);
        if to != file && index.exists(&to) {
            return Err(format!("`{to}` already exists"));
        }
        renaming.moves.extend((to != file).then(|| (file.to_owned(), to)));
    }
    for (document, link) in index
        .documents()
        .flat_map(|document| document.links.iter().map(move |link| (document, link)))
    {
        let typed = document.slice(link.target);
        if find(typed).is_none()
            || !matches!(index.follow(document, link), LinkTarget::Found(found, _) if found == file)
        {
            continue;
        }
        let (target, anchor) = typed.split_once('#').unwrap_or((typed, &typed[typed.len()..]));
        for part in in_name.is_some().then(|| path::file_name(target)).into_iter().chain([anchor]) {
            find(part).into_iter().for_each(|(range, text)| {
                renaming.edit(document, document.span_of(&part[range]), text)
            });
        }
    }
    Ok(())
}

/// OpenSpec: the name in its spec, and in the open changes to that spec.
fn rename_by_name(index: &Index, def: Def<'_>, new: &str) -> Result<Renaming, String> {
    if !new.contains(char::is_alphanumeric) || new.contains(['\n', '\r']) {
        return Err("a requirement's name is one line of text".to_owned());
    }
    let capability = |document: &Document| {
        document
            .path
            .split_once("openspec/")
            .map(|(root, _)| (root.to_owned(), path::file_name(document.folder()).to_owned()))
    };
    let is_same = |it: &&Document| {
        it.path == def.document.path
            || it.is_checked()
                && capability(it).is_some()
                && capability(it) == capability(def.document)
    };
    let mut renaming = Renaming::default();
    for document in index.documents().map(|it| &**it).filter(is_same) {
        let is_named =
            |span: Span| crate::words::fold(document.slice(span)) == crate::words::fold(new);
        if document.definitions.iter().any(|it| it.id != def.definition.id && is_named(it.span)) {
            return Err(format!("`{new}` is already defined in `{}`", document.path));
        }
        let is_meant = |it: &&crate::model::Definition| {
            if def.definition.duplicate_of.is_some() {
                std::ptr::eq(*it, def.definition)
            } else {
                it.duplicate_of.is_none()
            }
        };
        document
            .definitions_of(&def.definition.id)
            .filter(is_meant)
            .for_each(|it| renaming.edit(document, it.span, new));
    }
    Ok(renaming)
}
