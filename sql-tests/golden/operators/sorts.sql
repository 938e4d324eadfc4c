select id, d from extremes order by d, id desc;
--> id INTEGER | d DOUBLE
--> 1 | -Infinity
--> 4 | -0.0
--> 3 | 0.0
--> 5 | 0.1
--> 2 | NaN
--> 6 | NULL

select s from extremes order by s desc nulls last;
--> s VARCHAR
--> 🏹 bow
--> ｚ
--> 100%_sure
--> ' padded '
--> ''
--> NULL

select id from extremes order by wide nulls first;
--> id INTEGER
--> 6
--> 1
--> 4
--> 3
--> 5
--> 2

select id, nanos from extremes order by nanos desc limit 4;
--> id INTEGER | nanos TIMESTAMP
--> 6 | NULL
--> 2 | 2262-01-01 00:00:00.000000001
--> 4 | 2025-01-01 00:00:00.123456789
--> 5 | 2025-01-01 00:00:00.123456788

-- Rows that tie keep the order of the input.
select id, paid from trips order by paid;
--> id INTEGER | paid BOOLEAN
--> 2 | false
--> 6 | false
--> 9 | false
--> 1 | true
--> 3 | true
--> 4 | true
--> 7 | true
--> 8 | true
--> 10 | true
--> 5 | NULL

select id, fare from trips order by fare limit 3 offset 1;
--> id INTEGER | fare DECIMAL
--> 2 | 8.00
--> 4 | 8.00
--> 6 | 10.00

select id, tags from parcels order by tags;
--> id INTEGER | tags JSON
--> 2 | []
--> 1 | ["fragile","heavy"]
--> 4 | [null,"heavy"]
--> 3 | NULL

select x from generate_series(1, 3000) as t(x) order by mod(x, 1000) desc, x desc limit 4;
--> x BIGINT
--> 2999
--> 1999
--> 999
--> 2998
