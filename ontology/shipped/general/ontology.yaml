about: Values and places only. For text that no other ontology covers, and the base of them all.

places:
  Alabama:
  Alaska:
  Arizona:
  Arkansas:
  California:
  Colorado:
  Connecticut:
  Delaware:
  District of Columbia: [Washington D.C., "Washington, D.C.", Washington DC, "Washington, DC"]
  Florida:
  Georgia:
  Hawaii:
  Idaho:
  Illinois:
  Indiana:
  Iowa:
  Kansas:
  Kentucky:
  Louisiana:
  Maine:
  Maryland:
  Massachusetts:
  Michigan:
  Minnesota:
  Mississippi:
  Missouri:
  Montana:
  Nebraska:
  Nevada:
  New Hampshire:
  New Jersey:
  New Mexico:
  New York:
  North Carolina:
  North Dakota:
  Ohio:
  Oklahoma:
  Oregon:
  Pennsylvania:
  Puerto Rico:
  Rhode Island:
  South Carolina:
  South Dakota:
  Tennessee:
  Texas:
  Utah:
  Vermont:
  Virginia:
  Washington:
  West Virginia:
  Wisconsin:
  Wyoming:
  Alberta:
  British Columbia:
  Manitoba:
  New Brunswick:
  Newfoundland and Labrador: [Newfoundland]
  Nova Scotia:
  Ontario:
  Prince Edward Island:
  Quebec: [Québec]
  Saskatchewan:
  Australian Capital Territory:
  New South Wales:
  Queensland:
  South Australia:
  Tasmania:
  Victoria:
  Western Australia:
  England and Wales: [England & Wales, English and Welsh]
  England: [English]
  Scotland: [Scots, Scottish]
  Northern Ireland: [Northern Irish]
  Wales:
  Guernsey:
  Jersey:
  Isle of Man:
  Gibraltar:
  Argentina: [Argentine, Argentinian]
  Australia: [Australian]
  Austria: [Austrian]
  Bahamas:
  Bahrain:
  Bangladesh:
  Barbados:
  Belgium: [Belgian]
  Bermuda:
  Brazil: [Brazilian]
  British Virgin Islands:
  Bulgaria: [Bulgarian]
  Canada: [Canadian]
  Cayman Islands:
  Chile: [Chilean]
  China: [People's Republic of China, Peoples Republic of China, PRC, P.R.C., Chinese]
  Colombia: [Colombian]
  Costa Rica:
  Croatia: [Croatian]
  Cyprus: [Cypriot]
  Czechia: [Czech Republic, Czech]
  Denmark: [Danish]
  Ecuador:
  Egypt: [Egyptian]
  Estonia: [Estonian]
  European Union:
  Finland: [Finnish]
  France: [French]
  Germany: [German]
  Ghana:
  Greece: [Greek]
  Hong Kong: [Hongkong]
  Hungary: [Hungarian]
  Iceland: [Icelandic]
  India: [Indian]
  Indonesia: [Indonesian]
  Ireland: [Irish]
  Israel: [Israeli]
  Italy: [Italian]
  Japan: [Japanese]
  Kazakhstan:
  Kenya: [Kenyan]
  Kuwait:
  Latvia: [Latvian]
  Lebanon:
  Liechtenstein:
  Lithuania: [Lithuanian]
  Luxembourg:
  Macau: [Macao]
  Malaysia: [Malaysian]
  Malta: [Maltese]
  Marshall Islands:
  Mauritius:
  Mexico: [Mexican]
  Monaco:
  Morocco:
  Netherlands: [Dutch]
  New Zealand:
  Nigeria: [Nigerian]
  Norway: [Norwegian]
  Oman:
  Pakistan:
  Panama:
  Papua New Guinea:
  Peru: [Peruvian]
  Philippines: [Philippine]
  Poland: [Polish]
  Portugal: [Portuguese]
  Qatar:
  Romania: [Romanian]
  Russia: [Russian Federation, Russian]
  Saudi Arabia:
  Serbia:
  Singapore:
  Slovakia: [Slovak Republic, Slovak]
  Slovenia: [Slovenian]
  South Africa: [South African]
  South Korea: [Republic of Korea, Korea, Korean]
  Spain: [Spanish]
  Sri Lanka:
  Sweden: [Swedish]
  Switzerland: [Swiss]
  Taiwan: [Republic of China]
  Tanzania:
  Thailand: [Thai]
  Turkey: [Türkiye, Turkish]
  Uganda:
  Ukraine: [Ukrainian]
  United Arab Emirates: [UAE, Dubai, Abu Dhabi]
  United Kingdom: [UK, U.K., Great Britain]
  United States: [United States of America, USA, U.S.A.]
  Uruguay:
  Venezuela:
  Vietnam: [Viet Nam, Vietnamese]
