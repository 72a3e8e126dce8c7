COPY (
  SELECT client, sum(bytes)::BIGINT
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = false, quote = '"', escape = '', delim = ' ',
    columns = {client: 'VARCHAR', identity: 'VARCHAR', user: 'VARCHAR', time: 'VARCHAR', zone: 'VARCHAR',
      request: 'VARCHAR', status: 'VARCHAR', bytes: 'BIGINT', referrer: 'VARCHAR', agent: 'VARCHAR'})
  GROUP BY client ORDER BY client
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
