COPY (
  SELECT address, count(*)
  FROM read_csv(getenv('INPUT'), auto_detect = false, header = false, quote = '', escape = '', delim = ' ',
    buffer_size = 4000000,
    columns = {address: 'VARCHAR', app: 'VARCHAR', site: 'VARCHAR'})
  GROUP BY address ORDER BY address
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
