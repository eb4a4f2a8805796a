//! The ids that a file cites, and those that its criteria stand for.

use specls_syntax::{Span, table};

use super::page::Page;
use super::ranges::{self, short_ends};
use super::{criteria, cues};
use crate::model::{Citation, CriteriaState, Cue, Cues, Document, Id, Kind, Reach};
use crate::words::Term;

pub fn read(page: &Page<'_>, document: &mut Document) {
    // In front matter, only a plain list of ids is a claim; the rest is notes and history.
    let first_block = page.blocks.first().map_or(u32::MAX, |block| block.span.start);
    let yaml = page.outline.front_matter.map(|it| it.yaml).filter(|it| it.end <= first_block);
    for line in yaml.into_iter().flat_map(|yaml| specls_syntax::lines(yaml.slice(page.text))) {
        let value = line.split_once(": ").map_or(line, |(_, value)| value);
        scan(page, line, || value.contains(char::is_lowercase), document);
    }
    for at in page.with_ids() {
        scan(page, page.text_of(at), || page.is_under(at, Term::History), document);
    }
    // A dialect's own reading of a place comes first, and stays.
    document.citations.sort_by_key(|citation| citation.span.start);
    document.citations.dedup_by(|later, earlier| later.span.start < earlier.span.end);

    if !document.citations.is_empty() {
        read_covers(page, document);
        read_gaps(page, document);
    }
}

fn scan(page: &Page<'_>, text: &str, is_history: impl Fn() -> bool, document: &mut Document) {
    for (id, typed) in Id::scan(text) {
        let (plain, (id, typed)) = (typed.len(), id.with_suffix(text, typed));
        let (span, within) = (page.span(typed), Span::of(text, typed).range());
        if span.within_any(&page.outline.comments) {
            continue;
        }
        let before =
            &text[text.floor_char_boundary(within.start.saturating_sub(200))..within.start];
        let after = &text[within.end..];
        let mut cues = Cues::default();
        cues.set(Cue::Foreign, is_foreign(page, before));
        cues.set(
            Cue::InName,
            is_in_name(before, after) || typed.contains(' ') || typed.len() > plain,
        );
        cues.set(Cue::Sample, page.in_example(span) || is_in_sample(page, span));
        cues.set(Cue::History, is_history());
        let firm = cues.is_empty();
        document.cues.extend((!firm).then_some((span, cues)));
        // Another feature's id must neither lead to this feature's, nor be renamed with it.
        if !cues.has(Cue::Foreign) {
            let ends =
                short_ends(typed, after).map(|end| (Id::new(id.family(), end), page.span(end)));
            let cite = |(id, span)| Citation { id, span, reach: Reach::Project, firm };
            document.citations.extend(ends.map(cite));
            document.citations.push(cite((id, span)));
        }
    }
}

/// What the file says of the ids that its own numbering lacks.
fn read_gaps(page: &Page<'_>, document: &mut Document) {
    let (mut absent, mut implied) = (Vec::new(), std::mem::take(&mut document.implied));
    let mut start: Option<&Citation> = None;
    for it in document.citations.iter().filter(|it| document.family(it.id.family()).is_some()) {
        let is_defined = document.definitions_of(&it.id).next().is_some();
        if !is_defined && it.id.is_typed() && cues::is_aside(page.words, page.text, it.span) {
            absent.push((it.id.clone(), it.span));
        }
        // A row may stand for several: `| FR-1..5 | Addresses |`, `| FR-1 / AC-1 | Search |`.
        let row = page.block_at(it.span.start).filter(|&at| page.blocks[at].is_row());
        let cell = row.and_then(|at| table::cells(page.text_of(at)).next()).map(|it| page.span(it));
        let is_joint = |cell: &Span| {
            cell.covers(it.span)
                && cell.slice(page.text).trim_matches(['*', '`']).len() > it.span.len()
        };
        if let Some(cell) =
            cell.filter(is_joint).filter(|_| !page.is_under(row.unwrap_or(0), Term::Recap))
        {
            let from = start.replace(it).filter(|from| cell.covers(from.span));
            implied
                .extend(between(page, from, it, implied.len()).into_iter().chain([it.id.clone()]));
        }
    }
    absent.sort();
    implied.sort();
    (document.absent, document.implied) = (absent, implied);
}

fn between(page: &Page<'_>, from: Option<&Citation>, to: &Citation, known: usize) -> Vec<Id> {
    let inside =
        |it: &Citation| ranges::inside(page.text, (&it.id, it.span), (&to.id, to.span), known);
    from.map(inside).unwrap_or_default()
}

