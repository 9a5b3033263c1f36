//! Splitting a list drops nothing but separators, and its result splits the same way again.
#![no_main]

#[path = "../../host/src/config/lists.rs"]
mod lists;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let entries = lists::split(text);
    let tidy = entries.iter().map(|entry| entry.words.join(" ")).collect::<Vec<_>>().join(",");
    let content = |text: &str| text.replace(|c: char| c == ',' || c.is_whitespace(), "");
    assert_eq!(content(&tidy), content(text));
    assert_eq!(lists::split(&tidy), entries);
    for word in entries.iter().flat_map(|entry| &entry.words) {
        assert!(!word.is_empty() && word.contains(lists::unquote(word)));
    }
});
