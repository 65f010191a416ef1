-- Partitioned tables that are joined on their keys, so that Tez may prune partitions while the query runs.

-- case: holidays
select s.item_id, sum(s.amount) from sales s join calendar c on s.day = c.day where c.holiday group by s.item_id;

-- case: one_week
select s.account_id, s.amount from sales s join calendar c on s.day = c.day where c.week = 23 distribute by
  s.account_id;

-- case: whole_calendar
select c.week, sum(s.amount) from sales s join calendar c on s.day = c.day group by c.week;

-- case: pruned_shuffle_join
set hive.auto.convert.join=false;
select s.item_id, sum(s.amount) from sales s join calendar c on s.day = c.day where c.week = 23 group by s.item_id;

-- case: pruning_off
set hive.tez.dynamic.partition.pruning=false;
select s.item_id, sum(s.amount) from sales s join calendar c on s.day = c.day where c.week = 23 group by s.item_id;

-- case: pruned_star
select g.brand, b.region, sum(s.amount) from sales s join calendar c on s.day = c.day join goods g on s.item_id =
  g.item_id join branches b on s.branch_id = b.branch_id where c.week = 23 and g.kind = 'tools' group by g.brand,
  b.region;

-- case: two_keys_pruned
select k.item_id, sum(k.units) from stock k join calendar c on k.week = c.week join branches b on k.branch_id =
  b.branch_id where c.holiday and b.region = 'north' group by k.item_id;

-- case: two_facts_pruned
select s.item_id, sum(s.amount - r.amount) from sales s join refunds r on s.account_id = r.account_id and s.day =
  r.day join calendar c on s.day = c.day where c.week = 23 group by s.item_id;

-- case: facts_on_their_days
select s.account_id, r.amount from sales s join refunds r on s.day = r.day and s.item_id = r.item_id where r.amount >
  3900;

-- case: union_pruned
select u.item_id, sum(u.amount) from (select item_id, amount, day from sales
union all select item_id, amount, day from refunds) u join calendar c on u.day = c.day where c.holiday group by
  u.item_id;

-- case: pruned_by_in
select account_id, sum(amount) from sales where day in (select day from calendar where holiday) group by account_id;

-- case: pruned_by_latest_day
select account_id, sum(amount) from sales s join (select max(day) as day from calendar where holiday) m on s.day =
  m.day group by account_id;

-- case: pruned_by_expression
select s.item_id, count(*) from sales s join calendar c on s.day = concat(c.day, '') where c.week = 23 group by
  s.item_id;

-- case: pruned_by_large_table
select s.item_id, count(*) from sales s join ledger l on s.day = l.memo where l.amount > 0 group by s.item_id;

-- case: kept_side_not_pruned
select s.item_id, count(c.week) from sales s left join calendar c on s.day = c.day and c.holiday group by s.item_id;

-- case: other_side_pruned
select c.day, sum(s.amount) from calendar c left join sales s on s.day = c.day where c.week = 23 group by c.day;

-- case: pruned_and_filtered
select s.item_id, sum(s.amount) from sales s join calendar c on s.day = c.day where c.holiday and s.day >=
  '2024-06-05' group by s.item_id;

-- case: pruned_below_grouping
select t.item_id, t.total from (select item_id, day, sum(amount) as total from sales group by item_id, day) t join
  calendar c on t.day = c.day where c.holiday;

-- case: pruned_twice_apart
select a.item_id, a.total, b.total from (select item_id, sum(amount) as total from sales s join calendar c on s.day =
  c.day where c.week = 22 group by item_id) a join (select item_id, sum(amount) as total from sales s join calendar c
  on s.day = c.day where c.week = 23 group by item_id) b on a.item_id = b.item_id;

-- case: pruned_write
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select s.account_id, sum(s.amount), s.day from sales s join
  calendar c on s.day = c.day where c.week = 23 group by s.account_id, s.day;
