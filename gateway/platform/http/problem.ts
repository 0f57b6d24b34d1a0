import { STATUS_CODES } from 'node:http';
import type { Logger } from 'pino';
import { Refusal, refusals, type Problem } from '#shared/contract/refusal';
import { say, type Language, type Text } from '#shared/text/language';
import { CannotWrite, DatabaseAway, type WriteFault } from '../db/pool.js';
import { ClockInDoubt } from '../time/clock-guard.js';
import { InvalidInput } from './input.js';

const UNEXPECTED: Text = [
  'Something went wrong. Check whether it took effect before you try again.',
  '出错了。重试前请先确认操作是否已生效。',
];

export const refusalOfFault = (fault: WriteFault) =>
  fault === 'diskFull' ? refusals.diskFull() : refusals.databaseReadOnly();

/** Express and its body parser mark the caller's own mistakes, such as broken JSON, with a 4xx `status`. */
function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof ClockInDoubt) return refusals.clockInDoubt();
  if (error instanceof CannotWrite) return refusalOfFault(error.fault);
  if (error instanceof DatabaseAway) return refusals.databaseAway();
  if (error instanceof InvalidInput) return refusals.invalidInput({ problems: error.message });
  if (!(error instanceof Error && 'status' in error && Number(error.status) < 500)) return undefined;
  if (error.status === 404) return refusals.notFound();
  return error.status === 413
    ? refusals.tooLarge({ limit: '1 MB' })
    : refusals.unreadableRequest({ cause: error.message });
}

/** What the caller is told. Anything unexpected is logged, and its details stay here. */
export function problemOf(error: unknown, language: Language, log: Logger): Problem {
  const refusal = refusalOf(error);
  if (!refusal) {
    log.error({ err: error }, 'A request failed');
    return {
      status: 500,
      code: 'unexpected',
      title: 'Internal Server Error',
      detail: say(UNEXPECTED, language),
      errors: {},
    };
  }
  const { status, text, field } = refusal.rule;
  const detail = say(text, language, refusal.values);
  const errors = error instanceof InvalidInput ? error.errors : field ? { [field]: [detail] } : {};
  return { status, code: refusal.code, title: STATUS_CODES[status] ?? 'Refused', detail, errors };
}
