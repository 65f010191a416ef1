-- Joins whose inputs are in order already, so that Tez may merge them without another shuffle.

-- case: sorted_tables
select b.balance, l.ceiling from balances b join limits l on b.account_id = l.account_id;

-- case: sorted_tables_merged
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select l.ceiling, sum(b.balance) from balances b join limits l on b.account_id = l.account_id group by l.ceiling;

-- case: sorted_and_unsorted
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.balance, a.tier from balances b join accounts a on b.account_id = a.account_id;

-- case: groupings_joined
select a.total, b.disputes from (select account_id, sum(amount) as total from ledger group by account_id) a join
  (select account_id, count(*) as disputes from disputes group by account_id) b on a.account_id = b.account_id;

-- case: groupings_merged
set hive.auto.convert.sortmerge.join=true;
set hive.auto.convert.join=false;
select a.total, b.disputes from (select account_id, sum(amount) as total from ledger group by account_id) a left join
  (select account_id, count(*) as disputes from disputes group by account_id) b on a.account_id = b.account_id;

-- case: grouping_of_sorted_table
select account_id, sum(balance) from balances group by account_id;
