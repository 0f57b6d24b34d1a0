import { z } from 'zod';
import { checkDecimals } from '#shared/contract/fields';
import { parseMoney, type Money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { parseInput } from '#gateway/platform/http/input';

/** For an amount whose currency is its record's, which the call's own schema cannot know. */
export function enteredAmount({ actor }: ReadContext, amount: string, currency: string): Money {
  const schema = z.string().superRefine((value, issues) => checkDecimals(issues, 'amount', value, currency));
  return parseMoney(parseInput(schema, amount, actor.kind === 'system' ? 'en-AU' : actor.language), currency);
}
