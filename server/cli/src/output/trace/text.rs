//! A trace for the terminal. With `--gate` it is the gate's checklist.

use specls_analysis::trace::Verdict;

use super::Report;
use super::requirement::{Link, Requirement};
use crate::output::one_line;

const MAX_TITLE: usize = 72;

pub fn render(report: &Report) -> String {
    let mut blocks: Vec<Vec<String>> = match report.gates {
        true => vec![report.requirements.iter().flat_map(checklist).collect()],
        false => report.requirements.iter().map(requirement).collect(),
    };
    if !report.uncredited.is_empty() {
        let lines = report.uncredited.iter().map(|it| format!("  {}", it.message()));
        blocks.push(["Not counted:".to_owned()].into_iter().chain(lines).collect());
    }
    for failure in &report.failures {
        let fields = failure.fields().into_iter().map(|(label, value)| field(label, &value));
        blocks.push(
            [format!("{}: {}", failure.class, failure.test)].into_iter().chain(fields).collect(),
        );
    }
    blocks.push(report.summary());
    let text =
        |block: &Vec<String>| block.iter().map(|line| one_line(line) + "\n").collect::<String>();
    blocks.iter().filter(|it| !it.is_empty()).map(text).collect::<Vec<_>>().join("\n")
}

fn heading(it: &Requirement) -> String {
    let title = match it.title.char_indices().nth(MAX_TITLE) {
        _ if it.title == it.id => String::new(),
        Some((end, _)) => format!("{}…", &it.title[..end]),
        None => it.title.clone(),
    };
    format!("{}:{}  {}  {title}", it.path, it.line, it.id).trim_end().to_owned()
}

fn field(label: &str, value: &str) -> String {
    format!("  {label:<9} {value}")
}

fn requirement(it: &Requirement) -> Vec<String> {
    let mut lines = vec![heading(it)];
    let status = it.status.as_deref().or(it.retired.then_some("retired"));
    lines.extend(status.map(|status| field("status", status)));
    lines.push(field("criteria", &it.criteria.to_string()));
    let links = |(label, all): (&str, &Vec<Link>)| {
        all.iter().map(|link| field(label, &link.to_string())).collect::<Vec<_>>()
    };
    lines.extend([("design", &it.design), ("story", &it.stories)].into_iter().flat_map(links));
    lines.extend((!it.tasks.is_empty()).then(|| field("tasks", &it.tasks.in_short())));
    lines.extend(it.tasks.0.iter().map(|task| field("", &task.to_string())));
    lines.extend([("code", &it.code), ("test", &it.tests)].into_iter().flat_map(links));
    lines.extend((!it.results.is_empty()).then(|| field("results", &it.results_in_short())));
    lines.extend(it.gaps.iter().map(|gap| field("gap", &gap.message)));
    lines.extend(it.drift_lines().iter().map(|line| field("", line)));
    let uncompared = it.commit.as_ref().filter(|it| it.state == "found" && !it.compared);
    lines.extend(uncompared.map(|it| {
        field("drift", &format!("unknown: commit {} does not have this requirement", it.hash))
    }));
    lines
}

fn checklist(it: &Requirement) -> Vec<String> {
    let mark = match it.gate {
        None => return Vec::new(),
        Some("passed") => 'x',
        Some("unknown") => '?',
        Some(_) => ' ',
    };
    let gaps = it.gaps.iter().filter_map(|gap| match gap.verdict {
        Verdict::Passed if gap.code == "drift" => Some(format!("    note: {}", gap.message)),
        Verdict::Passed => None,
        Verdict::Unknown | Verdict::Failed => Some(format!("    {}", gap.message)),
    });
    [format!("[{mark}] {}", heading(it))].into_iter().chain(gaps).collect()
}
