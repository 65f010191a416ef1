//! The questions that we ask a metastore, each in the form that its release understands.

use super::{Client, Error, Fault, Mismatch};
use crate::thrift::Outcome;
use crate::thrift::api::*;

/// Without this capability, one insert-only table makes the server refuse a whole batch. Hive 2.3 accepts it too.
const INSERT_ONLY_TABLES: i32 = 2;
const FILTER_BY_NAMES: i32 = 0;
/// From 4.0, each engine has column statistics of its own.
const STATS_ENGINE: &str = "hive";

/// What `Client::version` gives where the calls do not tell releases apart: before 2.0, 2.0 to 2.2, and 3.0 and 3.1.
pub const BEFORE_2: &str = "1.2";
pub const EARLY_2: &str = "2.1";
pub const ANY_3: &str = "3.1";

fn capabilities() -> ClientCapabilities {
    ClientCapabilities { values: vec![INSERT_ONLY_TABLES] }
}

/// Where a method returns an `Option`, None means that the table or database is not there.
impl Client {
    fn catalog(&self) -> Option<String> {
        self.server.options.catalog.clone()
    }

    /// The older calls have no field for a catalog, and take it in the database's name.
    fn qualified(&self, database: &str) -> String {
        self.catalog().map_or(database.to_owned(), |catalog| format!("@{catalog}#{database}"))
    }

    fn partitions_request(
        &self,
        database: &str,
        table: &str,
        names: &[String],
        columns: &[String],
    ) -> PartitionsStatsRequest {
        PartitionsStatsRequest {
            cat_name: self.catalog(),
            db_name: database.into(),
            tbl_name: table.into(),
            col_names: columns.into(),
            part_names: names.into(),
            engine: STATS_ENGINE.into(),
        }
    }

    fn table_request(&self, database: &str, name: &str) -> GetTableReq {
        let req = GetTableRequest {
            cat_name: self.catalog(),
            db_name: database.into(),
            tbl_name: name.into(),
            capabilities: capabilities(),
        };
        GetTableReq { req }
    }

    /// The metastore's release. All before 4.0 call themselves `3.0`, so they are told by the calls that they have.
    pub fn version(&mut self) -> Result<Option<String>, Error> {
        let greeting = self.greeting()?;
        if greeting.as_deref() != Some("3.0") {
            return Ok(greeting);
        }
        if self.try_call(GetMetastoreDbUuid {})?.is_some() {
            return Ok(Some(ANY_3.into()));
        }
        if self.catalog().is_some() {
            return Err(self.error(Fault::Mismatch(Mismatch::LacksCatalogs)));
        }
        let (database, table) = ("default", "hivetune_probe");
        if self.try_call(self.table_request(database, table))?.is_some() {
            return Ok(Some("2.3".into()));
        }
        Ok(Some(if self.knows_keys(database, table)? { EARLY_2 } else { BEFORE_2 }.into()))
    }

    /// The values that the metastore has for these keys. A key that is unset or withheld is left out.
    pub fn config_values(&mut self, keys: &[&str]) -> Result<Vec<(String, String)>, Error> {
        let calls: Vec<_> = keys.iter().map(|&key| GetConfigValue { name: key.into() }).collect();
        let values = self.call_all(&calls)?.into_iter().zip(calls).filter_map(|(outcome, call)| match outcome {
            Outcome::Value(value) => Some((call.name, value)),
            _ => None,
        });
        Ok(values.collect())
    }

    pub fn databases(&mut self) -> Result<Vec<String>, Error> {
        let names = if self.catalog().is_some() {
            self.call(GetDatabases { pattern: self.qualified("") })
        } else {
            self.call(GetAllDatabases {})
        };
        Ok(names?.unwrap_or_default())
    }

    pub fn table_names(&mut self, database: &str) -> Result<Option<Vec<String>>, Error> {
        let names = self.call(GetAllTables { db_name: self.qualified(database) })?.unwrap_or_default();
        // A missing database lists as empty.
        let exists = !names.is_empty() || self.call(GetDatabase { name: self.qualified(database) })?.is_some();
        Ok(exists.then_some(names))
    }

    /// Those that Hive may answer a query from. The call is new in 3.0, and no plan depends on it, so a refusal is none.
    pub fn materialized_views(&mut self, database: &str) -> Result<Vec<String>, Error> {
        Ok(match self.try_call(GetMaterializedViewsForRewriting { db_name: self.qualified(database) })? {
            Some(Outcome::Value(names)) => names,
            _ => Vec::new(),
        })
    }

    /// `get_table_req` is new in 2.3, and `get_table` is gone in 4.0.1.
    pub fn table(&mut self, database: &str, name: &str) -> Result<Option<Table>, Error> {
        match self.try_call(self.table_request(database, name))? {
            Some(outcome) => Ok(self.settle::<GetTableReq>(outcome)?.map(|result| result.table)),
            None => self.call(GetTable { dbname: self.qualified(database), tbl_name: name.into() }),
        }
    }

