-- From `lab/record random`, with seed 4100.

-- case: r1
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=12288;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x1.bi3 as b0, x1.dt as b1, x1.do7 as b2 from t7 x0 left join t0 x1 on x0.id = x1.bi5 left join t3 x2 on x1.bi1 = x2.id and x1.bi8 = x2.id left join t10 x3 on x0.id = x3.bi5;

-- case: r2
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.tez.container.size=12288;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.bi5 as b0, size(x1.ar4) as b1, x0.st0 as b2, avg(x2.in1) as b3, count(x1.st2) as b4, count(distinct x2.st0) as b5 from t3 x0 join t10 x1 on x0.id = x1.bi5 left join t5 x2 on x0.id = x2.id group by x1.bi5, size(x1.ar4), x0.st0;

-- case: r3
set hive.exec.reducers.max=4999;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a3 as b0, x1.a1 as b1, x0.st0 as b2, cast(x0.fl2 as string) as b3, x0.id as b4, x1.a0 as b5 from t7 x0 join (select va1 as a0, count(*) as a1, sum(id) as a2, count(distinct va1) as a3 from t7 where length(va1) > 3 group by va1) x1 on x0.id = x1.a1 and x0.id = x1.a3 distribute by b0;

-- case: r4
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.label as b0, count(u.label) as b1 from (select x0.id as id, max(x0.st0) as label from t1 x0 group by x0.id union select x0.bi7 as id, x0.st5 as label from t4 x0) u where (u.id < 893 or u.label is not null) group by u.label;

-- case: r5
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=false;
set hive.groupby.skewindata=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, u.label as b1, rank() over (partition by u.id order by u.id) as b2, row_number() over (partition by u.id order by u.id) as b3 from (select x0.bi1 as id, x0.st7 as label from t6 x0 where x0.st0 not in ('paid', 'north', 'checkout') and x0.ti5 < 56 union select x0.bi5 as id, x0.st3 as label from t10 x0 where (x0.bo1 = true or x0.st3 = 'a') union select count(*) as id, x0.st0 as label from t3 x0 group by x0.st0) u where u.id >= 124 and u.id < 238;

-- case: r6
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.fl2 as b0, x0.bi1 as b1, count(distinct x0.bi5) as b2, count(distinct x0.st0) as b3, count(distinct x1.va1) as b4 from t0 x0 join t7 x1 on x0.bi8 = x1.id and lower(x1.va1) = 'a' group by x1.fl2, x0.bi1 having count(distinct x0.st0) = 172;

-- case: r7
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into by_label partition (label) select count(*) as id, x0.dt as label from t0 x0 left join t7 x1 on x0.bi3 = x1.id where x0.dt > '2024-03-06' and x1.fl2 >= 56 group by x0.dt;

-- case: r8
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.id as b0, x0.st0 as b1, case when x0.in1 > 10 then 'high' else 'low' end as b2 from t5 x0 where x0.in1 is not null and x0.id in (select y.bi2 from t6 y where lower(y.st6) = 'a') distribute by b1;

-- case: r9
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select x0.id as id, max(x0.st0) as label from t3 x0 where x0.id % 2 = 0 group by x0.id) select p.label as b0, avg(p.id) as b1, stddev(p.id) as b2, count(*) as b3 from c p join c q on p.label = q.label group by p.label;

-- case: r10
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select count(*) as id, x0.st2 as label from t10 x0 where (x0.in0 < 69228 or x0.bo1 is not null) group by x0.st2) select p.label as b0, q.id as b1, p.id as b2, max(q.id) as b3, count(q.label) as b4 from c p join c q on p.label = q.label group by p.label, q.id, p.id;

-- case: r11
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(*) as id, x0.st0 as label from t1 x0 where (x0.id > 48589503 or x0.st0 < 'x1') group by x0.st0 union all select x0.id as id, x0.st0 as label from t7 x0 where length(x0.st0) > 3;

-- case: r12
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.min.partition.factor=0.01;
set hive.stats.deserialization.factor=1.0;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct u.id as b0, u.label as b1 from (select x0.bi5 as id, x0.st3 as label from t10 x0 where x0.bi5 % 2 = 0 except select x0.id as id, x0.st0 as label from t3 x0 where x0.da1 = '2023-01-16' and x0.id >= 49239 and x0.id < 897251) u where u.id is not null and u.label < 'x1';

-- case: r13
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.bi7 as id, max(x0.st0) as label from t4 x0 group by x0.bi7;

-- case: r14
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
from t6 x0 right join t1 x1 on x0.bi1 = x1.id and x0.bi2 = x1.id insert overwrite table bucketed select x1.id as id, x0.st7 as label  insert overwrite table by_day partition (dt = '2024-03-01') select x0.bi1 as id, x0.st6 as label  where x1.in1 = 58 and x1.st0 like '%x%';

-- case: r15
set hive.tez.min.partition.factor=0.01;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select cast(u.id as string) as b0, trim(u.label) as b1 from (select x0.bi4 as id, x0.st5 as label from t8 x0 where x0.st5 in ('a', 'x1', 'paid', 'north') and x0.do0 is null union all select x0.bi4 as id, x0.st5 as label from t8 x0 where not (x0.in1 = 202755)) u where u.id is not null and u.label >= 'paid' distribute by b1;

-- case: r16
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into by_label partition (label) select count(*) as id, x0.st0 as label from t3 x0 group by x0.st0;

-- case: r17
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st2 as b0, x0.bi5 as b1, x0.ar4[0] as b2, x0.bo1 as b3 from t10 x0 left semi join (select da1 as a0, count(distinct st0) as a1, min(da1) as a2 from t3 where id is null group by da1) x1 on x0.bi5 = x1.a1 join t3 x2 on x0.st2 = x2.st0 cluster by b3;

-- case: r18
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.st1 as b0, count(*) as b1 from t4 x0 join t0 x1 on x0.bi7 = x1.bi1 join t9 x2 on x0.bi7 = x2.id join t8 x3 on x1.bi3 = x3.bi4 where length(x3.st5) > 3 and x1.bi8 = 2889844 and x0.do6 is null group by x2.st1;

