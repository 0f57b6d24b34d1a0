import * as contract from '#shared/beneficiaries/contract';
import { isValidIdentifier } from '#shared/identifiers/check';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { createBeneficiary, removeBeneficiaries, updateBeneficiary } from './commands.js';
import { beneficiaryRows as rows } from './queries.js';

export { addBeneficiary, createBeneficiary } from './commands.js';
export { beneficiariesOf, getBeneficiary, type Beneficiary } from './store.js';

export const beneficiariesModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listBeneficiaries),
    readOne(rows, contract.getBeneficiary),
    commandOn(rows, contract.createBeneficiary, (context, { body }) => createBeneficiary(context, body)),
    commandOn(rows, contract.updateBeneficiary, (context, { params, body }) =>
      updateBeneficiary(context, params.id, body),
    ),
    command(contract.removeBeneficiaries, (context, { body }) => removeBeneficiaries(context, body.ids)),
    read(contract.validateIdentifier, (_, { body }) => ({ valid: isValidIdentifier(body.kind, body.value) })),
  ],
};
