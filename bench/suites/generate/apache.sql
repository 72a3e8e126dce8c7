-- apache --rows 5M
COPY (
  SELECT
    ipv4(ip),
    '-',
    if(unit(i, 1) < 0.96, '-', ['admin', 'editor', 'guest'][1 + below(i, 2, 3)]),
    strftime(epoch_ms(1704067200000 + 10 * i), '[%d/%b/%Y:%H:%M:%S +0000]'),
    concat(if(unit(i, 3) < 0.9, '"GET ', if(unit(i, 4) < 0.8, '"POST ', '"HEAD ')),
           ['/products/', '/articles/', '/static/images/', '/api/v1/orders/', '/search?page='][1 + below(i, 5, 5)],
           10000 + exp(unit(i, 6) * ln(20000))::INTEGER,
           if(unit(i, 7) < 0.7, ' HTTP/1.1"', ' HTTP/2.0"')),
    if(unit(i, 8) < 0.85, 200, [301, 304, 403, 404, 500][1 + below(i, 9, 5)]),
    log_normal(i, 10, 5000, 1.4),
    ['"-"', '"https://www.example.com/"', '"https://example.org/search?q=map+reduce"'][1 + below(i, 12, 3)],
    ['"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"',
     '"Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"',
     '"Mozilla/5.0 (X11; Linux x86_64; rv:121.0) Gecko/20100101 Firefox/121.0"',
     '"curl/8.5.0"'][1 + below(i, 13, 4)]
  FROM (SELECT i, (below(i, 14, 500000) * 2654435761) & 4294967295 AS ip FROM millions(5))
) TO '/dev/null' (FORMAT csv, HEADER false, DELIMITER ' ', QUOTE '', USE_TMP_FILE false);
