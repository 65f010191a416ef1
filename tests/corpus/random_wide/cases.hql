-- From `lab/record random`, with seed 4100.

-- case: r1
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.bi4 as b0, x5.st0 as b1, sum(x0.d4_id) as b2, count(x5.st2) as b3, max(x0.d6_id) as b4 from m3_f2 x0, m3_d4 x1, m3_f1 x2, m3_d0 x3, m3_d7 x4, m3_d6 x5, m3_d5 x6, m3_f0 x7, m3_d0 x8, m3_d6 x9 where x1.st1 <= 'north' and x0.d4_id = x1.id and x0.ticket = x2.ticket and x0.d1_id = x2.d1_id and x1.d0_id = x3.id and x4.st0 = 'a' and x0.d7_id = x4.id and x5.d4_id = x1.id and x6.d4_id = x1.id and x7.d5_id = x6.id and x1.d0_id = x8.id and x9.d4_id = x1.id group by x0.bi4, x5.st0;

-- case: r2
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d8_id as b0, x2.st0 as b1, x0.d0_id as b2, count(x2.st2) as b3, stddev(x0.d8_id) as b4 from m5_f2 x0 left join m5_d3 x1 on x0.d3_id = x1.id and x1.de2 in (4, 54, 65, 67) join m5_d1 x2 on x0.d1_id = x2.id left join m5_d8 x3 on x0.d8_id = x3.id join m5_d0 x4 on x0.d0_id = x4.id left join m5_f0 x5 on x0.ticket = x5.ticket and x0.d3_id = x5.d3_id join m5_f1 x6 on x0.ticket = x6.ticket and x0.d3_id = x6.d3_id where x2.st2 <= 'x1' group by x0.d8_id, x2.st0, x0.d0_id;

-- case: r3
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x0.d3_id as b1, x0.do2 * 2 as b2 from m1_f0 x0 join m1_d0 x1 on x0.d0_id = x1.id join m1_d3 x2 on x0.d3_id = x2.id join m1_d4 x3 on x3.d3_id = x2.id join m1_d7 x4 on x4.d0_id = x1.id join m1_f2 x5 on x5.d3_id = x2.id join m1_d0 x6 on x4.d0_id = x6.id join m1_f0 x7 on x5.ticket = x7.ticket and x5.d4_id = x7.d4_id join m1_d7 x8 on x8.d0_id = x6.id join m1_f1 x9 on x9.d7_id = x8.id join m1_f0 x10 on x10.d7_id = x8.id join m1_f1 x11 on x11.d7_id = x4.id where x4.bi2 is null and x6.bi4 = 60 distribute by b0;

-- case: r4
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select sum(x1.d4_id) as b0 from m1_f0 x0, m1_f2 x1, m1_d0 x2, m1_d1 x3, m1_f2 x4, m1_d2 x5 where x1.ticket = 5320646 and x3.de1 in (46, 73, 3.5, 76.5) and x0.d2_id % 2 = 0 and x0.ticket = x1.ticket and x0.d7_id = x1.d7_id and x0.d0_id = x2.id and x3.d0_id = x2.id and x4.d1_id = x3.id and x0.d2_id = x5.id;

-- case: r5
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.in2 / 3 as b0, x0.d5_id as b1, x0.d7_id * 2 as b2, cast(x0.id as string) as b3, x0.st0 as b4, x0.da1 as b5 from m0_d8 x0, m0_d7 x1 where x1.ti4 >= '2020-11-02 12:00:00' and x1.ti4 < '2024-07-09 12:00:00' and x0.d7_id = x1.id order by b5;

-- case: r6
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.d2_id as b0, x3.st0 as b1, x3.do4 as b2, x10.st2 as b3, x5.d3_id * 2 as b4, x5.ticket as b5 from m3_f0 x0 join m3_d3 x1 on x0.d3_id = x1.id join m3_f1 x2 on x2.d3_id = x1.id join m3_d2 x3 on x2.d2_id = x3.id join m3_d0 x4 on x3.d0_id = x4.id join m3_f1 x5 on x5.d0_id = x4.id join m3_d1 x6 on x5.d1_id = x6.id join m3_d8 x7 on x7.d1_id = x6.id join m3_f2 x8 on x8.d8_id = x7.id join m3_d5 x9 on x8.d5_id = x9.id join m3_d4 x10 on x9.d4_id = x10.id join m3_d6 x11 on x11.d4_id = x10.id where (x5.st0 = 'x1' or x5.d0_id not in (2, 3, 4)) and x3.do4 >= 73 and x9.va2 = 'north' distribute by b2;

-- case: r7
set hive.exec.reducers.max=99;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=false;
set mapred.reduce.tasks=24;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d2_id as b0, avg(x6.d1_id) as b1 from m4_f0 x0 join m4_d5 x1 on x0.d5_id = x1.id join m4_d6 x2 on x0.d6_id = x2.id join m4_d3 x3 on x0.d3_id = x3.id join m4_d0 x4 on x0.d0_id = x4.id join m4_d5 x5 on x0.d5_id = x5.id join m4_f1 x6 on x0.ticket = x6.ticket and x0.d6_id = x6.d6_id join m4_f2 x7 on x0.ticket = x7.ticket and x0.d2_id = x7.d2_id where (x6.d0_id = 214 or x0.ticket >= 82293043) group by x0.d2_id cluster by b1;

-- case: r8
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.d2_id as b0, max(x6.d4_id) over (partition by x4.st1 order by x6.bi3) as b1 from m2_f0 x0 left join m2_d3 x1 on x0.d3_id = x1.id left join m2_d0 x2 on x1.d0_id = x2.id left join m2_f2 x3 on x3.d0_id = x2.id left join m2_d1 x4 on x4.d0_id = x2.id left join m2_d5 x5 on x3.d5_id = x5.id left join m2_f1 x6 on x6.d5_id = x5.id where x4.st0 <= 'north';

-- case: r9
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d2_id as b0, x6.st0 as b1, sum(x0.d0_id) as b2, count(*) as b3 from m4_f0 x0 join m4_d5 x1 on x0.d5_id = x1.id join m4_d6 x2 on x0.d6_id = x2.id join m4_f0 x3 on x3.d5_id = x1.id and x0.ticket = x3.ticket join m4_d3 x4 on x3.d3_id = x4.id and x1.d3_id = x4.id join m4_d0 x5 on x3.d0_id = x5.id and x0.d0_id = x5.id join m4_f1 x6 on x6.d6_id = x2.id and x3.ticket = x6.ticket join m4_d1 x7 on x7.d0_id = x5.id and x6.d1_id = x7.id join m4_f2 x8 on x8.d1_id = x7.id and x6.d2_id = x8.d2_id join m4_f0 x9 on x9.d6_id = x2.id and x0.d6_id = x9.d6_id where x8.in3 > 46 and x2.fl1 is null and x4.in2 not in (19, 22, 45, 57) and x7.sm2 >= 40 group by x0.d2_id, x6.st0 order by b0;

-- case: r10
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d3_id as b0 from m3_f1 x0 join m3_d0 x1 on x0.d0_id = x1.id left join m3_f2 x2 on x2.d0_id = x1.id left join m3_d5 x3 on x2.d5_id = x3.id and x3.bo1 join m3_d1 x4 on x4.d0_id = x1.id left join m3_d4 x5 on x5.d0_id = x1.id where x1.in1 = 77 order by b0 desc limit 100;

-- case: r11
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=4999;
set hive.tez.min.partition.factor=0.01;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.fl3 as b0, x0.in3 as b1, lag(x0.d8_id) over (partition by x1.de1 order by x0.d0_id) as b2 from m1_f1 x0 left join m1_d1 x1 on x0.d1_id = x1.id and x1.de1 <> 34 join m1_d0 x2 on x0.d0_id = x2.id and x1.d0_id = x2.id where x0.st2 = 'x1' and x1.bi2 >= 97 and x0.ticket between 343333 and 50093337 and x2.bi2 in (1, 37, 55, 61);

-- case: r12
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.min.partition.factor=0.5;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.bi1 as b0, x0.id as b1 from m1_d4 x0 order by b0 desc limit 100;

-- case: r13
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(*) as b0 from m1_d4 x0;

-- case: r14
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d6_id as b0 from m5_d8 x0 left join m5_d6 x1 on x0.d6_id = x1.id where x0.id <= 15638207 distribute by b0;

-- case: r15
set hive.tez.max.partition.factor=1.0;
set hive.tez.min.partition.factor=0.5;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.st0 as b0, x3.st2 as b1, sum(x0.ticket) as b2, count(distinct x3.d0_id) as b3 from m5_f2 x0 join m5_d0 x1 on x0.d0_id = x1.id join m5_f0 x2 on x0.ticket = x2.ticket and x0.d3_id = x2.d3_id join m5_d1 x3 on x3.d0_id = x1.id join m5_d1 x4 on x2.d1_id = x4.id join m5_d8 x5 on x0.d8_id = x5.id where x0.st0 in ('x1', 'paid', 'north', 'checkout') and x1.do1 = 76.5 and x3.st0 > 'paid' and x5.bi2 > 48 group by x4.st0, x3.st2 sort by b3 limit 10;

-- case: r16
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
set hive.groupby.skewindata=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select date_add(x1.da2, 1) as b0, x0.in3 as b1, count(x2.do1) as b2 from m0_d8 x0 join m0_d7 x1 on x0.d7_id = x1.id join m0_d0 x2 on x1.d0_id = x2.id join m0_d2 x3 on x3.d0_id = x2.id join m0_d4 x4 on x4.d2_id = x3.id join m0_d1 x5 on x4.d1_id = x5.id join m0_f1 x6 on x6.d1_id = x5.id where x2.do1 >= 26 and x2.do1 < 34.5 and (x3.st0 in ('a', 'checkout') or x3.fl1 = 12.5) and x4.in1 < 76 group by date_add(x1.da2, 1), x0.in3 distribute by b1;

-- case: r17
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st0 as b0, x0.d0_id as b1, count(distinct x0.d0_id) as b2, sum(x0.id) as b3, avg(x0.id) as b4 from m4_d2 x0 join m4_f2 x1 on x1.d2_id = x0.id where (x0.d0_id <> 706 or x0.id >= 18400) group by x0.st0, x0.d0_id with cube sort by b3;

-- case: r18
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st0 as b0, x0.ti1 as b1, count(*) as b2 from m2_d2 x0 left join m2_d7 x1 on x1.d2_id = x0.id and x1.st0 in ('a', 'x1', 'paid', 'north') group by x0.st0, x0.ti1 with rollup;

