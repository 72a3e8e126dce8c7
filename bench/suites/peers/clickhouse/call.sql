-- Arrays of numbers are faster than arrays of text, and than groupConcat.
SET format_csv_delimiter = ' ', input_format_csv_allow_whitespace_or_tab_as_delimiter = 1;
SELECT toString(callee) AS key, arrayStringConcat(groupArray(caller), '|') || '|'
FROM file($INPUT, 'CSV', 'caller UInt32, callee UInt64')
GROUP BY callee ORDER BY key
INTO OUTFILE $OUTPUT FORMAT TSVRaw
