-- One query a line, named for its measures, its keys and its groups at scale 1. All but the last two follow the H2O.ai
-- group-by benchmark. A result of more than 100 rows is reduced to one row that needs each of its keys and measures.
-- {n} changes between runs, and leaves the work the same.
sum.text.100: SELECT id1, sum(v1) + {n} AS v1 FROM x GROUP BY id1
sum.two-texts.10k: SELECT count(*), sum(v1 * (ascii(right(id1, 1)) + {n})), sum(v1 * v1 * ascii(right(id2, 1))) FROM (SELECT id1, id2, CAST(sum(v1) AS BIGINT) AS v1 FROM x GROUP BY id1, id2) g
sum-avg.text.100k: SELECT count(*), sum(v1 * (ascii(right(id3, 1)) + {n})), sum(v1 * v3 * v3) FROM (SELECT id3, CAST(sum(v1) AS BIGINT) AS v1, avg(v3) AS v3 FROM x GROUP BY id3) g
avg.integer.100: SELECT id4, avg(v1) + {n} AS v1, avg(v2) AS v2, avg(v3) AS v3 FROM x GROUP BY id4
sum.integer.100k: SELECT count(*), sum(v1 * (id6 + {n})), sum(v1 * v2), sum(v3 * v3) FROM (SELECT id6, CAST(sum(v1) AS BIGINT) AS v1, CAST(sum(v2) AS BIGINT) AS v2, sum(v3) AS v3 FROM x GROUP BY id6) g
median.two-integers.10k: SELECT count(*), sum(middle * (id4 + {n})), sum(deviation * id5) FROM (SELECT id4, id5, median(v3) AS middle, stddev(v3) AS deviation FROM x GROUP BY id4, id5) g
range.text.100k: SELECT count(*), sum(spread * (ascii(right(id3, 1)) + {n})) FROM (SELECT id3, max(v1) - min(v2) AS spread FROM x GROUP BY id3) g
top-two.integer.100k: SELECT count(*), sum(v3 * (id6 + {n})) FROM (SELECT id6, v3, row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) AS place FROM x) g WHERE place <= 2
-- At small scales a group can be constant. Its correlation is then NULL, but NaN in DuckDB, and the filter drops both.
correlation.mixed.10k: SELECT count(*), sum(r2 * (id4 + {n})), sum(r2 * ascii(right(id2, 1))) FROM (SELECT id2, id4, power(corr(v1, v2), 2) AS r2 FROM x GROUP BY id2, id4) g WHERE r2 < 2
sum.six-columns.10m: SELECT count(*), max(id1), max(id2), max(id3), sum(members * (id4 + id5 + {n})), sum(v3 * id6) FROM (SELECT id1, id2, id3, id4, id5, id6, sum(v3) AS v3, count(*) AS members FROM x GROUP BY id1, id2, id3, id4, id5, id6) g
sum.integer.1m: SELECT count(*), sum(v1 * (id7 % 1000 + {n})), sum(v3 * v3) FROM (SELECT id7, CAST(sum(v1) AS BIGINT) AS v1, sum(v3) AS v3 FROM x GROUP BY id7) g
sum-avg.text.1m: SELECT count(*), sum(v1 * (ascii(right(id8, 1)) + {n})), sum(v1 * v3 * v3) FROM (SELECT id8, CAST(sum(v1) AS BIGINT) AS v1, avg(v3) AS v3 FROM x GROUP BY id8) g
