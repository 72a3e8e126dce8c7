{ count[$1]++ }
END { for (address in count) print address "\t" count[address] }
