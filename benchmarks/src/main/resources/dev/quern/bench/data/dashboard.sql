-- One query a line, under the heading of its flight. ShopQuery puts a literal in place of each name in braces.
-- A last ORDER BY uses ordinals, and settles which rows a LIMIT keeps.

-- # tiles
SELECT sum(amount) FROM sales WHERE sold_on >= {month} AND sold_on < {month} + INTERVAL '1 month'
SELECT count(*) FROM sales WHERE status = 'returned' AND channel = {channel}
SELECT min(sold_on), max(sold_on) FROM sales WHERE channel = {channel}
SELECT sum(amount - cost) / sum(amount) FROM sales WHERE extract(year FROM sold_on) = {year}
SELECT count(*), sum(quantity), sum(amount), sum(cost), avg(discount) FROM sales WHERE sold_on = {day}
SELECT count(*) FROM sales WHERE ship_days IS NULL AND status <> 'cancelled' AND sold_on > {day}
SELECT sum(amount) FROM sales WHERE sold_on BETWEEN {day} - 29 AND {day}
SELECT sum(amount * discount) FROM sales WHERE promo_id IS NOT NULL AND discount BETWEEN 0.10 AND 0.25 AND quantity < {n}
SELECT count(*) FROM customers WHERE segment = {segment} AND joined_on >= DATE '2019-01-01'
SELECT coalesce(sum(amount), 0) FROM sales WHERE customer_id = {id} AND sold_on >= {month}
SELECT count(*) FROM sales WHERE (channel = {channel} AND amount > {amount}) OR (payment = 'invoice' AND quantity > 8)
SELECT sum(amount) FROM sales WHERE sold_at >= {day} + INTERVAL '9 hours' AND sold_at < {day} + INTERVAL '3 days'
SELECT sum(quantity) FROM sales WHERE store_id IN (1, 3, 5, 8, 13, 21, 34, {id}) AND product_id <= 200
SELECT avg(list_price), min(list_price), max(list_price) FROM products WHERE category = {category}
SELECT sum(amount) / count(*), sum(amount) / sum(quantity) FROM sales WHERE sold_on >= date_trunc('year', {day}) AND sold_on <= {day}

-- # breakdowns
SELECT channel, sum(amount) FROM sales WHERE sold_on >= {month} GROUP BY channel ORDER BY 2 DESC
SELECT payment, channel, count(*), avg(amount) FROM sales WHERE quantity > {few} GROUP BY 1, 2 ORDER BY 1, 2
SELECT floor(amount / 250)::INTEGER * 250 AS bin, count(*) FROM sales WHERE sold_on < {day} GROUP BY 1 ORDER BY 1
SELECT store_id, sum(amount), sum(cost), sum(amount - cost) FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY store_id
SELECT discount, avg(quantity), avg(rating) FROM sales WHERE amount > {amount} GROUP BY discount ORDER BY 1
SELECT coalesce(promo_id, 0), count(*) FROM sales WHERE sold_on > {day} GROUP BY 1 ORDER BY 1
SELECT product_id, count(*) FROM sales WHERE status = 'returned' GROUP BY 1 HAVING count(*) > 30 + {n} ORDER BY 1
SELECT country, segment, count(*), avg(age) FROM customers WHERE age > 20 + {n} GROUP BY 1, 2 ORDER BY 1, 2
SELECT upper(channel) || '/' || payment, sum(quantity) FROM sales WHERE store_id <= {id} GROUP BY 1 ORDER BY 1
SELECT split_part(email, '@', 2), count(*) FROM customers WHERE country = {country} GROUP BY 1 ORDER BY 1
SELECT ship_days > {few} AS late, status, count(*) FROM sales GROUP BY 1, 2
SELECT DISTINCT brand FROM products WHERE category = {category} ORDER BY 1

