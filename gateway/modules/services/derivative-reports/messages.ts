// Writes auth.030.001.04 and auth.108.001.02. Elements are in the order that the schemas demand.
import { tradeDateAt } from '#shared/calendar/zone';
import type { LineAction, Message } from '#shared/modules/services/derivative-reports/line';
import { decimalsOf } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { FileContent } from '#gateway/platform/files/file';
import { writeXml } from '#gateway/platform/files/xml';
import { mapInTurns } from '#gateway/platform/turns';
import type { IdentifiedLine, IdentifiedRecord } from './identified.js';
import { FULL_ACTIONS, type Amount } from './store.js';

type TradeLine = Exclude<IdentifiedRecord, { terms: null }>;

export interface Sending {
  readonly reference: string;
  readonly now: Date;
  dayOf(moment: Date): string;
}

const MOST_NAME_CHARACTERS = 105;

const TAGS: Record<LineAction, string> = {
  NEWT: 'New',
  MODI: 'Mod',
  CORR: 'Crrctn',
  TERM: 'Termntn',
  EROR: 'Err',
  VALU: 'ValtnUpd',
  MARU: 'MrgnUpd',
};

/** Such as `DR-7K3M9QXB-12`, by which a rejection names the very record that was sent. */
const recordIdOf = ({ reference }: Sending, index: number) => `${reference}-${index + 1}`;

const stampOf = (moment: Date | string) => `${new Date(moment).toISOString().slice(0, 19)}Z`;
const isNegative = (amount: string) => amount.startsWith('-');
const sized = ({ currency, amount }: Amount) => ({ '@_Ccy': currency, '#text': amount.replace('-', '') });

/** The client's reference, or the provider's LEI. */
const portfolioOf = (line: IdentifiedLine) => line.partyReference?.replace('-', '') ?? line.partyLei;
const portfolioCodeOf = (line: IdentifiedLine) => ({ Prtfl: { Cd: portfolioOf(line) } });

/** Without an LEI, a client goes by its name and a client code: the tenant's LEI and the client's reference. */
function identityOf(line: IdentifiedLine) {
  if (line.partyLei) return { Lgl: { LEI: line.partyLei } };
  const coded = {
    Id: { Id: `${line.ownLei}${portfolioOf(line)}` },
    Nm: Array.from(line.partyName).slice(0, MOST_NAME_CHARACTERS).join(''),
  };
  return line.isIndividual ? { Ntrl: coded } : { Lgl: { Othr: coded } };
}

function partiesOf(line: IdentifiedLine, direction?: object) {
  const [own, { Lgl, Ntrl }] = [{ LEI: line.ownLei }, identityOf(line)];
  const Ctry = line.partyLei ? undefined : line.partyCountry;
  return {
    RptgCtrPty: { Id: { Lgl: { Id: own } }, DrctnOrSd: direction },
    OthrCtrPty: { IdTp: Lgl ? { Lgl: { Id: Lgl, Ctry } } : { Ntrl: { Id: Ntrl, Ctry } } },
    SubmitgAgt: own,
    NttyRspnsblForRpt: own,
  };
}

/** The house sells a client's protection and buys its obligation. Of a forward's legs, it is `MAKE` on the one that it pays. */
function directionOf({ role, terms }: TradeLine) {
  if (role !== 'whole') return { CtrPtySd: role === 'protection' ? 'SLLR' : 'BYER' };
  const [first, second] = isNegative(terms.baseAmount) ? ['MAKE', 'TAKE'] : ['TAKE', 'MAKE'];
  return { Drctn: { DrctnOfTheFrstLeg: first, DrctnOfTheScndLeg: second } };
}

const legsOf = ({ pair, terms }: TradeLine) => ({
  base: sized({ currency: baseOf(pair), amount: terms.baseAmount }),
  counter: sized({ currency: counterOf(pair), amount: terms.counterAmount }),
});

