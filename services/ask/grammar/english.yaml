# What the language agent knows of English. A phrase matches in any inflection, and the longest match wins.
# The words for contracts are in ontology/shipped/contract_questions.yaml.

# Words that cannot change an answer. They match only as written. Any other word must be accounted for.
fillers:
  any: >
    a about actually also am an any anybody anyone anything are as at be been being both by data dataset database
    did do does either exactly exist exists find for from get give got had has have having here i identify in include includes
    including into is it its just kindly know list me my of on ones our out overall please present pull re s see set show so some
    tell thanks that the their them then there these they this those to us ve want was we were what whats where whether which
    who whom whose with you your display contain contains containing listed recorded during across if anyway flag through use uses used using
  records: >
    pay pays paying paid go goes going went come comes coming came carry carries carried hold holds subscribe subscribed subscribes
    receive receives take takes via table cohort study company signed up based value values classed considered gets spend spends spent someone made done performed occur occurs
# Unless one of these fillers leads to a column or a value, it asks for a figure, and a count of rows will not do.
of_worth: [pay, pays, paying, paid, spend, spends, spent, value]
# These verbs are passed over only where they lead to a column or a value, or follow one that is measured. A date needs its own column's verb.
linking: >
  ship send sent transfer receive grow deliver transport haul head bound destined depart originate treat report present show shown experience exhibit suffer diagnose
  rate mark grade become live reside locate made seen occur found lay produce given work run own measure observe sample collect take taken
  appear order file issue grant equip fit choose chose opt enrol enroll sell sold describe fall belong account rank score provide serve apply undergo underwent
  took gave flag tag classify categorise categorize identify note detect came went built contribute generate bring brought represent indicate
  refer complain offer develop prescribe admit register log store enter turn prove wind test
by_time: [before, after, since, until, between, prior to]
# Right after a column's name, these add nothing to it: "sodium level".
suffixes: [value, level, reading, type, status, amount, plan, length, option, category, column, field, period, size, test, result, score, measurement, concentration, percentage]

# Words that shape a query. A value that is spelt like one of them counts only beside its column.
grammar:
  not: [not, "no", never, without, non, neither, nor, except, except for, other than, lack, lacks, lacking, lacked, none of, "!=", "<>", apart from, outside,
        omit, omits, dont, doesnt, didnt, arent, isnt, havent, free of, not yet, no longer]
  missing: [missing, empty, blank, "null", absent, unknown, not recorded, not known, not measured, never measured, unmeasured,
            not available, unavailable, unrecorded, not filled in, not documented, not specified, unspecified, nan]
  and: [and, "&", but, plus, as well as, yet]
  or: [or, "and/or"]
  versus: [versus, vs, compared to, compared with, compare to, compare with, against, than, more than, less than, higher than,
           lower than, greater than, longer than, shorter than, as opposed to, relative to]
  is: ["=", "==", equal, equal to, set to]
  "yes": ["yes", "true"]
  ">": [">", more than, greater than, over, above, exceed, higher than, larger than, bigger than, longer than, after, later than,
        in excess of, beyond]
  ">=": [">=", "≥", at least, no less than, not less than, no fewer than, no lower than, no shorter than, since, on or after,
         in or after, a minimum of, greater than or equal to, no earlier than, at or above]
  "<": ["<", less than, fewer than, under, below, lower than, smaller than, shorter than, before, earlier than, prior to, cheaper than]
  "<=": ["<=", "≤", at most, no more than, not more than, no higher than, no longer than, no greater than, up to, until, on or before,
         in or before, no later than, a maximum of, less than or equal to, by the end of, within, within the first, in the first,
         at or below]
  or_more: [or more, or above, or over, or higher, or greater, or longer, or later, or older, and above, and over, and up, and older,
            "+", onwards]
  or_less: [or less, or fewer, or below, or under, or lower, or shorter, or earlier, or younger, and below, and under, and younger]
  between: [between, in the range, in the range of, ranging from, within the range]
  per: [per, each, for each, for every, grouped by, broken down by, down by, split by, depending on]
  among: [among, amongst, out of, only for, only among, just for, looking only at, looking at, considering only]

