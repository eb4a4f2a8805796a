use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::{Value, json};
use specls_analysis::index::{AGENT_FOLDERS, Scope, Skill};
use specls_analysis::model::Kind;
use specls_analysis::path;

use crate::Status;
use crate::args::Format;
use crate::failure::Failure;
use crate::output::{self, count, one_line};
use crate::workspace::{self, Selection};

/// Show the requirements or skills that were recognised
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  specls list requirements specs/001-renew
  specls list skills --format json")]
pub struct Args {
    /// What to list
    what: What,
    /// A file or folder [default: the current folder]
    path: Option<PathBuf>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum What {
    Requirements,
    Skills,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let selections = workspace::open(args.path.as_slice())?;
    match args.what {
        What::Requirements => requirements(&selections, args.format),
        What::Skills => skills(&selections, args.format),
    }
    Ok(Status::Passed)
}

fn text(value: &Value) -> String {
    one_line(value.as_str().unwrap_or_default())
}

fn requirements(selections: &[Selection], format: Format) {
    let mut rows = Vec::new();
    for selection in selections {
        let all = selection.project.index().all_requirements();
        for it in
            all.filter(|it| it.kind == Kind::Requirement && selection.holds(&it.def.document.path))
        {
            let def = it.def;
            rows.push(json!({
                "id": def.name(),
                "title": def.title(),
                "path": selection.show(&def.document.path),
                "line": def.document.line_number(def.definition.span),
                "criteria": it.criteria_count(),
                "status": def.definition.status.map(|span| def.slice(span)),
            }));
        }
    }
    rows.sort_by(|a, b| a["path"].as_str().cmp(&b["path"].as_str()));
    if rows.is_empty() {
        output::say(
            "note",
            "no requirement was recognised; specls looked for REQ, FR and NFR ids, for other prefixes whose definitions carry criteria, and for Kiro's and OpenSpec's `Requirement` headings",
        );
    }
    if format == Format::Json {
        return output::print_json(&json!({"version": 1, "requirements": rows}));
    }
    let line = |row: &Value| {
        let name = if row["title"] == row["id"] || row["title"] == "" {
            text(&row["id"])
        } else {
            format!("{}  {}", text(&row["id"]), shorten(&text(&row["title"])))
        };
        let status = if row["status"].is_null() {
            String::new()
        } else {
            format!(", {}", text(&row["status"]))
        };
        let criteria = if row["criteria"] == 1 {
            "1 criterion".to_owned()
        } else {
            format!("{} criteria", row["criteria"])
        };
        format!("{}:{}  {name}  ({criteria}{status})\n", text(&row["path"]), row["line"])
    };
    output::print(&format!(
        "{}{}\n",
        rows.iter().map(line).collect::<String>(),
        count(rows.len(), "requirement")
    ));
}

fn shorten(text: &str) -> String {
    text.char_indices()
        .nth(72)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn skills(selections: &[Selection], format: Format) {
    let mut rows = Vec::new();
    let mut searched: Vec<String> = AGENT_FOLDERS
        .iter()
        .map(|it| format!("{it}/skills"))
        .chain(["skills".to_owned()])
        .collect();
    let own_folders = searched.len();
    for selection in selections {
        let index = selection.project.index();
        // A skill is of interest where it lies, and where it can be used.
        let is_wanted = |it: &&Skill| {
            it.scope == Scope::User
                || selection.holds(&it.file)
                || selection.paths.iter().any(|path| it.is_visible_from(&path::join(path, "_")))
        };
        rows.extend(index.catalog().listed().filter(is_wanted).map(|skill| {
            let description = index.document(&skill.file).and_then(|it| it.skill.as_ref()).map(|it| &*it.description);
            json!({"name": skill.name, "path": selection.show(&skill.file), "description": description.unwrap_or(""), "scope": skill.scope.name()})
        }));
        searched.extend(index.config().settings.skill_folders.iter().cloned());
    }
    searched.extend(specls_project::user_folders().iter().map(|it| specls_project::slashed(it)));
    rows.sort_by_key(|row| (text(&row["name"]), text(&row["path"])));
    rows.dedup();
    if format == Format::Json {
        return output::print_json(&json!({"version": 1, "skills": rows, "searched": searched}));
    }
    let line = |row: &Value| {
        format!(
            "{}  {}  ({})\n  {}\n",
            text(&row["name"]),
            text(&row["path"]),
            text(&row["scope"]),
            shorten(&text(&row["description"]))
        )
        .replace("\n  \n", "\n")
    };
    let (own, others) = searched.split_at(own_folders);
    output::print(&format!(
        "{}{}\n\nLooked in:\n  in every folder of the project: {}\n  each plugin with .claude-plugin/plugin.json, and your installed plugins\n  {}\n",
        rows.iter().map(line).collect::<String>(),
        count(rows.len(), "skill"),
        own.join(", "),
        others.join(", "),
    ));
}
