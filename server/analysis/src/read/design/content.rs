//! Whether a block says something, or only promises to.

use std::ops::Range;

use specls_syntax::table;

use crate::model::Document;
use crate::read::blanks;
use crate::read::field::undecorated;
use crate::read::page::Page;
use crate::read::placeholders::{CLARIFICATION, marker};
use crate::words::{Term, fold};

#[derive(Clone, Copy)]
pub struct Content<'a, 'text> {
    pub page: &'a Page<'text>,
    pub document: &'a Document,
}

fn is_blank(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        || marker(text).is_some()
        || undecorated(text).starts_with(CLARIFICATION)
}

/// A longer sentence is the author's own, whatever its words.
const BOILERPLATE_BYTES: usize = 120;

/// The entries of a drawn tree.
fn branches(code: &str) -> impl Iterator<Item = &str> {
    specls_syntax::lines(code).filter_map(|line| line.split_once("── ")?.1.split(' ').next())
}

pub fn is_directory_tree(code: &str) -> bool {
    let files = branches(code).filter(|it| it.contains(['/', '.']) && !it.contains('(')).count();
    files >= 2 && files * 3 >= branches(code).count() * 2 && !code.contains(['→', '▼', '↓'])
}

/// Spec Kit's plan lists the feature's own documents, which says nothing of the code.
fn lists_documents(code: &str) -> bool {
    let is_root = |line: &&str| line.starts_with(|c: char| c.is_alphanumeric() || "./".contains(c));
    let mut roots = specls_syntax::lines(code).filter(is_root);
    code.contains("plan.md") && roots.all(|it| it.contains("specs/"))
}

impl<'text> Content<'_, 'text> {
    /// Whether it says nothing, or only what could be said of any project.
    fn is_empty(self, text: &str) -> bool {
        let words = self.page.words;
        let is_stock = |word: &str| {
            word.is_empty() || words.meaning(word).has_any(&[Term::Boilerplate, Term::Common])
        };
        is_blank(text)
            || blanks::whole(words, text).is_some()
            || text.len() <= BOILERPLATE_BYTES
                && !text.contains(['`', '/', '{'])
                && fold(text).split(|c: char| !c.is_alphanumeric()).all(is_stock)
    }

    /// Whether a heading's section says anything on `term`. A directory tree is no flow, and a
    /// sentence without a name is no stack.
    pub fn fills(self, heading: usize, term: Term) -> bool {
        let page = self.page;
        let is_beside_the_point = |at: usize| match term {
            Term::Flow => page.blocks[at].is_code() && is_directory_tree(page.text_of(at)),
            Term::Stack => page.blocks[at].is_line() && self.names_nothing(page.text_of(at)),
            _ => false,
        };
        page.body(heading).any(|at| self.is_filled(at) && !is_beside_the_point(at))
    }

    fn names_nothing(self, sentence: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_lowercase() || " .'".contains(c);
        sentence.split(' ').count() > 4
            && sentence.chars().skip(1).all(is_plain)
            && !self.page.words.mentions(Term::Technology, sentence)
    }

    pub fn line(self, at: usize) -> u32 {
        self.document.line_number(self.page.blocks[at].span)
    }

    pub fn is_heading(self, at: usize) -> bool {
        self.page.blocks[at].heading_level().is_some()
    }

    pub fn is_filled(self, at: usize) -> bool {
        let (field, text) = (self.page.field(at), self.page.text_of(at));
        let block = &self.page.blocks[at];
        if self.is_heading(at) || self.page.is_header(at) {
            false
        } else if block.is_code() {
            let code = text.split_once(['\n', '\r']).map_or(text, |(_, code)| code.trim());
            !is_blank(code) && !lists_documents(code) && blanks::in_block(self.page, at).is_none()
        } else if block.is_row() {
            let is_said = |cell| !is_blank(cell) && blanks::whole(self.page.words, cell).is_none();
            table::cells(text).skip(usize::from(!field.label.is_empty())).any(is_said)
        } else if field.marked {
            // A line in bold is a statement, not a label.
            let is_statement = field.value.is_empty() && block.is_item() && !text.contains(':');
            !self.is_empty(if is_statement { text } else { field.value })
        } else {
            // An item of one word is a name, even `services`.
            !self.is_empty(text) || block.is_item() && !text.contains(' ') && !is_blank(text)
        }
    }

    /// Code, or the start of a table.
    pub fn is_listing(self, at: usize) -> bool {
        let has_rows =
            || self.page.blocks.get(at + 1).is_some_and(|it| it.is_row()) && self.is_filled(at + 1);
        self.page.blocks[at].is_code() && self.is_filled(at)
            || self.page.is_header(at) && has_rows()
    }

    /// A listing, a list, or a line that enumerates or points somewhere.
    pub fn is_structured(self, at: usize) -> bool {
        let text = self.page.text_of(at);
        let enumerates =
            || text.matches('`').count() >= 4 || text.matches([',', '、']).count() >= 2;
        self.is_filled(at)
            && (!self.page.blocks[at].is_line()
                || enumerates()
                || text.contains(['{', '='])
                || text.contains("]("))
    }

    /// The label that a heading or a field gives, when there is content under it.
    pub fn filled_label(self, at: usize) -> Option<&'text str> {
        let (page, field) = (self.page, self.page.field(at));
        if self.is_heading(at) {
            return page.body(at).any(|at| self.is_filled(at)).then(|| page.text_of(at));
        }
        let next_is_its = || {
            page.blocks
                .get(at + 1)
                .is_some_and(|next| !next.is_line() || !page.field(at + 1).marked)
                && (self.is_filled(at + 1) || page.is_header(at + 1))
        };
        // `**Request**: JSON` may lead in to the format.
        let leads_in =
            || !page.body(at).is_empty() || at + 1 < page.blocks.len() && self.is_listing(at + 1);
        let has_value = || !self.is_empty(field.value) || leads_in();
        (field.marked && if field.value.is_empty() { next_is_its() } else { has_value() })
            .then_some(field.label)
    }

    /// Whether it is a heading or a label for `term` and nothing else, with no content.
    pub fn is_hollow(self, at: usize, term: Term) -> bool {
        let field = self.page.field(at);
        (field.marked || self.is_heading(at)) && field.is(term) && self.filled_label(at).is_none()
    }

    pub fn speaks_of(self, at: usize, term: Term) -> bool {
        self.page.words.mentions(term, self.page.text_of(at))
            && (self.is_filled(at) || self.is_listing(at) || self.filled_label(at).is_some())
    }

    /// The opening paragraph that says that there is nothing to describe.
    pub fn says_none(self, blocks: Range<usize>) -> Option<usize> {
        let (page, words) = (self.page, self.page.words);
        let is_metadata =
            |at| page.field(at).marked && !words.terms(page.field(at).label).has(Term::Nothing);
        let mut opening =
            blocks.filter(|&at| page.blocks[at].is_line() && !is_metadata(at)).take(2);
        opening.find(|&at| {
            let text = undecorated(page.text_of(at));
            let is_none = words.strip(Term::Nothing, text).is_some()
                || words.mentions(Term::Waiver, &text[..text.floor_char_boundary(200)]);
            is_none && !is_blank(text)
        })
    }
}
