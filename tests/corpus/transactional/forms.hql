-- Rarer forms of SELECT that scripts which maintain such tables use.

-- case: all_columns_but_two
set hive.support.quoted.identifiers=none;
select `(op|name)?+.+` from customer_changes distribute by id;

-- case: all_columns_but_one_of_a_table
set hive.support.quoted.identifiers=none;
select s.`^(?!op$|total$).*`, c.`t.*` from order_changes s join customers c on s.customer_id = c.id;

-- case: bare_name_after_grouping
select id, sum(total) from order_changes o join customer_changes c on o.id = c.id group by o.id having id > 5 order by id;

-- case: hash_of_all_columns
select hash(*), count(*) from customer_changes group by hash(*);

-- case: all_columns_of_one_side
select concat_ws('|', cast(hash(c.*) as string), s.op) from customers c join customer_changes s on c.id = s.id;

-- case: outer_aggregate_in_subquery
select c.id, max(c.tier) from customer_changes c group by c.id
having exists (select 1 from customers t where t.tier = max(c.tier));
