select cast(2.5 as integer), cast(-2.5 as integer), cast(2.5e0 as integer), cast(1.005e0 as decimal(4, 2)), cast(true as integer), cast(2 as boolean);
--> cast(2.5 as integer) INTEGER | cast(-2.5 as integer) INTEGER | cast(2.5e0 as integer) INTEGER | cast(1.005e0 as decimal(4, 2)) DECIMAL | cast(true as integer) INTEGER | cast(2 as boolean) BOOLEAN
--> 3 | -3 | 2 | 1.01 | 1 | true
select ' 42 '::int, '1e3'::bigint, '1.005'::decimal(4, 2), '-inf'::double, 'Yes'::boolean;
--> ' 42 '::int INTEGER | '1e3'::bigint BIGINT | '1.005'::decimal(4, 2) DECIMAL | '-inf'::double DOUBLE | 'Yes'::boolean BOOLEAN
--> 42 | 1000 | 1.01 | -Infinity | true
select '2024/1/31'::date, '20240131'::date, '1:45 PM'::time, '2024-01-31T13:45:00.5+01:00'::timestamp;
--> '2024/1/31'::date DATE | '20240131'::date DATE | '1:45 PM'::time TIME | '2024-01-31T13:45:00.5+01:00'::timestamp TIMESTAMP
--> 2024-01-31 | 2024-01-31 | 13:45:00 | 2024-01-31 12:45:00.5
select id, r::varchar, d::varchar, wide::varchar, bytes::varchar, t::varchar, nanos::varchar, zoned::varchar from extremes;
--> id INTEGER | r::varchar VARCHAR | d::varchar VARCHAR | wide::varchar VARCHAR | bytes::varchar VARCHAR | t::varchar VARCHAR | nanos::varchar VARCHAR | zoned::varchar VARCHAR
--> 1 | -Infinity | -Infinity | -9999999999999999999999999999999999.9999 | \x00 | 00:00:00 | 1969-12-31 23:59:59.999999999 | 1969-12-31 23:59:59.999999+00
--> 2 | NaN | NaN | 9999999999999999999999999999999999.9999 | \xff00ff | 23:59:59.999999 | 2262-01-01 00:00:00.000000001 | 2025-03-30 01:30:00+00
--> 3 | 0 | 0 | 0.0000 | \x7f | 12:00:00 | 1970-01-01 00:00:00 | 2025-10-26 00:30:00+00
--> 4 | -0 | -0 | -0.0001 | \x80 | 06:30:15.5 | 2025-01-01 00:00:00.123456789 | 2025-10-26 01:30:00+00
--> 5 | 0.1 | 0.1 | 1.5000 | \x0102 | 18:00:00 | 2025-01-01 00:00:00.123456788 | 2025-01-01 00:00:00+00
--> 6 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
select id, nanos::date, nanos::time, nanos::timestamp(6) from extremes where id in (1, 4);
--> id INTEGER | nanos::date DATE | nanos::time TIME | nanos::timestamp(6) TIMESTAMP
--> 1 | 1969-12-31 | 23:59:59.999999999 | 1970-01-01 00:00:00
--> 4 | 2025-01-01 | 00:00:00.123456789 | 2025-01-01 00:00:00.123457
select id, tags::varchar, address::varchar from parcels;
--> id INTEGER | tags::varchar VARCHAR | address::varchar VARCHAR
--> 1 | ["fragile","heavy"] | {"city":"Oslo","zip":150}
--> 2 | [] | {"city":"Lima","zip":null}
--> 3 | NULL | NULL
--> 4 | [null,"heavy"] | {"city":null,"zip":31}

-- A failure names the value, and TRY_CAST gives null for it.
select cast(city as integer) from trips;
--> error 22018: Cannot cast 'Oslo' to INTEGER (column 'city')
select cast('1.5' as integer);
--> error 22018: At line 1, column 13: Cannot cast '1.5' to INTEGER
select cast(big as integer) from extremes;
--> error 22003: Cannot cast -9223372036854775808 to INTEGER: overflow, the value is out of range (column 'big')
select cast(d as bigint) from extremes where id = 2;
--> error 22003: Cannot cast NaN to BIGINT: overflow, the value is out of range (column 'd')
select cast(fare as decimal(4, 2)) from trips;
--> error 22003: Cannot cast 120.50 to DECIMAL(4, 2): overflow, the value is out of range (column 'fare')
select cast('2023-02-29' as date);
--> error 22007: At line 1, column 13: Cannot cast '2023-02-29' to DATE; write it like '2024-01-31'
select id, try_cast(big as integer), try_cast(d as decimal(3, 1)), try_cast(s as date) from extremes;
--> id INTEGER | try_cast(big as integer) INTEGER | try_cast(d as decimal(3, 1)) DECIMAL | try_cast(s as date) DATE
--> 1 | NULL | NULL | NULL
--> 2 | NULL | NULL | NULL
--> 3 | 0 | 0.0 | NULL
--> 4 | -1 | 0.0 | NULL
--> 5 | 1 | 0.1 | NULL
--> 6 | NULL | NULL | NULL
