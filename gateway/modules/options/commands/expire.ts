import { dateIn } from '#shared/calendar/zone';
import { optionRefusals } from '#shared/options/contract';
import { isCrossed } from '#shared/options/formulas';
import { CUT, legExercisedAt, type Leg } from '#shared/options/structure';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { bookExercise } from '../../conversions/index.js';
import { livePrice } from '../../pricing/index.js';
import { tellClient, tellDealers } from '../notices.js';
import {
  advance,
  awaitsTouchDecision,
  dealOfLeg,
  isLive,
  isTouched,
  LIVE,
  proposalOf,
  requireStep,
  type Option,
} from '../option.js';
import { options } from '../store.js';
import { sightingOf, touched } from './barrier.js';
import { ended, save, saveProposal, type Decision } from './end.js';

/** Its initial margin stays held, for the conversion. */
async function exercised(context: CommandContext, option: Option, leg: Leg, rate: string): Promise<Option> {
  const [booking] = option.timeline;
  const conversion = await bookExercise(context, dealOfLeg(option.terms, leg), {
    companyId: option.companyId,
    optionId: option.id,
    comment: option.referenceNo,
    createdById: booking?.byId ?? option.id,
    createdBy: booking?.by ?? context.actor.name,
    settlementDate: option.deliveryDate,
    marginCurrency: option.marginCurrency,
    marginMinor: option.marginMinor,
  });
  return ended(
    context,
    { ...option, marginMinor: 0n, conversionId: conversion.id },
    'exercised',
    `The ${leg.role} at ${leg.strike}, with the mid at ${rate}`,
  );
}

async function lapsed(context: CommandContext, option: Option, reason?: string): Promise<Option> {
  await tellClient(context, option, 'lapsed');
  return ended(context, option, 'lapsed', reason);
}

/** The option, from its expiry date on, with the leg that is in the money at its fixing or else now. */
async function lockToSettle(context: CommandContext, id: string, { expectedVersion }: Decision) {
  const option = await options.lock(context, id, expectedVersion);
  requireStep(option, 'exercised');
  if (dateIn(CUT.zone, context.now) < option.expiryDate)
    throw optionRefusals.notExpiryDay({ date: option.expiryDate });
  if (awaitsTouchDecision(option)) throw optionRefusals.touchUndecided();
  const { rate } = option.fixing ?? sightingOf(livePrice(context.market, option.pair));
  return { option, rate, leg: legExercisedAt(option.terms, isTouched(option), rate) };
}

export async function exerciseOption(context: CommandContext, id: string, input: Decision): Promise<Option> {
  const { option, rate, leg } = await lockToSettle(context, id, input);
  if (!leg) throw optionRefusals.outOfTheMoney({ rate });
  return save(context, option, await exercised(context, option, leg, rate));
}

export async function lapseOption(
  context: CommandContext<User>,
  id: string,
  input: Decision,
): Promise<Option> {
  const { option, leg } = await lockToSettle(context, id, input);
  const proposed = leg?.role === 'obligation' && proposalOf(option, 'lapse', context, input.reason);
  return proposed
    ? saveProposal(context, option, proposed)
    : save(context, option, await lapsed(context, option, input.reason));
}

const windowShouldOpen = ({ status, windowOpensAt, watching, touch, fixing }: Option, now: Date) =>
  status === 'live' && windowOpensAt !== null && windowOpensAt <= now && !watching && !touch && !fixing;

export async function optionsOvertaken({ tx, now, market }: ReadContext): Promise<string[]> {
  const near = await tx
    .selectFrom('options')
    .selectAll()
    .where('status', 'in', LIVE)
    .where((eb) =>
      eb.or([
        eb('cutAt', '<=', now),
        eb.and([eb('windowOpensAt', '<=', now), eb('watching', '=', false), eb('status', '=', 'live')]),
      ]),
    )
    .orderBy('cutAt')
    .execute();
  const canMove = (option: Option) =>
    option.fixing ? !awaitsTouchDecision(option) : market.priceOf(option.pair)?.stale === false;
  return near
    .filter((option) => windowShouldOpen(option, now) || (option.cutAt <= now && canMove(option)))
    .map(({ id }) => id);
}

/** A fixing beyond a barrier that was never seen touched means that ticks were missed, so treasury decides. */
async function fixed(context: CommandContext, option: Option): Promise<Option> {
  const price = context.market.priceOf(option.pair);
  if (!price || price.stale) return option;
  const fixing = sightingOf(price);
  const { barrier, barrierType } = option.terms;
  const isThrough =
    option.watching && barrierType && isCrossed(barrierType, Number(barrier), Number(fixing.rate));
  const next = {
    ...advance(
      isThrough ? await touched(context, option, fixing) : option,
      'fixed',
      context,
      `Mid ${fixing.rate}`,
    ),
    fixing,
    watching: false,
  };
  if (awaitsTouchDecision(option))
    await tellDealers(context, option, '{{reference}} has expired, and waits for a decision on its barrier');
  return next;
}

/** Opens its barrier's window and, from the cut, fixes it and then exercises it or lets it lapse. */
export async function progressOption(context: CommandContext, id: string): Promise<void> {
  const option = await options.lock(context, id);
  if (!isLive(option)) return;
  let next = windowShouldOpen(option, context.now)
    ? { ...advance(option, 'windowOpened', context), watching: true }
    : option;
  if (next.cutAt <= context.now && !next.fixing) next = await fixed(context, next);
  if (next.fixing && !awaitsTouchDecision(next)) {
    const leg = legExercisedAt(next.terms, isTouched(next), next.fixing.rate);
    next = leg ? await exercised(context, next, leg, next.fixing.rate) : await lapsed(context, next);
  }
  if (next !== option) await save(context, option, next);
}
