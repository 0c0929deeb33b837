"""Calls OpenCL through ctypes, so that a device can be tried before anything is built.

probe.py load LIBRARY                   can it be loaded, and from which file?
probe.py list LOADER                    the platforms and their devices
probe.py run LOADER PLATFORM DEVICE     runs the test kernel there

Each prints one JSON object. On failure it has "error", and "code" if OpenCL gave one.
"""

import ctypes
import json
import sys
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any

CL_DEVICE_NOT_FOUND = -1
CL_PLATFORM_NOT_FOUND_KHR = -1001
CL_PLATFORM_NAME = 0x0902
CL_DEVICE_NAME = 0x102B
CL_DEVICE_VERSION = 0x102F
CL_DEVICE_TYPE_ALL = c_uint64(0xFFFFFFFF)
CL_MEM_READ_WRITE = c_uint64(1)
CL_PROGRAM_BUILD_LOG = 0x1183

ITEMS = 1000
SOURCE = b"kernel void squares(global int* out) { int i = get_global_id(0); out[i] = i * i + 1; }"


class CallError(Exception):
    def __init__(self, call: str, code: int) -> None:
        super().__init__(f"{call} failed")
        self.code = code
        self.log = ""


class OpenCL:
    def __init__(self, loader: str) -> None:
        self.library = ctypes.CDLL(loader)

    def call(self, name: str, *arguments: object) -> None:
        if code := self.library[name](*arguments):
            raise CallError(name, code)

    def create(self, name: str, *arguments: object) -> c_void_p:
        function, code = self.library[name], c_int()
        function.restype = c_void_p
        made = function(*arguments, byref(code))
        if code.value:
            raise CallError(name, code.value)
        return c_void_p(made)

    def text(self, name: str, *keys: object) -> str:
        size = c_size_t()
        self.call(name, *keys, c_size_t(0), None, byref(size))
        value = ctypes.create_string_buffer(size.value + 1)
        self.call(name, *keys, size, value, None)
        return value.value.decode(errors="replace").strip()

    def handles(self, name: str, *keys: object) -> list[c_void_p]:
        found, count = (c_void_p * 256)(), c_uint()
        try:
            self.call(name, *keys, len(found), found, byref(count))
        except CallError as error:
            if error.code not in (CL_DEVICE_NOT_FOUND, CL_PLATFORM_NOT_FOUND_KHR):
                raise
            return []
        return [c_void_p(handle) for handle in found[: count.value]]

    def platforms(self) -> list[c_void_p]:
        return self.handles("clGetPlatformIDs")

    def devices(self, platform: c_void_p) -> list[c_void_p]:
        return self.handles("clGetDeviceIDs", platform, CL_DEVICE_TYPE_ALL)


def load(library: str) -> dict[str, Any]:
    ctypes.CDLL(library)
    maps = Path("/proc/self/maps")
    lines = maps.read_text(errors="replace").splitlines() if maps.exists() else []
    files = [line.split(maxsplit=5)[-1] for line in lines]
    return {"file": next((file for file in files if Path(library).name in file), library)}


def describe(cl: OpenCL, platform: c_void_p) -> dict[str, Any]:
    described: dict[str, Any] = {"name": "A platform", "devices": []}
    try:
        described["name"] = cl.text("clGetPlatformInfo", platform, CL_PLATFORM_NAME)
        for device in cl.devices(platform):
            name = cl.text("clGetDeviceInfo", device, CL_DEVICE_NAME)
            version = cl.text("clGetDeviceInfo", device, CL_DEVICE_VERSION)
            described["devices"].append(f"{name} ({' '.join(version.split()[:2])})")
    except CallError as error:
        described.update(error=str(error), code=error.code)
    return described


def run_kernel(cl: OpenCL, device: c_void_p) -> dict[str, Any]:
    """Nothing is released, since the process ends at once."""
    context = cl.create("clCreateContext", None, 1, byref(device), None, None)
    queue = cl.create("clCreateCommandQueue", context, device, c_uint64(0))
    program = cl.create("clCreateProgramWithSource", context, 1, byref(c_char_p(SOURCE)), None)
    try:
        cl.call("clBuildProgram", program, 1, byref(device), b"", None, None)
    except CallError as error:
        error.log = cl.text("clGetProgramBuildInfo", program, device, CL_PROGRAM_BUILD_LOG)
        raise
    kernel = cl.create("clCreateKernel", program, b"squares")
    values = (c_int * ITEMS)()
    size = c_size_t(ctypes.sizeof(values))
    buffer = cl.create("clCreateBuffer", context, CL_MEM_READ_WRITE, size, None)
    cl.call("clSetKernelArg", kernel, 0, c_size_t(ctypes.sizeof(buffer)), byref(buffer))
    no_events = (0, None, None)
    items = byref(c_size_t(ITEMS))
    cl.call("clEnqueueNDRangeKernel", queue, kernel, 1, None, items, None, *no_events)
    cl.call("clEnqueueReadBuffer", queue, buffer, 1, c_size_t(0), size, values, *no_events)
    return {"wrong": sum(values[i] != i * i + 1 for i in range(ITEMS)), "items": ITEMS}


def answer(verb: str, library: str, *place: str) -> dict[str, Any]:
    try:
        if verb == "load":
            return load(library)
        cl = OpenCL(library)
        if verb == "list":
            return {"platforms": [describe(cl, platform) for platform in cl.platforms()]}
        return run_kernel(cl, cl.devices(cl.platforms()[int(place[0])])[int(place[1])])
    except CallError as error:
        return {"error": str(error), "code": error.code, "log": error.log}
    except (OSError, AttributeError) as error:  # no such library, or no such function in it
        return {"error": str(error)}


if __name__ == "__main__":
    print("\n" + json.dumps(answer(*sys.argv[1:])))
