with recursive chain(id, name, depth) as (
  select id, name, 0 from drivers where manager_id is null
  union all
  select d.id, d.name, c.depth + 1 from drivers d join chain c on d.manager_id = c.id)
select name, depth from chain order by id;
--> name VARCHAR | depth INTEGER
--> Astrid | 0
--> Bruno | 1
--> Celina | 1
--> Dae | 2
--> Emil | 2

-- UNION ends a cycle.
with recursive ring(n) as (select 0 union select (n + 1) % 3 from ring) select n from ring order by n;
--> n INTEGER
--> 0
--> 1
--> 2

-- LIMIT ends a recursion that has no end of its own.
with recursive counter(n) as (select 1 union all select n + 1 from counter) select n from counter limit 3;
--> n INTEGER
--> 1
--> 2
--> 3

with recursive none(n) as (select id from nothing union all select n + 1 from none) select count(*) from none;
--> count(*) BIGINT
--> 0

with recursive steps(at) as (
  select started from trips where id = 3
  union all
  select at + interval '1' day from steps where at < timestamp '2025-02-02 12:00:00')
select at from steps order by at;
--> at TIMESTAMP
--> 2025-02-01 00:00:00.000001
--> 2025-02-02 00:00:00.000001
--> 2025-02-03 00:00:00.000001

-- The second part may be wider than the first, but may not have finer steps.
with recursive total(n, amount) as (select 1, 0.50 union all select n + 1, amount + 0.25 from total where n < 2)
select amount from total order by n;
--> amount DECIMAL
--> 0.50
--> 0.75

with recursive half(x) as (select 1 union all select x * 0.5 from half where x > 0.1) select x from half;
--> error 42804: Column 'x' of the recursive query 'half' starts as DECIMAL(11, 1) but goes on as DECIMAL(12, 2); cast both parts to one type
