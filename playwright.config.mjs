import { defineConfig } from '@playwright/test';
import { findBrowser } from './test/support/browser.mjs';

export default defineConfig({
  testDir: 'test',
  testMatch: '**/*.spec.ts',
  forbidOnly: true,
  reporter: 'list',
  // Software WebGL takes every core that it can get, so a second worker gains little.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser() },
  },
});
