// Light or dark: as the system has it, until the user chooses.

import { onClick } from "../dom.js";
import { storageItem } from "../game/storage.js";

const chosen = storageItem("nebuta-theme");

export function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = chosen.get();
  onClick({
    theme() {
      const isDark = style.colorScheme
        ? style.colorScheme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      style.colorScheme = isDark ? "light" : "dark";
      chosen.set(style.colorScheme);
    },
  });
}
