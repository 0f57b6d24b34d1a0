import * as contract from '#shared/modules/dealing/margin/contract';
import * as defaults from '#shared/modules/dealing/margin/defaults';
import { whatIf as whatIfCall } from '#shared/modules/dealing/margin/what-if';
import { command, read, readList } from '#gateway/platform/http/route';
import { reaction, sweep } from '#gateway/platform/jobs/job';
import type { Module, Platform } from '#gateway/platform/module';
import { DEBT_RAISED } from '../../money/funding/index.js';
import { settingsGroup } from '../../parties/tenants/index.js';
import { companiesToReview } from './assess.js';
import { OpenBook } from './book/open-book.js';
import { clientMarginChannel } from './channel.js';
import { closeOutClient, previewClientCloseOut } from './defaults/close-out.js';
import { askDeclaration, decideDeclaration } from './defaults/declare.js';
import { closeOutPdf } from './defaults/statement-pdf.js';
import { closeOutRows } from './defaults/statement.js';
import { tellOfDebt } from './notices.js';
import { marginCallRows } from './queries.js';
import { reviewCompany } from './review.js';
import { allStandings, ownStanding } from './standings.js';
import { whatIf } from './what-if.js';

export { askDeclaration } from './defaults/declare.js';

const ruleSettings = settingsGroup('marginRules', ({ marginRules }) => marginRules);

export function marginModule(platform: Platform): Module {
  const book = new OpenBook();
  const channel = clientMarginChannel(platform, book);
  return {
    channels: [channel],
    services: [channel],
    feeds: [marginCallRows, closeOutRows],
    jobs: [reaction('tell of a debt', [DEBT_RAISED], tellOfDebt)],
    schedules: [sweep('review margin', 3000, (context) => companiesToReview(context, book), reviewCompany)],
    routes: [
      readList(marginCallRows, contract.listMarginCalls),
      read(contract.getMarginPosition, ownStanding),
      read(contract.listMarginPositions, (context) => allStandings(context, book)),
      read(contract.getMarginRules, ruleSettings.read),
      command(contract.setMarginRules, (context, { body: { expectedVersion, ...marginRules } }) =>
        ruleSettings.change(context, { marginRules }, expectedVersion),
      ),
      read(whatIfCall, (context, { body }) => whatIf(context, book, body)),
      read(defaults.previewClientCloseOut, (context, { params }) =>
        previewClientCloseOut(context, params.id),
      ),
      command(defaults.closeOutClient, async (context, { params, body }) => ({
        closed: await closeOutClient(context, params.id, body),
      })),
      command(defaults.askDeclaration, (context, { body }) => askDeclaration(context, body)),
      command(defaults.decideDeclaration, (context, { params, body }) =>
        decideDeclaration(context, params.id, body),
      ),
      readList(closeOutRows, defaults.listCloseOuts),
      read(defaults.downloadCloseOut, (context, { params }) => closeOutPdf(context, params.id)),
    ],
  };
}
