// The warm worker of JavaScript programs; process/worker.rs has the protocol.
"use strict";

const fs = require("fs");
const { newContext, play } = require("./snakediff_game.cjs");

function write(descriptor, text) {
  for (let bytes = Buffer.from(text); bytes.length > 0; ) bytes = bytes.subarray(fs.writeSync(descriptor, bytes));
}

/** Runs the program once for each request. `prepare` is called before each run, and returns its context. */
async function serve(prepare) {
  const file = require("path").resolve(process.argv[2]);
  const go = fs.openSync(process.env.SNAKEDIFF_GO, "r");
  const done = fs.openSync(process.env.SNAKEDIFF_DONE, fs.constants.O_WRONLY);
  // No case is longer than this.
  const input = Buffer.alloc(4096);
  const reply = Buffer.alloc(8);
  while (fs.readSync(go, reply, 0, 1) === 1) {
    const context = prepare(file);
    const status = await play(file, input.toString("utf8", 0, fs.readSync(0, input, 0, input.length, 0)), write, context);
    reply.writeUInt32LE((status & 0xff) << 8);
    fs.writeSync(done, reply);
  }
}

module.exports = { serve };
if (require.main === module) serve(() => newContext());
