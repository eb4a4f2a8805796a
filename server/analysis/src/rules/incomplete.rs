//! The gaps of Gate C1 that no other rule reports, in the document that has them.

use specls_syntax::{Encoding, Position, Span};

use super::{Context, Report, Rule};
use crate::config::Part;
use crate::decide::{Decision, Reason};
use crate::finding::Severity;
use crate::gate;
use crate::words::Language;

pub static SPEC: Rule = Rule {
    code: "incomplete-spec",
    severity: Severity::Warning,
    is_completeness: true,
    page:
        "A spec, proposal or roadmap lacks something that its method asks for.

The gate then fails: a new capability has no delta, a bugfix does not say what stays unchanged, a
phase has no success criterion that can be tested, or a spec defines nothing.

```md
### New Capabilities
- `renewals`: with no `specs/renewals/spec.md` in this change
```

Write what is named. What may simply be the next step, such as a proposal's first delta, is `info`.",
    check: |context, report| check(context, report, Part::Requirements),
};

pub static ARCHITECTURE: Rule = Rule {
    code: "incomplete-architecture",
    severity: Severity::Warning,
    is_completeness: true,
    page: "A design lacks what its method asks for, such as the modules, the tech stack or the data flow.

The agent then picks a structure and a stack of its own.

```md
# Architecture
## Data Flow
TBD
```

Describe the part that is named. A diagram, a table or fields such as `**Language**: Rust` all
serve, and so does an explicit `N/A`; boilerplate such as `Various modules.` does not. Where the part
could as well be in another document, this is `info`.",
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
    let (index, document) = (context.index, context.document);
    // These have a finding of their own, which says it all.
    if !context.is_judged || document.is_unreadable() || document.wording.is_template {
        return;
    }
    let Some((gaps, reason)) = gate::gaps_of(index, document, part) else { return };
    let reason = if Language::is_known(document.content()) { reason } else { Reason::GapOfItsSet };
    let message = || {
        let mut faults: Vec<&str> = gaps.iter().take(5).map(|gap| &*gap.text).collect();
        let more = format!("and {} more", gaps.len() - faults.len());
        faults.extend((gaps.len() > 5).then_some(&*more));
        faults.join(". Also, ")
    };
    // A design's gaps share one finding on its title, by which a baseline knows it.
    let line = gaps[0].at.as_ref().map_or(1, |it| it.1);
    let start = document.lines().offset(
        document.content(),
        Position { line: line - 1, column: 0 },
        Encoding::Utf8,
    );
    let span = if part == Part::Requirements {
        document.line_at(Span::at(start))
    } else {
        document.title()
    };
    if let Some(finding) = report.decided(Decision::new(span, reason), message) {
        finding.fixes.extend(gaps.iter().filter_map(|gap| Some(gap.fix(index)?.1)));
    }
}
