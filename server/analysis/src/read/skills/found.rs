//! Gathers what the readers find into a document's mentions.

use rustc_hash::FxHashMap;
use specls_syntax::Span;

use crate::model::mentions::{Form, Mention, Sort};
use crate::model::{Document, Origin, SkillRef};

#[derive(Default)]
pub struct Found {
    mentions: Vec<Mention>,
    lists: u32,
    labels: FxHashMap<u32, Option<Sort>>,
}

impl Found {
    /// It starts with the document's `skill_refs`.
    pub fn of(document: &Document) -> Found {
        let mut found = Found::default();
        let (mut done, mut list) = (0, 0);
        for &reference in &document.skill_refs {
            let span = reference.span();
            let form = match reference.origin {
                Origin::Link => Form::Link,
                Origin::Qualified => Form::Qualified,
                Origin::Prose if reference.path.is_some() => Form::Path,
                Origin::Prose => Form::Loose,
                _ => Form::Loaded,
            };
            if list == 0
                || document.slice(Span { start: done, end: span.start }).contains(['\n', '\r'])
            {
                list = found.new_list();
            }
            done = span.end.max(done);
            let is_marked =
                form == Form::Path || document.text[..span.start as usize].ends_with('/');
            found.mentions.push(Mention {
                reference,
                form,
                of: None,
                list,
                is_marked,
                is_said_twice: false,
            });
        }
        found
    }

    pub fn new_list(&mut self) -> u32 {
        self.lists += 1;
        self.lists
    }

    /// What a list's label says, which is read once.
    pub fn label(&mut self, list: u32, read: impl FnOnce() -> Option<Sort>) -> Option<Sort> {
        *self.labels.entry(list).or_insert_with(read)
    }

    pub fn name(&mut self, span: Span, form: Form, of: Option<Sort>) -> &mut Mention {
        self.add(SkillRef::named(span, Origin::Prose), form, of)
    }

    pub fn path(&mut self, span: Span, form: Form) -> &mut Mention {
        self.add(SkillRef::at_path(span, Origin::Prose), form, None)
    }

    fn add(&mut self, reference: SkillRef, form: Form, of: Option<Sort>) -> &mut Mention {
        let (at, list) = (self.mentions.len(), self.new_list());
        self.mentions.push(Mention {
            reference,
            form,
            of,
            list,
            is_marked: false,
            is_said_twice: false,
        });
        &mut self.mentions[at]
    }

    /// Where two overlap, the surer form stays. An entry passes its list on to it.
    pub fn finish(mut self) -> Vec<Mention> {
        let mut loaded: Vec<Span> = self
            .mentions
            .iter()
            .filter(|it| it.form == Form::Loaded)
            .flat_map(|it| it.reference.spans())
            .collect();
        loaded.sort();
        self.mentions.retain(|it| it.form == Form::Loaded || !it.span().within_any(&loaded));
        self.mentions.sort_by_key(|it| (it.span().start, it.form));
        self.mentions.dedup_by(|later, earlier| {
            let overlaps = later.span().start < earlier.span().end;
            let is_labelled = |it: &Mention| it.form == Form::Entry && it.of.is_some();
            let is_called =
                |it: &Mention| matches!(it.form, Form::Called | Form::Loose) && it.is_marked;
            earlier.is_said_twice |= overlaps
                && (is_labelled(earlier) && is_called(later)
                    || is_called(earlier) && is_labelled(later));
            if overlaps && later.form == Form::Entry {
                earlier.list = later.list;
            } else if overlaps && later.form < earlier.form {
                *earlier = *later;
            }
            overlaps
        });

        self.mentions
    }
}
