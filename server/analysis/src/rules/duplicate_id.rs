use super::{Context, Report, Rule};
use crate::finding::{Place, Severity};
use crate::index::{Def, Index};
use crate::model::{Form, Id, Kind, Reach, Role};
use crate::path;
use crate::read::role::is_record;
use crate::words::Term;

pub static RULE: Rule = Rule {
    code: "duplicate-id",
    severity: Severity::Error,
    is_completeness: false,
    page: "An id, a requirement's name or a criterion's number is defined again.

Whoever cites it gets one of the two, and cannot know which.

```md
### REQ-001: Renew a loan
### REQ-001: Pay a fine
```

Give the later one the next free id. Summary rows, history and a page that repeats the main
document are mentions, not definitions, and features may each have a numbering of their own.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    for definition in
        document.definitions.iter().filter(|it| it.sure && document.role > Role::Guide)
    {
        let def = Def { document, definition };
        let Some(first) = clash(index, def) else { continue };
        let at = match first.path == document.path {
            true => format!("on line {}", document.line_number(first.span)),
            false => format!("in `{}`", path::file_name(&first.path)),
        };
        let (name, next) = (def.name(), next_free(index, def));
        let message = match (&next, definition.kind) {
            (_, Kind::Criterion) if !definition.id.is_typed() => format!(
                "criterion {} is already defined {at}; renumber the list",
                definition.id.number()
            ),
            (Some(next), _) => {
                format!("`{name}` is already defined {at}; the next free id is `{next}`")
            }
            (None, _) => format!("`{name}` is already defined {at}; rename one, or merge the two"),
        };
        let finding = report.add(definition.span, message);
        finding.related = Some((first, "first defined here"));
        if let Some(next) = next.filter(|_| definition.span != definition.title) {
            finding.suggest(&next);
        }
    }
}

/// The earlier definition that this one clashes with.
pub(crate) fn clash(index: &Index, def: Def<'_>) -> Option<Place> {
    let Def { document, definition } = def;
    if let Some(span) = definition.duplicate_of {
        let is_judged = match document.role {
            // Plans and reports go through ids again and again, but their own tasks are theirs.
            Role::Companion => {
                definition.kind == Kind::Item && path::stem(&document.path) == "tasks"
            }
            // So may any page, with a section for each side of a decision or a use case.
            Role::Other if definition.form == Form::Heading => {
                index.kind(def).is_some() || definition.id.is_design()
            }
            // A note may be taken up again in a later section.
            _ if definition.kind == Kind::Item
                && definition.form == Form::Line
                && index.kind(def).is_none() =>
            {
                document
                    .definitions_of(&definition.id)
                    .take(200)
                    .any(|it| it.span == span && it.run == definition.run)
            }
            _ => true,
        };
        let is_source = is_judged
            && !index.only_mentions(document, definition.id.family())
            && index.source(def).is(def);
        return is_source.then(|| Place { path: document.path.clone(), span });
    }
    if definition.reach != Reach::Project
        || definition.form == Form::Row
        || !definition.live
        || document.role < Role::Other
    {
        return None;
    }
    // `Story 1.5 Test Results`
    let is_report = |it: Def<'_>| {
        it.definition.form == Form::Page
            && (index.config().words.mentions(Term::Recap, &it.title())
                || is_record(&it.document.path))
    };
    // Several pages may be about one ticket. A file of an id's own is named after it.
    let is_own_file = || path::stem(&document.path).contains(definition.id.number());
    if definition.kind == Kind::Item && definition.form == Form::Page && !is_own_file() {
        return None;
    }
    let is_rival = |other: &Def<'_>| {
        other.document.path < document.path
            && other.document.folder() == document.folder()
            && (other.document.role, other.definition.form, other.definition.style)
                == (document.role, definition.form, definition.style)
            && other.definition.sure
            && other.definition.live
            && other.definition.criteria.exist() == definition.criteria.exist()
            && share_numbering(def, *other)
            && !def.is_titled_like(*other)
            && !is_report(def)
            && !is_report(*other)
            && index.kind(def).is_some()
    };
    index.definitions_under(&definition.id, document.folder()).find(is_rival).map(Def::place)
}

/// Whether two files draw on one run of numbers, as opposed to each starting its own, or one
/// being a translation or a companion of the other.
fn share_numbering(a: Def<'_>, b: Def<'_>) -> bool {
    let stems = [a, b].map(|def| path::stem(&def.document.path));
    let scripts =
        [a, b].map(|def| def.slice(def.definition.title).contains(crate::words::is_unspaced));
    let base = |stem: &str| {
        stem.split('.')
            .filter(|part| part.len() != 2 || part.parse::<u8>().is_ok())
            .collect::<String>()
    };
    if scripts[0] != scripts[1]
        || base(stems[0]).starts_with(&base(stems[1]))
        || base(stems[1]).starts_with(&base(stems[0]))
    {
        return false;
    }
    let [Some(x), Some(y)] = [a, b].map(|def| def.document.family(def.definition.id.family()))
    else {
        return false;
    };
    let lowest = |def: Def<'_>, at: u32| def.document.definitions[at as usize].id.ordinal();
    let sample = a.document.definitions.iter().filter(|it| it.id.family() == x.name).take(32);
    let shared =
        sample.filter(|it| b.document.definitions_of(&it.id).next().is_some()).count() as u32;
    a.definition.form == Form::Page
        || lowest(a, x.first) != lowest(b, y.first) && shared * 2 <= x.count.min(y.count).min(32)
}

/// One past the highest number of the family in this folder, spelled like the definition.
fn next_free(index: &Index, def: Def<'_>) -> Option<String> {
    let id = &def.definition.id;
    let is_plain =
        id.number().bytes().all(|b| b.is_ascii_digit()) && def.definition.kind != Kind::Criterion;
    is_plain.then(|| Id::respell(def.name(), index.next_ordinal(def.document, id.family())))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn marks_the_later_definition() {
        check(
            r"
            //- requirements.md
            ### REQ-001: Renew
            Acceptance: 14 more days
            ### REQ-004: Hold
            Acceptance: 7 days
            ### REQ-001: Pay a fine
            //  ^^^^^^^ duplicate-id: `REQ-001` is already defined on line 1; the next free id is `REQ-005`
            Acceptance: the balance is 0
        ",
        );
    }

    #[test]
    fn mentions_are_no_duplicates() {
        check(
            r"
            //- docs/requirements.md
            # Requirements
            ### REQ-001: Renew
            Acceptance: 14 more days
            ### REQ-001 in practice
            - REQ-001: as above
            ## Summary
            | ID | Title |
            |---|---|
            | REQ-001 | Extend |
            ## History
            ### REQ-001: Reworded
            //- docs/requirements/REQ-001.md
            # REQ-001: Renew
        ",
        );
    }

    #[test]
    fn two_stories_may_not_share_an_id() {
        check(
            r"
            //- stories/hold.md
            # Story LN-1: Hold a book
            Acceptance: 7 days
            //- stories/renew.md
            # Story LN-1: Renew loans
            //      ^^^^ duplicate-id: `LN-1` is already defined in `hold.md`; the next free id is `LN-2`
            Acceptance: 14 more days
        ",
        );
    }

    #[test]
    fn files_may_each_have_their_own_numbering() {
        check(
            r"
            //- specs/hold.md
            ### REQ-1: Hold a book
            Acceptance: 7 days
            //- specs/renew.md
            ### REQ-1: Renew loans
            Acceptance: 14 more days
        ",
        );
    }
}
