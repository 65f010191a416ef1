-- From `lab/record random`, with seed 4100.

-- case: r1
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
select a0 as b0, count(*) as b1 from (select st2 as a0 from t7 lateral view explode(ar4) l as item where not (in0 % 2 = 0)) s group by a0 having count(*) = 14703;

-- case: r2
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
select * from t3 where bi5 >= 510 and bi5 < 1307 and bi2 is not null sort by da3;

-- case: r3
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
select bi1 as b0, bi4 as b1, bi3 as b2, st2 as b3, fl0 as b4 from t6 where dt > '2024-03-01' order by b3 desc limit 100;

-- case: r4
set hive.exec.reducers.bytes.per.reducer=1000000000;
select va5 as b0, bi8 as b1, count(*) as b2 from t10 group by va5, bi8 with cube;

-- case: r5
set hive.stats.fetch.column.stats=false;
set hive.stats.deserialization.factor=3.5;
select da6 as b0, bi7 as b1, count(*) over (partition by bo3 order by va5) as b2, lag(bi7) over (partition by da6 order by bi4) as b3 from t4;

-- case: r6
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
select distinct a2 as b0 from (select st0 as a0, in2 as a1, count(*) as a2, min(fl4) as a3, min(in2) as a4 from t1 where st0 not in ('a', 'x1', 'paid') and fl4 >= 58 and fl4 < 122.5 group by st0, in2) s;

-- case: r7
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
select bi0 as b0, bo3 as b1 from t4 distribute by b1 sort by b1;

-- case: r8
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.5;
set hive.map.aggr=false;
select st7 as b0, bi3 as b1, sum(in4) as b2 from t5 where (in4 is not null or dt = '2024-03-06') and bi3 = 26 group by st7, bi3 grouping sets ((st7), (st7, bi3), ()) having sum(in4) >= 2285 and sum(in4) < 23707;

-- case: r9
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
select bi4 as b0, do7 + 1 as b1, sum(do7) as b2, count(distinct st5) as b3 from t2 group by bi4, do7 + 1 having sum(do7) > 1359 distribute by b3 sort by b0;

-- case: r10
set hive.tez.max.partition.factor=3.5;
select * from t9 where bi4 >= 11 order by in0;

-- case: r11
set hive.map.aggr=false;
select bi5 as b0, da6 as b1, min(da6) as b2, sum(sm4) as b3 from t0 group by bi5, da6;

-- case: r12
set hive.tez.auto.reducer.parallelism=true;
select da6 as b0, bi5 as b1, count(bi8) as b2, max(va2) as b3, sum(bi5) as b4 from t0 group by da6, bi5 distribute by b3;

-- case: r13
set hive.stats.fetch.column.stats=true;
select * from t4 where bi0 <> 9972 order by bi7 desc limit 100;

-- case: r14
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
select distinct va2 as b0, length(st0) as b1, bi3 as b2 from t0;

-- case: r15
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
select in6 as b0, coalesce(st3, 'none') as b1, de1 + 1 as b2, concat(st5, '-') as b3, st2 as b4 from t2 order by b3;

-- case: r16
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select a3 as b0 from (select date_add(da1, 1) as a0, st3 as a1, sm0 as a2, count(bi8) as a3 from t10 where sm0 > 3035 group by date_add(da1, 1), st3, sm0) s;

-- case: r17
set hive.exec.reducers.max=99;
set hive.tez.max.partition.factor=3.5;
select st0 as b0, count(distinct bi8) as b1, avg(bi3) as b2 from t0 group by st0;

-- case: r18
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.max.partition.factor=1.0;
select distinct a0 as b0 from (select in2 as a0 from t1 where st3 = 'checkout' and fl4 < 264 and bi1 is not null) s where a0 < 175622;

-- case: r19
set hive.stats.fetch.column.stats=false;
select in1 as b0, count(distinct st0) as b1, min(bo5) as b2, sum(in1) as b3 from t5 where in4 = 25130 group by in1 having count(distinct st0) = 9;

-- case: r20
set hive.stats.fetch.column.stats=true;
select st3 as b0, bi5 as b1, ar4[0] as b2, min(st3) as b3 from t7 where st2 <> 'a' and bi5 >= 171 and bi5 < 412 and in0 >= 119111 and in0 < 1549921 group by st3, bi5, ar4[0] grouping sets ((st3), (st3, bi5, ar4[0]), ());

