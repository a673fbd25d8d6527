about: Motor insurance policies, schedules and certificates.
extends: contracts
provisions: {insurance: none}    # A policy gives insurance. It is no duty to keep any.

signs: [
  policyholder, named driver, insured vehicle, your car, your vehicle, no claims, no claim discount,
  windscreen, windshield, motor insurance, car insurance, auto insurance, period of insurance, fire and theft,
  driving licence, courtesy car, covered auto, uninsured motorist, uninsured driver, road traffic,
  voluntary excess, compulsory excess, named insured, comprehensive cover, collision coverage, motor policy,
  insured car,
]

relations:
  cover: {domain: [actor, policy, insurance], range: [loss, event, asset, actor, payment, vehicle use], phrases: [insure]}
  exclude: {domain: [actor, policy, insurance], range: [loss, event, asset, payment, vehicle use]}
  drive: {domain: [actor], range: [vehicle], phrases: [driven]}
  report: {domain: [actor], range: [event, loss]}
  settle: {domain: [actor], range: [claim, loss]}
  recover: {domain: [actor], range: [payment, vehicle, loss], phrases: [reclaim]}
  admit: {domain: [actor], range: [liability, claim]}
  lock: {domain: [actor], range: [vehicle], phrases: [secure]}
  tow: {domain: [actor], range: [vehicle]}

