# The words that extraction needs whatever the ontology.

modals:
  must: [
    shall, must, will, agrees to, agree to, undertakes to, undertake to, covenants to, has to, have to,
    needs to, need to, is required to, are required to, is obliged to, are obliged to, is obligated to,
    are obligated to, shall be required to, shall be obligated to, shall be obliged to,
  ]
  may: [
    may, can, is entitled to, are entitled to, shall be entitled to, will be entitled to, has the right to,
    have the right to, shall have the right to, will have the right to, reserves the right to,
    reserve the right to, is permitted to, are permitted to, shall be permitted to, is allowed to,
    are allowed to, is free to, are free to, shall be free to, shall have the option to,
  ]
  should: [should]
negated_modals:
  must: [
    agrees not to, agree not to, undertakes not to, undertake not to, covenants not to, "won't", "mustn't",
    "shan't", is prohibited from, are prohibited from, shall be prohibited from, shall refrain from,
    will refrain from, must refrain from,
  ]
  may: [
    cannot, "can't", has no right to, have no right to, shall have no right to, will have no right to,
    shall not have the right to, will not have the right to, is not entitled to, are not entitled to,
    shall not be entitled to, will not be entitled to, is not permitted to, are not permitted to,
    shall not be permitted to, is not allowed to, are not allowed to,
  ]
  need: [
    need not, is not required to, are not required to, shall not be required to, will not be required to,
    is not obliged to, are not obliged to, shall not be obliged to, is not obligated to, are not obligated to,
    shall not be obligated to, has no obligation to, have no obligation to, shall have no obligation to,
    will have no obligation to, does not have to, do not have to, does not need to, do not need to,
    will not have to,
  ]

word_classes:
  not: [not, never, no longer, "don't", "doesn't"]
  neither: [neither, no, none, nothing]
  nor: [nor]
  in_no_event: [
    in no event, in no case, in no circumstances, under no circumstances, under no circumstance, at no time,
    in no way,
  ]
  be: [be, is, are]
  adverb: [
    also, further, then, thereafter, otherwise, only, always, first, at all times, at any time,
    from time to time, either, both, promptly, immediately, directly or indirectly, directly, indirectly,
    automatically, expressly, reasonably, unreasonably, fully, freely, solely, exclusively, irrevocably,
    knowingly, forthwith, jointly, not only, in any way, in any manner, itself,
  ]
  hereby: [hereby, do, does]
  pronoun: [we, you, it, they, he, she]
  determiner: [the, a, an, this, these, such, any, all, each, its, their, your, our, to]
  and: [and, or, and/or, but]
  by: [by]
  preposition: [at, during, except, for, in, on, subject to, under, upon, with, within, without]
  following: [as follows, the following, any of the following, all of the following, each of the following]
  agrees: [agree, agrees, undertake, undertakes]
  if: [
    if, unless, when, where, whether, until, which, who, in the event, in the event that, to the extent that,
    the following events, any of the following events, any of the following conditions,
    any of the following grounds, the following circumstances, any of the following circumstances,
  ]
  that: [that, because, provided that]
  other: [
    no later than, not later than, no less than, not less than, no more than, not more than, not limited to,
    whether or not, by means of, no matter, no claims, no claim,
  ]

# A negation governs the words after it, up to one of the ends.
negations: [not, no, never, neither, nor, nothing, none, cannot, refrain]
negation_ends: [;, except, unless, provided, however, save]

# How a sentence denies a provision. {} is the pattern of what the provision forbids, or of what it confers.
denial_frames:
  forbids:
    - nothing ... (restrict|prevent|prohibit|preclude|limit|bar) ... {}
    - (not|neither) .. (restrict|prevent|prohibit|preclude|bar) .. .. .. {}
    - no (restriction|prohibition) .. .. {}
    - (free to|at liberty to|freely) .. .. {}
  confers:
    - (no|not|neither) .. (obligation|duty|required|obliged|obligated|entitled|right) (to|of) .. {}
    - (has|have|is|are|be) no .. {}
    - (not|neither party shall|neither party will) (have|owe|be entitled to) (any|a|) {}
    - ^ no {} .. .. (payable|due|owed|granted|apply|required)
    - (nothing|does not|shall not) .. .. (give|grant|create|confer|entitle|oblige|obligate|require) .. .. {}