-- case: r21
set hive.stats.fetch.column.stats=true;
select st3 as b0, bi1 as b1, in2 + 1 as b2, sum(fl4) as b3 from t1 group by st3, bi1, in2 + 1 having sum(fl4) in (114, 227, 301, 342.5) order by b2 desc limit 100;

-- case: r22
set hive.exec.reducers.bytes.per.reducer=1000000000;
select st3 as b0, st1 as b1, lag(in0) over (partition by st2 order by st3) as b2 from t9 order by b2;

-- case: r23
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select st4.kind as b0, min(do6) as b1, sum(bi5) as b2, count(*) as b3 from t3 where do6 = 2324160 and st0 = 'x1' group by st4.kind;

-- case: r24
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.tez.container.size=4096;
select da1 as b0, count(*) over (partition by da1 order by va5) as b1, count(*) over (partition by st3 order by st4) as b2 from t10;

-- case: r25
set hive.tez.container.size=12288;
select distinct a2 as b0 from (select bi3 + 1 as a0, st4 as a1, sum(bi3) as a2 from t8 where (bi1 >= 57557246 or in0 is not null) group by bi3 + 1, st4) s where (a0 = 25 or a2 >= 189);

-- case: r26
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=12288;
select st0 as b0, da3 as b1, do6 as b2 from t3 order by b2;

-- case: r27
set hive.cbo.enable=false;
select bo1 as b0, st2 as b1, max(bo1) as b2, sum(bi5) as b3 from t7 lateral view explode(ar4) l as item group by bo1, st2 grouping sets ((bo1), (bo1, st2), ());

-- case: r28
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
select a0 as b0, count(distinct a1) as b1, sum(a1) as b2 from (select distinct coalesce(dt, 'none') as a0, bi3 as a1 from t0 where bi3 >= 52 and bi3 < 57 and bi1 <> 10666705 and bi8 <= 6521725) s where a0 is null group by a0;

-- case: r29
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
select * from (select bi4 as a0, lag(st3) over (partition by st2 order by st3) as a1, count(*) over (partition by bi4 order by st2) as a2 from t9) s order by a1 desc limit 100;

-- case: r30
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set mapred.reduce.tasks=24;
with c as (select dt as a0, st0 as a1 from t0 where da6 >= '2023-12-25' and sm4 > 14 and dt = '2024-03-04') select length(a0) as b0, a1 as b1, count(*) as b2 from c group by length(a0), a1;

-- case: r31
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
select case when a2 > 10 then 'high' else 'low' end as b0, concat(a1, '-') as b1, case when a0 > 10 then 'high' else 'low' end as b2, a3 as b3 from (select bi5 as a0, va2 as a1, count(distinct dt) as a2, count(sm4) as a3 from t0 group by bi5, va2 with cube) s where a2 >= 43 and a2 < 870 order by b3;

-- case: r32
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select a2 as b0, a1 as b1, a4 as b2, a3 as b3, upper(a0) as b4 from (select st2 as a0, dt as a1, bi1 as a2, count(*) as a3, count(distinct dt) as a4 from t6 where length(st2) > 3 group by st2, dt, bi1 grouping sets ((st2), (st2, dt, bi1), ()) having count(distinct dt) > 961) s order by b2 desc limit 100;

-- case: r33
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.5;
select case when bi3 > 10 then 'high' else 'low' end as b0, in4 as b1, st0 as b2, count(*) as b3 from t5 where (in4 >= 14141 or dt between '2024-03-02' and '2024-03-06') and bo5 group by case when bi3 > 10 then 'high' else 'low' end, in4, st0;

-- case: r34
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.stats.deserialization.factor=1.0;
select bi4 as b0, dt as b1, cast(fl0 as string) as b2, st2 as b3, bi3 as b4, bi1 as b5 from t6 order by b1 desc limit 100;

-- case: r35
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set mapred.reduce.tasks=24;
select st4 as b0 from t8 where va2 <= 'north' sort by b0;

-- case: r36
set hive.stats.fetch.column.stats=true;
select in2 as b0, sum(fl4) as b1 from t1 group by in2;

