// The colours of teams and sides, from whatever their variant file says.

/** @import { Board } from "../engine/notation.js" */

/** Screens show the pure colours too harshly. @type {Map<string, string>} */
const SOFTER = new Map([
  ["black", "#2e2e35"],
  ["white", "#fbf8f0"],
  ["red", "#cf3a2b"],
  ["blue", "#2465c8"],
  ["green", "#23803f"],
]);
const UNKNOWN = "#777";
/** For sides that their teams' colours do not tell apart. */
const SPARE = ["#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00"];
const LIT = "#fff5d8";

/** @type {Map<string, { fill: string, textColour: string }>} */
const known = new Map();

/** Painting it is the one sure way to read any CSS colour, and lets nothing else through. @param {string} colour */
function channelsOf(colour) {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!canvas) return [0, 0, 0];
  for (const coat of [UNKNOWN, colour]) {
    canvas.fillStyle = coat;
    canvas.fillRect(0, 0, 1, 1);
  }
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** The colour, and a colour for text on it. @param {string} colour */
export function coloursOf(colour) {
  let colours = known.get(colour);
  if (!colours) {
    const [red, green, blue] = channelsOf(SOFTER.get(colour.toLowerCase()) ?? colour);
    const isLight = 0.299 * red + 0.587 * green + 0.114 * blue > 140;
    colours = { fill: `rgb(${red} ${green} ${blue})`, textColour: isLight ? "#22201c" : "#fff" };
    known.set(colour, colours);
  }
  return colours;
}

/** Each side's colour: its teams' own, lightened if they are bright and another side has it too. @param {Board} board */
function sideColours({ teams, sides }) {
  const looks = Array.from({ length: sides }, (_, index) => {
    const [first, ...others] = teams.filter(({ side }) => side === index + 1);
    const colour = others.every(({ colour }) => colour === first.colour) ? coloursOf(first.colour).fill : "";
    return { colour, isBright: [first, ...others].every(({ shade }) => shade === "bright") };
  });
  const colours = looks.map(({ colour, isBright }) => {
    if (!colour) return isBright ? LIT : "black";
    const isShared = looks.filter((other) => other.colour === colour).length > 1;
    return isShared && isBright ? `color-mix(in srgb, ${colour} 55%, ${LIT})` : colour;
  });
  return new Set(colours.map((colour) => coloursOf(colour).fill)).size === sides ? colours : SPARE;
}

/** @param {Board} board @param {number} side */
export const coloursOfSide = (board, side) => coloursOf(sideColours(board)[side - 1]);
