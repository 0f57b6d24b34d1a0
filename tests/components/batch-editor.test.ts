import { act, screen, waitFor } from '@testing-library/react';
import { BehaviorSubject, ReplaySubject } from 'rxjs';
import { expect, test } from 'vitest';
import { createQuote } from '#shared/modules/market/pricing/contract';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { previewBatch, submitBatch } from '#shared/modules/transfers/batches/contract';
import { BATCH_FIELDS } from '#shared/modules/transfers/batches/fields';
import { UploadBatch } from '#console/features/transfers/batches/UploadBatch';
import { button, idOf, later, Stage } from './stage';

const BLANK = Object.fromEntries(BATCH_FIELDS.map((field) => [field, '']));
const rowOf = (line, beneficiaryName, amount, rest = {}) => ({
  line,
  beneficiaryName,
  amount,
  currencyCode: 'USD',
  accountNumber: `1234567${line}`,
  paymentDate: null,
  payeeCheck: 'notChecked',
  values: { ...BLANK, beneficiaryName, amount: amount ?? '', currencyCode: 'USD' },
  cells: {},
  errors: [],
  invalidFields: [],
  misaligned: null,
  leftOut: [],
  ...rest,
});
const previewOf = (rows, digest = 'first') => ({
  rows,
  digest,
  columns: [],
  mapping: {},
  beingChecked: 0,
  totals: [{ currencyCode: 'USD', payments: 2, amount: '3000.00', fee: '25.00', total: '3025.00' }],
});
const ACME = rowOf(2, 'Acme Inc', '1000.00');
const BOLT = rowOf(3, 'Bolt LLC', '2000.00');
const MISTYPED = rowOf(3, 'Bolt LLC', null, {
  cells: { amount: '2,0OO' },
  errors: ['The amount is not a number.'],
  invalidFields: ['amount'],
});
const wallet = (available) => [{ id: 'USD', currencyCode: 'USD', available }];

async function uploaded(rows, balances$ = new BehaviorSubject(wallet('5000.00'))) {
  const stage = new Stage();
  stage.publish(balancesFeed, () => balances$);
  stage.answer(previewBatch, previewOf(rows));
  stage.answer(submitBatch, { id: idOf(1) });
  stage.show(UploadBatch, { may: [previewBatch, balancesFeed] });
  await stage.user.upload(document.querySelector('input[type=file]'), new File(['…'], 'run.csv'));
  await screen.findByText('Acme Inc');
  return stage;
}

const mayPay = async () => !(await button('Confirm and pay')).disabled;

const untilPayable = () => waitFor(async () => expect(await mayPay()).toBe(true));

async function editAmount(stage, line, amount) {
  await stage.user.click(screen.getByLabelText(`Edit row ${line}`));
  await stage.fill('Amount', amount);
  await stage.press('Save the row');
}

async function paid(stage) {
  await untilPayable();
  await stage.press('Confirm and pay');
  await waitFor(() => expect(stage.sentTo(submitBatch)).toHaveLength(1));
  return stage.sentTo(submitBatch)[0];
}

test('a faulty row comes first and stops the batch, and only its corrected cell goes with the file', async () => {
  const stage = await uploaded([ACME, MISTYPED]);
  expect(screen.getAllByText(/Acme|Bolt/).map((each) => each.textContent)).toEqual(['Bolt LLC', 'Acme Inc']);
  expect(await mayPay()).toBe(false);

  stage.answer(previewBatch, previewOf([ACME, BOLT], 'corrected'));
  await editAmount(stage, 3, '2000');
  const { body, query } = await paid(stage);
  expect([JSON.parse(body.edits), body.files.name, query]).toEqual([
    { 3: { amount: '2000' } },
    'run.csv',
    { expectedDigest: 'corrected' },
  ]);
});

test('cannot be paid on the preview from before an edit', async () => {
  const stage = await uploaded([ACME, BOLT]);
  await untilPayable();
  const preview = later();
  stage.answer(previewBatch, () => preview.promise);
  await editAmount(stage, 2, '9000');
  expect(await mayPay()).toBe(false);
  await preview.give(previewOf([ACME, BOLT], 'edited'));
  expect((await paid(stage)).query.expectedDigest).toBe('edited');
});

test('editing a row takes back the word that it is no repeat', async () => {
  const stage = await uploaded([ACME, { ...BOLT, repeatsLine: 2, leftOut: ['repeat'] }]);
  await stage.user.click(screen.getByLabelText('Pay row 3 again'));
  await editAmount(stage, 3, '2500');
  await waitFor(() =>
    expect(stage.sentTo(previewBatch).map(({ body }) => body.confirmRepeats)).toEqual([
      undefined,
      '3',
      undefined,
    ]),
  );
});

test('buys just what the wallet lacks, and is paid with the latest price', async () => {
  const stage = await uploaded([ACME, BOLT], new BehaviorSubject(wallet('1200.50')));
  // 3,025.00 less 1,200.50.
  await screen.findByText('Your wallet is 1,824.50 USD short.');
  expect(await mayPay()).toBe(false);

  const firm = {
    buyCurrencyCode: 'USD',
    buyAmount: '1824.50',
    quotedAt: '2026-06-16T01:00:00Z',
    expiresAt: '2026-06-16T02:00:00Z',
  };
  stage.answer(createQuote, { ...firm, id: idOf(2), sellAmount: '2806.93', exchangeRate: '0.65000' });
  await stage.press('Get quotes to buy it with AUD');
  await screen.findByText('Buys 1,824.50 USD for 2,806.93 AUD, at 0.65000');
  stage.answer(createQuote, { ...firm, id: idOf(3), sellAmount: '2850.79', exchangeRate: '0.64000' });
  await stage.press('Get a new price');
  await screen.findByText(/at 0\.64000/);

  expect(stage.sentTo(createQuote)[1].body).toEqual({
    sellCurrencyCode: 'AUD',
    buyCurrencyCode: 'USD',
    fixedSide: 'buy',
    amount: '1824.50',
  });
  expect((await paid(stage)).query.quoteIds).toBe(idOf(3));
});

test('is not taken to be funded before the wallet is read', async () => {
  const balances$ = new ReplaySubject(1);
  await uploaded([ACME, BOLT], balances$);
  expect(await mayPay()).toBe(false);
  act(() => balances$.next(wallet('3025.00')));
  await untilPayable();
});
