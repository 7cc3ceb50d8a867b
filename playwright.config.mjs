import { defineConfig } from '@playwright/test';
import { findBrowser } from './test/support/browser.mjs';

const DISABLED_FEATURES = [
  // A whole Chromium loads its address bar's menus for each new window, which takes a third as long as the editor.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list replaces Playwright's. These of its entries keep the browser off the network, and its pages predictable.
  'AimEnabled',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

export default defineConfig({
  testDir: 'test',
  testMatch: '**/*.spec.ts',
  forbidOnly: true,
  reporter: 'list',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser(), args: [`--disable-features=${DISABLED_FEATURES}`] },
  },
});
