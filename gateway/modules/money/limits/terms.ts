import { Decimal, parseMoney } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';

/** The credit terms on which a company deals forward. Only staff set them. */
export interface CompanyTerms {
  /** The most days from the trade date to a forward's value date. */
  readonly tenorDays: number;
  readonly initialMarginPercent: string;
  /** In AUD cents. */
  readonly maxUnrealisedLossMinor: bigint;
}

export async function companyTermsOf(context: ReadContext, companyId: string): Promise<CompanyTerms> {
  const { defaultTerms } = (await tenantOf(context)).settings;
  const own = await context.tx
    .selectFrom('limits')
    .selectAll()
    .where('holderId', '=', companyId)
    .where('setBy', '=', 'staff')
    .executeTakeFirst();
  return {
    tenorDays: own?.tenorDays ?? defaultTerms.tenorDays,
    initialMarginPercent: Decimal(own?.initialMarginPercent ?? defaultTerms.initialMarginPercent).toFixed(),
    maxUnrealisedLossMinor: own?.maxUnrealisedLoss ?? parseMoney(defaultTerms.maxUnrealisedLoss, 'AUD').minor,
  };
}
