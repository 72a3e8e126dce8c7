# Appending to a string copies it, so a callee's list goes out in short pieces.
BEGIN { RS = "\r\n" }
{
  if (length(callers[$2] = callers[$2] $1 "|") > 1000) {
    print $2 "\t" callers[$2]
    delete callers[$2]
  }
}
END { for (callee in callers) print callee "\t" callers[callee] }
