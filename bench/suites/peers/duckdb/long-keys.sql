COPY (
  SELECT session, count(*), sum(bytes)::BIGINT
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = false, quote = '', escape = '', delim = '\t', columns = {session: 'VARCHAR', bytes: 'BIGINT'})
  GROUP BY session ORDER BY session
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
