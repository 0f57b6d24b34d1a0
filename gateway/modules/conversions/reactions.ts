import { dateIn } from '#shared/calendar/zone';
import type { ReadContext } from '#gateway/platform/commands/context';
import { reaction, sweep } from '#gateway/platform/jobs/job';
import { fundsArrived } from '../funding/index.js';
import { tenantOf } from '../tenants/index.js';
import { progressConversion } from './commands/settle.js';
import { isPastCutOff } from './conversion.js';

/** Those that are funded and due, or unfunded after their cut-off. */
async function overtakenByTime(context: ReadContext): Promise<string[]> {
  const tenant = await tenantOf(context);
  const due = await context.tx
    .selectFrom('conversions')
    .select(['id', 'funded', 'settlementDate'])
    .where('status', '=', 'processing')
    .where('settlementDate', '<=', dateIn(tenant.timeZone, context.now))
    .orderBy('seq')
    .execute();
  return due.filter((each) => each.funded || isPastCutOff(each, tenant, context.now)).map((each) => each.id);
}

export const jobs = [reaction('fund conversion', [fundsArrived('conversion')], progressConversion)];

export const schedules = [sweep('settle due conversions', 30_000, overtakenByTime, progressConversion)];
