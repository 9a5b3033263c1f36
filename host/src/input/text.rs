//! From a file's bytes to its text.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub const MAX_BYTES: u64 = 64 << 20;

const CURE: &str = "save it as UTF-8";

/// What to call the file in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The text of a file of up to [`MAX_BYTES`]. The path `-` is standard input.
pub fn read(path: &Path) -> Result<String, String> {
    read_at_most(path, MAX_BYTES)
}

pub fn read_at_most(path: &Path, max_bytes: u64) -> Result<String, String> {
    let unreadable = |error: io::Error| format!("cannot be read: {error}");
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else if path.is_dir() {
        return Err("is a folder; name its files instead".into());
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    // A pipe has no size to ask for, so read one byte past the limit.
    let mut bytes = Vec::new();
    source.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!("larger than the limit of {}", size(max_bytes)));
    }
    decode(bytes)
}

/// UTF-8 or UTF-16, with or without a byte-order mark, to text without one.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, String> {
    let (encoding, mark) = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [1..=0xFF, 0, 0, 0, ..]
        | [0, 0, 0, 1..=0xFF, ..] => {
            return Err(format!("UTF-32 or binary data; {CURE}"));
        }
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] => return Err("compressed; unpack it first".into()),
        // YAML and JSON begin with an ASCII character, which shows the byte order.
        [1..=0xFF, 0, ..] => (UTF_16LE, 0),
        [0, 1..=0xFF, ..] => (UTF_16BE, 0),
        _ => Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0)),
    };
    bytes.drain(..mark);
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).map_err(|error| {
            let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
            format!("line {line}: not valid UTF-8 (a Windows code page, perhaps); {CURE}")
        })?
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        text.ok_or_else(|| format!("begins as {} but is cut short or damaged; {CURE}", encoding.name()))?
            .into_owned()
    };
    match text.find('\0') {
        Some(at) => Err(format!(
            "line {}: a NUL byte, so this is binary data or a mix of encodings; {CURE}",
            line_at(text.as_bytes(), at)
        )),
        None => Ok(text),
    }
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}
