# What is at stake in a finding. Weights run from 0 to 1, and are chosen: they order the review queue, and hide nothing.

# A finding belongs to the first issue whose `cue` is in its heading; else to the first with one of its clause's
# `topics` (provisions and clause types); else to the first whose cue is in its wording.
issues:
  Formalities:
    weight: 0.1
    topics: [notices, headings, counterparts, severability, further_assurances, interpretation]
    heading: '^notices?$|\bnotices\b|counterparts|headings|captions|severab|further assurances|table of contents|procedures?\b|mechanics|manner of|\baddress'
  Liability:
    weight: 1
    topics: [cap_on_liability, uncapped_liability, limitation_of_liability, liquidated_damages]
    cue: 'limit\w* (?:of|on) liabilit|^liability|aggregate liability|consequential|liquidated damages|\bnot (?:be )?liable'
  Indemnity:
    weight: 0.9
    topics: [indemnification]
    cue: 'indemni|hold harmless'
  Competition:
    weight: 1
    topics: [
      non_compete, exclusivity, non_solicitation, no_solicit_of_customers, no_solicit_of_employees, most_favored_nation,
      first_refusal,
    ]
    cue: '\bcompet(?:e|es|ing|ition)\b|non-?compet|solicit|exclusivity|restrictive covenant'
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
    cue: 'events? of default$|^defaults?\b|cross.default'
  Termination:
    weight: 0.9
    topics: [termination_for_convenience, termination]
    cue: '^terminat|may terminate|without cause'
  Term and renewal:
    weight: 0.9
    topics: [expiration, renewal_term, renewal_notice, term, renewal]
    cue: '^term\b|\brenew|maturity date$|initial term|^duration'
  Payment:
    weight: 0.9
    topics: [minimum_commitment, revenue_sharing, price_restrictions, payment, late_payment]
    cue: '\bfees?\b|\bprices?\b|royalt|salary|\bbonus|^compensation|\brent\b|premium|interest rate|^interest\b|applicable (?:margin|rate)|per annum|^commitments?$'
  Equity:
    weight: 0.8
    cue: 'stock options?|restricted stock|\bvest(?:s|ed|ing)?\b'
  Debt and security:
    weight: 0.8
    heading: 'indebtedness|\bliens?\b|\bdebt\b|collateral|letters? of credit|swing ?line|guarant|investments|dividends|restricted payments|sales? of assets|mergers?\b'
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

# What a passage has that binds someone.
binding: '\b(?:shall|will|must|may|hereby|agrees?|grants|appoints|assigns|undertakes|covenants|retains)\b'

