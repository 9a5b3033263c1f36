//! JSON values in a row: one, one a line, or several pretty-printed ones.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value, value::RawValue};

use super::limits::{self, Allowance, Fault, MAX_DEPTH};

pub fn looks_like(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// Each value's text, or what is wrong with it, and the number of lines before it.
pub fn split(text: &str) -> impl Iterator<Item = (usize, Result<&str, Fault>)> {
    let (mut rest, mut lines) = (text, 0);
    let mut advance = move |rest: &mut &str, bytes: usize| {
        let (passed, after) = rest.split_at(bytes);
        lines += passed.matches('\n').count();
        *rest = after;
        lines
    };
    std::iter::from_fn(move || {
        let blank = rest.len() - rest.trim_start_matches([' ', '\t', '\r', '\n', '\u{feff}']).len();
        let before = advance(&mut rest, blank);
        let result = Deserializer::from_str(rest).into_iter::<&RawValue>().next()?;
        let length = match &result {
            Ok(value) => value.get().len(),
            Err(error) => resume_at(rest, error.line()),
        };
        advance(&mut rest, length);
        Some((before, result.map(RawValue::get).map_err(|error| fault(&error))))
    })
}

/// After a broken value, the next one starts at the left edge, on the line of the error or later.
fn resume_at(text: &str, error_line: usize) -> usize {
    let mut starts = text.match_indices('\n').map(|(at, _)| at + 1).skip(error_line.saturating_sub(2));
    starts.find(|&at| text[at..].starts_with(['{', '['])).unwrap_or(text.len())
}

/// Finds a `//` or `/*` comment in JSON, which YAML would silently read as part of the next key.
pub fn refuse_comment(text: &str) -> Result<(), Fault> {
    let Some(Err(error)) = looks_like(text).then(|| serde_json::from_str::<IgnoredAny>(text)) else {
        return Ok(());
    };
    let (line, column) = (error.line(), error.column());
    match text
        .split('\n')
        .nth(line.saturating_sub(1))
        .and_then(|source| source.get(column.saturating_sub(1)..))
    {
        Some(rest) if rest.starts_with("//") || rest.starts_with("/*") => Err(Fault::Broken {
            line,
            column,
            problem: "JSON has no comments; in YAML a comment starts with #".into(),
        }),
        _ => Ok(()),
    }
}

pub fn parse(text: &str, allowance: &mut Allowance) -> Result<Value, Fault> {
    // Counted before anything is built, because a value takes far more memory than its text.
    let values = count_values(text);
    if values > allowance.values {
        return Err(Fault::TooMuch);
    }
    allowance.spend(values, 0);
    match serde_json::from_str(text) {
        Ok(value) if limits::depth(&value) > MAX_DEPTH => Err(Fault::too_deep(1, 0)),
        result => result.map_err(|error| fault(&error)),
    }
}

fn count_values(json: &str) -> usize {
    let (mut count, mut in_string, mut bytes) = (1, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            b',' | b':' | b'[' | b'{' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

pub fn fault(error: &serde_json::Error) -> Fault {
    let (line, column) = (error.line(), error.column());
    let text = error.to_string();
    match text.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&text) {
        "recursion limit exceeded" => Fault::too_deep(line, column),
        problem => Fault::Broken { line, column, problem: problem.into() },
    }
}
