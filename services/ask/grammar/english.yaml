# What the language agent knows of English. A phrase matches in any inflection, and the longest match wins.

# Words that carry no condition. They match only as written.
fillers: >
  a about all also altogether am an any anybody anyone anything are as at be been being both by can could currently dataset data
  did do does each either ever every everything exist exists find for from get gets give got had has have having here
  how i if in include included includes including into is it its just kind kindly know let like list look ll m me my of on
  one ones our overall pay paying pays please re s see show so some subject tell than thanks that the their them then there these
  they this those to up us use used uses using value values ve want was we were what whats where whether which who whom whose
  will with would you your display come comes go goes going contain contains containing provide provides grant gives
  appear appears live lives located based handle handles follow follows recorded listed stored seen
  need needs subscribe subscribed carry carries hold holds still exactly much within across during

# Words that shape a query. A value that is spelt like one of them counts only beside its column.
grammar:
  not: [not, "no", never, without, non, neither, nor, except, excluding, other than, lack, "!=", "<>", apart from, silent on,
        outside, none, omit]
  missing: [missing, empty, blank, "null", unknown, absent]
  and: [and, "&", but, plus, as well as]
  or: [or, versus, vs, compared to, compared with]
  is: ["=", "==", equal, equal to, set to]
  more: [">", more than, greater than, over, above, exceed, higher than, larger than, bigger than, longer than, after, later than,
         in excess of, beyond, heavier than]
  at_least: [">=", "≥", at least, no less than, not less than, no fewer than, since, on or after, in or after, a minimum of,
             greater than or equal to, no earlier than]
  less: ["<", less than, fewer than, under, below, lower than, smaller than, shorter than, before, earlier than, prior to,
         cheaper than, lighter than]
  at_most: ["<=", "≤", at most, no more than, not more than, up to, until, on or before, in or before, no later than, a maximum of,
            less than or equal to, by the end of]
  or_more: [or more, or above, or over, or higher, or greater, or longer, or later, or older, and above, and over, and up, "+", onwards]
  or_less: [or less, or fewer, or below, or under, or lower, or shorter, or earlier, or younger, and below, and under]
  between: [between]
  per: [per, for each, for every, in each, of each, by each, grouped by, broken down by, split by, breakdown, distribution of,
        break down]
  among: [among, amongst, out of]
  "yes": ["yes", "true"]

