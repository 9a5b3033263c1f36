//! Splits a comma-separated list into items, and items into words.
//!
//! Commas and spaces inside brackets or quotes separate nothing, so a JSONPath can hold them.

/// One item of a list.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    pub words: Vec<&'a str>,
    /// The quote or bracket that was never closed, in which case this item took the rest of the list.
    pub unclosed: Option<char>,
}

/// Empty items are dropped: templates leave trailing and doubled commas behind.
pub fn split(text: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let mut words = Vec::new();
    let mut word_start = None;
    let mut nesting = Nesting::default();
    for (at, character) in text.char_indices() {
        if nesting.innermost().is_none() && (character == ',' || character.is_whitespace()) {
            words.extend(word_start.take().map(|start| &text[start..at]));
            if character == ',' && !words.is_empty() {
                entries.push(Entry { words: std::mem::take(&mut words), unclosed: None });
            }
        } else {
            nesting.feed(character, word_start.map(|start| &text[start..at]));
            word_start.get_or_insert(at);
        }
    }
    words.extend(word_start.map(|start| text[start..].trim_end()));
    if !words.is_empty() {
        entries.push(Entry { words, unclosed: nesting.innermost() });
    }
    entries
}

/// The word without the one pair of quotes that encloses all of it, if there is such a pair.
pub fn unquote(word: &str) -> &str {
    let inside =
        |quote: char| word.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(word)
}

#[derive(Default)]
struct Nesting {
    brackets: Vec<char>,
    quote: Option<char>,
    escaped: bool,
}

impl Nesting {
    fn innermost(&self) -> Option<char> {
        self.quote.or(self.brackets.last().copied())
    }

    /// `before` is the part of the word that precedes this character.
    fn feed(&mut self, character: char, before: Option<&str>) {
        match (self.quote, character) {
            _ if self.escaped => self.escaped = false,
            (Some(_), '\\') => self.escaped = true,
            (Some(quote), _) if quote == character => self.quote = None,
            (Some(_), _) => {}
            // The apostrophe in a bare value such as Can'tStart opens nothing.
            (None, '\'') if before.is_some_and(|word| word.ends_with(char::is_alphanumeric)) => {}
            (None, '\'' | '"') => self.quote = Some(character),
            (None, '[' | '(' | '{') => self.brackets.push(character),
            (None, ']' | ')' | '}') => drop(self.brackets.pop()),
            (None, _) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn words(text: &str) -> Vec<Vec<&str>> {
        split(text).into_iter().map(|entry| entry.words).collect()
    }

    #[test]
    fn takes_what_templates_render() {
        assert_eq!(
            words(",\r\n Deployment\t web ,,\n Job  init,\n"),
            [["Deployment", "web"], ["Job", "init"]]
        );
        assert!(words(" , \n").is_empty());
    }

    #[test]
    fn brackets_and_quotes_hold_a_word_together() {
        assert_eq!(
            words(r#"$.c[?(@.t == 'a, b]')].s "In Sync" Can'tStart, x"#),
            [vec!["$.c[?(@.t == 'a, b]')].s", "\"In Sync\"", "Can'tStart"], vec!["x"]]
        );
        assert_eq!(split("a $.b[0, c").last().unwrap().unclosed, Some('['));
    }

    #[test]
    fn only_an_enclosing_pair_of_quotes_is_removed() {
        assert_eq!(["'a b'", "\"\"", "'a'.'b'", "'"].map(unquote), ["a b", "", "'a'.'b'", "'"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn spacing_never_changes_the_items(
            items in prop::collection::vec(prop::collection::vec("[a-z.]{1,5}|'[a-z, ]{0,5}'", 1..4), 0..4),
            space in "[ \t\r\n]{1,3}",
            comma in "[ \n]?,[ ,\r\n]{0,3}",
        ) {
            let text = items.iter().map(|item| item.join(&space)).collect::<Vec<_>>().join(&comma);
            prop_assert_eq!(words(&text), items);
        }

        #[test]
        fn only_separators_are_ever_dropped(text in r#"[aé\[\](){}'"\\, \n]{0,30}"#) {
            let content = |text: &str| text.replace([',', ' ', '\n'], "");
            prop_assert_eq!(content(&words(&text).concat().concat()), content(&text));
        }
    }
}