# Provisions that bind a party unusually hard. A document that has one, where most of its peers do not, is told so,
# if a passage that was found for it also has the `cue`, and its title does not give the burden as its `purpose`.
burdens:
  non_compete:
    weight: 1
    says: restricts a party from competing
    purpose: 'non-? ?compet|not to compete|restrictive covenant'
    cue: '\b(?:not|no|nor|neither|refrain|prohibit\w*)\b.*\b(?:compete|engage|carry|own|sell|market|develop|provide|distribute|promote|participate|render|work|manufacture|enter|acquire|endorse)\b.*\bcompet(?:e|es|ing|ition|itors?|itive(?! bid))\b|\bnot\b[^.;]{0,60}\bcompete\b'
  exclusivity:
    weight: 1
    says: binds a party to exclusivity
    purpose: '(?<!non)(?<!non[- ])exclusiv'
    cue: '(?:grants?|appoints?|as its|be the|have the)\b[^.;]{0,80} (?:an|the|its|and) exclusive |(?:shall|will|agrees)[^.;]{0,80} exclusively (?:from|through|to|with)|(?:shall|will) not[^.;]{0,120}(?:any (?:other|third))'
  most_favored_nation:
    weight: 1
    says: promises most favoured terms
    cue: 'favou?r|(?:lower|lowest|better|best) (?:\w+ )?(?:price|rate|terms|fee)'
  first_refusal:
    weight: 0.95
    says: gives a right of first refusal, offer or negotiation
    purpose: 'first (?:refusal|offer|negotiation)'
    cue: '\b(?:ha(?:ve|s)|grants?|given?|entitled to)\b.{0,80}first (?:refusal|offer|negotiat|right|option|opportunity)|third.party.*same terms'
  liquidated_damages:
    weight: 0.9
    says: sets liquidated damages or a termination fee
    cue: '(?:\bpay\b|payable|paid|entitled|forfeit).*(?:liquidated|penalt|(?:termination|cancellation) (?:fee|charge))|(?:liquidated|penalt).*\bpay\b|terminat.*\bpay\b.*(?:amount|sum)'
  minimum_commitment:
    weight: 0.95
    says: sets a minimum commitment
    cue: '(?:shall|will|must|agrees?)\b.*(?:minimum|at least|no(?:t)? less than)|minimum.*\b(?:shall|will|must)\b'
  uncapped_liability:
    weight: 0.8
    says: leaves some liability without a cap
    cue: '(?:except|other than|excluding).*liab|(?:not|nothing).*(?:apply|limit|exclude).*(?:indemn|negligen|misconduct|breach|fraud)|unlimited'
  change_of_control:
    weight: 0.9
    says: lets a change of control end it, or needs consent to one
    purpose: 'change (?:of|in) control'
    cue: 'terminate(?!s? (?:its|their) (?:status|membership)).*(?:change (?:of|in) (?:control|ownership)|merge)|(?:change (?:of|in) (?:control|ownership)|merge).*(?:may terminate|right to terminate|deemed an assignment)|consent.*change (?:of|in) (?:control|ownership)'
  irrevocable_or_perpetual_license:
    weight: 0.85
    says: grants an irrevocable or perpetual licence
    purpose: 'perpetual|irrevocable|invention'
    cue: 'grant.*(?:perpetu|irrevocabl(?!.{0,160}\b(?:during|for) the term\b))'
  ip_ownership_assignment:
    weight: 0.75
    says: assigns intellectual property
    purpose: 'invention|proprietary (?:information|rights)|(?:property|\bip|patent|mark|copyright) (?:assignment|transfer|purchase)'
    cue: '(?:hereby|shall|will|agrees to) (?:\w+ ){0,3}(?:assign|transfer)'
  no_solicit_of_customers:
    weight: 0.85
    says: forbids soliciting customers
    purpose: 'non-? ?solicit|restrictive covenant'
    cue: '\b(?:not|no|neither)\b.*(?:solicit|divert|induce).*(?:customer|client)'
  joint_ip_ownership: {weight: 0.8, says: makes intellectual property jointly owned, cue: 'joint(?:ly)?.{0,20}own|own\w* jointly|co-own'}
  termination_for_convenience:
    weight: 0.7
    says: can be ended without cause
    cue: 'terminat.*(?:without cause|convenience|any time|any reason|no reason)'
  no_solicit_of_employees:
    weight: 0.65
    says: forbids soliciting employees
    purpose: 'non-? ?solicit|restrictive covenant'
    cue: '\b(?:not|no|neither)\b.*(?:solicit|hire|induce|recruit)'
  covenant_not_to_sue: {weight: 0.5, says: forbids a party to sue or to contest rights, cue: 'contest|challeng|\bsue\b'}
  source_code_escrow: {weight: 0.6, says: puts source code in escrow, cue: escrow, purpose: escrow}

# A document is said to have no clause of a type only if none of its `provisions` is likely, and its whole wording has
# none of the `traces`. For a type that is not here, the trace is its label.
absences:
  limitation_of_liability:
    weight: 0.95
    provisions: [cap_on_liability]
    traces: 'consequential|(?:indirect|incidental|punitive|special) (?:\w+ ){0,4}(?:damage|loss)|limit\w* (?:of|on) liab|liability[^.]{0,120}(?:exceed|limited to)|(?:sole|exclusive) remed'
  governing_law:
    weight: 0.9
    provisions: [governing_law]
    traces: '(?:govern|constru|interpret|enforced)[^.]{0,160}(?:\blaws? of|\w+ law\b)|\blaws? of[^.]{0,120}(?:govern|appl(?:y|ies)\b)|(?:governing|choice of) law'
  indemnification: {weight: 0.8, traces: 'indemn|harmless'}
  termination: {weight: 0.8, provisions: [termination_for_convenience], traces: 'terminate|cancel|rescind'}
  term:
    weight: 0.7
    provisions: [expiration, renewal_term]
    traces: '\b(?:term|duration|period) of (?:this|the) (?:\w+ )?(?:agreement|contract)\W+(?:shall|will|is)|(?:remain|continue)s? in (?:full )?(?:force|effect)[^.]{0,40}(?:until|for)|shall (?:expire|commence)|agreement shall terminate[^.]{0,40}(?:upon|on) the'
  assignment:
    weight: 0.65
    provisions: [assignment_restriction]
    traces: '\b(?:not|no|neither)\b[^.]{0,100}\b(?:assign(?:ed|able|ment)?|transferable)\b|not be transferred|may (?:\w+ )?assign'
  confidentiality: {weight: 0.7, traces: 'confidential(?:ity|\W*$| (?:info|and|or|mat|data|nature))|keep[^.]{0,80}confidential|in confidence|not (?:\w+ )?disclos|secre(?:t|cy)'}
  intellectual_property:
    weight: 0.6
    provisions: [license_grant, ip_ownership_assignment]
    traces: 'intellectual property|copyright|patent|trade ?mark|invention|proprietary right'
  license_grant: {weight: 0.4, provisions: [license_grant], traces: 'grant[^.]{0,160}(?:licen[cs]e|right to use)|hereby licen[cs]e'}
  dispute_resolution: {weight: 0.45, traces: 'arbitra|mediat|\bcourts?\b|\bvenue\b|\bjury\b|disputes? resol'}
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
