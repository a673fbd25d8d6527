concepts:
  insurer: {is_a: party}
  policyholder:
    is_a: party
    phrases: [policy holder, named insured, the insured, insured person, proposer]
  driver:
    is_a: actor
    attributes: {experience: duration}
    kinds:
      main driver:
      named driver: [additional driver, permitted driver]
      young driver: [inexperienced driver]
      learner driver:
      uninsured driver: [uninsured motorist, underinsured motorist]
  passenger: {is_a: third party}
  pedestrian: {is_a: third party}
  spouse: {is_a: third party, phrases: [civil partner]}
  registered keeper: {is_a: third party, phrases: [registered owner]}
  repairer: {is_a: third party, phrases: [approved repairer, body shop]}
  loss adjuster: {is_a: third party, phrases: [claims adjuster, assessor]}
  finance company: {is_a: third party, phrases: [leasing company, loss payee, lienholder]}
  ombudsman: {is_a: authority, phrases: [Financial Ombudsman Service]}
  regulator: [Financial Conduct Authority, Prudential Regulation Authority]
  licensing authority: {is_a: authority, phrases: [DVLA, DMV]}

  policy:
    is_a: agreement
    phrases: [insurance policy, contract of insurance]
  policy schedule: {is_a: schedule, phrases: [declarations page]}
  certificate of insurance: [certificate of motor insurance]
  statement of fact: {is_a: document, phrases: [proposal form, statement of insurance]}
  driving licence: {is_a: document, phrases: [driver's license, driving license, provisional licence]}
  green card: {is_a: document}
  MOT certificate: {is_a: document, phrases: [MOT]}
  crime reference: {is_a: document, phrases: [police report]}
  road traffic law: {is_a: law, phrases: [Road Traffic Act]}
  period of insurance: {is_a: period, phrases: [policy period, period of cover]}
  cooling-off period: {is_a: period}
  territorial limits: {is_a: territory, phrases: [geographical limits]}

  vehicle:
    is_a: asset
    phrases: [motor vehicle]
    attributes: {value: money}
    kinds:
      car: [automobile, auto, private car]
      van:
      motorcycle: [motorbike, moped, scooter]
      lorry: [truck, heavy goods vehicle]
      taxi: [private hire vehicle]
      motorhome: [campervan, camper van]
      trailer: [caravan]
      classic car: [vintage car, historic vehicle]
      electric vehicle: [electric car, hybrid vehicle]
      courtesy car: [hire car, replacement vehicle, rental car]
      fleet:
  vehicle part:
    is_a: asset
    abstract: true
    attributes: {limit: money}
    kinds:
      windscreen: [windshield, glass, sunroof]
      tyre: [tire]
      engine:
      battery:
      charging cable: [charger]
      bodywork: [paintwork]
      keys: [car key, key fob, locks]
      audio equipment: [navigation equipment, sat nav, in-car entertainment]
      child seat: [child car seat]
      accessory:
      security device: [immobiliser, immobilizer, alarm, tracking device]
      telematics device: [telematics, black box]
      dash camera: [dashcam, dash cam]
  personal belongings: {is_a: asset, phrases: [personal effects, personal possessions], attributes: {limit: money}}

  cover level:
    is_a: insurance
    abstract: true
    kinds:
      comprehensive: [fully comprehensive]
      third party, fire and theft: [
        third party fire and theft, third party fire & theft, "third party, fire & theft",
        "third party, fire, and theft", TPFT,
      ]
      third party only: [liability only, third party liability only]
  extra cover:
    is_a: insurance
    phrases: [optional cover, optional extra, add-on]
    kinds:
      breakdown cover: [roadside assistance, breakdown assistance]
      legal expenses cover: [legal expenses, legal protection]
      personal accident cover: [personal accident, personal injury protection]
      collision cover: [collision coverage]
      new car replacement:
      gap insurance:
      foreign use: [driving abroad, European cover]

  premium:
    is_a: payment
    kinds:
      additional premium: [extra premium]
      return premium: [premium refund]
  excess:
    is_a: payment
    phrases: [deductible]
    never: [in excess of]
    kinds:
      compulsory excess:
      voluntary excess:
      windscreen excess: [glass excess]
  no claims discount: {is_a: discount, phrases: [no claim discount, no claims bonus, no claim bonus, NCD, NCB]}
  insurance premium tax: {is_a: tax, phrases: [IPT]}
  cancellation fee: {is_a: fee, phrases: [cancellation charge]}
  administration fee: {is_a: fee, phrases: [admin fee, administration charge]}
  direct debit: {is_a: payment}
  medical expenses: {is_a: expenses, phrases: [medical payments, emergency treatment]}
  market value: [actual cash value]
  agreed value: {is_a: financial measure, phrases: [sum insured, insured value]}
  mileage: {phrases: [annual mileage]}

  vehicle use:
    is_a: activity
    abstract: true
    kinds:
      social, domestic and pleasure: [social domestic and pleasure, private use]
      commuting:
      business use:
      hire or reward: [hire and reward, ride-sharing, courier]
      racing: [rally, track day, speed testing, pace-making]
      off-road use: [off-road]
      towing:
      car sharing:
  vehicle modification: {is_a: activity}
  vehicle recovery: {is_a: service}

  accident:
    is_a: event
    phrases: [incident]
    kinds:
      collision: [crash]
      hit-and-run:
  theft: {is_a: event, phrases: [stolen, attempted theft]}
  vandalism: {is_a: event, phrases: [malicious damage]}
  breakdown: {is_a: event, phrases: [mechanical failure, electrical failure]}
  misfuelling: {is_a: event, phrases: [wrong fuel]}
  lightning: {is_a: event}
  explosion: {is_a: event}
  hail: {is_a: storm}
  radioactive contamination: {is_a: event, phrases: [radioactivity, ionising radiation]}
  pollution: {is_a: event}
  motoring offence:
    is_a: misconduct
    phrases: [conviction, penalty points, driving offence]
    kinds:
      drink driving: [under the influence, drink or drugs, alcohol]
      speeding:
      disqualification: [disqualified]
  total loss: {is_a: loss, phrases: [write-off, written off, beyond economic repair]}
  accidental damage: {is_a: damages}
  wear and tear: {is_a: loss}
  depreciation: {is_a: loss, phrases: [loss of value]}
  loss of use: {is_a: loss}
  salvage: {is_a: asset}
  exclusion: {phrases: [not covered]}
