-- Statements as nightly jobs have them.

-- case: job_close_old_versions
merge into products p using product_feed f on p.sku = f.sku and p.is_current
when matched and p.price <> f.price then update set valid_to = date '2024-06-09', is_current = false;

-- case: job_slowly_changing
merge into products p
using (
  select f.sku as join_key, f.* from product_feed f
  union all
  select null as join_key, f.* from product_feed f join products d on f.sku = d.sku
  where d.valid_to is null and d.price <> f.price
) s on s.join_key = p.sku
when matched and p.valid_to is null and p.price <> s.price then update set valid_to = date '2024-06-09', is_current = false
when not matched then insert values (s.sequence, s.sku, s.price, s.supplier, date '2024-06-09', null, true);

-- case: job_apply_latest_change
merge into products p
using (
  select sku, price, supplier, sequence, op
  from (select f.*, row_number() over (partition by sku order by sequence desc) as rn from product_feed f) r
  where rn = 1
) c on p.sku = c.sku
when matched and c.op = 'D' then delete
when matched then update set price = c.price, supplier = c.supplier
when not matched and c.op <> 'D' then insert values (c.sequence, c.sku, c.price, c.supplier, date '2024-06-09', null, true);

-- case: job_highest_price
merge into products p using (select sku, max(price) as price from product_feed group by sku) m on p.sku = m.sku
when matched and m.price > p.price then update set price = m.price;

-- case: job_new_products_only
merge into products p
using (select f.* from product_feed f join suppliers s on f.supplier = s.supplier where s.country = 'DE') n on p.sku = n.sku
when not matched then insert values (n.sequence, n.sku, n.price, n.supplier, date '2024-06-09', null, true);

-- case: job_keep_unless_null
merge into customers_uncounted c using raw_changes r on c.id = r.id
when matched then update set name = coalesce(r.name, c.name), tier = nvl(r.tier, c.tier), balance = coalesce(r.balance, c.balance)
when not matched then insert values (r.id, trim(r.name), lower(r.tier), 0, true);

-- case: job_changed_rows_only
merge into customers c using customer_changes s on c.id = s.id
when matched and (c.name <> s.name or c.tier <> s.tier or c.active <> s.active)
then update set name = s.name, tier = s.tier, active = s.active
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: job_changed_by_hash
merge into customers_bucketed c
using (select distinct id, name, tier, balance, active from customer_changes where op in ('I', 'U')) s on c.id = s.id
when matched and hash(c.name, c.tier) <> hash(s.name, s.tier) then update set name = s.name, tier = s.tier
when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active);

-- case: job_last_three_days
merge into orders_bucketed o
using (select id, customer_id, status, total, day from landed_orders where day >= '2024-06-06') l
on o.id = l.id and o.day = l.day and o.day >= '2024-06-06'
when matched then update set status = l.status, total = l.total
when not matched then insert values (l.id, l.customer_id, l.status, l.total, l.day);

-- case: job_cancel_orders
merge into orders o using (select id, day from order_changes where status = 'cancelled') c on o.id = c.id and o.day = c.day
when matched then delete;

-- case: job_count_hits
merge into sessions t
using (select customer_id as id, count(*) as hits from landed_orders where day = '2024-06-08' group by customer_id) s
on t.id = s.id and t.day = '2024-06-08'
when matched then update set hits = t.hits + s.hits
when not matched then insert values (s.id, cast(s.id as string), s.hits, '2024-06-08');

-- case: job_set_tiers
merge into customers c
using (
  select customer_id, case when sum(total) > 10000 then 'gold' when sum(total) > 1000 then 'silver' else 'basic' end as tier
  from orders where day between '2024-06-01' and '2024-06-07' group by customer_id
) s on c.id = s.customer_id
when matched and c.tier <> s.tier then update set tier = s.tier;

-- case: job_mask_erased
merge into customers_bucketed c using erasures e on c.id = e.id
when matched then update set name = 'erased', active = false;

-- case: job_discounted_balances
merge into customers_two_buckets c
using (select s.id, s.balance * (1 - nvl(t.discount, 0)) as balance from customer_changes s left join tiers t on s.tier = t.tier) d
on c.id = d.id
when matched then update set balance = d.balance
when not matched then insert values (d.id, null, null, d.balance, false);

-- case: job_retention
delete from sessions where day < date_sub('2024-06-09', 5);

-- case: job_drop_bots
delete from sessions where day = '2024-06-08' and (hits > 300 or visitor is null);

-- case: job_erase_orders
delete from orders_uncounted where customer_id in (select id from erasures);

-- case: job_delete_before_reload
delete from products where sku in (select sku from product_feed) and is_current;

-- case: job_delete_orphans
delete from orders where day = '2024-06-08' and not exists (select 1 from customers c where c.id = orders.customer_id);

-- case: job_purge_history
delete from products where valid_to < date '2022-01-01' and not is_current;

-- case: job_delete_duplicates
delete from customers where id in (select id from customer_changes group by id having count(*) > 1);

-- case: job_raise_prices
update products set price = round(price * 1.05, 2) where is_current and supplier in (12, 77, 340, 2900);

-- case: job_expire_by_country
update products set is_current = false, valid_to = date '2024-06-09'
where valid_to is null and supplier in (select supplier from suppliers where country in ('RU', 'BY'));

-- case: job_rename_statuses
update orders_bucketed set status = case status when 'sent' then 'shipped' when 'paid' then 'settled' else status end
where day in ('2024-06-07', '2024-06-08');

-- case: job_fill_blanks
update customers_uncounted set tier = 'basic' where tier is null or tier = '';

-- case: job_hash_visitors
update sessions set visitor = sha2(visitor, 256) where day between '2024-06-01' and '2024-06-03' and length(visitor) = 36;

-- case: job_deactivate_idle
update customers set active = false
where active and not exists (select 1 from order_changes o where o.customer_id = customers.id);

-- case: job_append_missing
insert into customers_bucketed
select s.id, s.name, s.tier, s.balance, s.active from customer_changes s left join customers_bucketed c on s.id = c.id
where c.id is null;

-- case: job_append_day
insert into sessions partition (day = '2024-06-09')
select customer_id, max(status), cast(count(*) as int) from landed_orders where day = '2024-06-08' group by customer_id;

-- case: job_reload_days
set hive.exec.dynamic.partition.mode=nonstrict;
insert overwrite table orders partition (day)
select id, customer_id, status, total, day
from (select l.*, row_number() over (partition by id order by total desc) as rn from landed_orders l where day >= '2024-06-07') r
where rn = 1;
