//! Tells tests from the code that they test.

use super::outline::{Line, Outline};
use super::spelling::words;
use crate::path;

const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "e2e", "cypress", "androidtest"];
const TEST_ATTRIBUTES: &[&str] = &["test", "rstest", "fact", "theory"];
const SKIP_ATTRIBUTES: &[&str] = &["ignore", "skip", "disabled"];

/// The test, or the group of tests, that a citation stands in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Test {
    /// From the outermost group inwards. Empty for a comment on a whole file.
    pub names: Vec<String>,
    /// Whether the names are titles, not identifiers.
    pub is_titled: bool,
    pub is_group: bool,
    /// Switched off in the source.
    pub is_skipped: bool,
}

pub fn is_test_path(file: &str) -> bool {
    let stem = path::stem(file);
    let is_test_folder = |name: &str| {
        TEST_FOLDERS.contains(&&*name.to_ascii_lowercase())
            || ["Tests", "_tests", "-tests", "_test"].iter().any(|end| name.ends_with(end))
    };
    path::parent(file).split('/').any(is_test_folder)
        || stem.starts_with("test_")
        || ["test", "tests", "conftest"].contains(&stem)
        || ["_test", "_tests", ".test", ".spec", ".cy", "-spec", "Test", "Tests"]
            .iter()
            .any(|it| stem.ends_with(it))
        || file.ends_with("_spec.rb")
        || path::has_extension(file, &["feature", "bats"])
}

/// A Rust module that its parent compiles only for tests has tests at the top and exports nothing.
pub fn holds_only_tests(outline: &Outline<'_>) -> bool {
    let top = || outline.lines.iter().filter(|it| it.indent == 0 && it.declares.is_some());
    let is_function = |line: &&Line| line.declares.is_some_and(|it| !it.is_group);
    let is_used = |code: &str| code.starts_with("pub") || code.starts_with("fn main(");
    top()
        .filter(is_function)
        .any(|line| outline.attributes(line).any(|it| names(it, TEST_ATTRIBUTES)))
        && !top().any(|line| is_used(line.span.slice(&outline.masked)))
}

/// Whether line `at` is, or is in, something with a test's attribute.
pub fn is_marked(outline: &Outline<'_>, at: usize) -> bool {
    let is_test = |it: &str| {
        names(it, TEST_ATTRIBUTES)
            || ["#[cfg(test)", "#[cfg(all(test"].iter().any(|cfg| it.starts_with(cfg))
    };
    outline.around(at).any(|line| outline.attributes(line).any(is_test))
}

pub fn test_at(outline: &Outline<'_>, at: usize) -> Test {
    let mut declared: Vec<_> = outline.around(at).filter_map(|it| it.declares).collect();
    declared.reverse();
    let is_titled = declared.first().is_some_and(|it| it.is_title);
    declared.retain(|it| it.is_title == is_titled);
    // What a test declares inside itself is part of it.
    if let Some(test) = declared.iter().position(|it| !it.is_group) {
        declared.truncate(test + 1);
    }
    Test {
        names: declared.iter().map(|it| it.name.slice(outline.text).to_owned()).collect(),
        is_titled,
        is_group: declared.last().is_none_or(|it| it.is_group),
        is_skipped: outline.around(at).any(|line| is_skipped(outline, line)),
    }
}

fn is_skipped(outline: &Outline<'_>, line: &Line) -> bool {
    let callee = line.span.slice(&outline.masked).split('(').next().unwrap_or_default();
    let is_off = callee.starts_with('x') || callee.contains(".skip") || callee.contains(".todo");
    let is_always = |it: &str| names(it, SKIP_ATTRIBUTES) && !names(it, &["if", "unless", "on"]);
    line.declares.is_some_and(|it| it.is_title) && is_off || outline.attributes(line).any(is_always)
}

/// Whether an attribute's own name has one of the words.
fn names(attribute: &str, wanted: &[&str]) -> bool {
    let name = attribute.split(['(', ' ', ']']).next().unwrap_or_default();
    words(name).iter().any(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
}
