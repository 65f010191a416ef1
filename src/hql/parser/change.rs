//! Statements that change a table and have no plan.

use super::cursor::{Parsed, Parser};
use crate::hql::ast::{Change, Expr, PartitionSpec, Statement};
use crate::hql::lexer::Kind;

/// What ALTER TABLE can do that changes neither the columns nor the rows nor the statistics.
const HARMLESS: [&str; 21] = [
    "archive",
    "compact",
    "concatenate",
    "create branch",
    "create tag",
    "disable",
    "drop branch",
    "drop tag",
    "enable",
    "not skewed",
    "not sorted",
    "not stored",
    "set fileformat",
    "set owner",
    "set serde",
    "set serdeproperties",
    "set skewed",
    "skewed by",
    "touch",
    "unarchive",
    "unset",
];
const FIGURES: [&str; 3] = ["numRows", "rawDataSize", "totalSize"];

impl Parser<'_> {
    /// None for any other statement.
    pub(super) fn change(&mut self) -> Parsed<Option<Statement>> {
        let rule: fn(&mut Self) -> Parsed<Option<Change>> = if self.eat("alter table") || self.eat("alter view") {
            Self::alteration
        } else if self.eat("truncate") {
            |parser| Ok(Some(Change::Truncate(parser.partition_spec()?)))
        } else if self.eat("analyze") {
            Self::analysis
        } else if self.eat("msck") {
            self.eat("repair");
            |_| Ok(Some(Change::FindPartitions))
        } else if self.eat("import") {
            self.eat("external");
            |_| Ok(Some(Change::Unknown))
        } else if self.eat("load data") {
            self.skip_until(|parser| parser.sees("into table"));
            self.expect("into")?;
            |parser| Ok(Some(Change::Load(parser.partition_spec()?)))
        } else {
            return Ok(None);
        };
        self.eat("table");
        self.eat("if exists");
        let name = self.table_ref()?;
        if self.sees("as") && self.eat("as") {
            let query = self.query()?;
            return Ok(Some(Statement::CreateView { name, columns: Vec::new(), query, if_not_exists: false }));
        }
        let change = rule(self).unwrap_or(Some(Change::Unknown));
        Ok(Some(self.pass_over(change.map_or(Statement::Other, |change| Statement::Change(name, change)))))
    }

    /// `PARTITION (dt='2024-03-01', hr)`, if it is there.
    pub(super) fn partition_spec(&mut self) -> Parsed<PartitionSpec> {
        let key = |parser: &mut Self| {
            Ok((parser.any_name()?, if parser.eat("=") { Some(parser.expression()?) } else { None }))
        };
        if self.eat("partition") { self.arguments(key) } else { Ok(Vec::new()) }
    }

    fn analysis(&mut self) -> Parsed<Option<Change>> {
        let partition = self.partition_spec()?;
        if !self.eat("compute statistics") {
            return Ok(None);
        }
        let is_noscan = self.eat("noscan");
        let columns = match self.eat("for columns") {
            true if self.peek(0).kind == Kind::End => Some(Vec::new()),
            true => Some(self.list(Self::any_name)?),
            false => None,
        };
        Ok(Some(Change::Analyze { partition, columns, is_noscan }))
    }

    /// None if no plan can depend on it.
    fn alteration(&mut self) -> Parsed<Option<Change>> {
        let partition = self.partition_spec()?;
        if HARMLESS.iter().any(|words| self.sees(words)) {
            return Ok(None);
        }
        let is_of_table = partition.is_empty();
        Ok(Some(if self.eat("set tblproperties") {
            let rest = self.skip_until(|_| false);
            return Ok(FIGURES.iter().any(|key| rest.contains(key)).then_some(Change::Restate));
        } else if self.sees("update statistics") {
            Change::Restate
        } else if self.sees("set location") {
            Change::Load(partition)
        } else if self.sees("rename to partition") && self.eat("rename to") {
            Change::MovePartition { from: None, old: partition, new: self.partition_spec()? }
        } else if self.eat("rename to") {
            Change::Rename(self.table_ref()?)
        } else if self.eat("exchange") {
            let old = self.partition_spec()?;
            self.expect("with table")?;
            Change::MovePartition { from: Some(self.table_ref()?), new: old.clone(), old }
        } else if self.eat("recover partitions") {
            Change::FindPartitions
        } else if self.eat("add columns") || self.eat("add column") {
            return Ok(is_of_table.then_some(Change::AddColumns(self.declarations(&mut Vec::new())?)));
        } else if self.eat("replace columns") {
            return Ok(is_of_table.then_some(Change::ReplaceColumns(self.declarations(&mut Vec::new())?)));
        } else if self.eat("change") {
            return Ok(is_of_table.then_some(self.column_change()?));
        } else if self.sees("add constraint") && self.eat("add") {
            return Ok(self.key(None)?.map(Change::AddKey));
        } else if self.eat("drop constraint") {
            Change::DropKey(self.any_name()?)
        } else if self.eat("add") {
            self.new_partitions()?
        } else {
            self.expect("drop")?;
            self.eat("if exists");
            Change::DropPartitions(self.list(Self::partition_condition)?)
        }))
    }

    fn column_change(&mut self) -> Parsed<Change> {
        self.eat("column");
        let (old, new) = (self.any_name()?, self.any_name()?);
        let ty = self.type_name(|parser| parser.sees_after_type() || parser.sees_place_of_column()).to_owned();
        let key = self.key(Some(&new))?;
        self.skip_until(Self::sees_place_of_column);
        let place = match self.eat("after") {
            true => Some(Some(self.any_name()?)),
            false => self.eat("first").then_some(None),
        };
        Ok(Change::Column { old, new: (new, ty), key, place })
    }

    fn sees_place_of_column(&self) -> bool {
        self.is_at_any(0, &["first", "after", "cascade", "restrict"])
    }

    fn new_partitions(&mut self) -> Parsed<Change> {
        self.eat("if not exists");
        let mut partitions = Vec::new();
        while self.sees("partition") {
            partitions.push((self.partition_spec()?, self.eat("location") && self.text_literal().is_ok()));
        }
        if partitions.is_empty() || self.peek(0).kind != Kind::End {
            return Err(self.expected("`PARTITION`"));
        }
        Ok(Change::AddPartitions(partitions))
    }

    /// `PARTITION (dt < '2024-03-01', hr = 7)`
    fn partition_condition(&mut self) -> Parsed<Vec<Expr>> {
        self.expect("partition")?;
        self.parenthesized(|parser| parser.list(Self::spelt_out))
    }
}
