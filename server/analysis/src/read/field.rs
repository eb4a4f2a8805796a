//! Labels, in all the ways that they are typed: `## 2.1 ✅ Label (note)`, `**Label:**value`,
//! `- Label： value`, `| Label | value |`.

use specls_syntax::markdown::{Block, BlockKind};
use specls_syntax::table;

use crate::words::{Term, Terms, Vocabulary, fold};

const MAX_LABEL_BYTES: usize = 72;
/// A phrase this long makes any label that holds it one of its kind.
const TELLING_BYTES: usize = 12;
/// These are labels even without bold or a colon.
const BARE_LABELS: [Term; 2] = [Term::Criteria, Term::Skills];

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// What the label means; nothing for an unknown label or for plain text.
    pub terms: Terms,
    /// Whether it is set off as a label, by bold or by a colon.
    pub marked: bool,
    pub label: &'a str,
    /// The text after the label and its note.
    pub value: &'a str,
}

impl<'a> Field<'a> {
    fn none(text: &'a str) -> Self {
        Field { terms: Terms::default(), marked: false, label: &text[..0], value: text }
    }

    pub fn is(&self, term: Term) -> bool {
        self.terms.has(term)
    }

    pub fn of_block(block: &Block, text: &'a str, words: &Vocabulary) -> Self {
        match block.kind {
            BlockKind::Code { .. } | BlockKind::Rule => Field::none(text),
            BlockKind::Row { .. } => {
                let mut cells = table::cells(text);
                match (cells.next(), cells.next(), cells.next()) {
                    (Some(label), Some(value), None) => {
                        Field { terms: words.terms(label), marked: false, label, value }
                    }
                    _ => Field::none(text),
                }
            }
            BlockKind::Heading { .. } => Field::parse(text, true, words),
            _ => {
                let has_colon =
                    memchr::memchr2(b':', "：".as_bytes()[0], text.as_bytes()).is_some();
                let (start, is_bold) = opening(text);
                let may_be_bare = !block.has_checkbox() && words.may_open(&BARE_LABELS, start);
                if !has_colon && !is_bold && !may_be_bare {
                    return Field::none(text);
                }
                let field = Field::parse(text, false, words);
                let is_bare_label = may_be_bare && field.terms.has_any(&BARE_LABELS);
                if field.marked || is_bare_label { field } else { Field::none(text) }
            }
        }
    }

    pub fn parse(text: &'a str, is_heading: bool, words: &Vocabulary) -> Self {
        let (start, bold) = opening(text);
        let Some((label, rest)) = split_label(start) else { return Field::none(text) };
        let (value, colon) = skip_to_value(rest);
        let marked = bold || colon;
        if !marked && !is_heading && label.len() > 32 {
            return Field::none(text);
        }
        let phrase = label.trim_end_matches(|c: char| !c.is_alphanumeric());
        let mut terms = words.meaning(phrase);
        if terms.is_empty() && (is_heading || marked && value.is_empty()) {
            terms = qualified(&fold(phrase), words);
        }
        // After a heading, only a colon brings a value; all else is a note.
        let value = if is_heading && !colon { &value[value.len()..] } else { value };
        Field { terms, marked, label: label.trim_end(), value }
    }
}

/// The text from its first word, and whether that is in bold.
fn opening(text: &str) -> (&str, bool) {
    let start = undecorated(text);
    let decoration = &text.as_bytes()[..text.len() - start.len()];
    (start, decoration.windows(2).any(|it| it == b"**") || text.starts_with("__"))
}

/// `Technical Acceptance Criteria`, `Scenario 2`, `Akzeptanzkriterien für die Suche`
fn qualified(folded: &str, words: &Vocabulary) -> Terms {
    let unnumbered = folded.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '.');
    if unnumbered.len() < folded.len() && words.meaning(unnumbered).has(Term::Scenario) {
        return Terms::default().with(Term::Scenario);
    }
    let is_stem = words.may_open(&[Term::CriteriaStem], folded)
        && words.phrases(Term::CriteriaStem).any(|it| folded.starts_with(it));
    let inside =
        || words.occurring(&BARE_LABELS, folded).find(|(_, phrase)| phrase.len() >= TELLING_BYTES);
    let named = is_stem
        .then_some(Term::Criteria)
        .or_else(|| Some((folded.len() > TELLING_BYTES).then(inside)??.0));
    // `Review criteria`, `Review-Kriterien`
    let stand_in = || {
        let (_, last) = folded.rsplit_once(' ')?;
        (last.len() > 3 && words.meaning(last).has(Term::Criteria)).then_some(Term::Done)
    };
    named.or_else(stand_in).map_or_else(Terms::default, |term| Terms::default().with(term))
}

/// The text from its first word: without emoji, emphasis and a leading `2.1`.
pub fn undecorated(text: &str) -> &str {
    fn word(text: &str) -> &str {
        text.trim_start_matches(|c: char| !c.is_alphanumeric() || c == 'ℹ')
    }
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return text;
    }
    let text = word(text);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_number =
        rest.len() < text.len() && !rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-');
    if is_number { word(rest) } else { text }
}

fn split_label(text: &str) -> Option<(&str, &str)> {
    let head = &text[..text.floor_char_boundary(MAX_LABEL_BYTES)];
    let ends_label = |&(at, byte): &(usize, u8)| match byte {
        b':' | b'*' | b'(' | b']' | b'\n' | b'\r' => true,
        b'_' => head[at..].starts_with("__"),
        b'-' => head[..at].ends_with(' '),
        0xE0.. => head[at..].starts_with(['：', '（', '】', '—', '–']),
        _ => false,
    };
    let may_end = |&(_, byte): &(usize, u8)| (byte | 0x20).wrapping_sub(b'a') >= 26;
    let end = head.bytes().enumerate().filter(may_end).find(ends_label).map(|(at, _)| at);
    end.or((head.len() == text.len()).then_some(text.len())).map(|end| text.split_at(end))
}

/// Skips closing emphasis, a note in brackets and a colon. Tells whether there was a colon.
fn skip_to_value(rest: &str) -> (&str, bool) {
    fn closers(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | ']' | '】'))
    }
    let mut rest = closers(rest);
    if let Some((_, after)) =
        rest.strip_prefix(['(', '（']).and_then(|it| it.split_once([')', '）']))
    {
        rest = closers(after);
    }
    match rest.strip_prefix([':', '：']) {
        Some(value) => {
            let value = value.strip_prefix("**").or(value.strip_prefix("__")).unwrap_or(value);
            (value.trim(), true)
        }
        None => (rest.trim_start_matches(['-', '–', '—']).trim(), false),
    }
}
