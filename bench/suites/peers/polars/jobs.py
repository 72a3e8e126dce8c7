"""The peers suite's jobs in Polars. Arguments: QUERY INPUT OUTPUT."""

import sys
from collections.abc import Callable

import polars as pl


def scan(path: str, separator: str, names: str, numbers: str = "") -> pl.LazyFrame:
    schema = {name: pl.Int64 if name in numbers.split() else pl.String for name in names.split()}
    return pl.scan_csv(path, separator=separator, has_header=False, quote_char=None, schema=schema, glob=False)


def add_traffic(path: str, names: str) -> pl.LazyFrame:
    # Every phone has 11 digits, so numbers sort as their text does.
    sums = scan(path, "\t", names, numbers="phone up down").group_by("phone").agg(pl.sum("up", "down"))
    return sums.with_columns(total=pl.col("up") + pl.col("down")).sort("phone")


def flow(path: str) -> pl.LazyFrame:
    return add_traffic(path, "time phone mac ip host category packets_up packets_down up down status")


def flow_short(path: str) -> pl.LazyFrame:
    return add_traffic(path, "phone up down")


def access(path: str) -> pl.LazyFrame:
    return scan(path, " ", "address app site").group_by("address").len().sort("address")


def call(path: str) -> pl.LazyFrame:
    lists = scan(path, " ", "caller callee", numbers="callee").group_by("callee").agg("caller")
    return lists.select(pl.col("callee").cast(pl.String), pl.col("caller").list.join("|") + "|").sort("callee")


QUERIES: dict[str, Callable[[str], pl.LazyFrame]] = {
    "flow": flow,
    "flow-short": flow_short,
    "access": access,
    "call": call,
}

if __name__ == "__main__":
    query, source, output = sys.argv[1:]
    QUERIES[query](source).sink_csv(
        output, separator="\t", include_header=False, quote_style="never", engine="streaming"
    )
