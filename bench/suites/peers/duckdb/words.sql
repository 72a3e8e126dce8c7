-- Words have single spaces between them.
COPY (
  SELECT word, count(*)
  FROM (
    SELECT unnest(string_split(line, ' ')) AS word
    FROM read_csv(getenv('INPUT'), auto_detect = false, buffer_size = 4000000,
      header = false, quote = '', escape = '', delim = '\t', columns = {line: 'VARCHAR'})
  )
  GROUP BY word ORDER BY word
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
