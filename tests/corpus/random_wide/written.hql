-- Each shows one behaviour of Hive on the random tables.

-- case: order_without_fetched_statistics
set hive.stats.fetch.column.stats=false;
select f.st0, count(*) from m0_d2 a join m0_d1 b on a.d1_id = b.id join m0_d0 c on b.d0_id = c.id
join m0_f1 f on f.d0_id = c.id where a.st0 = 'a' group by f.st0;

-- case: limit_after_left_joins
select f.ticket, b.st0 from m0_f0 f left join m0_d0 a on f.d0_id = a.id left join m0_d1 b on f.d1_id = b.id limit 1000;

-- case: limited_groups_in_another_order
select f.st0, f.d4_id, count(*) from m0_f0 f group by f.st0, f.d4_id limit 1000;

-- case: list_on_a_padded_side
select f.st0, count(*) from m0_f0 f left join m0_d4 a on f.d4_id = a.id join m0_d1 b on f.d1_id = b.id
where a.in1 in (3, 17, 40) group by f.st0;

-- case: range_on_a_padded_side
select f.st0, count(*) from m0_f0 f left join m0_d4 a on f.d4_id = a.id join m0_d1 b on f.d1_id = b.id
where a.in1 between 3 and 40 group by f.st0;

-- case: between_on_a_smallint
select f.st0, count(*) from m0_f0 f join m0_d1 b on f.d1_id = b.id where b.sm4 between 4 and 62 group by f.st0;

-- case: negation_before_a_null_test
select f.st0, count(*) from m0_f0 f where not (f.bi2 >= 26) and f.in1 is null group by f.st0;

-- case: or_in_an_outer_join_without_calcite
set hive.cbo.enable=false;
select f.ticket, a.st0 from m0_f0 f left join m0_d4 a on f.d4_id = a.id and (a.in1 = 3 or a.do2 > 50) distribute by ticket;

-- case: compared_key_without_calcite
set hive.cbo.enable=false;
select f.st0, count(*) from m0_f0 f join m0_d4 a on f.d4_id = a.id join m0_d2 b on a.d2_id = b.id
where a.d2_id >= 100 group by f.st0;

-- case: filter_carried_within_a_side
select f.st0, count(*) from m0_f0 f join m0_d4 a on f.d4_id = a.id join m0_d1 b on f.d1_id = b.id and a.d1_id = b.id
where f.d1_id < 500 group by f.st0;

-- case: lookup_before_cluster_by
select f.d4_id, a.st0 from m1_f0 f join m1_d1 b on f.d1_id = b.id join m1_d4 a on f.d4_id = a.id cluster by d4_id;

-- case: expression_beside_a_lookup
select concat(a.st0, '-') s, count(*) from m1_f0 f join m1_d4 a on f.d4_id = a.id join m1_d3 b on a.d3_id = b.id
join m1_f2 g on g.d3_id = b.id group by concat(a.st0, '-');

-- case: not_null_column_of_a_narrowed_join
select g.st0, count(*) from m1_f0 f left join m1_d1 a on f.d1_id = a.id join m1_f2 g on g.d1_id = a.id
join m1_d7 b on g.d7_id = b.id where a.bi2 > 5 and b.st0 = 'a' group by g.st0;

-- case: null_average
select f.st0, avg(f.in1) from m0_f0 f group by f.st0 having avg(f.in1) is null distribute by st0;

-- case: grouping_by_an_expression_after_a_join
set hive.stats.fetch.column.stats=true;
select b.id, b.d0_id, stddev(a.in1) from m0_f1 g join m0_d4 a on g.d4_id = a.id join m0_f0 f on f.ticket = g.ticket
join m0_d1 b on g.d1_id = b.id group by b.id, b.d0_id;

-- case: table_joined_to_itself_on_its_key
set hive.stats.fetch.column.stats=true;
select a.st0, b.bi1, count(*) from m1_f0 f join m1_d4 a on f.d4_id = a.id join m1_d3 c on a.d3_id = c.id
join m1_d4 b on b.id = a.id join m1_f2 g on g.d4_id = b.id where c.in1 > 20 group by a.st0, b.bi1;

-- case: lookup_moved_past_a_filter
set hive.stats.fetch.column.stats=false;
select g.st0, count(*) from m1_f0 f left join m1_d4 a on f.d4_id = a.id left join m1_d6 b on f.d6_id = b.id
left join m1_f2 g on f.ticket = g.ticket where b.in1 % 2 = 0 group by g.st0, a.st0;

-- case: grouping_by_a_key_that_was_padded
set hive.stats.fetch.column.stats=true;
select a.id, f.ticket, sum(f.d4_id) from m1_f0 f left join m1_d1 a on f.d7_id = a.id where a.bi2 > 30
group by a.id, f.ticket;

