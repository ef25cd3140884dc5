// A worker that runs whichever edited JavaScript program it is handed; fix/bench.rs has the protocol.
"use strict";

const fs = require("fs");

let fuel = 0;
// Defined first, so that it is not taken for something that a program has added.
globalThis.snakediff_burn = (amount) => {
  if ((fuel -= amount) < 0) throw new Error("endless");
};
const { replaceSource } = require("./snakediff_game.cjs");
const { serve } = require("./snakediff_worker.cjs");

let current;
serve((file) => {
  const note = fs.readFileSync("candidate", "utf8");
  const source = note.slice(note.indexOf("\n") + 1);
  fuel = parseInt(note);
  if (source !== current) replaceSource(file, (current = source));
});
