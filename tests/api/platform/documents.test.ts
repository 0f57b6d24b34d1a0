import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runsOf } from '#gateway/platform/files/pdf-runs';
import { authoriseAndSend, bankCredit, convert, newClient, pay, quote } from '../../support/business';
import { useDesk } from '../../support/desk';
import { expectStatementToTie, textOfPdf } from '../../support/reports';

const desk = useDesk();

test('a receipt has a name in any script, in a font that has its letters', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const names = [
    'شركة النور',
    'דוד כהן',
    'บริษัท น้ำใจ',
    'श्री शर्मा',
    '김민준',
    'Łukasz Şahin',
    'Γιώργος',
    'தமிழ்',
  ];
  const payment = await pay(admin, '10', { payee: { name: names[0], address: names.slice(1).join(', ') } });
  await authoriseAndSend(desk, payment);
  const receipt = await admin.get(`payment/payments/receipt/${payment.id}`);
  expect(
    names.flatMap((name) => name.split(' ')).filter((word) => !textOfPdf(receipt).includes(word)),
  ).toEqual([]);
  const fonts = execFileSync('pdffonts', ['-'], { input: receipt }).toString();
  for (const font of ['Arabic', 'Hebrew', 'Thai', 'NotoSans-', 'KR', 'Tamil']) expect(fonts).toContain(font);
});

test('right-to-left words are set from the right, with their figures and brackets the right way round', () => {
  expect(runsOf('דוד (כהן) 12').map(({ text }) => text)).toEqual(['12 (', 'כהן', ') ', 'דוד']);
  expect(runsOf('Paid محمد ١٢').map(({ text }) => text)).toEqual(['Paid ', '١', '٢', ' ', 'محمد']);
});

test("a Chinese document has the tenant's Chinese licence statement, and a long one is not cut", async () => {
  await desk.query(`update tenants set licence_statement_zh = repeat('本公司持有牌照。', 100) || '完'`);
  await desk.stop();
  await desk.open();
  const { admin } = await newClient(desk, { AUD: '1000' });
  await admin.put('tenant/users/profile', { language: 'zh-CN' });
  const [deal, payment] = [await convert(admin, '100'), await pay(admin, '10')];
  await authoriseAndSend(desk, payment);
  for (const path of [
    `trade/conversions/${deal.id}/confirmation`,
    `payment/payments/receipt/${payment.id}`,
  ]) {
    const text = textOfPdf(await admin.get(path));
    expect([text.includes('完'), text.includes('Licence')]).toEqual([true, false]);
  }
});

async function datesOf(client, { id, referenceNo }, day) {
  const admin = await desk.as(client.admin.username);
  const lines = await expectStatementToTie(desk, client.id, day, day);
  const confirmation = textOfPdf(await admin.get(`trade/conversions/${id}/confirmation`));
  return [
    lines.find((line) => line.Reference === referenceNo)?.Date,
    /Settlement date +(\S+)/.exec(confirmation)[1],
    (await admin.get(`trade/conversions/${id}`)).settledOn,
  ];
}

test('a deal that settles before it is due has the day on which it did', async () => {
  const client = await newClient(desk);
  const deal = await convert(client.admin, '100', { settlementType: 'wireTransfer' });
  await bankCredit(desk, client.referenceNo, '100');
  expect(deal.settlementDate).toBe('2026-06-18');
  expect(await datesOf(client, deal, '2026-06-16')).toEqual(Array(3).fill('2026-06-16'));
});

test.each([
  // The market's day turns at 17:00 in New York, which is 21:00 UTC in June.
  ['Australia/Sydney', '2026-06-17T20:30:00Z', '2026-06-18'],
  ['America/Los_Angeles', '2026-06-22T22:00:00Z', '2026-06-22'],
])(
  "in %s, a wallet's deal is dated as its statement is, whatever the market's day",
  async (zone, moment, day) => {
    await desk.query(`update tenants set time_zone = '${zone}' where id = 'harbour'`);
    await desk.stop();
    await desk.open();
    await desk.advanceTo(moment);
    const client = await newClient(desk, { AUD: '1000' });
    expect((await quote(client.admin, '100')).settlementDate).toBe(day);
    const deal = await convert(client.admin, '100');
    expect([deal.tradeDate, deal.settlementDate, ...(await datesOf(client, deal, day))]).toEqual(
      Array(5).fill(day),
    );
  },
);

test("a confirmation gives the time of booking on the tenant's clock, beside the market's trade date", async () => {
  await desk.query(`update tenants set time_zone = 'Australia/Sydney' where id = 'harbour'`);
  await desk.stop();
  await desk.open();
  await desk.advanceTo('2026-06-30T14:30:00Z');
  const { admin } = await newClient(desk, { AUD: '1000' });
  const { id } = await convert(admin, '100', { settlementDate: '2026-09-16' });
  expect(textOfPdf(await admin.get(`trade/conversions/${id}/confirmation`))).toMatch(
    /Booked at +2026-07-01 00:30:00 Australia\/Sydney\s+Trade date +2026-06-30/,
  );
});
