import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateXML } from 'xmllint-wasm';
import { openSandboxAccounts } from '#gateway/demo/parts/cash';
import { addBeneficiary, convert, IN_THE_US, newClient, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';
import { whitelisted } from '../../support/money-in';
import { RECONCILIATIONS } from '../../support/reconciliation';
import { expectStatementToTie } from '../../support/reports';

const desk = useDesk();
const DAYS = 30;
// Few amounts, so that only references can tell most lines apart.
const draws = fc.sample(
  fc.record({ client: fc.nat(2), amount: fc.constantFrom('100', '250', '250', '99.95'), kind: fc.nat(9) }),
  { seed: 11, numRuns: DAYS * 3 },
);

test('over a month with returns, refunds and fees, 98% of lines match with none wrong, and every statement ties out', async () => {
  await desk.run((context) => openSandboxAccounts(context, ['AUD', 'USD'], 'AUD'));
  const clients = [];
  for (let index = 0; index < 3; index++) {
    const client = await newClient(desk, { AUD: '30000' });
    await convert(client.admin, '9000');
    clients.push({
      ...client,
      account: await whitelisted(desk, client),
      payees: [await addBeneficiary(client.admin), await addBeneficiary(client.admin, IN_THE_US)],
    });
  }
  const { bank, statements } = desk.sandbox;

  for (let day = 0; day < DAYS; day++) {
    const [officer, colleague] = [await desk.as('settlement'), await desk.as('settlement2')];
    for (const { client: index, amount, kind } of draws.slice(day * 3, day * 3 + 3)) {
      const client = clients[index];
      const credit = {
        amount: { currency: 'AUD', minor: BigInt(Math.round(amount * 100)) },
        payerName: client.name,
        paymentReference: kind === 0 ? 'no reference' : client.referenceNo,
        payerAccount: client.account,
      };
      // Half of the credits are on the statement alone.
      if (kind < 5)
        await desk.run(({ tx }) => (kind % 2 ? bank.receive(tx, credit) : bank.credit(tx, credit)));
      else
        await (
          await desk.as(client.admin.username)
        ).post('payment/payments', paymentTo(client.payees[kind % 2], amount));
    }
    await desk.advance(0);
    bank.setMode('harbour', day % 5 === 1 ? 'return' : day % 11 === 3 ? 'fail' : 'complete');
    for (const { id } of await officer.get('payment/payments?status=awaitingAuthorisation'))
      await officer.put(`payment/payments/authorise/${id}`);
    await desk.settle();
    bank.setMode('harbour', 'complete');
    if (day % 8 === 7) {
      const [{ id }] = await desk.query(
        `select id from deposits where status = 'completed' and refunded_minor = 0 and payer_account is not null order by seq desc`,
      );
      const refund = await (
        await desk.as('admin')
      ).post(`payment/deposits/refund/${id}`, { amount: '40', reason: 'Overpaid' });
      await colleague.put(`payment/refunds/approve/${refund.id}`);
    }
    if (day === 14)
      await desk.run(({ tx }) =>
        statements.book(tx, {
          currency: 'AUD',
          minor: -25_000n,
          reference: 'Account fee',
          counterparty: 'Sandbox Bank',
        }),
      );
    await desk.advance(10_000);
    await desk.advance(86_390_000);
  }

  const officer = await desk.as('settlement');
  const lines = await officer.get(`${RECONCILIATIONS}/providertransaction?limit=1000`);
  const open = lines.filter((line) => line.status !== 'matched');
  expect(open.map((line) => line.reference)).toEqual(['Account fee']);
  expect(1 - open.length / lines.length).toBeGreaterThanOrEqual(0.98);
  expect(await officer.get(`${RECONCILIATIONS}/transactiondata?status=open`)).toEqual([]);

  // The bank's own books say which record each line was for.
  const pairs = await desk.query(`
    select e.cause_kind || case when e.cause_step = 'returned' then ' returned' else '' end as kind,
      truth.minor = e.minor and case e.cause_kind
        when 'payment' then truth.reference like '%' || (select bank_reference from payments where id = e.cause_id)
        when 'refund' then truth.reference = (select reference_no from refunds where id = e.cause_id)
        when 'deposit' then truth.bank_reference = (select bank_reference from deposits where id = e.cause_id)
        else truth.bank_reference = (select bank_reference from bank_credits where id = e.cause_id) end as is_right
    from statement_lines as l join book_entries as e using (match_id) join sandbox_bank_lines as truth on truth.bank_reference = l.bank_reference`);
  expect(pairs).toHaveLength(lines.length - 1);
  expect(pairs.filter((pair) => !pair.isRight)).toEqual([]);
  expect([...new Set(pairs.map((pair) => pair.kind))].sort()).toEqual([
    'bankCredit',
    'deposit',
    'payment',
    'payment returned',
    'refund returned',
  ]);
  expect((await officer.get(`${RECONCILIATIONS}/statements`)).filter((each) => each.warnings > 0)).toEqual(
    [],
  );

  for (const { id } of clients)
    for (const [from, to] of [
      ['2026-06-01', '2026-06-30'],
      ['2026-07-01', '2026-07-31'],
    ])
      await expectStatementToTie(desk, id, from, to);
}, 240_000);

test.skipIf(!process.env.REFERENCE_DATA)(
  "the sandbox bank's statement passes the camt.053.001.08 schema",
  async () => {
    const { statements } = desk.sandbox;
    await desk.run(async ({ tx }) => {
      await statements.book(tx, { currency: 'USD', minor: -1n, reference: 'A & <B>', counterparty: 'Café' });
      await statements.issueNow(tx);
    });
    const [{ file }] = await statements.waiting('harbour');
    const schema = fs.readFileSync(
      `${process.env.REFERENCE_DATA}/banking/schemas/iso20022/camt.053.001.08.xsd`,
      'utf8',
    );
    expect((await validateXML({ xml: file.content.toString(), schema })).errors).toEqual([]);
  },
);
