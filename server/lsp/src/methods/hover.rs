use specls_analysis::editor;
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

pub fn hover(engine: &Engine, params: &HoverParams) -> Option<Hover> {
    let (view, document, offset) = engine.cursor(&params.text_document_position_params)?;
    let hover = editor::hover(view.index(), document, offset)?;
    let is_markdown = engine.abilities.lists("/textDocument/hover/contentFormat", "markdown");
    let text = |text: &String| if is_markdown { escape(text) } else { text.clone() };
    let title =
        if is_markdown { format!("**{}**", escape(&hover.title)) } else { hover.title.clone() };
    let items = hover.items.iter().map(|it| format!("- {}\n", text(it))).collect();
    let blocks: Vec<String> =
        [title].into_iter().chain(hover.paragraphs.iter().map(text)).chain([items]).collect();
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = HoverContents::Markup(MarkupContent {
        kind,
        value: blocks.join("\n\n").trim_end().to_owned(),
    });
    Some(Hover { contents, range: Some(view.range(document, hover.span)) })
}

/// Users' text stays text: no link, image, HTML or command. Only what could start one is escaped,
/// since some editors show the backslashes.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '@' | '$' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '#' | '-' | '+' | '=' => at == 0,
            ':' => after.starts_with("//"),
            '.' => before.to_ascii_lowercase().ends_with("www"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
