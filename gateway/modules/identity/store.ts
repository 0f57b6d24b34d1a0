import type { Language } from '#shared/text/language';
import type { TableOf } from '#gateway/platform/db/tables';

export type RoleCategory = 'internal' | 'company' | 'individual';

export interface Account {
  readonly id: string;
  readonly username: string;
  readonly name: string;
  readonly email: string;
  readonly passwordHash: string;
  readonly roleId: string;
  readonly companyId: string | null;
  readonly language: Language;
  readonly timeZone: string;
  readonly active: boolean;
  readonly crossTenantIds: string[];
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    users: TableOf<Account>;
    roles: TableOf<{ id: string; name: string; category: RoleCategory; permissions: string[] }>;
    sessions: TableOf<{
      id: string;
      userId: string;
      createdAt: Date;
      expiresAt: Date;
      revokedAt: Date | null;
    }>;
    refreshTokens: TableOf<{ hash: string; sessionId: string; usedAt: Date | null }>;
    signInAttempts: TableOf<{ username: string; at: Date }>;
    secrets: { name: string; value: string };
  }
}
