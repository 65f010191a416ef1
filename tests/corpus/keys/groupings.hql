-- Groupings by a key, and by columns that a key decides.

-- case: distinct_key
select distinct id from buyer;

-- case: distinct_key_and_more
select distinct id, name from buyer where born > 1980;

-- case: distinct_unique
select distinct mail, name from buyer;

-- case: distinct_nullable_unique
select distinct phone, name from buyer;

-- case: distinct_untrusted
select distinct id, name from courier;

-- case: distinct_part_of_key
select distinct purchase_id, note from line;

-- case: distinct_whole_key
select distinct purchase_id, position from line;

-- case: distinct_every_column
select distinct id, title, brand from article;

-- case: distinct_then_grouped
select name, count(*) from (select distinct id, name from buyer) s group by name;

-- case: group_key
select id, count(*) from buyer group by id;

-- case: group_key_unused
select id, max(born) from buyer group by id, name, phone;

-- case: group_key_used
select id, name, max(born) from buyer group by id, name, phone;

-- case: group_key_hidden
select max(born) from buyer group by id, name;

-- case: group_rollup
select id, max(born) from buyer group by id, name with rollup;

-- case: count_distinct_key
select count(distinct id) from buyer;

-- case: count_distinct_key_grouped
select name, count(distinct id) from buyer group by name;

-- case: group_joined_key
select b.id, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by b.id, b.name, b.mail;

-- case: group_joined_key_used
select b.id, b.name, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by b.id, b.name;

-- case: group_joined_function
select b.id, b.born, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by b.id, b.born, upper(b.name);

-- case: group_joined_count
select b.id, count(*) from line l join buyer b on l.buyer_id = b.id where b.born > 1990 group by b.id;

-- case: group_joined_max
select a.id, max(l.note) from line l join article a on l.article_id = a.id where a.brand = 'x' group by a.id;

-- case: distinct_joined
select distinct l.purchase_id, l.position, b.name from line l join buyer b on l.buyer_id = b.id;

-- case: distinct_joined_parent
select distinct b.id, b.name from line l join buyer b on l.buyer_id = b.id where l.amount > 4000;

-- case: union_of_keys
select id from buyer union select id from profile;

-- case: in_keys
select note, count(*) from line where courier_id in (select id from article where brand = 'x') group by note;

-- case: top_buyers
select b.id, b.name, b.mail, b.phone, sum(l.amount) s from line l join buyer b on l.buyer_id = b.id join article a on l.article_id = a.id where a.brand = 'x' group by b.id, b.name, b.mail, b.phone order by s limit 100;