-- # dates
SELECT sold_on, sum(amount) FROM sales WHERE sold_on > {day} - 90 AND sold_on <= {day} GROUP BY 1 ORDER BY 1
SELECT date_trunc('month', sold_on)::DATE, sum(amount) FROM sales WHERE channel = {channel} GROUP BY 1 ORDER BY 1
SELECT date_trunc('week', sold_on)::DATE, count(*) FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY 1 ORDER BY 1
SELECT date_trunc('quarter', sold_on)::DATE, channel, sum(amount) FROM sales WHERE quantity >= {few} GROUP BY 1, 2 ORDER BY 1, 2
SELECT extract(year FROM sold_on)::INTEGER, extract(month FROM sold_on)::INTEGER, sum(quantity) FROM sales WHERE store_id = {id} GROUP BY 1, 2 ORDER BY 1, 2
SELECT extract(hour FROM sold_at)::INTEGER, count(*) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT extract(dow FROM sold_on)::INTEGER, extract(hour FROM sold_at)::INTEGER, avg(amount) FROM sales WHERE channel = {channel} GROUP BY 1, 2 ORDER BY 1, 2
SELECT date_trunc('hour', sold_at)::VARCHAR, sum(amount) FROM sales WHERE sold_at >= {day} AND sold_at < {day} + 2 GROUP BY 1 ORDER BY 1
SELECT sold_at::DATE, status, count(*) FROM sales WHERE sold_at BETWEEN {month} AND {month} + INTERVAL '14 days' GROUP BY 1, 2 ORDER BY 1, 2
SELECT (floor(extract(epoch FROM sold_at) / 21600) * 21600)::BIGINT, avg(quantity) FROM sales WHERE sold_on BETWEEN {day} AND {day} + 7 GROUP BY 1 ORDER BY 1
SELECT {day} - sold_on AS days_ago, count(*) FROM sales WHERE sold_on BETWEEN {day} - 14 AND {day} GROUP BY 1 ORDER BY 1
SELECT (date_trunc('week', sold_on + 1) - INTERVAL '1 day')::DATE, sum(amount) FROM sales WHERE sold_on >= {month} AND payment = 'card' GROUP BY 1 ORDER BY 1
SELECT extract(year FROM sold_on + INTERVAL '9 months')::INTEGER AS fiscal_year, sum(amount - cost) FROM sales WHERE store_id <> {id} GROUP BY 1 ORDER BY 1
SELECT date_trunc('month', joined_on)::DATE, count(*) FROM customers WHERE segment = {segment} GROUP BY 1 ORDER BY 1
SELECT sold_on + ship_days AS due, count(*) FROM sales WHERE sold_on BETWEEN {day} - 10 AND {day} AND ship_days IS NOT NULL GROUP BY 1 ORDER BY 1
SELECT substring(sold_on::VARCHAR, 1, 7), count(*) FROM sales WHERE product_id = {id} GROUP BY 1 ORDER BY 1
SELECT {day} + g.i::INTEGER, coalesce(sum(amount), 0) FROM generate_series(0, 29) AS g (i) LEFT JOIN sales s ON s.sold_on = {day} + g.i::INTEGER AND s.store_id = {id} GROUP BY 1 ORDER BY 1

-- # top
SELECT product_id, sum(amount) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT customer_id, count(*) FROM sales GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {n}
SELECT sale_id, sold_on, amount FROM sales WHERE channel = {channel} ORDER BY 3 DESC, 1 LIMIT 20
SELECT sale_id, order_id, sold_on, channel, status, quantity, amount FROM sales WHERE store_id = {id} ORDER BY 1 DESC LIMIT 50
SELECT product, sum(quantity) FROM sales JOIN products USING (product_id) WHERE category = {category} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT customer, country, sum(amount) FROM sales s JOIN customers c ON s.customer_id = c.customer_id WHERE segment = {segment} GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT 15
SELECT store, sum(amount - cost) FROM sales JOIN stores USING (store_id) WHERE extract(year FROM sold_on) = {year} GROUP BY 1 ORDER BY 2, 1 LIMIT 5
SELECT order_id, sum(amount), count(*) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT brand, count(*), avg(rating) FROM sales JOIN products USING (product_id) WHERE rating < 3 GROUP BY 1 HAVING count(*) > {n} ORDER BY 2 DESC, 1 LIMIT 10
SELECT customer, email FROM customers WHERE email ILIKE '%USER{id}%' ORDER BY 1 LIMIT 20
SELECT product, brand, list_price FROM products WHERE product LIKE 'Pro%' AND list_price > {n} ORDER BY 3 DESC, 1 LIMIT 30
SELECT sale_id, sold_on, product, store, amount FROM sales JOIN products USING (product_id) JOIN stores USING (store_id) WHERE customer_id = {id} ORDER BY 2 DESC, 1 LIMIT 100
SELECT DISTINCT ON (store_id) store_id, sale_id, amount FROM sales WHERE sold_on <= {day} ORDER BY 1, 2 DESC

