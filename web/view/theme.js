// Light or dark: as the system has it, until the user chooses.

import { onPress } from "./dom.js";
import { stored } from "./storage.js";

const chosen = stored("nebuta-theme");

export function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = chosen.recall();
  onPress({
    theme() {
      const isDark = style.colorScheme
        ? style.colorScheme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      style.colorScheme = isDark ? "light" : "dark";
      chosen.remember(style.colorScheme);
    },
  });
}
