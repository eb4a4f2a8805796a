use rustc_hash::{FxHashMap, FxHashSet};
use specls_syntax::Span;

use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::index::{Def, Index, Resolution};
use crate::model::{Citation, Document, FaultKind, Form, Id, Kind, Reach, Role};
use crate::path;
use crate::read::role::is_record;
use crate::words::{Term, find_word};

pub static RULE: Rule = Rule {
    code: "unresolved-id",
    severity: Severity::Warning,
    is_completeness: false,
    page: "A cited id is not defined in its scope.

The agent is sent to a requirement that is not there, or finds another feature's.

```md
- [ ] T002 Refuse a held book (FR-009)
```

Cite an id that exists, or define this one. Ids resolve in the file, then the feature's folder,
then the project; where features each restart a numbering, each is closed. A range is checked at
its ends. An id that is only an example, or is said to be removed or yet to come, is left alone.",
    check,
};

/// Names with a number, which a heading about them can make look like ids.
const STANDARDS: [&str; 10] = ["GPT", "UTF", "SHA", "AES", "ISO", "IEC", "RFC", "CVE", "CWE", "PR"];
/// This many missing ids with one prefix are no longer single slips.
const MANY: usize = 8;
/// How far around an id the words that excuse it are looked for.
const CONTEXT_BYTES: usize = 48;

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    let is_source =
        document.role == Role::Spec || document.role == Role::Other && document.is_spec();
    let is_record = !is_source && !document.citations.is_empty() && is_record(&document.path);
    if document.role <= Role::Guide || is_record || report_missing_file(index, document, report) {
        return;
    }
    let (mut missing, mut followed) = (Vec::new(), FxHashSet::default());
    let mut resolved = FxHashMap::default();
    for citation in document.citations.iter().filter(|it| it.firm) {
        let resolution = resolved.entry((&citation.id, citation.reach));
        match *resolution.or_insert_with(|| index.resolve(document, citation)) {
            Resolution::Found(_) => drop(followed.insert(citation.id.head())),
            Resolution::Missing { neighbour, out_of_scope }
                if is_spec_work(context, neighbour)
                    && is_surely_an_id(index, document, citation, neighbour) =>
            {
                missing.push((citation, neighbour, out_of_scope));
            }
            _ => {}
        }
    }
    // A file far from a prefix's source, with no id that is found there, has another source.
    missing.retain(|(it, neighbour, _)| {
        is_built_in(&it.id)
            || followed.contains(it.id.head())
            || neighbour.document.role == Role::Spec
            || neighbour.document.folder() == document.folder()
    });
    // What is excused once is excused throughout the file.
    let is_excused = |(citation, neighbour, other): &&(&Citation, Def<'_>, Option<Def<'_>>)| {
        is_aside(index, document, citation)
            || other.is_some_and(|other| means_other(document, citation, *neighbour, other))
            || !is_built_in(&citation.id)
                && index.kind(*neighbour).is_none()
                && is_informal(document, citation, neighbour.document)
    };
    let excused: FxHashSet<&Id> =
        missing.iter().filter(is_excused).map(|(it, ..)| &it.id).collect();
    missing.retain(|(it, neighbour, _)| {
        !excused.contains(&it.id) && !is_explained_by_source(index, it, *neighbour)
    });
    missing.dedup_by_key(|(it, ..)| (&it.id, document.line_number(it.span)));
    let lost = lost_families(document, missing.iter().map(|(it, ..)| &it.id));
    let mut reported = FxHashSet::default();
    for (citation, neighbour, other) in &missing {
        let family = citation.id.family();
        if let Some(count) = lost.get(family) {
            // A list that states each of them has a numbering of its own.
            let is_stated = document.definitions_of(&citation.id).any(|it| it.form == Form::Line);
            if reported.insert(family) && !is_stated {
                let message = format!(
                    "{count} of the ids that this file cites, from this one on, are not defined; restore their source, or update the citations"
                );
                report.add(citation.span, message);
            }
            continue;
        }
        let typed = document.slice(citation.span);
        let name = match citation.id.is_typed() {
            true if typed.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("`{}-{typed}`", citation.id.family())
            }
            true => format!("`{typed}`"),
            false => format!("{} {typed}", citation.id.family().to_lowercase()),
        };
        let source = &neighbour.document.path;
        let place = match neighbour.definition.form {
            _ if *source == document.path => "this file".to_owned(),
            Form::Page => "this project".to_owned(),
            _ => format!("`{}`", path::below(source, document.folder()).unwrap_or(source)),
        };
        let message = match other {
            Some(_) => format!(
                "{name} is not defined in {place}, only in another feature; name that feature, or cite an id from here"
            ),
            None => format!("{name} is not defined in {place}; cite one that is, or define it"),
        };
        report.add(citation.span, message);
    }
}

