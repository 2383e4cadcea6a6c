// <nebuta-board> on a page of its own, with a game that is fed by the protocol.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { BoardPage, ask, phone, setUp } = require("./harness.cjs");

const visit = setUp();

const HANETO = "variant haneto startpos";
const HEXACHESS = "variant hexachess startpos";
/** From b3, a jump to e3 passes c3 and d3, and a captain may enter on b1. */
const JUMP = "variant haneto fen Mb3,Mc1/Mc3,Ma3/Me7,Mf7/Md3,Mg6 1 -";
const STUCK = "variant haneto6 fen Mb1,Mb2/Ma2,Cc2,Mb3/Cc3,Mb4,Mb5/Cc1,Md3,Me4/Mf5,Mg6/Md2,Me2 1 -";

function read(position, actions) {
  const commands = [`position ${position}`, "query board", "status", ...actions.map((action) => `act ${action}`)];
  const replies = ask(commands, ["--json"]).map((reply) => JSON.parse(reply));
  return { board: replies[0].value, status: replies.at(-1) };
}

/** It runs in the page. The game's `play` takes a moment, as one on a server would. */
function addHelpers() {
  window.events = [];
  for (const type of ["move", "illegal", "edit"])
    addEventListener(type, ({ target, detail }) => window.events.push({ on: target.id, type, ...detail }));
  window.createGame = async (position) => {
    const [listeners, actions] = [new Set(), []];
    const { board, status } = await window.read(position, actions);
    const game = {
      listeners,
      now: status,
      board: () => board,
      status: () => game.now,
      subscribe: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
      async change(edit) {
        edit(actions);
        game.now = (await window.read(position, actions)).status;
        for (const listener of listeners) listener();
      },
      play: (action) => game.change(() => actions.push(action)),
      undo: () => game.change(() => actions.pop()),
    };
    return game;
  };
}

/** A page with a board for each position, called a, b and so on, whose moves are played. Their games are set first. */
async function open(t, positions, { attributes = "", isPlayed = true, ...options } = {}) {
  const ids = positions.map((_, index) => "abcdef"[index]);
  const body = ids.map((id) => `<nebuta-board id="${id}" ${attributes}></nebuta-board>`).join("");
  const { page } = await visit(t, "", { body: `${body}<input />`, ...options });
  await page.exposeFunction("read", read);
  await page.evaluate(addHelpers);
  await page.evaluate(
    async ([positions, isPlayed]) => {
      for (const [index, board] of document.querySelectorAll("nebuta-board").entries()) {
        board.style.cssText = "display: inline-flex; width: min(100%, 600px)";
        board.game = await window.createGame(positions[index]);
        if (isPlayed) board.addEventListener("move", ({ detail }) => board.game.play(detail.action));
      }
      await import("/board/element.js");
    },
    [positions, isPlayed],
  );
  return ids.map((id) => new Board(page, id));
}

class Board extends BoardPage {
  constructor(page, id) {
    super(page, `#${id}`);
  }

  /** Calls a function of the element in the page. */
  run(task, argument) {
    return this.page.$eval(this.within, task, argument);
  }

  set(properties) {
    return this.run((board, properties) => void Object.assign(board, properties), properties);
  }

  /** Those since the last call. */
  events() {
    return this.page.evaluate(() => window.events.splice(0));
  }

  expectLast(turn) {
    return this.waitFor(() => this.run((board) => board.game.now.last), turn);
  }

  async isOnItsSpot(spot) {
    const place = (selector) => this.page.getAttribute(`${this.within} ${selector}`, "transform");
    return (await place(`[data-on="${spot}"]`)) === (await place(`[data-spot="${spot}"]`));
  }
}

