import { pairOf } from '#shared/money/pair';
import { marginIn, TENANT_MARGINS_ID } from '#shared/modules/market/pricing/margins';
import { getSetup, SETUP_STEPS, type SetupStep } from '#shared/reports/setup';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { collectionAccountFor } from '../modules/transfers/bank-accounts/index.js';
import { missingLists } from '../modules/compliance/screening/index.js';
import { tenantOf } from '../modules/parties/tenants/index.js';

async function stepsTaken(
  context: ReadContext,
  canMail: boolean,
  hasLists: boolean,
): Promise<Record<SetupStep, boolean>> {
  const { tx, market } = context;
  const { baseCurrency } = await tenantOf(context);
  const price = market.priceOf(pairOf(baseCurrency, 'USD'));
  const staff = await tx
    .selectFrom('users')
    .select('id')
    .where('category', '=', 'internal')
    .limit(2)
    .execute();
  const margins = await tx
    .selectFrom('margins')
    .select('schedule')
    .where('holderId', '=', TENANT_MARGINS_ID)
    .execute();
  return {
    mail: canMail,
    prices: price !== undefined && !price.isReference,
    staff: staff.length > 1,
    margins:
      marginIn(
        margins.map(({ schedule }) => schedule),
        'spot',
      ) !== undefined,
    collectionAccount: (await collectionAccountFor(context, baseCurrency)) !== undefined,
    sanctionsList: hasLists,
  };
}

export function setupReport(canMail: boolean): Module {
  return {
    routes: [
      read(getSetup, async (context) => {
        const lists = await missingLists(context);
        const taken = await stepsTaken(context, canMail, lists.length === 0);
        return {
          missing: SETUP_STEPS.filter((step) => !taken[step]),
          missingLists: lists,
        };
      }),
    ],
  };
}
