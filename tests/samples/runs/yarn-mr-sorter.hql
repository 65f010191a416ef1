set hive.execution.engine=mr;
set mapreduce.task.io.sort.mb=900;
select item, count(*) from recent group by item;
