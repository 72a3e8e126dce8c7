-- No request has a space in its path, so the bytes are the tenth word.
WITH splitByChar(' ', line, 10) AS words
SELECT words[1] AS client, sum(toUInt64(words[10]))
FROM file($INPUT, 'LineAsString')
GROUP BY client ORDER BY client
INTO OUTFILE $OUTPUT FORMAT TSVRaw
