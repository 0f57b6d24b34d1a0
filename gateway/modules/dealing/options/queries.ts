import { sql } from 'kysely';
import { amountOf, money } from '#shared/money/money';
import {
  OPTION_DEALERS,
  OPTION_SELLERS,
  optionsFeed,
  quotationsFeed,
  QUOTERS,
  type OptionAction,
} from '#shared/modules/dealing/options/contract';
import { obligedIn, pairIn, protectedIn, type Structure } from '#shared/modules/dealing/options/structure';
import { PRODUCT_NAMES } from '#shared/modules/dealing/options/text';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove, type Waiting } from '#gateway/platform/proposals/proposal';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { awaitsFixing, awaitsTouchDecision, isLive, type Option } from './option.js';
import { proposedActions, quotedPrices, type Proposed } from './proposals.js';
import { can, lastToTake, PROSPECT } from './quotation.js';
import { options } from './store.js';

function presentTerms(terms: Structure) {
  return {
    productName: PRODUCT_NAMES[terms.product][0],
    currencyPair: pairIn(terms),
    protectionNotional: amountOf(protectedIn(terms)),
    obligationNotional: amountOf(obligedIn(terms)),
    notionalCurrencyCode: protectedIn(terms).currency,
  };
}

export const quotationRows = feedSource({
  feed: quotationsFeed,
  scope: 'tenant',
  topics: ['optionQuotation'],
  query(tx, { status, search }) {
    let query = tx
      .selectFrom('optionQuotations')
      .selectAll()
      .select(quotedPrices.column('optionQuotations.id').as('proposal'));
    if (status) query = query.where('status', 'in', status);
    return search ? query.where(contains(['referenceNo', 'clientName'], search)) : query;
  },
  present(quotation, viewer) {
    const { timeline, companyId, status } = quotation;
    const [quotes, sells, isTaker] = [
      may(viewer, QUOTERS),
      may(viewer, OPTION_SELLERS),
      lastToTake(quotation, 'taken') === viewer.id,
    ];
    const mayDeal = sells && can(quotation, 'executed') && companyId !== PROSPECT;
    return {
      ...presentTerms(quotation.terms),
      ...quotation,
      companyId: companyId === PROSPECT ? null : companyId,
      expiries: [...quotation.expiries],
      attachments: [...quotation.attachments],
      requestedBy: timeline[0]?.by ?? null,
      takenBy: timeline.findLast(({ step }) => step === 'taken')?.by ?? null,
      creationTime: quotation.createdAt.toISOString(),
      version: timeline.length,
      timeline: [...timeline],
      allowedActions: whichOf({
        take: quotes && can(quotation, 'taken') && !isTaker,
        quote: quotes && can(quotation, 'quoted') && isTaker,
        reject: quotes && can(quotation, 'rejected'),
        reprice: sells && can(quotation, 'repriceRequested') && !isTaker,
        cancel: sells && can(quotation, 'cancelled'),
        attach: mayDeal,
        execute: mayDeal && mayApprove(quotation.proposal, viewer),
        termsheet: status === 'quoted' || status === 'executed',
      }),
    };
  },
});

function actionsOf(option: Option & { proposal: Waiting<Proposed> | null }, viewer: User): OptionAction[] {
  if (!may(viewer, OPTION_DEALERS) || !isLive(option)) return [];
  const { proposal, terms, watching } = option;
  const [undecided, unfixed] = [awaitsTouchDecision(option), awaitsFixing(option)];
  return whichOf({
    fix: unfixed,
    exercise: !undecided && !unfixed,
    lapse: !undecided && !unfixed,
    knockIn: terms.product === 'knockInForward' && (undecided || watching),
    knockOut: terms.product === 'knockOutForward' && (undecided || watching),
    dismissTouch: undecided,
    closeOut: !undecided && !unfixed,
    void: !undecided && !unfixed,
  }).filter((action) => action === 'fix' || proposal?.action !== action || mayApprove(proposal, viewer));
}

const needsTreasury = sql<boolean>`(${proposedActions.isPendingOn('options.id')} or (options.status = 'live' and touch is not null)
  or (options.status in ('live', 'knockedIn') and missed_cut is not null and fixing is null))`;

export const optionRows = feedSource({
  feed: optionsFeed,
  scope: 'tenant',
  topics: ['option'],
  sorts: { staff: { expiryDate: 'expiryDate' } },
  query(tx, { status, search, quotationId, from, to, view }) {
    let query = tx
      .selectFrom('options')
      .innerJoin('companies', 'companies.id', 'options.companyId')
      .selectAll('options')
      .select(['companies.name as companyName', needsTreasury.as('needsTreasury')])
      .select(proposedActions.column('options.id').as('proposal'));
    if (status) query = query.where('options.status', 'in', status);
    if (quotationId) query = query.where('quotationId', '=', quotationId);
    if (from) query = query.where('expiryDate', '>=', from);
    if (to) query = query.where('expiryDate', '<=', to);
    if (view === 'barriers')
      query = query.where('options.status', '=', 'live').where('windowOpensAt', 'is not', null);
    if (view === 'needsTreasury') query = query.where(needsTreasury);
    return search ? query.where(contains(['options.referenceNo', 'companies.name', 'pair'], search)) : query;
  },
  present: (option, viewer) => ({
    ...presentTerms(option.terms),
    ...option,
    proposal: option.proposal && { cost: null, rate: null, ...option.proposal },
    strike: option.terms.strike,
    barrier: option.terms.barrier ?? null,
    cutTime: option.cutAt.toISOString(),
    currencyCode: option.marginCurrency,
    initialMargin: amountOf(money(option.marginCurrency, option.marginMinor)),
    closeOutCost: option.costMinor === null ? null : amountOf(money(option.marginCurrency, option.costMinor)),
    creationTime: option.createdAt.toISOString(),
    version: option.timeline.length,
    timeline: [...option.timeline],
    allowedActions: actionsOf(option, viewer),
  }),
});

export async function conversionsOf(context: ReadContext, id: string) {
  await options.get(context, id);
  return context.tx
    .selectFrom('conversions')
    .select(['id', 'referenceNo', 'status', 'settlementDate'])
    .where('optionId', '=', id)
    .orderBy('seq')
    .execute();
}

export async function revenueOf(context: ReadContext, id: string) {
  const { quotationId, marginCurrency } = await options.get(context, id);
  const { rows } = await sql<{ minor: bigint }>`
    select coalesce(sum(minor), 0)::bigint as minor from options
    join journals on cause_id = options.id and cause_kind = 'option'
      and cause_step in ('premiumMargin', 'premiumReturnedMargin', 'closeOutMargin')
    join postings on journal_id = journals.id and kind = 'optionRevenue'
    where quotation_id = ${quotationId}`.execute(context.tx);
  return { currencyCode: marginCurrency, revenue: amountOf(money(marginCurrency, rows[0]?.minor ?? 0n)) };
}
