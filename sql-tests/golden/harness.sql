-- A tour of what a golden file can hold. docs/development.md describes the format.

select id, city as town, fare from trips where fare > 20 order by id;
--> id INTEGER | town VARCHAR | fare DECIMAL
--> 3 | Lima | 31.75
--> 7 | 서울 | 120.50
--> 8 | Oslo | 22.10

-- Without ORDER BY, rows are compared in sorted order.
select name from drivers where city is null or rating < 4;
--> name VARCHAR
--> Dae
--> Emil

select * from nothing;
--> id INTEGER | note VARCHAR

select distanse from trips;
--> error 42703: At line 1, column 8: Unknown column 'distanse'; did you mean 'distance'?

-- file: stock.arrow
--| sku VARCHAR | weight DOUBLE
--| ''          | 0.5
--| bolt        | NULL
select * from stock;
--> sku VARCHAR | weight DOUBLE
--> '' | 0.5
--> bolt | NULL

-- connect: threads=1
explain select sku as item from stock where weight > 0.1;
--> Scan(stock.arrow)
-->   - fused FilterRows(weight > 0.1)
-->   - fused SelectColumns(sku)
-->   - fused RenameColumns(sku -> item)
