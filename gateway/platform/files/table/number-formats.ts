// The workbook reader gives a number without its format, so the format is carried through it inside the number's text.
import { format, getFormatInfo } from 'numfmt';
import type { Cell } from './table.js';
import { parseXml } from './xml.js';

const BUILT_IN = [
  ['9', '0%'],
  ['10', '0.00%'],
] as const;

interface Format {
  readonly code: string;
  readonly isPercent: boolean;
  /** Such as `000-000`. Grouping and decimals add nothing to an identifier. */
  readonly isPattern: boolean;
  readonly unit: string | undefined;
}

/** Undefined for one that adds nothing to what its number says. */
function formatOf(code: string | undefined): Format | undefined {
  if (!code) return undefined;
  try {
    const { type, maxDecimals, scale, isDate } = getFormatInfo(code);
    const [isPercent, isPattern] = [
      type === 'percent',
      type === 'number' && maxDecimals === 0 && scale === 1,
    ];
    const unit = isDate
      ? undefined
      : format(code, 1)
          .match(/[\p{L}\p{Sc}]+/gu)
          ?.join(' ');
    return isPercent || isPattern || unit ? { code, isPercent, isPattern, unit } : undefined;
  } catch {
    return undefined;
  }
}

export class NumberFormats {
  private readonly byStyle: readonly (Format | undefined)[];

  constructor(stylesXml: string) {
    const [styles] = parseXml(stylesXml).styleSheet ?? [];
    const own = (styles?.numFmts?.[0]?.numFmt ?? []).map(
      (each) => [each['@_numFmtId'], each['@_formatCode']] as const,
    );
    const formats = new Map([...BUILT_IN, ...own].map(([id, code]) => [id, formatOf(code)]));
    this.byStyle = (styles?.cellXfs?.[0]?.xf ?? []).map((style) => formats.get(style['@_numFmtId']));
  }

  get matter(): boolean {
    return this.byStyle.some(Boolean);
  }

  /** Writes its style after each number that has one of those formats. */
  mark(sheetXml: string): string {
    let style: string | undefined;
    return sheetXml.replace(/<(?:\w+:)?c\b([^<>]*)>|<(?:\w+:)?v>[^<]+/g, (found, attributes?: string) => {
      if (attributes === undefined) return this.byStyle[Number(style)] ? `${found}@${style}` : found;
      style = /\st=["'][^n]/.test(attributes) ? undefined : /\ss=["'](\d+)/.exec(attributes)?.[1];
      return found;
    });
  }

  cellOf(marked: string): Cell {
    const [text = '', style] = marked.split('@');
    const value = Number(text);
    // A spreadsheet keeps 15 digits. Beyond them is float noise or, in a long number, digits that it has already lost.
    if (Math.abs(value) >= 1e15) return { number: value.toExponential(5).toUpperCase() };
    const rounded = (figure: number) => String(Number(figure.toPrecision(15)));
    const [number, own] = [rounded(value), this.byStyle[Number(style)]];
    if (own?.isPercent) return { number, shown: `${rounded(value * 100)}%` };
    const shown = own?.isPattern && /^\d+$/.test(number) && format(own.code, Number(number)).trim();
    return { number, ...(shown && { shown }), ...(own?.unit && { unit: own.unit }) };
  }
}
