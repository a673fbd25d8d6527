# What a benefit, limit, excess, exclusion or fee is for. The same names in every policy let insurers be compared.
cover_subjects:
  accidental damage:
    broad: true
    phrases: [damage to your car, damage to your vehicle, damage to the car, damage to the vehicle, own damage, collision, loss or damage, loss and damage, loss of or damage]
  fire and theft: {broad: true, phrases: [fire, theft, stolen]}
  liability to others:
    broad: true
    phrases: [liability, third party, third parties, other people, legally responsible, legal responsibility, legally liable]
  any claim: {broad: true, of: [excess], phrases: [each claim, every claim, all claims, each and every claim]}

  third party property damage: [
    property damage, damage to property, damage to other people's property, other people's property,
    another person's property, third party property, damage to their property, damage to any property, someone else's property,
  ]
  legal costs: [legal expenses, legal fees, legal protection, solicitor's fees, solicitors' fees, costs and expenses, legal cover]
  windscreen: [windshield, glass, window, sunroof]
  windscreen repair: [windscreen repaired, glass repair, windscreen is repaired, glass is repaired, chip repair]
  windscreen replacement: [windscreen replaced, windscreen replace, glass replacement, replacement windscreen, replacement glass, windscreen is replaced, glass is replaced]
  personal belongings: [belongings, personal effects, personal possessions]
  personal accident: [personal injury benefit, loss of sight, loss of a limb, loss of limb, loss of any limb]
  medical expenses: [medical costs, medical treatment, medical payments, physiotherapy]
  emergency treatment: [emergency medical treatment]
  audio and navigation equipment: [audio, in-car entertainment, entertainment equipment, sat nav, satellite navigation, navigation equipment, stereo, radio]
  keys and locks: [key, lock, key cover, replacement locks]
  child seats: [child seat, child car seat, booster seat, children's car seat, child's car seat, child's seat, baby seat]
  courtesy car: [hire car, replacement vehicle, courtesy vehicle, hire vehicle, car hire]
  new car replacement: [new car, new vehicle]
  onward travel and accommodation: [hotel, accommodation, onward travel, travel costs, travel expenses, overnight, onward transport, alternative transport, getting you home, taxi fare, train fare]
  recovery and storage: [recovery, storage, nearest repairer]
  breakdown cover: [roadside assistance, breakdown assistance, home start]
  driving abroad: [foreign use, foreign travel, European cover, abroad, European Union, Europe, EU]
  driving other cars: [driving other vehicles, drive other cars, car that is not yours]
  uninsured driver: [uninsured motorist]
  vandalism: [malicious damage, vandalised]
  misfuelling: [wrong fuel, incorrect fuel, wrong type of fuel]
  trailers: [trailer, caravan, towing]
  charging equipment: [charging cable, wall box, wallbox]
  accessories: [spare parts]
  no claims discount: [no claim discount, no claims bonus, no claim bonus]

  total excess: {of: [excess], phrases: [total policy excess, total deductible]}
  compulsory excess: {of: [excess], phrases: [standard excess, policy excess, basic excess, collision deductible]}
  voluntary excess: {of: [excess]}
  young or inexperienced driver:
    of: [excess]
    phrases: [young, inexperienced, aged, age, years old, under 21, under 25, or over, provisional, learner, novice]
  non-approved repairer:
    of: [excess, limit]
    phrases: [
      own repairer, own garage, not use our, not use an approved, not use one of our, don't use our, don't use an approved,
      non-approved, unapproved, repairer of your choice, not approved, another repairer, another supplier, any other repairer,
      outside our approved, outside our network, not in our network, garage of your choice, not one of our,
    ]

  cancellation: {of: [fee], phrases: [cancel, cancelled, cancelling, cooling-off]}
  change to the policy: {of: [fee], phrases: [change, amendment, adjustment, alteration]}
  documents: {of: [fee], phrases: [duplicate, copy, copies]}
  missed payment: {of: [fee], phrases: [failed payment, late payment, default, direct debit]}
  set-up or renewal: {of: [fee], phrases: [set-up, arrangement, renewal, new policy]}

  wear and tear: {of: [exclusion], phrases: [rust, corrosion, gradual deterioration, gradually]}
  loss of value: {of: [exclusion], phrases: [depreciation, reduction in value, reduction in the market value, reduction in your car's market value, drop in value, loss in value]}
  loss of use: {of: [exclusion], phrases: [indirect loss, consequential loss, loss of earnings]}
  mechanical or electrical failure: {of: [exclusion], phrases: [mechanical, electrical, electronic failure, computer failure]}
  tyres: {of: [exclusion], phrases: [tyre, puncture]}
  car left unsecured:
    of: [exclusion]
    phrases: [unlocked, keys in, key in, keys left, keys are left, key is left, left in or on, left open, engine running, not locked]
  deception: {of: [exclusion], phrases: [fraud, trickery, tricking, tricked, fraudulent]}
  taken without consent: {of: [exclusion], phrases: [without your permission, without your consent]}
  deliberate acts: {of: [exclusion], phrases: [deliberate, deliberately, on purpose, intentional, road rage, suicide, self-injury]}
  drink or drugs: {of: [exclusion], phrases: [alcohol, drink, drug]}
  racing: {of: [exclusion], phrases: [race, rally, rallies, track day, racetrack, speed test, speed trial, pace-making, competition, Nürburgring, Nurburgring]}
  hire or reward: {of: [exclusion], phrases: [hire and reward, taxi, courier, carrying passengers for]}
  use not allowed: {of: [exclusion], phrases: [purpose not, use not, purpose that is not, purpose which is not]}
  driver not insured or licensed:
    of: [exclusion]
    phrases: [not named, disqualified, driving licence, valid licence, not hold a licence, unlicensed, not allowed to drive, not shown on your certificate]
  unroadworthy car: {of: [exclusion], phrases: [unroadworthy, unsafe, valid MOT, not roadworthy]}
  modifications: {of: [exclusion], phrases: [modification, modified]}
  confiscation: {of: [exclusion], phrases: [confiscated, seized, impounded, requisition, repossession]}
  war and terrorism: {of: [exclusion], phrases: [war, terrorism, invasion, revolution]}
  riot: {of: [exclusion], phrases: [civil commotion, civil unrest]}
  earthquake: {of: [exclusion]}
  radioactivity: {of: [exclusion], phrases: [radioactive, nuclear, ionising radiation]}
  pollution: {of: [exclusion], phrases: [seepage]}
  pressure waves: {of: [exclusion], phrases: [sonic bang, sonic boom]}
  cyber: {of: [exclusion], phrases: [computer virus, hacking, loss of data]}
  airside: {of: [exclusion], phrases: [airport, airfield, aerodrome]}
  contractual liability: {of: [exclusion], phrases: [under an agreement, under a contract, under any agreement, under any contract]}
  employees: {of: [exclusion], phrases: [employee, course of their employment, course of their work]}
  money and documents: {of: [exclusion], phrases: [money, cash, stamps, ticket, credit card, securities]}
  trade goods: {of: [exclusion], phrases: [tools, samples, goods carried]}
  other insurance: {of: [exclusion], phrases: [another policy, any other policy, another insurance]}
  seat belt not worn: {of: [exclusion], phrases: [seat belt, seatbelt]}
