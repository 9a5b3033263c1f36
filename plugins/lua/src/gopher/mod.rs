//! rilua, which is Lua 5.1, made to behave like gopher-lua, the interpreter in Argo CD.

mod base;
mod brackets;
mod bytecode;
mod clock;
mod garbage;
mod keys;
mod numbers;
mod source;
mod stack;
mod strings;
mod table;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, time::SystemTime};

use rilua::{
    Function, Lua, LuaApi, LuaApiMut, LuaError, LuaResult, StdLib, Val,
    vm::{state::LuaState, table::Table},
};
use status_provisioner_sdk::Value;

/// What gopher-lua calls a script in error messages.
const CHUNK: &str = "=<string>";

/// The fields of the table that a script returned; none if it returned nothing.
pub type Returned = BTreeMap<String, Field>;

pub enum Field {
    Text(String),
    /// The name of its Lua type.
    Other(&'static str),
}

pub struct Run {
    pub returned: Result<Returned, String>,
    pub read_clock: bool,
}

/// Finds syntax errors, and keeps nothing.
pub fn check(source: &str) -> Result<(), String> {
    bytecode::compile(&mut LuaState::new(), source.as_bytes()).map(drop).map_err(describe)
}

/// Each run has an interpreter of its own, so no script sees what another left behind.
pub fn run(source: &str, object: &Value, now: SystemTime) -> Run {
    clock::set(now);
    let returned =
        execute(source, object).map_err(describe).and_then(|(lua, last)| fields(lua.state(), last));
    keys::forget_all();
    Run { returned, read_clock: clock::was_read() }
}

/// Argo CD takes the last of the values that a script returns.
fn execute(source: &str, object: &Value) -> LuaResult<(Lua, Val)> {
    let mut lua = Lua::new_with(StdLib::STRING | StdLib::MATH)?;
    let state = lua.state_mut();
    garbage::collect_in_whole_cycles(state);
    base::open(state)?;
    let object = from_json(state, object)?;
    stack::set_field(state, state.global, "obj", object)?;
    let script = Function::from_gc_ref(bytecode::compile(state, source.as_bytes())?);
    let last = lua.call_function(&script, &[])?.pop().unwrap_or(Val::Nil);
    Ok((lua, last))
}

/// As in Argo CD, a null is an absent key, and a list closes up around it.
fn from_json(state: &mut LuaState, json: &Value) -> LuaResult<Val> {
    Ok(match json {
        Value::Null => Val::Nil,
        Value::Bool(flag) => Val::Bool(*flag),
        Value::Number(number) => number.as_f64().map_or(Val::Nil, Val::Num),
        Value::String(text) => stack::string(state, text),
        Value::Array(items) => {
            let list = state.gc.alloc_table(Table::with_sizes(items.len(), 0));
            for (index, item) in (1..).zip(items.iter().filter(|item| !item.is_null())) {
                let item = from_json(state, item)?;
                stack::set(state, list, Val::Num(f64::from(index)), item)?;
            }
            Val::Table(list)
        }
        Value::Object(entries) => {
            let map = state.gc.alloc_table(Table::with_sizes(0, entries.len()));
            for (key, value) in entries {
                let value = from_json(state, value)?;
                stack::set_field(state, map, key, value)?;
            }
            Val::Table(map)
        }
    })
}

fn fields(state: &LuaState, returned: Val) -> Result<Returned, String> {
    let mut fields = Returned::new();
    let table = match returned {
        Val::Table(table) => table,
        Val::Nil => return Ok(fields),
        other => return Err(format!("the script returned a {}, not a table", other.type_name())),
    };
    let text = |value| stack::bytes(state, value).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let mut key = Val::Nil;
    while let Some((next, value)) = keys::next(state, table, key).map_err(describe)? {
        key = next;
        // Argo CD turns the table into JSON, and fails on what that cannot hold.
        let Some(name) = text(key).filter(|_| !matches!(value, Val::Function(_))) else {
            return Err("the script returned a table with a function or an unnamed entry in it".into());
        };
        fields.insert(name, text(value).map_or(Field::Other(value.type_name()), Field::Text));
    }
    Ok(fields)
}

fn describe(error: LuaError) -> String {
    let text = error.to_string();
    text.strip_prefix("<string>:").map(|rest| format!("line {rest}")).unwrap_or(text)
}
