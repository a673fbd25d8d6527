# How a difference between two copies of a clause is judged. Words are in lower case, and in American spelling.

# Gaining or losing one of these reverses a statement.
negations: [not, "no", never, neither, nor, none, nothing, nobody, without, non]
negative_prefixes: [un, in, non, dis, ir, il, im]

# Gaining or losing one of these carves something out of a statement, or puts it back.
exceptions: [except, unless, excluding, notwithstanding, only, solely]

# The verbs of one group bind alike. A group's name is used in reasons.
modals:
  a duty: [shall, must, will]
  a choice: [may, can, might, could]
  advice: [should]

# A word of one side put for a word of the other turns the meaning round.
opposites:
  - [[before, prior, preceding], [after, following]]
  - [[include, includes, including, included, inclusive], [exclude, excludes, excluding, excluded, exclusive]]
  - [[minimum, least], [maximum, most]]
  - [[more, greater, higher, longer, larger, above, over], [less, lesser, fewer, lower, shorter, smaller, below, under]]
  - [[earlier, earliest], [later, latest]]
  - [[increase, increased, increases], [decrease, decreased, decreases, reduce, reduced]]
  - [[permitted, allowed, entitled], [prohibited, forbidden, barred]]
  - [[net], [gross]]
  - [[written, writing], [oral, orally, verbal, verbally]]
  - [[jointly, joint], [severally, several]]
  - [[accept, accepts, accepted], [reject, rejects, rejected, refuse, refuses]]
  - [[retain, retains, reserve, reserves], [waive, waives, assign, assigns]]
  - [[mutual, mutually], [unilateral, unilaterally]]
  - [[temporary], [permanent, perpetual]]
  - [[within], [outside, beyond]]

# Gaining or losing one of these in a change of a few words shifts risk.
weighty: [
  unlimited, uncapped, irrevocable, irrevocably, perpetual, exclusive, exclusively, sole, gross, unconditionally,
  unilaterally, indemnify, waive, waives, guarantee, guarantees,
]

# An added passage that brings one of these into a form that had none shifts risk.
onerous: [
  unlimited, uncapped, irrevocable, irrevocably, perpetual, perpetuity, exclusivity, indemnify, indemnifies,
  indemnity, waives, penalty, penalties, liquidated, forfeit, forfeits, arbitration, compete, unilaterally,
]

# Words whose coming or going leaves the meaning as it was.
fillers: [
  the, a, an, this, that, these, those, such, said, which, of, to, its, their, his, her, it, hereby, herein,
  hereof, hereto, hereunder, thereof, thereto, also, further, furthermore, then, please, is, are, be, do, does,
  so, additionally, moreover,
]

# Each phrase on the right says the same as the one on the left.
equivalents:
  "": [but not limited to, but not be limited to, but are not limited to, but is not limited to, without limitation, without duplication]
  whether: [whether or not]
  if: [in the event that, in the event, in case]
  before: [prior to, in advance of]
  after: [subsequent to, following]
  under: [pursuant to, in accordance with, according to]
  "on": [upon]
  about: [regarding, concerning, with respect to, with regard to, in respect of]
  until: [until such time as, till]
  to: [in order to]
  shall: [agrees to, undertakes to, is required to, is obliged to, is obligated to]
  may: [is entitled to, is permitted to, has the right to]
  begin: [commence, start]
  begins: [commences, starts]
  use: [utilize]
  buy: [purchase]
  give: [provide, furnish]
  within: [no later than, not later than]
  for example: [e g, for instance]
  agreement: [contract]
  per year: [per annum, a year]
  among: [amongst]
  while: [whilst]

contractions:
  cannot: can not
  can't: can not
  won't: will not
  shan't: shall not
  don't: do not
  doesn't: does not
  didn't: did not
  isn't: is not
  aren't: are not
  wasn't: was not
  weren't: were not
  hasn't: has not
  haven't: have not
  mustn't: must not
  shouldn't: should not
  wouldn't: would not
  couldn't: could not
  we'll: we will
  you'll: you will
  they'll: they will
  it'll: it will
  we're: we are
  you're: you are
  they're: they are
  we've: we have
  you've: you have
  they've: they have
  it's: it is
  that's: that is
  "&": and
  "§": section
  "%": percent
  "©": copyright

