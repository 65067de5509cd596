"""Install docpair from wheels alone into a new environment, and print what each step adds to it.

python benchmarks/install_size.py
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def megabytes(folder):
    return sum(file.lstat().st_blocks * 512 for file in folder.rglob("*")) / 1e6


with TemporaryDirectory() as temporary:
    environment, pip = Path(temporary, "env"), Path(temporary, "env/bin/pip")
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", temporary, Path(__file__).parent.parent], check=True)
    (wheel,) = Path(temporary).glob("*.whl")
    for extra in ("", "[legend]"):
        before = megabytes(environment)
        subprocess.run([pip, "install", "-q", "--only-binary=:all:", f"{wheel}{extra}"], check=True)
        print(f"{extra or 'without extras'}: {megabytes(environment) - before:.0f} MB")
