// Answers as they are stored, and joining those of two windows.
import { isBlank } from './check.js';
import { sectionsOf, type Answers, type Contents, type FormSchema } from './form.js';

/** Only what the form asks, and only what is answered. */
export function tidy(form: FormSchema, contents: Contents): Contents {
  const sections = sectionsOf(form).map(({ key, multi, schema }) => {
    const records = (contents[key] ?? []).slice(0, multi ? undefined : 1);
    const kept = (record: Answers) =>
      schema
        .filter((each) => each.type !== 'text' && !isBlank(record[each.key]))
        .map((each) => [each.key, record[each.key]] as const);
    return [key, records.map((record) => Object.fromEntries(kept(record)))] as const;
  });
  return Object.fromEntries(sections);
}

/** The database keeps an object's keys in an order of its own. */
const textOf = (value: unknown) =>
  JSON.stringify(value, (_, each: unknown) =>
    each && typeof each === 'object' && !Array.isArray(each)
      ? Object.fromEntries(
          Object.entries(each)
            .filter(([, inner]) => !Array.isArray(inner) || inner.length > 0)
            .sort(([one], [other]) => (one < other ? -1 : 1)),
        )
      : each,
  );

export const isSameAnswers = (one: Contents, other: Contents) => textOf(one) === textOf(other);

/**
 * What each has changed since `base`. Where both have changed one answer, or one list of people, `first` wins and the
 * place is among the `clashes`, as `section.component` or `section`.
 */
export function mergeAnswers(form: FormSchema, base: Contents, first: Contents, second: Contents) {
  const clashes: string[] = [];
  function pick<Value>(place: string, valueIn: (contents: Contents) => Value): Value {
    const [was, one, other] = [base, first, second].map((each) => textOf(valueIn(each)));
    if (one !== was && other !== was && one !== other) clashes.push(place);
    return valueIn(one === was ? second : first);
  }
  const merged = sectionsOf(form).map(({ key, multi, schema }) => {
    if (multi) return [key, pick(key, (each) => each[key] ?? [])] as const;
    const answers = schema.map(
      ({ key: part }) => [part, pick(`${key}.${part}`, (each) => each[key]?.[0]?.[part])] as const,
    );
    return [key, first[key]?.length || second[key]?.length ? [Object.fromEntries(answers)] : []] as const;
  });
  return { merged: tidy(form, Object.fromEntries(merged)), clashes };
}
