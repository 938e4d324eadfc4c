select id, fare, row_number() over w as n, rank() over w as r, dense_rank() over w as d, percent_rank() over w as p, cume_dist() over w as c, ntile(3) over w as third from trips where id < 6 window w as (order by fare) order by n;
--> id INTEGER | fare DECIMAL | n BIGINT | r BIGINT | d BIGINT | p DOUBLE | c DOUBLE | third BIGINT
--> 2 | 8.00 | 1 | 1 | 1 | 0.0 | 0.4 | 1
--> 4 | 8.00 | 2 | 1 | 1 | 0.0 | 0.4 | 1
--> 1 | 14.20 | 3 | 3 | 2 | 0.5 | 0.6 | 2
--> 3 | 31.75 | 4 | 4 | 3 | 0.75 | 0.8 | 2
--> 5 | NULL | 5 | 5 | 4 | 1.0 | 1.0 | 3

-- The default frame ends with the last row that ties.
select id, sum(fare) over (order by fare) as with_ties, sum(fare) over (order by fare, id rows unbounded preceding) as running, sum(fare) over (partition by city) as whole from trips where id < 6 order by id;
--> id INTEGER | with_ties DECIMAL | running DECIMAL | whole DECIMAL
--> 1 | 30.20 | 30.20 | 22.20
--> 2 | 16.00 | 8.00 | 22.20
--> 3 | 61.95 | 61.95 | 31.75
--> 4 | 16.00 | 16.00 | 8.00
--> 5 | 61.95 | 61.95 | 31.75

select id, lag(fare) over w as a, lead(fare, 2, 0) over w as b, lag(fare) ignore nulls over w as c, last_value(fare) ignore nulls over w as d, nth_value(fare, 2) over w as e from trips where id between 3 and 6 window w as (order by id) order by id;
--> id INTEGER | a DECIMAL | b DECIMAL | c DECIMAL | d DECIMAL | e DECIMAL
--> 3 | NULL | NULL | NULL | 31.75 | NULL
--> 4 | 31.75 | 10.00 | 31.75 | 8.00 | 8.00
--> 5 | 8.00 | 0.00 | 8.00 | 8.00 | 8.00
--> 6 | NULL | 0.00 | 8.00 | 10.00 | 8.00

select id, avg(distance) over (order by id rows between 1 preceding and 1 following) as moving, max(city) over (order by id rows between 2 preceding and 1 preceding) as earlier from trips where id < 7 order by id;
--> id INTEGER | moving DOUBLE | earlier VARCHAR
--> 1 | 2.375 | NULL
--> 2 | 5.583333333333 | Oslo
--> 3 | 5.083333333333 | Oslo
--> 4 | 4.833333333333 | Oslo
--> 5 | 1.25 | Lima
--> 6 | 0.5 | Lima

select id, day, count(*) over (order by day range between interval '14' day preceding and current row) as fortnight, count(*) over (order by day desc range between current row and interval '1' month following) as monthly from trips order by day;
--> id INTEGER | day DATE | fortnight BIGINT | monthly BIGINT
--> 7 | 2024-02-29 | 1 | 1
--> 9 | 2024-12-31 | 1 | 1
--> 1 | 2025-01-15 | 1 | 2
--> 2 | 2025-01-31 | 1 | 3
--> 3 | 2025-02-01 | 2 | 3
--> 4 | 2025-02-14 | 3 | 4
--> 5 | 2025-02-28 | 2 | 4
--> 10 | 2025-03-01 | 2 | 4
--> 8 | 2025-03-30 | 1 | 3
--> 6 | NULL | 1 | 1

select id, fare, count(*) over (order by fare range between 2 preceding and 4.2 following) as near from trips order by fare, id;
--> id INTEGER | fare DECIMAL | near BIGINT
--> 9 | 0.99 | 1
--> 2 | 8.00 | 3
--> 4 | 8.00 | 3
--> 6 | 10.00 | 5
--> 1 | 14.20 | 2
--> 10 | 14.20 | 2
--> 8 | 22.10 | 1
--> 3 | 31.75 | 1
--> 7 | 120.50 | 1
--> 5 | NULL | 1

select id, sum(id) over (order by city rows between unbounded preceding and unbounded following exclude group) as others, sum(id) over (order by city range between current row and current row exclude current row) as ties from trips where id < 6 order by id;
--> id INTEGER | others BIGINT | ties BIGINT
--> 1 | 12 | 2
--> 2 | 12 | 1
--> 3 | 7 | 5
--> 4 | 11 | NULL
--> 5 | 7 | 3

select id, count(distinct city) over (order by id) as cities, median(fare) over (partition by paid) as middle from trips where id < 6 order by id;
--> id INTEGER | cities BIGINT | middle DOUBLE
--> 1 | 1 | 14.2
--> 2 | 1 | 8.0
--> 3 | 2 | 14.2
--> 4 | 3 | 14.2
--> 5 | 3 | NULL

select city, id from trips qualify row_number() over (partition by city order by fare desc nulls last, id) = 1;
--> city VARCHAR | id INTEGER
--> Kraków | 4
--> Lima | 3
--> NULL | 6
--> Oslo | 8
--> 서울 | 7

select id, count(*) over () as n from nothing;
--> id INTEGER | n BIGINT