    /// Tables that are not there are left out.
    pub fn tables(&mut self, database: &str, names: &[String]) -> Result<Vec<Table>, Error> {
        let req = GetTablesRequest {
            cat_name: self.catalog(),
            db_name: database.into(),
            tbl_names: names.into(),
            capabilities: capabilities(),
        };
        let tables = match self.try_call(GetTableObjectsByNameReq { req })? {
            Some(outcome) => self.settle::<GetTableObjectsByNameReq>(outcome)?.map(|result| result.tables),
            None => self.call(GetTableObjectsByName { dbname: self.qualified(database), tbl_names: names.into() })?,
        };
        Ok(tables.unwrap_or_default())
    }

    /// A table's columns as its SerDe gives them.
    pub fn fields(&mut self, database: &str, table: &str) -> Result<Option<Vec<FieldSchema>>, Error> {
        self.call(GetFields { db_name: self.qualified(database), table_name: table.into() })
    }

    /// Releases answer for a missing table in three different ways, so the table itself is asked for in doubt.
    pub fn partition_names(&mut self, database: &str, table: &str) -> Result<Option<Vec<String>>, Error> {
        // A limit of 0 means all on 2.3 and none later; -1 means all everywhere.
        match self.call(GetPartitionNames { db_name: self.qualified(database), tbl_name: table.into(), max_parts: -1 })
        {
            Ok(Some(names)) if !names.is_empty() => Ok(Some(names)),
            Err(error) if !matches!(error.fault, Fault::Refused { .. }) => Err(error),
            _ if self.table(database, table)?.is_none() => Ok(None),
            answer => answer.map(|names| Some(names.unwrap_or_default())),
        }
    }

    /// In no particular order. Partitions that are not there are left out.
    pub fn partitions(
        &mut self,
        database: &str,
        table: &str,
        names: &[String],
    ) -> Result<Option<Vec<SlimPartition>>, Error> {
        self.call(GetPartitionsByNames {
            db_name: self.qualified(database),
            tbl_name: table.into(),
            names: names.into(),
        })
    }

    /// As `partitions`, but a 4.0 metastore leaves out the locations, and the parameters whose keys are LIKE
    /// `unwanted`. It then reads and sends a fifth as much.
    pub fn partition_parameters(
        &mut self,
        database: &str,
        table: &str,
        names: &[String],
        unwanted: &str,
    ) -> Result<Option<Vec<SlimPartition>>, Error> {
        let request = GetPartitionsRequest {
            cat_name: self.catalog(),
            db_name: database.into(),
            tbl_name: table.into(),
            projection_spec: GetProjectionsSpec {
                field_list: vec!["values".into(), "parameters".into()],
                exclude_param_key_pattern: unwanted.into(),
            },
            filter_spec: GetPartitionsFilterSpec { filter_mode: FILTER_BY_NAMES, filters: names.into() },
        };
        // The full call tells a missing table from other refusals, which this one does not.
        let Some(Outcome::Value(response)) = self.try_call(GetPartitionsWithSpecs { request })? else {
            return self.partitions(database, table, names);
        };
        let mut partitions = Vec::with_capacity(names.len());
        for spec in response.partition_spec {
            partitions.extend(spec.partition_list.partitions);
            let bare = spec.shared_sdpartition_spec.partitions.into_iter();
            partitions.extend(bare.map(|it| SlimPartition {
                values: it.values,
                parameters: it.parameters,
                sd: Default::default(),
            }));
        }
        Ok(Some(partitions))
    }

    pub fn table_column_stats(
        &mut self,
        database: &str,
        table: &str,
        columns: &[String],
    ) -> Result<Option<Vec<ColumnStatisticsObj>>, Error> {
        let request = TableStatsRequest {
            cat_name: self.catalog(),
            db_name: database.into(),
            tbl_name: table.into(),
            col_names: columns.into(),
            engine: STATS_ENGINE.into(),
        };
        Ok(self.call(GetTableStatisticsReq { request })?.map(|result| result.table_stats))
    }

    pub fn partition_column_stats(
        &mut self,
        database: &str,
        table: &str,
        names: &[String],
        columns: &[String],
    ) -> Result<Option<PartitionsStatsResult>, Error> {
        self.call(GetPartitionsStatisticsReq { request: self.partitions_request(database, table, names, columns) })
    }

    /// The statistics that Hive's planner sees for these partitions together.
    pub fn combined_column_stats(
        &mut self,
        database: &str,
        table: &str,
        names: &[String],
        columns: &[String],
    ) -> Result<Option<AggrStats>, Error> {
        match self.call(GetAggrStatsFor { request: self.partitions_request(database, table, names, columns) }) {
            // Before 2.3 the server cannot write its own reply for a date column, and hangs up each time that it is
            // asked. Hive's planner then goes without statistics, as it does after any refusal.
            Err(Error { fault: Fault::Closed(method), .. }) if self.lacks::<GetTableReq>() => {
                Err(self.error(Fault::Refused { method, message: "it cannot combine these columns".into() }))
            }
            outcome => outcome,
        }
    }
}
