// Prints snapshots of a JavaScript program's variables; watch/recording.rs has the format.
"use strict";

const fs = require("fs");
const inspector = require("inspector");
const path = require("path");

const MOST_ITEMS = 130;
const MOST_FRAMES = 6;
const [HOT_LINES, HOT_STEPS] = [5, 120];

function encoded(value, side, depth = 0) {
  if (typeof value === "number" || typeof value === "boolean") return Number.isSafeInteger(+value) ? +value : null;
  if (typeof value === "string") return value.slice(0, 20);
  if (typeof value !== "object" || value === null || depth > 3) return null;
  const all = (items) => Array.from(items.slice(0, MOST_ITEMS), (item) => encoded(item, side, depth + 1));
  if (value instanceof Map) return { "=": all([...value]) };
  if (value instanceof Set || ArrayBuffer.isView(value)) return all([...value]);
  if (Array.isArray(value)) {
    const isGrid = value.slice(0, side).every((row) => row?.length > 4 && typeof row === "object");
    return all(isGrid ? value.slice(0, side).map((row) => row.slice(0, side)) : value);
  }
  // Node's own objects, such as streams, hold nothing of the game.
  if ("_events" in value || require("util").types.isProxy(value)) return null;
  const entries = Object.entries(value);
  if (entries.some(([key]) => /^\d/.test(key))) return { "=": all(entries) };
  return Object.fromEntries(entries.slice(0, 12).map(([key, field]) => [key, encoded(field, side, depth + 1)]));
}

const session = new inspector.Session();
session.connect();

/** A session in the program's own thread answers at once. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

let scopes;
globalThis.snakediffTake = (...objects) => void (scopes = objects);
const { compile, play } = require("./snakediff_game.cjs");
const file = path.resolve(process.argv[2]);
const builtInGlobals = new Set(Object.keys(globalThis));

let scriptId;
session.on("Debugger.scriptParsed", ({ params }) => params.url.endsWith(path.basename(file)) && (scriptId = params.scriptId));
ask("Debugger.enable");
compile(file);

/** The first statement of each line, and each part of a `for`. */
const source = fs.readFileSync(file, "utf8").split("\n");
const places = new Map();
for (const place of ask("Debugger.getPossibleBreakpoints", { start: { scriptId, lineNumber: 0 } }).locations) {
  const known = places.get(place.lineNumber + 1) ?? [];
  const isWanted = known.length === 0 || (!place.type && /\bfor\b/.test(source[place.lineNumber]));
  if (isWanted && place.type !== "return") places.set(place.lineNumber + 1, [...known, place]);
}
const breakpoints = new Map();

function enable(line) {
  if (breakpoints.has(line)) return;
  breakpoints.set(line, (places.get(line) ?? []).map((location) => ask("Debugger.setBreakpoint", { location })?.breakpointId));
}

function disable(line) {
  for (const breakpointId of breakpoints.get(line) ?? []) ask("Debugger.removeBreakpoint", { breakpointId });
  breakpoints.delete(line);
}

/** Every variable in sight, by its function and name. */
function variables(frames) {
  const isOwn = (scope) => scope.type !== "global" && scope.startLocation?.scriptId === scriptId;
  const own = frames.slice(0, MOST_FRAMES).flatMap((frame) => {
    const chain = frame.scopeChain.filter(isOwn);
    // A block belongs to the next function outwards, which is known by where it starts.
    const owner = (at) => chain.slice(at).find((scope) => ["local", "closure"].includes(scope.type))?.startLocation;
    const named = chain.map((scope, at) => ({ prefix: `${owner(at)?.lineNumber}.${owner(at)?.columnNumber}:`, ...scope.object }));
    return frame.this.className?.match(/^(?!Object$|global$)/) ? [...named, { prefix: "this.", ...frame.this }] : named;
  });
  const handles = own.map(({ objectId }) => ({ objectId }));
  const functionDeclaration = "function (...all) { snakediffTake(...all); }";
  ask("Runtime.callFunctionOn", { ...handles[0], functionDeclaration, arguments: handles, silent: true });
  const found = new Map(Object.keys(globalThis).filter((name) => !builtInGlobals.has(name)).map((name) => [name, globalThis[name]]));
  own.forEach(({ prefix }, at) => {
    for (const name of Object.keys(scopes[at])) if (!found.has(prefix + name)) found.set(prefix + name, scopes[at][name]);
  });
  return found;
}

let game;

function stop({ params: { callFrames } }) {
  const frames = callFrames.filter((frame) => frame.location.scriptId === scriptId);
  const line = frames[0].location.lineNumber + 1;
  const changes = [];
  for (const [name, value] of variables(frames)) {
    const text = JSON.stringify(encoded(value, game.side));
    if (text !== (game.values.get(name) ?? "null")) changes.push(`${JSON.stringify(name)}:${text}`);
    game.values.set(name, text);
  }
  const { lineNumber, columnNumber } = frames[0].functionLocation;
  const where = { line, in: `${lineNumber}.${columnNumber}`, depth: frames.length, gap: game.streak > HOT_STEPS };
  game.log.push(`${JSON.stringify(where).slice(0, -1)},"set":{${changes}}}`);

  game.streak += 1;
  if (game.recentLines.add(line).size > HOT_LINES) {
    game.recentLines.forEach(enable);
    Object.assign(game, { recentLines: new Set([line]), streak: 0 });
  } else if (game.streak > HOT_STEPS) {
    game.recentLines.forEach(disable);
  }
  if (game.log.length > game.steps) {
    // An endless program cannot be left, so the harness starts another watcher for the other games.
    save();
    process.reallyExit(0);
  }
  ask("Debugger.resume");
}

function save(...last) {
  fs.writeFileSync(`game${game.number}.out`, game.output);
  fs.writeFileSync(`game${game.number}.jsonl`, `${[...game.log, ...last].join("\n")}\n`);
}

async function watchAll() {
  session.on("Debugger.paused", stop);
  for (const line of fs.readFileSync("games", "utf8").trim().split("\n")) {
    const [number, steps, side] = line.split(" ").map(Number);
    game = { number, steps, side, log: [], output: "", values: new Map(), recentLines: new Set(), streak: 0 };
    [...places.keys()].forEach(enable);
    // From here the stack is short, which makes each stop cheaper.
    await new Promise(setImmediate);
    await play(file, fs.readFileSync(`game${number}.in`, "utf8"), (descriptor, text) => descriptor === 1 && (game.output += text));
    save('{"done":true}');
  }
}

watchAll();
