// The list of a board's files and their hashes, which its service worker carries.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const SERVICE_WORKER = "service-worker.js";
const RELEASE = /(?<=^const RELEASE = ).*(?=;$)/m;

/** The paths of all files under a folder, relative to it. @param {string} folder @returns {string[]} */
export const listFiles = (folder) =>
  readdirSync(folder)
    .sort()
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory()
        ? listFiles(join(folder, name)).map((path) => `${name}/${path}`)
        : name,
    );

/** In the form that `fetch` takes as `integrity`. @param {string | Buffer} content */
export const hashOf = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

/** @param {string} script @param {unknown} release */
const withRelease = (script, release) => script.replace(RELEASE, () => JSON.stringify(release));

/** The version is the hash of all the rest. @param {string} script @param {Record<string, string>} files */
const stamped = (script, files) => withRelease(script, { version: hashOf(withRelease(script, { files })), files });

/** @param {string} folder @param {string[]} files */
const hashesOf = (folder, files) =>
  Object.fromEntries(files.map((file) => [file, hashOf(readFileSync(join(folder, file)))]));

/** The text of a folder's service worker, with the files that the folder has now. @param {string} folder */
export function stampedServiceWorker(folder) {
  const files = listFiles(folder).filter((file) => file !== SERVICE_WORKER);
  return stamped(readFileSync(join(folder, SERVICE_WORKER), "utf8"), hashesOf(folder, files));
}

/**
 * A board on disk can also have a plain list of files, and as its version one hash of them all.
 * @param {string} folder @param {string} script @param {{ version: string, files: string[] }} release
 */
function matchesOneHash(folder, script, { version, files }) {
  if (!files.every((file) => existsSync(join(folder, file)))) return false;
  const contents = files.map((file) => readFileSync(join(folder, file)));
  const blank = Buffer.from(script.replace(RELEASE, '{ version: "", files: [""] }'));
  contents.splice(files.filter((file) => file < SERVICE_WORKER).length, 0, blank);
  return createHash("sha256").update(Buffer.concat(contents)).digest("hex") === version;
}

/**
 * The hash with which each file of a folder's board was written. It is empty if the folder has no board that can be checked.
 * @param {string} folder @returns {Record<string, string>}
 */
export function writtenHashes(folder) {
  const path = join(folder, SERVICE_WORKER);
  const script = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : "";
  const json = script.match(RELEASE)?.[0] ?? "";
  if (!json.startsWith('{"version":')) return {};
  const release = JSON.parse(json);
  const own = { [SERVICE_WORKER]: hashOf(script) };
  if (!Array.isArray(release.files))
    return stamped(script, release.files) === script ? { ...release.files, ...own } : {};
  return matchesOneHash(folder, script, release) ? { ...hashesOf(folder, release.files), ...own } : {};
}
