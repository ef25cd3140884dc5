// The body is objects with fields. Fault: the tail is taken off before the collision is looked for.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const next = () => Number(words.shift());
const n = next();
const food = new Set(Array.from({ length: next() }, () => `${next() - 1},${next() - 1}`));
const turns = new Map(Array.from({ length: next() }, () => [next(), words.shift()]));

function play() {
  const snake = [{ y: 0, x: 0 }];
  let [dy, dx] = [0, 1];
  for (let time = 1; ; time++) {
    const head = { y: snake[0].y + dy, x: snake[0].x + dx };
    if (!food.delete(`${head.y},${head.x}`)) snake.pop();
    if (Math.min(head.x, head.y) < 0 || Math.max(head.x, head.y) >= n) return time;
    if (snake.some((part) => part.x === head.x && part.y === head.y)) return time;
    snake.unshift(head);
    if (turns.has(time)) [dy, dx] = turns.get(time) === "D" ? [dx, -dy] : [-dx, dy];
  }
}
console.log(play());
