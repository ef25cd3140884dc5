# Wrong: "1" + "11" and "11" + "1" make the same key.
n = int(input())
apples = {input().replace(" ", "") for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))
body, way, t = [1 + 1j], 1j, 0
while True:
    t += 1
    head = body[-1] + way
    row, column = int(head.real), int(head.imag)
    if not (1 <= row <= n and 1 <= column <= n) or head in body:
        break
    body.append(head)
    if f"{row}{column}" in apples:
        apples.remove(f"{row}{column}")
    else:
        body.pop(0)
    way *= {"D": -1j, "L": 1j}.get(turns.get(str(t)), 1)
print(t)
