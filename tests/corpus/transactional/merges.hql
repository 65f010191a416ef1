-- MERGE.

-- case: upsert_plain
merge into customers t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_three_ways_plain
merge into customers t using raw_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: upsert_bucketed
merge into customers_bucketed t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_three_ways_bucketed
merge into customers_bucketed t using raw_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: upsert_two_buckets
merge into customers_two_buckets t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_three_ways_two_buckets
merge into customers_two_buckets t using raw_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: upsert_uncounted
merge into customers_uncounted t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_three_ways_uncounted
merge into customers_uncounted t using raw_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: upsert_partitioned
merge into orders t using order_changes s on t.id = s.id
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_by_day_partitioned
merge into orders t using order_changes s on t.id = s.id and t.day = s.day
when matched and s.op = 'D' then delete
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_one_day_partitioned
merge into orders t using (select * from landed_orders where day = '2024-06-08') s on t.id = s.id and t.day = '2024-06-08'
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: upsert_partitioned_bucketed
merge into orders_bucketed t using order_changes s on t.id = s.id
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_by_day_partitioned_bucketed
merge into orders_bucketed t using order_changes s on t.id = s.id and t.day = s.day
when matched and s.op = 'D' then delete
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_one_day_partitioned_bucketed
merge into orders_bucketed t using (select * from landed_orders where day = '2024-06-08') s on t.id = s.id and t.day = '2024-06-08'
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: upsert_partitioned_uncounted
merge into orders_uncounted t using order_changes s on t.id = s.id
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_by_day_partitioned_uncounted
merge into orders_uncounted t using order_changes s on t.id = s.id and t.day = s.day
when matched and s.op = 'D' then delete
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_one_day_partitioned_uncounted
merge into orders_uncounted t using (select * from landed_orders where day = '2024-06-08') s on t.id = s.id and t.day = '2024-06-08'
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_update_only
merge into customers t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance;

-- case: merge_update_only_bucketed
merge into customers_bucketed t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance;

-- case: merge_delete_only
merge into customers_bucketed t using customer_changes s on t.id = s.id
when matched then delete;

-- case: merge_insert_only
merge into customers t using customer_changes s on t.id = s.id
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_insert_only_bucketed
merge into customers_bucketed t using customer_changes s on t.id = s.id
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_small_source
merge into customers_bucketed t using few_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_small_source_inner
merge into customers t using few_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance;

-- case: merge_small_target
merge into tiers t using (select tier, avg(balance) / 1000000 as discount from customer_changes group by tier) s on t.tier = s.tier
when matched then update set discount = s.discount
when not matched then insert values (s.tier, s.discount);

-- case: merge_unchecked
set hive.merge.cardinality.check=false;
merge into customers_bucketed t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_unchecked_delete
set hive.merge.cardinality.check=false;
merge into customers t using customer_changes s on t.id = s.id
when matched and s.op = 'D' then delete;

-- case: merge_unsplit
set hive.split.update=false;
merge into customers t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_without_calcite
set hive.cbo.enable=false;
merge into customers t using customer_changes s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_latest
merge into customers_bucketed t using (select * from (select *, row_number() over (partition by id order by balance desc) as n from customer_changes) x where n = 1) s on t.id = s.id
when matched and s.op = 'D' then delete
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_grouped
merge into customers t using (select customer_id as id, sum(total) as total from order_changes group by customer_id) s on t.id = s.id
when matched then update set balance = t.balance + s.total
when not matched then insert values (s.id, null, 'new', s.total, true);

-- case: merge_joined_source
merge into orders_bucketed t using (select o.* from order_changes o join customer_changes c on o.customer_id = c.id where c.active) s on t.id = s.id
when matched then update set status = s.status, total = s.total
when not matched then insert values (s.id, s.customer_id, s.status, s.total, s.day);

-- case: merge_conditions
merge into customers t using customer_changes s on t.id = s.id
when matched and t.balance <> s.balance then update set balance = s.balance
when matched and s.op = 'D' then delete
when not matched and s.op <> 'D' then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: merge_listed_columns
merge into customers t using customer_changes s on t.id = s.id
when matched then update set name = s.name, balance = s.balance
when not matched then insert (id, name) values (s.id, s.name);

-- case: merge_without_aliases
merge into customers_bucketed using customer_changes on customers_bucketed.id = customer_changes.id
when matched then update set tier = customer_changes.tier;

-- case: merge_current_rows
merge into customers t using customer_changes s on t.id = s.id and t.active = true
when matched then update set name = s.name, balance = s.balance
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);