-- case: r19
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.container.size=4096;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in1 as b0, lag(x0.in1) over (partition by x0.st0 order by x0.in1) as b1 from t1 x0 where x0.id in (select y.id from t5 y) order by b1 desc limit 100;

-- case: r20
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x3.in0 as b0, upper(x0.st1) as b1, x3.bi5 + 1 as b2, x1.st0 as b3, x3.st3 as b4 from t9 x0 full outer join t5 x1 on x0.id = x1.id left join (select bi5 as a0, count(in0) as a1, max(in0) as a2, count(*) as a3 from t10 where (in0 >= 923040 or st3 < 'x1') group by bi5) x2 on x1.id = x2.a1 join t10 x3 on x1.id = x3.bi5 distribute by b0;

-- case: r21
set hive.exec.reducers.max=99;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st1 as b0, x0.st0 as b1, count(*) as b2, count(distinct x0.id) as b3 from t9 x0 where not (x0.id <> 40) and x0.id > (select avg(y.id) from t3 y) group by x0.st1, x0.st0;

-- case: r22
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select trim(u.label) as b0, sum(u.id) as b1, count(distinct u.label) as b2 from (select x0.id as id, x0.st0 as label from t7 x0 union all select count(*) as id, x0.st5 as label from t8 x0 where x0.in1 is not null and x0.bi4 >= 42158 and x0.ti2 in ('2020-06-14 12:00:00', '2020-07-15 12:00:00', '2020-09-05 12:00:00', '2023-05-26 12:00:00') group by x0.st5) u group by trim(u.label);

-- case: r23
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st3 as b0, x1.in0 as b1, x0.id + 1 as b2 from t3 x0 join t10 x1 on x0.id = x1.bi5 join t7 x2 on x1.bi5 = x2.id left join t3 x3 on x1.bi5 = x3.id distribute by b1;

-- case: r24
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st0 as b0, x0.id as b1, coalesce(x0.st0, 'none') as b2, lag(x1.bi5) over (order by x0.st0) as b3, max(x2.a2) over (partition by x1.do7 order by x1.sm4) as b4 from t7 x0 join t0 x1 on x0.id = x1.bi5 join (select id as a0, st0 as a1, count(*) over (partition by da1 order by id) as a2 from t3) x2 on x0.id = x2.a0;

-- case: r25
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(*) as id, x0.st0 as label from t4 x0 group by x0.st0 union all select count(*) as id, x0.st0 as label from t3 x0 group by x0.st0;

-- case: r26
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table by_day partition (dt = '2024-03-01') select x0.id as id, x0.st0 as label from t7 x0;

-- case: r27
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into bucketed select count(*) as id, x0.st7 as label from t6 x0 group by x0.st7;

-- case: r28
set hive.exec.reducers.max=20000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select concat(x1.a1, '-') as b0, x1.a0 as b1, x1.a2 as b2, x0.do3 as b3, x0.ti2 as b4, x0.st5 as b5 from t8 x0 left join (select id as a0, st0 as a1, da1 as a2, min(st0) as a3, count(*) as a4 from t3 where id is not null and da1 = '2020-05-13' group by id, st0, da1 having count(*) between 45 and 55) x1 on x0.bi4 = x1.a4 order by b4;

-- case: r29
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=4999;
set hive.map.aggr=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.label as b0, u.id as b1, count(*) as b2, avg(u.id) as b3 from (select count(*) as id, x0.st0 as label from t6 x0 group by x0.st0 union select x0.id as id, max(x0.st1) as label from t9 x0 group by x0.id) u where u.id is not null group by u.label, u.id distribute by b1 sort by b2;

-- case: r30
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select stddev(x1.id) as b0, count(distinct x1.in1) as b1, min(x0.da1) as b2 from t3 x0 join t1 x1 on x0.id = x1.id left semi join (select st4 as a0, bi2 as a1, st7 as a2, case when bi1 > 10 then 'high' else 'low' end as a3, st0 as a4, st6 as a5 from t6 where st6 < 'paid') x2 on x0.id = x2.a1 and x1.id = x2.a1;

-- case: r31
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a2 as b0, x0.bi5 as b1, count(*) as b2 from t0 x0 join (select distinct bi6 as a0, if(bo2, 'y', 'n') as a1, region as a2 from t2 distribute by a1) x1 on x0.bi1 = x1.a0 where (x0.bi8 >= 439990 and x0.bi8 < 6643107 or x0.do7 < 4098) group by x1.a2, x0.bi5;

-- case: r32
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=99;
set hive.map.aggr=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.yr as b0, x0.st7 as b1, x0.bi4 as b2 from t2 x0 where x0.in5 < (select max(y.ti5) from t6 y where y.bi2 = x0.bi6 and y.ti5 >= 90 and y.st4 in ('x1', 'paid', 'north')) distribute by b2;

-- case: r33
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table flat select x0.bi7 as id, x0.st0 as label from t4 x0;

-- case: r34
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, u.label as b1, count(u.label) as b2, sum(u.id) as b3 from (select x0.bi4 as id, max(x0.st3) as label from t2 x0 where x0.st7 = 'x1' and x0.region = 'east' group by x0.bi4 except select x0.id as id, max(x0.st0) as label from t5 x0 where x0.st0 = 'checkout' group by x0.id) u group by u.id, u.label distribute by b1;

-- case: r35
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=12288;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.id as b0, x1.in1 as b1, x0.st0 as b2, rank() over (partition by x0.st1 order by x0.st1) as b3, count(*) over (partition by x2.id order by x1.st0) as b4 from t9 x0 join t5 x1 on x0.id = x1.id join t9 x2 on x0.id = x2.id sort by b4;

-- case: r36
set hive.tez.max.partition.factor=1.0;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table by_day partition (dt = '2024-03-01') select x0.bi6 as id, max(x0.st0) as label from t2 x0 where x0.region = 'west' and x0.bi6 >= 1484 group by x0.bi6;