-- case: r37
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
select st1 as b0, count(distinct st1) as b1, count(distinct st2) as b2 from t9 where length(st2) > 3 group by st1 sort by b2;

-- case: r38
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
select distinct bi1 as b0, do7 as b1 from t0 where not (va2 <> 'paid') and da6 <= '2023-05-12';

-- case: r39
set hive.stats.fetch.column.stats=true;
select distinct st3 as b0, bi4 as b1 from t9;

-- case: r40
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select st2 as b0, st3 as b1, lag(st5) over (partition by st2 order by st2) as b2 from t2;

-- case: r41
set hive.tez.auto.reducer.parallelism=true;
select a1 as b0, a0 as b1, sum(a1) as b2, count(*) as b3 from (select st4.kind as a0, do6 as a1, da3 as a2, max(de1) over (partition by bi5 order by da3) as a3 from t3) s where a3 is not null and a2 = '2022-05-15' group by a1, a0 with cube;

-- case: r42
set hive.stats.fetch.column.stats=true;
select distinct a2 as b0, trim(a1) as b1, a0 as b2 from (select va6 as a0, ma8['k'] as a1, count(distinct bi3) as a2, count(distinct va6) as a3, count(*) as a4 from t5 group by va6, ma8['k'] grouping sets ((va6), (va6, ma8['k']), ())) s where (a3 = 38732051 or a0 = 'paid') and a1 > 'x1';

-- case: r43
set hive.stats.fetch.column.stats=false;
set hive.cbo.enable=false;
select da6 as b0, bi4 as b1, bo3 as b2, count(*) as b3 from t4 group by da6, bi4, bo3 having count(*) is null order by b1;

-- case: r44
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
select * from t8 order by bi1 desc limit 100;

-- case: r45
set hive.stats.fetch.column.stats=true;
select * from t0 where dt = '2024-03-02' and st0 < 'paid' distribute by sm4;

-- case: r46
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=4999;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select avg(in4) as b0 from t5 where in4 % 2 = 0 order by b0;

-- case: r47
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
select length(st1) as b0, da6 as b1, count(bi7) as b2, sum(bi0) as b3 from t4 group by length(st1), da6;

-- case: r48
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
select a2 as b0, max(a0) over (partition by a4 order by a4) as b1 from (select va5 as a0, cast(bi7 as string) as a1, st6 as a2, count(distinct st4) as a3, count(va2) as a4 from t10 group by va5, cast(bi7 as string), st6) s;

-- case: r49
set hive.stats.fetch.column.stats=true;
select bi7 as b0, st4 as b1, da1 as b2, stddev(bi7) as b3, count(*) as b4, max(va5) as b5 from t10 group by bi7, st4, da1 sort by b4 limit 10;

-- case: r50
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
select a0 as b0, a2 as b1, a1 as b2, count(*) over (partition by a2 order by a1) as b3, lag(a1) over (partition by a1 order by a2) as b4 from (select bi4 as a0, year(da2) as a1, count(*) as a2 from t4 group by bi4, year(da2) with rollup having count(*) > 998) s;

-- case: r51
set hive.tez.container.size=12288;
select da2 as b0, count(distinct da2) as b1, count(distinct va5) as b2 from t4 where length(st1) > 3 group by da2;

-- case: r52
set hive.exec.reducers.max=99;
select distinct st1 as b0, bi4 as b1 from t9 where in0 = 7 and st3 = 'a' and bi4 > 16 sort by b0 limit 10;

-- case: r53
set hive.cbo.enable=false;
select st3 as b0, in6 as b1, st5 as b2, count(*) as b3, sum(bi4) as b4 from t2 where de1 >= 1622 and de1 < 17699.5 group by st3, in6, st5;

-- case: r54
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
select a0 as b0, max(a0) as b1, avg(a0) as b2 from (select sum(bi3) as a0 from t8) s where a0 is not null group by a0;

-- case: r55
set hive.stats.fetch.column.stats=true;
select bi0 as b0, da2 as b1, da6 as b2, lag(st1) over (partition by bi4 order by bi0) as b3 from t4 where da2 > '2024-03-06';

