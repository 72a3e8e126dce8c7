$1 "" != callee { printf "%s%s\t", (NR > 1 ? "\n" : ""), $1; callee = $1 "" }
{ printf "%s", $2 }
END { if (NR > 0) print "" }
