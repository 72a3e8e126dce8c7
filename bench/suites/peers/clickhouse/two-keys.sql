-- Cutting the fields off a whole line is faster than parsing three.
SELECT substringIndex(line, ' ', 1) AS address, substringIndex(line, ' ', -1) AS site, count()
FROM file($INPUT, 'LineAsString')
GROUP BY address, site ORDER BY address, site
INTO OUTFILE $OUTPUT FORMAT TSVRaw
