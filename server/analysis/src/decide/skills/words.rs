//! Whether a word that is spelt like a skill's name means that skill, or is a plain word. Rename,
//! references and the search for departed names all ask this.

use specls_syntax::Span;

use super::tally::Tallies;
use super::{Case, Judged, Subject, excuse, with_case};
use crate::decide::Reason;
use crate::index::{Index, Lookup};
use crate::model::mentions::{Form, Setting, is_compound};
use crate::model::{Document, Genre, Role};
use crate::path;
use crate::read::skills::namings::{occurrences, setting, words};
use crate::words::SKILL_WORDS;

/// Each place of `name` in a document, with the file that it means there, or why it means none.
pub fn meanings(
    index: &Index,
    document: &Document,
    name: &str,
) -> Vec<(Span, Result<String, Reason>)> {
    let spans: Vec<Span> = occurrences(document.content(), name).collect();
    if spans.is_empty() {
        return Vec::new();
    }
    let (catalog, tallies) =
        (index.catalog(), std::cell::LazyCell::new(|| Tallies::of(index, document)));
    let nearest = catalog
        .find(name, &document.path)
        .or_else(|| catalog.named(name).next())
        .map(|it| &it.file);
    let nearest = nearest.or_else(|| catalog.command(name, &document.path, |_| true));
    with_case(index, document, |case| {
        let as_read = |span: Span| {
            let at = document.mentions.covering(span)?;
            let mention = &document.mentions.all[at];
            let Lookup::Found { file, .. } = &tallies.lookups[at] else { return None };
            let is_named = mention.reference.path.is_none() && mention.span().end == span.end;
            let is_name = mention.form != Form::Entry
                || tallies.is_list_of_skills(mention)
                    && (mention.of.is_some() || !is_plugin(case, span));
            (is_named && is_name).then(|| file.clone())
        };
        let as_word = |span: Span| {
            let setting = setting(document.content(), span, &|it| catalog.knows(it));
            // A plugin's name or a path may pick out another than the nearest.
            let picks = matches!(setting, Setting::Qualified(_) | Setting::InPath { .. });
            let others = catalog
                .named(name)
                .map(|it| &it.file)
                .chain(catalog.commands(name))
                .filter(|_| picks);
            let mut reason = Reason::PlainWord;
            let mut files = nearest.into_iter().chain(others);
            let meant = files
                .find(|file| doubt(case, span, setting, file).inspect(|it| reason = *it).is_none());
            meant.map(|it| it.to_string()).ok_or(reason)
        };
        let meaning = |span| {
            let file = as_read(span).map_or_else(|| as_word(span), Ok)?;
            let is_loaded = document
                .mentions
                .covering(span)
                .is_some_and(|at| document.mentions.all[at].form <= Form::Field);
            if !is_loaded && (case.cues)(span).is_past {
                Err(Reason::SpeaksOfThePast)
            } else {
                Ok(file)
            }
        };
        spans.into_iter().map(|span| (span, meaning(span))).collect()
    })
}

/// Whether the document tells of a day gone by, and so keeps its words.
pub fn is_history(index: &Index, document: &Document) -> bool {
    let is_notes = document.role != Role::Guide
        && document.folder().split('/').any(|it| matches!(it, "research" | "brainstorms"));
    document.role == Role::Archive
        || (document.genre == Genre::Record || is_notes || super::is_dated(document))
            && super::own_skill(index, document).is_none()
            && !super::introduces_plugin(index, document)
}

/// The words that name a skill which is gone, apart from those that are `judged` already.
pub(super) fn departed<'a>(case: Case<'a, '_>, judged: &[Judged<'_>]) -> Vec<Judged<'a>> {
    let Case { index, document, .. } = case;
    let catalog = index.catalog();
    let is_candidate = |word: &str| {
        is_compound(word)
            && word.starts_with(|c: char| c.is_ascii_lowercase())
            && !catalog.knows(word)
    };
    let has_candidate = || {
        judged
            .iter()
            .any(|it| matches!(it.subject, Subject::Missing { .. } | Subject::Departed { .. }))
            || words(document.content()).any(is_candidate)
    };
    if case.is_record
        || document.mentions.is_empty()
        || !index.has_had_skills()
        || !has_candidate()
        || index.departures().is_empty()
    {
        return Vec::new();
    }
    let is_settled =
        |it: &&Judged<'_>| !it.is_quiet() || it.decision.reason == Reason::LeadsSomewhere;
    let mut settled: Vec<Span> =
        judged.iter().filter(is_settled).map(|it| it.decision.span).collect();
    settled.sort();
    let judge = |name: &str| {
        let departure = index.departure(name, &document.path)?;
        let word = document.span_of(name);
        let is_bundled =
            SKILL_WORDS.bundled_agents.has(name) || SKILL_WORDS.bundled_commands.has(name);
        if catalog.knows(name) || word.within_any(&settled) {
            return None;
        }
        let setting = setting(document.content(), word, &|it| catalog.knows(it));
        let is_own = matches!(setting, Setting::Qualified(_) | Setting::InPath { .. });
        let is_renamed = departure.new_name().is_some();
        let is_loose = matches!(setting, Setting::Bare | Setting::Attributive);
        let is_plain = is_loose && name.matches('-').count() < 2;
        // What is deleted may live on as a tool, and an old name as short for the new one.
        let is_set_as_name = is_own && !is_in_tree(setting) || setting == Setting::Invoked;
        let is_short = departure
            .new_name()
            .is_some_and(|it| it.strip_suffix(name).is_some_and(|it| it.ends_with('-')));
        let is_in_doubt = !is_set_as_name
            && (is_short || !is_renamed && (is_plain || name.matches('-').count() < 2));
        // The page about a skill that was renamed often keeps the old name.
        let lives_on = || match is_renamed {
            true => catalog.plugins_named(name).next().is_some(),
            false => index.names_another_thing(document, name),
        };
        let reason = match doubt(case, word, setting, &departure.from) {
            Some(Reason::PlainWord) if !is_compound(name) => return None,
            Some(reason) => reason,
            None if !is_own && (is_bundled || index.is_provided(name)) => Reason::NeedsNoFile,
            None if !is_set_as_name && lives_on() => Reason::NamesAnotherThing,
            None => match excuse((case.cues)(word)) {
                Some(reason) if !is_renamed || reason == Reason::SpeaksOfThePast => reason,
                _ if is_in_doubt => Reason::PerhapsOnceASkill,
                _ => Reason::OnceASkill,
            },
        };
        Some(Judged::new(
            word,
            reason,
            Subject::Departed { departure, word, is_certain: !is_plain && !is_in_doubt },
        ))
    };
    words(document.content()).filter_map(judge).collect()
}