-- case: r37
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st5 as b0, x1.bi4 as b1, x0.sm4 as b2, lag(x1.ti2) over (partition by x1.ti2 order by x1.bi4) as b3 from t0 x0 join t8 x1 on x0.bi5 = x1.bi4 cluster by b2;

-- case: r38
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.fl2 as b0, x0.st0 as b1, x0.id as b2, trim(x0.va1) as b3 from t7 x0 where x0.fl2 < (select max(y.in1) from t5 y where y.id = x0.id) distribute by b0;

-- case: r39
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
set hive.stats.deserialization.factor=1.0;
set hive.cbo.enable=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.bi5 as id, x0.st3 as label from t10 x0;

-- case: r40
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into by_day partition (dt = '2024-03-01') select x1.id as id, max(x0.st0) as label from t9 x0 left join t7 x1 on x0.id = x1.id group by x1.id;

-- case: r41
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.id as b1, row_number() over (partition by x0.va1 order by x0.va1) as b2, row_number() over (partition by x0.va1 order by x0.id) as b3 from t7 x0 where x0.fl2 not in (68, 88, 95, 10.5) and x0.id in (select y.bi2 from t6 y where y.st4 = 'a');

-- case: r42
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi4 as b0, x2.va2 as b1, count(*) as b2, sum(x0.in5) as b3 from t2 x0 join t9 x1 on x0.bi6 = x1.id join t0 x2 on x1.id = x2.bi1 where length(x0.st3) > 3 and x2.st0 < 'checkout' group by x0.bi4, x2.va2 distribute by b2 sort by b3;

-- case: r43
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.deserialization.factor=3.5;
set hive.tez.container.size=4096;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st0 as b0, x0.bi4 as b1, date_add(x1.da1, 1) as b2, x1.id as b3, x0.do0 as b4, x0.st5 as b5 from t8 x0 left join t3 x1 on x0.bi4 = x1.id distribute by b4;

-- case: r44
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x0.do0 as b0 from t8 x0 left join t2 x1 on x0.in1 = x1.yr and x1.st0 = 'north' join t4 x2 on x1.st3 = x2.st5;

-- case: r45
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select trim(x0.st0) as b0, min(x0.id) as b1, count(*) as b2 from t9 x0 where (x0.st1 = 'north' or x0.id < 43) and x0.id in (select y.bi6 from t2 y where y.yr in (2022, 2023, 2024)) group by trim(x0.st0);

-- case: r46
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.id as b1, x1.do6 as b2 from t9 x0 join t4 x1 on x0.id = x1.bi7 sort by b1;

-- case: r47
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x3.id as b0, x0.st0 as b1, sum(x3.id) as b2, avg(x2.in1) as b3, count(distinct x1.st6) as b4 from t9 x0 left join t6 x1 on x0.id = x1.bi2 and x1.st6 = 'x1' full outer join t5 x2 on x1.bi1 = x2.id join t7 x3 on x1.bi1 = x3.id where (x3.st0 > 'north' or x1.ti5 between 70 and 93) group by x3.id, x0.st0;

-- case: r48
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in1 as b0, x3.st3 as b1, x1.da1 as b2, count(distinct x3.st3) as b3, count(distinct x1.st0) as b4 from t1 x0 left join t3 x1 on x0.id = x1.id left join t5 x2 on x1.id = x2.id join t10 x3 on x0.id = x3.bi5 where x2.id % 2 = 0 and x1.id is not null and x1.st0 > 'paid' group by x0.in1, x3.st3, x1.da1;

-- case: r49
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select x0.bi7 as id, x0.st5 as label from t4 x0 where (x0.st4 <> 'checkout' or x0.do6 = 16081.5) and x0.st5 = 'a') select q.label as b0, count(*) as b1, min(q.label) as b2, avg(p.id) as b3 from c p join c q on p.label = q.label where p.id not in (146, 174, 357, 978) and p.label is not null group by q.label;

-- case: r50
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st2 as b0, size(x1.ar4) as b1 from t1 x0 join (select * from t10 where bi5 >= 15 and bi5 < 345 and st2 < 'north') x1 on x0.id = x1.bi5 cluster by b0;

-- case: r51
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.id as id, x0.st0 as label from t7 x0;

-- case: r52
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.bi3 as b0, x1.bi1 as b1, min(x0.da1) as b2, min(x1.da6) as b3, stddev(x1.bi3) as b4 from t3 x0 left join t0 x1 on x0.id = x1.bi8 group by x1.bi3, x1.bi1 with cube;

-- case: r53
set hive.tez.auto.reducer.parallelism=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.yr as b0, min(x1.in5) as b1, count(*) as b2 from t10 x0 full outer join t2 x1 on x0.bi5 = x1.bi6 where x1.bi6 >= 61 and x1.bi6 < 1874 and x0.in0 <= 1352478 group by x1.yr;

-- case: r54
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table flat select x0.bi6 as id, max(x0.st0) as label from t2 x0 group by x0.bi6;

-- case: r55
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x1.ti3 as b0 from t10 x0 left join t4 x1 on x0.bi5 = x1.bi7 join (select bi5 as a0, in0 as a1, st2 as a2, st3 as a3, rank() over (partition by bo1 order by in0) as a4 from t10 where in0 is not null) x2 on x0.bi5 = x2.a0 and x0.in0 = x2.a4 left semi join t5 x3 on x0.bi5 = x3.id;

-- case: r56
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a4 as b0, x0.fl2 as b1, x2.a0 as b2, x2.a2 as b3, upper(x1.a0) as b4, x1.a1 as b5 from t7 x0 join (select st7 as a0, ti1 as a1, in5 as a2, lag(in5) over (partition by bo2 order by ti1) as a3, max(ti1) over (partition by bi6 order by bi6) as a4 from t2) x1 on x0.st0 = x1.a0 left join (select st5 as a0, hour(ti2) as a1, count(*) as a2, stddev(do3) as a3, sum(in1) as a4 from t8 group by st5, hour(ti2)) x2 on x0.id = x2.a4 order by b1;

