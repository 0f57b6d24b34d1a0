import { addMonths, isWeekend, type CalendarDate } from '../../../calendar/date.js';
import { historicDate, isCountry } from '../../../contract/fields.js';
import { phoneNumber } from '../../../contract/phone.js';
import { compact, isValidIdentifier } from '../../../identifiers/check.js';
import { Decimal } from '../../../money/money.js';
import { say, type Language, type Text } from '../../../text/language.js';
import {
  DEFAULT_FILE_LIMIT,
  type Answer,
  type Answers,
  type Choice,
  type Component,
  type Contents,
  type FormSchema,
  type Section,
} from './form.js';
import { isPostBox } from './post-box.js';

export interface Checking {
  readonly form: Pick<FormSchema, 'commonErrorMessages'>;
  readonly language: Language;
  readonly today: CalendarDate;
  /** Each uploaded file's id, with the `section.component` that it was uploaded for. */
  readonly files: readonly { readonly id: string; readonly place: string }[];
}

const TEXTS = {
  notOffered: ['Choose from the list', '请从列表中选择'],
  checkDigits: ['This number is not valid. Check it for a mistyped digit', '号码无效，请检查是否输入有误'],
  phone: ['Enter a valid phone number, with its country code', '请输入有效的电话号码（含国家或地区代码）'],
  date: ['Enter a date from {{from}} to {{to}}', '请输入 {{from}} 至 {{to}} 之间的日期'],
  underAge: ['This person must be {{age}} or older', '须年满 {{age}} 周岁'],
  place: ['Enter a street address, not a post office box', '请填写街道地址，不能填写邮政信箱'],
  website: ['Enter a web address, such as example.com', '请输入网址，如 example.com'],
  closedDay: ['This day cannot be chosen', '不能选择该日期'],
  files: ['Attach at most {{limit}} files, uploaded here', '最多可在此上传 {{limit}} 个文件'],
  terms: ['Agree to the terms and declarations before applying', '申请前请先同意相关条款和声明'],
  least: ['Add at least {{least}}', '请至少添加 {{least}} 条'],
  shares: ['The shares come to more than 100%', '持股比例合计超过 100%'],
} satisfies Record<string, Text>;

const WEBSITE = /^(https?:\/\/)?([\p{L}\p{N}][\p{L}\p{N}-]*\.)+\p{L}[\p{L}\p{N}-]+(:\d+)?([/?#]\S*)?$/iu;
const FORMATS: Record<NonNullable<Component['format']>, (answer: string) => boolean> = {
  place: (answer) => !isPostBox(answer),
  website: (answer) => WEBSITE.test(answer.trim()),
};

export const isBlank = (answer: Answer | undefined) =>
  !answer || (Array.isArray(answer) && answer.length === 0);
export const hasData = (records: readonly Answers[] = []) =>
  records.some((record) => !Object.values(record).every(isBlank));

/** Whether it leads from the top of the options to one with no children. */
function isPath(options: readonly Choice[] | undefined, [first, ...rest]: readonly string[]): boolean {
  if (!options?.length) return first === undefined;
  const chosen = options.find(({ value }) => value === first);
  return chosen !== undefined && isPath(chosen.children, rest);
}

function textProblem(
  { maxLength = 256, regList = [], identifier, format }: Component,
  answer: string,
  { form, language }: Checking,
): string | undefined {
  if (answer.length > maxLength)
    return form.commonErrorMessages.maxLength[language].replace('{{max}}', String(maxLength));
  const value = identifier ? compact(answer) : answer;
  const broken = regList.find(({ pattern }) => !new RegExp(pattern, 'u').test(value));
  if (broken) return broken.message[language];
  if (format && !FORMATS[format](answer)) return say(TEXTS[format], language);
  return identifier && !isValidIdentifier(identifier, value) ? say(TEXTS.checkDigits, language) : undefined;
}

function dateProblem(
  { dates = { fromYears: -200, toYears: 100 } }: Component,
  answer: string,
  { language, today }: Checking,
): string | undefined {
  const [from, to] = [addMonths(today, 12 * dates.fromYears), addMonths(today, 12 * dates.toYears)];
  const isReal = historicDate.safeParse(answer).success;
  // Only a birth date has to lie some years back.
  if (isReal && dates.toYears < 0 && answer > to)
    return say(TEXTS.underAge, language, { age: -dates.toYears });
  if (!isReal || answer < from || answer > to) return say(TEXTS.date, language, { from, to });
  return dates.excluded?.includes(answer) || (!dates.weekends && isWeekend(answer))
    ? say(TEXTS.closedDay, language)
    : undefined;
}

function problemOf(
  component: Component,
  place: string,
  answer: Answer | undefined,
  checking: Checking,
): string | undefined {
  const { type, required, multiple, options, optionsFrom, fileLimit = DEFAULT_FILE_LIMIT } = component;
  const { form, language, files } = checking;
  if (type === 'text') return undefined;
  if (type === 'terms') return answer === true ? undefined : say(TEXTS.terms, language);
  if (isBlank(answer)) return required ? form.commonErrorMessages.required[language] : undefined;

  const notOffered = say(TEXTS.notOffered, language);
  const isOffered = (value: string) =>
    optionsFrom ? isCountry(value) : options?.some((each) => each.value === value);
  if (Array.isArray(answer)) {
    if (type === 'cascader' || type === 'threeLevelCascader')
      return isPath(options, answer) ? undefined : notOffered;
    if (type !== 'upload')
      return (multiple || type === 'checkbox') && answer.every(isOffered) ? undefined : notOffered;
    const areOwn = answer.every((id) => files.some((file) => file.id === id && file.place === place));
    return areOwn && answer.length <= fileLimit
      ? undefined
      : say(TEXTS.files, language, { limit: fileLimit });
  }
  if (typeof answer !== 'string') return notOffered;
  if (type === 'input') return textProblem(component, answer, checking);
  if (type === 'date') return dateProblem(component, answer, checking);
  if (type === 'phoneNumber')
    return phoneNumber.safeParse(answer).success ? undefined : say(TEXTS.phone, language);
  return (type === 'radio' || (type === 'select' && !multiple)) && isOffered(answer) ? undefined : notOffered;
}

/** Keyed `section.index.component`. */
export function recordProblems(
  section: Section,
  index: number,
  record: Answers,
  checking: Checking,
): [string, string][] {
  return section.schema.flatMap((component) => {
    const problem = problemOf(component, `${section.key}.${component.key}`, record[component.key], checking);
    return problem ? [[`${section.key}.${index}.${component.key}`, problem] as [string, string]] : [];
  });
}

/** Every record's problems. One with the section as a whole is keyed by the section. */
export function sectionProblems(
  section: Section,
  contents: Contents,
  checking: Checking,
): [string, string][] {
  const { key, multi, shareKey } = section;
  const records = multi ? (contents[key] ?? []) : [contents[key]?.[0] ?? {}];
  if (multi && records.length < multi.least) return [[key, say(TEXTS.least, checking.language, multi)]];
  const problems = records.flatMap((record, index) => recordProblems(section, index, record, checking));
  if (problems.length > 0 || !shareKey) return problems;
  const total = records.reduce((sum, record) => sum.plus(String(record[shareKey] || 0)), Decimal(0));
  return total.gt(100) ? [[key, say(TEXTS.shares, checking.language)]] : [];
}
