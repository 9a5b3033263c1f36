//! The globals that a script starts with. None of them reaches a file or a real clock.

use rilua::{LuaResult, RustFn, Val, runtime_error, stdlib::base, vm::state::LuaState};

use super::{
    bytecode, clock, keys, numbers,
    stack::{self, TableRef, argument, argument_count, give, table_argument},
    strings, table,
};

const FUNCTIONS: &[(&str, RustFn)] = &[
    ("assert", base::lua_assert),
    ("collectgarbage", |state| state.full_gc().map(|()| 0)),
    ("error", base::lua_error),
    ("getfenv", base::lua_getfenv),
    ("getmetatable", base::lua_getmetatable),
    ("ipairs", base::lua_ipairs),
    ("loadstring", loadstring),
    ("next", next),
    ("pairs", pairs),
    ("pcall", base::lua_pcall),
    ("print", print),
    ("rawequal", base::lua_rawequal),
    ("rawget", base::lua_rawget),
    ("rawset", |state| keys::before_write(state).and_then(|_| base::lua_rawset(state))),
    ("require", require),
    ("select", base::lua_select),
    ("setfenv", base::lua_setfenv),
    ("setmetatable", base::lua_setmetatable),
    ("tonumber", numbers::tonumber),
    ("tostring", numbers::tostring),
    ("type", base::lua_type),
    ("unpack", table::unpack),
    ("xpcall", base::lua_xpcall),
];

/// Expects rilua's `string` and `math` to be there already.
pub fn open(state: &mut LuaState) -> LuaResult<()> {
    let globals = state.global;
    stack::set_functions(state, globals, FUNCTIONS)?;
    stack::set_field(state, globals, "_G", Val::Table(globals))?;
    let version = stack::string(state, "Lua 5.1");
    stack::set_field(state, globals, "_VERSION", version)?;

    library(state, globals, "table", table::FUNCTIONS)?;
    library(state, globals, "string", strings::FUNCTIONS)?;
    library(state, globals, "os", clock::GLOBAL)?;
    library(state, state.registry, "os", clock::REQUIRED)?;
    let math = library(state, globals, "math", &[])?;
    stack::set_field(state, math, "huge", Val::Num(f64::MAX))
}

fn library(
    state: &mut LuaState,
    home: TableRef,
    name: &str,
    functions: &[(&str, RustFn)],
) -> LuaResult<TableRef> {
    let library = match stack::field(state, home, name) {
        Val::Table(existing) => existing,
        _ => stack::new_table(state),
    };
    stack::set_field(state, home, name, Val::Table(library))?;
    stack::set_functions(state, library, functions).map(|()| library)
}

fn require(state: &mut LuaState) -> LuaResult<u32> {
    let name = String::from_utf8_lossy(&state.check_string(1)?).into_owned();
    let library = match name.as_str() {
        "os" => stack::field(state, state.registry, "os"),
        "math" | "string" | "table" => stack::field(state, state.global, &name),
        _ => {
            return Err(runtime_error(format!(
                "module {name} not found; there are os, math, string and table"
            )));
        }
    };
    give(state, &[library])
}

fn next(state: &mut LuaState) -> LuaResult<u32> {
    match keys::next(state, table_argument(state, 1)?, argument(state, 2))? {
        Some((key, value)) => give(state, &[key, value]),
        None => give(state, &[Val::Nil]),
    }
}

fn pairs(state: &mut LuaState) -> LuaResult<u32> {
    let table = table_argument(state, 1)?;
    let next = stack::function(state, "next", next);
    give(state, &[next, Val::Table(table), Val::Nil])
}

fn loadstring(state: &mut LuaState) -> LuaResult<u32> {
    let source = state.check_string(1)?;
    match bytecode::compile(state, &source) {
        Ok(function) => give(state, &[Val::Function(function)]),
        Err(error) => {
            let message = stack::string(state, error.to_string());
            give(state, &[Val::Nil, message])
        }
    }
}

fn print(state: &mut LuaState) -> LuaResult<u32> {
    let words = (1..=argument_count(state)).map(|at| numbers::display(state, argument(state, at)));
    eprintln!("{}", String::from_utf8_lossy(&words.collect::<LuaResult<Vec<_>>>()?.join(&b'\t')));
    Ok(0)
}
