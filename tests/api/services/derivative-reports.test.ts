import { beforeEach, describe, expect, test } from 'vitest';
import { inventedLei } from '#gateway/demo/invented-lei';
import { amend, childrenOf, FAR, forward } from '../../scenarios/forwards';
import { bankCredit, convert, newClient, newIndividual } from '../../support/business';
import { useDesk } from '../../support/desk';
import { executed, QUOTATIONS } from '../../support/options';
import { referenceFolder } from '../../support/reference';
import { textOfPdf } from '../../support/reports';
import {
  cash,
  recordsIn,
  rejectionsOf,
  REPORTS,
  schemaErrorsIn,
  TradeRepository,
  utiIn,
} from '../../support/trade-repository';
import { upload } from '../../support/uploads';

const desk = useDesk();
const repository = new TradeRepository();
const OWN_LEI = inventedLei('Harbour FX');
let officer;

const utiOf = ({ referenceNo }) => OWN_LEI + referenceNo.replaceAll('-', '');
const preview = async (message = 'trades') =>
  recordsIn(await officer.get(`${REPORTS}/preview?message=${message}`));
const actionsDue = async () => (await preview()).map(([action]) => action);
const lodge = () => repository.collectFrom(officer);
const setUpi = (upi, currencyPair = 'AUDUSD') =>
  officer.put(`${REPORTS}/upis`, { product: 'forward', currencyPair, upi });
const reject = async (what) =>
  (await upload(officer, `${REPORTS}/rejections`, rejectionsOf(what), 'answer.xml')).data[0];

/** Oldest first. */
async function linesOf({ referenceNo }, scope = 'events') {
  await desk.advance(0);
  return officer.get(`${REPORTS}/lines?search=${referenceNo}&scope=${scope}&sort=creationTime`);
}

async function passTo(moment) {
  await desk.advanceTo(moment);
  officer = await desk.as('compliance');
}

async function newForward(changes = {}) {
  const client = await newClient(desk, { AUD: '50000' });
  return { client, deal: await forward(client.admin, '100000', changes) };
}

beforeEach(async () => {
  officer = await desk.as('compliance');
  await lodge();
});

test('a forward is due as it is booked, a spot deal is not, and the preview makes no report', async () => {
  expect((await officer.get(`${REPORTS}/preview`)).toString()).toContain('<DataSetActn>NOTX</DataSetActn>');
  const { client, deal } = await newForward();
  await convert(client.admin, '1000');

  const [[action, record], ...others] = await preview();
  expect([action, others]).toEqual(['New', []]);
  expect(record.CtrPtySpcfcData.CtrPty).toMatchObject({
    RptgCtrPty: {
      Id: { Lgl: { Id: { LEI: OWN_LEI } } },
      DrctnOrSd: { Drctn: { DrctnOfTheFrstLeg: 'TAKE' } },
    },
    OthrCtrPty: {
      IdTp: { Lgl: { Id: { Othr: { Id: { Id: utiOf(client) }, Nm: client.name } }, Ctry: 'AU' } },
    },
  });
  const { TxData } = record.CmonTradData;
  expect(TxData).toMatchObject({
    ExctnTmStmp: '2026-06-16T01:00:00Z',
    XprtnDt: FAR,
    Ccy: { XchgRate: deal.exchangeRate },
  });
  expect([TxData.NtnlAmt.FrstLeg.Amt.Amt, TxData.NtnlAmt.ScndLeg.Amt.Amt].map(cash)).toEqual([
    '100000.00 AUD',
    `${deal.buyAmount} USD`,
  ]);
  expect(await linesOf(deal)).toMatchObject([
    { status: 'due', dueOn: '2026-06-18', missing: [], uti: utiOf(deal) },
  ]);
  expect(await officer.get(`${REPORTS}/reports`)).toEqual([]);

  const confirmation = textOfPdf(await client.admin.get(`trade/conversions/${deal.id}/confirmation`));
  for (const words of [utiOf(deal), '2026-06-16 01:00:00 UTC', 'The terms of business of Harbour FX'])
    expect(confirmation).toContain(words);
});

test("an individual goes by a client code, and a company's first LEI is sent for its open deals", async () => {
  const individual = await newIndividual(desk, { AUD: '1000' });
  await forward(individual.person, '2000');
  const { client, deal } = await newForward();
  const [[, first]] = await preview();
  expect(first.CtrPtySpcfcData.CtrPty.OthrCtrPty.IdTp.Ntrl.Id).toEqual({
    Id: { Id: utiOf(individual) },
    Nm: individual.name,
  });
  await lodge();

  for (const [name, action] of [
    ['First', 'Mod'],
    ['Second', 'Crrctn'],
  ]) {
    await officer.put(`company/compliances/${client.id}`, { riskRating: 'low', lei: inventedLei(name) });
    await desk.settle();
    expect(await actionsDue()).toEqual([action]);
    await lodge();
    expect(repository.trades.get(utiOf(deal)).contract.party).toBe(inventedLei(name));
  }
  expect(await officer.send('PUT', `${REPORTS}/entity`, { lei: inventedLei('Other') })).toMatchObject({
    code: 'leiInUse',
  });
});

