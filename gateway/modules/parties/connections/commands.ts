import { sql } from 'kysely';
import { z } from 'zod';
import {
  connectionRefusals,
  type addConnection,
  type decideConnection,
  type SettingValues,
} from '#shared/modules/parties/connections/integrations';
import type { BodyOf } from '#shared/contract/endpoint';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { InvalidInput, parseInput } from '#gateway/platform/http/input';
import { fieldsOf, type ConnectionKind } from './kind.js';
import type { Connections } from './registry.js';
import {
  connectionVersions,
  insertConnection,
  lockConnection,
  proposedSetups,
  saveConnection,
  secretsOf,
  type Connection,
  type Setup,
} from './store.js';

type Context = CommandContext<User>;
type Changed = Connection & { readonly proposalId?: string };

function settable({ kinds }: Connections, name: string): ConnectionKind {
  const kind = kinds.get(name);
  if (!kind || fieldsOf(kind).length === 0) throw connectionRefusals.unknownConnectionKind();
  return kind;
}

async function lockToEdit(context: Context, id: string, expectedVersion?: number): Promise<Connection> {
  const connection = await lockConnection(context, id);
  await connectionVersions.advance(context, id, expectedVersion);
  return connection;
}

function putInForce(context: Context, connection: Connection, { settings, secrets, sealedSecrets }: Setup) {
  const setup = { settings, secrets, sealedSecrets };
  return saveConnection(
    context,
    connection,
    { setup, state: 'untried', revision: connection.revision + 1 },
    'changed',
  );
}

export async function change(
  context: Context,
  connections: Connections,
  id: string,
  given: SettingValues,
  expectedVersion?: number,
): Promise<Changed> {
  const { vault } = connections.platform;
  const connection = await lockToEdit(context, id, expectedVersion);
  const kind = settable(connections, connection.kind);
  const fields = fieldsOf(kind);
  const unknown = Object.keys(given).filter((name) => !fields.some((field) => field.name === name));
  if (unknown.length > 0)
    throw new InvalidInput({ settings: [`There is no setting named ${unknown.join(', ')}`] });

  const base = connection.setup ?? (await proposedSetups.pending(context, id));
  const merged = Object.entries({ ...base?.settings, ...secretsOf(vault, base), ...given }).filter(
    ([, value]) => value !== '',
  );
  const parsed = parseInput(
    z.object({ settings: kind.settings }),
    { settings: Object.fromEntries(merged) },
    context.actor.language,
  );
  const values = Object.entries(parsed.settings as SettingValues);
  const isSecret = ([name]: [string, unknown]) => fields.some((field) => field.name === name && field.secret);
  const secrets = Object.fromEntries(values.filter(isSecret));
  const setup = {
    settings: Object.fromEntries(values.filter((entry) => !isSecret(entry))),
    secrets: Object.keys(secrets),
    sealedSecrets: vault.seal(JSON.stringify(secrets)),
  };
  if (!kind.secondPerson) return putInForce(context, connection, setup);

  const inForce = secretsOf(vault, connection.setup);
  const changedSecrets = Object.keys({ ...inForce, ...secrets }).filter(
    (name) => inForce[name] !== secrets[name],
  );
  const shown = ({ name, secret }: (typeof fields)[number]) => {
    if (secret) return changedSecrets.includes(name) ? 'changed' : undefined;
    const value = setup.settings[name];
    return value === connection.setup?.settings[name] ? undefined : String(value ?? 'none');
  };
  const proposalId = await proposedSetups.propose(context, {
    subjectId: id,
    subjectVersion: await connectionVersions.read(context, id),
    change: { ...setup, changedSecrets },
    summary: `${connection.setup ? 'Change' : 'Set up'} the connection ${connection.name}`,
    figures: Object.fromEntries(fields.map((field) => [field.label, shown(field)])),
  });
  return { ...(await saveConnection(context, connection, {}, 'proposed')), proposalId };
}

export async function add(
  context: Context,
  connections: Connections,
  { kind, name, settings }: BodyOf<typeof addConnection>,
): Promise<Changed> {
  if (!settable(connections, kind).many) {
    await sql`select pg_advisory_xact_lock(hashtextextended(${`${context.tenantId} ${kind}`}, 0))`.execute(
      context.tx,
    );
    const other = await context.tx
      .selectFrom('connections')
      .select('name')
      .where('kind', '=', kind)
      .executeTakeFirst();
    if (other) throw connectionRefusals.connectionExists(other);
  }
  const added = await insertConnection(context, kind, name, 'off');
  if (!added) throw connectionRefusals.connectionExists({ name });
  return change(context, connections, added.id, settings);
}

export async function decide(
  context: Context,
  id: string,
  { proposalId, approve }: BodyOf<typeof decideConnection>,
): Promise<Connection> {
  const connection = await lockToEdit(context, id);
  if (approve) return putInForce(context, connection, await proposedSetups.approve(context, id, proposalId));
  await proposedSetups.reject(context, id, proposalId);
  return saveConnection(context, connection, {}, 'rejected');
}

export async function switchOff(context: Context, connections: Connections, id: string): Promise<Connection> {
  const connection = await lockToEdit(context, id);
  settable(connections, connection.kind);
  return saveConnection(context, connection, { state: 'off', revision: connection.revision + 1 }, 'changed');
}
