import { setImmediate as nextTurn } from 'node:timers/promises';
import { askAbout, type PayeeChecker } from './payee-check.js';
import type { Details, PayeeCheck } from './store.js';

const AT_ONCE = 16;
/** No question is begun after this, so that the caller hears how far it has got. */
const ASK_FOR_MS = 8000;
const REMEMBER_MS = 30 * 60_000;
const REMEMBER_ERROR_MS = 5 * 60_000;
const MAX_REMEMBERED = 50_000;

export const payeeKeyOf = ({ name, countryCode, currency, bankCode, accountNumber }: Details) =>
  [name, countryCode, currency, bankCode, accountNumber].join('|');

/** Checks payees that are not saved. A file is previewed many times and then sent, and each payee is asked about once. */
export class ManyPayeeChecks {
  private readonly remembered = new Map<string, { check: PayeeCheck; untilMs: number }>();

  constructor(private readonly checker: PayeeChecker) {}

  /** By `payeeKeyOf`. Those that there was no time for are absent, and the next call goes on with them. */
  async of(tenantId: string, payees: readonly Details[]): Promise<Map<string, PayeeCheck>> {
    const [answers, startMs] = [new Map<string, PayeeCheck>(), performance.now()];
    const unasked = new Map<string, Details>();
    for (const payee of payees) {
      const key = payeeKeyOf(payee);
      const known = this.remembered.get(`${tenantId}|${key}`);
      if (known && known.untilMs > startMs) answers.set(key, known.check);
      else unasked.set(key, payee);
    }

    const queue = unasked.entries();
    const work = async () => {
      for (const [key, payee] of queue) {
        if (performance.now() - startMs > ASK_FOR_MS) return;
        const check = await askAbout(this.checker, tenantId, payee);
        answers.set(key, check);
        // A provider that answers from memory would otherwise never let anything else run.
        if (answers.size % AT_ONCE === 0) await nextTurn();
        this.remember(`${tenantId}|${key}`, check);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return answers;
  }

  private remember(key: string, check: PayeeCheck): void {
    const untilMs = performance.now() + (check.payeeCheck === 'error' ? REMEMBER_ERROR_MS : REMEMBER_MS);
    this.remembered.delete(key);
    this.remembered.set(key, { check, untilMs });
    if (this.remembered.size <= MAX_REMEMBERED) return;
    for (const oldest of [...this.remembered.keys()].slice(0, MAX_REMEMBERED / 10))
      this.remembered.delete(oldest);
  }
}
