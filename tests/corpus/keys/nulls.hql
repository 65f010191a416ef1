-- Tests for NULL on columns that are declared to have none.

-- case: not_null
select name, count(*) from buyer where mail is not null group by name;

-- case: not_null_key
select name, count(*) from buyer where id is not null and born > 1970 group by name;

-- case: not_null_untrusted
select name, count(*) from courier where id is not null group by name;

-- case: not_null_unique
select name, count(*) from buyer where phone is not null group by name;

-- case: is_null
select name, count(*) from buyer where mail is null group by name;

-- case: is_null_or
select name, count(*) from buyer where mail is null or born > 1990 group by name;

-- case: count_required
select name, count(mail), count(*), count(born) from buyer group by name;

-- case: average_required
select note, avg(amount), count(*) from line group by note;

-- case: coalesce_required
select coalesce(mail, 'none') m, max(born) from buyer group by coalesce(mail, 'none');

-- case: nvl_required
select nvl(mail, name) m, max(born) from buyer group by nvl(mail, name);

-- case: join_required
select b.name, sum(l.amount) from line l join buyer b on l.buyer_id = b.id group by b.name;

-- case: join_optional
select a.title, sum(l.amount) from line l join article a on l.article_id = a.id group by a.title;

-- case: padded_not_null
select p.motto, count(b.mail), count(*) from profile p left join buyer b on p.motto = b.name group by p.motto;

-- case: padded_is_null
select b.name, count(*) from buyer b left join profile p on b.id = p.id where p.id is null group by b.name;

-- case: not_in_required
select name, count(*) from buyer where id not in (select buyer_id from line where amount > 4000) group by name;

-- case: not_in_optional
select brand, count(*) from article where id not in (select article_id from line where amount > 4000) group by brand;

-- case: without_calcite
set hive.cbo.enable=false;
select b.name, sum(l.amount) from line l join buyer b on l.buyer_id = b.id where b.mail is not null group by b.name;
