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

-- case: sorted_outer_join
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.balance, count(l.ceiling) from balances b left join limits l on b.account_id = l.account_id group by b.balance;

-- case: sorted_full_join
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.balance, l.ceiling from balances b full join limits l on b.account_id = l.account_id;

-- case: sorted_three_tables
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.balance, l.ceiling, c.balance from balances b join limits l on b.account_id = l.account_id join balances c on
  b.account_id = c.account_id where c.balance > 100;

-- case: sorted_on_more_keys
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.account_id from balances b join limits l on b.account_id = l.account_id and b.balance = l.ceiling;

-- case: sorted_then_grouped_by_key
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.account_id, sum(l.ceiling) from balances b join limits l on b.account_id = l.account_id group by b.account_id;

-- case: sorted_and_grouped
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select b.balance, t.most from balances b join (select account_id, max(ceiling) as most from limits group by account_id) t
  on b.account_id = t.account_id;

-- case: sorted_and_tested
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.sortmerge.join=true;
select balance from balances where account_id in (select account_id from limits where ceiling > 5);

-- case: buckets_share_hash_table
set hive.disable.unsafe.external.table.operations=false;
set hive.auto.convert.join.noconditionaltask.size=200000000;
select d.cause, sum(b.balance) from balances b join disputes d on b.account_id = d.account_id where d.entry_id < 900000000
  group by d.cause;

-- case: buckets_share_two_hash_tables
set hive.disable.unsafe.external.table.operations=false;
select d.cause, a.tier, sum(b.balance) from balances b join disputes d on b.account_id = d.account_id left join accounts a
  on b.account_id = a.account_id group by d.cause, a.tier;

-- case: buckets_on_the_small_side
set hive.disable.unsafe.external.table.operations=false;
select l.ceiling, sum(e.amount) from ledger e join limits l on e.account_id = l.account_id group by l.ceiling;

-- case: windows_joined
select a.entry_id, b.cause from (select account_id, entry_id, rank() over (partition by account_id order by amount) as r from
  ledger) a join (select account_id, cause, rank() over (partition by account_id order by entry_id) as r from disputes) b on
  a.account_id = b.account_id where a.r = 1 and b.r = 1;
