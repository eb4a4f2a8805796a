//! An example of Markdown that holds code blocks of its own, with fences as long as its own.
//! To a parser, the first inner block's end closes the example, and code and text swap from there.

use crate::{Span, line_around};

/// The fences of the inner blocks, in examples where they pair up.
pub fn inner_fences(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    if memchr::memmem::find(text.as_bytes(), b"```m").is_none() {
        return found;
    }
    // The open block's fence, and for an example also its inner fences and how many are open.
    let mut outer: Option<&str> = None;
    let mut example: Option<(Vec<Span>, usize)> = None;
    let mut done = 0;
    let marked = memchr::memmem::find_iter(text.as_bytes(), "```").filter_map(|at| {
        let line = (at >= done).then(|| line_around(text, at))?;
        done = line.end as usize;
        Some(line.slice(text).trim())
    });
    for line in marked.filter(|line| line.starts_with("```")) {
        let (fence, info) = line.split_at(line.bytes().take_while(|&b| b == b'`').count());
        match (outer, &mut example) {
            _ if info.contains('`') => {}
            (None, _) => {
                outer = Some(fence);
                example = matches!(info, "md" | "markdown").then(Default::default);
            }
            (Some(outer), _) if fence.len() < outer.len() => {}
            (_, Some((inner, open))) if !info.is_empty() || *open > 0 => {
                inner.push(Span::of(text, fence));
                *open = if info.is_empty() { *open - 1 } else { *open + 1 };
            }
            _ if info.is_empty() => {
                found.extend(example.take().into_iter().flat_map(|(inner, _)| inner));
                outer = None;
            }
            _ => {}
        }
    }
    found
}
