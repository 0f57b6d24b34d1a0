import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment, version } from '../../../contract/reply.js';

/** `untried` lasts from a change of settings until the first answer or failure. */
export const CONNECTION_STATES = ['off', 'untried', 'working', 'failing'] as const;
export type ConnectionState = (typeof CONNECTION_STATES)[number];

export const connectionRefusals = defineRefusals({
  unknownConnectionKind: {
    status: 422,
    text: ['No connection of this kind can be set up.', '无法设置此类连接。'],
    field: 'kind',
  },
  connectionExists: {
    status: 409,
    text: [
      'The connection {{name}} already exists. Change that one.',
      '连接 {{name}} 已存在，请修改该连接。',
    ],
  },
  connectionOutOfReach: {
    status: 422,
    text: [
      '{{label}}: {{cause}}. Only the operator can allow it, in ALLOWED_PRIVATE_HOSTS.',
      '{{label}}：该地址位于内部网络，须由运营方列入 ALLOWED_PRIVATE_HOSTS。',
    ],
  },
  ownConnectionChange: {
    status: 403,
    text: ['Another person must approve these settings.', '这些设置须由另一人批准。'],
  },
});

const settingValue = z.union([z.string().max(20_000), z.number(), z.boolean()]);
const settingValues = z.record(z.string().max(60), settingValue);
export type SettingValues = z.output<typeof settingValues>;

const settingField = z.object({
  name: z.string(),
  label: z.string(),
  hint: z.string().optional(),
  /** `lines` is text that keeps its line breaks, such as a key or a certificate. */
  type: z.enum(['text', 'lines', 'number', 'boolean']),
  secret: z.boolean(),
  initial: settingValue.optional(),
});
export type SettingField = z.output<typeof settingField>;

const shownSetup = z.object({
  /** Secrets are left out. */
  settings: settingValues,
  /** The names of the secrets that are stored. */
  secrets: z.array(z.string()),
});

const connection = shownSetup.extend({
  id: z.string(),
  kind: z.string(),
  name: z.string(),
  state: z.enum(CONNECTION_STATES),
  lastSuccessTime: moment.nullable(),
  /** The latest first. A repeated error is counted, and has the time of its last occurrence. */
  errors: z.array(z.object({ message: z.string(), at: moment, count: z.number() })),
  proposal: shownSetup
    .extend({
      id: z.string(),
      byId: z.string(),
      by: z.string(),
      mayApprove: z.boolean(),
      changedSecrets: z.array(z.string()),
    })
    .nullable(),
  version,
  creationTime: moment,
});

export const connectionsFeed = feed({
  name: 'connections',
  access: ['SYSTEM-SETTING.GLOBAL:read'],
  filter: filterOf({ state: listOf(z.enum(CONNECTION_STATES)).optional() }),
  row: connection,
});
export const listConnections = listEndpoint(
  connectionsFeed,
  'tenant/connections',
  'List the connections to outside systems, with their state, last success and errors',
);

export const listConnectionKinds = endpoint({
  method: 'GET',
  path: 'tenant/connections/kinds',
  summary: 'The kinds of connection, and the settings of each',
  access: connectionsFeed.access,
  reply: z.array(
    z.object({
      kind: z.string(),
      label: z.string(),
      description: z.string(),
      many: z.boolean(),
      secondPerson: z.boolean(),
      /** Empty for a connection that only reports its state. */
      fields: z.array(settingField),
    }),
  ),
});

export const addConnection = endpoint({
  method: 'POST',
  path: 'tenant/connections',
  summary:
    'Set up a connection. One that can move money or prices stays off until a second person approves it',
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  body: z.object({ kind: text(40), name: text(60), settings: settingValues }),
  reply: connection,
  refusals: [
    connectionRefusals.unknownConnectionKind,
    connectionRefusals.connectionExists,
    connectionRefusals.connectionOutOfReach,
  ],
});

export const changeConnection = endpoint({
  method: 'PUT',
  path: 'tenant/connections/{id}',
  summary:
    "Change a connection's settings and switch it on. A setting left out is kept, and an empty one is cleared",
  access: addConnection.access,
  params: byId,
  body: z.object({ settings: settingValues, expectedVersion }),
  reply: connection,
  refusals: [connectionRefusals.unknownConnectionKind, connectionRefusals.connectionOutOfReach],
});

export const decideConnection = endpoint({
  method: 'POST',
  path: 'tenant/connections/{id}/decision',
  summary: "Approve another person's settings for a connection, or reject or withdraw them",
  access: addConnection.access,
  params: byId,
  body: z.object({ proposalId: id, approve: z.boolean() }),
  reply: connection,
  refusals: [connectionRefusals.ownConnectionChange],
});

export const switchOffConnection = endpoint({
  method: 'POST',
  path: 'tenant/connections/{id}/off',
  summary: 'Stop using a connection at once. Its settings are kept',
  access: addConnection.access,
  params: byId,
  reply: connection,
  refusals: [connectionRefusals.unknownConnectionKind],
});
