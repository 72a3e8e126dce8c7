-- call --rows 40M
COPY (
  SELECT
    100000000 + below(i, 1, 100000000),
    CASE WHEN tenth < 8 THEN [10086, 110, 120, 119, 114, 17951, 10010, 13323567897][1 + tenth]
         ELSE 100000000 + below(i, 2, 100000000) END
  FROM (SELECT i, below(i, 3, 10) AS tenth FROM millions(40))
) TO '/dev/null' (FORMAT csv, HEADER false, DELIMITER ' ', QUOTE '', NEW_LINE '\r\n', USE_TMP_FILE false);
