import { loadPackage } from "./packages.js";

const { configs } = loadPackage("@eslint/js");
const globals = loadPackage("globals");

export default [
  configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      "complexity": ["error", 15],
      "curly": "error",
      "eqeqeq": "error",
      "indent": ["error", 2],
      "max-len": ["error", 100],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "quotes": ["error", "double", { avoidEscape: true }],
      "semi": "error",
    },
  },
  // The TypeScript checker knows the names that Emscripten gives these.
  { files: ["src/**"], rules: { "max-lines-per-function": ["error", 60], "no-undef": "off" } },
];
