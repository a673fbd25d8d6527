# How a document says that it changes another. None of these is shown.
key_terms:
  amends_another:
    value: "yes"
    shown: false
    patterns:
      4:
        - (desire|wish|hereby agree|parties agree|have agreed|our agreement) to (amend|modify|extend) .. .. (agreement|contract|lease|letter)
        - (section|paragraph|article|clause) .. .. of the .. (agreement|contract|letter|lease) .. .. (is|are|shall be) (hereby|) (amended|deleted|replaced)
        - (agreement|contract|lease) .. (is|shall be) (hereby|) (further|) (amended|varied|modified) as follows
        - (agreement|contract|lease) .. is hereby (amended|extended)
        - this letter .. (amend|vary|extend) .. .. (agreement|contract|lease)
      -4: [(if|unless|should) ... (amend|modify|extend), amend and restate, be (modified or amended|amended or modified|amended except)]
  restates_another:
    value: "yes"
    shown: false
    patterns:
      4:
        - (this agreement|desire to|wish to|agree to|agreed to|hereby) .. .. (amend and restate|amend restate|supersede and replace|replace and supersede|restate and replace) .. .. .. (existing|prior|original|that certain|dated)
        - (existing|prior|original) .. agreement .. .. (is|be) (hereby|) amended and restated in its entirety
        - this .. agreement .. (restate|replace|supersede) .. .. agreement .. .. dated .. <date>
        - (desire|wish) to restate .. agreement
      -4: [(section|paragraph|article|schedule|exhibit) .. of the ... amended and restated]
  # The date of another agreement, which is never the document's own.
  cited_date:
    type: date
    shown: false
    every: true
    patterns:
      4:
        - (that certain|a certain|parties to|party to|entered into a|entered into an|entered into the|executed a|executed an|reference is made to|refer to) .. .. (agreement|contract|lease|letter) .. .. <date>
        - (amend|restate|supersede|replace|part of|under|pursuant to) .. .. (agreement|contract|lease) .. .. .. (dated|made|executed|effective) .. <date>
        - (date of agreement|date of contract|contract dated|agreement date) <date>
        - (amended|supplemented) (by|on) .. .. <date>
        - amendment .. dated .. <date> .. to .. .. agreement dated .. <date>
      -4: [this (amendment|letter) .. (is|dated|made) .. .. .. <date> .. (between|among)]
  # Of several, the latest: the others are those of the agreement and of its earlier amendments.
  amendment_date:
    type: date
    shown: false
    latest: true
    prefer: [opening]
    patterns:
      5:
        - this .. (amendment|addendum|supplement|modification|variation|extension) ... (is made|is entered into|is executed|is dated|made and entered into) .. .. <date>
        - this .. (amendment|addendum|supplement|modification|variation|extension) .. .. (dated|made|executed|entered into) .. <date>
        - ^ .. (amendment|addendum) .. (dated|made|executed) .. <date>
        - <date> (this|the) amendment
        - (date of change order|date of amendment|date of this amendment|amendment date) <date>
      3: [^ <date> $, ^ (date|dated|dated as of) <date> $]
      2: [this .. (amendment|addendum) ... effective .. <date>]
      -5:
        - (that certain|parties to|whereas) ... <date>
        - (amendment|addendum) .. to (the|) .. agreement dated .. <date>
