function emit() { if (address != "") print address "\t" count }
$1 "" != address { emit(); address = $1 ""; count = 0 }
{ count += $2 }
END { emit() }
