//! The places in one file that open with the same id: which is the definition, and how each of the
//! others comes to repeat it.

use rustc_hash::FxHashMap;

use super::page::Page;
use crate::model::{CriteriaState, Cue, Definition, Form, Id, Kind};
use crate::words::{Term, similar_titles};

/// Keeps the best place for each id, and those that are typed just like it; any other is a citation.
/// Returns the numbers that criteria get when their lists restart and the author counts on.
pub fn settle(page: &Page<'_>, definitions: &mut Vec<Definition>) -> Vec<Id> {
    let weight = |it: &Definition| {
        (it.sure, !it.in_recap, it.form >= Form::Page, it.criteria.exist(), it.form)
    };
    let mut best: FxHashMap<Id, usize> = FxHashMap::default();
    for (at, definition) in definitions.iter().enumerate() {
        let known = best.entry(definition.id.clone()).or_insert(at);
        let first = &definitions[*known];
        if !is_typed_alike(first, definition) && weight(definition) > weight(first) {
            *known = at;
        }
    }
    if best.len() == definitions.len() {
        return Vec::new();
    }
    let runs = runs(definitions, &best);
    let mut last_in_run: FxHashMap<(u32, Id), usize> = FxHashMap::default();
    let mut keep = vec![true; definitions.len()];
    for at in 0..definitions.len() {
        let (it, winner) = (&definitions[at], best[&definitions[at].id]);
        let first = &definitions[winner];
        let in_run = last_in_run.insert((it.run, it.id.clone()), at).map(|at| &definitions[at]);
        if at == winner || it.duplicate_of.is_some() {
            continue;
        }
        let run_of = |it: &Definition| &runs[&(it.run, it.id.family().to_owned())];
        // The only repeat between two lists of new ids is a slip, however each is typed.
        let is_slip = || {
            [first, it].iter().all(|it| it.sure && !it.in_recap && run_of(it).all >= 3)
                && (run_of(it).repeated, run_of(first).echoed) == (1, 1)
                && !similar_titles(first.title.slice(page.text), it.title.slice(page.text))
        };
        if !is_typed_alike(first, it) && !is_slip() || at < winner {
            keep[at] = false;
            if it.criteria.state > first.criteria.state.max(CriteriaState::Checklist) {
                definitions[winner].criteria = it.criteria.clone();
            }
            continue;
        }
        let in_run = in_run.filter(|earlier| is_typed_alike(earlier, it));
        let (earlier, title) = (in_run.unwrap_or(first), it.title.slice(page.text));
        let is_same = similar_titles(earlier.title.slice(page.text), title);
        let run = run_of(it);
        let restarts =
            in_run.is_none() && (run.restarts(it) || it.in_recap || it.kind == Kind::Criterion);
        let continues = it.live != earlier.live || is_marked_as_continued(page, it);
        let is_overview = || !earlier.criteria.exist() && run_of(earlier).is_overview();
        let is_echo = in_run.is_none() && it.form != Form::Heading && (is_same || is_overview());
        if it.sure && is_formal(page, it) && !restarts && !continues && !is_echo {
            let is_apart = in_run.is_none();
            definitions[at].duplicate_of = Some(earlier.span);
            definitions[at].cues.set(Cue::InOtherSection, is_apart);
        } else {
            keep[at] = !is_same || !it.id.is_typed() || it.criteria.state > first.criteria.state;
            definitions[at].cues.set(if continues { Cue::Continues } else { Cue::Restarts }, true);
        }
    }
    let mut keep = keep.into_iter();
    definitions.retain(|_| keep.next().unwrap_or(true));
    counted_on(definitions)
}

/// In a sentence, "updated" says what is to happen, unless it is a remark in brackets or set apart.
fn is_marked_as_continued(page: &Page<'_>, it: &Definition) -> bool {
    const MAX_REMARK_BYTES: usize = 24;
    let title = it.title.slice(page.text);
    let says = |text: &str| page.words.mentions(Term::Continued, text);
    let bracketed =
        title.split(['(', '（', '[']).skip(1).filter_map(|it| it.split([')', '）', ']']).next());
    let apart = title.split([':', '：', '—', '–']).filter(|it| it.len() <= MAX_REMARK_BYTES);
    if it.form >= Form::Heading { says(title) } else { bracketed.chain(apart).any(says) }
}

fn is_typed_alike(a: &Definition, b: &Definition) -> bool {
    (a.form, a.style, a.sure, a.in_recap) == (b.form, b.style, b.sure, b.in_recap)
}

/// `P1` and `Q3` label priorities and questions, again and again.
fn is_formal(page: &Page<'_>, it: &Definition) -> bool {
    matches!(it.kind, Kind::Requirement | Kind::Story)
        || !it.id.is_typed()
        || it.span.slice(page.text).contains('-') && it.id.head().len() > 1
}

/// The ids of one family in one section, list or table.
#[derive(Default)]
struct Run {
    all: usize,
    /// Those that another run had first.
    repeated: usize,
    /// Those that it had first, and another run has too.
    echoed: usize,
    opens_with_one: bool,
}

impl Run {
    /// Whether it only lists what later sections spell out.
    fn is_overview(&self) -> bool {
        self.all >= 3 && self.echoed * 4 >= self.all * 3
    }

    /// Whether it has a numbering of its own, or is a second list about the same ids. Repeats in
    /// the midst of a numbering, as two merged branches leave them, are neither.
    fn restarts(&self, it: &Definition) -> bool {
        let is_stated = it.form == Form::Heading || it.cues.has(Cue::Shall) || it.criteria.exist();
        let is_second_list = !is_stated && self.repeated >= 3 && self.repeated * 3 >= self.all;
        let is_lone_note = self.all == 1 && it.kind != Kind::Requirement;
        it.id.family() != "Name"
            && (is_second_list || self.opens_with_one && (self.repeated >= 2 || is_lone_note))
    }
}

fn runs(definitions: &[Definition], best: &FxHashMap<Id, usize>) -> FxHashMap<(u32, String), Run> {
    let mut runs: FxHashMap<(u32, String), Run> = FxHashMap::default();
    for it in definitions {
        let run = runs.entry((it.run, it.id.family().to_owned())).or_default();
        run.opens_with_one |= run.all == 0 && it.id.number().rsplit('.').next() == Some("1");
        run.all += 1;
        let first = definitions[best[&it.id]].run;
        if first != it.run {
            run.repeated += 1;
            runs.entry((first, it.id.family().to_owned())).or_default().echoed += 1;
        }
    }
    runs
}

fn counted_on(definitions: &[Definition]) -> Vec<Id> {
    let mut lists: FxHashMap<(&str, &str), (usize, bool)> = FxHashMap::default();
    for it in definitions.iter().filter(|it| it.kind == Kind::Criterion && !it.id.is_typed()) {
        let stem = it.id.number().trim_end_matches(|c: char| c != '.');
        let (count, restarts) = lists.entry((it.id.family(), stem)).or_default();
        *count += 1;
        *restarts |= it.cues.has(Cue::Restarts);
    }
    let restarted = lists.into_iter().filter(|(_, (_, restarts))| *restarts);
    let numbers = restarted.flat_map(|((family, stem), (count, _))| {
        (1..=count).map(move |nth| Id::new(family, &format!("{stem}{nth}")))
    });
    numbers.collect()
}
