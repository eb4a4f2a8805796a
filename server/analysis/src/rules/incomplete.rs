//! The three design parts of Gate C1, on the title of the document that lacks them.

use specls_syntax::line_end_of;

use super::{Context, Report, Rule};
use crate::finding::{Edit, Severity};
use crate::gate;
use crate::settings::Part;
use crate::words::Language;

pub static ARCHITECTURE: Rule = Rule {
    code: "incomplete-architecture",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A spec set's architecture lacks its modules, its tech stack or its data flow.

The agent then picks a structure and a stack of its own.

```md
# Architecture
## Data Flow
TBD
```

Describe the part that is named. A diagram, a table or fields such as `**Language**: Rust` all
serve, in any document of the set, and so does an explicit `N/A`.",
    check: |context, report| check(context, report, Part::Architecture),
};

pub static DATA: Rule = Rule {
    code: "incomplete-data",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A table or entity has no fields, or a database has no relationships or indexes.

The agent then invents a schema, and the next story invents another.

```md
## DATA-LOAN-001: Loans table
Stored in PostgreSQL.
```

Give the fields as a table, a list or code, or write `N/A` where a part does not apply.",
    check: |context, report| check(context, report, Part::Data),
};

pub static API: Rule = Rule {
    code: "incomplete-api",
    severity: Severity::Warning,
    is_completeness: true,
    page: "An interface has no request or response format, or no error codes are defined.

Both sides of it then get built to different guesses.

```md
## API-LOAN-001: POST /loans/{id}/renew
**Request**: `{\"days\": 14}`
```

Give the format that is named. Conventions that cover all interfaces serve too.",
    check: |context, report| check(context, report, Part::Api),
};

fn check(context: &Context<'_>, report: &mut Report, part: Part) {
    let document = context.document;
    if document.is_unreadable() {
        return;
    }
    let gaps = gate::gaps_of(context.index, document, part);
    if gaps.is_empty() || !Language::is_known(&document.text) {
        return;
    }
    let mut faults: Vec<&str> = gaps.iter().take(5).map(|gap| &*gap.text).collect();
    let more = format!("and {} more", gaps.len() - faults.len());
    faults.extend((gaps.len() > 5).then_some(&*more));
    let finding = report.add(
        document.title(),
        format!("{}; add what is missing, or write `N/A`", faults.join("; ")),
    );
    let (end, language) = (line_end_of(&document.text), Language::of(&document.text));
    for word in gaps.iter().filter_map(|gap| language.word(gap.section?)) {
        let mut letters = word.chars();
        let title: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        if !document.headings.iter().any(|it| document.slice(it.span).eq_ignore_ascii_case(&title))
        {
            let gap = if document.text.ends_with(end) { "" } else { end };
            let section =
                Edit::insert(document.text.len() as u32, format!("{gap}{end}## {title}{end}{end}"));
            finding.fix(format!("Add a section `{title}`"), vec![section]);
        }
    }
}
