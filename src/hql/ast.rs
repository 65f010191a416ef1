//! The syntax tree. Names are in lower case, as Hive compares them.

use crate::base::Span;
use crate::catalog::KeyKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Query(Query),
    /// INSERT, a multi-insert or CREATE TABLE AS.
    Write(Write),
    Use(String),
    CreateView {
        name: TableRef,
        columns: Vec<String>,
        query: Query,
        if_not_exists: bool,
    },
    /// A table that is made empty.
    CreateTable(NewTable),
    Drop(TableRef),
    DropDatabase(String),
    Change(TableRef, Change),
    Modify(Modify),
    /// DDL and the like, which has no plan.
    Other,
}

/// A key without a value stands for all its values, or in an INSERT is dynamic.
pub type PartitionSpec = Vec<(String, Option<Expr>)>;

/// What DDL does to a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Rename(TableRef),
    /// Names and types.
    AddColumns(Vec<(String, String)>),
    ReplaceColumns(Vec<(String, String)>),
    /// If it is moved, `place` has the column before it.
    Column {
        old: String,
        new: (String, String),
        key: Option<DeclaredKey>,
        place: Option<Option<String>>,
    },
    AddKey(DeclaredKey),
    /// By its name.
    DropKey(String),
    /// Each with whether it has a LOCATION.
    AddPartitions(Vec<(PartitionSpec, bool)>),
    /// Each with the terms that its keys must pass.
    DropPartitions(Vec<Vec<Expr>>),
    /// RENAME TO PARTITION, or EXCHANGE with another table.
    MovePartition {
        from: Option<TableRef>,
        old: PartitionSpec,
        new: PartitionSpec,
    },
    /// MSCK.
    FindPartitions,
    Truncate(PartitionSpec),
    /// LOAD DATA, SET LOCATION, and whatever else brings in rows that we cannot count.
    Load(PartitionSpec),
    /// With FOR COLUMNS, an empty list means all.
    Analyze {
        partition: PartitionSpec,
        columns: Option<Vec<String>>,
        is_noscan: bool,
    },
    /// Statistics are set by hand.
    Restate,
    /// Anything may have become of it.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// After EXPLAIN, nothing is written.
    pub is_explained: bool,
    pub with: Vec<Cte>,
    /// The input that the queries of a multi-insert share.
    pub from: Option<Source>,
    pub inserts: Vec<(Target, Query)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Table {
        name: TableRef,
        partition: PartitionSpec,
        columns: Vec<String>,
        overwrite: bool,
    },
    NewTable(NewTable),
    Directory,
    /// Hive writes these two for itself, in place of a `Modify`. Here the first column is `ROW__ID`.
    Rows(TableRef, RowChange),
    CardinalityCheck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowChange {
    Update,
    Delete,
}