-- # joins
SELECT region, sum(amount) FROM sales JOIN stores USING (store_id) WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT category, sum(amount), sum(quantity) FROM sales s JOIN products p ON p.product_id = s.product_id WHERE channel = {channel} GROUP BY 1 ORDER BY 2 DESC
SELECT month_number, sum(amount) FROM sales JOIN calendar ON sold_on = day_date WHERE year_number = {year} GROUP BY 1 ORDER BY 1
SELECT region, category, sum(amount) FROM sales JOIN stores USING (store_id) JOIN products USING (product_id) WHERE quantity >= {few} GROUP BY 1, 2 ORDER BY 1, 2
SELECT coalesce(medium, 'none'), count(*), sum(amount) FROM sales s LEFT JOIN promotions p ON s.promo_id = p.promo_id WHERE sold_on < {day} GROUP BY 1 ORDER BY 1
SELECT year_number, quarter_number, brand, sum(amount) FROM sales s, calendar d, products p, stores t WHERE s.sold_on = d.day_date AND s.product_id = p.product_id AND s.store_id = t.store_id AND region = {region} AND category = {category} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
SELECT weekday, is_weekend, avg(amount) FROM calendar JOIN sales ON day_date = sold_on WHERE store_id = {id} GROUP BY 1, 2 ORDER BY 1
SELECT city, segment, count(*) FROM sales JOIN stores USING (store_id) JOIN customers USING (customer_id) WHERE region = {region} AND age < 40 GROUP BY 1, 2 ORDER BY 1, 2
SELECT store, sum(amount) / max(area) FROM stores t LEFT JOIN sales s ON s.store_id = t.store_id AND s.sold_on = {day} GROUP BY 1 ORDER BY 1
SELECT promo, budget, sum(amount - cost) - budget FROM promotions JOIN sales USING (promo_id) WHERE channel = {channel} GROUP BY promo, budget ORDER BY 3 DESC
SELECT country, category, region, sum(amount) FROM sales s LEFT JOIN customers c ON s.customer_id = c.customer_id LEFT JOIN products p ON s.product_id = p.product_id LEFT JOIN stores t ON s.store_id = t.store_id WHERE s.sold_on >= {month} AND c.segment = {segment} GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT 50
SELECT sum(amount) FROM sales JOIN products USING (product_id) JOIN stores USING (store_id) JOIN customers USING (customer_id) JOIN calendar ON sold_on = day_date JOIN promotions USING (promo_id) WHERE category = {category} AND region = {region} AND country = 'US' AND is_weekend AND medium <> 'print'
SELECT count(*) FROM customers c LEFT JOIN sales s ON s.customer_id = c.customer_id AND s.sold_on >= {day} WHERE s.sale_id IS NULL
SELECT b.label, count(*) FROM sales JOIN (VALUES ('small', 0, 100), ('medium', 100, 500), ('large', 500, 100000)) AS b (label, low, high) ON amount >= low AND amount < high WHERE channel = {channel} GROUP BY 1 ORDER BY 1
SELECT b.product_id, count(*) FROM sales a JOIN sales b ON a.order_id = b.order_id AND a.product_id <> b.product_id WHERE a.product_id = {few} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT age / 10.0 >= 4 AS older, channel, sum(quantity) FROM sales RIGHT JOIN customers USING (customer_id) WHERE country = {country} GROUP BY 1, 2
SELECT category, count(*) FROM sales JOIN products USING (product_id) JOIN stores USING (store_id) WHERE (region = {region} AND list_price > 200) OR (region = 'Central' AND brand = 'Brand 7') GROUP BY 1 ORDER BY 1
SELECT region, date_trunc('month', sold_on)::DATE, sum(amount) FROM sales JOIN stores USING (store_id) WHERE sold_on >= {month} - INTERVAL '1 year' AND sold_on < {month} GROUP BY 1, 2 ORDER BY 2, 1
SELECT day_date, count(sale_id) FROM calendar LEFT JOIN sales ON sold_on = day_date AND product_id = {id} WHERE year_number = {year} AND month_number = 6 GROUP BY 1 ORDER BY 1
SELECT left(product, 3), sum(amount) FROM sales JOIN products USING (product_id) WHERE lower(brand) LIKE '%d {few}%' GROUP BY 1 ORDER BY 1
SELECT "source"."region", sum("source"."amount") AS "sum" FROM (SELECT s.*, t.region, t.city FROM sales s LEFT JOIN stores t ON s.store_id = t.store_id) AS "source" WHERE "source"."channel" = {channel} GROUP BY "source"."region" ORDER BY 1 LIMIT 2000
SELECT store_id, a.total, b.total FROM (SELECT store_id, sum(amount) AS total FROM sales WHERE sold_on = {day} GROUP BY 1) a FULL JOIN (SELECT store_id, sum(amount) AS total FROM sales WHERE sold_on = {day} - 7 GROUP BY 1) b USING (store_id) ORDER BY 1

-- # cases
SELECT CASE WHEN amount < 50 THEN 'small' WHEN amount < {amount} THEN 'medium' ELSE 'large' END, count(*) FROM sales GROUP BY 1 ORDER BY 1
SELECT store_id, sum(CASE WHEN channel = 'web' THEN amount ELSE 0 END), sum(CASE WHEN channel = 'app' THEN amount ELSE 0 END), sum(CASE WHEN channel = 'store' THEN amount ELSE 0 END) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT channel, 100.0 * count(*) FILTER (WHERE status = 'returned') / count(*) FROM sales WHERE sold_on < {day} GROUP BY 1 ORDER BY 1
SELECT sum(amount) FILTER (WHERE extract(year FROM sold_on) = {year}), sum(amount) FILTER (WHERE extract(year FROM sold_on) = {year} - 1) FROM sales
SELECT category, avg(CASE WHEN rating >= 4 THEN 1.0 WHEN rating IS NOT NULL THEN 0.0 END) FROM sales JOIN products USING (product_id) WHERE channel = {channel} GROUP BY 1 ORDER BY 1
SELECT CASE WHEN age IS NULL THEN 'unknown' WHEN age < 25 THEN '18-24' WHEN age < 35 THEN '25-34' WHEN age < 50 THEN '35-49' WHEN age < 65 THEN '50-64' ELSE '65+' END, sum(amount) FROM sales JOIN customers USING (customer_id) WHERE sold_on > {day} GROUP BY 1 ORDER BY 1
SELECT store_id, sum(amount) FILTER (WHERE promo_id IS NOT NULL) / nullif(sum(amount), 0) FROM sales WHERE quantity <= {few} GROUP BY 1 ORDER BY 1
SELECT date_trunc('month', sold_on)::DATE, count(CASE WHEN ship_days <= {few} THEN 1 END), count(CASE WHEN ship_days > {few} THEN 1 END), count(*) - count(ship_days) FROM sales GROUP BY 1 ORDER BY 1
SELECT least(quantity, {few}), sum(greatest(amount - cost, 0)) FROM sales GROUP BY 1 ORDER BY 1
SELECT region, sum(CASE WHEN status IN ('returned', 'cancelled') THEN -amount ELSE amount END) FROM sales JOIN stores USING (store_id) WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT CASE WHEN sold_on > {day} - 7 THEN 'this week' ELSE 'last week' END, channel, sum(amount) FROM sales WHERE sold_on > {day} - 14 AND sold_on <= {day} GROUP BY 1, 2 ORDER BY 1, 2
SELECT payment, bool_or(amount > 3000 + {amount}), bool_and(quantity < 10) FROM sales WHERE store_id = {id} GROUP BY 1 ORDER BY 1
SELECT brand, sum(amount) FILTER (WHERE quarter_number = 1), sum(amount) FILTER (WHERE quarter_number = 2), sum(amount) FILTER (WHERE quarter_number = 3), sum(amount) FILTER (WHERE quarter_number = 4) FROM sales JOIN products USING (product_id) JOIN calendar ON sold_on = day_date WHERE year_number = {year} GROUP BY 1 ORDER BY 1

