//! `detected_domains` in a stage summary's front matter.

use specls_syntax::yaml::Node;

use crate::model::{Document, Domains, Fault, FaultKind, Word};
use crate::read::page::Page;

const KEY: &str = "detected_domains";

pub fn read(page: &Page<'_>, document: &mut Document) {
    if !page.front_matter_has(KEY)
        || page.outline.front_matter.is_some_and(|it| it.closing.is_none())
    {
        return;
    }
    let yaml = page.front_matter();
    if let Some(error) = &yaml.error {
        let message = format!("the front matter is not valid YAML: {}", error.message);
        document.faults.push(Fault::new(FaultKind::Config, error.span, message));
    }
    let Some(((key, value), nested_under)) = find(&yaml.root, None) else { return };
    let scalars =
        std::iter::once(value).chain(value.items()).filter(|node| node.as_str().is_some());
    let words = scalars.flat_map(|node| node.span.slice(page.text).split(',')).map(str::trim);
    let values = words
        .filter(|word| super::is_name(word))
        .map(|word| Word { text: word.to_owned(), span: page.span(word) });
    let end = value.items().last().map_or(value.span, |last| last.span);
    let entry =
        key.span.to(specls_syntax::line_around(page.text, end.end.max(key.span.end) as usize));
    let entry =
        if value.span.slice(page.text).starts_with('[') { entry.to(value.span) } else { entry };
    let nested_under = nested_under.map(str::to_owned);
    document.domains =
        Some(Domains { key: key.span, entry, values: values.collect(), nested_under });
}

/// The entry nearest to the top, and the key that holds it.
fn find<'a>(map: &'a Node, holder: Option<&'a str>) -> Option<(&'a (Node, Node), Option<&'a str>)> {
    let nested = || map.entries().iter().find_map(|(key, value)| find(value, key.as_str()));
    map.entry(KEY).map(|entry| (entry, holder)).or_else(nested)
}
