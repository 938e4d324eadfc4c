explain select city, json_arrayagg(id), sum(fare) from trips group by city;
--> SelectColumns(city, json_arrayagg(id), sum(fare))
-->   HashJoin(inner on city IS NOT DISTINCT FROM city_2)
-->     Aggregate(sum(fare) by city)
-->       Scan(trips.arrow)
-->         - fused SelectColumns(city, fare)
-->     Fallback(JSON_ARRAYAGG)
-->       Scan(trips.arrow)
-->         - fused SelectColumns(city, id, fare)

-- Only the rare function leaves Fletch's operators, and the keys keep their microseconds.
select started, json_arrayagg(id), sum(fare) from trips where id between 2 and 3 group by started;
--> started TIMESTAMP | json_arrayagg(id) VARCHAR | sum(fare) DECIMAL
--> 2025-01-31 23:59:59.999999 | [2] | 8.00
--> 2025-02-01 00:00:00.000001 | [3] | 31.75

select d, json_objectagg('k' value 1) from extremes where d = 0 group by d;
--> d DOUBLE | json_objectagg('k' value 1) VARCHAR
--> 0.0 | {"k":1}

select d, json_arrayagg(id) from extremes group by d;
--> error 0A000: JSON_ARRAYAGG cannot compare the value NaN; filter it out first

select json_arrayagg(started) from trips;
--> error 0A000: JSON_ARRAYAGG takes text, numbers and booleans; cast the TIMESTAMP to VARCHAR

select a.id, b.id, b.started from trips a left asof join trips b
match_condition b.started < a.started on a.city = b.city;
--> id INTEGER | id INTEGER | started TIMESTAMP
--> 1 | NULL | NULL
--> 10 | 5 | 2025-02-28 12:00:00
--> 2 | 1 | 2025-01-15 07:45:00
--> 3 | NULL | NULL
--> 4 | 9 | 2024-12-31 22:10:00
--> 5 | 3 | 2025-02-01 00:00:00.000001
--> 6 | NULL | NULL
--> 7 | NULL | NULL
--> 8 | 2 | 2025-01-31 23:59:59.999999
--> 9 | NULL | NULL

select json_arrayagg(id), max(started) from trips where id = 2;
--> json_arrayagg(id) VARCHAR | max(started) TIMESTAMP
--> [2] | 2025-01-31 23:59:59.999999

-- A function that only Calcite has is called value by value, within Fletch's own plan.
explain select json_pretty(cast(id as varchar)) from drivers;
--> Project(json_pretty(CAST(id AS VARCHAR)) AS "json_pretty(cast(id as varchar))")
-->   Scan(drivers.arrow)
-->     - fused SelectColumns(id)

select json_depth('[' || cast(id as varchar) || ']') from drivers where id = 1;
--> json_depth('[' || cast(id as varchar) || ']') INTEGER
--> 2