-- # distinct
SELECT count(DISTINCT customer_id) FROM sales WHERE sold_on >= {month}
SELECT channel, count(DISTINCT order_id) FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY 1 ORDER BY 1
SELECT count(DISTINCT customer_id), count(DISTINCT product_id), count(DISTINCT order_id), sum(amount) FROM sales WHERE store_id = {id}
SELECT date_trunc('month', sold_on)::DATE, count(DISTINCT customer_id) FROM sales WHERE channel = {channel} GROUP BY 1 ORDER BY 1
SELECT region, sum(amount) / count(DISTINCT order_id) FROM sales JOIN stores USING (store_id) WHERE sold_on > {day} GROUP BY 1 ORDER BY 1
SELECT category, count(DISTINCT brand), count(DISTINCT customer_id) FROM sales JOIN products USING (product_id) WHERE quantity > {few} GROUP BY 1 ORDER BY 1
SELECT count(DISTINCT CASE WHEN status = 'returned' THEN customer_id END), count(DISTINCT customer_id) FROM sales WHERE amount > {amount}
SELECT sold_on, count(DISTINCT customer_id), count(*) FROM sales WHERE sold_on BETWEEN {day} - 27 AND {day} GROUP BY 1 ORDER BY 1
SELECT DISTINCT channel, payment, status FROM sales WHERE product_id = {id} ORDER BY 1, 2, 3
SELECT customer_id, count(DISTINCT channel) FROM sales WHERE sold_on >= {month} GROUP BY 1 HAVING count(DISTINCT channel) = 4 ORDER BY 1 LIMIT 100
SELECT segment, count(DISTINCT customer_id) FILTER (WHERE promo_id IS NOT NULL) FROM sales JOIN customers USING (customer_id) WHERE country = {country} GROUP BY 1 ORDER BY 1
SELECT region, string_agg(DISTINCT city, ', ' ORDER BY city) FROM stores WHERE area > {amount} GROUP BY 1 ORDER BY 1

-- # statistics
SELECT median(amount::FLOAT8) FROM sales WHERE channel = {channel}
SELECT channel, percentile_cont(0.95) WITHIN GROUP (ORDER BY ship_days) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT category, percentile_disc(0.25) WITHIN GROUP (ORDER BY amount), percentile_disc(0.5) WITHIN GROUP (ORDER BY amount), percentile_disc(0.75) WITHIN GROUP (ORDER BY amount) FROM sales JOIN products USING (product_id) WHERE extract(year FROM sold_on) = {year} GROUP BY 1 ORDER BY 1
SELECT store_id, avg(amount), stddev_samp(amount) FROM sales WHERE quantity < {n} GROUP BY 1 ORDER BY 1
SELECT corr(discount, quantity), corr(ship_days, rating) FROM sales WHERE sold_on < {day}
SELECT payment, var_pop(quantity), covar_samp(amount, cost) FROM sales WHERE store_id <= {id} GROUP BY 1 ORDER BY 1
SELECT date_trunc('quarter', sold_on)::DATE, median(ship_days) FROM sales WHERE amount > {amount} GROUP BY 1 ORDER BY 1
SELECT floor(ln(amount::FLOAT8))::INTEGER, count(*), sqrt(avg(power(quantity, 2))) FROM sales WHERE channel = {channel} GROUP BY 1 ORDER BY 1

