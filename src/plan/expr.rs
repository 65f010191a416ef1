//! Expressions with their names resolved and their types known.

use std::sync::Arc;

use super::aggregates::AggregateCall;
use super::value::Value;
use crate::catalog::DataType;
use crate::estimate::{ByKey, ColumnKey};

/// A column that some operator produces. Its key is the same wherever it is used.
#[derive(Clone, Debug)]
pub struct Column {
    pub key: ColumnKey,
    pub name: Arc<str>,
    pub ty: DataType,
    /// A partition key, hidden column or window result. Hive makes up statistics for these wherever it lacks them.
    pub is_virtual: bool,
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Column(Column),
    Constant(Value, DataType),
    /// A built-in function or operator, `cast`, or `MEMBER` with the field's name as its second argument.
    /// A function that we do not know is `udf`, with its name as the first.
    Call(&'static str, Vec<Expr>, DataType),
}

/// Functions that give another answer each time.
const RANDOM: [&str; 5] = ["rand", "uuid", "reflect", "java_method", "surrogate_key"];

impl Expr {
    /// The call that takes a field of a struct. No function can have this name.
    pub const MEMBER: &str = ".";
    pub const TRUE: Expr = Expr::Constant(Value::Boolean(true), DataType::Boolean);
    pub const FALSE: Expr = Expr::Constant(Value::Boolean(false), DataType::Boolean);

    pub fn test(name: &'static str, args: Vec<Expr>) -> Expr {
        Expr::Call(name, args, DataType::Boolean)
    }

    pub fn int(value: i64) -> Expr {
        Expr::Constant(Value::Whole(value), DataType::Int)
    }

    pub fn bigint(value: i64) -> Expr {
        Expr::Constant(Value::Whole(value), DataType::BigInt)
    }

    pub fn not_null(self) -> Expr {
        Expr::test("isnotnull", vec![self])
    }

    pub fn text(value: &str) -> Expr {
        Expr::Constant(Value::Text(value.into()), DataType::String)
    }

    pub fn cast(self, ty: DataType) -> Expr {
        if *self.ty() == ty { self } else { Expr::Call("cast", vec![self], ty) }
    }

    /// The terms joined by `and` or `or`, with that operator's neutral value for none.
    pub fn joined(operator: &'static str, mut terms: Vec<Expr>) -> Expr {
        match terms.len() {
            0 => Expr::Constant(Value::Boolean(operator == "and"), DataType::Boolean),
            1 => terms.remove(0),
            _ => Expr::test(operator, terms),
        }
    }

    /// The opposite of `joined`.
    pub fn terms(self, operator: &str) -> Vec<Expr> {
        match self {
            Expr::Call(name, args, _) if name == operator => {
                args.into_iter().flat_map(|arg| arg.terms(operator)).collect()
            }
            other => vec![other],
        }
    }