# A sentence with one of these denies only in part.
qualifiers: [;, except, unless, provided, however, save, but, than, if, only, until, event, affiliate, affiliates, successor, merger]

abbreviations: [
  inc, ltd, co, corp, no, nos, mr, mrs, ms, dr, st, art, sec, para, vs, etc, approx, jan, feb, mar, apr, jun,
  jul, aug, sep, sept, oct, nov, dec, jr, sr, bros, pty, pte, ave, blvd,
]

# Spellings that tell how a document orders 03/04/2026.
day_first_words: [
  licence, whilst, authorised, organisation, recognise, endeavours, favour, cheque, tyre, windscreen,
  programme, plc, vat, england, scotland, wales, ireland, australia, gmbh,
]
month_first_words: [
  favor, labor, defense, center, windshield, llc, delaware, california, texas, florida, nevada, illinois,
]

# The places under whose law a bare `$` is not the US dollar.
dollar_homes:
  AUD: [
    Australia, New South Wales, Victoria, Queensland, Western Australia, South Australia, Tasmania,
    Australian Capital Territory,
  ]
  CAD: [
    Canada, Ontario, Quebec, British Columbia, Alberta, Manitoba, Saskatchewan, Nova Scotia, New Brunswick,
    Newfoundland and Labrador, Prince Edward Island,
  ]
  NZD: [New Zealand]

not_plurals: [
  series, species, news, means, premises, goods, damages, proceeds, customs, securities, sales, logistics,
  analytics, diabetes, always, headquarters, terms, whereas, overseas,
]

# Never suggested as concepts.
vague_nouns: [
  time, day, week, month, year, date, event, extent, purpose, manner, part, way, reason, basis, behalf, thing,
  kind, end, portion, result, number, amount, use, provision, terms, condition, matter, person, entity,
  action, nature, place, foregoing, meaning, state, failure, respect, material respect, extent necessary,
  amount equal, request, change, copy,
]

document_kinds: [agreement, contract, amendment, addendum, license, licence, lease, policy, terms, deed]

# A legal form ends a name. A company word may stand anywhere in one.
legal_forms: [
  Inc, inc, Incorporated, Corp, Ltd, ltd, Limited, LLC, llc, L.L.C, LLP, L.L.P, LP, L.P, PLC, Plc, plc, P.L.C,
  N.A, FSB, GmbH, KG, S.A, S.A.S, SARL, S.A.R.L, S.à r.l, S.p.A, SpA, S.r.l, Srl, S.L, B.V, N.V, A/S, ApS,
  Oyj, K.K, Bhd, ULC, P.C, Ltda,
]
company_words: [
  Corporation, Company, Co, AG, SE, SA, SAS, BV, NV, AB, Oy, Pty, Pte, DAC, Trust, Fund, Bank, University,
  Foundation, Association, Partnership,
]
# What runs on into a name from the line above it: a document's title, or the last signer's.
before_names: [
  agreement, signatory, officer, director, president, manager, attorney-in-fact, secretary, treasurer, counsel,
  chairman, member, general partner, authorized person, ceo, cfo, client, sender, shipper,
]
not_in_names: [
  and, a, an, with, having, whose, which, hereinafter, whereas, this, dated, located, each, is, as, address,
  between, by, except, agree, name, title, witness, including, but, not, signature, signed, typed,
]

stop_words: >
  about above accordance according across after again against agree agreed agrees all already also although always among and another
  any are around article back been before being below between both but can cannot case clause could did does doing done down during
  each either else etc even ever every except few following for forth from further get gets getting give given got had has have having
  her here hereafter hereby herein hereinafter hereof hereto hereunder herewith him his how however http https iii include included
  includes including into its itself just least less let like made make makes many may might more most much must need neither never
  nor not nothing notwithstanding now off once one only onto other others otherwise our ours out over own page paragraph per please
  provided pursuant rather regarding respect said same section sections set shall she should since some still subject such than that
  the their theirs them themselves then there thereafter thereby therefor therefore therein thereof thereto thereunder these they this
  those though three through thus too two under unless until upon very via vii viii want was were what whatsoever when where whereas
  whereby whether which while who whom whose why will with within without would www com yet you your yours yourself don didn doesn isn
  hasn haven wasn won four five six seven eight nine ten thirty sixty ninety
