n = int(input())
food = {tuple(map(int, input().split())) for _ in range(int(input()))}
plan = {int(x): c for x, c in (input().split() for _ in range(int(input())))}
seen = [[0] * (n + 2) for _ in range(n + 2)]
r, c, dr, dc, t, length = 1, 1, 0, 1, 0, 1
while True:
    t, r, c = t + 1, r + dr, c + dc
    if min(r, c) < 1 or max(r, c) > n or seen[r][c] and t - seen[r][c] <= length:
        break
    if (r, c) in food and not seen[r][c]:
        length += 1
    seen[r][c] = t
    if t in plan:
        dr, dc = (dc, -dr) if plan[t] == 'D' else (-dc, dr)
print(t)
