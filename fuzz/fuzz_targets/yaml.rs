//! The YAML tree, its recovery from errors, and the keys at a cursor.

#![no_main]

use specls_syntax::Span;
use specls_syntax::yaml::{self, Node};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let parsed = yaml::parse(&text, Span::new(0, text.len()));
    assert_spans(&text, &parsed.root);
    assert!(parsed.error.is_none_or(|error| text.get(error.span.range()).is_some()));
    yaml::keys_at(&text);
});

fn assert_spans(text: &str, node: &Node) {
    assert!(node.as_str().is_none() || text.get(node.span.range()).is_some(), "{node:?}");
    let entries = node.entries().iter().flat_map(|(key, value)| [key, value]);
    node.items().iter().chain(entries).for_each(|child| assert_spans(text, child));
}