-- case: r57
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a0 as b0, concat(x2.a3, '-') as b1, row_number() over (partition by x1.a4 order by x1.a2) as b2 from t3 x0 join (select st0 as a0, region as a1, bi4 as a2, st7 as a3, count(*) over (partition by st7 order by in5) as a4 from t2) x1 on x0.id = x1.a4 join (select st0 as a0, bi4 + 1 as a1, ti1 as a2, st3 as a3, st7 as a4, bi6 * 2 as a5 from t2 where not (bi6 >= 1150)) x2 on x0.id = x2.a1 where x1.a3 is not null;

-- case: r58
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a1 as b0, count(x1.a3) as b1 from t1 x0 join (select st0 as a0, va1 as a1, max(st0) over (partition by va1 order by id) as a2, lag(fl2) over (partition by id order by va1) as a3 from t7) x1 on x0.st0 = x1.a0 group by x1.a1;

-- case: r59
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.id as id, x0.st0 as label from t3 x0;

-- case: r60
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table by_label partition (label) select count(*) as id, x0.st3 as label from t10 x0 group by x0.st3;

-- case: r61
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, u.label as b1, count(distinct u.label) as b2, min(u.label) as b3 from (select count(*) as id, x0.dt as label from t0 x0 where x0.dt >= '2024-03-01' and x0.dt < '2024-03-06' and x0.bi8 is null group by x0.dt union all select x0.bi5 as id, x0.st2 as label from t10 x0) u where u.label in ('a', 'x1') group by u.id, u.label;

-- case: r62
set hive.exec.reducers.max=4999;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.id as id, x0.st0 as label from t3 x0 where x0.id % 2 = 0 and x0.da1 is null;

-- case: r63
set hive.map.aggr=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.do6 / 3 as b0 from t4 x0 where x0.ti2 > '2021-12-20 12:00:00' and x0.bi7 < (select max(y.in1) from t5 y where y.id = x0.bi7 and y.in1 is not null);

-- case: r64
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.da1 as b0, x0.id / 3 as b1, x0.st0 as b2 from t3 x0 where x0.da1 >= '2022-03-14' and x0.st0 > 'north' and exists (select 1 from t10 y where y.bi5 = x0.id and y.st3 <> 'checkout' and y.in0 >= 1763523) order by b1 desc limit 100;

-- case: r65
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi7 as id, max(x0.st4) as label from t4 x0 where (x0.do6 between 9936 and 15513 or lower(x0.st5) = 'a') group by x0.bi7 union all select count(*) as id, x0.st5 as label from t4 x0 group by x0.st5;

-- case: r66
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.cbo.enable=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.fl2 as b0 from t7 x0 where x0.st0 = 'a' and x0.fl2 not in (50, 92, 31.5, 59.5) and exists (select 1 from t0 y where y.bi5 = x0.id and y.bi1 is null) distribute by b0;

-- case: r67
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi4 as b0, max(x0.bi6) over (partition by x0.bi4 order by x0.bi6) as b1 from t2 x0 where x0.bi6 not in (select y.bi4 from t8 y);

-- case: r68
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x1.in1 as b0 from t2 x0 left join (select * from t8 where ti2 is null) x1 on x0.bi6 = x1.bi4 and x0.yr = x1.in1 join t9 x2 on x0.bi6 = x2.id where x2.st1 = 'checkout';

-- case: r69
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.da1 as b0, x0.fl2 as b1, x1.id as b2, x0.st0 as b3, x2.id + 1 as b4, x0.id as b5 from t7 x0 join t3 x1 on x0.id = x1.id right join t9 x2 on x1.id = x2.id full outer join t3 x3 on x1.id = x3.id where length(x0.va1) > 3 and x1.st0 is null distribute by b1;

-- case: r70
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x2.a0 as b0, x3.do0 as b1, x1.da6 as b2 from t9 x0 left join t0 x1 on x0.id = x1.bi8 join (select ti1 as a0, st3 as a1, max(region) as a2, count(yr) as a3 from t2 where bo2 group by ti1, st3 with rollup) x2 on x0.st1 = x2.a1 join t8 x3 on x0.id = x3.bi4 where length(x3.st5) > 3;

-- case: r71
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x1.id as b0, size(x0.ar4) as b1 from t10 x0 left join t7 x1 on x0.bi5 = x1.id right join (select * from t3) x2 on x1.id = x2.id where x0.bo1 is not null and x0.in0 = 408366;

-- case: r72
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.va1 as b0, length(x0.st1) as b1, count(distinct x2.st0) as b2, min(x1.a2) as b3, count(distinct x1.a4) as b4 from t9 x0 left join (select st0 as a0, st1 as a1, id as a2, rank() over (partition by id order by id) as a3, count(*) over (partition by st0 order by id) as a4 from t9 where st1 >= 'x1') x1 on x0.id = x1.a2 and x1.a4 > 9 join t7 x2 on x0.id = x2.id where (x0.st1 < 'a' or x1.a0 <> 'north') and x1.a4 = 6 group by x2.va1, length(x0.st1) with cube;

-- case: r73
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.label as b0, u.id as b1, sum(u.id) as b2 from (select x0.bi4 as id, x0.region as label from t2 x0 where x0.region <> 'west' union all select x0.bi5 as id, x0.st3 as label from t10 x0 where x0.bo1) u group by u.label, u.id grouping sets ((u.label), (u.label, u.id), ()) order by b0;

-- case: r74
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select coalesce(x0.st0, 'none') as b0, x0.id as b1 from t3 x0 where x0.da1 in ('2020-01-14', '2020-11-28', '2023-12-14', '2023-12-21') and exists (select 1 from t3 y where y.id = x0.id and (y.id = 636834 or y.st0 = 'checkout') and y.da1 between '2020-11-19' and '2024-02-24') order by b0 desc limit 100;

-- case: r75
set hive.exec.reducers.max=4999;
set hive.tez.max.partition.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, concat(u.label, '-') as b1 from (select x0.id as id, max(x0.st0) as label from t3 x0 group by x0.id union select x0.bi7 as id, x0.st5 as label from t4 x0 union select x0.id as id, max(x0.st1) as label from t9 x0 group by x0.id) u where (u.label is not null or u.id % 2 = 0) sort by b1 limit 10;

