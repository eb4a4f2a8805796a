//! A test's title as its source has it, against the one that a report gives.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

/// The titles of a report.
pub struct Titles {
    /// Each with the number of its case.
    sorted: Vec<(String, usize)>,
    /// Places in that list.
    by_word: OnceCell<FxHashMap<Box<str>, Vec<usize>>>,
}

/// A title with any value for each `%s`, `$name` or `{0}` of a table's.
struct Pattern {
    /// The text between the values.
    fixed: Vec<String>,
    ending: Ending,
}

/// What may follow the title.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    Nothing,
    /// The titles inside a group.
    Members,
    /// Arguments, an index or a subtest.
    Details,
}

impl Titles {
    pub fn new(titles: impl Iterator<Item = String>) -> Self {
        let mut sorted: Vec<_> = titles.zip(0..).collect();
        sorted.sort_unstable();
        Self { sorted, by_word: OnceCell::new() }
    }

    /// Those that a test with the `written` title may have given.
    pub fn like(&self, written: &str, ending: Ending) -> Vec<(&str, usize)> {
        let (pattern, mut places) = (Pattern::new(written, ending), Vec::new());
        let rarest = pattern.words().map(|it| self.with_word(it)).min_by_key(|it| it.len());
        for (start, is_whole) in pattern.starts() {
            let from = self.sorted.partition_point(|it| it.0 < start);
            let alike = |it: &str| if is_whole { it == start } else { it.starts_with(&start) };
            let range = from..from + self.sorted[from..].partition_point(|it| alike(&it.0));
            match rarest.filter(|it| it.len() < range.len()) {
                Some(fewer) => places.extend(fewer.iter().filter(|&it| range.contains(it))),
                None => places.extend(range),
            }
        }
        let found = places.into_iter().map(|at: usize| (&*self.sorted[at].0, self.sorted[at].1));
        found.filter(|(title, _)| pattern.fits(title)).collect()
    }

    fn with_word(&self, word: &str) -> &[usize] {
        let by_word = self.by_word.get_or_init(|| {
            let mut all: FxHashMap<Box<str>, Vec<usize>> = FxHashMap::default();
            for (at, (title, _)) in self.sorted.iter().enumerate() {
                words(title).for_each(|word| all.entry(word.into()).or_default().push(at));
            }
            all.values_mut().for_each(Vec::dedup);
            all
        });
        by_word.get(word).map_or(&[], Vec::as_slice)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty())
}

impl Pattern {
    fn new(written: &str, ending: Ending) -> Self {
        let text = ["'", "\"", "`", "\\"]
            .iter()
            .fold(written.to_owned(), |text, it| text.replace(&format!("\\{it}"), it));
        let opens: &[char] = if ending == Ending::Details { &['{'] } else { &['%', '$'] };
        let is_in_slot = |c: char| c.is_alphanumeric() || "#{}._".contains(c);
        let mut parts = text.split(opens);
        let start = parts.next();
        let fixed = start.into_iter().chain(parts.map(|it| it.trim_start_matches(is_in_slot)));
        Self { fixed: fixed.map(str::to_owned).collect(), ending }
    }

    /// Words that each title that fits has, after its start. One that touches a value is not whole.
    fn words(&self) -> impl Iterator<Item = &str> {
        self.fixed.iter().enumerate().skip(1).flat_map(|(at, text)| {
            let (text, is_last) =
                (text.trim_start_matches(char::is_alphanumeric), at + 1 == self.fixed.len());
            words(if is_last { text } else { text.trim_end_matches(char::is_alphanumeric) })
        })
    }

    /// Each title that fits starts with one of these, or where it is marked is all of it.
    fn starts(&self) -> Vec<(String, bool)> {
        let start = |next: &str| (format!("{}{next}", self.fixed[0]), false);
        let whole = (self.fixed[0].clone(), true);
        match self.ending {
            // A title that is all values would fit every test.
            _ if !self.fixed.iter().any(|it| it.contains(char::is_alphanumeric)) => vec![whole],
            _ if self.fixed.len() > 1 => vec![start("")],
            Ending::Nothing => vec![whole],
            Ending::Members => vec![start(" ")],
            Ending::Details => vec![whole, start("("), start("["), start(" ["), start("/")],
        }
    }

    /// Whether a title with one of those starts goes on as it must.
    fn fits(&self, reported: &str) -> bool {
        let [start, inner @ .., last] = &self.fixed[..] else { return true };
        let rest = &reported[start.len()..];
        let rest = inner.iter().try_fold(rest, |rest, it| Some(rest.split_once(&**it)?.1));
        rest.is_some_and(|it| match self.ending {
            Ending::Members => it.ends_with(&**last) || it.contains(&format!("{last} ")),
            Ending::Nothing | Ending::Details => it.ends_with(&**last),
        })
    }
}

/// Runners put different marks between a group's title and its test's.
pub fn plain(title: &str) -> String {
    title.replace(" > ", " ").replace(" › ", " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_with_values_finds_just_its_own() {
        let all = ["2 holds 7", "3 holds 7", "2 holds 71", "2 holds 7 and waits", "2days wait3"];
        let titles = Titles::new(all.into_iter().map(String::from));
        let like =
            |written, ending| Vec::from_iter(titles.like(written, ending).iter().map(|it| it.1));
        assert_eq!(like("%s holds 7", Ending::Nothing), [0, 1]);
        assert_eq!(like("%s holds 7", Ending::Members), [0, 3, 1]);
        assert_eq!(like("2 %s 7", Ending::Nothing), [0]);
        assert_eq!(like("%d wait%d", Ending::Nothing), [3, 4]);
        assert!(like("%s holds 8", Ending::Nothing).is_empty());
    }
}
