-- flow --rows 10M --keys 100k
COPY (
  SELECT
    1363157985000 + i,
    phone(below(i, 1, 100000)),
    concat(mac[2:3], '-', mac[4:5], '-', mac[6:7], '-', mac[8:9], '-', mac[10:11], '-', mac[12:13],
           if(unit(i, 2) < 0.8, ':CMCC', ':CMCC-EASY')),
    ipv4(ip),
    if(unit(i, 3) < 0.5, NULL,
       ['www.example.com', 'm.example.com', 'video.example.org', 's19.example.net', 'img.cdn.example.com'][1 + below(i, 4, 5)]),
    if(unit(i, 5) < 0.6, NULL, ['视频网站', '搜索引擎', '综合门户', '信息安全', '站点统计'][1 + below(i, 6, 5)]),
    1 + below(i, 7, 60),
    below(i, 8, 91),
    log_normal(i, 9, 400, 1.6),
    log_normal(i, 11, 900, 1.8),
    if(unit(i, 13) < 0.9, 200, [206, 302, 304, 404, 500][1 + below(i, 14, 5)])
  FROM (SELECT i, hex((1::BIGINT << 48) + below(i, 15, 281474976710656)) AS mac, below(i, 16, 4294967296) AS ip FROM millions(10))
) TO '/dev/null' (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '', USE_TMP_FILE false);
