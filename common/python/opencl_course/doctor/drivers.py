"""Which drivers are registered with the loader, and whether each can be loaded."""

import os
import platform
import sys
from pathlib import Path

from opencl_course.doctor import Finding, ask_probe

INSTALL_A_DRIVER = (
    "Install your GPU vendor's driver, or run `make setup` for PoCL, which runs on any CPU."
)
_SYSTEM_FOLDER = Path("/etc/OpenCL/vendors")
_VARIABLES = ("OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", "POCL_DEVICES")


def _registry(loader: str | None) -> Path:
    """Where this loader looks. Conda's has a folder of its own."""
    if chosen := os.environ.get("OCL_ICD_VENDORS") or os.environ.get("OPENCL_VENDOR_PATH"):
        is_bare_name = chosen.endswith(".icd") and "/" not in chosen
        return _SYSTEM_FOLDER / chosen if is_bare_name else Path(chosen)
    beside = Path(loader or "/").parent.parent / "etc/OpenCL/vendors"
    return beside if beside.is_dir() else _SYSTEM_FOLDER


def _examine_file(file: Path) -> Finding:
    try:
        library = str(file)  # OCL_ICD_VENDORS may name the driver itself
        if file.suffix == ".icd":
            library = file.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        return Finding(f"{file} cannot be read: {error.strerror}", "Let everybody read it.")
    loaded = ask_probe("load", library) if library else {"error": "the file is empty"}
    if "error" in loaded:
        fix = "Reinstall that driver, or remove the file if the driver is gone."
        return Finding(f"{file} names a driver that does not load:\n{loaded['error']}", fix)
    return Finding(f"{file}: {loaded['file']}")


def _examine_library(library: str) -> Finding:
    loaded = ask_probe("load", library)
    if "error" in loaded:
        text = f"OCL_ICD_FILENAMES names a driver that does not load:\n{loaded['error']}"
        return Finding(text, "Take it out of that variable.")
    return Finding(f"OCL_ICD_FILENAMES, which some loaders ignore: {loaded['file']}")


def _unregistered_gpus(names: list[str]) -> list[Finding]:
    if "microsoft" in platform.release().lower():
        fix = "Use PoCL on the CPU here, or build the course on Windows itself."
        return [Finding("This is WSL, where NVIDIA's driver offers no OpenCL.", fix)]
    if Path("/dev/nvidiactl").exists() and not any("nvidia" in name for name in names):
        fix = (
            "Install the OpenCL part of its driver. In a container, registering it is enough:\n"
            f"echo libnvidia-opencl.so.1 > {_SYSTEM_FOLDER}/nvidia.icd"
        )
        return [Finding("There is an NVIDIA GPU, but no nvidia.icd.", fix)]
    return []


def examine(loader: str | None) -> list[Finding]:
    if sys.platform != "linux":
        return [Finding("This system has no .icd files; the platforms below are its drivers.")]
    registry = _registry(loader)
    # Conda's loader also reads subfolders, which is how it sees the system's drivers.
    found = [*sorted(registry.glob("*.icd")), *sorted(registry.glob("*/*.icd"))]
    files = [registry] if registry.is_file() else found
    libraries = [name for name in os.environ.get("OCL_ICD_FILENAMES", "").split(":") if name]
    findings = [*map(_examine_file, files), *map(_examine_library, libraries)]
    if not findings:
        findings.append(Finding(f"No driver is registered in {registry}.", INSTALL_A_DRIVER))
    findings += [
        Finding(f"{name}={os.environ[name]}", "Unset it if a device is missing below.")
        for name in _VARIABLES
        if os.environ.get(name)
    ]
    return findings + _unregistered_gpus([*(file.name for file in files), *libraries])
