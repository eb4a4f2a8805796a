//! Evidence for modules, tech stack and data flow.

use specls_syntax::markdown::fence_language;
use specls_syntax::table;

use super::content::{Content, is_directory_tree};
use crate::model::Design;
use crate::words::{Term, find_word, fold};

/// Each topic: the phrases that name it beyond doubt, and those that do so only in a design.
const TOPICS: [(Term, Term); 3] = [
    (Term::Modules, Term::ModulesHint),
    (Term::Stack, Term::StackHint),
    (Term::Flow, Term::FlowHint),
];
/// How many technologies a passage must name to be a stack without saying so.
const STACK_NAMES: usize = 2;

/// A heading or label that names a topic, in any document.
pub fn named(content: Content<'_, '_>, at: usize, design: &mut Design) {
    let (page, words) = (content.page, content.page.words);
    let text =
        content.is_heading(at).then(|| page.text_of(at)).or_else(|| content.filled_label(at));
    let Some(label) = text.and_then(bare) else { return };
    for (term, _) in TOPICS {
        let is_phrase =
            |it: &str| (it.contains(' ') || !it.is_ascii()) && find_word(&label, it).is_some();
        let in_heading = || words.occurring(&[term], &label).any(|(_, it)| is_phrase(it));
        if !(words.meaning(&label).has(term) || content.is_heading(at) && in_heading()) {
            continue;
        }
        if !content.is_heading(at) || content.fills(at, term) {
            design.note(term, content.line(at));
        } else {
            design.note_hollow(term, content.line(at));
        }
    }
}

/// Without a heading's id and its note in brackets.
fn bare(label: &str) -> Option<String> {
    let text = crate::read::field::undecorated(label);
    let text = crate::model::Id::at_start(text).map_or(text, |(_, id)| &text[id.len()..]);
    Some(fold(text.split(['(', '（']).next()?.trim_matches(|c: char| !c.is_alphanumeric())))
}

/// What a design shows without naming it: a looser heading, a field, a table or a diagram.
pub fn shown(content: Content<'_, '_>, at: usize, design: &mut Design) {
    let (page, words) = (content.page, content.page.words);
    let mut found = Vec::new();
    if let Some(label) =
        content.filled_label(at).and_then(bare).filter(|_| at > 0 || !content.is_heading(at))
    {
        let ends_so = |term| {
            words.phrases(term).any(|it| {
                label
                    .strip_suffix(it)
                    .is_some_and(|rest| rest.is_empty() || rest.ends_with(' ') || !it.is_ascii())
            })
        };
        let is_meant = |&(term, hint): &(Term, Term)| match content.is_heading(at) {
            true => (words.mentions(term, &label) || ends_so(hint)) && content.fills(at, term),
            false => hint != Term::ModulesHint && words.meaning(&label).has(hint),
        };
        found.extend(TOPICS.into_iter().filter(is_meant).map(|(term, _)| term));
        // An architecture may settle the errors of all interfaces.
        let is_errors = content.is_heading(at) && words.mentions(Term::Errors, &label);
        found.extend(
            (is_errors && page.body(at).any(|at| content.is_listing(at))).then_some(Term::Errors),
        );
    }
    if page.is_header(at) && content.is_listing(at) {
        let cells: Vec<_> =
            table::cells(page.text_of(at)).take(2).map(|cell| words.terms(cell)).collect();
        let is_stack = cells.iter().any(|it| it.has_any(&[Term::Stack, Term::StackHint]));
        let is_modules =
            cells.first().is_some_and(|it| it.has_any(&[Term::Modules, Term::ModulesHint]));
        found.extend(is_stack.then_some(Term::Stack).or(is_modules.then_some(Term::Modules)));
    }
    let is_in_stack = || {
        page.above(at).any(|it| {
            words.mentions(Term::Stack, page.text_of(it)) || page.field(it).is(Term::StackHint)
        })
    };
    if design.line_of(Term::Database).is_none()
        && words.mentions(Term::Database, page.text_of(at))
        && (is_in_stack() || page.field(at).terms.has_any(&[Term::DataSection, Term::StackHint]))
    {
        found.push(Term::Database);
    }
    if page.blocks[at].is_code() && content.is_filled(at) {
        found.extend(diagram(page.text_of(at)));
    }
    if content.is_heading(at)
        && page.field(at).is(Term::StackHint)
        && !content.fills(at, Term::Stack)
    {
        design.note_hollow(Term::Stack, content.line(at));
    }
    if design.line_of(Term::Stack).is_none() && content.is_heading(at) && names_a_stack(content, at)
    {
        found.push(Term::Stack);
    }
    found.into_iter().for_each(|term| design.hint(term, content.line(at)));
}

fn diagram(code: &str) -> impl Iterator<Item = Term> {
    let is_drawing = matches!(fence_language(code), "mermaid" | "" | "text" | "txt" | "plantuml");
    let arrows = ["→", "->", "↓", "▼", "►", "─>"]
        .iter()
        .map(|arrow| code.matches(arrow).count())
        .sum::<usize>();
    let is_tree = code.matches("├── ").count() >= 2 || is_directory_tree(code);
    let is_flow = code.contains("sequenceDiagram")
        || arrows >= 2 && !is_tree && !code.contains("classDiagram");
    let has_folders = || code.split_whitespace().filter(|it| it.ends_with('/')).count() >= 3;
    let is_modules = is_tree || has_folders() || code.contains("subgraph") || code.contains("C4Co");
    [(is_flow, Term::Flow), (is_modules, Term::Modules)]
        .into_iter()
        .filter(move |&(is, _)| is && is_drawing)
        .map(|(_, term)| term)
}

/// Whether the text under a heading, up to the next one, names several technologies.
fn names_a_stack(content: Content<'_, '_>, heading: usize) -> bool {
    let page = content.page;
    let own = page.body(heading).take_while(|&at| !content.is_heading(at)).count();
    let passage = fold(page.extent(heading, &(heading + 1..heading + 1 + own)).slice(page.text));
    let named = page.words.occurring(&[Term::Technology], &passage);
    named.filter(|(_, name)| find_word(&passage, name).is_some()).count() >= STACK_NAMES
}
