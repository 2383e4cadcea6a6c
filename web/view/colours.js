// A team's colour, from whatever its variant file says.

/** Screens show the pure colours too harshly. @type {Map<string, string>} */
const SOFTER = new Map([
  ["black", "#2e2e35"],
  ["white", "#fbf8f0"],
  ["red", "#cf3a2b"],
  ["blue", "#2465c8"],
  ["green", "#23803f"],
]);
const UNKNOWN = "#777";

const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
/** @type {Map<string, { fill: string, ink: string }>} */
const known = new Map();

/** Painting it is the one sure way to read any CSS colour, and lets nothing else through. @param {string} colour */
function channelsOf(colour) {
  if (!canvas) return [0, 0, 0];
  for (const coat of [UNKNOWN, colour]) {
    canvas.fillStyle = coat;
    canvas.fillRect(0, 0, 1, 1);
  }
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** The colour, and an ink that can be read on it. @param {string} colour */
export function paintOf(colour) {
  let paint = known.get(colour);
  if (!paint) {
    const [red, green, blue] = channelsOf(SOFTER.get(colour.toLowerCase()) ?? colour);
    const isLight = 0.299 * red + 0.587 * green + 0.114 * blue > 140;
    paint = { fill: `rgb(${red} ${green} ${blue})`, ink: isLight ? "#22201c" : "#fff" };
    known.set(colour, paint);
  }
  return paint;
}
