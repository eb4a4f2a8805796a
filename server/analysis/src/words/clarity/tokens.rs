//! A criterion as a row of classed words.

use std::ops::Range;

use super::lexicon::{BUILT_IN, Class, Classes, Lexicon};
use crate::words::is_unspaced;
use crate::words::key::Key;

const QUOTES: [(char, char); 8] = [
    ('`', '`'),
    ('"', '"'),
    ('\'', '\''),
    ('“', '”'),
    ('„', '“'),
    ('«', '»'),
    ('「', '」'),
    ('『', '』'),
];
/// A quotation mark that nothing closes within this many bytes is only a mark.
const MAX_QUOTATION: usize = 400;

#[derive(Clone, Debug)]
pub struct Token {
    pub range: Range<usize>,
    /// None for a word that is in no list, and so says something.
    pub classes: Classes,
}

impl Token {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    /// Whether it says something about the product.
    pub fn tells(&self) -> bool {
        const TELLING: Classes = Classes::of(&[
            Class::Result,
            Class::Neutral,
            Class::Message,
            Class::Number,
            Class::Literal,
        ]);
        self.classes.is_empty() || self.classes.meets(TELLING)
    }

    /// A word with a capital amid a sentence, as in `click Clear`.
    pub fn is_name(&self, text: &str) -> bool {
        let mut letters = text[self.range.clone()].chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_some_and(char::is_lowercase)
            && text[..self.range.start].trim_end_matches([' ', '*']).ends_with(char::is_lowercase)
    }
}

/// `own` wins over the built-in words.
pub fn of(text: &str, own: &Lexicon) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let mut at = 0;
    while let Some(piece) = next_piece(text, at) {
        let token = if piece.classes.is_empty() { longest_phrase(text, piece, own) } else { piece };
        at = token.range.end;
        // Without spaces, two characters make a word.
        let is_half = |last: &Token| {
            let mut characters = text[last.range.clone()].chars();
            last.range.end == token.range.start
                && last.classes.with(token.classes).is_empty()
                && characters.next().is_some_and(is_unspaced)
                && characters.next().is_none()
        };
        match tokens.last_mut() {
            Some(last) if is_half(last) => last.range.end = at,
            _ => tokens.push(token),
        }
    }
    tokens
}

fn longest_phrase(text: &str, word: Token, own: &Lexicon) -> Token {
    let (mut key, mut range, mut found) = (Key::EMPTY, word.range.clone(), word);
    loop {
        key = key.with_word(&text[range.clone()]);
        let (own, built_in) = (own.get(key), BUILT_IN.get(key));
        let classes = if own.has(Class::Taste) { own } else { built_in }.without(Class::Start);
        if !classes.is_empty() {
            (found.range.end, found.classes) = (range.end, classes);
        }
        let next = own.with(built_in).has(Class::Start).then(|| next_piece(text, range.end));
        let Some(next) = next.flatten().filter(|it| it.classes.is_empty()) else { return found };
        range = next.range;
        if !text[range.clone()].starts_with(is_unspaced) {
            key = key.with(' ');
        }
    }
}

/// A word, still without a class, or something that is told by its shape.
fn next_piece(text: &str, mut at: usize) -> Option<Token> {
    loop {
        let rest = &text[at..];
        let c = rest.chars().next()?;
        let (length, class) = match c {
            ' ' | '*' => (1, None),
            _ if is_unspaced(c) => (c.len_utf8(), Some(Classes::default())),
            _ if c.is_alphanumeric() => {
                let (length, shape) = word(rest);
                (length, Some(shape))
            }
            '(' | '（' | ':' | '：' | '—' | '–' | '→' | '=' | '<' | '>' => {
                (c.len_utf8(), Some(Classes::of(&[Class::Opening])))
            }
            '-' if rest.starts_with("- ") && text[..at].ends_with(' ') => {
                (1, Some(Classes::of(&[Class::Opening])))
            }
            ',' | '，' | '、' | ';' | '；' | '.' | '。' | '|' | ')' | '）' => {
                (c.len_utf8(), Some(Classes::of(&[Class::Comma])))
            }
            _ => match quotation(&text[..at], rest, c) {
                Some(length) => (length, Some(Classes::of(&[Class::Literal]))),
                None => (c.len_utf8(), None),
            },
        };
        if let Some(classes) = class {
            return Some(Token { range: at..at + length, classes });
        }
        at += length;
    }
}

/// The length and shape of a run of letters and digits, with the marks that join them in `a.md`,
/// `a_b` and `n/a`.
fn word(text: &str) -> (usize, Classes) {
    let bytes = text.as_bytes();
    let plain = 1 + bytes[1..].iter().take_while(|b| b.is_ascii_lowercase()).count();
    // Nearly every word is like this.
    if bytes[0].is_ascii_alphabetic() && matches!(bytes.get(plain), None | Some(b' ' | b',')) {
        return (plain, Classes::default());
    }
    let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let ends = |&(at, c): &(usize, char)| {
        !(is_letter(c) || matches!(c, '_' | '.' | '/') && text[at + 1..].starts_with(is_letter))
    };
    let word = &bytes[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let is_camel = word[0].is_ascii_lowercase() && word.iter().any(u8::is_ascii_uppercase);
    let is_joined = word.iter().any(|b| matches!(b, b'_' | b'.'));
    let shape = if word[0].is_ascii_digit() {
        Classes::of(&[Class::Number])
    } else if is_camel && word.len() > 5 || is_joined && word.len() > 4 {
        Classes::of(&[Class::Literal])
    } else {
        Classes::default()
    };
    (word.len(), shape)
}

/// The length of the quotation that `rest` starts with.
fn quotation(before: &str, rest: &str, mark: char) -> Option<usize> {
    let &(open, close) = QUOTES.iter().find(|(open, _)| *open == mark)?;
    if open == '\'' && before.ends_with(char::is_alphanumeric) {
        return None;
    }
    let inner = &rest[open.len_utf8()..rest.floor_char_boundary(MAX_QUOTATION)];
    Some(open.len_utf8() + inner.find(close)? + close.len_utf8())
}
