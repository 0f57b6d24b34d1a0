import { randomUUID } from 'node:crypto';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import type { IsHoliday } from '#shared/calendar/value-date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { needsTown } from '#shared/modules/transfers/beneficiaries/bank-details';
import { channelRefusals, type Verdict } from '#shared/modules/transfers/channels/channel';
import type { Refusal } from '#shared/contract/refusal';
import type { Money } from '#shared/money/money';
import {
  MAX_SCHEDULE_DAYS,
  paymentRefusals,
  type BankNeed,
  type ChargeType,
} from '#shared/modules/transfers/payments/contract';
import { feeMinorOf } from '#shared/modules/transfers/payments/fees';
import {
  listedPurposeCode,
  needsPurposeCode,
  purposeCodesOf,
  usualPurposeCodeOf,
} from '#shared/modules/transfers/payments/purpose-codes';
import type { Language } from '#shared/text/language';
import type { ReadContext } from '#gateway/platform/commands/context';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { isMoneyServiceBusiness } from '../bank-accounts/index.js';
import { isLegible } from '../bank-formats/index.js';
import {
  Headroom,
  networkOf,
  reachOf,
  route,
  sendDateOf,
  type Channel,
  type Consignment,
  type Network,
} from '../channels/index.js';
import { getCompany, type Company } from '../../parties/clients/index.js';
import { missingProofsOf } from '../../parties/customers/index.js';
import { audMinorOf } from '../../money/limits/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { tenantOf, type Tenant } from '../../parties/tenants/index.js';
import { carriedOf, misfitOn, tooLong, type Carried, type Order } from './carried.js';
import { countryNameOf, lackingOn, refusalFor, unknownCode } from './lacking.js';
import { authorisersNeededFor, type Plan } from './payment.js';
import { invoiceKeyOf } from './repeats.js';

/** Works out a company's fees, channels and dates. It reads all that it needs once, so a batch can ask it for every row. */
export class Planner {
  private readonly schedules = new Map<string, Pick<Plan, 'sendDate' | 'sendFrom'>>();

  private constructor(
    private readonly context: ReadContext,
    private readonly tenant: Tenant,
    private readonly company: Company,
    private readonly network: Network,
    private readonly isHoliday: IsHoliday,
    private readonly needsPobo: boolean,
  ) {}

  /** For one that will `plan`, and so must know the balances. A payment that is being amended does not count against them. */
  static async forRouting(context: ReadContext, companyId: string, amendingId?: string): Promise<Planner> {
    return Planner.of(context, companyId, await Headroom.of(context, amendingId));
  }

  static async of(context: ReadContext, companyId: string, headroom?: Headroom): Promise<Planner> {
    const [tenant, company] = [await tenantOf(context), await getCompany(context, companyId)];
    const rule = company.category === 'individual' ? 'nobody' : tenant.settings.poboRequiredOf;
    const needsPobo =
      rule === 'allBusinesses' ||
      (rule === 'moneyServiceBusinesses' && (await isMoneyServiceBusiness(context, companyId)));
    return new Planner(
      context,
      tenant,
      company,
      { ...(await networkOf(context, companyId)), headroom },
      (await calendarOf(context)).isHoliday,
      needsPobo,
    );
  }

  get today(): CalendarDate {
    return dateIn(this.tenant.timeZone, this.context.now);
  }

  feeMinorOf(amount: Money, chargeType: ChargeType = 'SHA'): bigint {
    return feeMinorOf(amount, chargeType, [...this.network.terms.fees, ...this.tenant.settings.paymentFees]);
  }

