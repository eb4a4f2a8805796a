//! Lines as editors count them (LF, CRLF or a lone CR), and the one place where byte offsets
//! become columns.

use crate::Span;

/// The unit that columns are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    /// Characters.
    Utf32,
}

impl Encoding {
    pub fn width(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }

    /// The characters of `line` before `column`. A column inside a character, or past the end of
    /// the line, is clamped.
    pub fn before(
        self,
        column: u32,
        line: impl Iterator<Item = char>,
    ) -> impl Iterator<Item = char> {
        let mut units = 0;
        line.take_while(move |&c| {
            units += self.width(c);
            units <= column as usize && c != '\n' && c != '\r'
        })
    }
}

/// A line and a column, both counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The start of each line of one text.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        Self { starts: std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect() }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32 - 1
    }

    pub fn position(&self, text: &str, offset: u32, encoding: Encoding) -> Position {
        let offset = text.floor_char_boundary(offset as usize);
        let line = self.line(offset as u32);
        let before = &text[self.starts[line as usize] as usize..offset];
        let column = if before.is_ascii() {
            before.len()
        } else {
            before.chars().map(|c| encoding.width(c)).sum()
        };
        Position { line, column: column as u32 }
    }

    /// The byte offset of a position, clamped to its line and to the text.
    pub fn offset(&self, text: &str, position: Position, encoding: Encoding) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return text.len() };
        let before = encoding.before(position.column, text[start as usize..].chars());
        start as usize + before.map(char::len_utf8).sum::<usize>()
    }
}

/// The line that holds `offset`, without its line end.
pub fn line_around(text: &str, offset: usize) -> Span {
    let (before, after) = text.as_bytes().split_at(offset.min(text.len()));
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
    Span::new(start, before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len()))
}

/// The lines of `text` without their ends. Unlike `str::lines`, a lone CR ends a line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or(after);
        Some(line)
    })
}

/// The line end that `text` uses, for lines added to it.
pub fn line_end_of(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_columns_in_each_encoding() {
        let text = "a\r\nö😀x";
        let index = LineIndex::new(text);
        for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)]
        {
            let position = Position { line: 1, column };
            assert_eq!(index.position(text, 9, encoding), position);
            assert_eq!(index.offset(text, position, encoding), 9);
        }
    }

    #[test]
    fn clamps_positions() {
        let text = "😀\r\nb";
        let offset = |line, column| {
            LineIndex::new(text).offset(text, Position { line, column }, Encoding::Utf16)
        };
        assert_eq!([offset(0, 1), offset(0, 99), offset(9, 0)], [0, 4, 7]);
    }

    #[test]
    fn breaks_lines_as_editors_do() {
        let text = "a\rb\r\nc\u{c}\u{2028}d\n";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c\u{c}\u{2028}d"]);
        assert_eq!(LineIndex::new(text).line(text.len() as u32), 3);
    }
}
