# How people speak of contracts, in questions and in a playbook's rules. An entry's own name and label always work.

fillers: >
  will wo would under subject portfolio folder collection provide provides providing impose imposes grant grants granted granting gives giving
  expressly explicitly express explicit specifically specify specifies specified state states stated involve involves involving
  obligation obligations kind sort form come comes hold find found apply applies fall falls outright still currently choose chooses
  check payable whatsoever given certain

cues:
  clause: [clause, provision, section, wording, language, say, text, paragraph, worded, address, cover, deal with, covenant]
  mention: [mention, refer to, talk about, contain the word, contain the phrase, contain the term, use the word, use the phrase,
            use the term, the word, the phrase, reference, reference to]
  silent: [silent, silent on, say nothing, not address, not say anything]
  may: [may, can, ca, could, allow, permit, let, entitled, entitle, right to, right, able to, free to, ok to, okay to]
  must: [must, shall, has to, have to, require, requirement, oblige, obligate, need, duty to, obligation to]
  must not: [prohibit, prohibition, forbid, forbidden, ban, bar, barred, restrict, restriction, prevent, stop, cannot, cant, preclude]
  redacted: [redacted, redaction]

# A phrase with a question mark is rewritten only at the question's end.
rewrites: {
  "ca not be terminated?": cannot be terminated for convenience, "cannot be terminated?": cannot be terminated for convenience,
  "ca not be cancelled?": cannot be terminated for convenience, "cannot be cancelled?": cannot be terminated for convenience,
  expired: expiry date before today, already expired: expiry date before today,
  unexpired: expiry date since today or renews automatically, in force: expiry date since today or renews automatically,
  in effect: expiry date since today or renews automatically, active: expiry date since today or renews automatically,
  should: must, last: term, "run?": term, what kind of agreement is: what title, what type of agreement is: what title,
  what kind of contract is: what title, what type of contract is: what title}

