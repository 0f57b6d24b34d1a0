type Region = readonly [code: string, name: string, cities: string];

/** The home markets' first-level divisions, by ISO 3166-2 code where there is one, with their main towns. */
export const REGIONS: Readonly<Record<string, readonly Region[]>> = {
  AU: [
    ['ACT', 'Australian Capital Territory', 'Canberra'],
    ['NSW', 'New South Wales', 'Sydney, Newcastle, Wollongong, Gosford, Albury, Wagga Wagga, Coffs Harbour'],
    ['NT', 'Northern Territory', 'Darwin, Alice Springs'],
    ['QLD', 'Queensland', 'Brisbane, Gold Coast, Sunshine Coast, Townsville, Cairns, Toowoomba, Mackay'],
    ['SA', 'South Australia', 'Adelaide, Mount Gambier, Whyalla'],
    ['TAS', 'Tasmania', 'Hobart, Launceston, Devonport'],
    ['VIC', 'Victoria', 'Melbourne, Geelong, Ballarat, Bendigo, Shepparton'],
    ['WA', 'Western Australia', 'Perth, Bunbury, Geraldton, Kalgoorlie, Albany'],
  ],
  NZ: [
    ['AUK', 'Auckland', 'Auckland'],
    ['BOP', 'Bay of Plenty', 'Tauranga, Rotorua, Whakatāne'],
    ['CAN', 'Canterbury', 'Christchurch, Timaru, Ashburton'],
    ['CIT', 'Chatham Islands', 'Waitangi'],
    ['GIS', 'Gisborne', 'Gisborne'],
    ['HKB', "Hawke's Bay", 'Napier, Hastings'],
    ['MWT', 'Manawatū-Whanganui', 'Palmerston North, Whanganui'],
    ['MBH', 'Marlborough', 'Blenheim'],
    ['NSN', 'Nelson', 'Nelson'],
    ['NTL', 'Northland', 'Whangārei, Kerikeri'],
    ['OTA', 'Otago', 'Dunedin, Queenstown'],
    ['STL', 'Southland', 'Invercargill'],
    ['TKI', 'Taranaki', 'New Plymouth'],
    ['TAS', 'Tasman', 'Richmond'],
    ['WKO', 'Waikato', 'Hamilton, Taupō'],
    ['WGN', 'Wellington', 'Wellington, Lower Hutt, Porirua, Upper Hutt'],
    ['WTC', 'West Coast', 'Greymouth'],
  ],
  HK: [
    ['HKI', 'Hong Kong Island', 'Central and Western, Eastern, Southern, Wan Chai'],
    ['KLN', 'Kowloon', 'Kowloon City, Kwun Tong, Sham Shui Po, Wong Tai Sin, Yau Tsim Mong'],
    [
      'NT',
      'New Territories',
      'Islands, Kwai Tsing, North, Sai Kung, Sha Tin, Tai Po, Tsuen Wan, Tuen Mun, Yuen Long',
    ],
  ],
};
