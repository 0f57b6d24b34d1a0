// What an export says of itself: its dates, and its totals in each currency.
import { Decimal } from '../../money/money.js';
import { say, type Language, type Text } from '../../text/language.js';
import type { SheetRow } from './sheet.js';

/** A period, which may be open at one end, or the day or time as at which the rows stand. */
export type Span = { readonly from?: string; readonly to?: string } | { readonly asAt: string };

export interface Total {
  readonly header: string;
  readonly currencyCode: string;
  readonly amount: string;
}

const TEXT = {
  period: ['Period', '期间'],
  asAt: ['As at', '截至'],
  between: ['{{from}} to {{to}}', '{{from}} 至 {{to}}'],
  since: ['from {{from}}', '自 {{from}} 起'],
  until: ['up to {{to}}', '截至 {{to}}'],
  exported: ['Exported', '导出时间'],
  total: ['Total: {{header}}', '合计：{{header}}'],
  leftOut: [
    'Records not in the totals (replaced, cancelled or never carried out)',
    '未计入合计的记录数（已被替代、已取消或未执行）',
  ],
} as const satisfies Record<string, Text>;

const decimalsIn = (amount: string) => amount.split('.')[1]?.length ?? 0;

/** Amounts are added up exactly, and only within a column and a currency. */
export class Totals {
  leftOut = 0;
  private readonly columns = new Map<string, Map<string, string>>();

  add({ header, currencyCode, amount }: Total): void {
    const sums = this.columns.get(header) ?? new Map<string, string>();
    const sum = sums.get(currencyCode) ?? '0';
    const decimals = Math.max(decimalsIn(sum), decimalsIn(amount));
    this.columns.set(header, sums.set(currencyCode, Decimal(sum).plus(amount).toFixed(decimals)));
  }

  get all(): Total[] {
    return [...this.columns].flatMap(([header, sums]) =>
      [...sums]
        .sort(([one], [other]) => one.localeCompare(other))
        .map(([currencyCode, amount]) => ({ header, currencyCode, amount })),
    );
  }
}

function datesOf(span: Span, language: Language): string {
  if ('asAt' in span) return span.asAt;
  const { from = '', to = '' } = span;
  return say(TEXT[from && to ? 'between' : from ? 'since' : 'until'], language, { from, to });
}

/** For a file's name. */
export const datedTitle = (title: string, span: Span, language: Language = 'en-AU') =>
  `${title} ${datesOf(span, language).replaceAll(':', '.')}`;

interface Summary {
  readonly title: string;
  readonly span: Span;
  /** As the reader's clock showed it, with that clock's zone. */
  readonly exportedAt: string;
  readonly totals: Totals;
  readonly language?: Language;
}

export function summaryRows({ title, span, exportedAt, totals, language = 'en-AU' }: Summary): SheetRow[] {
  const t = (key: keyof typeof TEXT, header = '') => say(TEXT[key], language, { header });
  return [
    [title, null, null],
    [t('asAt' in span ? 'asAt' : 'period'), datesOf(span, language), null],
    [t('exported'), exportedAt, null],
    ...totals.all.map(({ header, currencyCode, amount }) => [t('total', header), currencyCode, amount]),
    ...(totals.leftOut > 0 ? [[t('leftOut'), null, String(totals.leftOut)]] : []),
  ];
}
