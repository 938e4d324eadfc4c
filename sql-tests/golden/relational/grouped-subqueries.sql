-- Each subquery of a grouped query sees the group's keys, whichever columns they were.
select t.city, t.driver_id from trips t group by t.city, t.driver_id
having exists (select 1 from drivers d where d.id = t.driver_id and d.city = t.city)
   and (select population from cities c where c.name = t.city) > 750000;
--> city VARCHAR | driver_id INTEGER
--> Kraków | 3
--> Lima | 2

select t.driver_id, count(*) as trips,
  (select name from drivers d where d.id = t.driver_id
     and exists (select 1 from drivers e where e.manager_id = t.driver_id)) as manager
from trips t group by t.driver_id;
--> driver_id INTEGER | trips BIGINT | manager VARCHAR
--> 1 | 3 | Astrid
--> 2 | 2 | Bruno
--> 3 | 2 | NULL
--> 4 | 1 | NULL
--> 9 | 1 | NULL
--> NULL | 1 | NULL

-- The same, inside another subquery.
select name from cities c where exists (
  select t.driver_id from trips t where t.city = c.name group by t.driver_id
  having exists (select 1 from nothing) or count(*) > (select d.id from drivers d where d.id = t.driver_id));
--> name VARCHAR
--> Oslo
