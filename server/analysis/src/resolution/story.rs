//! A story's skills as paths for a sub-agent to load. Their content is never handed over.

use crate::index::{Index, Lookup};
use crate::model::{Document, Origin, SkillRef};
use crate::path;
use crate::read::skills::story::is_index;
use crate::words::{find_word, fold};

#[derive(Debug, Default)]
pub struct HandOff {
    /// In the story's order, each once.
    pub files: Vec<String>,
    /// Skills without a file, which the agent brings along or gets from an outside plugin.
    pub names: Vec<String>,
    /// One for each entry that was left out.
    pub warnings: Vec<String>,
    /// The index that chose the skills, for a story that names none.
    pub from_index: Option<String>,
}

pub fn hand_off(index: &Index, story: &Document) -> HandOff {
    let mut result = HandOff::default();
    let entries: Vec<&SkillRef> = story
        .skill_refs
        .iter()
        .filter(|it| {
            it.origin == Origin::Story
                || it.origin == Origin::Prose
                    && it.span().within_any(&story.skill_sections)
                    && is_entry(story, it)
        })
        .collect();
    for entry in &entries {
        result.add(index, story, entry);
    }
    let Some(catalog) = nearest_index(index, story).filter(|_| result.is_empty()) else {
        return result;
    };
    let text = fold(&story.text);
    for row in &catalog.skill_refs {
        let keywords =
            row.keywords.map_or("", |span| catalog.slice(span)).split([',', '，', '、', ';']);
        let mut keywords = keywords
            .map(|it| fold(it.trim_matches(|c: char| c.is_whitespace() || "`*\"".contains(c))));
        if keywords.any(|keyword| !keyword.is_empty() && find_word(&text, &keyword).is_some()) {
            result.add(index, catalog, row);
            result.from_index = Some(catalog.path.to_string());
        }
    }
    result
}

/// A doubtful name that opens its line is an entry; one in a note is not.
fn is_entry(story: &Document, reference: &SkillRef) -> bool {
    let span = reference.span();
    !story.text[story.line_at(span).start as usize..span.start as usize]
        .contains(char::is_alphabetic)
}

fn nearest_index<'a>(index: &'a Index, story: &Document) -> Option<&'a Document> {
    let under =
        |folder| index.documents_under(folder).find(|it| is_index(&it.path) && it.is_checked());
    path::ancestors(&story.path).find_map(under).map(|it| &**it)
}

impl HandOff {
    fn is_empty(&self) -> bool {
        self.files.is_empty() && self.names.is_empty() && self.warnings.is_empty()
    }

    fn add(&mut self, index: &Index, document: &Document, entry: &SkillRef) {
        let typed = document.slice(entry.span());
        let mut lookup = index.look_up(document, entry);
        if entry.path.is_some()
            && matches!(&lookup, Lookup::Missing(it) if Some(it.span) == entry.name)
        {
            // The path is what gets loaded, whatever the name beside it.
            lookup = index.look_up(document, &SkillRef { name: None, ..*entry });
        }
        let left_out = |why: String| {
            format!("`{typed}` on line {} is left out: {why}", document.line_number(entry.span()))
        };
        match lookup {
            Lookup::Found { file, .. } if !self.files.contains(&file) => self.files.push(file),
            Lookup::Found { .. } => {}
            Lookup::Moved { path, .. } => {
                self.warnings.push(left_out(format!("the skill has moved to `{path}`")))
            }
            Lookup::Missing(missing) => self.warnings.push(left_out(match missing.nearest {
                Some((nearest, _)) => format!("there is no such skill; did you mean `{nearest}`?"),
                None => "there is no such skill".to_owned(),
            })),
            Lookup::Unknown if entry.origin == Origin::Prose => {}
            Lookup::Unknown if entry.path.is_none() => self.names.push(typed.to_owned()),
            Lookup::Unknown => self.warnings.push(left_out("it leads to no SKILL.md".to_owned())),
        }
    }

    /// The block for the sub-agent's prompt; empty without skills. `show` spells each path.
    pub fn to_text(&self, show: impl Fn(&str) -> String) -> String {
        let files = self.files.iter().map(|file| format!("- {}\n", show(file)));
        let names = self
            .names
            .iter()
            .map(|name| format!("- {name} (has no file here: invoke it by name)\n"));
        let list: String = files.chain(names).collect();
        if list.is_empty() {
            return list;
        }
        format!(
            "**Skills:**\n{list}\n**INSTRUCTIONS:**\n\
             - Load each skill file listed above completely\n\
             - Follow ALL patterns, examples, and guidelines from the skills\n\
             - The skills contain your implementation framework\n"
        )
    }
}
