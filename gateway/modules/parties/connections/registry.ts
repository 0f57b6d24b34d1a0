import type { z } from 'zod';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Platform } from '#gateway/platform/module';
import { fieldsOf, type ConnectionKind } from './kind.js';
import { insertConnection, lockConnection, saveConnection, secretsOf } from './store.js';

const ERRORS_KEPT = 10;
/** An unchanged state goes to the screen and the audit log at most this often. */
const ANNOUNCE_EVERY_MS = 10 * 60_000;

/** A connection that is switched on, with its secrets in the clear. Never log one. */
export interface Connected<Settings> {
  readonly id: string;
  readonly tenantId: string;
  readonly name: string;
  readonly revision: number;
  readonly settings: Settings;
}

type Target = Pick<Connected<unknown>, 'id' | 'tenantId' | 'revision'>;

/** The connections of one kind. */
export class Connector<Settings> {
  constructor(
    private readonly platform: Platform,
    private readonly kind: string,
    private readonly parse: (values: unknown) => Settings,
  ) {}

  /** Those that are switched on, oldest first. */
  list(tenantId: string): Promise<Connected<Settings>[]> {
    return this.platform.runner.read(tenantId, SYSTEM, (context) => this.listIn(context));
  }

  async listIn({ tx, tenantId }: ReadContext): Promise<Connected<Settings>[]> {
    const rows = await tx
      .selectFrom('connections')
      .select(['id', 'name', 'revision', 'setup'])
      .where('kind', '=', this.kind)
      .where('state', '<>', 'off')
      .orderBy('seq')
      .execute();
    return rows.map(({ setup, ...row }) => ({
      ...row,
      tenantId,
      settings: this.parse({ ...setup?.settings, ...secretsOf(this.platform.vault, setup) }),
    }));
  }

  /** For a kind with no settings: the connection of this name, which is made when it is first needed. */
  named(tenantId: string, name: string): Promise<Target> {
    return this.platform.runner.runAsSystem(tenantId, 'report a connection', async (context) => {
      await insertConnection(context, this.kind, name, 'untried');
      const found = context.tx
        .selectFrom('connections')
        .where('kind', '=', this.kind)
        .where('name', '=', name);
      return found.select(['id', 'tenantId', 'revision']).executeTakeFirstOrThrow();
    });
  }

  /** Like `failed` and `attempt`, it opens its own transaction. */
  succeeded(target: Target): Promise<void> {
    return this.report(target, undefined);
  }

  failed(target: Target, error: unknown): Promise<void> {
    return this.report(target, error instanceof Error ? error.message || error.name : String(error));
  }

  /** Reports how the work ended, and passes on its result or its error. */
  async attempt<Result>(target: Target, work: () => Promise<Result>): Promise<Result> {
    const result = await work().catch(async (error: unknown) => {
      await this.failed(target, error);
      throw error;
    });
    await this.succeeded(target);
    return result;
  }

  private report({ id, tenantId, revision }: Target, error: string | undefined): Promise<void> {
    return this.platform.runner.atAnyTime.runAsSystem(tenantId, 'report a connection', async (context) => {
      const { now } = context;
      const connection = await lockConnection(context, id);
      if (connection.revision !== revision) return;
      const state = error === undefined ? 'working' : 'failing';
      const isNews =
        state !== connection.state || now.getTime() - connection.announcedAt.getTime() >= ANNOUNCE_EVERY_MS;
      if (error === undefined)
        return void (await saveConnection(
          context,
          connection,
          { state, lastSuccessAt: now },
          isNews ? state : undefined,
        ));

      const message = Object.values(secretsOf(this.platform.vault, connection.setup))
        .reduce((text, secret) => text.replaceAll(secret, '[secret]'), error)
        .replace(/[\p{Cc}\p{Cs}]+/gu, ' ')
        .replace(/^(.{500}).+$/u, '$1…');
      const count = (connection.errors.find((each) => each.message === message)?.count ?? 0) + 1;
      const errors = [
        { message, at: now.toISOString(), count },
        ...connection.errors.filter((each) => each.message !== message),
      ].slice(0, ERRORS_KEPT);
      await saveConnection(context, connection, { state, errors }, isNews || count === 1 ? state : undefined);
    });
  }
}

/** The kinds of connection that this gateway has. */
export class Connections {
  readonly kinds = new Map<string, ConnectionKind>();

  constructor(readonly platform: Platform) {}

  register<Settings extends z.ZodObject>(kind: ConnectionKind<Settings>): Connector<z.output<Settings>> {
    if (this.kinds.has(kind.kind)) throw new Error(`Two kinds of connection are named ${kind.kind}`);
    fieldsOf(kind);
    this.kinds.set(kind.kind, kind);
    return new Connector(this.platform, kind.kind, (values) => kind.settings.parse(values));
  }
}
