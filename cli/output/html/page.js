// Fills the page from the JSON data that `mod.rs` embeds in it, and runs the player that replays the games. It draws
// the boards with `board.js`.

const byId = (id) => document.getElementById(id);
const { words, sections, leftOut } = JSON.parse(byId("data").textContent);
// The player's state. `isUntouched` is true until the reader first plays or seeks, so that Play on a fresh page starts
// from the beginning.
const player = { story: null, views: [], second: 0, last: 0, timer: null, isUntouched: true };

/** The playback speeds on offer, in moves per second. */
const SPEEDS = [2, 5, 20, 100, 500];

/** Returns the page's translated text called `name`, with its placeholders filled in from `values`. */
function say(name, values) {
  return words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/** Sets the text of an element, and hides the element if there is no text. */
function fill(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

/** Splits a sentence into nodes. Text in backticks becomes code, and a cell such as (1, 2) is kept on one line. */
function withCode(text) {
  const marked = (piece) => (piece.startsWith("`") ? element("code", "", piece.slice(1, -1)) : element("span", "cell", piece));
  return text.split(/(`[^`]+`|\(\d+, \d+\))/).map((piece, at) => (at % 2 ? marked(piece) : piece));
}

/** Splits a path into nodes, so that a narrow screen breaks it only after a separator. */
function breakable(path) {
  return path.split(/(?<=[/\\])/).map((piece) => element("span", "piece", piece));
}

/** Draws every game at `second`. `isTyped` means that the reader is typing the second, so its box is left alone. */
function seek(second, isTyped = false) {
  player.second = Math.max(0, Math.min(second, player.last));
  byId("slider").value = player.second;
  if (!isTyped) byId("second").value = player.second;
  for (const { game, frames, svg, status } of player.views) {
    const shown = Math.min(player.second, frames.length - 1);
    const { head, length } = frames[drawnSecond(game, frames, shown)];
    drawBoard(svg, player.story.size, game, frames, shown);
    const event = game.events[shown] ?? "";
    const caption = shown < player.second ? say("earlier", { second: shown, event }) : event;
    status.replaceChildren(element("b", "", say(length ? "headAndLength" : "headAt", { cell: head.join(", "), length })), caption);
    svg.setAttribute("aria-label", `${game.title}: ${status.innerText}`);
  }
}

function pause() {
  clearInterval(player.timer);
  player.timer = null;
  byId("play").textContent = words.play;
}

function play() {
  pause();
  const speed = Number(byId("speed").value);
  const stride = Math.ceil(speed / 25);
  byId("play").textContent = words.pause;
  player.timer = setInterval(() => {
    seek(player.second + stride);
    if (player.second === player.last) pause();
  }, (1000 * stride) / speed);
}

function playOrPause() {
  if (player.timer) return pause();
  if (player.second === player.last || player.isUntouched) seek(0);
  player.isUntouched = false;
  play();
}

/** Pauses, and moves to the second that the reader chose. */
function goTo(second, isTyped = false) {
  pause();
  player.isUntouched = false;
  seek(second, isTyped);
}

/** Returns the next second in which a snake eats, turns or ends its game, or that the text explains. */
function nextEvent() {
  const seconds = player.views.flatMap((view) => Object.keys(view.game.events).map(Number));
  return Math.min(player.last, ...[player.story.focus, ...seconds].filter((second) => second > player.second));
}

/** Loads a section's games into the player, at the second that the text explains. */
function showStory(story) {
  player.story = story;
  player.isUntouched = true;
  player.views = story.games.map((game) => ({
    game,
    frames: framesOf(game),
    svg: shape("svg", { role: "img" }),
    status: element("p", ""),
  }));
  player.last = Math.max(...player.views.map((view) => view.frames.length - 1));
  const figure = (view) => element("figure", "", element("figcaption", "", view.game.title), view.svg, view.status);
  byId("boards").replaceChildren(...player.views.map(figure));
  byId("boards").classList.toggle("large", story.size > 6);
  byId("slider").max = byId("second").max = byId("last").textContent = player.last;
  // Choose the slowest speed at which the true game plays within half a minute.
  byId("speed").value = SPEEDS.find((speed) => player.views[0].frames.length <= 30 * speed);
  byId("jump").textContent = say(story.wrong_from === null ? "goTo" : "firstWrong", { second: story.wrong_from ?? story.focus });
  seek(story.focus);
}

function showRules({ rules, rules_key }) {
  const [sentence, lines] = rules ?? [null, []];
  const row = ({ passed, mark, rule, details }) => {
    const item = element("li", "", element("b", "", mark), element("span", "", rule, ...details.map((detail) => element("small", "", detail))));
    item.dataset.passed = passed;
    return item;
  };
  byId("rules-box").hidden = !sentence;
  fill("rules-heading", sentence);
  fill("rules-key", rules_key);
  byId("rules").replaceChildren(...lines.map(row));
}

function showSource({ source }) {
  const rows = ({ number, text, is_blamed, follows_gap }) => {
    const line = element("li", number === null ? "unnumbered" : is_blamed ? "blamed" : "", text || " ");
    if (number !== null) line.value = number;
    return follows_gap ? [element("li", "unnumbered gap", words.newLine), line] : [line];
  };
  byId("source-box").hidden = source.length === 0;
  byId("source").replaceChildren(...source.flatMap(rows));
  const marked = byId("source").querySelector(".blamed, .gap");
  byId("source").scrollTop = marked ? marked.offsetTop - byId("source").clientHeight / 2 : 0;
}

function showSection(index) {
  const section = sections[index];
  pause();
  document.title = `${section.subject} · snakediff`;
  for (const id of ["effort", "input"]) fill(id, section[id]);
  fill("commands", section.commands.join("\n"));
  byId("trouble").hidden = !section.trouble;
  // Only the first line is snakediff's own and may mark code. The rest, such as a compiler's error, is shown as it is.
  const [first, ...quoted] = (section.trouble ?? "").split(/(?=\n)/);
  byId("trouble").replaceChildren(...withCode(first), ...quoted);
  fill("verdict", section.heading);
  byId("subject").replaceChildren(...breakable(section.subject));
  byId("copy").textContent = words.copy;
  byId("fix").hidden = !section.fix_note;
  byId("fix-note").replaceChildren(...withCode(section.fix_note ?? ""));
  fill("copy-note", section.copy);
  byId("diff").hidden = section.diff.length === 0;
  byId("diff").replaceChildren(...section.diff.map(([sign, row]) => element("div", { "+": "added", "-": "removed" }[sign] ?? "", row)));
  byId("verdict").dataset.verdict = section.verdict;
  for (const id of ["expected", "actual"]) {
    fill(id, section[id]);
    byId(id).classList.toggle("long", byId(id).textContent.length > 12);
  }
  byId("actual-box").hidden = section.actual === null;
  const paragraph = ([kind, text]) => element("p", kind, ...withCode(text));
  byId("explanation").replaceChildren(...section.explanation.map(paragraph));
  byId("notes").replaceChildren(...section.notes.map((note) => element("li", "", ...withCode(note))));
  [...byId("solutions").tBodies[0].rows].forEach((row, at) => row.setAttribute("aria-current", at === index));
  byId("story").hidden = !section.input;
  byId("answers").hidden = !section.expected;
  byId("player").hidden = !section.story;
  if (section.story) showStory(section.story);
  showRules(section);
  showSource(section);
}

function tableRow(section, index) {
  const name = element("a", "", ...breakable(section.subject));
  name.href = `#solution-${index + 1}`;
  // A link to the address that is already open causes no `hashchange`.
  name.addEventListener("click", () => name.hash === location.hash && showLinkedSection());
  const verdict = element("td", "verdict", section.verdict ?? "");
  verdict.dataset.verdict = section.verdict;
  return element("tr", "", element("td", "", name), verdict, element("td", "tests", section.tests ?? ""), element("td", "reason", ...withCode(section.reason)));
}

/** Copies `text` and returns whether that worked. This is for a page served without TLS, which has no clipboard API. */
function copyBySelection(text) {
  const focused = document.activeElement;
  const area = element("textarea", "offstage", text);
  document.body.append(area);
  area.select();
  const isCopied = document.execCommand("copy");
  area.remove();
  focused.focus();
  return isCopied;
}

async function copyInput() {
  const input = byId("input").textContent;
  const isCopied = (await navigator.clipboard?.writeText(input).then(() => true, () => false)) || copyBySelection(input);
  if (!isCopied) getSelection().selectAllChildren(byId("input"));
  byId("copy").textContent = isCopied ? words.copied : words.pressCopy;
  setTimeout(() => (byId("copy").textContent = words.copy), 2000);
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(player.second - 1),
  play: playOrPause,
  forward: () => goTo(player.second + 1),
  event: () => goTo(nextEvent()),
  jump: () => goTo(player.story.wrong_from ?? player.story.focus),
  copy: copyInput,
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  Space: actions.play,
  ArrowRight: actions.forward,
  End: () => goTo(player.last),
  KeyN: actions.event,
  KeyJ: actions.jump,
};

/** Whether the focused element uses this key itself, so that it must not act as a shortcut. */
function isTaken({ code, target }) {
  if (target.matches("button")) return code === "Space";
  if (target.matches("#second")) return !code.startsWith("Key");
  return target.matches("select, #input, #source") && !code.startsWith("Key");
}

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = action;
  // A clicked button must not take the focus, so that Space still means Play.
  byId(id).onmousedown = (event) => {
    event.preventDefault();
    document.activeElement.blur();
  };
}
byId("second").oninput = (event) => goTo(Math.trunc(event.target.value), true);
byId("second").onblur = () => seek(player.second);
byId("slider").oninput = (event) => goTo(Number(event.target.value));
byId("speed").onchange = () => player.timer && play();
document.addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  // Keys are matched by `code`, so that the letters work with a Korean keyboard layout too.
  if (!keys[event.code] || isTaken(event) || hasModifier || byId("player").hidden) return;
  event.preventDefault();
  keys[event.code]();
});

const keyEntry = (name) => element("span", "", shape("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": true }, ...marks[name]()), words[name]);
byId("key").append(...Object.keys(marks).map(keyEntry));
byId("speed").append(...SPEEDS.map((moves) => new Option(say("perSecond", { moves }), moves)));
byId("solutions").tBodies[0].append(...sections.map(tableRow));
byId("solutions").hidden = sections.length < 2 && leftOut.length === 0;
for (const cell of document.querySelectorAll(".tests")) cell.hidden = !sections.some((section) => section.tests);
byId("left-out").append(...leftOut.map((note) => element("li", "", ...withCode(note))));
byId("left-out").hidden = leftOut.length === 0;

/**
 * Shows the section that the URL's fragment names, or else the first that has a case. Each row of the table has its own
 * fragment, so a reload or the Back button keeps the reader's place.
 */
function showLinkedSection() {
  const linked = location.hash.match(/^#solution-(\d+)$/)?.[1] - 1;
  showSection(sections[linked] ? linked : Math.max(0, sections.findIndex((section) => section.input)));
  if (!sections[linked]) return;
  byId("heading").focus({ preventScroll: true });
  byId("heading").scrollIntoView();
}

addEventListener("hashchange", showLinkedSection);
showLinkedSection();
