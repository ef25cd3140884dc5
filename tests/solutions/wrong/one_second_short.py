# Wrong: the loop ends before second 10,000.
n = int(input())
apples = {complex(*map(int, input().split())) for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))
body, way = [1 + 1j], 1j
for t in range(1, 10000):
    head = body[-1] + way
    if not (1 <= head.real <= n and 1 <= head.imag <= n) or head in body:
        break
    body = [*body[head not in apples :], head]
    apples.discard(head)
    way *= {"D": -1j, "L": 1j}.get(turns.get(str(t)), 1)
print(t)
