//! Paths that are not written as links: to a skill's folder, to a file in backticks, and `@` imports.

use specls_syntax::Span;

use super::{Found, is_placeholder};
use crate::model::mentions::{Form, PathForm};
use crate::model::{Document, Link, LinkKind};
use crate::path;
use crate::read::links::{below_plugin_root, is_local};
use crate::read::page::Page;

const MAX_PATH_BYTES: usize = 300;

pub fn read(page: &Page<'_>, document: &mut Document, found: &mut Found) {
    let linked: Vec<Span> = page.outline.links.iter().map(|it| it.span).collect();
    let is_read = |typed: &&str| {
        let span = page.span(typed);
        page.is_prose(span)
            && !span.within_any(&linked)
            && is_local(typed)
            && !is_placeholder(typed)
    };
    let mut paths = Vec::new();
    let mut done = 0;
    for at in page.find("skills/") {
        let Some(typed) = (at >= done).then(|| word_around(page.text, at)) else { continue };
        done = page.span(typed).end as usize;
        let below = typed
            .rsplit_once("skills/")
            .filter(|(above, _)| above.is_empty() || above.ends_with('/'));
        let is_folder = below.is_some_and(|(above, it)| {
            // In prose, "skills/agents/commands" is a choice.
            let is_choice = above.is_empty()
                && !it.contains('-')
                && !it.ends_with('/')
                && !page.in_code_span(page.span(typed));
            !it.is_empty() && !it.contains('.') && !is_choice
        });
        if is_folder && is_read(&typed) && !page.text[done..].starts_with(['{', '<', '*', '[', '$'])
        {
            let is_import =
                page.text[..page.span(typed).start as usize].trim_end_matches('[').ends_with('@');
            found
                .path(page.span(typed), if is_import { Form::Link } else { Form::Path })
                .is_marked = page.in_code_span(page.span(typed));
        }
    }
    for at in page.find("@") {
        let opens_word = page.text[..at]
            .chars()
            .next_back()
            .is_none_or(|c| c.is_whitespace() || "(*".contains(c));
        let typed = opens_word.then(|| word_around(page.text, at + 1)).filter(is_read);
        let typed = typed.filter(|it| is_file(it) && !page.in_code_span(page.span(it)));
        let is_import =
            |it: &&str| path::is_markdown(it) || it.starts_with("./") || it.starts_with("../");
        paths.extend(typed.filter(is_import).map(|it| (page.span(it), PathForm::Import)));
    }
    for code in &page.outline.code_spans {
        let typed = code.slice(page.text).trim_matches('`');
        let from_root = typed.strip_prefix("{project-root}/");
        let (typed, form) =
            from_root.map_or((typed, PathForm::Quoted), |it| (it, PathForm::FromRoot));
        let is_whole = || word_around(typed, 0).len() == typed.len();
        if typed.contains('/')
            && !typed.starts_with(['/', '~'])
            && is_file(typed)
            && is_whole()
            && is_read(&typed)
        {
            paths.push((page.span(typed), form));
        }
    }
    let is_taken =
        |span: Span| document.links.binary_search_by_key(&span.start, |it| it.target.start).is_ok();
    paths
        .retain(|(span, _)| !is_taken(*span) && below_plugin_root(span.slice(page.text)).is_none());
    paths.sort_by_key(|(span, _)| *span);
    document.links.extend(paths.iter().map(|&(target, _)| Link { target, kind: LinkKind::Source }));
    document.links.sort_by_key(|link| link.target);
    document.mentions.paths = paths;
}

/// A SKILL.md is read as a reference to its skill.
fn is_file(typed: &str) -> bool {
    let extension = path::file_name(typed).rsplit_once('.').map_or("", |(_, it)| it);
    (1..=5).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_lowercase())
        && !path::is_skill_file(typed)
}

/// The path that holds the offset, without the full stop after it.
fn word_around(text: &str, at: usize) -> &str {
    let in_path = |b: &u8| b.is_ascii_alphanumeric() || b"-_./~:".contains(b);
    let bytes = text.as_bytes();
    let start =
        at - bytes[..at].iter().rev().take(MAX_PATH_BYTES).take_while(|it| in_path(it)).count();
    let end = at + bytes[at..].iter().take(MAX_PATH_BYTES).take_while(|it| in_path(it)).count();
    text[start..end].trim_end_matches(['.', ':'])
}
