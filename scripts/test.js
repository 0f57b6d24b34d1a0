// Runs every test. The browser tests use Chromium from PATH, else Playwright's own, which is installed if need be.
import { spawnSync } from 'node:child_process';
import { findChromium } from './chromium.js';

const run = (script, args) =>
  spawnSync(process.execPath, [script, ...args], { stdio: 'inherit', timeout: 3_600_000 }).status ?? 1;

if (!findChromium()) run('node_modules/playwright/cli.js', ['install', '--no-shell', 'chromium']);

if (!findChromium()) {
  console.error(
    'Chromium is not on PATH and Playwright could not install it, so the browser tests are skipped.',
  );
  if (process.env.CI) process.exit(1);
}

process.exit(run('node_modules/vitest/vitest.mjs', ['run', ...process.argv.slice(2)]));
