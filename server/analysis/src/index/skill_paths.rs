//! Resolves a reference to a skill that is typed as a path.

use specls_syntax::Span;

use super::links::decode;
use super::{Index, Lookup, Missing, Scope, Skill};
use crate::model::{Document, Origin, SkillRef};
use crate::path;
use crate::read::links::below_plugin_root;
use crate::read::skills::namings::{occurrences, words};
use crate::spelling::is_near_miss;

impl Index {
    /// The folders that a typed path may start from, with the rest of the path.
    pub(crate) fn starting_points<'a>(
        &'a self,
        document: &'a Document,
        typed: &'a str,
    ) -> (Vec<&'a str>, &'a str) {
        if let Some(rest) = below_plugin_root(typed) {
            return (
                self.catalog().plugin_of(&document.path).map(|it| &*it.root).into_iter().collect(),
                rest,
            );
        }
        (path::ancestors(&document.path).collect(), typed)
    }

    /// The same, but in a skill's pages a link with `./` or `../` starts only where it says.
    pub(super) fn starting_points_of_link<'a>(
        &'a self,
        document: &'a Document,
        span: Span,
        typed: &'a str,
    ) -> (Vec<&'a str>, &'a str) {
        let (mut bases, rest) = self.starting_points(document, typed);
        if (typed.starts_with("./") || typed.starts_with("../"))
            && document.content()[..span.start as usize].ends_with("](")
            && self.catalog().holding(&document.path).is_some()
        {
            bases.truncate(1);
        }
        (bases, rest)
    }

    /// The project's `skills` folder that a path leads through.
    pub(crate) fn skills_folder(&self, document: &Document, span: Span) -> Option<String> {
        let (bases, rest) = self.starting_points(document, document.slice(span));
        let way = &rest[..rest.rfind("skills/")? + "skills".len()];
        let mut folders = bases.iter().map(|base| path::join(base, way));
        folders.find(|it| {
            path::file_name(it) == "skills"
                && !path::is_outside(it)
                && self.paths_under(it).next().is_some()
        })
    }

    /// Whether a skill that the path or its line names has the file, wherever the path says it is.
    pub(crate) fn is_in_named_skill(&self, document: &Document, span: Span) -> bool {
        let typed = document.slice(span);
        let has = |name: &str, file: &str| {
            self.catalog().named(name).any(|it| self.exists(&path::join(it.folder(), file)))
        };
        let below = typed.rsplit_once("skills/").and_then(|(_, it)| it.split_once('/'));
        let mut others = words(document.slice(document.line_at(span))).take(100);
        below.is_some_and(|(name, file)| has(name, file)) || others.any(|name| has(name, typed))
    }

    /// The part of a name or path that is `name`.
    pub(crate) fn part_named(&self, document: &Document, span: Span, name: &str) -> Option<Span> {
        let typed = document.slice(span);
        occurrences(typed, name).last().map(|it| document.span_of(it.slice(typed)))
    }

    pub(super) fn by_path<'a>(
        &'a self,
        document: &Document,
        reference: &SkillRef,
        span: Span,
    ) -> Lookup<'a> {
        let catalog = self.catalog();
        let typed = document.slice(span);
        let decoded = decode(typed.split('#').next().unwrap_or(typed)).replace('\\', "/");
        let (bases, rest) = self.starting_points_of_link(document, span, &decoded);
        let files: Vec<String> = bases.iter().filter_map(|base| self.locate(base, rest)).collect();
        let in_folder = |file: &String| {
            if path::is_markdown(file) { file.clone() } else { path::join(file, "SKILL.md") }
        };
        let name = reference.name.map(|name| document.slice(name));
        if let Some(file) = files.iter().map(in_folder).find(|file| self.exists(file)) {
            let skill = catalog.holding(&file);
            let is_slip = |name: &&str| {
                skill.is_some_and(|it| is_near_miss(name, &it.name))
                    && catalog.named(name).next().is_none()
            };
            return match (name.filter(is_slip), skill) {
                (Some(name), Some(skill)) if reference.origin == Origin::Story => {
                    let nearest = Some((skill.name.clone(), skill.name.clone()));
                    Lookup::Missing(Missing {
                        span: document.span_of(name),
                        name: name.to_owned(),
                        nearest,
                        ..Missing::default()
                    })
                }
                _ => Lookup::Found { file, skill },
            };
        }
        let is_personal =
            rest.starts_with('~') || path::is_absolute(rest) && !rest.starts_with("/.");
        let is_loaded = matches!(reference.origin, Origin::Story | Origin::Index | Origin::Agent);
        let is_folder = !path::is_markdown(rest) && files.iter().any(|file| self.exists(file));
        if files.first().is_none_or(|it| path::is_outside(it) && !is_loaded)
            || is_personal && !is_loaded
            || is_folder
        {
            return Lookup::Unknown;
        }
        self.dead_path(document, reference, span, &bases, rest)
    }

    fn dead_path<'a>(
        &'a self,
        document: &Document,
        reference: &SkillRef,
        span: Span,
        bases: &[&str],
        rest: &str,
    ) -> Lookup<'a> {
        let catalog = self.catalog();
        let typed = document.slice(span);
        let rest = rest.trim_end_matches('/');
        let folder = path::file_name(path::parent(rest));
        let named = reference.name.and_then(|name| document.slice(name).split('/').next());
        // `name/SKILL.md`, `skills/name.md`, `skills/name/`, `skills/name/page.md`, `skills/`
        let (name, page) = match path::file_name(rest) {
            "SKILL.md" => (folder, None),
            "skills" => (named.unwrap_or("skills"), None),
            file if !path::is_markdown(file) => (file, None),
            file if catalog.named(path::stem(file)).next().is_some()
                || folder == "skills"
                || !rest.contains("skills/") =>
            {
                (path::stem(file), None)
            }
            _ => rest
                .rsplit_once("skills/")
                .and_then(|(_, below)| below.split_once('/'))
                .map_or((folder, None), |(name, page)| (name, Some(page))),
        };
        if name.chars().all(|c| c == '.') {
            return Lookup::Unknown;
        }
        let is_real =
            |it: &&Skill| it.scope != Scope::User && !(it.scope == Scope::Loose && it.is_copy);
        let skill = catalog
            .find(name, &document.path)
            .filter(is_real)
            .or_else(|| catalog.named(name).find(is_real));
        let renamed = |new: &str| {
            typed.rfind(name).map_or_else(
                || new.to_owned(),
                |at| [&typed[..at], new, &typed[at + name.len()..]].concat(),
            )
        };
        let works = |new: &&str| {
            bases.iter().any(|base| self.exists(&path::join(base, &rest.replace(name, new))))
        };
        if reference.origin == Origin::Prose && skill.is_none() {
            let nearest =
                self.near_miss(document, name).filter(works).map(|it| (it.to_owned(), renamed(it)));
            return Lookup::Missing(Missing {
                span,
                name: name.to_owned(),
                nearest,
                ..Missing::default()
            });
        }
        let Some(skill) = skill else {
            let meant = named
                .and_then(|name| catalog.find(name, &document.path))
                .filter(is_real)
                .map(|it| &*it.name);
            let nearest = meant.or_else(|| self.nearest(document, name)).and_then(|new| {
                let file = &catalog.find(new, &document.path)?.file;
                Some((
                    new.to_owned(),
                    if works(&new) {
                        renamed(new)
                    } else {
                        self.spell_path(document, reference, file)
                    },
                ))
            });
            let base = if reference.origin == Origin::Link || rest.starts_with("..") {
                bases.first()
            } else {
                bases.last()
            };
            let home = base.map(|base| path::join(base, rest)).filter(|it| {
                path::is_skill_file(it) && !path::is_outside(it) && !rest.starts_with('~')
            });
            return Lookup::Missing(Missing {
                span,
                name: name.to_owned(),
                nearest,
                home,
                ..Missing::default()
            });
        };
        let file =
            page.map_or_else(|| skill.file.to_string(), |page| path::join(skill.folder(), page));
        if let Some(page) = page.filter(|_| !self.exists(&file)) {
            return self.missing_page(skill, span, path::stem(page), |new| {
                typed.replace(path::file_name(page), &format!("{new}.md"))
            });
        }
        let homes = catalog
            .named(name)
            .filter(|it| is_real(it) && !it.is_copy && it.is_visible_from(&document.path));
        let is_certain = homes.count() == 1
            && skill.name == name
            && skill.is_visible_from(&document.path)
            && skill.scope != Scope::Loose;
        Lookup::Moved { skill, path: self.spell_path(document, reference, &file), is_certain }
    }

    /// How to write the path of `file` in the place of a reference.
    pub(crate) fn spell_path(
        &self,
        document: &Document,
        reference: &SkillRef,
        file: &str,
    ) -> String {
        let span = reference.span();
        let (typed, before) = (document.slice(span), &document.content()[..span.start as usize]);
        let is_link = before.trim_end_matches('<').ends_with("](");
        if let Some(rest) = below_plugin_root(typed)
            && let Some(plugin) = self.catalog().plugin_of(&document.path)
        {
            return format!(
                "{}{}",
                &typed[..typed.len() - rest.len()],
                path::relative_to(file, &plugin.root)
            );
        }
        let is_relative =
            is_link && !typed.starts_with('/') || typed.starts_with("..") || before.ends_with('@');
        let spelled =
            if is_relative { path::relative_to(file, document.folder()) } else { file.to_owned() };
        match () {
            () if is_link && !before.ends_with('<') => format!(
                "{}{}",
                if typed.starts_with('/') { "/" } else { "" },
                spelled.replace(' ', "%20")
            ),
            () if typed.contains('\\') => spelled.replace('/', "\\"),
            () => spelled,
        }
    }
}