-- case: r19
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.groupby.skewindata=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.fl3 as b0, x9.bi2 as b1, x2.st1 as b2, max(x4.d0_id) over (partition by x0.bi4 order by x5.d5_id) as b3, rank() over (partition by x2.d0_id order by x2.st1) as b4 from m3_f2 x0 left join m3_d4 x1 on x0.d4_id = x1.id and x1.st3 < 'a' left join m3_d6 x2 on x2.d4_id = x1.id left join m3_d0 x3 on x2.d0_id = x3.id and not (x3.in1 >= 35 and x3.in1 < 88) left join m3_d2 x4 on x4.d0_id = x3.id left join m3_f1 x5 on x5.d0_id = x3.id left join m3_d0 x6 on x2.d0_id = x6.id left join m3_d5 x7 on x7.d4_id = x1.id and x7.va2 >= 'a' left join m3_f0 x8 on x8.d5_id = x7.id left join m3_d8 x9 on x0.d8_id = x9.id left join m3_f1 x10 on x10.d5_id = x7.id left join m3_f2 x11 on x11.d4_id = x1.id where x1.st0 like '%x%' and x7.id is null;

-- case: r20
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d3_id as b0, x0.st2 as b1, stddev(x0.d3_id) as b2 from m4_d5 x0 join m4_d4 x1 on x0.d4_id = x1.id left join m4_f1 x2 on x2.d4_id = x1.id where x0.do1 between 33 and 74.5 group by x0.d3_id, x0.st2 sort by b0 limit 10;

-- case: r21
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.st1 as b0, x1.d2_id + 1 as b1, x1.d4_id as b2 from m4_d2 x0 join m4_f1 x1 on x1.d2_id = x0.id distribute by b0;

-- case: r22
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.d8_id as b0, rank() over (partition by x0.d6_id order by x4.st3) as b1, rank() over (partition by x4.st0 order by x10.d0_id) as b2 from m3_f2 x0 join m3_d5 x1 on x0.d5_id = x1.id join m3_d8 x2 on x0.d8_id = x2.id join m3_f1 x3 on x0.ticket = x3.ticket and x0.d1_id = x3.d1_id join m3_d6 x4 on x0.d6_id = x4.id join m3_d1 x5 on x0.d1_id = x5.id join m3_d4 x6 on x0.d4_id = x6.id join m3_d7 x7 on x0.d7_id = x7.id join m3_d1 x8 on x0.d1_id = x8.id join m3_d0 x9 on x0.d0_id = x9.id join m3_f0 x10 on x0.ticket = x10.ticket and x0.d6_id = x10.d6_id join m3_d7 x11 on x0.d7_id = x11.id where x4.st1 < 'a' and x4.st0 < 'a' and x5.ti1 is not null and x7.bi1 >= 1 and x8.st0 = 'paid';

-- case: r23
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct case when x0.id > 10 then 'high' else 'low' end as b0 from m2_d7 x0 join m2_f1 x1 on x1.d7_id = x0.id join m2_d4 x2 on x1.d4_id = x2.id left join m2_f2 x3 on x3.d4_id = x2.id;

-- case: r24
set hive.exec.reducers.max=20000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x2.va2 as b1 from m5_f0 x0 join m5_d7 x1 on x0.d7_id = x1.id join m5_d4 x2 on x0.d4_id = x2.id join m5_d0 x3 on x0.d0_id = x3.id join m5_f1 x4 on x0.ticket = x4.ticket and x0.d1_id = x4.d1_id join m5_d2 x5 on x0.d2_id = x5.id where x2.ti4 <> 71 and x0.d6_id in (5116111, 7505292, 8536167, 9680334) order by b0;

-- case: r25
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.st0 as b0, x6.id as b1, max(x6.st4) over (partition by x0.bi2 order by x0.d0_id) as b2, max(x6.ti3) over (partition by x5.st2 order by x5.d0_id) as b3 from m2_f2 x0, m2_d5 x1, m2_d0 x2, m2_f0 x3, m2_f1 x4, m2_d3 x5, m2_d1 x6, m2_d4 x7 where x0.d5_id = x1.id and not (x2.st0 in ('a', 'x1', 'checkout')) and x2.va1 like '%x%' and x0.d0_id = x2.id and x3.d0_id = x2.id and x0.ticket = x4.ticket and x0.d5_id = x4.d5_id and lower(x5.st0) = 'a' and x4.d3_id = x5.id and x3.d1_id = x6.id and x4.d4_id = x7.id;

-- case: r26
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d5_id / 3 as b0, x1.da1 as b1, count(*) as b2, sum(x3.d4_id) as b3 from m2_f0 x0 join m2_d4 x1 on x0.d4_id = x1.id join m2_d1 x2 on x0.d1_id = x2.id join m2_d8 x3 on x3.d4_id = x1.id join m2_f2 x4 on x0.ticket = x4.ticket and x0.d5_id = x4.d5_id join m2_d8 x5 on x5.d4_id = x1.id join m2_d4 x6 on x5.d4_id = x6.id join m2_f0 x7 on x7.d4_id = x6.id where x1.ti2 = 90 and x5.st0 = 'paid' and x6.da1 >= '2020-08-20' and x6.da1 < '2023-10-25' group by x0.d5_id / 3, x1.da1 with cube having count(*) >= 769;

-- case: r27
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d0_id as b0, x0.in3 as b1, concat(x1.st0, '-') as b2, rank() over (partition by x0.in3 order by x1.d2_id) as b3, lag(x1.d2_id) over (partition by x0.in3 order by x1.va1) as b4 from m4_f2 x0 left join m4_d4 x1 on x0.d4_id = x1.id left join m4_d2 x2 on x0.d2_id = x2.id and x2.st0 in ('a', 'paid', 'north') where (x0.d4_id >= 18964 or x0.d1_id <> 954);

-- case: r28
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.st2 as b0, x0.d1_id as b1, count(*) as b2 from m3_f1 x0 left join m3_d8 x1 on x0.d8_id = x1.id left join m3_d1 x2 on x1.d1_id = x2.id and x0.d1_id = x2.id left join m3_d0 x3 on x0.d0_id = x3.id and x2.d0_id = x3.id left join m3_f2 x4 on x4.d8_id = x1.id and x4.d1_id = x2.id left join m3_d4 x5 on x4.d4_id = x5.id and x5.d0_id = x3.id left join m3_d6 x6 on x4.d6_id = x6.id and x6.d4_id = x5.id where x0.d5_id <> 5555766 and x0.in4 between 44 and 91 group by x5.st2, x0.d1_id;

-- case: r29
set hive.exec.reducers.max=4999;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x6.bi4 as b0, x2.bi1 + 1 as b1, avg(x8.d8_id) as b2 from m1_f0 x0, m1_d6 x1, m1_d4 x2, m1_d2 x3, m1_d7 x4, m1_d3 x5, m1_d1 x6, m1_d0 x7, m1_f2 x8 where x8.d1_id in (983142, 1076371, 1104918, 4270628) and x7.id >= 54 and x7.id < 5191 and x1.st0 = 'x1' and x0.d6_id = x1.id and x0.d4_id = x2.id and x0.d2_id = x3.id and x0.d7_id = x4.id and x0.d3_id = x5.id and x0.d1_id = x6.id and x0.d0_id = x7.id and x0.ticket = x8.ticket and x0.d7_id = x8.d7_id group by x6.bi4, x2.bi1 + 1 having avg(x8.d8_id) between 594060 and 22884082;

-- case: r30
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x2.fl3 as b0 from m0_d4 x0 join m0_d1 x1 on x0.d1_id = x1.id left join m0_d5 x2 on x2.d1_id = x1.id left join m0_f2 x3 on x3.d5_id = x2.id join m0_d0 x4 on x3.d0_id = x4.id join m0_f1 x5 on x5.d0_id = x4.id;

-- case: r31
set hive.stats.deserialization.factor=3.5;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d6_id as b0, sum(x1.id) as b1, count(*) as b2 from m4_f1 x0 left join m4_d4 x1 on x0.d4_id = x1.id and length(x1.va1) > 3 join m4_d5 x2 on x2.d4_id = x1.id join m4_d3 x3 on x2.d3_id = x3.id where x0.d2_id is null and x0.d7_id not in (58369, 73268, 95101, 101224) group by x0.d6_id sort by b0;

-- case: r32
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.exec.reducers.max=4999;
set hive.tez.max.partition.factor=3.5;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.d6_id as b0, x0.d0_id as b1, x3.st1 as b2, rank() over (partition by x0.d5_id order by x6.bo1) as b3 from m2_f2 x0, m2_d5 x1, m2_d0 x2, m2_f0 x3, m2_f1 x4, m2_d4 x5, m2_d8 x6 where x0.d5_id = x1.id and x0.d0_id = x2.id and x0.ticket = x3.ticket and x0.d5_id = x3.d5_id and x0.ticket = x4.ticket and x0.d5_id = x4.d5_id and x5.st0 = 'checkout' and x0.d4_id = x5.id and x6.st0 > 'paid' and x0.d8_id = x6.id;

-- case: r33
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.st2 as b0, case when x0.bi2 > 10 then 'high' else 'low' end as b1, x3.d1_id as b2, x1.in2 as b3, x0.d6_id as b4, x1.d7_id as b5 from m0_f0 x0 join m0_d8 x1 on x0.d8_id = x1.id join m0_d0 x2 on x0.d0_id = x2.id join m0_d5 x3 on x1.d5_id = x3.id where x1.in2 > 63 and x3.fl3 >= 36 and x3.fl3 < 79.5 distribute by b2 sort by b0;

-- case: r34
set hive.exec.reducers.max=20000;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.d2_id as b0, avg(x1.d6_id) as b1, sum(x0.do1) as b2, max(x1.d3_id) as b3 from m1_d8 x0, m1_f2 x1 where x1.d0_id in (2, 3, 4) and x1.d8_id = x0.id group by x1.d2_id;

-- case: r35
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.d0_id as b0, x0.st1 as b1, x1.do1 as b2, count(*) over (partition by x1.st0 order by x0.d5_id) as b3, lag(x0.d2_id) over (partition by x0.st1 order by x1.id) as b4 from m4_f0 x0 left join m4_d2 x1 on x0.d2_id = x1.id where x0.d5_id > 24984347;

-- case: r36
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.id as b0, x2.d2_id as b1, x7.st0 as b2 from m4_f0 x0 join m4_d0 x1 on x0.d0_id = x1.id join m4_f1 x2 on x0.ticket = x2.ticket and x0.d6_id = x2.d6_id join m4_d3 x3 on x0.d3_id = x3.id join m4_d6 x4 on x0.d6_id = x4.id join m4_d5 x5 on x0.d5_id = x5.id join m4_d2 x6 on x0.d2_id = x6.id join m4_f0 x7 on x0.ticket = x7.ticket and x0.d6_id = x7.d6_id where x3.in2 = 59 and x4.fl3 = 34 sort by b2;

