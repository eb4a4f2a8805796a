//! Which links and paths to files are held to exist, and which dead ones are excused.

use std::collections::BTreeMap;

use specls_syntax::Span;

use super::{Case, Judged, Subject, excuse};
use crate::decide::Reason;
use crate::decide::thresholds::LINKS_WITH_ONE_CAUSE;
use crate::index::{LinkTarget, Skill};
use crate::model::mentions::PathForm;
use crate::model::{Link, LinkKind, Role};
use crate::path;

/// A skill's folders of pages to read. Other projects seldom have one of these.
const PAGE_FOLDERS: [&str; 2] = ["references", "reference"];
const INSTRUCTIONS: [&str; 4] = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md"];

/// Why a link is looked at.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    InSpec,
    InSkill,
    /// In any other document, it leads to or into a skill.
    ToSkill,
    Import,
    /// A path in backticks that starts in one of the skill's folders.
    OwnFile,
    /// A path in backticks where the agent may also find, or make, files of the project.
    Step,
}

pub fn judge<'a>(case: Case<'a, '_>) -> Vec<Judged<'a>> {
    let Case { index, document, .. } = case;
    let (mut judged, mut followed) = (Vec::new(), Vec::new());
    for link in &document.links {
        match duty(case, link) {
            Some(duty) => followed.push((link, duty, index.follow(document, link))),
            None if document.mentions.path_form(link.target).is_some() => {}
            None => {
                judged.push(Judged::new(link.target, Reason::LinkNotChecked, Subject::File(None)))
            }
        }
    }
    let alive =
        |duty| followed.iter().any(|it| it.1 == duty && matches!(it.2, LinkTarget::Found(..)));
    let (has_link, has_file) = (alive(Duty::InSkill), alive(Duty::OwnFile) || alive(Duty::Step));
    let mut by_cause: BTreeMap<String, Vec<(Span, String)>> = BTreeMap::new();
    for (link, duty, target) in followed {
        let typed = document.slice(link.target);
        let (file, anchor) = typed.split_once('#').unwrap_or((typed, ""));
        let span = document.span_of(file);
        judged.push(match target {
            LinkTarget::Found(file, _) => Judged::found(link.target, &file, Subject::File(None)),
            LinkTarget::Unknown => Judged::new(span, Reason::InAnotherProject, Subject::File(None)),
            LinkTarget::NoHeading(file) => Judged::new(
                document.span_of(anchor),
                dead_anchor(link, anchor),
                Subject::Heading(file),
            ),
            LinkTarget::NoFile(target) => {
                match (moved(case, file), dead(case, link, duty, has_file)) {
                    (Some(moved), Reason::LeadsNowhere) => {
                        Judged::new(span, Reason::LeadsNowhere, moved)
                    }
                    (_, Reason::LeadsNowhere)
                        if duty == Duty::InSkill && !has_link && document.skill.is_none() =>
                    {
                        by_cause.entry(String::new()).or_default().push((span, target));
                        continue;
                    }
                    (_, Reason::LeadsNowhere) => {
                        let gone = path::ancestors(&target)
                            .take_while(|it| !it.is_empty() && !index.exists(it))
                            .last();
                        by_cause
                            .entry(gone.unwrap_or(&target).to_owned())
                            .or_default()
                            .push((span, target));
                        continue;
                    }
                    (_, reason) => Judged::new(span, reason, Subject::File(Some(target))),
                }
            }
        });
    }
    for (gone, links) in by_cause {
        let is_shared =
            links.len() >= LINKS_WITH_ONE_CAUSE && links.iter().any(|it| it.1 != links[0].1);
        let count = links.len();
        judged.extend(links.into_iter().enumerate().map(|(at, (span, target))| match at {
            _ if !is_shared => Judged::new(span, Reason::LeadsNowhere, Subject::File(Some(target))),
            0 if gone.is_empty() => {
                Judged::new(span, Reason::PageFromElsewhere, Subject::Folder(String::new(), count))
            }
            0 => Judged::new(span, Reason::LeadsNowhere, Subject::Folder(gone.clone(), count)),
            _ => Judged::new(span, Reason::LinkReportedOnce, Subject::File(None)),
        }));
    }
    judged
}

