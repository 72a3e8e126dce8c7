-- access --rows 25M --keys 1M --skew zipf:1
COPY (
  SELECT
    ipv4(ip),
    ['WeChat', 'Chrome', 'QQ', 'Weibo', 'Safari', 'Taobao', 'Firefox', 'Alipay'][1 + below(i, 1, 8)],
    ['example.com', 'www.example.com', 'm.example.com', 'video.example.org', 's19.example.net', 'api.example.com'][1 + below(i, 2, 6)]
  FROM (SELECT i, (exp(unit(i, 3) * ln(1000000))::BIGINT * 2654435761) & 4294967295 AS ip FROM millions(25))
) TO '/dev/null' (FORMAT csv, HEADER false, DELIMITER ' ', QUOTE '', USE_TMP_FILE false);