-- case: r37
set hive.stats.fetch.column.stats=false;
set hive.groupby.skewindata=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.st0 as b0, x4.de2 as b1, x0.d1_id as b2, sum(x0.d6_id) as b3 from m5_f0 x0, m5_d2 x1, m5_d0 x2, m5_d1 x3, m5_d3 x4, m5_f1 x5 where (x0.d4_id <> 3694681 or x1.id = 7469323) and x1.ti2 > 99 and x0.d2_id = x1.id and x1.d0_id = x2.id and x3.d0_id = x2.id and x4.bo1 is not null and x4.d1_id = x3.id and x5.d3_id = x4.id group by x4.st0, x4.de2, x0.d1_id distribute by b2;

-- case: r38
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st1 as b0, max(x3.id) over (partition by x0.bi2 order by x2.st0) as b1 from m2_f2 x0 left join m2_d8 x1 on x0.d8_id = x1.id left join m2_f1 x2 on x2.d8_id = x1.id and x0.d5_id = x2.d5_id left join m2_d4 x3 on x0.d4_id = x3.id and x1.d4_id = x3.id left join m2_f1 x4 on x4.d4_id = x3.id and x0.ticket = x4.ticket where x0.bi2 = 14 and x2.bi3 >= 32 and x2.bi3 < 53;

-- case: r39
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select cast(x3.in3 as string) as b0, x0.do1 + 1 as b1, case when x3.d1_id > 10 then 'high' else 'low' end as b2, x0.d3_id as b3, x3.d7_id as b4, x0.do2 / 3 as b5 from m1_f0 x0 left join m1_d0 x1 on x0.d0_id = x1.id left join m1_d7 x2 on x2.d0_id = x1.id left join m1_f1 x3 on x3.d7_id = x2.id sort by b3 limit 10;

-- case: r40
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.id as b0, x3.do1 as b1, cast(x3.id as string) as b2, count(x3.id) as b3 from m4_d1 x0 join m4_d0 x1 on x0.d0_id = x1.id join m4_f0 x2 on x2.d0_id = x1.id join m4_d2 x3 on x2.d2_id = x3.id where (x3.ti2 < 39 or x3.st0 = 'x1') group by x0.id, x3.do1, cast(x3.id as string);

-- case: r41
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d8_id as b0, x0.d3_id as b1, count(*) as b2 from m4_f2 x0, m4_d3 x1, m4_d4 x2, m4_d1 x3 where x0.d3_id = x1.id and x0.d4_id = x2.id and x0.d1_id = x3.id group by x0.d8_id, x0.d3_id having count(*) <> 15833885;

-- case: r42
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(x0.st3) as b0, count(x4.st2) as b1 from m3_f0 x0 left join m3_d3 x1 on x0.d3_id = x1.id left join m3_d2 x2 on x0.d2_id = x2.id left join m3_d5 x3 on x0.d5_id = x3.id left join m3_f2 x4 on x0.ticket = x4.ticket and x0.d5_id = x4.d5_id left join m3_d1 x5 on x0.d1_id = x5.id left join m3_d8 x6 on x0.d8_id = x6.id where x0.fl2 < 59;

-- case: r43
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d2_id as b0, x0.va3 as b1, x0.st0 as b2, cast(x1.in1 as string) as b3 from m3_f1 x0 left join m3_d0 x1 on x0.d0_id = x1.id left join m3_d6 x2 on x2.d0_id = x1.id and x2.st0 <= 'north' where x0.d0_id = 3 distribute by b3;

-- case: r44
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(*) as b0, max(x0.d4_id) as b1 from m4_f2 x0, m4_d4 x1, m4_f1 x2, m4_d2 x3, m4_d7 x4, m4_f0 x5, m4_d8 x6, m4_d0 x7, m4_d4 x8 where x3.st0 is not null and x0.d7_id in (33134, 39184, 72174, 81401) and x0.d4_id = x1.id and x2.d4_id = x1.id and x0.d2_id = x3.id and x0.d7_id = x4.id and x5.d2_id = x3.id and x6.st0 >= 'paid' and x6.d7_id = x4.id and x0.d0_id = x7.id and x8.de2 > 46.5 and x2.d4_id = x8.id;

-- case: r45
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d4_id / 3 as b0, x2.id + 1 as b1, x5.st1 as b2, trim(x7.st2) as b3 from m2_f2 x0 join m2_d5 x1 on x0.d5_id = x1.id join m2_d8 x2 on x0.d8_id = x2.id join m2_f1 x3 on x3.d8_id = x2.id join m2_d4 x4 on x2.d4_id = x4.id join m2_f0 x5 on x5.d5_id = x1.id join m2_d0 x6 on x0.d0_id = x6.id join m2_d0 x7 on x5.d0_id = x7.id where x4.id <> 507 and x4.da1 >= '2021-09-18' and x4.ti2 is not null and x6.st2 not in ('x1', 'paid', 'checkout') order by b3 desc limit 100;

-- case: r46
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=3.5;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x6.id as b0, x0.st0 as b1, x8.d4_id as b2, min(x8.st0) as b3 from m2_f0 x0, m2_d4 x1, m2_d4 x2, m2_f1 x3, m2_d0 x4, m2_f0 x5, m2_d3 x6, m2_d6 x7, m2_f2 x8 where x1.id = 702 and x0.d4_id = x1.id and x0.d4_id = x2.id and x3.d4_id = x2.id and x0.d5_id = x3.d5_id and x3.d0_id = x4.id and x0.d0_id = x4.id and x3.ticket = x5.ticket and x3.d5_id = x5.d5_id and x5.d4_id = x1.id and x6.bi3 >= 20 and x6.bi3 < 87 and x3.d3_id = x6.id and x0.d3_id = x6.id and x7.bi4 in (45, 77, 91, 93) and x0.d6_id = x7.id and x5.d6_id = x7.id and x8.d4_id = x1.id and x8.d0_id = x4.id group by x6.id, x0.st0, x8.d4_id;

-- case: r47
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.d1_id as b0, x8.do3 as b1, avg(x4.de3) as b2, min(x8.id) as b3 from m2_f2 x0 left join m2_d5 x1 on x0.d5_id = x1.id left join m2_d8 x2 on x0.d8_id = x2.id and (x2.bo1 is not null or x2.do2 is null) left join m2_f2 x3 on x3.d5_id = x1.id left join m2_d0 x4 on x3.d0_id = x4.id left join m2_f0 x5 on x0.ticket = x5.ticket and x0.d5_id = x5.d5_id left join m2_f1 x6 on x6.d5_id = x1.id left join m2_d3 x7 on x6.d3_id = x7.id left join m2_d2 x8 on x7.d2_id = x8.id left join m2_d0 x9 on x7.d0_id = x9.id left join m2_d4 x10 on x2.d4_id = x10.id and x10.st0 >= 'checkout' where x7.d2_id in (42552, 80236, 267764, 299895) and x2.d4_id not in (1402, 1550, 1917, 4419) and x7.do1 < 6 group by x5.d1_id, x8.do3;

-- case: r48
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x0.va3 as b1, x0.bi1 as b2, lag(x4.d8_id) over (partition by x0.ticket order by x0.d1_id) as b3 from m3_f1 x0 join m3_d3 x1 on x0.d3_id = x1.id join m3_d8 x2 on x0.d8_id = x2.id join m3_d1 x3 on x1.d1_id = x3.id join m3_f0 x4 on x0.ticket = x4.ticket and x0.d1_id = x4.d1_id join m3_d1 x5 on x1.d1_id = x5.id where (x0.st0 = 'north' or x0.d3_id >= 3106071 and x0.d3_id < 11407577) and length(x1.va2) > 3 and x3.ti1 is null distribute by b1 sort by b0;

-- case: r49
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select case when x0.ticket > 10 then 'high' else 'low' end as b0, row_number() over (order by x4.ticket) as b1 from m5_f2 x0 join m5_d3 x1 on x0.d3_id = x1.id join m5_d1 x2 on x1.d1_id = x2.id and x0.d1_id = x2.id join m5_f1 x3 on x3.d3_id = x1.id and x0.d3_id = x3.d3_id join m5_f1 x4 on x4.d1_id = x2.id and x0.ticket = x4.ticket join m5_d0 x5 on x2.d0_id = x5.id and x0.d0_id = x5.id join m5_d8 x6 on x0.d8_id = x6.id join m5_f0 x7 on x7.d1_id = x2.id and x0.ticket = x7.ticket where not x1.bo1;

-- case: r50
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.d0_id as b0, count(distinct x4.st0) as b1, min(x2.va1) as b2 from m1_d4 x0 left join m1_d8 x1 on x1.d4_id = x0.id left join m1_f1 x2 on x2.d8_id = x1.id left join m1_d7 x3 on x2.d7_id = x3.id left join m1_f0 x4 on x4.d7_id = x3.id group by x4.d0_id;

-- case: r51
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.d3_id as b0 from m2_f0 x0 where x0.st0 = 'checkout' and x0.d6_id % 2 = 0 sort by b0;

-- case: r52
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select to_date(x3.ti4) as b0, x1.st0 as b1, x5.bi1 as b2, x6.d1_id as b3 from m0_f2 x0, m0_d6 x1, m0_d3 x2, m0_d7 x3, m0_d2 x4, m0_d5 x5, m0_d3 x6 where x1.sm2 not in (7, 86, 87, 88) and x0.d6_id = x1.id and x0.d3_id = x2.id and x0.d7_id = x3.id and x4.fl1 <= 88 and x0.d2_id = x4.id and x0.d5_id = x5.id and x0.d3_id = x6.id distribute by b0;

-- case: r53
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x3.va1 as b1, concat(x3.st0, '-') as b2, x2.d0_id as b3, rank() over (partition by x1.id order by x0.da1) as b4 from m1_d2 x0, m1_d0 x1, m1_d1 x2, m1_f1 x3, m1_d8 x4 where x1.st3 <> 'north' and x3.d0_id > 1 and x1.bi1 = 2 and x0.d0_id = x1.id and x2.d0_id = x1.id and x3.d1_id = x2.id and lower(x4.st0) = 'a' and x3.d8_id = x4.id;

-- case: r54
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.d3_id as b0, x9.in3 as b1 from m4_f1 x0 join m4_d3 x1 on x0.d3_id = x1.id join m4_d8 x2 on x2.d3_id = x1.id join m4_f2 x3 on x3.d8_id = x2.id join m4_d1 x4 on x3.d1_id = x4.id join m4_d5 x5 on x0.d5_id = x5.id join m4_d4 x6 on x3.d4_id = x6.id join m4_d2 x7 on x6.d2_id = x7.id join m4_d5 x8 on x8.d4_id = x6.id join m4_f0 x9 on x9.d5_id = x5.id where x5.fl3 >= 15 and x5.fl3 < 80.5 and x7.do1 = 45 and x0.d6_id < 23501 and x4.da1 between '2020-10-01' and '2023-02-28' distribute by b0;

-- case: r55
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.fl1 as b0, x0.d0_id as b1, count(distinct x0.d0_id) as b2, count(*) as b3 from m0_d2 x0 where x0.do2 < 11 group by x0.fl1, x0.d0_id;

