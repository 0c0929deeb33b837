"""The stages of a check: compile, values, safety, goal. The first that fails ends it."""

import re
import secrets
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

import numpy as np

from opencl_course.checker import (
    counts,
    failed_run,
    goals,
    oclgrind,
    order,
    program,
    second_opinion,
    small_cases,
)
from opencl_course.checker.diagnosis import Simulation, simulate
from opencl_course.checker.includes import paste_includes
from opencl_course.checker.job import Run
from opencl_course.checker.program import Mode, NotSimulated, Program, Workspace
from opencl_course.checker.sandbox import Sandbox
from opencl_course.checker.source import lines_matching, read_task
from opencl_course.checker.subject import AnyExercise, OwnExercise
from opencl_course.checker.values import check_result, check_results, expects_something
from opencl_course.checker.verdict import Finding, GoalResult, Rejected, Stage, Verdict
from opencl_course.errors import CourseError
from opencl_course.exercise import Case, Limit, Speedup
from opencl_course.gpu_goal import judge_gpu_goal
from opencl_course.runner import without_flags

_NO_OCLGRIND = "Oclgrind is not installed, so {} not checked"
_NO_PLUGIN = "; with no plugin built, it did not look for unset values or let items take turns"
_DRIVER_MAY_CAUSE = ("compile", "crash", "error")
_NEEDS_NO_LINE = ("signature", "output", "memory", "error", "behaviour")

Alone = Callable[[], AbstractContextManager[object]]


class _Skipped(Exception):
    """A stage cannot run on this machine, or with this spec."""