/// The families of which so many ids are missing that there is one cause, with their number.
fn lost_families<'a>(
    document: &Document,
    missing: impl Iterator<Item = &'a Id>,
) -> FxHashMap<&'a str, usize> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    missing
        .collect::<FxHashSet<_>>()
        .into_iter()
        .for_each(|id| *counts.entry(id.family()).or_default() += 1);
    counts.retain(|family, count| {
        let cited =
            || document.citations.iter().map(|it| &it.id).filter(|id| id.family() == *family);
        *count >= MANY && *count * 3 >= cited().collect::<FxHashSet<_>>().len()
    });
    counts
}

/// One finding for a missing `spec.md`, not one for each citation of it.
fn report_missing_file(index: &Index, document: &Document, report: &mut Report) -> bool {
    let Some(name) = document.needs_file else { return false };
    let folder = document.folder();
    let has_source = index
        .documents_under(folder)
        .take(64)
        .any(|it| it.role == Role::Spec || path::stem(&it.path) == "bugfix");
    let first = document.citations.iter().find(|it| it.reach == Reach::Folder && it.firm);
    let is_feature = path::file_name(path::parent(folder)) == "specs";
    let Some(first) =
        first.filter(|_| is_feature && !has_source && !index.exists(&path::join(folder, name)))
    else {
        return false;
    };
    report.add(
        first.span,
        format!("this file cites `{name}`, but its folder has none; restore it, or write it"),
    );
    true
}

/// Ordinary Markdown gets no findings: a README may speak of any project's ids.
fn is_spec_work(context: &Context<'_>, neighbour: Def<'_>) -> bool {
    let document = context.document;
    let shares_feature = path::file_name(&neighbour.document.path) == "spec.md"
        && path::is_under(&document.path, neighbour.document.folder());
    document.role != Role::Other
        || shares_feature
        || !document.families.is_empty()
        || !document.skill_sections.is_empty()
        || crate::gate::is_design(document)
}

fn is_built_in(id: &Id) -> bool {
    !id.is_typed() || matches!(id.head(), "REQ" | "FR" | "NFR" | "US")
}

