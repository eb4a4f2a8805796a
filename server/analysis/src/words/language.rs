//! The languages that have word lists, and which of them a document is written in.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Term, is_unspaced};

/// A language is a folder with one table, cut into a file for each use.
macro_rules! word_list {
    ($folder:literal) => {
        concat!(
            include_str!(concat!($folder, "/labels.toml")),
            include_str!(concat!($folder, "/design.toml")),
            include_str!(concat!($folder, "/planning.toml")),
        )
    };
}

/// The first is the one that fixes fall back on.
const WORD_LISTS: [&str; 8] = [
    word_list!("en"),
    word_list!("de"),
    word_list!("es"),
    word_list!("pt"),
    word_list!("fr"),
    word_list!("zh"),
    word_list!("ja"),
    include_str!("other.toml"),
];
/// How much of a document is looked at.
const SAMPLE_BYTES: usize = 4_096;
/// Running text has far more of a language's common words than one in this many.
const WORDS_FOR_EACH_COMMON: usize = 60;

pub(super) static LANGUAGES: LazyLock<[Language; WORD_LISTS.len()]> = LazyLock::new(|| {
    WORD_LISTS.map(|list| Language(toml::from_str(list).expect("the word lists are valid")))
});

pub struct Language(pub(super) FxHashMap<Term, Vec<String>>);

impl Language {
    /// The language in which to add to a document.
    pub fn of(text: &str) -> &'static Language {
        Language::recognise(text).unwrap_or(&LANGUAGES[0])
    }

    /// Whether its labels would be understood. Where they would not, nothing can be called missing.
    pub fn is_known(text: &str) -> bool {
        Language::recognise(text).is_some()
    }

    fn recognise(text: &str) -> Option<&'static Language> {
        let sample = text[..text.floor_char_boundary(SAMPLE_BYTES)].to_lowercase();
        let words = sample.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        words.for_each(|word| *counts.entry(word).or_default() += 1);
        let occurrences = |common: &String| match common.starts_with(is_unspaced) {
            true => sample.matches(common.as_str()).count(),
            false => counts.get(&**common).copied().unwrap_or(0),
        };
        let score = |it: &Language| it.0[&Term::Common].iter().map(occurrences).sum::<usize>();
        let (best, score) =
            LANGUAGES.iter().rev().map(|it| (it, score(it))).max_by_key(|it| it.1)?;
        (score >= counts.values().sum::<usize>() / WORDS_FOR_EACH_COMMON).then_some(best)
    }

    /// The first phrase for `term`, which is the one that fixes and tags write.
    pub fn word(&self, term: Term) -> Option<&str> {
        Some(self.0.get(&term)?.first()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goes_by_the_common_words() {
        let label = |text| Language::of(text).word(Term::Criteria).unwrap();
        assert_eq!(label("Die Frist und der Titel"), "Akzeptanzkriterien");
        assert_eq!(label("会员的借阅"), "验收标准");
        assert_eq!(label("会員の貸出を延長する"), "受け入れ基準");
        assert_eq!(label("El socio puede renovar su préstamo"), "Criterios de aceptación");
        assert_eq!(label("O sócio pode renovar um empréstimo"), "Critérios de aceitação");
        assert_eq!(label("Le membre doit rendre les livres"), "Critères d'acceptation");
        assert_eq!(label("REQ-1"), "Acceptance Criteria");
        assert!(!Language::is_known(&"Jäsen voi uusia lainan tiskillä. ".repeat(20)));
    }
}
