//! Skill names and paths.

use specls_syntax::{Span, line_around, table};

use super::{Completion, CompletionKind, Cursor};
use crate::index::{Scope, Skill};
use crate::model::{Origin, SkillRef};
use crate::path;
use crate::read::skills::story::Columns;

/// The skills that a name in this document would resolve to.
fn visible<'a>(cursor: Cursor<'a>) -> impl Iterator<Item = &'a Skill> {
    let (catalog, path) = (cursor.index.catalog(), &*cursor.document.path);
    let is_meant =
        move |it: &&Skill| catalog.find(&it.name, path).is_some_and(|found| found.file == it.file);
    catalog.visible_from(path).filter(is_meant)
}

fn item(cursor: Cursor<'_>, kind: CompletionKind, label: &str, skill: &Skill) -> Completion {
    let header = cursor.index.document(&skill.file).and_then(|it| it.skill.as_ref());
    cursor.item(kind, label, header.map_or("", |it| &it.description), &skill.file)
}

/// The files that can be named: each SKILL.md, and the pages of a skill whose name is typed out.
fn files<'a>(cursor: Cursor<'a>) -> impl Iterator<Item = (&'a Skill, &'a str)> {
    visible(cursor).flat_map(move |skill| {
        let is_entered = cursor.typed.contains('/')
            && cursor.typed.split('/').rev().skip(1).any(|it| it == skill.name);
        let pages = is_entered.then(|| cursor.index.pages(skill)).into_iter().flatten();
        std::iter::once(&*skill.file).chain(pages).map(move |file| (skill, file))
    })
}

fn name_of(skill: &Skill, file: &str) -> String {
    if *skill.file == *file {
        skill.name.clone()
    } else {
        format!("{}/{}", skill.name, path::stem(file))
    }
}

fn path_of(cursor: Cursor<'_>, file: &str, span: Span) -> String {
    let home = cursor
        .index
        .locate("", "~/")
        .and_then(|home| Some(format!("~/{}", path::below(file, &home)?)));
    home.unwrap_or_else(|| {
        cursor.index.spell_path(cursor.document, &SkillRef::at_path(span, Origin::Story), file)
    })
}

pub fn names(cursor: Cursor<'_>) -> Vec<Completion> {
    if let Some((plugin, _)) = cursor.typed.split_once(':') {
        let own = cursor.index.catalog().listed().filter(|it| it.plugin.as_deref() == Some(plugin));
        return own
            .map(|it| item(cursor, CompletionKind::Skill, &format!("{plugin}:{}", it.name), it))
            .collect();
    }
    files(cursor)
        .map(|(skill, file)| item(cursor, CompletionKind::Skill, &name_of(skill, file), skill))
        .collect()
}

fn paths(cursor: Cursor<'_>) -> Vec<Completion> {
    files(cursor)
        .map(|(skill, file)| {
            item(cursor, CompletionKind::Path, &path_of(cursor, file, cursor.word), skill)
        })
        .collect()
}

pub fn names_or_paths(cursor: Cursor<'_>) -> Vec<Completion> {
    let first = cursor.typed.split_once(['/', '\\']).map(|(first, _)| first);
    let is_path = cursor.typed.starts_with(['.', '~', '$'])
        || first.is_some_and(|it| cursor.index.catalog().named(it).next().is_none());
    if is_path || cursor.before.ends_with("](") { paths(cursor) } else { names(cursor) }
}

pub fn of_sibling(cursor: Cursor<'_>) -> Vec<Completion> {
    let Some(plugin) = cursor.index.sibling_plugin(cursor.document) else { return names(cursor) };
    let folder = path::join(&plugin, "skills");
    let own = cursor.index.catalog().listed().filter(|it| path::parent(it.folder()) == folder);
    own.map(|it| item(cursor, CompletionKind::Skill, &it.name, it)).collect()
}

/// Under a story's skills label, or in an index.
pub fn in_section(cursor: Cursor<'_>) -> Vec<Completion> {
    if cursor.before.contains('|') {
        return in_row(cursor).unwrap_or_default();
    }
    // Further on in an entry stands its note, until a comma starts the next.
    let entry = cursor.before.rsplit([',', ':', '：', '，', '、']).next().unwrap_or("");
    let entry = entry
        .trim_start_matches(|c: char| c.is_ascii_digit() || " \t.-*+".contains(c))
        .trim_start_matches("[x]");
    let in_note = cursor.before.matches('(').count() > cursor.before.matches(')').count()
        || cursor
            .before
            .trim_start_matches([' ', '\t'])
            .get(2..)
            .is_some_and(|it| it.contains(" - "));
    if entry.contains(char::is_alphanumeric) || in_note || cursor.typed == "-" {
        return in_prose(cursor).unwrap_or_default();
    }
    names_or_paths(cursor)
}

