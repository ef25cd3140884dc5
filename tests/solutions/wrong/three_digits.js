// Wrong: only three digits of a time are read, so a turn at second 1000 counts as one at 100.
const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const n = +lines[0];
const apples = new Set(lines.slice(2, 2 + +lines[1]));
const turns = lines.slice(3 + +lines[1]);
const body = ["1 1"];
let [row, column, down, right, t] = [1, 1, 0, 1, 0];
for (;;) {
  t++;
  const head = `${(row += down)} ${(column += right)}`;
  if (row < 1 || column < 1 || row > n || column > n || body.includes(head)) break;
  body.push(head);
  if (!apples.delete(head)) body.shift();
  if (turns.length && +turns[0].slice(0, 3).split(" ")[0] === t) {
    [down, right] = turns.shift().endsWith("D") ? [right, -down] : [-right, down];
  }
}
console.log(t);