  /** Why the payment cannot be made, if it cannot. */
  objectionTo(order: Order): Refusal | undefined {
    const { beneficiary, customer } = order;
    const isAbroad = this.isAbroad(beneficiary);
    const { capabilities } = this.network.terms;
    const kinds = [
      isAbroad ? 'international' : 'domestic',
      ...(beneficiary.method === 'bankAccount' ? [] : [beneficiary.method]),
    ] as const;
    if (kinds.some((kind) => !capabilities[kind]) || (customer && !capabilities.pobo))
      return channelRefusals.notEnabledForCompany();
    if (customer && !isAbroad) return paymentRefusals.poboCrossBorderOnly();
    if (customer && missingProofsOf(customer).length > 0)
      return paymentRefusals.customerUndocumented({ name: customer.name });
    if (!customer && isAbroad && beneficiary.type === 'individual' && this.needsPobo)
      return paymentRefusals.poboNeeded();
    return this.objectionOfChannels(carriedOf(order, this.company));
  }

  /** What a form asks for. It goes by the destination, since staff may move a payment to any channel. */
  needsOf({ beneficiary, customer }: Pick<Order, 'beneficiary' | 'customer'>): BankNeed[] {
    const destination = { ...beneficiary, currencyCode: beneficiary.currency };
    const [isAbroad, hasAddresses] = [
      this.isAbroad(beneficiary),
      needsTown(destination, this.tenant.countryCode),
    ];
    return whichOf({
      beneficiaryCity: hasAddresses && !isLegible(beneficiary.city),
      payerCity: hasAddresses && isAbroad && !isLegible((customer ?? this.company.profile).city),
      purposeCode: isAbroad && needsPurposeCode(destination),
    });
  }

  /** A refusal for each thing without which its channel's bank would reject it. */
  gapsIn(order: Order): Refusal[] {
    const { beneficiary, purpose } = order;
    const [carried, purposeCode] = [carriedOf(order, this.company), this.purposeCodeOf(order)];
    const lacksOn = (channel: Channel) =>
      lackingOn(channel, { ...carried, purposeCode }, this.isAbroad(beneficiary));
    // Routing is the slow part, and most rows of a batch lack nothing on any channel.
    const mayLack = this.network.channels.some((each) => lacksOn(each).length > 0);
    const channel = mayLack && route(this.consignmentOf(carried), this.network).channel;
    const lacking = channel ? lacksOn(channel) : [];
    const unknown =
      purpose.purposeCode && !purposeCode && this.hasPurposeCodes(beneficiary)
        ? [unknownCode(purpose.purposeCode, beneficiary.countryCode, this.language)]
        : [];
    return [...unknown, ...lacking.map((need) => refusalFor(need, carried, this.language))];
  }

  /** All that `require` does, and what a preview cannot yet ask. */
  requireWhole(order: Order): void {
    this.require(order);
    const [gap] = this.gapsIn(order);
    if (gap) throw gap;
  }

  require(order: Order): void {
    const date = order.purpose.paymentDate;
    if (date && (date < this.today || date > addDays(this.today, MAX_SCHEDULE_DAYS)))
      throw paymentRefusals.paymentDateOutOfRange();
    const objection = this.objectionTo(order);
    if (objection) throw objection;
  }

  plan(order: Order, reason: Plan['reason']): Plan {
    const { amount, beneficiary, purpose } = order;
    const carried = carriedOf(order, this.company);
    const { channel, routing } = route(this.consignmentOf(carried), this.network);
    const channelId = channel?.id ?? null;
    if (channel) this.network.headroom?.take(channel.id, amount);
    const paymentDate = purpose.paymentDate ?? null;
    return {
      reason,
      purposeCode: this.purposeCodeOf(order),
      feeMinor: this.feeMinorOf(amount, purpose.chargeType),
      beneficiaryId: beneficiary.id,
      payeeCheck: beneficiary.payeeCheck,
      changedDetails: order.changedDetails ?? null,
      chargeType: purpose.chargeType ?? 'SHA',
      invoiceNumber: purpose.invoiceNumber || null,
      invoiceKey: invoiceKeyOf(purpose.invoiceNumber),
      invoiceDate: purpose.invoiceDate ?? null,
      adviceTo: purpose.adviceTo ?? beneficiary.email,
      uetr: this.isAbroad(beneficiary) ? randomUUID() : null,
      paymentDate,
      channelId,
      routing,
      authorisersNeeded: this.authorisersFor(amount, channelId),
      ...carried,
      ...this.schedule({ channelId, currency: amount.currency, paymentDate }),
    };
  }

