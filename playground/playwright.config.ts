import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  testDir: 'tests',
  outputDir: '../build/playwright',
  reporter: 'list',
  workers: 1,
  // With no graphics card, a frame can take seconds. Tests step ticks, so nothing depends on time.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 900, height: 540 },
    deviceScaleFactor: 0.3,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: ['--enable-unsafe-swiftshader', '--disable-quic'],
    },
  },
});
