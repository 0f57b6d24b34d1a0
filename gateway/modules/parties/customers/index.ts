import * as contract from '#shared/modules/parties/customers/contract';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { readAttachment } from '#gateway/platform/files/store';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { addDocuments, createCustomer, removeCustomer, removeDocument, updateCustomer } from './commands.js';
import { customerVersions, getCustomer, missingProofsOf } from './store.js';

export { addDocuments as addCustomerDocuments, createCustomer } from './commands.js';
export { paymentsUnderWayFor } from './questions.js';
export { getCustomer, missingProofsOf, type Customer } from './store.js';

const rows = feedSource({
  feed: contract.customersFeed,
  scope: 'company',
  topics: ['customer'],
  sorts: sortsForAll({ name: 'name' }),
  query(tx, { type, search }) {
    let query = tx
      .selectFrom('customers')
      .innerJoin('companies', 'companies.id', 'customers.companyId')
      .selectAll('customers')
      .select(['companies.name as companyName', customerVersions.column('customers.id').as('version')])
      .where('customers.removedAt', 'is', null);
    if (type) query = query.where('customers.type', '=', type);
    return search
      ? query.where(contains(['customers.name', 'customers.identifier', 'companies.name'], search))
      : query;
  },
  present: (customer) => ({
    missingProofs: missingProofsOf(customer),
    creationTime: customer.createdAt.toISOString(),
    ...customer,
  }),
});

export const customersModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listCustomers),
    readOne(rows, contract.getCustomer),
    read(contract.getCustomerCategory, async (context, { params }) => {
      const customer = await getCustomer(context, context.actor.companyId, params.id);
      return { category: customer.type, missingProofs: missingProofsOf(customer) };
    }),
    read(contract.getCustomerDocument, async (context, { params }) =>
      readAttachment(
        context,
        (await getCustomer(context, context.actor.companyId, params.id)).documents,
        params.fileId,
      ),
    ),
    commandOn(rows, contract.createCustomer, (context, { body }) => createCustomer(context, body)),
    commandOn(rows, contract.updateCustomer, (context, { params, body }) =>
      updateCustomer(context, params.id, body, body.expectedVersion),
    ),
    command(contract.removeCustomer, (context, { params }) => removeCustomer(context, params.id)),
    commandOn(rows, contract.addCustomerDocuments, (context, { params, query, files }) =>
      addDocuments(context, params.id, query.proof, files),
    ),
    commandOn(rows, contract.removeCustomerDocument, (context, { params }) =>
      removeDocument(context, params.id, params.fileId),
    ),
  ],
};
