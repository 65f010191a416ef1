-- CTEs that Hive writes to a temporary table before it runs the rest of the statement.

-- case: materialized_grouping
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, entry_id, sum(amount) as total from ledger group by account_id, entry_id)
select a.total, b.total from t a join t b on a.entry_id = b.entry_id + 1;

-- case: materialized_beside_tables
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, memo, sum(amount) as total from ledger group by account_id, memo)
select a.tier, sum(t.total) from t join accounts a on t.account_id = a.account_id join disputes d on a.account_id =
  d.account_id where t.total > 10 group by a.tier
union all select memo, max(total) from t group by memo;

-- case: materialized_from_materialized
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, item_id, sum(amount) as total from ledger group by account_id, item_id),
u as (select a.account_id, max(b.total) as most from t a join t b on a.account_id = b.account_id group by a.account_id)
select most, count(*) from u group by most union all select most, sum(account_id) from u group by most;

-- case: materialized_named_once_in_repeated
set hive.optimize.cte.materialize.threshold=3;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, sum(amount) as total from ledger group by account_id),
u as (select a.account_id, b.total from t a join t b on a.account_id = b.account_id + 1)
select total, count(*) from u group by total union all select total, sum(account_id) from u group by total;

-- case: materialized_in_subquery
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, sum(amount) as total from ledger group by account_id)
select total, count(*) from t where account_id in (select account_id from t where total > 100) group by total;

-- case: materialized_for_insert
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
with t as (select account_id, amount from ledger where amount > 100 distribute by account_id)
insert overwrite table sums select a.account_id, sum(b.amount) from t a join t b on a.account_id = b.account_id group by
  a.account_id;

-- case: materialized_for_new_table
set hive.optimize.cte.materialize.threshold=2;
set hive.optimize.cte.materialize.full.aggregate.only=false;
create table made as with t as (select account_id, sum(amount) as total from ledger group by account_id)
select a.total, b.total as other from t a join t b on a.account_id = b.account_id + 1;

-- case: aggregates_by_hidden_key
with t as (select sum(amount) as total, max(entry_id) as latest from ledger group by account_id)
select total, count(*) from t group by total union all select total, max(latest) from t group by total
union all select max(total), latest from t group by latest;

-- case: total_in_three_subqueries
with t as (select avg(amount) as mean from ledger)
select account_id, count(*) from ledger where amount > (select mean from t) group by account_id
union all select account_id, count(*) from sales where amount > (select mean from t) group by account_id
union all select account_id, count(*) from refunds where amount > (select mean from t) group by account_id;
