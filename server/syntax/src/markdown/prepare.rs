//! Makes text as people save it parse as they meant it. Every replacement has the length of what
//! it replaces, so offsets into the result are offsets into the source.

use std::borrow::Cow;

pub fn prepare(text: &str) -> Cow<'_, str> {
    let source = text.as_bytes();
    let mut bytes = Cow::Borrowed(source);
    for at in memchr::memchr3_iter(b'\r', b'<', 0xC2, source) {
        match &source[at..] {
            [b'\r', b'\n', ..] => {}
            // pulldown-cmark does not close a fence at a lone CR.
            [b'\r', ..] => bytes.to_mut()[at] = b'\n',
            [0xC2, 0xA0, ..] => bytes.to_mut()[at..at + 2].fill(b' '),
            // An HTML block would swallow the headings and lists that follow a tag line.
            [b'<', ..] if opens_html_block(text, at) => bytes.to_mut()[at] = b'(',
            _ => {}
        }
    }
    for at in memchr::memmem::find_iter(source, "\u{3000}") {
        if text[..at].ends_with(['#', '-', '*', '+', '.']) {
            bytes.to_mut()[at..at + 3].fill(b' ');
        }
    }
    for fence in super::examples::inner_fences(text) {
        bytes.to_mut()[fence.range()].fill(b'.');
    }
    match bytes {
        Cow::Borrowed(_) => Cow::Borrowed(text),
        Cow::Owned(bytes) => String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned),
    }
}

fn opens_html_block(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let tag = &text[at + 1..];
    (before.is_empty() || before.ends_with(['\n', '\r']))
        && tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && !["pre>", "pre ", "script", "style"].iter().any(|code| tag.starts_with(code))
}
