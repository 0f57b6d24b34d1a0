import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import { byId, countryCode, currencyCode, id, optionalText, text } from '../contract/fields.js';
import { moment } from '../contract/reply.js';
import { rule } from '../contract/validation.js';

export const BENEFICIARY_TYPES = ['company', 'individual'] as const;

const beneficiary = z.object({
  id: z.string(),
  companyId: z.string(),
  type: z.enum(BENEFICIARY_TYPES),
  name: z.string(),
  nickname: z.string().nullable(),
  countryCode: z.string(),
  currencyCode: z.string(),
  address: z.string(),
  bankName: z.string(),
  bankCode: z.string(),
  /** Masked, apart from its last three characters. */
  accountNumber: z.string(),
  creationTime: moment,
});

export const beneficiariesFeed = feed({
  name: 'beneficiaries',
  access: ['MANAGE.BENEFICIARY:read', 'BENEFICIARY:read', 'CLIENT-MANAGEMENT.BENEFICIARY:read'],
  filter: filterOf({ search, companyId: id.optional(), currencyCode: currencyCode.optional() }),
  row: beneficiary,
});

export const listBeneficiaries = listEndpoint(
  beneficiariesFeed,
  'company/beneficiaries',
  'List beneficiaries',
);

export const getBeneficiary = endpoint({
  method: 'GET',
  path: 'company/beneficiaries/{id}',
  summary: 'One beneficiary',
  access: beneficiariesFeed.access,
  params: byId,
  reply: beneficiary,
});

/** People write bank numbers with spaces and hyphens, which are not part of them. */
function bankNumber(pattern: RegExp, message: string) {
  return text(60)
    .overwrite((value) => value.replace(/[\s-]/g, '').toUpperCase())
    .regex(pattern, message);
}

export const createBeneficiary = endpoint({
  method: 'POST',
  path: 'company/beneficiaries',
  summary: 'Add someone to pay',
  access: ['MANAGE.BENEFICIARY:create', 'BENEFICIARY:create'],
  body: z
    .object({
      type: z.enum(BENEFICIARY_TYPES),
      name: text(140).regex(/\p{L}/u, rule('A name needs at least one letter', '名称须包含文字')),
      nickname: optionalText(100).optional(),
      countryCode,
      currencyCode,
      address: text(200).min(4, rule('Use at least 4 characters', '至少 4 个字符')),
      bankName: text(140),
      bankCode: bankNumber(
        /^[A-Z0-9]{3,11}$/,
        rule(
          'Enter a SWIFT code or a local bank code of 3 to 11 characters',
          '请输入 3 至 11 位的 SWIFT 代码或本地银行代码',
        ),
      ).meta({ example: '062000' }),
      accountNumber: bankNumber(
        /^[A-Z0-9]{4,34}$/,
        rule('Enter 4 to 34 letters and digits', '请输入 4 至 34 位字母或数字'),
      ).meta({ example: '12345678' }),
    })
    .refine((body) => body.type === 'company' || !/\d/.test(body.name), {
      path: ['name'],
      error: rule('A personal name cannot contain digits', '个人姓名不能包含数字'),
    }),
  reply: beneficiary,
});
