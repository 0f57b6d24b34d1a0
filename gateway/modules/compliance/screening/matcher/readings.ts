// How the commonest syllables and characters of personal names are read outside Mandarin.

import { entriesIn } from './vocabulary.js';

const bySyllable = (text: string) =>
  new Map(entriesIn(text).map(([pinyin = '', ...spellings]) => [pinyin, spellings]));
/** An entry can start with several characters that are read alike. */
const byCharacter = (text: string) =>
  new Map(
    entriesIn(text).flatMap(([characters = '', ...readings]) =>
      [...characters].map((each) => [each, readings] as const),
    ),
  );

/** Family names in pinyin, each with its spellings in Hong Kong and Macau. */
export const CANTONESE_FAMILIES = bySyllable(`
  bai pak, bao pau, cai choi choy tsoi, cao tso cho, chang sheung, chen chan, cheng ching, cui chui tsui, dai tai, deng tang,
  ding ting, dong tung, du to, duan tuen, fan fan, fang fong, feng fung, fu foo fu, gan kam, gao ko, gong kung, gu koo ku,
  guan kwan, guo kwok, han hon, hao kok, he ho, hong hung, hou hau, hu wu woo, hua wah, huang wong vong, huo fok, jia ka,
  jian kan, jiang kong keung cheung, jin kam, kang hong, kong hung, kuang kwong, lai lai, lan lam, lei lui, li lee li lei lai,
  lian lin, liang leung leong, liao liu, lin lam, ling ling, liu lau lao, long lung, lu lo luk lui, luo law lo, lv lui, ma ma,
  mai mak, mao mo, mei mui, meng mang, mo mok, ni ngai, ou au, pan poon pun, pang pong, peng pang, qian chin, qin chun,
  qiu yau chiu, ren yam, rong yung wing, ruan yuen, shao shiu siu, shen shum sum, shi shek sze, song sung, su so, sun suen,
  tan tam, tang tong, tao to, tian tin, wan man, wang wong, wei ngai wai, wen man wan, weng yung, wu ng mo, xia ha,
  xiao siu shiu, xie tse, xiong hung, xu hui tsui chui, xue sit, yan yim ngan, yang yeung ieong, yao yiu, ye yip ip, yi yik,
  yin wan, you yau, yu yu yue, yuan yuen, zeng tsang, zhan chim, zhang cheung cheong, zhao chiu chio, zheng cheng cheang,
  zhong chung, zhou chow chau, zhu chu, zhuang chong, zhuo cheuk, zou chau chow`);

/** The syllables of given names, in the same way. */
export const CANTONESE = bySyllable(`
  ai oi, an on, bai pak, bang pong, bao po, ben pun, bi pik, biao piu, bin pan bun, bing ping, bo pok po pak, cai choi, can chan,
  chang cheong cheung, chao chiu, chen san, cheng shing sing ching, chi chi, chong chung, chu chor cho, chuan chuen, chun chun,
  ci chi, cong chung, cui chui, da tai tat, dan tan, dao to, de tak, di tik, ding ting, dong tung, duan tuen, e ngo ngor, en yan,
  er yee yi, fa fat, fan fan, fang fong, fei fei, fen fan fun, feng fung, fu fuk fook fu, gang kong, gao ko, gen kan, guan koon kwun,
  guang kwong, gui kwai, guo kwok, hai hoi, han hon, hang hong, hao ho, he wo ho hok, heng hang, hong hung wang, hou hau, hu fu,
  hua wah wa, huan foon wun, huang wong, hui fai wai, ji kei kat kai, jia ka kar kai, jian kin kim, jiang kong, jiao kiu, jie kit,
  jin kam chun, jing king ching, ju kui kuk, juan kuen, jun chun kwan, kai hoi kai, kang hong, ke hak ho, kun kwan, lai loi, lan lan,
  lang long, le lok, lei lui, li lai lik lap lee, lian lin, liang leung, lin lam lun, ling ling, long lung, lu lo, lun lun, man man mun,
  mao mau, mei mei mui, meng mang mung, min man, ming ming, mu muk, na na, nan nam, nian nin, ning ning, pei pui, peng pang, ping ping,
  qi kei ki kai, qian sin him kin, qiang keung, qiao kiu, qin kan kam, qing ching hing, qiong king, qiu chau kau, quan kuen chuen,
  qun kwan, ran yin, ren yan, ri yat, rong wing yung, ru yu, rui shui sui, run yun, sen sum sam, shan shan san, shang sheung,
  shao siu shiu, shen sum sun, sheng sang shing sing, shi sai sze shek, shou sau, shu shuk suk shu, shui shui, shun shun, si sze,
  song chung, tai tai, tang tong, tao to, tian tin tim, ting ting, tong tung, wan yuen man, wang wong, wei wai, wen man, wu mo,
  xi hei sai sik, xia ha, xian yin sin han, xiang cheung heung, xiao siu hiu hau, xin sun san yan shun, xing hing sing hang, xiong hung,
  xiu sau, xu yuk, xuan huen suen, xue hok suet, xun fan, ya nga ah, yan yin yan, yang yeung, yao yiu, ye yip, yi yee yi yat ngai,
  yin yin yam, ying ying wing, yong wing yung, you yau, yu yuk yu, yuan yuen, yue yuet, yun wan, ze chak, zhan chin, zhang cheung,
  zhao siu chiu, zhe chit, zhen chun chan, zheng ching, zhi chi, zhong chung, zhou chau, zhu chu, zhuo cheuk, zi tsz chi, zong chung, zu cho`);