-- case: r56
set hive.stats.fetch.column.stats=true;
select a4 as b0, concat(a3, '-') as b1, a2 as b2, sum(a2) as b3, count(distinct a0) as b4, sum(a1) as b5 from (select bi7 as a0, year(da6) as a1, bi0 / 3 as a2, st1 as a3, rank() over (partition by bi0 order by bo3) as a4 from t4 where bi7 between 32900 and 141077 and bi4 > 1939308) s where a1 <> 14 and a0 between 10318 and 145754 group by a4, concat(a3, '-'), a2;

-- case: r57
set hive.stats.fetch.column.stats=true;
select bi1 as b0, va2 as b1 from t8 where bi1 > 57586662 and in0 <> 8109 sort by b0 limit 10;

-- case: r58
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
select a0 as b0, a4 as b1, cast(a1 as string) as b2, a3 as b3, a2 as b4 from (select bo5 as a0, in4 as a1, dt as a2, st2 as a3, va6 as a4 from t5 sort by a4) s where length(a4) > 3 limit 1000;

-- case: r59
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set mapred.reduce.tasks=24;
with c as (select in0 as a0, st1 as a1, count(distinct st2) as a2, max(st2) as a3 from t9 group by in0, st1 with rollup) select a1 as b0, a2 as b1, a3 as b2, avg(a2) as b3 from c where a3 = 'x1' and a2 >= 47457 group by a1, a2, a3 order by b3 desc limit 100;

-- case: r60
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select bi7 / 3 as b0, da2 as b1 from t4 where bi4 <= 465396 distribute by b1;

-- case: r61
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
select a1 as b0, a0 as b1, row_number() over (order by a0) as b2, count(*) over (partition by a1 order by a0) as b3 from (select va2 as a0, rank() over (partition by bi7 order by st3) as a1 from t10 where dt > '2024-03-05') s;

-- case: r62
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=false;
select bi7 as b0, va5 as b1, bi8 as b2, st3 as b3, row_number() over (partition by sm0 order by sm0) as b4, lag(va5) over (partition by bi7 order by bi8) as b5 from t10;

-- case: r63
set hive.stats.fetch.column.stats=false;
select a1 as b0, cast(a3 as string) as b1, a0 as b2, a2 as b3 from (select bi3 as a0, st0 as a1, da6 as a2, count(*) as a3 from t0 where dt <= '2024-03-03' and bi1 = 6514715 group by bi3, st0, da6) s distribute by b0;

-- case: r64
set hive.exec.reducers.max=4999;
set hive.tez.min.partition.factor=0.01;
select * from t2 where not (do7 = 3090) distribute by bi4;

-- case: r65
set hive.stats.fetch.column.stats=false;
select bi3 as b0, count(*) as b1, sum(bi3) as b2 from t8 where st4 = 'a' group by bi3;

-- case: r66
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
select st2 as b0, va6 as b1, in4 + 1 as b2, bi3 as b3, in1 as b4 from t5 where in4 = 2055 and st0 is not null and dt between '2024-03-01' and '2024-03-02' distribute by b2 sort by b0;

-- case: r67
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=false;
select da1 as b0, va5 as b1, sm0 as b2, substr(st6, 1, 4) as b3, max(va5) over (order by st6) as b4 from t10;

-- case: r68
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
select distinct size(ar4) as b0 from t7 lateral view explode(ar4) l as item where st3 = 'checkout';

-- case: r69
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
select st3 as b0, count(distinct st6) as b1, count(*) as b2 from t10 where st6 is null group by st3;

-- case: r70
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
select distinct ma8['k'] as b0 from t5 order by b0 desc limit 100;

-- case: r71
set hive.stats.deserialization.factor=1.0;
select da6 as b0, st1 as b1 from t4 where (va5 is not null or bo3 is not null);

-- case: r72
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select st3 as b0, bi1 as b1, in2 as b2, count(*) over (partition by fl4 order by bi1) as b3, count(*) over (partition by fl4 order by fl4) as b4 from t1 order by b0;

-- case: r73
set hive.stats.fetch.column.stats=false;
select bi0 as b0, bi7 * 2 as b1, bi4 as b2, count(st1) as b3, count(*) as b4 from t4 group by bi0, bi7 * 2, bi4;

-- case: r74
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
select coalesce(st6, 'none') as b0, bi8 as b1, sum(bi8) as b2, count(*) as b3, count(distinct st3) as b4 from t10 where bi7 <> 21 group by coalesce(st6, 'none'), bi8;

