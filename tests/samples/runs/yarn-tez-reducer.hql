set hive.execution.engine=tez;
set hive.map.aggr=false;
set hive.tez.container.size=512;
set hive.tez.java.opts=-Xmx120m -XX:GCTimeLimit=60 -XX:GCHeapFreeLimit=25;
set tez.runtime.io.sort.mb=16;
select size(collect_list(concat(agent, code))) from events where kind < 'kind4' group by length(kind);
