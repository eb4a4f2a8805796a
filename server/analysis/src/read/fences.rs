//! Code fences that were left open over requirements.

use specls_syntax::lines;
use specls_syntax::markdown::{BlockKind, fence_language};

use super::field::undecorated;
use super::page::Page;
use crate::model::{Document, Fault, FaultKind, Id, Role};
use crate::words::Term;

pub fn read(page: &Page<'_>, document: &mut Document) {
    if document.role < Role::Other {
        return;
    }
    for (at, block) in page.blocks.iter().enumerate() {
        let BlockKind::Code { closed } = block.kind else { continue };
        let code = page.text_of(at);
        let fence = &code[..code.len() - code.trim_start_matches(['`', '~']).len()];
        // Fences in an example of Markdown pair up in ways that the author never meant.
        if fence.len() < 3 || matches!(fence_language(code), "md" | "markdown") && closed {
            if fence.len() == 3 && lines(code).skip(1).any(|line| opens_another(line, fence)) {
                return;
            }
            continue;
        }
        if closed && !document.is_spec()
            || closed && !code[3..].contains("\n#") && !code.contains("\r#")
        {
            continue;
        }
        // Without its own closing fence, it runs on to the end of the next code block.
        let length = lines(code).skip(1).position(|line| opens_another(line, fence));
        let mut hidden =
            lines(code).skip(1).take(length.unwrap_or(if closed { 0 } else { usize::MAX }));
        if let Some(heading) = hidden.find_map(|line| definition(page, line)) {
            let message = format!(
                "this code fence is not closed, so it hides `{heading}`; close it with {fence}"
            );
            document.faults.push(Fault::new(FaultKind::Fence, page.span(fence), message));
        }
    }
}

fn opens_another(line: &str, fence: &str) -> bool {
    line.trim_start().strip_prefix(fence).is_some_and(|info| info.starts_with(char::is_alphabetic))
}

/// The requirement or story that a line would define.
fn definition<'a>(page: &Page<'_>, line: &'a str) -> Option<&'a str> {
    let text = undecorated(line);
    let is_heading = line.starts_with("##");
    if let Some((id, typed)) = Id::at_start(text) {
        let is_marked = is_heading || line.contains(&format!("**{typed}"));
        return Some(typed)
            .filter(|_| is_marked && matches!(id.head(), "REQ" | "FR" | "NFR" | "US"));
    }
    let named =
        [Term::Requirement, Term::Story].into_iter().find_map(|term| page.words.strip(term, text));
    let is_named = named.is_some_and(|rest| {
        rest.trim_start().starts_with(|c: char| c == ':' || c.is_ascii_digit())
    });
    Some(text.trim_end()).filter(|_| is_heading && is_named)
}
