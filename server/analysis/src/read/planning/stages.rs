//! A story's status, and the stage of work that its words name.

use specls_syntax::Span;

use crate::model::planning::{STAGES, Status};
use crate::model::{Document, Form, Kind, tag};
use crate::read::field::Field;
use crate::read::page::Page;
use crate::words::{Term, Terms, Vocabulary};

/// `✅ Complete (2027-01-08)`, `Ready for Review`, `InProgress`. `value` is a part of `text`. A
/// status that goes on, as `Complete - in review` does, may mean either stage.
pub fn read(words: &Vocabulary, text: &str, value: &str) -> Status {
    let parts =
        value.split(['(', '（', '[', ',', ';', '/', '|', '—', '–', '→', '>', '#', '\n', '\r']);
    let parts = parts.flat_map(|it| it.split(" - "));
    let parts = parts.map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    let mut parts = parts.filter(|it| !it.is_empty());
    let first = parts.next().unwrap_or(value);
    let (mut stages, mut named) = leading(words, first).unwrap_or((Terms::default(), first));
    let is_tagged =
        tag::tags(words, value).into_iter().find(|it| it.state == tag::State::Implemented);
    if let Some(tag) = is_tagged.filter(|it| it.marked || it.commit().is_some()) {
        let word = tag.text.split(['(', '[']).next().unwrap_or(tag.text).trim_end();
        (stages, named) = (Terms::default().with(Term::StageReview).with(Term::StageDone), word);
    } else if !stages.is_empty() {
        let later = parts.filter_map(|it| leading(words, it)).map(|(stages, _)| stages);
        stages = later.fold(stages, |all, next| only_stages(next).fold(all, Terms::with));
    }
    Status { span: Span::of(text, named), stages }
}

fn only_stages(terms: Terms) -> impl Iterator<Item = Term> {
    STAGES.into_iter().filter(move |&it| terms.has(it))
}

/// The longest run of words at the start that names a stage, if no other word qualifies it.
fn leading<'a>(words: &Vocabulary, text: &'a str) -> Option<(Terms, &'a str)> {
    let head = &text[..text.floor_char_boundary(48)];
    let ends = head.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at);
    let ends: Vec<usize> = ends.chain([head.len()]).collect();
    let (terms, end) = ends.into_iter().rev().find_map(|end| {
        let terms = words.meaning(&head[..end]);
        (terms.has_any(&STAGES) && !head[..end].ends_with('*')).then_some((terms, end))
    })?;
    let named = head[..end].trim_end_matches([' ', '-', '_']);
    // "Ready for QA" and "review passed" are other stages than their first words.
    let next = text[named.len()..].trim_start_matches([' ', '-', '_']);
    let goes_on = next.starts_with(char::is_alphabetic);
    let is_final = terms.has_any(&[Term::StageDone, Term::StageBlocked, Term::Retired]);
    let stages = only_stages(terms).fold(Terms::default(), Terms::with);
    (!goes_on || is_final).then_some((stages, named))
}

/// Those in the front matter, under the title and in a `Status` section. One in a review or a log
/// is that section's.
pub fn of_story(page: &Page<'_>, document: &Document) -> Vec<Status> {
    let in_front = page.front_matter_has("tat").then(|| page.front_matter_value(Term::Status));
    let mut values: Vec<&str> =
        in_front.flatten().map(|it| it.span.slice(page.text)).into_iter().collect();
    let title = page.headings().next().map(|(at, _)| at);
    let is_own = |at: &usize| page.parent(*at).is_none() || page.parent(*at) == title;
    for at in page.all().filter(is_own).filter(|&at| !page.blocks[at].is_code()) {
        let (block, field) = (&page.blocks[at], page.field(at));
        if !field.is(Term::Status) || page.is_header(at) {
            continue;
        }
        let below = page.body(at).next().filter(|_| block.heading_level().is_some());
        let below = below.filter(|&it| page.blocks[it].is_line() || page.blocks[it].is_item());
        values.extend(match below.filter(|_| field.value.is_empty()) {
            Some(it) => match Field::parse(page.text_of(it), false, page.words) {
                inner if inner.marked && inner.is(Term::Status) => Some(inner.value),
                _ => Some(page.text_of(it)),
            },
            None => Some(field.value).filter(|it| !it.is_empty()),
        });
    }
    let story =
        document.definitions.iter().find(|it| it.form == Form::Page && it.kind == Kind::Story);
    let known = story.and_then(|it| it.status).filter(|_| values.is_empty());
    values.extend(known.map(|it| it.slice(page.text)));
    values.into_iter().map(|it| read(page.words, page.text, it)).collect()
}