-- # rollups
SELECT channel, sum(amount) FROM sales WHERE sold_on >= {month} GROUP BY ROLLUP (channel) ORDER BY 1
SELECT region, city, sum(amount) FROM sales JOIN stores USING (store_id) WHERE channel = {channel} GROUP BY ROLLUP (region, city) ORDER BY 1, 2
SELECT channel, payment, count(*) FROM sales WHERE quantity > {few} GROUP BY CUBE (channel, payment) ORDER BY 1, 2
SELECT year_number, quarter_number, month_number, sum(amount) FROM sales JOIN calendar ON sold_on = day_date WHERE store_id <= {id} GROUP BY ROLLUP (year_number, quarter_number, month_number) ORDER BY 1, 2, 3
SELECT channel, payment, status, sum(quantity) FROM sales WHERE sold_on < {day} GROUP BY GROUPING SETS ((channel), (payment), (status), ())
SELECT category, brand, GROUPING(category, brand), avg(amount) FROM sales JOIN products USING (product_id) WHERE extract(year FROM sold_on) = {year} GROUP BY ROLLUP (category, brand) ORDER BY 3, 1, 2
SELECT CASE WHEN GROUPING(segment) = 1 THEN 'All' ELSE segment END, count(DISTINCT customer_id) FROM sales JOIN customers USING (customer_id) WHERE sold_on >= {month} GROUP BY ROLLUP (segment) ORDER BY 1
SELECT region, channel, status, sum(amount - cost) FROM sales JOIN stores USING (store_id) WHERE amount > {amount} GROUP BY region, CUBE (channel, status)
SELECT date_trunc('month', sold_on)::DATE, channel, sum(amount) FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY GROUPING SETS ((date_trunc('month', sold_on)::DATE, channel), (channel)) ORDER BY 2, 1
SELECT country, segment, count(*), min(age), max(age) FROM customers WHERE customer_id > {amount} GROUP BY CUBE (country, segment) HAVING count(*) > 50
SELECT promo_id, GROUPING(promo_id), sum(amount) FROM sales WHERE channel = {channel} GROUP BY ROLLUP (promo_id) ORDER BY 2, 1
SELECT region, category, segment, sum(amount), count(*) FROM sales JOIN stores USING (store_id) JOIN products USING (product_id) JOIN customers USING (customer_id) WHERE sold_on > {day} GROUP BY CUBE (region, category, segment)

-- # windows
SELECT sold_on, sum(sum(amount)) OVER (ORDER BY sold_on) FROM sales WHERE sold_on >= {month} AND sold_on < {month} + 92 GROUP BY 1 ORDER BY 1
SELECT channel, sum(amount) / sum(sum(amount)) OVER () FROM sales WHERE sold_on < {day} GROUP BY 1 ORDER BY 1
SELECT sold_on, avg(sum(amount)) OVER (ORDER BY sold_on ROWS 6 PRECEDING) FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY 1 ORDER BY 1
SELECT m, total, total - lag(total) OVER (ORDER BY m) FROM (SELECT date_trunc('month', sold_on)::DATE AS m, sum(amount) AS total FROM sales WHERE channel = {channel} GROUP BY 1) t ORDER BY 1
SELECT region, store, rank() OVER (PARTITION BY region ORDER BY sum(amount) DESC) FROM sales JOIN stores USING (store_id) WHERE sold_on >= {month} GROUP BY 1, 2 ORDER BY 1, 3
SELECT category, product, total FROM (SELECT category, product, sum(amount) AS total, row_number() OVER (PARTITION BY category ORDER BY sum(amount) DESC, product) AS place FROM sales JOIN products USING (product_id) GROUP BY 1, 2) t WHERE place <= {few} ORDER BY 1, 3 DESC
SELECT store_id, sale_id, amount FROM sales WHERE sold_on >= {month} QUALIFY row_number() OVER (PARTITION BY store_id ORDER BY amount DESC, sale_id) = 1 ORDER BY 1
SELECT tile, count(*), sum(total) FROM (SELECT sum(amount) AS total, ntile(10) OVER (ORDER BY sum(amount), customer_id) AS tile FROM sales WHERE sold_on > {day} GROUP BY customer_id) t GROUP BY 1 ORDER BY 1
SELECT avg(gap) FROM (SELECT sold_on - lag(sold_on) OVER (PARTITION BY customer_id ORDER BY sale_id) AS gap FROM sales WHERE channel = {channel}) t
SELECT sale_id, amount, sum(amount) OVER (ORDER BY sale_id) FROM sales WHERE customer_id = {id} ORDER BY 1
SELECT year_number, month_number, sum(sum(amount)) OVER (PARTITION BY year_number ORDER BY month_number) FROM sales JOIN calendar ON sold_on = day_date WHERE store_id = {id} GROUP BY 1, 2 ORDER BY 1, 2
SELECT m, total / lag(total, 12) OVER (ORDER BY m) - 1 FROM (SELECT date_trunc('month', sold_on)::DATE AS m, sum(amount) AS total FROM sales JOIN products USING (product_id) WHERE category = {category} GROUP BY 1) t ORDER BY 1
SELECT brand, sum(sum(amount)) OVER (ORDER BY sum(amount) DESC, brand) / sum(sum(amount)) OVER () FROM sales JOIN products USING (product_id) WHERE quantity >= {few} GROUP BY 1 ORDER BY 2
SELECT sold_on, sum(count(*)) OVER (ORDER BY sold_on RANGE BETWEEN INTERVAL '27 days' PRECEDING AND CURRENT ROW) FROM sales WHERE product_id = {id} GROUP BY 1 ORDER BY 1
SELECT product, list_price, dense_rank() OVER w, percent_rank() OVER w FROM products WHERE category = {category} WINDOW w AS (ORDER BY list_price DESC) ORDER BY 3, 1
SELECT first_channel, count(*) FROM (SELECT DISTINCT customer_id, first_value(channel) OVER (PARTITION BY customer_id ORDER BY sale_id) AS first_channel FROM sales WHERE sold_on >= {month}) t GROUP BY 1 ORDER BY 1
SELECT sale_id, amount, count(*) OVER () FROM sales WHERE store_id = {id} AND status = 'returned' ORDER BY 1 LIMIT 25
SELECT region, channel, sum(amount) / sum(sum(amount)) OVER (PARTITION BY region), sum(amount) / sum(sum(amount)) OVER (PARTITION BY channel) FROM sales JOIN stores USING (store_id) WHERE sold_on <= {day} GROUP BY 1, 2 ORDER BY 1, 2
SELECT count(*) FROM (SELECT amount, avg(amount) OVER (PARTITION BY product_id) AS usual FROM sales WHERE extract(year FROM sold_on) = {year}) t WHERE amount > 2.001 * usual
SELECT w, min(total) OVER around, max(total) OVER around, lead(total) OVER (ORDER BY w) FROM (SELECT date_trunc('week', sold_on)::DATE AS w, sum(quantity) AS total FROM sales WHERE sold_on >= {month} GROUP BY 1) t WINDOW around AS (ORDER BY w ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING) ORDER BY 1
SELECT ship_days, cume_dist() OVER (ORDER BY ship_days), sum(count(*)) OVER (ORDER BY ship_days DESC) FROM sales WHERE ship_days IS NOT NULL AND channel = {channel} GROUP BY 1 ORDER BY 1
SELECT country, category, sum(amount) FROM sales JOIN customers USING (customer_id) JOIN products USING (product_id) WHERE segment = {segment} GROUP BY 1, 2 QUALIFY rank() OVER (PARTITION BY country ORDER BY sum(amount) DESC) <= 2 ORDER BY 1, 3 DESC

