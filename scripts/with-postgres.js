// Runs a command with TEST_DATABASE_URL naming a throw-away PostgreSQL server, unless it already names one.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** No test cuts the power, so tests need not wait for the disk. Benchmarks do. */
const SPEED = process.argv.includes('vitest') ? ' -c fsync=off -c full_page_writes=off -c jit=off' : '';

function findServerFolder() {
  const debian = fs.existsSync(DEBIAN_VERSIONS)
    ? fs.readdirSync(DEBIAN_VERSIONS).map((version) => `${DEBIAN_VERSIONS}/${version}/bin`)
    : [];
  const folders = [...debian.reverse(), ...(process.env.PATH ?? '').split(path.delimiter)];
  return folders.find((folder) => fs.existsSync(path.join(folder, 'initdb')));
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startServer() {
  const folder = findServerFolder();
  if (!folder)
    throw new Error('PostgreSQL is not installed. Install version 15 or later, or set TEST_DATABASE_URL.');

  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-postgres-'));
  if (user.uid) fs.chownSync(directory, user.uid, user.gid);
  const run = (program, args) =>
    execFileSync(path.join(folder, program), args, {
      ...user,
      cwd: directory,
      stdio: ['ignore', 'ignore', 'inherit'],
    });

  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200${SPEED}`;
  run('initdb', ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync']);
  run('pg_ctl', ['-D', 'data', '-l', 'log', '-o', settings, '-w', 'start']);
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    stop() {
      run('pg_ctl', ['-D', 'data', '-m', 'immediate', 'stop']);
      fs.rmSync(directory, { recursive: true, force: true });
    },
  };
}

const server = process.env.TEST_DATABASE_URL
  ? { url: process.env.TEST_DATABASE_URL, stop() {} }
  : await startServer();
try {
  const [command, ...args] = process.argv.slice(2);
  const child = spawn(command, args, {
    stdio: 'inherit',
    env: { ...process.env, TEST_DATABASE_URL: server.url },
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
} finally {
  server.stop();
}
