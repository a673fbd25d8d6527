# What keeps one copy's particulars out of a template, and what its slots are called. These are patterns, in
# which a line break counts for nothing.

marks:
  # A whole line that a filing or a print-out added.
  furniture: |-
    (?i)\W*(?:(?:ex|exh|exhibit)[-. ]*(?:no\.? ?)?\d{1,2}(?:[.(-]\S*)(?: ?\(\w+\))*(?: \S+\.(?:htm|txt)\b.*)?|exhibit(?: (?:10|99))?
    |\S+\.(?:html?|txt|docx?|pdf)|(?:execution|conformed|corporate|executed|final) (?:copy|version)|page \d+(?: of \d+)?
    |[a-z]-\d{1,2}|signature page to .{0,120}|\[?[^.]{0,60}\b(?:logo|letterhead)\]|quicklinks.{0,90}|source: .{0,100}\d{4}|(?:(?:the )?(?:remainder|rest|balance)
    \s.{0,40}blank\W*)?(?:signatures?(?: pages?)? (?:to )?(?:follows?|(?:appear )?on (?:the )?(?:next|following) pages?))?
    |.{0,200}confidential treatment.{0,300}(?:commission|rule \d+\S*).{0,120})\W*
  filing_label: '(?i)\W*(?:ex|exh|exhibit)[-. ]*(?:\d{1,2}\.\S+|10\b|99\b)(?: ?\(\w+\))*\s*'
  # Where the lines for signing start.
  signing: '(?i:/\s?s/)|\bB[yY](?::| _)|_{4,}|\b(?:ATTEST|Name|Title|Its|Signature):'
  signer: '(?:(?i:/\s?s/)|\bName:|\b(?:Mr|Ms|Mrs|Dr)\.|\bDear|\b(?:Attn|Attention)[.:]+)\s*([A-Z][\w''’-]+(?: [A-Z]\.)*(?: [A-Z][\w''’-]+)?)'
  closing: '(?i)(?:very truly yours|yours (?:very )?(?:truly|sincerely|faithfully)|sincerely(?: yours)?|best regards),?'
  page_break: '(?i)[\[(][^\])]{0,60}(?:signatures?|left blank)[^\])]{0,40}[\])]'
  document: '(?i)\b(?:agreement|contract|amendment|addendum|lease|licen[cs]e|deed|policy|terms|note|guaranty|plan)\b'
  # A document with words of a `report` and none of a `contract` is no contract. Both are sought in lower case.
  report: |-
    for immediate release|today (?:announced|reported)|(?:announced|reported) today|^\W*(?:press|news) release\W*$
    |pursuant to section 13 or 15 ?\(d\)|caused this report to be signed
  contract: '\bthis (?:\w+ ){0,3}(?:agreement|contract|amendment|lease|deed|guaranty|plan)\b|\bhereby agrees?\b|in witness whereof'
  organisation: |-
    (?i)\b(?:inc|incorporated|ltd|limited|l\.?l\.?[cp]|l\.?p|plc|corp|corporation|co|company|gmbh|ag|s\.?a|n\.?[av]|b\.?v|pty|bank
    |bancorp|trust|group|holdings|partners|association|university|fund|venture|systems|technologies|services|international)\b
  statute: '(?i)\b(?:act|directive|regulations?|convention|ruling|statute)\b[^.;,]{0,40}$'
  job_title: |-
    (?:(?:Senior|Executive|Group|Corporate) )*(?:Vice[ -]President|President|Chief(?: [A-Z][a-z]+)+ Officer|General Counsel|Treasurer)
    (?:(?:,| -| –| of| and|,? &|, and) (?!Executive\b(?! Vice)|Employee|Company)(?:[A-Z][a-z]+|C[A-Z]O)(?: [A-Z][a-z]+){0,3})*
  appointment: '\b(?:(?:[Ee]mploy\w*|serv(?:e|es|ing|ice))\b[^.;]{0,80}\bas|(?:position|office|title) of) (?:the |its |our |an? )?(?:\w+[’'']s )?$'
  company: '\b(?:[A-Z][\w&.-]*,? ){1,5}(?i:inc|llc|ltd|corporation|corp|company|l\.p|n\.a|plc|gmbh)\b'
  # The wording up to the end of what looks like a company, if that only describes something: `a Utah corporation`.
  no_company: '(?:\ban? |, AN? )(?:[A-Z]\w+ ){1,2}(?i:corporation|company|limited\b[a-z ]*)\.?$|(?i:\b(?:of|with|for) limited)$'
  # A date whose year is in words, and the parts of one that line breaks have scattered.
  written_date: |-
    (?:\b\w+(?:st|nd|rd|th) day of )?(?:January|February|March|April|May|June|July|August|September|October|November|December)
    (?:,? \d{1,2})?,? (?:in the year (?:of )?)?(?i:(?:nineteen hundred|two thousand)(?: and)?
    (?:[ -](?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b)*)
    |(?<=day of )(?:January|February|March|April|May|June|July|August|September|October|November|December)(?=,?$)
    |^(?:19|20)\d\d(?=\.$)
  # A notice whose address is the publisher's.
  copyright: '(?i)(?:copyright|©)\W+(?:c\W+)?\d{4}'
  contact: '[\w.+-]+@[\w.-]+\w|\(?\b\d{3}\)?[ .-]\d{2,3}[.-]\d{4}\b'
  address: |-
    \b\d{1,5} (?:[A-Z0-9][\w.]* ){1,4}(?:Street|St\.|Road|Rd\.|Avenue|Ave\.|Lane|Drive|Boulevard|Blvd\.|Way|Court|Place|Circle|Parkway)
    (?:,? (?:[A-Z][\w.]*|\d+))*|\b(?:[A-Z][a-z]+ ){0,2}[A-Z][a-z]+, (?:[A-Z]{2}|[A-Z][a-z]+(?: [A-Z][a-z]+)?),? \d{5}(?:-\d{4})?\b

# What to call a slot that the wording does not name. Each pattern is sought in the wording around `<type:example>`.
slot_cues:
  Email address: '<code:[^>]*@'
  Link: '<code:(?:https?://|www\.)'
  Vehicle: '<name:[^>]*>,? \(?(?:with |bearing )?(?:registration(?! number)|VIN|licen[cs]e plate)\b'
  Driver: '\bdriven (?:only )?by [^.<]*<name:'
  Governing law: '\blaws? of (?:the )?(?:[Ss]tate of |Commonwealth of )?<(?:name|place):(?!State>|Commonwealth>)'
  Forum: '\bcourts? (?:of|in|located in) (?:the )?<(?:name|place):'
  Contact: '(?i:\b(?:attn|attention of|contact))\W+<name:'
  Signatory: '(?i:\bsigned by) <name:|\bI, <(?:name|party):'
  Date: '<text:[^>]*(?:uary|March|April|May|June|July|August|[mo]ber)\b[^>]*(?i:nineteen hundred|two thousand)'
  Month: '\bday of <text:\w+>'
  Year: '^<\w+:(?:19|20)\d\d>\.$'
  Suite: '\b(?:Suite|Unit) <(?:number|code):'
  Floor: '<number:[^>]*> [Ff]loor\b'
  Street number: '<(?:number|code):[^>]*>,? (?:[A-Z0-9]\w* ){1,3}(?:Street|Road|Avenue|Lane|Square|Boulevard)\b'
  Postcode: ', [A-Z]{2} <code:\d|, <code:\d{4,5}> [A-Z]'
  Job title: '<\w+:[^>]*\b(?:President|Officer|Counsel|Director|Manager|Treasurer|C[EFO]O)\b|\b(?:position|title|capacity|role) of <name:'
  Telephone number: '<\w+:\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}>'
  Ordinal number: '<\w+:(?i:first|second|third|[a-z]{3,9}th)>'
  Amendment number: '(?i:amendment no\.?) <'
  Section number: '(?i:\b(?:sub)?(?:section|paragraph|clause|article)s?) <(?:number|code):'
  Surname: '\b(?:Mr|Ms|Mrs|Dr)\.? <\w+:\S+>'
  First name: '\bDear <\w+:\S+>'
  Addressee: '^(?:Dear )?<\w+:M[rs]s?\.|^M[rs]s?\. <|\bDear <|(?:^|\n)<(?:name|party):[A-Z][a-z]+(?: [A-Z]\.?)? [A-Z][a-z]+>$'
  City: '<(?:name|place):[^>]*>, (?:[A-Z]{2}|[A-Z][a-z]+),? \d{5}'
  State: '\b(?:State|Commonwealth) of <|\ban? <(?:name|place):[^>]*> (?:[Cc]orporation|limited)|<(?:name|place):[^>]*>,? \d{5}\b'
  City and postcode: '<\w+:[A-Z][^>]*, [A-Z][\w ]+ \d{5}[\d-]*>'
  Date of letter: '^<date:[^>]*>$'
  Date of signing: '(?i:^in witness|^signed|^executed|\bhave (?:duly )?(?:executed|signed)|\bto be executed)[^<]*<date:'
  Start date: '\b(?:commenc|begin|start)\w* (?:\w+ ){0,3}<date:'
  End date: '\b(?:until|through|(?:end|ends|ending|expir\w+|terminat(?:e|es|ing))(?: on)?) <date:'
  Effective date: '(?i:\beffective,? (?:as of |on |from )?(?:the )?)<date:'
