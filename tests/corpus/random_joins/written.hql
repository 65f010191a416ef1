-- Each shows one behaviour of Hive on the random tables.

-- case: null_test_of_a_join_key
select a.st0, count(*) from t1 a join t5 b on a.id = b.id join t7 c on b.in1 = c.id where a.id is null group by a.st0;

-- case: partitions_joined_without_calcite
set hive.cbo.enable=false;
set hive.stats.fetch.column.stats=true;
select a.in1, f.dt from t1 a left join t0 f on f.dt = a.st0 distribute by a.in1;