-- # subqueries
SELECT count(*) FROM sales WHERE amount > (SELECT avg(amount) FROM sales WHERE channel = {channel})
SELECT sum(amount) FROM sales WHERE product_id IN (SELECT product_id FROM products WHERE category = {category})
SELECT segment, count(*) FROM customers c WHERE EXISTS (SELECT 1 FROM sales s WHERE s.customer_id = c.customer_id AND s.sold_on >= {day}) GROUP BY 1 ORDER BY 1
SELECT product FROM products p WHERE NOT EXISTS (SELECT 1 FROM sales s WHERE s.product_id = p.product_id AND s.sold_on BETWEEN {day} - 60 AND {day}) ORDER BY 1 LIMIT 50
SELECT count(*) FROM customers WHERE customer_id NOT IN (SELECT customer_id FROM sales WHERE channel = {channel})
SELECT store, (SELECT sum(amount) FROM sales s WHERE s.store_id = t.store_id AND s.sold_on >= {month}) FROM stores t ORDER BY 1
SELECT channel, sum(amount) / (SELECT sum(amount) FROM sales WHERE sold_on >= {month}) FROM sales WHERE sold_on >= {month} GROUP BY 1 ORDER BY 1
SELECT channel, sum(amount) FROM sales WHERE sold_on > (SELECT max(sold_on) FROM sales) - {n} GROUP BY 1 ORDER BY 1
SELECT date_trunc('month', sold_on)::DATE, product_id, sum(amount) FROM sales WHERE product_id IN (SELECT product_id FROM sales GROUP BY 1 ORDER BY sum(amount) DESC, 1 LIMIT {few}) GROUP BY 1, 2 ORDER BY 1, 2
SELECT (SELECT count(*) FROM sales WHERE sold_on = {day}), (SELECT count(*) FROM customers WHERE country = {country}), (SELECT count(*) FROM stores), (SELECT max(list_price) FROM products)
SELECT product, list_price FROM products p WHERE list_price > {few} * 0.5001 * (SELECT avg(list_price) FROM products q WHERE q.category = p.category) ORDER BY 2 DESC, 1 LIMIT 20
SELECT store_id, sum(amount) FROM sales GROUP BY 1 HAVING sum(amount) > (SELECT sum(amount) FROM sales WHERE store_id = {id}) ORDER BY 2 DESC
SELECT avg(total), max(lines) FROM (SELECT order_id, sum(amount) AS total, count(*) AS lines FROM sales WHERE channel = {channel} GROUP BY 1) o
SELECT visits, count(*) FROM (SELECT customer_id, count(DISTINCT order_id) AS visits FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY 1) c GROUP BY 1 ORDER BY 1
SELECT s.store_id, s.sale_id FROM sales s WHERE s.channel = {channel} AND s.amount = (SELECT max(amount) FROM sales m WHERE m.store_id = s.store_id) ORDER BY 1, 2
SELECT store, best.sale_id, best.amount FROM stores t, LATERAL (SELECT sale_id, amount FROM sales s WHERE s.store_id = t.store_id AND s.sold_on >= {month} ORDER BY amount DESC, sale_id LIMIT 2) best WHERE region = {region} ORDER BY 1, 2
SELECT count(*) FROM products WHERE list_price > ALL (SELECT list_price FROM products WHERE brand = 'Brand {n}' AND category <> 'Toys')
SELECT CASE WHEN customer_id IN (SELECT customer_id FROM customers WHERE segment = {segment}) THEN 'chosen' ELSE 'rest' END, avg(amount) FROM sales GROUP BY 1 ORDER BY 1
SELECT count(DISTINCT order_id) FROM sales a WHERE status = 'returned' AND sold_on >= {month} AND EXISTS (SELECT 1 FROM sales b WHERE b.order_id = a.order_id AND b.sale_id <> a.sale_id AND b.status = 'delivered')
SELECT category, count(*) FROM sales JOIN products USING (product_id) WHERE customer_id IN (SELECT customer_id FROM sales WHERE product_id IN (SELECT product_id FROM products WHERE brand = 'Brand {n}') AND quantity > 8) GROUP BY 1 ORDER BY 1

