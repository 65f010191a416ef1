-- Joins of very large tables, for which Tez may build Bloom filters. Hive 4 makes every table external that is
-- not transactional, and builds none for those unless told to.

-- case: bloom_as_shipped
select l.entry_id, a.mail from ledger l join accounts a on l.account_id = a.account_id where a.tier = 'gold';

-- case: bloom_for_filtered
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.entry_id, a.mail from ledger l join accounts a on l.account_id = a.account_id where a.tier = 'gold';

-- case: bloom_without_filter
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.entry_id, a.mail from ledger l join accounts a on l.account_id = a.account_id;

-- case: bloom_off
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
set hive.tez.dynamic.semijoin.reduction=false;
select l.entry_id, a.mail from ledger l join accounts a on l.account_id = a.account_id where a.tier = 'gold';

-- case: bloom_then_grouping
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select a.opened, l.memo, sum(l.amount) from ledger l join accounts a on l.account_id = a.account_id where a.opened >=
  2023 group by a.opened, l.memo;

-- case: bloom_for_rare_keys
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.amount, d.cause from ledger l join disputes d on l.entry_id = d.entry_id;

-- case: bloom_for_two_keys
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.amount, d.cause from ledger l join disputes d on l.entry_id = d.entry_id and l.account_id = d.account_id;

-- case: bloom_from_two_tables
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select a.mail, d.cause, l.amount from ledger l join disputes d on l.entry_id = d.entry_id join accounts a on
  l.account_id = a.account_id where a.tier = 'gold' and d.cause = 'fraud';

-- case: bloom_beside_map_join
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.account_id, sum(l.amount) from ledger l join goods g on l.item_id = g.item_id where g.kind = 'tools' group by
  l.account_id;

-- case: bloom_for_small_table
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
set hive.auto.convert.join=false;
select l.account_id, sum(l.amount) from ledger l join goods g on l.item_id = g.item_id where g.kind = 'tools' group by
  l.account_id;

-- case: bloom_in_star
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select b.region, g.brand, sum(l.amount) from ledger l join goods g on l.item_id = g.item_id join branches b on
  l.branch_id = b.branch_id join accounts a on l.account_id = a.account_id where g.kind = 'tools' and a.tier = 'gold'
  group by b.region, g.brand;

-- case: bloom_for_outer_join
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select d.cause, l.amount from disputes d left join ledger l on d.entry_id = l.entry_id where d.cause = 'fraud';

-- case: bloom_for_in
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select entry_id, amount from ledger where account_id in (select account_id from disputes where cause = 'fraud');

-- case: bloom_from_grouping
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.entry_id, t.disputes from ledger l join (select account_id, count(*) as disputes from disputes group by
  account_id having count(*) > 5) t on l.account_id = t.account_id;

-- case: bloom_below_grouping
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select a.mail, t.total from (select account_id, sum(amount) as total from ledger group by account_id) t join accounts
  a on t.account_id = a.account_id where a.tier = 'gold';

-- case: bloom_for_self_join
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select a.entry_id, b.entry_id from ledger a join ledger b on a.account_id = b.account_id where b.memo = 'chargeback';

-- case: bloom_for_union
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select u.amount, a.mail from (select account_id, amount from ledger
union all select account_id, balance as amount from balances) u join accounts a on u.account_id = a.account_id where
  a.tier = 'gold';

-- case: bloom_and_pruning
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
set hive.auto.convert.join=false;
select s.item_id, sum(s.amount) from sales s join calendar c on s.day = c.day join goods g on s.item_id = g.item_id
  where c.week = 23 and g.kind = 'tools' group by s.item_id;

-- case: bloom_without_statistics
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select h.page, a.mail from raw_hits h join accounts a on h.account_id = a.account_id where a.tier = 'gold';

-- case: bloom_from_partition_key
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
set hive.auto.convert.join=false;
select l.entry_id, s.units from ledger l join stock s on l.branch_id = s.branch_id where s.units = 7;

-- case: bloom_for_two_scans
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.entry_id, t.total from (select account_id from accounts where tier = 'gold') a join ledger l on a.account_id =
  l.account_id join (select account_id, sum(amount) as total from sales group by account_id) t on a.account_id =
  t.account_id;

-- case: bloom_for_computed_key
set hive.disable.unsafe.external.table.operations=false;
set hive.optimize.index.filter=true;
select l.entry_id, a.mail from ledger l join accounts a on l.account_id = a.account_id + 1 where a.tier = 'gold';
