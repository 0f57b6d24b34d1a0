// Each entry says what was done, to which reference, why, and with what amounts.
import { expect, test } from 'vitest';
import { amend, forward } from '../../scenarios/forwards';
import { convert, newClient, newUser, pay } from '../../support/business';
import { LISTED } from '../../support/compliance';
import { ask, approve } from '../../support/corrections';
import { useDesk } from '../../support/desk';
import { newAccount } from '../../support/money-in';
import { executed } from '../../support/options';

const desk = useDesk();
const search = async (query, by?) => (by ?? (await desk.as('compliance'))).get(`compliance/audit?${query}`);
const latest = async () => (await search('by=people&limit=1'))[0];
const fieldsOf = ({ changes }, event) =>
  Object.fromEntries(
    changes.find((each) => each.event === event).fields.map(({ name, after }) => [name, after]),
  );

async function heldPayment(amount) {
  const client = await newClient(desk, { AUD: '5000' });
  const payment = await pay(client.admin, amount, { payee: { ...LISTED, ...newAccount() } });
  await desk.settle();
  const [ticket] = await (await desk.as('compliance')).get(`compliance/alerts?companyId=${client.id}`);
  return { client, payment, ticket };
}

test.each([
  ['freeze', 'Ticket frozen', 'Passport number agrees'],
  ['reject', 'Ticket rejected', 'No invoice was given'],
  ['pass', 'Ticket passed', 'Born 40 years apart'],
])('a decision to %s is headed by what it did', async (action, summary, comment) => {
  const { client, ticket } = await heldPayment('1250');
  const officer = await desk.as('compliance');
  await officer.put(`compliance/alerts/handle/${ticket.id}`, { action, comment });
  expect(await latest()).toMatchObject({
    summary: expect.stringMatching(`^${summary}`),
    references: expect.arrayContaining([ticket.referenceNo]),
    client: (await officer.get(`company/companies/${client.id}`)).name,
    reason: expect.stringMatching(`^${comment}`),
    amounts: ['1,250.00 AUD'],
  });
  expect(await search(`search=${comment}&by=people`)).toHaveLength(1);
});

test("a deal shows its amounts in each currency's own decimals, and names in place of ids", async () => {
  const client = await newClient(desk, { AUD: '5000' });
  const deal = await convert(client.admin, '1000.5', { buyCurrencyCode: 'JPY' });
  const entry = await latest();
  const yen = `${Number(deal.buyAmount).toLocaleString('en')} JPY`;
  expect(entry).toMatchObject({
    references: [deal.referenceNo],
    amounts: ['Sell 1,000.50 AUD', `Buy ${yen}`],
  });
  const fields = entry.changes.flatMap((change) => change.fields);
  expect(fields).toEqual(
    expect.arrayContaining([
      { name: 'buy', before: null, after: yen },
      { name: 'available', before: null, after: '-1,000.50 AUD' },
      { name: 'company', before: null, after: expect.stringContaining(entry.client) },
    ]),
  );
  expect(JSON.stringify(fields)).not.toMatch(/minor|\w{8}-\w{4}-\w{4}/i);
  expect((await search('search=1,000.50&by=people')).map(({ id }) => id)).toEqual([entry.id]);
});

test('a split is headed by the deal that was split, and a cancellation gives its cost', async () => {
  const { admin } = await newClient(desk, { AUD: '5000' });
  const deal = await forward(admin, '10000');
  const { childConversions: parts } = await amend(admin, deal, { amount: '2500' });
  const split = await latest();
  expect(split).toMatchObject({ summary: 'Conversion split', reason: null });
  expect([split.references.length, split.references[0], split.amounts[0]]).toEqual([
    3,
    deal.referenceNo,
    'Sell 10,000.00 AUD',
  ]);

  const offer = await admin.get(`trade/conversions/cancel/${parts[0].id}`);
  await admin.put(`trade/conversions/cancel/${parts[0].id}`, { previewId: offer.id, reason: 'No order' });
  const { amounts, reason } = await latest();
  expect([amounts[2], reason]).toEqual([`Cost ${offer.total} AUD`, 'No order']);
});

