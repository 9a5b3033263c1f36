//! From tokens to steps.

use jsonpath_rust::parser::model::Selector;

use super::{
    Step, Test,
    compare::{Comparison, Operand},
    tokens::{Token, located, tokens},
};

pub struct Parsed {
    pub steps: Vec<Step>,
    /// False for a form that the original refuses and we allow. RFC 9535 has the first say on those.
    pub original_accepts: bool,
}

pub fn parse(text: &str) -> Result<Parsed, String> {
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, original_accepts: true };
    let steps = parser.path()?;
    if *parser.peek() != Token::End {
        return Err(parser.unexpected("a dot or a bracket"));
    }
    Ok(Parsed { steps, original_accepts: parser.original_accepts })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(usize, Token)>,
    next: usize,
    original_accepts: bool,
}

/// What RFC 9535 allows, and what keeps `jsonpath-rust` from overflowing.
const MAX_INDEX: i64 = (1 << 53) - 1;

impl Parser<'_> {
    fn path(&mut self) -> Result<Vec<Step>, String> {
        let mut steps = self.part()?;
        loop {
            if self.eat("..") {
                steps.push(Step::Descend);
            } else if self.eat("[") {
                steps.push(self.bracket()?);
                continue;
            } else if !self.eat(".") {
                return Ok(steps);
            }
            steps.extend(self.part()?);
        }
    }

    /// What may start a path or follow a dot.
    fn part(&mut self) -> Result<Vec<Step>, String> {
        let step = match self.peek().clone() {
            Token::Word(_) | Token::Quoted(_) => return Ok(vec![self.names()?]),
            Token::Symbol("(") => {
                self.next += 1;
                let steps = self.path()?;
                return self.expect(")").map(|()| steps);
            }
            Token::Symbol("[") => {
                self.next += 1;
                self.original_accepts &= *self.peek() != Token::Symbol("?");
                return Ok(vec![self.bracket()?]);
            }
            Token::Symbol("@") => None,
            Token::Symbol("$") => Some(Step::Top),
            Token::Symbol("*") => Some(Step::MapValues),
            Token::Integer(number) => Some(Step::Select(vec![Selector::Name(number.to_string())])),
            Token::Function(name) => self.function(&name)?,
            _ => return Err(self.unexpected("a field name")),
        };
        self.next += 1;
        Ok(step.into_iter().collect())
    }

    fn function(&self, name: &str) -> Result<Option<Step>, String> {
        Ok(match name {
            "this" => None,
            "parent" => Some(Step::Parent),
            "len" => Some(Step::Length),
            "keys" => Some(Step::Keys),
            "str()" => Some(Step::Text),
            "sorted" => return Err(self.error("sorting is not supported")),
            _ => {
                return Err(self
                    .error("only the functions `len`, `keys`, `str()`, `parent` and `this` are supported"));
            }
        })
    }

    fn names(&mut self) -> Result<Step, String> {
        let mut names = vec![self.name()?];
        while self.eat(",") {
            names.push(self.name()?);
        }
        if names.iter().any(|name| name == "*") {
            return Ok(Step::MapValues);
        }
        Ok(Step::Select(names.into_iter().map(Selector::Name).collect()))
    }

    fn name(&mut self) -> Result<String, String> {
        let name = match self.peek().clone() {
            Token::Quoted(name) => name,
            Token::Word(word) => {
                // The original's lexer takes these for keywords.
                self.original_accepts &=
                    !(word.starts_with("true") || word.starts_with("false") || is_where(&word));
                word
            }
            _ => return Err(self.unexpected("a field name")),
        };
        self.next += 1;
        Ok(name)
    }

    /// What follows an opening bracket, up to and including the closing one.
    fn bracket(&mut self) -> Result<Step, String> {
        let step = match self.peek() {
            Token::Word(_) | Token::Quoted(_) => self.names()?,
            Token::Symbol("/" | "\\") => return Err(self.error("sorting is not supported")),
            _ => {
                if self.eat("?") {
                    Step::Filter(self.tests()?)
                } else if self.eat("*") {
                    Step::Slice(Selector::Slice(None, None, None))
                } else {
                    self.indices()?
                }
            }
        };
        self.expect("]").map(|()| step)
    }

    fn indices(&mut self) -> Result<Step, String> {
        let mut index = self.integer();
        if self.eat(":") {
            let end = self.integer();
            let step = if self.eat(":") { self.integer() } else { None };
            return Ok(Step::Slice(Selector::Slice(index, end, step)));
        }
        let mut indices = Vec::new();
        loop {
            indices
                .push(Selector::Index(index.ok_or_else(|| self.unexpected("a name, an index or a filter"))?));
            if !self.eat(",") {
                return Ok(Step::Select(indices));
            }
            index = self.integer();
        }
    }

    fn integer(&mut self) -> Option<i64> {
        let &Token::Integer(number) = self.peek() else { return None };
        self.next += 1;
        Some(number.clamp(-MAX_INDEX, MAX_INDEX))
    }

    fn tests(&mut self) -> Result<Vec<Test>, String> {
        let mut tests = Vec::new();
        loop {
            if self.eat("(") {
                tests.extend(self.tests()?);
                self.expect(")")?;
            } else {
                tests.push(Test { path: self.path()?, comparison: self.comparison()? });
            }
            if self.eat("&&") {
                self.original_accepts = false;
            } else if !self.eat("&") {
                return Ok(tests);
            }
        }
    }

    fn comparison(&mut self) -> Result<Option<Comparison>, String> {
        let &Token::Symbol(operator @ ("=" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "=~")) = self.peek()
        else {
            return Ok(None);
        };
        self.next += 1;
        let operand = match self.peek().clone() {
            Token::Word(word) if word == "true" => Operand::Number(1.0),
            Token::Word(word) if word == "false" => Operand::Number(0.0),
            Token::Word(text) | Token::Quoted(text) => Operand::Text(text),
            Token::Integer(number) => Operand::Integer(number),
            Token::Float(number) => Operand::Number(number),
            Token::Symbol("/") => return Err(self.error("write a regular expression in quotes, not slashes")),
            _ => return Err(self.unexpected("a value to compare with")),
        };
        let comparison = Comparison::new(operator, operand).map_err(|problem| self.error(&problem))?;
        self.next += 1;
        Ok(Some(comparison))
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].1
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("'{symbol}'"))) }
    }

    fn unexpected(&self, wanted: &str) -> String {
        let problem = match self.peek() {
            Token::Symbol("+" | "-" | "*" | "/") | Token::Integer(..0) => {
                "arithmetic is not supported; if this is part of a name, write ['the/name']"
            }
            Token::Symbol("|") => "a union of paths is not supported; list each path as an item of its own",
            Token::Symbol("&") => "an intersection of paths is not supported",
            Token::Symbol("||") => {
                "'||' needs the whole path to be valid RFC 9535, as in $.a[?@.b=='c' || @.d]"
            }
            Token::Word(word) if is_where(word) => {
                "'where' is not supported; use a filter such as [?(@.name)]"
            }
            _ => &format!("expected {wanted}"),
        };
        self.error(problem)
    }

    fn error(&self, problem: &str) -> String {
        located(problem, self.text, self.tokens[self.next].0)
    }
}

fn is_where(word: &str) -> bool {
    matches!(word, "where" | "wherenot")
}
