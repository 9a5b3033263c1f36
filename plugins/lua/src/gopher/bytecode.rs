//! Compiles a script, then edits the instructions where gopher-lua differs from Lua 5.1.
//!
//! Markers become jumps. A table write, `#` and `..` call into Rust, through spare registers above
//! the function's own.

use rilua::{
    LuaResult, ProtoRef, RustFn, Val, compiler,
    vm::{
        closure::{Closure, LuaClosure},
        gc::arena::GcRef,
        instructions::{Instruction, OpCode, index_k, is_k},
        proto::Proto,
        state::LuaState,
    },
};

use super::{
    CHUNK, keys, numbers,
    source::{self, MARKER, Marker, Role},
    stack,
};

/// A function and three arguments. Lua uses at most 250 of the 256 registers.
const SPARE_REGISTERS: u8 = 4;

pub fn compile(state: &mut LuaState, script: &[u8]) -> LuaResult<GcRef<Closure>> {
    let rewritten = source::rewrite(script)?;
    let mut main = compiler::compile(rewritten.text.as_bytes(), CHUNK)?;
    let mut hook = |body: RustFn| stack::function(state, "?", body);
    let hooks = [hook(keys::before_write), hook(keys::length_operator), hook(numbers::before_concatenation)];
    adapt(state, ProtoRef::make_mut(&mut main), &rewritten.markers, &hooks)?;
    Ok(state.gc.alloc_closure(Closure::Lua(LuaClosure::new(main, state.global))))
}

/// In the order of `hooks` in [`compile`].
enum Hook {
    BeforeWrite,
    Length,
    BeforeConcatenation,
}

fn adapt(state: &mut LuaState, function: &mut Proto, markers: &[Marker], hooks: &[Val]) -> LuaResult<()> {
    for inner in &mut function.protos {
        adapt(state, ProtoRef::make_mut(inner), markers, hooks)?;
    }
    let mut marker_of_constant = vec![None; function.constants.len()];
    for (index, text) in std::mem::take(&mut function.string_pool) {
        let number = text.strip_prefix(MARKER.as_bytes()).and_then(|digits| str::from_utf8(digits).ok());
        marker_of_constant[index as usize] = number.and_then(|number| number.parse::<usize>().ok());
        function.constants[index as usize] = stack::string(state, text);
    }
    let sites = instructions(function).filter(|(_, load)| load.opcode() == OpCode::GetGlobal).filter_map(
        |(pc, load)| {
            let marker = marker_of_constant[load.bx() as usize].filter(|index| *index < markers.len())?;
            Some(Site { marker, pc, locals: load.a() })
        },
    );
    link_gotos(function, &sites.collect::<Vec<_>>(), markers)?;
    insert_hooks(function, hooks);
    Ok(())
}

/// Leaves out the plain number that follows a `SetList` in a very long constructor.
fn instructions(function: &Proto) -> impl Iterator<Item = (usize, Instruction)> {
    let mut is_operand = false;
    function.code.iter().map(|word| Instruction::from_raw(*word)).enumerate().filter(move |(_, word)| {
        let keep = !is_operand;
        is_operand = keep && word.opcode() == OpCode::SetList && word.c() == 0;
        keep
    })
}

/// The two instructions that load and call a marker.
struct Site {
    marker: usize,
    pc: usize,
    /// How many locals are in scope there.
    locals: u32,
}

fn link_gotos(function: &mut Proto, sites: &[Site], markers: &[Marker]) -> LuaResult<()> {
    let jump = |distance| Instruction::a_sbx(OpCode::Jmp, 0, distance).raw();
    for site in sites {
        let Marker { name, line, role } = &markers[site.marker];
        let fail = |problem| source::syntax_error(*line, format!("goto {name} {problem}"));
        let Role::Goto { label } = *role else {
            function.code[site.pc..site.pc + 2].fill(jump(0));
            continue;
        };
        let target = sites.iter().find(|site| site.marker == label).ok_or_else(|| fail("has no label"))?;
        let skipped = function.local_vars.iter().filter(|local| {
            (site.pc + 1..=target.pc).contains(&(local.start_pc as usize))
                && local.end_pc as usize > target.pc
        });
        let skipped = skipped.count() as u32;
        if skipped > 0 && !matches!(markers[label].role, Role::Label { ends_block: true }) {
            return Err(fail("jumps into the scope of a local"));
        }
        // Closures keep the values of the locals that the jump leaves behind.
        function.code[site.pc] =
            Instruction::abc(OpCode::Close, target.locals.saturating_sub(skipped), 0, 0).raw();
        function.code[site.pc + 1] = jump(target.pc as i32 - site.pc as i32);
    }
    Ok(())
}

