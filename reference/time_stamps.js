// Baekjoon 3190 by time stamps: a cell is snake if the head was there within the last `length` seconds.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).reverse();
const number = () => Number(words.pop());

const size = number();
const grid = (value) => Array.from({ length: size + 1 }, () => new Array(size + 1).fill(value));
const apples = grid(false);
for (let count = number(); count > 0; count--) apples[number()][number()] = true;
const turns = new Map();
for (let count = number(); count > 0; count--) turns.set(number(), words.pop());

const visitedAt = grid(-Infinity);
visitedAt[1][1] = 0;
let [row, column, down, right, length, second] = [1, 1, 0, 1, 1, 0];
while (true) {
  second++;
  row += down;
  column += right;
  if (row < 1 || row > size || column < 1 || column > size) break;
  if (second - visitedAt[row][column] <= length) break;
  visitedAt[row][column] = second;
  if (apples[row][column]) {
    apples[row][column] = false;
    length++;
  }
  if (turns.has(second)) [down, right] = turns.get(second) === "D" ? [right, -down] : [-right, down];
}
console.log(second);
