import { sql } from 'kysely';
import type { TenantSettings } from '#shared/catalogue/settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { versionsOf } from '#gateway/platform/records/versions';
import { changeSettings, tenantOf } from './store.js';

const versions = versionsOf('settings');

/** The settings that one call reads and one changes. They have a version of their own, stored under `name`. */
export function settingsGroup<Shown extends object>(name: string, show: (settings: TenantSettings) => Shown) {
  async function read(context: ReadContext): Promise<Shown & { version: number }> {
    return { ...show((await tenantOf(context)).settings), version: await versions.read(context, name) };
  }

  async function change(context: CommandContext, changes: Partial<TenantSettings>, expectedVersion?: number) {
    await versions.advance(context, name, expectedVersion);
    await changeSettings(context, changes);
    return read(context);
  }

  return { read, change, versionColumn: versions.column(sql.lit(name)) };
}
