//! The words of the original's dialect.

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Quoted(String),
    /// In backquotes, such as `` `len` ``.
    Function(String),
    Integer(i64),
    Float(f64),
    Symbol(&'static str),
    End,
}

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 28] = [
    "..", "==", "=~", "!=", "<=", ">=", "&&", "||", ".", "=", "<", ">", "&", "|", "[", "]", "(", ")", "$",
    "@", "*", ",", ":", "?", "+", "-", "/", "\\",
];

/// The tokens, each with the byte at which it starts; the last is `End`.
pub fn tokens(text: &str) -> Result<Vec<(usize, Token)>, String> {
    let (mut found, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r']);
        let at = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            found.push((at, Token::End));
            return Ok(found);
        };
        let (token, length) = match first {
            '\'' | '"' | '`' => quoted(rest, first),
            _ => word(rest).or_else(|| symbol(rest)).ok_or_else(|| format!("unexpected {first:?}")),
        }
        .map_err(|problem| located(&problem, text, at))?;
        found.push((at, token));
        rest = &rest[length..];
    }
}

pub fn located(problem: &str, text: &str, at: usize) -> String {
    let rest: String = text[at..].chars().take(20).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if rest.is_empty() { format!("{problem} (at the end)") } else { format!("{problem} (at \"{rest}\")") }
}

/// A backslash only makes the next character plain: `\n` is `n`.
fn quoted(text: &str, quote: char) -> Result<(Token, usize), String> {
    let (mut content, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => content.extend(chars.next().map(|(_, c)| c)),
            '`' if quote == c => return Ok((Token::Function(content), at + 1)),
            _ if quote == c => return Ok((Token::Quoted(content), at + 1)),
            _ => content.push(c),
        }
    }
    Err(format!("the quote {quote} is never closed"))
}

fn word(text: &str) -> Option<(Token, usize)> {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_';
    let until =
        |from: usize, stop: fn(char) -> bool| text[from..].find(stop).map_or(text.len(), |at| from + at);
    let word_end = until(0, |c| !c.is_ascii_alphanumeric() && !"_@-".contains(c));
    if text.strip_prefix('@').unwrap_or(text).starts_with(is_letter) {
        return Some((Token::Word(text[..word_end].into()), word_end));
    }
    let sign = usize::from(text.starts_with('-'));
    let end = until(sign, |c| !c.is_ascii_digit());
    match text.as_bytes()[end..] {
        _ if end == sign => None,
        [b'.', b'0'..=b'9', ..] => {
            let end = until(end + 1, |c| !c.is_ascii_digit());
            Some((Token::Float(text[..end].parse().ok()?), end))
        }
        _ => Some((Token::Integer(text[..end].parse().ok()?), end)),
    }
}

fn symbol(text: &str) -> Option<(Token, usize)> {
    SYMBOLS
        .iter()
        .find(|symbol| text.starts_with(**symbol))
        .map(|symbol| (Token::Symbol(symbol), symbol.len()))
}
