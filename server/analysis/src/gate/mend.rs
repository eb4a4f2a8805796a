//! What closes a gap: a section to add, or a document to create.

use specls_syntax::line_end_of;

use super::Check;
use crate::finding::{Edit, Fix};
use crate::index::Index;
use crate::path::{self, Path};
use crate::words::{Language, Term};

#[derive(Clone, Debug)]
pub struct Mend {
    /// It need not exist.
    pub file: Path,
    /// Each topic, with the heading that its method's template has for it.
    pub sections: Vec<(Term, Option<&'static str>)>,
    /// The document whose language a new one takes.
    pub model: Option<Path>,
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Check {
    /// The file in which to close this gap, whether or not it exists.
    pub fn file(&self) -> Option<&Path> {
        self.at.as_ref().map(|(path, _)| path).or(self.mend.as_ref().map(|it| &it.file))
    }

    /// The file to change, and the fix that adds the missing heading or creates the file. The gaps
    /// of one absent file all have the same fix.
    pub fn fix(&self, index: &Index) -> Option<(Path, Fix)> {
        let Mend { file, sections, model } = self.mend.as_ref()?;
        let existing = index.with_text(file);
        let model = existing.clone().or_else(|| index.with_text(model.as_ref()?));
        let text = model.as_ref().map_or("", |it| it.content());
        let (end, language) = (line_end_of(text), Language::of(text));
        let is_english = std::ptr::eq(language, Language::of(""));
        let title = |&(term, heading): &(Term, Option<&str>)| {
            let word = heading.filter(|_| is_english).or(language.word(term));
            word.or(Language::of("").word(term)).map(capitalised)
        };
        let titles: Vec<String> = sections.iter().filter_map(title).collect();
        let body: String = titles.iter().map(|it| format!("{end}## {it}{end}")).collect();
        let fix = match existing {
            Some(document) => {
                let title = titles.first()?;
                if document
                    .headings
                    .iter()
                    .any(|it| document.slice(it.span).eq_ignore_ascii_case(title))
                {
                    return None;
                }
                let gap = if text.ends_with(end) { "" } else { end };
                let edits = vec![Edit::insert(text.len() as u32, format!("{gap}{body}{end}"))];
                Fix { title: format!("Add a section `{title}`"), edits, creates: None, safe: false }
            }
            None if index.exists(file) => return None,
            None => {
                let creates =
                    (file.to_string(), format!("# {}{end}{body}", capitalised(path::stem(file))));
                let title = format!("Create `{}`", path::file_name(file));
                Fix { title, edits: Vec::new(), creates: Some(creates), safe: false }
            }
        };
        Some((file.clone(), fix))
    }
}
