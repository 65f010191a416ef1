set hive.execution.engine=tez;
set hive.auto.convert.join=false;
select count(*), max(a.token) from readings r join accounts a on r.sensor * 1000 + r.minute = a.account;
