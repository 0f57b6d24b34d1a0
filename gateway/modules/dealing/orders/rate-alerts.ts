import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import type { Pair } from '#shared/money/pair';
import * as contract from '#shared/modules/dealing/orders/contract';
import { midOf, type Price } from '#shared/money/market';
import type { Text } from '#shared/text/language';
import { isMet } from '#streams/orders/book';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, readList } from '#gateway/platform/http/route';
import { lifecycle, timelineEntry, type Tracked } from '#gateway/platform/records/lifecycle';
import { recordStore } from '#gateway/platform/records/record-store';
import { newReference } from '#gateway/platform/records/reference';
import { usersById } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { knownPrice } from '../../market/pricing/index.js';
import { fullRate } from './terms.js';
import type { Watched } from './trigger-watch.js';

interface RateAlert extends Tracked<contract.RateAlertStatus, 'created' | 'reached' | 'cancelled'> {
  readonly pair: Pair;
  readonly direction: 'above' | 'below';
  readonly rate: string;
  readonly createdById: string;
  readonly createdBy: string;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    rateAlerts: TableOf<RateAlert, 'timeline'>;
  }
}

const MAX_WATCHING = 50;
const REACHED: Text = ['{{pair}} has reached {{rate}}', '{{pair}} 已达到 {{rate}}'];

const alerts = recordStore<RateAlert>({ table: 'rateAlerts', topic: 'rateAlert' });
const { can, advance } = lifecycle<RateAlert>({
  created: { from: ['watching'] },
  reached: { from: ['watching'], to: 'reached' },
  cancelled: { from: ['watching'], to: 'cancelled' },
});

/** A rise is met by the bid and a fall by the ask, as an order to sell or to buy would be. */
const levelOf = ({ direction, rate }: RateAlert) =>
  ({ side: direction === 'above' ? 'sell' : 'buy', triggerRate: rate }) as const;

export async function createRateAlert(
  context: CommandContext<User>,
  { currencyPair: pair, rate }: BodyOf<typeof contract.createRateAlert>,
): Promise<RateAlert> {
  const { actor, market, now, tx } = context;
  const companyId = ownCompanyId(actor);
  await context.lockCompany(companyId);
  const watching = await tx
    .selectFrom('rateAlerts')
    .select('id')
    .where('companyId', '=', companyId)
    .where('status', '=', 'watching')
    .execute();
  if (watching.length >= MAX_WATCHING)
    throw contract.rateAlertRefusals.tooManyRateAlerts({ limit: MAX_WATCHING });

  return alerts.insert(context, {
    id: randomUUID(),
    companyId,
    referenceNo: newReference('RA'),
    status: 'watching',
    pair,
    direction: midOf(knownPrice(market, pair)).lt(rate) ? 'above' : 'below',
    rate: fullRate(pair, rate),
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [timelineEntry('created', context)],
    createdAt: now,
  });
}

async function reach(context: CommandContext, id: string, price: Price): Promise<void> {
  const alert = await alerts.lock(context, id);
  if (!can(alert, 'reached') || !isMet(levelOf(alert), price)) return;
  await notify(context, await usersById(context, [alert.createdById], alert.companyId), {
    text: REACHED,
    values: { pair: alert.pair, rate: alert.rate },
    link: { kind: 'rateAlert', id },
    urgent: true,
    byMail: true,
  });
  await alerts.update(context, alert, advance(alert, 'reached', context));
}

export const watchedAlerts: Watched = {
  topic: 'rateAlert',
  record: reach,
  async resting(owner, ids) {
    const watching = owner
      .selectFrom('rateAlerts')
      .selectAll()
      .where('status', '=', 'watching')
      .orderBy('seq');
    const rows = await (ids ? watching.where('id', 'in', ids) : watching).execute();
    return rows.map((row) => ({
      id: row.id,
      tenantId: row.tenantId,
      companyId: row.companyId,
      pair: row.pair,
      restsSince: row.createdAt,
      ...levelOf(row),
    }));
  },
};

export const rateAlertRows = feedSource({
  feed: contract.rateAlertsFeed,
  scope: 'company',
  topics: ['rateAlert'],
  query(tx, { status, currencyPair }) {
    let query = tx.selectFrom('rateAlerts').selectAll();
    if (status) query = query.where('status', 'in', status);
    if (currencyPair) query = query.where('pair', '=', currencyPair);
    return query;
  },
  present: (alert) => ({
    ...alert,
    currencyPair: alert.pair,
    reachedAt: alert.timeline.find(({ step }) => step === 'reached')?.at ?? null,
    userName: alert.createdBy,
    creationTime: alert.createdAt.toISOString(),
    version: alert.timeline.length,
  }),
});

export const rateAlertRoutes = [
  readList(rateAlertRows, contract.listRateAlerts),
  commandOn(rateAlertRows, contract.createRateAlert, (context, { body }) => createRateAlert(context, body)),
  commandOn(rateAlertRows, contract.cancelRateAlert, async (context, { params, body }) => {
    const alert = await alerts.lock(context, params.id, body.expectedVersion);
    return alerts.update(context, alert, advance(alert, 'cancelled', context));
  }),
];
