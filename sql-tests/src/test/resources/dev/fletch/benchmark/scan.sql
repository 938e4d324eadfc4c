-- point
select l_orderkey, l_extendedprice as price from lineitem
where l_suppkey = {4242|17|9001|365|7777|2048|5150}

-- clustered
select l_orderkey as k, l_quantity, l_shipdate from lineitem
where l_orderkey < {600|550|650|580|620|610|590}

-- one-percent
select l_orderkey, l_partkey as part from lineitem
where l_partkey > {198000|198020|197980|198010|197990|198005|197995}

-- text
select l_orderkey, l_linenumber as line from lineitem
where l_shipinstruct = '{NONE|COLLECT COD|TAKE BACK RETURN|DELIVER IN PERSON}'

-- decimal
select l_orderkey, l_extendedprice as price from lineitem
where l_extendedprice < {1000.25|998.5|1001.75|999.99|1002|997.1|1000.5}

-- date
select l_orderkey, l_receiptdate as received, l_shipmode from lineitem
where l_receiptdate >= date '{1998-12-01|1998-11-28|1998-12-04|1998-11-29|1998-12-03|1998-11-30|1998-12-02}'

-- two-columns
select l_orderkey, l_suppkey as supplier from lineitem
where l_receiptdate < l_commitdate and l_suppkey < {200|197|203|198|202|199|201}

-- or-in-not
select l_orderkey, l_partkey as part, l_suppkey from lineitem
where (l_suppkey < {30|27|29|28|30|29|28} or l_partkey in ({11|12|13|14|15|16|17}, 222, 3333))
  and not l_linestatus = 'O'

-- prefix
select l_orderkey, l_comment as remark from lineitem
where l_comment like '{final d|final a|final r|final p|ironic d|express d|pending d}%'

-- all-rows
select l_orderkey, l_partkey as part from lineitem
where l_partkey <> {1|2|3|4|5|6|7}
