//! The grammar of the right-hand side of an assignment, with Python's precedence.

use super::{Class, Token, across, brief, literal, point};
use crate::diagnostic::{Diagnostic, Fix, Result, Span};
use crate::limits;
use winnow::stream::Stream;

#[derive(Debug)]
pub struct Expr<'a> {
    pub form: Form<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form<'a> {
    Int(i64),
    Float(f64),
    Text(String),
    Name(&'a str),
    /// A list or a tuple: nothing here tells them apart.
    List(Vec<Expr<'a>>),
    Dict(Vec<(Expr<'a>, Expr<'a>)>),
    Signed(&'a str, Box<Expr<'a>>),
    /// Operators applied from left to right. It is flat so that a long sum is not a deep tree.
    Chain(Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    Attribute(Box<Expr<'a>>, Token<'a>),
    Index(Box<Expr<'a>>, Box<Expr<'a>>),
    Call(Box<Expr<'a>>, Vec<Argument<'a>>),
}

#[derive(Debug)]
pub struct Argument<'a> {
    pub keyword: Option<Token<'a>>,
    /// `*layers`
    pub spread: bool,
    pub value: Expr<'a>,
    /// From the keyword to the last bracket around the value.
    pub span: Span,
}

impl<'a> Expr<'a> {
    /// The words of a dotted name, such as `torch.optim.Adam`.
    pub fn path(&self) -> Option<Vec<&'a str>> {
        match &self.form {
            Form::Name(name) => Some(vec![name]),
            Form::Attribute(owner, name) => owner.path().map(|path| [path, vec![name.text]].concat()),
            _ => None,
        }
    }
}

/// Reads all of `tokens`. `before` is the token that they follow.
pub fn expression<'a>(before: Token<'a>, tokens: &[Token<'a>]) -> Result<Expr<'a>> {
    let mut grammar = Grammar { rest: tokens, last: before, depth: 0 };
    let value = grammar.tuple("")?;
    if grammar.rest.is_empty() { Ok(value) } else { Err(grammar.unexpected("the end of the line")) }
}

struct Grammar<'t, 'a> {
    rest: &'t [Token<'a>],
    last: Token<'a>,
    depth: usize,
}

