//! A SKILL.md's front matter, held against the Agent Skills format.

use specls_syntax::yaml::{Node, Value};
use specls_syntax::{Span, line_around, lines};

use crate::model::{Document, Fault, FaultKind, Role, SkillHeader};
use crate::path;
use crate::read::page::Page;

const MAX_NAME: usize = 64;
const MAX_DESCRIPTION: usize = 1_024;

pub fn read(page: &Page<'_>, document: &mut Document) {
    let root = &page.front_matter().root;
    if page.front_matter_has("name: {{") {
        document.role = Role::Template;
    }
    let description =
        root.get("description").and_then(Node::as_str).or_else(|| raw_description(page));
    let own = root.get("name").filter(|name| name.as_str().is_some()).map(|name| name.span);
    document.mentions.declared.skill = own.map(|it| it.slice(page.text).to_owned());
    document.skill = Some(SkillHeader {
        name: own,
        description: description.unwrap_or_default().trim().to_owned(),
    });
    let manual = root.get("disable-model-invocation").and_then(Node::as_str);
    document.mentions.declared.is_manual = manual.is_some_and(|it| it.eq_ignore_ascii_case("true"));
    match broken(page) {
        Some(fault) => document.faults.push(fault),
        None => document
            .faults
            .extend(name(page, root).into_iter().chain(self::description(page, root))),
    }
}

fn fault(span: Span, message: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Skill, span, message)
}

/// The rest of the `description:` line, for when YAML cannot read it.
fn raw_description<'a>(page: &Page<'a>) -> Option<&'a str> {
    let yaml = page.outline.front_matter?.yaml.slice(page.text);
    lines(yaml).find_map(|line| line.strip_prefix("description:")).map(str::trim)
}

fn quoting(page: &Page<'_>, value: &str) -> Option<(&'static str, Span, String)> {
    Some(("Quote the value", page.span(value), serde_json::to_string(value).ok()?))
}

fn broken(page: &Page<'_>) -> Option<Fault> {
    let found = page.outline.front_matter?;
    if found.closing.is_none() {
        return Some(fault(
            found.opening,
            "the front matter is not closed; end it with an unindented `---`",
        ));
    }
    let yaml = page.front_matter();
    let Some(error) = &yaml.error else {
        let is_text = matches!(yaml.root.value, Value::Scalar { .. } | Value::List(_));
        return is_text.then(|| fault(found.opening, "the front matter has no `key: value` lines"));
    };
    let entry =
        error.span.slice(page.text).split_once(": ").map(|(key, value)| (key, value.trim()));
    let Some((key, value)) =
        entry.filter(|(key, value)| !key.contains(' ') && !value.starts_with(['"', '\'']))
    else {
        return Some(fault(
            error.span,
            format!("the front matter is not valid YAML: {}", error.message),
        ));
    };
    let mut fault = match value.find(": ").or(value.strip_suffix(':').map(str::len)) {
        Some(at) => fault(
            page.span(&value[at..=at]),
            format!("an unquoted `: ` in `{key}` breaks the front matter; put the value in quotes"),
        ),
        None if value.starts_with(['[', '{', '*', '@', '`', '%', '&', '!']) => {
            let first = &value[..1];
            fault(
                page.span(value),
                format!(
                    "YAML cannot read `{key}`, which starts with `{first}`; put the value in quotes"
                ),
            )
        }
        None => {
            return Some(fault(
                error.span,
                format!("the front matter is not valid YAML: {}", error.message),
            ));
        }
    };
    let goes_on = lines(&page.text[error.span.end as usize..])
        .nth(1)
        .is_some_and(|next| next.starts_with([' ', '\t']));
    fault.fix = quoting(page, value).filter(|_| !goes_on);
    Some(fault)
}

/// Why `name` cannot be a skill's name.
pub fn name_fault(name: &str) -> Option<&'static str> {
    if name.is_empty() || name.chars().count() > MAX_NAME {
        Some("a name has 1 to 64 characters")
    } else if name.chars().any(|c| {
        c.is_uppercase()
            || !c.is_alphanumeric() && c != '-' && !('\u{300}'..='\u{36f}').contains(&c)
    }) {
        Some("a name has only lower-case letters, digits and hyphens")
    } else if name.split('-').any(str::is_empty) {
        Some("a name has only single hyphens, and none at either end")
    } else {
        None
    }
}

fn name(page: &Page<'_>, root: &Node) -> Option<Fault> {
    let (key, value) = root.entry("name")?;
    let Some(name) = value.as_str() else {
        return Some(fault(key.span, "`name` must be the skill's name, as text"));
    };
    let folder = path::file_name(path::parent(page.path));
    // macOS may store a folder's accents as separate characters.
    let is_decomposed = folder.contains(|c| ('\u{300}'..='\u{36f}').contains(&c));
    let message = match name_fault(name) {
        Some(reason) => format!("`{name}` is not a valid skill name: {reason}"),
        None if name == folder || folder.is_empty() || is_decomposed => return None,
        None => {
            format!("the skill is named `{name}`, but its folder is `{folder}`; make the two equal")
        }
    };
    let fix = name_fault(folder)
        .is_none()
        .then(|| ("Use the folder's name", value.span, folder.to_owned()));
    Some(Fault { fix, ..fault(value.span, message) })
}

fn description(page: &Page<'_>, root: &Node) -> Option<Fault> {
    let (key, value) = root.entry("description")?;
    let length = value.as_str().map_or(0, |text| text.trim().chars().count());
    if length == 0 {
        return Some(fault(
            key.span,
            "`description` has no text; say what the skill does and when to use it",
        ));
    }
    if length > MAX_DESCRIPTION {
        return Some(fault(
            key.span,
            format!("the description has {length} characters; shorten it to 1,024"),
        ));
    }
    let line = line_around(page.text, value.span.end as usize);
    let cut = Span { start: value.span.end, ..line }
        .slice(page.text)
        .strip_prefix(' ')
        .filter(|rest| rest.starts_with('#'))?;
    // `text  # note` is a comment on purpose; `issue #12` is not.
    let is_plain = matches!(value.value, Value::Scalar { plain: true, .. });
    let whole = value.span.to(line).slice(page.text).trim_end();
    (is_plain && !cut.contains("specls-ignore")).then(|| Fault {
        fix: quoting(page, whole).filter(|_| line.covers(value.span)),
        ..fault(
            page.span(&cut[..1]),
            "` #` starts a comment and cuts the description short; put it in quotes",
        )
    })
}
