import { beforeAll, expect, test } from 'vitest';
import { extendLoan } from '#gateway/modules/money/credit/index';
import { amend, forward } from '../../scenarios/forwards';
import { goTo } from '../../support/books';
import { newClient, newIndividual, newUser } from '../../support/business';
import { recordCandles } from '../../support/corrections';
import { newBorrower, onCredit } from '../../support/credit';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { rowsOfCsv, summaryOfCsv, textOfPdf } from '../../support/reports';

const sent = [];
const desk = useDesk({ adapters: { mailer: { send: async (mail) => void sent.push(mail) } } });
const JUNE = 'from=2026-06-01&to=2026-06-30';
const MAILING = 'report/statements/mailing';
let client, individual, leaver, exerciser, deal, loanId, june;

const own = () => desk.as(client.admin.username);
const statementOf = async (period) => ({
  ...(await (await own()).get(`report/statements?${period}`)),
  issuedAt: null,
});
const mailsTo = ({ username }) =>
  sent.filter(({ to, body }) => to.startsWith(username) && body.includes('/report/'));

beforeAll(async () => {
  for (const [currency, percent] of Object.entries({ AUD: '4', USD: '5' })) {
    const flat = JSON.stringify(
      Object.fromEntries(['1M', '3M', '6M', '1Y', '2Y'].map((tenor) => [tenor, percent])),
    );
    await desk.query(`with tables as (update tenor_tables set percents = '${flat}' where key = '${currency}' returning id)
      update tenor_history set percents = '${flat}' where table_id in (select id from tables)`);
  }
  client = await newBorrower(desk, { AUD: '50000' });
  deal = await forward(client.admin, '100000');
  ({ loanId } = await onCredit(client.admin, '4000'));
  await executed(desk, client);

  exerciser = await newClient(desk, { AUD: '90000' });
  await executed(desk, exerciser, { product: 'vanilla', strike: '0.68', firstExpiry: '2026-06-30' }, {});

  individual = await newIndividual(desk, { AUD: '10' });
  leaver = await newUser(desk, 'Admin', client.id);
  await client.admin.put(MAILING, { delivery: 'attached' });
  await leaver.put(MAILING, { delivery: 'attached' });
  await individual.person.put('tenant/users/profile', { language: 'zh-CN' });
  await individual.person.put(MAILING, { delivery: 'link' });
  await desk.query(`update users set active = false where id = '${leaver.id}'`);

  await goTo(desk, '2026-06-30');
  desk.tick('AUDUSD', '0.66000');
  await desk.advanceTo('2026-06-30T06:00:10Z');
  await desk.advanceTo('2026-06-30T13:59:30Z');
  await recordCandles(desk);
  await desk.advanceTo('2026-06-30T14:06:00Z');
  june = await statementOf(JUNE);
});

test("a forward is valued on the period's last market, and a drawdown by its entries", () => {
  // From spot on 2 July it has 78 days: USD grows by 1 + 5% × 78/360 = 1.0108333, and AUD by 1 + 4% × 78/365 = 1.0085479.
  // The rate is 0.66 × 1.0108333 / 1.0085479, and the gain is 64,781 / 1.0108333 / 0.66 − 100,000 / 1.0085479.
  expect(june).toMatchObject({ asAt: '2026-06-30', hasEnded: true, forwardsValue: '-2051.35' });
  expect(june.forwards).toMatchObject([
    {
      ...{ sellAmount: '100000.00', sellCurrencyCode: 'AUD', buyAmount: '64781.00', buyCurrencyCode: 'USD' },
      ...{ exchangeRate: '0.64781', closingRate: '0.661496', marketValue: '-2051.35', isEstimate: false },
    },
  ]);
  // 4,010 is lent for a fee of 50, and 14 days at 9% are 13.84.
  expect(june.loans).toMatchObject([{ totalOwed: '4073.84', dueDate: '2026-08-11' }]);
  expect(june.options).toMatchObject([{ amount: '50000.00', marketValue: june.optionsValue }]);
});

