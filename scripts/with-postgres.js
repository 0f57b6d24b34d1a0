// Runs a command with TEST_DATABASE_URL naming a throw-away PostgreSQL server, unless it already names one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startPostgres } from './postgres.js';

const [command, ...args] = process.argv.slice(2);
const server = process.env.TEST_DATABASE_URL
  ? { url: process.env.TEST_DATABASE_URL, remove() {} }
  : await startPostgres({ durable: command !== 'vitest' });
try {
  const child = spawn(command, args, {
    stdio: 'inherit',
    env: { ...process.env, TEST_DATABASE_URL: server.url },
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
} finally {
  await server.remove();
}
