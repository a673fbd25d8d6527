# What is at stake in a finding. Weights run from 0 to 1, and are chosen: they order the review queue, and hide nothing.

# A finding belongs to the first issue whose `cue` is in its heading; else to the first with one of its clause's
# `topics` (provisions and clause types); else to the first whose cue opens its wording, or recurs in it.
issues:
  Formalities:
    weight: 0.1
    topics: [notices, headings, counterparts, severability, further_assurances, interpretation]
    heading: '^notices?$|\bnotices\b|counterparts|headings|captions|severab|further assurances|table of contents|procedures?\b|mechanics|manner of|\baddress'
  Loan administration:
    weight: 0.3
    heading: '(?:optional|voluntary) (?:prepay|termination or reduction)|^prepayments?\b|reduction (?:of|or termination of) (?:\w+ ){0,2}commitments?|borrowings?$|^requests? (?:by|for)\b|conversion|interest (?:period|election)|payments generally|\bagent(?:s|[’'']s)?\b.*(?:reliance|liabilit)|(?:successor|liability of|reliance by) (?:\w+ )?agent|evidence of debt'
  Reporting:
    weight: 0.4
    heading: 'reporting|financial (?:statements|information|reports)'
  Liquidated damages:
    weight: 1
    topics: [liquidated_damages]
    cue: 'liquidated damages|termination fee'
  Liability:
    weight: 1
    topics: [cap_on_liability, uncapped_liability, limitation_of_liability]
    cue: 'limit\w* (?:of|on) liabilit|^liability|aggregate liability|consequential|\bnot (?:be )?liable'
  Indemnity:
    weight: 0.9
    topics: [indemnification]
    cue: 'indemni|hold harmless'
  Competition:
    weight: 1
    topics: [non_compete, exclusivity, non_solicitation, no_solicit_of_customers, no_solicit_of_employees]
    cue: '\bcompet(?:e|es|ing|ition)\b|non-?compet|solicit|exclusivity|restrictive covenant'
  First refusal: {weight: 0.9, topics: [first_refusal], cue: 'right of first (?:refusal|offer|negotiation)'}
  Most favoured terms: {weight: 1, topics: [most_favored_nation], cue: 'most.favou?red'}
  Severance:
    weight: 1
    cue: 'severance|salary continu|termination (?:pay|benefit)|separation (?:pay|benefit)|good reason|\bcobra\b'
  Change of control:
    weight: 0.9
    topics: [change_of_control]
    cue: 'change (?:of|in) control'
  Financial covenants:
    weight: 1
    cue: '(?:leverage|coverage|debt|current|capitali[sz]ation|ebitda) ratio|net worth|^financial (?:covenant|condition)|capital expenditures'
  Default:
    weight: 0.9
    heading: 'events? of default$|^defaults?\b|cross.default|^material (?:indebtedness|debt)$'
  Termination:
    weight: 0.9
    topics: [termination_for_convenience, termination]
    cue: '^terminat|may terminate|without cause'
  Term and renewal:
    weight: 0.9
    topics: [expiration, renewal_term, renewal_notice, term, renewal]
    cue: '^term\b|\brenew|maturity date$|initial term|^duration'
  Minimum commitment: {weight: 0.9, topics: [minimum_commitment], heading: 'minimum (?:purchase|order|volume|quantit|commitment|royalt)'}
  Payment:
    weight: 0.9
    topics: [revenue_sharing, price_restrictions, payment, late_payment]
    cue: '\bfees?\b|\bprices?\b|royalt|salary|\bbonus|^compensation|\brent\b|premium|interest rate|^interest\b|applicable (?:margin|rate)|per annum|^commitments?$'
  Equity:
    weight: 0.8
    cue: 'stock options?|restricted stock|\bvest(?:s|ed|ing)?\b'
  Debt and security:
    weight: 0.8
    heading: 'indebtedness|\bliens?\b|negative pledge|\bdebt\b|collateral|letters? of credit|swing ?line|guarant|investments|dividends|restricted payments|sales? of assets|mergers?\b'
  Intellectual property:
    weight: 0.9
    topics: [ip_ownership_assignment, joint_ip_ownership, irrevocable_or_perpetual_license, license_grant, intellectual_property,
      source_code_escrow, covenant_not_to_sue]
    cue: 'intellectual property|inventions|^licen[cs]e'
  Law and disputes:
    weight: 0.8
    topics: [governing_law, dispute_resolution, arbitration, jurisdiction, jury_waiver]
    cue: 'governing law|governed by|choice of law|arbitrat|^jurisdiction|\bjury\b'
  Confidentiality:
    weight: 0.7
    topics: [confidentiality, data_protection]
    cue: 'confidential information|^confidential|secrecy|non-?disclosure'
  Assignment:
    weight: 0.6
    topics: [assignment_restriction, assignment]
    heading: '^assignment'
  Warranties:
    weight: 0.6
    topics: [warranty_duration, warranties, warranty_disclaimer]
    heading: 'warrant(?:y|ies)'
  Insurance:
    weight: 0.6
    topics: [insurance]
    heading: 'insurance'
  Background:
    weight: 0.15
    topics: [recitals, entire_agreement]
    heading: '^recitals|^witnesseth|entire agreement'

