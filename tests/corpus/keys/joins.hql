-- Joins along foreign keys.

-- case: unused_parent
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by l.note;

-- case: unused_optional_parent
select l.note, sum(l.amount) from line l join article a on l.article_id = a.id group by l.note;

-- case: unused_parent_first
select l.note, sum(l.amount) from buyer b join line l on b.id = l.buyer_id group by l.note;

-- case: unused_parent_by_commas
select l.note, sum(l.amount) from line l, buyer b, article a where l.buyer_id = b.id and l.article_id = a.id group by l.note;

-- case: unused_undeclared_parent
select l.note, sum(l.amount) from line l join courier c on l.courier_id = c.id group by l.note;

-- case: unused_chain
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join land n on b.land_id = n.id group by l.note;

-- case: unused_inner_parent
select a.title, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id group by a.title;

-- case: unused_composite_parent
select r.cause, count(*) from refund r join line l on r.purchase_id = l.purchase_id and r.position = l.position group by r.cause;

-- case: half_of_composite
select r.cause, count(*) from refund r join line l on r.purchase_id = l.purchase_id group by r.cause;

-- case: only_parent_key
select b.id, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by b.id;

-- case: only_counted
select count(*) from line l join buyer b on l.buyer_id = b.id;

-- case: filtered_parent
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id where b.born > 1990 group by l.note;

-- case: filtered_parent_key
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id where b.id > 5000 group by l.note;

-- case: further_term
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id and l.position < b.born group by l.note;

-- case: switched_off
set hive.optimize.constraints.join=false;
select l.note, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by l.note;

-- case: left_unused
select l.note, sum(l.amount) from line l left join buyer b on l.buyer_id = b.id group by l.note;

-- case: left_unused_optional
select l.note, sum(l.amount) from line l left join article a on l.article_id = a.id group by l.note;

-- case: left_used
select b.name, sum(l.amount) from line l left join buyer b on l.buyer_id = b.id group by b.name;

-- case: left_used_optional
select a.title, sum(l.amount) from line l left join article a on l.article_id = a.id group by a.title;

-- case: left_unused_unique
select b.name, count(*) from buyer b left join profile p on b.id = p.id group by b.name;

-- case: left_unused_among_others
select c.name, count(*) from line l join courier c on l.courier_id = c.id left join profile p on l.buyer_id = p.id group by c.name;

-- case: right_used
select b.name, sum(l.amount) from buyer b right join line l on l.buyer_id = b.id group by b.name;

-- case: full_unused
select l.note, sum(l.amount) from line l full join buyer b on l.buyer_id = b.id group by l.note;

-- case: semi_parent
select note, sum(amount) from line where buyer_id in (select id from buyer) group by note;

-- case: exists_parent
select note, sum(amount) from line l where exists (select 1 from article a where a.id = l.article_id) group by note;

-- case: unused_child
select b.name, count(*) from buyer b join profile p on b.id = p.id group by b.name;

-- case: star
select b.name, a.title, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id group by b.name, a.title;

-- case: star_one_filter
select b.name, a.title, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id where a.brand = 'x' group by b.name, a.title;

-- case: star_two_filters
select b.name, a.title, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id where a.brand = 'x' and b.born > 2000 group by b.name, a.title;

-- case: star_undeclared
select b.name, c.name, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join courier c on l.courier_id = c.id group by b.name, c.name;

-- case: snowflake
select n.name, a.brand, sum(l.amount) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id join land n on b.land_id = n.id where n.name = 'x' group by n.name, a.brand;

-- case: refunds
select b.name, a.brand, r.cause, count(*) from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id join refund r on r.purchase_id = l.purchase_id and r.position = l.position group by b.name, a.brand, r.cause;

-- case: self_join
select x.name, y.born, n.name, count(*) from buyer x join buyer y on x.id = y.id join land n on x.land_id = n.id group by x.name, y.born, n.name;