-- case: r76
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.id as b1, x0.da1 as b2, max(x0.id) over (partition by x0.id order by x0.st0) as b3 from t3 x0 where x0.id > 593982 and x0.id in (select y.id from t3 y);

-- case: r77
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.in1 as b1 from t1 x0 where x0.st0 in (select y.st7 from t2 y where y.ti1 >= '2022-01-27 12:00:00' and y.ti1 < '2024-12-25 12:00:00' and y.yr <> 2024) order by b1;

-- case: r78
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select upper(x1.st6) as b0, count(*) as b1 from t1 x0 join t6 x1 on x0.id = x1.bi2 group by upper(x1.st6);

-- case: r79
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.deserialization.factor=3.5;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into bucketed select x1.bi8 as id, x1.dt as label from t4 x0 join t0 x1 on x0.bi7 = x1.bi3;

-- case: r80
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.bo1 as b0, x0.bi3 as b1, size(x1.ar4) as b2, x0.va2 as b3, lag(x0.va2) over (partition by x1.in0 order by x0.do7) as b4 from t0 x0 join t10 x1 on x0.bi8 = x1.bi5 join t9 x2 on x0.bi8 = x2.id;

-- case: r81
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.a1 / 3 as b0, concat(x0.st0, '-') as b1, count(*) as b2, sum(x1.a3) as b3 from t5 x0 right join (select va1 as a0, ti3 as a1, st4 as a2, count(distinct st4) as a3, min(st5) as a4, count(*) as a5 from t4 group by va1, ti3, st4) x1 on x0.id = x1.a5 group by x1.a1 / 3, concat(x0.st0, '-') having count(*) not in (10, 38, 48, 91);

-- case: r82
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi4 as id, x0.st5 as label from t8 x0 union select x0.bi8 as id, x0.dt as label from t0 x0 where x0.do7 <> 2154.5 and x0.sm4 is null;

-- case: r83
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, u.label as b1, min(u.label) as b2, sum(u.id) as b3 from (select x0.id as id, max(x0.st0) as label from t5 x0 where x0.in1 not in (7, 17, 24, 53) group by x0.id union all select x0.id as id, max(x0.st0) as label from t1 x0 where not ((x0.st0 is null or x0.id % 2 = 0)) and x0.in1 is not null group by x0.id union all select x0.bi4 as id, x0.st5 as label from t8 x0) u where u.id is null group by u.id, u.label having sum(u.id) >= 33 and sum(u.id) < 879;

-- case: r84
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in1 as b0 from t1 x0 where x0.in1 > (select avg(y.do6) from t4 y) order by b0 desc limit 100;

-- case: r85
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x0.st0 as b0 from t6 x0 join (select st0 as a0, id + 1 as a1 from t9) x1 on x0.st4 = x1.a0 join t9 x2 on x0.bi2 = x2.id and x2.st0 = 'a' left join t3 x3 on x2.id = x3.id;

-- case: r86
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.cbo.enable=false;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select upper(x0.st0) as b0, x1.ar4[0] as b1, x1.st2 as b2, concat(x1.st3, '-') as b3, x0.do7 as b4, x1.bo1 as b5 from t0 x0 join t10 x1 on x0.bi3 = x1.bi5 and x0.dt = x1.st2 and x1.in0 >= 822844 join (select da1 as a0, st0 as a1, max(st0) as a2 from t3 where da1 not in ('2021-04-18', '2021-10-03', '2022-12-07', '2024-12-16') and id between 42835 and 552185 group by da1, st0) x2 on x0.dt = x2.a1 distribute by b5;

-- case: r87
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct u.label as b0, u.id as b1 from (select x0.bi6 as id, x0.st3 as label from t2 x0 where not ((x0.st3 = 'checkout' or not x0.bo2)) and x0.ti1 not in ('2021-03-18 12:00:00', '2022-03-10 12:00:00', '2024-09-24 12:00:00', '2024-12-25 12:00:00') except select count(*) as id, x0.dt as label from t0 x0 group by x0.dt) u;

-- case: r88
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select trim(u.label) as b0, u.id as b1, sum(u.id) as b2 from (select x0.bi7 as id, x0.st4 as label from t4 x0 where not (x0.ti2 in ('2020-04-16 12:00:00', '2020-06-17 12:00:00', '2022-02-09 12:00:00', '2024-04-15 12:00:00')) union select count(*) as id, x0.st0 as label from t1 x0 group by x0.st0 union select x0.bi1 as id, max(x0.st0) as label from t0 x0 where x0.st0 <= 'paid' and x0.bi3 <> 59 group by x0.bi1) u where u.id = 407 group by trim(u.label), u.id having sum(u.id) between 79 and 728;

-- case: r89
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.bi5 as b0, x1.bi8 as b1, x1.va2 as b2, max(x1.sm4) over (order by x1.bi5) as b3 from t5 x0 join t0 x1 on x0.id = x1.bi8 where x1.st0 like '%x%';

-- case: r90
set hive.tez.max.partition.factor=1.0;
set hive.groupby.skewindata=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st7 as b0, x0.ti5 as b1, x0.st0 as b2 from t6 x0 full outer join t7 x1 on x0.bi2 = x1.id and x0.st0 = x1.st0 order by b2;

-- case: r91
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table by_label partition (label) select count(*) as id, x1.st3 as label from t9 x0 join t2 x1 on x0.id = x1.bi4 group by x1.st3;

-- case: r92
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.id as b1, lag(x0.st0) over (partition by x0.id order by x0.st1) as b2, count(*) over (partition by x0.st0 order by x0.st1) as b3 from t9 x0 where (x0.id > 92 or x0.st0 < 'north') and exists (select 1 from t1 y where y.id = x0.id);

-- case: r93
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.id as id, max(x0.st0) as label from t9 x0 where x0.st1 is null group by x0.id;

-- case: r94
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select count(*) as id, x0.st0 as label from t0 x0 where x0.dt >= '2024-03-03' group by x0.st0) select p.id as b0, count(*) as b1 from c p join c q on p.label = q.label group by p.id distribute by b1;

