# Wrong: it stops as soon as the snake fills the board, a second before the snake dies.
n = int(input())
apples = {complex(*map(int, input().split())) for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))
body, way, t = [1 + 1j], 1j, 0
while len(body) < n * n:
    t += 1
    head = body[-1] + way
    if head in body or max(head.real, head.imag) > n or min(head.real, head.imag) < 1:
        break
    if head not in apples:
        del body[0]
    apples -= {head}
    body.append(head)
    if str(t) in turns:
        way *= 1j if turns[str(t)] == "L" else -1j
print(t)
