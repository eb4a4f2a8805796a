//! Tells a criterion that only claims a quality from one that gives something to test.

use super::{Term, Vocabulary, fold, is_unspaced};

/// The most words that may name what the quality is claimed of.
const MAX_SUBJECT_WORDS: usize = 3;
const MAX_SUBJECT_CHARACTERS: usize = 6;
const MAX_PHRASE_WORDS: usize = 4;

impl Vocabulary {
    /// The quality word of a criterion that is nothing but a subject and quality words.
    pub fn vague_word<'a>(&self, criterion: &'a str) -> Option<&'a str> {
        let names_a_value = |c: char| {
            c.is_numeric() || !c.is_alphabetic() && c != ' ' && "`\"“„「<>=/:：(（".contains(c)
        };
        if criterion.len() > 120 || criterion.contains(names_a_value) {
            return None;
        }
        self.occurring(&[Term::Vague], &fold(criterion)).next()?;
        let claim = criterion.trim_matches(|c: char| !c.is_alphanumeric());
        if claim.contains(is_unspaced) { self.unspaced(claim) } else { self.spaced(claim) }
    }

    fn spaced<'a>(&self, claim: &'a str) -> Option<&'a str> {
        let words: Vec<&str> =
            claim.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let phrase = |from: usize, to: usize| {
            let first = specls_syntax::Span::of(claim, words[from]);
            first.to(specls_syntax::Span::of(claim, words[to - 1])).slice(claim)
        };
        let means = |term, text: &str| self.of_folded(&fold(text)).has(term);
        // Read from the end, for as long as there are only quality words and their glue.
        let (mut end, mut first, mut linked) = (words.len(), None, false);
        while end > 0 {
            let from = end.saturating_sub(MAX_PHRASE_WORDS);
            if let Some(start) = (from..end).find(|&at| means(Term::Vague, phrase(at, end))) {
                // "works properly" brings its own verb.
                linked |= end - start > 1 && phrase(start, end).contains(' ');
                first = Some(phrase(start, end));
                end = start;
            } else if means(Term::Linking, words[end - 1]) {
                linked = true;
                end -= 1;
            } else if means(Term::Filler, words[end - 1]) {
                end -= 1;
            } else {
                break;
            }
        }
        let subject = words[..end].iter().filter(|word| !means(Term::Filler, word));
        let is_condition = subject.clone().any(|word| means(Term::Step, word));
        let length = subject.count();
        first.filter(|_| length == 0 || linked && length <= MAX_SUBJECT_WORDS && !is_condition)
    }

    fn unspaced<'a>(&self, claim: &'a str) -> Option<&'a str> {
        let longest_suffix = |term, text: &str| {
            self.phrases(term).filter(|phrase| text.ends_with(phrase)).map(str::len).max()
        };
        let (mut subject, mut first) = (claim, None);
        loop {
            if let Some(length) = longest_suffix(Term::Vague, subject) {
                let (before, word) = subject.split_at(subject.len() - length);
                (subject, first) = (before, Some(word));
            } else if let Some(length) = longest_suffix(Term::Filler, subject) {
                subject = &subject[..subject.len() - length];
            } else {
                break;
            }
        }
        let is_plain = subject.chars().all(is_unspaced);
        first.filter(|_| is_plain && subject.chars().count() <= MAX_SUBJECT_CHARACTERS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_quality_word() {
        let words = Vocabulary::built_in();
        for (criterion, word) in [
            ("Search is fast and user-friendly", "fast"),
            ("It works properly.", "works properly"),
            ("Die Suche muss sehr schnell sein", "schnell"),
            ("界面友好。", "友好"),
            ("画面が使いやすいこと", "使いやすい"),
        ] {
            assert_eq!(words.vague_word(criterion), Some(word));
        }
    }

    #[test]
    fn leaves_what_can_be_observed() {
        let words = Vocabulary::built_in();
        for criterion in [
            "Search is fast: under 200 ms",
            "The fast lane opens",
            "Start-up fails fast",
            "The order of equal titles after sorting is stable",
            "When offline it works properly",
            "到期日延后两周",
        ] {
            assert_eq!(words.vague_word(criterion), None, "{criterion}");
        }
    }
}
