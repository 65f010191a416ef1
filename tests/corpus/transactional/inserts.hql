-- Inserts into transactional tables, and reads of them.

-- case: insert_plain
insert into customers select id, name, tier, balance, active from customer_changes;

-- case: insert_bucketed
insert into customers_bucketed select id, name, tier, balance, active from customer_changes;

-- case: insert_two_buckets
insert into customers_two_buckets select id, name, tier, balance, active from customer_changes;

-- case: insert_one_day_partitioned
insert into orders partition (day = '2024-06-09') select id, customer_id, status, total from order_changes;

-- case: insert_partitioned
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders partition (day) select id, customer_id, status, total, day from order_changes;

-- case: insert_grouped_partitioned
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders partition (day) select id, max(customer_id), max(status), sum(total), day from order_changes group by id, day;

-- case: insert_distributed_partitioned
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders partition (day) select id, customer_id, status, total, day from order_changes distribute by day;

-- case: insert_one_day_partitioned_bucketed
insert into orders_bucketed partition (day = '2024-06-09') select id, customer_id, status, total from order_changes;

-- case: insert_partitioned_bucketed
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders_bucketed partition (day) select id, customer_id, status, total, day from order_changes;

-- case: insert_grouped_partitioned_bucketed
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders_bucketed partition (day) select id, max(customer_id), max(status), sum(total), day from order_changes group by id, day;

-- case: insert_distributed_partitioned_bucketed
set hive.exec.dynamic.partition.mode=nonstrict;
insert into orders_bucketed partition (day) select id, customer_id, status, total, day from order_changes distribute by day;

-- case: insert_grouped_bucketed
insert into customers_bucketed select id, max(name), max(tier), sum(balance), true from customer_changes group by id;

-- case: insert_grouped_plain
insert into customers select id, max(name), max(tier), sum(balance), true from customer_changes group by id;

-- case: insert_clustered
insert into customers select id, name, tier, balance, active from customer_changes cluster by id;

-- case: overwrite_plain
insert overwrite table customers select id, name, tier, balance, active from customer_changes where op <> 'D';

-- case: overwrite_bucketed
insert overwrite table customers_bucketed select id, name, tier, balance, active from raw_changes;

-- case: insert_values
insert into customers_bucketed values (1, 'a', 'b', 2.5, true);

-- case: read_grouped
select tier, count(*) from customers_uncounted group by tier;

-- case: read_joined
select c.tier, sum(o.total) from orders_bucketed o join customers_bucketed c on o.id = c.id group by c.tier;

-- case: read_row_ids
select row__id, name from customers distribute by name;

-- case: insert_with_dates
insert into products select sequence, sku, price, supplier, date '2024-06-09', null, true from product_feed;
