import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { ReadContext } from '#gateway/platform/commands/context';
import { reaction, sweep } from '#gateway/platform/jobs/job';
import { fundsArrived } from '../../money/funding/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { progressConversion } from './commands/settle.js';
import { drawsOnWallet, isDue, isPastCutOff } from './conversion.js';
import { IS_UNSETTLED } from './store.js';

/** Those that are funded and due, that the wallet can now fund, or that are unfunded after their cut-off. */
async function overtakenByTime(context: ReadContext): Promise<string[]> {
  const { tx, now } = context;
  const tenant = await tenantOf(context);
  const near = await tx
    .selectFrom('conversions')
    .leftJoin('balances', (join) =>
      join.onRef('balances.companyId', '=', 'conversions.companyId').onRef('currency', '=', 'sellCurrency'),
    )
    .select([
      'conversions.id',
      'status',
      'type',
      'funded',
      'settlementDate',
      'settlementType',
      'settlesWhenFunded',
      'sellMinor',
      'available',
    ])
    .where(IS_UNSETTLED)
    .where(
      'settlementDate',
      '<=',
      addDays(dateIn(tenant.timeZone, now), tenant.settings.forwardFundingDays + 1),
    )
    .orderBy('conversions.seq')
    .execute();
  return near
    .filter((each) =>
      each.funded
        ? isDue(each, tenant, now)
        : (drawsOnWallet(each, tenant, now) && (each.available ?? 0n) >= each.sellMinor) ||
          (each.status === 'processing' && isPastCutOff(each, tenant, now)),
    )
    .map((each) => each.id);
}

export const jobs = [reaction('fund conversion', [fundsArrived('conversion')], progressConversion)];

export const schedules = [sweep('settle due conversions', 30_000, overtakenByTime, progressConversion)];
