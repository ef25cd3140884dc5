// Prints snapshots of a JavaScript program's variables; watch/recording.rs has the format.
"use strict";

const fs = require("fs");
const inspector = require("inspector");
const path = require("path");
const { types } = require("util");
const { play, replaceSource } = require("./snakediff_game.cjs");

const MOST_ITEMS = 130;
const MOST_FRAMES = 6;
const [HOT_LINES, HOT_STEPS] = [5, 120];

/** A property's value, unless it would take one of the program's getters to tell. */
function stored(object, key) {
  try {
    return Object.getOwnPropertyDescriptor(object, key)?.value;
  } catch {
    // A `let` whose line has not run yet.
    return undefined;
  }
}

function firstOf(iterator, most) {
  const items = [];
  for (const item of iterator) if (items.push(item) === most) break;
  return items;
}

/** Goes by the methods of the built-in types, so that none of the program's own is run. */
function encoded(value, side, most = MOST_ITEMS, above = []) {
  if (typeof value === "number" || typeof value === "boolean") return Number.isSafeInteger(+value) ? +value : null;
  if (typeof value === "string") return value.slice(0, 20);
  if (typeof value !== "object" || value === null || above.length > 3 || above.includes(value) || types.isProxy(value)) return null;
  const inner = [...above, value];
  const all = (items) => items.map((item) => encoded(item, side, side, inner));
  if (types.isMap(value)) return { "=": firstOf(Map.prototype.entries.call(value), most).map(all) };
  if (types.isSet(value)) return all(firstOf(Set.prototype.values.call(value), most));
  if (types.isTypedArray(value)) return all(firstOf(Int8Array.prototype.values.call(value), most));
  if (Array.isArray(value)) {
    const items = Array.from({ length: Math.min(value.length, most) }, (_, at) => stored(value, at));
    const isRow = (row) => types.isTypedArray(row) || (!types.isProxy(row) && Array.isArray(row) && row.length > 4);
    return all(items.slice(0, side).every(isRow) ? items.slice(0, side) : items);
  }
  // Node's own objects, such as streams, hold nothing of the game.
  if (Object.hasOwn(value, "_events")) return null;
  const entries = Object.keys(value).slice(0, most).map((key) => [key, stored(value, key)]);
  if (entries.some(([key]) => /^\d/.test(key))) return { "=": entries.map(all) };
  return Object.fromEntries(entries.slice(0, 12).map(([key, field]) => [key, encoded(field, side, MOST_ITEMS, inner)]));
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
const globals = { snakediffTake: (...objects) => void (scopes = objects) };
const file = path.resolve(process.argv[2]);

let scriptId;
session.on("Debugger.scriptParsed", ({ params }) => params.url.endsWith(path.basename(file)) && (scriptId = params.scriptId));
ask("Debugger.enable");

const source = fs.readFileSync(file, "utf8");
const lines = source.replace(/\/\/.*|\/\*.*?\*\//g, "").split("\n");
const [places, breakpoints] = [new Map(), new Map()];
let context;

/** Breaks on the first statement of each line, and on each part of a `for`. */
function beforeStart(started, itsContext) {
  if (started !== file) return;
  context = itsContext;
  [...breakpoints.keys()].forEach(disable);
  places.clear();
  for (const place of ask("Debugger.getPossibleBreakpoints", { start: { scriptId, lineNumber: 0, columnNumber: 1 } }).locations) {
    const known = places.get(place.lineNumber + 1) ?? [];
    const isWanted = known.length === 0 || (!place.type && /\bfor\b/.test(lines[place.lineNumber]));
    if (isWanted && place.type !== "return") places.set(place.lineNumber + 1, [...known, place]);
  }
  [...places.keys()].forEach(enable);
}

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
  const found = new Map(Object.keys(context).map((name) => [name, stored(context, name)]));
  own.forEach(({ prefix }, at) => {
    for (const name of Object.keys(scopes[at])) if (!found.has(prefix + name)) found.set(prefix + name, stored(scopes[at], name));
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
  fs.writeSync(game.log, `${JSON.stringify(where).slice(0, -1)},"set":{${changes}}}\n`);

  game.streak += 1;
  if (game.recentLines.add(line).size > HOT_LINES) {
    game.recentLines.forEach(enable);
    Object.assign(game, { recentLines: new Set([line]), streak: 0 });
  } else if (game.streak > HOT_STEPS) {
    game.recentLines.forEach(disable);
  }
  // An endless program cannot be left, so the harness starts another watcher for the other games.
  if (game.steps-- === 0) process.reallyExit(0);
  ask("Debugger.resume");
}

async function watchAll() {
  session.on("Debugger.paused", stop);
  for (const line of fs.readFileSync("games", "utf8").trim().split("\n")) {
    const [number, steps, side] = line.split(" ").map(Number);
    const [log, output] = ["jsonl", "out"].map((extension) => fs.openSync(`game${number}.${extension}`, "w"));
    game = { steps, side, log, values: new Map(), recentLines: new Set(), streak: 0 };
    // The debugger knows a script in one context only, so each game gets a script of its own.
    replaceSource(file, `${source}\n// ${number}`);
    // From here the stack is short, which makes each stop cheaper.
    await new Promise(setImmediate);
    const write = (descriptor, text) => descriptor === 1 && fs.writeSync(output, text);
    const status = await play(file, fs.readFileSync(`game${number}.in`, "utf8"), write, { globals, beforeStart });
    fs.writeSync(log, `{"crashed":${status !== 0}}\n`);
  }
}

watchAll();