-- case: r75
set hive.tez.max.partition.factor=1.0;
select distinct bi7 as b0 from t4 distribute by b0;

-- case: r76
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.deserialization.factor=1.0;
select * from t9 where bi4 < 22 order by st1 desc limit 100;

-- case: r77
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
select st4 as b0, upper(va2) as b1, bi3 as b2, rank() over (partition by bi1 order by va2) as b3, row_number() over (partition by va2 order by in0) as b4 from t8;

-- case: r78
set hive.stats.fetch.column.stats=true;
select in0 as b0, bi1 as b1, st4 as b2, va2 as b3 from t8 order by b3 desc limit 100;

-- case: r79
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
select a0 / 3 as b0, a2 as b1, case when a4 > 10 then 'high' else 'low' end as b2, count(*) as b3 from (select sm4 as a0, dt as a1, coalesce(st0, 'none') as a2, cast(bi3 as string) as a3, bi1 as a4 from t0) s where a2 < 'north' and a0 < 315 group by a0 / 3, a2, case when a4 > 10 then 'high' else 'low' end having count(*) < 73;

-- case: r80
set hive.groupby.skewindata=true;
select concat(st2, '-') as b0, in0 as b1, bi4 as b2 from t9 where length(st1) > 3 and in0 between 4 and 10 cluster by b2;

-- case: r81
set hive.exec.reducers.bytes.per.reducer=67108864;
select bo3 as b0, da6 as b1, min(da6) as b2 from (select * from t4) s where (bi7 >= 85568 or da2 = '2023-08-16') group by bo3, da6;

-- case: r82
set hive.stats.fetch.column.stats=true;
set mapred.reduce.tasks=24;
select a1 as b0, count(*) as b1 from (select count(distinct st3) as a0, avg(bi5) as a1 from t7 where (bo1 = true or st2 like '%x%')) s where a0 <= 10928 group by a1;

-- case: r83
set hive.tez.auto.reducer.parallelism=true;
select bo1 as b0, bi5 as b1, st2 as b2, lag(bi5) over (partition by bi5 order by in0) as b3 from t7;

-- case: r84
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
with c as (select bi3 as a0, fl0 as a1, sum(fl0) as a2 from t6 where dt = '2024-03-06' and bi1 is null and st2 >= 'checkout' group by bi3, fl0 having sum(fl0) = 46635) select * from c where a1 in (45398, 87221, 5200.5, 98658.5) limit 1000;

-- case: r85
set hive.exec.reducers.bytes.per.reducer=1000000000;
select bi4 as b0, st3 as b1, length(st1) as b2, st2 as b3, in0 as b4 from t9 where bi4 = 26 and st3 = 'paid' distribute by b1;

-- case: r86
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=4999;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
select a2 as b0, cast(a0 as string) as b1, count(*) over (partition by a2 order by a2) as b2 from (select distinct bi3 as a0, st2 as a1, bi1 * 2 as a2 from t6 where not (bi3 not in (44, 88, 118, 160))) s;

-- case: r87
set hive.stats.deserialization.factor=3.5;
with c as (select in6 as a0, max(in6) over (partition by bi4 order by st2) as a1 from t2) select a0 as b0, a1 as b1, count(a0) as b2 from c group by a0, a1 having count(a0) is null;

-- case: r88
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
with c as (select distinct cast(in0 as string) as a0, item as a1 from t7 lateral view explode(ar4) l as item where in0 % 2 = 0 and bo1 is not null and st2 >= 'a') select trim(a0) as b0, a1 as b1 from c where a0 = 'a' distribute by b1;

-- case: r89
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
with c as (select distinct bi1 as a0, va2 as a1, st4 as a2 from t8 where st4 > 'north' and in0 = 3370 and bi3 = 203) select * from c where a0 in (256560, 37890778, 56779467, 63218200) and a1 > 'x1' and a2 <> 'checkout' cluster by a1;

-- case: r90
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
select coalesce(st3, 'none') as b0, dt as b1, date_add(da1, 1) as b2, va5 as b3, bi7 as b4, st4 as b5 from t10 where dt >= '2024-03-01' and dt < '2024-03-06' order by b3 desc limit 100;

