SELECT v.age, sum(e.cents), min(e.agent), max(v.name)
FROM events e
LEFT JOIN visitors v ON e.visitor = v.visitor
GROUP BY v.age;
