//! The messages and fixes that `unresolved-skill` and `unresolved-agent` share.

use std::cell::LazyCell;

use specls_syntax::Span;

use super::{Context, Report};
use crate::decide::skills::{Judged, Subject};
use crate::decide::{Decision, Reason};
use crate::finding::{Edit, Finding};
use crate::index::{Departure, Missing};
use crate::model::mentions::Sort;
use crate::path;
use crate::read::skills::name_fault;

pub(super) fn report_sort(context: &Context<'_>, report: &mut Report, own: Sort) {
    let noun = if own == Sort::Agent { "subagent" } else { "skill" };
    for Judged { decision, subject } in &context.skills {
        let decision = || decision.clone();
        match subject {
            Subject::Name(sort) if *sort == own => _ = report.decided(decision(), String::new),
            Subject::Missing { missing, sort, is_path } if *sort == own => {
                let nearest = LazyCell::new(|| {
                    missing
                        .nearest
                        .clone()
                        .or_else(|| (!is_path).then(|| nearest(context, missing, own))?)
                });
                let Some(finding) = report
                    .decided(decision(), || message(missing, nearest.clone(), noun, *is_path))
                else {
                    continue;
                };
                nearest.iter().for_each(|(_, text)| _ = finding.suggest(text));
                let home =
                    || (!is_path).then(|| context.index.home_for(context.document, &missing.name));
                let is_new = own == Sort::Skill
                    && missing.within.as_ref().is_none_or(|_| missing.home.is_some());
                if let Some(home) = missing
                    .home
                    .clone()
                    .or_else(home)
                    .filter(|_| is_new && name_fault(&missing.name).is_none())
                {
                    offer_to_create(finding, home);
                }
            }
            Subject::Departed { departure, word, is_certain } if departure.sort() == own => {
                if let Some(finding) = report.decided(decision(), || departed(departure, noun)) {
                    offer_new_name(context, finding, departure, *word, *is_certain);
                }
            }
            Subject::Unloadable(file) if own == Sort::Skill => {
                let decision = decision();
                report.decided(decision.clone(), || unloadable(context, &decision, file));
            }
            _ => {}
        }
    }
}

fn nearest(context: &Context<'_>, missing: &Missing, sort: Sort) -> Option<(String, String)> {
    let (catalog, path) = (context.index.catalog(), &context.document.path);
    let name = match sort {
        _ if missing.within.is_some() => None,
        Sort::Skill => context.index.nearest(context.document, &missing.name),
        Sort::Agent => {
            catalog.names().nearest(&missing.name, |it| catalog.agent(it, path).is_some())
        }
    };
    name.map(|it| (it.to_owned(), it.to_owned()))
}

fn offer_to_create(finding: &mut Finding, home: String) {
    let name = path::file_name(path::parent(&home));
    let text = format!("---\nname: {name}\ndescription: \n---\n\n# {name}\n");
    let fix = finding.fix(format!("Create the skill `{name}`"), Vec::new());
    fix.creates = Some((home, text));
}

fn offer_new_name(
    context: &Context<'_>,
    finding: &mut Finding,
    departure: &Departure,
    word: Span,
    is_certain: bool,
) {
    let Some((name, to)) = departure.new_name().zip(departure.to.as_deref()) else { return };
    let text = context.document.content();
    let (before, after) = (&text[..word.start as usize], &text[word.end as usize..]);
    let is_path = after.starts_with(['/', '\\', '.'])
        || before
            .strip_suffix(['/', '\\'])
            .is_some_and(|it| it.ends_with(|c: char| c.is_alphanumeric() || c == '.'));
    // In a path or after a plugin's name, a new name is not enough for what has also moved.
    let home =
        |file| path::parent(if path::is_skill_file(file) { path::parent(file) } else { file });
    let is_enough = !is_path && !before.ends_with(':') || home(&departure.from) == home(to);
    finding.fix(format!("Change to `{name}`"), vec![Edit::new(word, name)]).safe =
        is_certain && is_enough;
}

fn departed(departure: &Departure, noun: &str) -> String {
    let is_command = noun == "skill" && !path::is_skill_file(&departure.from);
    let (name, noun) = (departure.name(), if is_command { "command" } else { noun });
    let when = departure.commit.as_ref().map_or_else(String::new, |it| format!(" in {it}"));
    match (departure.new_name(), &departure.to) {
        (Some(new), _) => format!("the {noun} `{name}` was renamed to `{new}`{when}"),
        (None, Some(file)) => format!("the {noun} `{name}` was moved to `{file}`{when}"),
        (None, None) => {
            format!("the {noun} `{name}` was deleted{when}; restore it or remove the reference")
        }
    }
}

fn unloadable(context: &Context<'_>, decision: &Decision, file: &str) -> String {
    let name = context.document.slice(decision.span);
    match decision.reason {
        Reason::AgentAsSkill => {
            format!("`{name}` is a subagent, and `skills` loads only skills; remove it")
        }
        Reason::OnlyForUsers => format!(
            "`{name}` has `disable-model-invocation: true`, so a subagent cannot load it; remove that line, or this entry"
        ),
        _ => format!(
            "`{name}` is only in `{}`, which Claude Code does not read; copy or link it into `.claude/skills`",
            path::parent(path::parent(file))
        ),
    }
}

fn message(
    missing: &Missing,
    nearest: Option<(String, String)>,
    noun: &str,
    is_path: bool,
) -> String {
    let Missing { name, within, .. } = missing;
    let fault = match within {
        Some(within) if within.starts_with("the skill") => format!("{within} has no page `{name}`"),
        Some(within) => format!("{within} has no {noun} named `{name}`"),
        None if is_path && missing.elsewhere.is_some() => "this path does not exist".to_owned(),
        None if is_path => format!("this path does not exist, and no skill is named `{name}`"),
        None if missing.elsewhere.is_some() => {
            format!("no skill named `{name}` is loaded for this file")
        }
        None => format!("no {noun} named `{name}`"),
    };
    match (&missing.elsewhere, nearest) {
        (Some(folder), _) => format!("{fault}; the one in `{folder}` is out of reach from here"),
        (None, Some((nearest, _))) => format!("{fault}; did you mean `{nearest}`?"),
        (None, None) => format!("{fault}; create it or remove the reference"),
    }
}
