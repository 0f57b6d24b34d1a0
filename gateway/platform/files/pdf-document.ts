import { memoize } from 'es-toolkit/function';
import PDFDocument from 'pdfkit';
import { bytesOf, faceOf, fontOf, MAIN_FAMILY, type Weight } from './pdf-fonts.js';
import { runsOf, type Run } from './pdf-runs.js';

type TextOptions = PDFKit.Mixins.TextOptions;
type LineOptions = TextOptions & { readonly lineWidth?: number };

interface Drawing extends PDFKit.PDFDocument {
  /** PDFKit draws each line with it, once it has wrapped the text. */
  _fragment(text: string, x: number, y: number, options: LineOptions): void;
}

const Base = PDFDocument as unknown as new (options: PDFKit.PDFDocumentOptions) => Drawing;

/** Marks text whose font is already chosen, which PDFKit measures again as it draws. */
const AS_ONE_RUN: TextOptions = { baseline: 'alphabetic' };

/** A reader takes letters from left to right, and turns round those of a right-to-left script itself. */
const lettersOf = ({ text, isRightToLeft }: Run) =>
  isRightToLeft ? Array.from(text).reverse().join('') : text;

const isPlain = (text: string) => /^[ -~\n]*$/.test(text);

/** PDFKit sets a text in one font, from left to right. This sets each word in a font that has it, in its own direction. */
export class AnyScriptDocument extends Base {
  private ownWeight: Weight = 'regular';
  private asTyped: string | undefined;
  private readonly runsOf = memoize(runsOf);

  weight(weight: Weight): this {
    this.ownWeight = weight;
    return this.family(MAIN_FAMILY);
  }

  override widthOfString(text: string, options?: TextOptions): number {
    if (options === AS_ONE_RUN || isPlain(text)) return super.widthOfString(text, options);
    let width = super.widthOfString(/ *$/.exec(text)?.[0] ?? '');
    for (const run of this.runsOf(text)) width += this.family(run.family).widthOfString(run.text, AS_ONE_RUN);
    this.family(MAIN_FAMILY);
    return width;
  }

  override _fragment(text: string, left: number, top: number, options: LineOptions): void {
    if (isPlain(text)) return super._fragment(text, left, top, options);
    const { ascent, descent } = fontOf(MAIN_FAMILY);
    const baseline = top + (this.currentLineHeight() * ascent) / (ascent - descent);
    const indent =
      options.align === 'right' ? (options.lineWidth ?? 0) - this.widthOfString(text.trimEnd()) : 0;

    let x = left + indent;
    for (const run of this.runsOf(text)) {
      this.asTyped = run.family === MAIN_FAMILY ? undefined : lettersOf(run);
      this.family(run.family);
      super._fragment(run.text, x, baseline, AS_ONE_RUN);
      x += super.widthOfString(run.text, AS_ONE_RUN);
    }
    this.asTyped = undefined;
    this.family(MAIN_FAMILY);
  }

  /** Shaping moves and merges letters, so whoever copies a word is given it as typed. Readers want that next to the text. */
  override addContent(data: unknown): this {
    if (data === 'BT' && this.asTyped) this.markContent('Span', { actual: this.asTyped });
    super.addContent(data);
    if (data === 'ET' && this.asTyped) this.endMarkedContent();
    return this;
  }

  private family(family: string): this {
    const face = faceOf(family, this.ownWeight);
    return this.registerFont(face, bytesOf(face)).font(face);
  }
}
