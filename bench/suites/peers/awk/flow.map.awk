BEGIN { FS = "\t" }
{ up[$2] += $9; down[$2] += $10 }
END { for (phone in up) printf "%s\t%.0f\t%.0f\n", phone, up[phone], down[phone] }
