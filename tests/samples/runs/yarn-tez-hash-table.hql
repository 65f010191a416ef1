set hive.execution.engine=tez;
set hive.tez.container.size=768;
set hive.tez.java.opts=-Xmx350m;
set hive.auto.convert.join.noconditionaltask.size=2000000000;
select count(*), max(a.token) from readings r join accounts a on r.sensor * 1000 + r.minute = a.account;
