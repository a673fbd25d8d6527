# How amendments are worded. Each entry is a choice of regular expressions, matched in any letter case.
# {name} stands for an earlier entry, and ' for either apostrophe.
ordinal: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, '\d+(?:st|nd|rd|th)']
instrument: [amendment, addendum, modification, supplement, extension, change order, deed of variation, variation]
number: ['(?:no\.?|number|#) ?\w{1,5}', '\d{1,3}\b']
paper: [agreement, contract, lease, licence, license, plan, note, letter, deed, guaranty]

# Titles.
title:
  - '(?:{ordinal} )?{instrument}(?: {number})?(?:(?:,| and) (?:consent|waiver|agreement|restatement))*(?: (?:to|of) (?:the )?(?:(?!this )(?:(?-i:[A-Z0-9][^ ]*)|and|of|&) ){0,9}?{paper})?\b'
serial_number: ['\b({ordinal}) {instrument}', '{instrument} (?:no\.? ?|number |# ?)?(\d{1,3})\b']
amendment_title: ['\b(?:{instrument}|amendatory|supplemental agreement|amended to)\b']
restatement_title: ['^(?!.*\b{instrument}(?! and restatement)).*\brestate(?:d|ment)\b']
no_topic: ['{ordinal}', '{instrument}', '{paper}', amendatory, supplemental, existing, original, prior, consent, waiver, number, exhibit]
restated: ['\brestated (?:\w+ ){0,4}?{paper}']
# Several of these between the same parties are not versions of each other.
repeated_title: ['\b(?:order|statement of work|sow|note|invoice|certificate|schedule|award|grant|option|warrant|confirmation|quote|policy|request|receipt)\b']

# What an instruction points to.
label: ['\d+[a-z]?(?:\.\d+)*(?:\.[a-z]\b)?', '(?-i:[IVX]+|[A-Z])\b']
section_word: ['\b(?:sub-?)?(?:section|paragraph|clause|article)s?', §]
section: ['{section_word} ?(?P<number>{label}\.?(?: ?\(\w{1,4}\.?\))*)']
further_section: ['(?:,| and|, and| through|-) ?(?P<number>\d+(?:\.\d+)*(?: ?\(\w{1,4}\))*|\(\w{1,4}\))(?!\w)']
own_number: ['^(?:{section_word} )?(?:\d+(?:\.\d+)+\.?|\d+\.|\(\w{1,4}\))(?:\(\w{1,4}\))* ']
attachment: [exhibit, schedule, annex, appendix, attachment]
of_attachment: [' (?:of|to|in) (?:the )?(?:[\w,]+ ){0,4}?(?:{attachment}|{instrument}|code|act|regulations)\b']
of_paper: ['\bof the ((?-i:[A-Z]\w+ ){1,4}{paper})\b']
definition: ['(?:definitions? of (?:the term )?|{section_word} (?:entitled|titled|headed) )["“](?P<name>[^"“”]{1,60}?)[,.]?["”]']
one_sentence: ['\b(first|second|third|fourth|fifth|last|final) sentence (?:of|in) {section_word}']
part_of_clause:
  - '\b(?:sentences?|proviso|lines?|words?|phrase|table|references?|through|(?:{ordinal}|last|final) paragraph)\b'
  - '\b{section_word} \(\w+\)'

# What it does.
is: ['(?:is|are|be|hereby)(?: hereby| further| now| and hereby is)*']
edits: ['\b{is} (?:amended|deleted|replaced|modified|revised|changed|varied|added|inserted|struck|stricken|restated|substituted)\b']
changes:
  - '{edits}'
  - '\b(?:is|are|hereby)(?: hereby| further| now)* (?:extended|increased|reduced|decreased|shortened|renewed|removed)\b'
  - '\b(?:term|date|agreement|contract|lease|period) (?:shall|will) be (?:extended|renewed)\b'
  - '\b(?:hereby|agrees? to|agreed to) (?:amend|extend|delete|replace|increase|reduce|change|renew)'
  - '\b(?:shall|will) (?:now|read|no longer|cease to apply)\b'
  - '^(?:by )?(?:delet|replac|substitut|insert|add)(?:e|ing)?\b'
