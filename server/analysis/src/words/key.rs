//! Text as a number, so that no word is copied to be looked up.

/// The FNV-1a hash of a phrase in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub const EMPTY: Key = Key(0xcbf2_9ce4_8422_2325);

    pub fn with(self, c: char) -> Key {
        Key((self.0 ^ u64::from(c)).wrapping_mul(0x100_0000_01b3))
    }

    pub fn with_letter(self, c: char) -> Key {
        match c.is_ascii() {
            true => self.with(c.to_ascii_lowercase()),
            false => c.to_lowercase().fold(self, Key::with),
        }
    }

    pub fn with_word(self, word: &str) -> Key {
        word.chars().fold(self, Key::with_letter)
    }
}
