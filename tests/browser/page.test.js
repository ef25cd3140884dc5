// Drives the replay page in Chromium. SNAKEDIFF names the binary, CHROMIUM the browser, and
// SCREENSHOTS a folder to leave pictures in.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = resolve(process.env.SNAKEDIFF ?? "../../target/debug/snakediff");
const folder = mkdtempSync(join(tmpdir(), "snakediff-page-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const write = (name, content) => writeFileSync(join(folder, name), content);
const snakediff = (...words) => spawnSync(binary, words, { cwd: folder, encoding: "utf8", env: { ...process.env, LC_ALL: "C.UTF-8" } }).stdout;

/** Opens the page that a command writes, and fails the test on any error or request. */
async function open(t, words, options = {}) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  snakediff(...words, "--html", file);
  assert.ok(statSync(file).size < 1_000_000);
  const page = await browser.newPage({ viewport: { width: 1120, height: 720 }, offline: true, ...options });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  t.after(() => assert.deepEqual(trouble, []));
  await page.goto(pathToFileURL(file).href);
  return page;
}

async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

const second = async (page) => Number(await page.inputValue("#slider"));
const GROWING = "6 6 1 2 1 3 1 4 2 4 3 4 6 6 5 3 D 5 D 6 D 7 D 9 D";

test("the controls move through the game", async (t) => {
  write("case.txt", GROWING);
  const page = await open(t, ["show", "case.txt", "--mistake", "eaten-cell-free"]);
  assert.equal(await second(page), 8);
  assert.equal(await page.locator("figure").count(), 2);
  assert.equal(await page.locator('figure [data-mark="fatal"]').count(), 1);
  assert.equal(await page.innerText("#expected"), "8");
  await photograph(page, "mistake");

  for (const [key, expected] of [["Home", 0], ["ArrowLeft", 0], ["ArrowRight", 1], ["End", 14], ["j", 8]]) {
    await page.keyboard.press(key);
    assert.equal(await second(page), expected, key);
  }
  for (const [button, expected] of [["#back", 7], ["#first", 0], ["#forward", 1], ["#jump", 8]]) {
    await page.click(button);
    assert.equal(await second(page), expected, button);
  }
  await page.fill("#slider", "3");
  assert.equal(await page.locator('figure:first-child [data-mark="apple"]').count(), 3);

  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("slider").value > 3);
  await page.keyboard.press("Space");
  const paused = await second(page);
  await page.waitForTimeout(700);
  assert.deepEqual([await page.innerText("#play"), await second(page)], ["Play", paused]);
});

test("the input can be copied", async (t) => {
  const page = await open(t, ["check", "--mistake", "start-cell-free"], { permissions: ["clipboard-read", "clipboard-write"] });
  const clipboard = await page.evaluateHandle(() => navigator.clipboard);
  for (const hasInterface of [true, false]) {
    await clipboard.evaluate((clipboard) => clipboard.writeText(""));
    if (!hasInterface) await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await page.click("#copy");
    await page.getByText("Copied").waitFor();
    assert.equal(await clipboard.evaluate((clipboard) => clipboard.readText()), "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n");
  }
  assert.match(await page.innerText("main"), /wrong-answer[^]*never marks the start cell/);
});

test("the longest game is shown as the engines played it", async (t) => {
  write("longest", Buffer.from([255, 255, 0, 0, 0, 0, 0, 4, 12, 3]));
  const trace = snakediff("show", "longest", "--bytes", "--trace").split("\n");
  const page = await open(t, ["show", "longest", "--bytes"], { colorScheme: "dark" });
  for (const at of [1, 5050, 9999, 101]) {
    await page.fill("#slider", String(at));
    const [, head, length] = trace[at].match(/(\(.*?\)) +\w+ +(\d+)/);
    assert.equal(await page.innerText("figure b"), `head ${head}, length ${length}`);
  }
  await page.keyboard.press("End");
  assert.deepEqual([await second(page), await page.locator('figure [data-mark="fatal"]').count()], [10000, 1]);
  assert.ok((await page.innerText("figure p")).includes(trace[10000].match(/hits .*/)[0]));
  await photograph(page, "large");
});

