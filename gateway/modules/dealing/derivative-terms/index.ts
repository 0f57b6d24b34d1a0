import * as contract from '#shared/modules/dealing/derivative-terms/contract';
import { companyActedFor } from '#gateway/platform/acting-for';
import { command, commandOn, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { redating } from '#gateway/platform/time/rewind';
import {
  acceptDisclosure,
  classifyClient,
  derivativeTerms,
  publishDisclosure,
  setDerivativeTerms,
} from './commands.js';
import { classRows, disclosureRows } from './queries.js';
import { presentStanding } from './standing.js';

export { acceptDisclosure, classifyClient, groundsFor, publishDisclosure } from './commands.js';
export { classificationOf } from './store.js';
export { executionFactsOf } from './confirmation.js';
export { requireEligible } from './standing.js';
export { givenUti, reportsDerivatives, utiCodeOf, utiOf, type Role } from './uti.js';

export const derivativeTermsModule: Module = {
  answers: [redating({ table: 'disclosure_acceptances', columns: ['accepted_at'] })],
  feeds: [classRows, disclosureRows],
  routes: [
    readList(classRows, contract.listClientClasses),
    commandOn(classRows, contract.classifyClient, (context, { params, body }) =>
      classifyClient(context, params.id, body),
    ),
    readList(disclosureRows, contract.listDisclosures),
    commandOn(disclosureRows, contract.publishDisclosure, (context, { body }) =>
      publishDisclosure(context, body),
    ),
    read(contract.getDerivativeStanding, async (context, { query }) =>
      presentStanding(context, await companyActedFor(context, query.companyId)),
    ),
    command(contract.acceptDisclosure, async (context, { body }) =>
      presentStanding(context, await acceptDisclosure(context, body)),
    ),
    read(contract.getDerivativeTerms, derivativeTerms.read),
    command(contract.setDerivativeTerms, (context, { body }) => setDerivativeTerms(context, body)),
  ],
};
