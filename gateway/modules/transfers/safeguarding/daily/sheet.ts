// Client money at the end of a past day. Each figure is today's less what is valued since, so older history is not read.
import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { clientMoneyRefusals, type Sheet } from '#shared/modules/transfers/safeguarding/daily';
import { amountOf, money, parseMoney } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { houseLedger } from '../../../money/ledger/index.js';
import { tenantOf, todayOf } from '../../../parties/tenants/index.js';
import { capitalAccounts, type CapitalAccount } from '../../capital-accounts/index.js';
import { deductedTwice, IS_OWED, overdueCredits, WHOLE_WALLET } from '../../cash/index.js';
import { bankBalanceAt, reconcilingItems } from './at-bank.js';

interface Balance {
  readonly accountId: string | null;
  readonly currency: string;
  readonly minor: bigint;
}
type HouseBalance = Balance & { readonly kind: string };

const sum = (rows: readonly { minor: bigint }[]) => rows.reduce((total, { minor }) => total + minor, 0n);

export async function clientsAt({ tx }: ReadContext, day: CalendarDate): Promise<Sheet['clients']> {
  const { rows } = await sql<
    Record<'companyId' | 'name' | 'referenceNo' | 'currency', string> & { minor: bigint }
  >`
    select company_id, name, reference_no, w.currency, minor from (
      select company_id, currency, sum(minor)::bigint as minor from (
        select company_id, currency, ${WHOLE_WALLET} as minor from balances
        union all select company_id, currency, -minor from postings where company_id is not null and value_date > ${day}
      ) as parts group by company_id, currency having sum(minor) <> 0
    ) as w join companies on companies.id = company_id order by w.currency, name, reference_no`.execute(tx);
  return rows.map(({ currency, minor, ...client }) => ({
    ...client,
    currencyCode: currency,
    owed: amountOf(money(currency, minor)),
  }));
}

async function houseAt({ tx }: ReadContext, day: CalendarDate): Promise<HouseBalance[]> {
  const isWanted = sql`(kind = 'bank' or ${IS_OWED})`;
  const { rows } = await sql<HouseBalance>`
    select kind, currency, account_id, sum(minor)::bigint as minor from (
      select kind, currency, account_id, minor from ${houseLedger()} as h where ${isWanted}
      union all select kind, currency, account_id, -minor from postings where ${isWanted} and value_date > ${day}
    ) as parts group by kind, currency, account_id having sum(minor) <> 0`.execute(tx);
  return rows;
}

async function accountsAt(
  context: ReadContext,
  day: CalendarDate,
  house: readonly HouseBalance[],
  isWanted: (account: CapitalAccount) => boolean,
) {
  const cash = house.filter(({ kind }) => kind === 'bank');
  const items = await reconcilingItems(context, day);
  const { rows: corrections } = await sql<Balance>`
    select account_id, currency, minor::bigint from ${deductedTwice(day)} as t
    union all select account_id, currency, -minor::bigint from ${overdueCredits(day)} as o`.execute(
    context.tx,
  );

  async function accountAt(currency: string, account?: CapitalAccount): Promise<Sheet['accounts']> {
    const accountId = account?.id ?? null;
    const isOwn = (row: Balance) => row.accountId === accountId && row.currency === currency;
    const [own, ledger] = [items.filter(isOwn), -sum(cash.filter(isOwn))];
    const { onlyAtBank = 0n, onlyInBooks = 0n, inTransit = 0n, count = 0n } = own[0] ?? {};
    // Before its opening date an account's money is in the unassigned cash, or in no books of ours.
    const isOpen = account && (account.openingDate ?? day) <= day;
    const bank = isOpen ? await bankBalanceAt(context, account, day) : { minor: 0n, statedTo: null };
    if (ledger === 0n && bank.minor === 0n && count === 0n) return [];
    const show = (minor: bigint) => amountOf(money(currency, minor));
    return [
      {
        accountId,
        name: account?.name ?? `Unassigned ${currency}`,
        currencyCode: currency,
        ledger: show(ledger),
        onlyAtBank: show(onlyAtBank),
        onlyInBooks: show(onlyInBooks),
        unexplained: show(bank.minor - ledger - onlyAtBank + onlyInBooks),
        atBank: show(bank.minor),
        statedTo: bank.statedTo,
        inTransit: show(inTransit + sum(corrections.filter(isOwn))),
        itemCount: Number(count),
        items: own.map(({ side, day: on, reference, minor }) => ({
          side,
          day: on,
          reference,
          amount: show(minor),
        })),
      },
    ];
  }

  const accounts = [];
  for (const account of await capitalAccounts(context))
    if (isWanted(account)) accounts.push(...(await accountAt(account.currency, account)));
  for (const currency of new Set([...cash, ...items].map((row) => row.currency)))
    accounts.push(...(await accountAt(currency)));
  return accounts.sort((one, other) => one.currencyCode.localeCompare(other.currencyCode));
}

/** The house's own accounts too. */
export const bankAccountsAt = async (context: ReadContext, day: CalendarDate) =>
  accountsAt(context, day, await houseAt(context, day), () => true);

/** Held and frozen deposits are one figure with no names, as the ledger's reports show them outside compliance. */
function totalIn(
  currency: string,
  { clients, accounts }: Pick<Sheet, 'clients' | 'accounts'>,
  owedByHouse: readonly HouseBalance[],
): Sheet['totals'][number] {
  const totalOf = <Key extends string>(rows: readonly Record<Key | 'currencyCode', string>[], key: Key) =>
    sum(rows.filter((row) => row.currencyCode === currency).map((row) => parseMoney(row[key], currency)));
  const house = owedByHouse.filter((row) => row.currency === currency);
  const [wallets, suspense] = [
    totalOf(clients, 'owed'),
    sum(house.filter(({ kind }) => kind === 'suspense')),
  ];
  const [owed, atBank, inTransit] = [
    wallets + sum(house),
    totalOf(accounts, 'atBank'),
    totalOf(accounts, 'inTransit'),
  ];
  const show = (minor: bigint) => amountOf(money(currency, minor));
  return {
    currencyCode: currency,
    wallets: show(wallets),
    suspense: show(suspense),
    inProcess: show(sum(house) - suspense),
    owed: show(owed),
    atBank: show(atBank),
    inTransit: show(inTransit),
    surplus: show(atBank + inTransit - owed),
  };
}

export async function sheetAt(context: ReadContext, wanted?: CalendarDate): Promise<Sheet> {
  const yesterday = addDays(await todayOf(context), -1);
  const day = wanted ?? yesterday;
  if (day > yesterday) throw clientMoneyRefusals.dayHasNotEnded({ day });
  const [clients, house] = [await clientsAt(context, day), await houseAt(context, day)];
  const accounts = await accountsAt(context, day, house, ({ purpose }) => purpose === 'clientMoney');
  const owedByHouse = house.filter(({ kind }) => kind !== 'bank');
  const currencies = new Set([
    ...[...clients, ...accounts].map(({ currencyCode }) => currencyCode),
    ...owedByHouse.map(({ currency }) => currency),
  ]);
  return {
    day,
    timeZone: (await tenantOf(context)).timeZone,
    totals: [...currencies].sort().map((currency) => totalIn(currency, { clients, accounts }, owedByHouse)),
    accounts,
    clients,
  };
}
