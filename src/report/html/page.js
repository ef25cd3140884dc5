// Fills the page from its data, and runs the player.

const byId = (id) => document.getElementById(id);
const sections = JSON.parse(byId("data").textContent);
const player = { story: null, views: [], second: 0, last: 0, timer: null };

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

function fill(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

function seek(second) {
  player.second = Math.max(0, Math.min(second, player.last));
  byId("slider").value = player.second;
  byId("clock").textContent = `second ${player.second} of ${player.last}`;
  for (const { game, frames, svg, status } of player.views) {
    const shown = Math.min(player.second, frames.length - 1);
    const { head, length } = frames[shown];
    drawBoard(svg, player.story.size, game, frames, shown);
    const event = (shown < player.second ? `second ${shown}: ` : "") + (game.events[shown] ?? "");
    status.replaceChildren(element("b", "", `head (${head.join(", ")}), length ${length}`), event);
    svg.setAttribute("aria-label", `${game.title}: ${status.innerText}`);
  }
}

function pause() {
  clearInterval(player.timer);
  player.timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (player.timer) return pause();
  if (player.second === player.last || player.second === player.story.focus) seek(0);
  // Any game plays in about 25 seconds at most.
  const delay = Math.max(40, Math.min(550, 25000 / player.last));
  const stride = Math.ceil((player.last * delay) / 25001);
  byId("play").textContent = "Pause";
  player.timer = setInterval(() => {
    seek(player.second + stride);
    if (player.second === player.last) pause();
  }, delay);
}

function goTo(second) {
  pause();
  seek(second);
}

function showStory(story) {
  player.story = story;
  player.views = story.games.map((game) => ({
    game,
    frames: framesOf(game),
    svg: shape("svg", { role: "img" }),
    status: element("p", ""),
  }));
  player.last = Math.max(...player.views.map((view) => view.frames.length - 1));
  const figure = (view) => element("figure", "", element("figcaption", "", view.game.title), view.svg, view.status);
  byId("boards").replaceChildren(...player.views.map(figure));
  byId("slider").max = player.last;
  byId("jump").textContent = story.parting === null ? "Jump to the end" : `Where they part (${story.parting})`;
  fill("expected", String(player.views[0].frames.length - 1));
  fill("input", story.input);
  seek(story.focus);
}

function showSection(index) {
  const section = sections[index];
  pause();
  document.title = `${section.subject} · snakediff`;
  for (const id of ["verdict", "subject", "effort", "trouble"]) fill(id, section[id]);
  byId("verdict").dataset.verdict = section.verdict;
  fill("actual", section.actual || "nothing");
  byId("actual").classList.toggle("long", byId("actual").textContent.length > 12);
  byId("actual-box").hidden = section.actual === null;
  const paragraph = (text) => element("p", text.startsWith("Mistake: ") ? "diagnosis" : "", text);
  byId("explanation").replaceChildren(...section.explanation.map(paragraph));
  byId("notes").replaceChildren(...section.notes.map((note) => element("li", "", note)));
  [...byId("solutions").tBodies[0].rows].forEach((row, at) => row.setAttribute("aria-current", at === index));
  byId("story").hidden = !section.story;
  if (section.story) showStory(section.story);
}

function tableRow(section, index) {
  const name = element("button", "", section.subject);
  name.onclick = () => showSection(index);
  const verdict = element("td", "verdict", section.verdict ?? "");
  verdict.dataset.verdict = section.verdict;
  const cases = element("td", "count", section.cases?.toLocaleString("en") ?? "");
  return element("tr", "", element("td", "", name), verdict, cases, element("td", "", section.mistake ?? ""));
}

async function copyInput() {
  getSelection().selectAllChildren(byId("input"));
  // The clipboard interface is missing on pages served without TLS.
  const copied = await navigator.clipboard?.writeText(player.story.input).then(() => true, () => false);
  byId("copy").textContent = copied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (byId("copy").textContent = "Copy"), 2000);
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(player.second - 1),
  play: playOrPause,
  forward: () => goTo(player.second + 1),
  jump: () => goTo(player.story.parting ?? player.last),
  copy: copyInput,
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  Space: actions.play,
  ArrowRight: actions.forward,
  End: () => goTo(player.last),
  KeyJ: actions.jump,
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").oninput = (event) => goTo(Number(event.target.value));
document.addEventListener("keydown", (event) => {
  const pressesButton = event.code === "Space" && event.target.matches("#copy, td button");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  // By code, so that J works with a Korean keyboard layout too.
  if (!keys[event.code] || pressesButton || hasModifier || byId("story").hidden) return;
  event.preventDefault();
  keys[event.code]();
});

const keyEntry = (name) => element("span", "", shape("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": true }, ...marks[name]()), name);
byId("key").append(...Object.keys(marks).map(keyEntry));
byId("solutions").tBodies[0].append(...sections.map(tableRow));
byId("solutions").hidden = sections.length < 2;
showSection(Math.max(0, sections.findIndex((section) => section.story)));
