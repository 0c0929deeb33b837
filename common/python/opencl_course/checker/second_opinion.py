"""What to believe when the device and Oclgrind disagree. Each has faults of its own."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from opencl_course.checker import compiler_log, failed_run, machine, oclgrind, small_cases
from opencl_course.checker.diagnosis import simulate
from opencl_course.checker.job import Run
from opencl_course.checker.machine import NoVerdict
from opencl_course.checker.program import FIND_FAULTS, ON_DEVICE, SAMPLE, Program, Workspace
from opencl_course.checker.subject import OwnExercise
from opencl_course.checker.values import check_result, check_results
from opencl_course.checker.verdict import Finding, NameLine, Rejected
from opencl_course.exercise import Case, Exercise, Launch, Output

_BRIEF = replace(FIND_FAULTS, seconds=1.5)
_UNOPTIMISED = replace(ON_DEVICE, optimised=False)
# PoCL does most of its compiling at the launch.
_COMPILER_CRASH = re.compile(r"LLVM ERROR|UNREACHABLE executed|(llvm|pocl)::.*Assertion")
_ANOTHER_DEVICE = "Try another device, or write this part in another way."


def first_failing_case(run: Run) -> Case | None:
    return next((each.case for each in run.results if check_result(each)), run.unfinished)


def _device_name(run: Run) -> str:
    return str(run.device.get("name")) if run.device else "the device"


def _as_undefined(fault: Finding, sign: str) -> Finding:
    advice = (
        "Look for what C leaves undefined: a signed overflow, a shift too far, a pointer cast to "
        "another type."
    )
    return replace(fault, detail=f"{fault.detail}\n{sign} {advice}".strip())


def _require_working_compiler(run: Run) -> None:
    """No source text, however wrong, may crash a compiler."""
    if run.error or run.ended.stopped_for or run.ended.code == 0:
        return
    if not run.built or _COMPILER_CRASH.search(run.ended.stderr):
        words = run.ended.stderr.strip()[-300:]
        cause = f"The driver of {_device_name(run)} crashed as it compiled the kernel.\n{words}"
        raise NoVerdict(cause.strip(), _ANOTHER_DEVICE)


def require_working_device(workspace: Workspace) -> None:
    """Asked when a failure has no line: a driver that fails a faultless kernel would fail any."""
    number = secrets.randbelow(1 << 30)  # so that no cache has the kernel
    source = f"kernel void probe(global int* out) {{ *out = {number}; }}"
    output = Output(np.array([number]), dtype=np.int32)
    case = Case("a probe", {"out": output}, [Launch("probe", [1])])
    plain = replace(workspace, exercise=OwnExercise(Path("probe"), Exercise()))
    run = Program(plain, source).run([case])
    if first_failing_case(run):
        said = str(run.error.get("message")) if run.error else run.ended.stderr
        cause = f"The driver of {_device_name(run)} fails even a kernel of one line."
        raise NoVerdict(f"{cause}\n{said[-400:]}".strip(), "`course.py doctor` may say why.")


def require_built(program: Program, cases: Sequence[Case], run: Run) -> Run:
    """`run`, or a run without optimisation if the driver crashed before it had compiled."""
    if run.built or run.error or run.ended.stopped_for:
        return run
    program.distrusts_optimiser = True
    again = program.run(cases)
    _require_working_compiler(again)
    return again


def require_optimiser_fault(
    program: Program, run: Run, fault: Finding, name_line: NameLine
) -> None:
    """Returns only if the device's optimiser caused `fault`, and else raises what did.

    Code with undefined behaviour is often right without optimisation too. So Oclgrind must run the
    failing case itself, with its own optimiser and without, and find nothing wrong.
    """
    case = first_failing_case(run)
    if case is None:
        raise Rejected(fault)
    first_look = _BRIEF if small_cases.has_few_items(case) else SAMPLE
    simulation = (
        simulate(program, [case], first_look, name_line) if oclgrind.is_installed() else None
    )
    if simulation and (simulation.found or simulation.is_wrong):
        raise Rejected(*simulation.explaining(fault))
    again = program.run([case], _UNOPTIMISED)
    if first_failing_case(again):
        _require_working_compiler(again)
        raise Rejected(fault)

    if simulation and not simulation.is_right:
        simulation = simulate(program, [case], FIND_FAULTS, name_line)
    if simulation and (simulation.found or simulation.is_wrong):
        raise Rejected(*simulation.explaining(fault))
    if not (simulation and simulation.is_right and oclgrind.plugin()):
        is_complete = oclgrind.is_installed() and oclgrind.plugin()
        why = "did not finish that case" if is_complete else "or its plugin is not installed"
        raise NoVerdict(
            f"With {case.label}, the kernel fails on {_device_name(run)}, and is right there when "
            f"it is compiled without optimisation. The failure: {fault.message}\nThat comes from "
            "a race, an unset variable or an overflow, or from a fault of the driver's compiler. "
            f"Oclgrind could tell which, but it {why}.",
            _ANOTHER_DEVICE if is_complete else "`make setup` installs it.",
        )
    optimised = program.run([case], replace(simulation.again, optimised=True))
    if check_results(optimised.results):
        sign = "It is right without optimisation, and two compilers break it."
        raise Rejected(_as_undefined(fault, sign))


def explain_simulator_failure(
    program: Program, cases: Sequence[Case], simulated: Run
) -> list[Finding]:
    """The answer's faults, if Oclgrind reported nothing and yet did not get `cases` right."""
    source = program.source
    if simulated.error and simulated.error.get("kind") == "build":
        note = "Your device accepts this, but the exercises keep to OpenCL C 1.2, as Oclgrind does."
        return [replace(each, detail=note) for each in failed_run.explain(simulated, source, False)]
    if newer := compiler_log.newer_names(source, oclgrind.fatal_error(simulated)):
        return newer
    oclgrind.require_unbroken(simulated)
    stopped = failed_run.explain(simulated, source, False)
    if stopped and "of local memory" in stopped[0].message:
        note = f"OpenCL promises only {machine.USUAL_LOCAL_BYTES >> 10} KiB, as Oclgrind has."
        return [replace(stopped[0], detail=note)]

    for mode in (ON_DEVICE, _UNOPTIMISED):
        run = program.run(cases, mode)
        if found := failed_run.explain(run, source, False):
            return found
        if wrong := check_results(run.results):
            sign = "Your device gets this case right, but only with optimisation."
            return [_as_undefined(wrong, sign) if mode is _UNOPTIMISED else wrong]
    right = f"The kernel is right on {_device_name(run)}, with and without optimisation"
    if stopped and stopped[0].cause in ("timeout", "memory"):
        raise NoVerdict(
            f"{right}, but Oclgrind ran out of {stopped[0].cause.removesuffix('out')}.",
            "It is thousands of times slower than a device, and runs one work-item at a time, so "
            "no item may wait in a loop for another. OPENCL_COURSE_PATIENCE=5 gives it longer.",
        )
    symptom = stopped[0] if stopped else check_results(simulated.results)
    assert symptom is not None
    raise NoVerdict(
        f"{right}, but not on Oclgrind, which reports no fault in it: {symptom.message} "
        + "".join(symptom.detail.splitlines()[:1]),
        "Either Oclgrind miscalculates a built-in function, or the kernel uses something that "
        "OpenCL leaves to the device, such as converting a float that is out of range. "
        "Write that part in another way.",
    )