/** One that has knocked in no longer has a barrier. */
function optionOf(line: TradeLine, sending: Sending) {
  const { pair, terms, knockedInAt, occurredAt, action } = line;
  if (!terms.option) return undefined;
  const { right, barrier, premium } = terms.option;
  const [{ base, counter }, isCall] = [legsOf(line), right === 'call'];
  const levelOf = (amount: string) => ({ MntryVal: { Amt: sized({ currency: counterOf(pair), amount }) } });
  const isKnockedIn = action !== 'NEWT' && knockedInAt !== null && knockedInAt <= occurredAt;
  return {
    Tp: isCall ? 'CALL' : 'PUTO',
    ExrcStyle: 'EURO',
    StrkPric: levelOf(terms.rate),
    CallAmt: isCall ? base : counter,
    PutAmt: isCall ? counter : base,
    PrmAmt: sized(premium),
    PrmPmtDt: sending.dayOf(new Date(terms.executedAt)),
    BrrrLvls: barrier && !isKnockedIn ? { Sngl: levelOf(barrier) } : undefined,
  };
}

function eventOf({ action, event, occurredAt }: TradeLine) {
  const types: Partial<Record<LineAction, string>> = {
    NEWT: 'TRAD',
    MODI: event === 'identified' ? 'UPDT' : 'TRAD',
    TERM: event === 'exercised' ? 'EXER' : 'ETRM',
  };
  return { Tp: action ? types[action] : undefined, TmStmp: { DtTm: stampOf(occurredAt) } };
}

function wholeTermsOf(line: TradeLine, sending: Sending) {
  const { pair, terms, uti, priorUti } = line;
  const [{ base, counter }, packageId] = [legsOf(line), terms.option?.packageId];
  const swapId = terms.swapId?.replaceAll('-', '').toUpperCase();
  return {
    CtrctData: {
      CtrctTp: terms.option ? 'OPTN' : 'FORW',
      AsstClss: 'CURR',
      PdctId: { UnqPdctIdr: { Id: line.upi } },
      SttlmCcy: { Ccy: baseOf(pair) },
      SttlmCcyScndLeg: { Ccy: counterOf(pair) },
    },
    TxData: {
      TxId: { UnqTxIdr: uti },
      PrrTxId: priorUti ? { UnqTxIdr: priorUti } : undefined,
      CollPrtflCd: portfolioCodeOf(line),
      PltfmIdr: 'XXXX',
      NtnlAmt: { FrstLeg: { Amt: { Amt: base } }, ScndLeg: { Amt: { Amt: counter } } },
      DlvryTp: 'PHYS',
      ExctnTmStmp: stampOf(terms.executedAt),
      FctvDt: terms.startDate ?? tradeDateAt(new Date(terms.executedAt)),
      XprtnDt: line.expiresOn,
      SttlmDt: terms.settlementDate,
      DerivEvt: eventOf(line),
      TradClr: { ClrSts: { NonClrd: { Rsn: 'NORE' } } },
      Ccy: {
        XchgRate: terms.rate,
        XchgRateBsis: { CcyPair: { BaseCcy: baseOf(pair), QtdCcy: counterOf(pair) } },
      },
      Optn: optionOf(line, sending),
      Packg: packageId ? { CmplxTradId: packageId } : swapId && { FxSwpLkId: swapId },
    },
  };
}

/** What the client paid to end a deal early, or if negative was paid. */
function unwindOf(line: TradeLine, day: string) {
  if (!line.figures) return undefined;
  const [house, client] = [{ Lgl: { LEI: line.ownLei } }, identityOf(line)];
  const [PmtPyer, PmtRcvr] = isNegative(line.figures.amount) ? [house, client] : [client, house];
  return { PmtAmt: { Amt: sized(line.figures) }, PmtTp: { Tp: 'UWIN' }, PmtDt: day, PmtPyer, PmtRcvr };
}

