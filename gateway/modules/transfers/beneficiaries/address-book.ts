import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { isValidIdentifier } from '#shared/identifiers/check';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isSameName, NameIndex } from './names.js';
import { paymentsMade } from './questions.js';
import type { Beneficiary, Details } from './store.js';

/** Names are filed in slices of a few milliseconds, so that rates keep flowing. */
const FILED_PER_TURN = 200;

type Payee = Pick<
  Details,
  'name' | 'nickname' | 'method' | 'countryCode' | 'currency' | 'bankCode' | 'branchCode' | 'accountNumber'
>;

/** A main office's SWIFT code is written with or without XXX. */
const bankOf = ({ bankCode }: Payee) => bankCode.replace(/^([A-Z]{6}\w\w)XXX$/, '$1');

/** An IBAN names its own bank, and a British one holds the sort code and account number. */
function accountOf(payee: Payee): string {
  const { method, countryCode, accountNumber } = payee;
  const parts = isValidIdentifier('iban', accountNumber)
    ? (/^GB\d\d[A-Z]{4}(\d{6})(\d{8})$/.exec(accountNumber)?.slice(1) ?? [accountNumber])
    : [bankOf(payee), accountNumber];
  return [method, countryCode, ...parts].join('|');
}

const isSameAccount = (saved: Payee, given: Payee) =>
  accountOf(saved) === accountOf(given) && [saved.branchCode, ''].includes(given.branchCode);

/** Whether a row of a file means this saved beneficiary. */
export const isSamePayee = (saved: Payee, given: Payee) =>
  isSameAccount(saved, given) &&
  saved.accountNumber === given.accountNumber &&
  [bankOf(saved), ''].includes(bankOf(given)) &&
  saved.currency === given.currency &&
  saved.name.toLowerCase() === given.name.toLowerCase();

/** Everyone whom a company has ever had to pay, removed or not, under every name that they have had. */
export class AddressBook {
  private readonly byName = new NameIndex<Beneficiary>();
  private readonly byAccount = new Map<string, Beneficiary[]>();

  static async of(
    { tx }: ReadContext,
    companyId: string,
    { onlyPaid = false, withNames = true } = {},
  ): Promise<AddressBook> {
    const saved = await tx
      .selectFrom('beneficiaries')
      .selectAll()
      .where((where) => where.and({ companyId, awaitsApproval: false }))
      .$if(onlyPaid, (query) => query.where(sql<boolean>`exists ${paymentsMade.rows()}`))
      .orderBy(sql`removed_at is null, seq`)
      .execute();
    const book = new AddressBook();
    for (const [index, beneficiary] of saved.entries()) {
      if (index % FILED_PER_TURN === FILED_PER_TURN - 1) await nextTurn();
      if (withNames) for (const name of namesOf(beneficiary)) book.byName.add(name, beneficiary);
      book.file(beneficiary);
    }
    return book;
  }

  private file(beneficiary: Beneficiary): void {
    if (beneficiary.removedAt) return;
    const sharing = this.byAccount.get(accountOf(beneficiary)) ?? [];
    sharing.push(beneficiary);
    this.byAccount.set(accountOf(beneficiary), sharing);
  }

  saved(payee: Payee): Beneficiary | undefined {
    return this.byAccount.get(accountOf(payee))?.find((each) => isSamePayee(each, payee));
  }

  /** One with another account for which the payee could be taken, under a name that its own account does not yet go by. */
  lookAlikeOf(payee: Payee, ownId?: string): Beneficiary | undefined {
    const accepted = (this.byAccount.get(accountOf(payee)) ?? [])
      .filter((each) => isSameAccount(each, payee))
      .flatMap(({ name, nickname }) => [name, nickname]);
    for (const name of [payee.name, payee.nickname]) {
      if (!name) continue;
      const other = this.byName.find(name, (each) => each.id !== ownId && !isSameAccount(each, payee));
      if (other && !accepted.some((each) => each && isSameName(each, name))) return other;
    }
    return undefined;
  }
}

export function namesOf({ name, nickname, formerNames }: Beneficiary): string[] {
  return [...new Set([name, ...(nickname ? [nickname] : []), ...formerNames])];
}
