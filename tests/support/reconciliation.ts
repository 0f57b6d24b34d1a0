import { csvOf } from './spreadsheets';
import { upload } from './uploads';

export const RECONCILIATIONS = 'tenant/reconciliations';
let opened = 0;

export async function openAccount(desk, changes = {}) {
  const accountNumber = String(77_000_000 + ++opened);
  const details = {
    name: `Account ${accountNumber}`,
    bankName: 'Coastal Mutual',
    accountNumber,
    currencyCode: 'AUD',
    purpose: 'clientMoney',
  };
  return (await desk.as('treasury')).post('account/capitalaccounts', { ...details, ...changes });
}

/** Rows are `[date, amount, reference, other party, bank reference]`. Text is uploaded as it is. */
export async function uploadStatement(desk, account, rows) {
  const header = ['Date', 'Amount', 'Reference', 'Other party', 'Bank reference'];
  const content = Array.isArray(rows)
    ? csvOf([header, ...rows.map((row) => header.map((_, index) => row[index] ?? ''))])
    : rows;
  return upload(
    await desk.as('settlement'),
    `${RECONCILIATIONS}/statements${account ? `?accountId=${account.id}` : ''}`,
    content,
    'statement.txt',
  );
}

/** Uploads and approves it, and lets its lines be worked. */
export async function importStatement(desk, account, rows) {
  const { data, detail } = await uploadStatement(desk, account, rows);
  if (!data) throw new Error(detail);
  const imported = await (
    await desk.as('settlement2')
  ).put(`${RECONCILIATIONS}/statements/approve/${data.id}`);
  await desk.settle();
  return imported;
}

/** Entered by treasury and approved by the administrator. */
export async function moveCash(desk, details) {
  const valueDate = desk.clock.now().toISOString().slice(0, 10);
  const { id } = await (
    await desk.as('treasury')
  ).post('account/transfers', { valueDate, reason: 'Test', ...details });
  return (await desk.as('admin')).put(`account/transfers/approve/${id}`);
}
