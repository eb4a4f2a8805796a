use std::sync::LazyLock;

use super::key::Key;
use super::text::{is_unspaced, joins};

/// Whether two titles could name the same thing: most words of the shorter are in the longer.
/// A missing title could name anything.
pub fn similar_titles(a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    let (mut a, mut b) = (stems(a), stems(b));
    if a.len() > b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    a.iter().filter(|stem| b.contains(stem)).count() * 5 >= a.len() * 3
}

/// The first letters of each word that carries meaning, and each character of Chinese or Japanese.
fn stems(title: &str) -> Vec<Key> {
    // Every requirement sentence has these.
    static COMMON: LazyLock<[Key; 10]> = LazyLock::new(|| {
        ["the", "and", "for", "with", "syste", "must", "shall", "shoul", "user", "users"]
            .map(|it| Key::EMPTY.with_word(it))
    });
    let title = &title[..title.floor_char_boundary(160)];
    let words = title
        .split(|c: char| !joins(c))
        .filter(|word| word.len() > 2)
        .map(|word| word.chars().take(5).fold(Key::EMPTY, Key::with_letter))
        .filter(|stem| !COMMON.contains(stem));
    words.chain(title.chars().filter(|&c| is_unspaced(c)).map(|c| Key::EMPTY.with(c))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_title_is_the_same() {
        assert!(similar_titles("Renewing loans", "Members can renew loans twice"));
        assert!(!similar_titles("System MUST renew loans", "System MUST record returns"));
    }
}
