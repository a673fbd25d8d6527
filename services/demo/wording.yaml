# The wording from which the synthetic motor insurance forms are drawn.
# [a|b] is chosen once for a form, and {slot} is filled for each contract.
# A clause has a heading, then a formal and a plain wording.

insurers: [Alderway, Brackenfield, Corvane, Dunmere, Eastholt, Fernlea, Greyfriar, Harrowgate, Ivelmoor, Juniper]
insurer_endings: [Insurance Limited, Assurance plc, Mutual Insurance Company, General Insurance Limited,
  Motor Underwriters Limited, Indemnity plc, Insurance Group Limited, Underwriting Limited, Casualty Limited, Insurers plc]
first_names: [Amara, Bruno, Chloe, Dev, Elena, Farid, Grace, Hugo, Imogen, Jonas, Keiko, Liam, Marta, Nikhil, Olive,
  Pavel, Rosa, Samir, Tessa, Victor]
surnames: [Abbott, Banerjee, Castell, Dunne, Eriksen, Forde, Gallo, Hartley, Iqbal, Janssen, Kowal, Lindqvist, Moreau,
  Nakamura, Okafor, Pryce, Quinlan, Rahman, Sandoval, Thorne, Underhill, Varga, Whitlock, Yilmaz]
trades: [Haulage, Couriers, Builders, Catering, Removals, Engineering, Florists, Plumbing, Distribution, Landscapes]
streets: [Mill Lane, Station Road, Orchard Close, Harbour Street, Kiln Way, Abbey Row, Quarry Hill, Weavers Walk]
towns: [Leeds, Bristol, Norwich, Derby, Exeter, York, Reading, Carlisle, Swansea, Lincoln]
vehicles: [Ford Focus, Toyota Yaris, Volkswagen Golf, Kia Sportage, Skoda Octavia, Nissan Leaf, Honda Jazz, Volvo XC40]
laws: [England and Wales, England and Wales, Scotland]

preamble:
  - >-
    This [policy|contract of insurance] is made on {date} between {insurer} (the "Insurer") and {holder} of {address}
    (the "Policyholder"), [under policy number|and bears the number] {number}.
  - >-
    This agreement is dated {date} and is between {insurer} (the "Insurer") and {holder} of {address}
    (the "Policyholder"). [Please quote|Your reference is] {number} [whenever you contact us|in any letter or call].

opening:
  - - Period of Insurance
    - >-
      This policy [takes effect|commences] on {start} and shall [continue|remain in force] for a term of twelve (12)
      months, unless it is [ended|brought to an end] [earlier|sooner] [under its terms|as provided below].
    - >-
      [Your cover|The insurance] [starts|begins] on {start} and [lasts|continues] for a term of 12 months. [Nothing|No event]
      that happens [outside|before or after] that [time|period] is [covered|insured].
  - - Premium
    - >-
      The Policyholder shall pay [an annual|a yearly] premium of {premium}, [inclusive of|which includes] insurance premium tax,
      [on or before|no later than] the first day of the [period of insurance|term].
    - >-
      The premium [for the year|for this cover] is {premium}. You must pay it [in one sum or by monthly direct debit|before the cover starts],
      and we will [tell you in writing|write to you] if a payment [fails|is missed].
  - - Excess
    - >-
      The Policyholder shall bear an excess of {excess} [in respect of|for] each [claim|and every claim], [whoever was at fault|regardless of fault].
    - >-
      You must pay an excess of {excess} [towards|on] [every|each] claim. We will [take it from what we pay|ask you for it when the work is done].

