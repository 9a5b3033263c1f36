//! Rewrites gopher-lua's syntax as Lua 5.1, keeping every line number.
//!
//! Each `goto` and label becomes a call of a marker, which [`bytecode`](super::bytecode) replaces.

use std::fmt::Write;

use rilua::{
    LuaError, LuaResult,
    compiler::{lexer::Lexer, token::Token},
    error::SyntaxError,
};

use super::{CHUNK, brackets};

/// With its index in [`Rewritten::markers`] appended, the name of a marker.
pub const MARKER: &str = "__gopher_jump_";

const COLON: Token = Token::Char(b':');
const SEMICOLON: Token = Token::Char(b';');

pub struct Marker {
    pub name: String,
    pub line: u32,
    pub role: Role,
}

pub enum Role {
    /// At the end of a block its locals no longer count, so a jump may pass over them.
    Label { ends_block: bool },
    /// The index of its label.
    Goto { label: usize },
}

#[derive(Default)]
pub struct Rewritten {
    pub text: String,
    pub markers: Vec<Marker>,
}

/// Indexes of markers.
#[derive(Default)]
struct Block {
    is_function: bool,
    labels: Vec<usize>,
    unresolved_gotos: Vec<usize>,
}

#[derive(Default)]
struct Rewriter {
    output: Rewritten,
    newlines: u32,
    block: Block,
    outer_blocks: Vec<Block>,
    /// The labels since the last real statement.
    trailing_labels: Vec<usize>,
    in_function_header: bool,
    /// False where a statement must start.
    takes_semicolon: bool,
}

pub fn rewrite(source: &[u8]) -> LuaResult<Rewritten> {
    let (tokens, lines) = tokenize(source)?;
    let mut rewriter = Rewriter::default();
    let mut at = 0;
    while at < tokens.len() {
        let previous = at.checked_sub(1).map(|before| &tokens[before]);
        let is_field = previous == Some(&Token::Char(b'.'));
        let line = lines[at];
        at += match &tokens[at..] {
            [Token::Char(b':'), Token::Char(b':'), Token::Name(name), rest @ ..]
                if rest.starts_with(&[COLON, COLON]) =>
            {
                rewriter.label(name, line)?;
                5
            }
            [Token::Name(word), Token::Name(name), ..] if word == "goto" && !is_field => {
                rewriter.goto(name, line);
                2
            }
            // Lua 5.1 has no empty statement.
            [Token::Char(b';'), ..] if !rewriter.takes_semicolon => 1,
            _ => {
                rewriter.copy(&tokens[at], line, previous)?;
                1
            }
        };
    }
    Ok(rewriter.output)
}

pub fn syntax_error(line: u32, message: String) -> LuaError {
    LuaError::Syntax(SyntaxError { message, source: CHUNK.into(), line, raw_message: None })
}

fn tokenize(source: &[u8]) -> LuaResult<(Vec<Token>, Vec<u32>)> {
    let mut lexer = Lexer::new(&brackets::allow_nesting(source), CHUNK);
    let (mut tokens, mut lines) = (Vec::new(), Vec::new());
    while tokens.last() != Some(&Token::Eos) {
        let (token, span) = lexer.next()?;
        tokens.push(token);
        lines.push(span.line);
    }
    Ok((tokens, lines))
}

impl Rewriter {
    fn label(&mut self, name: &str, line: u32) -> LuaResult<()> {
        if self.find_label(name).is_some() {
            return Err(syntax_error(line, format!("label '{name}' is already defined in this block")));
        }
        let label = self.mark(name, line, Role::Label { ends_block: false });
        self.block.labels.push(label);
        self.trailing_labels.push(label);
        Ok(())
    }

    fn goto(&mut self, name: &str, line: u32) {
        let goto = self.mark(name, line, Role::Goto { label: usize::MAX });
        self.block.unresolved_gotos.push(goto);
        self.trailing_labels.clear();
    }

    fn mark(&mut self, name: &str, line: u32, role: Role) -> usize {
        let index = self.output.markers.len();
        self.output.markers.push(Marker { name: name.into(), line, role });
        self.go_to_line(line);
        let _ = write!(self.output.text, "do {MARKER}{index}() end ");
        index
    }

    fn find_label(&self, name: &str) -> Option<usize> {
        self.block.labels.iter().copied().find(|label| self.output.markers[*label].name == name)
    }

    fn copy(&mut self, token: &Token, line: u32, previous: Option<&Token>) -> LuaResult<()> {
        if token.is_block_follow() {
            self.close_block(token)?;
        } else if *token != SEMICOLON {
            self.trailing_labels.clear();
        }
        let opens_block =
            matches!(token, Token::Do | Token::Then | Token::Else | Token::Repeat | Token::Function);
        self.takes_semicolon = !(opens_block || self.in_function_header || *token == SEMICOLON);
        self.in_function_header =
            *token == Token::Function || (self.in_function_header && *token != Token::Char(b')'));
        if opens_block {
            let inner = Block { is_function: *token == Token::Function, ..Block::default() };
            self.outer_blocks.push(std::mem::replace(&mut self.block, inner));
        }
        // Lua 5.1 refuses a call whose bracket starts a line.
        let follows_callee = matches!(previous, Some(Token::Name(_) | Token::Char(b')' | b']')));
        if !(follows_callee && *token == Token::Char(b'(')) {
            self.go_to_line(line);
        }
        write_token(&mut self.output.text, token);
        Ok(())
    }

    fn close_block(&mut self, closer: &Token) -> LuaResult<()> {
        for label in std::mem::take(&mut self.trailing_labels) {
            // The condition after `until` still sees the locals.
            self.output.markers[label].role = Role::Label { ends_block: *closer != Token::Until };
        }
        // An unbalanced block is for the parser to report.
        let is_last = *closer == Token::Eos;
        let mut outer = self.outer_blocks.pop();
        for goto in std::mem::take(&mut self.block.unresolved_gotos) {
            let Marker { name, line, .. } = &self.output.markers[goto];
            match (self.find_label(name), &mut outer) {
                (Some(label), _) => self.output.markers[goto].role = Role::Goto { label },
                (None, Some(outer)) if !self.block.is_function => outer.unresolved_gotos.push(goto),
                (None, outer) if outer.is_some() != is_last => {
                    return Err(syntax_error(*line, format!("no visible label '{name}' for goto")));
                }
                (None, _) => {}
            }
        }
        self.block = outer.unwrap_or_default();
        Ok(())
    }

    fn go_to_line(&mut self, line: u32) {
        while self.newlines + 1 < line {
            self.output.text.push('\n');
            self.newlines += 1;
        }
    }
}

fn write_token(text: &mut String, token: &Token) {
    let _ = match token {
        Token::Eos => Ok(()),
        Token::Number(number) if number.is_infinite() => write!(text, "1e999 "),
        Token::Str(bytes) => {
            text.push('"');
            for &byte in bytes {
                if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\') {
                    text.push(byte.into());
                } else {
                    let _ = write!(text, "\\{byte:03}");
                }
            }
            write!(text, "\" ")
        }
        other => write!(text, "{other} "),
    };
}
