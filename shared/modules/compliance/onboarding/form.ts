// What an application form asks, as data. The console draws it, and the gateway checks answers against it.
import { z } from 'zod';
import { optionalText } from '../../../contract/fields.js';

const words = z.object({ 'en-AU': z.string(), 'zh-CN': z.string() });
export type Words = z.output<typeof words>;

export const COMPONENT_TYPES = [
  'input',
  'select',
  'date',
  'radio',
  'checkbox',
  'cascader',
  'threeLevelCascader',
  'terms',
  'upload',
  'phoneNumber',
  'text',
] as const;

const leaf = z.object({ value: z.string(), label: words });
const branch = leaf.extend({ children: z.array(leaf).optional() });
const option = leaf.extend({ children: z.array(branch).optional() });
export type Choice = z.output<typeof option>;

const component = z.object({
  type: z.enum(COMPONENT_TYPES),
  key: z.string(),
  label: words,
  placeholder: words.optional(),
  tips: words.optional(),
  required: z.boolean().optional(),
  maxLength: z.number().optional(),
  regList: z.array(z.object({ pattern: z.string(), message: words })).optional(),
  /** Check digits. Spaces and hyphens in the answer are ignored. */
  identifier: z.enum(['abn', 'acn', 'nzbn']).optional(),
  /** A `place` is where someone lives or works, so no post office box. */
  format: z.enum(['place', 'website']).optional(),
  multiple: z.boolean().optional(),
  options: z.array(option).optional(),
  /** Stands in for `options`. */
  optionsFrom: z.literal('countries').optional(),
  prepend: z.string().optional(),
  append: z.string().optional(),
  defaultValue: z.string().optional(),
  /** A date's bounds, in years from today, and the days that it may not be. */
  dates: z
    .object({
      fromYears: z.number(),
      toYears: z.number(),
      weekends: z.boolean().optional(),
      excluded: z.array(z.string()).optional(),
    })
    .optional(),
  buttonText: words.optional(),
  accept: z.array(z.string()).optional(),
  fileSize: z.number().optional(),
  sizeUnit: z.enum(['KB', 'MB']).optional(),
  fileLimit: z.number().optional(),
  /** The body of terms, or of a text. Only its paragraphs, headings, lists and emphasis are ever shown. */
  extraSetting: z.object({ title: words, html: words, mustScroll: z.boolean().optional() }).optional(),
});
export type Component = z.output<typeof component>;

const section = z.object({
  key: z.string(),
  sectionName: words,
  tips: words.optional(),
  /** It holds several records, at least `least` of them. */
  multi: z.object({ least: z.number() }).optional(),
  /** The answers that title a record's card, and those shown on it. */
  namePreviewSetting: z.object({ keys: z.array(z.string()), separator: z.string() }).optional(),
  displayFields: z.array(z.string()).optional(),
  /** An answer that is a share in percent, and may sum to 100 at most across the records. */
  shareKey: z.string().optional(),
  schema: z.array(component),
});
export type Section = z.output<typeof section>;

const step = z.object({
  key: z.string(),
  stepName: words,
  type: z.enum(['form', 'preview']),
  displayMode: z.enum(['nav', 'flat']),
  tips: words.optional(),
  sections: z.array(section),
});
export type FormStep = z.output<typeof step>;

export const SCHEMA_TYPES = ['enterprise', 'individual'] as const;
export type SchemaType = (typeof SCHEMA_TYPES)[number];
export const FORM_COUNTRIES = ['AU', 'NZ', 'HK'] as const;
export type FormCountry = (typeof FORM_COUNTRIES)[number];

export const formSchema = z.object({
  id: z.string(),
  schemaType: z.enum(SCHEMA_TYPES),
  countryCode: z.string(),
  name: words,
  defaultLanguage: z.string(),
  allLanguages: z.array(z.string()),
  commonErrorMessages: z.object({ required: words, maxLength: words }),
  steps: z.array(step),
});
export type FormSchema = z.output<typeof formSchema>;

export const MAX_RECORDS = 20;
export const MAX_ANSWER_LENGTH = 1000;

const key = z.string().regex(/^[a-zA-Z]{1,40}$/);
const answer = z.union([optionalText(MAX_ANSWER_LENGTH), z.array(optionalText(100)).max(300), z.boolean()]);
export type Answer = z.output<typeof answer>;
export type Answers = Record<string, Answer | undefined>;

/** Each section's records, by its key. A section that is not `multi` has one. An upload's answer is its files' ids. */
export const contents = z.record(
  key,
  z
    .array(
      z.record(
        key,
        answer.nullish().transform((value) => value ?? undefined),
      ),
    )
    .max(MAX_RECORDS),
);
export type Contents = Record<string, Answers[] | undefined>;

export const storedContents = z.record(
  z.string(),
  z
    .array(z.record(z.string(), z.union([z.string(), z.array(z.string()), z.boolean()]).optional()))
    .optional(),
);

export const sectionsOf = (form: Pick<FormSchema, 'steps'>): Section[] =>
  form.steps.flatMap((each) => each.sections);

export const DEFAULT_FILE_LIMIT = 10;
export const bytesAllowed = ({ fileSize = 9, sizeUnit = 'MB' }: Component) =>
  fileSize * (sizeUnit === 'MB' ? 1024 * 1024 : 1024);