fn in_row(cursor: Cursor<'_>) -> Option<Vec<Completion>> {
    let text = &*cursor.document.text;
    let line = line_around(text, cursor.word.start as usize);
    let above = specls_syntax::lines(
        &text[text.floor_char_boundary((line.start as usize).saturating_sub(64 << 10))
            ..line.start as usize],
    );
    let header = above
        .fold((None, ""), |(header, last), row| {
            (if table::is_delimiter(row) { Some(last) } else { header }, row)
        })
        .0?;
    let columns = Columns::of(header, &cursor.index.config().words)?;
    let row = line.slice(text);
    let column =
        table::pipes(cursor.before).count() - usize::from(row.trim_start().starts_with('|'));
    let (is_name, is_path) = (columns.name == Some(column), columns.path == Some(column));
    if !is_name && !is_path {
        return None;
    }
    let other = if is_name { columns.path } else { columns.name }.filter(|&other| other > column);
    let cells: Vec<&str> = table::cells(row).collect();
    let complete = |(skill, file): (&Skill, &str)| {
        let (name, path) = (
            name_of(skill, file),
            path_of(
                cursor,
                file,
                if is_path { cursor.word } else { Span::at(line.start as usize) },
            ),
        );
        let (kind, own, rest) = if is_name {
            (CompletionKind::Skill, name, path)
        } else {
            (CompletionKind::Path, path, name)
        };
        let mut item = item(cursor, kind, &own, skill);
        // One completion fills in name and path.
        match other.map(|other| (other, cells.get(other))) {
            Some((_, Some(cell))) => {
                let old = Span::of(text, cell.trim_matches('`'));
                let between = Span { start: cursor.word.end, end: old.start }.slice(text);
                let (lead, trail) =
                    (between.ends_with('|'), text[old.end as usize..].starts_with('|'));
                item.text = format!(
                    "{own}{between}{}{rest}{}",
                    if lead { " " } else { "" },
                    if trail { " " } else { "" }
                );
                item.span = cursor.word.to(old);
            }
            Some((other, None)) => {
                let tick = if cursor.before.ends_with('`') { "`" } else { "" };
                let kept = cells
                    .get(column + 1..)
                    .unwrap_or_default()
                    .iter()
                    .copied()
                    .chain(std::iter::repeat(""));
                let between: String =
                    kept.take(other - column - 1).map(|cell| format!(" {cell} |")).collect();
                item.text = format!("{own}{tick} |{between} {rest} |");
                item.span = cursor.word.to(line);
            }
            None => {}
        }
        item
    };
    Some(files(cursor).map(complete).collect())
}

/// `None` where the word cannot be a skill.
pub fn in_prose(cursor: Cursor<'_>) -> Option<Vec<Completion>> {
    let typed = cursor.typed;
    let is_target = cursor.before.ends_with("](") && !typed.starts_with("http")
        || cursor.before.ends_with('@') && typed.contains('/');
    if is_target
        || typed.contains("skills/")
        || typed.starts_with("$CLAUDE")
        || typed.starts_with(".claude/")
    {
        return Some(
            paths(cursor).into_iter().filter(|it| !path::is_outside(&it.source)).collect(),
        );
    }
    let name = typed.strip_prefix(['/', '$']).filter(|name| !name.contains('/'));
    let cursor = cursor.skip(usize::from(name.is_some()));
    let plugin = cursor.typed.split_once(':').filter(|(plugin, _)| {
        cursor
            .index
            .catalog()
            .plugins_named(plugin)
            .any(|it| !path::is_absolute(&it.root) || name.is_some())
    });
    let is_called =
        cursor.before.to_lowercase().trim_end_matches('`').trim_end().ends_with("skill")
            && cursor.before.ends_with('`');
    (name.is_some() || plugin.is_some() || is_called).then(|| {
        names(cursor)
            .into_iter()
            .filter(|it| {
                plugin.is_some()
                    || cursor
                        .index
                        .catalog()
                        .find(&it.label, &cursor.document.path)
                        .is_some_and(|it| it.scope != Scope::Loose)
            })
            .collect()
    })
}
