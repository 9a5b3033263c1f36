//! The string functions that gopher-lua hands to Go, which knows Unicode and `%v`, and formats any value.

use rilua::{LuaResult, RustFn, Val, runtime_error, stdlib::string, vm::state::LuaState};

use super::{
    numbers,
    stack::{self, argument, argument_count, give_text},
};

pub const FUNCTIONS: &[(&str, RustFn)] = &[
    ("format", format),
    ("lower", |state| change_case(state, str::to_lowercase)),
    ("upper", |state| change_case(state, str::to_uppercase)),
];

fn change_case(state: &mut LuaState, change: fn(&str) -> String) -> LuaResult<u32> {
    let text = state.check_string(1)?;
    give_text(state, change(&String::from_utf8_lossy(&text)))
}

fn format(state: &mut LuaState) -> LuaResult<u32> {
    let template = state.check_string(1)?;
    let mut values =
        (2..=argument_count(state)).map(|at| argument(state, at)).collect::<Vec<_>>().into_iter();
    let (mut rest, mut output) = (template.as_slice(), Vec::new());
    while let Some(percent) = rest.iter().position(|byte| *byte == b'%') {
        output.extend(&rest[..percent]);
        rest = &rest[percent + 1..];
        let Some(end) = rest.iter().position(|byte| !b"-+ #.0123456789".contains(byte)) else {
            output.extend(b"%!(NOVERB)");
            return give_text(state, output);
        };
        let (flags, verb) = (&rest[..end], rest[end]);
        rest = &rest[end + 1..];
        if verb == b'%' {
            output.push(b'%');
        } else if let Some(value) = values.next() {
            output.extend(directive(state, flags, verb, value)?);
        } else {
            output.extend([b"%!", &[verb][..], b"(MISSING)"].concat());
        }
    }
    output.extend(rest);
    give_text(state, output)
}

fn directive(state: &mut LuaState, flags: &[u8], verb: u8, value: Val) -> LuaResult<Vec<u8>> {
    let is_shortest = verb == b'g' && flags.is_empty();
    if matches!(value, Val::Num(_)) && b"cdioxXeEfgG".contains(&verb) && !is_shortest {
        return lua_format(state, flags, verb, value);
    }
    let mut text = numbers::display(state, value)?;
    if verb == b'q' {
        text = status_provisioner_sdk::Value::from(String::from_utf8_lossy(&text)).to_string().into_bytes();
    }
    if flags.is_empty() {
        return Ok(text);
    }
    let text = stack::string(state, text);
    lua_format(state, flags, b's', text)
}

fn lua_format(state: &mut LuaState, flags: &[u8], verb: u8, value: Val) -> LuaResult<Vec<u8>> {
    // rilua panics on a huge one.
    if flags.split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() > 4) {
        return Err(runtime_error("a width or precision in the format is too large"));
    }
    let template = stack::string(state, [b"%", flags, &[verb]].concat());
    let format = stack::function(state, "format", string::str_format);
    let text = stack::call(state, format, &[template, value])?;
    Ok(numbers::as_text(state, text).unwrap_or_default())
}
