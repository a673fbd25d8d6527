# The shapes that a question about items can have. One that has none of them, from end to end, gets no answer.
#
# A pattern is a regular expression over the question's parts. `a.b.!c` is a part with the tags a and b and without c.
# The tags are the cues of english.yaml and those that shapes.py adds. `@of` is a part that follows the word "of",
# and `open` is the question's first word. `role:x` gives x a role, which requests.py acts on. Capitals name a symbol.

symbols:
  W: (cond.!@they|nonzero|item|and|or|among|all.!@verb|dataset|clause|idle|group|side|order|having)
  G: (W|compare|how|how_much|breakdown|sorted)
  S: (G|comparative)
  P: (cond.!date.!@for|cond.joined|item|and|or|clause)
  KEY: (category|flag|date.field|period|cluster)
  EXTREME: (highest|lowest)
  STAT: (average|median|standard_deviation|variance|sum|range|correlation|percentile|EXTREME)
  STATS: stat:(STAT (and? STAT)*)
  NUMBERS: measure:(ordered (and ordered|ordered.@comma)*)
  SHOWN: shown:(field (and? field)*)
  ALSO: idle:and shown:(field|outcome).@they
  OTHER: (!cond|outcome)
  ASKING: (when|how_long|how_much|count|must|details|clause|and|item|subject)
  # For specialists/findings.yaml:
  PLAIN: (cond.!clause_type|item|and|or|dataset)
  RANKED: limit:limit? (EXTREME|commonest|rarest|best) limit:limit?|limit:limit
  CHANGE: (missing|added|changed)
  FINDING: (PLAIN|CHANGE|unusual|severity|high|medium|low|clause|template|count|why)
  TERM: (cond.!negated.!name|field)
  OF_RULES: (rule|count|best|highest|item|involve|confidence|lift|support|sorted|between|dataset)
  OF_DRIVERS: (drive|why|predicted|best|highest|columns|model|cluster|item|dataset)
  LOAD_ORDER: (cheapest|dearest|fullest|emptiest|farthest|shortest)

