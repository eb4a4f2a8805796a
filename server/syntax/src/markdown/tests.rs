use super::*;

fn blocks(text: &str) -> Vec<String> {
    let describe = |block: &Block| {
        let kind = match block.kind {
            BlockKind::Heading { level } => format!("h{level}"),
            BlockKind::Line { .. } => "line".into(),
            BlockKind::Item { number, .. } => {
                format!("item{}", number.map_or("", |number| number.slice(text)))
            }
            BlockKind::Row { header } => if header { "header" } else { "row" }.into(),
            BlockKind::Code { closed } => return if closed { "code" } else { "open code" }.into(),
            BlockKind::Rule => return "rule".into(),
        };
        format!("{}{kind} {}", ">".repeat(block.depth.into()), block.span.slice(text))
    };
    parse(text).blocks.iter().map(describe).collect()
}

#[test]
fn fields_are_lines_and_wrapped_text_is_not() {
    assert_eq!(
        blocks("**Status**: Draft\nOwner: desk\n\nThe desk\nrenews a_loan [soon]."),
        ["line **Status**: Draft", "line Owner: desk", "line The desk\nrenews a_loan [soon]."]
    );
}

#[test]
fn items_keep_their_typed_numbers() {
    assert_eq!(
        blocks("1. a\n1. [x] b\n   - c\n**Label:**text"),
        [">item1 a", ">item1 b", ">>item c", "line **Label:**text"]
    );
}

#[test]
fn a_list_goes_on_under_a_label_but_a_wrapped_number_is_text() {
    assert_eq!(blocks("**Fines**\n12. a\n13. b"), ["line **Fines**", ">item12 a", ">item13 b"]);
    assert!(
        blocks("it is due in week\n12. Then it is late").iter().all(|it| it.starts_with("line"))
    );
}

#[test]
fn rules_in_the_middle_hide_nothing() {
    assert_eq!(blocks("# A\n\n---\n### B\n---\n"), ["h1 A", "rule", "h3 B", "rule"]);
}

#[test]
fn reads_a_bom_lone_crs_and_no_break_spaces() {
    assert_eq!(blocks("\u{feff}# A\r```\rx\r```\r##\u{a0}B"), ["h1 A", "code", "h2 B"]);
}

#[test]
fn tag_lines_hide_nothing() {
    assert_eq!(blocks("<div>\n## A\n</div>"), ["h2 A"]);
}

#[test]
fn reads_a_table_that_the_parser_refuses() {
    assert_eq!(blocks("| a | b |\n|---|\n| c"), ["header | a | b |", "row | c"]);
}

#[test]
fn a_field_under_a_table_is_no_row() {
    assert_eq!(
        blocks("a | b\n--|--\nc | d\n**E:** f"),
        ["header a | b", "row c | d", "line **E:** f"]
    );
}

#[test]
fn notices_an_open_fence() {
    assert_eq!(blocks("```sh\nx\n## A\n"), ["open code"]);
}

#[test]
fn finds_links_and_comments() {
    let text = "[a](<b c.md> \"t\") <!-- d --> [e](f.md#g)\n\n<!-- h\n\ni -->";
    let outline = parse(text);
    let targets: Vec<_> = outline.links.iter().map(|link| link.target.slice(text)).collect();
    assert_eq!(targets, ["b c.md", "f.md#g"]);
    let comments: Vec<_> = outline.comments.iter().map(|span| span.slice(text)).collect();
    assert_eq!(comments, ["<!-- d -->", "<!-- h\n\ni -->"]);
}

#[test]
fn survives_deep_nesting() {
    assert_eq!(blocks(&format!("{}a", "> - ".repeat(5_000))).len(), 5_000);
}
