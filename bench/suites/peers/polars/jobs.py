"""The suites' jobs in Polars. Arguments: QUERY INPUT... OUTPUT."""

import sys
from collections.abc import Callable
from typing import Any

import polars as pl


def scan(paths: list[str], separator: str, names: str, numbers: str = "", **options: Any) -> pl.LazyFrame:
    schema = {name: pl.Int64 if name in numbers.split() else pl.String for name in names.split()}
    options = {"has_header": False, "quote_char": None} | options
    # Polars maps its input, so it must be handed a pipe's bytes.
    source = sys.stdin.buffer.read() if paths == ["/dev/stdin"] else paths
    return pl.scan_csv(source, separator=separator, schema=schema, glob=False, **options)


def add_traffic(records: pl.LazyFrame) -> pl.LazyFrame:
    # Every phone has 11 digits, so numbers sort as their text does.
    sums = records.group_by("phone").agg(pl.sum("up", "down"))
    return sums.with_columns(total=pl.col("up") + pl.col("down")).sort("phone")


def flow(paths: list[str]) -> pl.LazyFrame:
    names = "time phone mac ip host category packets_up packets_down up down status"
    return add_traffic(scan(paths, "\t", names, numbers="phone up down"))


def flow_short(paths: list[str]) -> pl.LazyFrame:
    return add_traffic(scan(paths, "\t", "phone up down", numbers="phone up down"))


def access(paths: list[str]) -> pl.LazyFrame:
    return scan(paths, " ", "address app site").group_by("address").len().sort("address")


def call(paths: list[str]) -> pl.LazyFrame:
    lists = scan(paths, " ", "caller callee", numbers="callee").group_by("callee").agg("caller")
    return lists.select(pl.col("callee").cast(pl.String), pl.col("caller").list.join("|") + "|").sort("callee")


def bad_lines(paths: list[str]) -> pl.LazyFrame:
    return add_traffic(scan(paths, "\t", "phone up down", numbers="phone up down", ignore_errors=True).drop_nulls())


def scan_apache(paths: list[str]) -> pl.LazyFrame:
    # No request has a space in its path, so the bytes are the tenth word.
    names = "client identity user time zone method path protocol status bytes"
    return scan(paths, " ", names, numbers="bytes", truncate_ragged_lines=True)


def apache(paths: list[str]) -> pl.LazyFrame:
    return scan_apache(paths).group_by("client").len().sort("client")


def apache_bytes(paths: list[str]) -> pl.LazyFrame:
    return scan_apache(paths).group_by("client").agg(pl.sum("bytes")).sort("client")


def long_keys(paths: list[str]) -> pl.LazyFrame:
    records = scan(paths, "\t", "session bytes", numbers="bytes")
    return records.group_by("session").agg(pl.len(), pl.sum("bytes")).sort("session")


def two_keys(paths: list[str]) -> pl.LazyFrame:
    return scan(paths, " ", "address app site").group_by("address", "site").len().sort("address", "site")


def orders(paths: list[str]) -> pl.LazyFrame:
    names = "order time customer product cents weight coupon"
    records = scan(paths, ",", names, numbers="cents", has_header=True, quote_char='"')
    return records.group_by("customer").agg(pl.len(), pl.sum("cents")).sort("customer")


def words(paths: list[str]) -> pl.LazyFrame:
    # Words have single spaces between them.
    each = scan(paths, "\t", "line").select(word=pl.col("line").str.split(" ")).explode("word")
    return each.group_by("word").len().sort("word")


QUERIES: dict[str, Callable[[list[str]], pl.LazyFrame]] = {
    "flow": flow,
    "flow-short": flow_short,
    "access": access,
    "call": call,
    "bad-lines": bad_lines,
    "apache": apache,
    "apache-bytes": apache_bytes,
    "long-keys": long_keys,
    "two-keys": two_keys,
    "orders": orders,
    "words": words,
}

if __name__ == "__main__":
    query, *sources, output = sys.argv[1:]
    QUERIES[query](sources).sink_csv(
        output, separator="\t", include_header=False, quote_style="never", engine="streaming"
    )
