//! Finds a message in a log whose lines a terminal may have wrapped.

/// Where `words` stand, with any run of blanks between them.
pub fn find(text: &str, words: &str) -> Option<usize> {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let goes_on = |at: &usize| {
        let mut text = &text[at + first.len()..];
        rest.split_whitespace().all(|word| text.trim_start().strip_prefix(word).map(|after| text = after).is_some())
    };
    text.match_indices(first).map(|(at, _)| at).find(goes_on)
}

pub fn after(text: &str, at: usize, length: usize) -> &str {
    &text[at..text.floor_char_boundary(at + length)]
}
