"""Judge your answer to a lesson's exercise."""

import argparse
import json
from pathlib import Path

from opencl_course import paths
from opencl_course.errors import EXIT_OK, EXIT_WRONG, CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="a number or a folder name")
    parser.add_argument("--file", type=Path, metavar="PATH", help="judge this file instead")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--device", metavar="D", help="an index, cpu, gpu, or part of a name")
    parser.add_argument("--seed", type=int, help="repeat an earlier check (default: a fresh one)")


def run(args: argparse.Namespace) -> int:
    from opencl_course.checker import history, report
    from opencl_course.checker.folder import find_exercise
    from opencl_course.checker.judge import choose_seed, judge
    from opencl_course.checker.program import build_drivers

    exercise, seed = find_exercise(args.lesson), choose_seed(args.seed)
    file = args.file or exercise.task
    if not file.is_file():
        advice = "" if args.file else " `make reset` brings the starter back."
        raise CourseError(f"There is no file {paths.shown(file)}.{advice}")
    build_drivers([exercise])
    picture = paths.output_dir() / "check" / f"{exercise.name}.png"
    verdict = judge(exercise, file, seed, args.device, picture=picture)

    if args.json:
        print(json.dumps(report.as_record(exercise, verdict)), flush=True)
    else:
        text = report.as_text(exercise, verdict, paths.shown(file), paths.shown(exercise.chapter))
        print(text + (" `make hint` gives a hint." if verdict.findings else ""), flush=True)
    if file.resolve() == exercise.task.resolve():
        past = history.load(exercise)
        past.checked = history.fingerprint(verdict.source)
        passed = "passed in part" if verdict.unchecked else "passed"
        past.outcome = f"failed at {verdict.stage}" if verdict.findings else passed
        history.save(exercise, past)
    return EXIT_WRONG if verdict.findings else EXIT_OK