key_terms:
  governing_law: [law, law governs, law applies, governed, governed by, governed under, choice of law, applicable law, state law,
                  "state's law", construed under, interpreted, interpreted under, construed, "country's law", governing state, country, law of a country, law of a state, state governs, "jurisdiction's law", laws of the state of,
                  jurisdiction governs, country governs, governing jurisdiction]
  agreement_date: [signed, dated, date from, executed, entered into, signing date, signature date, date, concluded, made]
  effective_date: [effective, start, start date, begin, began, commence, take effect, took effect, came into force, become effective,
                   became effective, go into effect, kick in, come into effect, come into force, commencement date]
  expiry_date: [expire, expiry, expiration, expiration date, end, end date, run out, term end, term expire, initial term end,
                initial term expire]
  next_renewal: [renew, renewal date, up for renewal, due for renewal]
  renewal: [renew, renewal term, renewal period, renew for]
  renews_automatically: [auto renew, autorenew, automatic renewal, automatically renew, auto renewal, evergreen]
  notice_period: [notice, notice period for non renewal, non renewal notice period, notice to stop renewal, notice to prevent renewal]
  termination_right: [who has the right to terminate without cause, who can terminate without cause]
  assignment_exceptions: [exceptions to the assignment restriction, exceptions to assignment, permitted assignments]
  assignment_binds: [who is bound by the assignment restriction]
  capped_party: [whose liability is limited, which party's liability is limited]
  cap_carve_outs: [carve outs from the cap, carve outs from the liability cap, carved out of the cap, exceptions to the liability cap]
  termination_notice: [notice to terminate, notice is required to terminate, notice is needed to terminate, notice period to terminate, termination notice period, notice period for termination,
                       notice for termination, notice to terminate for convenience, notice to terminate without cause]
  confidentiality_period: [confidentiality last, confidentiality term, confidentiality duration, confidentiality obligations last,
                           term of confidentiality, duration of confidentiality]
  notice_deadline: [notice due]
  term: [duration, initial term, length, last for, run for, term length]
  liability_cap: [cap, cap liability, capped, capped liability, liability capped, liability is capped, liability limit, capped at]
  party: [counterparty, signatory, signed by, signed with, contracting party, other party, other side]
  title: [called, titled, full title, full name, name, document name]
  excess: [deductible]
  cover: [coverage, cover level]
# The types of the terms that a playbook can test before any document has a value for them.
term_types: {party: list, title: text, term: duration, renewal: duration, notice_period: duration, liability_cap: money,
             termination_notice: duration, confidentiality_period: duration, capped_party: text, cap_carve_outs: text,
             termination_right: text, assignment_consent: text, assignment_binds: text, assignment_exceptions: text,
             confidentiality_binds: text}
# Among NDAs, these ask who is bound.
nda_binds: {mutual: [mutual, two way, bilateral, reciprocal], one_way: [one way, unilateral, one sided]}
flags: [renews_automatically]
# The date that a question means when it names none.
default_date: agreement_date
# A term that was not found may still be there, where this provision was found.
holders: {liability_cap: cap_on_liability, governing_law: governing_law, renewal: renewal_term, expiry_date: expiration,
          renews_automatically: renewal_term, next_renewal: renewal_term, notice_deadline: renewal_term}
# Under an ontology without provisions, it may be there where the text matches this.
term_signs: {governing_law: '(?i)\bgovern(s|ed|ing)?\b|\blaws? (of|appl)', expiry_date: '(?i)\b(expir|terminat|term\b|until|ends?\b|period|months?\b|years?\b)'}
# How a question asks whether a policy covers or excludes a subject, which the star stands for.
cover: {is: [cover *, "* cover", include *], denied: [exclude *, "* excluded", exclusion for *, "* exclusion"]}
# For the provisions whose names start so, the key term that says whether they are mutual.
bound: {termination_for_convenience: termination_right, nda_: confidentiality_binds}
# The key term that answers "how much" or "how long" of a provision.
figures: {renewal_notice: notice_period}
remarks:
  next_renewal: Only each document's next renewal is counted, and not the ones after it.
  liability_cap: A clause that limits liability with no ceiling on the amount is not counted as a cap, nor as the lack of one.

# Words before "agreement" that are looked for in titles. Those of one list mean the same.
kinds: [
  [supply, supplier], [manufacturing, manufacture], [purchase, purchasing], [distribution, distributor, distributorship],
  [license, licence, licensing], [service, services], [consulting, consultancy, consultant], [reseller], [employment], [lease]]
abbreviations: {msa: master services, sla: service level, dpa: data processing, jda: joint development, sow: statement of work,
                mou: memorandum of understanding, loi: letter of intent, eula: end user license}
# A document with such a title is only part of a contract.
partial_titles: [amendment, addendum]
# These describe a contract, whatever its title says.
qualities: [exclusive, mutual, perpetual, standard, new, international, general, material]
# The provisions of NDAs are meant only among NDAs, or in a question that has one of the `signs`.
nda: {names: [nda, ndas, non disclosure agreement, nondisclosure agreement, confidentiality agreement],
      titles: [nda, non disclosure, nondisclosure, confidentiality, confidential, secrecy],
      signs: [nda, ndas, disclosure, confidential, confidentiality, recipient, receiving, discloser, disclosing]}

clause_types:
  indemnification: [indemnity, indemnify, hold harmless]
  intellectual_property: [ip]
  payment: [payment terms]
  data_protection: [privacy, gdpr]
  force_majeure: [act of god]
  arbitration: [arbitrate, go to arbitration, send disputes to arbitration, refer disputes to arbitration]
  jury_waiver: [waive jury trial, waive a jury trial, jury trial waiver]

federations:
  United States: [Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, Florida, Georgia,
    Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi,
    Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma,
    Oregon, Pennsylvania, Puerto Rico, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington,
    West Virginia, Wisconsin, Wyoming]
  Canada: [Alberta, British Columbia, Manitoba, New Brunswick, Newfoundland and Labrador, Nova Scotia, Ontario, Prince Edward Island,
    Quebec, Saskatchewan]
  Australia: [Australian Capital Territory, New South Wales, Queensland, South Australia, Tasmania, Victoria, Western Australia]
  United Kingdom: [England and Wales, England, Scotland, Northern Ireland, Wales]
  England: [England and Wales]
  England and Wales: [England]
place_names: {United States: [US, U.S., American, US state], United Kingdom: [British]}

# What a question may say around any provision without changing which one it means.
around: [party, either party, one party, other party, the other side, either side, other, counterparty, someone, we, anywhere, at all,
         receiving party, recipient, receiver, disclosing party, discloser, confidential information, confidential, information, info,
         evaluation material, proprietary information, thing, stuff]
sides: [disclosing party, receiving party]
side_nouns: [discloser, receiver]
consent: [consent, approval, permission]

# provisions: an entry's key is a provision, or several joined by " or ".
#   names:  phrases for the provision itself.
#   acts:   phrases for what it is about. `mode` says whether it allows, requires or forbids that.
#           In "a|b + c|d", the question must have a or b somewhere, and c or d.
#   around: further words that the question may use for it.
#   denial: what its answer "no" says, where documents often give that answer.
provisions:
  renewal_term: {names: [renewal clause, renewal provision, renewal option, option to renew, renewable]}
  renewal_notice:
    names: [notice + non renewal|nonrenewal, notice + stop renewal|prevent renewal|terminate renewal|avoid renewal|not to renew|from renewing|from auto renewing]
    around: [period, give, stop, prevent, keep, have to, need]
  termination_for_convenience:
    mode: may
    acts: [terminate|terminable|cancel|end|exit|walk away|get out|pull out|back out + convenience|without cause|at will|for any reason|without reason|no reason|without a reason]
    around: [early, on notice, with notice, by notice, at any time]
  post_termination_services:
    names: [post termination, transition services, transition assistance, wind down, obligations after termination]
    around: [service, duty, transition]
  governing_law: {names: [governing law clause, governing law provision, choice of law clause, choice of law provision]}
  assignment_restriction:
    mode: must not
    names: [anti assignment, antiassignment, non assignable, no assignment clause]
    acts: [assign, transfer the contract, transfer the agreement]
    around: [consent, approval, permission, prior, written, freely, notice, get, obtain, ask for, seek]
  change_of_control:
    names: [change of control, change in control]
    around: [trigger, affect, consent, approval, notice, terminate, termination right, merger, acquisition, upon, event]
  non_compete: {mode: must not, names: [non compete, noncompete, non competition, not to compete], acts: [compete, competition]}
  exclusivity: {names: [exclusive, exclusive dealing], around: [right, arrangement, commitment, appointment]}
  competitive_restriction_exception:
    names: [competitive restriction exception, non compete|exclusivity|competitive restriction + carve out|carveout|exception]
  no_solicit_of_customers:
    mode: must not
    names: [not to solicit|non solicit|nonsolicit|no solicit|non solicitation + customer|client]
    acts: [solicit|solicitation|poach + customer|client]
  no_solicit_of_employees or nda_no_solicitation:
    mode: must not
    names: [not to solicit|non solicit|nonsolicit|no solicit|non solicitation|no poach|no hire + employee|staff|personnel, no hire, no poach]
    acts: [solicit|solicitation|poach|hire|recruit + employee|staff|personnel|people|representative, poach]
  no_solicit_of_customers or no_solicit_of_employees or nda_no_solicitation:
    label: non-solicit
    mode: must not
    names: [non solicit, nonsolicit, no solicit, non solicitation, nonsolicitation]
    acts: [solicit, solicitation]
  non_disparagement: {mode: must not, names: [nondisparagement], acts: [disparage]}
  most_favored_nation: {names: [mfn, most favored customer, most favoured customer], around: [pricing, terms, treatment]}
  first_refusal:
    names: [rofr, rofo, rofn, first refusal, right of first offer, first offer, right of first negotiation, first negotiation]
    around: [offer, negotiation]
  price_restrictions: {mode: must not, acts: [raise|increase|change|lower + price, pricing]}
  minimum_commitment:
    names: [minimum purchase, minimum order, minimum spend, minimum volume, minimum quantity, take or pay, purchase minimum]
    around: [commitment, quantity, amount, commit]
  volume_restriction: {names: [volume cap, volume limit, usage cap, usage limit]}
  revenue_sharing: {names: [profit sharing, share revenue, share profit, revenue split, rev share], around: [revenue, profit, arrangement]}
  ip_ownership_assignment:
    names: [ip assignment, assign|transfer + ip|intellectual property]
    around: [ownership, right]
  joint_ip_ownership:
    names: [joint ownership, joint|jointly|shared|co own + ip|intellectual property]
    around: [ownership, own, right]
  license_grant: {names: [license, licence, grant of license]}
  non_transferable_license:
    {mode: must not, names: [license|licence + non transferable|nontransferable], acts: [license|licence + transferable]}
  affiliate_license_licensee or affiliate_license_licensor: {label: affiliate licence, names: [affiliate license]}
  affiliate_license_licensee: {names: ["license|licence + to affiliates|licensee's affiliates|to the licensee's affiliates"], around: [extend]}
  unlimited_license: {names: [license|licence + all you can eat|unlimited]}
  irrevocable_or_perpetual_license: {names: [license|licence + perpetual|irrevocable]}
  source_code_escrow: {names: [escrow, source code + escrow], around: [deposit, put, place, arrangement]}
  audit_rights: {mode: may, acts: [audit, inspect + books], around: [books, records]}
  cap_on_liability: {names: [limitation of liability, limit liability, liability limitation, limit on liability, liability is limited,
    limit either party's liability, limit a party's liability, limit the parties' liability, limit its liability,
    limit their liability]}
  uncapped_liability: {names: [unlimited liability, liability + uncapped], around: [leave, carve out, expose]}
  liquidated_damages: {names: [termination fee], around: [pay]}
  warranty_duration: {names: [warranty term, duration of the warranty]}
  insurance: {names: [insured], around: [carry, maintain, keep, coverage, obtain]}
  covenant_not_to_sue: {names: [not to sue, no challenge]}
  third_party_beneficiary: {names: [third party rights], around: [name, right]}
  nda_marking_required:
    mode: must
    denial: the NDA covers information that is not marked
    acts: [mark, label, designate, identified, identification]
    around: [protect, protection, count, qualify, only, in order, writing, all, such]
  nda_technical_only:
    denial: the NDA covers more than technical information
    names: [only|limit|limited|solely|restricted to|confined + technical]
    around: [protect, define, definition]
  nda_covers_oral:
    mode: may
    denial: the NDA leaves out spoken information
    acts: [oral, orally, verbal, verbally, spoken]
    around: [protect, disclose, disclosure, convey, share, communicate, count, treat, extend, definition, given, only said, said, told]
  nda_limited_use:
    denial: the NDA allows use beyond the purpose
    names: [limited use, use restriction, restriction on use, purpose limitation, limit|restrict|only|solely|confine + purpose,
            prohibit|forbid|bar|prevent|stop + other purpose|any other purpose|purpose other than|beyond the purpose|outside the purpose|anything other than|anything else]
    around: [agreed, permitted, defined, particular, specific, purpose, the one, that, set out, described, intended, business, evaluation]
  nda_employees_allowed:
    mode: may
    denial: the NDA forbids sharing with employees
    acts: [share|disclose|disclosure|pass|access|tell|see + employee|staff|personnel]
    around: [own, need to know, basis]
  nda_advisers_allowed:
    mode: may
    denial: the NDA forbids sharing with outsiders
    acts: [share|disclose|disclosure|pass|access|tell|see + adviser|advisor|consultant|agent|lawyer|accountant|counsel|third party|outsider|contractor]
    around: [own, outside, external, including, professional, such as, like, need to know, basis]
  nda_notice_if_compelled:
    mode: must
    denial: the NDA needs no notice of compelled disclosure
    names: [compelled disclosure clause, compelled disclosure provision, required disclosure clause]
    acts: [notice|notify|notification|tell|inform|warn + compel|compelled|subpoena|court|required by law|legally required|law requires|legal process|by law|legally]
    around: [disclose, disclosure, order, before, when, forced, prior, give, regulator, regulation, receive, case, hand over, make, get, served]
  nda_agreement_secret:
    mode: must not
    denial: the NDA may itself be disclosed
    names: [keep|kept|secret|secrecy|confidential|confidentiality + existence|itself|the fact]
    acts: [disclose|disclosure|reveal|tell + existence|itself|exists|the fact]
    around: [itself, negotiation, negotiated, discussion, talks, signed, terms, even, make, treat]
  nda_no_reverse_engineering:
    mode: must not
    denial: the NDA allows reverse engineering
    names: [no reverse engineering clause, no reverse engineering provision]
    acts: [reverse engineer, decompile, disassemble]
    around: [sample, prototype, product, object]
  nda_independent_development:
    mode: may
    denial: the NDA forbids independent development
    acts: [develop|development + independent|independently|on its own|on their own]
    around: [similar, same, carve out, carveout, exception, exclusion, exclude, exempt, product, technology]
  nda_third_party_sources:
    mode: may
    denial: the NDA forbids getting the information from others
    acts: [obtain|acquire|receive|get|learn|source + third party|other sources|another source|elsewhere]
    around: [similar, same, lawfully, rightfully, carve out, carveout, exception, exclusion, exclude, exempt]
  nda_no_licence:
    denial: the NDA grants a right in the information
    names: [no license clause, no licence clause, no license provision, no license is granted, no licence is granted, no rights are granted,
            say|state|clear|confirm|grant|give + no license|no licence|no rights, not grant|not give + license|licence|rights,
            disclaim + license|licence|rights]
    around: [right, right to, grant, license, licence, ownership, ip, make, transfer, get]
  nda_return_or_destroy:
    mode: must
    denial: the NDA needs no return at the end
    acts: [return, destroy, destruction, give back, hand back, delete, give|hand|send + back]
    around: [termination, terminate, end, upon, when, after, material, document, expiry]
  nda_copies_allowed:
    mode: may
    denial: the NDA forbids copies
    acts: [copy, reproduce, duplicate]
    around: [make, create]
  nda_retention_allowed:
    mode: may
    denial: the NDA forbids keeping a copy
    acts: [retain, retention, copy|archival|backup|after + keep|hang on to|hold on to|hold onto|hang onto]
    around: [copy, archival, archive, backup, after, even, return, destroy, destruction, termination, end, one, rest, material, keep]
  nda_survival:
    denial: the NDA's duties end with it
    names: [survive, survival, outlast, after|beyond|past + continue|remain]
    around: [termination, terminate, expiry, expiration, expire, end, after, once, duty, confidentiality, in force, in effect]