# The words before a figure, then `#` for it, then the words after it. A `particular` is settled anew for each deal, and
# so says little when it changes. A bare number is surely a quantity only where it reads as a `quantity`.
particular: '(?:salary|bonus|(?:base|incentive|annual) compensation|allowance|(?:purchase|exercise|contract) price|principal (?:amount|sum) of|sublimit|commitment(?: amount)?\W* (?:shall )?mean|being initially)(?:(?!exceed|excess|less than|times|multipl).)*#|\b(?:attn|attention|facsimile|suite)\b.{0,40}#|# (?:\w+ )?interest periods|# (?:\w+ ){0,2}(?:shares|options|units)\b|(?:multiples?|increments?|minimum (?:aggregate )?amount) of #|#.*(?:integral|multiples? (?:of|thereof))'
quantity: '(?:than|exceed\w*|excess of|least|most|up to|plus|minus|equal to|within|under|over|(?:maximum|minimum|ratio|limit|age|total) of|limited to|[:=|]) ?#|# ?(?:to 1|:1|times|basis points)'

# A party that lends or arranges. Many unrelated deals share one, and one borrower's deals seldom have quite the same.
financier: '(?i)bank|\bn\.a\b|national association|trust company|capital\b|securities|markets|credit|citicorp'

# What a passage has that binds someone.
binding: '\b(?:shall|will|must|may|hereby|agrees?|commits|grants|appoints|assigns|undertakes|covenants|retains)\b'

# The words of a title that do not tell one kind of contract from another.
untelling: [
  agreement, agreements, contract, master, form, amended, restated, exclusive, exhibit, sample, general, global, joint,
  between, number, first, second, third, with, this, corp, company, corporation, limited,
]

