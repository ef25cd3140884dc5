// A worker that runs whichever edited JavaScript program it is handed; fix/screen.rs has the protocol.
"use strict";

const fs = require("fs");
const { newContext, replaceSource } = require("./snakediff_game.cjs");
const { serve } = require("./snakediff_worker.cjs");

let fuel = 0;
let current;

function burn(amount) {
  if ((fuel -= amount) < 0) throw new Error("out of fuel");
}

// To make a context takes longer than most games, and a trial only steers. So one serves for all.
const context = newContext({ snakediff_burn: burn });
const ownGlobals = Object.keys(context);

function choose(file) {
  for (const name of Object.keys(context)) if (!ownGlobals.includes(name)) delete context[name];
  const note = fs.readFileSync("candidate", "utf8");
  const source = note.slice(note.indexOf("\n") + 1);
  fuel = parseInt(note);
  // A variable is far quicker to reach than a global of a context.
  if (source !== current) replaceSource(file, `const { snakediff_burn } = globalThis; ${(current = source).replace(/^#!/, "//")}`);
  return context;
}

serve(choose);
