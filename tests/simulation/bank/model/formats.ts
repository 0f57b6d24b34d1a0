// The bank's files. Each is written from a report: `{ account, from, to, opening, bookings }`.
import { HABITS } from './habits';
import { decimal, sumOf } from './units';

const CODES = {
  interest: { iso: 'ACMT/MCOP/INTR', swift: 'NINT', bai: 354 },
  charge: { iso: 'ACMT/MDOP/CHRG', swift: 'NCHG', bai: 698 },
  return: { iso: 'PMNT/ICDT/RRTN', swift: 'NRTI', bai: 266 },
  dishonour: { iso: 'PMNT/IDDT/UPDD', swift: 'NRTI', bai: 557 },
  credit: { iso: 'PMNT/RCDT/DMCT', swift: 'NTRF', bai: 195 },
  fromAbroad: { iso: 'PMNT/RCDT/XBCT', swift: 'NTRF', bai: 208 },
  otherCredit: { iso: 'PMNT/RCDT/OTHR', swift: 'NTRF', bai: 195 },
  debit: { iso: 'PMNT/ICDT/DMCT', swift: 'NTRF', bai: 495 },
};
function codeOf({ code, cents, origin, parts = [] }) {
  if (origin === 'code') return CODES.fromAbroad;
  if (origin || parts.some((part) => part.origin)) return CODES.otherCredit;
  return CODES[code ?? (cents < 0 ? 'debit' : 'credit')];
}

/** Where a format has no field for the other party, this much of its name goes before the text. */
export const shortName = (name) => name.toUpperCase().slice(0, 16).trim();
const narrativeOf = ({ party, text, cents }) =>
  `${shortName(party)} ${text}`.trim() || (cents < 0 ? 'WITHDRAWAL' : 'DEPOSIT');

const sixDigits = (day) => day.slice(2).replaceAll('-', '');
const tag = (path, content) =>
  content ? path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content) : '';

const CAMT = {
  '052': ['BkToCstmrAcctRpt', 'Rpt'],
  '053': ['BkToCstmrStmt', 'Stmt'],
  '054': ['BkToCstmrDbtCdtNtfctn', 'Ntfctn'],
};

function camt(message, { account, from, to, opening, bookings }, dice) {
  const givesParts = dice.chance(HABITS.givesParts);
  const signed = (cents) =>
    `<Amt Ccy="${account.currency}">${decimal(Math.abs(cents))}</Amt>${tag('CdtDbtInd', cents < 0 ? 'DBIT' : 'CRDT')}`;
  const balance = (code, cents, day) =>
    tag('Bal', tag('Tp/CdOrPrtry/Cd', code) + signed(cents) + tag('Dt/Dt', day));
  function details({ id, cents, code, party, partyAccount, text, origin }) {
    // What comes back keeps the roles that it went with.
    const side = cents < 0 === (code === 'return' || code === 'dishonour') ? 'Dbtr' : 'Cdtr';
    const [number, bank] = origin ? ['IBAN', 'BICFI'] : ['Othr/Id', 'ClrSysMmbId/MmbId'];
    const parties =
      tag(`${side}/Pty/Nm`, party) + tag(`${side}Acct/Id/${number}`, partyAccount?.accountNumber);
    const agent = tag(`RltdAgts/${side}Agt/FinInstnId/${bank}`, partyAccount?.bankCode);
    return tag(
      'TxDtls',
      tag('Refs/AcctSvcrRef', id) +
        signed(cents) +
        tag('RltdPties', parties) +
        agent +
        tag('RmtInf/Ustrd', text),
    );
  }
  function entry(booking) {
    const { id, cents, day, parts, text } = booking;
    const [domain, family, subFamily] = codeOf(booking).iso.split('/');
    const listed = parts
      ? tag('Btch/NbOfTxs', parts.length) + (givesParts ? parts.map(details).join('') : '')
      : details(booking);
    const fields = [
      signed(cents),
      tag('Sts/Cd', 'BOOK'),
      tag('BookgDt/Dt', day),
      tag('ValDt/Dt', day),
      tag('AcctSvcrRef', id),
      tag('BkTxCd/Domn', tag('Cd', domain) + tag('Fmly', tag('Cd', family) + tag('SubFmlyCd', subFamily))),
      tag('NtryDtls', listed),
      tag('AddtlNtryInf', parts && text),
    ];
    return tag('Ntry', fields.join(''));
  }
  const [root, each] = CAMT[message];
  const body = [
    tag('Id', to),
    tag('Acct', tag('Id/Othr/Id', account.number) + tag('Ccy', account.currency)),
    message === '053' ? balance('OPBD', opening, from) + balance('CLBD', opening + sumOf(bookings), to) : '',
    ...bookings.map(entry),
  ];
  const document = tag(root, tag('GrpHdr/MsgId', to) + tag(each, body.join('\n')));
  return `<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.${message}.001.08">${document}</Document>`;
}

