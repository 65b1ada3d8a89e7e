"""The hook must install with no compiler: fails unless each dependency has a wheel for each system and each Python.

It looks at the versions in constraints.txt. Keep those current: pip would rather build the newest release than take an
older wheel.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PROJECT = Path(__file__).resolve().parent.parent
PYTHONS = [(3, minor) for minor in range(11, 16)]


class System(NamedTuple):
    sys_platform: str
    platform_system: str
    platform_machine: str
    wheel_platforms: list[str]


def _linux(kind: str, machine: str) -> System:
    versions = ["1_1", "1_2"] if kind == "musllinux" else [f"2_{minor}" for minor in range(5, 29)]
    names = [f"{kind}_{version}_{machine}" for version in versions]
    return System("linux", "Linux", machine, [f"{kind}2014_{machine}", *names])


SYSTEMS = {
    "Windows": System("win32", "Windows", "AMD64", ["win_amd64"]),
    "Windows on Arm": System("win32", "Windows", "ARM64", ["win_arm64"]),
    "macOS on Intel": System("darwin", "Darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
    "macOS on Arm": System("darwin", "Darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    "Linux": _linux("manylinux", "x86_64"),
    "Linux on Arm": _linux("manylinux", "aarch64"),
    "Alpine": _linux("musllinux", "x86_64"),
    "Alpine on Arm": _linux("musllinux", "aarch64"),
}
BUILD_WITHOUT_A_COMPILER = {"pyyaml"}
"""Where one of these has no wheel, it installs as plain Python."""


def missing(packages: list[dict], system: System, python: tuple[int, int]) -> Iterator[str]:
    version, interpreter = f"{python[0]}.{python[1]}", f"cp{python[0]}{python[1]}"
    environment = system._asdict() | {"python_version": version, "python_full_version": f"{version}.0"}
    environment["os_name"] = "nt" if system.sys_platform == "win32" else "posix"
    usable = {
        *tags.cpython_tags(python, [interpreter], system.wheel_platforms),
        *tags.compatible_tags(python, interpreter, system.wheel_platforms),
    }
    for package in packages:
        is_needed = "marker" not in package or Marker(package["marker"]).evaluate(environment)
        names = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
        has_wheel = any(usable & parse_wheel_filename(name)[3] for name in names)
        if is_needed and not has_wheel and package["name"] not in BUILD_WITHOUT_A_COMPILER:
            yield f"{package['name']} {package['version']}"


def main() -> int:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--universal", "--format", "pylock.toml"]
    command += ["--python-version", "3.11", "--constraint", "constraints.txt", "pyproject.toml"]
    lock = subprocess.check_output(command, cwd=PROJECT, text=True)
    packages = tomllib.loads(lock)["packages"]
    faults = [
        f"{package} has no wheel for Python {python[0]}.{python[1]} on {name}"
        for name, system in SYSTEMS.items()
        for python in PYTHONS
        for package in missing(packages, system, python)
    ]
    print("\n".join(faults) or f"{len(packages)} packages install with no compiler on {len(SYSTEMS)} systems.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
