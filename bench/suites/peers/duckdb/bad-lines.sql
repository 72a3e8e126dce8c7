COPY (
  SELECT phone, sum(up)::BIGINT AS ups, sum(down)::BIGINT AS downs, ups + downs
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = false, quote = '', escape = '', delim = '\t', ignore_errors = true,
    columns = {phone: 'BIGINT', up: 'BIGINT', down: 'BIGINT'})
  GROUP BY phone HAVING phone IS NOT NULL ORDER BY phone
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