fn duty(case: Case<'_, '_>, link: &Link) -> Option<Duty> {
    let Case { index, document, own, .. } = case;
    let typed = document.slice(link.target);
    let file = typed.split('#').next().unwrap_or(typed);
    let is_to_skill = || {
        !case.is_record
            && index.catalog().has_own
            && (index.skills_folder(document, link.target).is_some()
                || link.kind == LinkKind::Markdown && skill_at(case, file).is_some())
    };
    match document.mentions.path_form(link.target) {
        Some(PathForm::Import)
            if own.is_some() || INSTRUCTIONS.contains(&path::file_name(&document.path)) =>
        {
            return Some(Duty::Import);
        }
        Some(PathForm::FromRoot) => {
            return (case.instructs() && index.exists(path::parent(file))).then_some(Duty::Step);
        }
        Some(_) if own.is_some_and(|it| starts_at_home(case, it, file)) => {
            return Some(Duty::OwnFile);
        }
        Some(_) if own.is_some_and(|it| it.is_confined) && file.starts_with("scripts/") => {
            return Some(Duty::Step);
        }
        Some(_) => return is_to_skill().then_some(Duty::ToSkill),
        None => {}
    }
    if link.kind == LinkKind::PluginRoot {
        return (document.role == Role::Guide && path::is_markdown(file)).then_some(Duty::InSpec);
    }
    if own.is_some() && link.kind == LinkKind::Markdown {
        return (file.contains(['.', '/']) && !file.starts_with('/')).then_some(Duty::InSkill);
    }
    let is_document = file.is_empty() || path::is_markdown(file) || link.kind == LinkKind::Source;
    let is_spec = document.role >= Role::Other
        && (document.is_spec() || document.role == Role::Spec && !document.families.is_empty());
    if is_document && is_spec { Some(Duty::InSpec) } else { is_to_skill().then_some(Duty::ToSkill) }
}

fn starts_at_home(case: Case<'_, '_>, own: &Skill, file: &str) -> bool {
    let Some((first, _)) = file.trim_start_matches("./").split_once('/') else { return false };
    PAGE_FOLDERS.contains(&first)
        || !first.starts_with('.') && case.index.exists(&path::join(own.folder(), first))
}

/// The skills that have the name of the folder which a link leads to.
fn skill_at<'a>(case: Case<'a, '_>, file: &str) -> Option<(&'a Skill, bool)> {
    let name = path::file_name(file.trim_end_matches('/'));
    let holder = path::file_name(path::parent(file.trim_end_matches('/')));
    let is_among_skills =
        case.own.is_some() || holder.ends_with("skills") || case.index.catalog().is_group(holder);
    let named = || {
        case.index
            .catalog()
            .named(name)
            .filter(|it| !path::is_outside(&it.file) && path::file_name(it.folder()) == name)
    };
    let first = named().next().filter(|_| file.contains('/') && is_among_skills)?;
    Some((first, named().nth(1).is_none()))
}

fn moved<'a>(case: Case<'a, '_>, file: &str) -> Option<Subject<'a>> {
    let (skill, is_certain) = skill_at(case, file)?;
    let path = path::relative_to(skill.folder(), case.document.folder()).replace(' ', "%20");
    let end = if path.is_empty() {
        "./"
    } else if file.ends_with('/') {
        "/"
    } else {
        ""
    };
    Some(Subject::Moved { skill, path: path + end, is_certain })
}