# These apply first, in this order, wherever they match. A part then keeps its role as its tag.
phrases:
  - nonzero:nonzero
  - ^ (?=any* (STAT|share)) any*? idle:known                                               # figures leave out empty cells anyway
  - ^ open (count|share) (cond|item)* idle:predicted.!forecast outcome
  - idle:(high|low) cond.measured.@bare                                                     # a high fee (over 200)
  - idle:of_age item? cond.aged.@bare
  - cond.!measured idle:band.cluster.@bare
  - ^ (?=any* period) (?!any* STAT date.field) any*? idle:date.field
  - idle:(per item.@bare) (?=any.@by)
  - idle:(count.@by|per count) group:number
  - ^ (?!any* (limit|highest|lowest|sorted)) any*? (STAT|share|count) any*? group:number.@by (?!band)
  - ^ (?=any* compare) (?!any* category) any*? idle:between
  - idle:(per type?|type.@by) group:KEY
  - group:KEY.@by (?!share)
  - idle:per? group:number idle:band
  - group idle:and? group:KEY.@bare
  - idle:date.field idle? group
  - idle:between group:category $
  - ^ open.asks (among cond+ item?)? group:(category|flag).!outcome idle:drive
  - ^ open.asks idle:(correlation between) group:(category|flag).!outcome idle:and outcome $
  - ^ open how_much comparative number item? side:cond item? $
  - side:alike (!cond|cond.!alike)* idle:(versus count?) item? side:alike                  # men vs women
  - ^ (?=any* (count|share|average|median)) !rival* side:rival side:rival.@comma (?=rival* and)
  - ^ open outcome side:rival.@for item? idle:and? side:rival                              # mortality for A, B and C
  - side item? (idle:versus side:alike|idle:and? side:rival)
  - ^ (?=any* (compare|comparative|breakdown)) any*? idle:between? side:rival item? idle:(and|or) item? side:rival
  - ^ (?=any* (count|share|average|median)) !rival* side:rival.!@both item? idle:(and count?) item? side:rival
  - ^ open (?=any* (compare|breakdown)) !rival* side:rival.!@comma item? side:rival.!@comma (?!rival|and|or)  # the good/bad split
  - idle:(and|or|versus).@with side:cond.negated                                            # with and without
  - side:cond.!outcome OTHER* idle:(versus item? (not|rest)) $                              # than those who do not
  - ^ (?=any* (compare|comparative)) any*? side:cond.!outcome item? idle:((and|or) item? (not|rest)) $
  - ^ !cond* side:cond item? idle:((versus|and) count? item? (not|rest)) $
  - ^ open.asks (?!any* side) item? side:cond item? comparative likely cond                 # are men more likely to
  - ^ open.asks (?!any* side) (?=any* comparative) OTHER* side:cond.!outcome OTHER* $
  - ^ open.asks (?!any* side) (?=any* comparative) (?=any* number) !cond* side:cond !cond* $
  - ^ (?!any* (item.plural|item.@any|count|group)|open.which item.@bare|open all|any* name|open.asks item party.@with $) (?=any* (party|subject)) any*? subject:(party|title)
  - subject:name
  - ^ open (?!any* subject) (count|all)? idle:(distinct|type|breakdown)+ (?!continuous any* group) group:(field.!flag|kinds|period)
  - ^ open (?!any* subject) limit? order:(commonest|rarest) limit? idle:type? group:(field|item $)
  - ^ open (?!any* subject) (?!continuous any* group) group:field.!outcome idle:breakdown
  - ^ open (?!any* (subject|per|item.@of|item.@for|item.!plural.@verb EXTREME.@with|EXTREME.@of|EXTREME number item.!plural $)) (count|all|sorted|highest limit)? group:(category|period).!@have idle:type?
  - ^ open count idle:distinct item
  - ^ open.which limit group:category
  - ^ open.which group !rising.!falling*? order:(rising|falling) (STAT|count|share|item|cond|likely|number|$)
  - ^ open.which (?!any* subject) group:kinds idle:type?
  - ^ (?=any* group) any*? (?!EXTREME.!adding item) order:(EXTREME.!dated|commonest|rarest) (STAT|count|share|item|cond|likely|limit group|$)
  - order (!and)* idle:(and count item?) $                                                  # and how many are in it
  - ^ open count? group any* (STAT number having:extent|having:extent (item|number? (sum|average)))