/// In inline code that shows how something is written, as in `**REQ-1**` or `[FR-1] Title`.
fn is_in_sample(page: &Page<'_>, span: Span) -> bool {
    let spans = &page.outline.code_spans;
    let holder = spans[..spans.partition_point(|it| it.start <= span.start)]
        .last()
        .filter(|it| it.covers(span));
    holder.is_some_and(|code| {
        code.len() > 400 || code.slice(page.text).contains(['*', '#', '[', '(', ':', '='])
    })
}

/// Whether the id is said to be another feature's: `003/FR-2`, `spec 003's FR-2`, `003-return FR-2`,
/// `v1:FR-2`.
fn is_foreign(page: &Page<'_>, before: &str) -> bool {
    if before.strip_suffix(':').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit())) {
        return true;
    }
    let before = before.trim_end_matches([' ', '/', '*', '`', '(', ':', '#']);
    let before = before.strip_suffix("'s").or(before.strip_suffix("’s")).unwrap_or(before);
    let word = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or("");
    let number = word.split('-').next().unwrap_or("");
    let follows_id =
        before[..before.len() - word.len()].ends_with(['/', '.', '–', '…', '~']) && word == number;
    cues::is_other_feature(page.path, number) && !follows_id
}

/// In a path, a link's anchor or a longer name.
fn is_in_name(before: &str, after: &str) -> bool {
    let word = before.rsplit(|c: char| c.is_whitespace() || "(`[".contains(c)).next().unwrap_or("");
    let in_path =
        word.ends_with(['/', '#', '=']) && word.contains(|c: char| c.is_ascii_lowercase());
    let goes_on = after
        .strip_prefix(['-', '.'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '*'));
    let is_range = after.strip_prefix('-').and_then(Id::at_start).is_some();
    in_path || goes_on && !is_range && !after.starts_with(".**") || after.starts_with('+')
}

/// Criteria stand for the ids that they cite: in an `AC` item, a story, a roadmap phase or a
/// criteria section that is no requirement's own.
fn read_covers(page: &Page<'_>, document: &mut Document) {
    let mut regions: Vec<Span> = Vec::new();
    let mut owned: Vec<Span> = Vec::new();
    for it in &document.definitions {
        let is_carrier = it.kind == Kind::Story || !it.id.is_typed() && it.kind == Kind::Item;
        if it.kind == Kind::Criterion || is_carrier && it.criteria.state >= CriteriaState::Served {
            regions.push(it.extent);
        } else if it.criteria.state == CriteriaState::Labelled {
            owned.push(it.extent);
        }
    }
    let labels =
        page.all().filter(|&at| page.field(at).is(Term::Criteria) && !page.blocks[at].is_row());
    regions.extend(
        labels
            .map(|at| page.extent(at, &(at + 1..criteria::body_end(page, at, page.blocks.len())))),
    );
    owned.dedup_by(|inner, outer| outer.covers(*inner));
    regions.retain(|region| !region.within_any(&owned));
    regions.sort_by_key(|region| (region.start, std::cmp::Reverse(region.end)));
    regions.dedup_by(|inner, outer| outer.covers(*inner));

    let mut previous: Option<&Citation> = None;
    for citation in document.citations.iter().filter(|it| it.span.within_any(&regions)) {
        if document.definitions_of(&citation.id).any(|it| it.span == citation.span && it.sure) {
            continue;
        }
        let inside = between(page, previous, citation, document.covers.len());
        document.covers.extend(inside.into_iter().map(|id| (id, citation.span)));
        document.covers.push((citation.id.clone(), citation.span));
        previous = Some(citation);
    }
    document.covers.sort();
    document.covers.dedup_by(|later, earlier| later.0 == earlier.0);
}

/// The numbers in a list such as `1, 3-5` or `4.1, 5.1–5.3`, up to the first word.
pub fn number_list(text: &str) -> impl Iterator<Item = &str> {
    numbers_after("", text)
}

/// The same, where each may be typed with `prefix`.
pub fn numbers_after<'a>(prefix: &'static str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_gap = |c: char| c.is_whitespace() || ",，、;#-–~&".contains(c);
        let start = rest.trim_start_matches(is_gap);
        let start = start.strip_prefix("and ").unwrap_or(start);
        let number = super::define::leading_number(start.strip_prefix(prefix).unwrap_or(start))?;
        let typed;
        (typed, rest) = start.split_at(Span::of(start, number).end as usize);
        Some(typed)
    })
}