test("a drop, a jump, a relocation, Done and Pass are each one event, on their own board", async (t) => {
  const [a, b] = await open(t, [JUMP, STUCK]);
  await a.drag("hand-1", "b1");
  await a.expectLast("@b1");
  assert.deepEqual(await a.events(), [{ on: "a", type: "move", action: "@b1", from: "hand-1", to: "b1" }]);
  assert.equal(await a.page.locator("#a .last-move-from").count(), 1);
  await a.run((board) => board.game.undo());
  await a.click("b3");
  await a.expectSpots("move-dest", ["a2", "b2", "b4", "c4", "e3"]);
  await b.expectSpots("selected", []);
  await a.click("e3");
  await a.expectSpots("jumped", ["c3", "d3"]);
  await a.drag("c3", "c6");
  await a.expectSpots("selected", ["d3"]);
  await a.screenshot("element");
  await a.press("Done");
  await a.expectLast("b3e3,c3c6,done");
  await b.press("Pass");
  await b.expectLast("pass");
  const actions = (await a.events()).map(({ on, action }) => `${on} ${action}`);
  assert.deepEqual(actions, ["a b3e3", "a c3c6", "a done", "b pass"]);
  assert.equal(await a.page.isVisible("#a button"), false);
});

test("a finger taps and drags", async (t) => {
  const [a] = await open(t, [HEXACHESS], phone(390, 720));
  await a.tap("c5", "d5");
  await a.expectLast("c5d5");
  await a.swipe(await a.centreOf("g5"), await a.centreOf("f5"));
  await a.expectLast("g5f5");
});

test("the keyboard plays a whole turn, and a screen reader is told of it", async (t) => {
  const [a] = await open(t, [JUMP]);
  const focused = () => a.run((board) => board.shadowRoot.activeElement?.ariaLabel);
  await a.keys("Tab");
  assert.match(await focused(), /^in hand, .* captain$/);
  await a.spot("b3").press("Enter");
  await a.keys("ArrowRight", "ArrowRight", "ArrowRight");
  assert.equal(await focused(), "e3, empty, legal target");
  await a.keys("Enter");
  await a.expectText("#a [role=status]", /member from b3 to e3\. Player 1 may relocate a jumped piece\.$/);
  await a.keys("Tab", "Enter");
  await a.expectText("#a [role=status]", /Player 2 is to move\.$/);
  assert.ok(await focused());
  await a.keys("Tab");
  assert.ok(await a.page.isVisible("input:focus"));
});

test("an illegal try is reported, and a move that is not played is taken back", async (t) => {
  const [a] = await open(t, [HANETO], { isPlayed: false });
  await a.click("a2");
  await a.drag("c1", "c3");
  assert.deepEqual(await a.events(), [
    { on: "a", type: "illegal", from: "a2", to: null, targets: [] },
    { on: "a", type: "illegal", from: "c1", to: "c3", targets: ["c2", "d2"] },
  ]);
  assert.ok(await a.isOnItsSpot("c1"));
  await a.page.clock.install({ time: 0 });
  await a.page.clock.pauseAt(3_600_000);
  await a.drag("c1", "c2");
  assert.equal(await a.isOnItsSpot("c1"), false);
  await a.page.clock.runFor(2000);
  assert.ok(await a.isOnItsSpot("c1"));
});

test("a double click on the button, or a key that is held, does one thing", async (t) => {
  const [a] = await open(t, [`${JUMP} moves b3e3,c3c6`], { isPlayed: false });
  await a.page.dblclick("#a button");
  await a.set({ editable: true });
  await a.spot("c1").focus();
  for (const step of ["down", "down", "up"]) await a.page.keyboard[step]("Enter");
  await a.expectSpots("selected", ["c1"]);
  assert.deepEqual(await a.events(), [{ on: "a", type: "move", action: "done", from: null, to: null }]);
});

test("a view-only board takes nothing and is no tab stop, but keeps a focus that it has", async (t) => {
  const [a] = await open(t, [`${JUMP} moves b3e3`], { attributes: "view-only" });
  await a.click("c3", "c6");
  await a.drag("c3", "c6");
  await a.keys("Tab");
  assert.deepEqual(await a.values("#a [tabindex='0'], #a button:visible, #a .selected", "class"), []);
  assert.deepEqual(await a.events(), []);
  // As Vue and React 18 write it.
  await a.run((board) => board.setAttribute("view-only", "false"));
  await a.spot("c3").press("Enter");
  await a.expectSpots("selected", ["c3"]);
  for (const viewOnly of [true, false]) await a.set({ viewOnly });
  assert.deepEqual(await a.values("#a :focus[tabindex='0']", "data-spot"), ["c3"]);
  await a.expectSpots("selected", []);
});

