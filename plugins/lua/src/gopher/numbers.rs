//! Numbers to and from text, by Go's rules.

use rilua::{LuaResult, Val, stdlib::base, vm::state::LuaState};

use super::{
    garbage,
    stack::{self, argument, give, give_text},
};

/// A whole number in full; any other in the fewest digits that tell it apart.
pub fn print(number: f64) -> String {
    let size = number.abs();
    if number.is_nan() {
        "NaN".into()
    } else if number.is_infinite() {
        if number > 0.0 { "+Inf" } else { "-Inf" }.into()
    } else if number.fract() == 0.0 && size < i64::MAX as f64 {
        (number as i64).to_string()
    } else if (1e-4..1e6).contains(&size) {
        number.to_string()
    } else {
        let scientific = format!("{number:e}");
        let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
        format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
    }
}

/// A string as it is, a number printed, and nothing for any other type.
pub fn as_text(state: &LuaState, value: Val) -> Option<Vec<u8>> {
    match value {
        Val::Num(number) => Some(print(number).into_bytes()),
        other => stack::bytes(state, other).map(<[u8]>::to_vec),
    }
}

pub fn tostring(state: &mut LuaState) -> LuaResult<u32> {
    match argument(state, 1) {
        Val::Num(number) => give_text(state, print(number)),
        _ => base::lua_tostring(state),
    }
}

/// Any value as `tostring` gives it.
pub fn display(state: &mut LuaState, value: Val) -> LuaResult<Vec<u8>> {
    let tostring = stack::function(state, "tostring", tostring);
    let text = stack::call(state, tostring, &[value])?;
    Ok(as_text(state, text).unwrap_or_default())
}

/// Without a dot, gopher-lua reads only whole numbers: `1e3` and `inf` are nil.
pub fn tonumber(state: &mut LuaState) -> LuaResult<u32> {
    let value = argument(state, 1);
    let radix = state.opt_integer(2, 0)?;
    let parsed = match stack::bytes(state, value).map(str::from_utf8) {
        Some(Ok(text)) => parse(text.trim_matches([' ', '\n', '\t']), radix),
        _ => value.as_number(),
    };
    give(state, &[parsed.map_or(Val::Nil, Val::Num)])
}

fn parse(text: &str, radix: i64) -> Option<f64> {
    if text.contains('.') {
        return text.parse().ok().filter(|number: &f64| number.is_finite());
    }
    let (digits, radix) = match (radix, text.strip_prefix("0x").or(text.strip_prefix("0X"))) {
        (0, Some(digits)) => (digits, 16),
        (0, None) => (text, 10),
        (2..=36, _) => (text, radix as u32),
        _ => return None,
    };
    i64::from_str_radix(digits, radix).ok().map(|number| number as f64)
}

/// Receives the first and last of the caller's registers that `..` will join, and prints the numbers there.
pub fn before_concatenation(state: &mut LuaState) -> LuaResult<u32> {
    garbage::keep_next_cycle_near(state);
    let caller = state.call_stack[state.ci - 1].base;
    let slots = caller + state.check_integer(1)? as usize..=caller + state.check_integer(2)? as usize;
    // With anything else among them, a `__concat` must see the numbers as numbers.
    if slots.clone().all(|slot| matches!(state.stack_get(slot), Val::Num(_) | Val::Str(_))) {
        for slot in slots {
            if let Val::Num(number) = state.stack_get(slot) {
                let text = stack::string(state, print(number));
                state.stack_set(slot, text);
            }
        }
    }
    Ok(0)
}
