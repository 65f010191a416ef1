-- One query for each kind of rewrite that random queries showed Hive to make.

-- case: range_merged
select * from orders where total > 100 and total > 500 and total < 2000 cluster by order_id;

-- case: pair_becomes_between
select customer_id, count(*) from orders where store_id >= 10 and store_id <= 14 group by customer_id;

-- case: in_with_one_value
select customer_id, count(*) from orders where status in ('paid') group by customer_id;

-- case: in_outside_the_range
select customer_id, count(*) from orders where store_id in (1, 2, 9000, 9001) group by customer_id;

-- case: not_in
select customer_id, count(*) from orders where status not in ('paid', 'open') group by customer_id;

-- case: negated_or
select customer_id, count(*) from orders where not (store_id < 100 or gift) group by customer_id;

-- case: boolean_equals_false
select customer_id, count(*) from orders where gift = false group by customer_id;

-- case: or_with_a_common_term
select customer_id, count(*) from orders where (gift and store_id = 3) or (gift and total > 50) group by customer_id;

-- case: varchar_against_string
select name, count(*) from customers where country = 'de' group by name;

-- case: decimal_comparison
select order_id, count(*) from items where price > 900.5 group by order_id;

-- case: date_range
select customer_id, count(*) from orders where placed_on >= '2024-01-01' group by customer_id;

-- case: no_rows
select customer_id, count(*) from orders where total is null and total is not null group by customer_id;

-- case: constant_key
select status, customer_id, count(*) from orders where status = 'paid' group by status, customer_id;

-- case: average_and_deviation
select customer_id, avg(total), stddev(total) from orders group by customer_id;

-- case: string_aggregate_without_statistics
select m, count(*) from (select customer_id, max(path) m from clicks group by customer_id) s group by m;

-- case: grouped_distincts
select store_id, count(distinct customer_id), count(distinct note) from orders group by store_id;

-- case: grouping_id
select store_id, status, grouping__id, count(*) from orders group by store_id, status with cube;

-- case: filter_above_grouping_sets
select * from (select customer_id, status, count(*) n from orders group by customer_id, status with rollup) s where status = 'paid';

-- case: group_by_limit
select customer_id, count(*) from orders group by customer_id limit 10;

-- case: sort_by_limit
select * from orders sort by total limit 10;

-- case: inner_limit
select status, count(*) from (select * from orders limit 1000) s group by status;

-- case: inner_order_by
select status, count(*) from (select * from orders order by total) s group by status;

-- case: constant_order_by
select 1 k, order_id from orders order by k;

-- case: filter_on_computed_column
select * from (select order_id, total * 2 t from orders) s where t > 100 distribute by order_id;

-- case: filter_above_window
select * from (select customer_id, rank() over (partition by customer_id order by total) r from orders) s where customer_id < 1000;

-- case: group_by_after_cluster_by
select customer_id, count(*) from (select * from orders cluster by customer_id) s group by customer_id;

-- case: group_by_after_longer_key
select customer_id, sum(n) from (select customer_id, status, count(*) n from orders group by customer_id, status) s group by customer_id;

-- case: pruned_subquery_columns
select customer_id from (select customer_id, note, concat(note, status) c from orders) s distribute by customer_id;

-- case: filter_on_exploded_column
select page, count(*) from visits lateral view explode(pages) p as page where page = 'a' group by page;

-- case: partial_statistics_with_filter
select carrier, count(*) from shipments where weight > 3 group by carrier;

-- case: count_from_statistics
select count(*) from orders;
