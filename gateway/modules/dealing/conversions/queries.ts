import { sql } from 'kysely';
import type { Audience } from '#shared/access/permissions';
import type { CalendarDate } from '#shared/calendar/date';
import type { ParsedFilterOf } from '#shared/contract/feed';
import {
  CONVERSION_CHANGERS as changers,
  conversionsFeed,
  CORRECTION_STEPS,
  rolloversFeed,
  STAFF_DECISIONS,
} from '#shared/modules/dealing/conversions/contract';
import { amountOf, money } from '#shared/money/money';
import { presentSides, spreadOf } from '#shared/money/deal';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isOrContains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { mayDecide, mayDecideRequest, memberRequestOn } from '../../money/approvals/index.js';
import { toIndividuals } from '../../parties/clients/index.js';
import { SOURCE_TOPIC } from '../../money/funding/index.js';
import { mayAcceptPrice } from './commands/decide.js';
import {
  can,
  holdsCredit,
  isUnsettled,
  marginIn,
  UNSETTLED,
  wasDealt,
  type Amendment,
  type Conversion,
} from './conversion.js';
import { amendmentDecisions } from './proposals.js';

interface Relative {
  id: string;
  referenceNo: string;
}

const relative = sql`jsonb_build_object('id', kin.id, 'referenceNo', kin.reference_no)`;
const boundMinor = sql<bigint>`(
  select coalesce(sum(minor), 0)::bigint from funding_requests where source_id = conversions.id and status = 'open')`;

/** The ledger's own day for the settlement of the conversions aliased `table`, which a statement shows too. */
export const settledOnIn = (table: string) => sql<CalendarDate | null>`(
  select value_date from journals where cause_id = ${sql.ref(`${table}.id`)} and cause_kind = 'conversion' and cause_step = 'settled')`;

const isAmending = sql<boolean>`conversions.amendment is not null`;
const isChanging = sql<boolean>`(${isAmending} or conversions.correction is not null)`;

type Filter = Partial<ParsedFilterOf<typeof conversionsFeed>>;

function query(tx: Sql, { status, type, category, familyId, waitsFor, search }: Filter, audience: Audience) {
  let rows = tx
    .selectFrom('conversions')
    .innerJoin('companies', 'companies.id', 'conversions.companyId')
    .leftJoin('loans', 'loans.conversionId', 'conversions.id')
    .selectAll('conversions')
    .select([
      'loans.id as loanId',
      'loans.marginMinor as creditMarginMinor',
      'companies.name as companyName',
      memberRequestOn('conversion', 'conversions', isAmending),
      amendmentDecisions.column('conversions.id', isChanging).as('staffDecision'),
      boundMinor.as('boundMinor'),
      settledOnIn('conversions').as('settledOn'),
      sql<Relative | null>`(select ${relative} from conversions kin where kin.id = conversions.parent_id)`.as(
        'parentConversion',
      ),
      sql<Relative[]>`(
        select coalesce(jsonb_agg(${relative} order by kin.seq), '[]') from conversions kin where kin.parent_id = conversions.id)`.as(
        'childConversions',
      ),
      sql<Relative | null>`(select ${relative} from conversions kin where kin.id = conversions.corrects_id)`.as(
        'corrects',
      ),
      sql<Relative | null>`case when conversions.status in ('amended', 'voided') then (
        select ${relative} from conversions kin where kin.corrects_id = conversions.id) end`.as(
        'correctedBy',
      ),
    ]);
  if (status) rows = rows.where('conversions.status', 'in', status);
  if (type) rows = rows.where('conversions.type', 'in', type);
  if (category) rows = rows.where('companies.category', '=', category);
  if (familyId) rows = rows.where('familyId', '=', familyId);
  if (waitsFor)
    rows = rows
      .where(audience === 'staff' ? isChanging : isAmending)
      .where(sql`coalesce(amendment, correction) -> 'waitsFor' ->> 0`, 'in', waitsFor);
  if (search)
    rows = rows.where(isOrContains('CV', ['conversions.referenceNo', 'companies.name', 'pair'], search));
  return rows;
}

type ConversionRecord = Awaited<ReturnType<ReturnType<typeof query>['executeTakeFirstOrThrow']>>;

function mayDecideAmendment(viewer: User, amendment: Amendment, record: ConversionRecord): boolean {
  const [gate] = amendment.waitsFor;
  if (gate === 'newPrice') return may(viewer, changers.anyone) && mayAcceptPrice(viewer, amendment);
  if (gate === 'companyAdmin') return mayDecideRequest(viewer, 'conversion', record.memberRequest);
  return (
    gate !== undefined &&
    may(viewer, STAFF_DECISIONS[gate][0].access) &&
    mayApprove(record.staffDecision, viewer)
  );
}

const amendmentSeen = ({ amendment, correction }: Conversion, viewer: User): Amendment | null =>
  amendment ?? (viewer.kind === 'staff' ? correction : null);

