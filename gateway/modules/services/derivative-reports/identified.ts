// Lines with the identifiers that they would be sent under now, and what they still lack.
import { sql } from 'kysely';
import type { Missing } from '#shared/modules/services/derivative-reports/line';
import { tradeVersions, WITHDRAWALS, type Line, type Trade } from './store.js';

type OfTrade = Pick<
  Trade,
  | 'kind'
  | 'dealId'
  | 'role'
  | 'referenceNo'
  | 'product'
  | 'pair'
  | 'terms'
  | 'expiresOn'
  | 'knockedInAt'
  | 'ending'
>;

export interface IdentifiedLine extends Line {
  readonly seq: bigint;
  readonly ownLei: string | null;
  readonly partyName: string;
  readonly partyLei: string | null;
  /** A client's. */
  readonly partyReference: string | null;
  readonly partyCountry: string | null;
  readonly isIndividual: boolean;
  readonly uti: string | null;
  readonly priorUti: string | null;
  readonly upi: string | null;
  readonly identity: string;
  readonly tradeExclusion: string | null;
  readonly missing: Missing[];
  readonly reportReferenceNo: string | null;
  readonly version: number;
}

/** Collateral has no trade. */
export type IdentifiedRecord = IdentifiedLine & (OfTrade | Record<keyof OfTrade, null>);

/** For the party of the row `of`, and the product of the trade `t`. */
export const joinIdentifiers = (of: string) => sql`
  left join companies as client on client.id = ${sql.ref(`${of}.companyId`)}
  left join aml_profiles as profile on profile.company_id = client.id
  left join providers as provider on lower(provider.name) = lower(${sql.ref(`${of}.providerName`)})
  left join provider_identifiers as known on known.provider_id = provider.id
  left join upis on (upis.product, upis.pair) = (t.product, t.pair)`;

export const PARTY_LEI = sql`coalesce(profile.lei, known.lei)`;
export const IDENTITY = sql`concat(${PARTY_LEI}, ' ', upis.upi)`;

const OWN_LEI = sql`(select settings ->> 'reportingLei' from tenants)`;

const LACKS = {
  ownLei: sql`${OWN_LEI} is null`,
  providerLei: sql`l.provider_name is not null and known.lei is null`,
  providerUti: sql`known.gives_uti and t.id is not null and t.given_uti is null and t.sent_as is null
    and coalesce(t.ending, '') <> all(${WITHDRAWALS})`,
  upi: sql`t.id is not null and upis.upi is null`,
  closingRate: sql`l.action = 'VALU' and l.figures is null`,
  // The repository takes a trade's events only in order.
  earlierLine: sql`exists (
    select from derivative_lines as earlier where earlier.trade_id = l.trade_id and not earlier.is_daily
      and earlier.status in ('prepared', 'rejected') and (earlier.occurred_at, earlier.seq) < (l.occurred_at, l.seq))`,
} satisfies Record<Missing, unknown>;

const MISSING = sql`array_remove(array[${sql.join(
  Object.entries(LACKS).map(([name, lacks]) => sql`case when ${lacks} then ${sql.lit(name)} end`),
)}], null)`;

export const IDENTIFIED_LINES = sql<IdentifiedRecord>`(
  select l.*, t.kind, t.deal_id, t.role, t.reference_no, t.product, t.pair, t.terms, t.expires_on, t.knocked_in_at, t.ending,
    t.exclusion as trade_exclusion, ${OWN_LEI} as own_lei, coalesce(client.name, l.provider_name) as party_name,
    ${PARTY_LEI} as party_lei, client.reference_no as party_reference, client.country_code as party_country,
    client.category is not distinct from 'individual' as is_individual, upis.upi, ${IDENTITY} as identity,
    coalesce(t.given_uti, ${OWN_LEI} || t.code) as uti, coalesce(prior.given_uti, ${OWN_LEI} || prior.code) as prior_uti,
    case when l.status in ('due', 'rejected') then ${MISSING} else '{}' end as missing,
    report.reference_no as report_reference_no, ${tradeVersions.column('l.tradeId')} as version
  from derivative_lines as l
  left join derivative_trades as t on t.id = l.trade_id
  left join derivative_trades as prior on prior.id = t.prior_id and prior.exclusion is null
  left join derivative_reports as report on report.id = l.report_id
  ${joinIdentifiers('l')})`;
