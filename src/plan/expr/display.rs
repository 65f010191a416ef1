//! Expressions as text, for a trace.
//!
//! A column prints with its key, as `total#7`. A string may be a secret, so it prints as its length, as `text(10)`.

use std::fmt::{self, Display, Formatter};

use super::column::Column;
use super::{AggregateCall, Expr, Function, Value};

/// With commas between.
pub struct List<I>(pub I);

/// Columns with their definitions.
pub struct Items<'a, T>(pub &'a [(Column, T)]);

impl<I: IntoIterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0
            .clone()
            .into_iter()
            .enumerate()
            .try_for_each(|(at, item)| write!(f, "{}{item}", if at == 0 { "" } else { ", " }))
    }
}

impl<T: Display> Display for Items<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let item = |(column, definition): &(Column, T)| match (column.to_string(), definition.to_string()) {
            (name, definition) if name == definition => name,
            (name, definition) => format!("{name} = {definition}"),
        };
        List(self.0.iter().map(item)).fmt(f)
    }
}

impl Display for Column {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name, self.key)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Expr::Column(column) => column.fmt(f),
            Expr::Constant(Value::Text(text), _) => write!(f, "text({})", text.chars().count()),
            Expr::Constant(value, _) => f.write_str(value.as_text().as_deref().unwrap_or("NULL")),
            Expr::Call(Function::Cast, args, ty) => write!(f, "cast({} as {ty})", List(args)),
            Expr::Call(name, args, _)
                if args.len() > 1
                    && ([Function::And, Function::Or].contains(name)
                        || !name.to_string().starts_with(char::is_alphabetic)) =>
            {
                let operands: Vec<String> = args.iter().map(Expr::to_string).collect();
                write!(f, "({})", operands.join(&format!(" {name} ")))
            }
            Expr::Call(name, args, _) => write!(f, "{name}({})", List(args)),
        }
    }
}

impl Display for AggregateCall {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}{})", self.function.name(), if self.distinct { "distinct " } else { "" }, List(&self.args))
    }
}
