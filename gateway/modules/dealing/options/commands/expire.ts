import { dateIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import { amountOf, Decimal } from '#shared/money/money';
import { optionRefusals, type Sighting } from '#shared/modules/dealing/options/contract';
import { isCrossed } from '#shared/modules/dealing/options/formulas';
import { CUT, legExercisedAt, type Leg } from '#shared/modules/dealing/options/structure';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { bookExercise } from '../../conversions/index.js';
import { livePrice } from '../../../market/pricing/index.js';
import { costOfEnding, requireCostAsSeen, type Bounds } from '../cost.js';
import { findFixing, isLate, sightingOf } from '../fixing.js';
import { tellClient, tellDealers } from '../notices.js';
import {
  advance,
  awaitsFixing,
  awaitsTouchDecision,
  dealOfLeg,
  exerciseNoteOf,
  isLive,
  isTouched,
  LIVE,
  requireStep,
  type Option,
} from '../option.js';
import { options } from '../store.js';
import { touched } from './barrier.js';
import { ended, proposeOrApprove, save, type Decision } from './end.js';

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
    exerciseNoteOf(leg, rate),
  );
}

async function lapsed(context: CommandContext, option: Option, reason?: string): Promise<Option> {
  await tellClient(context, option, 'lapsed');
  return ended(context, option, 'lapsed', reason);
}

/** The option, from its expiry date on, with the leg that is in the money at its fixing or, before the cut, now. */
async function lockToSettle(context: CommandContext, id: string, { expectedVersion }: Decision) {
  const option = await options.lock(context, id, expectedVersion);
  requireStep(option, 'exercised');
  if (dateIn(CUT.zone, context.now) < option.expiryDate)
    throw optionRefusals.notExpiryDay({ date: option.expiryDate });
  if (awaitsTouchDecision(option)) throw optionRefusals.touchUndecided();
  if (option.cutAt <= context.now && !option.fixing) throw optionRefusals.fixingNeeded();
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
  input: Decision & Bounds,
): Promise<Option> {
  const { option, leg } = await lockToSettle(context, id, input);
  const { cost } = await costOfEnding(context, option, 'lapse');
  await requireCostAsSeen(context, option, 'lapse', cost, input);
  const proposed =
    leg && (await proposeOrApprove(context, option, { action: 'lapse', cost: amountOf(cost) }, input.reason));
  return proposed ?? save(context, option, await lapsed(context, option, input.reason));
}

const windowShouldOpen = ({ status, windowOpensAt, watching, touch, fixing }: Option, now: Date) =>
  status === 'live' && windowOpensAt !== null && windowOpensAt <= now && !watching && !touch && !fixing;

export async function optionsOvertaken({ tx, now }: ReadContext): Promise<string[]> {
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
  const canMove = (option: Option) => (option.fixing ? !awaitsTouchDecision(option) : !option.missedCut);
  return near
    .filter((option) => windowShouldOpen(option, now) || (option.cutAt <= now && canMove(option)))
    .map(({ id }) => id);
}

/** A fixing beyond a barrier that was never seen touched means that ticks were missed, so treasury decides. */
async function fixed(
  context: CommandContext,
  option: Option,
  fixing: Sighting,
  reason?: string,
): Promise<Option> {
  const { barrier, barrierType } = option.terms;
  const isThrough =
    option.watching && barrierType && isCrossed(barrierType, Number(barrier), Number(fixing.rate));
  const note = [`Mid ${fixing.rate}`, reason].filter(Boolean).join(': ');
  const next = {
    ...advance(isThrough ? await touched(context, option, fixing) : option, 'fixed', context, note),
    fixing,
    watching: false,
  };
  if (awaitsTouchDecision(option))
    await tellDealers(context, option, '{{reference}} has expired, and waits for a decision on its barrier');
  return next;
}

async function atCut(context: CommandContext, option: Option): Promise<Option> {
  const { fixing, missedCut } = await findFixing(context, option);
  if (fixing)
    return fixed(
      context,
      option,
      fixing,
      isLate(option, fixing)
        ? 'after an outage, with the same result as the last mid before the cut'
        : undefined,
    );
  if (!missedCut) return option;
  await tellDealers(context, option, '{{reference}} expired with no price. Enter the mid at its cut');
  return { ...advance(option, 'cutMissed', context), missedCut };
}

async function settled(context: CommandContext, option: Option): Promise<Option> {
  if (!option.fixing || awaitsTouchDecision(option)) return option;
  const leg = legExercisedAt(option.terms, isTouched(option), option.fixing.rate);
  return leg ? exercised(context, option, leg, option.fixing.rate) : lapsed(context, option);
}

/** Further than this share from every mid on record, a typed one is a slip. */
const MAX_OFF_RECORD = 0.1;

export async function fixOption(
  context: CommandContext<User>,
  id: string,
  input: Decision & { rate: string },
): Promise<Option> {
  const option = await options.lock(context, id, input.expectedVersion);
  if (!awaitsFixing(option)) throw refusals.wrongStatus({ reference: option.referenceNo });
  const rate = Decimal(input.rate).toFixed();
  const known = [option.missedCut?.before, option.missedCut?.after].flatMap((each) => each?.rate ?? []);
  const [nearest] = known;
  if (nearest && known.every((each) => Math.abs(Number(rate) / Number(each) - 1) > MAX_OFF_RECORD))
    throw optionRefusals.fixingOffMarket({ rate: nearest });

  const proposed = await proposeOrApprove(context, option, { action: 'fix', rate }, input.reason);
  if (proposed) return proposed;
  const next = await fixed(context, option, { rate, at: option.cutAt.toISOString() }, input.reason);
  return save(context, option, await settled(context, next));
}

/** Opens its barrier's window and, from the cut, fixes it and then exercises it or lets it lapse. */
export async function progressOption(context: CommandContext, id: string): Promise<void> {
  const option = await options.lock(context, id);
  if (!isLive(option)) return;
  let next = windowShouldOpen(option, context.now)
    ? { ...advance(option, 'windowOpened', context), watching: true }
    : option;
  if (next.cutAt <= context.now && !next.fixing && !next.missedCut) next = await atCut(context, next);
  next = await settled(context, next);
  if (next !== option) await save(context, option, next);
}
