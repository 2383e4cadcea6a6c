// No move is played, and no game is lost, by accident.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { BEFORE_JUMP, LAST_ROOKS, TWO_PEOPLE, phone, setUp } = require("./harness.cjs");

const visit = setUp();

test("a scroll or a pinch that starts on an empty point moves nothing", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`, phone(390, 700));
  await user.tap("b1", "d3");
  await user.expectSpots("selected", ["c2"]);
  const device = await user.page.context().newCDPSession(user.page);
  const swipe = async (fingersAt) => {
    for (const [type, way] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 60], ["touchEnd"]]) {
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: way === undefined ? [] : fingersAt(way) });
    }
  };
  const [x, y] = await user.centreOf("c4");
  await swipe((way) => [
    { x, y, id: 0 },
    { x: x + 80 + way, y, id: 1 },
  ]);
  await swipe((way) => [{ x, y: y - way }]);
  await user.waitFor(() => user.page.evaluate(() => visualViewport.pageTop > 0), true);
  await user.expectTurnsToStay("c1c2 a3b3 b1d3");
});

test("a touch that only stops a gliding page plays nothing", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3+b1d3`, phone(390, 720));
  // As with such a touch, there is a `pointerup` and no `click`.
  await user.page.evaluate(() => addEventListener("touchend", (event) => event.preventDefault(), { once: true }));
  await user.tap("c4", "b5");
  await user.expectTurns("c1c2 a3b3 b1d3,c2b5");
});

test("a flick from one's own piece scrolls, and a piece that is held first is dragged", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you", phone(390, 720));
  await user.swipe(await user.centreOf("c5"), await user.centreOf("d5"), 0.4);
  await user.expectTurns("c5d5");
  await user.type("g5f5");
  await user.expectTurns("c5d5 g5f5");
  await user.page.evaluate(() => scrollTo(0, 0));
  await user.swipe(await user.centreOf("b5"), await user.centreOf("d6"));
  await user.waitFor(() => user.page.evaluate(() => scrollY > 0), true);
  await user.type("a1b1");
  await user.expectTurns("c5d5 g5f5 a1b1");
});

test("a double click, a double tap or a held key deletes, promotes and opens once", async (t) => {
  const nested = `${TWO_PEOPLE}&moves=c1c2+a3b3&line=0+b1b2+g5f5&line=1.1+g6f6&at=2.2`;
  const user = await visit(t, nested, { hasTouch: true });
  const doubleTap = async () => {
    const { x, y } = await user.page.locator("#delete-line").boundingBox();
    const device = await user.page.context().newCDPSession(user.page);
    const start = Date.now() / 1000 - 0.2;
    for (const [step, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: x + 9, y: y + 9 }];
      await device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step * 0.06 });
    }
  };
  const hold = async () => {
    await user.page.focus("#delete-line");
    for (const step of ["down", "down", "up"]) await user.page.keyboard[step]("Enter");
  };
  for (const twice of [() => user.page.dblclick("#delete-line"), doubleTap, hold]) {
    await twice();
    await user.expectSideTurns("b1b2 g5f5");
    await user.press("Put it back");
    await user.expectSideTurns("b1b2 g5f5 g6f6");
  }
  await user.page.dblclick("#promote");
  await user.expectSideTurns("b1b2 g6f6 g5f5");

  for (const turn of ["c5d5", "b3c3"]) await user.go(`variant=hexachess&seats=you,you&moves=${turn}`);
  await user.page.click("#earlier-games summary");
  await user.page.dblclick("#earlier button", { delay: 100 });
  await user.expectTurnsToStay("c5d5");
});

test("a tap on a message closes it, and reaches nothing under it", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`, phone(390, 844));
  await user.tap("b3");
  await user.expectText("#notice", /^Not your piece/);
  const { x, y, width, height } = await user.page.locator("#notice-box").boundingBox();
  await user.page.evaluate(() =>
    document.querySelector("main").addEventListener("click", () => (document.title = "hit")),
  );
  await user.page.touchscreen.tap(x + width / 2, y + height / 2);
  await user.expectText("#notice", "");
  assert.deepEqual([(await user.page.title()) === "hit", await user.turns()], [false, "c1c2 a3b3"]);
});

test("a double click plays one action, and gets no complaint", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`);
  await user.click("b1");
  await user.page.mouse.dblclick(...(await user.centreOf("d3")), { delay: 60 });
  await user.expectTurnsToStay("c1c2 a3b3 b1d3");
  assert.equal(await user.page.textContent("#notice"), "");
  await user.go(`${BEFORE_JUMP}&moves=b3e3`);
  await user.page.dblclick("#done");
  await user.expectTurnsToStay("b3e3,done");
  assert.equal(await user.page.locator("#notice-box.error #notice:not(:empty)").count(), 0);
});

test("a move or an undo while looking back leaves a finished game whole", async (t) => {
  const user = await visit(t, `${LAST_ROOKS}&seats=you,0&moves=a5b5+e1f2+a1i9&at=2`);
  await user.click("b5", "c5");
  await user.expectSideTurns("b5c5");
  await user.keys("u", "u", "u");
  await user.expectText("#prompt-detail", "Looking back: the start.");
  await user.expectTurnsToStay("a5b5 e1f2 a1i9");
});

