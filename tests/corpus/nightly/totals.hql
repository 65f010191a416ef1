-- Subtotals and distinct unions over very large tables.

-- case: large_rollup
select account_id, branch_id, sum(amount) from ledger group by account_id, branch_id with rollup;

-- case: large_cube_beside_map_join
select l.entry_id, b.region, sum(l.amount) from ledger l join branches b on l.branch_id = b.branch_id
  group by l.entry_id, b.region with cube;

-- case: large_sets_with_a_common_key
select entry_id, item_id, branch_id, count(*) from ledger where amount > -4000
  group by entry_id, item_id, branch_id grouping sets ((entry_id, item_id), (entry_id, branch_id));

-- case: large_rollup_after_shuffle
select l.entry_id, a.tier, sum(l.amount) from ledger l join accounts a on l.account_id = a.account_id
  group by l.entry_id, a.tier with rollup;

-- case: three_distinct_unions
select account_id from ledger union select account_id from disputes union select account_id from balances;

-- case: total_used_three_times
with t as (select sum(amount) as total from ledger)
select l.entry_id from ledger l, t a, t b, t c where l.amount > a.total / 10 and l.amount < b.total and c.total > 0;