-- case: r95
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select trim(x2.va2) as b0, count(*) as b1 from t1 x0 join (select fl2 as a0, st0 as a1, max(va1) over (partition by va1 order by fl2) as a2 from t7 where va1 = 'checkout' and fl2 >= 68 and fl2 < 72.5) x1 on x0.st0 = x1.a1 and x1.a0 not in (16, 56, 63, 95) join t0 x2 on x0.id = x2.bi8 join t9 x3 on x0.id = x3.id and x3.id in (63, 132, 141, 142) where x2.dt between '2024-03-01' and '2024-03-06' and x2.bi3 <= 65 and x1.a1 = 'a' group by trim(x2.va2);

-- case: r96
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.bi4 + 1 as b0, x0.st0 as b1 from t0 x0 join (select sm4 as a0, count(*) over (partition by bi5 order by dt) as a1 from t0 where (bi1 = 4830790 or dt <= '2024-03-04') and sm4 is not null distribute by a1 sort by a0) x1 on x0.bi8 = x1.a1 join t8 x2 on x0.bi8 = x2.bi4 left join t1 x3 on x0.bi3 = x3.id distribute by b0 sort by b1;

-- case: r97
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in1 / 3 as b0, x0.id * 2 as b1, min(x0.st0) as b2, count(*) as b3 from t1 x0 where exists (select 1 from t6 y where y.bi2 = x0.id) group by x0.in1 / 3, x0.id * 2 with cube distribute by b3 sort by b1;

-- case: r98
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in3 as b0, count(*) as b1, avg(x1.do6) as b2 from t6 x0 join t4 x1 on x0.st4 = x1.st4 and x1.st0 >= 'north' left join t1 x2 on x0.bi2 = x2.id left semi join t10 x3 on x1.bi7 = x3.bi5 and x2.in1 = x3.in0 where x1.st5 > 'north' group by x0.in3;

-- case: r99
set hive.tez.auto.reducer.parallelism=true;
set hive.map.aggr=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select x0.bi5 as id, x0.st3 as label from t10 x0) select q.label as b0, q.id as b1, sum(p.id) as b2 from c p join c q on p.id = q.id group by q.label, q.id;

-- case: r100
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.da1 as b0, count(*) as b1 from t3 x0 join t7 x1 on x0.id = x1.id left semi join t6 x2 on x0.id = x2.bi2 and x2.st0 is not null where lower(x1.st0) = 'a' and x0.st0 is not null group by x0.da1;

-- case: r101
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.id as b0, x0.in1 as b1, coalesce(x0.st0, 'none') as b2 from t5 x0 where x0.id in (select y.id from t5 y) sort by b0 limit 10;

-- case: r102
set hive.exec.reducers.max=20000;
set hive.tez.max.partition.factor=1.0;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, x0.sm4 as b1, x0.bi1 as b2 from t0 x0 left join t8 x1 on x0.bi3 = x1.bi4 distribute by b2;

-- case: r103
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(*) as b0 from t3 x0 join t3 x1 on x0.id = x1.id join t3 x2 on x0.id = x2.id right join (select region as a0, in5 as a1, bi4 as a2, bo2 as a3, yr as a4, st0 as a5 from t2) x3 on x1.id = x3.a2 and x3.a1 in (19055, 28801, 43456, 53180) where x3.a2 not in (3479, 5287, 6169, 14263) sort by b0;

-- case: r104
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(distinct x0.in1) as b0 from t5 x0 where x0.id in (select y.bi5 from t10 y);

-- case: r105
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table flat select x1.id as id, max(x0.st5) as label from t4 x0 full outer join t9 x1 on x0.bi7 = x1.id group by x1.id;

-- case: r106
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.ti2 as b0, x0.id as b1, x2.bi4 as b2, count(x2.in1) as b3 from t1 x0 left semi join t5 x1 on x0.id = x1.id join t8 x2 on x0.id = x2.bi4 and x2.in1 not in (88545, 119697, 335635, 636412) group by x2.ti2, x0.id, x2.bi4;

-- case: r107
set hive.exec.reducers.max=20000;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.fl2 as b0, x1.st0 as b1, x1.id as b2 from t3 x0 join t7 x1 on x0.id = x1.id cluster by b0;

-- case: r108
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.id as b0, x0.in1 as b1 from t1 x0 where x0.st0 < 'checkout' and exists (select 1 from t3 y where y.id = x0.id and y.da1 = '2021-09-27') sort by b1;

-- case: r109
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into by_label partition (label) select count(*) as id, x0.st0 as label from t7 x0 where length(x0.va1) > 3 and x0.id is not null group by x0.st0;

-- case: r110
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
from t9 x0 insert into by_day partition (dt = '2024-03-01') select x0.id as id, max(x0.st0) as label  where not ((x0.id = 103 or x0.st1 >= 'north')) group by x0.id insert overwrite table by_label partition (label) select x0.id as id, max(x0.st0) as label  group by x0.id;

-- case: r111
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select cast(u.id as string) as b0, substr(u.label, 1, 4) as b1 from (select count(*) as id, x0.region as label from t2 x0 group by x0.region intersect select x0.bi1 as id, x0.st0 as label from t0 x0 where x0.bi8 not in (455767, 1246235, 3721809, 6276975) and x0.dt = '2024-03-06' intersect select x0.bi8 as id, x0.st0 as label from t0 x0 where x0.dt >= '2024-03-06') u sort by b1;

-- case: r112
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.in0 / 3 as b0, x0.bi5 as b1 from t10 x0 where x0.st3 = 'x1' and exists (select 1 from t10 y where y.bi5 = x0.bi5) distribute by b0;

-- case: r113
set hive.tez.min.partition.factor=0.01;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select count(*) as id, x0.st4 as label from t4 x0 group by x0.st4) select p.label as b0, p.id as b1, q.label as b2, count(*) as b3, count(distinct q.label) as b4, count(distinct p.label) as b5 from c p join c q on p.label = q.label group by p.label, p.id, q.label with cube;