-- case: r91
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
select distinct bi3 as b0 from t8 where in0 <= 3695;

-- case: r92
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
select distinct bi5 as b0 from t0 where bi1 is not null;

-- case: r93
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
select distinct va2 as b0, bi8 as b1 from t0 where sm4 > 27 and st0 = 'checkout' distribute by b1;

-- case: r94
set hive.exec.reducers.bytes.per.reducer=1000000000;
select bi5 as b0, dt as b1, do7 as b2, max(sm4) as b3, count(*) as b4, count(distinct dt) as b5 from t0 group by bi5, dt, do7;

-- case: r95
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=4096;
select de1 as b0, st4.size as b1, count(*) over (partition by da3 order by bi2) as b2 from t3 where de1 = 4131;

-- case: r96
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
select st4.kind as b0, avg(do6) as b1, stddev(bi5) as b2 from t3 where bi2 > 212906 and da3 = '2024-08-04' group by st4.kind;

-- case: r97
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select concat(st2, '-') as b0, in0 as b1, count(*) as b2, count(distinct st2) as b3, count(distinct bi5) as b4 from t7 group by concat(st2, '-'), in0;

-- case: r98
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
with c as (select * from t3 where st0 > 'checkout') select st4.kind as b0, lag(bi5) over (partition by de1 order by da3) as b1 from c where de1 in (3453, 694.5, 1255.5, 1854.5);

-- case: r99
select sum(a0) as b0 from (select in1 as a0, bi3 as a1, bo5 as a2, rank() over (partition by bo5 order by bi3) as a3 from t5) s;

-- case: r100
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
select * from t5 limit 1000;

-- case: r101
set hive.stats.fetch.column.stats=false;
select bi5 as b0, st4.kind as b1, st0 as b2, rank() over (partition by st0 order by de1) as b3 from t3;

-- case: r102
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
select count(distinct st3) as b0, count(*) as b1 from t1 where fl4 <= 151.5;

-- case: r103
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
with c as (select case when in0 > 10 then 'high' else 'low' end as a0, max(st2) as a1, avg(in0) as a2, count(distinct st2) as a3 from t9 group by case when in0 > 10 then 'high' else 'low' end) select a2 * 2 as b0, sum(a2) as b1, min(a1) as b2, stddev(a2) as b3 from c where (a1 is null or a2 > 5) group by a2 * 2 having sum(a2) >= 2.5 limit 1000;

-- case: r104
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
select bo3 as b0, bi7 as b1, avg(bi4) as b2, count(distinct bi0) as b3 from t4 where bi7 <= 92638 and lower(st1) = 'a' group by bo3, bi7 having count(distinct bi0) is null;

-- case: r105
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=4999;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
select date_add(da2, 1) as b0, bi4 as b1, trim(va5) as b2, count(*) as b3 from t4 where bo3 = true group by date_add(da2, 1), bi4, trim(va5) having count(*) <= 648218 limit 1000;

-- case: r106
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
select a0 as b0, a1 as b1, min(a1) as b2, count(a1) as b3 from (select va5 as a0, stddev(sm0) as a1, count(*) as a2 from t10 where da1 is not null and st3 = 'x1' and sm0 = 1271 group by va5) s where a1 >= 3441 and a1 < 3788.5 group by a0, a1 with rollup;

-- case: r107
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
select bi1 as b0, count(*) over (order by st0) as b1 from t1 where (in2 > 93551 or st3 is null);

-- case: r108
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
select bi4 as b0, st2 as b1, st0.kind as b2 from t2 where st2 >= 'x1' distribute by b1;

-- case: r109
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.groupby.skewindata=true;
select st2 as b0, count(*) as b1, count(st2) as b2 from t6 where st2 is null group by st2 having count(st2) <> 243956 order by b1 desc limit 100;

-- case: r110
set hive.tez.auto.reducer.parallelism=true;
select in6 / 3 as b0, do7 as b1, length(st2) as b2 from t2 distribute by b1 sort by b1;

-- case: r111
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
select min(do6) as b0 from t3 where (da3 = '2024-02-20' or de1 <= 546);

-- case: r112
set hive.map.aggr=false;
set hive.groupby.skewindata=true;
select cast(bi5 as string) as b0, de1 * 2 as b1 from t3 where da3 <= '2024-10-15' order by b1;

