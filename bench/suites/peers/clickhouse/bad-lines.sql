-- Converting text is faster than letting the parser fail on each bad line.
SELECT toUInt64OrZero(phone) AS key, sum(toUInt64OrZero(up)) AS ups,
  sum(toUInt64OrZero(down)) AS downs, ups + downs
FROM file($INPUT, 'TSV', 'phone String, up String, down String')
WHERE up != 'NaN' AND down != 'NaN'
GROUP BY key HAVING key != 0 ORDER BY key
INTO OUTFILE $OUTPUT FORMAT TSVRaw
