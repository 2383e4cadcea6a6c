export interface Options {
  /** Each reply is the text of one JSON object; commands stay text. */
  json?: boolean;
}

export interface Engine {
  /** Sends a command, or several on lines of their own. */
  send(line: string): void;
  /** Calls `listener` with each reply line from now on. Returns what ends that. */
  onLine(listener: (line: string) => void): () => void;
  /** Ends the engine at once, and frees its memory. No reply follows. */
  close(): void;
}

/** Starts an engine in a worker of its own. It resolves once the engine is ready, and rejects if it cannot be loaded. */
export function start(options?: Options): Promise<Engine>;
