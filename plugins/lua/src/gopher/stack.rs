//! Shorthands for Rust functions that Lua calls.

use rilua::{
    LuaResult, RustFn, Val,
    vm::{
        closure::{Closure, RustClosure},
        gc::arena::GcRef,
        state::LuaState,
        table::Table,
    },
};

pub type TableRef = GcRef<Table>;

pub fn argument_count(state: &LuaState) -> usize {
    state.top - state.base
}

/// Counts from 1, as Lua does.
pub fn argument(state: &LuaState, position: usize) -> Val {
    if position <= argument_count(state) { state.stack_get(state.base + position - 1) } else { Val::Nil }
}

pub fn table_argument(state: &LuaState, position: usize) -> LuaResult<TableRef> {
    match argument(state, position) {
        Val::Table(table) => Ok(table),
        _ => Err(state.type_error(position, "table")),
    }
}

pub fn give(state: &mut LuaState, results: &[Val]) -> LuaResult<u32> {
    for result in results {
        state.push(*result);
    }
    Ok(results.len() as u32)
}

pub fn give_text(state: &mut LuaState, text: impl AsRef<[u8]>) -> LuaResult<u32> {
    let text = string(state, text);
    give(state, &[text])
}

/// The first result.
pub fn call(state: &mut LuaState, function: Val, arguments: &[Val]) -> LuaResult<Val> {
    let slot = state.top;
    state.push(function);
    give(state, arguments)?;
    state.call_function(slot, 1)?;
    state.top = slot;
    Ok(state.stack_get(slot))
}

pub fn string(state: &mut LuaState, text: impl AsRef<[u8]>) -> Val {
    Val::Str(state.gc.intern_string(text.as_ref()))
}

pub fn bytes(state: &LuaState, value: Val) -> Option<&[u8]> {
    match value {
        Val::Str(text) => state.gc.string_arena.get(text).map(|text| text.data()),
        _ => None,
    }
}

pub fn function(state: &mut LuaState, name: &str, body: RustFn) -> Val {
    Val::Function(state.gc.alloc_closure(Closure::Rust(RustClosure::new(body, name))))
}

pub fn new_table(state: &mut LuaState) -> TableRef {
    state.gc.alloc_table(Table::new())
}

pub fn get(state: &LuaState, table: TableRef, key: Val) -> Val {
    state.gc.tables.get(table).map_or(Val::Nil, |table| table.get(key, &state.gc.string_arena))
}

pub fn field(state: &mut LuaState, table: TableRef, name: &str) -> Val {
    let key = string(state, name);
    get(state, table, key)
}

pub fn set(state: &mut LuaState, table: TableRef, key: Val, value: Val) -> LuaResult<()> {
    state.gc.barrier_back(table);
    rilua::Table::from_gc_ref(table).raw_set(state, key, value)
}

pub fn set_field(state: &mut LuaState, table: TableRef, name: &str, value: Val) -> LuaResult<()> {
    let key = string(state, name);
    set(state, table, key, value)
}

pub fn set_functions(state: &mut LuaState, table: TableRef, functions: &[(&str, RustFn)]) -> LuaResult<()> {
    functions.iter().try_for_each(|(name, body)| {
        let function = function(state, name, *body);
        set_field(state, table, name, function)
    })
}
