-- Tables and subqueries that a statement reads twice, whose work Tez may share.

-- case: self_join
select a.entry_id, b.entry_id from ledger a join ledger b on a.account_id = b.account_id;

-- case: self_join_same_columns
select a.amount, b.amount from ledger a join ledger b on a.account_id = b.account_id;

-- case: self_join_other_keys
select a.amount, b.memo from ledger a join ledger b on a.entry_id = b.account_id;

-- case: self_join_filtered
select a.account_id, a.amount, b.amount from ledger a join ledger b on a.account_id = b.account_id where a.amount >
  4000 and b.amount < -4000;

-- case: self_join_three_times
select a.amount, b.amount, c.amount from ledger a join ledger b on a.entry_id = b.entry_id left join ledger c on
  b.account_id = c.entry_id;

-- case: self_join_unshared
set hive.optimize.shared.work=false;
select a.amount, b.amount from ledger a join ledger b on a.account_id = b.account_id;

-- case: self_join_other_days
select a.account_id, a.amount - b.amount from sales a join sales b on a.account_id = b.account_id where a.day =
  '2024-06-02' and b.day = '2024-06-01';

-- case: self_join_same_day
select a.item_id, b.item_id, count(*) from sales a join sales b on a.account_id = b.account_id where a.day =
  '2024-06-02' and b.day = '2024-06-02' group by a.item_id, b.item_id;

-- case: self_join_without_statistics
select a.page, b.page from raw_hits a join raw_hits b on a.account_id = b.account_id;

-- case: rows_beside_their_total
select l.entry_id, l.amount / t.total from ledger l join (select account_id, sum(amount) as total from ledger group by
  account_id) t on l.account_id = t.account_id;

-- case: cte_joined_to_itself
with t as (select account_id, branch_id, sum(amount) as total from ledger group by account_id, branch_id) select
  a.account_id, a.total, b.total from t a join t b on a.account_id = b.account_id;

-- case: cte_with_its_average
with t as (select account_id, branch_id, sum(amount) as total from ledger group by account_id, branch_id) select
  a.account_id from t a where a.total > (select avg(b.total) from t b where a.branch_id = b.branch_id);

-- case: cte_with_its_maximum
with t as (select account_id, sum(amount) as total from ledger group by account_id) select t.account_id from t join
  (select max(total) as most from t) m on t.total = m.most;

-- case: cte_of_join_twice
with j as (select l.account_id, a.tier, l.amount from ledger l join accounts a on l.account_id = a.account_id) select
  tier, sum(amount) from j group by tier
union all select tier, max(amount) from j group by tier;

-- case: cte_filtered_twice
with t as (select item_id, channel, sum(amount) as total from sales group by item_id, channel) select w.item_id,
  w.total, s.total from t w join t s on w.item_id = s.item_id where w.channel = 'web' and s.channel = 'store';

-- case: cte_three_times
with t as (select account_id, sum(amount) as total from ledger group by account_id) select a.total, b.total, c.total
  from t a join t b on a.account_id = b.account_id + 1 join t c on a.account_id = c.account_id - 1;

-- case: cte_materialized
set hive.optimize.cte.materialize.threshold=2;
with t as (select account_id, sum(amount) as total from ledger group by account_id) select a.total, b.total from t a
  join t b on a.account_id = b.account_id + 1;

-- case: union_of_groupings
select account_id, sum(amount) from ledger group by account_id
union all select entry_id, sum(amount) from ledger group by entry_id;

-- case: union_of_filters
select account_id, count(*) from (select account_id from ledger where amount > 100
union all select account_id from ledger where branch_id = 7) u group by account_id;

-- case: dimension_twice
select g.brand, sum(s.amount) from sales s join goods g on s.item_id = g.item_id group by g.brand
union all select g.brand, sum(r.amount) from refunds r join goods g on r.item_id = g.item_id group by g.brand;

-- case: dimension_in_two_roles
select a.city, b.city, count(*) from ledger l join branches a on l.branch_id = a.branch_id join branches b on
  l.item_id = b.branch_id group by a.city, b.city;

-- case: in_own_table
select entry_id from ledger where account_id in (select account_id from ledger where amount > 4900);

-- case: not_in_own_table
select entry_id from disputes where account_id not in (select account_id from disputes where cause = 'fraud');