fn insert_hooks(function: &mut Proto, hooks: &[Val]) {
    let old: Vec<_> = instructions(function).collect();
    let mut editor = Editor {
        spare: function.max_stack_size.into(),
        first_hook: function.constants.len() as u32,
        constants: &mut function.constants,
        code: Vec::new(),
    };
    editor.constants.extend(hooks);
    function.max_stack_size += SPARE_REGISTERS;

    let (mut moved_to, mut lines) = (Vec::new(), Vec::new());
    let mut pending = old.iter().peekable();
    for (pc, word) in function.code.iter().enumerate() {
        moved_to.push(editor.code.len() as i32);
        match pending.next_if(|(at, _)| *at == pc) {
            Some((_, instruction)) => editor.translate(*instruction),
            None => editor.code.push(Instruction::from_raw(*word)),
        }
        lines.resize(editor.code.len(), function.line_info[pc]);
    }
    moved_to.push(editor.code.len() as i32);

    let mut code = editor.code;
    for (pc, instruction) in old {
        if matches!(instruction.opcode(), OpCode::Jmp | OpCode::ForLoop | OpCode::ForPrep) {
            let target = moved_to[(pc as i32 + 1 + instruction.sbx()) as usize];
            code[moved_to[pc] as usize].set_sbx(target - moved_to[pc] - 1);
        }
    }
    for local in &mut function.local_vars {
        local.start_pc = moved_to[local.start_pc as usize] as u32;
        local.end_pc = moved_to[local.end_pc as usize] as u32;
    }
    function.code = code.into_iter().map(Instruction::raw).collect();
    function.line_info = lines;
}

struct Editor<'a> {
    code: Vec<Instruction>,
    constants: &'a mut Vec<Val>,
    first_hook: u32,
    spare: u32,
}

impl Editor<'_> {
    fn translate(&mut self, instruction: Instruction) {
        let (a, b, c) = (instruction.a(), instruction.b(), instruction.c());
        let register = |index| Instruction::abc(OpCode::Move, 0, index, 0);
        let operand =
            |rk| if is_k(rk) { Instruction::a_bx(OpCode::LoadK, 0, index_k(rk)) } else { register(rk) };
        match instruction.opcode() {
            OpCode::SetTable => self.call(Hook::BeforeWrite, &[register(a), operand(b), operand(c)]),
            OpCode::Concat => {
                let range = [self.number(b), self.number(c)];
                self.call(Hook::BeforeConcatenation, &range);
            }
            OpCode::Len => {
                self.call(Hook::Length, &[register(b)]);
                return self.code.push(Instruction::abc(OpCode::Move, a, self.spare, 0));
            }
            _ => {}
        }
        self.code.push(instruction);
    }

    fn number(&mut self, number: u32) -> Instruction {
        self.constants.push(Val::Num(number.into()));
        Instruction::a_bx(OpCode::LoadK, 0, self.constants.len() as u32 - 1)
    }

    /// Leaves the result in the first spare register.
    fn call(&mut self, hook: Hook, loads: &[Instruction]) {
        self.code.push(Instruction::a_bx(OpCode::LoadK, self.spare, self.first_hook + hook as u32));
        for (register, mut load) in (self.spare + 1..).zip(loads.iter().copied()) {
            load.set_a(register);
            self.code.push(load);
        }
        self.code.push(Instruction::abc(OpCode::Call, self.spare, loads.len() as u32 + 1, 2));
    }
}
