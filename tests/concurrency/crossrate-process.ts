import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { generateX25519Identity } from 'age-encryption';
import { expect, onTestFinished } from 'vitest';
import { addressOf } from '../support/address';

/** So that no test makes or reads a key file in the checkout. */
export const TEST_KEY = await generateX25519Identity();

export const saying = (code, words) => ({ code, output: expect.stringContaining(words) });

function launch(args, settings, nodeFlags = []) {
  const env = {
    ...process.env,
    DATABASE_URL: '',
    DATA_DIR: '',
    REDIS_URL: '',
    SMTP_URL: '',
    FIX_SESSIONS: '',
    ECB_DAILY_URL: '',
    ECB_HISTORY_URL: '',
    SECRETS_KEY: TEST_KEY,
    SECRETS_KEY_FILE: '',
    SECRETS_KEY_PREVIOUS: '',
    HOST: '127.0.0.1',
    PORT: '0',
    ...settings,
  };
  const child = spawn(process.execPath, [...nodeFlags, 'bin/crossrate.js', ...args], { env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop('SIGKILL'));
  return { child, ended, stop };
}

/** Runs the real command to its end. Gives `{ code, output }`. */
export function crossrate(args, settings) {
  // It would end before an optimised PGlite had repaid its compiling.
  return launch(args, settings, ['--liftoff-only']).ended;
}

/** Starts `serve` or `demo` on a free port, and waits until it names its address. */
export async function startCrossrate(command, settings) {
  const { child, ended, stop } = launch([command], settings);
  const url = await addressOf(child).catch(async () => {
    throw new Error(`crossrate ${command} ended:\n${(await ended).output}`);
  });
  return { url, stop, pid: child.pid };
}

/** Starts `work`, and waits until it says that it has begun. */
export async function startWorker(settings) {
  const { child, ended, stop } = launch(['work'], settings);
  await Promise.race([
    new Promise((resolve) =>
      child.stdout.on('data', (chunk) => chunk.includes('working jobs') && resolve(null)),
    ),
    ended.then(({ output }) => Promise.reject(new Error(`crossrate work ended:\n${output}`))),
  ]);
  return { stop };
}
