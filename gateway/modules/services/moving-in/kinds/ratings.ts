import { addMonths } from '#shared/calendar/date';
import { amlProfileInput } from '#shared/modules/compliance/due-diligence/profile';
import type { CommandContext } from '#gateway/platform/commands/context';
import { amlProfileOf, setAmlProfile } from '../../../compliance/due-diligence/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { choiceIn, filledIn } from './cells.js';
import type { Kind, RowCheck } from './kind.js';

const WORDS = {
  low: /^(l|low|低)( risk)?$/i,
  medium: /^(m|med|medium|moderate|中)( risk)?$/i,
  high: /^(h|high|very high|高)( risk)?$/i,
};
const declared = amlProfileInput.pick({ industry: true, lei: true, nextReviewDate: true });

/** Moving in is no review, so it never puts one off: the next falls within the rating's period, and with no date given, today. */
export async function ratingIn(row: RowCheck) {
  const { context, values, today, refuse } = row;
  const riskRating = choiceIn(row, 'riskRating', WORDS, 'Write Low, Medium or High');
  const given = row.parse(declared, filledIn(values));
  if (!riskRating) {
    if (values.lei) refuse('lei', 'An LEI is kept with the risk rating, so give that too');
    const lost = values.industry ? ', and its industry is not kept' : '';
    return { warning: `It has no risk rating, so it is due for review at once${lost}` };
  }
  const last = declared.shape.nextReviewDate.safeParse(values.lastReviewDate).data;
  if (last && last > today) refuse('lastReviewDate', 'This is still to come');
  const months = (await tenantOf(context)).settings.compliance.reviewMonths[riskRating];
  const latest = addMonths(last ?? today, months);
  const wanted = given?.nextReviewDate ?? (last ? latest : undefined);
  const nextReviewDate = wanted === undefined ? today : wanted < latest ? wanted : latest;
  const warning =
    wanted === undefined
      ? 'It has no review date, so it is due for review at once'
      : `A ${riskRating} rating is reviewed every ${months} months, so the next review is on ${latest}`;
  return {
    warning: nextReviewDate === wanted ? undefined : warning,
    rate: (command: CommandContext, companyId: string) =>
      setAmlProfile(command, companyId, { ...given, riskRating, nextReviewDate }),
  };
}

/** For clients that came in without one. */
export const ratings: Kind = async (row) => {
  const { context, companyId, refuse } = row;
  const { warning, rate } = await ratingIn(row);
  if (companyId && (await amlProfileOf(context, companyId)))
    return refuse('riskRating', 'This client is already rated. Change that with a review');
  return (
    rate && {
      key: companyId,
      warning,
      bringIn: async (command) => (await rate(command, companyId)).companyId,
    }
  );
};
