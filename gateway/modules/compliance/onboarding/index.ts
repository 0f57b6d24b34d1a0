import type { Endpoint, ParsedInputOf } from '#shared/contract/endpoint';
import * as contract from '#shared/modules/compliance/onboarding/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { readAttachment } from '#gateway/platform/files/store';
import { command, confidential, read, readList, type Route } from '#gateway/platform/http/route';
import { forEachRecord, reaction } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { decidedOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { brandOf } from '../../parties/tenants/index.js';
import { addNote, attachToNote, changeNote, rewordNote } from './commands/notes.js';
import {
  claimApplication,
  handleApplication,
  removeFiles,
  saveDraft,
  startApplication,
  uploadFiles,
} from './commands/prepare.js';
import { assign, assigneesFor, changeSettings, handleInternally } from './commands/review.js';
import { inReview, screenAgain } from './commands/screen.js';
import { activate, followCompany } from './commands/sign-off.js';
import { allForms, formWithId, termsFileOf } from './forms/index.js';
import { applicationRows, countsOf, latestOf, myRows, personalRows, rowOf } from './queries.js';
import { getApplication } from './store.js';

export { IN_REVIEW } from './application.js';
export { startApplication, uploadFiles } from './commands/prepare.js';
export { changeSettings as changeApplicationSettings, handleInternally } from './commands/review.js';

/** A command that replies with the application. Applicants and staff share these calls, but not a feed. */
function onApplication<E extends Endpoint & { reply: typeof contract.applicationReply }>(
  endpoint: E,
  serve: (
    context: CommandContext<SignedInUser>,
    input: ParsedInputOf<E> & { files: FileContent[] },
  ) => Promise<{ id: string }>,
): Route {
  return {
    kind: 'command',
    endpoint,
    serve: async (context, input: Parameters<typeof serve>[1]) => rowOf(context, await serve(context, input)),
  };
}

const reads = [
  read(contract.listFormSchemas, async (context) => allForms(await brandOf(context))),
  read(contract.getFormSchema, async (context, { params }) => formWithId(await brandOf(context), params.id)),
  read(contract.getTermsFile, async (context, { params }) => {
    const tenant = await brandOf(context);
    return termsFileOf(tenant, formWithId(tenant, params.id), context.actor.language);
  }),
  readList(applicationRows, contract.listApplications),
  readList(personalRows, contract.listPersonalApplications),
  readList(myRows, contract.listMyApplications),
  read(contract.getLatestApplication, latestOf),
  read(contract.getStatusSummary, countsOf),
  read(contract.getApplication, async (context, { params }) =>
    rowOf(context, await getApplication(context, params.id)),
  ),
  read(
    contract.getApplicationForm,
    async (context, { params }) => (await getApplication(context, params.id)).form,
  ),
  read(contract.listAssignees, async (context, { params }) =>
    assigneesFor(context, await getApplication(context, params.id)),
  ),
  read(contract.getApplicationFile, async (context, { params }) => {
    const { files, notes } = await getApplication(context, params.id);
    const evidence = context.actor.kind === 'staff' ? notes.flatMap((note) => note.attachments) : [];
    return readAttachment(context, [...files, ...evidence], params.fileId);
  }),
];

const commands = [
  onApplication(contract.startApplication, (context, { body }) => startApplication(context, body)),
  onApplication(contract.saveDraft, (context, { params, body }) => saveDraft(context, params.id, body)),
  command(contract.uploadApplicationFiles, (context, { params, query, files }) =>
    uploadFiles(context, params.id, query, files),
  ),
  onApplication(contract.removeApplicationFiles, (context, { params, body }) =>
    removeFiles(context, params.id, body.fileNames),
  ),
  onApplication(contract.handleApplication, (context, { params, body }) =>
    handleApplication(context, params.id, body),
  ),
  confidential(contract.acceptApplicationToken, (call, { body }) =>
    call.run((context) => claimApplication(context, body.token)),
  ),
  onApplication(contract.handleInternally, (context, { params, body }) =>
    handleInternally(context, params.id, body),
  ),
  onApplication(contract.onboardCompany, (context, { body }) =>
    handleInternally(context, body.applicationId, { ...body, action: 'approve' }),
  ),
  onApplication(contract.assignApplication, (context, { params, body }) =>
    assign(context, params.id, body.userId ?? context.actor.id, body.expectedVersion),
  ),
  onApplication(contract.unassignApplication, (context, { params }) => assign(context, params.id, null)),
  onApplication(contract.setStartingLimits, (context, { params, body: { expectedVersion, ...limits } }) =>
    changeSettings(context, params.id, { limits }, expectedVersion),
  ),
  onApplication(
    contract.setComplianceSettings,
    (context, { params, body: { expectedVersion, ...compliance } }) =>
      changeSettings(context, params.id, { compliance }, expectedVersion),
  ),
  onApplication(contract.activateApplication, (context, { params, body }) =>
    activate(context, params.id, body.comment),
  ),
  onApplication(contract.addApplicationNote, (context, { body }) =>
    addNote(context, body.applicationId, body.text),
  ),
  onApplication(contract.changeApplicationNote, (context, { params, body }) =>
    rewordNote(context, params.id, body.text, body.expectedVersion),
  ),
  onApplication(contract.removeApplicationNote, (context, { params }) =>
    changeNote(context, params.id, () => undefined),
  ),
  onApplication(contract.attachToApplicationNote, (context, { params, files }) =>
    attachToNote(context, params.id, files),
  ),
];

export const onboardingModule: Module = {
  feeds: [applicationRows, personalRows, myRows],
  routes: [...reads, ...commands],
  jobs: [
    reaction('screen application', [decidedOn('application')], screenAgain),
    reaction("follow an application's company", ['company.approved', 'company.activated'], followCompany),
    {
      name: 'screen applications again',
      queue: 'bulk',
      on: [SCREEN_AGAIN],
      perform: (runner, tenantId) =>
        forEachRecord(runner, tenantId, 'screen application', inReview, screenAgain),
    },
  ],
};