test('a split ends the deal and names it on each part, and a cancellation gives what was paid', async () => {
  const { client, deal } = await newForward();
  await lodge();
  const [part] = await childrenOf(client.admin, await amend(client.admin, deal, { amount: '40000' }));
  const cancelled = await amend(client.admin, part, 'cancel');
  const [{ cost }] = await desk.query(
    `select (cost_minor / 100.0)::numeric(12, 2)::text as cost from conversions where id = '${cancelled.id}'`,
  );
  const records = await preview();
  const priors = records
    .filter(([action]) => action === 'New')
    .map(([, each]) => each.CmonTradData.TxData.PrrTxId.UnqTxIdr);
  expect(priors).toEqual([utiOf(deal), utiOf(deal)]);
  const ended = new Map(
    records
      .filter(([action]) => action === 'Termntn')
      .map(([, each]) => [utiIn(each), each.CmonTradData.TxData]),
  );
  expect([...ended.keys()].sort()).toEqual([utiOf(deal), utiOf(part)].sort());
  expect(cash(ended.get(utiOf(part)).OthrPmt.PmtAmt.Amt)).toBe(`${cost} AUD`);
  expect(ended.get(utiOf(part)).OthrPmt.PmtRcvr.Lgl.LEI).toBe(OWN_LEI);
});

test("a collar is two options for each expiry, whose premiums sum to the structure's", async () => {
  const client = await newClient(desk, { AUD: '90000' });
  const terms = { obligationStrike: '0.8', repeatType: 'monthly', totalExpiries: 3 };
  const [option] = await executed(desk, client, terms, {});
  const quotation = await (await desk.as('sales')).get(`${QUOTATIONS}/${option.quotationId}`);
  const records = (await preview()).map(([, record]) => record);
  const options = records.map((record) => record.CmonTradData.TxData.Optn);
  expect(records.map((record) => record.CtrPtySpcfcData.CtrPty.RptgCtrPty.DrctnOrSd.CtrPtySd).join()).toBe(
    'SLLR,BYER,SLLR,BYER,SLLR,BYER',
  );
  // The importer may sell AUD at 0.63, and must at 0.80.
  expect(options.slice(0, 2).map(({ Tp, CallAmt, PutAmt }) => [Tp, cash(CallAmt), cash(PutAmt)])).toEqual([
    ['PUTO', '50000.00 USD', '79365.08 AUD'],
    ['CALL', '62500.00 AUD', '50000.00 USD'],
  ]);
  expect(options.reduce((sum, { PrmAmt }) => sum + Number(PrmAmt['#text']), 0).toFixed(2)).toBe(
    quotation.quote.premium,
  );
  const termsheet = textOfPdf(await (await desk.as('sales')).get(`${QUOTATIONS}/${quotation.id}/termsheet`));
  for (const record of records) expect(termsheet).toContain(utiIn(record));
});

test("a cover waits for its provider's LEI and UTI, and one that changes provider is sent afresh", async () => {
  const dealer = await desk.as('dealer');
  const [first, second] = await officer.get(`${REPORTS}/providers`);
  const dealt = { providerId: first.id, rate: '0.65' };
  const terms = { currencyPair: 'AUDUSD', side: 'sell', amount: '50000', dealt };
  const spot = await dealer.post('trade/covers', { ...terms, valueDate: '2026-06-18' });
  const cover = await dealer.post('trade/covers', { ...terms, valueDate: FAR });
  expect([await linesOf(spot), await preview()]).toEqual([[], []]);
  expect(await linesOf(cover)).toMatchObject([{ missing: ['providerLei'] }]);

  await officer.put(`${REPORTS}/providers/${first.id}`, { lei: inventedLei(first.name), givesUti: true });
  await officer.put(`${REPORTS}/providers/${second.id}`, { lei: inventedLei(second.name), givesUti: false });
  const [line] = await linesOf(cover);
  expect(line).toMatchObject({ missing: ['providerUti'], uti: null });
  const uti = `${inventedLei(first.name)}77`;
  await officer.put(`${REPORTS}/lines/uti/${line.id}`, { uti: uti.toLowerCase() });
  await lodge();
  expect(repository.trades.get(uti).contract).toMatchObject({ pays: '50000.00 AUD', gets: '32500.00 USD' });

  const { proposal } = await dealer.post('trade/covers/amendments', {
    coverId: cover.id,
    providerId: second.id,
    reason: 'Wrong bank',
  });
  await (
    await desk.as('treasury')
  ).put(`trade/covers/decision/${cover.id}`, { proposalId: proposal.id, approve: true });
  expect((await preview()).map(([action, record]) => [action, utiIn(record)]).sort()).toEqual([
    ['Err', uti],
    ['New', `${utiOf(cover)}R1`],
  ]);
});

