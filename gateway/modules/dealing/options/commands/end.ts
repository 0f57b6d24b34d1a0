import { describeMoney, parseMoney } from '#shared/money/money';
import type { OptionStep } from '#shared/modules/dealing/options/contract';
import { wordsOf } from '#shared/text/words';
import type { CommandContext } from '#gateway/platform/commands/context';
import { meetRequests } from '../../../money/funding/index.js';
import { post } from '../../../money/ledger/index.js';
import { settleUsage } from '../../../money/limits/index.js';
import { mark } from '../marks.js';
import { tellDealers } from '../notices.js';
import { advance, type Option } from '../option.js';
import { marginTransferOf } from '../postings.js';
import { options } from '../store.js';

export interface Decision {
  readonly expectedVersion?: number;
  readonly reason?: string;
}

export async function save(context: CommandContext, before: Option, after: Option): Promise<Option> {
  await mark(context, [after]);
  return options.update(context, before, after);
}

export async function saveProposal(
  context: CommandContext,
  before: Option,
  proposed: Option,
): Promise<Option> {
  const { action = 'fix', cost, rate } = proposed.proposal ?? {};
  const figure = cost
    ? `, at a cost to the client of ${describeMoney(parseMoney(cost, proposed.marginCurrency))}`
    : rate
      ? `, at ${rate}`
      : '';
  await tellDealers(
    context,
    proposed,
    `{{reference}} needs a second person: ${wordsOf(action).toLowerCase()}${figure}`,
  );
  return options.update(context, before, proposed);
}

/** Frees its limit and whatever margin it still holds. The caller saves it. */
export async function ended(
  context: CommandContext,
  option: Option,
  step: OptionStep,
  note?: string,
): Promise<Option> {
  const next = { ...advance(option, step, context, note), watching: false, proposal: null, marginMinor: 0n };
  await settleUsage(context, option.id);
  await post(context, { kind: 'option', id: option.id, step: 'marginReleased' }, [
    marginTransferOf(option, -option.marginMinor),
  ]);
  await meetRequests(context, option.companyId, option.marginCurrency);
  return next;
}
