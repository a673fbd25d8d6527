# How amendments are worded. Each entry is a choice of regular expressions, matched in any letter case.
# {name} stands for an earlier entry, and ' for either apostrophe.
ordinal: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, '\d+(?:st|nd|rd|th)']
instrument: [amendment, addendum, modification, supplement, extension, change order, deed of variation, variation]
number: ['(?:no\.?|number|#) ?\w{1,5}', '\d{1,3}\b']
paper: [agreement, contract, lease, licence, license, plan, note, letter, deed, guaranty]

# Titles.
title:
  - '(?:{ordinal} )?{instrument}(?: {number})?(?:(?:,| and) (?:consent|waiver|agreement|restatement))*(?: (?:to|of) (?:the )?(?:(?!this )(?:(?-i:[A-Z0-9][^ ]*)|and|of|&) ){0,9}?{paper})?\b'
amendment_title: ['\b(?:{instrument}|amendatory|supplemental agreement|amended to)\b']
restatement_title: ['^(?!.*\b{instrument}(?! and restatement)).*\brestate(?:d|ment)\b']
no_topic: ['{ordinal}', '{instrument}', '{paper}', amendatory, supplemental, consent, waiver, number, exhibit]
restated: ['\brestated (?:\w+ ){0,4}?{paper}']
# Several of these between the same parties are not versions of each other.
repeated_title: ['\b(?:order|statement of work|sow|note|invoice|certificate|schedule|award|grant|option|warrant|confirmation|quote|policy|request|receipt)\b']

# What an instruction points to.
label: ['\d+[a-z]?(?:\.\d+)*(?:\.[a-z]\b)?', '(?-i:[IVX]+|[A-Z])\b']
section: ['(?:(?:sub-?)?(?:section|paragraph|clause|article)s?|§) ?(?P<number>{label}\.?(?: ?\(\w{1,4}\))*)']
several: ['^(?:,| and| through| to|-) ?(?:\d|\(\w{1,3}\))']
definition: ['definitions? of (?:the term )?["“](?P<name>[^"“”]{1,60}?)[,.]?["”]']
part_of_clause: ['\b(?:sentences?|proviso|lines?|words?|phrase|table|(?:{ordinal}|last|final) paragraph|(?:clause|subsection|paragraph) \(\w+\))']

# What it does.
is: ['(?:is|are|be|hereby)(?: hereby| further| now| and hereby is)*']
changes:
  - '\b{is} (?:amended|deleted|replaced|extended|modified|revised|changed|varied|increased|reduced|decreased|shortened|renewed|added|inserted|struck|stricken|removed|restated|substituted)\b'
  - '\b(?:hereby|agrees? to|agreed to) (?:amend|extend|delete|replace|increase|reduce|change|renew)'
  - '\b(?:shall|will) now\b'
  - '\b(?:shall|will) (?:read|no longer|cease to apply)\b'
  - '^(?:by )?(?:delet|replac|substitut|insert|add)(?:e|ing)?\b'
  - '\bnotwithstanding (?:anything|section|clause|any)'
no_change:
  - '^(?:whereas|except as|save as|all other|as amended|to the extent not|capitali[sz]ed terms)'
  - '\b(?:may|can)(?: not| only)? be (?:amended|modified|changed|extended|renewed)'
  - '\b(?:not|nor) be (?:amended|modified)'
about_itself: ['\bthis (?:{ordinal} )?(?:{instrument}|letter)\b[^.]{0,80}\b(?:governed|construed|counterparts|binding)']
replaces:
  - '\b(?:replaced?|restated|substituted|substitution|in (?:its|their) place|in lieu|replacing it)\b'
  - '\b(?:to|shall) (?:now )?read\b'
  - '\bamended (?:in (?:its entirety|full)|by restatement)'
deletes: ['\b(?:delet(?:e|ed|ing)|struck|stricken|removed|no longer appl(?:y|ies)|cease to apply)\b']
adds: ['\b(?:add(?:ed|ing)?|insert(?:ed|ing)?)\b']
quoted: ['["“][^"“”]{1,300}["”]']
figure: ['[$£€] ?[\d,.]*\d(?: million)?', '\w+ \d{1,2}, \d{4}', '\d{1,2} \w+ \d{4}', '\d+ (?:days|months|years)']
# The old words and then the new.
substitution:
  - '(?:replac|delet|strik|chang)(?:e|ing)\b[^"“”]{0,40}({quoted})[^"“”]{0,50}\b(?:with|by|insert\w*|substitut\w*|to)\b[^"“”]{0,45}({quoted})'
  - '({quoted})[^"“”]{0,60}\b{is} (?:replaced|changed|amended|deleted and)\b[^"“”]{0,60}({quoted})'
  - '\bfrom ({figure}) to ({figure})'

# The key terms that a change may touch, by its words, when it cannot be made in the text.
touches_expiry_date: &ends ['\b(?:the|its|initial) term\b(?! ["“]| loan)', '\bexpir', '\b(?:termination|end) date', '\b(?:agreement|contract|lease) {is} (?:extended|renewed)', '\b(?:extend|renew) the (?:\w+ )?(?:agreement|contract|lease)']
touches_term: *ends
touches_renewal: &renews ['\brenew']
touches_renews_automatically: *renews
touches_notice_period: &notice ['\bnotice period', '\b(?:days|months)''? (?:prior )?(?:written )?notice']
touches_termination_notice: *notice
touches_governing_law: ['\bgoverning law', '\bgoverned by']
touches_liability_cap: ['\bliability\b(?! company| insurance)']
touches_termination_right: ['\b(?:for convenience|without cause)\b']
touches_assignment_consent: ['\bassign(?:ment)?\b']
touches_confidentiality_period: ['\bconfidential']
