//! The `table` library and `unpack`, on gopher-lua's idea of length.

use rilua::{LuaResult, RustFn, Val, runtime_error, vm::state::LuaState};

use super::{
    keys::{self, item},
    numbers,
    stack::{self, TableRef, argument, argument_count, give, give_text, table_argument},
};

pub const FUNCTIONS: &[(&str, RustFn)] = &[
    ("concat", concat),
    ("getn", getn),
    ("insert", insert),
    ("maxn", getn),
    ("remove", remove),
    ("sort", sort),
];

/// Go sorts this many by insertion, which decides the order of equal items.
const SHORT_LIST: usize = 12;

/// The first argument and its length.
fn list(state: &LuaState) -> LuaResult<(TableRef, usize)> {
    table_argument(state, 1).map(|table| (table, keys::length(state, table)))
}

fn put(state: &mut LuaState, table: TableRef, position: f64, value: Val) -> LuaResult<()> {
    keys::record(state, table, Val::Num(position), value);
    stack::set(state, table, Val::Num(position), value)
}

fn getn(state: &mut LuaState) -> LuaResult<u32> {
    let (_, length) = list(state)?;
    give(state, &[Val::Num(length as f64)])
}

fn insert(state: &mut LuaState) -> LuaResult<u32> {
    let (table, length) = list(state)?;
    let (at, value) = match argument_count(state) {
        1 => return Err(runtime_error("wrong number of arguments to 'insert'")),
        2 => (length as i64 + 1, argument(state, 2)),
        _ => (state.check_integer(2)?, argument(state, 3)),
    };
    if at > 0 {
        for position in (at..=length as i64).rev() {
            put(state, table, position as f64 + 1.0, item(state, table, position as usize))?;
        }
    }
    put(state, table, at as f64, value).map(|()| 0)
}

fn remove(state: &mut LuaState) -> LuaResult<u32> {
    let (table, length) = list(state)?;
    let at = match state.opt_integer(2, 0)? {
        at if length == 0 || at > length as i64 => return give(state, &[Val::Nil]),
        ..=0 => length,
        at => at as usize,
    };
    let removed = item(state, table, at);
    for position in at..=length {
        put(state, table, position as f64, item(state, table, position + 1))?;
    }
    give(state, &[removed])
}

fn concat(state: &mut LuaState) -> LuaResult<u32> {
    let (table, length) = list(state)?;
    let separator = state.opt_string(2)?.unwrap_or_default();
    let first = state.opt_integer(3, 1)?.max(1);
    let last = state.opt_integer(4, i64::MAX)?.min(length as i64);
    let mut joined = Vec::new();
    for position in first..=last {
        let value = item(state, table, position as usize);
        let text = numbers::as_text(state, value).ok_or_else(|| {
            let lua_type = value.type_name();
            runtime_error(format!("invalid value ({lua_type}) at index {position} in table for concat"))
        })?;
        joined.extend(text);
        joined.extend(separator.iter().filter(|_| position < last));
    }
    give_text(state, joined)
}

pub fn unpack(state: &mut LuaState) -> LuaResult<u32> {
    let (table, length) = list(state)?;
    let (first, last) = (state.opt_integer(2, 1)?, state.opt_integer(3, length as i64)?);
    if last.saturating_sub(first) > i64::from(u16::MAX) {
        return Err(runtime_error("too many results to unpack"));
    }
    let items: Vec<_> = (first..=last).map(|at| stack::get(state, table, Val::Num(at as f64))).collect();
    give(state, &items)
}

/// Like Go's, it accepts a comparison that is not a strict order, such as `<=`.
fn sort(state: &mut LuaState) -> LuaResult<u32> {
    let (table, length) = list(state)?;
    let comparison = argument(state, 2);
    let mut items: Vec<_> = (1..=length).map(|position| item(state, table, position)).collect();
    merge_sort(&mut items, &mut |left, right| match comparison {
        Val::Nil => state.api_lessthan(left, right),
        _ => stack::call(state, comparison, &[left, right]).map(Val::is_truthy),
    })?;
    for (position, value) in (1..).zip(items) {
        put(state, table, f64::from(position), value)?;
    }
    Ok(0)
}

// The standard library's sorts cannot pass on an error, and may panic on a loose comparison.
fn merge_sort(items: &mut [Val], less: &mut dyn FnMut(Val, Val) -> LuaResult<bool>) -> LuaResult<()> {
    if items.len() <= SHORT_LIST {
        for mut at in 1..items.len() {
            while at > 0 && less(items[at], items[at - 1])? {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return Ok(());
    }
    let mut halves = items.to_vec();
    let (left, right) = halves.split_at_mut(items.len() / 2);
    merge_sort(left, less)?;
    merge_sort(right, less)?;
    let (mut left, mut right) = (&*left, &*right);
    for slot in items {
        let take_right = left.is_empty() || (!right.is_empty() && less(right[0], left[0])?);
        let half = if take_right { &mut right } else { &mut left };
        (*slot, *half) = (half[0], &half[1..]);
    }
    Ok(())
}
