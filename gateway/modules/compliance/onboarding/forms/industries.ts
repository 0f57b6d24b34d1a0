import { branch, choices, w } from './parts.js';

export const INDUSTRIES = [
  branch('trade', w('Trade', '贸易'), [
    branch(
      'wholesale',
      w('Wholesale', '批发'),
      choices({
        food: ['Food and drink', '食品饮料'],
        machinery: ['Machinery and vehicles', '机械与车辆'],
        textiles: ['Clothing and homewares', '服装与家居'],
        metals: ['Precious metals and stones', '贵金属与宝石'],
        other: ['Other goods', '其他商品'],
      }),
    ),
    branch(
      'retail',
      w('Retail', '零售'),
      choices({ shops: ['Shops', '实体店'], online: ['Online', '电商'] }),
    ),
  ]),
  branch('production', w('Production', '生产'), [
    branch(
      'primary',
      w('Primary industry', '第一产业'),
      choices({
        farming: ['Farming, fishing and forestry', '农林渔业'],
        mining: ['Mining and energy', '矿业与能源'],
      }),
    ),
    branch(
      'making',
      w('Making and building', '制造与建筑'),
      choices({ manufacturing: ['Manufacturing', '制造业'], construction: ['Construction', '建筑业'] }),
    ),
  ]),
  branch('services', w('Services', '服务业'), [
    branch(
      'professional',
      w('Professional', '专业服务'),
      choices({
        technology: ['Software and technology', '软件与科技'],
        advice: ['Law, accounting and consulting', '法律、会计与咨询'],
        property: ['Real estate', '房地产'],
      }),
    ),
    branch(
      'financial',
      w('Financial', '金融'),
      choices({
        remittance: ['Remittance or currency exchange', '汇款或货币兑换'],
        digitalAssets: ['Digital assets', '数字资产'],
        investment: ['Lending and investment', '借贷与投资'],
      }),
    ),
    branch(
      'consumer',
      w('Other services', '其他服务'),
      choices({
        travel: ['Travel and transport', '旅游与运输'],
        education: ['Education and health', '教育与医疗'],
        gambling: ['Gambling', '博彩'],
        charity: ['Charity', '慈善'],
        other: ['Something else', '其他'],
      }),
    ),
  ]),
];

export const OCCUPATIONS = [
  branch(
    'employed',
    w('Working', '在职'),
    choices({
      professional: ['Professional', '专业人士'],
      manager: ['Manager', '管理人员'],
      trades: ['Trades or labour', '技工或劳务'],
      service: ['Sales, office or service', '销售、文职或服务'],
      owner: ['Business owner', '企业主'],
      official: ['Public official', '公职人员'],
    }),
  ),
  branch(
    'notEmployed',
    w('Not working', '非在职'),
    choices({
      student: ['Student', '学生'],
      retired: ['Retired', '退休'],
      home: ['At home, or between jobs', '居家或待业'],
    }),
  ),
];
