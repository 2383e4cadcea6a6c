// Patterns are relative to the repository's root, where .ci/lint.sh runs.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["examples/node/**", ".ci/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["web/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
];
