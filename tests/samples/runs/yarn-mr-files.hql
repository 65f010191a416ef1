set hive.execution.engine=mr;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.optimize.sort.dynamic.partition.threshold=-1;
set hive.exec.max.created.files=30;
set mapred.max.split.size=20000000;
drop table if exists made;
create external table made (id bigint, visitor bigint, item int, shop int, kind string, code string, cents bigint, page string) partitioned by (day string) row format delimited fields terminated by ',' location '/var/hadoop/yarn-4.0/output';
insert overwrite table made partition (day) select id, visitor, item, shop, kind, code, cents, page, day from recent;
