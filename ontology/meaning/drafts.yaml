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
  signer: '(?=[/NMDA])(?:(?i:/\s?s/)|\bName:|\b(?:Mr|Ms|Mrs|Dr)\.|\bDear|\b(?:Attn|Attention)[.:]+)\s*([A-Z][\w''’-]+(?: [A-Z]\.)*(?: [A-Z][\w''’-]+)?)'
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
    |bancorp|trust|group|holdings|partners|partnership|association|university|fund|venture|systems|technologies|services|international)\b
  # The wording up to a date or a year that belongs to a law.
  statute: '(?i)\b(?:act|code|directive|regulations?|convention|ruling|statute|notice(?= $)|law|practices|revision|rules|order)\b[^.;,]{0,40}$|\bact, $'
  job_title: |-
    (?:(?:Senior|Executive|Group|Corporate) )*(?:Vice[ -]President|[SE]?VP\b|President|Chief(?: [A-Z][a-z]+)+ Officer|General Counsel|Treasurer|Chairman(?: of the Board)?)
    (?:(?:(?:,| -| –| of| and|,? &|, and) |-)(?!Executive\b(?! Vice)|Employee|Company)(?:[A-Z][a-z]+|C[A-Z]O)(?: [A-Z][a-z]+){0,3})*
  appointment: |-
    \b(?:(?:[Ee]mploy\w*|serv(?:e|es|ing|ice)|act|appointed)\b[^.;]{0,80}\bas|(?:position|office|title|capacity|role|status)s? (?:of|as|(?:will|shall) be)|promot\w+ to|(?:[Jj]ob )?[Tt]itle:|elected|appointed
    |(?:cease|continue) to be(?: either)?|(?:shall|will) be) (?:the |its |our |an? )?(?:\w+[’']s )?["“]?$
  company: |-
    (?<![\w&.-])(?:(?:[A-Z][\w&’'-]*|(?:[A-Z]\.)+|\([A-Z]\w+\)) (?:(?:&|of|OF) )?){0,6}?(?:[A-Z][\w&’'-]*|(?:[A-Z]\.)+|[A-Z]\w*\.[a-z]+|\([A-Z]\w+\))
    (?:,? (?=[A-Zpl])(?i:inc\b\.?|incorporated|l\.?l\.?[cp]\b\.?|ltd\b\.?|(?-i:Limited|LIMITED)(?! liab| part| to\b)|corp\b\.?|co\.|l\.?p\b\.?|n\.[av]\b\.?
    |(?-i:NA)|plc|gmbh|s\.a\.|b\.v\.|a\.?g\b|national association)(?!\w)| (?:Corporation|CORPORATION|Company|COMPANY|Bank|BANK|Partnership|PARTNERSHIP|Bancorp|BANCORP|Trust|TRUST)\b
    (?: (?:of|OF)(?: (?!THE|the)[A-Z]\w+){1,2})?| (?:and|AND|&)(?= (?:Trust|TRUST|Co\b|CO\b)))+
  # Words that stand before a company's name and are no part of it.
  before_company: '(?i)(?:(?:this|and|between|among|by|of|to|with|if|you|whereas|agreement|amendment|dear|for|from|neither|each|any|(?:\w+ )?agents?|party [ab]|borrower|lender) )*'
  # The wording up to the end of what looks like a company, if that only describes something: `a Utah corporation`.
  no_company: |-
    (?i:\ban? |\b(?:such|any|each|no|other|said|another) |["“])(?:[A-Z]\w+ ){0,4}(?i:corporation|company|bank|trust)$|(?i:\b(?:of|with|for|not|this|the) limited)$
    |(?:^|\b(?:[a-z]+|The|THE|Each|Any|No),? |[.;:)] |\()(?i:(?:the|holding|issuing|parent|reference|reserve|central|lc|l/c|agent|surviving|successor|of|defaulting|affected|new|investment|insurance|liability|line|swingline|a|by|to|and|or) (?:company|bank|corporation|trust))$
    |(?i:federal (?:deposit|reserve|home)|guaranty corp|& poor|moody)
  # What follows the name of a law, such as the Investment Company Act.
  law_name: ' (?:Act|ACT)\b'
  # A word that begins many names, and so is no company's short name.
  plain_name: 'first|national|united|general|federal|international|union|pacific|western|eastern|northern|southern|royal|standard|global|state|new|city'
  # A name with an initial or a common first name, one that a party's role follows, or one to get in touch with.
  person: |-
    \b(?=[A-Zabcrw])(?:(?<!Exhibit )(?!Exhibit|Schedule|Regulation|Article|Section|Annex|Appendix|Class|Series|Title|Part|Tranche|Attachment|Level|Term|Note|Loan|Form|Sub)
    ([A-Z][a-z]{2,} [A-Z]\. (?!The\b|This\b|If\b|In\b|Any\b|Each\b|All\b)[A-Z][a-z’']+(?:[A-Z][a-z]+)?)
    |((?:Alan|Andrew|Ann|Anne|Anthony|Barbara|Barry|Brian|Bruce|Carl|Carol|Charles|Chris|Christopher|Craig|Dan|Daniel|David|Deborah|Dennis|Donald|Douglas|Edward
    |Elizabeth|Eric|Frank|Fred|Gary|George|Greg|Gregory|Henry|Howard|Jack|James|Jane|Jeff|Jeffrey|Jennifer|Jim|Joe|John|Jonathan|Joseph|Karen|Keith|Kenneth|Kevin
    |Larry|Laura|Linda|Lisa|Mark|Mary|Matthew|Michael|Mike|Nancy|Patricia|Patrick|Paul|Peter|Philip|Richard|Robert|Roger|Ronald|Sarah|Scott|Stephen|Steve|Steven
    |Susan|Thomas|Tim|Timothy|Tom|Walter|William) [A-Z][a-z’']+(?:[A-Z][a-z]+)?)
    |(?:(?:and|AND|between|BETWEEN|with),? |^)((?:[A-Z][\w’'-]*\.? ){1,3}[A-Z][\w’'-]+)(?=(?:, [\w.]{2,5})?(?:, an individual[^(]{0,120})?,? \([^()"“]{0,40}["“](?i:executive|employee|consultant|you))
    |(?:Employee|Executive|Party B|Signer)\)?: \[?([A-Z][a-z]+ [A-Z][a-z]+)
    |(?:contact|call|report(?:ing)?(?: directly)? to|attention of) ([A-Z][a-z]+ [A-Z][a-z]+)(?=,| or | at | and |\.))
  # What follows a name that is a street's, a firm's or a law's.
  no_person: ',? (?:Street|Road|Avenue|Drive|Boulevard|Way|Parkway|Act|Center|Building|Airport|University|Inc|LL[CP]|&)\b'
  name_suffix: ',? (?:Jr|Sr|II|III|IV|M\.D|Ph\.D|Esq)\b(?<!Ph\.D)'
  # What follows the name of a party that is a person.
  party_term: '\.?(?:, [\w.]{2,5})?(?:, an individual[^(]{0,120})?,? \([^()"“]{0,40}["“]'
  region: |-
    (?i)\b(?:Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Georgia|Hawaii|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana
    |Maine|Maryland|Massachusetts|Michigan|Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|New (?:Hampshire|Jersey|Mexico|York)|(?:North|South) (?:Carolina|Dakota)
    |Ohio|Oklahoma|Oregon|Pennsylvania|Rhode Island|Tennessee|Texas|Utah|Vermont|(?:West )?Virginia|Washington|Wisconsin|Wyoming|England|Scotland|Ontario|United States|America|American)\b
  # Which of a series of amendments a document is.
  serial: '(?i)\b(first|second|third|[a-z]{3,9}th)(?= amend(?:ment|ed)| modification)(?: \w+)|\bamendment (?:no\.? ?|number |#)?(\d{1,2}|one|two|three|four|five)\b(?!\.\d)'
  year: '(?<![-/.§#])(?:19[89]|20[0-4])\d(?![-/]\d|\d)'
  # What follows a bare number that is a value, and what comes before one that is a reference.
  counted: '\)? (?:\w+ )?(?:shares|options|units|occasions|times|users|copies)\b| ?(?:to|:) ?1\b'
  cited: '(?i)(?:section|paragraph|clause|article|exhibit|schedule|§)s? [\w.(), -]{0,16}$'
  # The wording up to a rate or a period that is agreed for each deal.
  agreed: |-
    (?i)\b(?:bonus|salary|vacation|severance|interest (?:at|rate)|margin|royalt\w+|commission|term of|fee|target|compensation|payment of|pay (?:to )?(?:you|\w+ee|\w+ive)
    |principal amount|price|grants?|allowance|purchase)\b(?:[^.;]|\.\d)*$
  # What a figure or a date may be of.
  subject: |-
    (?i)\b(?:(?:annual|monthly|weekly|daily|base|target|signing|retention|performance|cash|car|automobile|housing|relocation|severance|commitment|facility|exercise
    |purchase|contract|licen[cs]e|late|life|stock|lump sum|principal|revolving|minimum|maximum|net|liquidated|legal|consulting|restricted|fiscal) ){0,2}
    (?:salary|bonus|allowance|fees?|price|rent|premium|deposit|insurance|vacation|severance|notice|interest|margin|commitments?|loans?|payments?|instal?lments?|damages
    |expenses|compensation|options?|shares|vesting|royalty|commission|penalty|reimbursement|worth|ratio|judgments?|statements|delivery|completion|warranty|renewal|retirement|resignation|quarter|year(?= end))\b
  # A label such as `Re`, a caption above the recitals, and an agreement's opening words.
  field: '(?i)re|subject|to|from|date|dated|tel|telephone|fax|facsimile|attn|attention|e-?mail|cc|address'
  caption: '(?i)(?:recitals?|w ?i ?t ?n ?e ?s ?s ?e ?t ?h(?: that)?|background|preamble|agreements?|acceptance|terms|statement of agreement|r e c i t a l s):?'
  opening: '(?i)^(?:by )?this\b|\b(?:between|among)\b.*\((?:the )?["“]|\((?:the )?["“].*\bagree as follows|\b(?:is|by and) (?:between|among)\b|dated as of.*\b(?:among|between)\b'
  page_number: '\b(?i:page) (?:\d{1,2}|Two|Three|Four|Five|Six|Seven)\b|^\d\d?(?: \(\d\d?\))?$'
  witness: '(?i)in witness (?:whereof|thereof)'
  annex: '(?i:exhibit|schedule|annex|appendix|attachment) ["“]?(?:[IVX]+|[A-Z]|\d[\d.]*)(?:-\w+|\(\w\))?["”]?(?!\w)[.:]?'
  # A line of a letter's head that says how it is sent or kept.
  delivery: '(?i)\b(?:via|by|confidential\w*|personal|private|delivery|delivered|copy|mail|facsimile|suite|floor|department|resources|street|avenue|road|drive)\b'
  # Where an unsigned form had spaces for a date or a party.
  lost_date: '\b(?:this|the) day of ?,[ ,]*(?:(?:19|20)\d?_*(?!\d))?(?=[ ,.])'
  lost_party: |-
    \b(between|and),? (?:(?=\((?:the )?["“](Employee|Executive|Consultant|Customer|Licensee)["”]\))
    |(?:\[ *_*\]|_{3,})(?=[^()]{0,80}\((?:the )?["“](\w+)["”]\)))
  # What follows `her` where it is no possessive.
  after_object: '[.,;:)]|$| (?:to|in|by|of|for|on|or|and|as|at|from|with|under|the|an?|any|that|during|pursuant|here\w+|if|is|shall|will|prior|after)\b'
  before_signing: '(?i)^(?:signature page follows|signatures(?= By))\W*'
  # A statement among the signatures that is part of the document.
  acceptance: |-
    \b(?:I (?:have|hereby|accept|agree|acknowledge|understand)|By signing|(?:The|Each of the) undersigned)\b(?:(?!/s/|\bBy:|__).)*[a-z)"”]{2}[.:](?= |$)(?<!Name:)(?<!Date:)(?<!Title:)(?<!Signature:)
  # The slots of a blank form that stand for its two parties.
  offeror: '(?i)(?:(?:full )?(?:legal )?name of (?:the )?)?(?:employer|company|provider|supplier)(?: name)?'
  offeree: '(?i)(?:(?:full )?(?:legal )?name of (?:the )?)?(?:employee|executive|customer|consultant)(?: name)?'
  written_sum: |-
    (?i)\b(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)
    (?:,? and |,? |-))+(?:(?:no|\d\d)/100(?:ths)? )?(?:united states |u\.s\. )?dollars(?: and [\w -]{2,16} cents)? \((?:us ?)?\$ ?[\d,.]+\)
  # Words that bring two parties together, so that the document is one to sign.
  parties: '(?i)\b(?:between|among)\b.*\((?:the )?["“]|\bby and (?:between|among)\b|\bis made\b.* by .* and .*\('
  # Parties that the opening words name only as a group.
  lenders: '(?i)\b(lender|bank)s\b(?=["”]| party| from time| listed| named| \(as)'
  # A date whose year is in words, and the parts of one that line breaks have scattered.
  written_date: |-
    (?:\b\w+(?:st|nd|rd|th) day of )?(?:January|February|March|April|May|June|July|August|September|October|November|December)
    (?:,? \d{1,2})?,? (?:in the year (?:of )?)?(?i:(?:nineteen hundred|two thousand)(?: and)?
    (?:[ -](?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b)*)
    |(?<=day of )(?:January|February|March|April|May|June|July|August|September|October|November|December)(?=,?$)
    |_{1,2} day of [A-Z][a-z]+,? \d{4}|^(?:19|20)\d\d(?=\.$)
  # Words by which a document changes another, whose sections it then cites.
  amending: '(?i)\b(?:is|are|be) (?:hereby |further )*(?:amended|deleted|replaced)(?: and restated)? (?:in (?:its|their) entiret|(?:to read|as follows|by (?:add|delet|replac|insert|restat)))|\bthis (?:\S+ )?(?:amendment|addendum|modification)\b'
  # What no finished wording has: a lone bracket, a sign of bad reading, a signature, a number run into a word.
  garbled: '[\[\]�]|(?i:/s/)|^\d+\.\d+[A-Z] [a-z]|^[Ll] [A-Z][a-z]+ [a-z]|\b(?:Page \d+ of \d+|-\d{1,2}-)(?: |$)|\*{3,}|\bthe[,;] |\btc \\?l ?\d|<[A-Z]+>'
  # Words of the lines that say where to send something.
  addressing: '(?i)address\]|\b(?:attn|attention|if to|copy to|dear|fax|facsimile|telecop\w+)\b'
  # A line above the title that only says how the copy was kept or filed.
  legend: '(?i)(?:(?:strictly|personal|private|privileged|and|&) )*confidential(?: \w+)?|registrant\b.*'
  # A figure in words, and then its digits, which have become a slot.
  spelt_out: |-
    (?i)\b(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)
    (?:[ ,-]+(?:and|no|of|a|half|quarters?|(?:eigh|ten|hundred|four)ths?|\w\w/100\w*))*[ ,-]+)+(?:(?:percent|per cent|dollars) )?(?:\((\[[^\[\]]+\])\)|(?<=ths )(\[[^\[\]]+\]))
  # What a date may be of, where nothing else names it.
  event: |-
    (?i)\b(?:approval|incorporation|merger|closing|acquisition|termination|retirement|resignation|meeting|review|delivery|completion|payment|election|appointment|offering)\b
  # A notice whose address is the publisher's.
  copyright: '(?i)(?:copyright|©)\W+(?:c\W+)?\d{4}'
  contact: '(?<![\w.+-])[\w.+-]++@[\w.-]+\w|(?=[\d(+])(?:\(?\b\d{3}\)?[ .-]\d{2,3}[ .-]\d{4}\b|\+\d[\d ()-]{8,}\d|\b0\d{2}-\d{3,4}-\d{6,8}|(?<=No\. )\d{6,}|(?<=#)\d{5,}|(?<=ccount number )\d[\d-]{5,}|(?<=ccount no\. )\d[\d-]{5,}|(?:(?<=umber: )|(?<=Fax: )|(?<=Tel: )|(?<=phone: ))\(?\d[\d ().-]{6,}\d)'
  address: |-
    (?=[\dA-Z])(?:(?:(?:\b(?:\d{1,6}[A-Z]?|One|Two) (?:[A-Z0-9][\w.’'-]* ){1,4}?(?i:Street|St\.|Road|Rd\b\.?|Avenue|Ave\b\.?|Lane|Drive|Dr\.|Boulevard|Blvd\.?|Way|Court|Place|Circle|Parkway|Pkwy\.?|Plaza|Terrace|Trail|Highway|Expressway|Freeway|Square|Center|Broadway)
    (?!\w)(?<=[A-Za-z.]{3})(?:,? (?:N\.?[WE]\.?|S\.?[WE]\.?|North|South|East|West)(?!\w))?|P\.? ?O\.? Box \d+)(?:,? (?:(?:Suite|Ste\.|Unit|Apt\.?|Floor|#) ?\w+|\w+ Floor))*
    (?:,? (?:[A-Z][\w.]*,? ){1,5}\d{5}(?:-\d{4})?\b|(?:, (?:[A-Z][a-z]+ ?){1,2}(?<! )){0,2}))
    |(?:\b\d{1,6} (?:[A-Z][\w.]*,? ){1,5})?\b(?:[A-Z][A-Za-z.]+ ){0,2}[A-Z][A-Za-z]+, (?:[A-Z]\.?[A-Z]\.?|[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)?),? \d{5}(?:-\d{4})?\b
    |^\d{2,6} (?:[A-Z][\w.]* ){1,4}[A-Z][a-z]+$)
    |(?<=residing (?:in|at) )(?!the )[\w ,.#-]{5,80}?(?=,? \()

# What to call a slot that the wording does not name. Each pattern is sought in the wording around `<type:example>`.
slot_cues:
  Amendment number: '(?i:amendment(?: no\.?| number)?) #?<(?!date)'
  Email address: '<code:[^>]*@'
  Link: '<code:(?:https?://|www\.)'
  Vehicle: '<name:[^>]*>,? \(?(?:with |bearing )?(?:registration(?! number)|VIN|licen[cs]e plate)\b'
  Driver: '\bdriven (?:only )?by [^.<]*<name:'
  Governing law: '\blaws? of (?:the )?(?:[Ss]tate of |Commonwealth of )?<(?:name|place):(?!State>|Commonwealth>)'
  Forum: '\bcourts? (?:of|in|located in) (?:the )?<(?:name|place):'
  Contact: '(?i:\b(?:attn|attention(?: of)?|contact))\W+<(?:name|party):|\breturn [\w ]{0,30}to <name:'
  Representative: '\brepresented by (?:Dr\. )?<'
  Manager: '\breport\w* (?:directly )?to <name:'
  Signatory: '(?i:\bsigned by) <name:|\bI, <(?:name|party):'
  Date: '<text:[^>]*(?:uary|March|April|May|June|July|August|[mo]ber)\b[^>]*(?i:nineteen hundred|two thousand)'
  Month: '\bday of <text:\w+>'
  Year: '<(?:date|text):(?:19|20)\d\d>'
  Old amount: '\b(?:delet|replac|strik)\w+ [^<$]{0,30}<money:|\bfrom <money:[^>]*>(?: per \w+)? to '
  New amount: '\b(?:substitut|insert)\w+ [^<$]{0,40}<money:|\d(?: per \w+)? to <money:'
  Old rate: '\b(?:delet|replac|strik)\w+ [^<%]{0,30}<percentage:'
  New rate: '(?:%\)?["”][^<]{0,30} with|\bsubstitut\w+[^<%]{0,40}) ["“]?<percentage:'
  Account number: '(?i:account (?:number|no\.)) <'
  Reference number: '(?:No\. |#)<\w+:\d{5,}>'
  Location: '\b(?:based|located) (?:in|at) <(?:name|place):'
  Place of residence: '\bresid\w+ (?:in|at|of) <(?!address)'
  Date of birth: '\bborn (?:on )?<date:'
  Last day to accept: '\b[Oo]ffer\b[^.<]{0,40}\b(?:valid|open|expires?)\b[^.<]{0,20}<date:'
  Annual equivalent: 'per (?:month|week)\W{1,3}(?:or )?<money:[^>]*> (?:annually|per (?:year|annum))'
  Ratio: '<number:[^>]*> ?(?:to|:) ?1\b'
  Address: '\bof <(?:name|text):\d+ [A-Z][^>]*, [A-Z]|\b(?:address|offices?(?: located)?) (?:at|of) <text:'
  Suite: '\b(?:Suite|Unit) <(?:number|code):'
  Floor: '<number:[^>]*> [Ff]loor\b'
  Street number: '<(?:number|code):[^>]*>,? (?:[A-Z0-9]\w* ){1,3}(?:Street|Road|Avenue|Lane|Square|Boulevard)\b'
  Postcode: ', [A-Z]{2} <code:\d|, <code:\d{4,5}> [A-Z]'
  Job title: '<\w+:[^>]*\b(?:[SE]?VP|President|Officer|Counsel|Director|Manager|Treasurer|Chairman|C[EFO]O)\b|\b(?:position|title|capacity|role) of <(?:name|text):|, <text:[^>]*> of the Company'
  Fax number: '(?i:fax|facsimile|telecop\w+)\b[^<\d]{0,12}<\w+:\(?\d'
  Telephone number: '<\w+:\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}>|(?i:tel|phone)\b[^<\d]{0,12}<\w+:\(?\d'
  Ordinal of this amendment: '<\w+:(?i:first|second|third|[a-z]{3,9}th)>'
  Section number: '(?i:\b(?:sub)?(?:section|paragraph|clause|article)s?) <(?:number|code):'
  Surname: '\b(?:Mr|Ms|Mrs|Dr)\.? <\w+:\S+>'
  First name: '\bDear <\w+:\S+>'
  Addressee: '^(?:Dear )?<\w+:M[rs]s?\.|^M[rs]s?\. <|\bDear <'
  City: '<(?:name|place):[^>]*>, (?:[A-Z]{2}|[A-Z][a-z]+),? \d{5}'
  State: '\b(?:State|Commonwealth) of <|\ban? <(?:name|place|text):[^>]*> (?:[Cc]orporation|limited)|<(?:name|place):[^>]*>,? \d{5}\b'
  City and postcode: '<\w+:[A-Z][^>\d]*, [A-Z][\w. ]+ \d{5}[\d-]*>'
  Date of this letter: '^(?:Date: )?<date:[^>]*>$'
  Date of signing: '(?i:^in witness|^signed|^executed|\bhave (?:duly )?(?:executed|signed)|\bto be executed|\bis executed\b)[^<]*<(?:date:|text:[^>]*day of)'
  First day of period: '\(<date:[^>]*> through '
  Last day of period: '\([^()]{6,20} through <date:'
  Start date: '\b(?:commenc|begin|start)\w* (?:\w+ ){0,3}<date:'
  End date: '\b(?:until|through|(?:end|ends|ending|expir\w+|terminat(?:e|es|ing))(?: on)?) <date:'
  Effective date: '(?i:\b(?:effective|retroactive to),? (?:as of |on |from )?(?:the )?)<date:'
  Date of earlier amendment: '\bamended (?:on |as of |effective |by [\w ]{1,30} dated )?<date:'
  End of the financial period: '\b(?:year|quarter|period|months) ended (?:on )?<date:'
  Deadline: '\b(?:on or before|no later than|not later than|prior to) <date:'
