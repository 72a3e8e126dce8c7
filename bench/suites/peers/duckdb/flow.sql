-- Every phone has 11 digits, so numbers sort as their text does.
COPY (
  SELECT phone, sum(up)::BIGINT AS ups, sum(down)::BIGINT AS downs, ups + downs
  FROM read_csv(getenv('INPUT'), auto_detect = false, header = false, quote = '', escape = '', delim = '\t',
    buffer_size = 4000000,
    columns = {time: 'VARCHAR', phone: 'BIGINT', mac: 'VARCHAR', ip: 'VARCHAR', host: 'VARCHAR', category: 'VARCHAR',
      packets_up: 'VARCHAR', packets_down: 'VARCHAR', up: 'BIGINT', down: 'BIGINT', status: 'VARCHAR'})
  GROUP BY phone ORDER BY phone
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
