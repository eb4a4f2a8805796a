//! How code spells ids: `REQ-LOAN-001`, `test_req_loan_001`, `testReqLoan001`, `Requirements: 1.2`.

use std::collections::BTreeMap;

use specls_syntax::Span;

use crate::index::Index;
use crate::model::{Id, Role};
use crate::read::citations::number_list;

/// The family of requirements that have only a number.
const NUMBERED: &str = "Requirement";
/// The most words in a family's name.
const MAX_WORDS: usize = 6;

/// The id prefixes that a project defines, each with the most parts that its numbers have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prefixes(BTreeMap<String, usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As in a spec.
    Typed,
    /// As part of an identifier.
    Name,
    /// A number after the word `Requirements`.
    Number,
    /// Inside a range, or by its number after another id.
    Implied,
}

pub type Found = (Id, Span, Spelling);

/// Whether code has any way to cite the id.
pub fn can_be_cited(id: &Id) -> bool {
    id.is_typed() || id.family() == NUMBERED
}

impl Prefixes {
    pub fn of(index: &Index) -> Prefixes {
        Self::of_all([index].into_iter())
    }

    pub(crate) fn of_all<'a>(indexes: impl Iterator<Item = &'a Index>) -> Prefixes {
        let mut prefixes: BTreeMap<&str, usize> = BTreeMap::new();
        let documents = indexes.flat_map(Index::documents).filter(|it| it.role > Role::Archive);
        for it in documents.flat_map(|it| &it.definitions).filter(|it| it.sure) {
            if can_be_cited(&it.id) {
                let parts = prefixes.entry(it.id.family()).or_default();
                *parts = it.id.number().split('.').count().max(*parts);
            }
        }
        Prefixes(prefixes.into_iter().map(|(name, parts)| (name.to_owned(), parts)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every id in `text` that has one of the prefixes, in order.
    pub fn find(&self, text: &str) -> Vec<Found> {
        // `R1` and `T2` are more often registers and types.
        let typed = Id::scan(text).filter(|(id, typed)| {
            self.0.contains_key(id.family()) && (id.family().len() > 1 || typed.contains('-'))
        });
        let mut found: Vec<Found> =
            typed.map(|(id, typed)| (id, Span::of(text, typed), Spelling::Typed)).collect();
        for name in text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            if name.len() > 2 && name.bytes().any(|b| b.is_ascii_digit()) {
                let words = words(name);
                found.extend((0..words.len()).filter_map(|at| self.in_words(text, &words[at..])));
            }
        }
        if self.0.contains_key(NUMBERED) {
            found.extend(numbers(text));
        }
        found.sort_by_key(|(_, span, _)| span.start);
        found.dedup_by(|later, earlier| later.1.start < earlier.1.end);
        found
    }

    /// The id with the longest prefix that `words` start with.
    fn in_words(&self, text: &str, words: &[&str]) -> Option<Found> {
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let mut numbers =
            (1..words.len().min(MAX_WORDS + 1)).rev().filter(|&at| is_number(words[at]));
        numbers.find_map(|at| {
            let family = words[..at].join("-").to_ascii_uppercase();
            let parts = *self.0.get(&family).filter(|_| family.len() > 1)?;
            let parts = words[at..].iter().take(parts).take_while(|it| is_number(it)).count();
            let span = Span::of(text, words[0]).to(Span::of(text, words[at + parts - 1]));
            Some((Id::new(&family, &words[at..at + parts].join(".")), span, Spelling::Name))
        })
    }
}

/// `test`, `FR`, `010a` and `Renew` of `testFR010a_Renew`.
pub fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()) {
        let (bytes, mut start) = (part.as_bytes(), 0);
        for at in 1..bytes.len() {
            let (last, this) = (bytes[at - 1], bytes[at]);
            let lower_follows = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            let starts_word = match this {
                b'0'..=b'9' => !last.is_ascii_digit(),
                b'A'..=b'Z' => !last.is_ascii_uppercase() || lower_follows,
                _ => last.is_ascii_digit() && lower_follows,
            };
            if starts_word {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.push(&part[start..]);
    }
    words
}

fn numbers(text: &str) -> impl Iterator<Item = Found> {
    let lists = text.match_indices(NUMBERED).map(|(at, word)| {
        let rest = text[at + word.len()..].trim_start_matches(['s', ':', '*', ' ']);
        &rest[..rest.find('\n').unwrap_or(rest.len())]
    });
    let found = |it| (Id::new(NUMBERED, it), Span::of(text, it), Spelling::Number);
    lists.flat_map(number_list).map(found)
}

/// `id` written in the manner of the identifier part `typed`.
pub fn as_name(id: &str, typed: &str) -> String {
    let parts = id.split(|c: char| !c.is_ascii_alphanumeric());
    let first = words(typed).first().copied().unwrap_or_default();
    let is_lower = |text: &str| !text.contains(|c: char| c.is_ascii_uppercase());
    let is_upper = !first.contains(|c: char| c.is_ascii_lowercase());
    let cased = parts.enumerate().map(|(at, part)| match part.split_at_checked(1) {
        _ if is_upper => part.to_owned(),
        _ if is_lower(typed) || at == 0 && is_lower(first) => part.to_lowercase(),
        Some((initial, rest)) => initial.to_uppercase() + &rest.to_lowercase(),
        None => String::new(),
    });
    cased.collect::<Vec<_>>().join(if typed.contains('_') { "_" } else { "" })
}
