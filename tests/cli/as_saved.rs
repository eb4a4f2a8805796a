//! A file has the same findings, however it was saved.

use crate::support::{harbour, saved_as};

#[track_caller]
fn assert_findings(path: &str, text: &str, forms: &[&str], expected: &[&str]) {
    let sandbox = harbour::project();
    sandbox.write(path, text);
    let plain = sandbox.run(&["check", path, "--format", "json"]);
    let expected: Vec<String> = expected.iter().map(|it| format!("{path}:{it}")).collect();
    assert_eq!(plain.briefly(), expected);
    for form in forms {
        sandbox.write(path, saved_as(form, text));
        assert_eq!(
            sandbox.run(&["check", path, "--format", "json"]).json(),
            plain.json(),
            "{form}"
        );
    }
}

#[test]
fn german_from_windows() {
    let text = "\
### REQ-011: Liegegeld erhöhen
```sh
# Größe prüfen
```

### REQ-012: Liegegeld kürzen
**AKZEPTANZKRITERIEN:**
* Die Rechnung zeigt 12 €

### relevante skills
* .claude\\skills\\tides\\SKILL.md
* hafen-büro
";
    assert_findings(
        "Unsere Pläne/Häfen [alt].md",
        text,
        &["crlf", "cr", "bom", "utf-16le", "utf-16be", "windows-1252"],
        &["1 missing-criteria", "12 unresolved-skill"],
    );
}

#[test]
fn chinese_with_full_width_marks() {
    let text = "\
# 港口需求

### REQ-PORT-001：预订泊位
船长可以在进港之前预订一个空闲的泊位。

**验收标准：**泊位保留 24 小时

### REQ-PORT-002：取消预订
船长可以随时取消自己的预订（参见REQ-PORT-001）。
";
    assert_findings("SPEC/01-REQUIREMENTS.md", text, &["gbk", "utf-16le"], &["8 missing-criteria"]);
}

#[test]
fn japanese() {
    let text = "\
# 港の要件

### REQ-021: 係留場所を予約する
船長は入港の前に係留場所を予約できます。

#### 受け入れ基準
- 予約は24時間有効になる

### REQ-022: 予約を取り消す
船長はいつでも予約を取り消せます。
";
    assert_findings(
        "docs/requirements.md",
        text,
        &["shift_jis", "euc-jp"],
        &["9 missing-criteria"],
    );
}

#[test]
fn pasted_from_a_word_processor() {
    let text = "REQ\u{2011}031 \u{2013} Moor\n======\n\n3.2 ✅ Acceptance\u{a0}criteria (agreed)\n+\tThe berth is held for\n\t24 hours\n\nREQ-032 - Leave\n======\n\nFollows REQ-031.\u{c}\n";
    assert_findings("docs/requirements.md", text, &["crlf", "utf-16le"], &["8 missing-criteria"]);
}

#[test]
fn a_skill_configuration() {
    let text = "# Für die Werft\ndev_skills:\n  plugin_path: crew\n  always_include:\n    - skill: größe\n";
    let sandbox = crate::support::plugins::project();
    let path = crate::support::plugins::CONFIG;
    for form in ["utf-8", "crlf", "cr", "bom", "utf-16le", "windows-1252"] {
        sandbox.write(path, saved_as(form, text));
        let run = sandbox.run(&["check", "--format", "concise"]);
        run.assert_prints(&[":5:14: error[unresolved-skill]", "`größe`"]);
        assert_eq!(run.stdout.lines().count(), 1, "{form}");
    }
}
