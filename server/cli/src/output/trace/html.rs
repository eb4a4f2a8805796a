//! A trace as one page that loads nothing. Without scripts, only the filter is lost.

use super::Report;
use super::requirement::{Link, Requirement};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// Each class of coverage, and its label.
const COVERAGE: [(&str, &str); 5] = [
    ("both", "Code and tests"),
    ("tests", "Tests only"),
    ("code", "Code only"),
    ("none", "Not cited"),
    ("retired", "Retired"),
];

pub fn render(report: &Report) -> String {
    let summary: String = report.summary().iter().map(|it| element("p", it)).collect();
    let rows: String = report.requirements.iter().enumerate().map(|(at, it)| row(at, it)).collect();
    let (picture, filter) = (picture(&report.requirements), filter());
    let (failures, uncredited) = (failures(report), uncredited(report));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Requirements trace</title>
<style>{STYLE}</style>
<main>
<h1>Requirements trace</h1>
{summary}
{picture}
{failures}
<h2>Requirements</h2>
{filter}
<div class="scroll"><table>
<thead><tr><th>Requirement<th>Criteria<th>Design and stories<th>Code<th>Tests<th>Gaps</thead>
<tbody>
{rows}</tbody>
</table></div>
{uncredited}
</main>
<script>{SCRIPT}</script>
</html>
"#
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(text))
}

fn coverage(it: &Requirement) -> (&'static str, &'static str) {
    COVERAGE[match (it.code.is_empty(), it.tests.is_empty()) {
        _ if it.retired => 4,
        (false, false) => 0,
        (true, false) => 1,
        (false, true) => 2,
        (true, true) => 3,
    }]
}

/// A bar of the whole, and for each spec a square for each requirement.
fn picture(all: &[Requirement]) -> String {
    let (mut bar, mut legend, mut specs) = (String::new(), String::new(), String::new());
    for (class, label) in COVERAGE {
        let count = all.iter().filter(|it| coverage(it).0 == class).count();
        if count > 0 {
            bar += &format!(r#"<span class="{class}" style="flex:{count}"></span>"#);
            legend +=
                &format!(r#"<li><span class="square {class}"></span> {label} <b>{count}</b>"#);
        }
    }
    let numbered: Vec<_> = all.iter().enumerate().collect();
    for spec in numbered.chunk_by(|a, b| a.1.path == b.1.path) {
        let squares: String = spec.iter().map(|(at, it)| square(*at, it)).collect();
        specs += &format!("{}<dd>{squares}</dd>\n", element("dt", &spec[0].1.path));
    }
    format!(
        r#"<figure aria-label="Coverage"><div class="bar">{bar}</div><ul class="legend">{legend}</ul><dl class="specs">{specs}</dl></figure>"#
    )
}

fn square(at: usize, it: &Requirement) -> String {
    let (class, label) = coverage(it);
    format!(
        r##"<a class="square {class}" href="#r{at}" tabindex="-1" title="{}: {label}"></a>"##,
        escape(&it.id)
    )
}

fn filter() -> String {
    let states =
        [("", "All"), ("gaps", "With gaps"), ("drift", "Drifted"), ("failing-tests", "Failing")];
    let options: String = states
        .iter()
        .chain(&COVERAGE)
        .map(|(value, label)| format!(r#"<option value="{value}">{label}"#))
        .collect();
    format!(
        r#"<div id="filter" hidden><label>Filter <input type="search" placeholder="id, title, file or test"></label>
<label>Show <select>{options}</select></label> <output></output></div>"#
    )
}

fn row(at: usize, it: &Requirement) -> String {
    let (class, label) = coverage(it);
    let marks: Vec<&str> =
        it.gaps.iter().flat_map(|gap| ["gaps", gap.code]).chain([class]).collect();
    let title = if it.title == it.id { String::new() } else { element("div", &it.title) };
    let notes: String = [Some(format!("{}:{}", it.path, it.line)), it.status.clone()]
        .iter()
        .flatten()
        .map(|it| element("small", it))
        .collect();
    let gaps: String = it.gaps.iter().map(|gap| element("li", &gap.message)).collect();
    let drift = it.drift.iter().flat_map(|it| [("del", &it.removed), ("ins", &it.added)]);
    let drift: String =
        drift.flat_map(|(name, lines)| lines.iter().map(move |it| element(name, it))).collect();
    format!(
        r#"<tr id="r{at}" data-marks="{}"><th scope="row"><span class="square {class}" title="{label}"></span> {}{title}{notes}<td>{}<td>{}<td>{}<td>{}{}<td><ul class="gaps">{gaps}</ul>{drift}</tr>
"#,
        marks.join(" "),
        element("b", &it.id),
        it.criteria,
        links(it.design.iter().chain(&it.stories)),
        links(&it.code),
        links(&it.tests),
        element("b", &it.results_in_short()),
    )
}

fn links<'a>(all: impl IntoIterator<Item = &'a Link>) -> String {
    let item = |it: &Link| {
        format!(
            "<li>{}{}",
            escape(it.name.as_deref().unwrap_or_default()),
            element("small", &it.place())
        )
    };
    format!("<ul>{}</ul>", all.into_iter().map(item).collect::<String>())
}

fn failures(report: &Report) -> String {
    let items = report.failures.values().map(|it| {
        let fields: String = it
            .fields()
            .iter()
            .map(|(label, value)| element("small", &format!("{label}: {value}")))
            .collect();
        format!("{} {}{fields}", element("b", it.class), escape(&it.test))
    });
    section("Failed tests", items)
}

fn uncredited(report: &Report) -> String {
    section("Citations not counted", report.uncredited.iter().map(|it| escape(&it.message())))
}

/// Nothing, if there are no items.
fn section(title: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|it| format!("<li>{it}\n")).collect();
    if items.is_empty() {
        items
    } else {
        format!("<section><h2>{title}</h2><ul>{items}</ul></section>")
    }
}
