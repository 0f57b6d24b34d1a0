import { limitRefusals } from '#shared/modules/money/limits/contract';
import { amountOf, Decimal, parseMoney } from '#shared/money/money';
import { valueIn } from '#shared/money/market';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import { todayOf } from '../../parties/tenants/index.js';
import { companyLimitRows, memberLimitRows } from './queries.js';

function worthIn({ market }: ReadContext, currency: string, aud: string): string {
  const worth = valueIn(currency, parseMoney(aud, 'AUD'), market);
  if (!worth) throw limitRefusals.limitNotMeasurable({ currency });
  return amountOf(worth);
}

export async function companyEquivalents(context: ReadContext<User>, currencyCode: string) {
  const company = await findRow(context, companyLimitRows, ownCompanyId(context.actor));
  return {
    currencyCode,
    singleConversion: worthIn(context, currencyCode, company.singleConversion.effective),
    singlePayment: worthIn(context, currencyCode, company.singlePayment.effective),
    hedgingAvailable: worthIn(context, currencyCode, company.hedgingAvailable),
  };
}

export async function ownEquivalents(context: ReadContext<User>, currencyCode: string) {
  const company = await findRow(context, companyLimitRows, ownCompanyId(context.actor));
  const member = await findRow(context, memberLimitRows, context.actor.id);

  function single(name: 'singleConversion' | 'singlePayment'): string {
    const [own, shared] = [member[name].effective, company[name].effective];
    return worthIn(context, currencyCode, own !== null && Decimal(own).lt(shared) ? own : shared);
  }

  const today = await todayOf(context);
  const used = member.lastUsed?.day === today ? member.lastUsed.amount : '0';
  const daily = member.dailyTotal.effective;
  return {
    currencyCode,
    singleConversion: single('singleConversion'),
    singlePayment: single('singlePayment'),
    dailyAvailable:
      daily &&
      worthIn(context, currencyCode, Decimal(daily).gt(used) ? Decimal(daily).minus(used).toFixed(2) : '0'),
  };
}
