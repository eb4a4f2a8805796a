//! Relative links and images.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use specls_analysis::path;

use super::{pages, read};
use crate::support::repository;

/// The file and the anchor of each relative link.
fn links(page: &str, text: &str) -> Vec<(String, String)> {
    let targets = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let resolve = |target: &str| match target.split_once('#').unwrap_or((target, "")) {
        ("", anchor) => (page.to_owned(), anchor.to_owned()),
        (file, anchor) => (path::join(path::parent(page), file), anchor.to_owned()),
    };
    targets.filter(|it| !it.contains(':')).map(|it| resolve(&it)).collect()
}

/// As GitHub makes them from the headings.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(words.replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn no_link_is_dead() {
    let mut dead = Vec::new();
    for (page, text) in pages() {
        for (file, anchor) in links(&page, &text) {
            let is_sound = repository().join(&file).exists()
                && (anchor.is_empty() || anchors(&read(&file)).contains(&anchor));
            dead.extend((!is_sound).then(|| format!("{page} links to {file}#{anchor}")));
        }
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn the_readme_leads_to_every_page() {
    let linked = links("README.md", &read("README.md"));
    let mut others: Vec<_> = pages().into_iter().map(|(page, _)| page).collect();
    others.retain(|page| !linked.iter().any(|(file, _)| file == page));
    assert_eq!(others, ["README.md"]);
}
