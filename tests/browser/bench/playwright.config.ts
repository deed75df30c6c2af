import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig(tests, {
  testIgnore: [],
  outputDir: "../../../test-results",
  timeout: 1_200_000,
  workers: 1,
});
