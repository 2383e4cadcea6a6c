// The package's one kind of error, and the checks of what callers pass.

/** @import * as api from "../index.d.ts" */

/** @implements {api.NebutaError} */
export class NebutaError extends Error {
  name = "NebutaError";
  /** @type {api.Cause | null} */
  cause = null;

  /** @param {api.NebutaError["code"]} code @param {string} message @param {api.Diagnosis} [diagnosis] */
  constructor(code, message, diagnosis) {
    super(message);
    this.code = code;
    Object.assign(this, diagnosis);
  }
}

/** @param {api.ErrorReply} reply */
export function refusal(reply) {
  const diagnosis = Object.fromEntries(Object.entries(reply).filter(([key]) => key !== "type" && key !== "message"));
  return new NebutaError(reply.code, reply.message, diagnosis);
}

/** @param {unknown} thrown */
export const messageOf = (thrown) => /** @type {Error} */ (thrown)?.message ?? String(thrown);

/** A misspelt option would otherwise be passed over in silence. @param {object} options @param {string[]} names */
export function checkOptions(options, names) {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`the options are an object, such as { ${names[0]}: … }`);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new NebutaError("bad-option", `there is no option ${JSON.stringify(unknown)}; try ${names.join(", ")}`);
}
