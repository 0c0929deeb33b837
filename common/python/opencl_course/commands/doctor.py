"""Examine the loader, the drivers, each device and the tools, and say how to fix what is wrong.

Exits with 3 if there is no device or one fails, 1 if one computes a wrong result, and 2 if a
required tool is missing. It needs neither NumPy nor a compiler.
"""

import argparse
import textwrap

from opencl_course.doctor import Finding, devices, drivers, loaders, tools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def _show(title: str, findings: list[Finding]) -> list[Finding]:
    print(title)
    for finding in findings:
        text = finding.text + (f"\nFix: {finding.fix}" if finding.fix else "")
        print(f"  {finding.label:<9}{textwrap.indent(text, ' ' * 11).lstrip()}")
    print(flush=True)
    return findings


def run(args: argparse.Namespace) -> int:
    loader, about_loader = loaders.examine()
    findings = _show("Loader: the library that programs link to", about_loader)
    findings += _show("Drivers: what the loader forwards calls to", drivers.examine(loader))
    if loader is not None:
        findings += _show("Devices: a test kernel on each", devices.examine(loader))
    findings += _show("Tools and libraries", tools.examine())

    problems = sum(finding.exit_code != 0 for finding in findings)
    if problems:
        print(f"Problems: {problems}. Start with the first; docs/troubleshooting.md has more.")
    else:
        print("The course can run here.")
    return max(finding.exit_code for finding in findings)