# What is asked for, and of whom.
cues:
  count: [how many, how many times, count, number of, total number of, headcount]
  how_much: [how much]
  all: [all, every, each, everything, everyone, whole, entire, altogether]
  share: [percentage, percent, per cent, pct, "%", share, proportion, fraction, portion, rate, how often, how common, prevalence, chance,
          probability, likelihood, risk of, incidence]
  also_share: [and what percentage is that, and what share is that, and what proportion is that, what percentage is that,
               what percent is that, what share is that, and what percentage of the total is that, and what share of the total is that,
               as a percentage, and the percentage]
  likely: [likely, often, frequently, common, prone]
  comparative: [more, less, higher, lower, greater, longer, shorter, fewer, more than, less than, higher than, lower than, greater than,
                longer than, shorter than, worse, better]
  rising: [more, higher, greater, longer, larger, bigger]
  falling: [less, lower, shorter, fewer, smaller]
  nonzero: [excluding zeros, ignoring zeros, excluding the zeros, ignoring the zeros, excluding zero values, ignoring zero values]
  known: [ignoring missing values, excluding missing values, ignoring the missing values, ignoring missing, excluding missing, ignoring blanks,
          excluding blanks, ignoring nulls, where it was measured, where it is known, where it is recorded, where it was recorded,
          where measured, where known, where recorded, where available, when measured, had it measured]
  how: [how, how strongly, how closely]
  compare: [compare, ratio, gap, comparison, compared to, compared with, compare to, compare with, differ, difference, vary, tend to]
  breakdown: [breakdown, break, break down, broken down, split, distribution, distributed, mix]
  rest: [rest, others, everyone else]
  average: [average, mean, avg, on average]
  standard deviation: [standard deviation, std dev, stdev]
  sum: [sum, total, in total, sum total, combined]
  correlation: [correlation, correlate, link, connection, relationship, correlation coefficient, related to, associated with, linked to]
  highest: [highest, largest, biggest, maximum, max, most, greatest, longest, latest, newest, most recent, top, most recently,
            most expensive]
  lowest: [lowest, smallest, minimum, min, least, fewest, shortest, earliest, oldest, bottom, first, cheapest]
  commonest: [most common, commonest, most frequent, most popular, most often, most used, best selling, most frequently, most commonly]
  rarest: [least common, rarest, least frequent, least popular, least used, least often]
  polite: [any kind of, any type of, any form of, any sort of, some kind of, some form of, some type of, some sort of, signs of, symptoms of, evidence of, a history of, presence of, highest first, and what is it, and what is that rate,
           ended up, a single, a total of, in the data, in this table, in the sample, on file, on record, right now, currently, roughly, in all,
           can i see, can i get, can i have, could i see, can you, could you, show only, list only, only show, only list, i need,
           i would like, "i'd like", let me, that way, this way, inclusive, all of, all three of, group that, group who,
           what does it say, that allow it, that do, which ones, if so, flat out, during follow up, during the follow up, during the follow up period]
  type: [type, kind, category]
  period: [day, week, month, quarter, year]
  band: [decade, band, bracket, group]
  distinct: [different, separate, distinct, unique, possible]
  sorted: [sort, rank]
  when: [when, what date, which date]
  how_long: [how long]
  details: [key terms, summarise, summarize, summary, overview, details, describe, tell me about, main terms, look up, lookup, profile]
  columns: [columns, fields, variables, attributes]
  cluster: [cluster, group, segment, family]
  belong: [belong, member, fall, part of]
  size: [size, how big, how large]
  similar: [similar, resemble, alike, closest, nearest]
  template: [standard, template, usual, typical, normal, boilerplate, look like]
  unusual: [unusual, odd, look odd, strange, deviate, deviation, depart, departure, anomaly, anomalous, outlier, outlying, abnormal,
            atypical, non standard, nonstandard, risky, riskiest, stand out, red flag, oddest, strangest, need review,
            differ from the template, differ from the standard]
  high: [high, severe, serious, elevated]
  of_age: [elderly, young, middle aged, adult, child, children, teenager]
  low: [low, minor]
  added: [added, extra, inserted, new]
  rule: [rule, pattern, association, go together, go with, goes with, goes together, buy with, sell with, sold with, also buy,
         bought with, bought together, co occur]
  involve: [involve, concern, regarding, relate to]
  best: [strongest, best, important, main, key, interesting, relevant, found, strong, discovered]
  confidence: [confidence, confident, reliable]
  model: [model, decision graph, graph, classifier, decision tree]
  drive: [drive, driver, influence, affect, factor, predictor, determine, matter, depend on, explain, feature, associated with,
          risk factor, linked to, related to, impact, reduce, increase, raise, help with, effect on, impact on, influence on, make a difference to,
          make any difference to, bearing on]
  why: [why, how come]
  predicted: [classed as, classed, classified, predict, prediction, labelled, labeled, classification]
  forecast: [predict, prediction]
  mistaken: [misclassified, wrongly classified, get wrong, got wrong, wrongly predicted, mistakes]
  accuracy: [accuracy, accurate, how accurate, how good, how well, perform, performance, sensitivity, specificity, false negative,
             false positive, true positive, true negative, confusion matrix, fidelity, baseline]
  run: [run, last run, latest run, previous run, most recent run, since the last run, last refreshed, pipeline]
  changed: [changed, what is new, what's new, anything new, happened, modified, altered, updated]
  removed: [removed, deleted]
  skipped: [skipped, unread, unreadable, not read, not be read, failed to load, failed to read, left out, fail to load]
  failed: [failed, crash, succeed, successful]
  stage: [stage, slow, slowest]
  load: [load, truckload, trip, load plan]
  load_cost: [cost of the loads, cost of all loads, cost of all the loads, cost of the load plan, loads cost, load plan cost, cost per load, cost of a load]
  load_distance: [distance of the loads, distance of all loads, distance of all the loads, load distance, distance per load, distance driven]
  playbook: [fail the playbook, fail our playbook, breach the playbook, breach our playbook, violate the playbook, violate our playbook,
             break the playbook, break our playbook, playbook failure, playbook violation, playbook breach]
  fill: [full, fill, filled]
  dearest: [most expensive]
  farthest: [farthest, longest]
  unplanned: [unplanned, not planned, not be planned, fit no truck, not on a load, not on any load, without a load, left behind]

# These cues have no phrase but their name.
plain_cues: [altogether, median, variance, range, form, severity, medium, lift, support, cheapest, fullest, emptiest, shortest]

# What the items may be called. A table that has an id column for one family, such as order_id, is not about the others.
items:
  documents: [document, contract, agreement, file, policy, deal, doc]
  records: [row, record, item, case, entry, observation, instance, example, specimen, line, sample, basket, transaction, file, data point, datapoint]
  people: [customer, patient, pts, people, person, client, holder, applicant, subscriber, user, account, individual, participant, respondent, subject, employee,
           member, folk, human, customer base, client base, user base, subscriber base]
  orders: [order, shipment, delivery, consignment]

# What a word of the columns' or the dataset's name shows a table to be about: what its rows and its target may be called, and its units.
subjects:
  - {signs: [credit, loan], items: [loan, borrower, application, credit, worker], target: [risk, credit risk, risk class, rating, credit rating],
     units: [[duration, [month, 24, 480]], [term, [month, 24, 480]]]}
  - {signs: [blood, glucose, chol, cholesterol, bilirubin, tsh, tumor, nuclei, pulse], target: [diagnosis, result, test result]}
  - {signs: [pregnancies], unless: [sex, gender], items: [woman, women]}
  - {signs: [feathers, flipper, wing, petal], items: [animal, bird, creature, plant, flower], target: [species]}
  - {signs: [destination, carrier], items: [goods, cargo, freight, parcel, package]}
  - {signs: [churn], items: [household, consumer]}
  - {signs: [pclass, embarked, cabin], items: [passenger, traveller, traveler]}
  - {signs: [bedrooms, bathrooms], items: [house, home, property, listing]}
  - {signs: [horsepower, mpg, mileage], items: [car, model, vehicle, automobile]}

# The words that open a question of yes or no.
asking: [do, does, did, is, are, was, were, has, have, can, may, must, will]
# In a question of no known shape, the parts with these tags are not the ones to blame.
usual_parts: [cond, item, and, or, count, all, among, clause]
abstract: [mortality, survival, churn, retention, attrition]
rates: [rate, prevalence, chance, probability, likelihood, risk of, incidence]
# The verbs that part "what share of A ... B".
verbs: [have, has, had, are, is, were, was, do, does, did, use, used, pay, paid, get, got, go, went, take, contain, include]
having: [have, has, had, having, with, a, an, any, specify, state, states]
# After a column that is had, these ask whether its cell is filled: "had their albumin measured".
filled: [measured, recorded, listed, value, measurement, reading, result, available, known]
# A condition that follows only these goes on from the one before: "no A or the B".
articles: [a, an, the, any, either, by, to, from, in, "on", of, under, ","]
relatives: [who, that, which, whose, where]
# Of groups, these rank by a total: "which carrier has the most pallets".
adding_up: [most, least, fewest, more, less, fewer]
of_length: [long, longer, longest, short, shorter, shortest]
# Of groups, these rank by the average of a plural: "which species has the shortest flippers".
on_average: [longest, shortest, heaviest, lightest, oldest, youngest, deepest, widest, narrowest, tallest, longer, shorter, heavier, lighter,
             older, younger]
by_date: [latest, newest, most recent, most recently, earliest, oldest, first]
buying: [buy, bought, purchase, sell, sold, product]
# A question with one of these asks what is allowed or how to act, and not what the dataset holds.
advice: [i, must, should, may, can, shall, required]

truth:
  "yes": ["yes", "true", "y", t, "1"]
  "no": ["no", "false", "n", f, "0", none]

# Other names for a word of a column's name, or for a value.
synonyms: [
  [sex, gender], [female, woman, women, f], [male, man, men, m], [price, cost], [quantity, qty], [weight, weigh, mass, heavy, how heavy],
  [age, aged, how old], [charge, bill, fee, revenue],
  [died, dead, die, death, mortality, deceased, passed away, fatality, death event, not make it, did not make it],
  [survived, survivor, alive, live, still alive, made it, pulled through],
  [churn, churner, left, leave, cancel, attrition, lose, lost, quit, cancel service, left us],
  [retained, retention, stayed, remained, still with us, still active, active, current], [smoking, smoker], [diabetes, diabetic],
  [anaemia, anemia, anaemic, anemic], [high blood pressure, hypertension, hypertensive, high bp], [ejection fraction, ef],
  [creatinine phosphokinase, creatine phosphokinase, cpk], [cholesterol, chol], [blood pressure, bp], [bmi, body mass index],
  [num, number], [temperature, temp], [big, large, enlarged], [existing credits, existing loans],
  [credit amount, loan amount, loan size, loan, borrow, lend, lent, amount lent, amount borrowed],
  [own, owner, homeowner, home owner, own their home, own their own home, own a home, own their house], [telephone, phone], [area, floor area, floor space],
  [make, manufacturer, brand], [time, follow up, follow up time, followup, followed, followed up], [one year, annual, yearly],
  [month to month, m2m], [fiber, fibre], [tech, technical], [electronic check, e check, echeck, electronic cheque],
  [check, cheque], [automatic, autopay, auto pay], [dependent, dependant], [country, nation], [deadline, due]]
# A yes-or-no column for the one answers for the other too.
opposites: [[died, survived], [churn, retained]]
# Before a length of time, these say no more than how long: "stayed over a year".
lasting: [survived, stayed, lived, remained]
# In a dataset's name, one of these says what its target is: "churn" in churn.csv.
outcomes: [churn, fraud, default, readmission]
target_names: [class, target, outcome, label]
# A column of 0 and 1 does not say which sex is which, so these are offered both ways.
coded: {sex: [male, female]}
# After a sentence about the speaker, these show that it narrows the question. Without them it is passed over.
narrowing: [only, just, focus, focusing, interested, looking, exclude, ignore, consider, their, them, those, they, that]
# Ways to name a column that has this word.
adverbs: {monthly: [a month, per month, each month], total: [in total], kg: [kg, kilos, kilograms], m2: [m2, square metres, square meters, sqm]}

# The columns that a preposition points to, when a value is in several.
prepositions:
  from: [origin, source, from, sender, pickup, departure]
  "to": [destination, to, dest, receiver, arrival]

# Before a yes-or-no column, where the dataset has no value that is positive or negative.
findings: {polite: [positive for, tested positive for], not: [negative for, tested negative for]}
# Phrases that stand for others. One is used only where the dataset knows every word of its meaning.
rewrites: {
  excluding: except, default: bad, defaulted: bad, youngest age: lowest age, oldest age: highest age, worst churn: highest churn,
  worst mortality: highest mortality, older than: age more than, younger than: age less than, over the age of: age over,
  under the age of: age under, above the age of: age above, oldest: highest age, youngest: lowest age, older: higher age,
  younger: lower age, heaviest: highest weight, heavier than: weight more than, lighter than: weight less than,
  in their first year: within 1 year, upper quartile: 75th percentile, lower quartile: 25th percentile, lightest: lowest weight,
  interquartile range: 25th percentile and 75th percentile, iqr: 25th percentile and 75th percentile,
  first quartile: 25th percentile, third quartile: 75th percentile,
  summary stats: average and median and standard deviation and range, summary statistics: average and median and standard deviation and range,
  descriptive statistics: average and median and standard deviation and range, spread: standard deviation and range,
  how big is the dataset: how many rows, how big is this dataset: how many rows, how big is the table: how many rows,
  deepest: highest depth, widest: highest width, narrowest: lowest width, tallest: highest height,
  nonsmokers: not smoking, never smoked: not smoking, how long: tenure, for the longest: highest tenure,
  us the longest: highest tenure, us longest: highest tenure, longest standing: highest tenure}
by_price: {most expensive: highest price, priciest: highest price, least expensive: lowest price, cheapest: lowest price}

numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
          fifteen: 15, eighteen: 18, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
scales: {hundred: 100, k: 1000, thousand: 1000, million: 1000000, billion: 1000000000, bn: 1000000000}
# Units that a column's name may give, each in the smallest of its kind.
measures:
  time: {hour: 1, day: 24, week: 168, month: 730.5, year: 8766}
  mass: {g: 1, gram: 1, kg: 1000, kilo: 1000, kilogram: 1000, tonne: 1000000, ton: 1000000, lb: 453.59237}
  length: {mm: 1, millimetre: 1, millimeter: 1, cm: 10, centimetre: 10, centimeter: 10,
           metre: 1000, meter: 1000, km: 1000000, kilometre: 1000000, kilometer: 1000000, mile: 1609344}
# Units that are never converted. A figure in one is taken as it stands, if the column's values reach it.
plain_units: [mg/dl, meq/l, mmol/l, mcg/l, u/l, iu/l, mmhg, g/dl, kiloplatelets/ml, dollars, bucks]
# The unit of a column whose name gives none, if its highest value lies in this range.
usual_units: {age: [year, 15, 125], tenure: [month, 55, 720], time: [day, 100, 10000]}
