#!/usr/bin/env python3
"""Write the made-up histories that speed.py needs.

    histories.py claude|long-line|dsh|requests FOLDER AMOUNT PROJECT

It runs in a process of its own, so that its memory is not counted against what is measured.
"""

from __future__ import annotations

import json
import random
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

VERBS = "Add Audit Document Export Fix Migrate Profile Refactor Rename Review Test Validate".split()
SYLLABLES = "ba co di fu ga he ki lo mu na pe qui ro sa te vi wo xa yu zo".split()
CORRECTIONS = (
    "No, that's wrong. Always use pnpm in this repository, never npm.",
    "No. Money is always integer cents here, never floats.",
    "Wrong again: never edit the generated files, change the template.",
)
TURNS_PER_DSH_SESSION = 10
PROJECTS = 20
REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"


def line(record: Json) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def words(rng: random.Random, count: int) -> str:
    return " ".join("".join(rng.choices(SYLLABLES, k=3)) for _ in range(count))


def claude_record(role: str, content: Any, project: str) -> bytes:
    now = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime())
    return line({"type": role, "cwd": project, "timestamp": now, "message": {"role": role, "content": content}})


def claude_session(home: Path, name: str, project: str, *contents: Any) -> None:
    """Write messages that alternate between the user and the assistant."""
    path = home / "projects" / "bench" / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for index, content in enumerate(contents):
            file.write(claude_record("assistant" if index % 2 else "user", content, project))


def text(value: str) -> list[Json]:
    return [{"type": "text", "text": value}]


def long_line(home: Path, size: int, project: str) -> None:
    """One session with a tool result of `size` bytes on one line."""
    call = [{"type": "tool_use", "name": "Read", "input": {}}]
    result = [{"type": "tool_result", "content": "x" * size}]
    claude_session(home, "long", project, "Summarise the build log of last night.", call, result, text("It failed."))


def requests(home: Path, count: int, project: str) -> None:
    """Add `count` short sessions, each with a request of its own; one in four is corrected."""
    existing = len(list(home.glob("projects/*/*.jsonl")))
    for index in range(existing, existing + count):
        rng = random.Random(index)
        contents = [f"{rng.choice(VERBS)} the {words(rng, 6)} module.", text(f"I changed {words(rng, 20)}.")]
        if index % 4 == 0:
            contents += [rng.choice(CORRECTIONS), text("Corrected.")]
        claude_session(home, f"s{index}", project, *contents)


def claude_turn(rng: random.Random, pool: list[str]) -> Iterator[tuple[str, Any, Json]]:
    """Yield a turn's records. A file that is read is stored twice, and one call in 200 is refused."""
    yield "user", f"{rng.choice(VERBS)} the {words(rng, 6)} module.", {}
    for _ in range(rng.randint(2, 14)):
        call, path = f"toolu_{rng.getrandbits(64):x}", f"src/{words(rng, 1)}.js"
        tool, arguments = rng.choice([("Read", {"file_path": path}), ("Bash", {"command": f"node {path} | head"})])
        yield "assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}], {}
        refused = rng.random() < 0.005
        lines = rng.choices(pool, k=min(20_000, 1 + int(rng.lognormvariate(4.5, 1.2))))
        output = REFUSAL + rng.choice(CORRECTIONS) if refused else "\n".join(lines)
        result = {"tool_use_id": call, "type": "tool_result", "content": output, "is_error": refused}
        yield "user", [result], {"toolUseResult": {"content": output}}
    yield "assistant", text(f"I changed {words(rng, 40)}."), {}


def claude(home: Path, size: int, project: str) -> None:
    """Sessions of 20 projects, the first of which is `project`, with their numbers in counts.json."""
    rng = random.Random(1)
    pool = [f'  const {words(rng, 1)} = load("{words(rng, 3)}");' for _ in range(20_000)]
    now = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime())
    counts: dict[str, Json] = {}
    written = sessions = 0
    while written < size:
        folder = project + "-x" * (sessions % PROJECTS)
        path = home / "projects" / re.sub(r"\W", "-", folder) / f"{sessions}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        records = [record for _ in range(rng.randint(1, 10)) for record in claude_turn(rng, pool)]
        written += path.write_bytes(b"".join(
            line({"parentUuid": f"{sessions}-{n - 1}" if n else None, "cwd": folder, "type": role,
                  "message": {"role": role, "content": content}, "uuid": f"{sessions}-{n}", "timestamp": now, **more})
            for n, (role, content, more) in enumerate(records)))
        counts.setdefault(folder, {"sessions": 0})["sessions"] += 1
        sessions += 1
    (home / "counts.json").write_text(json.dumps({"sessions": sessions, "projects": counts}))


def dsh_turn(rng: random.Random, pool: list[str]) -> Iterator[list[tuple[str, Json]]]:
    """Yield one turn's batches of events: streamed chunks, and tool results of a few kB."""
    prompt = text(f"{rng.choice(VERBS)} the {words(rng, 4)} module.")
    yield [("turn/start", {}), ("user/message", {"source": {"kind": "user", "rpcId": "1"}, "content": prompt})]
    for step in range(6):
        chunks = [("assistant/chunk", {"chunk": {"type": "text-delta", "text": rng.choice(pool)}}) for _ in range(8)]
        message = {"id": f"m{rng.getrandbits(64)}", "content": text(rng.choice(pool))}
        yield [*chunks, ("assistant/message", {"message": message})]
        result = [{"type": "tool-result", "content": text("\n".join(rng.choices(pool, k=150)))}]
        yield [
            ("tool/call", {"callId": f"c{step}", "name": "read", "arguments": '{"file_path":"src/main.js"}'}),
            ("tool/result", {"message": {"source": {"callId": f"c{step}"}, "content": result}}),
        ]
    yield [("turn/end", {"reason": {"kind": "completed"}})]


def dsh(root: Path, size: int, project: str) -> None:
    """Version 0 logs of `size` bytes before compression, with one frame a batch as DSH writes."""
    import zstandard

    compress = zstandard.ZstdCompressor(write_checksum=True).compress
    rng = random.Random(1)
    pool = [f'  const {words(rng, 1)} = load("{words(rng, 3)}");' for _ in range(20_000)]
    now, written = int(time.time() * 1000), 0
    while written < size:
        name = f"session-{written}"
        path = root / "--bench--" / name / "session.jsonl.zstd"
        path.parent.mkdir(parents=True)
        frames = [line({"type": "session", "version": 0, "id": name, "cwd": project, "agentPreset": "standard"})]
        seq = 0
        for _ in range(TURNS_PER_DSH_SESSION):
            for batch in dsh_turn(rng, pool):
                events = enumerate(batch, seq)
                frames.append(b"".join(line({"type": t, "seq": n, "time": now, "data": d}) for n, (t, d) in events))
                seq += len(batch)
        path.write_bytes(b"".join(map(compress, frames)))
        written += sum(map(len, frames))


if __name__ == "__main__":
    WRITERS = {"claude": claude, "long-line": long_line, "dsh": dsh, "requests": requests}
    if len(sys.argv) != 5 or sys.argv[1] not in WRITERS:
        sys.exit(__doc__)
    WRITERS[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