test("several solutions open with their table, and their words stay text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  write(`${markup}.py`, `print("</script><!--${markup}")`);
  write("broken.py", "def (");
  write("뱀.py", readFileSync("../../reference/deque_grid.py", "utf8").replace("apples.remove(head)", "pass"));
  const words = ["test", "--fix-time=0s", "뱀.py", `${markup}.py`, "broken.py"];
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, words, { colorScheme, viewport: { width: 340, height: 700 } });
    await photograph(page, `phone-${colorScheme}`);
    assert.equal(await page.locator("#solutions tbody tr").count(), 3);
    for (const [row, shown] of [[3, "SyntaxError"], [2, `</script><!--${markup}`], [1, "apple-stays"]]) {
      await page.click(`tbody tr:nth-child(${row}) a`);
      await page.waitForSelector(`tbody tr:nth-child(${row})[aria-current="true"]`);
      assert.ok((await page.innerText("main")).includes(shown), shown);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it fits a phone");
      assert.equal(await page.locator("img").count(), 0);
      const { y } = await page.locator("#heading").boundingBox();
      assert.ok(y > -1 && y < 650, "the chosen row's report is in view");
    }
    const red = await page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    assert.equal(red < 128, colorScheme === "dark");
  }
});

test("Play goes on from a jump, at the chosen speed, and N finds the next event", async (t) => {
  write("long.txt", "100 1 1 50 2 90 D 180 D");
  const page = await open(t, ["show", "long.txt"]);
  await page.keyboard.press("Home");
  for (const event of [49, 90, 180]) {
    await page.keyboard.press("n");
    assert.equal(await second(page), event);
  }
  await page.selectOption("#speed", "2");
  await page.click("#play");
  assert.ok([180, 181].includes(await second(page)));
  await page.selectOption("#speed", "500");
  await page.waitForFunction(() => document.getElementById("slider").value == 271, null, { timeout: 5000 });
});

test("keys act on what has the focus", async (t) => {
  write("case.txt", GROWING);
  const page = await open(t, ["show", "case.txt"]);
  await page.focus("#back");
  await page.keyboard.press("Space");
  assert.deepEqual([await second(page), await page.innerText("#play")], [7, "Play"]);
  await page.focus("#input");
  for (const key of ["Home", "End"]) {
    await page.keyboard.press(key);
    assert.equal(await second(page), 7, key);
  }
});

test("an endless mistaken game is cut soon after the true one, and wraps without turning", async (t) => {
  write("case.txt", "2 0 1 2 D");
  const wrapping = await open(t, ["show", "case.txt", "--mistake", "missing-wall-right"]);
  await wrapping.fill("#slider", "2");
  assert.match(await wrapping.innerText("figure:last-child p"), /turns D to face down/);

  write("case.txt", "2 0 2 2 D 3 L");
  const page = await open(t, ["show", "case.txt", "--mistake", "missing-wall-right"]);
  assert.ok(Number(await page.getAttribute("#slider", "max")) < 40);
});

test("in the fatal second the caption names the head that is drawn", async (t) => {
  write("case.txt", "3 0 1 9 D");
  const page = await open(t, ["show", "case.txt"]);
  assert.match(await page.innerText("figure p"), /head \(1, 3\)[^]*hits the right wall/);
  const drawn = () => page.locator('figure [data-mark="head"]').evaluate((head) => head.outerHTML);
  const fatal = await drawn();
  await page.click("#back");
  assert.match(await page.innerText("figure b"), /head \(1, 3\)/);
  assert.deepEqual(await drawn(), fatal);
});

test("on a phone the buttons stay where they are", async (t) => {
  write("case.txt", GROWING);
  const page = await open(t, ["show", "case.txt", "--mistake", "eaten-cell-free"], { viewport: { width: 340, height: 700 } });
  const places = new Set();
  for (let at = 0; at <= 14; at++) {
    await page.fill("#slider", String(at));
    places.add(await page.evaluate(() => Math.round(document.getElementById("forward").getBoundingClientRect().top + scrollY)));
  }
  assert.equal(places.size, 1);
});

const PYTHON = readFileSync("../../reference/deque_grid.py", "utf8");
const NINE_LINES = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";
const captions = (page) => page.locator("figure p").allInnerTexts();

