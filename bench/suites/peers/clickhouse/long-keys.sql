SELECT session, count(), sum(bytes)
FROM file($INPUT, 'TSV', 'session String, bytes UInt64')
GROUP BY session ORDER BY session
INTO OUTFILE $OUTPUT FORMAT TSVRaw
