import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { groupDigits } from '#shared/money/money';
import { isBlank } from '#shared/modules/compliance/onboarding/check';
import type { Answer, Answers, Choice, Component, Section } from '#shared/modules/compliance/onboarding/form';
import { useFormat } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { useOnboardingText } from '../messages';
import { useFilling, useWords } from './context';
import { ApplicationFile } from './UploadInput';

function Shown({ component, answer }: { component: Component; answer: Answer }) {
  const [t, words, format, { id, files }] = [useOnboardingText(), useWords(), useFormat(), useFilling()];
  const { type, options, optionsFrom, prepend = '', append } = component;
  if (typeof answer === 'boolean') return t('yes');
  const values = [answer].flat();
  if (type === 'upload')
    return (
      <Stack component="span" sx={{ gap: 0.5, alignItems: 'flex-end' }}>
        {files
          .filter((file) => values.includes(file.id))
          .map((file) => (
            <ApplicationFile key={file.id} id={id} file={file} />
          ))}
      </Stack>
    );
  if (type === 'date')
    return values.map((value) => (Number.isNaN(Date.parse(value)) ? value : format.date(value)));
  if (optionsFrom)
    return values.map((value) => (/^[A-Z]{2}$/.test(value) ? format.country(value) : value)).join(', ');
  if (!options) {
    const text = prepend === '$' ? groupDigits(values.join()) : values.join();
    return `${prepend}${text}${append ? ` ${append}` : ''}`;
  }

  const isPath = type === 'cascader' || type === 'threeLevelCascader';
  let level: Choice[] | undefined = options;
  const labels = [];
  for (const value of values) {
    const chosen: Choice | undefined = level?.find((each) => each.value === value);
    labels.push(words(chosen?.label));
    if (isPath) level = chosen?.children;
  }
  return labels.join(isPath ? ' › ' : ', ');
}

export function RecordFacts({
  section,
  record,
  only,
}: {
  section: Section;
  record: Answers;
  only?: readonly string[];
}) {
  const words = useWords();
  return (
    <Facts>
      {section.schema
        .filter(({ key }) => only?.includes(key) ?? true)
        .map((component) => {
          const answer = record[component.key];
          return (
            answer &&
            !isBlank(answer) && (
              <Fact key={component.key} label={words(component.label)}>
                <Shown component={component} answer={answer} />
              </Fact>
            )
          );
        })}
    </Facts>
  );
}

export function titleOf({ namePreviewSetting: naming }: Section, record: Answers): string {
  return naming?.keys.flatMap((key) => record[key] || []).join(naming.separator) ?? '';
}

export function SectionSummary({
  section,
  records = [],
  action,
}: {
  section: Section;
  records?: readonly Answers[];
  action?: ReactNode;
}) {
  return (
    <Panel title={useWords()(section.sectionName)} action={action}>
      <Stack spacing={2}>
        {records.map((record, index) => (
          <div key={index}>
            {section.multi && <Typography sx={{ fontWeight: 700 }}>{titleOf(section, record)}</Typography>}
            <RecordFacts section={section} record={record} />
          </div>
        ))}
      </Stack>
    </Panel>
  );
}
