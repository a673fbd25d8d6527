# A type that a provision names as its `clause_type` needs no cues: the provision finds its clauses.
clause_types:
  definitions:
    headings: [definition, defined terms]
    cues:
      9: [^ .. (means|shall mean|will mean|shall have the meaning|has the meaning|shall refer to)]
      4: [following (terms|words|expressions) ... meaning]
  recitals:
    headings: [recitals, background, witnesseth]
    cues:
      8: [^ whereas]
      5: [now therefore]
  interpretation:
    headings: [interpretation, construction]
    cues:
      4:
        - singular .. plural
        - (construed|interpreted) .. against ... (drafter|drafted|drafting|prepared)
        - (including|include) ... (deemed|construed) ... without limitation
        - rule of (strict|) construction
  headings:
    is_a: interpretation
    headings: [headings, captions, titles]
    cues:
      8: [(headings|captions|titles) ... (convenience|reference only|reference purposes|ease of reference)]
      5:
        - (headings|captions) ... (not|no) ... (affect|interpretation|construction|construing|interpreting|meaning|part of)

  term:
    important: true
    headings:
      - ^ term $
      - term of .. agreement
      - duration
      - initial term
      - ^ term and
      - (agreement|contract|license) term
      - commencement
      - contract period
    cues:
      5:
        - ^ .. (term|duration) of (this|the) .. (agreement|contract|franchise|license|lease|appointment) (shall|will|is|commences|begins)
        - initial (term|period) (of|shall|will)
        - (agreement|contract|term) .. (shall|will) (commence|begin|start)
        - (agreement|contract|term) (commences|begins|starts) on
      4:
        - (agreement|contract|term) ... (continue|remain) ... (until|through|for a period|for a term|for an initial)
        - (agreement|contract) .. (shall|will) expire
        - unless (earlier|sooner|otherwise) terminated
        - unless terminated (earlier|sooner)
      2:
        - (agreement|contract) .. (become|be|is) effective
        - (continue|remain) in .. (force|effect)
        - (term|period) of <duration>
        - initial term
  renewal:
    is_a: term
    important: true
    headings:
      - ^ (automatic|) renewal (term|period|option|) $
      - ^ extension of .. term
      - option to (renew|extend)
      - right of renewal
    cues:
      6:
        - automatically .. (renew|extend) ... (term|period|year|month)
        - (renew|extend) automatically
        - (renew|extend) ... (successive|additional|consecutive|further) .. <duration>
        - (renew|extend|continue|thereafter) ... (year to year|month to month)
        - (renew|renewable|continue) ... successive .. (term|period)
        - automatic .. (renewal|extension)
        - thereafter .. automatically continue
        - automatically continue .. (until|for)
      4:
        - (option|right) to (renew|extend) .. (agreement|term|franchise|license)
        - right of renewal
        - (agreement|term) (may|can|shall|will) be (renewed|extended)
        - (renew|renewable) ... for .. <duration>
        - may (renew|extend) .. (agreement|term)
      2: [renewal (term|period), (intention|intent|election|desire) not to renew, non-renewal]
  termination:
    important: true
    headings: [termination, terminate, events of default, ^ default $]
    cues:
      5:
        - (may|right to|entitled to|option to|can) .. terminate (this|the) .. (agreement|contract)
        - (agreement|contract) (may|can) .. be .. terminated
      4:
        - (agreement|contract) (shall|will) .. (automatically|immediately) terminate
        - (agreement|contract) (shall|will) terminate (automatically|immediately)
        - may .. (terminate|suspend) .. (your|account|access)
        - (agreement|contract) (shall|will) terminate (upon|if|in the event)
      2:
        - material breach
        - (cure|remedy) ... within <duration>
        - (insolvent|bankrupt|bankruptcy)
        - benefit of .. creditors
        - notice of termination
        - may ... terminate
  termination_for_convenience:
    is_a: termination
    important: true
    headings: [(termination|terminate) .. (convenience|without cause|at will), voluntary termination]
  effect_of_termination:
    headings:
      - (effect|consequences|obligations|rights|duties) .. (termination|expiration|expiry)
      - post-termination
    cues:
      5: [^ .. (upon|on|after|following|in the event of) .. (termination|expiration|expiry)]
      2:
        - (termination|expiration) ... (return|cease|destroy)
        - termination ... (not|without) .. (relieve|release|prejudice|affect)
  survival:
    headings: [survival, survive]
    cues:
      5: [survive ... (termination|expiration|expiry|cancellation|closing|execution|completion)]
      3: [(sections|articles|provisions|clauses) ... survive]
      2: [(shall|will) survive, by (their|its) (nature|terms)]

  license_grant:
    is_a: intellectual_property
    important: true
    headings:
      - ^ grant of .. (license|rights)
      - license grant
      - ^ (license|grant) $
      - ^ license to
      - (trademark|software|patent|content) license $
    cues:
      7:
        - (hereby|shall|will|agrees to) .. grant ... (license|sublicense)
        - grants ... (non-exclusive|exclusive|royalty-free|non-transferable|worldwide|perpetual) ... (license|sublicense|right)
        - hereby grants ... right .. to (use|reproduce|display|distribute|make|copy|sell|market)
      4:
        - grants (to|) ... (right|license|permission) to (use|reproduce|display|distribute|make|copy|sell|market|access|advertise|promote)
        - grants (to|) .. a ... license ... to (use|reproduce|display|distribute|make|copy|sell|market|access)
        - (is|are) hereby granted .. (right|license)
        - hereby (provides|gives) ... license
        - hereby licenses
        - (shall|will) have .. (non-exclusive|exclusive|royalty-free|perpetual) ... license
      1: [royalty-free, non-transferable, right to (grant|) sublicense]
      -6: [(nothing|no) ... (construed|deemed) .. grant, (does|do|shall|will|has) not grant, nothing .. grant]
      -3: [no (other|) (license|right) .. granted, except for .. (rights|licenses) .. granted]
  use_restrictions:
    headings: [restrictions, prohibited (uses|conduct|activities), acceptable use]
    cues:
      5: [not ... (reverse engineer|decompile|disassemble)]
  intellectual_property:
    important: true
    headings:
      - intellectual property
      - ownership
      - proprietary rights
      - inventions
      - trademarks
      - patents
      - reservation of rights
      - work product
    cues:
      4:
        - (own|retain|assigns) .. all .. title
        - (sole|exclusive) property of
        - (sole|exclusive) owner of
        - work (made|) for hire
        - (remain|be) the property of
        - jointly own
      2:
        - (intellectual property|proprietary) rights
        - goodwill ... inure
        - (prosecute|prosecution) ... patent
        - title and interest
  appointment:
    headings: [appointment, engagement]
    cues:
      5: [hereby (appoints|engages|retains), appoints ... (distributor|agent|reseller|representative)]
      2: [accepts (such|the|this) (appointment|engagement)]
  exclusivity:
    important: true
    headings: [^ exclusivity, ^ exclusive]
  non_compete:
    label: non-compete
    important: true
    headings: [non-competition, non-compete, not to compete, competing, competitive (products|activities)]
  non_solicitation:
    label: non-solicitation
    important: true
    headings: [non-solicitation, no solicitation, non-solicit, no hire]
  services:
    headings: [^ services $, scope of (work|services), ^ duties, responsibilities]
    cues:
      4: [(shall|will|agrees to) (provide|perform) .. services (described|set|specified|listed)]
  support:
    label: support and service levels
    headings: [support, maintenance, service levels, training]
    cues:
      4: [provide .. (technical support|maintenance|training), (uptime|service credit|response time)]
  orders:
    label: orders and forecasts
    headings: [orders, forecast, ordering, minimum (purchase|order|quantity)]
    cues:
      4:
        - (submit|place|issue|accept) .. purchase orders
        - rolling .. forecast
        - minimum (purchase|order) (quantity|requirement|commitment)
  delivery:
    headings: [delivery, shipment, shipping, risk of loss]
    cues:
      4: [risk of loss, title .. pass, (FOB|FCA|EXW|Incoterms)]
      2: [(deliver|ship) .. (products|goods), delivery date]
  acceptance:
    label: acceptance and quality
    headings: [acceptance, rejection, quality, non-conforming, recall]
    cues:
      4:
        - (reject|rejection) ... (conform|defective|specifications)
        - deemed .. accepted
        - acceptance (test|criteria)
  marketing:
    headings: [marketing, advertising, promotion]
    cues:
      4: [efforts to .. (promote|market|advertise)]

  payment:
    important: true
    headings:
      - payment
      - fee
      - price
      - pricing
      - compensation
      - royalty
      - invoice
      - commission
      - consideration
      - remuneration
      - charges
    cues:
      4:
        - (shall|will|agrees to|must) pay ... (fee|royalty|price|commission|invoice)
        - (due|payable|paid) .. within <duration>
        - (shall|will|agrees to) pay ... <money>
        - payments .. (shall|will) be made
      2: [invoice, wire transfer, net sales, (prices|fees) (shall|will|are)]
  late_payment:
    is_a: payment
    headings: [late (payment|fee|charge), overdue, interest on]
    cues:
      5:
        - (late|overdue|past due|unpaid|not paid) ... interest ... (rate|per month|per annum)
        - (bear|accrue) interest
        - late (fee|charge|payment charge)
  taxes:
    headings: [tax, withholding, VAT]
    cues:
      5:
        - (responsible|pay|liable|bear|borne|exclusive of|not include) ... taxes
        - taxes ... (borne|paid by|responsibility)
      3: [(sales|use|excise|value-added|withholding|income) tax, (taxing|tax) authority]
      2: [taxes ... (levied|imposed|assessed), tax returns]
  expenses:
    headings: [expenses, ^ costs $]
    cues:
      6: [(bear|pay|responsible for) .. (its|their|his) (own|respective) .. (costs|expenses|fees)]
      4:
        - reimburse ... (expenses|costs)
        - (expenses|costs) ... (borne|paid) by
        - (expenses|costs) ... party incurring
        - (bear|pay|responsible for) .. (all|any) .. (costs|expenses)
        - (expenses|costs) ... reimbursed
      2: [out-of-pocket, travel ... expenses, expenses ... (negotiation|preparation), expenses incurred]
  audit:
    label: audit rights
    is_a: records
    important: true
    headings:
      - audit
      - ^ inspection
      - right to inspect
      - access to .. (records|books)
      - (books|records) .. inspection
    cues:
      6:
        - (right|may|entitled|permit|allow) ... (audit|inspect|examine) ... (books|records|accounts|facility|premises|place of business)
        - (right|entitled|permit|allow) .. to audit
        - (books|records) ... (available|open|subject|accessible) ... (inspection|audit|examination|review|auditors)
      4:
        - (such|any|the|each) (audit|inspection|examination) .. (shall|will|may)
        - (review|available|access) ... records ... business hours
        - auditors .. access
        - (permit|allow|give|grant) ... access ... (verify|books and records|compliance)
        - access to ... (books|records) ... (business hours|audit|verify|inspect)
        - (conduct|perform|request|carry out) .. audit
        - (right|entitled|permitted|may) .. (conduct|perform|make|carry out) .. inspection
        - (right|entitled|permit|allow) ... review .. (books|records)
        - (make|made) .. (books|records) .. available .. (notice|request|business hours)
        - available ... (inspection|audit) .. (books|records)
        - (permit|right|entitled|may) ... (enter|visit|access) ... (premises|facility|location|site) ... (inspect|audit)
        - (books|records) ... permit .. (examination|inspection|audit)
      2:
        - (normal|regular) business hours
        - (audit|inspection|examination) .. (reveals|discloses|shows)
        - underpayment
        - independent .. (accountant|auditor|accounting firm)
        - (cost|expense) of .. audit
  records:
    label: records and reports
    headings: [records, reports, reporting]
    cues:
      4:
        - (keep|maintain) .. (accurate|complete) .. (books|records)
        - (provide|submit|deliver|furnish) .. (monthly|quarterly|annual|written) report

  confidentiality:
    important: true
    headings: [confidentiality, confidential, non-disclosure, proprietary information]
    cues:
      4:
        - (not|neither) ... (disclose|divulge) ... (confidential|proprietary|third party|any person|information)
        - (keep|hold|treat|maintain|held|kept|treated) ... (confidential|in confidence|strict confidence|strictest confidence)
        - (confidentiality|non-disclosure) .. agreement
        - confidential information ... (not|only) .. (disclose|use)
      3: [confidential information]
      2: [(receiving|disclosing) party, need to know, public domain, trade secrets, confidentiality]
  data_protection:
    important: true
    headings: [data (protection|security|processing), privacy, personal (data|information)]
    cues:
      4:
        - (process|collect|use|share|protect|transfer) ... personal (data|information)
        - data protection (law|legislation|act)
      2: [GDPR, privacy policy, data subject]
  publicity:
    headings: [publicity, press release, announcement, public (statement|disclosure), use of name]
    cues:
      6: [(press|news|media|publicity) release, (public|press) (announcement|statement)]
      4: [(publicity|publicize), (not|neither) ... use the name ... (consent|approval)]
  warranties:
    label: representations and warranties
    important: true
    headings: [warranty, representations]
    cues:
      5: [represents and warrants, warrants and represents, represents warrants, warrants (that|to)]
      4: [duly (organized|incorporated) .. existing, (power|right) and authority to (enter|execute)]
      2: [free (from|of) defects, valid and binding obligation]
  warranty_disclaimer:
    is_a: warranties
    important: true
    headings: [disclaimer, no (other|) warranty]
    cues:
      5: [disclaims ... warranty, merchantability, provided .. as is]
      4: [makes (no|any) .. (warranty|representation) ... implied]
  indemnification:
    important: true
    headings: [indemnification, indemnity, indemnify, hold harmless]
    cues:
      6: [(shall|will|agrees to|hereby|must|undertakes to) .. indemnify, hold ... harmless]
      4:
        - (indemnified|indemnifying) party
        - (indemnitee|indemnitor)
        - (shall|will|agrees to) .. defend ... (claim|suit|action)
      2: [from and against, (defense|settlement) of .. claim, indemnify]
  limitation_of_liability:
    important: true
    headings:
      - (limitation|limit|exclusion|cap) (of|on) .. (liability|damages|remedies)
      - (sole|exclusive) remedy
      - limited liability $
      - consequential (damages|loss)
      - liability (cap|limit|limitation)
      - ^ liability $
    cues:
      7:
        - (liable|liability|responsible|entitled|recover) ... (consequential|punitive|exemplary|indirect damages|indirect loss|indirect losses)
        - (liability|liable) ... (exceed|limited to the|be limited to|is limited to|capped) ... (amount|fees|paid|payable|price|sum|payments)
        - liability ... (exceed|be limited to|is limited to|capped at) .. <money>
        - (aggregate|total|maximum|cumulative|entire) liability
      4:
        - (in no event|under no circumstances) ... (liable|liability) ... (damages|loss)
        - (exclude|limit) .. liability for
        - (special|incidental|indirect) .. consequential
        - (action|claim) ... brought ... more than <duration> after
        - (sole|exclusive|entire|only) (and exclusive|) (remedy|liability|obligation and liability)
        - (damages|responsibility|claims) ... (not|no circumstance) .. exceed
      2:
        - possibility of such
        - (lost profits|loss of profits)
        - (not|neither party shall|neither party will) be liable
      -3: [(hold|save) .. harmless]
  liquidated_damages:
    important: true
    headings: [liquidated damages, penalty]
  insurance:
    important: true
    headings:
      - insurance $
      - insurance (and|requirement|required|coverage|cover|obligation|provision|limit|certificate|policy|to be|by)
    cues:
      6:
        - (maintain|carry|obtain|procure|keep in force|purchase|take out) ... (liability insurance|insurance coverage|insurance policy|policies of insurance)
        - additional (named|) insured
        - (shall|will|agrees to|must) .. (maintain|carry|obtain|procure) .. insurance
      4:
        - certificate of insurance
        - (general|product|professional|automobile|employer's|public) liability ... (insurance|coverage|occurrence|limit)
        - per occurrence
        - (such|all|required) (insurance|policies of insurance) .. (shall|will|must)
        - (maintain|carry) ... insurance
      2:
        - workers .. compensation
        - (insurer|insurance company|insurance carrier) ... (rating|rated|reputable)
        - self-insure
        - waiver of subrogation
        - insurance
  force_majeure:
    important: true
    headings: [force majeure, acts of God, excusable delay]
    cues:
      7: [force majeure, act of God]
      5: [(beyond|outside) .. control]
      2: [(earthquake|flood|riot|strikes), (delay|failure) .. (perform|performance)]
  compliance_with_laws:
    headings: [compliance, anti-corruption, anti-bribery, export, regulatory]
    cues:
      4:
        - comply ... (all|applicable) ... (laws|regulations)
        - export (control|laws|regulations)
        - corrupt practices
      2: [(compliance|accordance) with .. applicable .. laws, (obtain|maintain) ... (permits|approvals)]

  assignment:
    important: true
    headings:
      - assignment
      - assignability
      - successors and assigns
      - ^ transfer $
      - non-assignability
      - no transfer
    cues:
      7:
        - (not|neither|no party|nor) ... (assign|assignable) ... (consent|approval|permission)
        - (without|except with) .. (consent|approval) ... (assign|transfer) ... (agreement|rights)
      5:
        - (may|shall|will|can) not .. (assign|be assigned|be assignable) ... (agreement|rights|obligations|hereunder)
        - (neither|no) party .. assign
        - (may|right to|entitled to) .. assign .. (agreement|its rights)
        - (attempted|purported) (assignment|transfer)
        - (assignment|assign) ... (void|null)
        - agreement .. (not|non) .. (assignable|be assigned|transferable)
      4:
        - (not|neither) .. (transfer|delegate|sell) ... (agreement|rights|obligations) ... consent
        - not ... consent .. be (transferred|assigned)
        - neither party ... assign ... rights
        - (agreement|rights) .. may be assigned
      2: [substantially all .. assets, operation of law, assignee]
      -5: [assigns ... (entire agreement|amended|waiver)]
  change_of_control:
    important: true
    headings: [change (of|in) (control|ownership), (merger|takeover) (or|and) acquisition]
  subcontracting:
    headings: [subcontracting, subcontractors]
    cues:
      4: [(may|not) .. subcontract]
  successors:
    label: successors and assigns
    headings: [successors, binding (effect|agreement|nature)]
    cues:
      5: [(binding|inure|enure) ... successors]
  third_party_beneficiaries:
    label: third-party beneficiaries
    headings: [third party (beneficiary|rights), rights of third parties, parties in interest, no third party]
    cues:
      8: [third party beneficiary, rights of third parties .. act]
      6:
        - (nothing|not) ... (confer|create|give) ... (any other person|any person|any third party|third parties|person or entity) ... (right|remedy|benefit)
        - (nothing|not) ... (confer|create|give) .. (rights|remedies|benefit) ... (any other person|any person|third party|person other than)
        - (sole|solely|exclusive|only) .. benefit of the parties
      4: [(not|neither) ... for the benefit of any .. (other than|third party)]
      2: [person who is not a party]
  independent_contractor:
    label: relationship of the parties
    headings: [independent contractor, relationship, no (partnership|agency|joint venture)]
    cues:
      7: [independent (contractor|contracting)]
      5:
        - (nothing|not|neither) ... (create|constitute|construed|deemed|establish|imply) ... (partnership|joint venture|partners|joint venturers|agency)
      3: [(no|not|neither) ... (authority|power|right) to .. (bind|create any obligation|assume|incur)]
  governing_law:
    important: true
    headings:
      - governing law
      - choice of law
      - ^ applicable law $
      - law .. govern
      - controlling law
      - ^ law and
      - proper law
    cues:
      9:
        - (governed|construed|interpreted) ... laws ... <place>
        - (governed|construed|interpreted) ... <place> .. law
        - law ... <place> ... govern
        - <place> law .. (govern|apply)
      5:
        - (determined|resolved|decided) (in accordance with|under|by) .. law of .. <place>
        - law of .. <place> .. apply
        - (agreement|contract|amendment|terms|policy) ... governed .. (by|under) ... law
        - (agreement|contract|policy) .. subject to .. (laws of|law) .. <place>
        - (agreement|contract|policy) .. subject to <place> law
      3: [(conflict|choice) of law]
  dispute_resolution:
    important: true
    headings: [dispute, mediation, escalation]
    cues:
      4:
        - dispute ... (good faith|negotiation|senior|executive officers|amicably|mediation)
        - (resolve|settle) .. dispute
  arbitration:
    is_a: dispute_resolution
    important: true
    headings: [arbitration, arbitrator]
    cues:
      6: [(settled|resolved|submitted|referred|determined|submit) ... arbitration]
      4:
        - arbitrator
        - arbitration .. (shall|will)
        - (arbitration association|arbitration rules|rules of arbitration)
  jurisdiction:
    important: true
    headings: [jurisdiction, venue, forum]
    cues:
      5:
        - (submit|consent) ... jurisdiction ... courts
        - exclusive (jurisdiction|venue)
        - brought .. in .. courts
      2: [inconvenient forum, forum non conveniens, venue]
  jury_waiver:
    important: true
    headings: [jury]
    cues:
      9: [(waive|waiver) ... jury]
  attorneys_fees:
    label: legal costs
    headings: [attorney .. fees, legal (fees|costs), prevailing party]
    cues:
      8: [(prevailing|successful) party ... (fees|costs)]
  remedies:
    headings: [remedies, (injunctive|equitable) relief, specific performance]
    cues:
      4: [irreparable (harm|injury|damage), (injunctive|equitable) relief, remedies ... cumulative]
  notices:
    headings: [^ notice $, ^ notices and, addresses]
    cues:
      6:
        - (notices|communications) ... (in writing|deemed) ... (mail|courier|delivered|facsimile|hand|post|email|address)
      4:
        - (certified|registered|first class) (mail|post)
        - (any|all) notice ... (required|permitted) ... (given|in writing)
        - ^ (all|any|each) notice .. (under|hereunder) ... (sent|given|delivered)
        - notices ... (sent|addressed|delivered|given) ... address
      2: [return receipt, postage prepaid, overnight (courier|delivery), attn, if to]
  entire_agreement:
    headings: [(entire|complete|whole) (agreement|understanding|contract), integration]
    cues:
      8:
        - (constitute|contain|set forth|represent|embody|is|are|form|comprise|express|state) .. (entire|complete|whole|final|full and complete|only) (and exclusive|and final|) (agreement|understanding|contract)
        - complete and exclusive statement
        - (contain|embody) .. all .. (understandings|agreements)
      5: [supersede ... (prior|previous|earlier|contemporaneous)]
  amendment:
    headings: [amendment, modification, variation, changes to .. (terms|agreement|policy)]
    cues:
      6:
        - (amended|modified|amendment|modification|varied|variation|changed|altered) ... (writing|written) ... (signed|executed)
        - (agreement|contract) .. (may|can|shall) .. be (amended|modified|changed|altered|varied)
      4:
        - no (amendment|modification|change|variation|alteration) ... (effective|binding|valid)
        - may .. (amend|modify|change|update|revise) (these terms|this agreement|this policy)
        - (amended|modified|amendment|modification) ... (written agreement|in writing|written consent|written instrument)
  waiver:
    headings: [waiver $, non-waiver, no waiver, waiver of (breach|default)]
    cues:
      7:
        - (failure|delay|omission|forbearance) ... (enforce|exercise|insist|require|demand) ... (waiver|waive)
      5:
        - waiver ... (subsequent|any other|continuing|future|succeeding) .. (breach|default|waiver|provision)
        - (operate|construed|deemed|constitute) .. (a|as) (continuing|) waiver
      4: [no waiver ... (writing|effective|binding|valid), waived ... (writing|written)]
      2: [single or partial exercise]
  severability:
    headings: [severability, invalidity, severance $, separability, unenforceability, savings clause]
    cues:
      7:
        - (provision|term|part|portion|clause|covenant) ... (invalid|unenforceable|illegal|void|invalidity|unenforceability) ... (remaining|remainder|other provisions|rest of|not affect|not be affected|severed|full force)
      4:
        - (held|found|declared|determined|deemed|becomes) ... (invalid|unenforceable)
        - (invalidity|unenforceability) ... (provision|term)
        - severable
        - provision ... be severed
  counterparts:
    headings: [counterparts, (electronic|facsimile) signatures]
    cues:
      9: [(executed|signed|execute) ... counterparts]
      4:
        - (deemed|be|constitute) an original
        - one and the same (instrument|agreement|document)
        - (facsimile|electronic|pdf) signature
  further_assurances:
    headings: [further (assurances|actions|acts)]
    cues:
      6:
        - (execute|do|take|perform) ... (further|additional|other) .. (documents|instruments|acts|actions|assurances) ... (necessary|required|request|desirable)
        - execute .. (documents|instruments) and .. (acts|actions|things)
      3:
        - (carry out|effectuate|give effect to|give full effect|consummate|implement) .. (purposes|intent|provisions|transactions|terms|agreement)
      2: [execute .. deliver]
