-- flow-short --rows 40M --keys 10k
COPY (
  SELECT phone(below(i, 1, 10000)), log_normal(i, 2, 400, 1.6), log_normal(i, 4, 900, 1.8) FROM millions(40)
) TO '/dev/null' (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '', USE_TMP_FILE false);
