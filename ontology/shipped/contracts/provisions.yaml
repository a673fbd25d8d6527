# The commercial provisions. Headings and cues decide nothing: they are features of the learned weights.
# A cue of weight 2 nearly settles the matter, 1 suggests it, and -1 speaks against it.
# Filed contracts hardly ever deny a provision, so that cannot be learned. A denial is read from what the provision
# `forbids` or `confers`, in the frames of english.yaml, or from its own `denials`.
provisions:
  expiration:
    about: When the initial term ends.
    topics: [renew]
    headings: [^ term $, ^ term and, duration, initial term, term of .. agreement]
    cues:
      2:
        - (agreement|term|contract) ... (commence|begin|effective|start) ... (continue|remain|expire|end|terminate) ... <duration>
        - (agreement|term|contract) .. (shall|will) ... (continue|remain) ... (until|through|for a period|for a term|perpetuity)
        - ^ .. (term|duration) of (this|the) .. (agreement|contract) (shall|will|is|commences|begins)
        - (agreement|contract) .. (shall|will) (expire|terminate|end) (on|upon|at)
      1:
        - initial (term|period)
        - unless (earlier|sooner|otherwise|) terminated
        - term .. (means|shall mean) ... (period|date)
        - (agreement|contract) .. (valid|effective|in effect|in force) (for|until|from)
  renewal_term:
    label: renewal term
    about: The contract renews by itself, or one party can renew it.
    topics: [renew]
    headings: [renewal, extension]
    cues:
      2:
        - (automatically|automatic) .. (renew|extend|renewal|extension|continue)
        - (renew|extend) automatically
        - (renew|extend|renewable|continue) ... (successive|additional|consecutive|further|subsequent) .. <duration>
        - (renew|extend|continue|thereafter) ... (year to year|month to month|successive)
        - (option|right) to (renew|extend) ... (agreement|term|period)
      1: [renewal (term|period), (agreement|term) .. be (renewed|extended)]
    confers: (renew|automatic renewal|right of renewal|license renewal)
    denials:
      - (agreement|contract|term) (shall|will|does) not .. renew
  renewal_notice:
    label: notice to stop renewal
    about: The notice that is needed to stop a renewal.
    topics: [renew]
    headings: [renewal]
    cues:
      2:
        - (renew|extend|successive|thereafter) ... unless ... (notice|notifies|notify)
        - (notice|notifies|notify) ... (not to renew|not to extend|non-renewal|not wish to renew|not be renewed)
        - (not to renew|not to extend|non-renewal) ... (notice|prior to)
      1:
        - <duration> ... (prior to|before|in advance of) .. (end|expiration|expiry|anniversary|renewal)
  termination_for_convenience:
    about: A party can end the contract without cause.
    clause_type: termination_for_convenience
    headings: [convenience, without cause, voluntary termination]
    cues:
      2:
        - (terminate|cancel) ... (convenience|without cause|for any reason|for any or no reason|without reason|for no reason|at will)
        - (without cause|for convenience|for any reason|no reason) ... (terminate|cancel)
        - (may|right to|entitled to|can) .. (terminate|cancel) ... at any time ... notice
        - (may|right to) .. at any time ... terminate ... notice
      1:
        - (may|right to|entitled to|can|option to) .. (terminate|cancel) ... <duration> .. notice
        - (may|right to) .. terminate ... notice .. <duration>
        - <duration> .. notice ... (may terminate|terminate this)
        - (until|unless) .. terminated by .. party ... notice
      -1:
        - (terminate|cancel) ... (if|in the event|breach|default|fails|failure|insolvent|bankruptcy|for cause|mutual)
        - (if|in the event|breach|default|fails) ... (may|right to|entitled to) .. terminate
        - ^ .. (upon|after|following|in the event of) .. (termination|expiration)
    confers: terminate .. .. (convenience|without cause)
    denials:
      - (neither party|not|cannot) .. terminate .. .. (convenience|without cause)
  post_termination_services:
    label: duties after termination
    about: A party has duties after the end, such as a transition, a sell-off or a last purchase.
    headings: [(effect|consequences|obligations|rights) .. (termination|expiration), transition, post-termination, sell-off]
    cues:
      2:
        - (termination|expiration|expiry) ... (transition|wind-down|sell-off|run-off|repurchase|buy back|last time buy)
        - (transition|sell-off|wind-down) (period|assistance|services|plan)
        - (termination|expiration|expiry) ... (continue to|right to sell|may sell|dispose of)
        - (termination|expiration|expiry) ... (sell|purchase) ... (inventory|stock|on hand)
      1:
        - <duration> (after|following|from) .. .. (termination|expiration|expiry)
        - (termination|expiration|expiry) ... (cooperate|assist|transfer|complete|fulfill|honor)
        - during the term ... <duration> thereafter
    confers: transition (services|assistance)
  governing_law:
    about: Whose law governs the contract.
    headings: [governing law, choice of law, applicable law]
    cues:
      2: [(governed|construed|interpreted) ... law, law ... <place> ... (govern|apply)]
  assignment_restriction:
    label: restriction on assignment
    about: Assigning the contract is forbidden, or needs consent or notice.
    topics: [assignment]
    headings: [assignment, assignability, successors, transfer]
    cues:
      2:
        - (not|neither|no|nor) ... (assign|assignable|transferable|assignment) ... (consent|approval|permission)
        - (without|except with) .. (consent|approval) ... (assign|transfer) ... (agreement|rights)
        - (attempted|purported|any) (assignment|transfer) ... (void|null)
      1:
        - (not|neither) .. (assign|assignable|transfer|delegate) ... (agreement|rights|obligations)
        - (assign|assignment) ... (notice|notify|notifies)
        - terminate ... (assign|assignment) .. (agreement|rights)
    forbids: assign
    denials:
      - may .. assign ... without .. .. (consent|approval|restriction|permission)
      - without .. (consent|approval) .. may .. assign
      - freely (assignable|assigned)
      - may .. assign ... no consent
  change_of_control:
    about: A merger or a change of owner needs consent or notice, or lets the other party terminate.
    topics: [assignment]
    clause_type: change_of_control
    headings: [change (of|in) (control|ownership)]
    cues:
      2:
        - change (of|in) (the|) (control|ownership|management) ... (terminate|consent|notice|notify|assignment|approval)
        - (terminate|consent|notice|notify|approval) ... change (of|in) (the|) (control|ownership|management)
        - (merger|consolidation|sale of stock|change of control) ... (deemed|constitute|considered) .. .. (assignment|transfer)
        - (terminate|notify) ... (merge|merger|acquired by|controlling interest|voting stock|voting securities|voting control)
        - (merge|merger|acquired by|controlling interest|voting stock|voting securities) ... (terminate|notify)
      1:
        - change (of|in) (the|) (control|ownership)
        - substantially all .. assets
        - <percentage> ... (voting|stock|shares|equity)
      -1: [(may|except) ... assign ... (merger|substantially all), change of control (means|shall mean)]
    denials:
      - change (of|in) control .. .. not (require|give|entitle|affect)
  non_compete:
    label: non-compete
    about: A party may not compete, or may not work in some place, field or business.
    topics: [competition]
    clause_type: non_compete
    headings: [non-competition, non-compete, compete, competing, competitive, competition]
    cues:
      2:
        - (not|neither|refrain) ... (engage|own|operate|sell|market|promote|distribute|develop|manufacture|provide|enter|participate|represent|endorse) ... (compete|competitive|competitor|competition)
        - (not|neither party shall) .. compete
        - not ... directly or indirectly ... (compete|competitive|competition|competitor|similar)
      1:
        - (compete|competitive|competitor|in competition)
        - (not|neither) ... (sell|market|distribute|solicit|promote) ... outside .. territory
        - (not|neither) ... (engage|sell|market|manufacture|develop) ... (similar to|same or similar|substantially similar)
    forbids: (compete|competitive|competitor|competition)
    denials:
      - (no|not subject to any|not bound by any) (non-compete|non-competition|restriction on competition)
      - may .. (compete|work for competitors|work for a competitor|sell competing|engage in competing)
  exclusivity:
    about: A party must deal only with the other, or the other has an exclusive right.
    topics: [competition]
    clause_type: exclusivity
    headings: [^ exclusivity, ^ exclusive, appointment, grant]
    cues:
      2:
        - (grant|appoint|engage|designate|retain|have|be) .. .. (an|the|its|their|as|sole and|a sole and) exclusive .. .. (right|license|distributor|supplier|provider|agent|reseller|dealer|sponsor|manufacturer|representative|partner|basis)
        - (purchase|buy|obtain|source|sell|supply|deal) ... exclusively (from|to|with|through)
        - (purchase|buy|obtain) .. (all|100) .. requirements
        - (not|neither) .. .. (appoint|authorize|grant|license|permit) .. .. (any other|another|any third party|others) ... (right|sell|distribute|territory|market|field)
      1:
        - (an|the|its|their|as|and|be|is|are) exclusive
        - (exclusivity|exclusively|sole source|sole supplier)
        - (not|neither) ... (enter into|sell|supply|provide|purchase) ... (any other|any third party)
      -1:
        - non-exclusive
        - exclusive (remedy|jurisdiction|property|owner|venue|of|liability|ownership|forum)
    confers: (exclusivity|exclusive right|exclusive relationship|exclusive arrangement)
    denials:
      - (agreement|contract|appointment|relationship|arrangement|engagement) (is|shall be) (non-exclusive|not exclusive)
      - appoints .. .. non-exclusive
  competitive_restriction_exception:
    label: exception to a competitive restriction
    about: A carve-out from a non-compete, from exclusivity or from a ban on soliciting customers.
    topics: [competition]
    excepts: [non_compete, exclusivity, no_solicit_of_customers]
    headings: [non-competition, non-compete, exclusivity, exceptions]
    cues:
      2:
        - (nothing|not) ... (prevent|prohibit|restrict|preclude|apply) ... (compete|competitive|competitor|competition)
        - (notwithstanding|provided|except) ... (exclusivity|exclusive right|non-compete|competing|competitive|competitor)
        - (own|ownership|hold|acquire|investment) ... <percentage> ... (publicly|stock exchange|outstanding|securities)
      1:
        - (restriction|foregoing|provision|exclusivity) ... (shall|will|does) not (apply|prevent|prohibit|restrict|preclude)
        - (notwithstanding the foregoing|provided however|for the avoidance of doubt|for clarity) ... (may|free to|right to|permitted)
        - nothing ... (prevent|prohibit|restrict|preclude)
        - (retains|reserves) the right to (sell|market|use|distribute)
  no_solicit_of_customers:
    label: no soliciting of customers
    about: A party may not solicit or deal with the other's customers or partners.
    topics: [competition, solicitation]
    clause_type: non_solicitation
    headings: [non-solicitation, no solicitation, non-solicit, non-circumvention]
    cues:
      2:
        - (solicit|divert|entice|induce|take away|call upon|call on) .. .. (customer|client|supplier|account|subscriber|member|user|business of)
        - interfere ... relationship ... (customer|client|supplier)
      1:
        - (not|neither) ... (solicit|contact|target|market to|circumvent) ... (customer|client|user|orders)
    forbids: (solicit|approach|contact) .. (customer|client)
  no_solicit_of_employees:
    label: no soliciting of employees
    about: A party may not solicit or hire the other's people.
    topics: [solicitation]
    clause_type: non_solicitation
    headings: [non-solicitation, no solicitation, non-solicit, no hire, hiring]
    cues:
      2:
        - (solicit|induce|entice|recruit|poach) ... (employee|employment|personnel|staff|employed)
        - (not|neither) .. .. (hire|offer employment|seek to employ) ... (employee|personnel|employed|staff)
      1: [general (solicitation|advertisement|advertising), (leave|terminate) .. (employ|employment)]
    forbids: (solicit|hire|recruit|employ) .. .. (employee|personnel|staff)
  non_disparagement:
    label: non-disparagement
    about: A party may not speak ill of the other.
    headings: [disparagement]
    cues:
      2: [(disparage|disparagement|derogatory|denigrate|defame|disrepute|tarnish|criticize)]
      1:
        - (harm|damage|injure|impair|detrimental|adversely|unfavorably|negatively|injurious|prejudice) ... (reputation|goodwill|good name|image)
    forbids: (disparage|criticize)
  most_favored_nation:
    label: most favoured nation
    about: A party gets terms at least as good as any that others get.
    headings: [most favored, best price, price (protection|parity)]
    cues:
      2:
        - most (favored|favorable)
        - (no less|not less|at least as|more|as) (favorable|advantageous) ... (other|third party|any)
        - (other|another|third party) ... (more favorable|better terms|lower price|lower rate|lower fee|price lower|price that is lower|greater discount)
        - (not|no) .. .. (other|another) (customer|purchaser|buyer|distributor|licensee|client) .. .. (lower|better|more favorable|pays less)
        - (lowest|best) (price|rate|pricing) ... (other|any|offered|charged)
      1:
        - (price|rate|fee|terms) ... (no higher|no greater|not exceed|not be higher|not be greater|lower than|less than) ... (other|similarly situated|comparable) .. (customer|purchaser|buyer|distributor|licensee|client)
    confers: (most favored|lowest price|best price)
  first_refusal:
    label: right of first refusal
    about: A party has a right of first refusal, first offer or first negotiation.
    headings: [first (refusal|offer|negotiation), option, (ROFR|ROFN|ROFO)]
    cues:
      2:
        - (right|option) of first
        - first (right|option|opportunity|refusal) (to|of)
        - (ROFR|ROFN|ROFO)
        - (before|prior to) .. (offering|entering|granting|selling|negotiating) ... third party ... (offer|notify|negotiate)
      1:
        - (option|right) to (purchase|acquire|match|negotiate)
        - (exercise|elect) ... (option|right) ... third party
        - first (offer|notify|negotiate)
        - (bona fide|third party) offer
    confers: first (refusal|offer|negotiation)
  price_restrictions:
    label: price restriction
    about: A party's freedom to raise or lower prices is limited.
    headings: [price (increase|adjustment|change)]
    cues:
      2:
        - (price|fee|rate|charge) ... (not|no) .. (increase|raise) ... (more than|exceed)
        - (not|no) .. (increase|raise) .. (price|fee|rate)
        - increase ... (not exceed|limited to|no more than|not more than|capped) ... <percentage>
        - (price|fee|rate) .. .. (remain|be|are) (fixed|firm|unchanged)
      1:
        - (price|fee|rate) ... (increase|adjust) ... (once|consumer price index|CPI)
        - not .. (sell|charge|price|resell) ... (less than|below|more than|in excess of) .. .. price
    forbids: (set|determine|raise|increase|change) .. price
  minimum_commitment:
    about: A party must buy, sell, pay or deliver at least some amount.
    headings: [minimum, quota, commitment, guarantee]
    cues:
      2:
        - minimum .. (purchase|order|quantity|volume|royalty|sales|commitment|requirement|guarantee|payment|revenue|fee|number|amount)
        - (purchase|order|buy|sell|deliver|spend|commit|provide|achieve|generate) .. .. (at least|a minimum of|no less than|not less than|no fewer than)
        - take or pay
      1: [(minimum|quota|shortfall), (fails|failure) to (meet|achieve|purchase|reach), guarantee ... (impressions|units|sales)]
      -1: [(insurance|coverage|occurrence|notice)]
    confers: (minimum purchase|minimum order|minimum volume|minimum quantity|minimum commitment|minimum fee|minimum number|minimum amount|minimum sales|minimum spend|purchase any|order any|buy any)
  volume_restriction:
    about: Use above some amount costs more, needs consent or is not allowed.
    headings: [maximum, (usage|volume) limit]
    cues:
      2:
        - (exceed|in excess of|more than|above|beyond) ... (additional|extra|excess|overage) (fee|charge|cost|payment)
        - (up to|maximum of|not exceed|no more than|not more than|limited to) .. .. (hours|appearances|sessions|users|copies|units|impressions|seats|visits|calls|persons|tons|transactions)
      1: [(maximum of|up to), maximum (number|quantity|volume|capacity), (appearance|session) ... (hours|days)]
      -1: [(liability|insurance|damages|interest)]
  revenue_sharing:
    label: revenue or profit sharing
    about: A party shares revenue or profit with the other.
    headings: [royalty, (revenue|profit) (share|sharing|split), commission]
    cues:
      2:
        - <percentage> .. .. (revenue|profit|sales|receipts|proceeds|income|margin)
        - (share|split|divide) .. .. (revenue|profit|proceeds)
        - (revenue|profit) ... (shared|split|divided|allocated)
        - (royalty|commission) ... <percentage>
      1: [pay ... (royalty|commission), (net|gross) (sales|revenue|profit|receipts), percentage of]
  ip_ownership_assignment:
    label: assignment of intellectual property
    about: Intellectual property that one party makes becomes the other's.
    topics: [ownership]
    headings: [ownership, inventions, work product, work .. for hire]
    cues:
      2:
        - (hereby|shall|will|agrees to) (irrevocably|) (assign|transfer) ... (title|inventions|intellectual property|copyright|patent)
        - work .. for hire
        - (developed|created|conceived|made|prepared|produced|work product|deliverables) ... (shall|will) .. (belong|property of|vest|owned by|be owned)
      1:
        - (execute|sign) ... (perfect|vest|evidence|confirm) ... (title|ownership|rights)
        - (shall|will) .. own ... (developed|created|inventions|improvements|results)
      -1: [(retain|remain)]
  joint_ip_ownership:
    label: joint intellectual property
    about: The parties own some intellectual property together.
    topics: [ownership]
    headings: [joint .. (ownership|inventions|patents|property|IP|technology)]
    cues:
      2:
        - (jointly own|own jointly|joint owner|joint ownership|co-own|co-owner|co-ownership|joint property|jointly held|owned equally)
        - undivided .. interest
      1: [joint (invention|patent|IP|intellectual|technology|know-how|work), jointly (developed|created|conceived|made)]
  license_grant:
    label: licence grant
    about: One party grants the other a licence.
    topics: [license]
    headings: [license, grant]
    cues:
      2:
        - (hereby|shall|will|agrees to) .. grant ... (license|sublicense|right to)
        - grants ... (exclusive|royalty-free|non-transferable|worldwide|perpetual) ... (license|sublicense|right)
      1: [(right|license|permission) to (use|reproduce|display|distribute|make|copy), (is|are) (hereby|) granted]
      -1: [(nothing|no|not) ... (construed|deemed) .. grant, no (other|) (license|right) .. granted]
  non_transferable_license:
    label: non-transferable licence
    about: A licence cannot be transferred or sublicensed.
    topics: [license, assignment]
    headings: [license, grant]
    cues:
      2:
        - (non-transferable|non-assignable|non-sublicensable|non-transferrable|non-sublicenseable) ... (license|right)
        - license ... (non-transferable|non-assignable|not transferable|not assignable|personal to)
      1:
        - (not|no right to|without the right to|without right to) .. .. sublicense
        - license ... not .. (assign|transfer)
  affiliate_license_licensor:
    label: licence from affiliates
    about: A licence is granted by the licensor's affiliates too, or covers their property.
    topics: [license]
    headings: [license, grant]
    cues:
      2:
        - (on behalf of itself and|for itself and|and its affiliates|cause its affiliates to|members of) .. .. grant
        - grant ... (license|right) ... (owned|controlled) by .. .. affiliates
      1: [(affiliates|subsidiaries|group) .. hereby grant]
  affiliate_license_licensee:
    label: licence to affiliates
    about: A licence extends to the licensee's affiliates.
    topics: [license]
    headings: [license, grant, sublicense]
    cues:
      2:
        - grants .. .. and .. (affiliates|subsidiaries|group) ... (license|right)
        - (sublicense|extend) .. .. (to|its) .. (affiliates|subsidiaries)
      1: [(license|sublicense) ... (affiliates|subsidiaries), (affiliates|subsidiaries) .. (may|right to) .. (use|exercise)]
  unlimited_license:
    label: unlimited licence
    about: A licence has no limit on users, copies or use.
    topics: [license]
    headings: [license, grant]
    cues:
      2:
        - unlimited .. (number|use|users|copies|license|right|access|usage|quantity|basis)
        - (enterprise|enterprise-wide|site) license
      1: [unlimited, (any number of|as many)]
      -1: [(liability|liable)]
  irrevocable_or_perpetual_license:
    label: irrevocable or perpetual licence
    about: A licence is irrevocable or has no end.
    topics: [license]
    headings: [license, grant]
    cues:
      2:
        - (perpetual|irrevocable|in perpetuity|non-terminable) ... (license|sublicense|right to)
        - (license|grant) ... (perpetual|irrevocable|in perpetuity)
  source_code_escrow:
    about: Source code is deposited with a third party, to be released on some event.
    headings: [escrow, source code]
    cues:
      2: [(source code|software|technology) ... escrow, escrow ... (source code|software|deposit materials)]
      1: [source code ... (release|deposit|bankruptcy|ceases), (release|deposit) ... source code, release (condition|event)]
    confers: (source code|software) .. escrow
  audit_rights:
    about: A party may audit the other's books, records or premises.
    headings: [audit, inspection, records]
    cues:
      2:
        - (right|may|entitled|permit|allow) ... (audit|inspect|examine|review|access) ... (books|records|accounts|facility|premises)
        - (right|entitled|permit|allow|may) .. (audit|conduct an audit)
        - (books|records) ... (available|open|subject|accessible) ... (inspection|audit|examination|review)
      1: [(audit|inspection) ... (business hours|once|notice|expense), (audit|inspection|examination) .. (reveals|discloses|shows)]
    confers: audit
    denials:
      - (may|shall) not audit
  cap_on_liability:
    about: Liability is limited in amount, in kind or in the time to claim.
    topics: [liability]
    headings: [(limitation|limit|exclusion) .. (liability|damages|remedies), ^ liability]
    cues:
      2:
        - (liable|liability|responsible|recover) ... (consequential|punitive|exemplary|indirect|incidental)
        - (liability|liable|damages) ... (exceed|be limited to|is limited to|capped)
        - (aggregate|total|maximum|cumulative|entire) liability
      1:
        - (sole|exclusive|only) (and exclusive|) (remedy|liability)
        - (action|claim|suit) ... (brought|commenced|bring) ... <duration>
    denials:
      - no (cap|limit|ceiling) (on|to) .. liability
      - liability .. .. (is|be) (unlimited|uncapped)
      - liability .. .. not (be|) capped
  uncapped_liability:
    about: Some liability has no cap, or is carved out of the cap.
    topics: [liability]
    headings: [(limitation|limit|exclusion) .. (liability|damages|remedies), ^ liability]
    cues:
      2:
        - (except|excluding|other than|save) ... ... (no event|neither party|not be liable|not exceed|no party) ... (consequential|indirect|exceed|special|amount)
        - (limitation|limit|exclusion|cap|foregoing) ... not (apply|limit) ... (indemnification|indemnity|negligence|confidentiality|misconduct|fraud|breach|liability|death)
        - nothing ... (limit|exclude|restrict) ... (liability|indemnification|damages)
        - (liability|liable) ... (unlimited|uncapped|not capped|not be capped|without limit|no limit|not limited in amount)
        - (unlimited|uncapped|no cap on|no limit on|no limit to) .. liability
      1: [(consequential|exceed) ... (except|other than|unless|provided however), (gross negligence|willful misconduct|fraud)]
  liquidated_damages:
    about: A fixed sum is due for a breach or for early termination.
    clause_type: liquidated_damages
    headings: [liquidated damages, penalty, (termination|cancellation) (fee|charge|payment)]
    cues:
      2:
        - (liquidated damages|not as a penalty|not a penalty)
        - (termination|cancellation|break-up|exit|buyout) (fee|charge|penalty|payment)
        - pay .. .. penalty
      1: [(terminate|termination|cancel) ... (shall|will) pay ... (equal to|remaining|remainder), (penalty|forfeit)]
    confers: (liquidated damages|termination fee|cancellation fee)
  warranty_duration:
    label: warranty period
    about: How long a warranty against defects lasts.
    headings: [warranty, defective, acceptance]
    cues:
      2:
        - (warrant|warranty|guarantee) ... (for|period of|within|is|be) .. <duration>
        - <duration> ... (warranty|free from defects|free of defects)
        - warranty (period|term)
      1:
        - (defect|defective|non-conforming|non-conformity|reject) ... <duration>
        - <duration> ... (defect|defective|non-conforming|non-conformity|reject)
  insurance:
    about: A party must keep insurance.
    headings: [insurance]
    cues:
      2: [(maintain|carry|obtain|procure|keep|purchase|provide) ... (insurance|coverage), additional (named|) insured]
      1: [(insurance|insurer|insured), per occurrence]
    confers: (maintain|carry|obtain|hold) .. insurance
  covenant_not_to_sue:
    about: A party may not contest the other's rights, or bring claims against it.
    headings: [not to sue, no (challenge|contest)]
    cues:
      2:
        - (not|never|neither|no time) ... (contest|challenge|attack|dispute|oppose|impugn) ... (validity|ownership|title|rights|marks|patent|trademark|enforceability)
        - (covenant|agree) not to (sue|assert|bring|institute|commence)
        - (challenge|contest) .. validity
      1:
        - (not|never|neither) ... (impair|jeopardize|inconsistent with|adversely affect) ... (title|ownership|marks|trademark|validity)
        - not .. (institute|bring|commence|assert|file) ... (action|claim|proceeding|suit) ... against
  third_party_beneficiary:
    label: third-party beneficiary
    about: Someone who is not a party can enforce the contract.
    headings: [third party (beneficiary|rights)]
    cues:
      2:
        - (is|are|be) (an|a|) (express|intended|direct and intended|expressly intended|deemed|) third party beneficiary
        - (except|other than|save) ... (third party beneficiary|confer|rights of third parties|inure to any)
        - (no third party beneficiary|any other person) ... (except|other than)
      1: [(third party|intended) beneficiary, (entitled|right) to enforce ... agreement]
      -1: [^ (nothing|no|there are no|this agreement is not|this agreement does not)]
    confers: third party beneficiary
    denials:
      - (nothing|not) ... (confer|create|give) ... (right|remedy|benefit) ... (any third party|any other person)
      - ^ no third party beneficiary
