use super::is_unspaced;

/// Whether two titles could name the same thing: most words of the shorter are in the longer.
/// A missing title could name anything.
pub fn similar_titles(a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    let (mut a, mut b) = (stems(a), stems(b));
    if a.len() > b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    a.iter().filter(|stem| b.contains(stem)).count() * 5 >= a.len() * 3
}

/// The first letters of each word that carries meaning, and each character of Chinese or Japanese.
fn stems(title: &str) -> Vec<String> {
    // Every requirement sentence has these.
    const COMMON: [&str; 10] =
        ["the", "and", "for", "with", "syste", "must", "shall", "shoul", "user", "users"];
    let title = &title[..title.floor_char_boundary(160)];
    let words = title
        .split(|c: char| !c.is_alphanumeric() || is_unspaced(c))
        .filter(|word| word.len() > 2)
        .map(|word| word.chars().take(5).flat_map(char::to_lowercase).collect::<String>())
        .filter(|stem| !COMMON.contains(&stem.as_str()));
    words.chain(title.chars().filter(|&c| is_unspaced(c)).map(String::from)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_title_is_the_same() {
        assert!(similar_titles("Renewing loans", "Members can renew loans twice"));
        assert!(!similar_titles("System MUST renew loans", "System MUST record returns"));
    }
}