-- case: r56
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st0 as b0, x0.id as b1, x0.in1 as b2, x1.bo2 as b3, rank() over (partition by x0.bi2 order by x1.id) as b4, count(*) over (order by x0.st0) as b5 from m3_d8 x0 join m3_d1 x1 on x0.d1_id = x1.id where x1.st0 = 'a';

-- case: r57
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select avg(x0.d3_id) as b0 from m3_f0 x0 join m3_d1 x1 on x0.d1_id = x1.id join m3_d2 x2 on x0.d2_id = x2.id where x0.d2_id > 5771858 and x1.st0 > 'a' and x2.bo1 = true;

-- case: r58
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select cast(x1.ti4 as string) as b0, x9.d8_id + 1 as b1, avg(x8.id) as b2, stddev(x8.id) as b3 from m5_f2 x0 join m5_d3 x1 on x0.d3_id = x1.id join m5_d0 x2 on x0.d0_id = x2.id join m5_d1 x3 on x1.d1_id = x3.id left join m5_f1 x4 on x4.d1_id = x3.id left join m5_f2 x5 on x5.d1_id = x3.id left join m5_f1 x6 on x6.d3_id = x1.id left join m5_d6 x7 on x7.d0_id = x2.id left join m5_d8 x8 on x5.d8_id = x8.id and x8.de1 >= 20 and x8.de1 < 71 join m5_f2 x9 on x9.d8_id = x8.id where length(x2.st2) > 3 and x3.id <= 10577965 and x2.do1 = 75 group by cast(x1.ti4 as string), x9.d8_id + 1 with rollup having avg(x8.id) <> 19145368;

-- case: r59
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.ti2 as b0, count(x1.ti2) as b1, sum(x0.d3_id) as b2 from m4_f2 x0 left join m4_d2 x1 on x0.d2_id = x1.id left join m4_d0 x2 on x1.d0_id = x2.id and x2.bi2 <= 54 left join m4_d4 x3 on x3.d2_id = x1.id and not (x3.va1 not in ('x1', 'paid')) group by x1.ti2 distribute by b2;

-- case: r60
set hive.tez.auto.reducer.parallelism=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d7_id as b0, x2.id as b1, max(x0.d2_id) as b2, avg(x0.d2_id) as b3 from m0_f2 x0 left join m0_d6 x1 on x0.d6_id = x1.id and x1.sm2 <= 47 left join m0_d0 x2 on x0.d0_id = x2.id left join m0_d3 x3 on x0.d3_id = x3.id group by x0.d7_id, x2.id with rollup;

-- case: r61
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st0 as b0, if(x0.bo1, 'y', 'n') as b1, row_number() over (partition by x0.ti3 order by x0.bo1) as b2, lag(x0.id) over (partition by x0.de2 order by x0.id) as b3 from m5_d3 x0 sort by b3;

-- case: r62
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set mapred.reduce.tasks=24;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.in2 as b0, x4.d6_id as b1, sum(x4.d1_id) as b2, count(distinct x1.st0) as b3, sum(x4.d5_id) as b4 from m4_f2 x0, m4_d3 x1, m4_d8 x2, m4_d7 x3, m4_f1 x4 where x0.d3_id = x1.id and x2.de2 >= 70 and x2.de2 < 68.5 and x2.d3_id = x1.id and not (x3.st0 not in ('a', 'north', 'checkout')) and x2.d7_id = x3.id and x4.d7_id = x3.id group by x1.in2, x4.d6_id;

-- case: r63
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.st3 as b0, x0.d6_id as b1, x5.d0_id + 1 as b2 from m3_f2 x0 left join m3_d4 x1 on x0.d4_id = x1.id and x1.st1 is not null left join m3_d5 x2 on x0.d5_id = x2.id and x2.va2 = 'checkout' left join m3_d6 x3 on x0.d6_id = x3.id left join m3_f0 x4 on x4.d5_id = x2.id left join m3_d1 x5 on x4.d1_id = x5.id left join m3_d0 x6 on x3.d0_id = x6.id left join m3_f1 x7 on x7.d5_id = x2.id left join m3_d2 x8 on x8.d0_id = x6.id left join m3_d0 x9 on x3.d0_id = x9.id left join m3_d8 x10 on x7.d8_id = x10.id and x10.in1 = 97 where not (x4.bi1 in (4, 10, 46, 82)) order by b0 desc limit 100;

-- case: r64
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select min(x1.sm2) as b0 from m2_f0 x0 join m2_d6 x1 on x0.d6_id = x1.id join m2_d5 x2 on x0.d5_id = x2.id join m2_d7 x3 on x3.d6_id = x1.id join m2_f1 x4 on x4.d5_id = x2.id join m2_f2 x5 on x5.d5_id = x2.id join m2_d8 x6 on x5.d8_id = x6.id join m2_d3 x7 on x4.d3_id = x7.id join m2_d4 x8 on x4.d4_id = x8.id where x1.st0 like '%x%';

-- case: r65
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.st0 as b0 from m0_f0 x0, m0_d7 x1, m0_d4 x2, m0_d4 x3, m0_d1 x4 where x4.do1 <> 32.5 and x0.d4_id between 39045597 and 82807803 and x0.d7_id = x1.id and x0.d4_id = x2.id and x0.d4_id = x3.id and x2.d1_id = x4.id and x0.d1_id = x4.id distribute by b0;

-- case: r66
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.ti2 as b0, x9.id as b1 from m4_f0 x0 left join m4_d6 x1 on x0.d6_id = x1.id left join m4_d0 x2 on x0.d0_id = x2.id left join m4_d2 x3 on x0.d2_id = x3.id left join m4_f1 x4 on x0.ticket = x4.ticket and x0.d6_id = x4.d6_id left join m4_d3 x5 on x0.d3_id = x5.id left join m4_f2 x6 on x0.ticket = x6.ticket and x0.d2_id = x6.d2_id left join m4_d5 x7 on x0.d5_id = x7.id left join m4_d2 x8 on x0.d2_id = x8.id and lower(x8.st0) = 'a' left join m4_d3 x9 on x0.d3_id = x9.id left join m4_d5 x10 on x0.d5_id = x10.id and x10.fl3 = 42.5 where (x3.do1 >= 15 and x3.do1 < 82 or x3.st0 <= 'a') sort by b1 limit 10;

-- case: r67
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.cbo.enable=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select max(x3.st0) as b0 from m2_f0 x0 left join m2_d1 x1 on x0.d1_id = x1.id and x1.ti3 = '2024-09-02 12:00:00' left join m2_d0 x2 on x1.d0_id = x2.id and x2.de3 in (33, 54, 79, 57.5) and x2.va1 = 'x1' left join m2_d2 x3 on x3.d0_id = x2.id left join m2_d7 x4 on x4.d2_id = x3.id left join m2_d6 x5 on x4.d6_id = x5.id and x5.ti3 <= 77 where x3.d0_id between 4336 and 5137;

-- case: r68
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x7.d6_id as b0, x7.d3_id as b1 from m2_f1 x0 left join m2_d5 x1 on x0.d5_id = x1.id left join m2_d8 x2 on x0.d8_id = x2.id left join m2_f2 x3 on x3.d5_id = x1.id left join m2_d4 x4 on x3.d4_id = x4.id left join m2_f2 x5 on x5.d8_id = x2.id left join m2_f1 x6 on x6.d5_id = x1.id left join m2_f0 x7 on x7.d5_id = x1.id left join m2_d0 x8 on x3.d0_id = x8.id left join m2_d0 x9 on x5.d0_id = x9.id left join m2_f0 x10 on x5.ticket = x10.ticket and x5.d5_id = x10.d5_id where x0.d0_id < 2 and lower(x1.va1) = 'a' order by b1 desc limit 100;

-- case: r69
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.max.partition.factor=3.5;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.id as b0, if(x0.bo2, 'y', 'n') as b1, x0.d2_id as b2, count(*) as b3, sum(x0.id) as b4, min(x0.st0) as b5 from m1_d6 x0 left join m1_d2 x1 on x0.d2_id = x1.id where x0.id % 2 = 0 and x0.d2_id > 771599 group by x0.id, if(x0.bo2, 'y', 'n'), x0.d2_id;

-- case: r70
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.fl1 as b0, x0.d3_id as b1, count(x0.st2) as b2, sum(x4.d5_id) as b3 from m0_f1 x0, m0_d4 x1, m0_d3 x2, m0_d1 x3, m0_f1 x4, m0_d2 x5, m0_d5 x6 where x1.in1 % 2 = 0 and x0.d4_id = x1.id and x0.d3_id = x2.id and x0.d1_id = x3.id and x2.d1_id = x3.id and x4.d1_id = x3.id and x0.d2_id = x4.d2_id and x0.d2_id = x5.id and x4.d2_id = x5.id and x4.d5_id = x6.id and x6.d3_id = x2.id group by x5.fl1, x0.d3_id with cube;

-- case: r71
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.d2_id as b0, case when x4.do1 > 10 then 'high' else 'low' end as b1, avg(x3.in2) as b2 from m2_f0 x0 join m2_d6 x1 on x0.d6_id = x1.id join m2_d7 x2 on x2.d6_id = x1.id join m2_d2 x3 on x2.d2_id = x3.id join m2_d3 x4 on x4.d2_id = x3.id join m2_d0 x5 on x4.d0_id = x5.id left join m2_d1 x6 on x6.d0_id = x5.id left join m2_f0 x7 on x7.d1_id = x6.id group by x4.d2_id, case when x4.do1 > 10 then 'high' else 'low' end;

-- case: r72
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.tez.container.size=12288;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.sm2 as b0, x2.st2 as b1, case when x0.d1_id > 10 then 'high' else 'low' end as b2, x2.d6_id / 3 as b3, x0.st0 as b4, x0.d8_id as b5 from m5_f2 x0 join m5_d1 x1 on x0.d1_id = x1.id join m5_f1 x2 on x0.ticket = x2.ticket and x0.d3_id = x2.d3_id and x2.d1_id = x1.id where x1.st1 <= 'checkout' limit 1000;

-- case: r73
set hive.stats.fetch.column.stats=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.id as b0, sum(x2.do3) as b1, count(distinct x0.ticket) as b2 from m4_f0 x0 join m4_d6 x1 on x0.d6_id = x1.id join m4_d0 x2 on x0.d0_id = x2.id where (x2.id % 2 = 0 or x0.d0_id not in (1, 4, 6)) group by x2.id;

-- case: r74
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.id as b0, x0.d8_id as b1, x0.st0 as b2, x0.d2_id as b3, count(*) over (partition by x0.d5_id order by x0.d2_id) as b4 from m0_f1 x0 left join m0_f2 x1 on x0.ticket = x1.ticket and x0.d2_id = x1.d2_id left join m0_d4 x2 on x0.d4_id = x2.id left join m0_d3 x3 on x1.d3_id = x3.id and lower(x3.st0) = 'a' where x3.st0 = 'x1' and x2.d1_id is not null;

