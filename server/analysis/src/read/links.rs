//! Links to other files: Markdown links, `[Source: path#anchor]`, related specs and files under
//! `$CLAUDE_PLUGIN_ROOT`. Links to a SKILL.md are read as skill references instead.

use super::define::leading_number;
use super::page::Page;
use crate::model::{Document, Link, LinkKind};
use crate::path;
use crate::words::Term;

pub fn read(page: &Page<'_>, document: &mut Document) {
    let mut found = Vec::new();
    let mut add = |target: &str, kind| {
        let file = target.split('#').next().unwrap_or(target);
        if is_local(target) && !path::is_skill_file(file) {
            found.push(Link { target: page.span(target), kind });
        }
    };
    for link in &page.outline.links {
        add(link.target.slice(page.text), LinkKind::Markdown);
    }
    for at in page.find("[Source:") {
        let inner =
            page.text[at + "[Source:".len()..].split([']', '\n', '\r']).next().unwrap_or("");
        for entry in inner.split([',', ';']).filter(|entry| page.is_prose(page.span(entry))) {
            let entry = entry.trim().trim_start_matches('`');
            let word = entry.split([' ', '`']).next().unwrap_or(entry);
            // An anchor of several words describes a place rather than naming one.
            let is_described = entry[word.len()..].trim_start().starts_with(char::is_alphanumeric)
                || word.split_once('#').is_some_and(|(_, it)| {
                    it.contains(['(', '（', '/', '#', '·'])
                        || it.contains("..")
                        || it.ends_with(".x")
                });
            let file = word.split('#').next().unwrap_or(word);
            if path::is_markdown(file) && !file.starts_with('[') && !is_range(path::stem(file)) {
                add(if is_described { file } else { word }, LinkKind::Source);
            }
        }
    }
    for target in plugin_root_paths(page) {
        add(target, LinkKind::PluginRoot);
    }
    for code in page.outline.code_spans.iter().map(|span| span.slice(page.text).trim_matches('`')) {
        let is_related =
            |at| page.parent(at).is_some_and(|heading| page.field(heading).is(Term::Related));
        if code.starts_with("../")
            && (code.ends_with('/') || path::is_markdown(code))
            && page.block_at(page.span(code).start).is_some_and(is_related)
        {
            add(code, LinkKind::Source);
        }
    }
    found.retain(|link| !page.in_example(link.target));
    found.sort_by_key(|link| link.target);
    found.dedup_by_key(|link| link.target.start);
    document.links = found;
}

/// `2.1-2.5.story` stands for several files.
fn is_range(name: &str) -> bool {
    let first = leading_number(name).filter(|it| it.contains('.'));
    let last = first.and_then(|first| name[first.len()..].strip_prefix(['-', '–']));
    last.is_some_and(|it| matches!(it.as_bytes(), [b'0'..=b'9', b'.', b'0'..=b'9', ..]))
}

/// Each `$CLAUDE_PLUGIN_ROOT/...` outside code blocks.
pub fn plugin_root_paths<'a>(page: &Page<'a>) -> impl Iterator<Item = &'a str> {
    page.find("CLAUDE_PLUGIN_ROOT").filter_map(|at| {
        let start = page.text[..at].strip_suffix("${").or(page.text[..at].strip_suffix('$'))?.len();
        let text = &page.text[start..];
        let end =
            text.find(|c: char| c.is_whitespace() || "`\"')|,;".contains(c)).unwrap_or(text.len());
        let target = text[..end].trim_end_matches(['.', ':']);
        Some(target).filter(|it| below_plugin_root(it).is_some() && page.is_prose(page.span(it)))
    })
}

/// The rest of a path that starts with `$CLAUDE_PLUGIN_ROOT`.
pub fn below_plugin_root(path: &str) -> Option<&str> {
    let rest =
        path.strip_prefix("$CLAUDE_PLUGIN_ROOT").or(path.strip_prefix("${CLAUDE_PLUGIN_ROOT}"));
    rest?.strip_prefix(['/', '\\'])
}

/// Whether `target` is meant to name one real file of this project.
pub fn is_local(target: &str) -> bool {
    let path = below_plugin_root(target).unwrap_or(target);
    let is_pattern = path.contains(['{', '}', '<', '>', '[', '*', '$', '…', '|'])
        || path.as_bytes().windows(3).any(|it| matches!(it, b"..." | b"XXX" | b"NNN" | b"xxx"))
        || path.contains("YYYY")
        || path.contains("path/to/")
        || path.trim_start_matches('~').contains('~');
    let has_scheme = path.split(['/', '#']).next().is_some_and(|first| first.contains(':'));
    !path.is_empty()
        && !is_pattern
        && !has_scheme
        && !path.starts_with("//")
        && !path.starts_with("www.")
}
