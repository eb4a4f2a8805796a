//! Finds phrases in text as it is typed: in any case, with any gaps and with emphasis inside.
//! Nearly every line is asked about, so nothing here copies one.

use rustc_hash::FxHashMap;

use super::key::Key;
use super::text::{is_gap, joins};
use super::{Term, Terms};

const SLOTS: usize = 2_048;

#[derive(Debug)]
pub struct Dictionary {
    /// Each phrase, and without terms each start of one that ends with a word.
    by_key: FxHashMap<Key, Terms>,
    /// By [`slot`]: the terms with a phrase that opens so.
    openings: Box<[Terms; SLOTS]>,
}

impl Default for Dictionary {
    fn default() -> Self {
        let by_key = FxHashMap::with_capacity_and_hasher(7_000, Default::default());
        Self { by_key, openings: Box::new([Terms::default(); SLOTS]) }
    }
}

impl Dictionary {
    pub fn add(&mut self, term: Term, phrase: &str) {
        let last = keys(phrase).inspect(|&key| _ = self.by_key.entry(key).or_default()).last();
        let own = last.and_then(|key| self.by_key.get_mut(&key));
        for terms in own.into_iter().chain([&mut self.openings[slot(phrase)]]) {
            *terms = terms.with(term);
        }
    }

    /// The terms of the phrase that is all of `text`.
    pub fn whole(&self, text: &str) -> Terms {
        let last = keys(text).try_fold(Terms::default(), |_, key| self.by_key.get(&key).copied());
        last.unwrap_or_default()
    }

    /// False for most texts that do not open with a phrase for one of `terms`.
    pub fn may_open(&self, terms: Terms, text: &str) -> bool {
        !self.openings[slot(text)].and(terms).is_empty()
    }

    /// Those of `wanted` with a phrase that stands in `text` as whole words.
    pub fn within(&self, wanted: Terms, text: &str) -> Terms {
        let (mut found, mut rest) = (Terms::default(), text);
        while !rest.is_empty() && found != wanted {
            if self.may_open(wanted, rest) {
                let phrases = keys(rest).map_while(|key| self.by_key.get(&key));
                found = phrases.fold(found, |found, terms| found.or(terms.and(wanted)));
            }
            rest = next_word(rest);
        }
        found
    }
}

/// The text after its first word or mark, and a space that follows.
fn next_word(text: &str) -> &str {
    let letters = text.bytes().take_while(|byte| (byte | 0x20).is_ascii_lowercase()).count();
    if text.as_bytes().get(letters) == Some(&b' ') {
        return &text[letters + 1..];
    }
    let rest = text[letters..].trim_start_matches(joins);
    if rest.len() < text.len() { rest } else { &text[text.ceil_char_boundary(1)..] }
}

/// A small number for the first three letters of a word, or else for the first character.
#[inline]
fn slot(text: &str) -> usize {
    let letter = |byte: u8| if byte.is_ascii_alphabetic() { usize::from(byte & 31) } else { 0 };
    let number = match *text.as_bytes() {
        [a, b, c, ..] if letter(a) > 0 && letter(b) > 0 => {
            letter(a) * 1_123 + letter(b) * 61 + letter(c)
        }
        [a, b] if letter(a) > 0 && letter(b) > 0 => letter(a) * 1_123 + letter(b) * 61,
        [a, ..] if a.is_ascii() => usize::from(a.to_ascii_lowercase()),
        _ if text.starts_with('’') => usize::from(b'\''),
        _ => text.chars().flat_map(char::to_lowercase).next().map_or(0, |c| c as usize),
    };
    number % SLOTS
}

/// The key of each start of `text` that ends with a word or a mark, as if the text were folded.
fn keys(text: &str) -> impl Iterator<Item = Key> {
    let (mut key, mut rest) = (Key::EMPTY, text);
    std::iter::from_fn(move || {
        let mut chars = rest.chars();
        let mut is_apart = false;
        let first = chars.find(|&c| {
            is_apart |= is_gap(c);
            !is_gap(c) && c != '*'
        })?;
        if is_apart && key != Key::EMPTY {
            key = key.with(' ');
        }
        (key, rest) = (key.with_letter(if first == '’' { '\'' } else { first }), chars.as_str());
        if joins(first) {
            let plain = rest
                .bytes()
                .take_while(u8::is_ascii_alphanumeric)
                .inspect(|it| key = key.with(char::from(it | 0x20)))
                .count();
            rest = &rest[plain..];
            if !rest.starts_with(|c: char| c.is_ascii()) {
                let after = rest.trim_start_matches(joins);
                (key, rest) = (key.with_word(&rest[..rest.len() - after.len()]), after);
            }
        }
        Some(key)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::words::{find_word, fold};

    const PIECES: &str = "(a|B|as|As|é|É|需|求|1|’|'|\\.| |-|_|\n)";

    fn text(most: usize) -> impl Strategy<Value = String> {
        proptest::string::string_regex(&format!("{PIECES}{{1,{most}}}")).expect("it is valid")
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2_000))]

        #[test]
        fn it_finds_what_a_search_of_the_folded_text_does(phrase in text(3), text in text(8)) {
            let (phrase, folded) = (fold(&phrase), fold(&text));
            prop_assume!(!phrase.is_empty());
            let (mut dictionary, wanted) = (Dictionary::default(), Terms::of(&[Term::Shall]));
            dictionary.add(Term::Shall, &phrase);
            prop_assert_eq!(dictionary.whole(&text) == wanted, folded == phrase);
            let is_found = find_word(&folded, &phrase).is_some();
            prop_assert_eq!(dictionary.within(wanted, &text) == wanted, is_found);
        }
    }

    #[test]
    fn emphasis_does_not_hide_a_phrase() {
        let mut dictionary = Dictionary::default();
        dictionary.add(Term::Wish, "i want");
        assert!(dictionary.within(Terms::of(&[Term::Wish]), "so **I** *want* it").has(Term::Wish));
    }
}
