import { sql } from 'kysely';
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

/** Gives the function that has each of these companies' `maxUnrealisedLossMinor`. */
export async function maxLossesOf(context: ReadContext, companyIds: readonly string[]) {
  const usual = parseMoney((await tenantOf(context)).settings.defaultTerms.maxUnrealisedLoss, 'AUD').minor;
  const rows = await context.tx
    .selectFrom('limits')
    .select(['holderId', 'maxUnrealisedLoss'])
    .where(sql<boolean>`holder_id = any(${companyIds})`)
    .where('setBy', '=', 'staff')
    .execute();
  const own = new Map(rows.map((row) => [row.holderId, row.maxUnrealisedLoss]));
  return (companyId: string) => own.get(companyId) ?? usual;
}
