//! Lua 5.1 refuses `[[` inside a `[[long string]]` or comment. gopher-lua reads it as text.

/// Gives each such string brackets with `=` signs, which may hold anything.
pub fn allow_nesting(source: &[u8]) -> Vec<u8> {
    let (mut rest, mut output) = (source, Vec::with_capacity(source.len()));
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(piece_length(rest).min(rest.len()));
        match piece.strip_prefix(b"[[").and_then(|text| text.strip_suffix(b"]]")) {
            Some(text) if find(text, b"[[").is_some() => {
                let signs = vec![b'='; text.iter().filter(|byte| **byte == b'=').count() + 1];
                output.extend([b"[", &signs[..], b"[", text, b"]", &signs, b"]"].concat());
            }
            _ => output.extend(piece),
        }
        rest = after;
    }
    output
}

/// Of the string or comment that starts here, or else of one byte.
fn piece_length(text: &[u8]) -> usize {
    match text {
        [b'-', b'-', rest @ ..] if long_string_length(rest).is_some() => 2,
        [b'-', b'-', ..] => find(text, b"\n").unwrap_or(text.len()),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while let Some(byte) = text.get(at).filter(|byte| *byte != quote) {
                at += if *byte == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        _ => long_string_length(text).unwrap_or(1),
    }
}

fn long_string_length(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"[")?;
    let level = inside.iter().position(|byte| *byte != b'=').filter(|level| inside[*level] == b'[')?;
    let closer = [b"]", &inside[..level], b"]"].concat();
    Some(find(text, &closer).map_or(text.len(), |at| at + closer.len()))
}

fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    text.windows(part.len()).position(|window| window == part)
}
