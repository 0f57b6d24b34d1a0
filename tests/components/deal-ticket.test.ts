import { act, screen, waitFor } from '@testing-library/react';
import { createElement as h } from 'react';
import { expect, test } from 'vitest';
import { bookConversion } from '#shared/modules/dealing/conversions/contract';
import { createQuote, getSettlementDays, listCurrencies } from '#shared/modules/market/pricing/contract';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { DealTicket } from '#console/features/dashboard/DealTicket';
import { ticket } from '#console/features/dashboard/ticket';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { button, idOf, later, Stage } from './stage';

const SOCIETE = { id: idOf(1), name: 'Société du Café', referenceNo: 'CL-1', category: 'enterprise' };
const WATTLE = { id: idOf(2), name: 'Wattle Imports', referenceNo: 'CL-2', category: 'enterprise' };
const QUOTE = {
  id: idOf(3),
  currencyPair: 'AUDUSD',
  sellCurrencyCode: 'AUD',
  sellAmount: '250000.00',
  buyCurrencyCode: 'USD',
  buyAmount: '161687.50',
  exchangeRate: '0.64675',
  costRate: '0.65000',
  marginPercent: '0.5',
  spread: '812.50',
  profitCurrency: 'USD',
  settlementDate: '2026-06-16',
  quotedAt: '2026-06-16T01:00:00Z',
  expiresAt: '2026-06-16T02:00:00Z',
};
const datesOf = (date) => ({ tenors: [{ tenor: '1M', date }] });

const START = { currencyPair: 'AUDUSD', way: 'sellBase', amount: '', settlementType: 'eWallet' };
const Ticket = () => h(DealTicket, { form: useContractForm(ticket, START) });

async function opened() {
  const stage = new Stage();
  stage.publish(companiesFeed, ({ id }) => [[WATTLE, SOCIETE].filter((client) => !id || client.id === id)]);
  stage.answer(
    listCurrencies,
    ['AUD', 'USD', 'JPY', 'HKD'].map((currencyCode) => ({ currencyCode })),
  );
  stage.answer(getSettlementDays, datesOf('2026-07-20'));
  stage.answer(createQuote, QUOTE);
  stage.answer(bookConversion, { id: idOf(4) });
  stage.show(Ticket, { app: 'staff', may: [bookConversion] });
  await stage.user.keyboard('{Alt>}t{/Alt}societe{Enter}');
  return stage;
}

async function quoted(stage) {
  await stage.press('Quote');
  await button('Book');
  return stage.sentTo(createQuote).at(-1).body;
}

test.each([
  ['Sells AUD', 'AUD', 'USD', 'sell'],
  ['Buys AUD', 'USD', 'AUD', 'buy'],
  ['Sells USD', 'USD', 'AUD', 'sell'],
  ['Buys USD', 'AUD', 'USD', 'buy'],
])('“%s” sells %s and buys %s', async (way, sellCurrencyCode, buyCurrencyCode, fixedSide) => {
  const stage = await opened();
  await stage.choose('The client', way);
  await stage.fill('Amount', '250k');
  expect(await quoted(stage)).toEqual({
    companyId: SOCIETE.id,
    sellCurrencyCode,
    buyCurrencyCode,
    fixedSide,
    amount: '250000',
  });
});

test('Enter quotes, Enter again books that quote, and the next deal starts with no amount', async () => {
  const stage = await opened();
  await stage.fill('Amount', '250k');
  await stage.user.keyboard('{Enter}');
  await screen.findByText('Sells 250,000.00 AUD, buys 161,687.50 USD');
  await stage.user.keyboard('{Enter}');
  await waitFor(() => expect(screen.queryByText('Book')).toBeNull());
  expect(stage.sentTo(bookConversion).map(({ body }) => body)).toEqual([
    { quoteId: QUOTE.id, settlementType: 'eWallet', clientAuthorised: false },
  ]);
  expect([document.activeElement.name, document.activeElement.value]).toEqual(['amount', '']);
});

test('yen with decimals are not quoted', async () => {
  const stage = await opened();
  await stage.choose('Pair', 'USD/JPY');
  await stage.choose('The client', 'Buys JPY');
  await stage.fill('Amount', '1000.50');
  await stage.press('Quote');
  await waitFor(() => expect(screen.getByLabelText('Amount').getAttribute('aria-invalid')).toBe('true'));
  expect(stage.sentTo(createQuote)).toEqual([]);
});

test('a forward waits for the dates of its own pair, and is never quoted for today', async () => {
  const stage = await opened();
  await stage.fill('Amount', '1m');
  await stage.choose('Value date', /^1M/);
  const dates = later();
  stage.answer(getSettlementDays, () => dates.promise);
  await stage.fill('Pair', 'aud hkd');
  await stage.user.keyboard('{Enter}');
  await stage.press('Quote');
  expect(screen.getByRole('combobox', { name: 'Value date' }).textContent).toBe('Loading');

  await dates.give(datesOf('2026-07-21'));
  await screen.findByText(/^1M/);
  expect(await quoted(stage)).toMatchObject({
    buyCurrencyCode: 'HKD',
    amount: '1000000',
    settlementDate: '2026-07-21',
  });
  expect(stage.sentTo(createQuote)).toHaveLength(1);
});

test('a quote cannot be booked while the connection is lost', async () => {
  const stage = await opened();
  await stage.fill('Amount', '250k');
  await quoted(stage);
  act(() => stage.connected$.next(false));
  expect((await button('Book')).disabled).toBe(true);
});
