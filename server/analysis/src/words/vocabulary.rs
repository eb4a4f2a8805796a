//! The phrases of all languages and of the settings, and the ways to look for them in text.

use super::dictionary::Dictionary;

use super::language::LANGUAGES;
use super::text::{fold, is_gap};
use super::{Term, Terms};

#[derive(Debug)]
pub struct Vocabulary {
    dictionary: Dictionary,
    /// By term.
    phrases: [Vec<(Pairs, String)>; u128::BITS as usize],
}

/// A bit for each pair of neighbouring bytes. A text that lacks one of a phrase's bits cannot hold
/// the phrase, which spares nearly all searches.
#[derive(Clone, Copy, Debug)]
struct Pairs(u64);

impl Pairs {
    fn of(text: &str) -> Pairs {
        let bit = |pair: &[u8]| 1 << (pair[0].wrapping_mul(11).wrapping_add(pair[1]) % 64);
        Pairs(text.as_bytes().windows(2).fold(0, |bits, pair| bits | bit(pair)))
    }
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self { dictionary: Dictionary::default(), phrases: std::array::from_fn(|_| Vec::new()) }
    }
}

impl Vocabulary {
    pub fn built_in() -> Self {
        let mut words = Self::default();
        for (term, phrases) in LANGUAGES.iter().flat_map(|language| &language.0) {
            words.extend(*term, phrases);
        }
        words
    }

    pub fn extend(&mut self, term: Term, phrases: &[String]) {
        for phrase in phrases.iter().map(|phrase| fold(phrase)).filter(|it| !it.is_empty()) {
            self.dictionary.add(term, &phrase);
            self.phrases[term as usize].push((Pairs::of(&phrase), phrase));
        }
    }

    /// What `text` means as a whole, whatever its case and decoration.
    pub fn terms(&self, text: &str) -> Terms {
        if text.len() > 80 {
            return Terms::default();
        }
        self.meaning(text.trim_matches(|c: char| !c.is_alphanumeric()))
    }

    /// The same, for text without decoration.
    pub fn meaning(&self, text: &str) -> Terms {
        self.dictionary.whole(text)
    }

    /// False for most texts that do not open with a phrase for one of `terms`.
    pub fn may_open(&self, terms: &[Term], text: &str) -> bool {
        self.dictionary.may_open(Terms::of(terms), text)
    }

    pub fn phrases(&self, term: Term) -> impl Iterator<Item = &str> {
        self.phrases[term as usize].iter().map(|(_, phrase)| &**phrase)
    }

    /// The phrases for any of `terms` that occur in `folded`, also inside a word.
    pub fn occurring<'a>(
        &'a self,
        terms: &'a [Term],
        folded: &'a str,
    ) -> impl Iterator<Item = (Term, &'a str)> {
        let Pairs(present) = Pairs::of(folded);
        terms.iter().flat_map(move |&term| {
            let phrases = self.phrases[term as usize].iter();
            let found =
                phrases.filter(move |(pairs, it)| pairs.0 & !present == 0 && folded.contains(it));
            found.map(move |(_, phrase)| (term, &**phrase))
        })
    }

    /// Those of `terms` with a phrase that occurs in `text`, as whole words.
    pub fn mentioned(&self, terms: &[Term], text: &str) -> Terms {
        self.dictionary.within(Terms::of(terms), text)
    }

    /// The same for one term.
    pub fn mentions(&self, term: Term, text: &str) -> bool {
        self.mentioned(&[term], text).has(term)
    }

    /// The rest of `text` after a leading phrase for `term`.
    pub fn strip<'a>(&self, term: Term, text: &'a str) -> Option<&'a str> {
        let initial = text.bytes().next()?.to_ascii_lowercase();
        if !self.may_open(&[term], text) {
            return None;
        }
        self.phrases(term).filter(|phrase| phrase.as_bytes()[0] == initial).find_map(|phrase| {
            let mut rest = text.chars();
            let same = |a: char, b: char| a == b.to_ascii_lowercase() || a == ' ' && is_gap(b);
            let matches = phrase.chars().all(|a| rest.next().is_some_and(|b| same(a, b)));
            let is_whole = || !phrase.is_ascii() || !rest.as_str().starts_with(char::is_alphabetic);
            (matches && is_whole()).then_some(rest.as_str())
        })
    }
}
