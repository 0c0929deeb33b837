"""The shared sizes and data reach what they promise, and no seed decides which a spec uses."""

import numpy as np
import pytest
from opencl_course.checker.folder import all_practice, find_exercise
from opencl_course.checker.job import initial_values
from opencl_course.checker.small_cases import longest_rows
from opencl_course.exercise import edges
from opencl_course.exercise.sweep import over_lengths


def test_sizes():
    assert edges.around(64, 128) == [64, 63, 65, 128, 127, 129]
    assert sorted(size % 8 for size in edges.every_remainder(35, 8)) == list(range(8))
    assert edges.remainder_shapes((4, 8), 2) == [(4, 8), (5, 8), (4, 9), (5, 9)]
    sizes = np.arange(1, 100, dtype=np.float32)
    assert sizes[sizes * (1 / sizes) < 1][0] == edges.INEXACT_RECIPROCAL


def test_gaps_hold_nan():
    widened = edges.with_gaps(np.ones((2, 3), np.float32), 2)
    assert widened.dtype == np.float32
    assert np.isnan(widened).tolist() == [[False] * 3 + [True] * 2] * 2


@pytest.mark.parametrize("seed", range(20))
def test_edge_data_has_its_extremes_with_every_seed(seed):
    rng = np.random.default_rng(seed)
    values = np.stack([data(rng, 2, 2) for data in edges.EDGE_FLOATS])
    assert values.dtype == np.float32
    assert np.isfinite(values * values).all()
    assert values.min() < -1e11
    assert sorted(np.signbit(values[0][values[0] == 0])) == [False, True]
    pictures = [data(rng, 9, 8) for data in edges.EDGE_PIXELS]
    assert {(each.shape, each.dtype.name) for each in pictures} == {((9, 8), "uint8")}
    assert {(0, 0), (255, 255), (0, 255)} <= {(each.min(), each.max()) for each in pictures}


def shapes(cases):
    def of(case):
        buffers = (each for each in case.arguments.values() if not isinstance(each, np.generic))
        # Lesson 01 passes text, whose length follows from the names in it.
        return [initial_values(each).shape for each in buffers][-1 if not case.launches else 0 :]

    return [of(case) for case in cases]


@pytest.mark.parametrize("exercise", all_practice(), ids=lambda each: each.name)
def test_the_seed_decides_the_size_of_one_case_at_most(exercise):
    spec = exercise.spec
    one, other = (shapes(spec.cases(np.random.default_rng(seed))) for seed in (1, 2))
    assert sum(a != b for a, b in zip(one, other, strict=True)) <= 1
    if spec.small_cases:
        assert one[-1] == other[-1]  # Oclgrind samples the last
    for cases in (spec.small_cases, spec.goal_case and (lambda rng: [spec.goal_case(rng)])):
        if cases:
            drawn = [shapes(cases(np.random.default_rng(seed))) for seed in range(4)]
            assert all(each == drawn[0] for each in drawn)


def test_a_sweep_reaches_every_remainder_and_keeps_large_sizes_from_oclgrind():
    def case(rng, n, data=None):
        return n, data

    rng = np.random.default_rng(0)
    sweep = over_lengths(case, 64, edges.EDGE_INTEGERS, special=lambda rng: [(9, "special")])
    small, every = sweep.small_cases(rng), sweep.cases(rng)
    assert {(63, None), (65, None), (9, "special")} <= set(small) <= set(every)
    assert max(n for n, _ in small) < 3 * 64
    assert {n % 16 for n, _ in every if 64 < n < 256} == set(range(16))
    assert set(edges.EDGE_INTEGERS) <= {data for _, data in every}
    assert every[-1] == (edges.PAST_16_BITS, None)


def test_a_sweep_tries_each_kind_of_data_once_and_signed_integers_on_oclgrind_too():
    kinds = (*edges.EDGE_INTEGERS, *edges.EDGE_FLOATS)
    sweep = over_lengths(lambda rng, n, data=None: data, 64, kinds)
    rng = np.random.default_rng(0)
    assert tuple(filter(None, sweep.cases(rng))) == kinds
    assert tuple(filter(None, sweep.small_cases(rng))) == edges.EDGE_INTEGERS


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("04/broadcast", "columns"),
        ("09", "k"),
        ("09/matvec", "columns"),
        ("10", "k"),
        ("11/matmul", "k"),
        ("14/softmax", "n"),
        ("19", "columns"),
        ("20/layer_norm", "columns"),
    ],
)
def test_oclgrind_also_samples_the_case_with_the_longest_rows(name, size):
    spec, rng = find_exercise(name).spec, np.random.default_rng(0)
    cases = list(spec.cases(rng))
    (longest,) = longest_rows(cases, done=[cases[-1], *spec.small_cases(rng)])
    assert longest.arguments[size] > 10_000


def test_a_sweep_keeps_its_costly_cases_from_oclgrind():
    sweep = over_lengths(lambda rng, n: n, 64, costly=lambda rng: ["costly"])
    rng = np.random.default_rng(0)
    assert "costly" in sweep.cases(rng)[:-1]  # Oclgrind samples the last case
    assert "costly" not in sweep.small_cases(rng)
