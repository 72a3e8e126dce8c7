-- Every phone has 11 digits, so numbers sort as their text does.
SELECT phone, sum(up) AS ups, sum(down) AS downs, ups + downs
FROM file($INPUT, 'TSV', 'phone UInt64, up UInt64, down UInt64')
GROUP BY phone ORDER BY phone
INTO OUTFILE $OUTPUT FORMAT TSVRaw
