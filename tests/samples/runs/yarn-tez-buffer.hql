set hive.execution.engine=tez;
set tez.runtime.io.sort.mb=1024;
select item, count(*) from recent group by item;