-- # with
WITH monthly AS (SELECT date_trunc('month', sold_on)::DATE AS m, sum(amount) AS total FROM sales WHERE channel = {channel} GROUP BY 1) SELECT a.m, a.total, b.total FROM monthly a LEFT JOIN monthly b ON b.m = a.m - INTERVAL '1 year' ORDER BY 1
WITH actual AS (SELECT region, date_trunc('month', sold_on)::DATE AS target_month, sum(amount) AS total FROM sales JOIN stores USING (store_id) GROUP BY 1, 2) SELECT region, target_month, total / target FROM actual JOIN targets USING (region, target_month) WHERE extract(year FROM target_month) = {year} ORDER BY 1, 2
WITH firsts AS (SELECT customer_id, min(sold_on) AS since FROM sales GROUP BY 1) SELECT extract(year FROM since)::INTEGER, extract(year FROM sold_on)::INTEGER, count(DISTINCT customer_id) FROM sales JOIN firsts USING (customer_id) WHERE channel = {channel} GROUP BY 1, 2 ORDER BY 1, 2
WITH totals AS (SELECT store_id, sum(amount) AS total FROM sales WHERE sold_on >= {month} GROUP BY 1) SELECT store_id, total FROM totals WHERE total > (SELECT avg(total) FROM totals) ORDER BY 2 DESC
WITH recent AS (SELECT * FROM sales WHERE sold_on BETWEEN {day} - 30 AND {day}), kept AS (SELECT * FROM recent WHERE status <> 'cancelled') SELECT payment, count(*), sum(amount) FROM kept GROUP BY 1 ORDER BY 1
WITH leaders AS (SELECT brand FROM sales JOIN products USING (product_id) GROUP BY 1 ORDER BY sum(amount) DESC, 1 LIMIT {few}) SELECT coalesce(l.brand, 'Other'), sum(amount) FROM sales JOIN products p USING (product_id) LEFT JOIN leaders l ON l.brand = p.brand GROUP BY 1 ORDER BY 2 DESC
WITH habits AS (SELECT customer_id, {day} - max(sold_on) AS idle, count(*) AS lines, sum(amount) AS spent FROM sales WHERE sold_on <= {day} GROUP BY 1) SELECT CASE WHEN idle < 90 THEN 'active' WHEN idle < 365 THEN 'lapsing' ELSE 'lost' END, lines > 10, count(*), avg(spent) FROM habits GROUP BY 1, 2 ORDER BY 1, 2
WITH now_ AS (SELECT sum(amount) AS total FROM sales WHERE sold_on >= {month} AND sold_on < {month} + INTERVAL '1 month'), before_ AS (SELECT sum(amount) AS total FROM sales WHERE sold_on >= {month} - INTERVAL '1 month' AND sold_on < {month}) SELECT n.total, n.total / b.total - 1 FROM now_ n CROSS JOIN before_ b
WITH span (first_day, last_day) AS (VALUES ({day} - 6, {day})) SELECT channel, count(*) FROM sales, span WHERE sold_on BETWEEN first_day AND last_day GROUP BY 1 ORDER BY 1
WITH daily AS (SELECT sold_on, sum(amount) AS total FROM sales WHERE extract(year FROM sold_on) = {year} GROUP BY 1), usual AS (SELECT avg(total) AS mean, stddev_pop(total) AS spread FROM daily) SELECT sold_on, total FROM daily, usual WHERE abs(total - mean) > 2 * spread ORDER BY 1
WITH active AS (SELECT DISTINCT customer_id, date_trunc('quarter', sold_on)::DATE AS q FROM sales WHERE sold_on >= {month}) SELECT a.q, count(*), count(b.customer_id) FROM active a LEFT JOIN active b ON b.customer_id = a.customer_id AND b.q = (a.q + INTERVAL '3 months')::DATE GROUP BY 1 ORDER BY 1
WITH sold AS (SELECT product_id, sum(quantity) AS units FROM sales WHERE status = 'delivered' GROUP BY 1), back AS (SELECT product_id, sum(quantity) AS units FROM sales WHERE status = 'returned' GROUP BY 1) SELECT product, sold.units, coalesce(back.units, 0) FROM products JOIN sold USING (product_id) LEFT JOIN back USING (product_id) WHERE category = {category} ORDER BY 3 DESC, 1 LIMIT 20
WITH bounds AS (SELECT min(amount) AS low, max(amount) AS high FROM sales WHERE store_id = {id}) SELECT floor((amount - low) * 10 / (high - low + 0.013))::INTEGER, count(*) FROM sales CROSS JOIN bounds WHERE store_id = {id} GROUP BY 1 ORDER BY 1
WITH cells AS (SELECT region, channel, sum(amount) AS total FROM sales JOIN stores USING (store_id) WHERE quantity > {few} GROUP BY 1, 2) SELECT region, channel, total FROM cells UNION ALL SELECT region, 'all', sum(total) FROM cells GROUP BY 1 ORDER BY 1, 2
WITH days AS (SELECT DISTINCT sold_on FROM sales WHERE store_id = {id}), runs AS (SELECT sold_on - (row_number() OVER (ORDER BY sold_on))::INTEGER AS run FROM days) SELECT length, count(*) FROM (SELECT count(*) AS length FROM runs GROUP BY run) r GROUP BY 1 ORDER BY 1
WITH lines AS (SELECT s.*, category, region, amount - cost AS margin FROM sales s JOIN products p ON p.product_id = s.product_id JOIN stores t ON t.store_id = s.store_id) SELECT category, sum(margin), sum(margin) / sum(amount) FROM lines WHERE region = {region} AND sold_on >= {month} GROUP BY 1 HAVING sum(margin) > 0 ORDER BY 2 DESC