  /** When it goes, if it were ready now. */
  schedule({
    channelId,
    currency,
    paymentDate,
  }: Pick<Plan, 'channelId' | 'currency' | 'paymentDate'>): Pick<Plan, 'sendDate' | 'sendFrom'> {
    const key = [channelId, currency, paymentDate, this.context.now.getTime()].join();
    const known = this.schedules.get(key);
    if (known) return known;
    const channel = this.network.channels.find(({ id }) => id === channelId) ?? {
      cutOff: null,
      timeZone: this.tenant.timeZone,
    };
    const sendDate = sendDateOf(channel, currency, paymentDate, this.context.now, this.isHoliday);
    const schedule = { sendDate, sendFrom: momentIn(channel.timeZone, sendDate, '00:00') };
    this.schedules.set(key, schedule);
    return schedule;
  }

  /** Staff may overrule the order of choice and the AUD method, but nothing that stops the channel carrying it. */
  reroute(
    plan: Plan,
    channelId: string,
  ): Pick<Plan, 'channelId' | 'routing' | 'authorisersNeeded'> | Verdict {
    const { channels, terms, aud } = this.network;
    const rail = channels.find(({ id }) => id === channelId)?.rail;
    const audMethod = rail === 'npp' ? 'npp' : 'directEntry';
    const network = {
      channels,
      aud: { ...aud, autoSwitch: false },
      terms: { ...terms, audMethod, poboChannelId: null, channelIds: [channelId] },
    } satisfies Network;
    const { channel, routing: verdicts } = route(this.consignmentOf(plan), network);
    if (channel?.id !== channelId)
      return verdicts.find((each) => each.channelId === channelId)?.verdict ?? 'disabled';
    const authorisersNeeded = Math.max(plan.authorisersNeeded, this.authorisersFor(plan, channelId));
    const routing = [{ channelId, name: channel.name, verdict: 'chosenByStaff' as const }];
    return { channelId, routing, authorisersNeeded };
  }

  private authorisersFor(amount: Money, channelId: string | null): number {
    return authorisersNeededFor(
      audMinorOf(this.context, amount),
      channelId,
      this.tenant.settings.authorisationRules,
    );
  }

  private get language(): Language {
    const { actor } = this.context;
    return actor.kind === 'system' ? 'en-AU' : actor.language;
  }

  private hasPurposeCodes(beneficiary: Order['beneficiary']): boolean {
    return this.isAbroad(beneficiary) && purposeCodesOf(beneficiary).length > 0;
  }

  private purposeCodeOf({ beneficiary, purpose: { purposeCode, reason = 'other' } }: Order): string | null {
    if (!this.isAbroad(beneficiary)) return null;
    return (
      (purposeCode ? listedPurposeCode(beneficiary, purposeCode) : usualPurposeCodeOf(beneficiary, reason)) ??
      null
    );
  }

  private isAbroad({ countryCode }: { countryCode: string }): boolean {
    return countryCode !== this.tenant.countryCode;
  }

  private consignmentOf(carried: Carried): Consignment {
    const { payee, currency, customerId } = carried;
    return {
      amount: carried,
      countryCode: payee.countryCode,
      reach: reachOf(payee, currency),
      isPobo: customerId !== null,
      misfitOn: (channel) => misfitOn(channel, carried, this.isAbroad(payee)),
    };
  }

  private objectionOfChannels(carried: Carried): Refusal | undefined {
    const consignment = this.consignmentOf(carried);
    if (route(consignment, this.network).channel) return undefined;
    const ifItFitted = route({ ...consignment, misfitOn: undefined }, this.network).channel;
    const misfit = ifItFitted && consignment.misfitOn?.(ifItFitted);
    if (misfit) return tooLong(misfit, this.language);
    const country = countryNameOf(consignment.countryCode, this.language);
    return channelRefusals.methodUnavailable({ currency: carried.currency, country });
  }
}
