// One run of a JavaScript program inside a Node process that is reused afterwards. Both workers call `play`.
//
// Except in a trial, each run gets a new context, and so its own variables and built-in objects. It sees only
// imitations of Node's API. If it asks for anything that they cannot do exactly as Node does, the process ends.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const PARAMETERS = "exports, require, module, __filename, __dirname";
const ENVIRONMENT = { ...process.env };
const EXIT = Symbol("process.exit");
/** The members of each module that a program may use. None of them keeps any state. */
const MODULES = {
  os: ["EOL"],
  path: ["basename", "dirname", "join", "resolve", "sep"],
  readline: ["createInterface"],
  "readline/promises": ["createInterface"],
  util: ["format"],
};

/** Ends the worker without a reply, so that the harness runs the program in a fresh process. */
function refuse() {
  process.reallyExit(0);
}

/** Returns an object that has `members`, and refuses the program if it asks for any other. */
function standIn(members) {
  const isAskedOfAnything = (key) => typeof key === "symbol" || key === "then";
  return new Proxy(members, {
    get: (_, key) => (Object.hasOwn(members, key) || isAskedOfAnything(key) ? members[key] : refuse()),
    has: (_, key) => Object.hasOwn(members, key) || refuse(),
  });
}

/** The globals that Node adds to those of the language. Reading or setting one refuses the program. */
const nodesGlobals = Object.create(null);
const languagesGlobals = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => !languagesGlobals.includes(name))) {
  Object.defineProperty(nodesGlobals, name, { get: refuse, set: refuse });
}

/** Creates a context for a program to run in, with `globals` as extra global variables. */
function newContext(globals) {
  const own = Object.getOwnPropertyDescriptors({ process: null, console: null, ...globals });
  return vm.createContext(Object.create(nodesGlobals, own));
}

const compiled = new Map();
const replaced = new Map();

/** Makes later runs use `source` in place of the content of `file`. */
function replaceSource(file, source) {
  replaced.set(file, source);
  compiled.delete(file);
}

function compile(file) {
  if (!compiled.has(file)) {
    const source = replaced.get(file) ?? fs.readFileSync(file, "utf8");
    if (file.endsWith(".mjs")) refuse();
    const wrapped = `(function (${PARAMETERS}) {${source.replace(/^#!/, "//")}\n})`;
    compiled.set(file, new vm.Script(wrapped, { filename: file }));
  }
  return compiled.get(file);
}

function fakeModule(name) {
  const copy = (member) => (typeof member === "function" ? (...given) => member(...given) : member);
  const members = Object.hasOwn(MODULES, name) ? MODULES[name] : refuse();
  return standIn(Object.fromEntries(members.map((key) => [key, copy(require(name)[key])])));
}

class Game {
  /** The callback `write` takes a file descriptor, 1 or 2, and the text to write to it. */
  constructor(input, write, context) {
    this.input = input;
    this.write = (descriptor, text) => void (this.status === undefined && write(descriptor, String(text)));
    this.status = undefined;
    this.modules = new Map();
    this.process = this.fakeProcess();
    this.console = this.fakeConsole();
    this.context = Object.assign(context, { process: this.process, console: this.console });
  }

  /**
   * Returns the whole input, once. A second read is refused, since its result would depend on the system and on how the
   * first was made.
   */
  takeInput() {
    const { input } = this;
    this.input = undefined;
    return input ?? refuse();
  }

  /** Returns the exit status. Anything but a whole number is refused, since versions of Node differ on it. */
  exitStatus(given) {
    const status = given ?? this.process.exitCode ?? 0;
    return Number.isInteger(status) ? status : refuse();
  }

  fakeProcess() {
    const streams = {};
    const output = (descriptor) => new Writable({ write: (chunk, _, done) => done(this.write(descriptor, chunk)) });
    const exit = (status) => {
      this.status ??= this.exitStatus(status);
      throw EXIT;
    };
    const takeInput = () => this.takeInput();
    return standIn({
      get stdin() {
        // Nothing is read until it is asked for, so that `process.stdin.fd` can be used for the one read.
        let reads = 0;
        const read = function () { this.push(reads++ === 0 ? takeInput() : null); };
        return (streams.stdin ??= Object.assign(new Readable({ read }), { fd: 0 }));
      },
      get stdout() { return (streams.stdout ??= output(1)); },
      get stderr() { return (streams.stderr ??= output(2)); },
      exit,
      exitCode: undefined,
      platform: process.platform,
      env: { ...ENVIRONMENT },
      argv: [process.argv[0], process.argv[2]],
    });
  }

  fakeConsole() {
    let full;
    const line = (descriptor) => (...values) => this.write(descriptor, `${util.format(...values)}\n`);
    const usual = { log: line(1), error: line(2) };
    return new Proxy(usual, { get: (_, key) => usual[key] ?? (full ??= new Console(this.process.stdout, this.process.stderr))[key] });
  }

  fakeFs() {
    const readFileSync = (file, options) => {
      if (![0, "/dev/stdin"].includes(file)) return fs.readFileSync(file, options);
      const [encoding, bytes] = [options?.encoding ?? options, Buffer.from(this.takeInput())];
      return typeof encoding === "string" ? bytes.toString(encoding) : bytes;
    };
    return standIn({ readFileSync, existsSync: (file) => fs.existsSync(file) });
  }

  load(file) {
    if (this.modules.has(file)) return this.modules.get(file).exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    const ownRequire = (name) => {
      const bare = name.replace(/^node:/, "");
      if (name.startsWith("./module") && !name.endsWith(".json")) return this.load(path.join(path.dirname(file), name));
      if (bare === "process" || bare === "console") return this[bare];
      if (!this.modules.has(bare)) this.modules.set(bare, bare === "fs" ? this.fakeFs() : fakeModule(bare));
      return this.modules.get(bare);
    };
    ownRequire.main = this.modules.values().next().value;
    const program = compile(file).runInContext(this.context);
    program.call(module.exports, module.exports, ownRequire, module, file, path.dirname(file));
    return module.exports;
  }

  fail(error) {
    if (error !== EXIT) this.write(2, `${error?.stack ?? error}\n`);
    this.status ??= 1;
  }
}

let current;
process.on("uncaughtException", (error) => {
  if (!current) throw error;
  current.fail(error);
});

/** Runs the program in `file` on the text `input`, and returns its exit status. */
async function play(file, input, write, context) {
  const game = (current = new Game(input, write, context));
  try {
    game.load(file);
  } catch (error) {
    game.fail(error);
  }
  // The program's callbacks all run before the next turn of the event loop, since its input is already there.
  await new Promise(setImmediate);
  return (game.status ??= game.exitStatus());
}

module.exports = { newContext, play, replaceSource };
