import { describeMoney, parseMoney } from '#shared/money/money';
import type { OptionStep } from '#shared/modules/dealing/options/contract';
import { wordsOf } from '#shared/text/words';
import type { CommandContext } from '#gateway/platform/commands/context';
import { subjectOf } from '#gateway/platform/proposals/watch';
import { meetRequests } from '../../../money/funding/index.js';
import { post } from '../../../money/ledger/index.js';
import { settleUsage } from '../../../money/limits/index.js';
import { mark } from '../marks.js';
import { tellDealers } from '../notices.js';
import { advance, type Option } from '../option.js';
import { marginTransferOf } from '../postings.js';
import { proposedActions, type Proposed } from '../proposals.js';
import { options } from '../store.js';

export interface Decision {
  readonly expectedVersion?: number;
  readonly reason?: string;
}

export async function save(context: CommandContext, before: Option, after: Option): Promise<Option> {
  await mark(context, [after]);
  return options.update(context, before, after);
}

/** Proposes the action and gives the option, or gives nothing when it was proposed already and this person approves. */
export async function proposeOrApprove(
  context: CommandContext,
  option: Option,
  change: Proposed,
  reason?: string,
): Promise<Option | undefined> {
  const { action, rate } = change;
  const pending = await proposedActions.pending(context, option.id);
  if (pending?.action === action && pending.rate === rate) {
    await proposedActions.approve(context, option.id);
    return undefined;
  }
  const cost = change.cost === undefined ? undefined : parseMoney(change.cost, option.marginCurrency);
  const proposed = advance(
    option,
    'proposed',
    context,
    [wordsOf(action), rate, reason].filter(Boolean).join(': '),
  );
  await proposedActions.propose(context, {
    ...subjectOf(proposed),
    change,
    summary: `${wordsOf(action)}: ${action === 'void' ? 'every expiry of ' : ''}the ${option.pair} option`,
    figures: { 'Cost to the client': cost, 'Mid at the cut': rate },
  });
  const figure = cost ? `, at a cost to the client of ${describeMoney(cost)}` : rate ? `, at ${rate}` : '';
  await tellDealers(
    context,
    proposed,
    `{{reference}} needs a second person: ${wordsOf(action).toLowerCase()}${figure}`,
  );
  return options.update(context, option, proposed);
}

/** A void takes the whole structure, so none can be approved once any expiry has ended. */
async function endVoidsBeside(context: CommandContext, { quotationId }: Option): Promise<void> {
  const { tx } = context;
  const siblings = tx.selectFrom('options').select('id').where('quotationId', '=', quotationId);
  const waiting = proposedActions
    .select(tx)
    .where('subjectId', 'in', siblings)
    .where('status', '=', 'pending');
  for (const { subjectId, change } of await waiting.execute())
    if (change.action === 'void') await proposedActions.end(context, subjectId, 'moot');
}

/** Frees its limit and whatever margin it still holds. The caller saves it. */
export async function ended(
  context: CommandContext,
  option: Option,
  step: OptionStep,
  note?: string,
): Promise<Option> {
  const next = {
    ...advance(option, step, context, note),
    watching: false,
    marginMinor: 0n,
    endedAt: context.now,
  };
  await endVoidsBeside(context, option);
  await settleUsage(context, option.id);
  await post(context, { kind: 'option', id: option.id, step: 'marginReleased' }, [
    marginTransferOf(option, -option.marginMinor),
  ]);
  await meetRequests(context, option.companyId, option.marginCurrency);
  return next;
}
