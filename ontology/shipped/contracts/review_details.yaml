# The details that a reviewer notes. Those that are shown are put together from the hidden ones after them, which
# are matched up by sentence.
key_terms:
  termination_right:
  termination_notice: {type: duration}
  terminates_at_will:
    value: "yes"
    shown: false
    every: true
    patterns:
      8:
        - (may|can|right|entitled) .. .. .. (terminate|cancel) .. .. (agreement|contract|lease|policy|engagement|employment) ... (convenience|without cause|any reason|no reason|any or no reason|at will)
        - (agreement|contract|lease|policy) (may|can) .. be (terminated|cancelled) ... (convenience|without cause|any reason|no reason|at will)
        - (may|can|right to|entitled to) .. (convenience|without cause|any reason|no reason) .. (terminate|cancel) (this|the) .. (agreement|contract|lease|policy)
      5:
        - (may|can|right|entitled) .. .. .. (terminate|cancel|end) (this|the|your|its participation in this) .. (agreement|contract|lease|policy|engagement) ... (at any time|notice)
        - (may|can|right to|entitled to) .. at any time .. .. (terminate|cancel) (this|the) .. (agreement|contract|lease|policy)
        - (agreement|contract|lease|policy) (may|can) .. be (terminated|cancelled) ... (at any time|notice)
        - (may|can) (terminate|cancel) (at any time|whenever|on|by giving|upon) ... notice
        - (unless|until) .. terminated by .. .. <duration> .. notice
        - notice .. may terminate this agreement
      -3:
        - (if|in the event|in case|should|where|when|because|dissolution|due to|as a result|following events|the following|as follows|occurrence|for cause|good reason|breach|default|fails|failure|insolvent|insolvency|bankruptcy|force majeure|change of control|change in control|then|such event|such case|which case|which event|immediately|forthwith|mutual|pursuant to|in accordance with section|end of the initial term|end of the term|end of the then|renewal term|not to renew|within)
      -6:
        - (not|neither party|no party) (may|shall|be entitled to|have the right to|) (be|) (terminate|cancel)
        - (if|in the event|should) ... (any reason|no reason)
        - (any reason|at any time) (if|in the event|other than)
        - ^ .. (if|in the event|should) ... ... (terminate|cancel)
  limits_termination:
    value: "yes"
    shown: false
    every: true
    patterns:
      4:
        - (terminate|cancel) ... (only during|only after|at the end of the|provided that|provided however|termination fee|termination charges|so long as)
        - (after|following|from) .. .. (anniversary|initial period|initial term|effective date) ... (terminate|cancel)
        - (terminate|cancel) .. .. .. (after|following) .. .. (anniversary|initial period|initial term|effective date)
        - (at any time after|at any time that) ... (terminate|notice)
  terminating_party:
    shown: false
    every: true
    patterns:
      6: [(be|until|unless) .. (terminated|cancelled) .. .. by <who>]
      5:
        - <who> (may|can) .. .. .. (terminate|cancel|end)
        - <who> (shall have|will have|shall also have|has|have|reserves|retains|shall be|will be|is) .. (right|entitled) .. .. .. (terminate|cancel)
      4: [be (terminated|cancelled) ... by <who>, <who> giving ... may terminate]
  notice_to_terminate:
    type: duration
    shown: false
    every: true
    patterns:
      6:
        - (terminate|cancel|end) ... ... <duration> (s|) (prior|advance|advanced|) (written|) (prior|advance|) notice
        - <duration> .. notice ... (terminate|cancel)
      5:
        - (terminate|cancel) ... ... notice .. .. (of|at least|not less than|no less than) <duration>
        - (terminate|cancel) ... ... notice .. .. <duration> (prior|in advance|before)
      -6: [(within|cure period of) <duration>]
    qualifiers:
      1: [the (greater|longer|lesser|shorter) of ... <duration>, <duration> ... whichever]
    until: [provided that, provided however]

  assignment_consent:
  assignment_binds:
  assignment_exceptions:
  bans_assignment:
    value: "yes"
    shown: false
    every: true
    prefer: [assignment]
    patterns:
      5:
        - (neither|no party|may not|shall not|will not|must not|cannot|agrees not to) .. .. assign .. .. .. (this|the present) .. (agreement|contract|lease)
        - (this|the) (agreement|contract|lease) .. .. .. (may not|shall not|will not|cannot|is not) .. (assigned|assignable)
        - neither this (agreement|contract|lease) ... (be assigned|assignable)
      4:
        - (neither|no party) .. (may|shall|will) ... assign .. .. .. (agreement|contract|lease|rights|obligations|benefit)
        - (may|shall|will) not without ... assign .. .. (agreement|contract|lease|rights|obligations|benefit)
      2:
        - (neither|no party|may not|shall not|will not|must not|cannot|agrees not to) .. .. assign .. .. (rights|obligations|benefit|agreement|contract|interest|duties)
        - (rights|obligations) ... (may not|shall not|will not|cannot|are not) ... (assigned|assignable)
        - no assignment ... without
        - (may|can) (only|) assign ... only with
        - assignment ... (requires|shall require|is subject to) .. .. (consent|approval)
      -5:
        - (has not|have not|not previously|not heretofore) .. assigned
        - (nothing|not relieve|not release|not be required|not require|not be deemed|not constitute|not prevent|not prohibit|not restrict|not be construed|not apply|not be unreasonably withheld and) .. .. assign
        - (neither|not) .. .. (successors and|successors or|permitted) assigns
  asks_consent:
    value: "yes"
    shown: false
    every: true
    patterns:
      4:
        - assign ... ... ... (consent|approval|permission|authorization|agreed|written agreement|writing signed)
        - (consent|approval|permission) ... assign
        - (assignment|assignable) ... ... (consent|approval|permission|authorization|agreed)
  assigning_party:
    shown: false
    every: true
    patterns:
      7: [(be assigned|assignable|or assigned) .. .. .. by <who>]
      6: [<who> (may not|shall not|will not|must not|cannot|agrees not to) ... assign]
      5: [<who> (may|shall|will|can|has the right) ... assign]
      4: [(be assigned|assignable) ... by <who>]
  allows_assignment:
    shown: false
    every: true
    patterns:
      4:
        - <words> ^ ... (may|can|is free to|be free to|be entitled to|have the right to) .. .. assign .. .. (agreement|contract|lease|rights)
        - <words> ^ ... (agreement|contract) (is|shall be) freely assignable
        - <words> ^ ... (agreement|contract) may be (freely|) assigned
        - <words> no .. consent .. (required|necessary) .. .. (assignment|merger|sale|affiliate)
      -4: [(neither|no party|not|nor) .. .. (assign|assignable), (inure|binding upon) ... permitted, (only with|with the prior|with the written|with the consent)]
  assigns_freely:
    value: "yes"
    shown: false
    every: true
    patterns:
      4: [assign ... without .. .. (consent|approval|restriction), (freely|free to) .. (assign|assignable)]
      -4: [(affiliate|subsidiary|successor|merger|acquire|acquirer|purchaser|substantially|lender|provided|if|subject to|in connection with)]
  assignment_exception:
    shown: false
    every: true
    patterns:
      5:
        - (assign|assignable) ... ... <words> (except|save|provided|however|but) .. .. .. (may|right to|entitled to) .. .. (assign|assignment|transfer)
        - (assign|assignable) ... ... <words> (except|save|provided|however|but) .. .. consent .. (not be required|need not|be required)
        - (assign|assignable) ... (consent|approval) ... <words> (except|save) (that|to|for|in connection|in the case|in the event|by operation)
      4:
        - (assign|assignable) .. .. .. <words> other than
        - ^ .. <words> except (as|for|in)
      -5: [(provided|but) (that|) (neither|no party), (provided|but) that .. .. .. this agreement (may|shall) not]
    until: [neither party, no party, neither this, this agreement may not, this contract may not, this agreement shall not]

  capped_party:
  cap_carve_outs:
  protected_party:
    shown: false
    every: true
    patterns:
      7:
        - liability .. of <who>
        - <who> (total|aggregate|maximum|cumulative|entire) .. liability
      6:
        - <who> (be|is|are|shall be|will be|shall not be|will not be|is not|shall have no|will have no|shall have any|will have any|have any) (held|) (liable|liability|responsible)
        - (no event|no case|no circumstances) (shall|will) <who>
      5:
        - <who> liability .. .. (exceed|limited|capped|under|arising|for|to|in)
  cap_exception:
    shown: false
    every: true
    patterns:
      5: [^ .. .. <words> (except|excluding|other than|save|with the exception of)]
      4:
        - (exceed|limited to|liable) ... ... <words> (except for|except in the case of|except with respect to|save for)
        - ^ subject to (clause|section)
      -5: [except (as|to the extent|where) (otherwise|) (prohibited|required|permitted) by]
    until: [
      in no event, under no circumstances, neither party, no party, each party's, either party's total, either party's aggregate,
      the total, the aggregate, the maximum, the liability of, (total|aggregate|maximum|cumulative) liability,
      aggregate damages, to the maximum extent, to the fullest extent, notwithstanding,
    ]
  uncapped:
    shown: false
    every: true
    prefer: [limitation_of_liability]
    patterns:
      5: [(limitation|limit|cap|exclusion) ... not apply to or in any way limit <words>]
      4:
        - (limitation|limit|cap|exclusion) ... not (apply|be applicable) (to|in the case of|in the event of|with respect to|for) <words>
        - nothing in ... (limit|exclude|restrict) .. .. liability .. for <words>
        - (neither party|no party) (limits|excludes) .. liability for <words>
      3: [nothing in this .. .. .. (limit or restrict|limit or exclude|exclude or limit) <words>]
      2:
        - (foregoing|this section|this clause|this article|this subsection|provisions of section) .. .. not (apply to|limit) <words>
        - nothing in this .. .. .. (limit|exclude) <words>
      -4: [(action|lawsuit|suit) ... (brought|commenced)]

  confidentiality_binds:
  secrets_are_mutual:
    value: "yes"
    shown: false
    prefer: [opening]
    patterns:
      2: [(mutual|reciprocal|bilateral|two-way) .. (non-disclosure|confidentiality|confidential disclosure|nda|secrecy), (bilateral disclosure|two-way)]
      4:
        - (confidential|proprietary) information ... (disclosed|provided|furnished|received) .. (by|from) (either|one|each) party .. .. other
        - (either|each|one) party .. .. (disclose|furnish|provide) .. .. to the other ... (confidential|proprietary)
        - (disclose|exchange|share|provide) .. .. (each other|one another) ... (confidential|proprietary)
        - (confidential|proprietary) information .. (each other|one another)
        - (each|either|neither) party ... (other party's|other's) (confidential|proprietary) information
        - (each|either|neither) party ... (confidential|proprietary) information of the other
        - (each|either) party .. .. (disclosing party|discloser) .. .. (receiving party|recipient)
  keeps_secret:
    shown: false
    every: true
    patterns:
      4:
        - <who> (shall|will|must|agrees|undertakes) .. .. (keep|hold|maintain|treat|protect) .. .. .. (confidential|confidence|confidentiality|secret)
        - <who> (shall not|will not|must not|agrees not to|undertakes not to) .. .. (disclose|divulge) .. .. (confidential|proprietary|evaluation) (information|material)
      -4: [(terms|existence) of this agreement]
  opens_on_secrets:
    value: "yes"
    shown: false
    prefer: [opening]
    patterns:
      2: [(confidential|proprietary|evaluation) (information|material), (non-disclosure|confidentiality) (agreement|undertaking)]
      -2: [(omitted|confidential treatment|filed separately|redacted)]
  confidentiality_period:
    type: duration
    prefer: [confidentiality]
    patterns:
      5:
        - (obligations|duty|duties|restrictions|undertakings) .. .. (confidentiality|confidential information|non-disclosure|non-use|secrecy) ... (continue|survive|expire|terminate|remain|extend|last|apply|in effect|in force|end|bind) ... <duration>
        - (confidentiality|non-disclosure|secrecy) (obligations|provisions|undertakings) ... (continue|survive|expire|terminate|remain|extend|last|apply|in effect|in force|end|bind) ... <duration>
      4:
        - for .. <duration> ... (keep|hold|held|maintain|treat|protect) .. .. (confidential|confidence|secret)
        - (keep|hold|retain|maintain|treat|protect|not disclose) .. .. (confidential|confidence|secret) .. .. for .. <duration>
      -7: &not_a_period
        - (within|notice of|at least) <duration>
        - <duration> (prior|advance|) (written|) notice
        - (solicit|hire|employ|compete|records|standstill) ... <duration>
        - <duration> ... (solicit|hire|compete|manufacture|induce)
    qualifiers: &counted_from
      1:
        - <duration> (period|term|) (from|after|following|of|beyond|subsequent to|thereafter)
        - <duration> (period|term|) (to|) (commencing|beginning|starting) (on|upon|from|with)
      -2:
        - <duration> (from|after|following|of|commencing on|starting from) (the|its|) (effective date|date hereof|date of this|date first|date this agreement|date of execution|date of signature|execution)
      3:
        - the (earlier|earliest|later|longer|first to occur) .. of ... <duration>
        - <duration> ... (whichever|or until|trade secret)
        - survive .. (termination|expiration|expiry) .. .. .. <duration>
        - up to <duration>
    until: &asides [unless, provided that, provided however, subject to, and shall, it shall, be held, the receiving party, not to]
  # In an NDA, any obligation that lasts for a time is that of confidence.
  obligations_period:
    type: duration
    shown: false
    patterns:
      5:
        - (obligations|duty|restrictions|undertakings|covenants|provisions|terms of this) ... (to exist|continue|survive|expire|terminate|remain|extend|last|apply|in effect|in force|cease) ... <duration>
      4:
        - (agreement|nda) ... (continue|survive|expire|terminate|remain) ... <duration>
        - for a period of <duration> ... (disclose|divulge|confidential|confidence)
        - (confidential|confidence|disclose|non-disclosure) ... for .. <duration>
      -7: *not_a_period
    qualifiers: *counted_from
    until: *asides
