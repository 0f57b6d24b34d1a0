import { z } from 'zod';
import type { Platform } from '#gateway/platform/module';
import type { Connections } from '../../parties/connections/index.js';

const REPEAT_AFTER_MS = 60_000;

/** Tells the integrations screen about connections that the operator sets up for the whole installation. */
export class Health {
  private readonly connector;
  private readonly last = new Map<string, { problem: string | undefined; atMs: number }>();
  private reporting = Promise.resolve();

  constructor(
    private readonly platform: Platform,
    connections: Connections,
    kind: { kind: string; label: string; description: string },
  ) {
    this.connector = connections.register({ ...kind, many: true, settings: z.object({}) });
  }

  /** No problem means success. Every tenant is told, unless one is named. An unchanged state is written once a minute. */
  report(name: string, problem?: string, onlyTenantId?: string): void {
    const { connector, platform } = this;
    const [key, atMs] = [`${onlyTenantId} ${name}`, platform.clock.now().getTime()];
    const last = this.last.get(key);
    if (last && last.problem === problem && Math.abs(atMs - last.atMs) < REPEAT_AFTER_MS) return;
    if (platform.clockGuard.doubt || platform.storage.fault) return;
    this.last.set(key, { problem, atMs });
    this.reporting = this.reporting
      .then(async () => {
        for (const tenantId of onlyTenantId ? [onlyTenantId] : await platform.tenantIds()) {
          const target = await connector.named(tenantId, name);
          await (problem === undefined ? connector.succeeded(target) : connector.failed(target, problem));
        }
      })
      .catch((err: unknown) => platform.log.error({ err }, "A connection's state could not be stored"));
  }

  idle(): Promise<void> {
    return this.reporting;
  }
}
