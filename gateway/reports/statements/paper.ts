import { amountOf, describeMoney, money, parseMoney } from '#shared/money/money';
import type { Period } from '#shared/reports/period';
import type { ClientStatement } from '#shared/reports/statement';
import { STATEMENT_TEXT } from '#shared/reports/statement-text';
import { TRANSACTION_NAMES } from '#shared/reports/transaction-names';
import { say, type Language, type TextValues } from '#shared/text/language';
import type { Tenant } from '../../modules/parties/tenants/index.js';
import type { Line } from './statement.js';

/** A statement in one language, with each currency's lines under it: what both kinds of file are drawn from. */
export function paperOf(
  statement: ClientStatement,
  lines: readonly Line[],
  period: Period,
  tenant: Tenant,
  language: Language,
) {
  return {
    ...statement,
    period,
    tenant,
    language,
    name: `statement-${statement.referenceNo}-${period.from}-${period.to}`,
    t: (key: keyof typeof STATEMENT_TEXT, values?: TextValues) => say(STATEMENT_TEXT[key], language, values),
    options: statement.options.map((option) => ({
      ...option,
      details: say(STATEMENT_TEXT.protectedAt, language, {
        product: say(STATEMENT_TEXT[option.product], language),
        amount: describeMoney(parseMoney(option.amount, option.currencyCode)),
        rate: option.strike,
      }),
    })),
    balances: statement.balances.map((balance) => {
      const opening = parseMoney(balance.opening, balance.currencyCode);
      return {
        ...balance,
        lines: lines
          .filter((line) => line.currency === opening.currency)
          .map((line) => ({
            ...line,
            type: say(TRANSACTION_NAMES[line.kind], language),
            balance: amountOf(money(opening.currency, opening.minor + line.movedMinor)),
          })),
      };
    }),
  };
}

export type Paper = ReturnType<typeof paperOf>;