test('a deal that another system reported keeps its UTI, and only later events are sent', async () => {
  const [{ client, deal }, other] = [await newForward(), await newForward()];
  const uti = `${OWN_LEI}OLD1`;
  const give = async (each) =>
    officer.send('PUT', `${REPORTS}/lines/uti/${(await linesOf(each))[0].id}`, {
      uti,
      isAlreadyReported: true,
    });
  expect((await give(deal)).data).toMatchObject({ status: 'excluded', uti });
  expect(await give(other.deal)).toMatchObject({ code: 'utiTaken' });
  expect(textOfPdf(await client.admin.get(`trade/conversions/${deal.id}/confirmation`))).toContain(uti);

  await amend(client.admin, deal, 'cancel');
  expect((await preview()).map(([action, record]) => [action, utiIn(record)])).toEqual([
    ['New', utiOf(other.deal)],
    ['Termntn', uti],
  ]);
  await officer.post(`${REPORTS}/lines/exclude`, {
    ids: [(await linesOf(deal))[1].id],
    reason: 'Ended there too',
  });
});

test('a deal that was reported under the wrong UTI is withdrawn and sent under the right one', async () => {
  const { deal } = await newForward();
  await lodge();
  await officer.put(`${REPORTS}/lines/uti/${(await linesOf(deal))[0].id}`, { uti: `${OWN_LEI}RIGHT` });
  await lodge();
  expect([utiOf(deal), `${OWN_LEI}RIGHT`].map((uti) => repository.trades.get(uti).state)).toEqual([
    'error',
    'open',
  ]);
});

test("excluding a deal's first line excludes the rest, until it is included", async () => {
  const { client, deal } = await newForward();
  const request = { ids: [(await linesOf(deal))[0].id], reason: 'Reported by our parent company' };
  await officer.post(`${REPORTS}/lines/exclude`, request);
  await amend(client.admin, deal, 'cancel');
  expect(await linesOf(deal)).toMatchObject(Array(2).fill({ status: 'excluded', note: request.reason }));
  expect(await officer.post(`${REPORTS}/lines/include`, request)).toEqual({ count: 2 });
  expect(await actionsDue()).toEqual(['New', 'Termntn']);
});

test('a later event waits while the first is in a report, which can be discarded', async () => {
  const { client, deal } = await newForward();
  const report = await officer.post(`${REPORTS}/reports`);
  await amend(client.admin, deal, 'cancel');
  expect(await linesOf(deal)).toMatchObject([{ status: 'prepared' }, { missing: ['earlierLine'] }]);
  const tomorrow = { receiptNo: '1', lodgedOn: '2026-06-17' };
  expect(await officer.send('PUT', `${REPORTS}/reports/lodge/${report.id}`, tomorrow)).toMatchObject({
    code: 'lodgedOutOfTime',
  });
  await officer.put(`${REPORTS}/reports/discard/${report.id}`);
  expect(await actionsDue()).toEqual(['New', 'Termntn']);
});