function eventAloneOf(line: TradeLine, sending: Sending) {
  const endedOn = line.action === 'TERM' ? sending.dayOf(line.occurredAt) : undefined;
  return {
    TxData: {
      TxId: { UnqTxIdr: line.uti },
      EarlyTermntnDt: endedOn,
      DerivEvt: eventOf(line),
      OthrPmt: endedOn && unwindOf(line, endedOn),
    },
  };
}

function valuationOf({ action, figures, occurredAt }: TradeLine) {
  if (action !== 'VALU' || !figures) return undefined;
  return {
    CtrctVal: { Amt: sized(figures), Sgn: String(!isNegative(figures.amount)) },
    TmStmp: stampOf(occurredAt),
    Tp: 'MTMO',
    Dlta: figures.delta,
  };
}

function tradeRecordOf(line: TradeLine, sending: Sending) {
  const isFull = FULL_ACTIONS.some((action) => action === line.action);
  return {
    CtrPtySpcfcData: {
      CtrPty: partiesOf(line, isFull ? directionOf(line) : undefined),
      Valtn: valuationOf(line),
      RptgTmStmp: stampOf(sending.now),
    },
    CmonTradData: (isFull ? wholeTermsOf : eventAloneOf)(line, sending),
    Lvl: 'TCTN',
  };
}

/** Only a client posts initial margin, and only the house posts to a provider. Cash has no haircut. */
function collateralRecordOf(line: IdentifiedLine, sending: Sending) {
  const { currency = '', amount = '0', initialMargin } = line.figures ?? {};
  const cash = (value: string) => sized({ currency, amount: value });
  const variation = cash(
    Decimal(amount)
      .minus(initialMargin ?? 0)
      .toFixed(decimalsOf(currency)),
  );
  const ofClient = Number(initialMargin) > 0 ? 'OWC2' : 'PRC2';
  return {
    RptgTmStmp: stampOf(sending.now),
    CtrPtyId: partiesOf(line),
    EvtDt: sending.dayOf(line.occurredAt),
    Coll: {
      CollPrtflCd: portfolioCodeOf(line),
      CollstnCtgy: initialMargin === undefined ? 'PRC1' : ofClient,
      TmStmp: stampOf(line.occurredAt),
    },
    ...(initialMargin === undefined
      ? { PstdMrgnOrColl: { VartnMrgnPstdPreHrcut: variation, VartnMrgnPstdPstHrcut: variation } }
      : {
          RcvdMrgnOrColl: {
            InitlMrgnRcvdPreHrcut: cash(initialMargin),
            InitlMrgnRcvdPstHrcut: cash(initialMargin),
            VartnMrgnRcvdPreHrcut: variation,
            VartnMrgnRcvdPstHrcut: variation,
          },
        }),
  };
}

const DOCUMENTS = {
  trades: { name: 'auth.030.001.04', root: 'DerivsTradRpt' },
  collateral: { name: 'auth.108.001.02', root: 'DerivsTradMrgnDataRpt' },
} satisfies Record<Message, object>;

/** The lines must be complete. */
export async function writeMessage(
  message: Message,
  lines: readonly IdentifiedRecord[],
  sending: Sending,
): Promise<FileContent> {
  const { name, root } = DOCUMENTS[message];
  const records = await mapInTurns(lines.entries(), ([index, line]) => ({
    [TAGS[line.action ?? 'NEWT']]: {
      ...(line.terms === null ? collateralRecordOf(line, sending) : tradeRecordOf(line, sending)),
      TechAttrbts: { TechRcrdId: recordIdOf(sending, index) },
    },
  }));
  const content = writeXml({
    Document: {
      '@_xmlns': `urn:iso:std:iso:20022:tech:xsd:${name}`,
      [root]: {
        RptHdr: { NbRcrds: String(lines.length) },
        TradData: lines.length === 0 ? { DataSetActn: 'NOTX' } : { Rpt: records },
      },
    },
  });
  return { name: `${sending.reference}-${name}.xml`, contentType: 'application/xml', content };
}
