import * as contract from '#shared/beneficiaries/contract';
import { commandOn, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { beneficiaryRows as rows } from './queries.js';
import { createBeneficiary } from './store.js';

export { createBeneficiary, getBeneficiary, type Beneficiary } from './store.js';

export const beneficiariesModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listBeneficiaries),
    readOne(rows, contract.getBeneficiary),
    commandOn(rows, contract.createBeneficiary, (context, { body }) => createBeneficiary(context, body)),
  ],
};