/// UPDATE, DELETE or MERGE.
#[derive(Clone, Debug, PartialEq)]
pub struct Modify {
    pub is_explained: bool,
    pub table: TableRef,
    pub modification: Modification,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Modification {
    /// With its WHERE clause.
    Edit(Edit, Option<Expr>),
    Merge(Box<Merge>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Update(Vec<Assignment>),
    Delete,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub column: String,
    /// Of the column's name.
    pub span: Span,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Merge {
    /// Of the table that is changed.
    pub alias: Option<String>,
    pub source: Source,
    /// Of the word USING.
    pub span: Span,
    pub on: Expr,
    pub matched: Vec<Matched>,
    pub unmatched: Option<Unmatched>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Matched {
    pub condition: Option<Expr>,
    pub edit: Edit,
}

/// WHEN NOT MATCHED THEN INSERT.
#[derive(Clone, Debug, PartialEq)]
pub struct Unmatched {
    pub condition: Option<Expr>,
    pub columns: Vec<String>,
    pub values: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewTable {
    pub name: TableRef,
    /// Names and types. Empty with LIKE or AS.
    pub columns: Vec<(String, String)>,
    pub partition_keys: Vec<(String, String)>,
    pub keys: Vec<DeclaredKey>,
    pub like: Option<TableRef>,
    /// The columns of CLUSTERED BY, and the number of buckets.
    pub buckets: Option<(Vec<String>, u32)>,
    /// The word after STORED AS.
    pub format: Option<String>,
    pub if_not_exists: bool,
    pub is_temporary: bool,
    pub is_external: bool,
    pub is_transactional: bool,
    pub has_location: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredKey {
    pub kind: KeyKind,
    pub name: Option<String>,
    pub columns: Vec<String>,
    /// What a foreign key refers to.
    pub parent: Option<(TableRef, Vec<String>)>,
    pub trust: Trust,
}

/// What a declaration says of RELY.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Rely,
    /// NORELY, or DISABLE alone.
    NoRely,
    /// Nothing, and it is not disabled.
    Enforced,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableRef {
    pub database: Option<String>,
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cte {
    pub name: String,
    pub columns: Vec<String>,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub with: Vec<Cte>,
    pub body: Body,
    pub tail: Tail,
}

/// What may follow a query's body. CLUSTER BY is stored as DISTRIBUTE BY and SORT BY.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tail {
    pub order_by: Vec<SortKey>,
    pub distribute_by: Vec<Expr>,
    pub sort_by: Vec<SortKey>,
    pub limit: Option<Limit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub offset: i64,
    /// None for a placeholder.
    pub rows: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SortKey {
    pub expr: Expr,
    pub ascending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Select(Box<Select>),
    /// A query in parentheses.
    Nested(Box<Query>),
    /// Hive applies set operations from left to right, with no precedence.
    SetOperations(Box<Body>, Vec<(SetOperator, Body)>),
    Values(Vec<Vec<Expr>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetOperator {
    pub kind: SetKind,
    pub all: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetKind {
    Union,
    Intersect,
    Except,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Select {
    pub distinct: bool,
    pub items: Vec<Item>,
    /// For `TRANSFORM .. USING`, the script's output columns with their types. `items` is then its input.
    pub transform: Option<Vec<(String, String)>>,
    pub from: Option<Source>,
    pub filter: Option<Expr>,
    pub group_by: Option<GroupBy>,
    pub having: Option<Expr>,
    pub windows: Vec<(String, Window)>,
    pub qualify: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// `*` or `alias.*`
    All(Option<String>, Span),
    /// A table function may have several aliases.
    Expr(Expr, Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupBy {
    pub keys: Vec<Expr>,
    pub sets: Sets,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sets {
    None,
    Rollup,
    Cube,
    Listed(Vec<Vec<Expr>>),
}

/// TABLESAMPLE.
#[derive(Clone, Debug, PartialEq)]
pub enum Sample {
    /// With nothing in `on`, by the table's own buckets.
    Bucket { number: Expr, out_of: Expr, on: Vec<Expr> },
    /// A percentage, a size or a number of rows.
    Splits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Table { name: TableRef, alias: Option<String>, sample: Option<Box<Sample>> },
    Subquery { query: Box<Query>, alias: Option<String>, columns: Vec<String> },
    LateralView { input: Box<Source>, call: Expr, alias: String, columns: Vec<String> },
    Join(Box<Join>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub left: Source,
    pub right: Source,
    pub kind: JoinKind,
    pub on: Option<Expr>,
    pub using: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Inner,
    Left,
    Right,
    Full,
    Semi,
    Anti,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Name(String),
    /// `table.column` or `value.field`
    Field(Box<Expr>, String),
    /// `*` or `alias.*`, as the arguments of a function.
    All(Option<String>),
    Null,
    Boolean(bool),
    /// As written, with any suffix.
    Number(String),
    Text(String),
    /// A value with placeholders and without quotes, as written: `${day}` or `${month}01`.
    Unfilled(String),
    /// Also a typed literal such as `DATE '2024-03-01'`.
    Cast(Box<Expr>, String),
    /// The unit is singular, and for a range such as `DAY TO SECOND` its first.
    Interval(Box<Expr>, &'static str),
    /// A function, or an operator under Hive's name for it: `+`, `and`, `between`, `in`, `isnull`, `index`, `when`.
    Call(String, Vec<Expr>),
    /// A call with `DISTINCT` or `OVER`, or `COUNT(*)`.
    Aggregate(Box<Aggregate>),
    Scalar(Box<Query>),
    Exists(Box<Query>),
    InQuery(Box<Expr>, Box<Query>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Aggregate {
    pub name: String,
    /// Empty for `COUNT(*)`.
    pub args: Vec<Expr>,
    pub distinct: bool,
    pub over: Option<Window>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Window {
    /// A named window that this one builds on.
    pub base: Option<String>,
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<SortKey>,
    /// The ROWS or RANGE clause, in lower case.
    pub frame: String,
}

impl Query {
    pub fn of(body: Body) -> Self {
        Self { with: Vec::new(), body, tail: Tail::default() }
    }
}

impl Expr {
    pub fn call(name: &str, args: Vec<Expr>, span: Span) -> Self {
        Self { kind: ExprKind::Call(name.to_owned(), args), span }
    }

    /// Whether it has this bare name, outside any subquery.
    pub fn mentions(&self, name: &str) -> bool {
        match &self.kind {
            ExprKind::Name(own) => own == name,
            ExprKind::Cast(inner, _) | ExprKind::Interval(inner, _) | ExprKind::InQuery(inner, _) => {
                inner.mentions(name)
            }
            ExprKind::Call(_, args) => args.iter().any(|arg| arg.mentions(name)),
            ExprKind::Aggregate(call) => call.args.iter().any(|arg| arg.mentions(name)),
            _ => false,
        }
    }
}

impl Modify {
    /// A DELETE with no WHERE.
    pub fn deletes_all(&self) -> bool {
        self.modification == Modification::Edit(Edit::Delete, None)
    }
}

impl JoinKind {
    /// Whether rows of this side (0 is left) come out even without a match.
    pub fn keeps(self, side: usize) -> bool {
        matches!((self, side), (JoinKind::Full, _) | (JoinKind::Left | JoinKind::Anti, 0) | (JoinKind::Right, 1))
    }

    /// Whether the right side only decides which rows of the left come out.
    pub fn is_test(self) -> bool {
        matches!(self, JoinKind::Semi | JoinKind::Anti)
    }

    /// Whether this side's values come out as they went in.
    pub fn preserves(self, side: usize) -> bool {
        !self.pads(side) && (side == 0 || !self.is_test())
    }

    /// The kind with the sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            JoinKind::Left => JoinKind::Right,
            JoinKind::Right => JoinKind::Left,
            other => other,
        }
    }

    /// Whether this side's columns are NULL where the other side has no match.
    pub fn pads(self, side: usize) -> bool {
        self != JoinKind::Anti && self.keeps(1 - side)
    }
}

impl Statement {
    /// What a report calls a statement that has a plan.
    pub fn verb(&self) -> &'static str {
        match self {
            Statement::Modify(modify) => match modify.modification {
                Modification::Edit(Edit::Update(_), _) => "UPDATE",
                Modification::Edit(Edit::Delete, _) => "DELETE",
                Modification::Merge(_) => "MERGE",
            },
            Statement::Write(write) if matches!(write.inserts[..], [(Target::NewTable(_), _)]) => "CREATE TABLE AS",
            Statement::Write(_) => "INSERT",
            _ => "SELECT",
        }
    }
}
