import { z } from 'zod';
import { amlProfileInput } from '../due-diligence/profile.js';
import { CLIENT_VETTERS } from '../../parties/clients/contract.js';
import { endpoint } from '../../../contract/endpoint.js';
import { listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, id, optionalText, text } from '../../../contract/fields.js';
import { DOCUMENT_TYPES, fileRefusals } from '../../../files/contract.js';
import {
  applicationReply as reply,
  applicationsFeed,
  myApplicationsFeed,
  onboardingRefusals as refusals,
  PERSONAL_REVIEWERS,
  personalApplicationsFeed,
  PREPARERS,
  QUEUES,
  SENIORS,
  STAFF_ACTIONS,
  startingLimits,
} from './application.js';
import { contents, FORM_COUNTRIES, formSchema, SCHEMA_TYPES } from './form.js';

export * from './application.js';

const PATH = 'company/applications';
const HANDLERS = [...PREPARERS, ...PERSONAL_REVIEWERS, ...SENIORS] as const;

/** For the applicant, and for the staff who may see or work on the application. */
const shared = { access: 'signedIn', params: byId, reply } as const;
const forStaff = { ...shared, access: HANDLERS } as const;

const bySchemaId = z.object({ id: z.string().max(40).meta({ example: 'enterprise-AU' }) });

export const listFormSchemas = endpoint({
  method: 'GET',
  path: 'company/applicationschemas',
  summary: 'The application forms, by kind of client and country',
  access: 'signedIn',
  reply: z.array(formSchema.pick({ id: true, schemaType: true, countryCode: true, name: true })),
});

export const getFormSchema = endpoint({
  method: 'GET',
  path: 'company/applicationschemas/{id}',
  summary: 'One application form',
  access: 'signedIn',
  params: bySchemaId,
  reply: formSchema,
});

export const getTermsFile = endpoint({
  method: 'GET',
  path: 'company/applicationschemas/termsfile/{id}',
  summary: "A form's terms and declarations, as a PDF",
  access: 'signedIn',
  params: bySchemaId,
  reply: 'file',
});

export const listApplications = listEndpoint(applicationsFeed, PATH, 'List applications, by queue');
export const listPersonalApplications = listEndpoint(
  personalApplicationsFeed,
  `${PATH}/individual`,
  "List individuals' applications",
);
export const listMyApplications = listEndpoint(
  myApplicationsFeed,
  `${PATH}/mine`,
  'List your own applications',
);

export const getLatestApplication = endpoint({
  method: 'GET',
  path: `${PATH}/latest`,
  summary: 'Your latest application, if any',
  access: 'signedIn',
  reply: reply.client.nullable(),
});

export const getStatusSummary = endpoint({
  method: 'GET',
  path: `${PATH}/statussummary`,
  summary: 'How many applications are in each queue',
  access: applicationsFeed.access,
  reply: z.record(z.enum(QUEUES), z.number()),
});

export const getApplication = endpoint({
  ...shared,
  method: 'GET',
  path: `${PATH}/{id}`,
  summary: 'One application',
});

export const getApplicationForm = endpoint({
  ...shared,
  method: 'GET',
  path: `${PATH}/schema/{id}`,
  summary: 'The form of an application, as it stood when the application began',
  reply: formSchema,
});

export const startApplication = endpoint({
  method: 'POST',
  path: PATH,
  summary: "Start an application: your own, or as staff on a client's behalf",
  access: 'signedIn',
  body: z.object({ schemaType: z.enum(SCHEMA_TYPES), countryCode: z.enum(FORM_COUNTRIES) }),
  reply,
  refusals: [refusals.applicationOpen, refusals.alreadyAClient, refusals.tooManyApplications],
});

export const saveDraft = endpoint({
  ...shared,
  method: 'PUT',
  path: `${PATH}/{id}`,
  summary: 'Save the answers so far. They are checked when they are submitted',
  body: z.object({ contents, expectedVersion }),
});

export const handleApplication = endpoint({
  ...shared,
  method: 'PUT',
  path: `${PATH}/handle/{id}`,
  summary: 'Submit your application, or withdraw one that is with you',
  body: z.object({ action: z.enum(['submit', 'cancel']), contents: contents.optional(), expectedVersion }),
  refusals: [refusals.reapplyBarred],
});

const comment = optionalText(256).optional();
const APPROVAL_REFUSALS = [
  refusals.preparerCannotApprove,
  refusals.complianceSettingsNeeded,
  refusals.extraApprovalNeeded,
  refusals.screeningUnresolved,
  refusals.companyExists,
];