# The first that matches the whole question decides. `grouped` and `sided` say what the phrases found.
shapes:
  - open.named (ASKING|cond|or|field)*
  - open group none:cond.none item?                                                         # which carriers are never late
  - open count? group W* (measure:number having stat:(sum|average)|stat:(sum|average) measure:number having) W*
  - open.grouped (?!any* (side|order)) (mean:average count? (cond* item) W*|count W* mean:average W*)
  - open W* counts:count sum? G* (sum|altogether)? (idle:(and? (share|also_share) (item|all|sum)*))? group:number.@by?
  - open order limit:limit group (counts:count.@by|item.@by counts:count) W*
  - open.sided comparative.adding side W*                                                   # did more men or women die
  - open.sided (count comparative.adding|comparative.adding.@have) W*                       # which has more deaths, A or B
  - open (count|how_much) total:number.@bare W*

  - open.!asks.!grouped (how_much|when)? SHOWN? W* limit:limit? (item|cond) W* rank:EXTREME count? by:ordered W* SHOWN? ALSO?
  - open.who.!grouped W* rank:EXTREME by:ordered W* ALSO?
  - open.!asks.!grouped SHOWN? limit:limit? rank:EXTREME limit:limit? by:ordered (item|cond).@bare W* (ALSO|shown:field.@s)?  # the oldest smoker
  - open.!asks.!grouped SHOWN rank:EXTREME.@of by:ordered W*
  - open.!asks.!grouped (limit:limit rank:EXTREME|rank:EXTREME limit:limit) by:number.@bare W*
  - open.!asks.!grouped rank:EXTREME limit:limit W* by:ordered.@by W*
  - open.!asks.!grouped W* item W* by:ordered rank:EXTREME W*                               # which was signed first
  - open.!asks.!grouped when? rank:dated cond* item W*
  - open.asks rank:EXTREME by:ordered item shown:(outcome|flag)                             # did the oldest survive
  - open limit:limit? group W* order:EXTREME measure:number item? stat:(average|sum) W*
  - open limit:limit? group W* order:(EXTREME|rising|falling) unsaid:number W*                                            # which carrier has most pallets
  - open order limit:limit group unsaid:number.@by W*

  - open G* stat:correlation between? measure:(number and? number) W*
  - open how? measure:(number and number) stat:correlation W*
  - open (how|among)? W* measure:number stat:correlation measure:number W*
  - open.!asks G* limit:limit? G* STATS count? NUMBERS G*
  - open.!asks G* NUMBERS G* stat:(average|median|sum|range) G*
  - open.!asks.!grouped (how|how_much)? stat:average (cond|item)+ measure:number W*         # what the average man weighs
  - open count total:number.@bare W* total:number W*                                        # how many kg does it weigh
  - open.!asks.!grouped W* all W* total:number all W*
  - open.sided S* STATS? S* NUMBERS S* stat:average? S*
  - open.grouped G* unsaid:number G*

  - open share (cond|item)* idle.@verb part:outcome                                         # were classed as bad
  - open share sum? weight:number W*? part:(cond.@verb P*)
  - open (how likely|share.adverb) item? (cond item?)? part:cond G*
  - open S* average? part:cond item? share.@bare S*                                          # the late rate
  - open.!asks part:cond.abstract ((cond|item|all).!@bare|among|cond.measured) G*            # mortality among smokers
  - open.what cond.!abstract* part:cond.abstract
  - open S* share.rate part:(cond.@of|outcome.@bare) S*
  - open.grouped of_all:share (item|all)* (cond+ item? (idle|side).@verb)? (idle|side|group|item)*
  - open W* cond W* share (item|all)* part:(cond.!joined P*) W*                             # among A, what share B
  - open G* share W*? part:(cond.@verb.!joined P*) G*                                       # what share of A are B
  - open G* share W*? cond item? part:(cond.verbal.!joined P*) G*
  - open share item* cond.!@who (cond.!@who|item)* part:(cond.@who.!joined P*) G*
  - open G* share (item|all|side|idle)* part:(cond ((and|or) cond)*) (item|clause)* (among W*|(group|idle|side|item)*)
  - open.asks verdict:all W*? part:(cond.@verb P*)
  - open.asks verdict:all item? (cond item?)? part:cond
  - open.grouped S* likely S*? part:(cond.@to|outcome) S*
  - open.grouped S* part:outcome S* likely S*
  - open.grouped G* either:outcome order.adding $                                           # which plan churns the most
  - open.grouped (?!any* order.adding) (among cond+ item?)? (how|compare|comparative|order|group|idle|average)* part:outcome.!@have.!@who (?!item) S*
  - open.grouped breakdown? part:outcome.abstract (breakdown|group|idle)*
  - open.sided.!lists (S.!cond)* part:cond (S.!cond)*
  - open.sided S* part:outcome (?!item) S*
  - open.grouped limit:limit? G* limit:limit? G*
  - open.sided S*

  - open.!asks.!where (when|how_long)? SHOWN (per|all)? (item.!@bare|cond|per item) W*
  - open.!asks.!where when W* SHOWN W*
  - open.lists.!where (?!any.@do) (?=any* (item|cond)) all? W* (idle:and? shown:(field.@they (and field)*))?
