import { Alert, Button, Paper, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { useFieldArray, useFormContext } from 'react-hook-form';
import { MAX_RECORDS, type Answers, type Section } from '#shared/modules/compliance/onboarding/form';
import { Panel } from '#console/ui/Page';
import { useOnboardingText } from '../messages';
import { ComponentInput } from './ComponentInput';
import { useWords } from './context';
import { RecordFacts, titleOf } from './Summary';

export const defaultsOf = ({ schema }: Section): Answers =>
  Object.fromEntries(schema.map(({ key, defaultValue }) => [key, defaultValue]));

function RecordInputs({ section, index }: { section: Section; index: number }) {
  return section.schema.map((component) => (
    <ComponentInput
      key={component.key}
      name={`${section.key}.${index}.${component.key}`}
      component={component}
    />
  ));
}

interface SectionProps {
  readonly section: Section;
  /** Shows a record's problems, and says whether it has none. */
  readonly checkRecord: (section: Section, index: number) => boolean;
}

function Records({ section, checkRecord }: SectionProps) {
  const t = useOnboardingText();
  const { watch, getFieldState, formState, clearErrors } = useFormContext<Record<string, Answers[]>>();
  const { fields, append, remove } = useFieldArray({ name: section.key });
  const [opened, setOpened] = useState<number>();
  const records = watch(section.key);
  const problem = getFieldState(section.key, formState).error?.message;

  function add() {
    if (opened !== undefined && !checkRecord(section, opened)) return;
    clearErrors(section.key);
    setOpened(fields.length);
    append(defaultsOf(section));
  }

  function drop(index: number) {
    remove(index);
    setOpened(undefined);
  }

  return (
    <>
      {fields.map(({ id }, index) => {
        const record = records[index] ?? {};
        const isOpen = index === opened || getFieldState(`${section.key}.${index}`, formState).invalid;
        return (
          <Paper key={id} variant="outlined" sx={{ p: 2 }} onFocus={() => isOpen && setOpened(index)}>
            <Stack spacing={2}>
              <Stack direction="row" sx={{ alignItems: 'center', gap: 1 }}>
                <Typography sx={{ fontWeight: 700, flex: 1, overflowWrap: 'anywhere' }}>
                  {titleOf(section, record) || t('unnamed')}
                </Typography>
                {!isOpen && <Button onClick={() => setOpened(index)}>{t('edit')}</Button>}
                <Button color="error" onClick={() => drop(index)}>
                  {t('delete')}
                </Button>
              </Stack>
              {isOpen ? (
                <RecordInputs section={section} index={index} />
              ) : (
                <RecordFacts section={section} record={record} only={section.displayFields} />
              )}
              {isOpen && (
                <Button
                  variant="outlined"
                  onClick={() => checkRecord(section, index) && setOpened(undefined)}
                >
                  {t('done')}
                </Button>
              )}
            </Stack>
          </Paper>
        );
      })}
      {problem && <Alert severity="error">{problem}</Alert>}
      {fields.length < MAX_RECORDS && (
        <Button variant="outlined" onClick={add}>
          {t('add')}
        </Button>
      )}
    </>
  );
}

export function SectionInputs({ section, checkRecord }: SectionProps) {
  const words = useWords();
  return (
    <Panel title={words(section.sectionName)}>
      <Stack spacing={2}>
        {section.tips && <Typography color="textSecondary">{words(section.tips)}</Typography>}
        {section.multi ? (
          <Records section={section} checkRecord={checkRecord} />
        ) : (
          <RecordInputs section={section} index={0} />
        )}
      </Stack>
    </Panel>
  );
}
