"""Stands in for a lesson's executable. behaviour.json in the course's root says how it acts."""

import argparse
import itertools
import json
import os
import sys
import time
from pathlib import Path

ROOT = Path(sys.argv[0]).resolve().parents[2]
LESSON = Path(sys.argv[0]).name
BEHAVIOUR = json.loads((ROOT / "behaviour.json").read_text())
STEPS = {
    "slow": {"local": [4, 4], "kernel": "kernels/slow.cl"},
    "middle": {"local": [8]},
    "fast": {"parameters": {"A": [1, 2, 3], "B": [1, 2, 3]}, "kernel": "kernels/fast.cl"},
    "picker": {},
}
MS = {"slow": 8, "middle": 4, "fast": 2, "picker": 2}


def say(record):
    print(json.dumps(record), flush=True)


def device(index):
    kind = BEHAVIOUR.get("devices", ["cpu"])[index]
    about = {"device": f"Fake {kind} ${index}^$", "device_index": index, "device_type": kind}
    return about | {"platform": "Fake", "driver": BEHAVIOUR.get("driver", "1"), "compute_units": 1}


def run(args, step, local, settings):
    values = {name: each[0] for name, each in STEPS[step].get("parameters", {}).items()} | settings
    words = [step, *filter(None, [local]), *(f"{name}={value}" for name, value in values.items())]
    name = " ".join(words)
    with (ROOT / "ran.txt").open("a") as log:
        print(os.getpid(), name, file=log)
    act = BEHAVIOUR.get(name)
    if act == "crash":
        print('{"step": "cut sho', end="", flush=True)
        os._exit(139)
    if act == "hang":
        time.sleep(600)
    print("a kernel's printf")
    side = int(args.size)
    ms = (act if isinstance(act, float) else MS[step]) * (side / 100) ** 2
    record = {"lesson": LESSON, "step": step, **device(args.device), "size": f"{side}x{side}"}
    record |= {"status": "passed", "ms": ms, "samples_ms": [ms * 0.9, ms, ms * 1.2]}
    record |= {"rate": side * side / ms, "rate_unit": "Gthing/s", "error": 1e-7}
    if step == "picker":
        record |= {"chosen": "fast A=1 B=1", "part_ms": ms / 4, "odd": float("nan")}
        record["choice"] = {"step": "fast", "local": [], "parameters": {"A": 1, "B": 1}}
    if act in ("failed", "skipped"):
        record |= {"status": act, "reason": "as told"}
    say(record)
    return act == "failed"


def main():
    parser = argparse.ArgumentParser()
    for flag in ("--json", "--list", "--list-devices"):
        parser.add_argument(flag, action="store_true")
    for flag in ("--step", "--local", "--set"):
        parser.add_argument(flag, action="append", default=[])
    for flag in ("--repeat", "--enough-ms", "--warm-up-ms", "--device", "--size", "--seed"):
        parser.add_argument(flag, type=int, default=100)
    for flag in ("--dump", "--input", "--output"):
        parser.add_argument(flag, type=Path)
    args = parser.parse_args()
    if args.output:
        args.output.write_bytes(args.input.read_bytes())
    if args.list:
        for name, about in STEPS.items():
            say({"lesson": LESSON, "step": name, **about})
    if args.list_devices:
        for index in range(len(BEHAVIOUR.get("devices", ["cpu"]))):
            say(device(index))
    settings = dict(text.split("=") for text in args.set)
    combinations = itertools.product(*(text.split(",") for text in settings.values()))
    wrong = [
        run(args, step, local, dict(zip(settings, values, strict=True)))
        for step, local, values in itertools.product(args.step, args.local or [""], combinations)
    ]
    return 134 if args.step and BEHAVIOUR.get("at exit") == "crash" else int(any(wrong))


if __name__ == "__main__":
    sys.exit(main())
