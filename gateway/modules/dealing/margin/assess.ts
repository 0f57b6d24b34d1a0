import { memoize } from 'es-toolkit/function';
import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn } from '#shared/calendar/value-date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { Decimal, roundMoney } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import type { Company } from '../../parties/clients/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { tenantOf, type Tenant } from '../../parties/tenants/index.js';
import type { Client } from './book/clients.js';
import { Marker } from './book/marker.js';
import { lossBoundsIn } from './book/nets.js';
import type { OpenBook } from './book/open-book.js';
import { heldMinorOf, reviewCall } from './margin-call.js';

export function callStepMinorOf({ settings, baseCurrency }: Tenant): bigint {
  return roundMoney(Decimal(settings.marginRules.callStep), baseCurrency, 'up').minor;
}

/** `assess` works out, without changing anything, what a client's call and stop should now be at a given loss. */
export async function assessorOf(context: ReadContext) {
  const { now } = context;
  const [tenant, marker, { isHoliday }] = [
    await tenantOf(context),
    await Marker.of(context),
    await calendarOf(context),
  ];
  const { baseCurrency: currency, timeZone, settings } = tenant;
  const deadlineAfter = memoize((date: CalendarDate) =>
    momentIn(
      timeZone,
      addBusinessDays(openIn([currency], isHoliday), date, settings.marginRules.graceBusinessDays),
      settings.settlementCutOff,
    ),
  );
  const rules = {
    stepMinor: callStepMinorOf(tenant),
    releasePercent: settings.marginRules.releasePercent,
    dueAt: deadlineAfter(dateIn(timeZone, now)),
  };

  function assess({ account, deals }: Client, markedLossMinor: bigint | undefined) {
    const { id: companyId, collateralMinor, availableMinor } = account;
    const allowedMinor = marker.maxLossMinorOf(account);
    const [lossMinor, maxLossMinor] =
      allowedMinor === undefined ? [undefined, 0n] : [markedLossMinor, allowedMinor];
    const call = reviewCall(
      { companyId, currency, call: account.call, lossMinor, maxLossMinor, collateralMinor, availableMinor },
      rules,
      context,
    );

    // A call that the market has since made needless starts no stop.
    const isShort = lossMinor !== undefined && lossMinor > maxLossMinor + heldMinorOf(call);
    let stoppedFor: Company['stoppedFor'] = null;
    if (account.stoppedFor === 'declared') stoppedFor = 'declared';
    else if (call?.status === 'open' && now >= call.dueAt && (isShort || account.stoppedFor === 'unmetCall'))
      stoppedFor = 'unmetCall';
    else if (deals.some((deal) => deal.isOverdue && now >= deadlineAfter(deal.settlementDate)))
      stoppedFor = 'overdueDeal';
    else if (account.stoppedFor && account.hasDebts) stoppedFor = 'unpaidLoss';

    return { call, stoppedFor };
  }

  return { marker, assess };
}

/** The companies whose call or stop is out of date. */
export async function companiesToReview(context: ReadContext, book: OpenBook): Promise<string[]> {
  const clients = await book.clients(context);
  if (clients.length === 0) return [];
  const { marker, assess } = await assessorOf(context);
  const boundsOf = lossBoundsIn(marker);

  function standsAt(client: Client, lossMinor: bigint | undefined): boolean {
    const { call, stoppedFor } = assess(client, lossMinor);
    return call === client.account.call && stoppedFor === client.account.stoppedFor;
  }
  // Each rule has one threshold, so a standing that holds at two losses holds between them.
  const stands = (client: Client) =>
    boundsOf(client)?.every((lossMinor) => standsAt(client, lossMinor)) === true ||
    standsAt(client, marker.lossMinorOf(client));

  const ids = await mapInTurns(clients, (client) => (stands(client) ? undefined : client.account.id));
  return ids.filter((id) => id !== undefined);
}
