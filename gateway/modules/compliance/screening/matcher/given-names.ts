// Given names that stand for one another. Each entry starts with the formal name.

import { entriesIn } from './vocabulary.js';

/** How offices and banks shorten a name, and spellings that no rule of sound joins. */
const WRITTEN_FORMS = entriesIn(`
  muhammad mohammad mohammed mohamed mohamad muhammed muhamad muhamed mohamud mohd muhd mhd md mhmd mhmmd moh,
  abdul abd abdel abdal abdur abdoul, ahmad ahmed ahmet ahmd, hussein husayn hussain husain hossein hosein huseyin,
  yusuf yousef youssef yousuf yusef yousif, uthman othman osman usman, sulayman suleiman sulaiman soleiman suleyman,
  william wm, charles chas, george geo, james jas, thomas thos, robert robt, richard richd, francisco fco`);

const NICKNAMES = entriesIn(`
  abigail abby, abraham abe, albert bert bertie, alexander alex alec sandy xander sasha, alexandra alex lexi sandra sasha,
  aleksandr alex sasha shura, alfred alf alfie fred, amanda mandy, anastasia nastya, andrew andy drew, angela angie,
  anthony tony, antonio toni tony, arthur art artie, barbara barb babs, barry baz, benjamin ben benny benji bibi,
  bernard bernie, boris borya, catherine cathy kate katie kitty cath, katherine kathy kate katie kat kitty,
  kathleen kathy kate, charles charlie chuck, charlotte lottie charlie, christine chris tina, christina chris tina,
  christopher chris kit, cynthia cindy, daniel dan danny, david dave davy, deborah deb debbie, dmitry dima mitya,
  dolores lola, donald don donnie, dorothy dot dottie, douglas doug, eduardo lalo, edward ed eddie ted teddy ned,
  ekaterina katya, eleanor ellie nell nora, elena lena, elizabeth liz lizzie beth betty betsy eliza libby, enrique quique kike,
  eugene gene, evgeny zhenya, frances fran, francis frank, francisco paco pancho, frederick fred freddie,
  geoffrey geoff jeff, gerald gerry jerry, giuseppe beppe peppe, gregory greg, grigory grisha, guadalupe lupe,
  guillermo memo, harold harry hal, henry harry hank hal, ignacio nacho, isabella bella izzy, ivan vanya,
  jacob jake, jacqueline jackie, james jim jimmy jamie, jeffrey jeff, jennifer jen jenny, jessica jess jessie, jesus chuy chucho,
  johannes hans, john jack johnny, jonathan jon jonny, jose pepe, joseph joe joey, joshua josh, judith judy,
  kenneth ken kenny, konstantin kostya, lachlan lachie, lawrence larry laurie, leonard len lenny leo, manuel manolo manny,
  margaret maggie meg peggy marge, maria masha, martin marty, mary molly polly, matthew matt, michael mike mick mickey,
  mikhail misha, natalia natasha, nathaniel nat nate, nicholas nick nicky, nikolai kolya, oliver ollie, pamela pam,
  patricia pat patty trish, patrick pat paddy, pavel pasha, peter pete, philip phil pip, phillip phil, pyotr petya,
  raymond ray, rebecca becky bec, richard dick rick ricky rich richie, robert bob bobby rob robbie bert, roberto beto,
  ronald ron ronnie, samantha sam, samuel sam sammy, sarah sally, sergei seryozha, stanley stan, stephen steve, steven steve,
  susan sue susie, tatiana tanya, terence terry, theodore ted teddy theo, theresa tess terry, thomas tom tommy,
  timothy tim timmy, victoria vicky tori, vincent vince, vladimir volodya vova vlad, vyacheslav slava, walter walt wally,
  william bill billy will willie liam, yuri yura, zachary zach zac`);

const TRANSLATIONS = entriesIn(`
  alexander aleksandr alexandr alexandre alexandros alejandro alessandro oleksandr aliaksandr, aleksei alexei alexey oleksii oleksiy,
  andrew andrei andrey andriy andreas andres, anthony antonio antoine antonios, charles carlos karl carlo,
  constantine konstantin konstantinos kostiantyn, dmitry dmitri dmitriy dmytro dimitrios dimitris dzmitry, elena yelena olena helen eleni,
  eugene evgeny yevgeny yevgeniy yevhen, george georgios giorgos jorge giorgio georgy, gregory grigory hryhoriy, igor ihor ihar,
  john juan giovanni johann johannes ioannis joao, joseph jose giuseppe josef iosif, michael mikhail mykhailo miguel michail,
  nicholas nikolai nikolay mykola nikolaos nicolas mikalai, oleg oleh aleh, olga olha volha, paul pavel pavlo pablo paolo pavlos,
  peter pyotr petr petro pedro pietro petros, sergei sergey serhiy serhii siarhei, vladimir volodymyr uladzimir, william guillermo wilhelm`);

export type Kinship = 'writtenForm' | 'nickname' | 'translation';

/** For each name, the others that it can stand for. Of two kinships, the later and closer one counts. */
const KIN = new Map<string, Map<string, Kinship>>();
const KINSHIPS = [
  ['translation', TRANSLATIONS],
  ['nickname', NICKNAMES],
  ['writtenForm', WRITTEN_FORMS],
] as const;
for (const [kinship, entries] of KINSHIPS) {
  for (const entry of entries) {
    for (const name of entry) {
      const kin = KIN.get(name) ?? new Map<string, Kinship>();
      for (const other of entry) if (other !== name) kin.set(other, kinship);
      KIN.set(name, kin);
    }
  }
}

export const kinOf = (name: string): ReadonlyMap<string, Kinship> | undefined => KIN.get(name);
