import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  FormHelperText,
  Typography,
} from '@mui/material';
import { useId, useState } from 'react';
import { useController } from 'react-hook-form';
import { getTermsFile } from '#shared/modules/compliance/onboarding/contract';
import type { Component } from '#shared/modules/compliance/onboarding/form';
import { DownloadButton } from '#console/ui/DownloadButton';
import { useUiText } from '#console/ui/messages';
import { useOnboardingText } from '../messages';
import { useFilling, useWords } from './context';
import { SafeHtml } from './SafeHtml';

const NEAR_ENOUGH_PX = 8;

export function TermsInput({
  name,
  component: { label, buttonText, extraSetting },
}: {
  name: string;
  component: Component;
}) {
  const [t, ui, words, titleId, { form }] = [
    useOnboardingText(),
    useUiText(),
    useWords(),
    useId(),
    useFilling(),
  ];
  const { field, fieldState } = useController<Record<string, boolean | undefined>>({ name });
  const [isOpen, setOpen] = useState(false);
  const [hasRead, setRead] = useState(field.value === true || !extraSetting?.mustScroll);

  function noteScroll(body: HTMLElement | null) {
    if (
      body &&
      body.clientHeight > 0 &&
      body.scrollTop + body.clientHeight >= body.scrollHeight - NEAR_ENOUGH_PX
    )
      setRead(true);
  }

  function accept() {
    field.onChange(true);
    setOpen(false);
  }

  return (
    <div>
      <FormControlLabel
        label={words(label)}
        control={
          <Checkbox
            checked={field.value === true}
            onChange={(_, checked) => (hasRead ? field.onChange(checked) : setOpen(true))}
          />
        }
      />
      <Button onClick={() => setOpen(true)}>{words(buttonText)}</Button>
      {fieldState.error && <FormHelperText error>{fieldState.error.message}</FormHelperText>}
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        fullWidth
        aria-labelledby={titleId}
        slotProps={{ paper: { sx: { maxWidth: 648, maxHeight: 560, m: 2, width: '100%' } } }}
      >
        <DialogTitle id={titleId}>{words(extraSetting?.title)}</DialogTitle>
        <DialogContent
          dividers
          tabIndex={0}
          role="document"
          ref={noteScroll}
          onScroll={({ currentTarget }) => noteScroll(currentTarget)}
        >
          <SafeHtml html={words(extraSetting?.html)} />
        </DialogContent>
        <DialogActions sx={{ flexWrap: 'wrap', gap: 1 }}>
          {!hasRead && (
            <Typography variant="body2" color="textSecondary">
              {t('scrollToAccept')}
            </Typography>
          )}
          <DownloadButton endpoint={getTermsFile} input={{ params: { id: form.id } }} fileName="terms.pdf">
            {t('downloadTerms')}
          </DownloadButton>
          <Button color="inherit" onClick={() => setOpen(false)}>
            {ui('close')}
          </Button>
          <Button variant="contained" disabled={!hasRead} onClick={accept}>
            {t('accept')}
          </Button>
        </DialogActions>
      </Dialog>
    </div>
  );
}