-- case: r75
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x0.ticket * 2 as b1, x0.va1 as b2, row_number() over (partition by x0.d8_id order by x0.va1) as b3 from m1_f1 x0;

-- case: r76
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.do3 as b0, x0.st2 as b1, x0.st0 as b2, x0.d6_id as b3 from m5_f1 x0 left join m5_d6 x1 on x0.d6_id = x1.id;

-- case: r77
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.d2_id as b0, x0.d5_id as b1, x2.d1_id as b2, x2.bi2 as b3, x0.d4_id as b4 from m0_f1 x0 join m0_d0 x1 on x0.d0_id = x1.id join m0_f0 x2 on x0.ticket = x2.ticket and x0.d2_id = x2.d2_id join m0_d2 x3 on x0.d2_id = x3.id left join m0_f1 x4 on x0.ticket = x4.ticket and x0.d2_id = x4.d2_id join m0_d8 x5 on x0.d8_id = x5.id where x1.st2 > 'north' sort by b4;

-- case: r78
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.st0 as b0, cast(x1.id as string) as b1, x3.do2 as b2 from m0_d7 x0 left join m0_d8 x1 on x1.d7_id = x0.id left join m0_f0 x2 on x2.d8_id = x1.id left join m0_d4 x3 on x2.d4_id = x3.id left join m0_d2 x4 on x3.d2_id = x4.id where x3.do2 <= 85 sort by b2;

-- case: r79
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.id as b0, x1.ticket as b1, x1.va3 as b2, x1.d0_id as b3, x1.st0 as b4, x1.in4 as b5 from m3_d3 x0 left join m3_f1 x1 on x1.d3_id = x0.id where x1.va3 like '%x%' sort by b0;

-- case: r80
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select case when x0.d1_id > 10 then 'high' else 'low' end as b0, count(*) as b1 from m0_d2 x0 group by case when x0.d1_id > 10 then 'high' else 'low' end;

-- case: r81
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d0_id as b0, x0.ticket as b1, sum(x0.d1_id) as b2, count(x0.do2) as b3, sum(x0.do2) as b4 from m1_f0 x0 join m1_d1 x1 on x0.d1_id = x1.id join m1_d0 x2 on x1.d0_id = x2.id where x2.bi1 <> 13 group by x0.d0_id, x0.ticket distribute by b1;

-- case: r82
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.de2 as b0, x1.in4 as b1, x0.d5_id as b2, count(distinct x3.id) as b3, count(distinct x0.d0_id) as b4 from m3_f2 x0 left join m3_f1 x1 on x0.ticket = x1.ticket and x0.d1_id = x1.d1_id left join m3_d7 x2 on x0.d7_id = x2.id and x2.bi1 > 34 left join m3_d0 x3 on x1.d0_id = x3.id group by x1.de2, x1.in4, x0.d5_id;

-- case: r83
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.d0_id * 2 as b0, x0.d1_id as b1, x0.d2_id as b2, x5.d7_id as b3, x0.d0_id / 3 as b4 from m4_f2 x0 join m4_d7 x1 on x0.d7_id = x1.id join m4_d8 x2 on x2.d7_id = x1.id and x0.d8_id = x2.id join m4_f1 x3 on x3.d8_id = x2.id and x3.d7_id = x1.id join m4_d3 x4 on x2.d3_id = x4.id and x3.d3_id = x4.id join m4_f1 x5 on x5.d8_id = x2.id and x0.d7_id = x5.d7_id where not (x0.d3_id in (1831306, 8803916, 10988286, 11571600)) and x2.st1 >= 'x1' distribute by b3 sort by b2;

-- case: r84
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.st0 as b0, sum(x11.ticket) as b1, min(x9.d7_id) as b2 from m2_f0 x0, m2_d0 x1, m2_d1 x2, m2_d3 x3, m2_d2 x4, m2_d4 x5, m2_d8 x6, m2_d0 x7, m2_f2 x8, m2_f1 x9, m2_f0 x10, m2_f1 x11 where x1.st0 in ('paid', 'north', 'checkout') and x1.st2 not in ('a', 'paid', 'north') and x0.d0_id = x1.id and x2.d0_id = x1.id and x3.bi3 >= 2 and x3.bi3 < 67 and x3.d0_id = x1.id and x4.d0_id = x1.id and x0.d4_id = x5.id and not x6.bo1 and x6.d4_id = x5.id and x7.de3 >= 26 and x7.de3 < 13.5 and x3.d0_id = x7.id and x8.d0_id = x1.id and x9.d4_id = x5.id and x10.d1_id = x2.id and x11.d0_id = x7.id group by x3.st0 order by b2;

-- case: r85
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=12288;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.d1_id as b0, x0.in2 + 1 as b1, x0.do3 as b2 from m2_d2 x0 where x0.st0 = 'paid' and x0.d0_id is not null and x0.id <> 157052;

-- case: r86
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.id as b0, x0.id as b1, x2.st2 as b2, x0.in2 as b3, count(*) over (partition by x2.st0 order by x2.va1) as b4 from m2_d2 x0 left join m2_d1 x1 on x0.d1_id = x1.id left join m2_d0 x2 on x1.d0_id = x2.id left join m2_f2 x3 on x3.d0_id = x2.id;

-- case: r87
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x2.st0 as b0, x1.st0 as b1 from m5_d2 x0 join m5_f1 x1 on x1.d2_id = x0.id join m5_d6 x2 on x1.d6_id = x2.id where x1.d6_id >= 485194 and x1.d6_id < 8560027 and x2.ti3 = 55 and x1.d3_id = 18816937 order by b1 desc limit 100;

-- case: r88
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.ticket as b0, count(*) as b1, avg(x0.d3_id) as b2 from m5_f2 x0 left join m5_d3 x1 on x0.d3_id = x1.id left join m5_d0 x2 on x0.d0_id = x2.id left join m5_d1 x3 on x0.d1_id = x3.id left join m5_d8 x4 on x0.d8_id = x4.id and x4.de1 = 6 left join m5_f0 x5 on x0.ticket = x5.ticket and x0.d3_id = x5.d3_id group by x0.ticket;

-- case: r89
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.stats.fetch.column.stats=true;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.bi2 * 2 as b0, x9.do2 as b1, count(*) as b2 from m1_f1 x0 join m1_d8 x1 on x0.d8_id = x1.id left join m1_d4 x2 on x1.d4_id = x2.id and x2.bi1 = 86 join m1_f1 x3 on x3.d8_id = x1.id left join m1_d1 x4 on x0.d1_id = x4.id join m1_d0 x5 on x4.d0_id = x5.id join m1_d7 x6 on x6.d0_id = x5.id join m1_d0 x7 on x6.d0_id = x7.id left join m1_f1 x8 on x8.d7_id = x6.id left join m1_f0 x9 on x9.d7_id = x6.id join m1_d2 x10 on x10.d0_id = x7.id join m1_d1 x11 on x11.d0_id = x7.id where x3.d7_id = 10081 and x8.d8_id >= 3301494 and x8.d8_id < 21567754 and x1.fl3 <= 66 and x1.bi2 >= 98 and x10.bi3 not in (4, 17, 26, 70) and x11.bi2 between 27 and 100 group by x1.bi2 * 2, x9.do2 having count(*) = 28 order by b0 desc limit 100;

-- case: r90
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d3_id as b0, x0.d5_id as b1, sum(x0.bi1) as b2, count(*) as b3, count(distinct x0.bi1) as b4 from m0_f2 x0 left join m0_d6 x1 on x0.d6_id = x1.id left join m0_d3 x2 on x0.d3_id = x2.id where x0.bi1 in (3, 4, 7, 19) and x0.d0_id < 1282781 group by x0.d3_id, x0.d5_id;

-- case: r91
set hive.exec.reducers.max=99;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.d0_id as b0, x0.d1_id as b1, x0.do3 as b2, count(x7.st0) as b3 from m5_f1 x0 left join m5_f1 x1 on x0.ticket = x1.ticket and x0.d6_id = x1.d6_id join m5_f0 x2 on x1.ticket = x2.ticket and x1.d6_id = x2.d6_id left join m5_d2 x3 on x2.d2_id = x3.id and x3.st0 <> 'north' left join m5_d4 x4 on x4.d2_id = x3.id join m5_d2 x5 on x4.d2_id = x5.id join m5_d0 x6 on x5.d0_id = x6.id join m5_d6 x7 on x7.d0_id = x6.id join m5_d8 x8 on x8.d6_id = x7.id join m5_d6 x9 on x8.d6_id = x9.id join m5_d0 x10 on x9.d0_id = x10.id where x0.d2_id = 3926160 and x5.do1 is null and x6.do1 >= 43 and x6.do1 < 97.5 group by x5.d0_id, x0.d1_id, x0.do3;

-- case: r92
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.id as b0, x1.do2 as b1, x1.d6_id as b2, x1.va3 as b3 from m1_d4 x0 left join m1_f0 x1 on x1.d4_id = x0.id cluster by b1;

-- case: r93
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x1.id + 1 as b0 from m1_d1 x0, m1_d0 x1 where x1.st3 like '%x%' and x1.st0 = 'checkout' and x1.st3 not in ('paid', 'checkout') and x0.d0_id = x1.id;

-- case: r94
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select sum(x0.d7_id) as b0, min(x0.d2_id) as b1 from m1_f0 x0 left join m1_d7 x1 on x0.d7_id = x1.id left join m1_d0 x2 on x1.d0_id = x2.id and x0.d0_id = x2.id left join m1_d2 x3 on x3.d0_id = x2.id and x0.d2_id = x3.id where x0.d7_id = 174149 and x0.do2 is null;

-- case: r95
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.d1_id as b0, x0.ti2 as b1, x0.st0 as b2 from m2_f0 x0 left join m2_d5 x1 on x0.d5_id = x1.id and x1.va1 <= 'a';

-- case: r96
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.st0 as b0, substr(x0.st2, 1, 4) as b1, x0.ticket as b2, x0.d0_id as b3, x0.do3 as b4 from m5_f1 x0 left join m5_d2 x1 on x0.d2_id = x1.id left join m5_d0 x2 on x0.d0_id = x2.id left join m5_d4 x3 on x3.d2_id = x1.id order by b1;

-- case: r97
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select cast(x1.ti2 as string) as b0, x0.id as b1 from m5_d4 x0 join m5_d2 x1 on x0.d2_id = x1.id where (x1.ti2 not in (28, 48, 59, 93) or x1.st0 = 'a') distribute by b1;

