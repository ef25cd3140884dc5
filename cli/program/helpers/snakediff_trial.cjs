// The worker that runs candidate fixes in JavaScript; fix/screen.rs has the protocol.
"use strict";

const fs = require("fs");
const { newContext, replaceSource } = require("./snakediff_game.cjs");
const { serve } = require("./snakediff_worker.cjs");

let fuel = 0;
let current;

/** Called from a candidate's loops. Throws when the fuel runs out, which ends an endless loop. */
function burn(amount) {
  if ((fuel -= amount) < 0) throw new Error("out of fuel");
}

// All runs share one context. Creating one takes longer than most games, and a trial only steers the search.
const context = newContext({ snakediff_burn: burn });
const ownGlobals = Object.keys(context);

/** Removes the last run's globals, loads the source and fuel from the file `candidate`, and returns the context. */
function choose(file) {
  for (const name of Object.keys(context)) if (!ownGlobals.includes(name)) delete context[name];
  const note = fs.readFileSync("candidate", "utf8");
  const source = note.slice(note.indexOf("\n") + 1);
  fuel = parseInt(note);
  // `snakediff_burn` is copied to a local variable, which is far quicker to reach than a global of a context.
  if (source !== current) replaceSource(file, `const { snakediff_burn } = globalThis; ${(current = source).replace(/^#!/, "//")}`);
  return context;
}

serve(choose);
