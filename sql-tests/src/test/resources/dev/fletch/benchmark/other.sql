-- point
select l_linenumber, l_tax as tax from lineitem
where l_partkey = {77777|123|150001|42424|199999|31337|90210}

-- clustered
select l_partkey as part, l_discount, l_commitdate from lineitem
where l_orderkey between {3000000|1200000|4500000|700000|5200000|2100000|3900000}
  and {3000600|1200600|4500600|700600|5200600|2100600|3900600}

-- one-percent
select l_linenumber, l_quantity as quantity from lineitem
where l_suppkey <= {100|98|102|99|101|97|103}

-- text
select l_suppkey, l_linenumber as line from lineitem
where l_shipmode = '{AIR|RAIL|SHIP|TRUCK|MAIL|FOB|REG AIR}'

-- decimal
select l_orderkey, l_quantity as quantity from lineitem
where l_extendedprice > {102000.50|102100|101950.25|102050|102150.75|101900|102010}

-- date
select l_partkey, l_shipdate as shipped, l_shipinstruct from lineitem
where l_shipdate = date '{1995-03-15|1993-07-04|1997-11-21|1994-01-10|1996-06-30|1992-09-09|1998-02-14}'

-- two-columns
select l_partkey, l_tax as tax from lineitem
where l_shipdate > l_commitdate and l_partkey between {5000|6000|7000|8000|9000|10000|11000}
  and {7000|8000|9000|10000|11000|12000|13000}

-- contains
select l_suppkey, l_comment as remark from lineitem
where l_comment like '%{bold pinto|even pinto|bold theod|even theod|bold depos|even depos|bold accou}%'
