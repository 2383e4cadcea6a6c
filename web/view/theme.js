// Light or dark: as the system has it, until the user chooses.

import { button } from "./dom.js";

const KEY = "nebuta-theme";

/** A browser may forbid storage; the choice then lasts as long as the page. @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    return;
  }
}

export function startTheme() {
  const { style } = document.documentElement;
  withStorage(() => (style.colorScheme = localStorage.getItem(KEY) ?? ""));
  button("theme").addEventListener("click", () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    withStorage(() => localStorage.setItem(KEY, style.colorScheme));
  });
}