test("a program's fix and its line are shown, beside the game of its mistake", async (t) => {
  write("my.py", PYTHON.replace("occupied[row][column] = True", "pass"));
  const page = await open(t, ["test", "my.py", "--seed", "1"]);
  assert.deepEqual(await page.locator("figcaption").allInnerTexts(), ["the true game", "mistake start-cell-free"]);
  assert.match(await page.innerText("#diff .added"), /\+ +occupied\[.*\] = True/);
  assert.equal(await page.locator("#source .blamed, #source .gap").count(), 1);
  assert.match(await page.innerText('#rules [data-passed="false"]'), /start cell[^]*expected 4, got/);
  assert.match(await page.innerText("#key"), /trail/);
  await photograph(page, "replay");
});

test("on a phone a fix can be read whole, and the controls of two large boards are in reach", async (t) => {
  const phone = { viewport: { width: 375, height: 720 }, colorScheme: "dark" };
  write("wall.py", PYTHON.replace("column <= size", "column < size"));
  const page = await open(t, ["test", "wall.py", "--seed", "1"], phone);
  assert.match(await page.innerText("#fix-note"), /^A fix/);
  assert.ok(await page.$eval("#diff", (diff) => diff.scrollWidth <= diff.clientWidth));

  write("case.txt", "30 0 1 29 D");
  const large = await open(t, ["show", "case.txt", "--mistake", "never-turns"], phone);
  assert.ok((await large.locator("#play").boundingBox()).y < phone.viewport.height);
});

test("the button, the boards, the captions and the text agree", async (t) => {
  write("case.txt", NINE_LINES);
  const page = await open(t, ["show", "case.txt", "--solution", resolve("../../reference/flawed/Main.java")]);
  assert.deepEqual([await page.innerText("#jump"), await second(page)], ["First wrong second (4)", 4]);
  assert.match(await page.innerText("#explanation"), /With this mistake, second 4 goes wrong/);
  const [truth, mistaken] = await captions(page);
  assert.match(truth, /hits its tail/);
  assert.doesNotMatch(mistaken, /hits/);
});

test("a right program has the true game's board alone", async (t) => {
  write("my.py", PYTHON);
  write("case.txt", NINE_LINES);
  const page = await open(t, ["show", "case.txt", "--solution", "my.py"]);
  assert.equal(await page.locator("figure").count(), 1);
});

test("with one board, J and N stop at the second that is explained", async (t) => {
  write("case.txt", "9 0 1 20 D");
  write("early.py", "print(4)");
  const page = await open(t, ["show", "case.txt", "--solution", "early.py", "--at", "4"]);
  for (const key of ["j", "n"]) {
    await page.keyboard.press("Home");
    await page.keyboard.press(key);
    assert.equal(await second(page), 4, key);
  }
  await page.fill("#second", "7");
  assert.equal(await second(page), 7);
});

test("after a click on a button, Space plays", async (t) => {
  write("case.txt", GROWING);
  const page = await open(t, ["show", "case.txt"]);
  await page.click("#first");
  await page.keyboard.press("Space");
  assert.equal(await page.innerText("#play"), "Pause");
});

test("each row has its own link", async (t) => {
  for (const name of ["a", "b", "c"]) write(`${name}.py`, PYTHON.replace("apples.remove(head)", "pass"));
  const page = await open(t, ["test", "--fix-time=0s", "a.py", "b.py", "c.py"]);
  const shows = (name) => page.locator("#subject", { hasText: name }).waitFor();
  await page.click("text=b.py");
  await shows("b.py");
  await page.click("#copy");
  await page.click("text=c.py");
  await shows("c.py");
  assert.equal(await page.innerText("#copy"), "Copy");
  await page.reload();
  await shows("c.py");
  await page.goBack();
  await shows("b.py");
});

test("on a phone the answers come first, and large boards can be read", async (t) => {
  write("case.txt", "30 0 1 20 D");
  const page = await open(t, ["show", "case.txt", "--mistake", "left-right-swapped"], { viewport: { width: 360, height: 640 } });
  assert.ok((await page.locator("#actual").boundingBox()).y < 300);
  assert.ok((await page.locator("figure text").first().boundingBox()).height >= 9);
  await photograph(page, "phone-large");
});

test("a Korean page has no English word of ours, and still plays", async (t) => {
  write("ko.in", "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D");
  const page = await open(t, ["--lang", "ko", "show", "ko.in", "--mistake", "start-cell-free"]);
  assert.equal(await page.getAttribute("html", "lang"), "ko");
  await page.click("#first");
  await page.click("#forward");
  assert.equal(await second(page), 1);
  assert.match(await page.innerText(".diagnosis"), /start-cell-free/);
  const words = (await page.innerText("main")).match(/[A-Za-z][a-z-]+/g);
  assert.deepEqual(new Set(words), new Set(["snakediff", "wrong-answer", "start-cell-free", "Space", "Home", "End"]));
  await photograph(page, "korean");
});

