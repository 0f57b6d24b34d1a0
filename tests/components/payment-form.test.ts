import { act, screen, waitFor } from '@testing-library/react';
import { BehaviorSubject, Subject, throwError } from 'rxjs';
import { expect, test } from 'vitest';
import { conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { beneficiariesFeed } from '#shared/modules/transfers/beneficiaries/contract';
import { createPayment, previewPayment } from '#shared/modules/transfers/payments/contract';
import { Pay } from '#console/features/transfers/payments/Pay';
import { button, fact, idOf, later, problem, Stage } from './stage';

const payee = (number, name, currencyCode, countryCode) => ({
  id: idOf(number),
  name,
  currencyCode,
  countryCode,
  bankName: 'First Bank',
  accountNumber: `1234567${number}`,
  payeeCheck: 'notChecked',
  version: 1,
});
const [ACME, KYOTO] = [payee(1, 'Acme Inc', 'USD', 'US'), payee(2, 'Kyoto Tea', 'JPY', 'JP')];
const DOLLARS = { id: idOf(3), referenceNo: 'CV-1', buyAmount: '5000.00', buyCurrencyCode: 'USD' };
const PREVIEW = { amount: '1500.00', fee: '12.50', total: '1512.50' };
const may = [createPayment, beneficiariesFeed, balancesFeed, conversionsFeed];

function staged() {
  const stage = new Stage();
  stage.publish(beneficiariesFeed, [ACME, KYOTO]);
  stage.publish(balancesFeed, [{ id: 'USD', currencyCode: 'USD', available: '1000.00' }]);
  stage.answer(previewPayment, PREVIEW);
  stage.answer(createPayment, { id: idOf(9) });
  return stage;
}

async function payAcme(stage) {
  await stage.choose('Beneficiary', /Acme/);
  await stage.fill('They receive', '1.5k');
  await stage.choose('Reason', 'Goods');
}

const isDisabled = async (name) => (await button(name)).disabled;

test('pays in the beneficiary’s currency, and says what the wallet lacks with the fee', async () => {
  const stage = staged();
  stage.show(Pay, { may });
  await payAcme(stage);
  // 1,500.00 and a fee of 12.50, from 1,000.00.
  await screen.findByText('Your wallet is 512.50 USD short.');
  expect([fact('You pay'), fact('In the wallet')]).toEqual(['1,512.50 USD', '1,000.00 USD']);

  await stage.press('Confirm and pay');
  await waitFor(() => expect(stage.sentTo(createPayment)).toHaveLength(1));
  expect(stage.sentTo(createPayment)[0].body).toMatchObject({
    beneficiaryId: ACME.id,
    currencyCode: 'USD',
    amount: '1500',
    reason: 'goods',
  });
});

test('cannot be confirmed on the figures of the amount before', async () => {
  const stage = staged();
  stage.show(Pay, { may });
  await payAcme(stage);
  await waitFor(() => expect(fact('You pay')).toBe('1,512.50 USD'));

  const preview = later();
  stage.answer(previewPayment, () => preview.promise);
  await stage.fill('They receive', '20000');
  expect([fact('You pay'), await isDisabled('Confirm and pay')]).toEqual([undefined, true]);
  await preview.give({ amount: '20000.00', fee: '12.50', total: '20012.50', needsApproval: true });
  expect(await isDisabled('Send for approval')).toBe(false);
});

test('a conversion that pays offers only the beneficiaries in the currency that it buys', async () => {
  const stage = staged();
  stage.publish(conversionsFeed, [DOLLARS]);
  stage.show(Pay, { may, at: `/?conversion=${DOLLARS.id}` });
  await stage.user.click(screen.getByRole('combobox', { name: 'Beneficiary' }));
  expect(screen.getAllByRole('option').map((each) => each.textContent)).toEqual(['Acme Inc USD · 12345671']);
});

test('a payment whose answer was lost goes again under the same key, and another amount under a new one', async () => {
  const stage = staged();
  stage.answer(createPayment, () => Promise.reject(problem(502, 'Bad gateway.')));
  stage.show(Pay, { may });
  await payAcme(stage);
  for (const [attempt, amount] of [undefined, undefined, '1600'].entries()) {
    if (amount) await stage.fill('They receive', amount);
    await waitFor(async () => expect(await isDisabled('Confirm and pay')).toBe(false));
    await stage.press('Confirm and pay');
    await waitFor(() => expect(stage.sentTo(createPayment)).toHaveLength(attempt + 1));
    await screen.findByText('Bad gateway.');
  }
  const [first, second, third] = stage.sentTo(createPayment).map(({ key }) => key);
  expect([second === first, third === first]).toEqual([true, false]);
});

test('beneficiaries that cannot be read are not none, and what was typed outlives trying again', async () => {
  const stage = staged();
  const rows$ = new Subject();
  stage.publish(beneficiariesFeed, () => rows$);
  stage.show(Pay, { may });
  await stage.fill('Invoice number', 'INV-7');
  await stage.user.click(screen.getByRole('combobox', { name: 'Beneficiary' }));
  screen.getByText('Loading');

  act(() => rows$.error(problem(500, 'The disk is full.')));
  screen.getByText(/The disk is full\./);
  expect(screen.queryByText('No options')).toBeNull();

  stage.publish(beneficiariesFeed, [ACME]);
  await stage.press('Try again');
  await stage.choose('Beneficiary', /Acme/);
  expect([screen.getByLabelText('Invoice number').value, screen.queryByText(/disk is full/)]).toEqual([
    'INV-7',
    null,
  ]);
});

test('a wallet that cannot be read is not an empty one, and is read again on reconnecting', async () => {
  const stage = staged();
  stage.publish(balancesFeed, () => throwError(() => problem(500, 'The disk is full.')));
  stage.show(Pay, { may });
  await payAcme(stage);
  await waitFor(() => expect(fact('You pay')).toBe('1,512.50 USD'));
  screen.getByText(/The disk is full\./);
  expect([fact('In the wallet'), screen.queryByText(/short/)]).toEqual([undefined, null]);

  stage.publish(balancesFeed, () => new BehaviorSubject([]));
  act(() => [false, true].forEach((connected) => stage.connected$.next(connected)));
  screen.getByText('Your wallet is 1,512.50 USD short.');
});
