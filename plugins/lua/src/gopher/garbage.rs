//! Keeps a loop that builds a long message within the sandbox's memory.

use rilua::vm::state::LuaState;

const MOST_GARBAGE: usize = 2 << 20;

/// In small steps, rilua's collector falls behind.
pub fn collect_in_whole_cycles(state: &mut LuaState) {
    state.gc.gc_state.gc_stepmul = 0;
}

/// rilua counts the text of freed strings as live, and so waits twice as long after each cycle.
pub fn keep_next_cycle_near(state: &mut LuaState) {
    let collector = &mut state.gc.gc_state;
    collector.gc_threshold = collector.gc_threshold.min(collector.total_bytes + MOST_GARBAGE);
}