export const KOREAN = byCharacter(`
  金 kim kum, 李 ri lee yi, 朴 pak park, 崔 choe choi, 鄭郑正貞贞定 jong jung, 姜康 kang, 趙赵曹 jo, 尹允 yun, 張张章 jang, 林 rim lim im, 韓韩漢汉 han,
  吳吴 o oh, 徐瑞 so suh, 申信 sin shin, 權权 kwon, 黃黄 hwang, 安 an ahn, 宋 song, 柳劉刘 ryu yu, 洪 hong, 全 jon jun, 高 ko, 文 mun, 梁 ryang yang,
  孫孙 son sun, 白 paek, 許许 ho huh, 南男 nam, 盧卢 ro roh no, 潘 pan, 恩銀银 un, 日一 il, 成星聖圣盛 song sung, 英永榮荣泳 yong, 哲鐵铁 chol chul,
  明 myong myung, 光 kwang, 浩虎鎬镐 ho, 勇容 yong, 龍龙 ryong yong, 國国 kuk, 春 chun, 東东 tong, 秀洙壽寿 su, 在載载 jae, 寅仁 in, 基 ki, 大 tae, 泰太 tae,
  中 jung, 民敏 min, 俊 jun, 賢贤鉉铉 hyon hyun, 熙姬 hui hee, 相尚 sang, 錫锡石 sok suk, 元源 won, 根槿 kun, 惠 hye, 與与 yo, 海 hae, 學学 hak,
  京慶庆 kyong kyung, 昌 chang, 鍾钟 jong, 振鎮镇 jin, 赫 hyok hyuk, 峰奉 pong, 武 mu, 善 son sun, 悅悦 yol, 植 sik, 勳勋 hun, 煥焕 hwan, 美 mi, 智 ji`);

export const JAPANESE = byCharacter(`
  佐 sa, 藤 to fuji, 鈴 suzu, 木 ki, 高髙 taka ko, 橋 hashi, 田 ta, 中 naka, 伊 i, 渡 wata, 辺邊邉 nabe be, 山 yama, 本 moto hon, 村 mura, 小 ko o,
  林 hayashi, 加 ka, 吉 yoshi kichi, 々 sa, 口 kuchi, 松 matsu, 井 i ino, 上 ue kami, 斎斉齋 sai, 清 shi kiyo kiyoshi, 水 mizu, 崎 saki, 森 mori, 池 ike,
  阿 a, 部倍 be, 石 ishi, 下 shita shimo, 島嶋 shima, 前 mae, 川河 kawa ko, 後 go, 岡 oka, 長 naga ha, 谷 tani ya se, 近 kon, 坂 saka, 遠 en, 青 ao,
  西 nishi, 福 fuku, 太 ta o futo, 三 mi zo sabu, 浦 ura, 原 hara wara, 野 no, 竹 take, 内 uchi, 金 kane, 子 ko, 和 wa kazu, 安 a an yasu, 大 o dai,
  宮 miya, 酒 saka, 工 ku, 横 yoko, 今 ima, 北 kita, 東 higashi, 菅 suga kan, 岸 kishi, 泉 izumi, 市 ichi, 沢澤 sawa, 平 hira hei pei, 杉 sugi, 久 ku hisa,
  保 ho yasu, 黒 kuro, 岩 iwa, 桜 sakura, 古 furu, 永 naga, 秋 aki, 武 take takeshi, 新 shin ara, 司 tsukasa ji shi, 篠 shino, 破 ba, 麻 a asa ma, 生 o so,
  郎朗 ro, 一 ichi kazu hajime, 二次 ji, 健 ken take takeshi, 花 hana, 美 mi, 恵 megumi kei e, 陽洋 yo hiro hiroshi, 裕 yu hiro, 博浩弘宏寛 hiro hiroshi ko,
  誠 makoto sei, 明昭 aki akira, 隆孝貴 taka takashi, 雄夫男 o, 正雅昌 masa, 義良 yoshi ryo, 幸 yuki sachi ko, 之行 yuki, 秀英 hide ei, 直 nao, 樹紀 ki nori,
  也哉 ya, 介輔 suke, 翔 sho, 拓 taku, 達 tatsu, 哲 tetsu, 俊敏 toshi shun, 信伸 nobu shin, 晋 shin, 進 susumu shin, 真 ma shin makoto, 由 yu, 優 yu, 愛 ai,
  香 ka kaori, 奈菜 na, 里理 ri sato, 智友 tomo, 文 fumi, 純 jun, 春 haru, 茂 shigeru shige, 勝 katsu masaru, 光 mitsu ko, 彦 hiko, 治 ji haru, 康 yasu ko,
  人 to hito, 史志 shi, 修 osamu shu, 実 minoru mi, 豊 yutaka toyo, 剛 tsuyoshi go, 早 sa haya, 苗 nae, 京 kyo, 代 yo, 千 chi, 葉 ha yo, 結 yu, 衣 i, 咲 saki`);
