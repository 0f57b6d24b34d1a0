import CloudDoneOutlined from '@mui/icons-material/CloudDoneOutlined';
import { Button, Stack, Typography } from '@mui/material';
import { sectionsOf } from '#shared/modules/compliance/onboarding/form';
import { Notice } from '#console/ui/Notice';
import { useOnboardingText } from '../messages';
import { useFilling, useWords } from './context';
import type { DraftKeeper, DraftStatus } from './draft-keeper';
import { RecordFacts } from './Summary';
import { useIsUploading } from './uploads';

function Clash({
  keeper,
  theirs,
  places,
}: { keeper: DraftKeeper } & Extract<DraftStatus, { is: 'clashing' }>) {
  const [t, words, { form }] = [useOnboardingText(), useWords(), useFilling()];
  const actions = (['theirs', 'mine'] as const).map((winner) => (
    <Button key={winner} color="inherit" onClick={() => keeper.settleClash(winner)}>
      {t(`keep.${winner}`)}
    </Button>
  ));
  return (
    <Notice severity="warning" action={actions}>
      {t('clash')}
      {sectionsOf(form).map((section) => {
        const keys = places
          .filter((place) => place.split('.')[0] === section.key)
          .map((place) => place.split('.')[1] ?? '');
        return (
          keys.length > 0 && (
            <div key={section.key}>
              <Typography sx={{ fontWeight: 700, mt: 1 }}>{words(section.sectionName)}</Typography>
              {theirs.contents[section.key]?.map((record, index) => (
                <RecordFacts
                  key={index}
                  section={section}
                  record={record}
                  only={section.multi ? undefined : keys}
                />
              ))}
            </div>
          )
        );
      })}
    </Notice>
  );
}

export function SaveStatus({ keeper, status }: { keeper: DraftKeeper; status: DraftStatus }) {
  const [t, isUploading] = [useOnboardingText(), useIsUploading()];
  const isSaved = status.is === 'saved' && !isUploading;
  if (status.is === 'clashing') return <Clash keeper={keeper} {...status} />;
  if (status.is === 'failed')
    return (
      <Notice
        severity="error"
        action={
          <Button color="inherit" onClick={() => keeper.flush()}>
            {t('saveNow')}
          </Button>
        }
      >
        {t('notSaved')} {status.problem.detail}
      </Notice>
    );
  return (
    <Stack
      role="status"
      direction="row"
      sx={{ gap: 0.75, justifyContent: 'flex-end', color: 'text.secondary' }}
    >
      {isSaved && <CloudDoneOutlined fontSize="small" />}
      <Typography variant="body2">{t(isSaved ? 'allSaved' : 'saving')}</Typography>
    </Stack>
  );
}
