import { sql, type RawBuilder } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { Decimal, describeMoney, money, roundMoney } from '#shared/money/money';
import type { RuleInput, RuleTest } from '#shared/modules/compliance/monitoring/rules';
import type { Flow } from '../movements.js';
import type { Lookback } from './history.js';

/** What a check reads of the client's history and profile. Each check selects the fields that it uses. */
export interface Measure {
  readonly count?: bigint;
  readonly total?: bigint;
  readonly received?: bigint;
  readonly at?: Date | null;
  readonly expectedVolume?: string | null;
  readonly expectedCountries?: string[] | null;
}

/** A rule's test, made ready to run on one movement or on a year of them. */
export interface Check {
  /** Decided from the movement alone, so that most movements cost no query. */
  concerns(flow: Flow): boolean;
  /** One row of `Measure` for the movement `m`, from what was known when it happened. */
  readonly measure?: RawBuilder<unknown>;
  /** What `measure` reads as `history`. */
  readonly lookback?: Lookback;
  /** The values that fire the rule, or undefined. */
  judge(flow: Flow, measure: Measure): RuleInput[] | undefined;
  /** A pattern shows in one transaction after another, and gets one retrospective ticket in this time. */
  readonly quietHours?: number;
}

const MONTH_HOURS = 30 * 24;
const regions = new Intl.DisplayNames('en', { type: 'region' });
const countryName = (code: string | null) => (code && regions.of(code)) || 'Not known';
const inputs = (values: Record<string, string>): RuleInput[] =>
  Object.entries(values).map(([label, value]) => ({ label, value }));
const period = (hours: number) =>
  hours > 48 && hours % 24 === 0 ? `${hours / 24} days` : `${hours} hour${hours === 1 ? '' : 's'}`;
const daysFrom = (start: Date, { createdAt }: Flow) =>
  Math.floor((createdAt.getTime() - start.getTime()) / DAY_MS);

/** The client's movements in the hours up to `m`, which is one of them. */
const recent = (hours: number) => sql`from history h
  where h.company_id = m.company_id and h.seq <= m.seq and h.created_at > m.created_at - make_interval(hours => ${hours})`;
const sumOf = (filter: RawBuilder<unknown>) =>
  sql`coalesce(sum(h.base_minor) filter (where ${filter}), 0)::bigint`;
const COUNT = sql`coalesce(sum(h.n), 0)::bigint`;
const SAME_WAY = sql`h.direction = m.direction`;