    /// The terms of an AND, or else the expression itself.
    pub fn conjuncts(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Expr::Call("and", terms, _) => pending.extend(terms.iter().rev()),
                    term => return Some(term),
                }
            }
        })
    }

    pub fn ty(&self) -> &DataType {
        match self {
            Expr::Column(column) => &column.ty,
            Expr::Constant(_, ty) | Expr::Call(_, _, ty) => ty,
        }
    }

    pub fn column(&self) -> Option<&Column> {
        if let Expr::Column(column) = self { Some(column) } else { None }
    }

    pub fn constant(&self) -> Option<&Value> {
        if let Expr::Constant(value, _) = self { Some(value) } else { None }
    }

    /// The function and its arguments; for anything else, no name and no arguments.
    pub fn call(&self) -> (&'static str, &[Expr]) {
        if let Expr::Call(name, args, _) = self { (name, args) } else { ("", &[]) }
    }

    /// Whether Hive evaluates it by a function. A field of a struct needs none, and `field()` is one like any other.
    pub fn is_function(&self) -> bool {
        matches!(self, Expr::Call(name, ..) if *name != Self::MEMBER)
    }

    /// This expression and all inside it, outermost first.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        // Only a call with more to come after it needs the stack, so most walks allocate nothing.
        let (mut next, mut later) = (std::slice::from_ref(self), Vec::new());
        std::iter::from_fn(move || {
            let (expr, siblings) = next.split_first().or_else(|| later.pop().and_then(<[Expr]>::split_first))?;
            next = match expr.call().1 {
                [] => siblings,
                args => {
                    later.extend(Some(siblings).filter(|it| !it.is_empty()));
                    args
                }
            };
            Some(expr)
        })
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.walk().filter_map(Expr::column)
    }

    /// The one column that it uses, if there is just one.
    pub fn only_column(&self) -> Option<&Column> {
        self.columns().next().filter(|first| self.columns().all(|it| it == *first))
    }

    pub fn uses_only(&self, available: &[Column]) -> bool {
        self.columns().all(|column| available.contains(column))
    }

    pub fn uses_any(&self, columns: &[Column]) -> bool {
        self.columns().any(|column| columns.contains(column))
    }

    /// Whether it is NULL, or as a term not true, when all of these columns are NULL.
    pub fn rejects_null(&self, columns: &[Column]) -> bool {
        match self.call() {
            ("and", terms) => terms.iter().any(|term| term.rejects_null(columns)),
            ("or", terms) => terms.iter().all(|term| term.rejects_null(columns)),
            ("isnotnull" | "istrue" | "isfalse", [subject]) => subject.keeps_null(columns),
            _ => self.keeps_null(columns),
        }
    }

    /// Whether Calcite can tell that it is NULL when all of these columns are.
    pub fn keeps_null(&self, columns: &[Column]) -> bool {
        const STRICT: [&str; 14] =
            ["=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "/", "negative", "cast", "not", "like"];
        match self.call() {
            ("in" | "between", [subject, ..]) => subject.keeps_null(columns),
            (name, args) if STRICT.contains(&name) => args.iter().any(|arg| arg.keeps_null(columns)),
            _ => self.column().is_some_and(|column| columns.contains(column)),
        }
    }

    pub fn is_deterministic(&self) -> bool {
        !self.walk().any(|expr| RANDOM.contains(&expr.call().0))
    }

    /// Puts `replacement`'s answer in place of each outermost part that it has one for.
    pub fn replace(&mut self, replacement: &impl Fn(&Expr) -> Option<Expr>) {
        match (replacement(self), self) {
            (Some(new), this) => *this = new,
            (None, Expr::Call(_, args, _)) => args.iter_mut().for_each(|arg| arg.replace(replacement)),
            (None, _) => {}
        }
    }

    /// Puts the definitions of columns in their place.
    pub fn inline(&mut self, definitions: &[(Column, Expr)]) {
        self.replace(&|expr| {
            let column = expr.column()?;
            definitions.iter().find(|(defined, _)| defined == column).map(|(_, definition)| definition.clone())
        });
    }

    /// The same for many expressions, in time that does not grow with the product of the two lists.
    pub fn inline_all<'a>(exprs: impl IntoIterator<Item = &'a mut Expr>, definitions: &[(Column, Expr)]) {
        let by_key = ByKey::new(definitions, |(column, _)| column.key);
        for expr in exprs {
            expr.replace(&|part| by_key.get(part.column()?.key).map(|(_, definition)| definition.clone()));
        }
    }
}

impl From<&Column> for Expr {
    fn from(column: &Column) -> Self {
        Expr::Column(column.clone())
    }
}

/// Gives out the keys of one plan's columns.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    next: ColumnKey,
}

impl Columns {
    pub fn add(&mut self, name: &str, ty: DataType) -> Column {
        self.next += 1;
        Column { key: self.next, name: name.into(), ty, is_virtual: false }
    }

    /// A column to hold `expr`, named after the columns in it.
    pub fn define(&mut self, expr: Expr) -> (Column, Expr) {
        let name = expr.columns().next().map_or("a constant", |column| &column.name).to_owned();
        (self.add(&name, expr.ty().clone()), expr)
    }

    pub fn call(&mut self, name: &'static str, args: Vec<Expr>) -> (Column, AggregateCall) {
        let call = AggregateCall::new(name, args);
        (self.add(name, call.result_type()), call)
    }

    pub fn count(&self) -> usize {
        self.next as usize
    }
}
