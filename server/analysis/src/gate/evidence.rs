//! Reads a Markdown file's [`Design`]. Evidence is content: a heading over nothing, or over
//! `TBD`, is none, and an explicit `N/A` is.

use std::ops::Range;

use specls_syntax::markdown::fence_language;
use specls_syntax::table;

use super::design::{Design, Entity, Interface};
use super::naming::{is_design, part_about};
use super::openapi::METHODS;
use crate::model::{Document, Id, Kind};
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::read::placeholders::{CLARIFICATION, marker};
use crate::settings::Part;
use crate::words::{Term, find_word, fold};

/// How many technologies a passage must name to be a stack without saying so.
const STACK_NAMES: usize = 3;

pub fn read(page: &Page<'_>, document: &Document) -> Design {
    let mut reader = Reader { page, document, design: Design::default() };
    let whole = part_about(document);
    if let Some(part) = whole {
        reader.open(part, document.line_number(document.title()), page.all());
    }
    let mut stories: Vec<_> = document
        .definitions
        .iter()
        .filter(|it| matches!(it.kind, Kind::Requirement | Kind::Story) && it.sure)
        .map(|it| it.extent)
        .collect();
    stories.dedup_by(|inner, outer| outer.covers(*inner));
    let is_design = is_design(document);
    // The part that each block is about, if any.
    let mut parts = vec![whole; page.blocks.len()];
    for at in page.all().filter(|&at| !page.blocks[at].span.within_any(&stories)) {
        if let Some(part) = reader.section_part(at).filter(|&part| parts[at] != Some(part)) {
            parts[at..page.body(at).end].fill(Some(part));
            reader.open(part, reader.line(at), page.body(at));
        }
        reader.architecture(at, is_design || parts[at] == Some(Part::Architecture));
        match parts[at] {
            Some(Part::Data) => reader.data(at),
            Some(Part::Api) => reader.api(at),
            _ => {}
        }
    }
    reader.design
}

struct Reader<'a, 'text> {
    page: &'a Page<'text>,
    document: &'a Document,
    design: Design,
}

impl Reader<'_, '_> {
    fn line(&self, at: usize) -> u32 {
        self.document.line_number(self.page.blocks[at].span)
    }

    fn note(&mut self, term: Term, at: usize) {
        self.design.note(term, self.line(at));
    }

    fn is_heading(&self, at: usize) -> bool {
        self.page.blocks[at].heading_level().is_some()
    }

    fn is_blank(text: &str) -> bool {
        !text.contains(char::is_alphanumeric)
            || marker(text).is_some()
            || undecorated(text).starts_with(CLARIFICATION)
    }

    fn is_content(&self, at: usize) -> bool {
        let (block, field) = (&self.page.blocks[at], self.page.field(at));
        let text = if field.marked { field.value } else { self.page.text_of(at) };
        let code = || text.split_once(['\n', '\r']).map_or(text, |(_, code)| code.trim());
        !self.is_heading(at)
            && !self.page.is_header(at)
            && !Self::is_blank(if block.is_code() { code() } else { text })
    }

    /// The label that a heading or a field gives, when there is content under it.
    fn filled_label(&self, at: usize) -> Option<&str> {
        let (page, field) = (self.page, self.page.field(at));
        if self.is_heading(at) {
            return page.body(at).any(|at| self.is_content(at)).then(|| page.text_of(at));
        }
        let leads_in = || {
            field.value.is_empty()
                && page.blocks.get(at + 1).is_some_and(|next| !next.is_line())
                && self.is_content(at + 1)
                || page.blocks.get(at + 1).is_some()
                    && field.value.is_empty()
                    && page.is_header(at + 1)
        };
        (field.marked && (!Self::is_blank(field.value) || leads_in())).then_some(field.label)
    }