fn is_in_tree(setting: Setting) -> bool {
    matches!(setting, Setting::InPath { way, is_before_skill_file: false } if way.is_empty())
}

/// A plugin often has the name of its one skill. Its own README means the plugin, and so does any
/// line about plugins.
fn is_plugin(case: Case<'_, '_>, word: Span) -> bool {
    let Case { index, document, .. } = case;
    let Some(plugin) = index.catalog().plugins_named(document.slice(word)).next() else {
        return false;
    };
    let is_about_plugins = |it: &str| {
        ["plugin", "plugins", "install", "marketplace"]
            .iter()
            .any(|own| it.eq_ignore_ascii_case(own))
    };
    document.folder() == plugin.root && document.skill.is_none()
        || words(document.slice(document.line_at(word))).take(200).any(is_about_plugins)
}

/// Why the word may not mean the skill, command or subagent of `file`.
fn doubt(case: Case<'_, '_>, word: Span, setting: Setting, file: &str) -> Option<Reason> {
    let Case { index, document, .. } = case;
    let name = document.slice(word);
    let is_at_home =
        || path::is_skill_file(file) && path::is_under(&document.path, path::parent(file));
    let is_meant = match setting {
        Setting::Invoked if is_compound(name) => return None,
        Setting::Qualified(plugin) => {
            let plugin = document.slice(plugin);
            let is_own = index.catalog().is_in_plugin(file, plugin)
                || path::file_name(path::parent(file)) == plugin;
            return (!is_own).then_some(Reason::NeedsNoFile);
        }
        Setting::InPath { way, is_before_skill_file } => {
            let is_own = path::is_skill_file(file)
                && leads_to(
                    case,
                    document.slice(way),
                    name,
                    path::parent(file),
                    is_before_skill_file,
                );
            return (!is_own).then_some(Reason::InAnotherPath);
        }
        Setting::Embedded => return Some(Reason::PartOfCode),
        Setting::Invoked => true,
        _ if is_plugin(case, word) => return Some(Reason::NamesAnotherThing),
        _ if !path::is_markdown(&document.path) => return Some(Reason::PartOfCode),
        Setting::Marked { has_company } => is_compound(name) || has_company || is_at_home(),
        Setting::InSeries => true,
        Setting::Bare => is_compound(name),
        Setting::Attributive => name.matches('-').count() > 1,
    };
    match is_meant {
        true => (case.cues)(word).is_source_code.then_some(Reason::PartOfCode),
        false if matches!(setting, Setting::Marked { .. }) => Some(Reason::NoSignOfASkill),
        false => Some(Reason::PlainWord),
    }
}

/// Whether a path that has come this `way` to `name` is at the skill's `folder`, or where it is installed.
fn leads_to(
    case: Case<'_, '_>,
    way: &str,
    name: &str,
    folder: &str,
    is_before_skill_file: bool,
) -> bool {
    let Case { index, document, .. } = case;
    let typed = format!("{way}{name}");
    let (bases, rest) = index.starting_points(document, &typed);
    // `./name` starts beside the page or at the root, and at no folder between.
    let starts =
        bases.iter().filter(|it| way != "./" || it.is_empty() || **it == document.folder());
    let mut targets = starts.map(|base| path::join(base, rest));
    if let Some(target) =
        targets.find(|it| it == folder || !path::is_outside(it) && index.exists(it))
    {
        return target == folder && (is_compound(name) || !way.is_empty() || is_before_skill_file);
    }
    let last = way.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or("");
    // A tree of files shows each folder on a line of its own.
    let is_in_tree =
        way.is_empty() && is_compound(name) && index.catalog().plugins_named(name).next().is_none();
    is_before_skill_file
        || is_in_tree
        || last.trim_start_matches('.') == "skills"
        || last == ".."
        || !last.is_empty() && last == path::file_name(path::parent(folder))
}
