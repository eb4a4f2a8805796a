//! Workflow commands, which GitHub shows as annotations.

use specls_analysis::Severity;

use super::findings::Located;

pub fn annotation(it: &Located) -> String {
    let level = match it.finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let [start, end] = it.range();
    // Columns are allowed only within one line.
    let columns = if start.line == end.line {
        format!(",col={},endColumn={}", start.column, end.column)
    } else {
        String::new()
    };
    let (file, title) = (property(&it.path), property(&format!("specls ({})", it.finding.code)));
    // Only the first few become annotations, and the job's log shows nothing but the message.
    format!(
        "::{level} file={file},line={},endLine={}{columns},title={title}::{}\n",
        start.line,
        end.line,
        data(&format!("{}:{}:{}: {}", it.path, start.line, start.column, it.finding.message))
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
