-- text-groups
select l_returnflag, l_shipmode, sum(l_extendedprice) as revenue, count(*) as items
from lineitem where l_shipdate <= date '{1998-09-02|1998-08-20|1998-09-10|1998-08-25|1998-09-15|1998-08-30|1998-09-05}'
group by l_returnflag, l_shipmode

-- by-month
select cast(date_trunc('month', l_shipdate) as date) as shipped, sum(l_quantity) as quantity
from lineitem where l_quantity > {1|2|3|4|5|6|7}
group by 1 order by 1

-- by-supplier
select l_suppkey, sum(l_extendedprice) as revenue, count(*) as items
from lineitem where l_quantity > {1|2|3|4|5|6|7}
group by l_suppkey

-- by-order
select l_orderkey, sum(l_quantity) as quantity
from lineitem where l_partkey > {1|2|3|4|5|6|7}
group by l_orderkey order by quantity desc, l_orderkey limit 100

-- count-distinct
select count(distinct l_partkey) as parts from lineitem where l_quantity > {1|2|3|4|5|6|7}

-- top-100
select l_orderkey, l_linenumber, l_extendedprice
from lineitem where l_suppkey > {1|2|3|4|5|6|7}
order by l_extendedprice desc, l_orderkey, l_linenumber limit 100

-- case-sums
select sum(case when l_discount > 0.0{1|2|3|4|5|6|7} then l_extendedprice else 0 end) as discounted,
  sum(case when l_returnflag = 'R' then 1 else 0 end) as returned,
  sum(case when l_receiptdate > l_commitdate then l_quantity else 0 end) as late
from lineitem

-- join-small
select n_name, count(*) as placed, sum(o_totalprice) as revenue
from orders join customer on o_custkey = c_custkey join nation on c_nationkey = n_nationkey
where o_orderdate >= date '1992-0{1|2|3|4|5|6|7}-01'
group by n_name

-- join-part
select p_brand, sum(l_extendedprice * (1 - l_discount)) as revenue
from lineitem join part on l_partkey = p_partkey
where p_size > {1|2|3|4|5|6|7}
group by p_brand

-- running-total
select o_orderdate, sum(sum(o_totalprice)) over (order by o_orderdate) as to_date
from orders where o_custkey > {1|2|3|4|5|6|7}
group by o_orderdate order by o_orderdate
