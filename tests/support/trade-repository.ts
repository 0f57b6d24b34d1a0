// A trade repository that knows nothing but the files that it is sent. It shares no code with the product's writer.
import fs from 'node:fs';
import { XMLParser } from 'fast-xml-parser';
import { validateXML } from 'xmllint-wasm';
import { referenceFolder } from './reference';

export const REPORTS = 'compliance/derivativereports';

const parser = new XMLParser({
  ignoreAttributes: false,
  parseTagValue: false,
  isArray: (name) => name === 'Rpt',
});

/** Each as `[action, record]`. */
export function recordsIn(xml) {
  const { DerivsTradRpt, DerivsTradMrgnDataRpt } = parser.parse(xml.toString()).Document;
  const { RptHdr, TradData } = DerivsTradRpt ?? DerivsTradMrgnDataRpt;
  const records = (TradData.Rpt ?? []).map((each) => Object.entries(each)[0]);
  if (Number(RptHdr.NbRcrds) !== records.length) throw new Error('The header miscounts the records');
  return records;
}

export async function schemaErrorsIn(name, files) {
  const schema = fs.readFileSync(`${referenceFolder}/banking/schemas/iso20022/${name}.xsd`, 'utf8');
  const xml = files.map((file, at) => ({ fileName: `${at}.xml`, contents: file.toString() }));
  return (await validateXML({ xml, schema, maxMemoryPages: 4096 })).errors.map(({ message }) => message);
}

export const cash = (node) => `${node['#text']} ${node['@_Ccy']}`;
export const utiIn = (record) => record.CmonTradData.TxData.TxId.UnqTxIdr;

function partyIn({ OthrCtrPty: { IdTp } }) {
  return IdTp.Lgl?.Id.LEI ?? (IdTp.Lgl?.Id.Othr ?? IdTp.Ntrl.Id).Id.Id;
}

/** From the reporting entity's side. For an option, as if it were exercised. */
function contractIn({ CtrPtySpcfcData: { CtrPty }, CmonTradData: { TxData } }) {
  const [{ Drctn, CtrPtySd }, { Optn, NtnlAmt }] = [CtrPty.RptgCtrPty.DrctnOrSd, TxData];
  const legs = Optn ? [Optn.PutAmt, Optn.CallAmt] : [NtnlAmt.FrstLeg.Amt.Amt, NtnlAmt.ScndLeg.Amt.Amt];
  const paysFirst = Optn ? CtrPtySd === 'BYER' : Drctn.DrctnOfTheFrstLeg === 'MAKE';
  const [pays, gets] = (paysFirst ? legs : legs.toReversed()).map(cash);
  return {
    party: partyIn(CtrPty),
    kind: Optn ? { BYER: 'bought', SLLR: 'sold' }[CtrPtySd] : 'forward',
    pays,
    gets,
    rate: Number(TxData.Ccy.XchgRate),
    expires: TxData.XprtnDt,
    barrier: Number(Optn?.BrrrLvls?.Sngl.MntryVal.Amt['#text'] ?? 0),
  };
}

export class TradeRepository {
  trades = new Map();
  files = { trades: [], collateral: [] };
  /** By portfolio, the last that was reported. */
  collateral = new Map();

  /** Throws on what a real one would reject. */
  receive(message, xml) {
    this.files[message].push(xml);
    for (const [action, record] of recordsIn(xml))
      if (action === 'MrgnUpd') this.collateral.set(record.Coll.CollPrtflCd.Prtfl.Cd, record);
      else this.apply(action, record);
  }

  private apply(action, record) {
    const [uti, { PrrTxId, EarlyTermntnDt }] = [utiIn(record), record.CmonTradData.TxData];
    const trade = this.trades.get(uti);
    const refuse = (why) => {
      throw new Error(`${action} of ${uti}: ${why}`);
    };
    if (action === 'New') {
      if (trade) refuse('the UTI is taken');
      if (PrrTxId && !this.trades.has(PrrTxId.UnqTxIdr)) refuse('its prior UTI is unknown');
      return void this.trades.set(uti, { contract: contractIn(record), state: 'open', values: {} });
    }
    if (!trade || trade.state === 'error') refuse('there is no such trade');
    if (action === 'Err') return void (trade.state = 'error');
    if (trade.state === 'ended') refuse('it has ended');
    if (action === 'Termntn') {
      if (EarlyTermntnDt > trade.contract.expires) refuse('it had expired');
      trade.state = 'ended';
    } else if (action === 'ValtnUpd') {
      const { CtrctVal, TmStmp } = record.CtrPtySpcfcData.Valtn;
      trade.values[TmStmp.slice(0, 10)] = Number(CtrctVal.Amt['#text']) * (CtrctVal.Sgn === 'true' ? 1 : -1);
    } else trade.contract = contractIn(record);
  }

  openAfter(day) {
    return [...this.trades.values()]
      .filter(({ state, contract }) => state === 'open' && contract.expires > day)
      .map(({ contract }) => contract);
  }

  /** Prepares, sends and lodges whatever is due, and gives the reports. */
  async collectFrom(officer) {
    const reports = [];
    for (const message of ['trades', 'collateral']) {
      const { data: report, code } = await officer.send('POST', `${REPORTS}/reports`, { message });
      if (code === 'noLineReady') continue;
      this.receive(message, await officer.get(`${REPORTS}/reports/${report.id}/export`));
      reports.push(await officer.put(`${REPORTS}/reports/lodge/${report.id}`, { receiptNo: 'R-1' }));
    }
    return reports;
  }
}

const ruleOf = (reason) =>
  `<Sts>RJCT</Sts><DtldVldtnRule><Id>V-17</Id><Desc>${reason}</Desc></DtldVldtnRule>`;
const countsOf = (what, count) =>
  `<TtlNbOf${what}>${count}</TtlNbOf${what}><TtlNbOf${what}Accptd>0</TtlNbOf${what}Accptd><TtlNbOf${what}Rjctd>${count}</TtlNbOf${what}Rjctd>`;

/** An auth.092. Each of `records` is the content of a `TxId`, and each of `files` a file's name. */
export function rejectionsOf({ records = [], files = [], reason = 'Unknown UPI', day = '2026-06-16' }) {
  const ofFiles = files.map(
    (name) =>
      `<NbOfRptsRjctdPerErr><DtldNb>1</DtldNb><RptSts><MsgRptId>${name}</MsgRptId>${ruleOf(reason)}</RptSts></NbOfRptsRjctdPerErr>`,
  );
  const ofRecords = records.map((id) => `<TxsRjctnsRsn><TxId>${id}</TxId>${ruleOf(reason)}</TxsRjctnsRsn>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:auth.092.001.04"><DerivsTradRjctnSttstclRpt><RjctnSttstcs><Rpt>
<RefDt>${day}</RefDt>${countsOf('Rpts', files.length)}${countsOf('Txs', records.length)}
<RjctnSttstcs><CtrPtyId/><RptSttstcs>${countsOf('Rpts', files.length)}${ofFiles.join('\n')}</RptSttstcs>
<DerivSttstcs><DtldSttstcs>${countsOf('Txs', records.length)}${ofRecords.join('\n')}</DtldSttstcs></DerivSttstcs>
</RjctnSttstcs></Rpt></RjctnSttstcs></DerivsTradRjctnSttstclRpt></Document>`;
}
