COPY (
  SELECT address, site, count(*)
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = false, quote = '', escape = '', delim = ' ',
    columns = {address: 'VARCHAR', app: 'VARCHAR', site: 'VARCHAR'})
  GROUP BY address, site ORDER BY address, site
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
