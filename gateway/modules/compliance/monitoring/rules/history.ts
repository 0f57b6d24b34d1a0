// The relation `history`, which a check measures: a client's movements, each row standing for `n` of them.
import { sql, type RawBuilder } from 'kysely';

export interface Lookback {
  readonly hours: number;
  /** Which movements `h` count at all. */
  readonly only?: RawBuilder<unknown>;
  /** The check asks which payments came after which deposit. */
  readonly followsDeposits?: true;
}

export const everyMovement = ({ only = sql`true` }: Lookback) => sql`history as not materialized (
  select company_id, direction, seq, created_at, base_minor, 1 as n from movements h where ${only})`;

/**
 * For a set of one client's movements, which would otherwise each add up nearly the same past. What lies in the period
 * of every one of them is summed once, into a row for each direction. Only the movements at either edge stay apart.
 */
export function condensedFor(ids: readonly string[], { hours, only = sql`true`, followsDeposits }: Lookback) {
  const period = sql`make_interval(hours => ${hours})`;
  const inSpan = sql`movements h where h.company_id = (select company_id from span)
    and h.created_at > (select first_opens from span) and h.seq <= (select last_seq from span) and ${only}`;
  const depositsBefore = followsDeposits
    ? sql`, case when direction = 'out' then width_bucket(h.seq, array(select seq from ${inSpan} and direction = 'in' order by seq)) end`
    : sql``;
  return sql`span as materialized (
      select company_id, min(seq) as first_seq, max(seq) as last_seq,
        min(created_at) - ${period} as first_opens, max(created_at) - ${period} as last_opens
      from movements where id = any(${ids}::uuid[]) group by company_id),
    history as materialized (
      select company_id, direction, min(seq) as seq, max(created_at) as created_at, sum(base_minor) as base_minor, count(*) as n
      from ${inSpan}
      group by company_id, direction,
        case when h.seq > (select first_seq from span) or h.created_at <= (select last_opens from span) then h.seq end
        ${depositsBefore})`;
}