impl<'a> Grammar<'_, 'a> {
    /// The next token's text, or nothing at the end.
    fn peek(&self) -> &'a str {
        self.rest.peek_token().map_or("", |token| token.text)
    }

    fn advance(&mut self) -> Token<'a> {
        self.last = self.rest.next_token().unwrap_or(self.last);
        self.last
    }

    fn eat(&mut self, marks: &[&str]) -> Option<Token<'a>> {
        marks.contains(&self.peek()).then(|| self.advance())
    }

    fn since(&self, start: Span, form: Form<'a>) -> Expr<'a> {
        Expr { form, span: across(start, self.last.span) }
    }

    fn next_span(&self) -> Span {
        self.rest.first().unwrap_or(&self.last).span
    }

    fn deeper(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Diagnostic::new(format!("This is nested more than {} deep.", limits::NESTING))
                .hint("Write it with fewer brackets.")
                .at(self.last.span));
        }
        Ok(())
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let Some(found) = self.rest.first() else {
            return Diagnostic::new(format!("The line ends after `{}`.", brief(self.last.text)))
                .hint(format!("Add {wanted}."))
                .at(self.last.span);
        };
        let hint = match found.text {
            "for" | "if" | "lambda" => {
                "The settings have no loops, conditions or functions: write the value out."
            }
            "^" => "Python writes a power as `**`.",
            "=" | "==" | ":" => "Give each setting its own line, and write an argument as `name=value`.",
            _ if found.closes() => "Check that the brackets pair up and that no value is left out.",
            _ => "Look for a missing comma, quote or bracket just before it.",
        };
        Diagnostic::new(format!("Expected {wanted}, but found `{}`.", brief(found.text)))
            .hint(hint)
            .at(found.span)
    }

    /// One value, or several with commas between them.
    fn tuple(&mut self, closing: &str) -> Result<Expr<'a>> {
        let start = self.next_span();
        let mut items = vec![self.sum()?];
        let mut commas = false;
        while self.eat(&[","]).is_some() {
            commas = true;
            if self.peek() != closing {
                items.push(self.sum()?);
            }
        }
        Ok(if commas { self.since(start, Form::List(items)) } else { items.remove(0) })
    }

    fn sum(&mut self) -> Result<Expr<'a>> {
        self.chain(&["+", "-"], |this| this.chain(&["*", "/", "//", "%"], Self::signed))
    }

    fn chain(&mut self, operators: &[&str], operand: fn(&mut Self) -> Result<Expr<'a>>) -> Result<Expr<'a>> {
        let start = self.next_span();
        let first = operand(self)?;
        let mut others = Vec::new();
        while let Some(operator) = self.eat(operators) {
            others.push((operator.text, operand(self)?));
        }
        Ok(if others.is_empty() { first } else { self.since(start, Form::Chain(first.into(), others)) })
    }

    fn signed(&mut self) -> Result<Expr<'a>> {
        let (start, depth) = (self.next_span(), self.depth);
        self.deeper()?;
        let value = if let Some(sign) = self.eat(&["+", "-"]) {
            let operand = self.signed()?;
            self.since(start, Form::Signed(sign.text, operand.into()))
        } else {
            let base = self.suffixed()?;
            match self.eat(&["**"]) {
                Some(power) => {
                    let exponent = self.signed()?;
                    self.since(start, Form::Chain(base.into(), vec![(power.text, exponent)]))
                }
                None => base,
            }
        };
        self.depth = depth;
        Ok(value)
    }

    fn suffixed(&mut self) -> Result<Expr<'a>> {
        let start = self.next_span();
        let mut value = self.atom()?;
        while let Some(mark) = self.eat(&[".", "(", "["]) {
            let form = match mark.text {
                "(" => Form::Call(value.into(), self.arguments(mark)?),
                "[" => Form::Index(value.into(), self.bracketed(mark, "]", |this| this.tuple("]"))?.into()),
                _ if self.rest.first().is_some_and(|token| token.class == Class::Name) => {
                    Form::Attribute(value.into(), self.advance())
                }
                _ => return Err(self.unexpected("a name")),
            };
            self.deeper()?;
            value = self.since(start, form);
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expr<'a>> {
        let starts_value = |token: &&Token| token.class != Class::Mark || token.opens();
        self.rest.first().filter(starts_value).ok_or_else(|| self.unexpected("a value"))?;
        let token = self.advance();
        let form = match token.class {
            Class::Name => Form::Name(token.text),
            Class::Number => number(&token)?,
            Class::Text { .. } => Form::Text(literal::string(&token)?),
            _ if token.text == "[" => Form::List(self.separated(token, "]", Self::sum)?),
            _ if token.text == "{" => Form::Dict(self.separated(token, "}", Self::entry)?),
            _ if self.eat(&[")"]).is_some() => Form::List(Vec::new()),
            _ => self.bracketed(token, ")", |this| this.tuple(")"))?.form,
        };
        Ok(self.since(token.span, form))
    }

    fn entry(&mut self) -> Result<(Expr<'a>, Expr<'a>)> {
        let key = self.sum()?;
        if self.eat(&[":"]).is_none() {
            return Err(self
                .unexpected("`:` and a value")
                .hint("A dictionary is written {\"age\": -1}, and a list goes in square brackets."));
        }
        Ok((key, self.sum()?))
    }

    fn arguments(&mut self, opening: Token) -> Result<Vec<Argument<'a>>> {
        self.separated(opening, ")", |this| {
            let start = this.next_span();
            let named =
                matches!(this.rest, [name, equals, ..] if name.class == Class::Name && equals.text == "=");
            let keyword = named.then(|| (this.advance(), this.advance()).0);
            let spread = !named && this.eat(&["*"]).is_some();
            let value = this.sum()?;
            Ok(Argument { keyword, spread, span: across(start, value.span), value })
        })
    }

    fn separated<T>(
        &mut self,
        opening: Token,
        closing: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.bracketed(opening, closing, |this| {
            let mut items = Vec::new();
            while ![closing, ""].contains(&this.peek()) {
                items.push(item(this)?);
                if this.eat(&[","]).is_none() {
                    break;
                }
            }
            Ok(items)
        })
    }

    fn bracketed<T>(
        &mut self,
        opening: Token,
        closing: &str,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let value = inside(self)?;
        if self.eat(&[closing]).is_some() {
            Ok(value)
        } else if self.rest.is_empty() {
            Err(Diagnostic::new(format!("This `{}` is never closed.", opening.text))
                .hint(format!("Add a `{closing}` where it should end."))
                .at(opening.span)
                .fix(Fix::replace(format!("Add {closing}"), point(self.last.span.end), closing)))
        } else {
            let mistake = self.unexpected(&format!("a comma or `{closing}`"));
            let starts_value = self.rest[0].class != Class::Mark && !["for", "if"].contains(&self.peek());
            let comma = Fix::replace("Add a comma", point(self.last.span.end), ",");
            Err(if starts_value && self.last.class != Class::Name { mistake.fix(comma) } else { mistake })
        }
    }
}

fn number(token: &Token) -> Result<Form<'static>> {
    let digits = literal::digits(token)?;
    let form = match digits.contains(['.', 'e', 'E']) {
        true => digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Form::Float),
        false => digits.parse().ok().map(Form::Int),
    };
    form.ok_or_else(|| {
        Diagnostic::new(format!("{} is too large a number.", brief(token.text)))
            .hint("Use a smaller one.")
            .at(token.span)
    })
}
