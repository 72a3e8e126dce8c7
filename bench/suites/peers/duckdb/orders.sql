COPY (
  SELECT customer, count(*), sum(cents)::BIGINT
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = true, quote = '"', escape = '"', delim = ',',
    columns = {id: 'VARCHAR', time: 'VARCHAR', customer: 'VARCHAR', product: 'VARCHAR', cents: 'BIGINT',
      weight: 'VARCHAR', coupon: 'VARCHAR'})
  GROUP BY customer ORDER BY customer
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
