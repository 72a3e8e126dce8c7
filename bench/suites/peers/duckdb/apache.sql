-- Cutting the client off a whole line is a little faster than parsing ten fields.
COPY (
  SELECT line[:strpos(line, ' ') - 1] AS client, count(*)
  FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
    header = false, quote = '', escape = '', delim = '\t', columns = {line: 'VARCHAR'})
  GROUP BY client ORDER BY client
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
