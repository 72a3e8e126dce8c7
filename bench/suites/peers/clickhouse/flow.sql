-- Every phone has 11 digits, so numbers sort as their text does.
SELECT phone, sum(up) AS ups, sum(down) AS downs, ups + downs
FROM file($INPUT, 'TSV', 'time String, phone UInt64, mac String, ip String, host String, category String,
  packets_up String, packets_down String, up UInt64, down UInt64, status String')
GROUP BY phone ORDER BY phone
INTO OUTFILE $OUTPUT FORMAT TSVRaw
