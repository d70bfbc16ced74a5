export default {
  testMatch: ["<rootDir>/tests/**/*.test.js"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": "<rootDir>/tests/support/strip-types.js" },
  // Most of the time goes to compilers, so every core gets a worker.
  maxWorkers: "100%",
  maxConcurrency: 2,
  testTimeout: 300_000,
};