    fn is_structured(&self, at: usize) -> bool {
        let (block, text) = (&self.page.blocks[at], self.page.text_of(at));
        self.is_content(at)
            && (!block.is_line()
                || text.matches('`').count() >= 4
                || text.matches([',', '、']).count() >= 2
                || text.contains(['{', '='])
                || text.contains("]("))
    }

    fn says_none(&self, blocks: Range<usize>) -> Option<usize> {
        let mut content = blocks
            .filter(|&at| {
                self.is_content(at) && self.page.blocks[at].is_line() && !self.page.field(at).marked
                    || self.page.field(at).marked
                        && self.page.words.terms(self.page.field(at).label).has(Term::Nothing)
            })
            .take(2);
        content.find(|&at| {
            let text = undecorated(self.page.text_of(at));
            let opening = fold(&text[..text.floor_char_boundary(200)]);
            self.page.words.strip(Term::Nothing, text).is_some()
                || self.page.words.mentions_folded(Term::Waiver, &opening)
        })
    }

    fn open(&mut self, part: Part, line: u32, body: Range<usize>) {
        self.design.sections.push((part, line));
        let is_all =
            !body.clone().any(|at| self.page.blocks[at].is_code() || self.page.blocks[at].is_row());
        if let Some(at) = self
            .says_none(body.clone())
            .filter(|_| is_all && (part != Part::Architecture || body.len() <= 2))
        {
            self.design.waivers.push((part, self.line(at)));
        }
    }

    /// The part that the heading at `at` opens a section on.
    fn section_part(&self, at: usize) -> Option<Part> {
        let text = Some(undecorated(self.page.text_of(at))).filter(|_| self.is_heading(at))?;
        let terms = self.page.field(at).terms;
        match Id::at_start(text).as_ref().map(|(id, _)| id.head()) {
            Some("ARCH") => Some(Part::Architecture),
            Some("DATA") => Some(Part::Data),
            Some("API") => Some(Part::Api),
            _ if terms.has(Term::DataSection) => Some(Part::Data),
            _ if terms.has(Term::ApiSection) => Some(Part::Api),
            _ if terms.has(Term::Architecture) => Some(Part::Architecture),
            _ => None,
        }
    }

    /// Outside a design, "Workflow" or "Language" may be about anything.
    fn architecture(&mut self, at: usize, in_design: bool) {
        let (page, text) = (self.page, self.page.text_of(at));
        let is_title = at == 0
            && page.headings().nth(1).is_some()
            && part_about(self.document).is_some_and(|_| {
                !self.page.field(0).terms.has_any(&[Term::Modules, Term::Stack, Term::Flow])
            });
        let label =
            self.filled_label(at).filter(|_| !is_title).map(|label| fold(undecorated(label)));
        let header = page.is_header(at).then(|| {
            table::cells(text).take(2).map(|cell| page.words.terms(cell)).collect::<Vec<_>>()
        });
        let has_rows = || page.blocks.get(at + 1).is_some_and(|next| next.is_row());
        for term in [Term::Modules, Term::Stack, Term::Flow] {
            let is_named = |label: &String| match in_design && self.is_heading(at) {
                true => page.words.mentions_folded(term, label),
                false if in_design => {
                    page.words.of_folded(label).has(term)
                        && (term != Term::Modules || label.ends_with('s') || !label.is_ascii())
                }
                false => {
                    page.words.of_folded(label).has(term)
                        && (!label.is_ascii()
                            || page.words.phrases(term).take(3).any(|phrase| phrase == label))
                        && (self.is_heading(at) || label.contains(' '))
                }
            };
            let is_stack_table =
                |cells: &Vec<crate::words::Terms>| cells.iter().any(|it| it.has(Term::Stack));
            let is_column = |cells: &Vec<_>| match term {
                Term::Stack => is_stack_table(cells),
                Term::Modules => {
                    !is_stack_table(cells) && cells.first().is_some_and(|it| it.has(term))
                }
                _ => false,
            };
            if label.as_ref().is_some_and(is_named)
                || in_design && header.as_ref().is_some_and(is_column) && has_rows()
            {
                self.note(term, at);
            }
        }
        if in_design {
            self.unlabelled_architecture(at);
        }
    }

