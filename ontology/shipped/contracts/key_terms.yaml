key_terms:
  agreement_date:
    type: date
    prefer: [opening]
    otherwise: signature_date
    patterns:
      4:
        - this .. (agreement|contract|amendment|addendum|policy|deed|lease) ... (is made|entered into|is executed|is concluded|is dated) .. <date>
        - this .. (agreement|contract|amendment|addendum|deed|lease) .. (made|dated) .. <date>
        - <date> (the|) (execution date|agreement date|signing date|signature date)
        - (date of this agreement|date of agreement|agreement date|contract date) (is|) <date>
        - is made (on|this|as of|on the|the) <date>
      3:
        - (made|entered into|executed|concluded|signed) .. <date>
        - (made|entered into) .. effective .. <date>
        - dated .. <date>
        - <date> .. (between|among)
        - (agreement|contract) .. (effective|as of) .. <date>
        - <date> .. effective date
      2: [^ .. <date>, (as of|effective|date) .. <date>, <date> $]
      -1: [(to|under|of) .. (agreement|contract) .. dated .. <date>]
      -3:
        - (amended by|set forth in|with respect to|under a|under an|described in|attached to) ... dated .. <date>
        - (effective date|commencement date) (means|shall mean) <date>
        - to the .. .. agreement dated .. <date> ... (existing|original) agreement
        - (memorandum|letter|invoice|report|prospectus|proposal) dated <date>
      -5:
        - (supersedes|term of the) ... dated .. <date>
        - (that certain|a certain|parties to|previously|whereas|pursuant to|entered into a|entered into an|entered into the) ... <date>
        - source ... <date>
        - (act|regulation|directive) .. <date>
        - (birth|born|formed|incorporated|filed) .. <date>
        - (until|through|expire|ending|end on) <date>
      -7: [(updated|revised|modified|last amended|last changed|last revision|last reviewed) (on|as of|date|at|) <date>]
  last_updated:
    type: date
    prefer: [opening]
    patterns:
      4: [last (updated|revised|modified|amended|changed|revision|reviewed) (on|as of|date|at|) <date>]
      2: [(updated|revised|modified) (on|as of|date|) <date>]
  signature_date:
    type: date
    shown: false
    latest: true
    prefer: [signatures]
    patterns:
      4:
        - (in witness|agreed to and accepted|accepted and agreed|signed) ... <date>
        - (title|signature|name|by) ... date <date>
        - ^ (dated|date) <date>
        - <date> date
      3: [^ .. <date> $]
      2: [<date>]
      -5:
        - source ... <date>
        - (effective|until|through|expire|ending|birth|updated|revised|modified) .. <date>
        - (memorandum|letter|agreement|contract) dated .. <date>
  effective_date:
    type: date
    prefer: [opening, term]
    patterns:
      7:
        - <date> (the|hereinafter the|hereinafter|) (effective date|commencement date|start date)
        - (effective date|commencement date|start date) (is|means|shall mean|shall be|will be|of|) <date>
        - (effective date|commencement date) of this agreement .. <date>
        - (effective date|commencement date) (means|shall mean) .. .. time on <date>
      5:
        - (agreement|contract|term) .. (effective|commence|begin|start|take effect|come into force|enter into force|come into effect) .. <date>
        - this .. (amendment|addendum) .. (effective|take effect|come into force) .. <date>
        - ^ effective (as of|from|on|) <date>
      4:
        - (term of|initial term|contract period) ... <duration> .. (commencing|beginning|starting|from) .. <date>
        - (this agreement|this contract) ... (take effect|become effective|come into force|be effective) (on|as of|from) <date>
      3: [(effective|commencing|beginning|starting|with effect from) .. <date>, <date> .. effective date]
      -6:
        - (until|through|and including|ending|expire|end on|terminate on|to) <date>
        - (that certain|parties to|whereas) ... <date>
      -8: [(option|vesting|rent|royalty|renewal|delivery|payment) (effective|commencement|start) date .. <date>]
  starts_when_made:
    value: "yes"
    shown: false
    patterns:
      4:
        - (agreement|contract|amendment|term) .. (effective|commence|begin|start|take effect|into force|into effect|in force) (on|as of|as at|from|upon) (the|) (date hereof|date of this agreement|date first|day and year first|date and year first|date above|date written above|date set forth above|agreement date|execution date)
        - (agreement|contract|amendment|term) .. (effective|commence|begin|start|take effect|into force|into effect) (on|as of|from|upon|when|after) .. (execution|executed|signature|signing|signed)
        - (effective date|commencement date) .. (means|shall mean|is|shall be) .. (date of this agreement|date hereof|date first|last signature|execution|signed)
        - (date hereof|date first|date of this agreement|last signature|date of execution|last signed) .. (the|) (effective date|commencement date)
      -4: [(day|days|month|months) (after|following) .. (signature|execution|signing|date hereof)]
  starts_on_event:
    value: "yes"
    shown: false
    patterns:
      4: [effective date (means|shall mean|shall be) the (date|day|first date) (on which|upon which|that|when|of the)]
  expiry_date:
    type: date
    prefer: [term]
    yields_to: term
    patterns:
      8:
        - (the term|term of|agreement|contract|lease|expiration date|expiry date) ... is (hereby|) extended .. .. (to|until|through) <date>
        - (expiration date|expiry date) is (hereby|) (changed|amended) to (be|) <date>
        - (hereby|agree to) extend the term (of the agreement|) (to|until|through) <date>
      7:
        - <date> (the|) (expiration date|expiry date|end date)
        - (expiration date|expiry date|termination date|end date) (is|means|shall mean|shall be|of|) <date>
        - <date> the (initial|) term
        - term (means|shall mean) the effective date (through|until|to) <date>
      6:
        - (this agreement|this contract|the agreement|the term|initial term|term of|contract period) ... (expire|end|terminate|conclude) (on|at|as of|automatically on|at midnight on|) <date>
        - (this agreement|this contract|the agreement|the term|initial term|term of|contract period) ... (continue|remain|effective|in effect|in force|commence|begin|run|valid|extend) ... (until|through|through and including|till|up to|up to and including|through to) <date>
        - (term|contract period) ... (from|commencing|beginning|means|mean) ... (to|through|until|and ending|and ending on) <date>
        - ^ .. term (means|shall mean) .. (through|until) <date>
        - (service|contract|license|subscription) period (means|shall mean) <date> (through|through to|to|until) <date>
      3: [(until|through|expire|ending|end|terminate) .. <date>, <date> to <date>]
      -6:
        - (quarter|fiscal year|year|months) (ended|ending) <date>
        - (first|last) (calendar|contract|fiscal|) (quarter|year) ... <date>
      -4: [during the term ... <date>, (may|option to|right to) (renew|extend) ... <date>]
    qualifiers:
      1: [the (later|latter|last to occur|longer) of ... <date>, <date> or ... whichever]
    until: &asides [unless, provided that, provided however, subject to, and may be, and shall, and will, at which, after which]
  term:
    type: duration
    prefer: [term]
    patterns:
      6:
        - (initial|original) (term|period) .. <duration>
        - <duration> .. initial term
        - (term|duration) of (this|the) .. (agreement|contract|franchise|lease|appointment) (shall be|is|will be) .. <duration>
        - (initial term|term of this agreement) ... (continue|expire|end|remain|terminate|run|extend|be for) .. <duration>
        - ^ (the|) term (shall be|will be|is|means|shall mean) .. <duration>
      5:
        - (this agreement|this contract|the agreement|the term) ... (continue|remain|effective|in effect|in force|valid) ... (for|until) .. <duration>
        - (agreement|contract) .. (has|have|is for|be for) a term of <duration>
        - (this agreement|this contract|the agreement|the term) ... (commence|begin|start) ... (expire|end|terminate) .. <duration>
        - ^ term <duration>
        - term (means|shall mean) the period ... (ending|terminating|expiring) on the <duration>
        - (this agreement|this contract|this nda|the agreement|disclosure agreement|confidentiality agreement) .. (terminate|expire|end|lapse) (automatically|) (on|on the|upon the|at the end of|after|in|on the date that is|on the date that is the|on the date which is|) <duration>
        - this (agreement|contract) .. (shall|will) .. .. cease to .. <duration>
        - (this agreement|this contract|the agreement) .. (terminate|expire|until) .. (earlier|earliest|first to occur|later) ... <duration>
        - (this agreement|this contract) ... (continue|run|last|apply|binding) for .. <duration>
        - (initial term|term) (means|shall mean) ... <duration> .. effective date
        - (expiration|expiry) date ... <duration> (from|after) the effective date
      3:
        - (term|period) of <duration>
        - <duration> term
        - (expire|end|continue|last|run) (after|for|on the|) <duration>
      2:
        - (agreement|term) ... (continue|remain|be) ... (until terminated|indefinitely|in perpetuity|perpetual|indefinite)
      -7:
        - (renew|renewal|renewable|successive|additional|extended term|further|subsequent|consecutive) .. <duration>
        - <duration> (prior|advance|advanced|) (written|) notice
        - <duration> (renewal|extension)
        - <duration> (prior|before|in advance)
        - (within|notice of|less than) <duration>
        - <duration> (after|following|from) .. (termination|expiration|expiry)
        - survive ... <duration>
        - (renew|be extended|further extended|extend the term|extend the initial term|prolonged) .. .. for .. <duration>
        - <duration> or more
        - (contract year|fiscal year) means ... <duration>
        - (upon|after|following) .. termination of this agreement ... <duration>
        - notice ... such <duration>
        - within a period of <duration>
        - <duration> (after|following|from|of) .. (notice|receipt)
        - commencing <duration>
        - subject to the terms of ... <duration>
        - <duration> (prior|advance|) notice
      -3:
        - (confidential information|of confidentiality|confidentiality obligations|records|warranty|insurance coverage|solicit|compete|fail|breach|default|during the term|hereby grants) ... <duration>
        - at least <duration>
        - (enter into|lease|sublease) .. .. (agreement|contract) ... for an initial .. <duration>
    qualifiers:
      1:
        - <duration> (period|term|) (from|after|following|of|beyond|subsequent to)
        - <duration> (period|term|) (to|) (commencing|beginning|starting) (on|upon|from|with)
      -2:
        - <duration> (from|after|following|of) (the|its|such|this|) (effective date|commencement date|start date|date hereof|date of this|date of the agreement|agreement|date first|date set|date above|date of execution|date of signature|date of signing|date signed|date this agreement|execution|signing|signature)
        - <duration> .. (from|commencing|beginning|starting) (on|upon|from|as of|) the (effective date|commencement date|start date|date hereof|date of this|date first|date of execution)
        - <duration> (from|after|following|of) the (date|day) (on which|when|that|) (it|this agreement|this contract) (is|was) (made|signed|executed|entered into|dated)
        - <duration> .. .. <date>
      3:
        - the (earlier|earliest|later|latter|longer|shorter|first to occur|last to occur) .. of ... <duration>
        - <duration> ... whichever
        - <duration> .. .. or (until|for so long|for as long)
        - (last day|end) of the (calendar|) (month|quarter|year) .. .. <duration>
      -4:
        - earlier of .. (its termination|termination in accordance) ... <duration> (from|after|of) the (effective date|date hereof|date of this)
        - earlier of .. <duration> (from|after|of) the (effective date|date hereof|date of this) .. termination
    until: *asides
  term_starts_later:
    value: "yes"
    shown: false
    beside: term
    patterns:
      4:
        - <duration> .. (commence|begin|start) .. .. launch
        - term (shall|will|) (commence|begin|start) (on|upon) .. (first commercial sale|launch|acceptance|approval|delivery|completion|opening|installation|go live)
  term_runs_from_making:
    value: "yes"
    shown: false
    beside: term
    patterns:
      4: [<duration> (of|from|after|following) the (date hereof|date of this agreement|agreement date)]
  renewal:
    type: duration
    prefer: [term]
    patterns:
      6:
        - (renew|renewable|renewal|extend) ... (successive|additional|consecutive|further|subsequent|another) .. <duration>
        - <duration> (renewal|extension) (term|period)
        - renewal (term|period) of <duration>
        - renewable <duration> term
        - successive .. <duration> (term|period)
      5:
        - (renew|renewable) .. (for|from|on a) .. <duration>
        - (agreement|term) .. (extend) .. (for|by) .. <duration>
        - (thereafter|continue) (from|on a) <duration>
        - automatic <duration> .. (extension|renewal)
        - (renew|renewal) ... <duration> (periods|terms)
        - thereafter .. (from|on a) <duration>
      4: [(renew automatically|automatically renew|automatically be renewed)]
      -7:
        - <duration> (prior|advance|advanced|) (written|) notice
        - <duration> (prior|before|in advance)
        - (within|at least|less than|later than) <duration>
        - (initial|original) (term|period|) (of|) <duration>
        - (warranty|warranties) .. .. <duration>
        - ^ .. term (shall|will) extend for .. <duration>
        - (not to renew|not renew) ... <duration>
    qualifiers:
      1:
        - (one|single|1) (further|additional)
        - (one|single|two|three|four|five|up to|maximum of|no more than) .. (further|additional|successive|consecutive|renewal|extension) (term|period|) (of|) <duration>
        - (single|one) (term|period|renewal|extension) of <duration>
        - (up to|maximum of|not to exceed|no more than) <duration>
        - <duration> (term|period|) (only|but not|up to|not to exceed|for a maximum)
    until: [unless, provided that, provided however, subject to, by, upon, if, on the same, on terms, under the same]
  renews_yearly:
    value: "yes"
    shown: false
    patterns:
      4: [(automatically renew|renew automatically|automatically be renewed|be renewed automatically) (annually|yearly|each year|on an annual basis)]
  renews_alike:
    value: "yes"
    shown: false
    patterns:
      4: [(renew|extend) .. .. (term|period) (of the same|of equal|equal in) (duration|length), renew .. for .. like (term|period)]
  renews_automatically:
    value: "yes"
    prefer: [term]
    patterns:
      5:
        - automatically .. (renew|extend) ... (term|period|year|month|policy)
        - (renew|extend|continue) .. automatically
        - (agreement|term|policy) .. (shall|will) (be|) (renewed|renew) ... unless
        - automatic renewal
      3: [(shall|will) .. (renew|extend|continue) ... (successive|year to year|month to month)]
      -9: [(not|no|never) .. (automatically|automatic|renew automatically|be renewed automatically)]
  notice_period:
    type: duration
    prefer: [term]
    patterns:
      7:
        - (notice|notify|notification|terminate|cancel|inform) ... <duration> .. (prior to|before|in advance of|preceding) .. (end|expiration|expiry|renewal|anniversary) ... (term|period|year|agreement|date)
        - <duration> .. (prior to|before|in advance of|preceding) .. (end|expiration|expiry|renewal|anniversary) ... (notice|notify)
        - <duration> .. notice .. (prior to|before|in advance of|preceding) .. (end|expiration|expiry|renewal|anniversary)
        - <duration> .. notice .. .. not to (renew|extend)
        - (renew|renewal|successive) ... unless ... <duration> .. notice
        - (renew|renewal|successive) ... unless ... notice .. <duration>
        - (not to renew|non-renewal) ... <duration>
        - (terminate|cancel) ... at the (end|expiration|expiry) of .. term ... <duration> .. notice
      4:
        - notice period (is|of|shall be|) <duration>
        - (thereafter|continue) .. until terminated ... <duration> .. notice
        - (terminate|cancel) ... either party giving .. <duration> .. notice
      -3: [(breach|default|cure|fails|failure|insolvent) ... <duration>, <duration> ... (breach|default|cure)]
      -7: [(for|successive|additional) <duration> (term|period|renewal), (period|term) of <duration> unless]
  notice_stops_renewal:
    value: "yes"
    shown: false
    beside: notice_period
    patterns:
      4:
        - <duration> .. (prior to|before|in advance of|preceding) .. (end|expiration|expiry|renewal|anniversary)
        - (renew|renewal|successive) ... unless ... <duration>
        - (not to renew|non-renewal) ... <duration>
        - at the (end|expiration|expiry) of .. term ... <duration> .. notice
        - <duration> ... (not to renew|not to extend|non-renewal)
  governing_law:
    type: place
    prefer: [governing_law]
    patterns:
      6:
        - (governed|construed|interpreted|enforced) ... (law of|law in force in|law in effect in|law applicable in) .. <place>
        - (governed|construed|interpreted) ... <place> .. law
        - (governed|construed) ... law of .. and .. (state|province) of <place>
        - law of .. <place> ... govern
        - <place> law .. (govern|apply)
        - (governing law|applicable law|choice of law) (is|) <place>
      4:
        - (governed|construed|interpreted) ... (law|regulations) ... <place>
        - (agreement|contract|policy|terms|disputes) .. subject to .. <place> law
        - (agreement|contract|policy|terms) .. subject to .. law of .. <place>
        - (law|legislation) of .. <place> .. apply
        - (determined|resolved|decided) (in accordance with|under|by) .. law of .. <place>
        - (governing law|applicable law) .. law of .. <place>
      2: [law of .. <place>, <place> law]
      -5:
        - (organized|incorporated|existing|formed|registered|established|standing) .. under .. law of .. <place>
        - <place> (language|version|translation)
      -1:
        - federal law of .. <place>
        - and the law of the <place> applicable
        - <place> and .. (state|commonwealth|province)
        - <place> (federal|patent|copyright|trademark)
  # A clause that limits liability but sets no ceiling stands in for a cap, and its value says what it does.
  sole_remedy:
    value: "no ceiling found: sole remedy"
    shown: false
    prefer: [limitation_of_liability]
    patterns:
      2: [(sole|exclusive|only) (and exclusive|) remedy, entire liability]
      -9: [not .. (sole|exclusive|only) remedy, non-exclusive remedy]
  time_bar:
    value: "no ceiling found: time limit on claims"
    shown: false
    otherwise: sole_remedy
    patterns:
      4:
        - no (legal|) (action|claim|suit|proceeding) ... ... (brought|commenced|bring) ... <duration> (after|from|of) ... (cause of action|arose|accrued)
        - (action|claim|suit) ... must be (brought|commenced|filed) within <duration> ... (cause of action|arose|accrued|barred)
        - (not|neither) .. bring .. (action|claim|suit) ... more than <duration> after
  excluded_loss:
    value: "no ceiling found: excludes indirect or other kinds of loss"
    shown: false
    prefer: [limitation_of_liability]
    every: true
    otherwise: time_bar
    patterns:
      4:
        - (no event|no case|no circumstances|no way|neither|no party|none of) ... ... (liable|liability|responsible|entitled to|recover) ... ... (consequential|punitive|indirect damages|indirect loss|lost profits|loss of profits)
        - (not|no|never) .. (liable|liability|responsible|entitled to|recover) ... (consequential|punitive|indirect damages|indirect loss|lost profits|loss of profits)
        - (waive|disclaim|exclude|not to seek) ... (consequential|punitive) .. (damages|loss)
        - (consequential|indirect) .. (damages|loss) .. (are|is) (hereby|expressly|) (excluded|waived)
      2: [(no|not|nor|neither|exclude|waive) ... ... consequential ... (damages|loss)]
  unlimited_liability:
    value: "no ceiling found: liability is stated to be unlimited"
    shown: false
    otherwise: excluded_loss
    patterns:
      4:
        - liability .. .. (is|shall be|will be|remains) (unlimited|uncapped|not limited in amount|not capped)
        - (has|have|accepts|bears) unlimited liability
        - (is|be) no (cap|ceiling|financial limit|monetary limit) on .. liability
      -4: [(fraud|death|injury|negligence|misconduct|indemnify|indemnity|indemnification|confidentiality|infringement|section|clause|not be unlimited)]
  # A sum is the cap only if it directly follows the verb. Any other ceiling is quoted.
  liability_cap:
    type: money
    prefer: [limitation_of_liability]
    every: true
    otherwise: unlimited_liability
    patterns:
      8:
        - (aggregate|total|maximum|cumulative|entire) .. liability ... ... (exceed|limited to|capped at) (in the aggregate|the sum of|the amount of|a sum of|an amount of|a maximum of|a total of|an aggregate of|an amount equal to|) <money>
        - (liability cap|limit of liability|maximum liability|maximum aggregate liability) (is|of|shall be|will be|means|) <money>
        - maximum .. liability ... (is|shall be|will be) <money>
      6:
        - (liability|liable) ... (exceed|limited to|capped at|in excess of|more than|greater than) (in the aggregate|the sum of|the amount of|a sum of|an amount of|a maximum of|a total of|an aggregate of|an amount equal to|) <money>
        - (aggregate|total|maximum|cumulative|entire) .. liability ... ... (exceed|be limited to|is limited to|capped at) <words>
        - liability ... limited to and (shall|will) not exceed <words>
      4:
        - liability .. .. (not exceed|be limited to|is limited to|capped at) <words>
        - (is|be) liable for no more than <words>
        - (amount|damages) recoverable ... not exceed (in the aggregate|) <words>
        - liability ... limited (in the aggregate|in aggregate|in total|in all cases) to <words>
        - (no event|no case|no circumstances|neither party) ... liable ... (amount|sum|damages) (greater than|in excess of|exceeding) <words>
      3: [(damages|recovery) ... (not exceed|be limited to|are limited to) <money>]
      2:
        - (liability|liable|damages|recovery) ... ... (exceed|be limited to|is limited to|are limited to|capped at) <words>
        - liable ... (in excess of|more than|exceeding|greater than) <words>
      -9:
        - (insurance|coverage|per occurrence) ... <money>
        - (liability insurance|liability and other insurance|liens securing|insurance company's liability)
        - limited to the (fullest|maximum|greatest) extent
        - limited to (cases of|) (intentional|willful|wilful|gross)
        - (contingent obligation|indebtedness) (is|means)
    qualifiers:
      1: [<money>]
      -2:
        - <money> $
        - <money> (in the aggregate|in aggregate|in total) $
        - <money> (in the aggregate|in aggregate|in total|) (for all claims|for any and all|regardless|whether|even if|under this agreement|hereunder)
      3: [<money> ... (whichever|per|plus|for each|in any one|in each)]
    until: [provided that, provided however, regardless of, even if, except for, except that, whether in, and in no event]
  dollar:
    type: dollar
    shown: false
    patterns:
      6:
        - (all|any) .. (amounts|sums|references|prices|fees|payments|dollars|currency|monies|figures) ... <dollar>
        - (dollars|currency) .. (means|refers to|is|are|shall be) .. <dollar>
      4: [(in|means|currency) (the|) <dollar>]
      -6: [(convert|conversion|exchange rate|equivalent) ... <dollar>, <dollar> ... (convert|exchange rate)]
  introduces_parties:
    value: "yes"
    shown: false
    patterns:
      4:
        - (agreement|contract|amendment|addendum|deed|lease) ... (made|entered into|dated|effective|executed|is) ... (between|among)
        - by and (between|among)
  signature_block:
    value: "yes"
    shown: false
    patterns:
      4: [by s, by .. name .. title, name .. title .. date, authorized signatory, in witness whereof, signed for and on behalf of]
