import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  // Tests run in Node and hand functions to the page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["www/service-worker.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
];
