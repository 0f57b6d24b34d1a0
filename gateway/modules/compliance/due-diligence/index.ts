import * as contract from '#shared/modules/compliance/due-diligence/contract';
import { readAttachment } from '#gateway/platform/files/store';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { settingsGroup } from '../../parties/tenants/index.js';
import { remindOfReviews, setAmlProfile } from './profiles.js';
import { reviewRows, settingsRows } from './queries.js';
import { attachToReview, decideReview, reviews, submitReview } from './reviews.js';

export { requireReviewNow, setAmlProfile } from './profiles.js';
export { submitReview } from './reviews.js';
export { amlProfileOf } from './store.js';

const complianceSettings = settingsGroup('compliance', ({ compliance }) => compliance);

export const dueDiligenceModule: Module = {
  feeds: [settingsRows, reviewRows],
  routes: [
    readList(settingsRows, contract.listAmlSettings),
    readOne(settingsRows, contract.getAmlSettings),
    commandOn(settingsRows, contract.createAmlSettings, (context, { body }) =>
      setAmlProfile(context, body.companyId, body, 0).then(() => ({ id: body.companyId })),
    ),
    commandOn(settingsRows, contract.updateAmlSettings, (context, { params, body }) =>
      setAmlProfile(context, params.id, body, body.expectedVersion).then(() => params),
    ),
    readList(reviewRows, contract.listReviews),
    commandOn(reviewRows, contract.submitReview, (context, { body }) => submitReview(context, body)),
    commandOn(reviewRows, contract.attachToReview, (context, { params, files }) =>
      attachToReview(context, params.id, files),
    ),
    commandOn(reviewRows, contract.decideReview, (context, { params, body }) =>
      decideReview(context, params.id, body),
    ),
    read(contract.downloadReviewFile, async (context, { params }) =>
      readAttachment(context, (await reviews.get(context, params.id)).attachments, params.fileId),
    ),
    read(contract.getComplianceSettings, complianceSettings.read),
    command(contract.updateComplianceSettings, (context, { body: { expectedVersion, ...compliance } }) =>
      complianceSettings.change(context, { compliance }, expectedVersion),
    ),
  ],
  schedules: [
    {
      name: 'remind of client reviews',
      everyMs: 3_600_000,
      run: (runner, tenantId) => runner.runAsSystem(tenantId, 'remind of client reviews', remindOfReviews),
    },
  ],
};
