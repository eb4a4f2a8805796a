//! Reads test reports in the JUnit XML format.

use std::path::Path;

use roxmltree::{Document, Node};
use specls_analysis::trace::results::{Case, Outcome};

use crate::{Error, read_text};

pub fn read(file: &Path) -> Result<Vec<Case>, Error> {
    let broken = |cause: String| Error::new(file, format!("it is not a JUnit report: {cause}"));
    let text = without_colours(&read_text(file)?);
    let document = Document::parse(&text).map_err(|error| broken(error.to_string()))?;
    let root = document.root_element().tag_name().name();
    if !matches!(root, "testsuites" | "testsuite") {
        return Err(broken(format!("its root is <{root}>, not <testsuites> or <testsuite>")));
    }
    let mut cases: Vec<Case> =
        document.descendants().filter(|it| it.has_tag_name("testcase")).map(case).collect();
    // Jest reports a file that it could not load twice, as an error and as a failure.
    cases.dedup_by(|later, earlier| {
        later.class == "Test suite failed to run" && later.name == earlier.name
    });
    if cases.is_empty() {
        return Err(Error::new(file, "the report holds no test case; did the tests run?"));
    }
    Ok(cases)
}

fn case(node: Node<'_, '_>) -> Case {
    let attribute = |name| node.attribute(name).unwrap_or_default().trim().to_owned();
    let child = |name: &str| node.children().find(|it| it.has_tag_name(name));
    let failure = child("failure").or_else(|| child("error"));
    let outcome = match failure {
        Some(_) => Outcome::Failed,
        None if child("skipped").is_some() => Outcome::Skipped,
        None => Outcome::Passed,
    };
    let parts = failure.into_iter().flat_map(|it| [it.attribute("message"), it.text()]).flatten();
    let output = parts.collect::<Vec<_>>().join("\n");
    Case {
        name: attribute("name"),
        class: attribute("classname"),
        file: attribute("file"),
        outcome,
        output,
    }
}

/// Some runners copy a terminal's colour codes into the report, although XML forbids them.
fn without_colours(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next();
    let rest = parts.map(|part| {
        let code = part
            .strip_prefix('[')
            .map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
        code.and_then(|it| it.strip_prefix('m')).unwrap_or(part)
    });
    first.into_iter().chain(rest).collect()
}
