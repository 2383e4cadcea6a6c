// `npx nebuta site DIR`

import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { SITE } from "./files.js";

const MANIFEST = "manifest.webmanifest";
const SERVICE_WORKER = "service-worker.js";

/** The paths within it of all files under a folder. @param {string} folder @returns {string[]} */
export const listFiles = (folder) =>
  readdirSync(folder)
    .sort()
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory()
        ? listFiles(join(folder, name)).map((path) => `${name}/${path}`)
        : name,
    );

/** @param {string} folder */
const holdsBoard = (folder) =>
  existsSync(join(folder, MANIFEST)) && readFileSync(join(folder, MANIFEST), "utf8").includes('"short_name": "Nebuta"');

/** It replaces an earlier board, and no other file. @param {string} folder */
export function writeSite(folder) {
  const site = fileURLToPath(SITE);
  const others = listFiles(site).filter((file) => file !== MANIFEST && file !== SERVICE_WORKER);
  // The first shows whose the folder is, even if the rest fails. The last tells browsers that all the rest is new.
  const files = [MANIFEST, ...others, SERVICE_WORKER];
  const taken = !holdsBoard(folder) && files.map((file) => join(folder, file)).find((path) => existsSync(path));
  if (taken) throw new Error(`${taken} is in the way, and is not of an earlier board; name another folder`);
  for (const file of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    copyFileSync(join(site, file), join(folder, file));
  }
  console.log(`The board is in ${folder}. Serve that folder as it is.`);
}
