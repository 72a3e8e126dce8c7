function emit() { if (phone != "") printf "%s\t%.0f\t%.0f\t%.0f\n", phone, up, down, up + down }
$1 "" != phone { emit(); phone = $1 ""; up = down = 0 }
{ up += $2; down += $3 }
END { emit() }
