//! SARIF 2.1.0, as GitHub code scanning takes it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use specls_analysis::Severity;
use specls_analysis::rules::{RULES, Rule};

use super::findings::Located;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');

pub fn log(findings: &[Located]) -> Value {
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "specls", "version": env!("CARGO_PKG_VERSION"), "rules": RULES.map(rule)}},
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { severity.name() }
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code,
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.summary()},
        "help": {"text": rule.page, "markdown": rule.page},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

/// In a message, `{0}` is a placeholder and `[text](target)` a link. Other brackets stay as they
/// are, since a viewer would show their backslashes.
fn plain(message: &str) -> String {
    let text = message.replace('{', "{{").replace('}', "}}");
    if !text.contains("](") {
        return text;
    }
    text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
}

fn result(it: &Located) -> Value {
    let [start, end] = it.range();
    json!({
        "ruleId": it.finding.code,
        "ruleIndex": RULES.iter().position(|rule| rule.code == it.finding.code),
        "level": level(it.finding.severity),
        "message": {"text": plain(&it.finding.message)},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(&it.path, ESCAPED).to_string()},
            "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
        }}],
    })
}
