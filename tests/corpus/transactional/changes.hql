-- UPDATE and DELETE.

-- case: update_plain
update customers set tier = 'gold', balance = balance * 1.1 where balance > 5000;

-- case: delete_plain
delete from customers where balance < 20000;

-- case: update_bucketed
update customers_bucketed set tier = 'gold', balance = balance * 1.1 where balance > 5000;

-- case: delete_bucketed
delete from customers_bucketed where balance < 20000;

-- case: update_two_buckets
update customers_two_buckets set tier = 'gold', balance = balance * 1.1 where balance > 5000;

-- case: delete_two_buckets
delete from customers_two_buckets where balance < 20000;

-- case: update_uncounted
update customers_uncounted set tier = 'gold', balance = balance * 1.1 where balance > 5000;

-- case: delete_uncounted
delete from customers_uncounted where balance < 20000;

-- case: update_partitioned
update orders set status = 'late' where total > 100;

-- case: delete_partitioned
delete from orders where day < '2024-06-05' and status <> 'open';

-- case: update_one_day_partitioned
update orders set total = total + 1 where day = '2024-06-03';

-- case: delete_one_day_partitioned
delete from orders where day = '2024-06-03' and total > 50;

-- case: update_partitioned_bucketed
update orders_bucketed set status = 'late' where total > 100;

-- case: delete_partitioned_bucketed
delete from orders_bucketed where day < '2024-06-05' and status <> 'open';

-- case: update_one_day_partitioned_bucketed
update orders_bucketed set total = total + 1 where day = '2024-06-03';

-- case: delete_one_day_partitioned_bucketed
delete from orders_bucketed where day = '2024-06-03' and total > 50;

-- case: update_partitioned_uncounted
update orders_uncounted set status = 'late' where total > 100;

-- case: delete_partitioned_uncounted
delete from orders_uncounted where day < '2024-06-05' and status <> 'open';

-- case: update_one_day_partitioned_uncounted
update orders_uncounted set total = total + 1 where day = '2024-06-03';

-- case: delete_one_day_partitioned_uncounted
delete from orders_uncounted where day = '2024-06-03' and total > 50;

-- case: update_all
update customers set name = upper(name);

-- case: delete_all
delete from customers;

-- case: update_small
update tiers set discount = 0 where tier = 'basic';

-- case: update_with_cast
update customers_bucketed set balance = 0, name = id where tier = 'closed';

-- case: update_to_null
update customers set name = null where not active;

-- case: update_by_key
update customers set active = false where id = 77;

-- case: delete_in_small
delete from customers_bucketed where id in (select id from erasures);

-- case: delete_in_large
delete from customers where id in (select id from customer_changes where op = 'D');

-- case: delete_exists
delete from orders_bucketed where exists (select 1 from customer_changes c where c.id = orders_bucketed.customer_id);

-- case: delete_not_in
delete from customers where id not in (select customer_id from order_changes);

-- case: update_in_large
update customers_bucketed set active = false where id in (select id from customer_changes);

-- case: update_in_partitioned
update orders set status = 'void' where customer_id in (select id from erasures) and day >= '2024-06-06';

-- case: update_fixed_count
set mapreduce.job.reduces=10;
update customers_bucketed set tier = 'x' where balance > 5000;

-- case: delete_fixed_count
set mapreduce.job.reduces=10;
delete from customers where balance > 5000;

-- case: delete_few_reducers
set hive.exec.reducers.max=12;
delete from customers_bucketed where balance > 5000;

-- case: update_unsplit
set hive.split.update=false;
update orders set status = 'late' where total > 100;

-- case: update_without_calcite
set hive.cbo.enable=false;
update customers set tier = 'x' where balance > 5000;

-- case: delete_unmerged
set hive.optimize.reducededuplication=false;
delete from customers_bucketed where balance > 5000;

-- case: delete_sorted_partitions
set hive.optimize.sort.dynamic.partition=true;
set hive.optimize.sort.dynamic.partition.threshold=1;
delete from orders_bucketed where total > 50;

-- case: update_sorted_partitions
set hive.optimize.sort.dynamic.partition=true;
set hive.optimize.sort.dynamic.partition.threshold=1;
update orders set total = 1 where total > 50;
