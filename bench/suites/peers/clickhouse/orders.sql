SELECT customer, count(), sum(cents)
FROM file($INPUT, 'CSVWithNames', 'customer String, cents Int64')
GROUP BY customer ORDER BY customer
INTO OUTFILE $OUTPUT FORMAT TSVRaw
