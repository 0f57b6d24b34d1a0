import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort } from '../../scripts/free-port.js';

const env = { PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` };
const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

export const lacksNginx = !process.env.CI && Boolean(spawnSync('nginx', ['-v'], { env }).error);

/** nginx with the shipped configuration, in which only the addresses are changed. Gives its own address. */
export async function startProxy(gatewayPorts) {
  const [folder, port] = [fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-proxy-')), await freePort()];
  const shipped = fs
    .readFileSync('docs/proxy.conf', 'utf8')
    .replace(/gateway-(\d):3000/g, (_, number) => `127.0.0.1:${gatewayPorts[number - 1]}`)
    .replace('listen 8080', `listen 127.0.0.1:${port}`);
  fs.writeFileSync(
    path.join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {}
     http { access_log off; ${TEMPORARY.map((name) => `${name}_temp_path ${name};`).join(' ')}\n${shipped} }`,
  );
  const child = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'log'], { env, stdio: 'inherit' });
  await once(child, 'spawn');
  onTestFinished(async () => {
    if (child.kill('SIGKILL')) await once(child, 'close');
    fs.rmSync(folder, { recursive: true });
  });
  return `http://127.0.0.1:${port}`;
}