test('an option that was exercised and not yet delivered is listed, with its gain', async () => {
  const admin = await desk.as(exerciser.admin.username);
  const file = (format) => admin.get(`report/statements/file?${JUNE}&format=${format}&summary=true`);
  // USD 50,000 cost 73,529.42 at 0.68, rounded up, and are worth 75,757.58 at 0.66.
  expect(await admin.get(`report/statements?${JUNE}`)).toMatchObject({
    ...{ options: [], forwards: [], spotsValue: '2228.16' },
    spots: [{ sellAmount: '73529.42', buyAmount: '50000.00', settlementDate: '2026-07-02' }],
  });
  expect(summaryOfCsv(await file('csv'))).toContain('Total: Unsettled spot deals AUD 2228.16');
  expect(textOfPdf(await file('pdf'))).toMatch(
    /Unsettled spot deals at the end of[^]*73,529\.42 AUD.*2,228\.16 AUD/,
  );
});

test('a day whose market was not recorded says that its rates are estimates', async () => {
  const period = 'from=2026-06-01&to=2026-06-24';
  expect((await statementOf(period)).forwards).toMatchObject([{ isEstimate: true }]);
  const pdf = textOfPdf(await (await own()).get(`report/statements/file?${period}&format=pdf`));
  expect(pdf).toMatch(/0\.64781 +0\.65\d+\*[^]*\* An estimate/);
});

test('the month is mailed once, from 06:00, to those who asked and can still read it', async () => {
  expect(mailsTo(client.admin)).toEqual([]);
  await desk.advanceTo('2026-06-30T20:00:00Z');
  await desk.advance(60_000);
  const [[mail, ...repeats], [link]] = [mailsTo(client.admin), mailsTo(individual.person)];
  expect([mail.subject, repeats]).toEqual([`${client.name}: your statement for June 2026`, []]);
  expect(textOfPdf(mail.file.content)).toMatch(
    /at the end of 30 June? 2026[^]*0\.64781 +0\.661496 +-2,051\.35 AUD/,
  );
  expect([link.subject, link.file]).toEqual([`${individual.name}：2026年6月对账单`, undefined]);
  expect(link.body).toContain(`/individual/report/statement?${JUNE}`);
  expect([...mailsTo(client.member), ...mailsTo(leaver)]).toEqual([]);
});

test('nothing that happens later changes it, and an earlier period has none of its deals', async () => {
  desk.tick('AUDUSD', '0.64000');
  await goTo(desk, '2026-07-02');
  const admin = await own();
  await amend(admin, deal, 'cancel');
  await forward(admin, '5000');
  await desk.run((context) => extendLoan(context, loanId, '2026-09-01'));
  await admin.post(`trade/loans/${loanId}/repay/manual`);

  expect(await statementOf(JUNE)).toEqual(june);
  expect(await statementOf('from=2025-01-01&to=2025-12-31')).toMatchObject({
    forwards: [],
    options: [],
    loans: [],
  });
  expect(await statementOf('from=2026-07-01&to=2026-07-31')).toMatchObject({
    ...{ asAt: '2026-07-02', hasEnded: false },
    ...{ forwards: [{ sellAmount: '5000.00' }], loans: [] },
  });
  const csv = await admin.get(`report/statements/file?${JUNE}&format=csv&summary=true`);
  expect(rowsOfCsv(csv).find((row) => row.Reference === deal.referenceNo)).toMatchObject({
    ...{ Rate: '0.64781', 'Closing rate': '0.661496', 'Market value': '-2051.35', Estimate: '' },
  });
  expect(summaryOfCsv(csv)).toEqual(
    expect.arrayContaining(['Period 2026-06-01 to 2026-06-30', 'Total: Open forwards AUD -2051.35']),
  );
});

test('months that were missed are caught up, but not those before it was asked for', async () => {
  await (await desk.as(individual.person.username)).put(MAILING, { delivery: 'none' });
  desk.clock.set(new Date('2026-09-02T01:00:00Z'));
  await (await desk.as(individual.person.username)).put(MAILING, { delivery: 'link' });
  for (let round = 0; round < 3; round++) await desk.advance(60_000);
  expect(mailsTo(client.admin).map(({ subject }) => subject.split(' ').at(-2))).toEqual([
    'June',
    'July',
    'August',
  ]);
  expect(mailsTo(individual.person)).toHaveLength(1);
});
