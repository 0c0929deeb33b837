"""The pattern of an answer's errors is named, unless it is there by chance."""

import numpy as np
import pytest
from opencl_course.checker.job import Result, initial_values
from opencl_course.checker.values import check_result, check_results
from opencl_course.exercise import Case, Launch, Output

VAGUE = "`c` has wrong values."
MISTAKE = "That is one too many."


def cause_of(output, actual, launches=()):
    case = Case("a test", {"c": output}, launches)
    finding = check_result(Result(case, {"c": actual.ravel()}, {}, 0))
    return finding and finding.cause


def test_patterns_of_wrong_values_are_named():
    expected = np.random.default_rng(1).random((20, 35), np.float32)
    output, tiled = Output(expected), [Launch("k", [35, 20], [16, 16])]
    edges, unwritten = expected.copy(), expected.copy()
    edges[16:] += 1
    unwritten[5] = initial_values(output)[5]
    assert cause_of(output, expected) is None
    assert cause_of(output, expected.T.copy()) == "transposed"
    assert cause_of(output, edges, tiled) == "edges"
    assert cause_of(output, unwritten) == "unwritten"
    assert cause_of(output, expected * np.inf) == "nan"
    assert cause_of(output, expected + 1, tiled) == "values"
    assert cause_of(output, expected[1:]) == "values"


@pytest.mark.parametrize(("value", "dtype"), [(0xA5, np.uint8), (np.nan, np.float32)])
def test_doing_nothing_is_wrong_even_where_the_answer_looks_like_poison(value, dtype):
    output = Output(np.full(4, value, dtype), dtype=dtype)
    assert cause_of(output, output.expected) is None
    assert cause_of(output, initial_values(output)) == "unwritten"


def result(actual, launches=(), **details):
    """Of a case that expects zeros."""
    output = Output(np.zeros(actual.shape), **details)
    case = Case(str(actual.shape), {"c": output}, launches)
    return Result(case, {"c": np.float32(actual).ravel()}, {}, 0)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (np.s_[::5, ::5], VAGUE),
        (np.s_[0], "`c` is right except at its edges."),
        (np.s_[:6], "`c` is right except at its edges."),  # the border of a wide filter
        (np.s_[32:], "`c` is right except at its edges."),  # the last tile
    ],
)
def test_the_edges_of_a_small_case_are_blamed_only_if_a_large_one_agrees(wrong, message):
    small, large = np.zeros((8, 8)), np.zeros((60, 64))
    small[1] = large[wrong] = 1
    results = [result(small), result(large, [Launch("k", [64, 60], [32, 32])])]
    assert check_results(results).message == message


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([0, 0, 1, 2], VAGUE),
        ([1, 1, 1, 1], MISTAKE),
        ([2, 2, 2, 1], MISTAKE),  # and a second mistake
        ([0, 0, 0, 1], MISTAKE),  # in one branch only
    ],
)
def test_a_known_mistake_is_named_only_if_the_other_cases_agree(values, message):
    outputs = np.ones(2), np.tile(values, 25)
    results = [result(each, mistakes={MISTAKE: np.ones(each.shape)}) for each in outputs]
    assert check_results(results).message == message
