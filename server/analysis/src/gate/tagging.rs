//! The edits that advance a status tag. The last tag is the state, and the author's words stay.

use specls_syntax::line_end_of;

use super::{SpecSet, live_requirements};
use crate::config::Config;
use crate::finding::Edit;
use crate::index::{Def, Index};
use crate::model::tag::{EMOJI, EMOJI_IN_ASCII, State, Tag, tags};
use crate::model::{Document, Id, Kind, TagSlot};
use crate::words::{Language, Term};

/// A tag to write, with its date or commit.
#[derive(Clone, Copy)]
pub enum NewTag<'a> {
    SpecComplete { date: &'a str },
    Implemented { commit: &'a str },
    Fixed,
}

impl NewTag<'_> {
    pub fn text(self) -> String {
        match self {
            NewTag::SpecComplete { date } => format!("✅ SPEC Complete ({date})"),
            NewTag::Implemented { commit } => format!("✅ Implemented (commit: {commit})"),
            NewTag::Fixed => "✅ Fixed".to_owned(),
        }
    }

    /// Whether there is nothing to add after `last`.
    fn is_held_by(self, last: &Tag<'_>) -> bool {
        match self {
            // The gate never takes back what is implemented.
            NewTag::SpecComplete { .. } => true,
            NewTag::Implemented { commit } => {
                let is_same = |known: &str| {
                    !known.is_empty() && (known.starts_with(commit) || commit.starts_with(known))
                };
                last.state == State::Implemented && last.commit().is_some_and(is_same)
            }
            NewTag::Fixed => last.state == State::Fixed,
        }
    }
}

/// A definition's tags, in order.
pub fn tags_of<'a>(index: &Index, def: Def<'a>) -> Vec<Tag<'a>> {
    def.definition
        .status
        .map(|status| tags(&index.config().words, def.slice(status)))
        .unwrap_or_default()
}

/// The edit that adds `tag`, unless it is the state already.
pub fn edit(index: &Index, def: Def<'_>, tag: NewTag<'_>) -> Option<Edit> {
    if tags_of(index, def).last().is_some_and(|last| tag.is_held_by(last)) {
        return None;
    }
    let text = def.document.content();
    Some(match def.definition.tag_slot {
        TagSlot::After(at) => {
            let (before, after) = text.split_at(at as usize);
            let (lead, trail) =
                (!before.ends_with(' '), after.starts_with('|') && before.ends_with(' '));
            Edit::insert(
                at,
                format!(
                    "{}{}{}",
                    if lead { " " } else { "" },
                    tag.text(),
                    if trail { " " } else { "" }
                ),
            )
        }
        TagSlot::Below(at) => {
            let end = line_end_of(text);
            // Text right below would run on from the status line.
            let next = specls_syntax::lines(&text[at as usize..]).nth(1).unwrap_or("").trim();
            let gap = if next.is_empty() || next.starts_with("**") { "" } else { end };
            Edit::insert(
                at,
                format!("{end}**{}**: {}{gap}", status_label(def.document), tag.text()),
            )
        }
    })
}

/// The same edits for a file whose encoding lacks the emoji. Under a label the words will do; after
/// the author's text they could be read as more of it.
pub fn without_emoji(config: &Config, document: &Document, edits: Vec<Edit>) -> Vec<Edit> {
    let spelled = |mark: &str| -> Vec<Edit> {
        let respell = |it: &Edit| Edit { text: it.text.replace(&format!("{EMOJI} "), mark), ..*it };
        edits.iter().map(respell).collect()
    };
    let statuses = |edits: Vec<Edit>| -> Vec<(Vec<State>, String)> {
        let text = Edit::apply(document.content(), edits);
        let after = Document::read(document.path.clone(), text.into(), config);
        let read = |status: &str| {
            let states = tags(&config.words, status).iter().map(|it| it.state).collect();
            (states, status.replace(&format!("{EMOJI} "), ""))
        };
        after
            .definitions
            .iter()
            .map(|it| read(it.status.map_or("", |it| after.slice(it))))
            .collect()
    };
    let is_read_alike = statuses(spelled("")) == statuses(edits.clone());
    if is_read_alike { spelled("") } else { spelled(&format!("{EMOJI_IN_ASCII} ")) }
}

fn status_label(document: &Document) -> &'static str {
    Language::of(document.content()).word(Term::Status).unwrap_or("Status")
}

/// The edits that tag each live requirement of a set as complete. In a set of stories alone, the
/// stories are the requirements.
pub fn complete<'a>(index: &'a Index, set: &SpecSet<'a>, date: &str) -> Vec<(Def<'a>, Edit)> {
    let mut live = live_requirements(index, set);
    if live.iter().any(|it| it.kind == Kind::Requirement) {
        live.retain(|it| it.kind == Kind::Requirement);
    }
    live.iter()
        .filter_map(|it| Some((it.def, edit(index, it.def, NewTag::SpecComplete { date })?)))
        .collect()
}

/// The requirements and stories that a user may mean by `name`: an id, or a name as it is defined.
pub fn named<'a>(index: &'a Index, name: &str) -> Vec<Def<'a>> {
    let id = Id::parse(name).or_else(|| Id::parse(&name.to_uppercase()));
    let is_meant = |def: &Def<'_>| {
        Some(&def.definition.id) == id.as_ref() || def.name().eq_ignore_ascii_case(name.trim())
    };
    index.all_requirements().map(|it| it.def).filter(is_meant).collect()
}
