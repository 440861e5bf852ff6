#!/usr/bin/env python3
"""Run skillopt against a real model behind a Chat Completions server, and print what happened.

    bench/real_model.py --base-url http://127.0.0.1:8080/v1 --model NAME --gbrain DIR --out DIR [PART...]

PART is a folder of the gbrain skillopt-v1 data, `night` or `skills`; all of them by default. Each
part gets a home and a project of its own under --out, where its reports and every prompt and reply
(evidence.jsonl) stay. Repeating a command goes on from the call cache.
"""
from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GBRAIN = ["seed-missing-structure", "seed-no-verdict", "seed-verbose", "seed-no-brain-first"]
GOAL = (
    "To cut a release, run pnpm test, bump the version in package.json, add the changes to "
    "CHANGELOG.md, then tag it with git tag and push the tag. Never release from a dirty tree."
)
USAGE = [
    "ship version 2.4",
    "publish a new build of the package",
    "tag what is on main and push it",
    "get the hotfix out to users",
    "bump the version and update the changelog",
    "time to roll out 3.0",
]

Json = dict[str, Any]


class Sandbox:
    """A scratch home and project in which to run the command line."""

    def __init__(self, options: argparse.Namespace, name: str) -> None:
        self.options = options
        self.home = options.out.resolve() / name
        self.project = self.home / "project"
        self.project.mkdir(parents=True, exist_ok=True)

    def run(self, *arguments: str) -> Json:
        command = [self.options.skillopt, *arguments, "--json", "--progress", "--backend", "openai"]
        command += ["--base-url", self.options.base_url, "--model", self.options.model, *self.options.flag]
        environment = {key: os.environ[key] for key in ("PATH", "JAVA_HOME") if key in os.environ}
        start = time.monotonic()
        done = subprocess.run(command, cwd=self.project, env={**environment, "HOME": str(self.home)},
                              stdout=subprocess.PIPE, check=False)
        return {**json.loads(done.stdout), "seconds": round(time.monotonic() - start)}


def digest(night: Json) -> Json:
    """Keep a night's verdicts and cost."""
    trials = [{"rules": [edit["content"] for edit in trial["edits"]],
               **{key: trial[key] for key in ("outcome", "reason", "gain", "test")}}
              for trial in night.get("gate_trials", [])]
    calls = sum(stage["calls"] for stage in night.get("spend", []))
    kept = ("message", "verdict", "no_edits_reason", "notes", "tokens_used", "seconds")
    return {**{key: night[key] for key in kept if night.get(key)}, "calls": calls, "trials": trials}


def gbrain(options: argparse.Namespace, seed: str) -> Json:
    """Learn from benchmark.jsonl; held-out.jsonl is the test split, which chooses nothing."""
    box = Sandbox(options, seed)

    def tasks(file: str, splits: list[str]) -> list[Json]:
        lines = (options.gbrain / seed / file).read_text(encoding="utf-8").splitlines()
        return [{"id": row["task_id"], "project": str(box.project), "intent": row["task"], "split": split,
                 "reference_kind": "rule", "judge": row["judge"]}
                for row, split in zip(map(json.loads, lines), splits)]

    listed = tasks("benchmark.jsonl", ["train"] * options.train + ["val"] * options.val)
    listed += tasks("held-out.jsonl", ["test"] * options.test)
    (box.home / "tasks.json").write_text(json.dumps({"reviewed": True, "tasks": listed}), encoding="utf-8")
    shutil.copyfile(options.gbrain / seed / "SKILL.md", box.project / "SKILL.md")
    return digest(box.run("run", "--tasks-file", str(box.home / "tasks.json"),
                          "--target-skill-path", "SKILL.md", "--evolve-memory=false"))


def night(options: argparse.Namespace) -> Json:
    """A whole night on the example history, with model mining and rubric judging."""
    box = Sandbox(options, "night")
    shutil.copytree(ROOT / "examples/demo/project", box.project, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples/demo/dsh-home", box.home / ".dsh", dirs_exist_ok=True)
    for log in (box.home / ".dsh").rglob("*.jsonl"):
        text = log.read_text(encoding="utf-8")
        log.write_text(text.replace('"/home/dev/shop-api"', json.dumps(str(box.project))), encoding="utf-8")
    return digest(box.run("run", "--source", "dsh", "--lookback-hours", "0", "--max-tasks", str(options.max_tasks)))


def skills(options: argparse.Namespace) -> Json:
    """Create a skill, and then tune its description."""
    box = Sandbox(options, "skills")
    created = box.run("skill", "new", "--goal", GOAL, "--name", "cut-release", "--confirm")
    usage = [word for example in USAGE for word in ("--usage", example)]
    tuned = box.run("skill", "improve-description", str(box.home / ".dsh/skills/cut-release"), *usage)
    return {"new": created, "improve_description": tuned}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--model", required=True)
    parser.add_argument("--gbrain", type=Path, required=True, help="eval/data/skillopt-v1 of garrytan/gbrain-evals")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--skillopt", default=str(ROOT / "skillopt"))
    parser.add_argument("--train", type=int, default=3, help="training tasks for each gbrain skill")
    parser.add_argument("--val", type=int, default=8, help="tasks for the gate for each gbrain skill")
    parser.add_argument("--test", type=int, default=6, help="tasks of held-out.jsonl for each gbrain skill")
    parser.add_argument("--max-tasks", type=int, default=40, help="tasks for the night")
    parser.add_argument("--flag", action="append", default=[], help="passed on, as in --flag=--workers=4")
    parser.add_argument("parts", nargs="*", default=[*GBRAIN, "night", "skills"])
    options = parser.parse_args()
    for part in options.parts:
        result = night(options) if part == "night" else skills(options) if part == "skills" else gbrain(options, part)
        print(json.dumps({"part": part, **result}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
