import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import type { Logger } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { readConfig, type Config } from '../platform/config.js';
import { Database } from '../platform/db/database.js';
import type { Gateway } from '../platform/gateway.js';
import { logAt } from '../platform/log.js';
import { OperatorError } from '../platform/operator-error.js';

export const DEFAULT_DATA_DIR = '.crossrate/data';

export interface Environment {
  readonly config: Config;
  readonly log: Logger;
  readonly database: Database;
}

interface Needs {
  /** The demo has its own directory by default, so that it cannot meet real data. */
  readonly defaultDataDir?: string;
  readonly mustExist?: boolean;
}

/** Reads the settings and opens the database for as long as the work takes. */
export async function inEnvironment(
  needs: Needs,
  work: (environment: Environment) => Promise<void>,
): Promise<void> {
  const config = readConfig(process.env);
  const log = logAt(config.LOG_LEVEL);
  const dataDir = config.DATA_DIR ?? needs.defaultDataDir ?? DEFAULT_DATA_DIR;
  if (needs.mustExist && !config.DATABASE_URL && !fs.existsSync(path.join(dataDir, 'postgres'))) {
    throw new OperatorError(
      `There is no database in ${path.resolve(dataDir)}. Set DATA_DIR or DATABASE_URL, or run \`crossrate init\`.`,
    );
  }

  const database = await Database.open(config.DATABASE_URL ? { url: config.DATABASE_URL } : { dataDir }, log);
  try {
    await work({ config, log, database });
  } finally {
    await database.close();
  }
}

export function serveUntilStopped(gateway: Gateway, config: Config, announce: (url: string) => string) {
  return runUntilStopped(gateway, config, async () =>
    announce(await gateway.listen(config.HOST, config.PORT)),
  );
}

/** Runs until SIGINT or SIGTERM, then finishes the work in hand. `open` gives what to say once it is ready. */
export async function runUntilStopped(
  gateway: Gateway,
  { HOST, METRICS_PORT }: Config,
  open: () => Promise<string> | string,
): Promise<void> {
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  // On a port of its own, which the proxy does not publish.
  const { registry } = gateway.platform.metrics;
  const metrics = createServer(
    (_, response) =>
      void registry
        .metrics()
        .then((text) => response.setHeader('Content-Type', registry.contentType).end(text)),
  );
  try {
    if (METRICS_PORT) {
      collectDefaultMetrics({ register: registry });
      await once(metrics.listen(METRICS_PORT, HOST), 'listening').catch((error: Error) => {
        throw new OperatorError(`Cannot serve metrics (${error.message}). Choose another METRICS_PORT.`);
      });
    }
    await gateway.start();
    gateway.startWorkers();
    console.log(await open());
    await stopped;
  } finally {
    metrics.close().closeAllConnections();
    await gateway.stop();
  }
}
