// A static host that sets no special header unless it is told to. As a program it runs a command with
// the board's address in BOARD.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const { extname, join } = require("node:path");
const { newFolder, writeSite } = require("./installed.cjs");

const PATH = "/some/where";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Some hosts serve no file of a type that they do not know. */
const KNOWN = [...Object.keys(TYPES), ".png", ".json", ".txt", ".bin", ".wasm"];

async function host(folder, headers = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push(pathname.slice(PATH.length + 1));
    // As some hosts do.
    if (pathname.endsWith("/index.html")) return response.writeHead(308, { location: "./" }).end();
    const file = join(folder, pathname.slice(PATH.length).replace(/\/$/, "/index.html"));
    const body =
      pathname.startsWith(PATH) && KNOWN.includes(extname(file)) ? await readFile(file).catch(() => null) : null;
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, requests, stop };
}

async function runWithBoard([program, ...flags]) {
  const { address, stop } = await host(writeSite(newFolder()));
  const [status] = await once(
    spawn(program, flags, { stdio: "inherit", env: { ...process.env, BOARD: address } }),
    "exit",
  );
  process.exitCode = status ?? 1;
  stop();
}

if (require.main === module) runWithBoard(process.argv.slice(2));

module.exports = { host };
