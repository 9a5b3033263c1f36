//! The order and the length of a table, which Lua 5.1 leaves open and gopher-lua fixes.
//!
//! List positions come first, ascending, then the other keys as they were first written. The length
//! is the highest position in use, whatever gaps lie below it.

use std::{cell::RefCell, collections::HashMap};

use rilua::{LuaResult, Val, runtime_error, vm::state::LuaState};

use super::stack::{self, TableRef, argument, give};

/// From here on, gopher-lua treats a whole number like any other key.
const POSITION_LIMIT: f64 = 67_108_864.0;

thread_local! {
    // rilua calls plain functions, which can carry no state.
    static TABLES: RefCell<HashMap<TableRef, Keys>> = RefCell::default();
}

#[derive(Default)]
struct Keys {
    /// No position above this is in use.
    highest: usize,
    names: Vec<Val>,
    index_of: HashMap<Name, usize>,
}

#[derive(Hash, PartialEq)]
struct Name(Val);

/// NaN is never stored.
impl Eq for Name {}

impl Keys {
    fn add(&mut self, key: Val) {
        if let Some(position) = position(key) {
            self.highest = self.highest.max(position);
        } else if !key.is_nil() && !key.as_number().is_some_and(f64::is_nan) {
            self.index_of.entry(Name(key)).or_insert_with(|| {
                self.names.push(key);
                self.names.len() - 1
            });
        }
    }

    /// Adds the keys that no script wrote, such as those in `obj`. Argo CD has them in random order.
    fn catch_up(&mut self, state: &LuaState, table: TableRef) {
        let Some(table) = state.gc.tables.get(table) else { return };
        self.highest = self.highest.max(table.array_len());
        let mut unseen = table.hash_entries();
        unseen.retain(|(key, value)| !value.is_nil() && !self.index_of.contains_key(&Name(*key)));
        unseen.sort_unstable_by_key(|(key, _)| stack::bytes(state, *key));
        unseen.into_iter().for_each(|(key, _)| self.add(key));
    }

    fn length(&mut self, state: &LuaState, table: TableRef) -> usize {
        let border = rilua::Table::from_gc_ref(table).raw_len(state) as usize;
        while self.highest > border && item(state, table, self.highest).is_nil() {
            self.highest -= 1;
        }
        self.highest.max(border)
    }
}

fn position(key: Val) -> Option<usize> {
    let number = key.as_number()?;
    (number.fract() == 0.0 && (1.0..POSITION_LIMIT).contains(&number)).then_some(number as usize)
}

fn with_keys<T>(state: &LuaState, table: TableRef, action: impl FnOnce(&mut Keys) -> T) -> T {
    TABLES.with_borrow_mut(|tables| {
        if tables.len() > 2 * state.gc.tables.len() as usize {
            tables.retain(|table, _| state.gc.tables.is_valid(*table));
        }
        action(tables.entry(table).or_insert_with(|| {
            let mut keys = Keys::default();
            keys.catch_up(state, table);
            keys
        }))
    })
}

pub fn forget_all() {
    TABLES.take();
}

pub fn item(state: &LuaState, table: TableRef, position: usize) -> Val {
    stack::get(state, table, Val::Num(position as f64))
}

pub fn length(state: &LuaState, table: TableRef) -> usize {
    with_keys(state, table, |keys| keys.length(state, table))
}

pub fn record(state: &LuaState, table: TableRef, key: Val, value: Val) {
    if !value.is_nil() {
        with_keys(state, table, |keys| keys.add(key));
    }
}

pub fn next(state: &LuaState, table: TableRef, after: Val) -> LuaResult<Option<(Val, Val)>> {
    with_keys(state, table, |keys| {
        if after.is_nil() {
            keys.catch_up(state, table);
        }
        let length = keys.length(state, table);
        let (first_position, first_name) = match (position(after), keys.index_of.get(&Name(after))) {
            (Some(position), _) => (position + 1, 0),
            (None, Some(index)) => (length + 1, index + 1),
            (None, None) if after.is_nil() => (1, 0),
            (None, None) => return Err(runtime_error("invalid key to 'next'")),
        };
        let positions = (first_position..=length).map(|position| Val::Num(position as f64));
        let later = positions.chain(keys.names[first_name..].iter().copied());
        Ok(later.map(|key| (key, stack::get(state, table, key))).find(|(_, value)| !value.is_nil()))
    })
}

/// Receives the three parts of `table[key] = value`.
pub fn before_write(state: &mut LuaState) -> LuaResult<u32> {
    if let Val::Table(table) = argument(state, 1) {
        record(state, table, argument(state, 2), argument(state, 3));
    }
    Ok(0)
}

pub fn length_operator(state: &mut LuaState) -> LuaResult<u32> {
    let operand = argument(state, 1);
    let result = match operand {
        Val::Table(table) => {
            let metatable = state.gc.tables.get(table).and_then(|table| table.metatable());
            match metatable.map_or(Val::Nil, |metatable| stack::field(state, metatable, "__len")) {
                Val::Nil => Val::Num(length(state, table) as f64),
                custom => stack::call(state, custom, &[operand])?,
            }
        }
        other => match stack::bytes(state, other) {
            Some(text) => Val::Num(text.len() as f64),
            None => return Err(runtime_error(format!("a {} value has no length", other.type_name()))),
        },
    };
    give(state, &[result])
}
