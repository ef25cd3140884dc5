"""The generator of the baseline: the kind that solvers write for a stress loop."""

import random
import sys

random.seed(int(sys.argv[1]))
size = random.randint(2, 10)
cells = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)][1:]
apples = random.sample(cells, random.randint(0, min(len(cells), 10)))
times = sorted(random.sample(range(1, 30), random.randint(1, 10)))
print(size, len(apples), sep="\n")
for row, column in apples:
    print(row, column)
print(len(times))
for time in times:
    print(time, random.choice("LD"))
