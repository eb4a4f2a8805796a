//! Skill references in any Markdown: links, imports, paths, `plugin:name`, `/name`, `$name` and
//! "the `name` skill".

use specls_syntax::Span;

use super::{is_name, is_placeholder};
use crate::model::{Document, Origin, SkillRef};
use crate::path;
use crate::read::links::{below_plugin_root, is_local};
use crate::read::page::Page;

pub fn read(page: &Page<'_>, document: &mut Document) {
    let mut found = Vec::new();
    let targets = page.outline.links.iter().map(|link| link.target.slice(page.text));
    let files = targets.map(|target| target.split('#').next().unwrap_or(target));
    let links = files.filter(|file| path::is_skill_file(file) && is_local(file));
    found.extend(links.map(|file| SkillRef::at_path(page.span(file), Origin::Link)));
    let bytes = page.text.as_bytes();
    let marks = memchr::memchr3_iter(b'/', b'$', b':', bytes);
    for at in marks.filter(|at| bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)) {
        let block = page.block_at(at as u32).map(|at| &page.blocks[at]);
        let Some(block) = block.filter(|it| !it.is_code() && at + 1 < it.span.end as usize) else {
            continue;
        };
        found.extend(sigil(page, block.span.slice(page.text), at - block.span.start as usize));
    }
    found.extend(page.find("SKILL.md").filter_map(|at| bare_path(page, at)));
    found.extend(page.outline.code_spans.iter().filter_map(|&span| called_skill(page, span)));
    if found.is_empty() {
        return;
    }
    let mut taken: Vec<Span> = document.skill_refs.iter().flat_map(SkillRef::spans).collect();
    taken.sort();
    found.retain(|it| {
        let span = it.span();
        page.is_prose(span)
            && !span.within_any(&taken)
            && !page.in_example(span)
            && !is_placeholder(span.slice(page.text))
    });
    found.sort_by_key(|reference| reference.span().start);
    found.dedup_by(|later, earlier| later.span().start < earlier.span().end);
    document.skill_refs.extend(found);
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)
}

/// `/name`, `$name` or `plugin:name`, by the mark at `at`, which a small letter follows.
fn sigil(page: &Page<'_>, text: &str, at: usize) -> Option<SkillRef> {
    let bytes = text.as_bytes();

    let is_colon = bytes[at] == b':';
    let plugin = if is_colon {
        bytes[..at].iter().rev().take(80).take_while(|&&b| is_name_byte(b)).count()
    } else {
        0
    };
    let before = &text[..at - plugin];
    let before = if is_colon { before.strip_suffix('/').unwrap_or(before) } else { before };
    let opens_word =
        before.chars().next_back().is_none_or(|c| c.is_whitespace() || "`(\"'*[|".contains(c));
    if !opens_word || is_colon && plugin == 0 || before.ends_with("](") || is_route(before) {
        return None;
    }
    let length =
        bytes[at + 1..].iter().take(160).take_while(|&&b| is_name_byte(b) || b == b':').count();
    let name = text[if is_colon { at - plugin } else { at + 1 }..at + 1 + length]
        .trim_end_matches(['.', ':']);
    let after = &text[at + 1 + length..];
    let is_pattern = name.ends_with(['-', '_'])
        || bytes[at] == b'$' && name.contains(char::is_uppercase)
        || after.starts_with(['/', '{', '<', '[', '='])
        || after.starts_with(char::is_alphabetic) && !after.starts_with(crate::words::is_unspaced)
        || after.starts_with('*') && text[..at + 1 + length].ends_with([':', '.']);
    let origin = if name.contains(':') { Origin::Qualified } else { Origin::Prose };
    (!is_pattern && name.len() > 1).then(|| SkillRef::named(page.span(name), origin))
}

/// Whether what follows is the path of a request, as in `GET /loans`.
pub fn is_route(before: &str) -> bool {
    let before = before.trim_end_matches(['/', '`', '*', '|', ' ']);
    ["GET", "POST", "PUT", "PATCH", "DELETE"].iter().any(|verb| before.ends_with(verb))
}

/// The path that ends in the `SKILL.md` at `at`.
fn bare_path(page: &Page<'_>, at: usize) -> Option<SkillRef> {
    let before = &page.text[page.text.floor_char_boundary(at.saturating_sub(400))..at];
    let folder =
        before.rsplit(|c: char| c.is_whitespace() || "`\"'(|“：，（".contains(c)).next()?;
    let word = page.text[at - folder.len()..at + "SKILL.md".len()].trim_start_matches(['*', '[']);
    let file = word.strip_prefix('@').unwrap_or(word);
    let span = page.span(file);
    let is_import = file.len() < word.len() && !page.in_code_span(span);
    let origin =
        if is_import || below_plugin_root(file).is_some() { Origin::Link } else { Origin::Prose };
    let is_quoted_import = file.len() < word.len() && !is_import;
    (folder.ends_with(['/', '\\']) && is_local(file) && !is_quoted_import)
        .then(|| SkillRef::at_path(span, origin))
}

/// "the `name` skill", "skill `name`"
fn called_skill(page: &Page<'_>, code: Span) -> Option<SkillRef> {
    let (before, after) = (&page.text[..code.start as usize], &page.text[code.end as usize..]);
    let is_called = [" skill", " Skill", "-Skill", " 技能", "** skill"]
        .iter()
        .any(|word| after.starts_with(word))
        || ["skill ", "Skill ", "skill: ", "Skill: "].iter().any(|word| before.ends_with(word));
    let name = is_called.then(|| code.slice(page.text).trim_matches('`'))?;
    (is_name(name) && !name.contains(['/', '.']))
        .then(|| SkillRef::named(page.span(name), Origin::Prose))
}
