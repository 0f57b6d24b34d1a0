import { randomUUID } from 'node:crypto';
import {
  connectionRefusals,
  type ConnectionState,
  type SettingValues,
} from '#shared/modules/parties/connections/integrations';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import { versionsOf } from '#gateway/platform/records/versions';
import type { Vault } from '#gateway/platform/vault';

export interface Setup {
  readonly settings: SettingValues;
  readonly secrets: string[];
  readonly sealedSecrets: string;
}

export interface Connection {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly state: ConnectionState;
  /** Rises whenever the settings in force change, or it is switched off. */
  readonly revision: number;
  readonly setup: Setup | null;
  readonly lastSuccessAt: Date | null;
  readonly errors: { message: string; at: string; count: number }[];
  /** When the screen was last told of it. */
  readonly announcedAt: Date;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    connections: TableOf<Connection, 'setup' | 'errors'>;
  }
}

/** It counts what people do to a connection, and not how it fares. */
export const connectionVersions = versionsOf('connection');

export const proposedSetups = proposalStore<Setup & { readonly changedSecrets: string[] }>(['connection'], {
  refusals: { made: connectionRefusals.ownConnectionChange },
  isSecret: true,
});

export function secretsOf(vault: Vault, setup: Setup | null): Record<string, string> {
  return setup ? (JSON.parse(vault.open(setup.sealedSecrets)) as Record<string, string>) : {};
}

/** Gives nothing when the name is taken. */
export function insertConnection(
  { tx, now }: CommandContext,
  kind: string,
  name: string,
  state: ConnectionState,
) {
  const blank = { setup: 'null', errors: '[]', lastSuccessAt: null, revision: 0 };
  return tx
    .insertInto('connections')
    .values({ id: randomUUID(), kind, name, state, announcedAt: now, createdAt: now, ...blank })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
}

export async function lockConnection({ tx }: CommandContext, id: string): Promise<Connection> {
  const found = await tx
    .selectFrom('connections')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!found) throw refusals.notFound();
  return found;
}

/** Switches a kind off in every tenant, with no gateway running, and gives how many were on. The screen shows the reason. */
export async function suspendConnections(
  owner: Sql,
  kind: string,
  reason: string,
  now: Date,
): Promise<number> {
  const suspended = await owner
    .updateTable('connections')
    .set((eb) => ({
      state: 'off',
      revision: eb('revision', '+', 1),
      errors: JSON.stringify([{ message: reason, at: now.toISOString(), count: 1 }]),
    }))
    .where('kind', '=', kind)
    .where('state', '<>', 'off')
    .returning('id')
    .execute();
  return suspended.length;
}

function audited({ kind, name, state, setup }: Connection): object {
  return { kind, name, state, settings: setup?.settings };
}

/** Without a verb, neither the audit log nor the screen is told. */
export async function saveConnection(
  context: CommandContext,
  before: Connection,
  change: Partial<Connection>,
  verb: string | undefined,
): Promise<Connection> {
  const next = { ...before, ...change };
  await context.tx
    .updateTable('connections')
    .set({
      state: next.state,
      revision: next.revision,
      setup: JSON.stringify(next.setup),
      errors: JSON.stringify(next.errors),
      lastSuccessAt: next.lastSuccessAt,
      announcedAt: verb ? context.now : next.announcedAt,
    })
    .where('id', '=', next.id)
    .execute();
  if (verb)
    context.changed({
      type: `connection.${verb}`,
      id: next.id,
      staffOnly: true,
      before: audited(before),
      after: audited(next),
    });
  return next;
}
