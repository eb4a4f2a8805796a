//! Evidence for entities, their fields, relationships and indexes.

use specls_syntax::markdown::fence_language;

use super::content::Content;
use crate::model::Id;
use crate::model::{Design, Entity};
use crate::read::field::undecorated;
use crate::words::{Term, fold};

pub fn read(content: Content<'_, '_>, at: usize, design: &mut Design) {
    let (page, text, line) = (content.page, content.page.text_of(at), content.line(at));
    for term in [Term::Relationships, Term::Indexes, Term::Database] {
        let is_label = page.blocks[at].is_code()
            || content.is_heading(at)
            || page.field(at).marked && page.words.mentions(term, page.field(at).label);
        if !design.is_sure_of(term) && content.speaks_of(at, term) {
            if is_label { design.note(term, line) } else { design.hint(term, line) }
        }
    }
    for term in [Term::Relationships, Term::Indexes] {
        if content.is_heading(at) && content.is_hollow(at, term) {
            design.note_hollow(term, line);
        }
    }
    if page.blocks[at].is_line() && at < 8 && page.words.mentions(Term::Waiver, text) {
        design.hint(Term::Waiver, line);
    }
    if page.blocks[at].is_code() {
        design.tables += match fence_language(text) {
            "prisma" => text.matches("model ").count(),
            _ => text.to_uppercase().matches("CREATE TABLE").count(),
        };
    }
    if content.is_listing(at) {
        design.note(Term::Entities, line);
    } else if content.is_structured(at) {
        design.hint(Term::Entities, line);
    }
    design
        .entities
        .extend((content.is_heading(at) && at > 0).then(|| entity(content, at)).flatten());
}

/// A heading with a `DATA` id, one that calls itself a table, or one in a section of entities.
fn entity(content: Content<'_, '_>, at: usize) -> Option<Entity> {
    let (page, words) = (content.page, content.page.words);
    let name = undecorated(page.text_of(at));
    let folded = fold(name);
    let is_topic =
        !words.mentioned(&[Term::Relationships, Term::Indexes, Term::Recap], name).is_empty()
            || page.field(at).terms.has_any(&[Term::Entities, Term::DataSection, Term::Detail]);
    let calls_itself = |word: &str| {
        let before = folded
            .strip_suffix(word)
            .filter(|it| it.ends_with(' ') || !word.is_ascii() && !it.is_empty());
        before.is_some() || folded.strip_prefix(word).is_some_and(|rest| rest.starts_with(':'))
    };
    let is_named = Id::at_start(name).is_some_and(|(id, _)| id.head() == "DATA")
        || words.phrases(Term::Entity).any(calls_itself);
    let lists_entities =
        |parent| words.phrases(Term::Entities).any(|it| fold(page.text_of(parent)).ends_with(it));
    if is_topic || !is_named && !page.parent(at).is_some_and(|it| it > 0 && lists_entities(it)) {
        return None;
    }
    // Under a general heading, prose may be about something other than an entity.
    let gives_fields = |at| content.is_structured(at) || !is_named && content.is_filled(at);
    let has_fields = page.body(at).any(gives_fields) || content.says_none(page.body(at)).is_some();
    Some(Entity { name: name.to_owned(), line: content.line(at), has_fields })
}
