"""Matrices as NumPy really saves them."""

import numpy as np
import pytest

A = np.arange(15).reshape(3, 5) * 7 % 11 - 5
B = np.arange(20).reshape(5, 4) * 5 % 13


@pytest.fixture
def multiply(built_lesson, run_command, tmp_path):
    def run(a=None, b=B, version=None):
        for name, array in (("a.npy", a), ("b.npy", b)):
            if array is not None:
                with (tmp_path / name).open("wb") as stream:
                    np.lib.format.write_array(stream, array, version)
        flags = ["--a", "a.npy", "--b", "b.npy", "--step", "float", "--output", "c.npy"]
        return run_command(built_lesson("09").executable, *flags, "--repeat", "1")

    return run


@pytest.mark.parametrize(
    ("a_type", "b_type", "orders", "version"),
    [
        ("<f4", "<f8", "FC", (1, 0)),
        (">f4", ">f8", "CF", (2, 0)),
        ("<i8", ">u2", "FF", (3, 0)),
        (">i4", "u1", "CC", None),
        ("i1", ">f2", "FC", None),
        (">i2", "?", "CF", None),
    ],
)
def test_types_orders_and_versions(multiply, tmp_path, a_type, b_type, orders, version):
    a, b = A.astype(a_type, order=orders[0]), B.astype(b_type, order=orders[1])
    done = multiply(a, b, version)
    assert done.returncode == 0, done.stderr
    np.testing.assert_array_equal(np.load(tmp_path / "c.npy"), a.astype(float) @ b.astype(float))


@pytest.mark.parametrize(
    ("a", "words"),
    [
        (A.T, "a.npy (5x3) by b.npy (5x4)"),
        (A[0], "its shape is 5."),
        (A[None], "its shape is 1x3x5"),
        (A[:0], "its shape is 0x5"),
        (np.array(1.0), "a scalar"),
        (A * 1j, "its type is '<c16'"),
        (A.astype(object), "its type is '|O'"),
        (np.zeros((3, 5), [("x", "f4")]), "named fields"),
        (A * 1e300, "does not fit a 32-bit float"),
    ],
)
def test_arrays_that_do_not_fit_are_named(multiply, a, words):
    done = multiply(a)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_files_that_are_not_whole_arrays(multiply, tmp_path):
    np.save(tmp_path / "whole.npy", A.astype(np.float32))
    np.savez(tmp_path / "both.npz", A, B)
    whole = (tmp_path / "whole.npy").read_bytes()
    for data, words in [
        (b"", "is empty"),
        (whole[:40], "damaged or incomplete .npy header"),
        (whole[:-1], "needs 60 bytes, but 59 follow"),
        (whole.replace(b"(3, 5), }" + b" " * 18, b"(4611686018427387904, 5), }"), "cut short"),
        (whole.replace(b"(3, 5)", b"(-3,5)"), "damaged"),
        (whole.replace(b"NUMPY\1", b"NUMPY\4"), "versions 1 to 3"),
        ((tmp_path / "both.npz").read_bytes(), "numpy.savez"),
        (b"1,2,3\n4,5,6\n", "not a .npy file"),
    ]:
        (tmp_path / "a.npy").write_bytes(data)
        done = multiply()
        assert done.returncode == 2
        assert words in done.stderr
