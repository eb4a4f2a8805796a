//! Tasks: `- [x] T004 [US1] Title`, `- [ ]* 2.1 Title`, `- [ ] Task 3: Title`, `### T004: Title`.

use rustc_hash::{FxHashMap, FxHashSet};
use specls_syntax::Span;
use specls_syntax::markdown::BlockKind;

use super::{Source, stages};
use crate::model::planning::{TASK, TaskItem, TaskState};
use crate::model::{Id, Kind};
use crate::read::define::{kind_of, leading_number};
use crate::read::page::Page;
use crate::words::{Term, fold};

/// A line that may be a task.
pub struct Line<'a> {
    pub at: usize,
    /// None without a box or a tick.
    pub state: Option<TaskState>,
    pub mark: Option<Span>,
    /// Kiro's sign for an optional task.
    is_starred: bool,
    pub text: &'a str,
}

/// The ids that open a line, and the text after them. `T003 / T004` is two tasks.
#[derive(Default)]
struct Names<'a> {
    ids: Vec<(Id, &'a str)>,
    rest: &'a str,
}

pub(super) fn read(page: &Page<'_>, source: Source) -> Vec<TaskItem> {
    let sections = sections(page);
    let is_listed = |at: usize| {
        source == Source::TaskList || page.above(at).any(|it| sections[&it].lists_tasks)
    };
    let lines = page.all().filter_map(|at| line(page, at)).filter(|it| is_listed(it.at));
    let mut lines: Vec<_> = lines.map(|it| (names(page, &it), it)).collect();
    keep_tasks(page, source, &mut lines);

    let mut tasks: Vec<TaskItem> = Vec::with_capacity(lines.len());
    let mut open: Vec<u32> = Vec::new();
    let has_ids = lines.iter().any(|(names, _)| !names.ids.is_empty());
    for (Names { ids, rest }, line) in lines {
        let extent = page.extent(line.at, &page.body(line.at));
        while open.pop_if(|top| !tasks[*top as usize].extent.covers(extent)).is_some() {}
        let parent = open.last().copied();
        let is_check = page.is_under(line.at, Term::Criteria) || has_ids && source != Source::Story;
        if ids.is_empty() && parent.is_none() && is_check {
            continue;
        }
        let above = page.above(line.at).map(|it| sections[&it].standing);
        let inherited = parent.map(|it| &tasks[it as usize]);
        let standing = above
            .chain(inherited.map(|it| (it.is_optional, it.is_set_aside)))
            .fold(standing(page, line.text), |a, b| (a.0 | b.0, a.1 | b.1));
        let title = page.span(title(rest));
        let task = TaskItem {
            name: Span::at(title.start as usize),
            title,
            extent,
            mark: line.mark,
            state: line.state.unwrap_or_else(|| state_of_section(page, line.at)),
            is_optional: standing.0 || line.is_starred,
            is_set_aside: standing.1,
            parent,
            ..TaskItem::default()
        };
        open.push(tasks.len() as u32);
        tasks.extend(ids.is_empty().then(|| task.clone()));
        for (id, typed) in ids {
            tasks.push(TaskItem { id: Some(id), name: page.span(typed), ..task.clone() });
        }
    }
    tasks
}

struct Section {
    lists_tasks: bool,
    standing: (bool, bool),
}

/// By heading. The file's title says nothing of its tasks.
fn sections(page: &Page<'_>) -> FxHashMap<usize, Section> {
    let section = |(at, level): (usize, u8)| {
        let text = if level == 1 { "" } else { page.text_of(at) };
        let is_label = text.split_whitespace().count() <= 5;
        let lists_tasks = is_label && page.words.mentions(Term::TaskList, text);
        let (is_optional, is_set_aside) = standing(page, text);
        let is_review = is_label && page.words.mentions(Term::Suggestions, text);
        (at, Section { lists_tasks, standing: (is_optional || is_review, is_set_aside) })
    };
    page.headings().map(section).collect()
}

