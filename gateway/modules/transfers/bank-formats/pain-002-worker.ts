import { answerXmlReads } from '#gateway/platform/files/xml-reads';
import { readPain002 } from './pain-002.js';

answerXmlReads(readPain002);
