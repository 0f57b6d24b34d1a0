// What a correction would do. It is found by doing it and taking it back, so it cannot differ from the real thing.
import { sql } from 'kysely';
import type { CorrectionEffect } from '#shared/modules/dealing/conversions/contract';
import { boughtIn, soldIn, spreadOf } from '#shared/money/deal';
import { valueIn } from '#shared/money/market';
import { amountOf, money, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { negated, netOf } from '#shared/money/sums';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { openLoansOf } from '../../../money/credit/index.js';
import { debtsOf, promisedMinor } from '../../../money/funding/index.js';
import { walletsOf } from '../../../money/ledger/index.js';
import { getCompany } from '../../../parties/clients/index.js';
import { houseSideOf } from '../../hedging/index.js';
import { tradeOf } from '../commands/carry-out.js';
import type { Conversion, RightPrice } from '../conversion.js';
import { rebook, type Rebooking } from './rebook.js';

/** One sum for each currency, with the zeros left out. */
function difference(added: readonly Money[], taken: readonly Money[] = []): Money[] {
  return [...netOf([...added, ...taken.map(negated)])]
    .filter(([, minor]) => minor !== 0n)
    .map(([currency, minor]) => money(currency, minor));
}

const shown = (amounts: readonly Money[]) =>
  amounts.map((each) => ({ currencyCode: each.currency, amount: amountOf(each) }));

async function standingOf(context: ReadContext, companyId: string) {
  const wallets = await walletsOf(context, companyId);
  return {
    available: wallets.map(({ currency, available }) => money(currency, available)),
    reserved: wallets.map(({ currency, reserved, frozen }) => money(currency, reserved + frozen)),
    margin: wallets.map(({ currency, margin }) => money(currency, margin)),
    owed: await debtsOf(context, companyId),
    borrowed: (await openLoansOf(context, companyId)).map((loan) => money(loan.currency, loan.principalOwed)),
  };
}

async function rehearse(context: CommandContext, rebooking: Rebooking) {
  const { was, draft } = rebooking;
  const companyIds = [...new Set([was.companyId, draft?.companyId ?? was.companyId])];
  const before = [];
  for (const id of companyIds) {
    // A lock that was taken after the savepoint would go with it.
    await context.lockCompany(id);
    before.push({ company: await getCompany(context, id), then: await standingOf(context, id) });
  }
  await sql`savepoint rehearsal`.execute(context.tx);
  const plan = await rebook({ ...context, changed: () => undefined }, rebooking);
  const clients = [];
  for (const { company, then } of before)
    clients.push({ company, then, now: await standingOf(context, company.id) });
  const followingMinor = draft ? await promisedMinor(context, draft.id) : 0n;
  await sql`rollback to savepoint rehearsal`.execute(context.tx);
  return { plan, clients, followingMinor };
}

function positionOf(deal: Conversion): Money[] {
  const { pair, baseMinor, counterMinor } = houseSideOf(tradeOf(deal));
  return [money(baseOf(pair), baseMinor), money(counterOf(pair), counterMinor)];
}

const spreadIn = (deal: Conversion, isError: boolean) =>
  deal.lossIsError === isError ? [spreadOf(deal, deal.costRate)] : [];

/** The figures are in the wrong deal's margin currency, at the spot mid. `houseCost` is null while there is no price. */
export async function effectOf(context: CommandContext, rebooking: Rebooking, price: RightPrice | undefined) {
  const { was, draft } = rebooking;
  const { plan, clients, followingMinor } = await rehearse(context, rebooking);
  const right = draft ? [draft] : [];
  const changeIn = (of: (deal: Conversion) => Money[]) => difference(right.flatMap(of), of(was));
  const worthOf = (amounts: readonly Money[]) =>
    amounts.map((each) => valueIn(was.marginCurrency, each, context.market)?.minor);
  const totalOf = (amounts: readonly Money[]) =>
    amountOf(
      money(
        was.marginCurrency,
        worthOf(amounts).reduce<bigint>((sum, minor = 0n) => sum + minor, 0n),
      ),
    );

  const given = difference(
    changeIn((deal) => [boughtIn(deal)]),
    changeIn((deal) => [soldIn(deal)]),
  );
  const errors = difference(
    [...plan.losses.values()],
    changeIn((deal) => spreadIn(deal, true)),
  );
  const debts = clients
    .flatMap(({ then, now }) => difference(now.owed, then.owed))
    .filter(({ minor }) => minor > 0n);
  const unboundMinor = (await promisedMinor(context, was.id)) - followingMinor;
  const effect: CorrectionEffect = {
    companyName: clients.find(({ company }) => company.id === draft?.companyId)?.company.name ?? null,
    settlementType: draft?.settlementType ?? null,
    market: price
      ? { rate: price.costRate, at: new Date(price.past.atMs).toISOString(), evidence: price.evidence }
      : null,
    clients: clients.map(({ company, then, now }) => ({
      companyName: company.name,
      available: shown(difference(now.available, then.available)),
      reserved: shown(difference(now.reserved, then.reserved)),
      margin: shown(difference(now.margin, then.margin)),
      owed: shown(difference(now.owed, then.owed)),
      borrowed: shown(difference(now.borrowed, then.borrowed)),
    })),
    unbound: shown(difference([money(was.buyCurrency, unboundMinor)])),
    revenue: shown(changeIn((deal) => spreadIn(deal, false))),
    position: shown(changeIn(positionOf)),
    cover: plan.cover,
    errors: shown(errors),
    errorCost: totalOf(errors),
  };
  const houseCost = worthOf(given).includes(undefined) ? null : totalOf(given);
  return { effect, houseCost, shortfall: totalOf(debts) };
}
