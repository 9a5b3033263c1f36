//! Runs WebAssembly within limits. Knows nothing of the plugin interface.

mod cell;
mod clock;
mod fault;
mod memory;
mod output;
mod process;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use cell::{Cell, Host};
pub use fault::Fault;
pub use output::Output;
use wasmtime::{
    Config, Engine, OptLevel,
    component::{Component, Linker},
};

use super::limits::Limits;

/// Room on a plugin's stack for the host functions that it calls.
const HOST_STACK: usize = 1 << 20;

/// Optimising a module again takes half as long again to load it. A larger one is optimised even so,
/// because that lowers the compiler's peak memory by several MiB.
const OPTIMISED_FROM: usize = 256 << 10;

/// Plugins share an engine where its set-up agrees.
static LINKERS: Mutex<BTreeMap<SetUp, Arc<Linker<Host>>>> = Mutex::new(BTreeMap::new());
/// The memory limit, the stack limit, and whether to optimise.
type SetUp = (usize, usize, bool);

/// An engine, with a WASI that leads nowhere.
pub fn linker(limits: &Limits, module_size: usize) -> wasmtime::Result<Arc<Linker<Host>>> {
    let mut linkers = lock(&LINKERS);
    let optimises = module_size >= OPTIMISED_FROM;
    let key = (limits.memory, limits.stack, optimises);
    if let Some(linker) = linkers.get(&key) {
        return Ok(linker.clone());
    }
    let engine = Engine::new(config(limits).cranelift_opt_level(if optimises {
        OptLevel::Speed
    } else {
        OptLevel::None
    }))?;
    let mut linker = Linker::new(&engine);
    wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
    clock::register(engine);
    Ok(linkers.entry(key).or_insert(Arc::new(linker)).clone())
}

fn config(limits: &Limits) -> Config {
    let mut config = Config::new();
    config
        .epoch_interruption(true)
        .max_wasm_stack(limits.stack)
        .async_stack_size(limits.stack + HOST_STACK)
        .memory_may_move(false)
        // Otherwise each data segment is compiled to code, and a JavaScript snapshot has a great many.
        .memory_init_cow(true)
        // The rest saves resident memory: there is no debugger.
        .generate_address_map(false)
        .debug_symbols(false)
        .wasm_backtrace_max_frames(None)
        .native_unwind_info(cfg!(windows));
    // By default each memory reserves 4 GiB of addresses, which spares the code its bounds checks
    // and so the compiler a tenth of its peak memory. Under `ulimit -v` that would fail.
    if !process::has_unlimited_addresses() {
        config
            .memory_reservation(limits.memory.next_multiple_of(64 << 10) as u64)
            .memory_reservation_for_growth(0)
            .memory_guard_size(64 << 10);
    }
    config
}

/// Takes the bytes in order to free them with the compiler's own garbage.
pub fn compile(engine: &Engine, bytes: Vec<u8>) -> wasmtime::Result<Component> {
    process::frugally(move || Component::from_binary(engine, &bytes))
}

/// What these locks guard is whole at every moment, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
