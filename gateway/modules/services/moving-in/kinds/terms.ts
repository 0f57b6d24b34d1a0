// The terms on which a client deals. A file never replaces those that staff have set here.
import { z } from 'zod';
import { limitAmount, marginPercent, tenorDays } from '#shared/contract/limit-fields';
import { marginSchedule } from '#shared/modules/market/pricing/margins';
import { setMargins } from '../../../market/pricing/index.js';
import { changeCompanyLimits } from '../../../money/limits/index.js';
import { filledIn } from './cells.js';
import type { Kind } from './kind.js';

const percentages = marginSchedule.omit({ specialGroups: true });
const companyLimits = z
  .object({
    singleConversion: limitAmount,
    singlePayment: limitAmount,
    hedging: limitAmount,
    maxUnrealisedLoss: limitAmount,
    tenorDays: z.string().transform(Number).pipe(tenorDays),
    initialMarginPercent: marginPercent,
  })
  .partial();

/** A cell that showed 0.5% and has lost its format holds 0.005. */
function doubtAbout(percents: readonly (string | undefined)[], leastUsual: number): string | undefined {
  const small = percents.find((percent) => Number(percent) > 0 && Number(percent) < leastUsual);
  return small && `${small} is read as ${small}%, and not as a fraction`;
}

/** No figure in a file is below zero, so a negative margin is still proposed and approved by itself. */
export const margins: Kind = async ({ context, values, companyId, parse, refuse }) => {
  const given = parse(percentages, filledIn(values));
  if (!given || companyId === '') return undefined;
  if (Object.keys(given).length === 0) return refuse('default', 'Give at least one margin');
  if (
    await context.tx
      .selectFrom('margins')
      .select('version')
      .where('holderId', '=', companyId)
      .executeTakeFirst()
  )
    return refuse('client', 'This client already has margins. Change them under Margins');
  return {
    key: companyId,
    warning: doubtAbout(Object.values(given), 0.03),
    bringIn: async (command) => (await setMargins(command, companyId, given)).id,
  };
};

export const limits: Kind = async ({ context, values, companyId, parse, refuse }) => {
  const given = parse(companyLimits, filledIn(values));
  if (!given || companyId === '') return undefined;
  if (Object.keys(given).length === 0) return refuse('singleConversion', 'Give at least one limit');
  const set = await context.tx
    .selectFrom('limits')
    .select('setBy')
    .where((where) => where.and({ holderId: companyId, setBy: 'staff' }))
    .executeTakeFirst();
  if (set) return refuse('client', 'This client already has limits. Change them under Limits');
  return {
    key: companyId,
    warning: doubtAbout([given.initialMarginPercent], 1),
    bringIn: async (command) => (await changeCompanyLimits(command, companyId, 'staff', given)).id,
  };
};