-- case: r98
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.do4 as b0, x1.va2 as b1, x1.d1_id + 1 as b2, x7.ticket as b3, x3.st0 as b4 from m3_d1 x0 join m3_d3 x1 on x1.d1_id = x0.id join m3_f0 x2 on x2.d3_id = x1.id join m3_d2 x3 on x2.d2_id = x3.id join m3_d0 x4 on x3.d0_id = x4.id join m3_f2 x5 on x5.d0_id = x4.id join m3_d5 x6 on x5.d5_id = x6.id join m3_f1 x7 on x7.d5_id = x6.id join m3_d8 x8 on x7.d8_id = x8.id where x7.in4 <= 73 and x3.fl2 between 28 and 66.5 and x6.va2 = 'paid' distribute by b4;

-- case: r99
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.exec.reducers.max=99;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.st0 as b0 from m0_d8 x0 join m0_f0 x1 on x1.d8_id = x0.id where x0.st0 > 'paid' and x0.d5_id between 6767470 and 81450182 cluster by b0;

-- case: r100
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.d0_id as b0, sum(x2.d8_id) as b1, count(distinct x0.va3) as b2, sum(x2.d3_id) as b3 from m1_f0 x0 left join m1_d6 x1 on x0.d6_id = x1.id and x1.in1 % 2 = 0 left join m1_f2 x2 on x2.d6_id = x1.id and x0.d7_id = x2.d7_id left join m1_d2 x3 on x1.d2_id = x3.id and x0.d2_id = x3.id and x3.in4 < 81 where (x0.d0_id is not null or x0.va3 <> 'x1') group by x2.d0_id;

-- case: r101
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.de2 as b0, lag(x5.de2) over (partition by x5.ti4 order by x6.d1_id) as b1, row_number() over (partition by x6.ticket order by x6.ticket) as b2 from m5_f1 x0, m5_f1 x1, m5_d6 x2, m5_d1 x3, m5_d0 x4, m5_d3 x5, m5_f0 x6, m5_d2 x7, m5_d8 x8, m5_f2 x9, m5_d4 x10 where x9.st0 = 'paid' and x0.ticket = x1.ticket and x0.d6_id = x1.d6_id and x0.d6_id = x2.id and x1.d6_id = x2.id and x3.st0 = 'paid' and x0.d1_id = x3.id and x1.d1_id = x3.id and x1.d0_id = x4.id and x3.d0_id = x4.id and x0.d3_id = x5.id and x1.d3_id = x5.id and x6.d1_id = x3.id and x6.d3_id = x5.id and x0.d2_id = x7.id and x7.d0_id = x4.id and x8.d6_id = x2.id and x9.d3_id = x5.id and x0.ticket = x9.ticket and x10.d2_id = x7.id and x6.d4_id = x10.id;

-- case: r102
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.st2 as b0, x4.do1 as b1, x0.bi1 as b2, x5.st0 as b3, x5.st1 as b4, x3.id as b5 from m2_f1 x0 join m2_f2 x1 on x0.ticket = x1.ticket and x0.d5_id = x1.d5_id join m2_d4 x2 on x0.d4_id = x2.id join m2_d7 x3 on x0.d7_id = x3.id join m2_d3 x4 on x0.d3_id = x4.id left join m2_f0 x5 on x0.ticket = x5.ticket and x0.d5_id = x5.d5_id where (x4.st2 <= 'x1' or x0.d4_id % 2 = 0) and x4.st0 not in ('a', 'north', 'checkout') order by b5 desc limit 100;

-- case: r103
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.fetch.column.stats=false;
set hive.groupby.skewindata=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x7.id as b0, x4.st0 as b1, x5.bi2 as b2, x7.do1 as b3, x6.va2 as b4, x8.d1_id as b5 from m4_f0 x0 join m4_d2 x1 on x0.d2_id = x1.id join m4_d3 x2 on x0.d3_id = x2.id join m4_d5 x3 on x0.d5_id = x3.id join m4_d6 x4 on x0.d6_id = x4.id join m4_d0 x5 on x0.d0_id = x5.id join m4_f1 x6 on x0.ticket = x6.ticket and x0.d6_id = x6.d6_id join m4_d2 x7 on x0.d2_id = x7.id join m4_f2 x8 on x0.ticket = x8.ticket and x0.d2_id = x8.d2_id where x2.st0 = 'north' and length(x3.st2) > 3 and x5.do3 >= 26.5 distribute by b2 sort by b2;

-- case: r104
set hive.exec.reducers.max=4999;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x9.do1 as b0, x2.id * 2 as b1 from m2_d2 x0 left join m2_d0 x1 on x0.d0_id = x1.id and not (x1.st2 = 'a') join m2_d1 x2 on x2.d0_id = x1.id join m2_f0 x3 on x3.d1_id = x2.id join m2_d4 x4 on x3.d4_id = x4.id left join m2_d8 x5 on x5.d4_id = x4.id join m2_f2 x6 on x6.d8_id = x5.id left join m2_d5 x7 on x6.d5_id = x7.id join m2_f1 x8 on x8.d5_id = x7.id join m2_d3 x9 on x8.d3_id = x9.id where lower(x2.st4) = 'a' and x9.bi3 < 25 cluster by b0;

-- case: r105
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.stats.deserialization.factor=3.5;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d0_id as b0, case when x3.do2 > 10 then 'high' else 'low' end as b1, x0.d1_id as b2, cast(x0.ticket as string) as b3 from m0_f1 x0 join m0_d1 x1 on x0.d1_id = x1.id join m0_d3 x2 on x0.d3_id = x2.id join m0_d4 x3 on x0.d4_id = x3.id join m0_d5 x4 on x0.d5_id = x4.id join m0_d0 x5 on x0.d0_id = x5.id join m0_d8 x6 on x0.d8_id = x6.id join m0_d2 x7 on x0.d2_id = x7.id where x6.in2 is null and x7.fl1 = 92.5 sort by b2 limit 10;

-- case: r106
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.d5_id as b0, x2.st0 as b1, x3.d1_id as b2, count(*) as b3, count(distinct x10.ticket) as b4 from m2_d3 x0 join m2_d0 x1 on x0.d0_id = x1.id join m2_d3 x2 on x2.d0_id = x1.id join m2_f0 x3 on x3.d3_id = x2.id join m2_f1 x4 on x3.ticket = x4.ticket and x3.d5_id = x4.d5_id join m2_d7 x5 on x4.d7_id = x5.id join m2_d6 x6 on x5.d6_id = x6.id join m2_d7 x7 on x7.d6_id = x6.id join m2_d2 x8 on x7.d2_id = x8.id join m2_d3 x9 on x9.d2_id = x8.id join m2_f0 x10 on x10.d3_id = x9.id group by x3.d5_id, x2.st0, x3.d1_id with rollup;

-- case: r107
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.va2 as b0, x0.d7_id as b1, max(x8.st0) as b2 from m0_f2 x0 join m0_d7 x1 on x0.d7_id = x1.id join m0_d0 x2 on x0.d0_id = x2.id join m0_d2 x3 on x3.d0_id = x2.id join m0_d3 x4 on x4.d0_id = x2.id join m0_d1 x5 on x4.d1_id = x5.id join m0_d4 x6 on x6.d2_id = x3.id join m0_f0 x7 on x7.d4_id = x6.id join m0_d8 x8 on x8.d7_id = x1.id join m0_d5 x9 on x9.d3_id = x4.id where x6.d2_id % 2 = 0 and x4.ti2 >= '2023-03-23 12:00:00' and x8.st0 not in ('a', 'paid', 'north') and x9.fl3 between 49 and 56.5 group by x0.va2, x0.d7_id;

-- case: r108
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.sm3 as b0, x2.id as b1, x2.sm2 as b2, x2.sm3 as b3, x3.sm2 as b4 from m0_f2 x0 join m0_d0 x1 on x0.d0_id = x1.id join m0_d6 x2 on x0.d6_id = x2.id join m0_d6 x3 on x0.d6_id = x3.id join m0_d3 x4 on x0.d3_id = x4.id join m0_d5 x5 on x0.d5_id = x5.id join m0_d2 x6 on x0.d2_id = x6.id where x3.va1 < 'checkout' and x1.st0 <> 'x1' and x4.do1 > 76 and (x5.bi1 > 7 or x5.ti2 between 3 and 89) distribute by b3;

-- case: r109
set hive.tez.max.partition.factor=1.0;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select case when x0.d0_id > 10 then 'high' else 'low' end as b0, x0.d5_id as b1, x0.d7_id as b2, sum(x0.d5_id) as b3, avg(x0.ticket) as b4, sum(x0.d7_id) as b5 from m0_f2 x0 join m0_d3 x1 on x0.d3_id = x1.id where length(x0.st0) > 3 and x0.d7_id = 5214917 and x1.st0 >= 'checkout' group by case when x0.d0_id > 10 then 'high' else 'low' end, x0.d5_id, x0.d7_id;

-- case: r110
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.d6_id as b0 from m1_f2 x0 left join m1_d8 x1 on x0.d8_id = x1.id left join m1_d1 x2 on x0.d1_id = x2.id and x2.bi4 <> 87 where x2.id not in (392391, 788607, 3995547, 4124211) and x0.d0_id % 2 = 0;

-- case: r111
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=99;
set hive.tez.max.partition.factor=3.5;
set hive.tez.min.partition.factor=0.01;
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d3_id as b0, x5.d2_id as b1, x2.bi4 as b2, row_number() over (partition by x2.d1_id order by x3.d0_id) as b3, row_number() over (partition by x4.bi2 order by x0.d7_id) as b4 from m0_f2 x0, m0_d2 x1, m0_d5 x2, m0_d7 x3, m0_d1 x4, m0_f0 x5 where (x0.d6_id >= 23 or x1.st0 in ('a', 'paid', 'checkout')) and length(x0.st0) > 3 and x0.d2_id = x1.id and x0.d5_id = x2.id and x0.d7_id = x3.id and x2.d1_id = x4.id and x5.d7_id = x3.id;

-- case: r112
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.st3 as b0 from m3_f1 x0 join m3_d2 x1 on x0.d2_id = x1.id join m3_d5 x2 on x0.d5_id = x2.id join m3_d4 x3 on x2.d4_id = x3.id join m3_f2 x4 on x4.d4_id = x3.id and x4.d5_id = x2.id join m3_d6 x5 on x5.d4_id = x3.id and x4.d6_id = x5.id join m3_d0 x6 on x4.d0_id = x6.id and x5.d0_id = x6.id where x0.d2_id = 4347621 and lower(x3.st2) = 'a' sort by b0;

-- case: r113
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.sm1 as b0, x0.d2_id * 2 as b1, x0.d6_id as b2, count(x0.st0) as b3 from m2_d7 x0 group by x0.sm1, x0.d2_id * 2, x0.d6_id;

-- case: r114
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d3_id as b0 from m4_f2 x0 join m4_d7 x1 on x0.d7_id = x1.id join m4_d8 x2 on x2.d7_id = x1.id join m4_d3 x3 on x2.d3_id = x3.id where x3.ti1 is null limit 1000;

