import * as contract from '#shared/modules/parties/connections/integrations';
import { refusals } from '#shared/contract/refusal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, confidential, read, readList, type Call } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { answers } from './answers.js';
import { add, change, decide, switchOff } from './commands.js';
import { fieldsOf } from './kind.js';
import { requireInReach, type WhyOutOfReach } from './reach.js';
import type { Connections } from './registry.js';
import { connectionVersions, proposedSetups } from './store.js';

export { add as addConnection, decide as decideConnection } from './commands.js';
export { serviceUrl, setting, type ConnectionKind } from './kind.js';
export { Outage, retryTime } from './outage.js';
export type { WhyOutOfReach } from './reach.js';
export { Connections, type Connected, type Connector } from './registry.js';
export { suspendConnections } from './store.js';

const rows = feedSource({
  feed: contract.connectionsFeed,
  scope: 'tenant',
  topics: ['connection'],
  query: (tx, { state }) =>
    tx
      .selectFrom('connections')
      .selectAll()
      .select(connectionVersions.column('connections.id').as('version'))
      .select(proposedSetups.column('connections.id').as('proposal'))
      .$if(state !== undefined, (query) => query.where('state', 'in', state ?? [])),
  present: ({ proposal, ...connection }, viewer) => ({
    settings: connection.setup?.settings ?? {},
    secrets: connection.setup?.secrets ?? [],
    lastSuccessTime: connection.lastSuccessAt?.toISOString() ?? null,
    creationTime: connection.createdAt.toISOString(),
    proposal: proposal && {
      ...proposal,
      byId: proposal.byId ?? '',
      mayApprove: mayApprove(proposal, viewer),
    },
    ...connection,
  }),
});

/** A visitor by `crossTenantId` has their home id here, and could then approve their own settings under the other. */
function save(call: Call, command: (context: CommandContext<User>) => Promise<{ id: string }>) {
  if (call.tenantId !== call.actor.tenantId) throw refusals.noPermission();
  return call.run(async (context) => findRow(context, rows, (await command(context)).id));
}

export function integrationsModule(connections: Connections, whyOutOfReach: WhyOutOfReach): Module {
  return {
    answers,
    feeds: [rows],
    routes: [
      readList(rows, contract.listConnections),
      read(contract.listConnectionKinds, () =>
        [...connections.kinds.values()].map((kind) => ({
          ...kind,
          many: kind.many ?? false,
          secondPerson: kind.secondPerson ?? false,
          fields: fieldsOf(kind),
        })),
      ),
      confidential(contract.addConnection, async (call, { body }) => {
        await requireInReach(whyOutOfReach, connections.kinds.get(body.kind), body.settings);
        return save(call, (context) => add(context, connections, body));
      }),
      confidential(contract.changeConnection, async (call, { params, body }) => {
        const { kind, settings } = await call.read((context) => findRow(context, rows, params.id));
        await requireInReach(whyOutOfReach, connections.kinds.get(kind), { ...settings, ...body.settings });
        return save(call, (context) =>
          change(context, connections, params.id, body.settings, body.expectedVersion),
        );
      }),
      commandOn(rows, contract.decideConnection, (context, { params, body }) =>
        decide(context, params.id, body),
      ),
      commandOn(rows, contract.switchOffConnection, (context, { params }) =>
        switchOff(context, connections, params.id),
      ),
    ],
  };
}