-- case: descending_top_of_groups
set hive.stats.fetch.column.stats=true;
select f.st0, count(distinct f.d4_id), count(distinct f.d5_id) from m0_f0 f group by f.st0 order by f.st0 desc limit 100;

-- case: join_on_an_inequality_too
set hive.stats.fetch.column.stats=true;
select f.st0, count(*) from m0_f0 f join m0_f1 g on f.ticket = g.ticket and f.d4_id <> g.d4_id group by f.st0;

-- case: false_filter_before_a_left_join
select f.st0, count(*) from m0_f0 f left join m0_f1 g on f.ticket = g.ticket where f.in1 = 3 and f.in1 = 4
group by f.st0;

-- case: value_outside_a_list
select f.st0, count(*) from m0_f0 f join m0_d4 a on f.d4_id = a.id where a.in1 = 73 and a.in1 in (6, 61, 64, 87)
and a.st0 > 'a' group by f.st0;

-- case: key_outside_a_range
set hive.stats.fetch.column.stats=true;
select a.st0, count(*) from m0_f0 f join m0_d4 a on f.d4_id = a.id where not (a.id between 2726837 and 10697762)
group by a.st0;

-- case: partitions_outside_a_list
set hive.stats.fetch.column.stats=true;
select f.st0, count(*) from m1_f0 f where f.d0_id not in (2, 3, 5, 6) group by f.st0;

-- case: negated_test_for_true
set hive.stats.fetch.column.stats=true;
select f.d4_id, count(*) from m5_f0 f where not (f.bo3 = true) group by f.d4_id;

-- case: boolean_beside_its_null_test
set hive.stats.fetch.column.stats=true;
select f.d4_id, count(*) from m5_f0 f where f.bo3 = true and (f.bo3 is not null or f.st0 like '%x%') group by f.d4_id;

-- case: having_a_distinct_count
set hive.stats.fetch.column.stats=true;
select f.ticket, sum(f.bi2), count(distinct f.d1_id) as n from m0_f0 f group by f.ticket
having count(distinct f.d1_id) between 1000 and 20000000 distribute by n;

-- case: null_test_of_a_nullable_padded_column
select f.st0, count(*) from m0_f0 f left join m0_f1 g on f.ticket = g.ticket where g.st2 is null group by f.st0;

-- case: rollup_after_a_shuffle_join
set hive.stats.fetch.column.stats=true;
select f.ticket, f.d4_id, g.d6_id, count(*) from m5_f0 f join m5_f1 g on f.ticket = g.ticket
where f.d7_id > g.d2_id group by f.ticket, f.d4_id, g.d6_id with rollup;

-- case: transactional_table_listed_in_two_ways
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set hive.stats.fetch.column.stats=true;
select count(f.ticket), max(g.st0) from m2_f0 f join m2_d0 a on f.d0_id = a.id join m2_d5 b on f.d5_id = b.id
join m2_f0 g on g.d5_id = b.id where b.va1 >= 'a' and b.in2 = 3;

-- case: year_on_a_padded_side
select f.st0, count(*) from m0_f0 f left join m0_d8 a on f.d8_id = a.id where year(a.da1) = 2021 group by f.st0;

-- case: distinct_partition_key_after_a_join
set hive.stats.fetch.column.stats=true;
select a.st0, count(distinct f.d0_id) from m0_d1 a join m1_f0 f on f.d1_id = a.id group by a.st0;

-- case: terms_of_on_and_of_where
set hive.stats.fetch.column.stats=true;
select f.st0, count(*) from m0_f0 f join m0_d4 a on f.d4_id = a.id and a.st0 is null where a.in1 < 40 group by f.st0;

-- case: left_joins_on_keys_of_two_tables
select f.st0, count(*) from m0_f0 f left join m0_d4 a on f.d4_id = a.id
left join m0_f1 g on g.ticket = f.ticket and g.d4_id = a.id
left join m0_f2 h on h.ticket = f.ticket and h.d2_id = a.id group by f.st0;

-- case: years_from_one_on
set hive.stats.fetch.column.stats=true;
select a.id, count(*) from m0_d3 a where year(a.ti2) > 2021 group by a.id;

-- case: years_between_two
set hive.stats.fetch.column.stats=true;
select a.id, count(*) from m0_d8 a where year(a.da1) >= 2021 and year(a.da1) <= 2022 group by a.id;

-- case: year_of_a_string
set hive.stats.fetch.column.stats=true;
select a.id, count(*) from m0_d8 a where year(a.st0) = 2021 group by a.id;

-- case: month_of_a_year
set hive.stats.fetch.column.stats=true;
select a.id, count(*) from m0_d8 a where year(a.da1) = 2021 and month(a.da1) = 3 group by a.id;

-- case: year_and_month_of_two_columns
set hive.stats.fetch.column.stats=true;
select f.st0, count(*) from m1_f0 f join m1_d2 a on f.d2_id = a.id where year(a.ti2) = 2021 and month(a.da1) = 3
group by f.st0;