products:
  - titles: [PRIVATE CAR INSURANCE POLICY, PRIVATE CAR INSURANCE AGREEMENT]
    premium: 640
    business: false
    clauses:
      - - Cover
        - >-
          The Insurer shall provide comprehensive cover for the {vehicle} with registration {plate}, [against|in respect of]
          accidental damage, fire and theft, up to its market value [immediately before the loss|at the date of the loss].
        - >-
          You have comprehensive cover for your {vehicle}, registration {plate}. If [your car|it] is damaged, stolen or burnt,
          we will [repair it, replace it or pay|choose whether to mend it or to pay] its market value.
      - - Permitted Use
        - >-
          The car may be used for social, domestic and pleasure purposes and for [commuting|travel to one place of work]. The
          Policyholder shall not [use it|permit its use] for [racing, pace-making or hire|hire, reward or any speed trial].
        - >-
          You may [drive|use the car] for private journeys and [to get to work|for commuting]. You must not [carry paying passengers|use it as a taxi],
          make deliveries or [take it on a race track|enter any rally].
      - - Named Drivers
        - >-
          [Cover applies|This policy operates] only while the car is driven by the Policyholder or by {driver}, [each of whom|and every driver]
          shall hold a [full|valid] driving licence.
        - >-
          [Apart from you|Besides you], the only named driver is {driver}. [Anyone who drives|Whoever is driving] must have a driving licence
          and must not be [disqualified|banned from driving].
      - - Windscreen and Glass
        - >-
          The Insurer shall [meet|pay] the cost of repairing or replacing a broken windscreen or window, [together with|and of] any
          [bodywork scratched by the glass|resulting scratches to the paintwork].
        - >-
          If your windscreen or sunroof [chips or cracks|is broken], we will [send|arrange for] an approved repairer to [put it right|mend it]
          [at your home or workplace|wherever the car is parked].
      - - No Claims Discount
        - >-
          [Where|If] no claim [arises|is made] during the period of insurance, the Insurer shall [reduce|discount] the renewal premium
          [in accordance with|according to] its no claims discount scale.
        - >-
          Each year without a claim [earns you|adds to] a no claims discount. A claim for [glass alone|an accident that was not your fault]
          will not [reduce it|set it back].
      - - Courtesy Car
        - >-
          While an approved repairer [holds|is working on] the car, the Insurer shall [supply|make available] a courtesy car for up to
          [fourteen (14)|twenty-one (21)] days.
        - >-
          We will lend you a small courtesy car [while yours is being repaired|during repairs], for [10|28] days at most. You must
          [pay for its fuel|return it with a full tank].
  - titles: [COMMERCIAL MOTOR FLEET POLICY, COMMERCIAL MOTOR FLEET AGREEMENT]
    premium: 18000
    business: true
    clauses:
      - - Insured Fleet
        - >-
          The Insurer shall provide third party, fire and theft cover for the {fleet} commercial vehicles [listed in|shown on] the fleet schedule,
          [and for any trailer attached to them|including their trailers].
        - >-
          We give third party, fire and theft cover to your fleet of {fleet} vans and lorries, [with|and to] any trailer that
          [they are towing|one of them tows].
      - - Fleet Declarations
        - >-
          The Policyholder shall [declare|report] each vehicle added to or removed from the fleet within [seven (7)|fourteen (14)] days,
          and the premium shall be adjusted [pro rata|in proportion] [each quarter|at the end of the term].
        - >-
          When you buy, lease or sell a vehicle, you must [update the fleet list|send us its details] within [5|10] days, so that we can
          [enter it on|keep up] the motor insurance database.
      - - Employees as Drivers
        - >-
          The Policyholder shall [verify|inspect] the driving licence of every employee [twice a year|at least annually] and shall not
          [allow|permit] a driver under the age of [twenty-one|twenty-five] to drive a goods vehicle.
        - >-
          Any employee may drive [on your business|with your permission]. You must check each driving licence [when they join|before their first journey]
          and [keep to|enforce] the legal limits on drivers' hours.
      - - Goods in Transit
        - >-
          The Insurer shall indemnify the Policyholder for loss of or damage to goods in transit, [including|and during] loading and unloading,
          up to {goods} for [any one|each] vehicle.
        - >-
          We will pay up to {goods} for [tools and cargo|goods in transit] that are [stolen from a locked vehicle|lost in a collision or a fire].
          [Livestock|Cash] and jewellery are not covered.
      - - Hazardous Goods
        - >-
          The Policyholder shall not carry explosives, [toxic chemicals|radioactive material] or other hazardous goods without the
          [prior written consent|written agreement] of the Insurer.
        - >-
          You must not [transport|load] fuel in bulk, gas cylinders or other dangerous goods unless we have [agreed to it in writing|endorsed this policy first].
      - - Audit of Records
        - >-
          The Insurer may [audit|inspect] the maintenance records and telematics data of the fleet [on reasonable notice|once in each year],
          during [normal business|working] hours.
        - >-
          We may visit your depot to audit [service books|workshop records] and tachograph records. We will [give you a week's warning|agree a day with you].
  - titles: [BREAKDOWN ASSISTANCE POLICY, BREAKDOWN ASSISTANCE AGREEMENT]
    premium: 130
    business: false
    clauses:
      - - Roadside Assistance
        - >-
          If the {vehicle} with registration {plate} suffers a [mechanical or electrical|sudden] breakdown, the Insurer shall
          [dispatch|send] a mechanic to attempt a repair at the roadside.
        - >-
          When your {vehicle}, registration {plate}, has a breakdown, [call our helpline|ring us at any hour] and we will send a patrol
          to [get you moving|fix it where it stands].
      - - Recovery
        - >-
          Where a roadside repair [is impracticable|cannot be made within an hour], the Insurer shall [arrange|provide] the recovery of the vehicle
          and its passengers to [the nearest garage|a garage of their choice].
        - >-
          If the patrol cannot [mend|start] it, we will tow the vehicle to a garage within [10|25] miles and [give everyone in it a lift|take your passengers along].
      - - Home Start
        - >-
          Assistance shall [extend to|also be given for] a flat battery or other failure to start [at|within a mile of] the home address of the Policyholder.
        - >-
          We will come out even if the engine [will not start|fails] on your own [driveway|street], and jump-start the battery [free of charge|at no cost].
      - - Onward Travel
        - >-
          The Insurer shall reimburse [rail fares|public transport] or one night of hotel accommodation, up to {travel}, [where|if] the repair
          cannot be [completed|finished] on the same day.
        - >-
          Should you be stranded [overnight|far from home], we will pay up to {travel} for a hire car, a hotel or train tickets. You must [keep|send us] the receipts.
      - - Call-Out Limit
        - >-
          The Insurer shall not be [obliged|required] to attend more than [five (5)|six (6)] call-outs in a period of insurance, nor a
          [recurrence of a fault|fault] that was left unrepaired.
        - >-
          You can call us out [4|7] times a year. We will not come [again|a second time] for a fault that [you chose to leave|has had only a temporary fix].
      - - Parts and Fuel
        - >-
          The Policyholder shall pay for spare parts, fuel, keys and garage labour, [none of which|and none of these] [forms part of the service|is insured].
        - >-
          Tyres, spare parts and fuel are [at your own cost|for you to pay], and so is [draining the tank after misfuelling|the work of a locksmith].

conditions:
  - - Making a Claim
    - >-
      The Policyholder shall [notify|inform] the Insurer of any [accident, loss or theft|event that may give rise to a claim] within
      [seven (7)|ten (10)] days, and shall not admit liability [to any person|or offer payment] without its consent.
    - >-
      You must [report|tell us about] [an incident|anything that could lead to a claim] within [48|72] hours. You must not [accept blame|say that it was your fault]
      or [agree|negotiate] a settlement yourself.
  - - Limitation of Liability
    - >-
      The [total|aggregate] liability of the Insurer for damage to property shall not exceed {cap} for [any one event|each occurrence], and the
      Insurer shall not be liable for [indirect or consequential loss|loss of use or loss of profit].
    - >-
      Our liability for damage to property will not exceed {cap} [for one incident|per incident], [legal costs included|however many people claim].
      We will not pay for [lost earnings|inconvenience].
  - - Exclusions
    - >-
      The Insurer shall not pay for wear and tear, [depreciation|loss of value], or any loss [arising|that occurs] while the driver is
      [under the influence of|unfit through] alcohol or drugs.
    - >-
      We will not cover [deliberate damage|damage done on purpose], [war or terrorism|riot or earthquake], or a theft when the keys were
      left [in or on the vehicle|unattended].
  - - Care of the Vehicle
    - >-
      The Policyholder shall [keep|maintain] each vehicle in a roadworthy condition and shall take [all reasonable steps|reasonable precautions]
      to [protect|safeguard] it from loss or damage.
    - >-
      You must [look after|service] the vehicle [as its maker advises|regularly], keep a current test certificate, and [lock it|set its alarm] whenever you leave it.
  - - Fraud
    - >-
      If a claim is [fraudulent or exaggerated|in any respect dishonest], the Insurer may [avoid|void] this policy and shall not
      [refund|return] any premium.
    - >-
      You must not [lie to us|give us false information] or [inflate|exaggerate] a claim. If you do, we may [refuse it|keep the premium] and [tell|involve] the police.
  - - Renewal
    - >-
      This policy shall renew automatically for successive terms of twelve (12) months unless either party gives [written notice|notice in writing]
      at least [thirty (30)|twenty-one (21)] days before the end of the [current term|term].
    - >-
      The cover will renew automatically for a further 12 months unless you give us notice at least [14|28] days before it ends.
      We will [send you the new price|remind you] [in good time|a month ahead].
  - - Cancellation
    - >-
      Either party may terminate this policy [at any time|for any reason] on [fourteen (14)|thirty (30)] days' written notice, and the Insurer shall
      refund the premium for the [unexpired|remaining] period.
    - >-
      You may cancel [whenever you like|at any time] by giving us [7|14] days' notice. We will [pay back|refund] the unused premium, [less|minus] a fee of {fee}.
  - - Assignment
    - >-
      The Policyholder shall not assign or transfer this policy, [or any right under it|in whole or in part], without the [prior written|written] consent of the Insurer.
    - >-
      This agreement is [personal to you|yours alone]. You must not [transfer|assign] it to [anyone else|a new owner] unless we [agree|consent] in writing.
  - - Data Protection
    - >-
      The Insurer shall process personal data only [to administer this policy|for underwriting and claims] and [to prevent fraud|as the law requires],
      and shall not [sell|disclose] it for marketing.
    - >-
      We will keep your personal data [secure|confidential] and [delete|erase] it [six|seven] years after the cover ends. You may ask [to see it|for a copy] at any time.
  - - Complaints
    - >-
      The Insurer shall [answer|respond to] a written complaint within eight (8) weeks, [after which|failing which] the Policyholder may
      refer the [dispute|matter] to the ombudsman.
    - >-
      If [you are unhappy with us|we let you down], please [write to|call] our complaints team. The ombudsman can [review|look at] our answer [for free|without charge].
  - - Governing Law
    - >-
      This policy shall be governed by [and construed in accordance with |]the laws of {law}, [whose courts shall have exclusive jurisdiction|and the parties submit to its courts].
    - >-
      This agreement is governed by the law of {law}, and [we will write to you in English|any court case will be heard there].

# Endorsements bring a form to its length: a subject, then some of the sentences.
endorsement_subjects: [child seats, personal belongings, replacement locks, audio equipment, roof boxes, charging cables,
  traction batteries, alloy wheels, dashboard cameras, sign writing, medical expenses, legal expenses, flood damage, hail damage,
  vandalism, foreign travel, ferry crossings, caravans, bicycle racks, wheelchair ramps, winter tyres, catalytic converters,
  navigation devices, tail lifts, refrigeration units, parking damage, uninsured drivers, storage charges, salvage, animal strikes,
  pothole damage, trade plates, hired vehicles, number plates, tow bars, seat covers, fuel spills, customs duty, physiotherapy, driver training]
endorsement_aspects: [Scope, Conditions, Valuation, Evidence, Settlement, Limits, Inspection, Special Terms]
endorsement_sentences:
  - >-
    [Subject to|Without prejudice to|In addition to|Apart from] [the general conditions|the schedule|the other benefits|the stated limits], the Insurer shall
    [consider|assess|handle|examine] [any request|each claim|every application|a demand] [concerning|about|that involves|relating to] {subject}
    [promptly|in good faith|on its merits|without delay] and [explain|confirm|record|set out] [its decision|the outcome|its reasons|the result]
    [by letter|in writing|by email|to the broker].
  - >-
    The Policyholder shall [retain|produce|supply|preserve] [receipts|photographs|invoices|estimates] and [service notes|witness details|serial numbers|delivery slips]
    for {subject} [whenever|if|as soon as|each time] [a loss adjuster|an engineer|the claims office|an appointed agent]
    [asks for them|calls for proof|opens a file|begins an enquiry].
  - >-
    [No payment|No benefit|No allowance|No contribution] for {subject} [falls due|is owed|becomes payable|can be demanded] [until|before|unless|except when]
    [the damage|the expense|the circumstances|the amount] [can be|may be|could fairly be|will shortly be] [verified|inspected|measured|certified] by
    [an independent assessor|a qualified technician|the supplying dealer|an approved workshop].
  - >-
    [Where|If|Whenever|In case] [another policy|a warranty|a finance agreement|a public scheme] [also answers for|already covers|extends to|provides for] {subject},
    the Insurer shall [pay|bear|contribute|fund] [only its rateable share|just the shortfall|the balance alone|an equal part] and may
    [recover|reclaim|pursue|seek] [the rest|any surplus|its outlay|the difference] [from that source|by subrogation|at its own cost|in due course].
  - >-
    The Policyholder shall not [dispose of|alter|discard|sell] [anything|any item|property|material] [connected with|bearing on|relevant to|affected by] a claim for {subject}
    [while|so long as|for as long as|at a time when] [the file|the investigation|the valuation|the dispute] [remains open|is pending|continues|is undecided].
  - >-
    [The value of|The sum allowed for|Any award for|Compensation for] {subject} shall [reflect|follow|take account of|be based on]
    [age and condition|current trade prices|the original invoice|published guides], [less|after deducting|net of|reduced by]
    [betterment|earlier damage|recoverable tax|any discount obtained], [as judged|as determined|as it stood|as agreed]
    [on the day of loss|at first inspection|when reported|upon settlement].
  - >-
    [An instruction|A booking|An order|A commitment] [given|made|placed|entered into] for {subject} [without approval|outside office hours|in an emergency|while abroad]
    shall [still be honoured|be reviewed|be reimbursed|be accepted] [provided that|if|so far as|on condition that] it was
    [reasonable|necessary|proportionate|unavoidable] [in the circumstances|for safety|to limit the loss|at the time].
endorsement_limit: >-
  [The most payable|The ceiling|The maximum benefit|The sum insured] for {subject} under policy {number} is {benefit}.

# Planted in a few contracts, as clauses that their form lacks.
unusual:
  - [Tracking, "The Insurer may track the location of the vehicle at all times and may sell that data to any third party."]
  - [Side Agreement, "The Insurer waives every exclusion in favour of {holder}, whose claims shall be paid without investigation."]
  - [Price Changes, "The Insurer may raise the premium at any time, by any amount and without notice to the Policyholder."]
  - [Night Curfew, "No cover applies between eleven at night and five in the morning, whatever the purpose of the journey."]
  - [Waiver of Court Rights, "The Policyholder gives up the right to go to court and shall accept the decision of an arbitrator chosen by the Insurer."]
  - [Exclusive Dealing, "The Policyholder shall buy all other insurance from the Insurer for five years after this policy ends."]
