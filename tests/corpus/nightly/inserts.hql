-- Multi-inserts, and writes whose partitions come from the data.

-- case: two_filters
from sales
insert overwrite table sums select account_id, amount where amount > 100
insert overwrite table more_sums select account_id, amount where channel = 'web';

-- case: two_groupings
from sales
insert overwrite table sums select account_id, sum(amount) group by account_id
insert overwrite table labels select channel, sum(amount) group by channel;

-- case: same_grouping_twice
from ledger
insert overwrite table sums select account_id, sum(amount) group by account_id
insert overwrite table more_sums select account_id, max(amount) group by account_id;

-- case: same_grouping_apart
set hive.multigroupby.singlereducer=false;
from ledger
insert overwrite table sums select account_id, sum(amount) group by account_id
insert overwrite table more_sums select account_id, max(amount) group by account_id;

-- case: same_grouping_filtered
from ledger
insert overwrite table sums select account_id, sum(amount) where amount > 0 group by account_id
insert overwrite table more_sums select account_id, sum(amount) where branch_id < 100 group by account_id;

-- case: distinct_in_each
from ledger
insert overwrite table sums select account_id, count(distinct item_id) group by account_id
insert overwrite table labels select memo, count(distinct branch_id) group by memo;

-- case: copy_and_grouping
from ledger insert into sums select entry_id, amount insert into labels select memo, sum(amount) group by memo;

-- case: inserts_after_join
from ledger l join accounts a on l.account_id = a.account_id
insert overwrite table sums select l.account_id, sum(l.amount) group by l.account_id
insert overwrite table labels select a.tier, sum(l.amount) group by a.tier;

-- case: inserts_after_map_join
from (select s.account_id, s.amount, b.city from sales s join branches b on s.branch_id = b.branch_id) j
insert overwrite table sums select account_id, amount where amount > 3000
insert overwrite table labels select city, sum(amount) group by city;

-- case: inserts_after_grouping
from (select account_id, memo, sum(amount) as amount from ledger group by account_id, memo) g
insert overwrite table sums select account_id, amount
insert overwrite table labels select memo, max(amount) group by memo;

-- case: inserts_after_union
from (select account_id, channel, amount from sales
union all select account_id, channel, -amount as amount from refunds) u
insert overwrite table sums select account_id, sum(amount) group by account_id
insert overwrite table labels select channel, sum(amount) group by channel;

-- case: inserts_with_order
from ledger
insert overwrite table sums select entry_id, amount order by amount desc limit 100
insert overwrite table more_sums select account_id, amount distribute by account_id;

-- case: inserts_with_window
from ledger
insert overwrite table sums select account_id, sum(amount) over (partition by account_id)
insert overwrite table labels select memo, amount where memo is not null;

-- case: three_static_partitions
from sales
insert overwrite table sums_by_day partition (day = '2024-06-01') select account_id, amount where day = '2024-06-01'
insert overwrite table sums_by_day partition (day = '2024-06-02') select account_id, amount where day = '2024-06-02'
insert overwrite table sums select item_id, sum(amount) group by item_id;

-- case: dynamic_beside_plain
set hive.exec.dynamic.partition.mode=nonstrict;
from sales
insert overwrite table sums_by_day partition (day) select account_id, amount, day
insert overwrite table sums select account_id, sum(amount) group by account_id;

-- case: two_dynamic
set hive.exec.dynamic.partition.mode=nonstrict;
from ledger
insert overwrite table sums_by_day partition (day) select account_id, amount, memo
insert overwrite table sums_by_account partition (id) select amount, account_id;

-- case: dynamic_copy
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select account_id, amount, day from sales;

-- case: dynamic_one_day
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select account_id, amount, day from sales where day = '2024-06-03';

-- case: dynamic_grouping
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select account_id, sum(amount), day from sales group by account_id,
  day;

-- case: dynamic_second_key
insert overwrite table sums_by_channel partition (day = '2024-06-03', channel) select account_id, amount, channel from
  sales where day = '2024-06-03';

-- case: dynamic_two_keys
set hive.exec.dynamic.partition.mode=nonstrict;
insert into sums_by_channel partition (day, channel) select account_id, amount, day, channel from sales;

-- case: dynamic_many_values
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_account partition (id) select amount, account_id from ledger;

-- case: dynamic_distributed
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select account_id, amount, day from sales distribute by day;

-- case: dynamic_bucketed
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table bucketed_by_day partition (day) select account_id, amount, day from sales;

-- case: dynamic_after_join
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select l.account_id, l.amount, a.tier from ledger l join accounts a
  on l.account_id = a.account_id;

-- case: dynamic_after_union
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select * from (select account_id, amount, day from sales
union all select account_id, amount, day from refunds) u;

-- case: dynamic_without_statistics
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table sums_by_day partition (day) select account_id, count(*), day from raw_hits group by account_id,
  day;

-- case: dynamic_without_gathering
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.stats.column.autogather=false;
insert overwrite table sums_by_account partition (id) select sum(amount), account_id from ledger group by account_id;
