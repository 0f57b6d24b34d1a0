// Words that say nothing about who is meant, and words that have several written forms. None of them is a name.

const wordsIn = (text: string) => text.trim().split(/\s+/);
export const entriesIn = (text: string) => text.split(',').map(wordsIn);
const phrasesIn = (text: string) => entriesIn(text).sort((one, other) => other.length - one.length);

export const TITLES = new Set(
  wordsIn(`mr mrs ms miss mx dr prof professor sir dame madam madame monsieur mme herr frau senor senora sr jr snr jnr
    haji hajji hadji alhaj mullah maulavi maulana mawlawi qari sheikh shaykh sheik shaikh imam general gen colonel col
    major captain capt lieutenant lt brigadier hon rev esq md phd dds dvm`),
);

/** Spellings of one particle share a line. */
const PARTICLE_LINES = [
  'al el ul ur ud ad ar as ash az',
  'bin ibn ben bint binti ould',
  'de del della di da do dos das du',
  'la le las los',
  'van von der den ter',
  'y e',
];
export const PARTICLES = new Map(
  PARTICLE_LINES.flatMap((line, group) => wordsIn(line).map((word) => [word, group] as const)),
);

export const LINKING_WORDS = new Set(
  wordsIn('the of and for in de del la le el al y et und des du di da mv mt'),
);

/** The longest first. */
export const LEGAL_FORMS = phrasesIn(`
  ab, ag, ao, aps, as, asa, bhd, bv, bvba, cc, cia, cjsc, co, company, corp, corporation, cv, doo, eirl, eood, est, eurl,
  fzc, fzco, fze, fzllc, gmbh, inc, incorporated, jsc, kft, kg, kk, lda, limited, limitada, llc, lllp, llp, lp, ltd, ltda, nl, nv,
  oao, ojsc, ood, ooo, oy, oyj, pao, pjsc, plc, proprietary, pt, pte, pty, pvt, sa, sac, sae, sal, sarl, sas, sca, sdn, se,
  sl, spa, sprl, srl, sro, tbk, too, tov, wll, zao, aktiengesellschaft, aktiebolag, berhad,
  limited liability company, limited liability partnership, limited partnership, public limited company, private limited,
  joint stock company, open joint stock company, closed joint stock company, public joint stock company,
  free zone establishment, free zone company, gesellschaft mit beschrankter haftung, societe anonyme, sociedad anonima,
  sociedad limitada, societa per azioni, societe a responsabilite limitee, naamloze vennootschap, besloten vennootschap,
  public company limited, pcl, spolka akcyjna, spolka z ograniczona odpowiedzialnoscia, societe par actions simplifiee, aktieselskab,
  aksjeselskap, osakeyhtio, kommanditgesellschaft, societa a responsabilita limitata, sociedade anonima, sendirian berhad,
  perseroan terbatas, sociedad anonima de capital variable, sociedad de responsabilidad limitada, societas europaea,
  kabushiki kaisha, sp z oo, sp zoo, sa de cv, s de rl, s de rl de cv, s en c, anonim sirketi, limited sirketi,
  obshchestvo s ogranichennoy otvetstvennostyu, obshchestvo s ogranichennoi otvetstvennostyu, aktsionernoe obshchestvo,
  otkrytoe aktsionernoe obshchestvo, zakrytoe aktsionernoe obshchestvo, publichnoe aktsionernoe obshchestvo`);

export const HAN_LEGAL_FORMS = /(股份)?(有限)?([责責]任)?公司|株式[会會]社/gu;

/** Words that a firm adds or drops without becoming another firm. */
export const GENERIC_WORDS = new Set(
  wordsIn('group groupe grupo gruppe holding holdings international enterprise enterprises'),
);

/** Words that say what a firm does, or where, and that banks and clerks shorten. Each is in the singular. */
export const TRADE_WORDS = new Set(
  wordsIn(`academy accounting administration advanced advertising advisory aerospace agency agricultural agriculture aircraft airline
    airway alliance america american apparel associate associated association australia australian authority automation automobile
    automotive aviation bank banking brother builder building bureau business capital cargo center central chemical commerce commercial
    commission committee commodity communication community component computer consolidated construction consultancy consultant
    consulting contracting contractor control cooperative corporate council credit defense department design development digital distribution
    distributor division eastern economic education electric electrical electronic energy engineer engineering enterprise entertainment
    environmental equipment establishment estate european exchange exploration export exporter express factory federal federation finance
    financial food forwarding foundation freight furniture gas general global government group holding hospital import importer industrial industry
    information infrastructure institute instrument insurance international investment laboratory leasing logistic machine machinery
    maintenance management manufacturer manufacturing marine maritime market marketing material mechanical medical merchant metal
    metallurgical military mineral mining ministry motor national navigation network northern oil operation organization overseas pacific
    packaging partner partnership petrochemical petroleum pharmaceutical plant plastic port post precision processing product production professional
    project property publishing refinery research resource restaurant retail science scientific security service shipping society
    software solution southern steel store supplier supply system technical technological technology telecommunication textile tourism trade trader trading
    transport transportation travel trust united universal university venture warehouse western wholesale work worldwide`).map(
    (word) => word.replace(/s$/, ''),
  ),
);

/** Legal forms that no ordinary word starts or ends with, so that one is seen even when it is joined to a name. */
export const UNMISTAKABLE_FORMS = new Set(
  wordsIn(
    'bhd bvba cjsc coltd corp fzco fze fzllc gmbh jsc llc llp ltd ltda limited oao ojsc ooo pjsc plc pteltd ptyltd pty pvtltd sarl sdnbhd zao',
  ),
);

const UNITS = wordsIn(
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
);
const TENS = wordsIn('twenty thirty forty fifty sixty seventy eighty ninety');
const ORDINALS = wordsIn('first second third fourth fifth sixth seventh eighth ninth tenth');
const ROMAN = wordsIn('i ii iii iv v vi vii viii ix x xi xii xiii xiv xv');

/** Short forms and numbers in firms' names, each with the one form in which it is compared. */
export const STANDARD_FORMS = new Map<string, string>([
  ...phrasesIn(`intl international, int international, natl national, bros brothers, mfg manufacturing, svcs services,
    assn association, assoc association, dept department, govt government, grp group, hldgs holdings, mgmt management,
    univ university, inst institute, centre center, organisation organization, org organization, defence defense,
    number no, saint st, fourty 40`).map(([short = '', long = '']) => [short, long] as const),
  ...UNITS.map((word, index) => [word, String(index)] as const),
  ...TENS.map((word, index) => [word, String(20 + index * 10)] as const),
  ...ORDINALS.map((word, index) => [word, String(index + 1)] as const),
  ...ROMAN.map((word, index) => [word, String(index + 1)] as const).filter(([word]) => word.length > 1),
]);
