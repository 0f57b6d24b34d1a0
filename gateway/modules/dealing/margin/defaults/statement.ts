// The record of a close-out, fixed as it stood: each deal, each set-off, and how they lead to what is owed.
import { randomUUID } from 'node:crypto';
import { closeOutsFeed, type CloseOutStatement } from '#shared/modules/dealing/margin/defaults';
import { boughtIn, soldIn } from '#shared/money/deal';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { negated, netOf } from '#shared/money/sums';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { newReference } from '#gateway/platform/records/reference';
import type { Company } from '../../../parties/clients/index.js';
import { openLoansOf, totalOwedOn } from '../../../money/credit/index.js';
import { debtsOf } from '../../../money/funding/index.js';
import { WALLET_KINDS, walletsOf } from '../../../money/ledger/index.js';
import type { Conversion } from '../../conversions/index.js';
import { tellOfCloseOut } from '../notices.js';
import { presentSetOff } from './set-off.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    closeOuts: TableOf<
      { id: string; companyId: string; referenceNo: string; statement: CloseOutStatement; createdAt: Date },
      'statement'
    >;
  }
}

/** All that the client holds and owes, by currency. */
export async function standingOf(context: ReadContext, companyId: string) {
  const [wallets, loans] = [await walletsOf(context, companyId), await openLoansOf(context, companyId)];
  return {
    held: netOf(
      wallets.flatMap((wallet) => WALLET_KINDS.map((kind) => money(wallet.currency, wallet[kind]))),
    ),
    owed: netOf([
      ...(await debtsOf(context, companyId)),
      ...loans.map((loan) => money(loan.currency, totalOwedOn(loan))),
    ]),
  };
}

interface Outcome extends Pick<CloseOutStatement, 'cause' | 'deals'> {
  readonly before: Awaited<ReturnType<typeof standingOf>>;
  readonly setOffs: readonly Conversion[];
}

export async function issueStatement(
  context: CommandContext,
  company: Company,
  { cause, before, deals, setOffs }: Outcome,
): Promise<void> {
  const after = await standingOf(context, company.id);
  const costs = netOf(deals.map(({ cost, currencyCode }) => parseMoney(cost, currencyCode)));
  const converted = netOf(setOffs.flatMap((deal) => [negated(soldIn(deal)), boughtIn(deal)]));
  const columns = [before.held, before.owed, costs, converted, after.held, after.owed];

  const currencies = [...new Set(columns.flatMap((column) => [...column.keys()]))]
    .sort()
    .flatMap((currency) => {
      const figures = columns.map((column) => column.get(currency) ?? 0n);
      if (figures.every((minor) => minor === 0n)) return [];
      const [heldBefore = 0n, owedBefore = 0n, cost = 0n, setOff = 0n, held = 0n, owed = 0n] = figures;
      const show = (minor: bigint) => amountOf(money(currency, minor));
      return {
        currencyCode: currency,
        heldBefore: show(heldBefore),
        owedBefore: show(owedBefore),
        cost: show(cost),
        setOff: show(setOff),
        other: show(held - owed - (heldBefore - owedBefore - cost + setOff)),
        held: show(held),
        owed: show(owed),
      };
    });
  const statement: CloseOutStatement = {
    cause,
    deals,
    setOffs: setOffs.map((deal) => ({ referenceNo: deal.referenceNo, ...presentSetOff(deal) })),
    currencies,
  };
  const [id, referenceNo, companyId] = [randomUUID(), newReference('CO'), company.id];
  await context.tx
    .insertInto('closeOuts')
    .values({ id, companyId, referenceNo, statement: toJson(statement), createdAt: context.now })
    .execute();
  context.changed({ type: 'closeOut.issued', id, ownerId: companyId, after: { referenceNo, ...statement } });
  await tellOfCloseOut(context, company, referenceNo);
}

export const closeOutRows = feedSource({
  feed: closeOutsFeed,
  scope: 'company',
  topics: ['closeOut'],
  query(tx, { search }) {
    const query = tx
      .selectFrom('closeOuts')
      .innerJoin('companies', 'companies.id', 'closeOuts.companyId')
      .selectAll('closeOuts')
      .select('companies.name as companyName');
    return search ? query.where(contains(['closeOuts.referenceNo', 'companies.name'], search)) : query;
  },
  present: ({ statement, ...row }) => ({ ...row, ...statement, creationTime: row.createdAt.toISOString() }),
});
