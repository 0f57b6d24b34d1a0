import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../../scripts/free-port.js';

/** Under CI, a missing server fails the tests instead of skipping them. */
export const lacksRedis = !process.env.CI && Boolean(spawnSync('redis-server', ['--version']).error);

/** A Redis server on loopback that stores nothing. After `stop`, `start` brings it back on the same port. */
export class RedisServer {
  #child;
  #port;

  get url() {
    return `redis://127.0.0.1:${this.#port}`;
  }

  async start() {
    this.#port ??= await freePort();
    this.#child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', this.#port, '--save', '']);
    return new Promise((resolve, reject) => {
      let output = '';
      this.#child.on('error', reject).on('close', () => reject(new Error(output)));
      this.#child.stdout.on('data', (chunk) => {
        output += chunk;
        if (output.includes('Ready to accept connections')) resolve(this);
      });
    });
  }

  async stop() {
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'close');
  }
}
