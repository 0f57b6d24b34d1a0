// What a move of the market does to collateral, day by day, until the deals behind it have settled.
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { amountOf, money } from '#shared/money/money';
import { mapInTurns } from '#gateway/platform/turns';

/** One client or provider, in one market. All amounts are in the base currency. */
export interface Stake {
  /** For whoever posts the collateral. */
  readonly results: readonly { readonly settlementDate: CalendarDate; readonly minor: bigint }[];
  /** What stands posted at the end of a day on which the open deals' results sum to this. */
  heldOn(day: CalendarDate, resultMinor: bigint): bigint;
}

export interface Stakes {
  readonly before: readonly Stake[];
  readonly after: readonly Stake[];
}

/** Adds each day's change in what is held. A deal that is due or late stands until tomorrow. */
function addFlows(
  flows: Map<CalendarDate, bigint>,
  stake: Stake,
  sign: bigint,
  firstDays: readonly CalendarDate[],
) {
  const tomorrow = addDays(firstDays[0] ?? '', 1);
  const settling = new Map(firstDays.map((day) => [day, 0n]));
  for (const { settlementDate, minor } of stake.results) {
    const day = settlementDate > tomorrow ? settlementDate : tomorrow;
    settling.set(day, (settling.get(day) ?? 0n) + minor);
  }
  let [openMinor, heldMinor] = [stake.results.reduce((sum, { minor }) => sum + minor, 0n), 0n];
  for (const day of [...settling.keys()].sort()) {
    openMinor -= settling.get(day) ?? 0n;
    const change = stake.heldOn(day, openMinor) - heldMinor;
    heldMinor += change;
    flows.set(day, (flows.get(day) ?? 0n) + sign * change);
  }
}

/** `firstDays` are today, and then those on which calls fall due. */
export async function cashByDay(
  currency: string,
  firstDays: readonly CalendarDate[],
  clients: Stakes,
  providers: Stakes,
) {
  async function flowsOf({ before, after }: Stakes) {
    const flows = new Map<CalendarDate, bigint>();
    await mapInTurns(before, (stake) => addFlows(flows, stake, -1n, firstDays));
    await mapInTurns(after, (stake) => addFlows(flows, stake, 1n, firstDays));
    return flows;
  }
  const [paidIn, paidOut] = [await flowsOf(clients), await flowsOf(providers)];
  const show = (minor: bigint) => amountOf(money(currency, minor));
  let [heldMinor, postedMinor] = [0n, 0n];
  return [...new Set([...paidIn.keys(), ...paidOut.keys()])].sort().flatMap((day) => {
    const [inMinor, outMinor] = [paidIn.get(day) ?? 0n, paidOut.get(day) ?? 0n];
    if (inMinor === 0n && outMinor === 0n) return [];
    heldMinor += inMinor;
    postedMinor += outMinor;
    return {
      day,
      fromClients: show(inMinor),
      toProviders: show(outMinor),
      withProviders: show(postedMinor),
      net: show(heldMinor - postedMinor),
    };
  });
}