/// Whether the words that open a text, or a note in it, call it optional, and set it aside.
fn standing(page: &Page<'_>, text: &str) -> (bool, bool) {
    if page.words.mentioned(&[Term::Optional, Term::SetAside], text).is_empty() {
        return (false, text.contains("~~"));
    }
    let notes = text.split(['(', '[', '（', '【', '—', '–', '*', ':', '：', ';', '→']);
    let notes = notes.flat_map(|it| it.split(" - ")).flat_map(|it| it.split(". "));
    let (mut is_optional, mut is_set_aside) = (false, text.contains("~~"));
    for note in notes.map(|it| it.trim_start_matches(|c: char| !c.is_alphanumeric())) {
        let opens = |term| page.words.strip(term, note.strip_prefix('已').unwrap_or(note));
        // "Deferred to 1.2" is a note, and "Cancelled orders leave the list" is the work.
        let is_note = |rest: &str| {
            let next = rest.trim_start_matches(' ');
            !next.starts_with(char::is_alphabetic)
                || next.len() == rest.len() && note.len() < text.len()
                || note.starts_with(char::is_uppercase)
                    && !note[..note.len() - rest.len()].contains(char::is_lowercase)
                || page.words.strip(Term::NoteGoesOn, next).is_some()
        };
        is_optional |= opens(Term::Optional).is_some();
        is_set_aside |= opens(Term::SetAside).is_some_and(is_note);
    }
    (is_optional, is_set_aside)
}

pub fn line<'a>(page: &Page<'a>, at: usize) -> Option<Line<'a>> {
    let (block, text) = (&page.blocks[at], page.text_of(at));
    let plain = Line { at, state: None, mark: None, is_starred: false, text };
    match block.kind {
        BlockKind::Item { checked: Some(is_done), .. } => {
            let open = page.text[..block.span.start as usize].rfind('[')?;
            let state = Some(if is_done { TaskState::Done } else { TaskState::Open });
            return Some(Line { state, mark: Some(Span::new(open + 1, open + 2)), ..plain });
        }
        BlockKind::Item { .. } | BlockKind::Heading { level: 2.. } => {}
        _ => return None,
    }
    let boxed = text.strip_prefix('[').and_then(|it| it.split_once(']'));
    let boxed = boxed.filter(|(_, rest)| !rest.starts_with('('));
    let (mark, rest) = boxed.unwrap_or_else(|| text.split_at(text.ceil_char_boundary(1)));
    let state = match mark {
        "✅" | "☑" | "✔" | "✓" => TaskState::Done,
        "⬜" | "☐" => TaskState::Open,
        _ if boxed.is_none() => return Some(plain),
        "x" | "X" => TaskState::Done,
        _ if mark.trim().is_empty() => TaskState::Open,
        "-" | "~" | "/" | ">" | "!" => TaskState::Started,
        _ => return Some(plain),
    };
    let starred = rest.strip_prefix("* ").or(rest.strip_prefix("\\* "));
    let (mark, text) = (boxed.map(|_| page.span(mark)), starred.unwrap_or(rest).trim_start());
    Some(Line { at, state: Some(state), mark, is_starred: starred.is_some(), text })
}

fn names<'a>(page: &Page<'a>, line: &Line<'a>) -> Names<'a> {
    let mut names = Names { ids: Vec::new(), rest: line.text };
    let mut text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '`');
    text = without_labels(text);
    let called = page.words.strip(Term::TaskWord, text).map(|it| it.trim_start_matches([' ', '#']));
    if let Some(number) = leading_number(called.unwrap_or(text)) {
        let rest = &line.text[Span::of(line.text, number).end as usize..];
        // `3 retries`, `1.5x` and `1.1-1.4` are no names.
        let is_name = called.is_some() || number.contains('.') || rest.starts_with(['.', ')']);
        if is_name && (called.is_some() || line.state.is_some()) && !goes_on(rest) {
            return Names { ids: vec![(Id::new(TASK, number), number)], rest };
        }
    }
    text = called.filter(|it| Id::at_start(it).is_some()).unwrap_or(text).trim_start_matches('`');
    while let Some((id, typed)) = Id::at_start(text) {
        let rest = &text[typed.len()..];
        if goes_on(rest) || kind_of(page, &id) != Kind::Item {
            break;
        }
        names.ids.push((id, typed));
        names.rest = rest;
        let Some(next) = rest.trim_start().strip_prefix(['/', '+', '&']) else { break };
        text = next.trim_start();
    }
    names
}

