//! Expressions with their names resolved and their types known.

mod column;
mod column_set;
pub mod display;
pub mod eval;
mod function;
mod new_columns;
mod results;
pub mod types;
mod udaf;
mod udtf;
mod value;

pub use column::Column;
pub use column_set::ColumnSet;
pub use function::Function;
pub use new_columns::Columns;
pub use results::result_type;
pub use udaf::{AggregateCall, Udaf};
pub use udtf::Udtf;
pub use value::Value;

use std::hash::Hash;

use crate::catalog::DataType;
use crate::estimate::ByKey;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Column(Column),
    Constant(Value, DataType),
    Call(Function, Vec<Expr>, DataType),
}

impl Expr {
    pub const TRUE: Expr = Expr::Constant(Value::Boolean(true), DataType::Boolean);
    pub const FALSE: Expr = Expr::Constant(Value::Boolean(false), DataType::Boolean);

    pub fn test(function: Function, args: Vec<Expr>) -> Expr {
        Expr::Call(function, args, DataType::Boolean)
    }

    pub fn int(value: i64) -> Expr {
        Expr::Constant(Value::Whole(value), DataType::Int)
    }

    pub fn bigint(value: i64) -> Expr {
        Expr::Constant(Value::Whole(value), DataType::BigInt)
    }

    pub fn not_null(self) -> Expr {
        Expr::test(Function::IsNotNull, vec![self])
    }

    pub fn text(value: &str) -> Expr {
        Expr::Constant(Value::Text(value.into()), DataType::String)
    }

    pub fn cast(self, ty: DataType) -> Expr {
        if *self.ty() == ty { self } else { Expr::Call(Function::Cast, vec![self], ty) }
    }

    pub fn with_other_nullability(self) -> Expr {
        let ty = self.ty().clone();
        Expr::Call(Function::Nullability, vec![self], ty)
    }

    /// The column, even if it is cast to another nullability.
    pub fn same_column(&self) -> Option<&Column> {
        if let (Function::Nullability, [inner]) = self.call() { inner.same_column() } else { self.column() }
    }

    pub fn drop_nullability_casts(&mut self) {
        while let Expr::Call(Function::Nullability, args, _) = self {
            *self = args.remove(0);
        }
        if let Expr::Call(_, args, _) = self {
            args.iter_mut().for_each(Expr::drop_nullability_casts);
        }
    }

    /// The terms joined by `and` or `or`, with that operator's neutral value for none.
    pub fn joined(operator: Function, mut terms: Vec<Expr>) -> Expr {
        match terms.len() {
            0 => Expr::Constant(Value::Boolean(operator == Function::And), DataType::Boolean),
            1 => terms.remove(0),
            _ => Expr::test(operator, terms),
        }
    }

    /// The opposite of `joined`.
    pub fn terms(self, operator: Function) -> Vec<Expr> {
        match self {
            Expr::Call(function, args, _) if function == operator => {
                args.into_iter().flat_map(|arg| arg.terms(operator)).collect()
            }
            other => vec![other],
        }
    }

    /// The terms of an AND, or else the expression itself.
    pub fn conjuncts(&self) -> impl Iterator<Item = &Expr> {
        let (mut first, mut pending) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            loop {
                match first.take().or_else(|| pending.pop())? {
                    Expr::Call(Function::And, terms, _) => pending.extend(terms.iter().rev()),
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

    /// The function and its arguments; for anything else, `NotACall` and none.
    pub fn call(&self) -> (Function, &[Expr]) {
        if let Expr::Call(function, args, _) = self { (*function, args) } else { (Function::NotACall, &[]) }
    }

    /// Whether Hive evaluates it by a function. A field of a struct needs none.
    pub fn is_function(&self) -> bool {
        matches!(self, Expr::Call(function, ..) if *function != Function::Member)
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

    pub fn uses_only(&self, available: &(impl ColumnSet + ?Sized)) -> bool {
        self.columns().all(|column| available.has(column))
    }

    pub fn uses_any(&self, columns: &(impl ColumnSet + ?Sized)) -> bool {
        self.columns().any(|column| columns.has(column))
    }

    /// Whether it is NULL, or as a term not true, when all of these columns are NULL.
    pub fn rejects_null(&self, columns: &(impl ColumnSet + ?Sized)) -> bool {
        match self.call() {
            (Function::And, terms) => terms.iter().any(|term| term.rejects_null(columns)),
            (Function::Or, terms) => terms.iter().all(|term| term.rejects_null(columns)),
            (Function::IsNotNull | Function::IsTrue | Function::IsFalse, [subject]) => subject.keeps_null(columns),
            _ => self.keeps_null(columns),
        }
    }

    /// Whether Calcite can tell that it is NULL when all of these columns are.
    pub fn keeps_null(&self, columns: &(impl ColumnSet + ?Sized)) -> bool {
        match self.call() {
            (Function::In | Function::Between, [subject, ..]) => subject.keeps_null(columns),
            (function, args) if function.is_strict() => args.iter().any(|arg| arg.keeps_null(columns)),
            _ => self.column().is_some_and(|column| columns.has(column)),
        }
    }

    pub fn is_deterministic(&self) -> bool {
        self.walk().all(|expr| expr.call().0.is_deterministic())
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
        let by_key = ByKey::new(definitions);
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
