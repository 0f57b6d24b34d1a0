import { refusals } from '#shared/contract/refusal';
import {
  FORM_COUNTRIES,
  SCHEMA_TYPES,
  sectionsOf,
  type FormCountry,
  type FormSchema,
  type SchemaType,
} from '#shared/modules/compliance/onboarding/form';
import type { Language } from '#shared/text/language';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import type { brandOf } from '../../../parties/tenants/index.js';
import { businessSteps } from './business.js';
import { previewStep, w } from './parts.js';
import { personalSteps } from './personal.js';

type Tenant = Awaited<ReturnType<typeof brandOf>>;

export function formFor(tenant: Tenant, schemaType: SchemaType, countryCode: FormCountry): FormSchema {
  const isBusiness = schemaType === 'enterprise';
  const { name, licenceStatement, licenceStatementZh, termsEn, termsZh } = tenant;
  const provider = {
    name,
    licence: w(licenceStatement, licenceStatementZh || licenceStatement),
    terms: w(termsEn, termsZh || termsEn),
  };
  return {
    id: `${schemaType}-${countryCode}`,
    schemaType,
    countryCode,
    name: isBusiness ? w('Business application', '企业开户申请') : w('Verify your identity', '身份验证'),
    defaultLanguage: 'en-AU',
    allLanguages: ['en-AU', 'zh-CN'],
    commonErrorMessages: {
      required: w('This is required', '此项为必填项'),
      maxLength: w('Use at most {{max}} characters', '最多 {{max}} 个字符'),
    },
    steps: [
      ...(isBusiness ? businessSteps(countryCode) : personalSteps(countryCode)),
      previewStep(provider, countryCode),
    ],
  };
}

/** The same form, with the questions of these keys already answered. */
export function withDefaults(form: FormSchema, answers: Record<string, string | undefined>): FormSchema {
  const filled = structuredClone(form);
  for (const component of sectionsOf(filled).flatMap(({ schema }) => schema))
    component.defaultValue = answers[component.key] ?? component.defaultValue;
  return filled;
}

export function allForms(tenant: Tenant): FormSchema[] {
  return SCHEMA_TYPES.flatMap((schemaType) =>
    FORM_COUNTRIES.map((countryCode) => formFor(tenant, schemaType, countryCode)),
  );
}

export function formWithId(tenant: Tenant, id: string): FormSchema {
  const form = allForms(tenant).find((each) => each.id === id);
  if (!form) throw refusals.notFound();
  return form;
}

const plain = (html: string) =>
  html.replace(/<[^>]*>/g, '').replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));

export function termsFileOf(tenant: Tenant, form: FormSchema, language: Language): Promise<FileContent> {
  const texts = sectionsOf(form).flatMap((section) =>
    section.schema.flatMap(({ type, extraSetting }) => (type === 'terms' && extraSetting) || []),
  );
  const pdf = new BrandedPdf(tenant, texts[0]?.title[language] ?? '', language);
  for (const { title, html } of texts) {
    pdf.heading(title[language]);
    for (const [, tag, inner = ''] of html[language].matchAll(/<(h3|p)>(.*?)<\/\1>/gs)) {
      if (tag === 'h3') pdf.heading(plain(inner));
      else if (inner) pdf.paragraph(plain(inner));
    }
  }
  return pdf.finish('terms.pdf');
}
