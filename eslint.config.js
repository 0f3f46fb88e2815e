import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build", "site", ".*"] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
];
