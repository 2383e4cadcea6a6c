// Light or dark: as the system has it, until the user chooses.

import { onPress } from "./dom.js";
import { recall, remember } from "./storage.js";

const KEY = "nebuta-theme";

export function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = recall(KEY);
  onPress({
    theme() {
      const isDark = style.colorScheme
        ? style.colorScheme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      style.colorScheme = isDark ? "light" : "dark";
      remember(KEY, style.colorScheme);
    },
  });
}
