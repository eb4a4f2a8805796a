//! All that is printed goes through here, so that control characters from users' files never
//! reach the terminal and a closed pipe is no error.

pub mod answer;
pub mod brief;
pub mod entry;
pub mod envelope;
pub mod findings;
mod github;
pub mod progress;
pub mod recognised;
pub mod review;
mod sarif;
mod snippet;
pub mod trace;

use std::borrow::Cow;
use std::io::{ErrorKind, Write};

/// A control character, or one that reorders text.
fn is_unsafe(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// The same, for what must stay on one line.
pub fn one_line(text: &str) -> String {
    printable(&text.replace("\r\n", " ").replace(['\n', '\r', '\t'], " ")).into_owned()
}

pub fn print(text: &str) {
    print_styled(&printable(text));
}

/// For text that has been made printable and then coloured.
pub fn print_styled(text: &str) {
    let stdout = std::io::stdout();
    match anstream::AutoStream::choice(&stdout) {
        // The stream would write each piece between two colours by itself.
        anstream::ColorChoice::Never => finish(
            stdout.lock().write_all(anstream::adapter::strip_str(text).to_string().as_bytes()),
        ),
        _ => finish(anstream::stdout().lock().write_all(text.as_bytes())),
    }
}

/// For a patch, whose bytes must be exact unless a person reads them.
pub fn print_exact(text: &str) {
    use std::io::IsTerminal;
    let mut stdout = std::io::stdout().lock();
    if stdout.is_terminal() {
        print(&text.replace("\r\n", "\n"))
    } else {
        finish(stdout.write_all(text.as_bytes()))
    }
}

fn finish(written: std::io::Result<()>) {
    if let Err(error) = written
        && error.kind() != ErrorKind::BrokenPipe
    {
        say("error", &format!("the output could not be written: {error}"));
        std::process::exit(2);
    }
}

pub fn print_json(value: &serde_json::Value) {
    let mut text = format!("{value:#}\n");
    // JSON itself escapes only the first 32.
    while let Some(c) = text.chars().find(|&c| is_unsafe(c)) {
        text = text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    }
    print_exact(&text);
}

/// One line on standard error, such as `warning: ...`.
pub fn say(label: &str, message: &str) {
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{label}: {}", one_line(message));
}

/// `1 error`, `2 errors`
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
