-- One query a line, in the manner of ClickBench. Every LIMIT follows an order without ties. Names in braces change
-- between runs.
count.all: SELECT count(*) + {n} FROM hits
count.filtered: SELECT count(*), sum(is_refresh), avg(screen_width), min(event_date), max(event_date) FROM hits WHERE ad_engine_id <> 0 AND region_id <> {region}
distinct.users: SELECT count(DISTINCT user_id) + {n} FROM hits
distinct.phrases: SELECT count(DISTINCT search_phrase) + {n} FROM hits
distinct.by-region: SELECT region_id, count(DISTINCT user_id), count(*), sum(ad_engine_id), avg(screen_width) FROM hits GROUP BY region_id ORDER BY 2 DESC, 1 LIMIT {n}
distinct.by-phone: SELECT phone_model, count(DISTINCT user_id) FROM hits WHERE phone_model <> '' GROUP BY phone_model ORDER BY 2 DESC, 1 LIMIT {n}
distinct.by-phrase: SELECT search_phrase, count(DISTINCT user_id) FROM hits WHERE search_phrase <> '' GROUP BY search_phrase ORDER BY 2 DESC, 1 LIMIT {n}
top.users: SELECT user_id, count(*) FROM hits GROUP BY user_id ORDER BY 2 DESC, 1 LIMIT {n}
top.urls: SELECT url, count(*) FROM hits GROUP BY url ORDER BY 2 DESC, 1 LIMIT {n}
top.user-minutes: SELECT user_id, extract(minute FROM event_time), search_phrase, count(*) FROM hits GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT {n}
top.hits: SELECT hit_id, client_ip, count(*), sum(is_refresh), avg(screen_width) FROM hits WHERE search_phrase <> '' GROUP BY hit_id, client_ip ORDER BY 3 DESC, 1, 2 LIMIT {n}
top.sources: SELECT traffic_source, search_engine_id, CASE WHEN search_engine_id = 0 AND ad_engine_id = 0 THEN referrer ELSE '' END, url, count(*) FROM hits WHERE site_id = {site} AND event_date BETWEEN {day} AND {day} + 13 AND is_refresh = 0 GROUP BY 1, 2, 3, 4 ORDER BY 5 DESC, 1, 2, 3, 4 LIMIT 10 OFFSET 100
like.count: SELECT count(*) FROM hits WHERE url LIKE '%{word}%'
like.not: SELECT search_phrase, min(url), min(title), count(*), count(DISTINCT user_id) FROM hits WHERE title LIKE '%{word}%' AND url NOT LIKE '%.shop.%' AND search_phrase <> '' GROUP BY search_phrase ORDER BY 4 DESC, 1 LIMIT 10
rows.like: SELECT * FROM hits WHERE url LIKE '%{word}%' ORDER BY 2, 1 LIMIT 10
rows.slowest: SELECT * FROM hits ORDER BY 4 DESC, 1 LIMIT {n}
rows.phrases: SELECT search_phrase, event_time, hit_id FROM hits WHERE search_phrase <> '' ORDER BY 1, 2, 3 LIMIT {n}
dates.minutes: SELECT date_trunc('minute', event_time), count(*) FROM hits WHERE site_id = {site} AND event_date BETWEEN {day} AND {day} + 1 AND is_refresh = 0 GROUP BY 1 ORDER BY 1 LIMIT 10 OFFSET 100
dates.hours: SELECT date_trunc('hour', event_time), count(*), avg(load_millis), sum(revenue) FROM hits WHERE region_id <> {region} GROUP BY 1 ORDER BY 1
dates.daily-users: SELECT event_date, count(DISTINCT user_id), count(*) FROM hits WHERE region_id <> {region} GROUP BY event_date ORDER BY 1
point.user: SELECT hit_id, event_time, url FROM hits WHERE user_id = {user} ORDER BY 2, 1 LIMIT 100
point.url: SELECT count(*), min(event_time), max(load_millis) FROM hits WHERE url = '{url}'
text.length: SELECT site_id, sum(length(url)), avg(length(title)), count(*) FROM hits WHERE url <> '' GROUP BY site_id HAVING count(*) > 100 ORDER BY 2 DESC, 1 LIMIT {n}
text.regexp: SELECT regexp_replace(referrer, '^https?://(?:www\.)?([^/]+)/.*$', '\1'), count(*), avg(length(referrer)), min(referrer) FROM hits WHERE referrer <> '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {n}