export function checkOf(test: RuleTest, baseCurrency: string, homeCountry: string): Check {
  const minorOf = (amount: string) => roundMoney(Decimal(amount), baseCurrency, 'nearest').minor;
  const show = (minor: bigint | null) =>
    minor === null ? 'No rate to value it' : describeMoney(money(baseCurrency, minor));
  const goesOurWay = (flow: Flow) =>
    !('direction' in test) || test.direction === 'both' || test.direction === flow.direction;
  const minMinor = 'minAmount' in test && test.minAmount ? minorOf(test.minAmount) : 0n;
  // An amount that cannot be valued is taken to be large.
  const isLarge = (flow: Flow) => goesOurWay(flow) && (flow.baseMinor ?? minMinor) >= minMinor;
  const amountInputs = (flow: Flow) => ({
    Amount: show(flow.baseMinor),
    ...(minMinor > 0n && { Threshold: show(minMinor) }),
  });

  switch (test.type) {
    case 'largeAmount':
      return { concerns: isLarge, judge: (flow) => inputs(amountInputs(flow)) };

    case 'velocity':
      return {
        concerns: goesOurWay,
        lookback: { hours: test.hours },
        measure: sql`select ${COUNT} as count, ${sumOf(sql`true`)} as total ${recent(test.hours)} and ${SAME_WAY}`,
        judge: (_, { count = 0n, total = 0n }) =>
          count < test.count
            ? undefined
            : inputs({
                [`Transactions in ${period(test.hours)}`]: String(count),
                Threshold: String(test.count),
                'Their total': show(total),
              }),
        quietHours: test.hours,
      };

    case 'structuring': {
      const ceiling = minorOf(test.threshold);
      const floor = (ceiling * BigInt(100 - test.belowPercent)) / 100n;
      return {
        concerns: (flow) =>
          goesOurWay(flow) && flow.baseMinor !== null && flow.baseMinor >= floor && flow.baseMinor < ceiling,
        lookback: { hours: test.hours, only: sql`h.base_minor >= ${floor} and h.base_minor < ${ceiling}` },
        measure: sql`select ${COUNT} as count, ${sumOf(sql`true`)} as total ${recent(test.hours)} and ${SAME_WAY}`,
        judge: (_, { count = 0n, total = 0n }) =>
          count < test.count
            ? undefined
            : inputs({
                [`Just under the threshold in ${period(test.hours)}`]: String(count),
                Band: `${show(floor)} up to ${show(ceiling)}`,
                'Their total': show(total),
              }),
        quietHours: test.hours,
      };
    }

    case 'highRiskCountry': {
      const listedIn = ({ countryCode, otherCountries }: Flow) =>
        test.countries.filter((code) => code === countryCode || otherCountries.includes(code));
      return {
        concerns: (flow) => isLarge(flow) && listedIn(flow).length > 0,
        judge: (flow) =>
          inputs({ Country: listedIn(flow).map(countryName).join(', '), ...amountInputs(flow) }),
      };
    }

    case 'newBeneficiary':
      return {
        concerns: (flow) => flow.payeeKey !== null && isLarge(flow),
        measure: sql`select min(h.created_at) as at from movements h where h.payee_key = m.payee_key and h.seq < m.seq and not h.stopped`,
        judge: (flow, { at }) =>
          at && daysFrom(at, flow) >= test.days
            ? undefined
            : inputs({
                'First paid': at ? `${daysFrom(at, flow)} days before` : 'With this payment',
                'New for': `${test.days} days`,
                ...amountInputs(flow),
              }),
      };

    case 'thirdPartyPayer':
      return {
        concerns: (flow) => flow.payerWhitelisted === false && isLarge(flow),
        judge: (flow) =>
          inputs({
            Payer: flow.counterpartyName ?? 'Not known',
            "On the client's whitelist": 'No',
            ...amountInputs(flow),
          }),
      };

    case 'passThrough':
      return {
        concerns: (flow) => flow.direction === 'out',
        lookback: { hours: test.hours, followsDeposits: true },
        measure: sql`select ${sumOf(sql`h.direction = 'in'`)} as received,
          ${sumOf(sql`h.direction = 'out' and h.seq > (select min(h.seq) ${recent(test.hours)} and h.direction = 'in')`)} as total ${recent(test.hours)}`,
        judge: (_, { received = 0n, total = 0n }) =>
          received < minMinor || total * 100n < received * BigInt(test.percent)
            ? undefined
            : inputs({
                [`Received in ${period(test.hours)}`]: show(received),
                'Paid out since': show(total),
                Threshold: `${test.percent}% of at least ${show(minMinor)}`,
              }),
        quietHours: test.hours,
      };

    case 'dormantAccount':
      return {
        concerns: isLarge,
        measure: sql`select coalesce(
          (select max(h.created_at) from movements h where h.company_id = m.company_id and h.seq < m.seq),
          (select created_at from companies where id = m.company_id)) as at`,
        judge: (flow, { at }) =>
          !at || daysFrom(at, flow) < test.days
            ? undefined
            : inputs({
                'Without a transaction for': `${daysFrom(at, flow)} days`,
                'Dormant after': `${test.days} days`,
                ...amountInputs(flow),
              }),
      };

    case 'profileDeparture':
      return {
        concerns: () => true,
        lookback: { hours: MONTH_HOURS },
        measure: sql`select p.expected_monthly_volume::text as expected_volume, p.expected_countries,
          (select ${sumOf(SAME_WAY)} ${recent(MONTH_HOURS)} and p.expected_monthly_volume is not null) as total
          from aml_profiles p where p.company_id = m.company_id`,
        judge({ countryCode, direction }, { total = 0n, expectedVolume, expectedCountries }) {
          const declared = expectedCountries ?? [];
          const isOver =
            expectedVolume && total * 100n > minorOf(expectedVolume) * BigInt(test.volumePercent);
          const isElsewhere =
            test.checksCountries &&
            countryCode !== null &&
            declared.length > 0 &&
            ![...declared, homeCountry].includes(countryCode);
          if (!isOver && !isElsewhere) return undefined;
          return inputs({
            ...(isOver && {
              [`${direction === 'in' ? 'Received' : 'Sent'} in 30 days`]: show(total),
              'Declared for a month': show(minorOf(expectedVolume)),
              Threshold: `${test.volumePercent}% of that`,
            }),
            ...(isElsewhere && {
              Country: countryName(countryCode),
              'Declared countries': declared.map(countryName).join(', '),
            }),
          });
        },
        quietHours: 7 * 24,
      };
  }
}
