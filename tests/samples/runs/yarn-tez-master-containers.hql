set hive.execution.engine=tez;
set tez.am.launch.cmd-opts=-Xmx17m;
select kind, count(*) from clicks group by kind;
