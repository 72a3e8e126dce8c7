-- Callers may come in any order, which spares DuckDB a sort.
COPY (
  SELECT callee::VARCHAR AS key, string_agg(caller, '|') || '|'
  FROM read_csv(getenv('INPUT'), auto_detect = false, header = false, quote = '', escape = '', delim = ' ',
    new_line = '\r\n', buffer_size = 4000000,
    columns = {caller: 'VARCHAR', callee: 'BIGINT'})
  GROUP BY callee ORDER BY key
) TO (getenv('OUTPUT')) (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '');
