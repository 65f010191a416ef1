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
