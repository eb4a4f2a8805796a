//! Table rows, cut by their pipes alone, so that a half-typed row reads like a finished one.

/// The trimmed cells of a row. Outer pipes are optional.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim();
    let mut rest = Some(row.strip_prefix('|').unwrap_or(row));
    std::iter::from_fn(move || {
        let text = rest.take().filter(|text| !text.is_empty())?;
        let Some(end) = pipes(text).next() else { return Some(trim(text)) };
        rest = Some(&text[end + 1..]);
        Some(trim(&text[..end]))
    })
}

/// The offsets of the pipes that divide cells.
pub fn pipes(row: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'|', row.as_bytes()).filter(|&at| !row[..at].ends_with('\\'))
}

/// An empty cell keeps a place after its first space, where its text would be typed.
fn trim(cell: &str) -> &str {
    match cell.trim() {
        "" => &cell.strip_prefix(' ').unwrap_or(cell)[..0],
        text => text,
    }
}

/// Whether this is the `|---|:-:|` line under a header.
pub fn is_delimiter(row: &str) -> bool {
    row.contains('-') && row.contains('|') && row.chars().all(|c| "|-: \t".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_cells() {
        for row in [r"| a |  | b \| c |", r"a || b \| c", r"|a| | b \| c"] {
            assert_eq!(cells(row).collect::<Vec<_>>(), ["a", "", r"b \| c"]);
        }
    }
}
