// Patterns are relative to the repository's root, where .ci/lint.sh runs.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["examples/node/**", "js/node/**", "js/assemble.js", "scripts/**", ".ci/**", "tests/**"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["web/**", "js/*.js", "js/{lib,static}/**", "tests/{browser,npm}/**"],
    languageOptions: { globals: globals.browser },
  },
];