    fn unlabelled_architecture(&mut self, at: usize) {
        let (page, text) = (self.page, self.page.text_of(at));
        let arrows = ["→", "-->", "->", "↓", "▼", "►", "──>"]
            .iter()
            .map(|arrow| text.matches(arrow).count())
            .max()
            .unwrap_or(0);
        let is_code = page.blocks[at].is_code();
        let is_diagram =
            is_code && matches!(fence_language(text), "mermaid" | "" | "text" | "txt" | "plantuml");
        if is_diagram
            && (text.contains("sequenceDiagram")
                || arrows >= 2 && !text.contains("classDiagram") && !text.contains("├── "))
            || !is_code && arrows >= 3
        {
            self.note(Term::Flow, at);
        }
        if is_diagram
            && (text.contains("subgraph")
                || text.contains("C4Co")
                || text.matches("├── ").count() >= 2)
        {
            self.note(Term::Modules, at);
        }
        if self.is_heading(at) && self.design.line_of(Term::Stack).is_none() {
            let own = page.body(at).take_while(|&at| !self.is_heading(at)).count();
            let passage = fold(page.extent(at, &(at + 1..at + 1 + own)).slice(page.text));
            if page
                .words
                .phrases(Term::Technology)
                .filter(|name| find_word(&passage, name).is_some())
                .nth(STACK_NAMES - 1)
                .is_some()
            {
                self.note(Term::Stack, at);
            }
        }
    }

    /// Whether block `at` says something on `term`, as opposed to promising to.
    fn speaks_of(&self, at: usize, term: Term) -> bool {
        let text = self.page.text_of(at);
        (self.is_content(at) || self.page.is_header(at) || self.filled_label(at).is_some())
            && self.page.words.mentions(term, text)
    }

    fn data(&mut self, at: usize) {
        let (page, text) = (self.page, self.page.text_of(at));
        for term in [Term::Relationships, Term::Indexes, Term::Database] {
            if self.design.line_of(term).is_none() && self.speaks_of(at, term) {
                self.note(term, at);
            }
        }
        if page.blocks[at].is_code() {
            let tables = text.to_uppercase().matches("CREATE TABLE").count();
            self.design.tables += if fence_language(text) == "prisma" {
                text.matches("model ").count()
            } else {
                tables
            };
        }
        if self.is_structured(at) {
            self.note(Term::Entities, at);
        }
        if !self.is_heading(at) || at == 0 {
            return;
        }
        let name = undecorated(text);
        let is_topic = [Term::Relationships, Term::Indexes, Term::Recap]
            .iter()
            .any(|&term| page.words.mentions(term, name))
            || page.field(at).terms.has_any(&[Term::Entities, Term::DataSection, Term::Detail]);
        let folded = fold(name);
        let is_called_so = page.words.phrases(Term::Entity).any(|word| {
            folded
                .strip_suffix(word)
                .is_some_and(|it| it.ends_with(' ') || !word.is_ascii() && !it.is_empty())
                || folded.starts_with(&format!("{word}:"))
        });
        let is_named = Id::at_start(name).is_some_and(|(id, _)| id.head() == "DATA")
            || is_called_so && !folded.ends_with("model");
        let is_listed = page.parent(at).is_some_and(|parent| page.field(parent).is(Term::Entities));
        if !is_topic && (is_named || is_listed) {
            // Under a general heading, prose may be about something other than an entity.
            let has_fields =
                page.body(at).any(|at| self.is_structured(at) || !is_named && self.is_content(at))
                    || self.says_none(page.body(at)).is_some();
            self.design.entities.push(Entity {
                name: name.to_owned(),
                line: self.line(at),
                has_fields,
            });
        }
    }