-- case: r115
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, x1.id as b1, x1.d0_id as b2 from m2_d2 x0 join m2_d3 x1 on x1.d2_id = x0.id where not (x1.bi3 = 100) order by b2;

-- case: r116
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select case when x5.do1 > 10 then 'high' else 'low' end as b0, substr(x3.st0, 1, 4) as b1, x0.st0 as b2 from m5_f2 x0 left join m5_d8 x1 on x0.d8_id = x1.id join m5_d6 x2 on x1.d6_id = x2.id join m5_d0 x3 on x2.d0_id = x3.id left join m5_f0 x4 on x4.d0_id = x3.id join m5_d2 x5 on x4.d2_id = x5.id where not (x3.st0 is null) and x5.st0 <= 'checkout' distribute by b2 sort by b1;

-- case: r117
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.tez.container.size=4096;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x7.id as b0, x1.st0 as b1, x7.st0 as b2, count(*) as b3 from m5_d2 x0 left join m5_d0 x1 on x0.d0_id = x1.id left join m5_f1 x2 on x2.d0_id = x1.id left join m5_d3 x3 on x2.d3_id = x3.id left join m5_d1 x4 on x3.d1_id = x4.id and length(x4.st1) > 3 left join m5_f0 x5 on x5.d1_id = x4.id left join m5_d4 x6 on x5.d4_id = x6.id and x6.ti4 = 57 left join m5_d2 x7 on x6.d2_id = x7.id where not (x2.d0_id <> 764251) group by x7.id, x1.st0, x7.st0;

-- case: r118
set hive.tez.auto.reducer.parallelism=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select trim(x4.st0) as b0, x1.st0 as b1, x3.bi4 as b2, count(*) over (partition by x7.da3 order by x1.d0_id) as b3, count(*) over (partition by x0.d5_id order by x0.st0) as b4 from m0_f2 x0 left join m0_f2 x1 on x0.ticket = x1.ticket and x0.d2_id = x1.d2_id left join m0_d3 x2 on x0.d3_id = x2.id left join m0_d5 x3 on x0.d5_id = x3.id left join m0_d6 x4 on x0.d6_id = x4.id left join m0_d0 x5 on x0.d0_id = x5.id left join m0_d2 x6 on x0.d2_id = x6.id and x6.fl1 in (23, 91, 43.5, 85.5) left join m0_d7 x7 on x0.d7_id = x7.id and not (x7.bo1) where x3.ti2 >= 41;

-- case: r119
set hive.exec.reducers.max=20000;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.d5_id as b0 from m4_d4 x0 join m4_f1 x1 on x1.d4_id = x0.id join m4_d6 x2 on x1.d6_id = x2.id left join m4_f0 x3 on x3.d6_id = x2.id join m4_d0 x4 on x3.d0_id = x4.id join m4_d1 x5 on x5.d0_id = x4.id left join m4_f1 x6 on x6.d1_id = x5.id join m4_d6 x7 on x6.d6_id = x7.id where x7.fl1 between 18 and 90.5;

-- case: r120
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.ticket as b0, count(distinct x3.bi2) as b1, min(x2.st1) as b2 from m5_f0 x0 left join m5_d2 x1 on x0.d2_id = x1.id left join m5_d1 x2 on x0.d1_id = x2.id left join m5_d7 x3 on x0.d7_id = x3.id left join m5_f0 x4 on x4.d7_id = x3.id and x4.d1_id = x2.id left join m5_d0 x5 on x2.d0_id = x5.id and x0.d0_id = x5.id left join m5_f2 x6 on x6.d1_id = x2.id and x0.ticket = x6.ticket left join m5_f1 x7 on x7.d2_id = x1.id and x7.d1_id = x2.id left join m5_d3 x8 on x7.d3_id = x8.id and x0.d3_id = x8.id and x8.de2 is null left join m5_d0 x9 on x2.d0_id = x9.id and x7.d0_id = x9.id where x0.d0_id = 4264426 group by x0.ticket;

-- case: r121
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.cbo.enable=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d2_id + 1 as b0, sum(x0.in4) as b1 from m3_f1 x0 join m3_d1 x1 on x0.d1_id = x1.id join m3_d8 x2 on x0.d8_id = x2.id join m3_d2 x3 on x0.d2_id = x3.id join m3_d5 x4 on x0.d5_id = x4.id where x0.d2_id = 3675858 and x4.id = 4814480 and x0.bi1 not in (41, 57, 68, 72) and x2.in1 is null group by x0.d2_id + 1;

-- case: r122
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(*) as b0, count(distinct x4.in1) as b1, avg(x0.d2_id) as b2 from m5_f0 x0 join m5_f2 x1 on x0.ticket = x1.ticket and x0.d1_id = x1.d1_id join m5_d3 x2 on x0.d3_id = x2.id join m5_d2 x3 on x0.d2_id = x3.id join m5_d4 x4 on x0.d4_id = x4.id join m5_d2 x5 on x0.d2_id = x5.id where x0.bo3 = true and x0.d2_id not in (2463771, 3639298, 4338669, 5130210) and x2.ti4 in (16, 19, 60, 81) and x5.do1 not in (87, 14.5, 36.5, 40.5) sort by b1 limit 10;

-- case: r123
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select case when x0.d1_id > 10 then 'high' else 'low' end as b0, x0.va3 as b1, max(x1.st2) as b2, count(x0.ticket) as b3, count(*) as b4 from m0_f0 x0, m0_d0 x1, m0_d6 x2, m0_d2 x3, m0_d7 x4 where x0.d0_id = x1.id and x0.d6_id = x2.id and x0.d2_id = x3.id and x3.d0_id = x1.id and x4.d0_id = x1.id and x0.d7_id = x4.id group by case when x0.d1_id > 10 then 'high' else 'low' end, x0.va3;

-- case: r124
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x5.id as b0, x9.d5_id as b1 from m0_f0 x0 join m0_d4 x1 on x0.d4_id = x1.id join m0_d7 x2 on x0.d7_id = x2.id join m0_f1 x3 on x0.ticket = x3.ticket and x0.d5_id = x3.d5_id join m0_d2 x4 on x0.d2_id = x4.id join m0_d1 x5 on x0.d1_id = x5.id join m0_d8 x6 on x0.d8_id = x6.id join m0_d5 x7 on x0.d5_id = x7.id join m0_d1 x8 on x0.d1_id = x8.id join m0_d8 x9 on x0.d8_id = x9.id join m0_d0 x10 on x0.d0_id = x10.id where x0.bi2 is null and x0.va3 > 'a' and x1.do2 >= 42 and x1.do2 < 64.5 and x5.fl3 is not null and x6.da1 <= '2024-12-11' and x7.bi1 is null sort by b0;

-- case: r125
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=false;
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d7_id as b0, x0.st0 as b1, x0.d3_id as b2, x0.d2_id as b3 from m0_f2 x0 join m0_d0 x1 on x0.d0_id = x1.id join m0_d7 x2 on x2.d0_id = x1.id join m0_d0 x3 on x0.d0_id = x3.id join m0_d8 x4 on x4.d7_id = x2.id join m0_f0 x5 on x5.d7_id = x2.id where x0.st0 = 'checkout' and x0.d0_id <= 2720103 distribute by b3;

-- case: r126
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.map.aggr=false;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.ticket as b0, x0.d1_id as b1, x0.bi3 + 1 as b2, sum(x0.d0_id) as b3, avg(x0.d6_id) as b4 from m1_f2 x0 left join m1_d1 x1 on x0.d1_id = x1.id where (x0.d2_id between 1241177 and 7077303 or x0.d4_id <= 10903421) and x0.d1_id is not null group by x0.ticket, x0.d1_id, x0.bi3 + 1 order by b2;

-- case: r127
set hive.tez.container.size=4096;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.d0_id as b0, x0.d7_id + 1 as b1, x2.id as b2, x1.do1 as b3, x7.d8_id as b4, x0.d6_id as b5 from m5_f0 x0 join m5_d0 x1 on x0.d0_id = x1.id join m5_d6 x2 on x0.d6_id = x2.id and x2.d0_id = x1.id join m5_f1 x3 on x0.ticket = x3.ticket and x0.d1_id = x3.d1_id and x3.d6_id = x2.id join m5_d8 x4 on x4.d6_id = x2.id join m5_d2 x5 on x5.d0_id = x1.id and x0.d2_id = x5.id join m5_d1 x6 on x6.d0_id = x1.id and x0.d1_id = x6.id join m5_f2 x7 on x7.d0_id = x1.id and x7.d8_id = x4.id where x7.st1 <= 'north' and x0.d3_id > 2004960 and x1.st0 > 'checkout' and x5.ti2 is not null cluster by b5;

-- case: r128
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select stddev(x7.d7_id) as b0 from m5_f1 x0 join m5_d0 x1 on x0.d0_id = x1.id join m5_d6 x2 on x0.d6_id = x2.id join m5_d1 x3 on x0.d1_id = x3.id join m5_d3 x4 on x0.d3_id = x4.id join m5_d2 x5 on x0.d2_id = x5.id join m5_f2 x6 on x0.ticket = x6.ticket and x0.d3_id = x6.d3_id join m5_f0 x7 on x0.ticket = x7.ticket and x0.d6_id = x7.d6_id join m5_d1 x8 on x0.d1_id = x8.id join m5_d2 x9 on x0.d2_id = x9.id where (x4.ti3 >= 74 or x4.ti4 is null) and x8.st0 is not null;

-- case: r129
set hive.stats.fetch.column.stats=true;
set hive.map.aggr=false;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.bi1 as b0, x1.va2 as b1, length(x4.st3) as b2, sum(x5.fl3) as b3, count(*) as b4, count(distinct x4.fl2) as b5 from m3_f0 x0 join m3_d3 x1 on x0.d3_id = x1.id join m3_d5 x2 on x0.d5_id = x2.id join m3_d8 x3 on x0.d8_id = x3.id join m3_f0 x4 on x0.ticket = x4.ticket and x0.d3_id = x4.d3_id join m3_d2 x5 on x0.d2_id = x5.id where x3.in1 = 20 and x3.st0 = 'north' group by x0.bi1, x1.va2, length(x4.st3) having count(*) is null;

-- case: r130
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st3 as b0, x0.d5_id as b1, x0.bi2 as b2, x1.id as b3, row_number() over (partition by x0.d5_id order by x0.st3) as b4 from m2_f2 x0 join m2_d0 x1 on x0.d0_id = x1.id join m2_d5 x2 on x0.d5_id = x2.id join m2_f1 x3 on x3.d5_id = x2.id where x0.st0 <> 'paid' and x1.va1 <= 'checkout' and x2.st3 = 'north';

-- case: r131
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select avg(x0.bi2) as b0 from m0_d1 x0 where (x0.fl3 = 42 or x0.id % 2 = 0);

