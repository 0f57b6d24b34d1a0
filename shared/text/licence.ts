import type { Language } from './language.js';

export interface Licensed {
  readonly licenceStatement: string;
  readonly licenceStatementZh: string;
}

/** It is a legal text, so the English stands until the tenant gives its own Chinese. */
export const licenceIn = (tenant: Licensed, language: Language) =>
  (language === 'zh-CN' && tenant.licenceStatementZh) || tenant.licenceStatement;