test('a void is told from a correction, and a proposal from a deed', async () => {
  const client = await newClient(desk, { AUD: '50000' });
  const deal = await forward(client.admin, '10000');
  await ask(desk, deal, null);
  expect((await latest()).summary).toMatch(/^Ask a second person to undo a conversion/);
  await approve(desk, deal);
  expect((await latest()).summary).toContain('voided');

  const [option] = await executed(desk, client);
  expect((await latest()).amounts[0]).toBe('Each protects 50,000.00 USD');
  await (await desk.as('treasury')).put(`trade/options/${option.id}/void`, { reason: 'Wrong client' });
  expect((await latest()).summary).toMatch(/^Undo a whole structure.* \(proposed\)$/);
});

test('an entry as 0.1.0 wrote it takes its currency and reference from its record', async () => {
  const { admin } = await newClient(desk);
  const { id, referenceNo } = await admin.post('payment/deposits', { currencyCode: 'JPY', amount: '700' });
  const details = [{ type: 'deposit.adjusted', id, before: { minor: '700' }, after: { minor: '65000' } }];
  await desk.query(`
    insert into audit_log (tenant_id, at, actor_id, actor_name, action, outcome, details)
    values ('harbour', '2020-03-01T13:30Z', '${admin.id}', 'Ann', 'adjust', 'done', '${JSON.stringify(details)}')`);
  const entry = await latest();
  expect(entry).toMatchObject({ references: [referenceNo], amounts: ['65,000 JPY'], reason: null });
  expect(fieldsOf(entry, 'deposit adjusted')).toEqual({ amount: '65,000 JPY' });

  // That moment is 2 March in Sydney.
  const idsOf = async (dates) => (await search(dates)).map((each) => each.id);
  expect([await idsOf('from=2020-03-02&to=2020-03-02'), await idsOf('to=2020-03-01')]).toEqual([
    [entry.id],
    [],
  ]);
});

test("an auditor outside compliance reads others' reasons, and none of compliance's", async () => {
  await desk.query(
    `update roles set permissions = permissions || '{COMPLIANCE.AUDIT-LOG:read}' where name = 'Director'`,
  );
  const [auditor, officer] = [await newUser(desk, 'Director'), await desk.as('compliance')];
  const { client, payment, ticket } = await heldPayment('10');
  await officer.put(`compliance/alerts/handle/${ticket.id}`, { action: 'reject', comment: 'Smells of fish' });
  await desk.settle();
  await officer.put(`company/companies/freeze/${client.id}`, { reason: 'Court order' });
  await officer.put(`company/companies/unfreeze/${client.id}`, { reason: 'Order set aside' });
  await (await desk.as('admin')).post('rate/halts', { pair: 'AUDUSD', reason: 'Provider is down' });

  for (const words of ['Smells of fish', 'Court order', 'Order set aside']) {
    expect((await search(`search=${words}&by=people`)).at(-1).reason, words).toBe(words);
    expect(await search(`search=${words}`, auditor), words).toEqual([]);
  }
  expect(JSON.stringify(await search(`search=${payment.referenceNo}`, auditor))).not.toMatch(/stopped|AL-/);
  expect(await search('search=Provider is down', auditor)).toMatchObject([{ reason: 'Provider is down' }]);

  // Were a clear screening shown, an applicant without one would be known to be held.
  for (const screening of ['notRun', 'clear', 'wait', 'held'])
    await desk.run(async (context) =>
      context.changed({ type: 'application.forwarded', id: client.id, after: { screening, name: 'Quokka' } }),
    );
  expect(
    (await search('search=Quokka', auditor)).map(
      (entry) => fieldsOf(entry, 'application forwarded').screening,
    ),
  ).toEqual(['notRun']);
});
