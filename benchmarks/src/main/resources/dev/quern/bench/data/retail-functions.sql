-- One query a line, for each family of functions. Names in braces change between runs. Each value is computed and then
-- summed or compared, so that neither engine can skip it. Where the dialects differ, DuckDB's follows the two semicolons.
numbers.decimals: SELECT sum(unit_price * quantity * (1 - discount)), sum(abs(amount - unit_price)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
numbers.integers: SELECT sum(sale_id % {n} + (sale_id & 1023)), sum([[sale_id / quantity ;; sale_id // quantity]]) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
numbers.doubles: SELECT sum(distance_km * 1.6 + distance_km / quantity), sum(amount / nullif(quantity - 1, 0)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
numbers.wide: SELECT sum(cost * amount - cost), sum(round(cost * cost * 1000, 2)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
numbers.rounding: SELECT sum(round(amount, 1)), sum(floor(amount)), sum(round(distance_km, 2)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
numbers.powers: SELECT sum(sqrt(distance_km) + ln(distance_km + {n}) + power(distance_km, 1.5)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
numbers.angles: SELECT sum(asin(sqrt(power(sin(distance_km / 12742), 2) * cos(distance_km / 6371)))) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
numbers.extremes: SELECT sum(greatest(amount, unit_price, {n})), sum(least(distance_km, 100)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
casts.numbers: SELECT sum(amount::float8), sum(amount::int), sum(distance_km::decimal(12, 3)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
casts.to-text: SELECT min(sale_id::text), min(amount::text), min(sold_at::text) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
casts.double-to-text: SELECT max((distance_km + 1)::text) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
casts.from-text: SELECT sum(substr(order_no, 5)::bigint), sum(amount::text::decimal(12, 2)), max(sold_at::text::timestamp) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
choices.case: SELECT sum(CASE WHEN returned THEN -amount WHEN discount > 0.1 THEN amount * (1 - discount) ELSE amount END) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
choices.bands: SELECT CASE WHEN amount < {n} THEN 'small' WHEN amount < 50 THEN 'medium' WHEN amount < 200 THEN 'large' ELSE 'bulk' END, count(*) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364 GROUP BY 1
choices.coalesce: SELECT sum(amount * (1 - coalesce(discount, 0))), min(coalesce(note, promo_code, channel)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
choices.in-numbers: SELECT sum(CASE WHEN sale_id % 5000 IN ({n}, 31, 34, 43, 58, 79, 106, 139, 178, 223, 274, 331, 394, 463, 538, 619, 706, 799, 898, 1003, 1114, 1231, 1354, 1483, 1618, 1759, 1906, 2059, 2218, 2383, 2554, 2731, 2914, 3103, 3298, 3499, 3706, 3919, 4138, 4363, 4594) THEN amount ELSE 0 END) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
choices.in-texts: SELECT sum(CASE WHEN order_no IN ('ORD-100000000', 'ORD-100009973', 'ORD-100039892', 'ORD-100089757', 'ORD-100159568', 'ORD-100249325', 'ORD-100359028', 'ORD-100488677', 'ORD-100638272', 'ORD-100807813', 'ORD-100997300', 'ORD-101206733', 'ORD-101436112', 'ORD-101685437', 'ORD-101954708', 'ORD-102243925', 'ORD-102553088', 'ORD-102882197', 'ORD-103231252', 'ORD-103600253') THEN 1 ELSE 0 END) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
text.few-values: SELECT upper(channel) || '/' || coalesce(payment, '?'), count(*) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364 GROUP BY 1
text.case: SELECT min(upper(full_name)), min(lower(email)), sum(length(full_name)) FROM customers WHERE tier = 'silver'
text.parts: SELECT min(substr(full_name, 3, 8)), min(right(email, {n})), min(rtrim(email, 'example.')) FROM customers WHERE tier = 'silver'
text.join: SELECT min(full_name || ' <' || email || '>'), min(concat_ws(', ', full_name, segment, email)) FROM customers WHERE tier = 'silver'
text.split: SELECT min(split_part(email, '@', 2)), min(replace(email, '.', '_')), sum(strpos(email, '@')) FROM customers WHERE tier = 'silver'
text.rewrite: SELECT min(lpad(full_name, 30, '*')), min(reverse(email)), min(translate(full_name, 'öáğ', 'oag')) FROM customers WHERE tier = 'silver'
text.hashes: SELECT min(md5(email)), min([[encode(sha256(email::bytea), 'hex') ;; sha256(email)]]) FROM customers WHERE tier = 'silver'
like.contains: SELECT count(*) FROM customers WHERE email LIKE '%{word}%'
like.pieces: SELECT count(*) FROM customers WHERE full_name LIKE '%a_e%son'
like.any-case: SELECT count(*) FROM customers WHERE full_name ILIKE '%STRÖM%'
like.repeated-values: SELECT count(*) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364 AND note LIKE '%{word}%'
regex.search: SELECT count(*) FROM customers WHERE tier = 'silver' AND [[regexp_like ;; regexp_matches]](email, '[0-9]{3,}@(ka|lo|[m-p])')
regex.validate: SELECT count(*) FROM customers WHERE tier = 'silver' AND email ~ '^[a-z0-9._]+@([a-z]+\.)+[a-z]{2,}$'
regex.extract: SELECT min([[substring(email FROM '@([a-z]+)\.') ;; regexp_extract(email, '@([a-z]+)\.', 1)]]) FROM customers WHERE tier = 'silver'
regex.replace: SELECT min(regexp_replace(full_name, '[aeiou]+', '_', 'g')), min(regexp_replace(email, '^(\w+)\.(\d+)@.*$', '\2-\1')) FROM customers WHERE tier = 'silver'
dates.fields: SELECT sum(extract(year FROM sold_at) + extract(hour FROM sold_at)), sum(extract(dow FROM sale_date)) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
dates.truncate: SELECT date_trunc('hour', sold_at), count(*) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
dates.intervals: SELECT min(sold_at + INTERVAL '1 month'), min(sold_at + quantity * INTERVAL '1 day'), min(sale_date + quantity) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 364
dates.age: SELECT sum(extract(month FROM age(sold_at, TIMESTAMP '2001-03-04'))) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
dates.epoch: SELECT max(to_timestamp(distance_km * 1e6)) > TIMESTAMPTZ '1990-01-01' FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
dates.zones: SELECT extract(hour FROM signed_up_at AT TIME ZONE 'Europe/Oslo')::int, count(*) FROM customers WHERE tier = 'silver' GROUP BY 1
formats.dates: SELECT min([[to_char(sold_at, 'DD Mon YYYY HH24:MI') ;; strftime(sold_at, '%d %b %Y %H:%M')]]) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
formats.numbers: SELECT min([[to_char(amount, 'FM999,999,990.00') ;; format('{:,.2f}', amount)]]) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
formats.parse: SELECT max([[to_timestamp(sold_at::text, 'YYYY-MM-DD HH24:MI:SS')::timestamp ;; strptime(sold_at::text, '%Y-%m-%d %H:%M:%S')]]) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
arrays.split: SELECT min((string_to_array(email, '.'))[2]), min(array_to_string(string_to_array(full_name, ' '), '/')) FROM customers WHERE tier = 'silver'
arrays.search: SELECT count(*) FROM products WHERE string_to_array(tags, ',') && ARRAY['{word}', 'ka']
arrays.subscripts: SELECT sum((ARRAY[quantity, sale_id, 3])[1 + sale_id % 3]), min((ARRAY['a', 'b', 'c', 'd'])[1 + sale_id % 4]) FROM sales WHERE sale_date BETWEEN {day} AND {day} + 90
arrays.long: SELECT sum(a[1 + sale_id % 300]) FROM sales s JOIN (SELECT channel, array_agg(quantity ORDER BY sale_id) AS a FROM sales WHERE sale_id < 7000006000 GROUP BY 1) g ON s.channel = g.channel WHERE sale_date BETWEEN {day} AND {day} + 60
