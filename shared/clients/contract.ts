import { z } from 'zod';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { defineRefusals } from '../contract/refusal.js';

export const clientRefusals = defineRefusals({
  companyStopped: {
    status: 422,
    text: [
      'New deals and payments are stopped until the overdue deal or margin call on this account is paid.',
      '该账户有逾期交易或未缴的追加保证金，缴清前不能进行新的交易和付款。',
    ],
  },
  companyNotActive: {
    status: 422,
    text: [
      'This account cannot transact just now. Contact your account manager.',
      '该账户暂时无法交易，请联系您的客户经理。',
    ],
  },
});

export const COMPANY_STATUSES = [
  'active',
  'inactive',
  'pendingActivation',
  'pendingApproval',
  'frozen',
] as const;
export type CompanyStatus = (typeof COMPANY_STATUSES)[number];

export const companiesFeed = feed({
  name: 'companies',
  access: ['CLIENT-MANAGEMENT.COMPANY:read'],
  filter: filterOf({ search }),
  row: z.object({
    id: z.string(),
    name: z.string(),
    category: z.enum(['enterprise', 'individual']),
    countryCode: z.string(),
    status: z.enum(COMPANY_STATUSES),
    /** The standing reference that identifies this client's deposits. */
    referenceNo: z.string(),
  }),
});

export const listCompanies = listEndpoint(companiesFeed, 'company/companies', "The tenant's clients");
