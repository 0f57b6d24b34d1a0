// What a row of a bank's export says: its references, and who is at the other end.
import { shownOf, type TableRow } from '#gateway/platform/files/table/table';
import { partyOf, tidy, withReferences } from '../statement.js';
import type { Table } from './table-cells.js';
import type { TableReading } from './table-layout.js';

// Each is matched against a heading in lower case, without its spaces and punctuation.
const PARTICULARS = 'particulars|tppart';
const BESIDE_PARTICULARS = '(analysis|tp|op)?code|(tp|op)ref|oppart';
const MORE_TEXT =
  '(transaction)?(description|details|narrative)|memo|(payment|customer|payers?|your|their|lodgement)?reference|' +
  'remittance(information|info|details)?|endtoend(id|reference)?|附言|摘要|用途|备注';

const EITHER_SIDE = 'otherparty|op|counterparty|tofrom|对方';
const PAYER =
  'payers?|remitters?|originators?|ordering(customer|party)?|senders?|debtors?|from|付款人|付款方';
const PAYEE = 'payees?|beneficiary|recipients?|creditors?|to|收款人|收款方';
const DETAILS = {
  name: '|name|accountname|户名|名称',
  accountNumber: '(bank)?account(number|no)?|iban|账号|账户',
  bankCode: 'bsb|(bank)?(bic|swift|swiftbic)(code)?|bankcode|sortcode|行号',
  bankName: 'bank(name)?|开户行|银行',
  countryCode: 'country(code)?',
  bankCountryCode: 'bankcountry(code)?',
  address: 'address|地址',
};
const ORIGIN = '(origin|originating|source)country(code)?|countryoforigin';
const INTERMEDIARY = '(intermediary|correspondent)(bank)?(bic|swift)?(code)?';
const ORIGINAL = '(original|instructed|foreign)';

/** These columns are only read for their text, so they are still searched for marks and statuses. */
export function wordsReaderOf({ columns, unmapped, textIn }: Table, reading: TableReading) {
  const keys = columns.map((heading) =>
    heading
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  );
  const headed = (pattern: string) =>
    keys.flatMap((key, at) => (new RegExp(`^(${pattern})$`).test(key) ? at : []));
  // A New Zealand payer has three fields, and may put a reference in any of them.
  const payersOwn = headed(PARTICULARS).length > 0 ? headed(`${PARTICULARS}|${BESIDE_PARTICULARS}`) : [];
  const more = headed(MORE_TEXT).filter((column) => unmapped.includes(column));
  const columnsOf = (who: string) =>
    new Map(
      Object.entries(DETAILS).map(([detail, what]) => [
        detail,
        // A bare From or To is as likely to head a date or an account.
        headed(`(?!(from|to)$)(${who}|${EITHER_SIDE})(${what})`)[0],
      ]),
    );
  const [ofPayer, ofPayee] = [columnsOf(PAYER), columnsOf(PAYEE)];
  const [origin, intermediaries] = [headed(ORIGIN), headed(INTERMEDIARY)];
  const original = [...headed(`${ORIGINAL}(currency|ccy)`), ...headed(`${ORIGINAL}amount`)];

  return (row: TableRow, isCredit: boolean) => {
    const textsIn = (some: readonly number[]) => some.map((column) => shownOf(row.cells[column]));
    const detail = (name: keyof typeof DETAILS) => {
      const column = (isCredit ? ofPayer : ofPayee).get(name);
      return column === undefined ? undefined : shownOf(row.cells[column]);
    };
    const description = textIn(row, 'description');
    const reference = textIn(row, 'reference') || tidy(textsIn(payersOwn).join(' ')) || description;
    return {
      ...withReferences(reference, description, textsIn([...payersOwn, ...more])),
      bankReference: textIn(row, 'bankReference'),
      counterparty:
        (reading.columns?.counterparty ? undefined : detail('name')) ?? textIn(row, 'counterparty'),
      party: partyOf({
        accountNumber: detail('accountNumber'),
        bankCode: detail('bankCode'),
        bankName: detail('bankName'),
        countryCode: detail('countryCode'),
        address: detail('address'),
        bankCountryCode: detail('bankCountryCode') || textsIn(isCredit ? origin : [])[0],
        intermediaries: textsIn(intermediaries),
        originalAmount: tidy(textsIn(original).join(' ')),
      }),
    };
  };
}