const solver = (name) => resolve("../faults/solver", name);

test("a crash has its input, its answers, its exception and its game", async (t) => {
  write("case.txt", "3 0 1 1 D");
  const crashing = solver("cell_before_wall.py");
  for (const words of [["test", crashing, "--fix-time=0s"], ["show", "case.txt", "--solution", crashing]]) {
    const page = await open(t, words);
    for (const id of ["#input", "#expected", "#actual", "figure"]) assert.ok(await page.isVisible(id), id);
    assert.match(await page.innerText("#explanation"), /IndexError/);
  }
});

test("a program that plays no game still has its input, and its code is set as code", async (t) => {
  write("stub.py", "def solution(n):\n    return n\n");
  const page = await open(t, ["--lang", "ko", "test", "stub.py", "--fix-time=0s"]);
  assert.deepEqual([await page.isVisible("#input"), await page.isVisible("#expected"), await page.isVisible("#player")], [true, true, false]);
  assert.equal(await page.innerText("#explanation code"), "solution");
  assert.doesNotMatch(await page.innerText("main"), /`/);
});

test("a folder's page has its tests and the files that were left out, and an open row can be tapped again", async (t) => {
  mkdirSync(join(folder, "group"));
  write("group/3190.py", PYTHON.replace("apples.remove(head)", "pass"));
  write("group/3190.rb", "puts 1");
  write("own.in", NINE_LINES);
  const page = await open(t, ["--lang", "ko", "test", "group", "--tests", "own.in", "--fix-time=0s"], { viewport: { width: 320, height: 400 } });
  assert.equal(await page.innerText("td.tests"), "1/1");
  assert.match(await page.innerText("#left-out"), /3190\.rb/);
  assert.equal(await page.$eval("td.reason", (cell) => getComputedStyle(cell).wordBreak), "keep-all");
  for (let tap = 0; tap < 2; tap++) {
    await page.evaluate(() => scrollTo(0, 0));
    await page.click("tbody a");
    await page.waitForFunction(() => document.getElementById("heading").getBoundingClientRect().top < 20);
  }
});

test("a mistake's last board agrees with its caption", async (t) => {
  const stale = await open(t, ["check", "--mistake", "tail-by-neighbour", "--strategy", "gauntlet"]);
  await stale.keyboard.press("End");
  assert.match((await captions(stale))[1], /an empty cell that it still has marked/);

  const page = await open(t, ["check", "--mistake", "wall-too-far", "--strategy", "gauntlet"]);
  await page.keyboard.press("End");
  const [board, cross] = await Promise.all(["> svg", '[data-mark="fatal"]'].map((part) => page.locator(`figure:last-child ${part}`).boundingBox()));
  assert.ok(cross.x + cross.width / 2 < board.x + board.width && cross.y + cross.height / 2 < board.y + board.height);
});

test("a missing line is marked as a gap, with the numbers that the text gives", async (t) => {
  const source = PYTHON.replace("    occupied[row][column] = True\n", "");
  const cell = (code) => ({ cell_type: "code", source: code });
  write("gap.ipynb", JSON.stringify({ cells: [cell("unused = 1"), cell(source)] }));
  const page = await open(t, ["test", "gap.ipynb", "--seed", "1", "--hint"]);
  assert.equal(await page.locator("#source .blamed").count(), 0);
  const below = await page.getAttribute("#source .gap + li", "value");
  assert.match(await page.innerText("#fix-note"), new RegExp(`line ${below} of cell 2`));
});

test("on the narrowest phone the slider has a row of its own, and the typed second follows the board", async (t) => {
  write("longest", Buffer.from([255, 255, 0, 0, 0, 0, 0, 4, 12, 3]));
  const page = await open(t, ["show", "longest", "--bytes"], { viewport: { width: 320, height: 640 } });
  assert.ok((await page.locator("#slider").boundingBox()).width > 250);
  await page.fill("#second", "1");
  await page.keyboard.press("j");
  assert.equal(await page.inputValue("#second"), "10000");
});
