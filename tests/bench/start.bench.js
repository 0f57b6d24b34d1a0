import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { addressIn } from '../support/address.js';

const BARE_DATABASE = `
  import { PGlite } from '@electric-sql/pglite';
  const database = await PGlite.create(process.env.DATA_DIR);
  console.log('open');
  await database.close();`;

/** The seconds from starting Node until `isReady` accepts something that it has printed. */
async function secondsUntil(args, dataDir, isReady) {
  const startMs = performance.now();
  const env = {
    ...process.env,
    DATA_DIR: dataDir,
    DATABASE_URL: '',
    REDIS_URL: '',
    HOST: '127.0.0.1',
    PORT: '0',
  };
  const child = spawn(process.execPath, args, {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 300_000,
  });
  const exited = once(child, 'exit');
  for await (const output of child.stdout) {
    if (!(await isReady(String(output), child))) continue;
    const seconds = (performance.now() - startMs) / 1000;
    await exited;
    return seconds;
  }
  throw new Error('The process ended before it was ready');
}

async function demoIsReady(output, child) {
  const url = addressIn(output);
  if (!url) return false;
  return fetch(`${url}/api/health/ready`)
    .then((reply) => reply.ok)
    .finally(() => child.kill());
}

export async function measure() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-bench-'));
  const timeStart = async (name, baselineName, atMost) => ({
    name,
    unit: 's',
    value: await secondsUntil(['bin/crossrate.js', 'demo'], path.join(folder, 'demo'), demoIsReady),
    baseline: {
      name: baselineName,
      value: await secondsUntil(
        ['--input-type=module', '-e', BARE_DATABASE],
        path.join(folder, 'bare'),
        (output) => output.includes('open'),
      ),
    },
    target: { atMost },
  });
  try {
    return [
      await timeStart('First start of the demo', 'creating an empty PGlite database', 40),
      await timeStart('Later start of the demo', 'opening an empty PGlite database', 5),
    ];
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
