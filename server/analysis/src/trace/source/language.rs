//! Which files are source, and where their comments and strings are.

use specls_syntax::Span;

use crate::path;

pub struct Language {
    extensions: &'static str,
    line_comments: &'static [&'static str],
    block_comment: Option<(&'static str, &'static str)>,
    /// The quotes of strings that may hold line breaks.
    long_quotes: &'static [&'static str],
    /// Whether `'` opens a string, rather than a character or a lifetime.
    has_single_quotes: bool,
    /// How an attribute, decorator or annotation starts.
    pub attribute: Option<&'static str>,
    /// Whether a function can be declared without a keyword.
    pub has_bare_functions: bool,
}

const JAVA: Language = Language {
    extensions: "java kt kts scala swift c h cc cpp cxx hpp m mm zig proto",
    line_comments: &["//"],
    block_comment: Some(("/*", "*/")),
    long_quotes: &["\"\"\""],
    has_single_quotes: false,
    attribute: Some("@"),
    has_bare_functions: true,
};
const SCRIPT: Language = Language { has_single_quotes: true, ..JAVA };
const PYTHON: Language = Language {
    extensions: "py feature",
    line_comments: &["#"],
    block_comment: None,
    long_quotes: &["\"\"\"", "'''"],
    has_bare_functions: false,
    ..SCRIPT
};
const LANGUAGES: &[Language] = &[
    JAVA,
    PYTHON,
    Language { extensions: "cs", attribute: Some("["), ..JAVA },
    Language { extensions: "go", long_quotes: &["`"], has_bare_functions: false, ..JAVA },
    Language {
        extensions: "rs",
        long_quotes: &["\""],
        attribute: Some("#["),
        has_bare_functions: false,
        ..JAVA
    },
    Language {
        extensions: "js jsx mjs cjs ts tsx mts cts vue svelte",
        long_quotes: &["`"],
        ..SCRIPT
    },
    Language { extensions: "dart groovy", ..SCRIPT },
    Language { extensions: "php", attribute: Some("#["), ..SCRIPT },
    Language { extensions: "rb ex exs sh bash bats ps1 pl r jl tf", attribute: None, ..PYTHON },
    Language {
        extensions: "sql lua",
        line_comments: &["--"],
        attribute: None,
        has_bare_functions: false,
        ..SCRIPT
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Comment,
    String,
}

impl Language {
    pub fn of(path: &str) -> Option<&'static Language> {
        let (stem, extension) = path::file_name(path).rsplit_once('.')?;
        let has =
            |it: &&Language| it.extensions.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
        LANGUAGES.iter().find(has).filter(|_| !stem.ends_with(".min"))
    }

    /// The comments and strings, in order. A docstring is a comment.
    pub fn tokens(&self, text: &str) -> Vec<(Span, Token)> {
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(ahead) = text[at..].find(['/', '#', '-', '"', '\'', '`']) {
            let (before, rest) = text.split_at(at + ahead);
            at = before.len() + 1;
            // The escape is one in a regular expression.
            if let Some((length, token)) =
                self.token(before, rest).filter(|_| !before.ends_with('\\'))
            {
                at = before.len() + length;
                tokens.push((Span::new(before.len(), at), token));
            }
        }
        tokens
    }

    /// The length of the token that `rest` starts with.
    fn token(&self, before: &str, rest: &str) -> Option<(usize, Token)> {
        let is_in_word = rest.starts_with('#') && before.ends_with(|c: char| !c.is_whitespace());
        if self.line_comments.iter().any(|it| rest.starts_with(it)) && !is_in_word {
            return Some((rest.find(['\n', '\r']).unwrap_or(rest.len()), Token::Comment));
        }
        if let Some((open, close)) = self.block_comment.filter(|(open, _)| rest.starts_with(open)) {
            return Some((through(rest, open.len(), close), Token::Comment));
        }
        if let Some(hashes) = self.raw_hashes(before).filter(|_| rest.starts_with('"')) {
            return Some((through(rest, 1, &format!("\"{hashes}")), Token::String));
        }
        if let Some(quote) = self.long_quotes.iter().find(|it| rest.starts_with(**it)) {
            let lead = before.trim_end_matches('r').trim_end_matches([' ', '\t']);
            let is_docstring = self.extensions == PYTHON.extensions
                && (lead.is_empty() || lead.ends_with('\n'))
                && !lead.trim_end().ends_with(['(', '[', ',', '=', '\\']);
            let token = if is_docstring { Token::Comment } else { Token::String };
            return Some((quoted(rest, quote, true), token));
        }
        let is_character = || rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'');
        let opens = rest.starts_with('"')
            || rest.starts_with('\'') && (self.has_single_quotes || is_character());
        opens.then(|| (quoted(rest, &rest[..1], false), Token::String))
    }

    /// The `#` signs of a raw string in Rust, if one opens after `before`.
    fn raw_hashes<'a>(&self, before: &'a str) -> Option<&'a str> {
        let lead = before.trim_end_matches('#');
        (self.extensions == "rs" && lead.ends_with('r')).then(|| &before[lead.len()..])
    }
}

/// The length up to the end of the first `close` after `from`.
fn through(text: &str, from: usize, close: &str) -> usize {
    text[from..].find(close).map_or(text.len(), |at| from + at + close.len())
}

/// A short string ends with its line, so that a stray quote costs no more than that.
fn quoted(text: &str, quote: &str, is_long: bool) -> usize {
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while let Some(&byte) = bytes.get(at) {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return at + quote.len();
        }
        if byte == b'\n' && !is_long {
            return at;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}
