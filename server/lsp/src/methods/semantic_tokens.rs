use specls_analysis::editor::{self, Token};
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

/// Standard types only, so that every theme colours them.
pub const TYPES: [&str; 5] = ["type", "function", "enumMember", "decorator", "keyword"];

pub fn full(engine: &Engine, params: &SemanticTokensParams) -> Option<SemanticTokensResult> {
    let (view, document) = engine.document(&params.text_document.uri)?;
    let mut last = Position::default();
    let encode = |(span, token)| {
        let Range { start, end } = view.range(document, span);
        let previous = std::mem::replace(&mut last, start);
        SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character
                - if start.line == previous.line { previous.character } else { 0 },
            length: end.character - start.character,
            token_type: match token {
                Token::Definition | Token::Citation => 0,
                Token::Skill => 1,
                Token::Domain => 2,
                Token::Tag => 3,
                Token::Label => 4,
            },
            token_modifiers_bitset: u32::from(token == Token::Definition),
        }
    };
    Some(
        SemanticTokens {
            result_id: None,
            data: editor::tokens(view.index(), document).into_iter().map(encode).collect(),
        }
        .into(),
    )
}
