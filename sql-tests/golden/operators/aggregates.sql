-- Nulls are one group, and do not count as values.
select city, count(*) as n, count(fare) as fares, sum(fare) as total, avg(fare) as mean, min(day) as first, max(started) as last from trips group by city;
--> city VARCHAR | n BIGINT | fares BIGINT | total DECIMAL | mean DOUBLE | first DATE | last TIMESTAMP
--> Kraków | 2 | 2 | 8.99 | 4.495 | 2024-12-31 | 2025-02-14 18:30:15.25
--> Lima | 3 | 2 | 45.95 | 22.975 | 2025-02-01 | 2025-03-01 09:15:00
--> NULL | 1 | 1 | 10.00 | 10.0 | NULL | NULL
--> Oslo | 3 | 3 | 44.30 | 14.76666666667 | 2025-01-15 | 2025-03-30 02:30:00
--> 서울 | 1 | 1 | 120.50 | 120.5 | 2024-02-29 | 2024-02-29 05:05:05

-- Without keys there is one row even of no input; with keys there is none.
select count(*) as n, sum(id) as total, min(note) as least, median(id) as middle, string_agg(note, ',') as notes from nothing;
--> n BIGINT | total BIGINT | least VARCHAR | middle DOUBLE | notes VARCHAR
--> 0 | NULL | NULL | NULL | NULL

select note, count(*) as n from nothing group by note;
--> note VARCHAR | n BIGINT

-- Sums widen, and only the result can overflow.
select sum(tiny) as a, sum(i) as b, sum(big) as c, sum(wide) as d, avg(big) as e from extremes;
--> a BIGINT | b BIGINT | c DECIMAL | d DECIMAL | e DOUBLE
--> -1 | -1 | -1 | 1.4999 | -0.2

select sum(wide) from extremes where wide > 0;
--> error 22003: Numeric overflow: the sum 10000000000000000000000000000000001.4999 does not fit DECIMAL(38, 4)

-- NaN is the greatest number, both zeros are one value, and text goes by code point.
select min(d) as a, max(d) as b, count(distinct d) as c, max(s) as d, max(bytes) as e, max(nanos) as f, min(wide) as g from extremes;
--> a DOUBLE | b DOUBLE | c BIGINT | d VARCHAR | e VARBINARY | f TIMESTAMP | g DECIMAL
--> -Infinity | NaN | 4 | 🏹 bow | \xff00ff | 2262-01-01 00:00:00.000000001 | -9999999999999999999999999999999999.9999

select count(distinct city) as cities, count(distinct driver_id) as drivers, sum(distinct fare) as fares, count(distinct city, paid) as pairs, count(*) filter (where paid) as settled, count(distinct city) filter (where not paid) as owing from trips;
--> cities BIGINT | drivers BIGINT | fares DECIMAL | pairs BIGINT | settled BIGINT | owing BIGINT
--> 4 | 5 | 207.54 | 6 | 6 | 2

select var_pop(id) as a, var_samp(id) as b, stddev_samp(id) as c, covar_pop(id, 2 * id) as d, corr(id, -id) as e, regr_slope(3 * id + 1, id) as f from trips;
--> a DOUBLE | b DOUBLE | c DOUBLE | d DOUBLE | e DOUBLE | f DOUBLE
--> 8.25 | 9.166666666667 | 3.027650354097 | 16.5 | -1.0 | 3.0

select median(fare) as middle, percentile_cont(0.25) within group (order by id) as a, percentile_disc(0.25) within group (order by id) as b, percentile_disc(0.25) within group (order by id desc) as c, mode(city) as usual from trips;
--> middle DOUBLE | a DOUBLE | b INTEGER | c INTEGER | usual VARCHAR
--> 14.2 | 3.25 | 3 | 8 | Lima

select driver_id, string_agg(city, ' > ' order by started desc) as route, array_agg(fare order by id) as fares from trips where driver_id < 3 group by driver_id;
--> driver_id INTEGER | route VARCHAR | fares JSON
--> 1 | Lima > Oslo > Oslo | [14.20,8.00,14.20]
--> 2 | Lima > Lima | [31.75,null]

-- Without an order of their own, lists keep that of the input.
select string_agg(name, ', ') as names, string_agg(distinct country, '') as countries from cities;
--> names VARCHAR | countries VARCHAR
--> Oslo, Bergen, Lima, Kraków, 서울 | KRNOPEPL

select bool_and(paid) as a, bool_or(paid) as b, bit_and(id) as c, bit_or(id) as d, bit_xor(id) as e, arg_min(city, fare) as cheapest, arg_max(id, distance) as longest from trips;
--> a BOOLEAN | b BOOLEAN | c INTEGER | d INTEGER | e INTEGER | cheapest VARCHAR | longest INTEGER
--> false | true | 0 | 15 | 11 | Kraków | 7

select city, paid, grouping(city, paid) as level, count(*) as n from trips where id < 6 group by rollup (city, paid);
--> city VARCHAR | paid BOOLEAN | level BIGINT | n BIGINT
--> Kraków | NULL | 1 | 1
--> Kraków | true | 0 | 1
--> Lima | NULL | 0 | 1
--> Lima | NULL | 1 | 2
--> Lima | true | 0 | 1
--> NULL | NULL | 3 | 5
--> Oslo | NULL | 1 | 2
--> Oslo | false | 0 | 1
--> Oslo | true | 0 | 1

select note, count(*) as n from nothing group by grouping sets ((note), ());
--> note VARCHAR | n BIGINT
--> NULL | 0

-- Nested values are keys like any other.
select tags, address, count(*) as n from (select * from parcels union all select * from parcels) group by tags, address;
--> tags JSON | address JSON | n BIGINT
--> NULL | NULL | 2
--> ["fragile","heavy"] | {"city":"Oslo","zip":150} | 2
--> [] | {"city":"Lima","zip":null} | 2
--> [null,"heavy"] | {"city":null,"zip":31} | 2

select city from trips intersect all select city from drivers;
--> city VARCHAR
--> Kraków
--> Lima
--> NULL
--> Oslo
--> 서울

select city from trips except all select city from drivers;
--> city VARCHAR
--> Kraków
--> Lima
--> Lima
--> Oslo
--> Oslo

select name from cities except select city from trips;
--> name VARCHAR
--> Bergen

-- One grouping more than once, over enough rows for every thread.
select count(*) as groups, sum(n) as total, min(n) as least, max(n) as most from (select mod(x * 7919, 1009) as k, count(*) as n from generate_series(1, 5000) as t(x) group by 1);
--> groups BIGINT | total DECIMAL | least BIGINT | most BIGINT
--> 1009 | 5000 | 4 | 5
