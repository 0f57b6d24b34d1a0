import UploadFile from '@mui/icons-material/UploadFile';
import { Button, LinearProgress } from '@mui/material';
import { useRef } from 'react';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { Notice } from '#console/ui/Notice';
import { Columns, Page, Panel } from '#console/ui/Page';
import { Empty } from '#console/ui/States';
import { ColumnMapping } from './ColumnMapping';
import { ConfirmBatch } from './ConfirmBatch';
import { useBatchText } from './messages';
import { isFaulty, ReviewRows } from './ReviewRows';
import { downloadTemplate } from './template';
import { useDraft } from './use-draft';

export function UploadBatch() {
  const [t, ui] = [useBatchText(), useUiText()];
  const { command, draft, preview, isCurrent, start, change, discard, forget } = useDraft();
  const picker = useRef<HTMLInputElement>(null);

  async function choose(input: HTMLInputElement) {
    const chosen = input.files?.[0];
    if (!chosen) return;
    // A copy, so that what is paid is what was previewed even if the file is saved again meanwhile.
    start(new File([await chosen.arrayBuffer()], chosen.name));
    input.value = '';
  }

  const actions = (
    <>
      {draft ? (
        <Button onClick={discard}>{t('discard')}</Button>
      ) : (
        <Button onClick={downloadTemplate}>{t('template')}</Button>
      )}
      <Button
        variant={draft ? 'outlined' : 'contained'}
        startIcon={<UploadFile />}
        onClick={() => picker.current?.click()}
      >
        {t(draft ? 'chooseAnother' : 'choose')}
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".csv,.tsv,.txt,.xlsx"
        onChange={({ target }) => choose(target)}
      />
    </>
  );
  const orderButtons = (['dayFirst', 'monthFirst'] as const).map((dateOrder) => (
    <Button
      key={dateOrder}
      color="inherit"
      onClick={() => change({ reading: { ...draft?.reading, dateOrder } })}
    >
      {t(dateOrder)}
    </Button>
  ));

  return (
    <Page back title={t('upload')} subtitle={draft?.file.name} actions={actions}>
      {command.pending && <LinearProgress aria-label={ui('loading')} />}
      {draft && <CommandFeedback command={command} />}
      {draft && command.problem && ![400, 413].includes(command.problem.status) && (
        <Button onClick={() => change({})}>{t('tryAgain')}</Button>
      )}
      {draft && preview ? (
        <>
          <ColumnMapping
            columns={preview.columns}
            mapping={preview.mapping}
            rows={preview.rows}
            onChange={(columns) =>
              change({
                reading: { ...draft.reading, columns: columns.length > 0 ? columns : undefined },
                confirmRepeats: [],
                confirmPayees: [],
              })
            }
          />
          {preview.datesAmbiguous && (
            <Notice severity="warning" action={orderButtons}>
              {t('datesAsk')}
            </Notice>
          )}
          <Columns>
            <ReviewRows draft={draft} preview={preview} onChange={change} />
            <ConfirmBatch
              draft={draft}
              preview={preview}
              isReady={isCurrent && preview.beingChecked === 0 && !preview.rows.some(isFaulty)}
              onSent={forget}
              onRefused={() => change({})}
            />
          </Columns>
        </>
      ) : (
        <Panel>
          <Empty>{t('chooseHint')}</Empty>
        </Panel>
      )}
    </Page>
  );
}
