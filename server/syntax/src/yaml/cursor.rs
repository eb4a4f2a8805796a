//! Where a cursor stands in YAML that may not parse yet.

/// The keys that lead to the value being typed at the end of `before`, outermost first. It goes
/// by indentation and brackets alone. `None` means that a key or a comment is being typed.
pub fn keys_at(before: &str) -> Option<Vec<&str>> {
    let mut path = Path::default();
    let mut in_value = false;
    let last_is_empty = before.is_empty() || before.ends_with(['\n', '\r']);
    for line in crate::lines(before).chain(last_is_empty.then_some("")) {
        in_value = path.read(line);
    }
    let flow_keys = path.flow.iter().flatten().copied();
    in_value.then(|| path.block.iter().map(|&(_, key)| key).chain(flow_keys).collect())
}

#[derive(Default)]
struct Path<'a> {
    /// Keys with their indentation.
    block: Vec<(usize, &'a str)>,
    /// One entry for each open bracket, with the key that is current in it.
    flow: Vec<Option<&'a str>>,
}

impl<'a> Path<'a> {
    /// Takes in a line, and tells whether its end is in a value.
    fn read(&mut self, line: &'a str) -> bool {
        let text = line.trim_start_matches([' ', '\t', '-']);
        let indent = line.len() - text.len();
        let dash = line[..indent].find('-');
        let code = text.split(" #").next().filter(|_| !text.starts_with('#')).unwrap_or("");
        let entry = split_key(code).filter(|(key, _)| !key.starts_with(['{', '[']));
        let leaves_flow = entry.is_some() && self.block.last().is_some_and(|&(at, _)| indent <= at);
        if leaves_flow || dash.is_some() {
            self.flow.clear();
        }
        let mut value = code;
        if self.flow.is_empty() && (!code.is_empty() || dash.is_some()) {
            // A list may stand at its key's own indentation.
            self.block.retain(|&(at, _)| at < dash.map_or(indent, |dash| dash + 1));
            if let Some((key, rest)) = entry {
                self.block.push((indent, key));
                value = rest;
            }
        }
        if !self.flow.is_empty() || value.trim_start().starts_with(['[', '{']) {
            self.read_flow(value);
        }
        code.len() == text.len() && (entry.is_some() || dash.is_some() || !self.flow.is_empty())
    }

    fn read_flow(&mut self, text: &'a str) {
        for piece in text.split_inclusive(['[', '{', ']', '}', ',']) {
            if let (Some(current), Some((key, _))) = (self.flow.last_mut(), split_key(piece)) {
                *current = Some(key);
            }
            match piece.chars().last() {
                Some('[' | '{') => self.flow.push(None),
                Some(']' | '}') => drop(self.flow.pop()),
                Some(',') => drop(self.flow.last_mut().map(Option::take)),
                _ => {}
            }
        }
    }
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?;
    Some((key.trim().trim_matches(['"', '\'']), value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(before: &str) -> Option<String> {
        keys_at(before).map(|keys| keys.join("."))
    }

    #[test]
    fn follows_blocks_and_brackets() {
        assert_eq!(keys("a:\n  x: 1\n  b:\n    - c: ti").unwrap(), "a.b.c");
        assert_eq!(keys("a:\n  b:\n  - x\n  - ").unwrap(), "a.b");
        assert_eq!(keys("a:\n  b: { x: [1], c: [\"r\", \"").unwrap(), "a.b.c");
        assert_eq!(keys("a: [x,\n  ").unwrap(), "a");
        assert_eq!(keys("a: [x\nb: ").unwrap(), "b");
    }

    #[test]
    fn keys_and_comments_are_no_values() {
        assert_eq!(keys("a:\n  sk"), None);
        assert_eq!(keys("a: x # no"), None);
        assert_eq!(keys("a: x\n"), None);
    }
}
