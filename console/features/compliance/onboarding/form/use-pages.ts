import { useCallback, useEffect, useState } from 'react';
import { useForm } from 'react-hook-form';
import { dateIn } from '#shared/calendar/zone';
import {
  hasData,
  recordProblems,
  sectionProblems,
  type Checking,
} from '#shared/modules/compliance/onboarding/check';
import {
  contents,
  sectionsOf,
  type Answers,
  type Contents,
  type FormSchema,
  type FormStep,
  type Section,
} from '#shared/modules/compliance/onboarding/form';
import { tidy } from '#shared/modules/compliance/onboarding/merge';
import { useTenant } from '#console/platform/hooks/context';
import { useOnLanguageChange } from '#console/platform/hooks/use-language';
import { useLanguage } from '#console/platform/text';
import type { Filling } from './context';
import type { DraftKeeper } from './draft-keeper';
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

function withDefaults(form: FormSchema, given: Contents): Record<string, Answers[]> {
  const recordsOf = (section: Section) =>
    section.multi ? (given[section.key] ?? []) : [given[section.key]?.[0] ?? defaultsOf(section)];
  return Object.fromEntries(sectionsOf(form).map((section) => [section.key, recordsOf(section)]));
}

/** As the server would store them. What it would refuse is left for it to say. */
const stored = (form: FormSchema, typed: Contents) =>
  tidy(form, contents.safeParse(typed).data ?? structuredClone(typed));

/** The answers, and the place reached. It starts at the last page that has any, unless `fromStart`. */
export function usePages({ form, files }: Filling, keeper: DraftKeeper, fromStart: boolean) {
  const [language, { timeZone }] = [useLanguage(), useTenant()];
  const pages = pagesOf(form);
  const isStarted = ({ sections }: FormPage) => sections.some(({ key }) => hasData(keeper.mine[key]));
  const [at, setAt] = useState(() => (fromStart ? 0 : Math.max(0, pages.findLastIndex(isStarted))));
  const answers = useForm({ defaultValues: withDefaults(form, keeper.mine) });
  const { subscribe, clearErrors, getValues, reset } = answers;
  const [drawing, setDrawing] = useState(0);

  /** Sections that were never opened stay empty, though their inputs have defaults. */
  const keep = useCallback(
    (keys: readonly string[]) =>
      keeper.edit(
        stored(form, { ...keeper.mine, ...Object.fromEntries(keys.map((key) => [key, getValues(key)])) }),
      ),
    [form, keeper, getValues],
  );
  useEffect(() => {
    // This is never ended, since an upload can finish after the applicant has followed a link.
    subscribe({
      formState: { values: true },
      callback({ name }) {
        if (!name) return;
        clearErrors(name);
        keep(name.split('.').slice(0, 1));
      },
    });
  }, [subscribe, clearErrors, keep]);
  useEffect(() => {
    const following = keeper.replaced$.subscribe(() => {
      reset(withDefaults(form, keeper.mine));
      setDrawing((before) => before + 1);
    });
    return () => following.unsubscribe();
  }, [form, keeper, reset]);

  const checking = (): Checking => ({ form, files, language, today: dateIn(timeZone, new Date()) });
  const problemsIn = (sections: readonly Section[]) =>
    sections.flatMap((section) => sectionProblems(section, getValues(), checking()));
  const sections = pages[at]?.sections ?? [];

  useOnLanguageChange(() => {
    for (const [name, message] of problemsIn(sections))
      if (answers.getFieldState(name).error) answers.setError(name, { message });
  });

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
    isStarted,
    problemsIn,
    /** Changes when the inputs must be drawn afresh. */
    drawing,
    checkPage: () => show(problemsIn(sections)),
    checkRecord: (section: Section, index: number) =>
      show(recordProblems(section, index, getValues(section.key)[index] ?? {}, checking())),
    /** Whether everything, with this page's defaults, is then saved. */
    save() {
      keep(sections.map(({ key }) => key));
      return keeper.flush();
    },
    goTo: (page: number) => {
      clearErrors();
      setAt(page);
      window.scrollTo(0, 0);
    },
  };
}

export type Pages = ReturnType<typeof usePages>;
