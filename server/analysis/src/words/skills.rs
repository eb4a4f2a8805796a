//! The phrases around skills' names, and the names that agents bring along: see `skills.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static SKILL_WORDS: LazyLock<SkillWords> =
    LazyLock::new(|| toml::from_str(include_str!("skills.toml")).expect("the list is valid"));

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct SkillWords {
    pub bundled: Phrases,
    pub bundled_agents: Phrases,
    pub bundled_commands: Phrases,
    pub skill: Phrases,
    pub skills: Phrases,
    pub agent: Phrases,
    pub agents: Phrases,
    pub example: Phrases,
    pub past: Phrases,
    pub planned: Phrases,
    pub external: Phrases,
    pub conditional: Phrases,
    pub to_be_made: Phrases,
    pub directing: Phrases,
    pub history: Phrases,
    pub following: Phrases,
}

#[derive(Deserialize)]
pub struct Phrases(Vec<String>);

/// Text in lower case, with a space around each word. A path or a hyphenated name is one word, so
/// that `legacy-code` and `examples/a.md` say nothing.
pub struct Plain(String);

impl Plain {
    pub fn new(text: &str) -> Plain {
        let divides = |c: char| {
            c.is_whitespace()
                || c.is_ascii_punctuation() && !matches!(c, '-' | '.' | '/' | '_' | '\'')
                || matches!(c, '–' | '—' | '→')
        };
        let words = text.split(divides).map(|it| it.trim_matches(['.', '-', '_', '\'']));
        let mut plain = String::with_capacity(text.len() + 2) + " ";
        for word in words.filter(|it| !it.is_empty()) {
            plain.extend([word, " "]);
        }
        Plain(plain.to_lowercase())
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, phrases: &Phrases) -> bool {
        phrases.0.iter().any(|phrase| {
            let is_whole = |at: usize| {
                self.0[..at].ends_with(' ') && self.0[at + phrase.len()..].starts_with(' ')
            };
            self.0.contains(phrase)
                && self.0.match_indices(phrase).any(|(at, _)| !phrase.is_ascii() || is_whole(at))
        })
    }

    pub fn ends_with(&self, phrases: &Phrases) -> bool {
        let text = self.0.trim_end();
        phrases.0.iter().filter(|it| it.bytes().last() == text.bytes().last()).any(|phrase| {
            let rest = text.strip_suffix(phrase);
            rest.is_some_and(|rest| !phrase.is_ascii() || rest.ends_with(' '))
        })
    }
}

impl Phrases {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|it| it.eq_ignore_ascii_case(word))
    }
}