/// `has_file`: another path in backticks on this page is one of the skill's files.
fn dead(case: Case<'_, '_>, link: &Link, duty: Duty, has_file: bool) -> Reason {
    let Case { index, document, own, .. } = case;
    let typed = document.slice(link.target);
    let file = typed.split('#').next().unwrap_or(typed);
    let first = file.trim_start_matches("./").split_once('/').map(|(first, _)| first);
    // A tool's hidden folder is often kept out of the repository.
    let is_private =
        first.is_some_and(|it| it.starts_with('.') && !it.ends_with('.') && !index.exists(it));
    if path::is_absolute(file) || file.starts_with('~') || is_private {
        return Reason::InAnotherProject;
    }
    if duty == Duty::InSpec {
        return dead_in_spec(case, link, file);
    }
    if case.is_sample_page() && !file.starts_with("..") {
        return Reason::ShownAsSample;
    }
    let cues = (case.cues)(link.target);
    if link.kind == LinkKind::Markdown {
        // A skill that is shipped works in its user's project; a project's own skill, in this one.
        let is_users = own.is_some_and(|it| {
            !it.is_confined
                && first.is_some_and(|it| matches!(it, "docs" | "src"))
                && !starts_at_home(case, it, file)
        });
        return match () {
            () if cues.is_planned => Reason::SkillPlanned,
            () if cues.is_conditional => Reason::SaidToBeExternal,
            () if cues.is_quoting => Reason::ShownAsSample,
            () if is_users => Reason::InAnotherProject,
            () => Reason::LeadsNowhere,
        };
    }
    let is_page = first.is_some_and(|it| PAGE_FOLDERS.contains(&it));
    let is_shipped = own.is_some_and(|it| {
        !it.is_confined
            && !starts_at_home(case, it, file)
            && !file.starts_with("./")
            && !file.starts_with("../")
    });
    match (excuse(cues), duty) {
        (Some(reason), _) => reason,
        _ if cues.is_under_example => Reason::ShownAsSample,
        _ if cues.is_to_be_made && !cues.is_directed => Reason::FileToBeMade,
        (_, Duty::Import) if is_shipped => Reason::InAnotherProject,
        (_, Duty::Import) => Reason::LeadsNowhere,
        _ if index.is_in_named_skill(document, link.target) => Reason::WhereItIsInstalled,
        (_, Duty::Step) if !has_file || !cues.is_directed || cues.is_to_be_made => {
            Reason::InAnotherProject
        }
        (_, Duty::OwnFile) if !(has_file || is_page && cues.is_directed) => {
            Reason::InAnotherProject
        }
        // The other pages of a skill also teach how to lay out files, or tell what a step will make.
        (_, Duty::OwnFile) if document.skill.is_none() && !cues.is_directed => Reason::LoosePath,
        _ => Reason::LeadsNowhere,
    }
}

/// Nobody clicks on a source, and one that is no slug was never meant for a browser.
fn dead_anchor(link: &Link, anchor: &str) -> Reason {
    let is_numbered =
        |it: &str| it.starts_with(char::is_uppercase) && it.ends_with(|c: char| c.is_ascii_digit());
    let is_range = anchor
        .match_indices(['-', '–'])
        .any(|(at, _)| is_numbered(&anchor[..at]) && is_numbered(anchor));
    match link.kind {
        LinkKind::Source if is_range => Reason::AnchorIsARange,
        LinkKind::Source if anchor.contains(char::is_uppercase) => Reason::DescribedPlace,
        _ => Reason::LeadsNowhere,
    }
}

fn dead_in_spec(case: Case<'_, '_>, link: &Link, file: &str) -> Reason {
    let Case { index, document, .. } = case;
    let is_source = link.kind == LinkKind::Source;
    // `MEMORY.md` and its like are an agent's own files.
    if is_source && !path::stem(file).contains(char::is_lowercase) && !file.contains('/') {
        return Reason::InAnotherProject;
    }
    // A path that starts nowhere in particular may say what to look for, not where it lies; and a
    // story may draft the text of a page in another folder.
    let is_loose =
        !file.starts_with('.') && (is_source || file.contains('/')) && document.skill.is_none();
    let (name, nearby) = (format!("/{file}"), path::ancestors(&document.path).nth(2).unwrap_or(""));
    let is_findable =
        is_loose && index.file_with(nearby, path::stem(file), |it| it.ends_with(&name)).is_some();
    if is_findable { Reason::FoundNearby } else { Reason::LeadsNowhere }
}
