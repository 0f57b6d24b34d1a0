import { connectionRefusals, type SettingValues } from '#shared/modules/parties/connections/integrations';
import { calledFieldsOf, fieldsOf, type ConnectionKind } from './kind.js';

/** Undefined when the gateway may call it. */
export type WhyOutOfReach = (target: { host: string; port: number }) => Promise<string | undefined>;

function targetOf(value: string, port: unknown): { host: string; port: number } {
  if (!value.includes('://') || !URL.canParse(value)) return { host: value, port: Number(port) };
  const url = new URL(value);
  return { host: url.hostname, port: Number(url.port || (url.protocol === 'http:' ? 80 : 443)) };
}

/** Tells whoever saves the settings at once. The adapters check again at each call, as a name can be pointed elsewhere. */
export async function requireInReach(
  whyOutOfReach: WhyOutOfReach,
  kind: ConnectionKind | undefined,
  settings: SettingValues,
): Promise<void> {
  if (!kind) return;
  const fields = fieldsOf(kind);
  const port = settings.port || fields.find(({ name }) => name === 'port')?.initial;
  for (const { name, label } of fields.filter(({ name }) => calledFieldsOf(kind).includes(name))) {
    const value = String(settings[name] ?? '').trim();
    const cause = value && (await whyOutOfReach(targetOf(value, port)));
    if (cause) throw connectionRefusals.connectionOutOfReach({ label, cause });
  }
}
