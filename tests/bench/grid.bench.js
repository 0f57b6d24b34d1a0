import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.js';
import { median } from './support/statistics.js';

const ROUNDS = 3;

async function framesPerSecond(browser, url, variant) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  const rate = await page.evaluate((name) => globalThis.framesPerSecond(name), variant);
  await page.close();
  return rate;
}

export async function measure() {
  const outDir = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-bench-'));
  const config = {
    configFile: fileURLToPath(new URL('../../console/vite.config.js', import.meta.url)),
    root: fileURLToPath(new URL('support/grid', import.meta.url)),
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, proxy: {} },
  };
  await build(config);
  const [server, browser] = [await preview(config), await launchChromium()];
  try {
    const rates = { bare: [], console: [] };
    for (let round = 0; round < ROUNDS; round++)
      for (const variant of ['bare', 'console'])
        rates[variant].push(await framesPerSecond(browser, server.resolvedUrls.local[0], variant));
    return [
      {
        name: 'A sorted 10,000-row grid taking 20,000 updates a second through the epics',
        unit: 'frames a second',
        value: median(rates.console),
        baseline: { name: 'bare AG Grid under the same load', value: median(rates.bare) },
        target: { ratioAtLeast: 0.9 },
      },
    ];
  } finally {
    await browser.close();
    await server.close();
    fs.rmSync(outDir, { recursive: true });
  }
}