# Provisions that bind a party unusually hard. A document that has one, where most of its peers do not, is told so,
# if a passage that was found for it has the `cue` and not the `unless`, and its title does not give the burden as its
# `purpose`. The `weight` is that of a passage that is `grave` too; any other has less at stake.
burdens:
  non_compete:
    weight: 1
    says: restricts a party from competing
    purpose: 'non-? ?compet|not to compete|restrictive covenant'
    cue: '\b(?:not|no|nor|neither|refrain|prohibit\w*)\b.*\b(?:compete|engage|carry|own|sell|market|develop|provide|distribute|promote|participate|render|work|manufacture|enter|acquire|endorse|represent|offer)\b.*\bcompet(?:e|es|ing|ition|itors?|itive(?! bid))\b|\bnot\b[^.;]{0,60}\bcompete\b'
    unless: '\bnothing\b|not (?:be deemed|prohibit|prevent|restrict|preclude|apply)|\blinks?\b|\bdisclose\b|^(?!.*(?:after|following|years?|months))(?=.*\bduring\b.{0,60}(?:employ|render services))'
    grave: 'directly or indirectly|any other business|thereafter|(?:after|following) (?:the )?(?:\w+ ){0,3}(?:termination|expiration|closing)|period|(?:products?|services|business)[^.;]{0,40}\bcompet|compet\w+ (?:products?|business)'
  exclusivity:
    weight: 1
    says: binds a party to exclusivity
    purpose: '(?<!non)(?<!non[- ])exclusiv'
    cue: '(?:grants?|appoints?|as its|be the|have the)\b[^.;]{0,80} (?:an|the|its|and) exclusive |(?:shall|will|agrees)[^.;]{0,80} (?:exclusively|solely|only) (?:from|through)|(?:shall|will|agrees)[^.;]{0,80} exclusively (?:to|with)|(?:shall|will) not (?:\w+,? ){0,6}(?:grant|appoint|sell|supply|purchase|enter|endorse|license|permit)[^.;]{0,120}any (?:other|third)'
    unless: 'exclusive (?:remed|propert|owner|jurisdiction|control|right,? title|rights? (?:in and to|to (?:control|enforce|prosecute|defend)))'
    grave: 'exclusive (?:\w+ ){0,2}(?:provider|supplier|source|vendor|manufacturer|reseller|sponsor|carrier|partner)|(?:exclusively|solely|only) (?:from|through|to|with)|requirements|(?:shall|will) not'
  most_favored_nation:
    weight: 1
    says: promises most favoured terms
    cue: '(?:most|more|less|as) favou?r|(?:lower|lowest|better|best) (?:\w+ )?(?:price|rate|terms|fee)'
    grave: '\b(?:other|third|any) (?:\w+ ){0,2}(?:customer|part|purchaser|licensee|distributor|reseller|client|person|compan|entit|buyer|sponsor|advertiser)|most.favou?red'
  first_refusal:
    weight: 0.95
    says: gives a right of first refusal, offer or negotiation
    purpose: 'first (?:refusal|offer|negotiation)'
    cue: '\b(?:ha(?:ve|s)|grants?|given?|entitled to)\b.{0,80}first (?:refusal|offer|negotiat|right|option|opportunity)|third.party.*same terms|shall first offer'
    unless: 'first right(?:, but not the obligation,)? to (?:\w+,? ){0,3}(?:prosecut|enforce|defend|bring|control|initiate|institute|file)'
    grave: '\bright of first|first (?:right|option|offer)|same terms'
  liquidated_damages:
    weight: 0.9
    says: sets liquidated damages or a termination fee
    cue: '(?:\bpay\b|payable|paid|entitled|forfeit).*(?:liquidated|penalt|(?:termination|cancellation) (?:fee|charge))|(?:liquidated|penalt).*\bpay\b|terminat.*\bpay\b.*(?:amount|sum)'
    unless: 'interest rate|\boverdue|late (?:payment|fee|charge)|(?:without|no|any) (?:\w+ or )?penalt|unenforceable|\bsalary|\bseverance|(?:executive|employee)[’'']s employment'
    grave: '(?:amount|sum|fee|payment|damages|charge)s? (?:\w+ ){0,3}(?:equal to|calculated|of [^.;]{0,50}[\d*])|[$€£] ?[\d\[*]|\d ?%|\bper (?:day|week|month)|forfeit'
  minimum_commitment:
    weight: 0.95
    says: sets a minimum commitment
    cue: '\b(?:shall|will|must|agrees?|commits?)\b[^.;]{0,80}\b(?:purchase|buy|order|pay|spend|sell|fund|invest|deliver|supply|provide|achieve|generate)\b[^.;]{0,100}(?:minimum|at least|not? less than)|minimum (?:\w+ ){0,2}(?:royalt|purchase|fee|payment|quantit|volume|commitment|guarantee|order)[^.;]{0,80}\b(?:shall|will|must) (?:be|pay)\b'
    unless: 'multiples? of|increments|prepay|borrow|insurance|coverage|unable to sell|net worth|\bnotice\b|reasonable efforts|single (?:purchase )?order|\bsalary'
    grave: '\b(?:purchase|buy|order|pay|spend|fund|invest)\b[^.;]{0,100}(?:minimum|at least|not? less than)|minimum (?:\w+ ){0,2}(?:royalt|purchase|fee|payment|guarantee)'
  uncapped_liability:
    weight: 0.8
    says: leaves some liability without a cap
    cue: '(?:except|other than|excluding).*liab|(?:not|nothing).*(?:apply|limit|exclude).*(?:indemn|negligen|misconduct|breach|fraud)|unlimited'
    grave: 'unlimited|fully liable|(?:indemn|confidential).*(?:total|aggregate|maximum) liability|(?:\bcap|limitations?) (?:\w+ ){0,6}not apply.*(?:indemn|confidential)'
  change_of_control:
    weight: 0.95
    says: lets a change of control end it, or needs consent to one
    purpose: 'change (?:of|in) control'
    cue: 'terminate(?!s? (?:its|their) (?:status|membership)).*(?:change (?:of|in) (?:the )?(?:control|ownership)|merge)|(?:change (?:of|in) (?:control|ownership)|merge).*(?:may(?:,[^,]*,)? terminate|right to terminate|deemed (?:to be )?an? \W?(?:assignment|transfer))|consent.*change (?:of|in) (?:control|ownership)'
    unless: 'may assign|without (?:the )?consent|no sooner|\bemployment\b'
    grave: 'may(?:,[^,]*,)? (?:\w+ )?terminate|may be terminated|right to terminate|consent'
  irrevocable_or_perpetual_license:
    weight: 0.85
    says: grants an irrevocable or perpetual licence
    purpose: 'perpetual|irrevocable|invention'
    cue: 'grant.*(?:perpetu|irrevocabl(?!.{0,160}\b(?:during|for) the term\b))'
    grave: '(?<!non)(?<!non-)(?<!non- )(?<!non )exclusive.*perpetu|perpetu.{0,60}(?<!non)(?<!non-)(?<!non- )(?<!non )exclusive'
  ip_ownership_assignment:
    weight: 0.6
    says: assigns intellectual property
    purpose: 'invention|proprietary (?:information|rights)|(?:property|\bip|patent|mark|copyright) (?:assignment|transfer|purchase)'
    cue: '(?:hereby|shall|will|agrees to) (?:\w+ ){0,3}(?:assign|transfer)'
    unless: 'goodwill|\b(?:not|no|neither)\b (?:\w+ ){0,3}(?:assign|transfer)'
    grave: '^(?!.*(?:to the extent|in the event|\bif\b))'
  no_solicit_of_customers:
    weight: 0.85
    says: forbids soliciting customers
    purpose: 'non-? ?solicit|restrictive covenant'
    cue: '\b(?:not|no|neither)\b.*(?:solicit|divert|induce).*(?:customer|client)'
    grave: &afterwards 'thereafter|(?:after|following) (?:the )?(?:\w+ ){0,3}(?:termination|expiration|closing)|(?:years?|months) (?:after|following|from)'
  joint_ip_ownership:
    weight: 0.8
    says: makes intellectual property jointly owned
    cue: 'joint(?:ly)?.{0,20}own|own\w* jointly|co-own'
    grave: '^(?!.*(?:joint (?:\w+ )?(?:invention|patent|know|technolog|ip\b|intellectual)|(?:made|developed|conceived|created|invented) jointly|jointly.(?:made|developed|conceived|created|invented)))'
  termination_for_convenience:
    weight: 0.75
    says: can be ended without cause
    cue: '(?:terminate this (?:\w+ )?(?:agreement|contract)|(?:agreement|contract) may be terminated).*(?:without cause|convenience|any time|any reason|no reason)'
    purpose: 'employ|construction'
    unless: 'for cause|breach|default|\bif\b|^should|in the event|any time (?:after|following|within)'
    grave: '^(?!.*\b(?:either|any|each|both) (?:of the )?part)'
  no_solicit_of_employees:
    weight: 0.65
    says: forbids soliciting employees
    purpose: 'non-? ?solicit|restrictive covenant'
    cue: '\b(?:not|no|neither)\b.*(?:solicit|hire|induce|recruit)'
    grave: *afterwards
  covenant_not_to_sue: {weight: 0.5, says: forbids a party to sue or to contest rights, cue: 'contest|challeng|\bsue\b'}
  source_code_escrow: {weight: 0.7, says: puts source code in escrow, cue: escrow, purpose: escrow}

