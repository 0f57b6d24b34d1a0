import {
  Alert,
  Button,
  Stack,
  Step,
  StepLabel,
  Stepper,
  Tab,
  Tabs,
  Typography,
  useMediaQuery,
} from '@mui/material';
import { useState, type ReactNode } from 'react';
import { FormProvider } from 'react-hook-form';
import { getApplicationForm } from '#shared/modules/compliance/onboarding/contract';
import type { Contents } from '#shared/modules/compliance/onboarding/form';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { CommandFeedback } from '#console/ui/form/Form';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { useOnboardingText } from '../messages';
import { FillingContext, useFilling, useWords, type Application } from './context';
import { SaveStatus } from './SaveStatus';
import { SectionInputs } from './SectionInputs';
import { SectionSummary } from './Summary';
import { uploadsEnded } from './uploads';
import { useDraftKeeper } from './use-draft-keeper';
import { usePages, type Pages } from './use-pages';

/** Loads an application's form, for whatever fills it in or shows its answers. */
export function WithForm({
  application: { id, files },
  children,
}: {
  application: Application;
  children: ReactNode;
}) {
  const [uploaded, setUploaded] = useState<Application['files']>([]);
  const all = [...files, ...uploaded.filter((file) => !files.some((known) => known.id === file.id))];
  return (
    <WhenLoaded loaded={useQuery(getApplicationForm, { params: { id } })}>
      {(form) => (
        <FillingContext
          value={{
            id,
            form,
            files: all,
            onUploaded: (added) => setUploaded((before) => [...before, ...added]),
          }}
        >
          {children}
        </FillingContext>
      )}
    </WhenLoaded>
  );
}

function Preview({
  state: { pages, problemsIn },
  contents,
  onEdit,
}: {
  state: Pages;
  contents: Contents;
  onEdit: (page: number) => void;
}) {
  const t = useOnboardingText();
  return pages.flatMap(({ step, sections }, page) =>
    (step.type === 'preview' ? [] : sections).map((section) => (
      <SectionSummary
        key={section.key}
        section={section}
        records={contents[section.key]}
        action={
          <span>
            {problemsIn([section]).length > 0 && <StatusChip tone="attention" label={t('incomplete')} />}
            <Button onClick={() => onEdit(page)}>{t('edit')}</Button>
          </span>
        }
      />
    )),
  );
}

interface ApplicationFormProps {
  readonly application: Application;
  readonly fromStart: boolean;
  readonly submission: CommandStatus;
  /** Every answer is saved by then, as this version. */
  readonly onSubmit: (expectedVersion: number) => unknown;
  readonly onLeave: () => unknown;
  /** Shown above the submit button. */
  readonly children?: ReactNode;
}

export function ApplicationForm({
  application,
  fromStart,
  submission,
  onSubmit,
  onLeave,
  children,
}: ApplicationFormProps) {
  const [t, words, filling, isWide] = [
    useOnboardingText(),
    useWords(),
    useFilling(),
    useMediaQuery('(min-width: 900px)'),
  ];
  const { keeper, status } = useDraftKeeper(application, filling.form);
  const state = usePages(filling, keeper, fromStart);
  const { pages, at, answers, goTo } = state;
  const [isWaiting, setWaiting] = useState(false);
  const page = pages[at];
  if (!page) return null;
  const { step, sections } = page;
  const isLast = at === pages.length - 1;

  async function whenSaved(then: () => unknown) {
    setWaiting(true);
    await uploadsEnded();
    const isSaved = await state.save();
    setWaiting(false);
    if (isSaved) await then();
  }

  function next() {
    if (!state.checkPage()) return;
    if (!isLast) return whenSaved(() => goTo(at + 1));
    const unfinished = pages.findIndex((each) => state.problemsIn(each.sections).length > 0);
    return unfinished >= 0 ? goTo(unfinished) : whenSaved(() => onSubmit(keeper.version));
  }

  return (
    <FormProvider {...answers}>
      <Stepper activeStep={filling.form.steps.indexOf(step)} alternativeLabel>
        {filling.form.steps.map(({ key, stepName }) => (
          <Step key={key}>
            <StepLabel>{words(stepName)}</StepLabel>
          </Step>
        ))}
      </Stepper>
      <Stack direction={{ md: 'row' }} sx={{ gap: 2, alignItems: { md: 'flex-start' } }}>
        {step.displayMode === 'nav' && (
          <Tabs
            value={at}
            orientation={isWide ? 'vertical' : 'horizontal'}
            variant="scrollable"
            scrollButtons={false}
            onChange={(_, target: number) => goTo(target)}
            sx={{ flexShrink: 0 }}
          >
            {pages.map(
              (each, index) =>
                each.step === step && (
                  <Tab
                    key={index}
                    value={index}
                    label={words(each.sections[0]?.sectionName)}
                    disabled={index !== at && !state.isStarted(each)}
                  />
                ),
            )}
          </Tabs>
        )}
        <Stack key={`${at}.${state.drawing}`} spacing={2} sx={{ flex: 1, minWidth: 0 }}>
          {step.tips && <Typography color="textSecondary">{words(step.tips)}</Typography>}
          {isLast && <Preview state={state} contents={keeper.mine} onEdit={goTo} />}
          {sections.map((section) => (
            <SectionInputs key={section.key} section={section} checkRecord={state.checkRecord} />
          ))}
          {isLast && children}
          {Object.keys(answers.formState.errors).length > 0 && <Alert severity="warning">{t('fix')}</Alert>}
          <SaveStatus keeper={keeper} status={status} />
          <CommandFeedback command={submission} />
          <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
            {at > 0 && <Button onClick={() => goTo(at - 1)}>{t('back')}</Button>}
            <Button sx={{ mr: 'auto' }} onClick={() => whenSaved(onLeave)}>
              {t('saveAndReturn')}
            </Button>
            <Button variant="contained" size="large" loading={isWaiting || submission.pending} onClick={next}>
              {t(isLast ? 'submit' : 'next')}
            </Button>
          </Stack>
        </Stack>
      </Stack>
    </FormProvider>
  );
}
