set hive.execution.engine=tez;
set hive.tez.container.size=512;
set hive.tez.java.opts=-Xmx2048m;
select r, count(*) from (select row_number() over (partition by visitor order by code) r from events) s group by r;