# A document is said to have no clause of a type only if none of its `provisions` is likely, and its whole wording has
# none of the `traces`. For a type that is not here, the trace is its label. Little is at stake in a contract whose
# title says that it has `no_need` of the clause.
absences:
  limitation_of_liability:
    weight: 0.95
    provisions: [cap_on_liability]
    no_need: 'credit|loan|\bnote\b|guarant|employ|severance|separation|disclosure|confidentiality'
    traces: 'consequential|(?:indirect|incidental|punitive|special) (?:\w+ ){0,4}(?:damage|loss)|limit\w* (?:of|on) liab|liability[^.]{0,120}(?:exceed|limited to)|(?:sole|exclusive) remed'
  governing_law:
    weight: 0.9
    provisions: [governing_law]
    traces: '(?:govern|constru|interpret|enforced)[^.]{0,160}(?:\blaws? of|\w+ law\b)|\blaws? of[^.]{0,120}(?:govern|appl(?:y|ies)\b)|(?:governing|choice of) law'
  indemnification: {weight: 0.8, traces: 'indemn|harmless', no_need: 'employ|severance|separation|disclosure|confidentiality'}
  termination: {weight: 0.8, provisions: [termination_for_convenience], traces: 'terminate|cancel|rescind'}
  term:
    weight: 0.55
    provisions: [expiration, renewal_term]
    no_need: 'severance|separation|release|settlement|assignment|intellectual property|credit|loan|construction'
    traces: '\b(?:term|duration|period) of (?:this|the) (?:\w+ )?(?:agreement|contract)\W+(?:shall|will|is)|(?:remain|continue)s? in (?:full )?(?:force|effect)[^.]{0,40}(?:until|for)|shall (?:expire|commence)|agreement shall terminate[^.]{0,40}(?:upon|on) the'
  assignment:
    weight: 0.5
    provisions: [assignment_restriction]
    traces: '\b(?:not|no|neither)\b[^.]{0,100}\b(?:assign(?:ed|able|ment)?|transferable)\b|not be transferred|may (?:\w+ )?assign'
  confidentiality: {weight: 0.7, traces: 'confidential(?:ity|\W*$| (?:info|and|or|mat|data|nature))|keep[^.]{0,80}confidential|in confidence|not (?:\w+ )?disclos|secre(?:t|cy)'}
  intellectual_property:
    weight: 0.45
    provisions: [license_grant, ip_ownership_assignment]
    traces: 'intellectual property|copyright|patent|trade ?mark|invention|proprietary right'
  license_grant: {weight: 0.4, provisions: [license_grant], traces: 'grant[^.]{0,160}(?:licen[cs]e|right to use)|hereby licen[cs]e'}
  dispute_resolution: {weight: 0.45, traces: 'arbitra|mediat|\bcourts?\b|\bvenue\b|\bjury\b|disputes? resol'}
  jury_waiver: {weight: 0.3, traces: '\bjury\b'}
  jurisdiction: {weight: 0.3, traces: '\bcourts?\b|\bvenue\b|arbitra'}
  force_majeure: {weight: 0.45, traces: 'majeure|acts? of god|beyond[^.]{0,60}control'}
  payment: {weight: 0.4, traces: '\bpa(?:y|ys|id|yable|yment)\b|\bfees?\b|\bprice'}
  warranties: {weight: 0.4, traces: '\bwarrant|\brepresents?\b'}
  insurance: {weight: 0.45, provisions: [insurance], traces: 'insurance|\binsured'}
  audit: {weight: 0.4, provisions: [audit_rights], traces: '\baudit|(?:inspect|examin)[^.]{0,100}(?:books|records)'}
  exclusivity: {weight: 0.2, provisions: [exclusivity], traces: '(?:^|[^-n ]) ?exclusiv(?:ity|ely|e (?:\w+ )?(?:right|licen|distribut|provider|supplier|agent|basis|sponsor|resell))|(?:only|sole) (?:distribut|supplier|provider|reseller)|\bnot\b[^.]{0,60}enter into[^.]{0,80}(?:third|other) part'}
  non_compete: {weight: 0.2, provisions: [non_compete], traces: '\bcompet(?:e|ing|it)'}
  non_solicitation: {weight: 0.2, provisions: [no_solicit_of_customers, no_solicit_of_employees], traces: 'solicit|entice'}
  change_of_control: {weight: 0.2, provisions: [change_of_control], traces: 'change (?:of|in) (?:\w+ ){0,2}(?:control|ownership)|merge'}
  termination_for_convenience:
    weight: 0.3
    provisions: [termination_for_convenience]
    traces: '(?:terminat|cancel)[^.]{0,150}(?:without cause|convenience|any (?:time|reason)|no reason)'
  liquidated_damages: {weight: 0.2, provisions: [liquidated_damages], traces: 'liquidated|penalt|termination (?:fee|charge)'}
  renewal: {weight: 0.3, provisions: [renewal_term], traces: '\brenew|\bexten(?:d|ded|sion)\b[^.]{0,40}(?:term|agreement|year|month)'}
