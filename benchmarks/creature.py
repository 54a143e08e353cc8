"""Cold and warm times of the creature and pun bots, on a small and a large corpus.

python -m benchmarks.creature DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.kinds import cold, warm
from benchmarks.split import read
from doggerel.adapters.readers import find_files
from doggerel.core.memory import MemoryCorpus
from doggerel.core.plugins import load_kind


def main(data: Path) -> None:
    print("| kind | corpus | kB | cold, s | pieces | warm median, ms | slowest, ms |")
    print("|---" * 7 + "|")
    for name, large, count in (("creature", "animals", 600), ("pun", "fiction/holmes", 100)):
        sample = load_kind(name).sample
        assert sample
        for label, path in (("sample", sample), (large, data / large)):
            size = sum(file.stat().st_size for file in find_files([path.name], path.parent)) // 1000
            _, times = warm(name, MemoryCorpus(read(path.parent, path.name)), count + 1)
            figures = f"{cold(name, path):.2f} | {count} | {np.median(times):.1f} | {max(times):.0f}"
            print(f"| {name} | {label} | {size:,} | {figures} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
