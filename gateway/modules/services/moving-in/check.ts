import { setImmediate as nextTurn } from 'node:timers/promises';
import { dateIn } from '#shared/calendar/zone';
import { errorsByField, parsingIn } from '#shared/contract/validation';
import { amountOf, money } from '#shared/money/money';
import { columnsOf, type MoveKind } from '#shared/modules/services/moving-in/columns';
import type { ReadContext } from '#gateway/platform/commands/context';
import { pricerOf } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { balances } from './kinds/balances.js';
import { beneficiaries } from './kinds/beneficiaries.js';
import { classes } from './kinds/classes.js';
import { clients } from './kinds/clients.js';
import { debts } from './kinds/debts.js';
import { forwards } from './kinds/forwards.js';
import type { Item, Kind, RowCheck } from './kinds/kind.js';
import { owners } from './kinds/owners.js';
import { ratings } from './kinds/ratings.js';
import { limits, margins } from './kinds/terms.js';
import type { ReadRow } from './read-file.js';
import type { MoveRow } from './store.js';

const KINDS: Record<MoveKind, Kind> = {
  clients,
  ratings,
  classes,
  owners,
  margins,
  limits,
  balances,
  debts,
  beneficiaries,
  forwards,
};
const ROWS_PER_TURN = 100;

/** By their id in the old system, or their reference in this one. */
async function clientsByKey({ tx }: ReadContext) {
  const rows = await tx
    .selectFrom('companies')
    .leftJoin('movedItems', (join) =>
      join.onRef('movedItems.companyId', '=', 'companies.id').on('kind', '=', 'clients'),
    )
    .select(['id', 'name', 'referenceNo', 'key'])
    .where('archivedAt', 'is', null)
    .execute();
  return new Map(
    rows.flatMap((company) => [company.referenceNo, company.key].map((key) => [key, company] as const)),
  );
}

async function earlierMoves({ tx }: ReadContext, kind: MoveKind): Promise<Map<string, string>> {
  const rows = await tx
    .selectFrom('movedItems')
    .innerJoin('moves', 'moves.id', 'moveId')
    .select(['key', 'referenceNo'])
    .where('movedItems.kind', '=', kind)
    .execute();
  return new Map(
    rows.map(({ key, referenceNo }) => [key, `This has already been brought in, by ${referenceNo}`]),
  );
}

function totalsOf(items: readonly Item[]) {
  const sums = new Map<string, bigint>();
  for (const { amount } of items)
    if (amount) sums.set(amount.currency, (sums.get(amount.currency) ?? 0n) + amount.minor);
  return [...sums].map(([currency, minor]) => ({
    currencyCode: currency,
    amount: amountOf(money(currency, minor)),
  }));
}

/** The preview, the upload and the approval each run the same rules, against the books as they then stand. */
export async function checkRows(context: ReadContext, kind: MoveKind, read: readonly ReadRow[]) {
  const { timeZone, baseCurrency } = await tenantOf(context);
  const [known, taken] = [await clientsByKey(context), await earlierMoves(context, kind)];
  const shared = {
    context,
    pricer: await pricerOf(context),
    baseCurrency,
    today: dateIn(timeZone, context.now),
    claimed: new Map<string, bigint>(),
  };
  const headings = new Map(columnsOf(kind).map(([field, column]) => [field, column.headings[0]]));
  const [rows, items]: [MoveRow[], (Item & { line: number })[]] = [[], []];

  for (const [index, { line, values, problems: inFile }] of read.entries()) {
    const problems = new Map(inFile);
    if (index % ROWS_PER_TURN === 0) await nextTurn();
    const refuse: RowCheck['refuse'] = (field, problem) =>
      void (problems.has(field) || problems.set(field, problem));
    const parse: RowCheck['parse'] = (schema, input) => {
      const { data, error } = schema.safeParse(input, parsingIn('en-AU'));
      for (const [field, [problem = '']] of Object.entries(error ? errorsByField(error, 'en-AU') : {}))
        refuse(field, problem);
      return data;
    };
    const company = known.get(values.client?.toUpperCase() ?? '');
    if (kind !== 'clients' && !company) refuse('client', 'No client has this ID. Bring the clients in first');

    const item = await KINDS[kind]({ ...shared, values, companyId: company?.id ?? '', refuse, parse });
    const repeat =
      item &&
      (taken.get(item.key) ?? (kind === 'clients' && company && `This is the reference of ${company.name}`));
    if (repeat) refuse(kind === 'forwards' ? 'reference' : 'client', repeat);
    if (item && problems.size === 0) {
      taken.set(item.key, `This repeats row ${line}`);
      items.push({ ...item, line });
    }
    const errors = [...problems].map(
      ([field, problem]) =>
        `Row ${line}, ${headings.get(field) ?? field}${values[field] ? ` "${values[field].slice(0, 40)}"` : ''}: ${problem}.`,
    );
    const clientName = (kind === 'clients' ? values.name : company?.name) ?? '';
    rows.push({
      line,
      values,
      errors,
      clientName,
      warning: item?.warning && `Row ${line}: ${item.warning}.`,
    });
  }
  return { rows, items, totals: totalsOf(items) };
}
