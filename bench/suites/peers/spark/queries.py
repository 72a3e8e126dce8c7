"""The workloads in Spark SQL. Usage: spark-submit queries.py QUERY INPUT OUTPUT

Lines are cut with substring_index, so that unused fields are never parsed. Every phone has 11 digits, so numbers sort
as their text does.
"""

import sys

from pyspark.sql import SparkSession


def field(separator: str, position: int) -> str:
    """From 1, or negative from the end."""
    reach = f"substring_index(value, '{separator}', {position})"
    return reach if abs(position) == 1 else f"substring_index({reach}, '{separator}', {-1 if position > 0 else 1})"


def flow(*positions: int) -> str:
    phone, up, down = (f"bigint({field(chr(9), position)})" for position in positions)
    return f"""
        SELECT key, concat_ws('\t', string(key), string(up), string(down), string(up + down)) AS line
        FROM (SELECT {phone} AS key, sum({up}) AS up, sum({down}) AS down FROM input GROUP BY 1)"""


QUERIES = {
    "flow": flow(2, -3, -2),
    "flow-short": flow(1, -2, -1),
    "access": f"""
        SELECT key, concat(key, '\t', string(requests)) AS line
        FROM (SELECT {field(" ", 1)} AS key, count(*) AS requests FROM input GROUP BY 1)""",
    # A service number's millions of callers do not fit an executor as objects, so they are joined in two steps.
    "call": f"""
        SELECT key, concat(key, '\t', concat_ws('|', collect_list(callers)), '|') AS line
        FROM (SELECT key, concat_ws('|', collect_list(caller)) AS callers
              FROM (SELECT {field(" ", -1)} AS key, {field(" ", 1)} AS caller,
                           shiftright(monotonically_increasing_id(), 20) AS batch FROM input)
              GROUP BY key, batch)
        GROUP BY key""",
}

SETTINGS = {
    "spark.sql.shuffle.partitions": "2",  # the cores
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.files.maxPartitionBytes": "1g",  # one task for each core, so that partial sums pay
    "spark.sql.ansi.enabled": "false",
}


def main(query: str, source: str, output: str) -> None:
    spark = SparkSession.builder.config(map=dict(SETTINGS)).getOrCreate()
    spark.read.text(source).createOrReplaceTempView("input")
    spark.sql(QUERIES[query]).repartition(1).sortWithinPartitions("key").select("line").write.text(output)
    spark.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