-- case: r114
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
create table made stored as orc as select x0.id as id, max(x0.st0) as label from t3 x0 group by x0.id;

-- case: r115
set hive.tez.max.partition.factor=1.0;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st0 as b0, x0.st0 as b1, x0.id as b2, x2.a1 as b3, lag(x0.id) over (order by x2.a2) as b4 from t9 x0 join t5 x1 on x0.id = x1.id join (select bi1 as a0, sum(bi1) as a1, count(distinct sm4) as a2 from t0 group by bi1) x2 on x1.id = x2.a2 sort by b0;

-- case: r116
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select count(*) as id, x0.dt as label from t0 x0 group by x0.dt) select p.id as b0, q.label as b1, q.id as b2 from c p join c q on p.label = q.label where q.id >= 444 and q.id < 957 and p.label = 'a' order by b0;

-- case: r117
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into by_day partition (dt = '2024-03-01') select x0.bi1 as id, x0.st7 as label from t6 x0;

-- case: r118
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set mapred.reduce.tasks=24;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st0 as b0, min(x0.st0) as b1 from t5 x0 where x0.in1 in (37, 47, 77, 80) and not exists (select 1 from t0 y where y.bi1 = x0.id and y.sm4 < 303) group by x0.st0 limit 1000;

-- case: r119
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.st0 as b0, x2.a2 as b1, max(x2.a1) as b2 from t1 x0 join t7 x1 on x0.id = x1.id left join (select da1 as a0, st0 as a1, id as a2 from t3 where st0 <= 'paid') x2 on x0.id = x2.a2 and x2.a1 = 'checkout' left semi join t2 x3 on x1.id = x3.bi6 and x2.a1 = x3.region group by x1.st0, x2.a2 order by b1 desc limit 100;

-- case: r120
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct x0.st0 as b0, x0.in1 as b1, x0.id as b2 from t5 x0 where (length(x0.st0) > 3 or x0.in1 < 27) and x0.in1 > (select avg(y.do3) from t8 y where y.in1 not in (110320, 249346, 295569, 337006));

-- case: r121
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(x1.st0) as b0 from t8 x0 right join t3 x1 on x0.bi4 = x1.id full outer join (select bi4 as a0, ti1 as a1, bo2 as a2, yr as a3, st0 as a4 from t2) x2 on x1.id = x2.a0 left join t3 x3 on x2.a0 = x3.id and x3.da1 in ('2020-12-14', '2021-06-24', '2023-04-10', '2024-08-02') sort by b0;

-- case: r122
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select u.id as b0, u.label as b1, sum(u.id) as b2, count(*) as b3, max(u.label) as b4 from (select count(*) as id, x0.st1 as label from t9 x0 where x0.id % 2 = 0 and x0.st1 >= 'a' group by x0.st1 union all select x0.bi7 as id, x0.st0 as label from t4 x0 where x0.bi7 = 10 union all select x0.id as id, max(x0.st0) as label from t7 x0 where x0.id = 4818 and x0.va1 = 'x1' group by x0.id) u where u.id <= 704 and u.label = 'north' group by u.id, u.label distribute by b1 sort by b4;

-- case: r123
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select concat(x0.st0, '-') as b0, lag(x1.do0) over (partition by x1.do0 order by x1.do3) as b1 from t1 x0 join t8 x1 on x0.id = x1.bi4 where x1.do3 >= 152829 and x1.do3 < 184863.5 and x0.in1 < 74 and x0.id <> 13045948;

-- case: r124
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.ti5 * 2 as b0, x0.st0 as b1, upper(x0.st6) as b2 from t6 x0 join (select case when bi6 > 10 then 'high' else 'low' end as a0 from t2 where yr <> 2023) x1 on x0.st4 = x1.a0 where x0.st4 = 'checkout' and x0.in3 >= 62 and x0.in3 < 251 order by b0;

-- case: r125
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.fl2 as b0, max(x1.st0) as b1, count(x1.st0) as b2, count(distinct x0.st0) as b3 from t7 x0 right join t3 x1 on x0.id = x1.id where x0.st0 is null and x0.va1 = 'paid' and x1.st0 <> 'checkout' group by x0.fl2 distribute by b1;

-- case: r126
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
set hive.groupby.skewindata=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into bucketed select x1.bi4 as id, x1.st5 as label from t3 x0 full outer join t8 x1 on x0.id = x1.bi4;

-- case: r127
set hive.tez.max.partition.factor=1.0;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bo1 as b0, x0.bi5 as b1, count(*) as b2 from t10 x0 where exists (select 1 from t5 y where y.id = x0.bi5 and y.in1 in (17, 57, 69, 86)) group by x0.bo1, x0.bi5 cluster by b1;

-- case: r128
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select distinct u.id as b0 from (select x0.bi4 as id, x0.st5 as label from t8 x0 where (x0.ti2 between '2020-02-26 12:00:00' and '2023-05-05 12:00:00' or x0.bi4 > 1482) intersect select x0.id as id, x0.st0 as label from t9 x0 where x0.id is not null and x0.st1 is null) u;

-- case: r129
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.do7 as b0, x1.bi5 * 2 as b1, x1.va2 as b2, x0.id as b3, x1.st0 as b4, x1.sm4 / 3 as b5 from t9 x0 join t0 x1 on x0.id = x1.bi3;

-- case: r130
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.st7 as b0, x0.in5 as b1, count(*) as b2 from t2 x0 where exists (select 1 from t10 y where y.bi5 = x0.bi4 and y.in0 <> 1256423) group by x0.st7, x0.in5;

-- case: r131
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.container.size=12288;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi5 as b0, x0.do7 as b1, count(x0.bi8) as b2 from t0 x0 where x0.dt > '2024-03-05' and not exists (select 1 from t7 y where y.id = x0.bi3 and y.st0 <= 'checkout' and y.id not in (6662, 9474, 11083, 11201)) group by x0.bi5, x0.do7;

-- case: r132
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.do3 as b0 from t8 x0 join t5 x1 on x0.bi4 = x1.id order by b0 desc limit 100;