# What is asked for, and of whom.
cues:
  count: [how many, count, number of, total number of]
  share: [percentage, percent, per cent, "%", share, proportion, fraction, rate, how often, how common]
  average: [average, mean, avg, on average]
  median: [median]
  standard deviation: [standard deviation, std dev, stdev]
  sum: [sum, total, in total, sum total, combined]
  highest: [highest, largest, biggest, maximum, max, most, greatest, longest, latest, newest, most recent, heaviest, top,
            most expensive, most recently]
  lowest: [lowest, smallest, minimum, min, least, fewest, shortest, earliest, oldest, bottom, cheapest, lightest, first]
  polite: [can i see, can i get, can i have, do i have, could i see, show only, list only, only show, only list, only the, that way, this way]
  advice: [do i, should i, must i, can i, may i]
  must: [must, shall, has to, have to, required to, obliged to]
  may: [may, allowed to, permitted to, entitled to, right to]
  forbidden: [prohibit, forbid, prohibited from, cannot]
  range: [range]
  compare: [compare]
  type: [type, category]
  redacted: [redacted, redaction]
  commonest: [most common, commonest, most frequent, most popular, most often, most used, best selling, most frequently]
  rarest: [least common, rarest, least frequent, least popular, least often]
  distinct: [different, distinct, unique, types of, kinds of]
  sorted: [sort, sort by, ordered by, rank, rank by]
  when: [when, how long]
  mention: [mention, refer to, talk about, contain the word, contain the phrase, contain the term, use the word, use the phrase,
            the word, the phrase, reference to, involve, deal with]
  clause: [clause, provision, section, wording, language, say, text, paragraph, worded]
  key_terms: [key terms, summarise, summarize, summary, overview, details, describe, tell me about, main terms]
  columns: [columns, fields, variables, attributes]
  cluster: [cluster, group, segment, family]
  form: [form]
  belong: [belong, member, fall, assigned, part of]
  size: [size, how big, how large]
  similar: [similar, resemble, alike, closest, nearest]
  template: [standard, template, usual, typical, normal, boilerplate, usually, typically, normally, look like]
  unusual: [unusual, odd, strange, deviate, deviation, depart, departure, anomaly, anomalous, outlier, outlying, abnormal, atypical,
            non standard, nonstandard, risky, riskiest, risk, stand out, red flag, wrong, differ, oddest, strangest, weird, review,
            deviate from the template, differ from the template, deviate from the standard, differ from the standard,
            deviate from our standard, depart from the template, depart from our standard, flagged, unusually]
  severity: [severity]
  high: [high, severe, serious]
  medium: [medium]
  low: [low, minor]
  added: [added, extra, inserted, new]
  rule: [rule, pattern, association, associated, go together, go with, goes with, goes together, buy with, sell with, sold with, together, correlate, correlation, related, linked, along with,
         also buy, bought with, co occur, finding]
  involve: [involve, concern, regarding, relate to, lead to, apply to]
  best: [strongest, best, important, main, key, interesting, relevant, found, strong, discovered]
  confidence: [confidence, confident, reliable]
  lift: [lift]
  support: [support]
  model: [model, decision graph, graph, classifier, decision tree]
  drive: [drive, driver, cause, influence, affect, factor, predictor, determine, matter, depend on, explain, reason, make, feature]
  why: [why, how come]
  predicted: [classed, classified, predict, prediction, labelled, labeled, classification, likely, at risk, expected]
  mistaken: [misclassified, wrongly classified, get wrong, got wrong, wrongly predicted, mistakes]
  accuracy: [accuracy, accurate, how good, how well, perform, performance, sensitivity, specificity, precision, recall, score,
             false negative, false positive, true positive, true negative, confusion matrix, fidelity, trust, quality, baseline]
  run: [run, last run, latest run, previous run, most recent run, last time, analysis, refresh, last updated, last refreshed, pipeline]
  changed: [changed, what is new, what's new, anything new, happened, modified, altered, updated]
  removed: [removed, deleted]
  skipped: [skipped, unread, unreadable, not read, not be read, failed to load, failed to read, left out, rejected, fail to load]
  failed: [failed, failure, error, crash, succeed, successful, status]
  stage: [stage, step, take, took, slow, slowest]
  load: [load, truckload, trip, load plan]
  fill: [full, fill, filled]
  unplanned: [unplanned, not planned, not be planned, fit no truck, not on a load, not on any load, without a load, left behind]

# What the items of a dataset may be called.
items:
  documents: [document, contract, agreement, file, policy, deal, item, doc]
  records: [row, record, item, customer, patient, order, case, people, person, entry, client, applicant, subscriber, observation,
            shipment, basket, transaction, line, user, account, sample, individual, file]

# Only these may be followed by a number that names an item: "row 17".
numbered_items: [row, record, item, customer, patient, order, case, basket, applicant, id, line]

# The verbs that part "what share of A ... B".
verbs: [have, has, had, are, is, were, was, do, does, did, use, pay, get, contain, include]
relatives: [who, that, which]
# After a verb that opens the question, these ask whether something holds throughout: "Do all ...?"
universals: [all, every, each]
having: [have, has, had, having, with, contain, contains, include, includes, a, an, any]
# Of groups, these rank by a total: "which carrier has the most pallets".
adding_up: [most, least, fewest, top, bottom]
buying: [buy, bought, purchase, sell, sold, product]
# A question with one of these asks what is allowed or how to act, and not what the dataset holds.
advice: [i, must, should, may, can, shall, required]

truth:
  "yes": ["yes", "true", "y", t, "1"]
  "no": ["no", "false", "n", f, "0", none]

# Other names for a word of a column's name, or for a value.
synonyms:
  - [sex, gender]
  - [female, woman, women, f]
  - [male, man, men, m]
  - [payment, paid]
  - [price, cost]
  - [quantity, qty]
  - [weight, weigh, mass, heavy]
  - [age, aged, how old]
  - [charge, bill, fee]
  - [died, dead, die, death, mortality]
  - [survived, survivor]
  - [smoking, smoker]
  - [month to month, monthly]
  - [country, nation]
  - [deadline, due]

# The columns that a preposition points to, when a value is in several.
prepositions:
  from: [origin, source, from, sender, pickup, departure, start]
  "to": [destination, to, dest, receiver, delivery, arrival, end]

# Phrases that stand for others. One is used only where the dataset knows every word of its meaning.
rewrites:
  older than: age more than
  younger than: age less than
  oldest: highest age
  youngest: lowest age
  heaviest: highest weight
  lightest: lowest weight
  have expired: expiry date before today
  has expired: expiry date before today
  are expired: expiry date before today
  is expired: expiry date before today
  not expired: expiry date since today
  not yet expired: expiry date since today
  unexpired: expiry date since today
  already expired: expiry date before today
  us law: United States law
  uncapped: without liability cap
  unlimited liability: without liability cap

# How people speak of the shipped ontologies' key terms and clause types. Their own names and labels always work.
key_terms:
  governing_law: [law, law governs, law applies, governed, governed by, governed under, choice of law, applicable law, state law]
  agreement_date: [signed, dated, date from, executed, entered into, signing date, signature date, date, concluded, made]
  effective_date: [effective, start, start date, begin, began, commence, take effect, took effect, came into force]
  expiry_date: [expire, expiry, expiration, expiration date, end, end date, run out]
  next_renewal: [renew, renewal date, up for renewal, due for renewal]
  renewal: [renew, renewal term, renewal period]
  renews_automatically: [auto renew, autorenew, automatic renewal, automatically renew, auto renewal, evergreen]
  notice_period: [notice, termination notice, notice to terminate]
  notice_deadline: [notice, give notice, notice due]
  term: [duration, initial term, length, last for, run for]
  liability_cap: [cap, cap on liability, cap liability, capped, capped liability, liability capped, liability limit]
  party: [counterparty, signatory, signed by, signed with]
  title: [called, titled, entitled]
  excess: [deductible]
  cover: [coverage, cover level]
clause_types:
  assignment: [anti assignment, restrict assignment, prohibit assignment, assignment restriction, restriction on assignment]
  audit: [audit, right to audit, allow audits]
  license_grant: [licence grant, grant a license, grant a licence, license, licence, grant of license]
  limitation_of_liability: [limit liability, liability limitation, liability]
  termination_for_convenience: [allow termination for convenience, terminate for convenience, terminate without cause, terminate at will]
  indemnification: [indemnity, indemnify, hold harmless]
  confidentiality: [non disclosure, nda]
  non_compete: [noncompete, non competition]
  non_solicitation: [non solicit, no solicit, nonsolicit]
  exclusivity: [exclusive]
  payment: [payment terms]
  intellectual_property: [ip, ip ownership]
  warranties: [warranty]
  insurance: [require insurance, insurance requirement]
  arbitration: [require arbitration]
  data_protection: [privacy, gdpr]
  force_majeure: [act of god]

# The date that a question means when it names none.
default_date: agreement_date
by_date: [latest, newest, most recent, most recently, earliest, oldest, first]
remarks:
  next_renewal: Only each document's next renewal is counted, and not the ones after it.

# How a key term's value starts when something weaker stands in for it.
stand_ins: {liability_cap: no ceiling found}
# The clause that would hold a key term.
holding_clauses: {liability_cap: limitation_of_liability, governing_law: governing_law, renewal: renewal}
# Places whose parts have laws of their own.
federations: [United States, United Kingdom, Canada, Australia]

numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
          fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
scales: {hundred: 100, k: 1000, thousand: 1000, million: 1000000, billion: 1000000000, bn: 1000000000}
# Units that a column's name may give, each in the smallest of its kind.
measures:
  time: {hour: 1, day: 24, week: 168, month: 730.5, year: 8766, age: 8766}
  mass: {g: 1, gram: 1, kg: 1000, kilo: 1000, kilogram: 1000, tonne: 1000000, ton: 1000000, lb: 453.59237}
  length: {mm: 1, cm: 10, metre: 1000, meter: 1000, km: 1000000, kilometre: 1000000, kilometer: 1000000, mile: 1609344}

# For ranking passages: words that tell nothing of the subject, and words that may stand for each other.
stop_words: >
  a about am an and any are as at be been being but by can could did do does doing for from get go had has have how i if in into
  is it its me my of on or our s shall should so t than that the their them then there these they this those to us was we were
  what when where whether which who whom whose why will with would you your must may might need please tell happens happen many
  much long kind want know thing things deal deals dealing working
abbreviations: {r&d: research and development, t&m: time and materials, t&c: terms and conditions, q&a: questions and answers}
related:
  - [include, contain, content]
  - [need, require]
  - [allow, permit]
  - [forbid, prohibit, ban]
  - [change, modify, modification, amend, revise]
  - [use, application]
  - [buy, purchase, acquire]
  - [start, begin, commence]
  - [end, terminate, cancel]
  - [delete, remove, erase]
  - [keep, retain, store]
  - [share, disclose]
  - [collect, gather, obtain]
  - [tell, notify, inform]
  - [choose, select, choice]
  - [decide, determine]
  - [score, rating]
  - [criteria, factor]
  - [urgent, urgency, emergency]
  - [university, college, educational]
  - [child, children, minor]
  - [data, information]
  - [protect, secure, safeguard]
  - [suitable, appropriate]
  - [publish, publicize, public]