spellings:
  cheque: check
  cheques: checks
  programme: program
  programmes: programs
  practise: practice
  enquiry: inquiry
  enquiries: inquiries
  tyre: tire
  tyres: tires
  grey: gray
  ageing: aging
  storey: story
  towards: toward
  aluminium: aluminum
  jewellery: jewelry
  per-cent: percent

# Patterns that bring British and American spellings to one key. The key need not be a word.
spelling_rules:
  (?<=\w{3})is(?=e$|e[sdr]$|ing$|ation|able$): iz
  ys(?=e$|e[sd]$|ing$): yz
  (?<=\w{3})our(?=$|s$|ed$|ing$|abl|ite|hood|al$): or
  (?<=ent|met|eat|fib|lit|lib)re(?=s?$): er
  (?<=[fct]en)c(?=e$|e[sde]$|ing$|or): s
  (?<=\w\w)ll(?=ful)|(?<=\w{3})ll(?=$|s$|ed$|ing$|ment|ful|or$|er$): l
  (?<=\w{3})ogue: og
  dgement: dgment

# Words that differ only by one of these endings say nearly the same.
endings: [s, es, d, ed, ing, ly]

# What contracts call their parties. One put for another moves a right or a duty.
roles: [
  licensor, licensee, buyer, seller, purchaser, vendor, supplier, customer, client, provider, employer, employee,
  landlord, tenant, lessor, lessee, lender, borrower, insurer, insured, policyholder, company, contractor,
  consultant, distributor, manufacturer, franchisor, franchisee, discloser, recipient, disclosing, receiving,
  carrier, shipper, controller, processor, assignor, assignee, agent, principal, reseller, sponsor, executive,
]

# Capitalised words that stand beside people's names, and are none.
offices: [
  dear, mr, ms, mrs, dr, sir, sirs, madam, ladies, gentlemen, president, vice, chief, officer, chairman, secretary, treasurer,
  counsel, general, senior, director, manager, ceo, cfo, coo, name, title, its, by, date, human, resources, department, legal,
  head, supervisor,
]

# Each unit with what it measures, and its size.
units:
  percent: [percentage, 1]
  hour: [duration, 0.041666667]
  hours: [duration, 0.041666667]
  day: [duration, 1]
  days: [duration, 1]
  week: [duration, 7]
  weeks: [duration, 7]
  month: [duration, 30]
  months: [duration, 30]
  year: [duration, 360]
  years: [duration, 360]

# Words between a number and its unit, with the kind of unit that they make.
unit_qualifiers: {business: business, working: business, calendar: "", consecutive: ""}

# A number after one of these points to a place in the document, and changes with renumbering.
references: [
  section, sections, clause, clauses, article, articles, paragraph, paragraphs, subsection, subsections,
  schedule, schedules, exhibit, exhibits, appendix, annex, attachment, page,
]

# What follows a figure and starts with one of these says what the figure is of.
prepositions: [of, per, after, before, following, from, prior, for]

# Lower-case words that may stand inside a name, a date or a number.
joiners: [of, and, the, de, van, von, der, la, du]
company_endings: [inc, incorporated, ltd, limited, llc, llp, lp, plc, corp, corporation, co, gmbh, ag, sa, bv, nv, pty]
address_words: [street, st, road, rd, avenue, ave, lane, drive, boulevard, blvd, suite, floor, square, way, plaza, box]
# A name within two words after one of these is a place.
place_words: [state, commonwealth, county, city, province, laws, courts, located, situated, at]

# Text in brackets that starts with one of these is a remark, and no place to fill in.
not_placeholders: [
  reserved, intentionally, sic, remainder, omitted, deleted, http, https, drafting note, note to, email protected,
]
