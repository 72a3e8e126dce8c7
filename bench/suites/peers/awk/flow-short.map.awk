{ up[$1] += $2; down[$1] += $3 }
END { for (phone in up) printf "%s\t%.0f\t%.0f\n", phone, up[phone], down[phone] }