export const handleInternally = endpoint({
  ...forStaff,
  method: 'PUT',
  path: `${PATH}/internalhandle/{id}`,
  summary:
    'Submit an application to compliance, decide it, send it back, refer it to a senior manager, or cancel it. Each needs a comment',
  body: z.object({ action: z.enum(STAFF_ACTIONS), comment, contents: contents.optional(), expectedVersion }),
  refusals: [
    ...APPROVAL_REFUSALS,
    refusals.commentNeeded,
    refusals.assignedToAnother,
    refusals.onlyAssigneeCancels,
    refusals.reapplyBarred,
  ],
});

export const onboardCompany = endpoint({
  method: 'POST',
  path: 'company/companies/onboarding',
  summary: 'Sign an application off, which creates its company',
  access: PERSONAL_REVIEWERS,
  body: z.object({ applicationId: id, comment: text(256), expectedVersion }),
  reply,
  refusals: APPROVAL_REFUSALS,
});

export const assignApplication = endpoint({
  ...forStaff,
  method: 'PUT',
  path: `${PATH}/assign/{id}`,
  summary: 'Take an application, or give it to a colleague',
  body: z.object({ userId: id.optional(), expectedVersion }),
  refusals: [refusals.cannotBeAssigned],
});

export const unassignApplication = endpoint({
  ...forStaff,
  method: 'PUT',
  path: `${PATH}/unassign/{id}`,
  summary: 'Put an application back in its queue',
});

export const listAssignees = endpoint({
  ...forStaff,
  method: 'GET',
  path: `${PATH}/assign/{id}`,
  summary: 'Who could take an application at its present stage',
  reply: z.array(z.object({ id: z.string(), name: z.string() })),
});

export const setStartingLimits = endpoint({
  ...shared,
  method: 'PUT',
  path: `${PATH}/limitsetting/{id}`,
  summary: 'Set the limits with which the company will start',
  access: [...PREPARERS, ...PERSONAL_REVIEWERS],
  body: startingLimits.extend({ expectedVersion }),
});

export const setComplianceSettings = endpoint({
  ...shared,
  method: 'PUT',
  path: `${PATH}/compliancesetting/{id}`,
  summary: "Set the company's risk rating and declared profile",
  access: PERSONAL_REVIEWERS,
  body: amlProfileInput.extend({ expectedVersion }),
});

export const activateApplication = endpoint({
  ...shared,
  method: 'PUT',
  path: `${PATH}/active/{id}`,
  summary: 'Approve and activate the company that an application created',
  access: CLIENT_VETTERS,
  body: z.object({ comment }),
});

export const acceptApplicationToken = endpoint({
  method: 'POST',
  path: `${PATH}/accept/token`,
  summary: 'Take over an application that staff began, by the link that was mailed to you',
  access: 'signedIn',
  body: z.object({ token: z.string().min(1).max(200) }),
  reply: z.object({ id: z.string() }),
  refusals: [refusals.linkInvalid],
});

const key = z.string().regex(/^[a-zA-Z]{1,40}$/);

export const uploadApplicationFiles = endpoint({
  method: 'POST',
  path: `${PATH}/upload/{id}`,
  summary: "Upload files for one of the form's upload components. Their ids are its answer",
  access: 'signedIn',
  params: byId,
  query: z.object({ sectionKey: key, componentKey: key }),
  uploads: DOCUMENT_TYPES,
  reply: reply.client.shape.files,
  refusals: [refusals.fileBeyondLimit, fileRefusals.tooManyFiles],
});

export const getApplicationFile = endpoint({
  method: 'GET',
  path: `${PATH}/filelink/{id}/{fileId}`,
  summary: "Download one of an application's files",
  access: 'signedIn',
  params: z.object({ id, fileId: id }),
  reply: 'file',
});

export const removeApplicationFiles = endpoint({
  ...shared,
  method: 'DELETE',
  path: `${PATH}/file/{id}`,
  summary: 'Take files off an application, by id or name',
  body: z.object({ fileNames: z.array(text(200)).min(1).max(100) }),
});

const NOTES = `${PATH}/onboardaudit`;

export const addApplicationNote = endpoint({
  method: 'POST',
  path: NOTES,
  summary: 'Record a check made on an application. Only staff see it',
  access: HANDLERS,
  body: z.object({ applicationId: id, text: text(1000) }),
  reply,
});
export const changeApplicationNote = endpoint({
  ...forStaff,
  method: 'PUT',
  path: `${NOTES}/{id}`,
  summary: 'Reword your own note, while the application is open',
  body: z.object({ text: text(1000), expectedVersion }),
});
export const removeApplicationNote = endpoint({
  ...forStaff,
  method: 'DELETE',
  path: `${NOTES}/{id}`,
  summary: 'Remove your own note, while the application is open',
});
export const attachToApplicationNote = endpoint({
  ...forStaff,
  method: 'POST',
  path: `${NOTES}/upload/{id}`,
  summary: 'Attach evidence to your own note',
  uploads: DOCUMENT_TYPES,
  refusals: [fileRefusals.tooManyFiles],
});