describe('rejections', () => {
  /** The repository refuses it, so it is not told of it. */
  async function send() {
    const report = await officer.post(`${REPORTS}/reports`);
    return officer.put(`${REPORTS}/reports/lodge/${report.id}`, { receiptNo: 'R-2' });
  }

  test('a line is mended and sent again, and the old answer cannot undo that', async () => {
    await desk.query("delete from upis where pair = 'EURAUD'");
    const { client, deal } = await newForward({ buyCurrencyCode: 'EUR' });
    expect(await linesOf(deal)).toMatchObject([{ missing: ['upi'] }]);
    await setUpi('QZ0000000001', 'EURAUD');
    const records = [
      `<TechRcrdId>${(await send()).referenceNo}-1</TechRcrdId>`,
      '<TechRcrdId>Theirs</TechRcrdId>',
    ];
    expect(await reject({ records })).toMatchObject({ rejected: 1, unmatched: [{ subject: 'Theirs' }] });
    await amend(client.admin, deal, 'cancel');
    expect(await linesOf(deal)).toMatchObject([
      { status: 'rejected', note: 'V-17: Unknown UPI' },
      { missing: ['earlierLine'] },
    ]);

    await setUpi('qz00 0000 0002', 'EURAUD');
    expect(await officer.post(`${REPORTS}/lines/resend`)).toEqual({ count: 1 });
    expect((await preview())[0][1].CmonTradData.CtrctData.PdctId.UnqPdctIdr.Id).toBe('QZ0000000002');
    await lodge();
    expect(await reject({ records })).toMatchObject({ rejected: 0, wasReadBefore: true });
    expect(await reject({ records, reason: 'Said again' })).toMatchObject({ rejected: 0 });
  });

  test('one is found by its UTI and action, or by its whole file', async () => {
    const [{ deal }] = [await newForward(), await newForward()];
    const { referenceNo } = await send();
    const of = (action) => [`<ActnTp>${action}</ActnTp><UnqIdr><UnqTxIdr>${utiOf(deal)}</UnqTxIdr></UnqIdr>`];
    expect(await reject({ records: of('TERM') })).toMatchObject({ rejected: 0 });
    expect(await reject({ records: of('NEWT') })).toMatchObject({ rejected: 1 });
    expect(await reject({ files: [`${referenceNo}-auth.030.001.04.xml`] })).toMatchObject({ rejected: 1 });
    expect(await officer.post(`${REPORTS}/lines/resend`)).toEqual({ count: 2 });
  });

  test('another kind of file is refused', async () => {
    const reply = await upload(
      officer,
      `${REPORTS}/rejections`,
      await officer.get(`${REPORTS}/preview`),
      'x.xml',
    );
    expect(reply.detail).toContain('not an auth.092');
  });

  test.skipIf(!referenceFolder)("the stand-in's files pass the publisher's schema", async () => {
    const file = rejectionsOf({
      records: ['<TechRcrdId>1</TechRcrdId><ActnTp>NEWT</ActnTp>'],
      files: ['a.xml'],
    });
    expect(await schemaErrorsIn('auth.092.001.04', [file])).toEqual([]);
  });
});

test('each business day has its valuation and the collateral as it then stood, and lateness is told', async () => {
  await passTo('2026-06-19T01:00:00Z');
  await lodge();
  const { client, deal } = await newForward();
  // The second forward comes after Friday's end, and before that day is listed.
  desk.clock.set(new Date('2026-06-22T01:00:00Z'));
  desk.retick();
  await forward(await desk.as(client.admin.username), '20000');
  await passTo('2026-06-23T01:00:00Z');
  expect((await linesOf(deal, 'daily')).map(({ occurredAt, dueOn }) => [occurredAt, dueOn])).toEqual([
    ['2026-06-19T13:59:59.000Z', '2026-06-23'],
    ['2026-06-22T13:59:59.000Z', '2026-06-24'],
  ]);
  const held = (await preview('collateral'))
    .filter(([, { Coll }]) => Coll.CollPrtflCd.Prtfl.Cd === client.referenceNo.replace('-', ''))
    .map(([, { EvtDt, RcvdMrgnOrColl }]) => [EvtDt, cash(RcvdMrgnOrColl.InitlMrgnRcvdPreHrcut)]);
  expect(held).toEqual([
    ['2026-06-19', '5000.00 AUD'],
    ['2026-06-22', '6000.00 AUD'],
  ]);
  const told = await desk.query(
    "select text ->> 'en-AU' as text from notifications where link_kind = 'derivativeReports'",
  );
  expect(told.at(-1).text).toMatch(/must be lodged today: \d+/);
});

test('a deal of the early morning takes effect on its trade date, whatever its client is called', async () => {
  await passTo('2026-06-23T23:30:00Z');
  await lodge();
  const { client, deal } = await newForward();
  const name = `O'Hara & <Söhne> ]]> 𠮷\uFFFFPty`;
  await (await desk.as('admin')).put(`company/companies/updatebycompliance/${client.id}`, { name });
  const [[, { CtrPtySpcfcData, CmonTradData }]] = await preview();
  expect([deal.tradeDate, CmonTradData.TxData.FctvDt]).toEqual(['2026-06-24', '2026-06-24']);
  expect(CtrPtySpcfcData.CtrPty.OthrCtrPty.IdTp.Lgl.Id.Othr.Nm).toBe(`O'Hara & <Söhne> ]]> 𠮷 Pty`);
});

test('a tenant outside Australia lists and reports nothing', async () => {
  const client = await newClient(desk, {}, 'kauri');
  await bankCredit(desk, client.referenceNo, '9000', 'NZD', 'kauri');
  await forward(client.admin, '10000', { sellCurrencyCode: 'NZD' });
  await desk.advance(0);
  const theirs = await desk.as('compliance', 'kauri');
  expect(await theirs.get(`${REPORTS}/lines`)).toEqual([]);
  expect(await theirs.send('GET', `${REPORTS}/preview`)).toMatchObject({
    status: 409,
    code: 'notReportedHere',
  });
  expect(await desk.query('select from deals_to_list')).toEqual([]);
});