test("an editable board moves any piece, and a tap can be taken over", async (t) => {
  const [a] = await open(t, [HANETO], { attributes: "editable" });
  await a.click("a2", "e5");
  await a.drag("b1", "hand-1");
  await a.run((board) => board.addEventListener("tap", (event) => event.preventDefault()));
  await a.click("a2", "e5");
  assert.deepEqual(await a.events(), [
    { on: "a", type: "edit", from: "a2", to: "e5" },
    { on: "a", type: "edit", from: "b1", to: null },
  ]);
});

test("turns and moves are drawn as arrows, and one that is not on the board is left out", async (t) => {
  const [a] = await open(t, [JUMP]);
  await a.click("b3");
  await a.set({ arrows: ["b3e3,c3c6,done", "@b1", "b3e3,d3b5", "z9z8", { from: "f7", to: "f6", colour: "red" }] });
  await a.expectArrows(["@b1", "b3e3", "b3e3", "c3c6", "f7f6"]);
  assert.deepEqual(await a.page.locator(".rank").allTextContents(), ["1", "1", "2", "3"]);
  const stroke = await a.page.$eval('[data-action="f7f6"] line', (line) => getComputedStyle(line).stroke);
  assert.equal(stroke, "rgb(255, 0, 0)");
  await a.expectSpots("selected", ["b3"]);
  await a.set({ arrows: undefined });
  await a.expectArrows([]);
});

test("the board turns to a player, and fits a height", async (t) => {
  const [a] = await open(t, [HEXACHESS], { attributes: 'orientation="2"' });
  const isWhiteBelow = async () => (await a.centreOf("c5"))[1] > (await a.centreOf("g5"))[1];
  assert.equal(await isWhiteBelow(), false);
  await a.set({ flipped: true });
  assert.equal(await isWhiteBelow(), true);
  await a.set({ flipped: false, orientation: 7 });
  assert.equal(await isWhiteBelow(), true);
  for (const style of ["height: 200px", "max-height: 200px"]) {
    await a.run((board, style) => (board.style.cssText = style), style);
    const { height } = await a.page.locator("#a .spots").boundingBox();
    assert.ok(height > 180 && height <= 200, style);
  }
});

test("each CSS property gives its colour", async (t) => {
  const [a, b] = await open(t, [`${JUMP} moves b3e3`, "variant hexachess fen Ra1,Pa5/Pe1,Ri9 1 14,13"]);
  await a.set({ arrows: ["c3c6", "d3b5"] });
  await b.click("a1");
  for (const [name, selector, paint = "fill"] of [
    ["board", ".board-face"],
    ["lines", ".board-edge"],
    ["centre", ".centre"],
    ["cell-names", ".cell-name"],
    ["team-1", '[data-piece="M1"] .body'],
    ["team-1-marks", '[data-piece="R1"] circle'],
    ["target", ".move-dest:not(.occupied) .marker"],
    ["capture", ".move-dest.occupied .marker", "stroke"],
    ["jumped", ".jumped .marker", "stroke"],
    ["last-move", ".last-move-to"],
    ["arrow", ".arrow.best polygon"],
    ["other-arrows", ".arrow.other polygon"],
  ]) {
    await a.page.evaluate((name) => (document.body.style.cssText = `--nebuta-${name}: rgb(1, 2, 3)`), name);
    assert.equal(await a.page.$eval(selector, (one, paint) => getComputedStyle(one)[paint], paint), "rgb(1, 2, 3)");
  }
});

test("a turn slides forwards and back, but not the piece that was dragged", async (t) => {
  const [a] = await open(t, [JUMP], { reducedMotion: "no-preference" });
  await a.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.slid = [];
    Element.prototype.animate = function (frames, timing) {
      if (frames.translate) window.slid.push(this.parentNode.dataset.on);
      return animate.call(this, frames, timing);
    };
  });
  const slid = () => a.page.evaluate(() => window.slid.splice(0));
  await a.run((board) => board.game.play("b3e3,c3b3,d3c3"));
  assert.deepEqual(await slid(), ["e3", "b3", "c3"]);
  await a.run((board) => board.game.undo());
  assert.deepEqual(await slid(), ["d3", "c3", "b3"]);
  await a.drag("b3", "e3");
  await a.expectLast("b3e3");
  await a.run((board) => board.game.play("c3c6"));
  assert.deepEqual(await slid(), ["c6"]);
});

