import type { Theme } from '@mui/material/styles';
import {
  CellApiModule,
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  HighlightChangesModule,
  ModuleRegistry,
  RowApiModule,
  RowAutoHeightModule,
  themeQuartz,
} from 'ag-grid-community';
import { FONT_FAMILY } from '../theme';

ModuleRegistry.registerModules([
  ClientSideRowModelModule,
  ClientSideRowModelApiModule,
  RowApiModule,
  RowAutoHeightModule,
  ColumnApiModule,
  CellApiModule,
  CellStyleModule,
  HighlightChangesModule,
]);

export function gridThemeOf({ palette }: Theme) {
  return themeQuartz.withParams({
    browserColorScheme: palette.mode,
    backgroundColor: palette.background.paper,
    foregroundColor: palette.text.primary,
    headerTextColor: palette.text.secondary,
    borderColor: palette.divider,
    accentColor: palette.primary.main,
    valueChangeValueHighlightBackgroundColor: { ref: 'accentColor', mix: 0.25 },
    fontFamily: FONT_FAMILY,
    fontSize: 12.5,
    dataFontSize: 12.5,
    headerFontSize: 12,
    headerFontWeight: 600,
    rowHeight: 36,
    headerHeight: 34,
    cellHorizontalPadding: 6,
    wrapperBorderRadius: 6,
  });
}
