use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;
use specls_analysis::gate::tagging::{self, NewTag};
use specls_analysis::index::Def;
use specls_analysis::{Edit, did_you_mean};
use specls_project::write::Change;

use crate::Status;
use crate::args::Format;
use crate::failure::Failure;
use crate::output::envelope::Envelope;
use crate::workspace::{self, Selection};

/// Advance a requirement's status tag
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  specls tag REQ-LOAN-001 implemented --commit 1a2b3c4
  specls tag FR-002 fixed --path specs/001-renew")]
pub struct Args {
    /// The requirement's id or name
    id: String,
    /// The new state
    state: State,
    /// The commit that implements it
    #[arg(long, value_name = "SHA")]
    commit: Option<String>,
    /// The file or folder that defines it, when features share the id
    #[arg(long, default_value = ".")]
    path: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum State {
    Implemented,
    Fixed,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let is_hash =
        |text: &str| (4..=64).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_hexdigit());
    let help = "pass `--commit $(git rev-parse --short HEAD)`";
    let tag = match (args.state, args.commit.as_deref()) {
        (State::Implemented, Some(commit)) if is_hash(commit) => NewTag::Implemented { commit },
        (State::Implemented, Some(commit)) => {
            return Err(Failure::parameter(format!("`{commit}` is not a commit's hash"), help));
        }
        (State::Implemented, None) => {
            return Err(Failure::parameter("`implemented` needs `--commit`", help));
        }
        (State::Fixed, Some(_)) => {
            return Err(Failure::parameter("`fixed` takes no `--commit`", "leave the flag out"));
        }
        (State::Fixed, None) => NewTag::Fixed,
    };
    let selection = workspace::open_one(&args.path)?;
    let def = find(&selection, &args.id)?;
    let edit = tagging::edit(selection.project.index(), def, tag);
    let (path, line) =
        (selection.show(&def.document.path), def.document.line_number(def.definition.span));
    let label = format!("{}: {}", def.name(), tag.text());
    let envelope = Envelope {
        output: format!(
            "{path}:{line}: {label}{}\n",
            if edit.is_some() { "" } else { " (unchanged)" }
        ),
        details: json!({"id": def.name(), "path": path, "line": line, "changed": edit.is_some()}),
        labels_updated: edit.iter().map(|_| label.clone()).collect(),
        ..Envelope::default()
    };
    write(&selection, edit.into_iter().map(|edit| (def, edit)).collect())?;
    envelope.print(args.format);
    Ok(Status::Passed)
}

/// The one definition under the chosen path, or else in the whole project.
fn find<'a>(selection: &'a Selection, name: &str) -> Result<Def<'a>, Failure> {
    let index = selection.project.index();
    let mut defs = tagging::named(index, name);
    let is_current_folder = selection.paths.iter().all(|it| selection.show(it) == ".");
    if !is_current_folder || defs.iter().any(|def| selection.holds(&def.document.path)) {
        defs.retain(|def| selection.holds(&def.document.path));
    }
    match defs[..] {
        [only] => Ok(only),
        [] => {
            let nearest = did_you_mean(
                name,
                index.all_requirements().map(|it| it.def.name()).filter(|it| *it != name),
            );
            let help = nearest.map_or_else(
                || "`specls list requirements` shows them all".to_owned(),
                |it| format!("did you mean `{it}`?"),
            );
            Err(Failure::parameter(format!("no requirement `{name}` is defined here"), help))
        }
        _ => {
            let place = |def: &Def<'_>| {
                format!(
                    "{}:{}",
                    selection.show(&def.document.path),
                    def.document.line_number(def.definition.span)
                )
            };
            let places: Vec<String> = defs.iter().take(8).map(place).collect();
            Err(Failure::parameter(
                format!("`{name}` is defined {} times: {}", defs.len(), places.join(", ")),
                "choose one with `--path`",
            ))
        }
    }
}

/// Writes no file unless all of them can be written.
pub fn write(selection: &Selection, edits: Vec<(Def<'_>, Edit)>) -> Result<(), Failure> {
    let mut by_file = BTreeMap::new();
    for (def, edit) in edits {
        by_file
            .entry(&def.document.path)
            .or_insert_with(|| (def.document, Vec::new()))
            .1
            .push(edit);
    }
    let changes = by_file
        .into_values()
        .map(|(document, edits)| Change::prepare(&selection.project, document, edits));
    Ok(changes.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Change::commit)?)
}
