import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import type { FileContent } from '../platform/files/file.js';

/** A page that stands in for a document that someone has uploaded. */
export async function specimen(about: string): Promise<FileContent> {
  const document = new PDFDocument({ size: 'A5' });
  document
    .fontSize(22)
    .text('Specimen')
    .fontSize(11)
    .moveDown()
    .text(`An invented document for ${about}.`)
    .end();
  return { name: 'specimen.pdf', contentType: 'application/pdf', content: await buffer(document) };
}
