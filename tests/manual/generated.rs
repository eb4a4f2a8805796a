//! The pages that come from the code.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use specls_analysis::rules::RULES;
use specls_analysis::settings::Settings;

use super::{expect_file, read};

const INTRODUCTION: &str = "\
<!-- Generated from server/analysis/src/rules by `SPECLS_BLESS=1 cargo test manual`. -->

# Rules

`specls explain CODE` prints the same text. [Settings](settings.md) change a rule's level, and
comments silence it in one place. In an editor, a rule marked \"on save\" waits until the file is
opened or saved.

| Code | Level | Finds | On save |
|---|---|---|---|
";

/// Draft 7 is the newest that the editors' TOML servers all read.
fn schema() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<Settings>()
}

#[test]
fn the_rules_page_is_current() {
    let rows = RULES.map(|rule| {
        let (code, on_save) = (rule.code, if rule.is_completeness { "yes" } else { "" });
        format!(
            "| [`{code}`](#{code}) | {} | {} | {on_save} |\n",
            rule.severity.name(),
            rule.summary()
        )
    });
    let pages = RULES.map(|rule| rule.to_markdown()).join("\n");
    expect_file("docs/rules.md", &format!("{INTRODUCTION}{}\n{pages}", rows.concat()));
}

#[test]
fn the_schema_is_current() {
    expect_file(
        "docs/specls.schema.json",
        &(serde_json::to_string_pretty(&schema()).unwrap() + "\n"),
    );
}

#[test]
fn the_settings_page_names_every_key() {
    let (schema, page) = (schema().to_value(), read("docs/settings.md"));
    let tables =
        schema["definitions"].as_object().unwrap().iter().filter(|(name, _)| *name != "Levels");
    let tables = tables.map(|(_, table)| table).chain([&schema]);
    let keys = tables.filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys());
    let words: Vec<_> = page.split('`').flat_map(|code| code.split(['.', '[', ']'])).collect();
    assert_eq!(keys.filter(|key| !words.contains(&key.as_str())).collect::<Vec<_>>(), [""; 0]);
}
