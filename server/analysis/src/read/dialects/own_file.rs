//! A story or requirement in a file of its own, with its id in a field, the front matter or the
//! file's name. An id in the title is read as any heading's is.

use specls_syntax::Span;

use crate::model::{Basis, Demand, Document, Form, Id, Kind, Role};
use crate::path;
use crate::read::criteria::StandIns;
use crate::read::define::{Opening, dependencies, kind_of};
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::words::Term;

/// A file's own id stands among its first blocks.
const MAX_BLOCKS_BEFORE: usize = 12;

pub fn read(page: &Page<'_>, document: &mut Document) {
    let Some((at, _)) = page.headings().next() else { return };
    let title = page.text_of(at);
    let titled = Id::scan(title).next();
    let (id, typed, is_story) = if let Some(found) = declared(page) {
        found
    } else if let Some(id) =
        from_file_name(page).filter(|id| titled.as_ref().is_none_or(|(it, _)| it != id))
    {
        (id, title, false)
    } else if let Some((id, typed)) =
        titled.clone().filter(|(id, _)| from_file_name(page).as_ref() == Some(id))
    {
        (id, typed, false)
    } else {
        return;
    };
    let kind = if is_story { Kind::Story } else { kind_of(page, &id) };
    let (typed, rest) = match titled.filter(|(it, _)| *it == id) {
        Some((_, typed)) => (typed, &title[Span::of(title, typed).end as usize..]),
        None => (typed, title),
    };
    let body = at + 1..page.blocks.len();
    let mut definition = Opening { at, id, typed, rest }.with_body(
        page,
        (kind, Form::Page),
        body,
        StandIns::Sections,
    );
    definition.extent = Span::new(0, page.text.len());
    definition.in_recap = false;
    document.definitions.push(definition);
}

/// In a folder of stories, a file with an id is a story, whatever its title is about:
/// `story-7-code-review.md` is no review.
pub fn settle_stories(page: &Page<'_>, document: &mut Document) {
    let folder = path::file_name(path::parent(page.path)).to_lowercase();
    let own = document.definitions.iter_mut().find(|it| it.form == Form::Page && it.sure);
    let Some(own) = own.filter(|it| folder.ends_with("stories") && it.kind != Kind::Requirement)
    else {
        return;
    };
    if own.kind != Kind::Story {
        (own.kind, own.demand) = (Kind::Story, Demand::Always);
        own.dependencies = dependencies(page, page.all());
    }
    if document.role == Role::Companion && document.basis == Basis::Name {
        (document.role, document.basis) = (Role::Other, Basis::Content);
    }
}

/// The id in a `Story ID` or `ID` field, and whether the field calls it a story's.
fn declared<'a>(page: &Page<'a>) -> Option<(Id, &'a str, bool)> {
    let whole =
        |value: &'a str| Id::at_start(undecorated(value)).filter(|(_, it)| it.contains('-'));
    let is_declaration = |&at: &usize| {
        page.field(at).terms.has_any(&[Term::StoryId, Term::Id])
            && whole(page.field(at).value).is_some()
    };
    let mut declarations = page.with_ids().filter(is_declaration);
    let in_head = declarations.next().filter(|&at| at < MAX_BLOCKS_BEFORE);
    let is_the_files = |&at: &usize| {
        page.field(at).is(Term::StoryId)
            || page.parent(at).is_none_or(|it| {
                it == 0
                    || page.body(it).len() <= 12
                        && !page.body(it).any(|it| page.blocks[it].heading_level().is_some())
            })
    };
    // Past the title's section, it is another section's id.
    let title_end = page.headings().next().map_or(0, |(title, _)| page.body(title).end);
    let in_head = in_head.filter(|&at| at < title_end).filter(is_the_files);
    // A file with an id in each section has no id of its own.
    if let Some(at) = in_head.filter(|_| declarations.next().is_none()) {
        let (id, typed) = whole(page.field(at).value)?;
        return Some((id, typed, page.field(at).is(Term::StoryId)));
    }
    if !page.front_matter_has("id") {
        return None;
    }
    [Term::StoryId, Term::Id].into_iter().find_map(|term| {
        let (id, typed) = whole(page.front_matter_value(term)?.span.slice(page.text))?;
        Some((id, typed, term == Term::StoryId))
    })
}

/// `REQ-004-renew.md`, `us-12.md`, `adr/0007-use-sqlite.md`
fn from_file_name(page: &Page<'_>) -> Option<Id> {
    let stem = path::stem(page.path);
    let folder = path::file_name(path::parent(page.path)).to_lowercase();
    let number = &stem[..stem.bytes().take_while(u8::is_ascii_digit).count()];
    if (1..=4).contains(&number.len()) && matches!(&*folder, "adr" | "adrs" | "decisions") {
        return Some(Id::new("ADR", number));
    }
    let (head, rest) = stem.split_once('-')?;
    let is_known = matches!(&*head.to_uppercase(), "REQ" | "FR" | "NFR" | "US" | "ADR");
    let name = format!(
        "{}-{}",
        if is_known { head.to_uppercase() } else { head.to_owned() },
        rest.replace('_', "-")
    );
    let (id, typed) = Id::at_start(&name)?;
    // `NOTES-2027-01-08` is a date, and `01-02-PLAN` a step.
    (typed.contains('-') && !typed.contains("-20") || is_known).then_some(id)
}