/// The text from an id that labels in capitals stand before, as in `[P] T004` and `SKIP: T004`.
fn without_labels(text: &str) -> &str {
    let mut words = text.split_whitespace().take(4);
    let is_label =
        |word: &str| word.ends_with([':', ']', '*']) && !word.contains(char::is_lowercase);
    let is_task = |word: &str| Id::at_start(word).is_some_and(|(id, _)| is_usual(&id));
    let first = words.find(|it| is_task(it) || !is_label(it)).filter(|it| is_task(it));
    first.map_or(text, |it| &text[Span::of(text, it).start as usize..])
}

fn is_usual(id: &Id) -> bool {
    matches!(id.head(), TASK | "T" | "TASK" | "TSK")
}

fn goes_on(rest: &str) -> bool {
    let next = rest.strip_prefix(['-', '–', '~', '_']).or(rest.strip_prefix(".."));
    rest.starts_with(['%', '\'', '’'])
        || next.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_alphanumeric()))
}

/// Drops the lines that are no tasks, and the ids that are no tasks' ids, as in `- [ ] S3 upload`.
fn keep_tasks<'a>(page: &Page<'_>, source: Source, lines: &mut Vec<(Names<'a>, Line<'a>)>) {
    let mut boxed: FxHashSet<Id> = FxHashSet::default();
    let mut heads: FxHashMap<String, usize> = FxHashMap::default();
    for (names, _) in lines.iter().filter(|(_, line)| line.state.is_some()) {
        for (id, _) in &names.ids {
            *heads.entry(id.head().to_owned()).or_default() +=
                usize::from(boxed.insert(id.clone()));
        }
    }
    let has_usual = boxed.iter().any(is_usual);
    let is_own = |id: &Id| {
        let is_frequent = heads.get(id.head()).is_some_and(|&count| count > 1);
        is_usual(id) || !has_usual && is_frequent && source == Source::TaskList
    };
    lines.retain_mut(|(names, line)| {
        if !names.ids.iter().all(|(id, _)| is_own(id)) {
            *names = Names { ids: Vec::new(), rest: line.text };
        }
        let is_heading = page.blocks[line.at].heading_level().is_some();
        match names.ids.first() {
            None => line.mark.is_some() && !is_heading && !line.text.is_empty(),
            Some(_) if line.state.is_some() => true,
            Some((id, _)) if is_heading => !boxed.contains(id),
            Some((id, _)) => boxed.is_empty() && id.is_typed(),
        }
    });
}

/// A task with no box is done by a tick, by its status, or when all the boxes in it are.
fn state_of_section(page: &Page<'_>, at: usize) -> TaskState {
    let status = page.body(at).find(|&it| page.field(it).is(Term::Status));
    let text = page.text_of(at);
    let note = text.rsplit_once(['(', '[']).map(|(_, note)| note);
    let said = status.map(|it| page.field(it).value).or(note);
    let said = said.map(|it| stages::read(page.words, page.text, it)).filter(|it| it.is_known());
    let boxes = || page.body(at).filter_map(|it| line(page, it)?.state);
    let is_ticked = boxes().next().is_some() && boxes().all(|it| it == TaskState::Done);
    match said {
        Some(status) if status.is_done() => TaskState::Done,
        Some(status) if status.stages.has(Term::StageStarted) => TaskState::Started,
        None if is_ticked || text.contains('✅') || fold(text).ends_with("[x]") => TaskState::Done,
        _ => TaskState::Open,
    }
}

/// The words after the id, without the labels `[P]` and `[US1]`.
pub fn title(rest: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || ":：.)]-–—".contains(c);
    let closed =
        rest.strip_prefix("** ").or(rest.strip_prefix("**:")).or(rest.strip_prefix("**："));
    let mut text = closed.or(rest.strip_prefix("` ")).unwrap_or(rest).trim_start_matches(is_mark);
    while let Some((label, after)) =
        text.strip_prefix(['[', '(']).and_then(|it| it.split_once([']', ')']))
        && (label == "P" || label.starts_with("US"))
        && after.starts_with(' ')
    {
        text = after.trim_start();
    }
    text.trim_end()
}
