//! How phrases and text are made comparable.

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}' | '\u{2011}')
}

/// Lower case, with one space for each run of white space, hyphens and underscores.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return fold_ascii(text);
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase());
        } else if !is_gap(c) {
            folded.extend(if c == '’' { '\'' } else { c }.to_lowercase());
        } else if !folded.is_empty() && !folded.ends_with(' ') {
            folded.push(' ');
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// Nearly every line is folded, and these loops take many bytes at a time.
fn fold_ascii(text: &str) -> String {
    let mut bytes = text.to_ascii_lowercase().into_bytes();
    for byte in &mut bytes {
        *byte = if matches!(byte, b'\t'..=b'\r' | b'-' | b'_') { b' ' } else { *byte };
    }
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    if pairs.fold(false, |found, (&a, &b)| found | (a == b' ') & (b == b' ')) {
        bytes.dedup_by(|a, b| (*a, *b) == (b' ', b' '));
    }
    bytes.pop_if(|last| *last == b' ');
    if bytes.first() == Some(&b' ') {
        bytes.remove(0);
    }
    String::from_utf8(bytes).unwrap_or_default()
}

/// Whether `c` belongs to a script that is written without spaces.
pub fn is_unspaced(c: char) -> bool {
    c >= '\u{2e80}' && c.is_alphabetic()
}

/// Whether `c` makes one word with the letters beside it.
pub(super) fn joins(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii() && c.is_alphanumeric() && !is_unspaced(c)
}

/// Where `phrase` stands in `text` as whole words.
pub fn find_word(text: &str, phrase: &str) -> Option<usize> {
    if !text.contains(phrase) {
        return None;
    }

    text.match_indices(phrase).map(|(at, _)| at).find(|&at| {
        !(phrase.starts_with(joins) && text[..at].ends_with(joins)
            || phrase.ends_with(joins) && text[at + phrase.len()..].starts_with(joins))
    })
}