-- case: r113
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
select st4.kind as b0, de1 as b1, bi5 + 1 as b2 from t3 distribute by b0;

-- case: r114
set hive.stats.fetch.column.stats=true;
select st1 as b0, bi4 as b1, in0 as b2, st3 as b3, st2 as b4 from t9 where st1 = 'checkout' and in0 <> 4 order by b0;

-- case: r115
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
select a3 as b0, a0 as b1, a1 as b2, case when a2 > 10 then 'high' else 'low' end as b3, row_number() over (order by a1) as b4 from (select bi4 as a0, do7 as a1, count(distinct st3) as a2, avg(do7) as a3 from t2 where length(st3) > 3 and st5 >= 'a' and do7 >= 3849 group by bi4, do7) s;

-- case: r116
set hive.stats.fetch.column.stats=true;
with c as (select bi3 as a0, va6 as a1, min(st0) as a2 from t5 group by bi3, va6) select * from c limit 1000;

-- case: r117
set hive.stats.fetch.column.stats=true;
select bi7 as b0, max(dt) over (partition by st6 order by va5) as b1 from t10 where bi8 > 46115 and bi7 is null and sm0 >= 2664;

-- case: r118
set hive.exec.reducers.max=99;
select da3 as b0, de1 as b1, bi2 as b2, st0 as b3, bi5 + 1 as b4, do6 as b5 from t3 where de1 < 3872.5 and bi2 >= 601136 order by b3;

-- case: r119
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select st4 as b0, count(*) as b1 from t8 where bi1 <> 16832325 and length(st4) > 3 and va2 = 'north' group by st4 limit 1000;

-- case: r120
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.cbo.enable=false;
select do7 as b0, bi3 + 1 as b1, va2 as b2, bi1 as b3, count(*) over (partition by do7 order by dt) as b4, lag(sm4) over (partition by va2 order by bi1) as b5 from t0 where do7 <= 9603;

-- case: r121
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
select de1 as b0, st0 as b1, st4.kind as b2, count(distinct de1) as b3 from t3 group by de1, st0, st4.kind having count(distinct de1) not in (1719, 1818, 2446, 4020);

-- case: r122
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select bi1 as b0, bi3 as b1, cast(bi4 as string) as b2, sum(bi3) as b3, avg(bi1) as b4 from t6 group by bi1, bi3, cast(bi4 as string);

-- case: r123
set hive.stats.fetch.column.stats=true;
select da6 as b0, da2 as b1, st1 as b2 from t4 distribute by b2;

-- case: r124
select avg(bi3) as b0, min(bi4) as b1, count(distinct st2) as b2 from t6 where not ((bi4 = 36735396 or dt in ('2024-03-02', '2024-03-04', '2024-03-06')));

-- case: r125
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
set hive.cbo.enable=false;
with c as (select st3 as a0, count(distinct in2) as a1, min(in2) as a2 from t1 where fl4 >= 113 and fl4 < 578 and in2 is null group by st3) select a1 as b0, a0 as b1, a2 as b2, count(*) over (order by a2) as b3 from c;

-- case: r126
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=false;
select va2 as b0, count(*) as b1, min(dt) as b2, count(va2) as b3 from t10 group by va2;

-- case: r127
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=false;
select distinct a0 as b0 from (select st4.size as a0, count(*) as a1, sum(bi2) as a2 from t3 where do6 > 1441674 group by st4.size) s;

-- case: r128
set hive.stats.fetch.column.stats=true;
select length(st5) as b0, upper(st3) as b1, st0.size as b2, st2 as b3, cast(bi4 as string) as b4 from t2 where in6 <> 146803 and st2 is null distribute by b4;

-- case: r129
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
select fl0 as b0, bi4 as b1, bi1 as b2, rank() over (partition by st2 order by bi4) as b3 from t6 where dt = '2024-03-03' and bi1 between 254980 and 8432936;

-- case: r130
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
select coalesce(st3, 'none') as b0, bi1 as b1 from t1 where length(st3) > 3 order by b0;

-- case: r131
select substr(st0, 1, 4) as b0, in2 as b1, rank() over (partition by in2 order by st3) as b2 from t1 where bi1 <> 47;

