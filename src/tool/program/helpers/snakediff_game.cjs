// One run of a JavaScript program inside a Node that goes on afterwards.
//
// The program is compiled as a function, so each call gives it fresh variables. Whatever it adds
// to the global object or to a built-in one is removed after the run.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

// With these a program could outlive its run, or reach the real streams.
const WAYS_OUT = /\b(setTimeout|setInterval|setImmediate|import|eval|Function|global(This)?\s*\.\s*(process|console))\b/;
const STATELESS_MODULES = ["assert", "os", "path", "readline", "readline/promises", "util"];
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname", "process", "console"];
const EXIT = Symbol("process.exit");

const builtIns = [Object, Array, String, Number, Boolean, Map, Set, RegExp, Function].flatMap((type) => [type, type.prototype]);
const valueOf = (object, key) => Reflect.getOwnPropertyDescriptor(object, key).value;
const pristine = [globalThis, Math, JSON, ...builtIns].map((object) => ({
  object,
  keys: new Set(Reflect.ownKeys(object)),
  methods: Reflect.ownKeys(object).map((key) => [key, valueOf(object, key)]).filter(([, value]) => typeof value === "function"),
}));

/** Ends the process, which tells the harness to run the program by itself. */
function refuse() {
  process.reallyExit(0);
}

function tidyUp() {
  for (const { object, keys, methods } of pristine) {
    for (const key of Reflect.ownKeys(object)) if (!keys.has(key) && !Reflect.deleteProperty(object, key)) refuse();
    for (const [key, method] of methods) if (object[key] !== method) refuse();
  }
}

const compiled = new Map();
const replaced = new Map();

/** From now on `source` is run in the place of what `file` holds. */
function replaceSource(file, source) {
  replaced.set(file, source);
  compiled.delete(file);
}

function compile(file) {
  if (!compiled.has(file)) {
    const source = replaced.get(file) ?? fs.readFileSync(file, "utf8");
    if (file.endsWith(".mjs") || WAYS_OUT.test(source)) refuse();
    // The outer parameters lie in a scope of their own, so the program may declare the same names.
    const wrapped = `return function () {${source.replace(/^#!/, "//")}\n}`;
    compiled.set(file, vm.compileFunction(wrapped, PARAMETERS, { filename: file }));
  }
  return compiled.get(file);
}

class Game {
  /** `write` takes a descriptor, 1 or 2, and a text. */
  constructor(input, write) {
    this.input = input;
    this.write = (descriptor, text) => void (this.status === undefined && write(descriptor, String(text)));
    this.status = undefined;
    this.modules = new Map();
    this.process = this.fakeProcess();
    this.console = this.fakeConsole();
  }

  fakeProcess() {
    const streams = {};
    const lazily = (name, make) => ({ get: () => (streams[name] ??= make()) });
    const output = (descriptor) => () =>
      new Writable({ write: (chunk, _, done) => done(this.write(descriptor, chunk)) });
    const input = () => Object.assign(new Readable({ read() { this.push(text.pop() ?? null); } }), { fd: 0 });
    const text = [this.input];
    const exit = (status) => {
      this.status ??= Number(status ?? this.process.exitCode ?? 0);
      throw EXIT;
    };
    const fake = Object.create(null, {
      stdin: lazily("stdin", input),
      stdout: lazily("stdout", output(1)),
      stderr: lazily("stderr", output(2)),
    });
    Object.assign(fake, { exit, exitCode: undefined, platform: process.platform, env: {}, argv: process.argv.slice(0, 2) });
    return new Proxy(fake, { get: (_, key) => (key in fake ? fake[key] : refuse()) });
  }

  fakeConsole() {
    let full;
    const line = (descriptor) => (...values) => this.write(descriptor, `${util.format(...values)}\n`);
    const usual = { log: line(1), error: line(2) };
    return new Proxy(usual, { get: (_, key) => usual[key] ?? (full ??= new Console(this.process.stdout, this.process.stderr))[key] });
  }

  fakeFs() {
    const readFileSync = (file, options) => {
      if (![0, "/dev/stdin", "snakediff-stdin"].includes(file)) return fs.readFileSync(file, options);
      const encoding = options?.encoding ?? options;
      return typeof encoding === "string" ? Buffer.from(this.input).toString(encoding) : Buffer.from(this.input);
    };
    const usual = { readFileSync, existsSync: fs.existsSync };
    return new Proxy(usual, { get: (_, key) => usual[key] ?? refuse() });
  }

  load(file) {
    if (this.modules.has(file)) return this.modules.get(file).exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    const ownRequire = (name) => {
      const bare = name.replace(/^node:/, "");
      if (name.startsWith("./module") && !name.endsWith(".json")) return this.load(path.join(path.dirname(file), name));
      if (bare === "fs") return this.fakeFs();
      if (bare === "process" || bare === "console") return this[bare];
      return STATELESS_MODULES.includes(bare) ? { ...require(bare) } : refuse();
    };
    ownRequire.main = this.modules.values().next().value;
    compile(file)(module.exports, ownRequire, module, file, path.dirname(file), this.process, this.console).call(module.exports);
    return module.exports;
  }

  fail(error) {
    if (error !== EXIT) this.write(2, `${error?.stack ?? error}\n`);
    this.status ??= 1;
  }
}

let current;
process.on("uncaughtException", (error) => current.fail(error));

/** Runs the program in `file` on the text `input`, and gives its exit status. */
async function play(file, input, write) {
  const game = (current = new Game(input, write));
  try {
    game.load(file);
  } catch (error) {
    game.fail(error);
  }
  // Its callbacks all run before the next turn of the event loop, since its input is there already.
  await new Promise(setImmediate);
  tidyUp();
  return (game.status ??= Number(game.process.exitCode ?? 0));
}

module.exports = { compile, play, replaceSource };
