//! The interfaces of an OpenAPI file.

use specls_syntax::{Span, yaml};

use crate::config::Part;
use crate::model::Document;
use crate::model::{Design, Interface};
use crate::words::Term;

pub const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

pub fn read(document: &Document) -> Design {
    let mut design = Design::default();
    if !document.content().contains("openapi") && !document.content().contains("swagger") {
        return design;
    }
    let root = yaml::parse(document.content(), Span::new(0, document.content().len())).root;
    let Some((key, paths)) = root.entry("paths") else { return design };
    design.sections.push((Part::Api, document.line_number(key.span)));
    for (route, item) in paths.entries() {
        for (method, operation) in item.entries() {
            let Some(name) =
                method.as_str().map(str::to_uppercase).filter(|it| METHODS.contains(&&**it))
            else {
                continue;
            };
            let responses = operation.get("responses").map_or(&[][..], yaml::Node::entries);
            let is_error = |code: &yaml::Node| {
                code.as_str().is_some_and(|it| it.starts_with(['4', '5']) || it == "default")
            };
            if let Some((code, _)) = responses.iter().find(|(code, _)| is_error(code)) {
                design.note(Term::Errors, document.line_number(code.span));
            }
            design.interfaces.push(Interface {
                name: format!("{name} {}", route.as_str().unwrap_or_default()),
                line: document.line_number(method.span),
                // In OpenAPI, an operation without a body or parameters has none.
                has_request: true,
                has_response: !responses.is_empty(),
            });
        }
    }
    design
}