clause_types:
  policy_schedule:
    headings:
      - (policy|your|insurance|motor) schedule
      - ^ (policy|) declarations
      - (policy|vehicle|your) details
      - ^ (insured|the|your) (vehicle|car) $
    cues:
      3: [policy (number|no), registration (number|mark), make and model]
  cover:
    important: true
    headings: [cover, coverage, what is (covered|insured), what we (cover|insure), insuring agreement]
    cues:
      4: [(level|type) of cover, cover .. (comprehensive|third party), <cover level> (cover|basis)]
      2: [(we|insurer) (will|shall|) (cover|insure)]
  own_damage:
    label: damage to the vehicle
    important: true
    headings:
      - damage to (your|the) (car|vehicle|auto)
      - (accidental|own) damage
      - collision
      - loss (or|and) damage
      - loss of or damage
    cues:
      4: [(damage|damage caused) to (your|the|the insured) (car|vehicle), (car|vehicle) is .. damaged]
      2: [accidental damage, repair .. replace]
  fire_and_theft:
    important: true
    headings: [theft, fire]
    cues:
      3: [attempted theft, (car|vehicle) is stolen, fire .. theft]
      2: [lightning, self-ignition]
  third_party_liability:
    label: liability to others
    important: true
    headings:
      - liability to (others|other people|third parties)
      - third party (liability|cover)
      - liability coverage
      - legal liability
    cues:
      4:
        - legally (liable|responsible) ... (death|injury|property)
        - legal liability ... (death|injury|property)
      2: [(death|injury) .. (other people|another person|any person), other people's property]
  windscreen_cover:
    headings: [windscreen, windshield, glass]
    cues:
      5:
        - (windscreen|windshield) ... (repair|replace|replacement)
        - (repair|replace) ... (windscreen|windshield)
  personal_accident:
    headings: [personal accident, personal injury protection]
    cues:
      5: [loss of (sight|a limb|limb|limbs|one or more limbs)]
  medical_expenses:
    headings: [medical (expenses|payments), emergency treatment]
    cues:
      4: [medical (expenses|costs|treatment)]
  personal_belongings:
    headings: [(personal|) belongings, personal (effects|possessions)]
    cues:
      4: [personal (belongings|effects|possessions)]
  courtesy_car:
    headings: [(courtesy|hire|replacement) (car|vehicle), rental reimbursement]
    cues:
      5: [(courtesy|hire) (car|vehicle)]
  breakdown_cover:
    headings: [breakdown, roadside assistance]
    cues:
      4: [roadside, (car|vehicle) (breaks|broke) down]
  legal_expenses:
    headings: [legal (expenses|protection|costs|assistance)]
    cues:
      4: [uninsured losses, legal expenses (cover|insurance)]
  foreign_use:
    headings:
      - foreign (use|travel)
      - (driving|travelling) abroad
      - european cover
      - (territorial|geographical) limits
    cues:
      4: [abroad, green card, (territorial|geographical) limits]
  drivers:
    label: who may drive
    headings: [driver, who (may|can) drive, entitled to drive, driving other cars]
    cues:
      4: [(named|permitted|additional) driver, (entitled|allowed|permitted) to drive]
      2: [driving licence]
  vehicle_use:
    label: use of the vehicle
    headings:
      - limitations (as to|on) use
      - (use|using) (of|) (your|the) (car|vehicle)
      - (class|classes) of use
      - permitted use
    cues:
      5: [social .. domestic .. pleasure]
      2: [commuting, business use, hire or reward]
  vehicle_care:
    label: care of the vehicle
    headings: [(care of|looking after|protecting) (your|the) (car|vehicle), reasonable (care|precautions)]
    cues:
      4: [roadworthy, reasonable (steps|care|precautions) ... (car|vehicle)]
  exclusions:
    important: true
    headings: [exclusions, (general|) exceptions, what is not (covered|insured), what we (do|will) not cover]
    cues:
      5:
        - (we|insurer|policy) (will|do|does|shall) not (cover|insure|pay for)
        - (is|are) not covered
        - (no|not provide) (cover|coverage)
      2: [wear and tear, radioactive, racing, under the influence]
  excess:
    important: true
    headings: [excess, deductible]
    cues:
      5:
        - (compulsory|voluntary|the|an|your|policy) (excess|deductible) (of|is)
        - pay the (excess|deductible)
        - (pay|bear|responsible for) the first <money>
  premium:
    important: true
    headings: [premium]
    cues:
      4: [pay .. premium, premium (is|of), premium .. (payable|due)]
      2: [instalments, direct debit]
  no_claims_discount:
    headings: [no claim (discount|bonus)]
    cues:
      6: [no claim (discount|bonus)]
  claims_procedure:
    important: true
    headings: [claim, duties after an accident, (reporting|after) an accident]
    cues:
      4:
        - (report|tell|notify|inform) ... (accident|incident)
        - (admit|deny) .. (liability|claim|fault)
        - (settle|defend) .. claim in your name
  cancellation:
    is_a: termination
    important: true
    headings: [cancellation, cancelling, cooling-off]
    cues:
      6: [cancel (this|the|your) (policy|insurance|cover), cooling-off]
  duty_of_disclosure:
    headings:
      - changes (you must|we need|in circumstances|to your)
      - (duty of|) disclosure
      - information you
      - fair presentation
    cues:
      5: [(tell|notify|inform) (us|the insurer) ... (change of address|modification|conviction|any change)]
  fraud:
    headings: [fraud, fraudulent]
    cues:
      5: [claim ... (fraudulent|exaggerated), (fraudulent|false|exaggerated) claim]
  other_insurance:
    headings: [other insurance]
    cues:
      5: [(other|another) (insurance|policy) ... (our|its) share]
  complaints:
    headings: [complaint, complain]
    cues:
      4: [ombudsman, (make a|your) complaint]
  term:
    headings: [period of (insurance|cover), policy period]
    cues:
      4:
        - (period of insurance|period of cover|policy period) (is|runs|begins|starts)
        - (policy|cover|insurance) (starts|begins|runs|commences)

key_terms:
  # A booklet leaves the premium to the schedule, so a sum counts only if it is said to be the premium.
  premium:
    type: money
    prefer: [premium, policy_schedule]
    alone: true
    patterns:
      9: [total (annual|) (premium|payable|price|cost|amount payable) (payable|due|) (is|of|including ipt|including insurance premium tax|) <money>]
      7:
        - (annual|yearly) premium (payable|) (is|of|shall be|) <money>
        - <money> (annual|yearly) premium
      5:
        - premium (payable|due|for the year|for this cover|for this policy|for the period of insurance|) (is|shall be|will be) <money>
        - (pay a|pay the) premium (of|) <money>
        - <money> (as|as the|as a|by way of) premium
        - (price|cost) of (your|the|this) (policy|insurance|cover) is <money>
        - (your|the|this) (policy|insurance) costs <money>
      4: [premium <money>]
      -4: [(if|when|unless|cancel|cancellation|refund|change|adjustment|optional|upgrade) .. .. .. (premium|cost|price)]
      -9:
        - (additional|extra|minimum|monthly|return|remaining|unpaid) (annual|) premium .. <money>
        - <money> (fee|charge|excess|deductible|or less|or more|a month|per month)
        - (example|suppose) ... <money>
    qualifiers:
      1: ["<money> (per|for each|for every|a) (vehicle|car|driver|day|week|mile|quarter)", <money> plus]
    until: [payable, which, and the]
  # The main one of the policy's excesses; see cover_subjects.yaml.
  excess: {type: money}
  cover:
    type: cover level
    prefer: [cover, policy_schedule, opening]
    alone: true
    patterns:
      7:
        - (level of cover|type of cover|cover type|cover level|your cover|cover provided|cover chosen|cover) (is|) <cover level>
        - (you have|has|have) (chosen|selected|bought) .. <cover level>
      5:
        - (cover|coverage|insured|insures|provides|policy is) .. <cover level>
        - <cover level> (cover|coverage|basis|policy|insurance|motor|car)
      2: [<cover level>]
      -8: [(if|unless|where|only) .. (cover|policy|you have) .. <cover level>, not .. <cover level>]
      -5:
        - (if|unless|when|while|whilst|abroad|other cars|reduced|restricted|limited) ... <cover level>
        - <cover level> .. .. .. <cover level>
        - <cover level> .. (only|sections|section|customers|policies)
  effective_date:
    patterns:
      6:
        - (period of insurance|period of cover|policy period|cover period) .. <date>
        - (policy|cover|insurance) (starts|begins|runs|commences|takes effect) .. <date>
        - (inception|inception date|cover start|cover from|insured from) .. <date>
      4: [(period of insurance|period of cover|policy period|cover|policy) ... from .. <date>]
  expiry_date:
    patterns:
      7:
        - (period of insurance|period of cover|policy period|cover|policy|insurance) ... <date> .. <date>
        - (policy|cover|insurance) (ends|expires|ceases|runs until) .. <date>
        - renewal date (is|) <date>
  agreement_date:
    patterns:
      5: [(date of issue|issue date|issued on|date issued|issued) <date>]
  term:
    patterns:
      6:
        - (period of insurance|period of cover|policy period|policy term) .. <duration>
        - (policy|cover|insurance) (lasts|runs|continues|is valid) .. <duration>
        - (policy|cover|insurance) (starts|begins|commences|takes effect|shall commence|is effective) ... for .. <duration>
