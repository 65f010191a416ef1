-- A nightly job on the demo warehouse. Save it as nightly.hql, and try:
--   hivetune check nightly.hql --demo
--   hivetune advise -f nightly.hql --demo
--   hivetune advise -f nightly.hql --demo --format hql > tuned.hql
--   hivetune advise -f nightly.hql --demo --format html > plan.html
USE shop;
SET hivevar:day=2024-03-05;
SET tez.grouping.maxsize=536870912;

-- How active each customer was.
INSERT OVERWRITE TABLE daily PARTITION (dt = '${day}')
SELECT customer_id, count(*)
FROM events
WHERE dt = '${day}'
GROUP BY customer_id;

-- What was paid, by each method.
SELECT method, sum(amount)
FROM payments
WHERE dt = '${day}'
GROUP BY method;

-- How far each sensor has moved since its last reading.
CREATE TABLE drift STORED AS ORC AS
SELECT sensor, taken, value - lag(value) OVER (PARTITION BY sensor ORDER BY taken) AS step
FROM readings;

-- An export for the data science team.
INSERT OVERWRITE DIRECTORY '/exports/events'
SELECT customer_id, url
FROM events
WHERE dt = '${day}'
ORDER BY customer_id;
