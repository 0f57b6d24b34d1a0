import { z } from 'zod';
import type { SettingField } from '#shared/modules/parties/connections/integrations';
import { rule } from '#shared/contract/validation';

/** One sort of outside system, and what must be known to reach it. */
export interface ConnectionKind<Settings extends z.ZodObject = z.ZodObject> {
  readonly kind: string;
  readonly label: string;
  readonly description: string;
  /** Each field is made by `setting`. A kind with none only reports its state. */
  readonly settings: Settings;
  /** A tenant may have several. */
  readonly many?: true;
  /** Whoever chose these settings alone could invent money or prices. */
  readonly secondPerson?: true;
}

interface Presentation {
  readonly hint?: string;
  /** Stored encrypted, and never shown or logged. */
  readonly secret?: true;
  /** Keeps its line breaks. */
  readonly lines?: true;
  /** The gateway calls it: a URL, or a host name whose port is the setting `port`. */
  readonly called?: true;
}

const described = z.registry<Presentation & { label: string }>();

/** A string, number or boolean, with what the screen says about it. An empty one is read as absent. */
export function setting<Schema extends z.ZodType>(
  label: string,
  schema: Schema,
  presentation: Presentation = {},
): Schema {
  const own = schema.clone();
  described.add(own, { label, ...presentation });
  return own;
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Credentials are sent to it, so only this machine may be reached without TLS. */
export const serviceUrl = z
  .url({
    protocol: /^https?$/,
    error: rule('Enter an https:// address', '请输入 https:// 地址'),
    abort: true,
  })
  .max(300)
  .refine(
    (value) => {
      const { protocol, hostname, username, password } = new URL(value);
      return (protocol === 'https:' || LOOPBACK.includes(hostname)) && username + password === '';
    },
    rule('Enter an https:// address with no password in it', '请输入不含密码的 https:// 地址'),
  );

export function calledFieldsOf({ settings }: ConnectionKind): string[] {
  return Object.entries<z.ZodType>(settings.shape)
    .filter(([, schema]) => described.get(schema)?.called)
    .map(([name]) => name);
}

function typeOf(schema: z.core.$ZodType): 'text' | 'number' | 'boolean' {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) return typeOf(schema.unwrap());
  return schema instanceof z.ZodNumber ? 'number' : schema instanceof z.ZodBoolean ? 'boolean' : 'text';
}

export function fieldsOf({ kind, settings }: ConnectionKind): SettingField[] {
  return Object.entries<z.ZodType>(settings.shape).map(([name, schema]) => {
    const shown = described.get(schema);
    if (!shown) throw new Error(`The setting ${name} of ${kind} has no label`);
    return {
      name,
      label: shown.label,
      hint: shown.hint,
      type: shown.lines ? 'lines' : typeOf(schema),
      secret: shown.secret ?? false,
      initial: schema.safeParse(undefined).data as SettingField['initial'],
    };
  });
}
