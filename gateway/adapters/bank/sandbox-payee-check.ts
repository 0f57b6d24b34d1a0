import type { PayeeChecker } from '#gateway/modules/transfers/beneficiaries/index';

const BY_ENDING = { '9002': 'noMatch', '9003': 'notFound', '9004': 'closed', '9005': 'error' } as const;

/** Sandbox: asks no bank. An account that ends in 9001 to 9005 gives each answer other than a match. */
export const sandboxPayeeChecker: PayeeChecker = {
  check(_, { name, accountNumber }) {
    if (accountNumber.endsWith('9001'))
      return Promise.resolve({ result: 'closeMatch', name: `${name} Trust` });
    const [, result = 'match'] =
      Object.entries(BY_ENDING).find(([ending]) => accountNumber.endsWith(ending)) ?? [];
    return Promise.resolve({ result });
  },
};