/// `P1`, `Q3` and `PROJ-4711` are too often something else: a priority, a quarter, a ticket.
fn is_surely_an_id(
    index: &Index,
    document: &Document,
    citation: &Citation,
    neighbour: Def<'_>,
) -> bool {
    let (id, first) = (&citation.id, neighbour.definition);
    if !id.is_typed() {
        return true;
    }
    let (typed, defined) = (document.slice(citation.span), neighbour.name());
    let is_requirement = index.kind(neighbour).is_some();
    let is_built_in = is_built_in(id);
    let has_hyphen = |text: &str| {
        text.contains(['-', '\u{2010}', '\u{2011}'])
            || text.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_spelled_alike = has_hyphen(typed) == has_hyphen(defined) || id.head() == "US";
    let is_formal = has_hyphen(typed) && id.head().matches(char::is_alphabetic).count() > 1;
    let (lowest, count) = index.extent_of_family(neighbour);
    let is_self_numbered = (lowest <= 10 || lowest % 100 <= 1) && !STANDARDS.contains(&id.head());
    let is_design = matches!(id.head(), "ARCH" | "DATA" | "API");
    // An unknown middle word, as in `REQ-LAON-1`, is a slip only right where the others are used.
    let is_beside = neighbour.document.folder() == document.folder() || document.is_spec();
    let is_quoted = document.text[..citation.span.start as usize].ends_with('`');
    let same_depth = id.number().matches('.').count() == first.id.number().matches('.').count();
    // Designs, decisions and files of their own have a folder; notes are numbered anew in each.
    let home = neighbour.document.folder();
    let is_filed = is_design || id.head() == "ADR" || first.form == Form::Page;
    let is_near = path::is_under(&document.path, if is_filed { path::parent(home) } else { home })
        || neighbour.document.role == Role::Spec;
    is_spelled_alike
        && same_depth
        && id.ordinal() > 0
        && neighbour.document.role > Role::Archive
        && (is_built_in
            || is_formal
                && is_self_numbered
                && (is_requirement || is_near && (count > 1 || is_design)))
        && (id.family() == first.id.family()
            || (is_built_in || is_design) && is_beside && !is_quoted)
}

/// A note or a task is defined wherever it opens a line, in whatever form. And a plan that lists
/// notes may list only those that it needs.
fn is_informal(document: &Document, citation: &Citation, source: &Document) -> bool {
    let places = memchr::memmem::find_iter(document.text.as_bytes(), document.slice(citation.span));
    source.role == Role::Companion && path::stem(&source.path) != "tasks"
        || places.take(100).any(|at| opens_line(document, Span::at(at)))
}

fn opens_line(document: &Document, span: Span) -> bool {
    !document.slice(Span { end: span.start, ..document.line_at(span) }).contains(char::is_lowercase)
}

/// Whether the words around an id say that it is an example, gone, or yet to come.
fn is_aside(index: &Index, document: &Document, citation: &Citation) -> bool {
    let (line, span, text) = (document.line_at(citation.span), citation.span, &*document.text);
    let from = text.ceil_char_boundary(
        (span.start as usize).saturating_sub(CONTEXT_BYTES).max(line.start as usize),
    );
    let to = text.floor_char_boundary((span.end as usize + CONTEXT_BYTES).min(line.end as usize));
    let (before, after) = (
        Span::new(from, span.start as usize).slice(text),
        Span::new(span.end as usize, to).slice(text),
    );
    // Only its own cell or sentence speaks of it, and only the nearest words.
    let ends = |c: char| "|;。".contains(c);
    let is_listed = |word: &&str| Id::scan(word).next().is_some() || ["and", "or"].contains(word);
    let words_before = before.rsplit(ends).next().unwrap_or(before).split_whitespace().rev();
    let last_words: Vec<&str> = words_before.skip_while(is_listed).take(3).collect();
    let last_words = last_words.into_iter().rev().collect::<Vec<_>>().join(" ");
    let after = after.split(ends).next().unwrap_or(after);
    let mut words_after = after.split_whitespace().filter(|it| it.contains(char::is_alphanumeric));
    let next = words_after
        .find(|it| !is_listed(it))
        .map_or("", |it| &after[Span::of(after, it).range().start..]);
    let words = &index.config().words;
    let is_task = before.trim_end().ends_with('(') && after.starts_with(')');
    citation.id.is_typed()
        && (before.contains("~~")
            || words.mentions(Term::Pending, after) && !is_task
            || !is_task
                && (words.mentions(Term::Aside, &last_words)
                    || words.mentions(Term::Retired, &last_words))
            || words.mentions(Term::Retired, after) && !after.starts_with([')', ':'])
            || words
                .strip(Term::Aside, next.trim_start_matches(|c: char| !c.is_alphanumeric()))
                .is_some()
                && !after.starts_with([')', ':'])
            || last_words.ends_with("e.g.,")
            || last_words.to_lowercase().ends_with("add"))
}

/// Whether the document means another feature's definition, and says so clearly enough.
fn means_other(document: &Document, citation: &Citation, own: Def<'_>, other: Def<'_>) -> bool {
    let family = own.document.family(citation.id.family());
    let highest = family.map(|it| own.document.definitions[it.last as usize].id.ordinal());
    // Prose looks back at what earlier features settled. A task is built from its own feature's.
    let is_prose = path::stem(&document.path) != "tasks" && !opens_line(document, citation.span);
    let is_past_own = highest.is_some_and(|highest| citation.id.ordinal() > highest);
    is_prose && is_past_own && path::file_name(&own.document.path) == "spec.md"
        || names_feature(document, citation, other.document)
}

fn names_feature(document: &Document, citation: &Citation, other: &Document) -> bool {
    let name = if other.folder() == document.folder() {
        path::stem(&other.path)
    } else {
        path::file_name(other.folder())
    };
    let line = document.slice(document.line_at(citation.span));
    let is_number = |word: &str| {
        word.len() == 3
            && word.starts_with('0')
            && word.bytes().all(|b| b.is_ascii_digit())
            && !document.path.contains(&format!("/{word}-"))
    };
    let has_number = line
        .split(|c: char| c.is_whitespace() || "(`*[#".contains(c))
        .map(|word| word.rsplit("specs/").next().unwrap_or(word))
        .any(|word| is_number(word.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("")));
    has_number
        || line.contains("](")
        || find_word(&line[..line.floor_char_boundary(2_000)], name).is_some()
}

/// The source may explain a gap in its numbering, or have lost the id to an open fence.
fn is_explained_by_source(index: &Index, citation: &Citation, neighbour: Def<'_>) -> bool {
    let source = neighbour.document;
    let mut mentions = source.citations.iter().take(5_000).filter(|it| it.id == citation.id);
    source.faults.iter().any(|it| it.kind == FaultKind::Fence)
        || mentions.any(|it| is_aside(index, source, it))
        || !citation.id.is_typed() && is_running_count(source, &citation.id)
}

/// Where criteria come in several lists that each start at 1, authors cite them by counting on.
fn is_running_count(source: &Document, id: &Id) -> bool {
    let all = source.definitions.iter().take(5_000).filter(|it| it.kind == Kind::Criterion);
    let siblings: Vec<_> =
        all.filter(|it| it.id.family() == id.family() && it.id.parent() == id.parent()).collect();
    let nth = id.number().rsplit('.').next().and_then(|it| it.parse().ok()).unwrap_or(usize::MAX);
    nth <= siblings.len() && siblings.iter().filter(|it| it.id == siblings[0].id).count() > 1
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn knows_ids_by_their_prefix() {
        check(
            r"
            //- requirements.md
            ### REQ-001: Renew
            **Related**: REQ-1, REQ-009, UTF-8, SHA-256, REQ-XXX
            //                  ^^^^^^^ unresolved-id: `REQ-009` is not defined in this file; cite one that is, or define it
            Acceptance: 14 more days
            //- README.md
            Ids look like REQ-123.
        ",
        );
    }

    #[test]
    fn checks_a_range_at_its_ends() {
        check(
            r"
            //- specs/001-a/spec.md
            - **FR-001**: Renew
            - **FR-005**: Hold
            ## Acceptance Scenarios
            - It gains 14 days
            //- specs/001-a/plan.md
            FR-001..005, FR-001–FR-005, FR-005a and FR-001/007
            //                                             ^^^ unresolved-id: `FR-007` is not defined in `spec.md`; cite one that is, or define it
            ## FR-009: A heading in a plan defines nothing
            // ^^^^^^ unresolved-id
        ",
        );
    }

    #[test]
    fn leaves_what_is_not_claimed_to_exist() {
        check(
            r"
            //- requirements.md
            ### REQ-001: Renew
            Acceptance: 14 more days

            Formerly REQ-007. Ids have three digits, e.g. REQ-042. REQ-008 was removed.
        ",
        );
    }
}
