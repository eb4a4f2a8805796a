//! Shorthand for several ids, such as `FR-001..005` and `FR-001/002`. A new name at one place of it
//! would change which ids it stands for, so it is left as it is.

use specls_syntax::Span;

use crate::model::Id;
use crate::read::define::leading_number;
use crate::read::ranges::{RANGE_MARKS, short_ends};

const WORDS: [&str; 6] = ["through", "thru", "to", "bis", "至", "到"];
const DECORATION: [char; 4] = [' ', '`', '*', '_'];

/// An id's change of name.
pub struct Change<'a> {
    pub old: &'a Id,
    pub new: &'a Id,
    /// The new name as it was typed.
    pub spelled: &'a str,
}

impl Change<'_> {
    /// The shorthand in `text` that it would alter, as [`Span::within_any`] takes it. `cited` is in
    /// the order of the text.
    pub fn alters<'a>(&self, text: &str, cited: impl Iterator<Item = (&'a Id, Span)>) -> Vec<Span> {
        let starts = cited.filter(|(id, _)| [self.old, self.new].iter().any(|it| is_kin(it, id)));
        let mut altered: Vec<Span> = Vec::new();
        for (id, span) in starts.filter(|_| self.old != self.new) {
            let ends = [self.range_end(text, id, span), self.list_end(text, id, span)];
            let Some(end) = ends.into_iter().flatten().max() else { continue };
            match altered.last_mut().filter(|last| last.meets(span)) {
                Some(last) => *last = last.to(end),
                None => altered.push(span.to(end)),
            }
        }
        altered
    }

    /// The end of a range from `first` that the id leaves or joins.
    fn range_end(&self, text: &str, first: &Id, span: Span) -> Option<Span> {
        let (last, end) = range_from(first, span.slice(text), &text[span.end as usize..])?;
        let (from, to) = (numbers(first), numbers(&last));
        let holds = |id: &Id| {
            let own = numbers(id);
            // Both ends of `1.1-1.3` follow requirement 1.
            let ends = from.get(..own.len()).zip(to.get(..own.len()));
            is_kin(id, first)
                && ends.is_some_and(|(from, to)| from < to && (from..=to).contains(&&own[..]))
        };
        (from.len() == to.len() && (holds(self.old) || holds(self.new)))
            .then(|| Span::of(text, end))
    }

    /// The end of a list from `first` whose one prefix and width the new name does not share.
    fn list_end(&self, text: &str, first: &Id, span: Span) -> Option<Span> {
        let typed = span.slice(text);
        // What follows the head of a list is a part of that list.
        let is_head = !text[..span.start as usize].ends_with('/') || width(typed) < typed.len();
        let fits = is_kin(self.old, self.new) && width(self.spelled) == width(typed);
        if fits || !is_head {
            return None;
        }
        let after = &text[span.end as usize..];
        let ends: Vec<&str> = short_ends(typed, after).chain(after_commas(typed, after)).collect();
        let is_listed =
            first == self.old || ends.iter().any(|it| Id::new(first.family(), it) == *self.old);
        ends.last().filter(|_| is_listed).map(|it| Span::of(text, it))
    }
}

/// The bare numbers of `FR-001, 002, 003`. Their zeros tell them from a count.
fn after_commas<'a>(typed: &str, mut after: &'a str) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        let rest = after.strip_prefix(',')?.trim_start_matches(' ');
        let number =
            leading_number(rest).filter(|it| it.starts_with('0') && it.len() == width(typed))?;
        after = &rest[number.len()..];
        Some(number)
    })
}

fn is_kin(a: &Id, b: &Id) -> bool {
    a.family() == b.family()
}

fn width(typed: &str) -> usize {
    typed.bytes().rev().take_while(u8::is_ascii_digit).count()
}

fn numbers(id: &Id) -> Vec<u64> {
    let digits = id.number().trim_end_matches(|c: char| c.is_ascii_alphabetic());
    digits.split('.').map(|it| it.parse().unwrap_or(u64::MAX)).collect()
}

/// The last id of a range that opens with `first`, and how that is typed in `after`.
fn range_from<'a>(first: &Id, typed: &str, after: &'a str) -> Option<(Id, &'a str)> {
    let rest = after.trim_start_matches(DECORATION);
    let mark = RANGE_MARKS.iter().chain(&["-"]).chain(&WORDS).find(|it| rest.starts_with(**it))?;
    let rest = rest[mark.len()..].trim_start_matches(DECORATION);
    if let Some(last) = Id::at_start(rest).filter(|(id, _)| is_kin(id, first)) {
        return Some(last);
    }
    // `Story 1.1 to Story 1.4`
    let word = typed.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let repeated = rest.strip_prefix(word).filter(|_| !word.is_empty());
    let number = leading_number(repeated.unwrap_or(rest))?;
    // In `Requirement 1 - 3 retries`, the dash opens a title.
    let is_title = ["-", "–", "—"].contains(mark)
        && after[..after.len() - rest.len()].contains(' ')
        && repeated.is_none()
        && !number.starts_with('0')
        && !number.contains('.');
    (!is_title).then(|| (Id::new(first.family(), number), number))
}
