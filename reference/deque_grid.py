"""Baekjoon 3190 by the deque-grid method: the body in a deque, beside an occupancy grid."""

import sys
from collections import deque


def play(size: int, apples: "set[tuple[int, int]]", turns: "dict[int, str]") -> int:
    occupied = [[False] * (size + 1) for _ in range(size + 1)]
    row, column = 1, 1
    occupied[row][column] = True
    body = deque([(row, column)])
    down, right = 0, 1
    second = 0
    while True:
        second += 1
        row += down
        column += right
        if not (1 <= row <= size and 1 <= column <= size) or occupied[row][column]:
            return second
        head = row, column
        occupied[row][column] = True
        body.append(head)
        if head in apples:
            apples.remove(head)
        else:
            tail_row, tail_column = body.popleft()
            occupied[tail_row][tail_column] = False
        if second in turns:
            down, right = (right, -down) if turns[second] == "D" else (-right, down)


def main() -> None:
    words = iter(sys.stdin.read().split())
    size = int(next(words))
    apples = {(int(next(words)), int(next(words))) for _ in range(int(next(words)))}
    turns = {int(next(words)): next(words) for _ in range(int(next(words)))}
    print(play(size, apples, turns))


if __name__ == "__main__":
    main()
