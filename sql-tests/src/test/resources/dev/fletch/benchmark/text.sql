-- point
select o_orderkey, o_totalprice as price from orders
where o_custkey = {4243|17|9001|365|77777|2048|51500}

-- one-percent
select o_orderkey, o_custkey as customer from orders
where o_custkey > {148500|148520|148480|148510|148490|148505|148495}

-- text
select o_orderkey, o_orderdate as ordered from orders
where o_orderpriority = '{1-URGENT|2-HIGH|3-MEDIUM|4-NOT SPECIFIED|5-LOW}'
