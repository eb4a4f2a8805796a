//! Finding the name that a misspelled one was meant to be.

use std::num::Wrapping;

use rustc_hash::FxHashMap;

/// Up to this many names are all compared with a word; more only through [`Names::neighbours`].
const MAX_COMPARED: usize = 300;
const MAX_NAME_BYTES: usize = 100;

/// The nearest of `names`, if one is near enough to suggest.
pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(word, names.into_iter(), |_| true)
}

fn nearest<'a>(
    word: &str,
    names: impl Iterator<Item = &'a str>,
    accept: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let word = Some(plain(word)).filter(|it| it.len() <= MAX_NAME_BYTES)?;
    let (allowed, own) = ((word.len() / 3).clamp(1, 3), letters(&word));
    // An edit brings one letter and takes one, at most.
    let may_be_near = |name: &&str| {
        let differences =
            || letters(name).into_iter().zip(own).map(|(a, b)| usize::from(a.abs_diff(b)));
        name.len().abs_diff(word.len()) <= allowed && differences().sum::<usize>() <= allowed * 2
    };
    let names = names.filter(may_be_near).filter(|it| accept(it));
    let distances = names.map(|it| (strsim::osa_distance(&word, &plain(it)), it));
    distances.filter(|&(distance, _)| distance <= allowed).min().map(|(_, name)| name)
}

/// How often it has each of the letters from a to z.
fn letters(name: &str) -> [u8; 32] {
    let mut counts = [0; 32];
    name.bytes()
        .filter(u8::is_ascii_alphabetic)
        .for_each(|byte| counts[usize::from(byte & 31)] += 1);
    counts
}

/// Whether `word` is surely a slip for `name`: other separators, or one wrong letter in a long
/// name. Another number or ending may well be another thing.
pub fn is_near_miss(word: &str, name: &str) -> bool {
    let (a, b) = (plain(word), plain(name));
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let is_slip = b.len() >= 8
        && b.contains('-')
        && strsim::osa_distance(&a, &b) == 1
        && letters(&a) != letters(&b)
        && a.strip_suffix(['s', 'r', 'd']) != Some(&b)
        && b.strip_suffix(['r', 'd']) != Some(&a);
    word.to_lowercase() != name.to_lowercase() && (a == b || is_slip)
}

/// The name that a title stands for: `Loan Rules` for `loan-rules`.
pub fn slug(title: &str) -> String {
    title.to_lowercase().replace(' ', "-")
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', '.', ' '], "-")
}

/// Names, indexed so that looking up a misspelling does not cost more as they grow in number.
#[derive(Debug, Default)]
pub struct Names {
    names: Vec<String>,
    /// Each name, and each name with one letter left out.
    by_variant: FxHashMap<u64, Vec<u32>>,
}

impl Names {
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        let mut names: Vec<String> = names.into_iter().collect();
        names.sort();
        let mut by_variant: FxHashMap<u64, Vec<u32>> = FxHashMap::default();
        for (at, name) in names.iter().enumerate() {
            variants(name)
                .for_each(|variant| by_variant.entry(variant).or_default().push(at as u32));
        }
        Self { names, by_variant }
    }

    /// The names that are about one edit away.
    pub fn neighbours(&self, word: &str) -> impl Iterator<Item = &str> {
        let found = variants(word).filter_map(|variant| self.by_variant.get(&variant));
        found.flatten().map(|&at| self.names[at as usize].as_str())
    }

    pub fn nearest(&self, word: &str, accept: impl Fn(&str) -> bool) -> Option<&str> {
        let all = self.names.iter().map(String::as_str);
        let is_few = self.names.len() <= MAX_COMPARED;
        nearest(word, self.neighbours(word), &accept)
            .or_else(|| is_few.then(|| nearest(word, all, &accept))?)
    }
}

/// The hashes of a name, and of the name without each of its letters. Each letter counts times a
/// power for its place, so every hash follows from the one before.
fn variants(name: &str) -> impl Iterator<Item = u64> + use<> {
    const BASE: Wrapping<u64> = Wrapping(0x9e37_79b9_7f4a_7c15);
    let name = plain(&name[..name.floor_char_boundary(MAX_NAME_BYTES)]);
    let letters: Vec<_> = name.chars().map(|c| Wrapping(u64::from(c))).collect();
    let hash =
        |letters: &[Wrapping<u64>]| letters.iter().rfold(Wrapping(0), |sum, c| sum * BASE + c);
    let (mut shorter, mut power) = (hash(letters.get(1..).unwrap_or_default()), Wrapping(1));
    [hash(&letters).0, shorter.0].into_iter().chain((1..letters.len()).map(move |at| {
        shorter += (letters[at - 1] - letters[at]) * power;
        power *= BASE;
        shorter.0
    }))
}
