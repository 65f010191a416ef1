set hive.execution.engine=tez;
set tez.runtime.io.sort.mb=700;
set tez.task.scale.memory.enabled=false;
select item, count(*) from recent group by item;
