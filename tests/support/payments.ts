export const readPayment = (caller, { id }) => caller.get(`payment/payments/${id}`);
export const act = (caller, verb, { id }, body = {}) =>
  caller.send('PUT', `payment/payments/${verb}/${id}`, body);

/** A pain.002 with a status for the whole file, or for the payments given as `{ reference: [status, reason] }`. */
export function statusReport(messageId, { group = undefined, payments = {} }) {
  const reasonOf = (code) => (code ? `<StsRsnInf><Rsn><Cd>${code}</Cd></Rsn></StsRsnInf>` : '');
  const lines = Object.entries(payments).map(
    ([reference, [status, reason]]) =>
      `<TxInfAndSts><OrgnlEndToEndId>${reference}</OrgnlEndToEndId><TxSts>${status}</TxSts>${reasonOf(reason)}</TxInfAndSts>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.002.001.10"><CstmrPmtStsRpt>
<GrpHdr><MsgId>R1</MsgId><CreDtTm>2026-06-16T02:00:00Z</CreDtTm></GrpHdr>
<OrgnlGrpInfAndSts><OrgnlMsgId>${messageId}</OrgnlMsgId><OrgnlMsgNmId>pain.001.001.09</OrgnlMsgNmId>${group ? `<GrpSts>${group[0]}</GrpSts>${reasonOf(group[1])}` : ''}</OrgnlGrpInfAndSts>
${lines.length ? `<OrgnlPmtInfAndSts><OrgnlPmtInfId>G</OrgnlPmtInfId>${lines.join('')}</OrgnlPmtInfAndSts>` : ''}
</CstmrPmtStsRpt></Document>`;
}

/** A channel that takes any payment of the clients who are given it, in a pain.001 file from this account. */
export const fileChannel = (debtor) => ({
  name: 'Coastal by file',
  rail: 'any',
  delivery: 'pain.001.001.09',
  enabled: true,
  forEveryone: false,
  priority: 500,
  currencies: [],
  countries: [],
  blacklist: [],
  carriesPobo: true,
  cutOff: null,
  timeZone: 'Australia/Sydney',
  maxPerFile: 100,
  debtor: { bic: 'SBOXAU20', ...debtor },
  aba: null,
});
