import * as contract from '#shared/modules/dealing/margin/contract';
import { markToMarket } from '#streams/risk/margin';
import { ownCompanyId } from '#gateway/platform/actor';
import { command, read, readList } from '#gateway/platform/http/route';
import { reaction, sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { DEBT_RAISED } from '../../money/funding/index.js';
import { pricerOf } from '../../market/pricing/index.js';
import { settingsGroup } from '../../parties/tenants/index.js';
import { companiesToReview } from './assess.js';
import { closeOutClient, previewClientCloseOut } from './commands/close-out.js';
import { reviewCompany } from './commands/review.js';
import { tellOfDebt } from './notices.js';
import { allPositions, openDealsOf, positionOf } from './positions.js';
import { marginCallRows } from './queries.js';
import { whatIf } from './what-if.js';

export { holdingOf } from './positions.js';

const ruleSettings = settingsGroup('marginRules', ({ marginRules }) => marginRules);

export const marginModule: Module = {
  feeds: [marginCallRows],
  jobs: [reaction('tell of a debt', [DEBT_RAISED], tellOfDebt)],
  schedules: [sweep('review margin', 3000, companiesToReview, reviewCompany)],
  routes: [
    readList(marginCallRows, contract.listMarginCalls),
    read(contract.getMarginPosition, async (context) => {
      const id = ownCompanyId(context.actor);
      const { position } = await positionOf(
        context,
        await pricerOf(context),
        id,
        await openDealsOf(context, id),
      );
      return markToMarket(position, context.market);
    }),
    read(contract.listMarginPositions, async (context) =>
      (await allPositions(context)).map(({ position }) => markToMarket(position, context.market)),
    ),
    read(contract.getMarginRules, ruleSettings.read),
    command(contract.setMarginRules, (context, { body: { expectedVersion, ...marginRules } }) =>
      ruleSettings.change(context, { marginRules }, expectedVersion),
    ),
    read(contract.whatIf, (context, { body }) => whatIf(context, body)),
    read(contract.previewClientCloseOut, (context, { params }) => previewClientCloseOut(context, params.id)),
    command(contract.closeOutClient, async (context, { params, body }) => ({
      closed: await closeOutClient(context, params.id, body),
    })),
  ],
};
