-- Words have single spaces between them.
SELECT arrayJoin(splitByChar(' ', line)) AS word, count()
FROM file($INPUT, 'LineAsString')
GROUP BY word ORDER BY word
INTO OUTFILE $OUTPUT FORMAT TSVRaw