test("keys on a list start no game and play no turn", async (t) => {
  const user = await visit(t, `${LAST_ROOKS}&seats=you,0&moves=a5b5+e1f2`);
  for (const list of ["#variant", "#seat-2"]) {
    await user.page.focus(list);
    await user.keys("h", "e", "p");
    await user.expectText("#prompt-detail", /^Hint/);
  }
  await user.page.focus("#seat-1");
  await user.keys("ArrowDown");
  await user.expectTurnsToStay("a5b5 e1f2");
  await user.keys("ArrowUp");
  assert.equal(await user.seats(), "person 0");
  await user.click("a1", "a2");
  await user.expectTurns(/^a5b5 e1f2 a1a2 \S+$/);
});

test("paused engines stay paused when a level changes or a seat is taken", async (t) => {
  const user = await visit(t, "#variant=hexachess3&seats=0,0,0&paused=1");
  await user.page.selectOption("#seat-1", "1");
  await user.page.selectOption("#seat-3", "person");
  await user.expectTurnsToStay("");
  await user.press("Play on");
  await user.expectTurns(/^\S+ \S+$/);
});

test("New game asks first, and the game that it replaces can be had back", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3&line=1+a2b2`);
  await user.press("New game");
  await user.keys("ArrowDown", "h", "Escape");
  await user.expectTurns("c1c2 a3b3");
  await user.startGame("hexachess");
  await user.expectTurns("");
  await user.press("Bring it back");
  await user.expectTurns("c1c2 a3b3");

  await user.paste("Ra1/Pe1,Ri9 2 13,0");
  await user.expectText("#variant", "Hexachess");
  await user.reload();
  await user.page.click("#earlier-games summary");
  await user.expectText("#earlier li", /^Haneto · 1 round · unfinished/);
  await user.page.click("#earlier button");
  await user.expectTurns("c1c2 a3b3");
  await user.expectSideTurns("a2b2");
});

test("a link that cannot be opened is kept", async (t) => {
  const user = await visit(t, "#variant=nowhere&moves=c1c2");
  await user.expectText("#notice", /^The link was not opened\. .*no variant 'nowhere'/);
  await user.expectText("#earlier li", /^A link that was not opened/);
  for (const [line, cause] of [
    ["7+a2b2", /Side line 1 begins at no position/],
    ["1+a2a7", /a2 to a7 is illegal/],
  ]) {
    await user.page.evaluate((hash) => (location.hash = hash), `${TWO_PEOPLE}&moves=c1c2&line=${line}`);
    await user.expectText("#notice", cause);
  }
});

test("what is asked for while the engine starts is done when it has started", async (t) => {
  const user = await visit(t, `${TWO_PEOPLE}&moves=c1c2+a3b3`);
  await user.go("#variant=hexachess&seats=you,you");
  let release;
  await user.page.routeWebSocket(/engine/, (socket) => {
    const [server, held] = [socket.connectToServer(), []];
    if (release) return;
    server.onMessage((text) => held.push(text));
    release = () => {
      server.onMessage((text) => socket.send(text));
      for (const text of held) socket.send(text);
    };
  });
  const beforeTheStart = async (act) => {
    release = undefined;
    await user.page.reload();
    await user.waitFor(() => Boolean(release), true);
    await act();
    assert.deepEqual(await user.pieces(), []);
    release();
  };
  await beforeTheStart(() => user.openEarlier("Haneto"));
  await user.expectTurns("c1c2 a3b3");
  await beforeTheStart(() => user.paste("variant hexachess moves c5d5"));
  await user.expectTurns("c5d5");
  await beforeTheStart(() => user.press("New game"));
  await user.page.waitForSelector("#new-game-dialog[open]");
});

test("a slow swipe from one's own piece scrolls, however gently it starts", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you", phone(390, 720));
  for (const [seconds, ease] of [
    [1, (time) => time ** 2],
    [1, (time) => time ** 3],
    [1, (time) => (1 - Math.cos(Math.PI * time)) / 2],
    [3, (time) => time],
  ]) {
    await user.glide(await user.centreOf("b5"), 90, seconds, ease);
    await user.waitFor(() => user.page.evaluate(() => scrollY > 0), true);
    await user.expectTurnsToStay("");
    assert.equal(await user.page.textContent("#notice"), "");
    await user.page.evaluate(() => scrollTo(0, 0));
  }
});

test("a piece shows that it is held", async (t) => {
  const user = await visit(t, "#variant=hexachess&seats=you,you", phone(390, 720));
  const [device, [x, y]] = [await user.page.context().newCDPSession(user.page), await user.centreOf("c5")];
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await user.waitFor(() => user.values(".lifted", "data-on"), ["c5"]);
  await user.screenshot("held");
  await device.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await user.waitFor(() => user.values(".lifted", "data-on"), []);
});