recital: [whereas, recitals?, witnesseth]
no_change:
  - '^(?:{recital}|except as|save as|all other|as amended|to the extent not|capitali[sz]ed terms)'
  - '\b(?:may|can)(?: not| only)? be (?:amended|modified|changed|extended|renewed)'
  - '\b(?:not|nor) be (?:amended|modified)'
about_itself: ['\bthis (?:{ordinal} )?(?:{instrument}|letter)\b[^.]{0,80}\b(?:governed|construed|counterparts|binding)']
opens_wording: [':(?= |$)', '\b(?:as follows|the following(?: \w+)?|below)\.?(?=$| ")', '\b(?:with|by|to read)(?= ")']
displaces: ['\b(?:replac(?:ed?|ing)|restated|substitut\w+|in (?:its|their) place|in lieu)\b(?! (?:\w+ ){0,3}{paper})']
rewrites: ['\b(?:to|shall) (?:now )?read\b', '\bamended (?:in (?:its entirety|full)|by restatement)']
deletes: ['\b(?:delet(?:e|ed|ing)|struck|stricken|removed|no longer appl(?:y|ies)|cease to apply)\b']
completes: [the following, a new, new, in its place, in their place, in lieu]
is_deleted: ['\b{is} (?:deleted|struck|stricken|removed)\b']
adds: ['\b(?:add(?:ed|ing)?|insert(?:ed|ing)?)\b']
every_time: ['\b(?:all|each|every|both|wherever|throughout)\b']
quoted: ['["“][^"“”]{1,300}["”]']
figure: ['[$£€] ?[\d,.]*\d(?: million)?', '\w+ \d{1,2}, \d{4}', '\d{1,2} \w+ \d{4}', '(?:[a-z-]+ \(\d+\)|\d+) (?:days|months|years)']
# The old words and then the new.
substitution:
  - '(?:replac|delet|strik|chang)(?:e|ing)\b[^"“”]{0,40}({quoted})[^"“”]{0,50}\b(?:with|by|insert\w*|substitut\w*|to)\b[^"“”]{0,45}({quoted})'
  - '({quoted})[^"“”]{0,60}\b{is} (?:replaced|changed|amended|deleted and)\b[^"“”]{0,60}({quoted})'
  - '\bfrom ({figure}) to ({figure})'
  - '(?:replac|delet|strik)(?:e|ing) (?:the (?:[a-z]+ ){1,2})?({figure}),? (?:with|by|and (?:insert|substitut|replac)\w+) (?:[a-z]+ ){0,5}?({figure})'
# The new words and then the old.
substitution_for: ['\bsubstitut(?:e|ing) (?:the [a-z]+ )?({quoted}|{figure}) for (?:the [a-z]+ )?({quoted}|{figure})']

# The key terms that a change may touch, by its words, when it cannot be made in the text.
touches_expiry_date: &ends ['(?<!during )\b(?:the|its|initial) term\b(?! ["“]| loan)', '\bexpir', '\b(?:termination|end) date', '\b(?:agreement|contract|lease) {is} (?:extended|renewed)', '\b(?:extend|renew) the (?:\w+ )?(?:agreement|contract|lease)']
touches_term: *ends
touches_renewal: &renews ['\brenew']
touches_renews_automatically: *renews
touches_notice_period: &notice ['\bnotice period', '\b(?:days|months)''? (?:prior )?(?:written )?notice']
touches_termination_notice: *notice
touches_governing_law: ['\bgoverning law', '\bgoverned by']
touches_liability_cap: ['\bliability\b(?! company| insurance)']
touches_termination_right: ['\b(?:for convenience|without cause)\b']
touches_assignment_consent: ['\b(?:may|not|to) (?:\w+ )?assign(?:ed)?\b', '\bassignment (?:clause|provision)', '\b(?:restrictions?|consent) (?:on|to) assignment']
touches_confidentiality_period: ['\bconfidential']
