// The records that `nebuta match` writes: one game a line, as JSON.

/** @import { StandIn } from "./game.js" */
/** @import { GameSource } from "./load.js" */

/**
 * @typedef {object} MatchRecord
 * @property {number} game
 * @property {string} variant
 * @property {string} fen
 * @property {string[]} sides
 * @property {string[]} turns
 * @property {string} result
 * @property {string} reason
 * @property {{ side: number, detail: string }} [forfeit]
 * @property {StandIn[]} [stand_ins]
 * @property {string} [definition]
 * @property {unknown[]} [searches] For each turn; null if no engine of the match chose it.
 * @property {{ openings?: { random?: { turns: number } } }} [match]
 */

const FORMAT = 2;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {string} json @returns {MatchRecord} */
function parseRecord(json) {
  const record = JSON.parse(json);
  if (record?.format > FORMAT) throw new Error(`format ${record.format} needs a later Nebuta`);
  const missing = [
    ...["variant", "fen", "result", "reason"].filter((key) => !isText(record?.[key])),
    ...["sides", "turns"].filter((key) => !Array.isArray(record?.[key]) || !record[key].every(isText)),
    ...["definition"].filter((key) => !isText(record?.[key] ?? "")),
  ];
  const standIns = record?.stand_ins ?? [];
  if (!Array.isArray(standIns) || !standIns.every((one) => isText(one?.reason))) missing.push("list of stand_ins");
  if (missing.length > 0) throw new Error(`it has no ${missing[0]}`);
  return record;
}

/** @param {string} text */
export const looksLikeRecords = (text) => /^\s*\{/m.test(text);

/** A bad line costs only its own game. @param {string} text */
export function readRecords(text) {
  /** @type {MatchRecord[]} */
  const records = [];
  /** @type {string[]} */
  const errors = [];
  // One record may also come spread over lines, as jq prints it.
  const isSpread = /^\s*\{\s*$/m.test(text);
  const lines = text.split(isSpread ? /^(?=\{)/m : /\r\n?|\n/);
  for (const [index, line] of lines.map((line) => line.trim()).entries()) {
    try {
      if (line && !line.startsWith("#")) records.push(parseRecord(line));
    } catch (error) {
      errors.push(
        `${isSpread ? "record" : "line"} ${index + 1}: ${error instanceof SyntaxError ? "it is not JSON" : /** @type {Error} */ (error).message}`,
      );
    }
  }
  return { records, errors };
}

/** @param {MatchRecord} record */
function openingTurnsOf({ turns, searches, match, stand_ins: standIns }) {
  const list = Array.isArray(searches) ? searches : [];
  const unsearched = [...list, true].findIndex((search) => search !== null);
  // A record of format 1 may have no searches.
  const count = list.length > 0 ? unsearched : Number(match?.openings?.random?.turns) || 0;
  return (standIns ?? []).reduce((least, { turn }) => Math.min(least, turn - 1), Math.min(count, turns.length));
}

/** @param {MatchRecord} record @returns {GameSource} */
export function sourceOfRecord(record) {
  const { variant, definition, fen, turns, result, reason, forfeit } = record;
  return {
    ...{ variant, definition, isBuiltIn: true, fen, moves: turns.join(" "), seats: [] },
    ...{ names: record.sides, number: Number(record.game) || 0, standIns: record.stand_ins ?? [] },
    openingTurns: openingTurnsOf(record),
    outcome: { result, reason, forfeit },
  };
}
