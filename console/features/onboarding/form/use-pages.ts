import { useEffect, useState } from 'react';
import { useForm } from 'react-hook-form';
import { dateIn } from '#shared/calendar/zone';
import { hasData, recordProblems, sectionProblems, type Checking } from '#shared/onboarding/check';
import { saveDraft } from '#shared/onboarding/contract';
import {
  sectionsOf,
  type Answers,
  type Contents,
  type FormSchema,
  type FormStep,
  type Section,
} from '#shared/onboarding/form';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useLanguage } from '#console/platform/text';
import type { Filling } from './context';
import { defaultsOf } from './SectionInputs';

/** What is on screen at once: one section of a `nav` step, or the whole of a `flat` one. */
export interface FormPage {
  readonly step: FormStep;
  readonly sections: readonly Section[];
}

function pagesOf(form: FormSchema): FormPage[] {
  return form.steps.flatMap((step) =>
    step.displayMode === 'nav'
      ? step.sections.map((section) => ({ step, sections: [section] }))
      : { step, sections: step.sections },
  );
}

function withDefaults(form: FormSchema, stored: Contents): Record<string, Answers[]> {
  const recordsOf = (section: Section) =>
    section.multi ? (stored[section.key] ?? []) : [stored[section.key]?.[0] ?? defaultsOf(section)];
  return Object.fromEntries(sectionsOf(form).map((section) => [section.key, recordsOf(section)]));
}

/** The answers, and the place reached. It starts at the last page that has any, unless `fromStart`. */
export function usePages({ id, form, files }: Filling, stored: Contents, fromStart: boolean) {
  const [language, { timeZone }, save] = [useLanguage(), useTenant(), useCommand(saveDraft)];
  const pages = pagesOf(form);
  const [saved, setSaved] = useState(stored);
  const isStarted = ({ sections }: FormPage) => sections.some(({ key }) => hasData(saved[key]));
  const [at, setAt] = useState(() => (fromStart ? 0 : Math.max(0, pages.findLastIndex(isStarted))));
  const answers = useForm({ defaultValues: withDefaults(form, stored) });
  const { subscribe, clearErrors, getValues } = answers;
  useEffect(
    () => subscribe({ formState: { values: true }, callback: ({ name }) => name && clearErrors(name) }),
    [subscribe, clearErrors],
  );

  const checking = (): Checking => ({ form, files, language, today: dateIn(timeZone, new Date()) });
  const problemsIn = (sections: readonly Section[]) =>
    sections.flatMap((section) => sectionProblems(section, getValues(), checking()));
  const sections = pages[at]?.sections ?? [];
  const onPage = (): Contents =>
    Object.fromEntries(sections.map(({ key }) => [key, structuredClone(getValues(key))]));

  function show(problems: [string, string][]): boolean {
    problems.forEach(([name, message], index) =>
      answers.setError(name, { message }, { shouldFocus: index === 0 }),
    );
    return problems.length === 0;
  }

  return {
    answers,
    pages,
    at,
    save,
    isStarted,
    problemsIn,
    /** Sections that were never opened stay empty, though their inputs have defaults. */
    contents: (): Contents => ({ ...saved, ...onPage() }),
    checkPage: () => show(problemsIn(sections)),
    checkRecord: (section: Section, index: number) =>
      show(recordProblems(section, index, getValues(section.key)[index] ?? {}, checking())),
    isChanged: () =>
      JSON.stringify(onPage()) !==
      JSON.stringify(Object.fromEntries(sections.map(({ key }) => [key, withDefaults(form, saved)[key]]))),
    async saveDraft(done?: string): Promise<boolean> {
      const contents = { ...saved, ...onPage() } as Record<string, Answers[]>;
      const reply = await save.run({ params: { id }, body: { contents } }, done);
      if (reply) setSaved(contents);
      return reply !== undefined;
    },
    discard: () => answers.reset(withDefaults(form, saved)),
    goTo(page: number) {
      clearErrors();
      setAt(page);
      window.scrollTo(0, 0);
    },
  };
}

export type Pages = ReturnType<typeof usePages>;
