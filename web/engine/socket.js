// The socket to the engine. The board with no server has another file in this one's place.

/** @typedef {Pick<WebSocket, "readyState" | "send" | "close" | "addEventListener">} Socket */

export const HAS_SERVER = true;

/** @returns {Socket} */
export const openSocket = () => new WebSocket(`ws://${location.host}/engine?json&board`);