test("a game is read once for changes made together, and another game takes its place", async (t) => {
  const [a] = await open(t, [HANETO]);
  const counts = await a.run(async (board, position) => {
    const [old, game] = [board.game, await window.createGame(position)];
    let reads = 0;
    board.game = { ...game, status: () => (reads++, game.now) };
    for (let change = 0; change < 100; change++) for (const listener of game.listeners) listener();
    await null;
    return [reads, old.listeners.size, game.listeners.size];
  }, HEXACHESS);
  assert.deepEqual([counts, (await a.pieces()).length], [[1, 0, 1], 30]);
  await a.set({ game: null });
  assert.equal(await a.page.isVisible("#a .spots"), false);
});

test("a removed board leaves no listener or timer, is collected, and works if it is put back", async (t) => {
  const [a, b] = await open(t, [HANETO, HANETO], { isPlayed: false });
  const [{ page }, devtools] = [a, await a.page.context().newCDPSession(a.page)];
  const countListeners = async () => {
    const counts = ["window", "document"].map(async (expression) => {
      const { result } = await devtools.send("Runtime.evaluate", { expression });
      return (await devtools.send("DOMDebugger.getEventListeners", { objectId: result.objectId })).listeners.length;
    });
    return Promise.all(counts);
  };
  await page.evaluate(() => {
    const { setTimeout, clearTimeout } = window;
    window.timers = new Set();
    // No timer runs out, so each must be cleared.
    window.setTimeout = (task) => [...window.timers.add(setTimeout(task, 1e9))].at(-1);
    window.clearTimeout = (id) => window.timers.delete(id) && clearTimeout(id);
  });
  await a.pieces();
  const listeners = await countListeners();
  // One has a piece that waits for its move, and the other a piece in the hand of the user.
  await a.drag("c1", "c2");
  await page.mouse.move(...(await b.centreOf("c1")));
  await page.mouse.down();
  await page.mouse.move(...(await b.centreOf("c3")));
  assert.notDeepEqual(await countListeners(), listeners);
  const left = await page.evaluate(() => {
    const [boards, timers] = [[...document.querySelectorAll("nebuta-board")], window.timers.size];
    Object.assign(window, { games: boards.map(({ game }) => game), kept: boards[1], gone: new WeakRef(boards[0]) });
    for (const board of boards) board.remove();
    return [timers, window.timers.size, ...window.games.map(({ listeners }) => listeners.size)];
  });
  await page.mouse.up();
  assert.deepEqual([left, await countListeners()], [[1, 0, 0, 0], listeners]);
  await a.waitFor(async () => {
    await page.requestGC();
    return page.evaluate(() => window.gone.deref() === undefined);
  }, true);

  await page.evaluate(() => window.kept.game.play("b1b2").then(() => void document.body.append(window.kept)));
  assert.ok((await b.pieces()).includes("M1 b2") && (await b.isOnItsSpot("c1")));
  await b.run((board) => board.game.play("a2b3"));
  assert.ok((await b.pieces()).includes("M2 b3"));
});

test("it can be imported twice, and says what is wrong with a game", async (t) => {
  const [a] = await open(t, [HANETO], { expectedError: /is a property, not an attribute/ });
  await a.page.evaluate(() => import("/board/element.js?again").then(() => {}));
  await assert.rejects(
    a.run((board) => void (board.game = Promise.resolve())),
    /needs board\(\) and status\(\)/,
  );
  await assert.rejects(a.set({ arrows: "c1c2" }), /must be an array/);
  await Promise.all([a.page.waitForEvent("pageerror"), a.run((board) => board.setAttribute("game", {}))]);
  await a.click("c1", "c2");
  await a.expectLast("c1c2");
});
