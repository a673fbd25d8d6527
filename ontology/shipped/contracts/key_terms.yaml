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
      -5:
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
      2: [<date>]
      -5: [source ... <date>, (effective|until|through|expire|ending|birth|updated|revised|modified) .. <date>]
  effective_date:
    type: date
    prefer: [opening, term]
    patterns:
      7:
        - <date> (the|hereinafter the|hereinafter|) (effective date|commencement date|start date)
        - (effective date|commencement date|start date) (is|means|shall mean|shall be|will be|of|) <date>
        - (effective date|commencement date) of this agreement .. <date>
      5:
        - (agreement|contract|term) .. (effective|commence|begin|start|take effect|come into force|enter into force|come into effect) .. <date>
        - ^ effective (as of|from|on|) <date>
      4:
        - (term of|initial term|contract period) ... <duration> .. (commencing|beginning|starting|from) .. <date>
        - (this agreement|this contract) ... (take effect|become effective|come into force|be effective) (on|as of|from) <date>
      3: [(effective|commencing|beginning|starting|with effect from) .. <date>, <date> .. effective date]
      -6:
        - (until|through|ending|expire|end on|terminate on|to) <date>
        - (that certain|parties to|whereas) ... <date>
  starts_when_made:
    value: "yes"
    shown: false
    patterns:
      4:
        - (agreement|contract|amendment|term) .. (effective|commence|begin|start|take effect|into force|into effect|in force) (on|as of|as at|from|upon) (the|) (date hereof|date of this agreement|date first|day and year first|date above|date written above|date set forth above|agreement date|execution date)
        - (agreement|contract|amendment|term) .. (effective|commence|begin|start|take effect|into force|into effect) (on|as of|from|upon|when|after) .. (execution|executed|signature|signing|signed)
        - (effective date|commencement date) .. (means|shall mean|is|shall be) .. (date of this agreement|date hereof|date first|last signature|execution|signed)
        - (date hereof|date first|date of this agreement|last signature|date of execution|last signed) .. (the|) (effective date|commencement date)
      -4: [(day|days|month|months) (after|following) .. (signature|execution|signing|date hereof)]
  expiry_date:
    type: date
    prefer: [term]
    yields_to: term
    patterns:
      7:
        - <date> (the|) (expiration date|expiry date|end date)
        - (expiration date|expiry date|termination date|end date) (is|means|shall mean|shall be|of|) <date>
        - <date> the (initial|) term
      6:
        - (this agreement|this contract|the agreement|the term|initial term|term of|contract period) ... (expire|end|terminate|conclude) (on|at|as of|automatically on|at midnight on|) <date>
        - (this agreement|this contract|the agreement|the term|initial term|term of|contract period) ... (continue|remain|effective|in effect|in force|commence|begin|run|valid|extend) ... (until|through|through and including|till|up to|up to and including|through to) <date>
        - (term|contract period) ... (from|commencing|beginning|means|mean) ... (to|through|until|and ending|and ending on) <date>
        - ^ .. term (means|shall mean) .. (through|until) <date>
      3: [(until|through|expire|ending|end|terminate) .. <date>, <date> to <date>]
      -6: [(quarter|fiscal year|year|months) (ended|ending) <date>]
      -4: [during the term ... <date>]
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
        - (renew|be extended) .. for .. <duration>
      -3:
        - (confidential|confidentiality|records|warranty|insurance coverage|solicit|compete|fail|breach|default|during the term|hereby grants) ... <duration>
        - at least <duration>
  term_starts_later:
    value: "yes"
    shown: false
    beside: term
    patterns:
      4:
        - <duration> (from|after|following) .. (first commercial sale|launch|acceptance|approval|delivery|completion|opening|installation|go live|ready date|first purchase)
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
        - <duration> .. (prior to|before|in advance of|preceding) .. (end|expiration|expiry|renewal|anniversary) ... (term|period|year|agreement|date)
        - (renew|renewal|successive) ... unless ... <duration> .. notice
        - (renew|renewal|successive) ... unless ... notice .. <duration>
        - (not to renew|non-renewal) ... <duration>
        - <duration> .. notice .. (not to renew|non-renewal)
      4:
        - notice period (is|of|shall be|) <duration>
        - (may|right to|can) .. (terminate|cancel) ... <duration> .. notice
        - terminated ... <duration> .. notice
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
        - <duration> ... (not to renew|non-renewal)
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
        - law of .. <place> .. apply
        - (determined|resolved|decided) (in accordance with|under|by) .. law of .. <place>
        - (governing law|applicable law) .. law of .. <place>
      2: [law of .. <place>, <place> law]
      -5:
        - (organized|incorporated|existing|formed|registered|established|standing) .. under .. law of .. <place>
      -1:
        - federal law of .. <place>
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
    otherwise: time_bar
    patterns:
      4:
        - (no event|no case|no circumstances|no way|neither|no party|none of) ... ... (liable|liability|responsible|entitled to|recover) ... ... (consequential|punitive|indirect damages|indirect loss|lost profits|loss of profits)
        - (not|no|never) .. (liable|liability|responsible|entitled to|recover) ... (consequential|punitive|indirect damages|indirect loss|lost profits|loss of profits)
        - (waive|disclaim|exclude|not to seek) ... (consequential|punitive) .. (damages|loss)
        - (consequential|indirect) .. (damages|loss) .. (are|is) (hereby|expressly|) (excluded|waived)
      2: [(no|not|nor|neither|exclude|waive) ... ... consequential ... (damages|loss)]
  liability_cap:
    type: money
    prefer: [limitation_of_liability]
    otherwise: excluded_loss
    patterns:
      7:
        - (liability|liable) ... (exceed|limited to|capped at|in excess of|more than|greater than) .. <money>
        - (aggregate|total|maximum|cumulative|entire) .. liability ... ... (exceed|limited to|capped at) .. <money>
        - (liability cap|limit of liability|maximum liability) .. <money>
      6:
        - (liability|liable) ... (exceed|limited to) .. (greater|lesser|higher|lower) of ... <money>
        - (aggregate|total|maximum|cumulative|entire) .. liability ... ... (exceed|limited to) .. (greater|lesser|higher|lower) of ... <money>
        - liability ... limited to and (shall|will) not exceed <words>
      5:
        - (aggregate|total|maximum|cumulative|entire) .. liability ... ... (exceed|be limited to|is limited to|capped at) <words>
      4:
        - liability .. (not exceed|be limited to|is limited to|capped at) <words>
        - (amount|damages) recoverable ... not exceed (in the aggregate|) <words>
        - liability ... limited (in the aggregate|in aggregate|in total|in all cases) to <words>
        - (no event|no case|no circumstances|neither party) ... liable ... (amount|sum|damages) (greater than|in excess of|exceeding) <words>
      3: [(damages|recovery) ... (not exceed|be limited to|are limited to) .. <money>]
      2:
        - (liability|liable|damages|recovery) ... ... (exceed|be limited to|is limited to|are limited to|capped at) <words>
        - liable ... (in excess of|more than|exceeding|greater than) <words>
      -9:
        - (insurance|coverage|per occurrence) ... <money>
        - liability insurance
        - limited to the (fullest|maximum|greatest) extent
        - limited to (cases of|) (intentional|willful|wilful|gross)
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
