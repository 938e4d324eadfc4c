-- || binds after arithmetic and before comparisons.

select 'a' || 7 % 5 as a, 1 + 2 || '3' as b, 'x' || 1 + 2 || 'y' as c, 'a' || -1 as d, 'a' || 1::text || 'b';
--> a VARCHAR | b VARCHAR | c VARCHAR | d VARCHAR | 'a' || 1::text || 'b' VARCHAR
--> a2 | 33 | x3y | a-1 | a1b

select 'ab' like 'a' || '%' as a, 'b' between 'a' || 'a' and 'b' || 'b' as b, 'a' || 'b' = 'ab' as c, 'a' || 'b' in ('ab') as d, not 'a' || null is null as e, 'a' || (select 'q') as f, 'ab' ~ 'a' || 'b' as g;
--> a BOOLEAN | b BOOLEAN | c BOOLEAN | d BOOLEAN | e BOOLEAN | f VARCHAR | g BOOLEAN
--> true | true | true | true | false | aq | true

select 'a' || ;
--> error 42601: At line 1, column 15: Syntax error at the end of the statement