function swift(isStatement, { account, from, to, opening, bookings }, dice) {
  const [isCoded, hasIds] = [dice.chance(0.5), dice.chance(0.5)];
  const amount = (cents) => decimal(Math.abs(cents)).replace('.', ',');
  const mark = (cents) => (cents < 0 ? 'D' : 'C');
  const balance = (cents, day) => mark(cents) + sixDigits(day) + account.currency + amount(cents);
  function entry(booking) {
    const { id, day, cents, party, text, origin, partyAccount } = booking;
    const bank = origin === 'account' ? `/ORDB/${partyAccount.bankCode}` : '';
    const named = party && `/${cents < 0 ? 'BENM' : 'ORDP'}//NAME/${party.toUpperCase()}${bank}`;
    return [
      `:61:${sixDigits(day)}${mark(cents)}${amount(cents)}${codeOf(booking).swift}NONREF${hasIds ? `//${id}` : ''}`,
      ...`:86:${isCoded ? `${named}/REMI/${text}` : narrativeOf(booking)}`.match(/.{1,65}/g),
    ];
  }
  return [
    `:20:${sixDigits(to)}`,
    `:25:${account.number}`,
    ':28C:1/1',
    ...(isStatement
      ? [`:60F:${balance(opening, from)}`]
      : [`:34F:${account.currency}0,`, `:13D:${sixDigits(to)}1100+1000`]),
    ...bookings.flatMap(entry),
    ...(isStatement ? [`:62F:${balance(opening + sumOf(bookings), to)}`] : []),
    '-',
  ].join('\r\n');
}

/** A group for each day, whose lines are only numbered. */
function bai2({ account, to, opening, bookings }) {
  const days = [...new Set([...bookings.map(({ day }) => day), to])];
  const groups = days.flatMap((day) => {
    const own = bookings.filter((booking) => booking.day === day);
    const before = opening + sumOf(bookings.filter((booking) => booking.day < day));
    return [
      `02,DESK,MODELBANK,1,${sixDigits(day)},,${account.currency},2/`,
      `03,${account.number},${account.currency},010,${before},,,015,${before + sumOf(own)},,/`,
      ...own.map(
        (each, at) => `16,${codeOf(each).bai},${Math.abs(each.cents)},Z,${at + 1},,${narrativeOf(each)}`,
      ),
      `49,0,${own.length + 2}/`,
      `98,0,1,${own.length + 4}/`,
    ];
  });
  return [
    `01,MODELBANK,DESK,${sixDigits(to)},2300,1,,,2/`,
    ...groups,
    `99,0,${days.length},${groups.length + 2}/`,
  ].join('\n');
}

const LAYOUTS = [
  {
    headings: 'Date,Amount,Reference,Other party',
    cells: ({ cents, text, party }) => [decimal(cents), text, party],
  },
  {
    headings: 'Date,Narrative,Debit,Credit',
    cells: (booking) => [
      narrativeOf(booking),
      ...(booking.cents < 0 ? [decimal(-booking.cents), ''] : ['', decimal(booking.cents)]),
    ],
  },
];

function csv(hasBalances, { opening, bookings }, dice) {
  const { headings, cells } = dice.pick(LAYOUTS);
  const rows = bookings.map((booking, at) =>
    [
      booking.day,
      ...cells(booking),
      ...(hasBalances ? [decimal(opening + sumOf(bookings.slice(0, at + 1)))] : []),
    ].join(),
  );
  return [headings + (hasBalances ? ',Balance' : ''), ...(dice.chance(0.5) ? rows.reverse() : rows)].join(
    '\r\n',
  );
}

export const WRITERS = {
  camt052: (report, dice) => camt('052', report, dice),
  camt053: (report, dice) => camt('053', report, dice),
  camt054: (report, dice) => camt('054', report, dice),
  mt940: (report, dice) => swift(true, report, dice),
  mt942: (report, dice) => swift(false, report, dice),
  bai2,
  csv: (report, dice) => csv(false, report, dice),
  csvWithBalances: (report, dice) => csv(true, report, dice),
};
