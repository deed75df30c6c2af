import { defineConfig } from "@playwright/test";

export default defineConfig({
  testIgnore: "bench/**",
  outputDir: "../../test-results",
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 2,
  reporter: "list",
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-quic"] },
    permissions: ["clipboard-read", "clipboard-write"],
    viewport: { width: 1280, height: 800 },
  },
});
