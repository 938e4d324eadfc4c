select p.id, t.tag from parcels p, unnest(p.tags) as t(tag);
--> id INTEGER | tag VARCHAR
--> 1 | fragile
--> 1 | heavy
--> 4 | NULL
--> 4 | heavy

select p.id, t.tag, t.n from parcels p cross join unnest(p.tags) with ordinality as t(tag, n);
--> id INTEGER | tag VARCHAR | n INTEGER
--> 1 | fragile | 1
--> 1 | heavy | 2
--> 4 | NULL | 1
--> 4 | heavy | 2

select p.id, t.tag from parcels p left join unnest(p.tags) as t(tag) on true;
--> id INTEGER | tag VARCHAR
--> 1 | fragile
--> 1 | heavy
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> 4 | heavy

select p.id, t.tag from parcels p left join unnest(p.tags) as t(tag) on t.tag = 'heavy';
--> id INTEGER | tag VARCHAR
--> 1 | heavy
--> 2 | NULL
--> 3 | NULL
--> 4 | heavy

select p.id, i.sku, i.quantity from parcels p, unnest(p.items) as i where i.quantity > 1;
--> id INTEGER | sku VARCHAR | quantity INTEGER
--> 1 | a | 2

select id from parcels p where exists (select 1 from unnest(p.tags) as t(tag) where tag = 'heavy');
--> id INTEGER
--> 1
--> 4

select id, (select count(*) from unnest(p.items) as i) from parcels p;
--> id INTEGER | (select count(*) from unnest(p.items) as i) BIGINT
--> 1 | 2
--> 2 | 0
--> 3 | 0
--> 4 | 1

select * from unnest(array[3, 1, 2]) as t(n) order by n;
--> n INTEGER
--> 1
--> 2
--> 3

select p.address.city from parcels p where p.address.zip > 100;
--> city VARCHAR
--> Oslo

select d.id, array(select t.id from trips t where t.driver_id = d.id order by t.id desc) from drivers d;
--> id INTEGER | array(select t.id from trips t where t.driver_id = d.id order by t.id desc) JSON
--> 1 | [10,2,1]
--> 2 | [5,3]
--> 3 | [9,4]
--> 4 | [7]
--> 5 | []

select * from generate_series(1, 7, 3);
--> generate_series BIGINT
--> 1
--> 4
--> 7

select d.id, s.n from drivers d, lateral (select * from generate_series(1, d.id) as g(n)) s where d.id < 3;
--> id INTEGER | n BIGINT
--> 1 | 1
--> 2 | 1
--> 2 | 2
