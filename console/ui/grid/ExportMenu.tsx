import Download from '@mui/icons-material/Download';
import { Button, Menu, MenuItem } from '@mui/material';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import { sheetFormat, type SheetFormat } from '#shared/files/sheet/sheet';
import { problemOf } from '#console/platform/api';
import { toastShown } from '#console/platform/state/display';

interface ExportMenuProps {
  /** More rows match than the grid has, and there is no way to fetch them. */
  readonly isPartial: boolean;
  readonly onExport: (format: SheetFormat) => Promise<void>;
}

export function ExportMenu({ isPartial, onExport }: ExportMenuProps) {
  const dispatch = useDispatch();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [isBusy, setBusy] = useState(false);

  async function run(format: SheetFormat) {
    setAnchor(undefined);
    setBusy(true);
    await onExport(format).catch((error: unknown) =>
      dispatch(toastShown({ text: problemOf(error).detail, tone: 'error' })),
    );
    setBusy(false);
  }

  return (
    <>
      <Button
        startIcon={<Download />}
        aria-haspopup="menu"
        loading={isBusy}
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ py: 0, minHeight: 24 }}
      >
        Export
      </Button>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {sheetFormat.options.map((format) => (
            <MenuItem key={format} onClick={() => run(format)}>
              {`${isPartial ? 'Only the rows shown' : 'Every matching row'}, as ${format.toUpperCase()}`}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
