-- Cutting the address off a whole line is faster than parsing three fields.
SELECT substringIndex(line, ' ', 1) AS address, count()
FROM file($INPUT, 'LineAsString')
GROUP BY address ORDER BY address
INTO OUTFILE $OUTPUT FORMAT TSVRaw