-- case: r133
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.auto.convert.join=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi8 as b0, x0.sm4 as b1, rank() over (partition by x0.bi8 order by x0.da6) as b2 from t0 x0 join (select st0 as a0, id as a1, in1 as a2 from t1) x1 on x0.bi3 = x1.a1 and x0.bi8 = x1.a1 left semi join t2 x2 on x0.dt = x2.st0 left join (select do3 as a0, bi4 as a1, in1 as a2, sum(do3) as a3, sum(bi4) as a4 from t8 group by do3, bi4, in1 having sum(bi4) < 23561 sort by a0 limit 10) x3 on x0.bi3 = x3.a1 where x1.a0 = 'checkout' order by b1 desc limit 100;

-- case: r134
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.id as b0, x0.bi5 as b1, lag(x2.id) over (partition by x0.bi5 order by x0.st3) as b2, rank() over (partition by x0.bo1 order by x1.da1) as b3 from t10 x0 full outer join t3 x1 on x0.bi5 = x1.id right join t5 x2 on x0.bi5 = x2.id where x2.st0 > 'north';

-- case: r135
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select case when x0.bi4 > 10 then 'high' else 'low' end as b0, x0.bi6 + 1 as b1, x0.bo2 as b2, x1.a0 as b3, x1.a1 as b4, x0.region as b5 from t2 x0 left join (select bi5 as a0, sum(bi8) as a1, sum(bi3) as a2 from t0 group by bi5) x1 on x0.bi4 = x1.a0 where x0.yr between 2022 and 2024 order by b0 desc limit 100;

-- case: r136
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.do7 as b0, x0.bi3 as b1, x0.bi8 as b2, count(*) over (partition by x1.bi2 order by x1.bi2) as b3 from t0 x0 join t6 x1 on x0.bi1 = x1.bi1 and x1.bi2 between 376 and 2354 where x1.st6 > 'paid' and x1.in3 > 199;

-- case: r137
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.ti1 as b0, x1.st2 as b1, count(*) as b2, count(x2.in5) as b3 from t7 x0 join t10 x1 on x0.id = x1.bi5 and x1.in0 = 270718 join t2 x2 on x0.id = x2.bi6 and x2.yr <> 2024 group by x2.ti1, x1.st2;

-- case: r138
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
with c as (select x0.id as id, max(x0.st1) as label from t9 x0 group by x0.id) select q.id as b0, p.id as b1, q.label as b2, count(distinct p.label) as b3, sum(q.id) as b4 from c p join c q on p.label = q.label group by q.id, p.id, q.label;

-- case: r139
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.va2 as b0, x0.do7 as b1, substr(x0.st0, 1, 4) as b2, case when x0.bi3 > 10 then 'high' else 'low' end as b3, x0.bi1 as b4, x0.bi5 as b5 from t0 x0 where (x0.bi8 < 6803905 or x0.do7 < 5573) and x0.sm4 < (select max(y.do3) from t8 y where y.bi4 = x0.bi3 and (y.ti2 > '2022-01-01 12:00:00' or y.do3 < 390836)) order by b5 desc limit 100;

-- case: r140
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.st0 as b0, x2.id * 2 as b1, x0.st0 as b2, sum(x2.id) as b3 from t7 x0 left semi join t8 x1 on x0.id = x1.bi4 left join t9 x2 on x0.id = x2.id and x2.st0 = 'x1' left semi join (select do3 as a0, count(*) as a1, count(ti2) as a2 from t8 group by do3 distribute by a1) x3 on x0.id = x3.a2 group by x2.st0, x2.id * 2, x0.st0 cluster by b1;

-- case: r141
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.fl2 as b0, x0.va1 as b1, count(x0.st0) as b2 from t7 x0 where x0.fl2 < (select max(y.id) from t7 y where y.id = x0.id) group by x0.fl2, x0.va1 with rollup;

-- case: r142
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x1.bi1 as b0, count(distinct x0.bi8) as b1, count(distinct x1.st7) as b2, count(distinct x1.st4) as b3 from t0 x0 left join t6 x1 on x0.bi1 = x1.bi1 where (x1.st0 <> 'x1' or x1.in3 <> 123) group by x1.bi1 distribute by b2;

-- case: r143
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert into flat select x0.id as id, x0.st0 as label from t7 x0;

-- case: r144
set hive.tez.auto.reducer.parallelism=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select count(*) as b0, count(distinct u.id) as b1 from (select x0.bi4 as id, max(x0.st5) as label from t8 x0 group by x0.bi4 union select x0.bi1 as id, x0.st0 as label from t6 x0 where x0.bi2 >= 867 and x0.bi2 < 1977) u where u.id >= 888;

-- case: r145
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.cbo.enable=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.bi2 as id, x0.st6 as label from t6 x0 union all select x0.id as id, x0.st0 as label from t7 x0 where x0.fl2 is null;

-- case: r146
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.id as id, max(x0.st0) as label from t3 x0 where x0.st0 = 'checkout' group by x0.id union all select x0.id as id, x0.st0 as label from t1 x0 where x0.st0 >= 'checkout';

-- case: r147
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
insert overwrite table bucketed select count(*) as id, x0.st0 as label from t1 x0 group by x0.st0;

-- case: r148
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x0.ti2 as b0, stddev(x1.id) as b1 from t4 x0 left join t5 x1 on x0.bi7 = x1.id and x0.st0 = x1.st0 group by x0.ti2;

-- case: r149
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
select x2.sm4 as b0, x1.ti1 as b1, x3.bi4 + 1 as b2, count(*) as b3 from t2 x0 left join t2 x1 on x0.bi4 = x1.bi4 join t0 x2 on x1.bi4 = x2.bi8 join t8 x3 on x0.bi4 = x3.bi4 group by x2.sm4, x1.ti1, x3.bi4 + 1;

-- case: r150
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=99;
set hive.tez.container.size=12288;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.strict.checks.cartesian.product=false;
from t7 x0 insert overwrite table bucketed select count(*) as id, x0.st0 as label  group by x0.st0 insert overwrite table by_day partition (dt = '2024-03-01') select x0.id as id, x0.st0 as label  where x0.id is null;
