#!/usr/bin/env python3
"""Time skillopt beside SkillOpt-Sleep (the peer) and cat, as whole processes.

    bench/speed.py --work FOLDER

Prints Markdown tables on stdout. The peer, the histories and every home folder live in the work
folder, which a later run reuses. docs/performance.md explains each row.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
MB = 1_000_000
LONG_LINE_BYTES = 200 * MB
DSH_BYTES = 300 * MB
ARCHIVE_SIZES = (1_000, 10_000)
NO_CAPS = ("--max-sessions", "1000000", "--max-tasks", "1000000")

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Job:
    """A command, the home it starts from, and the number of sessions that it must report."""

    command: Words
    home: Path | None = None
    sessions: int | None = None


def environment(home: Path) -> dict[str, str]:
    """Nothing of the user's reaches a measured program: no keys, no agent folders."""
    return {key: os.environ[key] for key in ("PATH", "JAVA_HOME") if key in os.environ} | {"HOME": str(home)}


def run(command: Words, home: Path, output: Path) -> Cost:
    with output.open("wb") as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=home, env=environment(home), stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            err.seek(0)
            sys.exit(f"{' '.join(map(str, command[:12]))} failed:\n{err.read().decode()[-2000:]}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / MB)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work
        self.ours: Path = options.skillopt
        self.python = self.work / "venv/bin/python"
        self.peer = self.work / "venv/bin/skillopt-sleep"
        self.project = self.work / "src/project-00"
        self.project.mkdir(parents=True, exist_ok=True)

    def install_peer(self) -> str:
        if not self.peer.exists():
            subprocess.run([sys.executable, "-m", "venv", self.work / "venv"], check=True)
            subprocess.run([self.python, "-m", "pip", "-q", "install", self.options.peer, "zstandard"], check=True)
        version = "import importlib.metadata as m; print(m.version('skillopt'))"
        return subprocess.check_output([self.python, "-c", version], text=True).strip()

    def cached(self, name: str, write: Callable[[Path], object]) -> Path:
        folder = self.work / name
        if not folder.exists():
            print(f"writing {folder}", file=sys.stderr)
            partial = self.fresh("partial")
            write(partial)
            partial.rename(folder)
        return folder

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.work / name, ignore_errors=True)
        (self.work / name).mkdir()
        return self.work / name

    def history(self, size: int) -> tuple[Path, dict[str, Any]]:
        folder = self.cached(f"history-{size // MB}", lambda into: self.generate("claude", into, size))
        return folder, json.loads((folder / "counts.json").read_text())

    def generate(self, kind: str, folder: Path, amount: int) -> None:
        subprocess.run([self.python, BENCH / "histories.py", kind, folder, str(amount), self.project], check=True)

    def home_with(self, name: str, history: Path) -> Path:
        home = self.fresh(name)
        (home / ".claude").mkdir()
        (home / ".claude/projects").symlink_to(history / "projects")
        return home

    def measure(self, *jobs: Job) -> list[Cost]:
        """Run the jobs in turn, several times over. Times are medians; memory is the highest."""
        rounds = [[self.once(job) for job in jobs] for _ in range(self.options.runs)]
        return [
            Cost(
                statistics.median(cost.seconds for cost in costs),
                statistics.median(cost.cpu_seconds for cost in costs),
                max(cost.megabytes for cost in costs),
            )
            for costs in zip(*rounds)
        ]

    def once(self, job: Job) -> Cost:
        """Every run starts from the same state, and at the same path, which state may refer to."""
        home = self.fresh("home")
        shutil.rmtree(self.project / ".skillopt-sleep", ignore_errors=True)
        if job.home:
            shutil.copytree(job.home, home, symlinks=True, dirs_exist_ok=True)
        if job.sessions is None:
            return run(job.command, home, Path(os.devnull))
        output = self.work / "output.json"
        cost = run(job.command, home, output)
        found = json.loads(output.read_bytes())["n_sessions"]
        if found != job.sessions:
            sys.exit(f"{job.command[0]} {job.command[1]} read {found} sessions, not {job.sessions}")
        return cost

    def after(self, name: str, history: Path, command: Words) -> Path:
        """Return a home in which the command has already run once."""
        home = self.home_with("home", history)
        run(command, home, Path(os.devnull))
        return home.replace(self.fresh(name))

    def beside_peer(self, title: str, ours: Job, peers: Job, files: list[Path]) -> None:
        cat = Job(["cat", *files])
        self.once(cat)  # Fills the page cache.
        our_cost, peer_cost, cat_cost = self.measure(ours, peers, cat)
        row(title, our_cost, peer_cost, f"{peer_cost.seconds / our_cost.seconds:.1f}", f"{cat_cost.seconds:.2f} s")

    def harvest(self, title: str, history: Path, scope: Words, sessions: int) -> None:
        home = self.home_with("start", history)
        words = ["harvest", *scope, *NO_CAPS, "--json"]
        files = sorted(history.glob("projects/*/*.jsonl"))
        self.beside_peer(title, Job([self.ours, *words], home, sessions), Job([self.peer, *words], home), files)

    def speed(self) -> None:
        history, counts = self.history(self.options.size * MB)
        table("Work", "skillopt", "Peer", "Times faster", "`cat`")
        self.harvest("`harvest --scope all`, caps lifted", history, ["--scope", "all"], counts["sessions"])
        home, everything = self.home_with("start", history), ["--scope", "all", "--json"]
        self.beside_peer(
            "`sessions --steps` of the same; the peer's `harvest`",
            Job([self.ours, "sessions", "--steps", *everything], home),
            Job([self.peer, "harvest", *NO_CAPS, *everything], home),
            sorted(history.glob("projects/*/*.jsonl")),
        )
        own_sessions = counts["projects"][str(self.project)]["sessions"]
        self.harvest("The same for one project of 20", history, ["--project", self.project], own_sessions)

        night = ["run", "--project", self.project, "--backend", "mock", *NO_CAPS[:2], "--json"]
        ours, peers = [self.ours, *night], [self.peer, *night]
        self.beside_peer(
            "`run` when nothing has changed",
            Job(ours, self.after("our-night", history, ours), sessions=0),
            Job(peers, self.after("peer-night", history, peers)),
            sorted(history.glob("projects/*/*.jsonl")),
        )
        long_line = self.cached("long-line", lambda folder: self.generate("long-line", folder, LONG_LINE_BYTES))
        self.harvest("`harvest` of a 200 MB line", long_line, ["--scope", "all"], 1)

    def dsh(self) -> None:
        root = self.cached("dsh", lambda folder: self.generate("dsh", folder, DSH_BYTES))
        logs = list(root.glob("*/*/*.zstd"))
        words = ["harvest", "--scope", "all", "--source", "dsh", "--dsh-session-root", root, *NO_CAPS, "--json"]
        (cost,) = self.measure(Job([self.ours, *words], sessions=len(logs)))
        packed = sum(log.stat().st_size for log in logs)
        table("Work", "skillopt", "Throughput, decompressed")
        title = f"`harvest` of {DSH_BYTES // MB} MB of DSH logs ({packed // MB} MB of zstd)"
        row(title, cost, f"{DSH_BYTES / MB / cost.seconds:.0f} MB/s")

    def archived(self, size: int) -> Job:
        """Return a night with 20 new sessions, for a project whose archive holds `size` requests."""
        history = self.fresh(f"requests-{size}")
        night = [self.ours, "run", "--project", self.project, "--archive-size", str(size), *NO_CAPS[:2], "--json"]
        self.generate("requests", history, size)
        home = self.after(f"archive-{size}", history, night)
        self.generate("requests", history, 20)
        return Job(night, home, sessions=20)

    def growth(self) -> None:
        def compare(title: str, *jobs: Job) -> None:
            small, large = self.measure(*jobs)
            row(title, small, large, f"{large.seconds / small.seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}")

        table("Work", "Once", "Ten times", "Time grew by", "Memory grew by")
        harvests = []
        for megabytes in (self.options.size // 10, self.options.size):
            history, counts = self.history(megabytes * MB)
            home = self.home_with(f"start-{megabytes}", history)
            harvests.append(Job([self.ours, "harvest", "--scope", "all", *NO_CAPS, "--json"], home, counts["sessions"]))
        compare(f"`harvest` of {self.options.size // 10} MB", *harvests)
        compare(f"`run` with {ARCHIVE_SIZES[0]:,} archived requests", *map(self.archived, ARCHIVE_SIZES))


def main() -> None:
    parts = {"speed": Bench.speed, "dsh": Bench.dsh, "growth": Bench.growth}

    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", type=path, default=BENCH.parent / "target/bench", help="default: target/bench")
    parser.add_argument("--skillopt", type=path, help="a distribution's bin/skillopt (default: build this checkout)")
    parser.add_argument("--peer", default="skillopt", help="what pip installs as the peer (default: skillopt)")
    parser.add_argument("--size", type=int, default=1000, help="the history's size in MB (default: 1000)")
    parser.add_argument("--runs", type=int, default=3, help="runs of each command (default: 3)")
    parser.add_argument("--only", choices=parts, action="append", help="measure only this part; repeatable")
    options = parser.parse_args()
    if options.size < 10 or options.runs < 1:
        parser.error("--size must be at least 10, and --runs at least 1")
    if options.skillopt and not options.skillopt.is_file():
        parser.error(f"{options.skillopt} is not a file")
    marker = options.work / ".skillopt-bench"
    if options.work.exists() and any(options.work.iterdir()) and not marker.exists():
        parser.error(f"{options.work} holds other files; give --work a new or empty folder")
    if not options.skillopt:
        subprocess.run([BENCH.parent / "skillopt", "--version"], check=True, stdout=subprocess.DEVNULL)
        options.skillopt = BENCH.parent / "target/launcher/dist/bin/skillopt"

    bench = Bench(options)
    marker.touch()
    version = bench.install_peer()
    bench.once(Job([options.skillopt, "--version"]))  # The first start builds a class-data archive.
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start; peer {version}; ", end="")
    print(f"a history of {options.size} MB; median of {options.runs} runs.")
    for name in options.only or parts:
        parts[name](bench)


if __name__ == "__main__":
    main()
