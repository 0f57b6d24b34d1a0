import { optionRefusals, type Sighting } from '#shared/modules/dealing/options/contract';
import type { Price } from '#shared/money/market';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { sightingOf } from '../fixing.js';
import { tellClient, tellDealers } from '../notices.js';
import { advance, awaitsTouchDecision, requireStep, type Option } from '../option.js';
import { options, optionsOf } from '../store.js';
import { ended, proposeOrApprove, save, type Decision } from './end.js';

/** A structure's expiries share their barrier, so the dealers are told once. The caller saves it. */
export async function touched(context: CommandContext, option: Option, touch: Sighting): Promise<Option> {
  if (!(await optionsOf(context, option.quotationId)).some(awaitsTouchDecision))
    await tellDealers(context, option, 'The barrier of {{reference}} has been touched');
  return {
    ...advance(option, 'barrierTouched', context, `Mid ${touch.rate}`),
    watching: false,
    touch,
  };
}

export async function recordTouch(context: CommandContext, id: string, price: Price): Promise<void> {
  const option = await options.lock(context, id);
  if (option.watching && price.atMs <= option.cutAt.getTime())
    await save(context, option, await touched(context, option, sightingOf(price)));
}

/** The expiries that one decision settles: those touched by the same tick or, without a tick, all that are being watched. */
async function affectedBy(context: CommandContext, { id, quotationId, touch }: Option): Promise<Option[]> {
  const all = await optionsOf(context, quotationId);
  return all.filter(
    (each) =>
      each.id === id || (touch ? awaitsTouchDecision(each) && each.touch?.at === touch.at : each.watching),
  );
}

export async function knock(
  context: CommandContext<User>,
  id: string,
  action: 'knockIn' | 'knockOut',
  input: Decision,
): Promise<Option> {
  const option = await options.lock(context, id, input.expectedVersion);
  const step = action === 'knockIn' ? 'knockedIn' : 'knockedOut';
  requireStep(option, step);
  if (option.terms.product !== `${action}Forward` || !(option.touch || option.watching))
    throw optionRefusals.barrierNotLive();
  const proposed = !option.touch && (await proposeOrApprove(context, option, { action }, input.reason));
  if (proposed) return proposed;

  const affected = await affectedBy(context, option);
  for (const each of affected) {
    const next =
      step === 'knockedIn'
        ? { ...advance(each, step, context, input.reason), watching: false }
        : await ended(context, each, step, input.reason);
    await save(context, each, next);
  }
  await tellClient(context, option, step, affected.map((each) => each.referenceNo).join(', '));
  return option;
}

export async function dismissTouch(
  context: CommandContext<User>,
  id: string,
  input: Decision,
): Promise<Option> {
  const option = await options.lock(context, id, input.expectedVersion);
  if (!awaitsTouchDecision(option)) throw optionRefusals.barrierNotLive();
  const proposed = await proposeOrApprove(context, option, { action: 'dismissTouch' }, input.reason);
  if (proposed) return proposed;
  for (const each of await affectedBy(context, option))
    await save(context, each, {
      ...advance(each, 'touchDismissed', context, input.reason),
      touch: null,
      watching: each.fixing === null,
    });
  return option;
}
