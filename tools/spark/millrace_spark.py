"""Runs Millrace on a Spark cluster whose machines share a file system.

  spark-submit millrace_spark.py run JOB INPUT... -o OUT [--millrace PATH] [options]
  spark-submit millrace_spark.py generate DATASET -o DIR [--millrace PATH] [options]

--millrace is the program's path on the driver and on every executor. Put --help after either command for its options.
"""

# Spark schedules, shuffles and retries. All else is `millrace stage`, whose frames this program routes but never reads.

from __future__ import annotations

import argparse
import contextlib
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext, TaskContext

Frame = tuple[int, bytes]  # an address, and bytes for the native program

FRAME_START = "<II"  # address and size; a struct.Struct could not be pickled for the executors
FRAME_START_SIZE = struct.calcsize(FRAME_START)
NO_REDUCE_TASKS = 0xFFFFFFFF
# Spark hands a task's exception to the driver as text, in the midst of a stack trace.
TASK_MESSAGE = re.compile(r"TaskFailed: (.*?)\n\(end of message\)", re.DOTALL)

# Each gives way to the user's own setting.
SPARK_DEFAULTS = {
    "spark.log.level": "WARN",
    "spark.shuffle.compress": "false",  # blocks are packed already, and have their own checksums
    "spark.shuffle.checksum.enabled": "false",
    # Executors only pass blocks on, so the JVM's optimising compiler would take cores and gain nothing.
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
}


class TaskFailed(Exception):
    def __str__(self) -> str:
        return f"{self.args[0]}\n(end of message)"


def read_frames(stream: IO[bytes]) -> Iterator[Frame]:
    while len(start := stream.read(FRAME_START_SIZE)) == FRAME_START_SIZE:
        address, size = struct.unpack(FRAME_START, start)
        yield address, stream.read(size)


def send_frames(frames: Iterable[Frame], stream: IO[bytes]) -> None:
    """Closes the stream. A program that stops reading says why by itself."""
    try:
        for address, body in frames:
            try:
                stream.write(struct.pack(FRAME_START, address, len(body)))
                stream.write(body)
            except BrokenPipeError:
                return
    finally:
        with contextlib.suppress(BrokenPipeError):
            stream.close()


def cannot_start(program: str, error: OSError) -> str:
    return (
        f"millrace: cannot start {program} on {socket.gethostname()}: {error.strerror}\n"
        "  put the program at one path on the driver and every executor, and give that path to --millrace"
    )


def run_task(program: str, step: str, frames: Iterable[Frame]) -> Iterator[Frame]:
    """On an executor. Every step reads all its input before it writes."""
    task = TaskContext.get()
    assert task is not None
    local_folders = os.environ["SPARK_LOCAL_DIRS"].split(",")
    environment = {**os.environ, "TMPDIR": local_folders[task.partitionId() % len(local_folders)]}
    command = [program, "stage", step, "--cores", str(task.cpus())]
    with tempfile.TemporaryFile() as errors:
        try:
            child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment
            )
        except OSError as error:
            raise TaskFailed(cannot_start(program, error)) from None
        with child:
            assert child.stdin and child.stdout
            try:
                send_frames(frames, child.stdin)
                yield from read_frames(child.stdout)
            except BaseException:
                child.terminate()
                raise
        if child.returncode != 0:
            errors.seek(0)
            raise TaskFailed(
                errors.read().decode(errors="replace").strip()
                or f"millrace: a {step} task ended with status {child.returncode}; "
                "if its machine is short of memory, lower --memory"
            )


def run_tasks(spark: SparkContext, program: str, tasks: list[Frame], last: Frame) -> list[Frame]:
    """One Spark job, of one or two stages. Returns the report of one attempt at each task of the last stage."""
    first_stage = spark.parallelize(tasks, len(tasks))
    reduce_tasks, plan = last
    if reduce_tasks == NO_REDUCE_TASKS:
        return list(first_stage.mapPartitions(lambda task: run_task(program, "shard", task)).collect())
    return list(
        first_stage.mapPartitions(lambda task: run_task(program, "map", task))
        .partitionBy(reduce_tasks, int)
        .mapPartitionsWithIndex(lambda index, blocks: run_task(program, "reduce", chain([(index, plan)], blocks)))
        .collect()
    )


def drive(program: str, words: list[str], get_spark: Callable[[], SparkContext]) -> int:
    """Returns the exit status. Spark is not asked for until the native driver has accepted the command."""
    with subprocess.Popen([program, "stage", *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:
        assert driver.stdin and driver.stdout
        tasks: list[Frame] = []
        for frame in read_frames(driver.stdout):
            if frame[0] == 0:
                tasks.append(frame)
                continue
            try:
                reports = run_tasks(get_spark(), program, tasks, frame)
            except BaseException as error:
                driver.terminate()  # it removes what was staged
                if not isinstance(error, Py4JError):
                    raise
                message = TASK_MESSAGE.search(str(error))
                print(message[1] if message else f"millrace: Spark failed: {error}", file=sys.stderr)
                return 2
            send_frames(reports, driver.stdin)
    return driver.returncode


def find_program() -> str:
    """The one that was installed or built with this file, or else the one on the PATH."""
    root = Path(__file__).resolve().parent.parent.parent
    folders = [str(root / "bin"), str(root / "build" / "tools"), *os.get_exec_path()]
    return shutil.which("millrace", path=os.pathsep.join(folders)) or "millrace"


def start_spark() -> SparkContext:
    conf = SparkConf()
    for name, value in SPARK_DEFAULTS.items():
        conf.setIfMissing(name, value)
    return SparkContext(conf=conf)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(usage=__doc__, add_help=False, allow_abbrev=False)
    parser.add_argument("--millrace", default=find_program())
    own, words = parser.parse_known_args(arguments)
    if words[:1] not in (["run"], ["generate"]):
        print(__doc__)
        return 0 if words in (["-h"], ["--help"]) else 2
    program = os.path.abspath(shutil.which(own.millrace) or own.millrace)
    try:
        if {"-h", "--help"} & set(words):
            return subprocess.call([program, "stage", *words])
        with contextlib.ExitStack() as stopper:
            status = drive(program, words, lambda: stopper.enter_context(start_spark()))
        return status
    except OSError as error:
        if error.filename != program:
            raise
        print(cannot_start(program, error), file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