class _Check:
    """Each stage returns a summary of what it proved, or raises Rejected."""

    def __init__(
        self, workspace: Workspace, verdict: Verdict, picture: Path | None, alone: Alone
    ) -> None:
        self.alone = alone
        self.workspace, self.verdict, self.picture = workspace, verdict, picture
        self.spec = workspace.exercise.spec
        self.is_host_code = workspace.exercise.is_host_code
        self.is_own = isinstance(workspace.exercise, OwnExercise)
        self.has_safety = self.is_own or self.spec.small_cases is not None
        self.rng = np.random.default_rng(verdict.seed)

    def faults(self, run: Run, picture: Path | None = None) -> list[Finding]:
        stopped = failed_run.explain(run, self.verdict.source, self.is_host_code)
        if stopped:
            return stopped
        wrong = check_results(run.results, picture)
        return [wrong] if wrong else []

    def reported(self, run: Run) -> list[Finding]:
        return oclgrind.findings(run.ended.stderr, self.verdict.source, self.verdict.name_line)

    def beyond_oclgrind(self, run: Run) -> str:
        """Why it could not finish a kernel that the device did. A lesson's spec is made to fit."""
        if not self.is_own:
            return ""
        if fatal := oclgrind.fatal_error(run):
            return f"Oclgrind stopped with a fault of its own: {fatal}"
        if run.error:
            message = " ".join(without_flags(str(run.error.get("message"))).split())
            message = message.replace("task.cl", self.verdict.file.name)
            return f"Oclgrind cannot run this: {message[:250]}"
        if run.ended.stopped_for in ("timeout", "memory") or not (run.results or run.unfinished):
            return "the cases are too large for Oclgrind; give the spec a small one"
        return ""

    def read(self, file: Path) -> str:
        return paste_includes(file).text if self.is_own else read_task(file)

    def run_rightly(self, what: Program, case: Case, mode: Mode) -> Run:
        """No number counts unless the run that gave it was right."""
        run = what.run([case], mode)
        if mode.oclgrind and (obstacle := self.beyond_oclgrind(run)):
            raise _Skipped(obstacle)
        if found := self.reported(run):
            raise Rejected(*found)
        if mode.oclgrind and (faults := self.faults_on_oclgrind(run, [case])):
            raise Rejected(*faults)
        if faults := self.faults(run):
            raise Rejected(*faults)
        return run

    def faults_on_oclgrind(self, run: Run, cases: Sequence[Case]) -> list[Finding]:
        """Of a run in which Oclgrind reported nothing. Raises if the fault may be its own."""
        faults = self.faults(run)
        if not self.is_host_code:
            is_in_doubt = faults or oclgrind.fatal_error(run)
            return (
                second_opinion.explain_simulator_failure(self.program, cases, run)
                if is_in_doubt
                else []
            )
        if oclgrind.fatal_error(run):
            oclgrind.require_unbroken(run)
        # Its queue starts nothing until the host waits, which shows a wait that is missing.
        note = "This happened on Oclgrind's device only, so the code relies on luck or on a driver."
        faults = self.faults(run, self.picture)
        return [replace(each, detail=f"{each.detail}\n{note}".strip()) for each in faults]

    def compile(self) -> str:
        self.verdict.source = self.read(self.verdict.file)
        if self.is_own:
            self.verdict.places = paste_includes(self.verdict.file).places
        self.program = Program(self.workspace, self.verdict.source)
        self.cases = list(self.spec.cases(self.rng))
        if not self.cases:
            raise CourseError(f"The spec.py of {self.workspace.exercise.name} has no cases.")
        self.verdict.cases = len(self.cases)
        self.on_device = self.program.run(self.cases)
        if not self.is_host_code:
            self.on_device = second_opinion.require_built(self.program, self.cases, self.on_device)
        self.verdict.printed = self.on_device.ended.stdout[:2000]
        if not self.is_host_code and not self.on_device.built:
            faults = self.faults(self.on_device)
            self.suspect_the_driver(faults)
            raise Rejected(*faults)
        return ""

    def suspect_the_driver(self, faults: list[Finding]) -> None:
        is_vague = all(not each.lines and each.cause in _DRIVER_MAY_CAUSE for each in faults)
        if is_vague and not self.is_host_code:
            second_opinion.require_working_device(self.workspace)

    def values(self) -> str:
        try:
            if faults := self.faults(self.on_device):
                self.find_cause(faults[0])
                self.program.distrusts_optimiser = True
                self.on_device = self.program.run(self.cases)
                if faults := self.faults(self.on_device):
                    raise Rejected(*faults)
        except Rejected as rejected:
            self.suspect_the_driver(rejected.findings)
            right = sum(check_result(result) is None for result in self.on_device.results)
            self.verdict.right_cases = min(right, len(self.cases) - 1)  # it may crash as it ends
            raise Rejected(*self.with_picture(rejected.findings)) from None
        if self.is_own and not any(map(expects_something, self.cases)):
            raise _Skipped("no case has an Output or a `judge`, so nothing was compared")
        self.verdict.right_cases = len(self.cases)
        self.verdict.unoptimised = self.program.distrusts_optimiser
        note = ", without optimisation: the driver's optimiser breaks this kernel"
        return f"right in {len(self.on_device.results)} cases" + note * self.verdict.unoptimised

    def with_picture(self, findings: list[Finding]) -> list[Finding]:
        """The map of the errors goes with the last finding, which is the symptom."""
        drawn = self.faults(self.on_device, self.picture) if self.picture else []
        return [*findings[:-1], replace(findings[-1], picture=drawn[0].picture if drawn else None)]

    def find_cause(self, fault: Finding) -> None:
        """The device shows that something is wrong. Returns only if the device is to blame."""
        if not self.has_safety or fault.lines or fault.cause in _NEEDS_NO_LINE:
            raise Rejected(fault)
        try:
            if oclgrind.is_installed():
                self.look_in_small_cases(fault)
            if self.is_host_code or self.program.distrusts_optimiser:
                raise Rejected(fault)
            second_opinion.require_optimiser_fault(
                self.program, self.on_device, fault, self.verdict.name_line
            )
        except (NotSimulated, oclgrind.Stopped):
            raise Rejected(fault) from None  # the fault stands without its line

    def look_in_small_cases(self, fault: Finding) -> None:
        """Returns if they show nothing wrong."""
        is_endless = fault.cause == "timeout"
        mode = replace(program.FIND_FAULTS, seconds=0.8) if is_endless else program.FIND_FAULTS
        small = self.simulate(mode)
        unfinished = small.run.unfinished
        if small.found or small.is_wrong or self.is_host_code:
            raise Rejected(*small.explaining(fault))
        if is_endless and unfinished:
            stepped = self.program.run([unfinished], program.FIND_LOOP).ended.stdout
            lines = oclgrind.looping_lines(stepped, self.verdict.source)
            raise Rejected(replace(fault, lines=lines))
        has_atomics = lines_matching(self.verdict.source, order.ATOMIC)
        if small.is_right and has_atomics and (found := self.other_orders(small)):
            raise Rejected(*found, fault)

    def simulate(self, mode: Mode) -> Simulation:
        given = self.spec.small_cases
        cases = list(given(self.rng)) if given else small_cases.choose(self.cases)
        return simulate(self.program, cases, mode, self.verdict.name_line)

    def other_orders(self, small: Simulation) -> list[Finding]:
        if self.is_host_code:
            return []
        return order.other_orders(self.program, small.cases, small.again)

    def safety(self) -> str:
        if not oclgrind.is_installed():
            raise _Skipped(_NO_OCLGRIND.format("races, stray accesses and barriers were"))
        small = self.simulate(program.FIND_FAULTS)
        obstacle = self.beyond_oclgrind(small.run)
        found = small.found
        if not (found or obstacle):
            found = self.faults_on_oclgrind(small.run, small.cases)
        if not found:
            with ThreadPoolExecutor(1) as pool:  # each run of Oclgrind uses one core
                sampled = pool.submit(self.sample_large_cases, small.cases)
                found = ([] if obstacle else self.other_orders(small)) or sampled.result()
        if found:
            raise Rejected(*found)
        if obstacle:
            raise _Skipped(obstacle)
        summary = "Oclgrind found no race, stray access or divergent barrier"
        return summary if self.is_host_code or oclgrind.plugin() else f"{summary}{_NO_PLUGIN}"

    def sample_large_cases(self, simulated: Sequence[Case]) -> list[Finding]:
        """For faults that small sizes never reach. A later launch would need all of the earlier."""
        largest = max(self.cases, key=small_cases.work_items) if self.is_own else self.cases[-1]
        longest = small_cases.longest_rows(self.cases, done=[largest, *simulated])
        for case in (each for each in (largest, *longest) if len(each.launches) == 1):
            if found := self.reported(self.program.run([case], program.SAMPLE)):
                return [replace(each, detail=f"With {case.label}. {each.detail}") for each in found]
        return []

    def goal(self) -> str:
        summaries = [self.counted_and_timed_goals()] if self.spec.goals else []
        if self.spec.gpu_goal and self.spec.gpu_goal.required:
            summaries.append(self.required_gpu_goal(self.spec.gpu_goal.ms))
        return "; ".join(summaries)

    def required_gpu_goal(self, bound: float) -> str:
        place = self.workspace
        gpu = judge_gpu_goal(place.exercise, self.verdict, place.device, place.sandbox)
        self.verdict.gpu = gpu
        assert gpu is not None
        if gpu.predicted_ms is None:
            raise _Skipped(gpu.summary)
        is_met, advice = (
            gpu.status == "met",
            gpu.fault or "The values are right, but it is too slow.",
        )
        result = GoalResult("predicted_ms", gpu.predicted_ms, bound, is_met, gpu.summary, advice)
        self.verdict.goals.append(result)
        if not is_met:
            raise Rejected(Finding("goal", advice))
        return gpu.summary

    def counted_and_timed_goals(self) -> str:
        assert self.spec.goal_case is not None
        case = self.spec.goal_case(self.rng)
        limits = [goal for goal in self.spec.goals if isinstance(goal, Limit)]
        counted = [goal for goal in limits if goal.measure in counts.MEASURES]
        measured = [goal for goal in limits if goal.measure not in counts.MEASURES]
        results = self.verdict.goals
        results += [
            self.speedup(goal, case) for goal in self.spec.goals if isinstance(goal, Speedup)
        ]
        if measured:
            measures = self.run_rightly(self.program, case, program.ON_DEVICE).results[0].measures
            results += [goals.of_limit(goal, case, measures) for goal in measured]
        if counted and not oclgrind.is_installed():
            goals.require_met(results, case)
            raise _Skipped(_NO_OCLGRIND.format(f"{counts.MEASURES[counted[0].measure]} were"))
        if counted:
            printed = self.run_rightly(self.program, case, program.COUNT).ended.stdout
            if self.is_host_code and counts.HEADING not in printed:
                raise Rejected(Finding("goal", "The goal cannot be counted, since no kernel ran."))
            totals = counts.count(printed, self.verdict.source)
            results += [goals.of_limit(goal, case, totals) for goal in counted]
        goals.require_met(results, case)
        return "; ".join(result.summary for result in results)

    def speedup(self, goal: Speedup, case: Case) -> GoalResult:
        sources = self.verdict.source, self.read(self.workspace.exercise.path / goal.baseline)
        rivals = [Program(self.workspace, source, optimised=True) for source in sources]
        for rival in rivals:  # both, so that the race is fair
            rival.distrusts_optimiser = self.program.distrusts_optimiser
        best = [np.inf, np.inf]
        with self.alone():
            for _ in range(2):  # in turns, so that a busy moment does not favour one side
                for side, rival in enumerate(rivals):
                    measures = self.run_rightly(rival, case, program.TIMED).results[0].measures
                    best[side] = min(best[side], max(measures.get("ms", np.inf), 1e-6))
        return goals.of_speedup(goal, best[1] / best[0])


