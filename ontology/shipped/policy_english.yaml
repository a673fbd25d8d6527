# How insurers word their policies. Each entry is a choice of regular expressions, matched in any letter case.
# {name} stands for an earlier entry, and ' for either apostrophe.
insurer: [we, the insurer, insurers, the company, '(?:this|your|the) (?:policy|section|insurance|cover)']
what:
  - 'what(?: is|''s| are)'
  - 'what you(?: are|''re)'
  - 'what we(?: will| do|''ll)?'
  - 'what (?:this|your) \w+(?: does)?'
where: ['(?: (?:under|by|in) (?:this section|this policy|section \w+))?']

# Signposts, which hold until the next heading.
covered:
  - "{what} (?:covered|insured|included|covers?|insure|pay)(?: for)?{where}"
  - ^covered$
  - "you(?: are|'re) covered for(?=:|$)"
not_covered:
  - "(?:{what} ?(?:not|n't)|what we (?:won't|can't|cannot)) (?:covered|insured|included|cover|insure|pay)(?: for)?{where}"
  - '(?:exclusion|exception)s? (?:to|(?:which|that) apply to|applying to) (?:this section|sections? \w+(?:(?:,| and| to) \w\b)*)(?: of your policy)?'
  - ^(?:exclusions|exceptions|not covered)$
  - "you(?: are not|'re not| aren't) (?:covered|insured)(?: for)?(?=$| [•A-Z])"
whole_section: ['\bsections?\b']

# Headings.
exclusion_heading: ['\b(?:exclusions?|exceptions?|not (?:covered|insured))\b', "we (?:do not|don't|will not|won't) (?:cover|pay)"]
excess_heading: ['\b(?:excess(?:es)?|deductibles?)\b']
fee_heading: ['(?<!legal )\b(?:fees?|charges)\b']
limit_heading: ['\b(?:limits|benefits|at a glance|summary of (?:your )?cover|cover summary)\b']
section_heading: ['(?:section|part) \w{1,3}\b[^.]{0,60}$', 'general (?:exclusions|exceptions|conditions)$']
general_heading:
  - \b(?:general|table of|summary|glance|conditions|definitions|meaning|contents|complain|privacy|information)
  - \b(?:cancel|schedule|fees|welcome|introduction|compensation|endorsements|fraud)
no_cover_heading: ['\b(?:definitions|meanings?|contents|complain\w*|privacy|your (?:data|information)|compensation)\b']
main_excess_heading: [excess, deductible, schedule, declarations, damage]
sentence_opener: [We, If, You, Your, The, This, What, When, Following]
after_heading: ["{covered}", "we(?: will|'ll) (?:pay|cover|provide)", if you]

# What a sentence does.
refuses:
  - '\b{insurer}(?: (?:will|shall|do|does|can))?(?: also)?(?: ?not|n''t| won''t|''t| never)(?: \w+ly)? (?:cover|pay|insure|provide|include|apply|be liable|be responsible|give)'
  - '(?:\b(?:is|are|be)|''re)(?: not|n''t) (?:covered|insured)'
  - \b(?:will not|won't) be (?:covered|insured)
  - \bno cover\b
  - \b(?:is|are) excluded
  - \b{insurer} excludes?
grants:
  - '\b{insurer}(?: will| shall| may| can|''ll)?(?: also| either| choose to)? (?:contribute|put things right|refund the cost|gives you|pays?|covers?|insures?|provides?|repair|replace|reimburse|indemnify|lend|supply|extends?|give you|arrange)\b'
  - '\b(?:you(?: are|''re| will be|''ll be)|is|are)(?: also)? covered|\byou can claim up to'
before_no_grant: ['\b(?:most|maximum|unless|before|amount|what|how|than|that|money|claims?|costs?|if|once|after) $']
remark:
  - you(?:'ll| must| should| can| may| will| need| have to)\b
  - (?:we|please|see|call|however|note|this does not|this (?:exclusion|exception)|the most|the maximum)\b
new_statement: ['(?:we|you|if|this|there|the most|the maximum|please|(?:the|an?) (?:\w+ )?(?:excess|limit|fee))\b']
no_term: ['\bfor example\b.*[£€$]', ombudsman, compensation scheme, '\.{4}']
unstated_excess:
  - ^(?:the|your|any) (?:\w+ ){0,3}excess(?:es)?\b(?! is the| means)
  - \b(?:you (?:must|will have to|have to|need to|will need to)|you'll (?:need|have) to) pay (?:the|your|any|an) (?:\w+ ){0,2}excess
carries_on: ['(?:this|it) (?:rises|increases|is (?:increased|reduced|raised)|falls|drops) to']
condition: ['\b(?:if|when|while|where|unless|additional|extra|further|increased?|on top)\b']
formula: [whichever, '\b(?:greater|lesser|higher|lower) of\b']
about_policies: ['\b(?:polic(?:y|ies)|insur|cover|excess|deductible|premium)']

# What a figure is, by the words before it or straight after it.
excess_label: ['(?<!in )\bexcess(?:es)?\b', '\bdeductible\b', '\bthe first(?= $)']
fee_label: ['(?<!legal )(?<!solicitor''s )\b(?:fees?|charges?)\b']
limit_label:
  - \b(?:up to|most (?:we|that we|the insurer)|maximum|limit(?:s|ed)?|restricted to|capped at|more than|exceed\w*|in excess of)\b
  - \b(?:over|above)(?= $)
other_label: ['\b(?:premium|price|instalments?|refund|worth|valued at|fines?)\b', '\bless than(?= $)']
ceiling_of_charge: ['(?:excess|fee|charge) of up to $']
label_after:
  - ' (?-i:(?:(?!(?:for|and|or|plus|if|to|in|of|less|towards|as|after) )[a-z-]+ ){0,2}(?:excess|deductible|fee|charge|premium))\b'
time_limit: ['(?:up to|maximum of|more than|limited to) $']
speaks_of_limit: ['\b(?:pay|limit|cover|maximum)']
purpose: ['\b(?:for|towards|to|if|of each)\b']
plan_after: [' \(((?-i:[A-Z])[a-z, &-]{2,40})\)']
basis:
  - ' ?(?:per|for each|for every|for any one|in any one|in each|in any|each|an?(?= (?:day|night|week|month|year))) (?:injured |insured |single )?(?:person|passenger|item|seat|day|night|week|month|year|claim|incident|accident|event|trip|period of insurance|occurrence)'
  - ' ?in total'
  - ' ?each\b(?! \w)'

# Cells of tables.
has: [yes, included, unlimited, "[✓✔]"]
lacks: [no, 'not (?:covered|included|available)', "[✗✘×x]"]
value_cell: ['[£€$] ?[0-9]', '^(?:up to )?[0-9]+ days', '^(?:{has}|{lacks}|n/a|nil|none|optional|[–-])$']
no_plan: ['\b(?:limit|amount|excess|fee|charge|cost|pay|maximum|benefit|details?)s?\b', ^cover$]
