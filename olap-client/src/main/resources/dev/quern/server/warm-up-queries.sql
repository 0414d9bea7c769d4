-- The queries of the idle warm-up. Between them they reach the loops that most queries spend their time in.

-- Filters
SELECT count(*), sum(price) FROM facts
  WHERE day BETWEEN '2020-02-01' AND '2022-06-30' AND units < 20 AND price > 10 AND weight < 900;
SELECT count(note), sum(weight) FROM facts
  WHERE state IN ('State 1', 'State 4') OR (flag AND price IS NOT NULL AND units <> place);
SELECT count(*) FROM facts WHERE note LIKE '%7, part%' OR note ILIKE 'note 1%' OR code > 'P-f' OR note ~ '[0-9]{2}, p.*a$';

-- Expressions
SELECT sum(price * units), sum(price * (1 - price / 1000) * units), sum(weight * units + price), sum(id / units - id % 7),
  avg(price / units) FROM facts;
SELECT sum(round(price, 1)), sum(round(weight)), sum(abs(units - 9)), sum(floor(weight) + ceil(price)),
  sum(sqrt(weight) + ln(units) + power(units, 1.5)) FROM facts;
SELECT sum(price::float8), sum(price::bigint), sum(weight::decimal(14, 2)), sum(units::decimal(9, 1)), max(id::text),
  max(price::text), max(moment::text), sum(id::text::bigint) FROM facts;
SELECT CASE WHEN price < 100 THEN 'low' WHEN weight > 500 THEN 'heavy' ELSE state END, sum(CASE WHEN flag THEN price ELSE 0 END),
  sum(coalesce(weight, 0)), sum(nullif(units, 3)), max(greatest(units, place)) FROM facts GROUP BY 1;
SELECT max(upper(note)), min(lower(note)), sum(length(note)), max(substr(note, 3, 9)), max(left(note, 7)),
  sum(strpos(note, 'part')), max(trim(note)) FROM facts;
SELECT max(note || code), max(concat(state, id)), max(replace(note, 'part', 'p')), max(split_part(note, '/', 2)),
  max(lpad(code, 14, '0')) FROM facts;
SELECT max(regexp_replace(note, '[0-9]+', '#')), max(substring(note FROM 'part/(.*)')), max(md5(note)) FROM facts WHERE units < 6;
SELECT date_trunc('month', moment), max(date_trunc('hour', moment)), max(date_trunc('week', day)), sum(extract(year FROM day)),
  sum(extract(hour FROM moment)), sum(extract(dow FROM moment)) FROM facts GROUP BY 1;
SELECT max(moment + INTERVAL '1 month'), max(moment - day), sum(moment::date - DATE '2020-01-01'),
  max(moment AT TIME ZONE 'Europe/Paris'), sum(extract(epoch FROM moment)) FROM facts;
SELECT max(to_char(moment, 'YYYY-MM-DD HH24:MI:SS')), max(to_char(moment, 'Dy, Mon DD')), max(to_char(price, '999,990.00'))
  FROM facts WHERE units < 9;
SELECT sum(cardinality(string_to_array(note, ' '))), sum((ARRAY[id, units])[1 + place % 2]),
  count(*) FILTER (WHERE units = ANY (ARRAY[1, place])) FROM facts WHERE units < 9;

-- Groups
SELECT state, flag, count(*), sum(units), avg(price), min(price), max(weight), min(moment), max(note),
  sum(price) FILTER (WHERE units > 9) FROM facts GROUP BY 1, 2;
SELECT place, day, sum(price), count(weight), avg(weight) FROM facts GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 10;
SELECT person, sum(price), count(*), min(day), max(weight) FROM facts GROUP BY 1 HAVING count(*) > 2 ORDER BY 2 DESC LIMIT 10;
SELECT code, state, sum(units) FROM facts GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT 10;
SELECT state, count(DISTINCT person), count(DISTINCT code), approx_count_distinct(id) FROM facts GROUP BY 1;
SELECT state, stddev(price), variance(weight), corr(weight, units), median(price),
  percentile_cont(0.9) WITHIN GROUP (ORDER BY weight), bool_or(flag) FROM facts GROUP BY 1;
SELECT person, max_by(note, moment), min_by(price, id), string_agg(state, ',') FROM facts GROUP BY 1;
SELECT state, place, sum(price), grouping(state, place) FROM facts GROUP BY ROLLUP (1, 2);
SELECT person FROM facts WHERE flag UNION SELECT person FROM people EXCEPT SELECT person FROM facts WHERE units = 1;
SELECT DISTINCT ON (person) person, note FROM facts ORDER BY person, moment DESC;

-- Joins
SELECT region, date_trunc('year', day), sum(price) FROM facts JOIN places USING (place) WHERE size > 3 GROUP BY 1, 2;
SELECT class, region, sum(price * units) FROM facts JOIN people USING (person) JOIN places USING (place)
  WHERE born < '1990-01-01' GROUP BY 1, 2;
SELECT name, sum(price) FROM facts LEFT JOIN people USING (code) GROUP BY 1 ORDER BY 2 DESC LIMIT 10;
SELECT count(*) FROM people p WHERE EXISTS (SELECT 1 FROM facts f WHERE f.person = p.person AND f.day > p.born + 15000)
  AND code NOT IN (SELECT code FROM facts WHERE units = 1);
SELECT count(*), sum(a.price - b.price) FROM facts a JOIN facts b ON a.person = b.person AND a.state = b.state AND a.id < b.id;
WITH daily AS (SELECT place, day, sum(units) AS units FROM facts GROUP BY 1, 2) SELECT sum(a.units - b.units)
  FROM daily a FULL JOIN daily b ON a.place = b.place AND a.day = b.day - 1;
SELECT count(*) FROM facts f WHERE price > (SELECT avg(price) FROM facts g WHERE g.place = f.place);

-- Sorts and windows
SELECT * FROM facts ORDER BY price DESC, id LIMIT 100;
SELECT note, moment, price FROM facts ORDER BY note, id;
SELECT row_number() OVER w, rank() OVER w, lag(price) OVER w, sum(price) OVER w, first_value(state) OVER w FROM facts
  WINDOW w AS (PARTITION BY person ORDER BY moment);
SELECT avg(price) OVER w, min(weight) OVER w, sum(units) OVER (PARTITION BY place) FROM facts
  WINDOW w AS (PARTITION BY place ORDER BY id ROWS 6 PRECEDING);
SELECT * FROM (SELECT id, dense_rank() OVER (PARTITION BY state ORDER BY price DESC) AS position FROM facts) AS ranked
  WHERE position <= 3;
