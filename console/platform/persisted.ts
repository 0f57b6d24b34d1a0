import { z } from 'zod';
import { LANGUAGES } from '#shared/text/language';
import type { AppName } from './app-name';
import { readStored, writeStored } from './storage';

const PERSISTED_VERSION = 5;
export const CLIENT_TYPES = ['all', 'recent', 'business', 'personal'] as const;
export type ClientType = (typeof CLIENT_TYPES)[number];

const named = z.object({ id: z.string(), name: z.string() });
export type Named = z.output<typeof named>;

// Each field falls back by itself, so that one bad value loses nothing else.
const part = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => recordOf(value), z.object(shape));

const schema = part({
  app: part({
    authorized: z.boolean().catch(false),
    user: named.nullable().catch(null),
    language: z.enum(LANGUAGES).nullable().catch(null),
  }),
  client: part({ selectedCompany: named.nullable().catch(null) }),
  tenant: part({
    tenantSelectedCompany: named.nullable().catch(null),
    /** The most recent comes first. */
    companyChoseHistory: z.array(named).catch([]),
    clientType: z.enum(CLIENT_TYPES).catch('all'),
    /** The most recent comes last. */
    customerIdChoseHistory: z.array(z.string()).catch([]),
  }),
});

/** What an app remembers in this browser. It holds no token, and grants nothing. */
export type Persisted = z.output<typeof schema>;

type Stored = Record<string, unknown>;

function recordOf(value: unknown): Stored {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Stored) : {};
}

const settingInTenant = (changes: Stored) => (state: Stored) => ({
  ...state,
  tenant: { ...recordOf(state.tenant), ...changes },
});

/** Each brings a state up to the version that it is listed under. */
const MIGRATIONS: readonly (readonly [number, (state: Stored) => Stored])[] = [
  [2, ({ authentication, company, ...rest }) => ({ ...rest, app: authentication, client: company })],
  [3, settingInTenant({ companyChoseHistory: [] })],
  [4, settingInTenant({ clientType: 'all' })],
  [5, settingInTenant({ customerIdChoseHistory: [] })],
];

/** What a newer build wrote cannot be trusted to mean the same, so it is dropped. */
export function migrate(stored: unknown): Persisted {
  const state = recordOf(stored);
  const version = typeof state.version === 'number' ? state.version : 1;
  if (version > PERSISTED_VERSION) return schema.parse({});
  return schema.parse(MIGRATIONS.reduce((older, [to, step]) => (to > version ? step(older) : older), state));
}

const keyOf = (app: AppName) => `persisted.${app}`;

export const readPersisted = (app: AppName) => migrate(readStored(localStorage, keyOf(app)));

export function writePersisted(app: AppName, state: Persisted): void {
  writeStored(localStorage, keyOf(app), { version: PERSISTED_VERSION, ...state });
}
