import * as contract from '#shared/modules/transfers/zai/contract';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, readList, unauthenticated } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import type { Connections } from '../../parties/connections/index.js';
import { answers } from './answers.js';
import { isSigned, takeNotification } from './notifications.js';
import { zaiSchedule } from './schedule.js';
import { ZAI, type OpenZai } from './zai.js';

export type { OpenZai, Payin, Zai, ZaiSettings } from './zai.js';

const rows = feedSource({
  feed: contract.zaiAccountsFeed,
  scope: 'tenant',
  topics: ['zaiAccount', 'virtualAccount'],
  query: (tx) =>
    tx
      .selectFrom('zaiAccounts as z')
      .innerJoin('virtualAccounts as a', 'a.id', 'z.id')
      .select(['z.id', 'z.seq', 'z.status as zaiStatus', 'z.problem'])
      .select(['a.referenceNo', 'a.holderName', 'a.payId', 'a.pendingPayId', 'a.createdAt']),
  present: (account) => ({ creationTime: account.createdAt.toISOString(), ...account }),
});

export function zaiModule(connections: Connections, open: OpenZai): Module {
  const { runner, clock } = connections.platform;
  const connector = connections.register(ZAI);
  return {
    answers,
    feeds: [rows],
    schedules: [zaiSchedule(connector, open, clock)],
    routes: [
      readList(rows, contract.listZaiAccounts),
      commandOn(rows, contract.checkZaiAccount, async (context, { params: { id } }) => {
        await context.tx
          .updateTable('zaiAccounts')
          .set({ dueAt: context.now })
          .where('id', '=', id)
          .execute();
        context.changed({ type: 'zaiAccount.checkAsked', id, staffOnly: true });
        return { id };
      }),
      unauthenticated(contract.receiveZaiNotification, ({ tenantId }, { body }, wire) =>
        runner.runAsSystem(tenantId, 'receive Zai notification', async (context) => {
          const [connection] = await connector.listIn(context);
          if (
            !connection ||
            !isSigned(
              wire.header('Webhooks-signature'),
              wire.rawBody,
              connection.settings.webhookSecret,
              context.now,
            )
          )
            throw contract.zaiRefusals.badSignature();
          await takeNotification(context, body);
          return null;
        }),
      ),
    ],
  };
}