-- # sets
SELECT 'ordered', count(*) FROM sales WHERE sold_on >= {month} UNION ALL SELECT 'shipped', count(*) FROM sales WHERE sold_on >= {month} AND status <> 'cancelled' UNION ALL SELECT 'rated', count(rating) FROM sales WHERE sold_on >= {month} ORDER BY 2 DESC
SELECT count(*) FROM (SELECT customer_id FROM sales WHERE extract(year FROM sold_on) = {year} INTERSECT SELECT customer_id FROM sales WHERE extract(year FROM sold_on) = {year} - 1) kept
SELECT customer_id FROM sales WHERE sold_on < {day} EXCEPT SELECT customer_id FROM sales WHERE sold_on >= {day} ORDER BY 1 LIMIT 100
SELECT city FROM stores WHERE region = {region} UNION SELECT country FROM customers WHERE segment = {segment} ORDER BY 1
SELECT m, sum(actual), sum(planned) FROM (SELECT date_trunc('month', sold_on)::DATE AS m, amount AS actual, 0 AS planned FROM sales UNION ALL SELECT target_month, 0, target FROM targets) u WHERE m >= {month} GROUP BY 1 ORDER BY 1
(SELECT 'best', product_id, sum(amount) FROM sales WHERE channel = {channel} GROUP BY 2 ORDER BY 3 DESC, 2 LIMIT 5) UNION ALL (SELECT 'worst', product_id, sum(amount) FROM sales WHERE channel = {channel} GROUP BY 2 ORDER BY 3, 2 LIMIT 5) ORDER BY 3 DESC
SELECT 'channel', channel, count(*) FROM sales WHERE store_id = {id} GROUP BY 2 UNION ALL SELECT 'payment', payment, count(*) FROM sales WHERE store_id = {id} GROUP BY 2 ORDER BY 1, 2
SELECT category, count(*) FROM products WHERE product_id IN (SELECT product_id FROM sales WHERE sold_on = {day} UNION SELECT product_id FROM sales WHERE amount > 3500) GROUP BY 1 ORDER BY 1
SELECT product_id FROM sales WHERE store_id = {id} AND channel = 'web' INTERSECT SELECT product_id FROM sales WHERE store_id = {id} AND channel = 'app' EXCEPT SELECT product_id FROM sales WHERE store_id = {id} AND status = 'returned' ORDER BY 1
SELECT DISTINCT 'status', status FROM sales WHERE sold_on > {day} UNION ALL SELECT DISTINCT 'region', region FROM stores UNION ALL SELECT DISTINCT 'category', category FROM products ORDER BY 1, 2

-- # details
SELECT sale_id, sold_on, channel, payment, status, quantity, discount, amount, cost, ship_days, rating FROM sales WHERE order_id = 1000 + {amount} ORDER BY 1
SELECT * FROM customers WHERE customer_id = {amount}
SELECT sale_id, customer, product, amount FROM sales JOIN customers USING (customer_id) JOIN products USING (product_id) WHERE sold_on = {day} ORDER BY 1
SELECT sale_id, round(amount * 1.2, 2), round(discount * 100), coalesce(ship_days::VARCHAR, 'pending') FROM sales WHERE product_id = 500 + {id} AND sold_on >= {month} ORDER BY 1
SELECT regexp_replace(email, '^user(\d+)@.*', '\1'), upper(segment) FROM customers WHERE country = {country} AND age = 30 + {n} ORDER BY 1
SELECT sale_id, sold_on, amount FROM sales WHERE sale_id > 100 * {amount} ORDER BY 1 LIMIT 200
SELECT sale_id, channel, amount FROM sales WHERE 1 = 0 AND store_id = {id} LIMIT 0
SELECT sale_id, promo, medium, amount FROM sales LEFT JOIN promotions USING (promo_id) WHERE rating = 1 AND ship_days > {n} - 3 AND amount > {amount} ORDER BY 4 DESC, 1 LIMIT 100
