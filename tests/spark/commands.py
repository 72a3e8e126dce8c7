"""Runs many commands on one Spark, which is slow to start. Each argument is PROGRAM and its words, joined by tabs."""

import sys
from pathlib import Path

from pyspark import SparkContext

SCRIPT = Path(__file__).resolve().parents[2] / "tools" / "spark" / "millrace_spark.py"

with SparkContext(pyFiles=[str(SCRIPT)]) as spark:
    from millrace_spark import drive

    for number, command in enumerate(sys.argv[1:]):
        program, *words = command.split("\t")
        print(f"command {number} gave status {drive(program, words, lambda: spark)}", flush=True)
