set hive.execution.engine=tez;
select count(*), max(h) from (select sha2(repeat(max(page) over (partition by referrer), 40), 512) h from events) s;