-- case: r132
set hive.exec.reducers.max=4999;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(*) as b0, count(distinct x9.bi1) as b1, sum(x4.ti4) as b2 from m3_f0 x0 left join m3_d2 x1 on x0.d2_id = x1.id left join m3_f1 x2 on x0.ticket = x2.ticket and x0.d3_id = x2.d3_id left join m3_d1 x3 on x0.d1_id = x3.id left join m3_d5 x4 on x0.d5_id = x4.id left join m3_d3 x5 on x0.d3_id = x5.id and x5.va2 < 'checkout' left join m3_d8 x6 on x0.d8_id = x6.id and x6.st0 not in ('x1', 'north', 'checkout') left join m3_d6 x7 on x0.d6_id = x7.id left join m3_d0 x8 on x0.d0_id = x8.id left join m3_f0 x9 on x0.ticket = x9.ticket and x0.d3_id = x9.d3_id;

-- case: r133
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select distinct x0.in3 as b0, x2.st0 as b1, x2.d5_id as b2 from m4_f0 x0 join m4_d6 x1 on x0.d6_id = x1.id join m4_f1 x2 on x2.d6_id = x1.id join m4_d7 x3 on x2.d7_id = x3.id;

-- case: r134
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.groupby.skewindata=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.id as b0 from m5_f1 x0 join m5_d0 x1 on x0.d0_id = x1.id join m5_d6 x2 on x0.d6_id = x2.id where x2.ti3 <> 70 limit 1000;

-- case: r135
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=false;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x3.in4 as b0, x1.de2 as b1, count(distinct x3.bi1) as b2, avg(x0.ticket) as b3, count(*) as b4 from m3_f2 x0, m3_d0 x1, m3_d2 x2, m3_f1 x3, m3_f1 x4 where x2.id >= 3747296 and x0.d0_id = x1.id and x2.do4 <= 42.5 and x2.d0_id = x1.id and x3.d0_id = x1.id and x3.ticket = x4.ticket and x3.d1_id = x4.d1_id group by x3.in4, x1.de2 order by b3 desc limit 100;

-- case: r136
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.d0_id as b0, sum(x2.fl2) as b1 from m5_f1 x0 join m5_d0 x1 on x0.d0_id = x1.id join m5_d6 x2 on x2.d0_id = x1.id join m5_d2 x3 on x3.d0_id = x1.id join m5_f2 x4 on x4.d0_id = x1.id where x3.st0 not in ('a', 'x1', 'checkout') group by x2.d0_id;

-- case: r137
set hive.exec.reducers.max=99;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x6.ticket as b0, x9.st0 as b1, max(x11.d5_id) over (partition by x8.st2 order by x11.d0_id) as b2, count(*) over (order by x7.st1) as b3 from m3_f1 x0, m3_d1 x1, m3_f1 x2, m3_d0 x3, m3_f1 x4, m3_d8 x5, m3_f2 x6, m3_d4 x7, m3_d6 x8, m3_d4 x9, m3_d5 x10, m3_f0 x11 where x0.d1_id = x1.id and x2.d1_id = x1.id and x2.d0_id = x3.id and x4.d0_id = x3.id and x5.in1 % 2 = 0 and x4.d8_id = x5.id and x6.d8_id = x5.id and x7.st0 >= 'x1' and x6.d4_id = x7.id and x8.d4_id = x7.id and x8.d4_id = x9.id and length(x10.st0) > 3 and x10.d4_id = x9.id and x11.d5_id = x10.id;

-- case: r138
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.in3 * 2 as b0, x0.d7_id as b1, x0.id as b2, count(*) as b3 from m0_d8 x0, m0_d5 x1 where x0.in2 = 57 and x0.in3 >= 1 and x0.in3 < 79 and x0.d5_id = x1.id group by x0.in3 * 2, x0.d7_id, x0.id;

-- case: r139
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x2.st0 as b0, x0.ticket as b1, count(x4.st0) as b2 from m1_f0 x0 join m1_f2 x1 on x0.ticket = x1.ticket and x0.d7_id = x1.d7_id join m1_d1 x2 on x1.d1_id = x2.id and x0.d1_id = x2.id join m1_d2 x3 on x3.d1_id = x2.id and x0.d2_id = x3.id join m1_d4 x4 on x1.d4_id = x4.id and x0.d4_id = x4.id join m1_d3 x5 on x4.d3_id = x5.id and x1.d3_id = x5.id join m1_d6 x6 on x0.d6_id = x6.id and x6.d2_id = x3.id join m1_d0 x7 on x3.d0_id = x7.id and x2.d0_id = x7.id where x0.ticket <> 36441647 and x3.ti2 >= '2024-07-09 12:00:00' and x4.ti2 not in (32, 36, 64, 86) group by x2.st0, x0.ticket;

-- case: r140
set hive.exec.reducers.bytes.per.reducer=1000000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d6_id as b0, x1.d0_id as b1, stddev(x0.d7_id) as b2 from m0_f2 x0 join m0_d3 x1 on x0.d3_id = x1.id join m0_d7 x2 on x0.d7_id = x2.id where x0.d7_id % 2 = 0 group by x0.d6_id, x1.d0_id with rollup;

-- case: r141
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x4.st1 as b0, x2.st0 as b1, x3.id as b2, sum(x4.d0_id) as b3, sum(x0.in3) as b4 from m1_f1 x0 join m1_d8 x1 on x0.d8_id = x1.id join m1_d4 x2 on x1.d4_id = x2.id left join m1_d0 x3 on x0.d0_id = x3.id join m1_f2 x4 on x4.d8_id = x1.id where x4.d8_id >= 622337 and x4.d8_id < 13457433 and x1.fl3 > 72 group by x4.st1, x2.st0, x3.id;

-- case: r142
set hive.exec.reducers.max=20000;
set hive.tez.max.partition.factor=3.5;
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.id as b0 from m2_f0 x0, m2_d4 x1, m2_d8 x2 where x0.d5_id >= 17323192 and x1.ti2 <= 72 and x1.ti2 in (34, 75, 86, 96) and x0.d4_id = x1.id and x2.d4_id = x1.id distribute by b0;

-- case: r143
set hive.stats.fetch.column.stats=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.d1_id as b0, x0.d0_id as b1, x0.st0 as b2, x0.de2 as b3, x1.d0_id as b4 from m3_f1 x0 join m3_f2 x1 on x0.ticket = x1.ticket and x0.d1_id = x1.d1_id join m3_d3 x2 on x0.d3_id = x2.id where x2.va2 = 'checkout' distribute by b1;

-- case: r144
set hive.exec.reducers.bytes.per.reducer=16000000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.min.partition.factor=0.01;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join.noconditionaltask.size=100000000;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select count(distinct x2.bo1) as b0 from m3_f1 x0, m3_f2 x1, m3_d2 x2 where x0.ticket = x1.ticket and x0.d1_id = x1.d1_id and x0.d2_id = x2.id distribute by b0;

-- case: r145
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d1_id as b0, concat(x1.st0, '-') as b1, count(*) as b2, min(x3.st0) as b3, min(x3.d2_id) as b4 from m1_f0 x0 left join m1_d4 x1 on x0.d4_id = x1.id and x1.ti2 % 2 = 0 left join m1_d3 x2 on x1.d3_id = x2.id left join m1_f2 x3 on x3.d3_id = x2.id where x0.d4_id > 10604058 and x0.do1 is null group by x0.d1_id, concat(x1.st0, '-');

-- case: r146
set hive.exec.reducers.max=20000;
set hive.tez.auto.reducer.parallelism=true;
set hive.tez.max.partition.factor=3.5;
set hive.auto.convert.join.noconditionaltask.size=1145324612;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select stddev(x8.d3_id) as b0, stddev(x8.ticket) as b1, count(x5.st3) as b2 from m1_d4 x0 join m1_d8 x1 on x1.d4_id = x0.id join m1_f2 x2 on x2.d8_id = x1.id join m1_f1 x3 on x2.ticket = x3.ticket and x2.d7_id = x3.d7_id join m1_d1 x4 on x3.d1_id = x4.id join m1_d0 x5 on x4.d0_id = x5.id join m1_d2 x6 on x6.d0_id = x5.id join m1_d6 x7 on x7.d2_id = x6.id join m1_f0 x8 on x8.d6_id = x7.id join m1_d7 x9 on x8.d7_id = x9.id join m1_d0 x10 on x9.d0_id = x10.id where x9.sm1 = 75 and not x7.bo2 and x5.bi4 = 89 and not x7.bo2 and x10.bi4 <= 32;

-- case: r147
set hive.exec.reducers.bytes.per.reducer=67108864;
set hive.exec.reducers.max=99;
set hive.tez.auto.reducer.parallelism=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.d4_id as b0, x0.ticket as b1, x0.d3_id + 1 as b2, count(*) as b3 from m2_f1 x0 join m2_d5 x1 on x0.d5_id = x1.id where x0.bi2 in (8, 22, 55, 79) and x1.in2 is not null group by x0.d4_id, x0.ticket, x0.d3_id + 1;

-- case: r148
set hive.stats.fetch.column.stats=true;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x6.d7_id + 1 as b0, x0.st0 as b1, x6.d8_id as b2 from m4_f2 x0, m4_d8 x1, m4_d7 x2, m4_d4 x3, m4_d5 x4, m4_d3 x5, m4_f1 x6 where x0.d8_id = x1.id and x1.d7_id = x2.id and x0.d4_id = x3.id and lower(x4.st2) = 'a' and x4.d4_id = x3.id and x4.d3_id = x5.id and x6.d7_id = x2.id sort by b0;

-- case: r149
set hive.tez.min.partition.factor=0.5;
set hive.stats.fetch.column.stats=true;
set hive.stats.deserialization.factor=1.0;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x1.do1 as b0, x2.d0_id / 3 as b1 from m4_f1 x0 join m4_d2 x1 on x0.d2_id = x1.id join m4_f0 x2 on x2.d2_id = x1.id join m4_f0 x3 on x2.ticket = x3.ticket and x2.d6_id = x3.d6_id join m4_d5 x4 on x3.d5_id = x4.id join m4_d4 x5 on x0.d4_id = x5.id join m4_d6 x6 on x2.d6_id = x6.id where x1.ti2 is null and x5.de2 <= 96 limit 1000;

-- case: r150
set hive.exec.reducers.max=99;
set hive.tez.max.partition.factor=3.5;
set hive.stats.deserialization.factor=1.0;
set hive.strict.checks.cartesian.product=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
select x0.st0 as b0, cast(x0.d1_id as string) as b1, x2.d3_id as b2, x0.ti2 as b3, count(*) over (order by x0.d1_id) as b4 from m0_d3 x0 join m0_d0 x1 on x0.d0_id = x1.id join m0_f2 x2 on x2.d0_id = x1.id where (x0.d0_id % 2 = 0 or x2.va2 is null) and x0.st0 in ('a', 'x1', 'paid');
