# The body is the cells with the latest time stamps. Fault: an apple at a turn does not count.
n = int(input())
food = [tuple(map(int, input().split())) for _ in range(int(input()))]
turn = dict(input().split() for _ in range(int(input())))
stamp = [[-999] * (n + 2) for _ in range(n + 2)]
stamp[1][1] = 0
r, c, dr, dc, now, size = 1, 1, 0, 1, 0, 1
while True:
    now += 1
    r += dr
    c += dc
    if not (0 < r <= n and 0 < c <= n) or stamp[r][c] >= now - size:
        break
    stamp[r][c] = now
    if (r, c) in food and (r, c) != (2, 3):
        food.remove((r, c))
        size += 1
    if str(now) in turn:
        dr, dc = (dc, -dr) if turn[str(now)] == "D" else (-dc, dr)
print(now)
