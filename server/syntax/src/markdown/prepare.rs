//! Makes text as people save it parse as they meant it. Every replacement has the length of what
//! it replaces, so offsets into the result are offsets into the source.

use std::borrow::Cow;

use crate::{Span, lines};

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
    // Blocks point into the source, so parsing bold would only take time.
    let is_text = |at: usize| source.get(at).is_some_and(|it| *it > b' ' && *it != b'*');
    for at in memchr::memmem::find_iter(source, "**") {
        if is_text(at + 2) || at > 0 && is_text(at - 1) && source[at - 1] != b'>' {
            bytes.to_mut()[at..at + 2].fill(b',');
        }
    }
    let mut above = "";
    for line in lines(text) {
        if let Some((mark, with)) = false_underline(text, above, line) {
            bytes.to_mut()[mark.range()].fill(with);
        } else if let Some(number) = resumed_number(above, line) {
            // Only a 1 may start a list right under other text.
            let digits = &mut bytes.to_mut()[Span::of(text, number).range()];
            digits.fill(b'0');
            digits[number.len() - 1] = b'1';
        }
        above = line;
    }
    for fence in super::examples::inner_fences(text) {
        bytes.to_mut()[fence.range()].fill(b'.');
    }
    match bytes {
        Cow::Borrowed(_) => Cow::Borrowed(text),
        Cow::Owned(bytes) => String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned),
    }
}

/// What Markdown would take as part of the line above, and the byte that keeps it apart: an empty
/// item, which is yet to be typed, and a rule right under a label or a sentence. Either would make
/// that line a heading over all that follows.
fn false_underline(text: &str, above: &str, line: &str) -> Option<(Span, u8)> {
    fn content(line: &str) -> &str {
        line.trim_start_matches([' ', '\t', '>'])
    }
    let may_be_mark = |byte| matches!(byte, b'-' | b'*' | b'+' | b'.' | b')' | b' ' | b'\t');
    if line.len() > 100 || !line.bytes().next_back().is_some_and(may_be_mark) {
        return None;
    }
    let mark = content(line).trim_end();
    let is_empty_item = match mark.as_bytes() {
        [b'-' | b'*' | b'+'] => true,
        [digits @ .., b'.' | b')'] => {
            (1..4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    let span = Span::of(text, mark);
    if is_empty_item {
        let below = lines(&text[span.end as usize..]).nth(1).unwrap_or("");
        let indent = |line: &str| line.len() - content(line).len();
        let goes_on = !content(below).is_empty() && indent(below) > indent(line);
        return (!goes_on && !content(above).is_empty()).then_some((span, b' '));
    }
    let is_rule = mark.len() >= 3 && mark.bytes().all(|byte| byte == b'-');
    let is_no_title = || above.trim_end().trim_end_matches('*').ends_with([':', '：', '.', '。']);
    (is_rule && is_no_title()).then_some((span, b'_'))
}

/// The number of an item that goes on with a list after a label.
fn resumed_number<'a>(above: &str, line: &'a str) -> Option<&'a str> {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let is_item =
        (1..4).contains(&digits) && matches!(line.as_bytes()[digits..], [b'.' | b')', b' ', ..]);
    let is_label = || above.trim_end().ends_with([':', '：', '*']);
    Some(&line[..digits]).filter(|it| is_item && *it != "1" && is_label())
}

fn opens_html_block(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let tag = &text[at + 1..];
    (before.is_empty() || before.ends_with(['\n', '\r']))
        && tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && !["pre>", "pre ", "script", "style"].iter().any(|code| tag.starts_with(code))
}