-- case: r132
set hive.stats.deserialization.factor=1.0;
select bi7 as b0, max(bi7) as b1, count(da1) as b2, count(dt) as b3 from t10 group by bi7;

-- case: r133
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
select * from t6 order by bi1;

-- case: r134
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
select * from t3 where bi2 not in (115458, 209320, 528368, 710742) distribute by bi2;

-- case: r135
set hive.stats.fetch.column.stats=false;
select length(st0) as b0, bi1 as b1, in2 as b2 from t1 where bi1 >= 29 and bi1 < 66 and in2 is null order by b1 desc limit 100;

-- case: r136
set hive.stats.fetch.column.stats=true;
select * from t3 order by de1;

-- case: r137
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
select st3 as b0, bo1 as b1, bi5 / 3 as b2, st2 as b3, in0 as b4 from t7 where (in0 is not null or st2 in ('x1', 'paid', 'north', 'checkout'));

-- case: r138
set hive.stats.fetch.column.stats=true;
set mapred.reduce.tasks=24;
select distinct bo3 as b0, year(da6) as b1, bi7 as b2 from t4 where bi0 = 7997;

-- case: r139
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select st2 as b0, in0 / 3 as b1, count(*) as b2, min(st3) as b3 from t9 group by st2, in0 / 3;

-- case: r140
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.cbo.enable=false;
select st0 as b0, bi1 / 3 as b1, fl4 / 3 as b2, min(fl4) as b3, count(distinct st0) as b4 from t1 group by st0, bi1 / 3, fl4 / 3 with rollup;

-- case: r141
set hive.tez.auto.reducer.parallelism=true;
select bi4 as b0, dt as b1, fl0 as b2, st2 as b3, rank() over (partition by bi1 order by dt) as b4 from t6;

-- case: r142
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=4096;
select a0 as b0, a1 as b1, a3 as b2, count(*) over (partition by a2 order by a0) as b3 from (select st1 as a0, bi7 as a1, sum(bi0) as a2, min(bo3) as a3 from t4 where bi4 between 1699646 and 2865353 and va5 not in ('a', 'north', 'checkout') and bi7 <> 60483 group by st1, bi7) s where a2 % 2 = 0 and a3;

-- case: r143
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
select bi1 as b0, st4 as b1, sum(in0) as b2, avg(bi1) as b3 from t8 where not (bi3 > 79) group by bi1, st4;

-- case: r144
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
select count(distinct st3) as b0, count(bi4) as b1, min(bi4) as b2 from t2 where (do7 > 1287.5 or length(st2) > 3) and length(st3) > 3;

-- case: r145
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=20000;
set hive.tez.max.partition.factor=1.0;
set hive.tez.container.size=12288;
select max(bi8) as b0 from t10 where bi8 not in (47200, 73584, 85690, 90605);

-- case: r146
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
select a3 as b0, avg(a2) as b1 from (select st2 as a0, count(*) as a1, sum(bi4) as a2, count(distinct in0) as a3 from t9 group by st2) s group by a3 having avg(a2) between 13 and 29.5;

-- case: r147
with c as (select da6 as a0, bi8 as a1, bi5 / 3 as a2, dt as a3, sm4 as a4, bi3 as a5 from t0 where bi8 = 3014210) select a5 as b0, a1 as b1, a4 as b2, a0 as b3, max(a0) over (partition by a2 order by a1) as b4, lag(a1) over (order by a3) as b5 from c;

-- case: r148
set hive.tez.min.partition.factor=0.01;
select sm4 / 3 as b0, va2 as b1, bi1 as b2 from t0 cluster by b0;

-- case: r149
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
select a2 as b0, a3 as b1, a0 as b2, case when a4 > 10 then 'high' else 'low' end as b3, max(a4) over (partition by a4 order by a1) as b4, max(a0) over (partition by a2 order by a0) as b5 from (select st0 as a0, in2 as a1, fl4 / 3 as a2, count(*) as a3, avg(fl4) as a4 from t1 group by st0, in2, fl4 / 3) s where (a0 < 'x1' or a3 = 540);

-- case: r150
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=false;
select bi4 as b0, lag(in0) over (partition by st2 order by bi4) as b1 from t9 where length(st1) > 3;