def _naming_own_file(finding: Finding, file: Path) -> Finding:
    """The child process knows every kernel as an exercise's task.cl."""

    def reworded(text: str) -> str:
        text = re.sub(r"\btask\.cl\b", lambda _: file.name, text)
        return text.replace("keep the form that the exercise", "have the form that the spec")

    return replace(finding, message=reworded(finding.message), detail=reworded(finding.detail))


def _with_advice(findings: list[Finding], advice: Mapping[str, str]) -> list[Finding]:
    """Each piece of advice is given once, with the first finding of its cause."""
    unsaid = dict(advice)
    return [
        replace(each, message=f"{each.message}\n{unsaid.pop(each.cause)}")
        if each.cause in unsaid
        else each
        for each in findings
    ]


def choose_seed(wanted: int | None = None) -> int:
    if wanted is not None and wanted < 0:
        raise CourseError("--seed takes a whole number, 0 or more.")
    return secrets.randbelow(1_000_000) if wanted is None else wanted


def judge(
    exercise: AnyExercise,
    file: Path,
    seed: int,
    device: str | None = None,
    sandbox: Sandbox | None = None,
    picture: Path | None = None,
    values_only: bool = False,
    alone: Alone = nullcontext,
) -> Verdict:
    """Judge `file` as the exercise's task. Call `program.build_drivers` first.

    Code is timed inside `alone()`, where a caller that runs several checks holds the others back.
    A fault of the machine or of a tool raises machine.NoVerdict, which is a CourseError.
    """
    verdict = Verdict(file, seed)
    with tempfile.TemporaryDirectory(prefix="check-", ignore_cleanup_errors=True) as scratch:
        workspace = Workspace(exercise, Path(scratch).resolve(), device, sandbox)
        check = _Check(workspace, verdict, picture, alone)
        stages: list[Callable[[], str]] = [check.compile, check.values]
        stages += [check.safety] if check.has_safety else []
        stages += [check.goal] if exercise.spec.required_goals else []
        for stage in stages[:2] if values_only else stages:
            try:
                verdict.stages.append(Stage(stage.__name__, "passed", stage()))
            except _Skipped as skipped:
                verdict.stages.append(Stage(stage.__name__, "skipped", str(skipped)))
            except oclgrind.Stopped as stopped:
                if not check.is_own:
                    raise
                verdict.stages.append(Stage(stage.__name__, "skipped", stopped.why))
            except Rejected as rejected:
                verdict.stages.append(Stage(stage.__name__, "failed"))
                verdict.findings = _with_advice(rejected.findings, exercise.spec.advice)
                break
    if check.is_own:
        verdict.findings = [_naming_own_file(finding, file) for finding in verdict.findings]
    return verdict
