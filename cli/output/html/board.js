// Draws one second of a recorded game as SVG, for `page.js`. It only draws the recorded positions, and holds none of
// the game's rules.

/** The most rows and columns that are drawn at once. */
const MOST_LINES = 16;

/** Creates an SVG element. */
function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** Decodes a game's run-length-encoded changes into the state after each second. */
function framesOf(game) {
  const frames = [];
  let heading;
  let now = [0, 0, 0, 0, 0];
  for (const [change, seconds] of game.runs) {
    for (let count = 0; count < seconds; count++) {
      heading = game.headings[frames.length] ?? heading;
      now = now.map((value, field) => value + change[field]);
      frames.push({ head: now.slice(0, 2), tail: now.slice(2, 4), length: now[4], heading });
    }
  }
  return frames;
}

/** The SVG shapes of each symbol, centred on the origin. The boards and the legend both use them. */
const marks = {
  head: () => [
    shape("circle", { class: "head", r: 0.42 }),
    ...[-0.17, 0.17].map((cy) => shape("circle", { class: "eye", cx: 0.15, cy, r: 0.08 })),
  ],
  body: () => [shape("path", { class: "body", d: "M-.2 0H.2" })],
  tail: () => [shape("path", { class: "tail", d: "M0 -.3 .3 0 0 .3 -.3 0Z" })],
  trail: () => [shape("path", { class: "trail", d: "M-.4 0H.4" })],
  apple: () => [
    shape("path", { class: "apple", d: "M0 -.17C.42 -.42 .44 .4 0 .31C-.44 .4 -.42 -.42 0 -.17Z" }),
    shape("path", { class: "leaf", d: "M0 -.2Q0 -.42 .2 -.4Q.2 -.22 0 -.2Z" }),
  ],
  fatal: () => ["halo", "fatal"].map((name) => shape("path", { class: name, d: "M-.25 -.25 .25 .25M-.25 .25 .25 -.25" })),
};

function mark(name, [row, column], degrees = 0) {
  return shape("g", { "data-mark": name, transform: `translate(${column} ${row}) rotate(${degrees})` }, ...marks[name]());
}

function areAdjacent(one, other) {
  return Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]) === 1;
}

/** Returns a path through `cells`, with a break where a faulty snake wraps round the board. */
function line(name, cells) {
  const part = (cell, at) => `${at && areAdjacent(cell, cells[at - 1]) ? "L" : "M"}${cell[1]} ${cell[0]}h0`;
  return shape("path", { class: name, d: cells.map(part).join("") });
}

/**
 * Returns the squares and the coordinates in view. The first row and column of the view hold the coordinates, which lie
 * on the wall where that is in view.
 */
function floor(size, top, left, span) {
  const parts = [];
  for (let y = top; y < top + span; y++) {
    for (let x = left; x < left + span; x++) {
      const isWall = Math.min(x, y) < 1 || Math.max(x, y) > size;
      const isRuler = x === left || y === top;
      if (!isWall && isRuler) continue;
      const name = isWall ? "wall" : (x + y) % 2 ? "floor other" : "floor";
      parts.push(shape("rect", { class: name, x: x - 0.5, y: y - 0.5, width: 1, height: 1 }));
    }
  }
  const label = (number, x, y) =>
    number <= size ? [shape("text", { x, y, "font-size": Math.min(0.48, 0.07 * span) }, number)] : [];
  for (let offset = 1; offset < span; offset++) {
    parts.push(...label(top + offset, left, top + offset), ...label(left + offset, left + offset, top));
  }
  return parts;
}

/**
 * Returns the second whose snake is drawn. In the fatal second the snake stays where it was, and a cross marks the cell
 * ahead.
 */
function drawnSecond(game, frames, second) {
  return game.dies && second === frames.length - 1 ? second - 1 : second;
}

/** Draws `game` at `second` into `svg`. A large board is cropped to a view that follows the head. */
function drawBoard(svg, size, game, frames, second) {
  const now = frames[second];
  const moved = drawnSecond(game, frames, second);
  const heads = (count) => frames.slice(Math.max(0, moved + 1 - count), moved + 1).map((frame) => frame.head);

  const span = Math.min(game.last_line + 1, MOST_LINES);
  const [top, left] = now.head.map((at) => Math.max(0, Math.min(at - (span >> 1), game.last_line + 1 - span)));

  const [x, y] = [left, top].map((first) => (first ? first + 0.5 : -0.5));
  const square = { x, y, width: left + span - 0.5 - x, height: top + span - 0.5 - y };
  const pieces = shape(
    "svg",
    { ...square, viewBox: Object.values(square).join(" ") },
    shape("rect", { class: "edge", x: 0.5, y: 0.5, width: size, height: size }),
    line("trail", heads(now.length + 12)),
    ...game.apples.filter(([, , gone]) => gone === null || gone > second).map((apple) => mark("apple", apple)),
    line("body", heads(now.length)),
    mark("tail", now.tail),
    mark("head", frames[moved].head, 90 * (now.heading - 1)),
    ...(moved < second ? [mark("fatal", now.head)] : []),
  );
  svg.setAttribute("viewBox", `${left - 0.5} ${top - 0.5} ${span} ${span}`);
  svg.replaceChildren(...floor(size, top, left, span), pieces);
}
