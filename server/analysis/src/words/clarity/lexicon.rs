//! The words that bear on clarity, by class, from each language's `clarity.toml`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::words::is_unspaced;
use crate::words::key::Key;

const LISTS: [&str; 7] = [
    include_str!("../en/clarity.toml"),
    include_str!("../de/clarity.toml"),
    include_str!("../es/clarity.toml"),
    include_str!("../pt/clarity.toml"),
    include_str!("../fr/clarity.toml"),
    include_str!("../zh/clarity.toml"),
    include_str!("../ja/clarity.toml"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// An adjective in place of a value: `appropriate`.
    Unnamed,
    /// A quality that people judge differently: `readable`.
    Taste,
    /// An adverb in place of a result: `correctly`.
    Manner,
    /// A soft word that mostly decorates: `clear`.
    Mild,
    /// A gain of no stated size: `improves`.
    Better,
    /// A set with no end: `edge cases`.
    Unbounded,
    /// Leaves it to the builder whether at all: `as needed`.
    Escape,
    /// Besides its class, a soft word about time: `fast`.
    Speed,
    /// A value that is yet to be chosen: `within TBD`.
    Open,
    /// A verb that names no result: `works`.
    EmptyVerb,
    /// Besides that, one that leaves all open whatever its object: `handles`.
    Coping,
    /// Besides its class, an adjective that is a verb after `shall`: `clear`.
    AlsoVerb,
    /// Says only that the work is over: `done`.
    Finished,
    Linking,
    /// A word of an observable result: `returns`, `only`.
    Result,
    /// What is there or not, however it is praised: `error`.
    Message,
    /// A noun for a whole field: `performance`.
    Abstract,
    Filler,
    /// A plain phrase that holds a word of another class: `fails fast`.
    Neutral,
    Condition,
    /// Opens a reason, which need not be tested: `so that`.
    Purpose,
    Then,
    Modal,
    Conjunction,
    // These are told by their shape, and have no list.
    Number,
    /// Code, a quotation or an identifier.
    Literal,
    /// A bracket, a colon or a dash.
    Opening,
    Comma,
    /// A longer phrase starts so.
    Start,
}

/// Those that leave something to opinion.
pub const SOFT: Classes = Classes::of(&[
    Class::Unnamed,
    Class::Taste,
    Class::Manner,
    Class::Mild,
    Class::Better,
    Class::Unbounded,
    Class::Escape,
]);
pub const GLUE: Classes = Classes::of(&[Class::Filler, Class::Conjunction, Class::Comma]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u32);

impl Classes {
    pub const fn of(classes: &[Class]) -> Classes {
        let (mut bits, mut at) = (0, 0);
        while at < classes.len() {
            bits |= 1 << classes[at] as u32;
            at += 1;
        }
        Classes(bits)
    }

    pub const fn with(self, other: Classes) -> Classes {
        Classes(self.0 | other.0)
    }

    pub fn without(self, class: Class) -> Classes {
        Classes(self.0 & !(1 << class as u32))
    }

    pub fn has(self, class: Class) -> bool {
        self.0 & 1 << class as u32 != 0
    }

    pub fn meets(self, other: Classes) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Phrases by their [`Key`]. Each start of a longer one is a [`Class::Start`].
#[derive(Default)]
pub struct Lexicon(FxHashMap<Key, Classes>);

pub static BUILT_IN: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for list in LISTS {
        let list: FxHashMap<Class, Vec<String>> =
            toml::from_str(list).expect("the word lists are valid");
        for (class, patterns) in list {
            patterns.iter().for_each(|it| lexicon.add_pattern(Key::EMPTY, it, class));
        }
    }
    lexicon
});

impl Lexicon {
    /// A project's own quality words, folded.
    pub fn of_taste<'a>(phrases: impl Iterator<Item = &'a str>) -> Lexicon {
        let mut lexicon = Lexicon::default();
        for phrase in phrases {
            let key = lexicon.add_starts(Key::EMPTY, phrase);
            lexicon.add(key, Class::Taste);
        }
        lexicon
    }

    pub fn get(&self, key: Key) -> Classes {
        self.0.get(&key).copied().unwrap_or_default()
    }

    fn add(&mut self, key: Key, class: Class) {
        self.0.entry(key).or_default().0 |= 1 << class as u32;
    }

    fn add_pattern(&mut self, key: Key, pattern: &str, class: Class) {
        let (start, rest) = pattern.split_once('(').unwrap_or((pattern, ""));
        let key = self.add_starts(key, start);
        let Some((choices, rest)) = rest.split_once(')') else { return self.add(key, class) };
        for choice in choices.split('|') {
            let key = self.add_starts(key, choice);
            self.add_pattern(key, rest, class);
        }
    }

    /// The key after `text`.
    fn add_starts(&mut self, key: Key, text: &str) -> Key {
        text.chars().fold(key, |key, c| {
            if c == ' ' || is_unspaced(c) {
                self.add(key, Class::Start);
            }
            key.with(c)
        })
    }
}
