// `npx nebuta site DIR`: it writes a whole new board, or leaves the folder as it was.

import fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { SITE } from "./files.js";
import { SERVICE_WORKER, hashOf, listFiles, writtenHashes } from "./release.js";

/** The folders on the way to a file, the outermost first. @param {string} file */
const parentsOf = (file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));

/** It does not follow a link. @param {string} path */
const entryAt = (path) => fs.lstatSync(path, { throwIfNoEntry: false });

/**
 * What a write to a file of the board would destroy, if anything. Only a plain file with one of the hashes may go.
 * @param {string} folder @param {string} file @param {(string | undefined)[]} hashes
 */
function obstacleTo(folder, file, hashes) {
  const parents = parentsOf(file).map((parent) => join(folder, parent));
  const notFolder = parents.find((path) => entryAt(path)?.isDirectory() === false);
  if (notFolder) return notFolder;
  const path = join(folder, file);
  const entry = entryAt(path);
  return entry && !(entry.isFile() && hashes.includes(hashOf(fs.readFileSync(path)))) ? path : undefined;
}

/** Removes those of the files' folders that are empty. @param {string} folder @param {string[]} files */
function removeEmptyFolders(folder, files) {
  for (const parent of [...new Set(files.flatMap(parentsOf))].sort().reverse()) {
    const path = join(folder, parent);
    if (entryAt(path)?.isDirectory() && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
  }
}

/** Does all the renames or none. One whose source is missing is skipped. @param {[string, string][]} renames */
function renameAll(renames) {
  /** @type {[string, string][]} */
  const done = [];
  try {
    for (const [from, to] of renames) {
      if (!entryAt(from)) continue;
      fs.mkdirSync(dirname(to), { recursive: true });
      fs.renameSync(from, to);
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) fs.renameSync(to, from);
    throw error;
  }
}

/** All is written beside the old board first, so a full disk costs nothing. @param {string} folder @param {Map<string, Buffer>} contents @param {string[]} stale */
function replaceFiles(folder, contents, stale) {
  const draft = fs.mkdtempSync(join(folder, ".nebuta-draft-"));
  const files = [...contents.keys(), ...stale];
  try {
    for (const [index, content] of [...contents.values()].entries())
      fs.writeFileSync(join(draft, `new-${index}`), content);
    renameAll(
      files.flatMap((file, index) => [
        [join(folder, file), join(draft, `old-${index}`)],
        [join(draft, `new-${index}`), join(folder, file)],
      ]),
    );
  } finally {
    fs.rmSync(draft, { recursive: true });
    removeEmptyFolders(folder, files);
  }
}

/** It replaces the files of an earlier board as they were written, and no other. @param {string} folder */
export function writeSite(folder) {
  const site = fileURLToPath(SITE);
  // The service worker goes last, since it tells browsers that there is a new version.
  const files = [...listFiles(site).filter((file) => file !== SERVICE_WORKER), SERVICE_WORKER];
  const contents = new Map(files.map((file) => [file, fs.readFileSync(join(site, file))]));
  const written = writtenHashes(folder);
  for (const [file, content] of contents) {
    const obstacle = obstacleTo(folder, file, [written[file], hashOf(content)]);
    if (!obstacle) continue;
    throw new Error(`${obstacle} is in the way: it is no part of an unchanged board. Move it, or name another folder`);
  }
  const stale = Object.keys(written).filter(
    (file) => !contents.has(file) && !file.includes("..") && !obstacleTo(folder, file, [written[file]]),
  );

  // With a listener, a signal cannot end the program between two renames.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
  const created = fs.mkdirSync(folder, { recursive: true });
  try {
    replaceFiles(folder, contents, stale);
  } catch (error) {
    if (created) fs.rmdirSync(folder);
    throw new Error(`the board cannot be written, and ${folder} is as it was: ${/** @type {Error} */ (error).message}`);
  }
  console.log(`The board is in ${folder}. Serve that folder as it is.`);
}
