//! A trace as one page that loads nothing. Without scripts, only the filter is lost.

use percent_encoding::utf8_percent_encode;

use super::Report;
use super::markup::{element, escape, inline, message};
use super::requirement::{Link, Requirement};
use crate::output::sarif::ESCAPED;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// Each class of coverage, and its label.
const COVERAGE: [(&str, &str); 7] = [
    ("both", "Code and tests"),
    ("tests", "Tests only"),
    ("code", "Code only"),
    ("finished", "Only tasks, finished"),
    ("planned", "Only tasks, unfinished"),
    ("none", "Not cited"),
    ("retired", "Retired"),
];

/// A column's heading, and how it shows a requirement. One that is empty all the way is left out.
type Column = (&'static str, fn(&Requirement, Address<'_>) -> String);

const COLUMNS: [Column; 7] = [
    ("Criteria", |it, _| it.criteria.to_string()),
    ("Design", |it, address| links(&it.design, inline, address)),
    ("Stories", |it, address| links(&it.stories, inline, address)),
    ("Tasks", tasks),
    ("Code", |it, address| links(&it.code, escape, address)),
    ("Tests", |it, address| links(&it.tests, escape, address) + &results(it)),
    ("Gaps", |it, _| gaps(it)),
];

/// Where a place leads, with `{path}` and `{line}` in it.
#[derive(Clone, Copy)]
struct Address<'a>(&'a str);

impl Address<'_> {
    fn link(self, path: &str, line: u32) -> String {
        let encoded = utf8_percent_encode(path, ESCAPED).to_string();
        let href = self.0.replace("{line}", &line.to_string()).replace("{path}", &encoded);
        // A line may break after each folder.
        let shown = escape(path).replace('/', "/<wbr>");
        format!(r#"<a href="{}">{shown}:{line}</a>"#, escape(&href))
    }
}

pub fn render(report: &Report, address: &str) -> String {
    let address = Address(address);
    let summary: String = report.summary().iter().map(|it| element("p", it)).collect();
    let (picture, filter) = (picture(&report.requirements), filter());
    let table = table(&report.requirements, address);
    let (failures, uncredited) = (failures(report), uncredited(report, address));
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
<div class="scroll">{table}</div>
{uncredited}
</main>
<script>{SCRIPT}</script>
</html>
"#
    )
}

fn coverage(it: &Requirement) -> (&'static str, &'static str) {
    COVERAGE[match (it.code.is_empty(), it.tests.is_empty()) {
        _ if it.retired => 6,
        (false, false) => 0,
        (true, false) => 1,
        (false, true) => 2,
        _ if it.tasks.are_finished() => 3,
        _ if !it.tasks.is_empty() => 4,
        _ => 5,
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
    let states = [
        ("", "All"),
        ("tasks-left", "With tasks left"),
        ("gaps", "With gaps"),
        ("drift", "Drifted"),
        ("failing-tests", "Failing"),
    ];
    let options: String = states
        .iter()
        .chain(&COVERAGE)
        .map(|(value, label)| format!(r#"<option value="{value}">{label}"#))
        .collect();
    format!(
        r#"<div id="filter" hidden><label>Filter <input type="search" autocomplete="off" placeholder="id, title, file, task or test"></label>
<label>Show <select autocomplete="off">{options}</select></label> <output></output></div>"#
    )
}

fn table(all: &[Requirement], address: Address<'_>) -> String {
    let is_used = |(_, cell): &&Column| all.iter().any(|it| !cell(it, address).is_empty());
    let columns: Vec<&Column> = COLUMNS.iter().filter(is_used).collect();
    let headings: String = columns.iter().map(|(heading, _)| format!("<th>{heading}")).collect();
    let row = |(at, it): (usize, &Requirement)| {
        let mut marks: Vec<&str> = it.gaps.iter().flat_map(|gap| ["gaps", gap.code]).collect();
        marks.extend(
            it.tasks.are_left().then_some("tasks-left").into_iter().chain([coverage(it).0]),
        );
        let cells: String =
            columns.iter().map(|(_, cell)| format!("<td>{}", cell(it, address))).collect();
        let (marks, heading) = (marks.join(" "), heading(it, address));
        format!("<tr id=\"r{at}\" data-marks=\"{marks}\">{heading}{cells}</tr>\n")
    };
    let rows: String = all.iter().enumerate().map(row).collect();
    format!(
        "<table>\n<thead><tr><th>Requirement{headings}</thead>\n<tbody>\n{rows}</tbody>\n</table>"
    )
}

fn heading(it: &Requirement, address: Address<'_>) -> String {
    let (class, label) = coverage(it);
    let title = if it.title == it.id { String::new() } else { inline(&it.title) };
    let status = it.status.as_deref().map(|it| format!("<small>{}</small>", inline(it)));
    format!(
        r#"<th scope="row"><span class="square {class}" title="{label}"></span> <b>{}</b><div>{title}</div><small>{}</small>{}"#,
        inline(&it.id),
        address.link(&it.path, it.line),
        status.unwrap_or_default()
    )
}

/// `name` shows a link's name, which in a document is Markdown and in code is not.
fn links(all: &[Link], name: fn(&str) -> String, address: Address<'_>) -> String {
    list(all.iter().map(|it| {
        let name = name(it.name.as_deref().unwrap_or_default());
        format!("{name}<small>{}</small>", address.link(&it.path, it.line))
    }))
}

/// The list is folded, since one requirement may have all the tasks of a change.
fn tasks(it: &Requirement, address: Address<'_>) -> String {
    if it.tasks.is_empty() {
        return String::new();
    }
    let list = list(it.tasks.0.iter().map(|task| {
        let (id, title, place) =
            (element("b", &task.id), inline(&task.title), address.link(&task.path, task.line));
        format!("{id} {title}<small>{}, {place}</small>", task.status)
    }));
    format!("<details>{}{list}</details>", element("summary", &it.tasks.in_short()))
}

fn results(it: &Requirement) -> String {
    if it.results.is_empty() { String::new() } else { element("b", &it.results_in_short()) }
}

fn gaps(it: &Requirement) -> String {
    let gap = |text| format!(r#"<span class="gap">{}</span>"#, message(text));
    let drift = it.drift.iter().flat_map(|it| [("del", &it.removed), ("ins", &it.added)]);
    let drift = drift.flat_map(|(name, lines)| {
        lines.iter().map(move |it| format!("<{name}>{}</{name}>", inline(it)))
    });
    list(it.gaps.iter().map(|it| gap(&it.message))) + &drift.collect::<String>()
}

/// Nothing, if there are no items.
fn list(items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|it| format!("<li>{it}")).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}

fn failures(report: &Report) -> String {
    let items = report.failures.iter().map(|it| {
        let fields: String = it
            .fields()
            .iter()
            .map(|(label, value)| format!("<small>{label}: {}</small>", message(value)))
            .collect();
        format!("{} {}{fields}", element("b", it.class), escape(&it.test))
    });
    section("Failed tests", items)
}

fn uncredited(report: &Report, address: Address<'_>) -> String {
    let all = report.uncredited.iter();
    let items =
        all.map(|it| format!("{}: {}", address.link(&it.path, it.line), message(&it.cause())));
    section("Citations not counted", items)
}

/// Nothing, if there are no items.
fn section(title: &str, items: impl Iterator<Item = String>) -> String {
    let list = list(items);
    if list.is_empty() { list } else { format!("<section><h2>{title}</h2>{list}</section>") }
}
