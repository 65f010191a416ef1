//! The calls for a table's declared keys.

use super::{Client, Error};
use crate::catalog::KeyKind;
use crate::thrift::api::*;
use crate::thrift::{Call, Outcome};

/// The requests for keys must name a catalog, even the default one.
const DEFAULT_CATALOG: &str = "hive";

impl Client {
    /// The keys, and the kinds of which those are all. From 4.0 on, one call gives every kind. Before, each has its
    /// own, so only those that are wanted are asked for.
    pub fn keys<'a>(
        &mut self,
        database: &str,
        table: &str,
        wanted: &'a [KeyKind],
    ) -> Result<(SQLAllTableConstraints, &'a [KeyKind]), Error> {
        let catalog = self.server.options.catalog.as_deref().unwrap_or(DEFAULT_CATALOG).to_owned();
        let names = || (catalog.clone(), database.to_owned(), table.to_owned());
        let (cat_name, db_name, tbl_name) = names();
        let request = AllTableConstraintsRequest { cat_name, db_name, tbl_name };
        if let Some(outcome) = self.try_call(GetAllTableConstraints { request })? {
            let reply = self.settle::<GetAllTableConstraints>(outcome)?.unwrap_or_default();
            return Ok((reply.all_table_constraints, &KeyKind::ALL));
        }
        let mut all = SQLAllTableConstraints::default();
        for kind in wanted {
            let (cat_name, db_name, tbl_name) = names();
            match kind {
                KeyKind::Primary => {
                    let request = PrimaryKeysRequest { cat_name, db_name, tbl_name };
                    all.primary_keys = self.if_supported(GetPrimaryKeys { request })?.primary_keys;
                }
                KeyKind::Foreign => {
                    let request = ForeignKeysRequest { cat_name, foreign_db_name: db_name, foreign_tbl_name: tbl_name };
                    all.foreign_keys = self.if_supported(GetForeignKeys { request })?.foreign_keys;
                }
                KeyKind::Unique => {
                    let request = UniqueConstraintsRequest { cat_name, db_name, tbl_name };
                    all.unique_constraints = self.if_supported(GetUniqueConstraints { request })?.unique_constraints;
                }
                KeyKind::NotNull => {
                    let request = NotNullConstraintsRequest { cat_name, db_name, tbl_name };
                    all.not_null_constraints =
                        self.if_supported(GetNotNullConstraints { request })?.not_null_constraints;
                }
            }
        }
        Ok((all, wanted))
    }

    /// Whether the metastore has a call for keys. The table need not exist.
    pub(super) fn knows_keys(&mut self, database: &str, table: &str) -> Result<bool, Error> {
        let request =
            PrimaryKeysRequest { cat_name: DEFAULT_CATALOG.into(), db_name: database.into(), tbl_name: table.into() };
        Ok(self.try_call(GetPrimaryKeys { request })?.is_some())
    }

    /// A metastore that lacks the call for a kind of key can hold none of that kind.
    fn if_supported<C: Call<Reply: Default>>(&mut self, call: C) -> Result<C::Reply, Error> {
        let outcome = self.try_call(call)?.unwrap_or(Outcome::NotFound);
        Ok(self.settle::<C>(outcome)?.unwrap_or_default())
    }
}
