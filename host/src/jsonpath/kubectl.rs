//! kubectl's `{.status.phase}`, and the `.status.phase` of printer columns.

use std::{borrow::Cow, iter::Peekable, str::Chars};

/// Rewrites an expression of kubectl's for the other dialects, and leaves any other as it is.
pub fn translate(expression: &str) -> Result<Cow<'_, str>, String> {
    let path = match expression.strip_prefix('{') {
        Some(rest) => rest.strip_suffix('}').ok_or(TEMPLATE)?.trim_start(),
        None if expression.starts_with('.') => expression,
        None => return Ok(expression.into()),
    };
    if path.is_empty() || path.starts_with("range ") {
        return Err(TEMPLATE.into());
    }
    let mut out = String::from(match path.chars().next() {
        Some('$') => "",
        Some('.' | '[') => "$",
        _ => "$.",
    });
    let (mut chars, mut quote) = (path.chars().peekable(), None);
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') => out.extend([Some(c), chars.next()].into_iter().flatten()),
            (None, '{' | '}') => return Err(TEMPLATE.into()),
            (None, '.') if !is_fraction(&out) => {
                out.push_str(&field(&mut chars, out.ends_with('.')));
            }
            _ => {
                quote = match quote {
                    None => matches!(c, '\'' | '"' | '`').then_some(c),
                    Some(open) => (open != c).then_some(open),
                };
                out.push(c);
            }
        }
    }
    Ok(out.trim_end().to_owned().into())
}

const TEMPLATE: &str = "kubectl templates (range, text, several braces) are not supported; \
                        give one path, such as {.status.phase}";

/// Whether the text ends in a number that is being compared, so that a dot is its decimal point.
fn is_fraction(before: &str) -> bool {
    before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').trim_end().ends_with(['=', '<', '>'])
}

/// What follows a dot. kubectl's names may hold nearly anything, even a dot after a backslash.
fn field(chars: &mut Peekable<Chars>, is_descendant: bool) -> String {
    let mut name = String::new();
    while let Some(c) = chars.next_if(|&c| !c.is_whitespace() && !".,[](){}=!<>&|'\"`".contains(c)) {
        name.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    let dot = if is_descendant { "." } else { "" };
    match name.as_str() {
        "" => ".".into(),
        // The items of a list too, which `.*` does not give in the original's dialect.
        "*" => format!("{dot}[?@]"),
        _ => format!("{dot}['{}']", name.replace('\\', r"\\").replace('\'', r"\'")),
    }
}