function actionsOf(conversion: ConversionRecord, viewer: User) {
  const amendment = amendmentSeen(conversion, viewer);
  const decides = mayDecide(viewer, 'conversion', conversion);
  const decidesAmendment = amendment !== null && mayDecideAmendment(viewer, amendment, conversion);
  const changes = may(viewer, changers.anyone);
  const manages = changes && isUnsettled(conversion);
  const isFree = amendment === null && conversion.boundMinor === 0n;
  const isChangeable = isFree && !holdsCredit(conversion);
  const corrects = can(conversion, 'corrected') && amendment === null && may(viewer, changers.treasury);
  return whichOf({
    approve: decides,
    reject: decides,
    withdraw: can(conversion, 'withdrawn') && !decides && changes,
    confirmation: wasDealt(conversion),
    split: manages && isChangeable,
    changeDate: manages && isChangeable,
    cancel: manages && isFree,
    correct: corrects,
    void: corrects,
    decideAmendment: decidesAmendment,
    withdrawAmendment:
      amendment !== null && changes && (!decidesAmendment || amendment.waitsFor[0] === 'newPrice'),
    unbind: manages && conversion.boundMinor > 0n,
    prioritise: manages && !conversion.funded && conversion.priority !== 1,
  });
}

function present(conversion: ConversionRecord, viewer: User) {
  const { costMinor, marginCurrency, creditMarginMinor, status } = conversion;
  const amendment = amendmentSeen(conversion, viewer);
  const timeline = timelineFor(viewer, conversion.timeline, CORRECTION_STEPS);
  const spread = spreadOf(conversion, conversion.costRate);
  const nameOf = (name: string, { byStaff }: Conversion | Amendment) =>
    byStaff && viewer.kind === 'client' ? null : name;
  return {
    // Not the spread first: V8 would clone the record's shape, and adding fields to a clone is slow.
    exchangeRate: conversion.rate,
    ...conversion,
    ...presentSides(conversion),
    spread: amountOf(spread),
    spreadGlobal:
      creditMarginMinor === null
        ? null
        : amountOf(
            money(
              conversion.sellCurrency,
              status === 'cancelled' || status === 'voided' || conversion.correctedBy
                ? 0n
                : creditMarginMinor,
            ),
          ),
    isOptionRelated: conversion.optionId !== null,
    tenorWeeks: conversion.creditWeeks,
    profitCurrency: spread.currency,
    initialMargin: amountOf(marginIn(conversion)),
    marginCurrencyCode: marginCurrency,
    amendmentCost: costMinor === null ? null : amountOf(money(marginCurrency, costMinor)),
    boundAmount: amountOf(money(conversion.buyCurrency, conversion.boundMinor)),
    amendment: amendment && { ...amendment, requestedBy: nameOf(amendment.requestedBy, amendment) },
    originalSettlementDate: conversion.originalDate,
    userName: nameOf(conversion.createdBy, conversion),
    creationTime: conversion.createdAt.toISOString(),
    version: timeline.length,
    timeline,
    allowedActions: actionsOf(conversion, viewer),
  };
}

const shared = {
  topics: ['conversion', SOURCE_TOPIC],
  sorts: sortsForAll({
    settlementDate: 'settlementDate',
    currencyPair: 'pair',
    sellAmount: 'sellMinor',
    buyAmount: 'buyMinor',
  }),
  present,
};

export const conversionRows = feedSource<typeof conversionsFeed, ConversionRecord>({
  ...shared,
  feed: conversionsFeed,
  isPrecompiled: true,
  wordIndex: 'conversions',
  scope: 'company',
  ranges: { sides: ['sell', 'buy'], valueDate: 'settlementDate' },
  confinement: toIndividuals(conversionsFeed.access),
  query,
});

export const rolloverRows = feedSource<typeof rolloversFeed, ConversionRecord>({
  ...shared,
  feed: rolloversFeed,
  scope: 'tenant',
  query: (tx, { search }) => query(tx, { search, waitsFor: ['hrr'] }, 'staff'),
});

export async function usableConversions({ tx }: ReadContext, companyId: string, currency?: string) {
  const rows = await tx
    .selectFrom('conversions')
    .select([
      'id',
      'referenceNo',
      'buyCurrency',
      'settlementDate',
      sql<bigint>`buy_minor - ${boundMinor}`.as('remainingMinor'),
    ])
    .where('companyId', '=', companyId)
    .where('status', 'in', UNSETTLED)
    .where('amendment', 'is', null)
    .orderBy('settlementDate')
    .orderBy('seq')
    .execute();
  return rows
    .filter((row) => row.remainingMinor > 0n && row.buyCurrency === (currency ?? row.buyCurrency))
    .map((row) => ({
      ...row,
      currencyCode: row.buyCurrency,
      remainingAmount: amountOf(money(row.buyCurrency, row.remainingMinor)),
    }));
}