    fn api(&mut self, at: usize) {
        let (page, text) = (self.page, self.page.text_of(at));
        let has_status = |text: &str, classes: &[u8]| {
            text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| matches!(word.as_bytes(), [class, b'0'..=b'2', b'0'..=b'9'] if classes.contains(class)))
        };
        let is_label = self.is_heading(at)
            || page.field(at).marked
            || page.is_header(at)
            || page.blocks[at].is_code();
        if is_label && self.speaks_of(at, Term::Errors)
            || self.is_content(at) && has_status(text, b"4")
        {
            self.note(Term::Errors, at);
        }
        if self.is_structured(at) && !page.blocks[at].is_item() {
            self.note(Term::ApiSection, at);
        }
        if !self.is_heading(at) {
            return;
        }
        let name = undecorated(text).trim_end_matches(['`', '*']);
        let method = METHODS.iter().find(|it| {
            find_word(name, it).is_some_and(|at| {
                name[at + it.len()..].trim_start_matches([' ', '`', '*']).starts_with('/')
            })
        });
        let is_shared = page.words.mentions(Term::Conventions, name)
            && method.is_none()
            && !page.above(at).any(|it| {
                self.design.interfaces.last().is_some_and(|last| last.line == self.line(it))
            });
        for term in [Term::Request, Term::Response].into_iter().filter(|_| is_shared) {
            if self.gives(at, term)
                || self.speaks_of(at, term) && !page.words.mentions(Term::Errors, name)
            {
                self.note(term, at);
            }
        }
        let has_id = Id::at_start(name).is_some_and(|(id, _)| id.head() == "API");
        if method.is_none() && (!has_id || is_shared || page.words.mentions(Term::Errors, name)) {
            return;
        }
        let formats = page
            .body(at)
            .filter(|&at| page.blocks[at].is_code() && self.is_content(at) || page.is_header(at))
            .count();
        // Other than over HTTP, one signature or usage text gives both directions.
        let is_whole = method.is_none()
            && page.body(at).any(|at| self.is_structured(at) && !page.field(at).marked)
            && !page
                .body(at)
                .any(|at| METHODS.iter().any(|it| page.text_of(at).contains(&format!("{it} /"))));
        let takes_nothing =
            method.is_some_and(|it| matches!(*it, "GET" | "DELETE" | "HEAD" | "OPTIONS"));
        let (request, response) = (
            self.gives(at, Term::Request),
            self.gives(at, Term::Response)
                || page
                    .body(at)
                    .any(|at| self.is_content(at) && has_status(page.text_of(at), b"23")),
        );
        self.design.interfaces.push(Interface {
            name: name.to_owned(),
            line: self.line(at),
            has_request: is_whole
                || request
                || takes_nothing
                || formats > 0 && !response
                || formats > 1 && !self.gives(at, Term::Errors)
                || self.precedes_response(at),
            has_response: is_whole || response || formats > usize::from(request || !takes_nothing),
        });
    }

    fn gives(&self, heading: usize, term: Term) -> bool {
        self.page.body(heading).any(|at| self.labels(at, term))
    }

    /// Whether a format stands in the section before any response is spoken of.
    fn precedes_response(&self, heading: usize) -> bool {
        let before = self.page.body(heading).take_while(|&at| !self.labels(at, Term::Response));
        before.into_iter().any(|at| self.page.blocks[at].is_code() || self.page.is_header(at))
    }

    /// Whether block `at` gives the format for `term`.
    fn labels(&self, at: usize, term: Term) -> bool {
        let is_error =
            |label: &str| term == Term::Response && self.page.words.mentions(Term::Errors, label);
        match self.filled_label(at) {
            Some(label) if self.page.words.mentions(term, label) => !is_error(label),
            _ => !self.is_heading(at) && !self.page.field(at).marked && self.speaks_of(at, term),
        }
    }
}
