//! The things that the readers found in a document, each with what it was read as.

use std::collections::BTreeMap;

use specls_syntax::{Span, markdown};

use super::Item;
use crate::decide::{Reason, ids, sources};
use crate::finding::Place;
use crate::index::{Def, Index, LinkTarget, Lookup, Resolution};
use crate::model::{Cue, Definition, Document, Kind, Quality};
use crate::path;
use crate::read::ranges;

/// By where each starts.
pub type Items = BTreeMap<u32, Item>;

pub fn all(index: &Index, document: &Document, is_asked: impl Fn(Span) -> bool) -> Items {
    let file = |path: String, span: Option<Span>| Place {
        path: path.into(),
        span: span.unwrap_or_default(),
    };
    let definitions = document.definitions.iter().filter(|it| is_asked(it.span));
    let definitions = definitions.map(|it| definition(index, document, it));
    let tasks = document.planning().into_iter().flat_map(|it| &it.tasks);
    let tasks = tasks
        .map(|it| if it.name.is_empty() { it.title } else { it.name })
        .filter(|&it| is_asked(it));
    let skills = document.skill_refs.iter().filter(|it| is_asked(it.span())).map(|it| {
        let target = match index.look_up(document, it) {
            Lookup::Found { file: path, .. } => Some(file(path, None)),
            Lookup::Moved { skill, .. } => Some(file(skill.file.to_string(), None)),
            _ => None,
        };
        Item { target, ..Item::new(it.span(), "skill reference") }
    });
    let links = document.links.iter().filter(|it| is_asked(it.target)).map(|it| {
        let target = match index.follow(document, it) {
            LinkTarget::Found(path, heading) => Some(file(path, heading)),
            LinkTarget::NoHeading(path) => Some(file(path, None)),
            _ => None,
        };
        Item { target, ..Item::new(it.target, "link") }
    });
    let missing = ids::exemption(document).is_none().then(|| ids::of_missing_file(index, document));
    let citations = document.citations.iter().filter(|it| is_asked(it.span)).map(|it| {
        let (item, resolution) = (Item::new(it.span, "citation"), index.resolve(document, it));
        match (resolution, missing) {
            (Resolution::Found(def), _) => {
                let item = Item { target: Some(index.source(def).place()), ..item };
                item.because(ids::reason_for(document, it, resolution).sentence())
            }
            (_, Some(Some(first))) if first.span == it.span => item,
            (_, Some(Some(_))) => item.because(Reason::CountedWithFirst.sentence()),
            // The rule's own decision follows.
            (Resolution::Missing { .. }, Some(None)) if it.firm => item,
            _ if document.is_loose_end(it.span) => item,
            _ => item.because(ids::reason_for(document, it, resolution).sentence()),
        }
    });
    let foreign =
        document.cues.iter().filter(|(span, cues)| cues.has(Cue::Foreign) && is_asked(*span));
    let foreign = foreign.map(|&(span, _)| {
        Item::new(span, "citation").because(Reason::NamesOtherFeature.sentence())
    });
    let criteria = document.definitions.iter().flat_map(|it| &it.criteria.items);
    let criteria =
        criteria.filter(|it| it.counts && it.quality == Quality::Testable && is_asked(it.span));
    let mut items = Items::new();
    let tasks = tasks.map(|span| Item::new(span, "task"));
    let all = tasks.chain(definitions).chain(skills).chain(links).chain(citations).chain(foreign);
    for item in all.chain(criteria.map(|it| Item::new(it.span, "criterion"))) {
        items.entry(item.span.start).or_insert(item);
    }
    for end in ranges::too_long(document.content(), &document.citations) {
        let reason = "only the ends of its range count: a range may hold 1,000 ids, and a file's ranges 100,000";
        items.entry(end.start).and_modify(|it| it.add(reason.to_owned()));
    }
    items
}

fn definition(index: &Index, document: &Document, definition: &Definition) -> Item {
    let def = Def { document, definition };
    let source = match index.resolve_id(document, &definition.id, definition.reach) {
        Resolution::Found(found)
            if definition.duplicate_of.is_none() && found.document.path != document.path =>
        {
            index.source(found)
        }
        _ => index.source(def),
    };
    let reason = sources::reason_for(index, def, source);
    let read_as = match index.kind(def).unwrap_or(definition.kind) {
        _ if !definition.sure || !source.is(def) => "mention",
        Kind::Requirement => "requirement",
        Kind::Story => "story",
        Kind::Criterion => "criterion",
        Kind::Item => "definition",
    };
    let item = Item {
        target: (!source.is(def)).then(|| source.place()),
        ..Item::new(definition.span, read_as)
    };
    reason.into_iter().fold(item, |item, it| item.because(it.sentence()))
}

/// The item for a place that a rule speaks of.
pub fn at<'a>(items: &'a mut Items, span: Span, code: &str) -> &'a mut Item {
    let read_as = match code {
        "vague-criteria" => "wording",
        "placeholder" => "placeholder",
        "status-drift" | "stale-tag" => "status",
        _ => "text",
    };
    // A rule may speak of a link's anchor alone.
    let before = items.range(..span.start).next_back();
    let link = before.filter(|(_, it)| it.read_as == "link" && it.span.covers(span));
    items
        .entry(link.map_or(span.start, |(start, _)| *start))
        .or_insert_with(|| Item::new(span, read_as))
}

/// For an item of which no rule has anything to say.
pub fn default_reason(item: &Item) -> &'static str {
    match (item.read_as, &item.target) {
        (_, Some(_)) => "it is there",
        ("skill reference", None) => "it is built in or external, or may be no reference at all",
        ("link", None) => "it leads out of the project, or to a file that need not be in it",
        ("criterion", None) => "it has no word that is listed as unclear, and no placeholder",
        _ => "no rule finds fault with it",
    }
}

/// A line on which nothing was read.
pub fn plain_line(document: &Document, line: u32) -> Option<Item> {
    let text = specls_syntax::lines(document.content()).nth(line.checked_sub(1)? as usize)?;
    let span = document.span_of(text.trim());
    let outline =
        markdown::parse(if path::is_markdown(&document.path) { document.content() } else { "" });
    let overlaps = |it: Span| it.start <= span.end && span.start <= it.end;
    let (read_as, reason) = if outline.blocks.iter().any(|it| it.is_code() && overlaps(it.span)) {
        (
            "code",
            "it stands in a fence, an indented block or raw HTML, which are taken for examples",
        )
    } else if outline.comments.iter().any(|&it| overlaps(it)) {
        ("comment", "it stands in a comment, which is not read")
    } else {
        ("text", "it holds no id, criterion, skill or link that specls knows")
    };
    Some(Item::new(span, read_as).because(reason))
}
